//! A partly revealed tablet: each pair of letters is present, absent or not yet known.
//!
//! Letters are numbers from 0 here, and sets of letters or of glyphs are bit masks.

use crate::bits::members;
use crate::error::{Error, ensure};
use crate::glyph::model::GlyphSet;
use crate::table;
use crate::text::{self, quoted};

pub(crate) const MAX_LENGTH: usize = 30;
pub(super) const LETTERS: usize = 26;
pub(super) const ALPHABET: u32 = (1 << LETTERS) - 1;

/// The pairs that are marked absent, as second letters by first letter.
#[derive(Clone, Default)]
pub(crate) struct Absent {
    named: [u32; LETTERS],
    /// The absent pairs that were given by a `*`, which passes over the present ones.
    swept: [u32; LETTERS],
}

impl Absent {
    /// Adds the pairs of any number of lines: `AB`, the row `A*`, the column `*A`, or `**` for all the rest.
    pub fn add(&mut self, text: &str) -> Result<(), Error> {
        for (number, line) in (1..).zip(text.lines()) {
            self.add_line(line).map_err(|error| error.in_text_from(number))?;
        }
        Ok(())
    }

    fn add_line(&mut self, line: &str) -> Result<(), Error> {
        let letters = |byte: u8| match byte {
            b'*' => Some(ALPHABET),
            _ => byte.is_ascii_alphabetic().then(|| 1 << (byte.to_ascii_uppercase() - b'A')),
        };
        for field in table::fields(line) {
            let field = field?;
            let Ok([Some(firsts), Some(seconds)]) = <[u8; 2]>::try_from(field.text.as_bytes()).map(|p| p.map(letters))
            else {
                let cause = "is no absent pair: give two letters, a row such as A*, or a column such as *A";
                return Err(field.error(format!("{} {cause}", quoted(field.text))));
            };
            let table = if field.text.contains('*') { &mut self.swept } else { &mut self.named };
            members(firsts).for_each(|first| table[first] |= seconds);
        }
        Ok(())
    }
}

pub(crate) struct Tablet {
    pub(super) length: usize,
    /// The present glyphs, in order.
    pub(super) glyphs: Vec<(usize, usize)>,
    /// For each letter, the glyphs that begin with it.
    pub(super) leaving: [u32; LETTERS],
    /// For each letter, the glyphs that end with it.
    pub(super) entering: [u32; LETTERS],
    /// For each letter, the letters that may follow it in a pair that is not revealed.
    pub(super) unrevealed: [u32; LETTERS],
}

impl Tablet {
    /// `length` is from 2 to [`MAX_LENGTH`].
    pub fn new(length: usize, present: Option<&GlyphSet>, absent: &Absent) -> Result<Self, Error> {
        let unrevealed = std::array::from_fn(|first| ALPHABET & !(absent.named[first] | absent.swept[first]));
        let mut tablet = Self { length, glyphs: Vec::new(), leaving: [0; LETTERS], entering: [0; LETTERS], unrevealed };
        let Some(present) = present else { return Ok(tablet) };
        ensure!(
            present.is_letter_pairs(),
            "a tablet holds pairs of letters, so guess takes no digits and no longer glyphs"
        );
        let (given, room) = (present.len(), length - 1);
        ensure!(
            given <= room,
            "{given} glyphs are present, but a codeword of length {length} has {}",
            text::counted(room, "glyph")
        );
        for (number, glyph) in present.glyphs().enumerate() {
            let [first, second] = [0, 1].map(|n| usize::from(glyph.as_bytes()[n] - b'A'));
            ensure!(absent.named[first] >> second & 1 == 0, "{glyph} is given as both present and absent");
            tablet.glyphs.push((first, second));
            tablet.leaving[first] |= 1 << number;
            tablet.entering[second] |= 1 << number;
            tablet.unrevealed[first] &= !(1 << second);
        }
        Ok(tablet)
    }

    pub fn present(&self) -> usize {
        self.glyphs.len()
    }

    pub(super) fn all_glyphs(&self) -> u32 {
        (1 << self.glyphs.len()) - 1
    }

    /// The letters that may stand at `place` by no present glyph, while the glyphs `left` are still to come.
    ///
    /// Wherever more of those leave a letter than enter it, an unrevealed pair must lead there. There must be room
    /// for all such pairs, and this keeps the DP small: a present glyph never changes how many are needed.
    #[inline(always)]
    pub(super) fn landings(&self, place: usize, left: u32) -> u32 {
        let Some(room) = (self.length as u32).checked_sub(place as u32 + 1 + left.count_ones()) else { return 0 };
        let (mut needed, mut openers) = (0, 0);
        for letter in 0..LETTERS {
            let (out, into) = ((self.leaving[letter] & left).count_ones(), (self.entering[letter] & left).count_ones());
            needed += out.saturating_sub(into);
            openers |= u32::from(out > into) << letter;
        }
        match needed.saturating_sub(room) {
            0 => ALPHABET,
            1 => openers,
            _ => 0,
        }
    }

    /// The letters that may follow any of `letters` in a pair that is not revealed.
    pub(super) fn after(&self, letters: u32) -> u32 {
        members(letters).fold(0, |after, letter| after | self.unrevealed[letter])
    }
}
