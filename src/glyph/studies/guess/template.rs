//! A template places each present glyph, and leaves gaps. Every word that fits the tablet fills just one template.

use super::tablet::{MAX_LENGTH, Tablet};
use crate::bits::members;
use crate::glyph::engine::repeats::{Before, Repeats};

#[derive(Clone, Copy, Default)]
pub(super) struct Template {
    /// For each place, the letters that may stand there.
    pub letters: [u32; MAX_LENGTH],
    /// The places at which a present glyph ends.
    pub glyph_ends: u32,
}

fn sole(letters: u32) -> Option<usize> {
    letters.is_power_of_two().then(|| letters.trailing_zeros() as usize)
}

impl Template {
    /// Keeps only the letters from which the end can be reached. Each can already be reached from the start.
    pub fn narrowed(mut self, tablet: &Tablet) -> Self {
        for place in (1..tablet.length).rev().filter(|place| self.glyph_ends >> place & 1 == 0) {
            let leads_on = |&letter: &usize| tablet.unrevealed[letter] & self.letters[place] != 0;
            let kept = members(self.letters[place - 1]).filter(leads_on).fold(0, |kept, letter| kept | 1 << letter);
            self.letters[place - 1] = kept;
        }
        self
    }

    /// Writes the template, with `?` wherever several letters may stand.
    pub fn spell(&self, length: usize) -> String {
        let character = |&letters: &u32| sole(letters).map_or('?', |letter| char::from(b'A' + letter as u8));
        self.letters[..length].iter().map(character).collect()
    }

    /// Whether the certain letters from `place` on obey the game's rules, after those that made `repeats`.
    pub fn obeys(&self, length: usize, place: usize, repeats: Repeats, before: &mut Before) -> bool {
        let letters = &self.letters[..length];
        let mut certain = letters[place..].iter().filter_map(|&letters| sole(letters));
        (letters[0] != letters[length - 1] || sole(letters[0]).is_none())
            && certain.try_fold(repeats, |repeats, letter| repeats.then(letter, before)).is_some()
    }
}
