//! Buffers that go round between reader, workers and writer. Fresh pages would cost more than filling them does.

use std::ops::{Deref, DerefMut};
use std::sync::LazyLock;

use crossbeam::queue::ArrayQueue;

const MOST_KEPT: usize = 64;
const LARGEST_KEPT: usize = 2 << 20;

type Pool = LazyLock<ArrayQueue<Vec<u8>>>;
static INPUT: Pool = LazyLock::new(|| ArrayQueue::new(MOST_KEPT));
static OUTPUT: Pool = LazyLock::new(|| ArrayQueue::new(MOST_KEPT));

/// A `Vec<u8>` that returns to its pool when dropped.
pub(crate) struct Buffer {
    bytes: Vec<u8>,
    pool: &'static Pool,
}

impl Buffer {
    /// `length` bytes of anything, to read into.
    pub fn input(length: usize) -> Self {
        let mut bytes = INPUT.pop().unwrap_or_default();
        bytes.reserve_exact(length.saturating_sub(bytes.len()));
        bytes.resize(length, 0);
        Self { bytes, pool: &INPUT }
    }

    /// An empty buffer, to append to.
    pub fn output() -> Self {
        let mut bytes = OUTPUT.pop().unwrap_or_default();
        bytes.clear();
        Self { bytes, pool: &OUTPUT }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        if self.bytes.capacity() <= LARGEST_KEPT {
            // A full pool hands the buffer back, and it is freed.
            let _ = self.pool.push(std::mem::take(&mut self.bytes));
        }
    }
}

impl Deref for Buffer {
    type Target = Vec<u8>;

    #[inline]
    fn deref(&self) -> &Vec<u8> {
        &self.bytes
    }
}

impl DerefMut for Buffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut Vec<u8> {
        &mut self.bytes
    }
}
