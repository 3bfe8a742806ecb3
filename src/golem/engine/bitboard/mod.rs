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
pub(super) struct Bitboards {
    board: Board,
    layers: Layers,
}

/// Gives a shortest solution if there is one; or `None` for a level that is too large, and at a limit.
///
/// Solving and exploring share this kernel, since each kernel is compiled for every instruction set.
pub(super) struct Search<'a> {
    pub tables: &'a mut Bitboards,
    pub level: &'a Level,
    pub budget: &'a Budget,
    /// If this is given, the search fills it in and plays on past wins, so it gives no solution.
    pub reach: Option<&'a mut Reach>,
}

impl Kernel for Search<'_> {
    type Output = Option<Option<Vec<Move>>>;

    #[inline(always)]
    fn run<I: Isa>(self) -> Self::Output {
        let Self { tables: Bitboards { board, layers }, level, budget, mut reach } = self;
        let (board, mut totals) = (board.load(level, I::Words::LANES)?, [0; 2]);
        layers.begin::<I::Words>(board, budget)?;
        loop {
            if let Some(reach) = &mut reach {
                let total = layers.count(board);
                reach.layers.push(total - std::mem::replace(&mut totals[layers.depth() % 2], total));
                reach.has_win = reach.has_win || layers.winners(board) != [0, 0];
            } else if let Some(moves) = path::solution(board, layers) {
                return Some(Some(moves));
            }
            if !layers.advance::<I::Words>(board, budget)? {
                return Some(None);
            }
        }
    }
}
