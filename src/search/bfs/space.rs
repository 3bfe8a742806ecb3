//! What a puzzle tells the search.

use super::words::sealed::Set;
use super::words::{Key, Mask};

/// A puzzle's states and moves. A state is a key and one bit of a mask.
///
/// If each state has a key of its own, take `u8` as the mask, start with the mask `1`, and emit the mask that you are
/// given. Mark [`Space::successors`] `#[inline]`, since most of the time is spent there.
pub trait Space: Sync {
    /// The part of a state that is handled one value at a time.
    type Key: Key;
    /// A set of the states that share a key.
    type Mask: Mask;

    /// Whether the states have two colours, every move changes the colour, and a search's starts share one.
    /// A path can then be recovered without the lowest bit of each depth.
    const ALTERNATES: bool = false;

    /// Emits every state that is one move on from a state of `mask`. Repeats do no harm, nor do empty
    /// masks with keys that exist.
    fn successors(&self, key: Self::Key, mask: Self::Mask, emit: impl FnMut(Self::Key, Self::Mask));

    /// Emits every state from which one move leads to a state of `mask`, and returns true.
    ///
    /// The default returns false. A path is then recovered by scanning the visited states once for each move.
    fn predecessors(&self, key: Self::Key, mask: Self::Mask, emit: impl FnMut(Self::Key, Self::Mask)) -> bool {
        let _ = (key, mask, emit);
        false
    }

    /// A number above every key, if there is one. It lets the search trade its hash tables for bit vectors once
    /// enough of the keys have been met. The search may panic on a key that breaks this promise.
    fn key_count(&self) -> Option<usize> {
        None
    }

    /// The states of `key` that exist; any other that is emitted is dropped. By default all do.
    /// With numbered keys and full masks, a test made here is made once a layer, and not once for each move.
    #[inline(always)]
    fn allowed(&self, key: Self::Key) -> Self::Mask {
        let _ = key;
        Self::Mask::ALL
    }
}

/// Emits the successors of the states of `mask`, or their predecessors if the search runs `BACKWARD`.
#[inline(always)]
pub(super) fn moves<const BACKWARD: bool, S: Space>(
    space: &S,
    key: S::Key,
    mask: S::Mask,
    emit: impl FnMut(S::Key, S::Mask),
) {
    if BACKWARD {
        assert!(space.predecessors(key, mask, emit), "only a space with predecessors can be searched backward");
    } else {
        space.successors(key, mask, emit);
    }
}
