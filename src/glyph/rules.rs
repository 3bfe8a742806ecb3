//! The rules, stated plainly. Nothing here is shared with an engine.

use super::set::GlyphSet;
use crate::Error;
use crate::text::quoted;

/// Checks that `word`, in either case, holds each glyph exactly once and nothing else.
///
/// # Errors
///
/// The first rule that the word breaks.
///
/// ```
/// use puzzlemill::glyph;
///
/// let set = glyph::parse("HT IN FI TI IG NG GH")?;
/// assert!(glyph::verify(&set, "FIGHTING").is_ok() && glyph::verify(&set, "finghtig").is_ok());
/// assert!(glyph::verify(&set, "FIGHTNIG").is_err());
/// # Ok::<(), puzzlemill::Error>(())
/// ```
pub fn verify(set: &GlyphSet, word: &str) -> Result<(), Error> {
    if let Some(stray) = word.chars().find(|c| !c.is_ascii_alphanumeric()) {
        return Err(Error::new(format!("{} is no letter or digit", quoted(&stray.to_string()))));
    }
    let (length, wanted) = (word.len(), set.word_length());
    if length != wanted {
        return Err(Error::new(format!("the word has length {length}, but these glyphs make one of length {wanted}")));
    }
    let word = word.to_ascii_uppercase();
    let mut used = vec![false; set.len()];
    for start in 0..set.len() {
        let piece = &word[start..start + set.width()];
        let fault = match set.find(piece.as_bytes()) {
            None => "is not in the set",
            Some(number) if std::mem::replace(&mut used[number], true) => "is used twice",
            Some(_) => continue,
        };
        return Err(Error::new(format!("{piece}, at letter {}, {fault}", start + 1)));
    }
    Ok(())
}

/// Checks that today's game can make `word`, which is in upper case.
///
/// The game also forbids a pair to come twice. Such a word has a letter three times, or repeats that interleave.
pub(crate) fn check_game_rules(word: &str) -> Result<(), Error> {
    let broken = |rule: String| Err(Error::new(format!("against the game's rules, {rule}")));
    if word.bytes().next() == word.bytes().next_back() {
        return broken("the first and last letters are the same".to_owned());
    }
    let mut repeats: Vec<(usize, usize, char)> = Vec::new();
    for (second, letter) in word.char_indices() {
        let Some(first) = word[..second].bytes().position(|earlier| char::from(earlier) == letter) else { continue };
        for &(start, end, other) in &repeats {
            if other == letter {
                return broken(format!("{letter} comes more than twice"));
            }
            if start < first && first < end {
                return broken(format!("two repeats interleave: {other}..{letter}..{other}..{letter}"));
            }
        }
        repeats.push((first, second, letter));
    }
    Ok(())
}
