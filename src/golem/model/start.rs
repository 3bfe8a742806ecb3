//! Where a player who is partway through a level stands.

use std::borrow::Cow;

use super::{Level, Move};
use crate::Error;
use crate::golem::parse::notation::{Spot, parse_spots};

/// A start other than the level's own: first the pieces are put on squares, and then moves are made.
///
/// ```
/// use puzzlemill::golem::{self, Start};
///
/// let level = golem::parse(golem::EXAMPLE)?;
/// let partway = Start::default().with_moves(golem::parse_moves("LDUU")?).apply(&level)?;
/// assert_eq!(golem::solve(&partway, &Default::default()).solved().unwrap().len(), 8);
/// # Ok::<(), puzzlemill::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Start {
    spots: Option<Vec<Spot>>,
    moves: Option<Vec<Move>>,
}

impl Start {
    /// Puts the pieces on these squares, as pictures label them: `P=c4,S=c6,O=c2`.
    pub fn with_squares(self, squares: &str) -> Result<Self, Error> {
        Ok(Self { spots: Some(parse_spots(squares)?), ..self })
    }

    /// Makes these moves.
    #[must_use]
    pub fn with_moves(self, moves: Vec<Move>) -> Self {
        Self { moves: Some(moves), ..self }
    }

    /// The level from there. It fails if a square or a move is not allowed.
    pub fn apply<'a>(&self, level: &'a Level) -> Result<Cow<'a, Level>, Error> {
        let blame = |setting: &str, error: Error| Error::new(format!("{setting}: {error}"));
        let mut level = Cow::Borrowed(level);
        if let Some(spots) = &self.spots {
            level = Cow::Owned(level.with_pieces_at(spots).map_err(|error| blame("‹at›", error))?);
        }
        if let Some(moves) = &self.moves {
            level = Cow::Owned(level.after(moves).map_err(|error| blame("‹after›", error))?);
        }
        Ok(level)
    }

    pub(crate) fn is_given(&self) -> bool {
        self.spots.is_some() || self.moves.is_some()
    }
}
