//! `puzzlemill world`.

mod generate;
mod load;
mod placements;
mod stats;

use anyhow::{Result, ensure};
use clap::Subcommand;
use puzzlemill::batch::Ending;
use puzzlemill::world::{Filler, Solver, World};

use self::generate::GenerateFlags;
use self::load::WorldFlags;
use self::placements::Placements;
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
        #[arg(long, conflicts_with_all = ["summary", "only"])]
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
    /// List what is wrong with a world: unknown names, rules that cannot be met, too few locations, bottlenecks
    #[command(after_help = "Example:\n  puzzlemill world lint --example")]
    Lint {
        #[command(flatten)]
        world: WorldFlags,
        #[command(flatten)]
        format: FormatFlag,
    },
}

/// The world, and the placements that are given for it.
fn load(run: &Run, given: &WorldFlags) -> Result<(World, Placements)> {
    let file = given.read(run, None)?;
    let placements = Placements::open_for(run, &file, given.placement_files())?;
    Ok((placements.world(run, file)?, placements))
}

impl Puzzle for Worlds {
    const NAME: &str = "world";
    const ABOUT: &str = "Item randomizers: check and generate worlds that can be beaten";
    type Verb = Verb;

    fn run(run: &Run, verb: Verb) -> Result<()> {
        match verb {
            Verb::Solve { world: given, playthrough, index, flags } => {
                let (world, placements) = load(run, &given)?;
                let solver = Solver::new(&world).with_playthrough(playthrough);
                solve::solve(run, &flags, placements.input(run, &world, &index)?, &solver)
            }
            Verb::Generate { world, flags } => generate::generate(run, &world, &flags),
            Verb::Verify { world: given, index, flags } => {
                let answers_are_piped = flags.answers.as_ref().is_some_and(|answers| answers.as_os_str() == "-");
                let takes_own = answers_are_piped && given.placement_files().is_empty();
                let (world, placements) = match takes_own {
                    true => (given.read(run, None)?.into_world(&run.runner)?, Placements::OWN),
                    false => load(run, &given)?,
                };
                ensure!(
                    !takes_own || world.own_placement().is_some(),
                    "standard input holds the answers, so name a file of placements"
                );
                verify::verify(run, &flags, placements.input(run, &world, &index)?, &Solver::new(&world))
            }
            Verb::Show { world: given, index, flags } => {
                let (world, placements) = load(run, &given)?;
                show::show(run, &flags, placements.input(run, &world, &index)?, &Solver::new(&world))
            }
            Verb::Stats { world, flags } => stats::stats(run, &world, &flags),
            Verb::Lint { world, format } => {
                let lint = world.alone()?.read(run, None)?.lint();
                run.raise(if lint.errors().is_empty() { Ending::Decided } else { Ending::Failed });
                run.print(&lint.written(format.format))
            }
        }
    }

    fn bench(bench: &mut Bench<'_>) -> Result<()> {
        let given = WorldFlags::of(bench.files());
        let world = given.read(bench.run, None)?.into_world(&bench.run.runner)?;
        let (engines, filler) = ([("sweep", Solver::new(&world), true)], || Filler::new(&world, Default::default()));
        match (given.placement_files(), bench.files()) {
            ([], []) => bench.on_drawn("example world", &filler()?, 1, 20_000, &engines),
            ([], _) => bench.on_drawn("assumed fills", &filler()?, 1, 1000, &engines),
            (placements, _) => bench.on_files(placements, &engines),
        }
    }
}
