//! `puzzlemill maze`.

mod flags;
mod generator;
mod judge;
mod solver;
mod stress;

use std::path::PathBuf;

use anyhow::Result;
use clap::Subcommand;

use self::flags::{KindFlag, RuleFlags};
use self::solver::{Fewest, read};
use super::bench::{Contender, Puzzles, Workload};
use super::flags::FormatFlag;
use super::generate::{self, DrawFlags};
use super::input::{InputFlags, Intake};
use super::merge::Merger;
use super::puzzle::Puzzle;
use super::run::Run;
use super::show::{self, Drawing, ShowFlags};
use super::solve::{self, SolveFlags};
use super::verify::{self, VerifyFlags};
use crate::batch::layout::{Layout, Shape};
use crate::batch::pace::Grain;
use crate::maze::{self, Kind, Rules};
use crate::size::Sizes;

const LAYOUT: Layout = Layout {
    shape: Shape::Blocks,
    comment: None,
    is_puzzle: |line| maze::parse(line).is_ok(),
    is_header: |_| false,
    // Lanes stand idle at the end of a chunk, so it should fill them many times over.
    grain: Grain { least: 256, ..Grain::ANY },
};
const INTAKE: Intake<'_> = Intake { layout: LAYOUT, example: maze::EXAMPLE, may_be_typed: false };

pub(super) struct Mazes;

#[derive(Subcommand)]
pub(super) enum Verb {
    /// Find the fewest steps through each maze, without shifts and with them
    #[command(after_help = "Example:\n  puzzlemill maze solve --example --path")]
    Solve {
        #[command(flatten)]
        input: InputFlags,
        #[command(flatten)]
        rules: RuleFlags,
        /// Add the moves through the shifting maze
        #[arg(long)]
        path: bool,
        #[command(flatten)]
        flags: SolveFlags,
    },
    /// Write random mazes
    #[command(after_help = "Example:\n  puzzlemill maze generate --size 30x17 --kind planted --seed 1")]
    Generate {
        /// Tiles on a side: 20, 30x17 (width x height), or each of 5..9
        #[arg(long, default_value = "20")]
        size: Sizes,
        #[command(flatten)]
        kind: KindFlag,
        #[command(flatten)]
        flags: DrawFlags,
        #[command(flatten)]
        format: FormatFlag,
    },
    /// Replay walks by the rules alone
    #[command(after_help = "Example:\n  puzzlemill maze verify --example --to 1,0 --answer R")]
    Verify {
        #[command(flatten)]
        input: InputFlags,
        #[command(flatten)]
        rules: RuleFlags,
        #[command(flatten)]
        flags: VerifyFlags,
    },
    /// Draw each maze with its walks
    #[command(after_help = "Example:\n  puzzlemill maze show --example --frames")]
    Show {
        #[command(flatten)]
        input: InputFlags,
        #[command(flatten)]
        rules: RuleFlags,
        /// Draw the shifting maze after every step
        #[arg(long, conflicts_with = "svg")]
        frames: bool,
        #[command(flatten)]
        flags: ShowFlags,
    },
    /// Try many shift patterns on many mazes, and rank the patterns
    #[command(after_help = "Example:\n  puzzlemill maze stress --size 20 --count 1000 --seed 1 --up-to 2")]
    Stress(stress::StressFlags),
}

impl Puzzle for Mazes {
    const NAME: &str = "maze";
    const ABOUT: &str = "Infi's maze, whose rows and columns shift as you walk";
    const REPORTS: &[Merger] = &[Merger::of::<stress::Findings>()];
    type Verb = Verb;

    fn run(run: &Run, verb: Verb) -> Result<()> {
        match verb {
            Verb::Solve { input, rules, path, flags } => {
                let solver = Fewest { rules: rules.rules(), limits: run.limits, path, lanes: true };
                solve::solve(run, &flags, input.open(run, &INTAKE)?, &solver)
            }
            Verb::Generate { size, kind, flags, .. } => generate::generate(run, size, &flags, &kind.kind()),
            Verb::Verify { input, rules, flags } => {
                let (rules, input) = (rules.rules(), input.open(run, &INTAKE)?);
                verify::verify(
                    run,
                    &flags,
                    input,
                    |record| read(record, &rules),
                    |maze, claim| judge::judge(maze, &rules, claim),
                )
            }
            Verb::Show { input, rules, frames, flags } => {
                let rules = rules.rules();
                show::show(run, &flags, input.open(run, &INTAKE)?, |record, medium| {
                    let (text, status) = maze::draw::draw(&read(record, &rules)?, &rules, &run.limits, medium, frames)?;
                    Ok(Drawing { text, status })
                })
            }
            Verb::Stress(flags) => stress::stress(run, &flags),
        }
    }

    fn workloads(run: &Run, files: &[PathBuf]) -> Result<Vec<Workload>> {
        let workload = |puzzles, fits_lanes: bool| {
            let engine = |name, lanes, suits| {
                let solver = Box::new(Fewest { rules: Rules::default(), limits: run.limits, path: false, lanes });
                Contender { name, solver, suits }
            };
            Workload { puzzles, engines: vec![engine("lanes", true, fits_lanes), engine("planes", false, true)] }
        };
        if !files.is_empty() {
            return Ok(vec![workload(Puzzles::Files(files.to_vec()), true)]);
        }
        let built_in = |(name, kind, side, count): (&'static str, Kind, usize, u64)| {
            Ok(workload(Puzzles::generated(run, name, side, count, &kind)?, side <= 64))
        };
        let corpora = [("uniform 20x20", Kind::Uniform, 20, 20_000), ("planted 500x500", Kind::Planted, 500, 20)];
        corpora.into_iter().map(built_in).collect()
    }
}
