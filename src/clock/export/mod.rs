//! A clock as a problem for a SAT solver or a travelling-salesman solver. Both are written from the plain rules and
//! share nothing with the engines, so another solver's verdict is an independent check.

mod dimacs;
#[cfg(test)]
mod tests;

use super::Clock;
use super::rules::reach;
use crate::error::{Result, ensure};

/// A file format of other solvers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// A formula in DIMACS CNF that is satisfiable just if the clock has a path. With positions counted from 0,
    /// variable 2p + 1 says that the path goes clockwise from p, variable 2p + 2 that it goes counter-clockwise, and
    /// variable 2N + p + 1 that it starts at p. It takes up to 100,000 positions.
    Dimacs,
    /// An asymmetric tour problem in TSPLIB's format that has a tour of length 0 just if the clock has a path. City
    /// p + 1 is position p, and city N + 1 joins the end of the path to its start. It takes up to 10,000 positions.
    Tsplib,
}

/// Writes a clock for another solver.
///
/// ```
/// use puzzlemill::clock::{self, Notation};
///
/// let tours = clock::export(&clock::parse("2 2 1 1 3 2")?, Notation::Tsplib)?;
/// assert!(tours.contains("DIMENSION: 7\n"));
/// # Ok::<(), puzzlemill::Error>(())
/// ```
///
/// # Errors
/// If the clock is larger than the [`Notation`] takes.
pub fn export(clock: &Clock, notation: Notation) -> Result<String> {
    let (most, write): (usize, fn(&Clock) -> String) = match notation {
        Notation::Dimacs => (100_000, dimacs::formula),
        Notation::Tsplib => (10_000, tours),
    };
    ensure!(clock.size() <= most, "this format takes up to {most} positions, and the clock has {}", clock.size());
    Ok(write(clock))
}

/// A move of the clock costs 0, as does a leg to or from the extra city, and any other leg costs 1. The diagonal is
/// never used, and holds a large number as it does in TSPLIB's own problems.
fn tours(clock: &Clock) -> String {
    let (size, cities) = (clock.size(), clock.size() + 1);
    let mut text = format!(
        "NAME: clock{size}\nTYPE: ATSP\nCOMMENT: A tour of length 0 is a path, which starts after city {cities}\n\
         DIMENSION: {cities}\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: FULL_MATRIX\nEDGE_WEIGHT_SECTION\n"
    );
    for from in 0..cities {
        let moves = (from < size).then(|| reach(clock, from));
        for to in 0..cities {
            let is_free = to == size || moves.is_none_or(|(ahead, behind)| to == ahead || to == behind);
            text += if to == from { "9999" } else { ["1", "0"][usize::from(is_free)] };
            text.push(if to == size { '\n' } else { ' ' });
        }
    }
    text + "EOF\n"
}
