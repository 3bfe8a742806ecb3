//! How many puzzles go into a chunk. They take from nanoseconds to minutes, so the number follows what the last
//! chunks cost. It decides only who does the work: no result depends on it.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::time::Duration;

/// Long enough to hide the hand-over between threads, short enough that all of them finish together.
const TARGET_TIME: Duration = Duration::from_millis(4);

/// Bounds on the puzzles in a chunk.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grain {
    /// Enough to fill the lanes of a vector. Fewer are taken when no more have arrived.
    pub least: u64,
    /// Few enough that a sudden run of hard puzzles is shared out.
    pub most: u64,
}

impl Grain {
    pub const ANY: Self = Self { least: 1, most: 1 << 16 };
}

pub(crate) struct Pace {
    grain: Grain,
    target_bytes: usize,
    puzzles: AtomicU64,
    output_bytes: AtomicUsize,
}

impl Pace {
    /// `target_bytes` is the output to allow a chunk.
    pub fn new(grain: Grain, target_bytes: usize) -> Self {
        Self {
            grain,
            target_bytes,
            puzzles: AtomicU64::new(grain.least),
            output_bytes: AtomicUsize::new(8 * target_bytes),
        }
    }

    pub fn puzzles_per_chunk(&self) -> u64 {
        self.puzzles.load(Ordering::Relaxed)
    }

    /// The output of the last chunk, as a guess at the next one's. The first guess is a cautious one.
    pub fn output_bytes(&self) -> usize {
        self.output_bytes.load(Ordering::Relaxed)
    }

    pub fn observe(&self, puzzles: u64, time: Duration, output_bytes: usize) {
        self.output_bytes.store(output_bytes, Ordering::Relaxed);
        let load = time.div_duration_f64(TARGET_TIME).max(output_bytes as f64 / self.target_bytes as f64);
        let current = self.puzzles_per_chunk();
        // A few cheap puzzles say little about the next ten thousand, so growth is gradual.
        let fitting = (puzzles as f64 / load.max(1.0 / 8.0)) as u64;
        let next = if load > 1.0 { fitting } else { fitting.max(current) };
        self.puzzles.store(next.clamp(self.grain.least, self.grain.most), Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chunks_grow_while_cheap_and_shrink_when_slow_or_wordy() {
        let pace = Pace::new(Grain::ANY, 1000);
        pace.observe(100, Duration::ZERO, 0);
        assert_eq!(pace.puzzles_per_chunk(), 800);
        pace.observe(800, TARGET_TIME * 4, 0);
        assert_eq!(pace.puzzles_per_chunk(), 200);
        pace.observe(200, Duration::ZERO, 1_000_000);
        assert_eq!(pace.puzzles_per_chunk(), 1);
    }
}
