//! The rules, stated plainly. Nothing here is shared with an engine.

use ahash::AHashMap;

use super::model::GlyphSet;
use crate::error::{Error, bail, ensure};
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
        bail!("{} is no letter or digit", quoted(&stray.to_string()));
    }
    let (length, wanted) = (word.len(), set.word_length());
    ensure!(length == wanted, "the word has length {length}, but these glyphs make one of length {wanted}");
    let word = word.to_ascii_uppercase();
    let mut used = vec![false; set.len()];
    for start in 0..set.len() {
        let piece = &word[start..start + set.width()];
        let fault = match set.find(piece.as_bytes()) {
            None => "is not in the set",
            Some(number) if std::mem::replace(&mut used[number], true) => "is used twice",
            Some(_) => continue,
        };
        bail!("{piece}, at letter {}, {fault}", start + 1);
    }
    Ok(())
}

/// Checks that `chains`, in upper case, hold each glyph once, and join two glyphs just where one alone ends and one
/// alone begins with their overlap. A ring may be cut anywhere.
pub(crate) fn check_chains(set: &GlyphSet, chains: &[String]) -> Result<(), Error> {
    let width = set.width();
    let mut held: Vec<&[u8]> = chains.iter().flat_map(|chain| chain.as_bytes().windows(width)).collect();
    held.sort_unstable();
    let are_long = chains.iter().all(|chain| chain.len() >= width);
    ensure!(
        are_long && held.iter().copied().eq(set.glyphs().map(str::as_bytes)),
        "its chains do not hold each glyph once"
    );
    let mut sides = AHashMap::<&[u8], [usize; 2]>::new();
    for glyph in held {
        sides.entry(&glyph[1..]).or_default()[0] += 1;
        sides.entry(&glyph[..width - 1]).or_default()[1] += 1;
    }
    for chain in chains {
        let overlaps: Vec<&[u8]> = chain.as_bytes().windows(width - 1).collect();
        let (first, last) = (overlaps[0], overlaps[overlaps.len() - 1]);
        let are_certain = overlaps[1..overlaps.len() - 1].iter().all(|overlap| sides[overlap] == [1, 1]);
        ensure!(are_certain, "the chain {} joins glyphs that need not follow each other", quoted(chain));
        ensure!(
            sides[last] != [1, 1] || first == last,
            "the chain {} stops where it is certain to go on",
            quoted(chain)
        );
    }
    Ok(())
}

/// Checks that today's game can make `word`, which is in upper case.
///
/// The game also forbids a pair to come twice. Such a word has a letter three times, or repeats that interleave.
pub(crate) fn check_game_rules(word: &str) -> Result<(), Error> {
    const AGAINST: &str = "against the game's rules";
    ensure!(word.bytes().next() != word.bytes().next_back(), "{AGAINST}, the first and last letters are the same");
    let mut repeats: Vec<(usize, usize, char)> = Vec::new();
    for (second, letter) in word.char_indices() {
        let Some(first) = word[..second].bytes().position(|earlier| char::from(earlier) == letter) else { continue };
        for &(start, end, other) in &repeats {
            ensure!(other != letter, "{AGAINST}, {letter} comes more than twice");
            let interleaves = start < first && first < end;
            ensure!(!interleaves, "{AGAINST}, two repeats interleave: {other}..{letter}..{other}..{letter}");
        }
        repeats.push((first, second, letter));
    }
    Ok(())
}
