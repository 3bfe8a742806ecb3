//! The game's rules on repeated letters, checked a letter at a time so that a search can turn back early.

use super::tablet::LETTERS;

#[derive(Clone, Copy, Default)]
pub(super) struct Repeats {
    seen: u32,
    /// The letters that may not come again: those seen twice, and all that they enclose.
    pub spent: u32,
}

/// By letter, what had been seen before it first came. One table serves a whole depth-first search.
pub(super) type Before = [u32; LETTERS];

impl Repeats {
    /// None if `letter` may not come next.
    #[inline]
    pub fn then(self, letter: usize, before: &mut Before) -> Option<Self> {
        if self.seen >> letter & 1 == 0 {
            before[letter] = self.seen;
            return Some(Self { seen: self.seen | 1 << letter, ..self });
        }
        (self.spent >> letter & 1 == 0).then(|| Self { spent: self.spent | self.seen & !before[letter], ..self })
    }
}
