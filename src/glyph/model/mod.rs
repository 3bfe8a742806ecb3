//! A set of glyphs.

pub(super) mod answer;
pub(super) mod key;

use std::fmt;

use self::key::{FEW, Key, sort_few};

pub(crate) const MAX_GLYPHS: usize = 1 << 20;
pub(crate) const MAX_WIDTH: usize = 64;

/// Distinct glyphs of one length, in upper case and in character order. It prints as [`parse`](super::parse()) reads it.
///
/// ```
/// let set = puzzlemill::glyph::parse("sl, ds")?;
/// assert_eq!(set.glyphs().collect::<Vec<_>>(), ["DS", "SL"]);
/// assert_eq!(set.to_string(), "DS SL");
/// # Ok::<(), puzzlemill::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GlyphSet {
    /// The glyphs end to end.
    letters: String,
    width: usize,
}

impl GlyphSet {
    /// The glyphs, in character order.
    pub fn glyphs(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.len()).map(|number| self.glyph(number))
    }

    #[inline]
    pub(crate) fn glyph(&self, number: usize) -> &str {
        &self.letters[number * self.width..][..self.width]
    }

    #[inline]
    pub(crate) fn letters(&self) -> &[u8] {
        self.letters.as_bytes()
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.letters.len() / self.width
    }

    /// The length of each glyph.
    #[inline]
    pub(crate) fn width(&self) -> usize {
        self.width
    }

    pub(crate) fn word_length(&self) -> usize {
        self.len() + self.width - 1
    }

    /// Whether the glyphs are pairs of letters, as the game's are.
    pub(crate) fn is_letter_pairs(&self) -> bool {
        self.width == 2 && self.letters().iter().all(u8::is_ascii_uppercase)
    }

    /// The number of a glyph, if the set has it.
    #[inline]
    pub(crate) fn find(&self, glyph: &[u8]) -> Option<usize> {
        if let &[first, second] = glyph {
            let pairs = self.letters().as_chunks().0;
            return pairs
                .binary_search_by_key(&u16::from_be_bytes([first, second]), |&pair| u16::from_be_bytes(pair))
                .ok();
        }
        let (wanted, mut range) = (Key::new(glyph), 0..self.len());
        while range.len() > 1 {
            let middle = range.start.midpoint(range.end);
            range =
                if Key::new(self.glyph(middle).as_bytes()) <= wanted { middle..range.end } else { range.start..middle };
        }
        (self.glyph(range.start).as_bytes() == glyph).then_some(range.start)
    }

    /// Appends the word that these glyphs spell, each overlapping the one before.
    pub(crate) fn spell(&self, glyphs: &[u32], word: &mut Vec<u8>) {
        word.extend(glyphs.first().map_or("", |&first| self.glyph(first as usize)).bytes().take(self.width - 1));
        word.extend(glyphs.iter().map(|&glyph| self.letters()[(glyph as usize + 1) * self.width - 1]));
    }

    /// Sorts glyphs that stand end to end. The error is the number of the first one that repeats an earlier one.
    pub(super) fn from_letters(letters: &[u8], width: usize) -> Result<Self, usize> {
        let sorted = match width {
            2 => sort_short::<2>(letters),
            3 => sort_short::<3>(letters),
            4 => sort_short::<4>(letters),
            _ => None,
        };
        let sorted = sorted.map_or_else(|| Self::sort(letters, width), Ok)?;
        Ok(Self { letters: String::from_utf8(sorted).expect("glyphs are ASCII"), width })
    }

    fn sort(letters: &[u8], width: usize) -> Result<Vec<u8>, usize> {
        let glyph = |number: u32| &letters[number as usize * width..][..width];
        let key = |number| Key::new(glyph(number));
        // The first letters lie beside each number, so that the sort seldom has to look a glyph up.
        let front = |glyph: &[u8]| glyph.iter().take(8).fold(0, |front, &letter| front << 8 | u64::from(letter));
        let mut order: Vec<(u64, u32)> = letters.chunks_exact(width).map(front).zip(0..).collect();
        order.sort_unstable_by_key(|&(front, _)| front);
        let mut repeats = Vec::new();
        for ties in order.chunk_by_mut(|a, b| a.0 == b.0).filter(|ties| ties.len() > 1) {
            ties.sort_unstable_by_key(|&(_, number)| (key(number), number));
            repeats.extend(ties.windows(2).filter(|pair| key(pair[0].1) == key(pair[1].1)).map(|pair| pair[1].1));
        }
        if let Some(&repeat) = repeats.iter().min() {
            return Err(repeat as usize);
        }
        let mut sorted = Vec::with_capacity(letters.len());
        order.iter().for_each(|&(_, number)| sorted.extend_from_slice(glyph(number)));
        Ok(sorted)
    }
}

/// Sorts a short list of glyphs. The result is none if the glyphs are many, or if one is repeated.
fn sort_short<const WIDTH: usize>(letters: &[u8]) -> Option<Vec<u8>> {
    let glyphs = Some(letters.as_chunks::<WIDTH>().0).filter(|glyphs| glyphs.len() <= FEW.0)?;
    let (mut sorted, mut has_repeat) = (Vec::with_capacity(glyphs.len()), false);
    sort_few(glyphs.iter().map(|glyph| &glyph[..]), |number, is_repeat| {
        sorted.push(glyphs[number]);
        has_repeat |= is_repeat;
    });
    (!has_repeat).then(|| sorted.into_flattened())
}

impl fmt::Display for GlyphSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.glyphs().collect::<Vec<_>>().join(" "))
    }
}
