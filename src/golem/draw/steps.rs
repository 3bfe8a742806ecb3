//! What both kinds of drawing say of a solution.

use crate::Outcome;
use crate::golem::level::{Level, Move, Position};
use crate::text::counted;

/// The start, and the position after each of `moves`, which are allowed.
pub(crate) fn positions(level: &Level, moves: &[Move]) -> Vec<Position> {
    let mut positions = vec![level.start.clone()];
    level.replay(moves, |position| positions.push(position.clone())).expect("a solution follows the rules");
    positions
}

/// `3. up`, or `start`.
pub(super) fn caption(moves: &[Move], played: usize) -> String {
    played.checked_sub(1).map_or("start".to_owned(), |last| format!("{played}. {}", moves[last]))
}

pub(super) fn verdict(outcome: &Outcome<Vec<Move>>) -> String {
    match outcome {
        Outcome::Solved(moves) => format!("solved in {}", counted(moves.len(), "move")),
        other => other.word().to_owned(),
    }
}
