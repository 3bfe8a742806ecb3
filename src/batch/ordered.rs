//! Work in parallel, results in order, memory flat.
//!
//! ```text
//! reader thread --spawns--> rayon tasks --each fills--> its own slot
//!       \---- slots, in order, through the bounded window ----> the calling thread, which writes
//! ```
//!
//! The reader takes a place in the window before it spawns a task, so no task ever blocks: a worker that waits
//! inside a parallel search may safely steal another chunk.

use crossbeam::channel::{Receiver, bounded};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Context, Result};

/// The most bytes of input and output that the window may hold.
const WINDOW_BYTES: usize = 24 << 20;

/// The worker threads. WebAssembly has none, so there the caller does the work.
pub(crate) struct Pool(Option<ThreadPool>);

impl Pool {
    pub fn new(threads: usize) -> Result<Self> {
        let build = || ThreadPoolBuilder::new().num_threads(threads).build().context("cannot start the threads");
        (!cfg!(target_family = "wasm")).then(build).transpose().map(Self)
    }

    /// Runs `work` where its parallel searches find these threads.
    pub fn install<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        match &self.0 {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// Enough waiting jobs that no worker runs dry.
    fn backlog(&self) -> usize {
        2 * self.0.as_ref().map_or(1, ThreadPool::current_num_threads) + 2
    }

    fn window_slots(&self) -> usize {
        self.backlog().max(32)
    }

    /// The bytes that one job and its result should come to.
    pub fn slot_bytes(&self) -> usize {
        WINDOW_BYTES / self.window_slots()
    }
}

/// Hands `sink` the result of `work` on each of `jobs`, in order.
/// `weigh` gives the bytes that a job holds.
pub(crate) fn ordered<J: Send, R: Send>(
    pool: &Pool,
    jobs: impl Iterator<Item = J> + Send,
    weigh: impl Fn(&J) -> usize + Send,
    work: impl Fn(J) -> R + Sync,
    sink: impl FnMut(R) + Send,
) {
    let work = &work;
    let Some(workers) = pool.0.as_ref().filter(|workers| workers.current_num_threads() > 1) else {
        // Nothing could overlap, and this way a chunk stays in the cache from reading to writing.
        return pool.install(|| jobs.map(work).for_each(sink));
    };
    let slots = pool.window_slots();
    let (window, queue) = bounded::<Option<Receiver<R>>>(slots);
    // Reading further ahead than the workers need would only push their input out of the cache.
    let (enqueue, waiting) = &bounded::<()>(pool.backlog());
    std::thread::scope(|threads| {
        threads.spawn(move || {
            workers.in_place_scope_fifo(move |scope| {
                for job in jobs {
                    let (bytes, (fill, slot)) = (weigh(&job), bounded(1));
                    // A send fails only after a panic, which the scopes then pass on.
                    if window.send(Some(slot)).is_err() || enqueue.send(()).is_err() {
                        return;
                    }
                    scope.spawn_fifo(move |_| {
                        let _ = waiting.try_recv();
                        drop(fill.send(work(job)));
                    });
                    // A large job takes further, empty places behind its own.
                    (0..(bytes / pool.slot_bytes()).min(slots + 1)).for_each(|_| drop(window.send(None)));
                }
            });
        });
        queue.into_iter().flatten().map_while(|slot| slot.recv().ok()).for_each(sink);
    });
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    fn pool(threads: usize) -> Pool {
        Pool::new(threads).unwrap()
    }

    #[test]
    fn results_come_in_order_whatever_the_jobs_weigh() {
        for threads in [1, 3] {
            let mut seen = Vec::new();
            ordered(&pool(threads), 0..500usize, |n| n % 7 * 5_000_000, |n| n * 2, |n| seen.push(n));
            assert_eq!(seen, (0..1000).step_by(2).collect::<Vec<_>>());
        }
    }

    #[test]
    fn behind_a_hard_job_the_window_fills_and_no_more() {
        let pool = pool(2);
        let done = AtomicUsize::new(0);
        let work = |job: usize| {
            while job == 0 && done.load(SeqCst) < pool.window_slots() {
                std::thread::yield_now();
            }
            done.fetch_add(1, SeqCst)
        };
        let mut ranks = Vec::new();
        ordered(&pool, 0..200, |_| 0, work, |rank| ranks.push(rank));
        assert_eq!(ranks[0], pool.window_slots());
    }
}
