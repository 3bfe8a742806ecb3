//! `puzzlemill world`.

mod generate;
mod load;
mod placements;
mod stats;

use anyhow::{Context, Result};
use clap::Subcommand;
use puzzlemill::batch::Ending;
use puzzlemill::world::{Filler, Solver};

use self::generate::GenerateFlags;
use self::load::WorldFlags;
use self::stats::StatsFlags;
use super::bench::Bench;
use super::flags::{FormatFlag, IndexFlag};
use super::puzzle::Puzzle;
use super::run::Run;
use super::show::{self, ShowFlags};
use super::solve::{self, SolveFlags};
use super::verify::{self, VerifyFlags};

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
    type Verb = Verb;

    fn run(run: &Run, verb: Verb) -> Result<()> {
        match verb {
            Verb::Solve { world: given, playthrough, index, flags } => {
                let world = given.load(run)?;
                let input = placements::open(run, &world, given.placement_files(), &index)?;
                solve::solve(run, &flags, input, &Solver::new(&world).with_playthrough(playthrough))
            }
            Verb::Generate { world, flags } => generate::generate(run, &world.alone()?.load(run)?, &flags),
            Verb::Verify { world: given, index, flags } => {
                let world = given.load(run)?;
                let input = match (given.placement_files(), &flags.answers) {
                    ([], Some(answers)) if answers.as_os_str() == "-" => placements::own(&world, &index)
                        .context("standard input holds the answers, so name a file of placements")?,
                    (files, _) => placements::open(run, &world, files, &index)?,
                };
                verify::verify(run, &flags, input, &Solver::new(&world))
            }
            Verb::Show { world: given, index, flags } => {
                let world = given.load(run)?;
                let input = placements::open(run, &world, given.placement_files(), &index)?;
                show::show(run, &flags, input, &Solver::new(&world))
            }
            Verb::Stats { world, flags } => stats::stats(run, &world.load(run)?, world.placement_files(), &flags),
            Verb::Lint { world, format } => {
                let lint = world.alone()?.read(run)?.lint();
                run.raise(if lint.errors().is_empty() { Ending::Decided } else { Ending::Failed });
                run.print(&lint.written(format.format))
            }
        }
    }

    fn bench(bench: &mut Bench<'_>) -> Result<()> {
        let given = WorldFlags::of(bench.files());
        let world = given.load(bench.run)?;
        let (engines, filler) = ([("sweep", Solver::new(&world), true)], || Filler::new(&world, Default::default()));
        match (given.placement_files(), bench.files()) {
            ([], []) => bench.on_drawn("example world", &filler()?, 1, 20_000, &engines),
            ([], _) => bench.on_drawn("assumed fills", &filler()?, 1, 1000, &engines),
            (placements, _) => bench.on_files(placements, &engines),
        }
    }
}
