//! Corpora of levels.

use super::generate::Recipe;
use super::level::Level;
use super::parse::LAYOUT;
use super::workspace::Workspace;
use crate::batch::{Draw, Generate, Layout};
use crate::error::{Context, Error};
use crate::{Limits, Size};

/// Draws levels for a [`Runner`](crate::batch::Runner), as [`generate`](super::generate) does.
#[derive(Clone, Debug)]
pub struct Generator {
    recipe: Recipe,
    limits: Limits,
}

impl Generator {
    /// Follows `recipe`, but at the sizes of the corpus. It fails if the recipe's golems are malformed.
    pub fn new(recipe: Recipe) -> Result<Self, Error> {
        recipe.kinds().context("‹golems›")?;
        Ok(Self { recipe, limits: Limits::default() })
    }

    /// Bounds the search that proves a least number of moves.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }
}

impl Generate for Generator {
    type Puzzle = Level;

    fn layout(&self) -> Layout {
        LAYOUT
    }

    fn check(&self, size: Size) -> Result<(), Error> {
        self.recipe.check(size)
    }

    fn draw(&self, mut draw: Draw) -> Result<Level, Error> {
        Workspace::with(|workspace| self.recipe.make(draw.size, &mut draw.rng, &self.limits, workspace))
    }
}
