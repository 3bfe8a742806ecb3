//! Moves on a grid, as walkthroughs write them.

use super::{is_filler, quoted};
use crate::Error;

/// No repeat makes a list longer than this.
const MOST_MOVES: usize = 1 << 24;

const WORDS: [(&str, u8); 10] = [
    ("left", b'L'),
    ("right", b'R'),
    ("up", b'U'),
    ("down", b'D'),
    ("west", b'L'),
    ("east", b'R'),
    ("north", b'U'),
    ("south", b'D'),
    ("wait", b'W'),
    ("stay", b'W'),
];
const ARROWS: [(&str, u8); 4] = [("←⬅⇐⟵◀◄", b'L'), ("→➡⇒⟶▶►⮕", b'R'), ("↑⬆⇑▲", b'U'), ("↓⬇⇓▼", b'D')];

enum Token {
    Move(u8),
    /// A count, and whether it touches what comes before it and what comes after.
    Count(usize, [bool; 2]),
}

/// The moves of `text` over `L R U D`, and `W` for a wait if `may_wait`.
///
/// They may be letters, words, compass points or arrows, in either case and in any brackets, with `start` first.
/// A count repeats the move beside it: `U3`, `up x3` or `3U`. `W` is west among other compass points.
pub(crate) fn moves(text: &str, may_wait: bool) -> Result<String, Error> {
    let text = text.to_lowercase();
    let words = || text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let is_compass = |word: &str| word.chars().all(|c| "nsewx".contains(c));
    let w_is_west = !may_wait || words().any(|word| is_compass(word) && word.contains(['n', 's', 'e']));
    // Among words `→` only separates, unless a walk mixes words with arrows of every way.
    let is_mixed = may_wait && (text.contains(['←', '↑', '↓']) || text.trim_end().ends_with('→'));
    let arrow_separates = !is_mixed && words().any(|word| word != "x");
    let (mut tokens, mut rest) = (Vec::new(), text.as_str());
    while let Some(first) = rest.chars().next() {
        let run = |same: fn(char) -> bool| rest.split_at(rest.find(|c| !same(c)).unwrap_or(rest.len()));
        let before = &text[..text.len() - rest.len()];
        if first.is_ascii_digit() {
            let (digits, after) = run(|c| c.is_ascii_digit());
            let touches = |c: Option<char>| c.is_some_and(|c| !is_filler(c) && !"-.:".contains(c));
            // `1. left 2. up` numbers the moves.
            if !after.starts_with(['.', ':']) || touches(before.chars().last()) {
                tokens.push(Token::Count(
                    digits.parse().unwrap_or(usize::MAX),
                    [before.chars().last(), after.chars().next()].map(touches),
                ));
            }
            rest = after;
        } else if first.is_alphabetic() {
            let (word, after) = run(char::is_alphabetic);
            let spelt = spell(word, w_is_west, tokens.is_empty()).filter(|moves| may_wait || !moves.contains(&b'W'));
            tokens.extend(spelt.ok_or_else(|| no_move(word))?.into_iter().map(Token::Move));
            rest = after;
        } else {
            match ARROWS.iter().find(|(arrows, _)| arrows.contains(first)) {
                Some((_, b'R')) if arrow_separates => {}
                Some(&(_, letter)) => tokens.push(Token::Move(letter)),
                None if is_filler(first) || "-–—>.[](){}×*|/\u{FE0F}".contains(first) => {}
                None => return Err(no_move(&first.to_string())),
            }
            rest = &rest[first.len_utf8()..];
        }
    }
    repeat(&tokens)
}

fn no_move(word: &str) -> Error {
    Error::new(format!("{} is no move: write L R U D, or left right up down", quoted(word)))
}

fn spell(word: &str, w_is_west: bool, is_first: bool) -> Option<Vec<u8>> {
    if matches!(word, "x" | "times" | "then") || is_first && word == "start" {
        return Some(Vec::new());
    }
    let word = word.trim_matches('x');
    let letters = |known: &str, meant: &[u8]| word.chars().map(|c| known.find(c).map(|at| meant[at])).collect();
    match WORDS.iter().find(|(known, _)| *known == word) {
        Some(&(_, letter)) => Some(vec![letter]),
        None if w_is_west && word.starts_with(['n', 's', 'e', 'w']) => letters("nsew", b"UDRL"),
        None => letters(if w_is_west { "lrud" } else { "lrudw" }, b"LRUDW"),
    }
}

/// Counts come all before their moves, or all after.
fn repeat(tokens: &[Token]) -> Result<String, Error> {
    let counts =
        || tokens.iter().filter_map(|token| if let Token::Count(_, touches) = token { Some(touches) } else { None });
    let comes_first =
        matches!(tokens.first(), Some(Token::Count(..))) || counts().any(|&[before, after]| after && !before);
    let mut moves = String::new();
    for (at, token) in tokens.iter().enumerate() {
        let beside = |is_after: bool| if is_after { tokens.get(at + 1) } else { tokens.get(at.wrapping_sub(1)) };
        match (token, beside(!comes_first), beside(comes_first)) {
            (Token::Move(letter), Some(&Token::Count(times, _)), _)
                if (1..MOST_MOVES.saturating_sub(moves.len())).contains(&times) =>
            {
                moves.extend(std::iter::repeat_n(char::from(*letter), times));
            }
            (Token::Move(_), Some(Token::Count(..)), _) => {
                return Err(Error::new(format!("repeats make from 1 to {MOST_MOVES} moves")));
            }
            (Token::Move(letter), ..) => moves.push(char::from(*letter)),
            (Token::Count(..), _, Some(Token::Move(_))) => {}
            (Token::Count(times, _), ..) => {
                return Err(Error::new(format!("the count {times} belongs to no move: write it as in U3")));
            }
        }
    }
    Ok(moves)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_reads_alike() {
        for text in [
            "ldUUUrr",
            "L D U3 R2",
            "LDU3R2",
            "L D 3U 2R",
            "1L1D3U2R",
            "start -> left → down – Up x3, right (×2)",
            "W S N N N E E",
            "wsnnnee",
            "west, south, north 3 times, then east*2",
            "(←) (↓) (↑) (↑) (↑) (→) (→)",
            "[⬅\u{FE0F}][↓]↑x3 →2",
            "1. left 2. down 3. up x3 4. right x2",
            "L D Ux3 Rx2",
            "left, down, 3x up, 2x right",
        ] {
            assert_eq!(moves(text, false).as_deref(), Ok("LDUUURR"), "{text}");
        }
    }

    #[test]
    fn w_is_a_wait_unless_it_stands_among_compass_points() {
        assert_eq!(["RWW2D", "E W wait S", "W"].map(|text| moves(text, true).unwrap()), ["RWWWD", "RLWD", "W"]);
        assert!(moves("wait", false).is_err() && moves("RW", false).is_err());
    }

    #[test]
    fn what_is_no_move_is_named() {
        assert!(moves("left jump", false).unwrap_err().cause().starts_with("`jump` is no move"));
        assert!(
            ["3", "U0", "U3 3", "U99999999999999999999", "2U3", "U?"].iter().all(|text| moves(text, false).is_err())
        );
    }
}
