//! `puzzlemill world`.

mod generate;
mod lint;
mod load;
mod placements;
mod solve;
mod stats;
mod verify;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::Subcommand;

use self::generate::GenerateFlags;
use self::load::WorldFlags;
use self::solve::Sweeps;
use self::stats::{Stats, StatsFlags};
use super::bench::{Contender, Puzzles, Workload};
use super::flags::{FormatFlag, IndexFlag};
use super::merge::Merger;
use super::puzzle::Puzzle;
use super::run::Run;
use super::show::{self, ShowFlags};
use super::solve::SolveFlags;
use super::verify::VerifyFlags;

pub(super) struct Worlds;

#[derive(Subcommand)]
pub(super) enum Verb {
    /// Find the spheres of each placement, and whether its goal can be reached
    #[command(after_help = "Example:\n  puzzlemill world solve --example --playthrough")]
    Solve {
        #[command(flatten)]
        world: WorldFlags,
        /// Give a spoiler log, cut down to the items that the goal needs
        #[arg(long)]
        playthrough: bool,
        #[command(flatten)]
        index: IndexFlag,
        #[command(flatten)]
        flags: SolveFlags,
    },
    /// Write random placements that can be beaten
    #[command(after_help = "Example:\n  puzzlemill world generate --example --count 3 --seed 1")]
    Generate {
        #[command(flatten)]
        world: WorldFlags,
        #[command(flatten)]
        flags: GenerateFlags,
    },
    /// Replay answers by the rules alone
    #[command(after_help = "Example:\n  \
        puzzlemill world solve --example --format jsonl | puzzlemill world verify --example --answers -")]
    Verify {
        #[command(flatten)]
        world: WorldFlags,
        #[command(flatten)]
        index: IndexFlag,
        #[command(flatten)]
        flags: VerifyFlags,
    },
    /// Draw a placement by spheres
    #[command(after_help = "Example:\n  puzzlemill world show --example")]
    Show {
        #[command(flatten)]
        world: WorldFlags,
        #[command(flatten)]
        index: IndexFlag,
        #[command(flatten)]
        flags: ShowFlags,
    },
    /// Measure failures, depth, needed items and bias, over many seeds or a file of placements
    #[command(after_help = "Example:\n  puzzlemill world stats --example --count 10000 --seed 1")]
    Stats {
        #[command(flatten)]
        world: WorldFlags,
        #[command(flatten)]
        flags: StatsFlags,
    },
    /// List what is wrong with a world: unknown names, rules that cannot be met, too few locations
    #[command(after_help = "Example:\n  puzzlemill world lint --example")]
    Lint {
        #[command(flatten)]
        world: WorldFlags,
        #[command(flatten)]
        format: FormatFlag,
    },
}

impl Puzzle for Worlds {
    const NAME: &str = "world";
    const ABOUT: &str = "Item randomizers: check and generate worlds that can be beaten";
    const REPORTS: &[Merger] = &[Merger::of::<Stats>()];
    type Verb = Verb;

    fn run(run: &Run, verb: Verb) -> Result<()> {
        match verb {
            Verb::Solve { world: given, playthrough, index, flags } => {
                let world = Arc::new(given.load(run)?);
                let input = placements::open(run, &world, given.placement_files(), &index)?;
                super::solve::solve(run, &flags, input, &Sweeps::new(world, playthrough, run.limits))
            }
            Verb::Generate { world, flags } => generate::generate(run, &world.alone()?.load(run)?, &flags),
            Verb::Verify { world: given, index, flags } => {
                let world = given.load(run)?;
                let input = match (given.placement_files(), &flags.answers) {
                    ([], Some(answers)) if answers.as_os_str() == "-" => placements::own(&world, &index)
                        .context("standard input holds the answers, so name a file of placements")?,
                    (files, _) => placements::open(run, &world, files, &index)?,
                };
                super::verify::verify(run, &flags, input, |record| placements::parse(&world, record), verify::judge)
            }
            Verb::Show { world: given, index, flags } => {
                let world = given.load(run)?;
                let input = placements::open(run, &world, given.placement_files(), &index)?;
                show::show(run, &flags, input, |record, medium| {
                    solve::draw(&placements::parse(&world, record)?, &run.limits, medium)
                })
            }
            Verb::Stats { world, flags } => stats::stats(run, &world.load(run)?, world.placement_files(), &flags),
            Verb::Lint { world, format } => lint::lint(run, world.alone()?, format.format),
        }
    }

    fn workloads(run: &Run, files: &[PathBuf]) -> Result<Vec<Workload>> {
        let given = WorldFlags::of(files);
        let world = Arc::new(given.load(run)?);
        let puzzles = match (given.placement_files(), files) {
            ([], []) => Puzzles::BuiltIn("example world", generate::in_memory(&world, 20_000)?.into()),
            ([], _) => Puzzles::BuiltIn("assumed fills", generate::in_memory(&world, 1000)?.into()),
            (placements, _) => Puzzles::Files(placements.to_vec()),
        };
        let solver = Box::new(Sweeps::new(world, false, run.limits));
        Ok(vec![Workload { puzzles, engines: vec![Contender { name: "sweep", solver, suits: true }] }])
    }
}
