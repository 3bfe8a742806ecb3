//! What the unit tests of every module share.

use std::io::{self, Read};

use proptest::test_runner::{Config, RngSeed};

/// The settings for `#![proptest_config(seeded(n))]`, which runs the same `cases` cases every time.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Runs `work` on a pool of its own.
pub(crate) fn with_threads<R: Send>(threads: usize, work: impl FnOnce() -> R + Send) -> R {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// Gives out its bytes a few at a time, as a slow pipe does.
pub(crate) struct Trickle(pub io::Cursor<Vec<u8>>, pub usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(self.1 as u64).read(buffer)
    }
}
