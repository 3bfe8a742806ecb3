//! Stopping work from another thread.
//!
//! [`Limits`](crate::Limits) is `Copy`, so it cannot own a flag. It holds a number and a static slot instead, and is
//! cancelled once the slot holds that number. A slot that was never set goes back for reuse, under a new number.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crossbeam::queue::SegQueue;

static SPARE_SLOTS: SegQueue<&AtomicU64> = SegQueue::new();
static NEXT_NUMBER: AtomicU64 = AtomicU64::new(1);

/// A handle that stops searches and bulk runs. Its clones all stop the same work, for good.
///
/// ```
/// use puzzlemill::{Cancel, Limit, Limits, golem};
///
/// let cancel = Cancel::new();
/// let limits = Limits::default().with_cancel(&cancel);
/// let level = golem::generate(&golem::Recipe::new(30, 30).with_golems("3"), 1, 0)?;
/// std::thread::spawn(move || cancel.cancel());
/// assert_eq!(golem::explore(&level, &limits), Err(Limit::CANCELLED));
/// # Ok::<(), puzzlemill::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cancel(Arc<Owner>);

#[derive(Debug)]
struct Owner(Token);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    slot: &'static AtomicU64,
    number: u64,
}

impl Token {
    #[inline]
    pub fn is_cancelled(self) -> bool {
        self.slot.load(Relaxed) == self.number
    }
}

impl Cancel {
    /// A handle that has not been cancelled.
    pub fn new() -> Self {
        let slot = SPARE_SLOTS.pop().unwrap_or_else(|| Box::leak(Box::default()));
        Self(Arc::new(Owner(Token { slot, number: NEXT_NUMBER.fetch_add(1, Relaxed) })))
    }

    /// Asks the work to stop, and returns at once.
    pub fn cancel(&self) {
        self.token().slot.store(self.token().number, Relaxed);
    }

    /// Whether [`Cancel::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.token().is_cancelled()
    }

    pub(crate) fn token(&self) -> Token {
        self.0.0
    }
}

impl Default for Cancel {
    fn default() -> Self {
        Self::new()
    }
}

impl Drop for Owner {
    fn drop(&mut self) {
        if !self.0.is_cancelled() {
            SPARE_SLOTS.push(self.0.slot);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_outlives_its_handle_and_ignores_later_ones() {
        let (kept, stopped) = (Cancel::new().token(), Cancel::new());
        stopped.cancel();
        let token = stopped.token();
        drop(stopped);
        (0..100).for_each(|_| Cancel::new().cancel());
        assert_eq!([kept, token].map(Token::is_cancelled), [false, true]);
    }
}
