//! A set of glyphs, and its text form.

use std::fmt;

use super::key::Key;
use crate::Error;
use crate::batch::Layout;
use crate::text::{self, Field, quoted};

pub(super) const LAYOUT: Layout = Layout { is_puzzle: |line| parse(line).is_ok(), ..Layout::LINES };
pub(crate) const MAX_GLYPHS: usize = 1 << 20;
pub(crate) const MAX_WIDTH: usize = 64;

/// Distinct glyphs of one length, in upper case and in character order. It prints as [`parse`] reads it.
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

    /// The word that these glyphs spell, each overlapping the one before.
    pub(crate) fn spell(&self, glyphs: &[u32]) -> String {
        let mut word = Vec::with_capacity(glyphs.len() + self.width);
        word.extend(glyphs.first().map_or("", |&first| self.glyph(first as usize)).bytes().take(self.width - 1));
        word.extend(glyphs.iter().map(|&glyph| self.letters()[(glyph as usize + 1) * self.width - 1]));
        String::from_utf8(word).expect("glyphs are ASCII")
    }

    /// Sorts glyphs that stand end to end. The error is the number of the first one that repeats an earlier one.
    pub(super) fn from_letters(letters: &[u8], width: usize) -> Result<Self, usize> {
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
        Ok(Self { letters: String::from_utf8(sorted).expect("glyphs are ASCII"), width })
    }
}

impl fmt::Display for GlyphSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.glyphs().collect::<Vec<_>>().join(" "))
    }
}

/// Reads one line of glyphs, in either case, between spaces, commas, semicolons or tabs.
///
/// # Errors
///
/// A repeated glyph, mixed lengths and any character but a letter or a digit are named with their column. A set
/// holds up to 1,048,576 glyphs of 2 to 64 characters.
///
/// ```
/// use puzzlemill::glyph::parse;
///
/// assert_eq!(parse(r#"["DS","LA"]"#)?, parse("la ds")?);
/// assert_eq!(parse("AB BC AB").unwrap_err().column(), Some(7));
/// # Ok::<(), puzzlemill::Error>(())
/// ```
pub fn parse(text: &str) -> Result<GlyphSet, Error> {
    read(text.as_bytes())
}

/// [`parse`], for a line in any encoding.
pub(crate) fn read(line: &[u8]) -> Result<GlyphSet, Error> {
    read_clean(line).map_or_else(|| read_any(&text::decode(line)?), Ok)
}

#[inline]
pub(super) fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b',' | b';' | b'\t')
}

/// A valid set with one and the same separator between all its glyphs.
pub(super) fn read_clean(line: &[u8]) -> Option<GlyphSet> {
    let width = line.iter().take(MAX_WIDTH + 1).position(|&byte| is_separator(byte)).filter(|&width| width >= 2)?;
    let count = (line.len() + 1) / (width + 1);
    if count * (width + 1) != line.len() + 1 || count > MAX_GLYPHS {
        return None;
    }
    let (mut letters, mut clean) = (Vec::with_capacity(count * width), true);
    for field in line.chunks(width + 1) {
        letters.extend(field[..width].iter().map(u8::to_ascii_uppercase));
        clean &= field.get(width).is_none_or(|&separator| separator == line[width]);
    }
    clean &= letters.iter().fold(true, |all, letter| all & letter.is_ascii_alphanumeric());
    clean.then(|| GlyphSet::from_letters(&letters, width).ok())?
}

pub(super) fn read_any(line: &str) -> Result<GlyphSet, Error> {
    let (mut letters, mut width) = (Vec::new(), None);
    for (number, field) in text::fields(line).enumerate() {
        let field = field?;
        if number == MAX_GLYPHS {
            return Err(field.error(format!("more than the limit of {MAX_GLYPHS} glyphs")));
        }
        check_glyph(&field, *width.get_or_insert(field.text.len()))?;
        letters.extend(field.text.bytes().map(|letter| letter.to_ascii_uppercase()));
    }
    let width = width.ok_or_else(|| Error::new("there are no glyphs here"))?;
    GlyphSet::from_letters(&letters, width).map_err(|repeat| {
        let field = text::fields(line).flatten().nth(repeat).expect("this field was just read");
        field.error(format!("the glyph {} is repeated: a set holds each glyph once", quoted(field.text)))
    })
}

fn check_glyph(field: &Field<'_>, width: usize) -> Result<(), Error> {
    // All that comes before the stray character is ASCII, so its offset counts columns.
    if let Some((offset, stray)) = field.text.char_indices().find(|(_, c)| !c.is_ascii_alphanumeric()) {
        let cause = format!("stray character {}: a glyph is letters A to Z and digits", quoted(&stray.to_string()));
        return Err(Error::new(cause).at(1, field.column + offset));
    }
    let fault = match field.text.len() {
        length if length != width => format!("has length {length}, but the first glyph has length {width}"),
        ..2 => "is too short: a glyph has at least 2 characters".to_owned(),
        2..=MAX_WIDTH => return Ok(()),
        _ => format!("is over the limit of {MAX_WIDTH} characters for a glyph"),
    };
    Err(field.error(format!("{} {fault}", quoted(field.text))))
}
