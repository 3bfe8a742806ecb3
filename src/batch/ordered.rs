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
use rayon::ThreadPool;

/// All that the window may hold, input and output.
const WINDOW_BYTES: usize = 24 << 20;

fn window_slots(pool: &ThreadPool) -> usize {
    (2 * pool.current_num_threads() + 2).max(32)
}

/// The bytes that one job and its result should come to.
pub(crate) fn slot_bytes(pool: &ThreadPool) -> usize {
    WINDOW_BYTES / window_slots(pool)
}

/// Hands `sink` the result of `work` on each job of `source`, in order, until `sink` fails.
/// `weigh` gives the bytes that a job holds.
pub(crate) fn ordered<J: Send, R: Send, E: Send>(
    pool: &ThreadPool,
    mut source: impl Iterator<Item = J> + Send,
    weigh: impl Fn(&J) -> usize + Sync,
    work: impl Fn(J) -> R + Sync,
    mut sink: impl FnMut(R) -> Result<(), E> + Send,
) -> Result<(), E> {
    if pool.current_num_threads() == 1 {
        // Nothing could overlap, and this way a chunk stays in the cache from reading to writing.
        return pool.install(|| source.try_for_each(|job| sink(work(job))));
    }
    let slots = window_slots(pool);
    let (window, queue) = bounded::<Option<Receiver<R>>>(slots);
    let (work, weigh) = (&work, &weigh);
    std::thread::scope(|threads| {
        threads.spawn(move || {
            pool.in_place_scope_fifo(move |tasks| {
                for job in source {
                    // A large job takes further, empty places behind its own.
                    let ballast = (weigh(&job) / slot_bytes(pool)).min(slots + 1);
                    let (fill, slot) = bounded(1);
                    if window.send(Some(slot)).is_err() {
                        return;
                    }
                    // The slot is gone only if the sink has failed, and then the result is not wanted.
                    tasks.spawn_fifo(move |_| drop(fill.send(work(job))));
                    if (0..ballast).any(|_| window.send(None).is_err()) {
                        return;
                    }
                }
            });
        });
        // A slot stays unfilled only if its task panicked, which the scope then passes on.
        queue.into_iter().flatten().map_while(|slot| slot.recv().ok()).try_for_each(sink)
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    fn pool(threads: usize) -> ThreadPool {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
    }

    #[test]
    fn results_come_in_order_until_the_sink_fails() {
        for threads in [1, 3] {
            let mut seen = Vec::new();
            let sink = |n: usize| if n == 1000 { Err(n) } else { Ok(seen.push(n)) };
            assert_eq!(ordered(&pool(threads), 0.., |n| n % 7 * 1_000_000, |n| n * 2, sink), Err(1000));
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
        ordered(&pool, 0..200, |_| 0, work, |rank| Ok::<_, ()>(ranks.push(rank))).unwrap();
        assert_eq!(ranks[0], window_slots(&pool));
    }
}
