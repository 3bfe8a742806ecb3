//! `puzzlemill golem`.

mod explore;
mod levels;
mod solver;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Subcommand, ValueEnum};
use serde::Deserialize;

use self::explore::{Explorer, Extras};
use self::levels::{INTAKE, Searcher, StartFlags};
use self::solver::Solutions;
use super::bench::{Contender, Puzzles, Workload};
use super::flags::FormatFlag;
use super::generate::{self, DrawFlags, Generator};
use super::input::InputFlags;
use super::puzzle::Puzzle;
use super::run::Run;
use super::show::{self, Drawing, ShowFlags};
use super::solve::{self, SolveFlags};
use super::verify::{self, Claim, Judgement, VerifyFlags};
use crate::draw::Medium;
use crate::golem::engine::{Effort, Workspace};
use crate::golem::{self, Level, Recipe, draw};
use crate::random::Rng;
use crate::search::bfs::Storage;
use crate::size::{Size, Sizes};
use crate::{Error, Limits, Outcome};

pub(super) struct Golems;

#[derive(Subcommand)]
pub(super) enum Verb {
    /// Find a shortest solution of each level
    #[command(after_help = "Example:\n  puzzlemill golem solve --example --after 'left down up up' --steps")]
    Solve {
        #[command(flatten)]
        input: InputFlags,
        #[command(flatten)]
        start: StartFlags,
        /// Print the board after each move
        #[arg(long, conflicts_with_all = ["summary", "only"])]
        steps: bool,
        #[command(flatten)]
        flags: SolveFlags,
    },
    /// Count the positions that can be reached, by depth
    #[command(after_help = "Example:\n  puzzlemill golem explore --example --count-solutions --dead --hardest")]
    Explore {
        #[command(flatten)]
        input: InputFlags,
        #[command(flatten)]
        start: StartFlags,
        #[command(flatten)]
        extras: Extras,
        #[command(flatten)]
        flags: SolveFlags,
    },
    /// Write random levels on connected boards
    #[command(after_help = "Example:\n  puzzlemill golem generate --size 8 --min-moves 25 --count 10 --seed 1")]
    Generate {
        /// The board: 6, 8x5 (width x height), or each of 5..9
        #[arg(long, default_value = "6")]
        size: Sizes,
        /// How many golems, up to 8; or their letters, as in SSO
        #[arg(long, default_value = "2")]
        golems: String,
        /// Only levels whose shortest solution has at least N moves
        #[arg(long, value_name = "N", default_value_t = 0)]
        min_moves: usize,
        /// How pieces and goals are placed
        #[arg(long, value_enum, default_value_t)]
        kind: Placing,
        #[command(flatten)]
        flags: DrawFlags,
        #[command(flatten)]
        format: FormatFlag,
    },
    /// Replay answers by the rules alone
    #[command(after_help = "Example:\n  puzzlemill golem verify --example --answer LDRRULUULDDRU")]
    Verify {
        #[command(flatten)]
        input: InputFlags,
        #[command(flatten)]
        start: StartFlags,
        #[command(flatten)]
        flags: VerifyFlags,
    },
    /// Draw each level with its squares labelled, and its solution
    #[command(after_help = "Example:\n  puzzlemill golem show --example --steps")]
    Show {
        #[command(flatten)]
        input: InputFlags,
        #[command(flatten)]
        start: StartFlags,
        /// Draw the board after each move
        #[arg(long, conflicts_with = "svg")]
        steps: bool,
        #[command(flatten)]
        flags: ShowFlags,
    },
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(super) enum Placing {
    /// Around a solution
    #[default]
    Planted,
    /// Anywhere, so that a level may have no solution
    Uniform,
}

impl Puzzle for Golems {
    const NAME: &str = "golem";
    const ABOUT: &str = "The guardian statues of Twilight Princess, on any board";
    type Verb = Verb;

    fn run(run: &Run, verb: Verb) -> Result<()> {
        match verb {
            Verb::Solve { input, start, steps, flags } => {
                let solver = Solutions { searcher: Searcher::new(run, start), steps: steps.then_some(run.pen) };
                solve::solve(run, &flags, input.open(run, &INTAKE)?, &solver)
            }
            Verb::Explore { input, start, extras, flags } => {
                let explorer = Explorer { searcher: Searcher::new(run, start), extras };
                solve::solve(run, &flags, input.open(run, &INTAKE)?, &explorer)
            }
            Verb::Generate { size, golems, min_moves, kind, flags, .. } => {
                let recipe = Recipe::new(0, 0).with_golems(&golems).with_min_moves(min_moves);
                recipe.kinds().context("--golems")?;
                let recipe = if kind == Placing::Uniform { recipe.uniform() } else { recipe };
                generate::generate(run, size, &flags, &Designer(recipe, run.limits))
            }
            Verb::Verify { input, start, flags } => {
                verify::verify(run, &flags, input.open(run, &INTAKE)?, |record| start.read(record), judge)
            }
            Verb::Show { input, start, steps, flags } => {
                show::show(run, &flags, input.open(run, &INTAKE)?, |record, medium| {
                    picture(run, &start.read(record)?, steps, medium)
                })
            }
        }
    }

    fn workloads(run: &Run, files: &[PathBuf]) -> Result<Vec<Workload>> {
        let workload = |puzzles| {
            let contender = |(name, storage)| {
                let searcher = Searcher { storage, ..Searcher::new(run, StartFlags::default()) };
                Contender { name, solver: Box::new(Solutions { searcher, steps: None }), suits: true }
            };
            Workload { puzzles, engines: [("auto", Storage::Auto), ("hashed", Storage::Hashed)].map(contender).into() }
        };
        if !files.is_empty() {
            return Ok(vec![workload(Puzzles::Files(files.to_vec()))]);
        }
        let built_in = |(name, side, count)| {
            let designer = Designer(Recipe::new(side, side).uniform(), run.limits);
            Ok(workload(Puzzles::generated(run, name, side, count, &designer)?))
        };
        [("uniform 6", 6, 1000), ("uniform 16", 16, 8)].into_iter().map(built_in).collect()
    }
}

/// A recipe for any size.
struct Designer(Recipe, Limits);

impl Generator for Designer {
    type Scratch = Workspace;

    fn check(&self, size: Size) -> Result<(), Error> {
        self.0.check(size)
    }

    fn write(&self, size: Size, rng: &mut Rng, workspace: &mut Workspace, out: &mut Vec<u8>) -> Result<(), Error> {
        out.extend_from_slice(format!("{}\n", self.0.make(size, rng, &self.1, workspace)?).as_bytes());
        Ok(())
    }
}

fn judge(level: &Level, claim: Claim<'_>) -> Judgement {
    #[derive(Deserialize)]
    struct Answer {
        moves: String,
    }
    let moves = match claim {
        Claim::Typed(text) => golem::parse_moves(text),
        Claim::Record(json) => verify::read_claim(json).and_then(|Answer { moves }| golem::parse_moves(&moves)),
    };
    moves.and_then(|moves| golem::verify(level, &moves)).into()
}

fn picture(run: &Run, level: &Level, steps: bool, medium: Medium) -> Result<Drawing, Error> {
    draw::check_size(level)?;
    let watch = |progress| run.console.detail(|| format!("{progress}"));
    let outcome = Outcome::of(Workspace::default().load(level, Effort::on_pool(&run.limits)).solve(&watch));
    let text = match medium {
        Medium::Terminal(pen) => draw::terminal(level, &outcome, steps, pen),
        Medium::Svg => draw::animation(level, &outcome),
    };
    Ok(Drawing { text, status: outcome.status() })
}
