//! A board, its pieces and the moves.

pub(super) mod start;

use std::fmt;
use std::ops::Range;

use crate::size::Size;

pub(crate) const MAX_SIDE: usize = 256;
/// With [`MAX_GOLEMS`], this lets every position fit a key of 128 bits.
pub(crate) const MAX_SQUARES: usize = 1 << 14;
pub(crate) const MAX_GOLEMS: usize = 8;

/// One move of the player, as the level is written: up is toward its first row. It prints as a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// `L`
    Left,
    /// `R`
    Right,
    /// `U`
    Up,
    /// `D`
    Down,
}

impl Move {
    /// The four moves.
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// `L`, `R`, `U` or `D`.
    pub fn letter(self) -> char {
        ['L', 'R', 'U', 'D'][self as usize]
    }

    pub(crate) fn word(self) -> &'static str {
        ["left", "right", "up", "down"][self as usize]
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

/// How a golem's jump follows the player's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// The golem jumps the same way as the player.
    Same,
    /// The opposite way.
    Opposite,
    /// A quarter turn clockwise from it.
    Clockwise,
    /// A quarter turn anticlockwise from it.
    Anticlockwise,
}

impl Kind {
    pub(crate) const ALL: [Self; 4] = [Self::Same, Self::Opposite, Self::Clockwise, Self::Anticlockwise];

    /// `S`, `O`, `C` or `A`.
    pub fn letter(self) -> char {
        ['S', 'O', 'C', 'A'][self as usize]
    }

    /// The golem's way on each of [`Move::ALL`]. The plain rules work this out for themselves.
    pub(crate) fn ways(self) -> [Move; 4] {
        use Move::{Down, Left, Right, Up};
        [[Left, Right, Up, Down], [Right, Left, Down, Up], [Up, Down, Right, Left], [Down, Up, Left, Right]]
            [self as usize]
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.letter() == letter.to_ascii_uppercase())
    }
}

/// What lies at one place of a board, under any piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ground {
    /// No square: nothing can stand there.
    Gap,
    /// A plain square.
    Floor,
    /// A square on which a golem is to end.
    Goal,
}

/// What stands on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Piece {
    /// The one piece that is steered.
    Player,
    /// A golem of this kind.
    Golem(Kind),
}

impl Piece {
    /// `P`, or the golem's letter.
    pub fn letter(self) -> char {
        match self {
            Self::Player => 'P',
            Self::Golem(kind) => kind.letter(),
        }
    }
}

/// A place on the board, counted in reading order.
pub(crate) type Cell = usize;

/// Where the pieces stand.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Position {
    pub player: Cell,
    pub golems: Vec<(Kind, Cell)>,
}

/// A board with its goals, the player and the golems. It prints in the form that [`parse`](super::parse()) reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub(crate) width: usize,
    pub(crate) ground: Vec<Ground>,
    /// The position at the start, with its golems sorted.
    pub(crate) start: Position,
}

impl Level {
    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.ground.len() / self.width
    }

    /// The ground at a column and row, both from 0 at the top left. Off the board it is a gap.
    ///
    /// ```
    /// use puzzlemill::golem::{self, Ground, Kind, Piece};
    ///
    /// let level = golem::parse("P.#\n.s.")?;
    /// assert_eq!((level.ground(2, 0), level.piece(2, 0)), (Ground::Gap, None));
    /// assert_eq!((level.ground(1, 1), level.piece(1, 1)), (Ground::Goal, Some(Piece::Golem(Kind::Same))));
    /// assert_eq!(level.pieces().next(), Some((Piece::Player, 0, 0)));
    /// # Ok::<(), puzzlemill::Error>(())
    /// ```
    pub fn ground(&self, column: usize, row: usize) -> Ground {
        if column < self.width && row < self.height() { self.ground[row * self.width + column] } else { Ground::Gap }
    }

    /// The piece that stands at a column and row, if any.
    pub fn piece(&self, column: usize, row: usize) -> Option<Piece> {
        self.pieces().find(|&(_, x, y)| (x, y) == (column, row)).map(|(piece, ..)| piece)
    }

    /// Each piece with its column and row: the player, and then the golems by kind and in reading order.
    pub fn pieces(&self) -> impl Iterator<Item = (Piece, usize, usize)> {
        let golems = self.start.golems.iter().map(|&(kind, cell)| (Piece::Golem(kind), cell));
        let pieces = [(Piece::Player, self.start.player)].into_iter().chain(golems);
        pieces.map(|(piece, cell)| (piece, cell % self.width, cell / self.width))
    }

    pub(crate) fn size(&self) -> Size {
        Size { width: self.width, height: self.height() }
    }

    pub(crate) fn squares(&self) -> usize {
        self.ground.iter().filter(|&&ground| ground != Ground::Gap).count()
    }

    /// The columns and rows of the least rectangle that holds every square.
    pub(crate) fn bounds(&self) -> (Range<usize>, Range<usize>) {
        let (width, height) = (self.width, self.height());
        let is_square = |x: usize, y: usize| self.ground[y * width + x] != Ground::Gap;
        let span = |length: usize, is_used: &dyn Fn(&usize) -> bool| {
            (0..length).find(is_used).unwrap_or(0)..(0..length).rfind(is_used).map_or(0, |last| last + 1)
        };
        (
            span(width, &|&x| (0..height).any(|y| is_square(x, y))),
            span(height, &|&y| (0..width).any(|x| is_square(x, y))),
        )
    }

    /// The column and the row.
    #[inline]
    pub(crate) fn place(&self, cell: Cell) -> (usize, usize) {
        (cell % self.width, cell / self.width)
    }

    /// The same board with another start.
    pub(crate) fn starting_at(&self, mut start: Position) -> Self {
        start.golems.sort_unstable();
        Self { width: self.width, ground: self.ground.clone(), start }
    }

    /// The ways to put the pieces on the board. Golems of one kind are interchangeable.
    pub(crate) fn placements(&self) -> u128 {
        let squares = self.squares() as u128;
        let (mut ways, mut free) = (squares, squares - 1);
        for alike in self.start.golems.chunk_by(|one, other| one.0 == other.0) {
            for placed in 1..=alike.len() as u128 {
                (ways, free) = (ways * free / placed, free - 1);
            }
        }
        ways
    }

    /// Appends its rows, each with a line ending.
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        let start = out.len();
        for row in self.ground.chunks_exact(self.width) {
            out.extend(row.iter().map(|&ground| b"#.*"[ground as usize]));
            out.push(b'\n');
        }
        for cell in self.start.golems.iter().map(|golem| golem.1).chain([self.start.player]) {
            out[start + cell + cell / self.width] = self.mark(&self.start, cell) as u8;
        }
    }

    /// The character of `cell` when the pieces stand at `position`.
    pub(crate) fn mark(&self, position: &Position, cell: Cell) -> char {
        let golem = position.golems.iter().find(|&&(_, at)| at == cell).map(|(kind, _)| kind.letter());
        match (golem.or((position.player == cell).then_some('P')), self.ground[cell]) {
            (Some(piece), Ground::Goal) => piece.to_ascii_lowercase(),
            (Some(piece), _) => piece,
            (None, Ground::Gap) => '#',
            (None, Ground::Floor) => '.',
            (None, Ground::Goal) => '*',
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write(&mut text);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}
