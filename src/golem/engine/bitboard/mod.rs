//! The search of a small level: one or two golems, on a board of up to 64 cells, as the game's is.
//!
//! Such a level has so few positions that it is cheaper to move them all at once than to list the ones that are met.
//! A layer has a bit for each position, and a move is a few shifts and masks of whole vectors:
//!
//! ```text
//! row    the player's square; a layer has only those of one colour, since each move changes it
//! lane   the first golem's cell, or 0 if there is just one golem
//! bit    the last golem's cell
//!
//!   P . .    cells 0 1 2     The start is row 0, lane 3, bit 5. On a move right the row is added to row 1,
//!   S . O          3 4 5     read one lane on and shifted one bit down, but for the positions that masks hold
//!                            back. This is one: both aim at cell 4, so it arrives as row 1, lane 3, bit 5.
//! ```
//!
//! Layer `d` holds all that is reached in `d`, `d - 2`, `d - 4`... moves, so there is no visited set. Paths are the
//! ones that the general search gives.

mod board;
mod layers;
mod path;
mod sweep;

use self::board::Board;
use self::layers::Layers;
use super::Reach;
use crate::golem::model::{Level, Move};
use crate::limit::Budget;
use crate::simd::{Isa, Kernel, Words};

/// The tables that the next search reuses.
#[derive(Default)]
pub(crate) struct Bitboards {
    board: Board,
    layers: Layers,
}

/// Gives a shortest solution if there is one; or `None` for a level that is too large, and at a limit.
pub(crate) struct Solve<'a>(pub &'a mut Bitboards, pub &'a Level, pub &'a Budget);

impl Kernel for Solve<'_> {
    type Output = Option<Option<Vec<Move>>>;

    #[inline(always)]
    fn run<I: Isa>(self) -> Self::Output {
        let Self(Bitboards { board, layers }, level, budget) = self;
        let board = board.load(level, I::Words::LANES)?;
        layers.begin::<I::Words>(board, budget)?;
        loop {
            let moves = path::solution(board, layers);
            if moves.is_some() || !layers.advance::<I::Words>(board, budget)? {
                return Some(moves);
            }
        }
    }
}

/// Gives what can be reached, or `None` as [`Solve`] does.
pub(crate) struct Explore<'a>(pub &'a mut Bitboards, pub &'a Level, pub &'a Budget);

impl Kernel for Explore<'_> {
    type Output = Option<Reach>;

    #[inline(always)]
    fn run<I: Isa>(self) -> Self::Output {
        let Self(Bitboards { board, layers }, level, budget) = self;
        let board = board.load(level, I::Words::LANES)?;
        layers.begin::<I::Words>(board, budget)?;
        let (mut sizes, mut totals, mut has_win) = (Vec::with_capacity(64), [0; 2], false);
        loop {
            let total = layers.count(board);
            sizes.push(total - std::mem::replace(&mut totals[layers.depth() % 2], total));
            has_win = has_win || layers.winners(board) != [0, 0];
            if !layers.advance::<I::Words>(board, budget)? {
                return Some(Reach { layers: sizes, has_win });
            }
        }
    }
}
