//! Moves and squares as people type them.

use crate::error::{Error, bail, ensure};
use crate::golem::model::{Cell, Ground, Kind, Level, MAX_SIDE, Move, Position};
use crate::text::{self, counted, is_filler, quoted};

/// Reads moves as letters (`LDUU`), words (`left down`), compass points or arrows, in either case and with repeats
/// (`U3`). Commas and `->` may separate them and `start` may come first, so it reads what the command prints.
///
/// ```
/// use puzzlemill::golem::{Move, parse_moves};
///
/// assert_eq!(parse_moves("start -> left -> Up")?, [Move::Left, Move::Up]);
/// assert_eq!(parse_moves("L U2")?, [Move::Left, Move::Up, Move::Up]);
/// # Ok::<(), puzzlemill::Error>(())
/// ```
pub fn parse_moves(text: &str) -> Result<Vec<Move>, Error> {
    let step = |letter| Move::ALL.into_iter().find(|step| step.letter() == letter);
    Ok(text::moves(text, false)?.chars().filter_map(step).collect())
}

/// Appends `start -> left -> down`.
pub(crate) fn push_spoken(moves: &[Move], out: &mut Vec<u8>) {
    out.extend_from_slice(b"start");
    for &step in moves {
        // A copy of fixed length needs no call.
        let end = out.len() + " -> ".len() + step.word().len();
        out.extend_from_slice([b" -> left ", b" -> right", b" -> up   ", b" -> down "][step as usize]);
        out.truncate(end);
    }
}

pub(crate) fn spoken(moves: &[Move]) -> String {
    let mut line = Vec::new();
    push_spoken(moves, &mut line);
    String::from_utf8_lossy(&line).into_owned()
}

/// `a` to `z`, then `aa`, `ab`.
pub(crate) fn column_name(column: usize) -> String {
    let letter = |n: usize| char::from(b'a' + n as u8);
    (column / 26).checked_sub(1).map(letter).into_iter().chain([letter(column % 26)]).collect()
}

/// A piece on a named square, as in `S=c6`. Without its letter, it is known by its place in a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    piece: Option<char>,
    column: usize,
    row: usize,
}

/// Reads `P=c4,S=c6,O=c2`, or `c4 c6 c2`.
pub(crate) fn parse_spots(text: &str) -> Result<Vec<Spot>, Error> {
    let spot = |word: &str| {
        let (piece, square) = match word.split_once(['=', ':']) {
            Some((piece, square)) => (Some(piece.to_ascii_uppercase().parse::<char>().ok()?), square),
            None => (None, word),
        };
        let (letters, digits) = square.split_at(square.find(|c: char| c.is_ascii_digit())?);
        let column = (0..MAX_SIDE).find(|&column| column_name(column).eq_ignore_ascii_case(letters))?;
        Some(Spot { piece, column, row: digits.parse::<usize>().ok()?.checked_sub(1)? })
    };
    let refusal = |word| Error::new(format!("{} is no piece on a square: write P=c4,S=c6,O=c2", quoted(word)));
    text.split(is_filler).filter(|word| !word.is_empty()).map(|word| spot(word).ok_or_else(|| refusal(word))).collect()
}

impl Level {
    /// The name of a square: its column's letter, and its row from 1 at the top.
    pub(crate) fn label(&self, cell: Cell) -> String {
        let (column, row) = self.place(cell);
        format!("{}{}", column_name(column), row + 1)
    }

    /// The squares of the pieces, in the form that [`parse_spots`] reads.
    pub(crate) fn spots(&self, position: &Position) -> String {
        let golems = position.golems.iter().map(|&(kind, at)| format!(",{}={}", kind.letter(), self.label(at)));
        format!("P={}{}", self.label(position.player), golems.collect::<String>())
    }

    /// The level with its pieces moved to `spots`, which name them all.
    pub(crate) fn with_pieces_at(&self, spots: &[Spot]) -> Result<Self, Error> {
        let mut unplaced: Vec<char> = ['P'].into_iter().chain(self.start.golems.iter().map(|g| g.0.letter())).collect();
        let hint = || format!("the level starts at {}", self.spots(&self.start));
        let (given, pieces) = (spots.len(), unplaced.len());
        ensure!(given == pieces, "{} for {}; {}", counted(given, "square"), counted(pieces, "piece"), hint());
        let (mut position, mut taken) = (Position { player: 0, golems: Vec::new() }, Vec::new());
        let (named, unnamed): (Vec<_>, Vec<_>) = spots.iter().partition(|spot| spot.piece.is_some());
        for &Spot { piece, column, row } in named.into_iter().chain(unnamed) {
            let piece = piece.unwrap_or(unplaced[0]);
            let Some(at) = unplaced.iter().position(|&left| left == piece) else {
                bail!("one {} too many; {}", quoted(&piece.to_string()), hint());
            };
            unplaced.remove(at);
            ensure!(
                self.ground(column, row) != Ground::Gap,
                "{}{} is no square of the board",
                column_name(column),
                row + 1
            );
            let cell = row * self.width + column;
            ensure!(!taken.contains(&cell), "two pieces stand on {}", self.label(cell));
            taken.push(cell);
            match Kind::from_letter(piece) {
                Some(kind) => position.golems.push((kind, cell)),
                None => position.player = cell,
            }
        }
        Ok(self.starting_at(position))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::golem::{EXAMPLE, parse};

    #[test]
    fn every_spelling_of_moves_reads_alike() {
        let wanted = [Move::Left, Move::Down, Move::Right, Move::Up];
        for text in ["LDRU", "l d r u", "Left, Down, Right, Up.", "←↓→↑", "left → down → right → up", &spoken(&wanted)]
        {
            assert_eq!(parse_moves(text).unwrap(), wanted, "{text}");
        }
        assert_eq!(parse_moves("start").unwrap(), []);
        assert!(parse_moves("left dwon").unwrap_err().cause().contains("`dwon`"));
    }

    #[test]
    fn pieces_are_placed_by_name_or_in_order() {
        let level = parse(EXAMPLE).unwrap();
        let place = |text| level.with_pieces_at(&parse_spots(text)?).map(|level| level.spots(&level.start));
        for text in ["a1 b2 e3", "O=e3,p=A1,S:b2", "a1,e3,S=b2"] {
            assert_eq!(place(text).unwrap(), "P=a1,S=b2,O=e3", "{text}");
        }
        for (text, cause) in [
            ("a1 b2", "2 squares for 3 pieces"),
            ("a1 b2 c1", "c1 is no square"),
            ("a1 b2 f1", "f1 is no square"),
            ("a1 b2 a18446744073709551615", "is no square"),
            ("a1 b2 b2", "two pieces stand on b2"),
            ("S=a1 S=b2 P=b3", "one `S` too many"),
            ("a0 b2 b3", "`a0` is no piece"),
        ] {
            assert!(place(text).unwrap_err().cause().contains(cause), "{text}");
        }
    }

    #[test]
    fn columns_go_on_past_z() {
        assert_eq!([0, 25, 26, 255].map(column_name), ["a", "z", "aa", "iv"]);
    }
}
