//! The flags of the verbs of `golem`.

use anyhow::Result;
use clap::Args;
use puzzlemill::golem::{self, Explorer, Generator, Move, Recipe, Solver, Start};

use crate::cli::flags::{Choices, choice};
use crate::cli::run::Run;

/// Aliases, so that clap takes each as one value.
type Moves = Vec<Move>;
type IsPlanted = bool;

const IS_PLANTED: Choices<IsPlanted> =
    &[("planted", true, "Around a solution"), ("uniform", false, "Anywhere, so that a level may have no solution")];

/// For a player who is partway through a level.
#[derive(Args)]
pub(in crate::cli) struct StartFlags {
    /// Start with the pieces on these squares, as `show` labels them: P=c4,S=c6,O=c2
    #[arg(long, value_name = "SQUARES", value_parser = |squares: &str| Start::default().with_squares(squares))]
    at: Option<Start>,
    /// Start from where these moves lead: LDUU, 'L D U2' or 'left down up up'
    #[arg(long, value_name = "MOVES", value_parser = golem::parse_moves)]
    after: Option<Moves>,
}

impl StartFlags {
    pub(super) fn start(self) -> Start {
        self.after.into_iter().fold(self.at.unwrap_or_default(), Start::with_moves)
    }

    pub(super) fn solver(self) -> Solver {
        Solver::default().with_start(self.start())
    }
}

#[derive(Args)]
#[group(conflicts_with_all = ["summary", "only"])]
pub(in crate::cli) struct Extras {
    /// Count the shortest solutions
    #[arg(long)]
    count_solutions: bool,
    /// Count the reachable positions that can no longer be won
    #[arg(long)]
    dead: bool,
    /// Find the placement of the pieces with the longest solution
    #[arg(long)]
    hardest: bool,
}

impl Extras {
    pub(super) fn explorer(&self) -> Explorer {
        Explorer::default().with_count(self.count_solutions).with_dead(self.dead).with_hardest(self.hardest)
    }
}

#[derive(Args)]
#[group(id = "kinds")]
pub(in crate::cli) struct RecipeFlags {
    /// How many golems, up to 8; or their letters, as in SSO
    #[arg(long, default_value = "2")]
    golems: String,
    /// Only levels whose shortest solution has at least N moves
    #[arg(long, value_name = "N", default_value_t = 0)]
    min_moves: usize,
    /// How pieces and goals are placed
    #[arg(long, value_parser = choice(IS_PLANTED), default_value = "planted")]
    kind: IsPlanted,
}

impl RecipeFlags {
    pub(super) fn generator(&self, run: &Run) -> Result<Generator> {
        let recipe = Recipe::new(0, 0).with_golems(&self.golems).with_min_moves(self.min_moves);
        Ok(Generator::new(if self.kind { recipe } else { recipe.uniform() })?.with_limits(*run.runner.limits()))
    }
}
