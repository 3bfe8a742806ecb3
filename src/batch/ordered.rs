//! Work in parallel, results in order, memory flat.
//!
//! ```text
//! reader thread --spawns--> rayon tasks --each fills--> its own slot
//!       \---- slots, in order, through the bounded window ----> the calling thread, which writes
//! ```
//!
//! The reader takes a place in the window before it spawns a task, so no task ever blocks: a worker that waits
//! inside a parallel search may safely steal another chunk.

use std::any::Any;

use crossbeam::channel::{Receiver, bounded};
use rayon::ThreadPool;

/// All that the window may hold, input and output.
const WINDOW_BYTES: usize = 24 << 20;

/// Enough waiting jobs that no worker runs dry.
fn backlog(pool: &ThreadPool) -> usize {
    2 * pool.current_num_threads() + 2
}

fn window_slots(pool: &ThreadPool) -> usize {
    backlog(pool).max(32)
}

/// The bytes that one job and its result should come to.
pub(crate) fn slot_bytes(pool: &ThreadPool) -> usize {
    WINDOW_BYTES / window_slots(pool)
}

/// Hands `sink` the result of `work` on each job of `source`, in order.
/// `weigh` gives the bytes that a job holds.
pub(crate) fn ordered<J: Send, R: Send + 'static>(
    pool: &ThreadPool,
    source: impl Iterator<Item = J> + Send,
    weigh: impl Fn(&J) -> usize + Sync,
    work: impl Fn(J) -> R + Sync,
    mut sink: impl FnMut(R) + Send,
) {
    let work = &work;
    let mut tasks = source.map(|job| Task { bytes: weigh(&job), run: Box::new(move || Box::new(work(job))) });
    run_in_order(pool, &mut tasks, &mut |result| sink(*result.downcast().expect("every task returns an `R`")));
}

/// Types are erased, at the cost of two boxes a chunk, so that the threads and channels are compiled only once.
type Finished = Box<dyn Any + Send>;

struct Task<'a> {
    bytes: usize,
    run: Box<dyn FnOnce() -> Finished + Send + 'a>,
}

fn run_in_order(
    pool: &ThreadPool,
    tasks: &mut (dyn Iterator<Item = Task<'_>> + Send),
    sink: &mut (dyn FnMut(Finished) + Send),
) {
    if pool.current_num_threads() == 1 {
        // Nothing could overlap, and this way a chunk stays in the cache from reading to writing.
        return pool.install(|| tasks.for_each(|task| sink((task.run)())));
    }
    let slots = window_slots(pool);
    let (window, queue) = bounded::<Option<Receiver<Finished>>>(slots);
    // Reading further ahead than the workers need would only push their input out of the cache.
    let (enqueue, waiting) = &bounded::<()>(backlog(pool));
    std::thread::scope(|threads| {
        threads.spawn(move || {
            pool.in_place_scope_fifo(move |scope| {
                for Task { bytes, run } in tasks {
                    let (fill, slot) = bounded(1);
                    // A send fails only after a panic, which the scopes then pass on.
                    if window.send(Some(slot)).is_err() || enqueue.send(()).is_err() {
                        return;
                    }
                    scope.spawn_fifo(move |_| {
                        let _ = waiting.try_recv();
                        drop(fill.send(run()));
                    });
                    // A large job takes further, empty places behind its own.
                    (0..(bytes / slot_bytes(pool)).min(slots + 1)).for_each(|_| drop(window.send(None)));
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

    fn pool(threads: usize) -> ThreadPool {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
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
            while job == 0 && done.load(SeqCst) < window_slots(&pool) {
                std::thread::yield_now();
            }
            done.fetch_add(1, SeqCst)
        };
        let mut ranks = Vec::new();
        ordered(&pool, 0..200, |_| 0, work, |rank| ranks.push(rank));
        assert_eq!(ranks[0], window_slots(&pool));
    }
}
