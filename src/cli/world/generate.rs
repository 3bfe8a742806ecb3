//! `world generate`.

use anyhow::{Result, ensure};
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches};
use puzzlemill::world::{Accessibility, Fill, FillOptions, Filler, PlacementFormat, World};

use super::load::WorldFlags;
use crate::cli::flags::{Choices, choice};
use crate::cli::generate::DrawFlags;
use crate::cli::run::Run;

const FILLS: Choices<Fill> = &[
    ("assumed", Fill::Assumed, "Put each item where the items not yet placed can reach it; fast"),
    ("uniform", Fill::Uniform, "Shuffle until it will do, so that every such placement is equally likely"),
];
const REACHABLE: Choices<Accessibility> = &[
    ("beatable", Accessibility::Beatable, "The goal"),
    ("all", Accessibility::All, "Every location"),
    ("none", Accessibility::None, "Nothing: a plain shuffle"),
];
const FORMATS: Choices<PlacementFormat> = &[
    ("jsonl|text", PlacementFormat::Jsonl, "One JSON object a line, as solve reads; `text` is the same"),
    ("prolog", PlacementFormat::Prolog, "Completionist's `contains` facts"),
    ("csv", PlacementFormat::Csv, "For a spreadsheet: a row for each item, with no location for a starting item"),
];

#[derive(Args)]
pub(in crate::cli) struct GenerateFlags {
    #[command(flatten)]
    draw: DrawFlags,
    #[command(flatten)]
    fill: FillFlags,
    /// How to write the placements
    #[arg(long, short, value_parser = choice(FORMATS), default_value = "jsonl")]
    format: PlacementFormat,
}

#[derive(Args)]
struct Values {
    /// How items are placed
    #[arg(long, value_parser = choice(FILLS), default_value = "assumed")]
    fill: Fill,
    /// What must be reachable, unless a player file says
    #[arg(long, value_parser = choice(REACHABLE), default_value = "beatable")]
    accessibility: Accessibility,
    /// Give up on one placement after this many attempts [default: 100, or 1000000 for a shuffle]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    max_attempts: Option<u64>,
}

/// The flags of a fill, and which of them were given. They keep clap's defaults, since shards store those.
pub(super) struct FillFlags {
    values: Values,
    has_fill: bool,
    has_accessibility: bool,
}

impl Args for FillFlags {
    fn augment_args(command: Command) -> Command {
        Values::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Values::augment_args_for_update(command)
    }
}

impl FromArgMatches for FillFlags {
    fn from_arg_matches(given: &ArgMatches) -> Result<Self, clap::Error> {
        let [has_fill, has_accessibility] =
            ["fill", "accessibility"].map(|id| given.value_source(id) == Some(ValueSource::CommandLine));
        Ok(Self { values: Values::from_arg_matches(given)?, has_fill, has_accessibility })
    }

    fn update_from_arg_matches(&mut self, given: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(given).map(|flags| *self = flags)
    }
}

impl FillFlags {
    fn accessibility(&self, world: Option<&World>) -> Accessibility {
        world.and_then(World::accessibility).filter(|_| !self.has_accessibility).unwrap_or(self.values.accessibility)
    }

    pub fn options(&self, run: &Run, world: Option<&World>) -> Result<FillOptions> {
        let mut options = FillOptions::default();
        (options.fill, options.accessibility) = (self.values.fill, self.accessibility(world));
        (options.max_attempts, options.limits) = (self.values.max_attempts, *run.runner.limits());
        let is_idle = self.has_fill && options.fill == Fill::Assumed && options.accessibility == Accessibility::None;
        ensure!(!is_idle, "--accessibility none is a plain shuffle, so it cannot go with --fill assumed");
        Ok(options)
    }

    /// What placements that are already made must let the player reach.
    pub fn for_given(&self, world: &World) -> Result<Accessibility> {
        let is_for_making =
            self.has_fill || self.values.max_attempts.is_some() || self.values.accessibility == Accessibility::None;
        ensure!(
            !is_for_making,
            "--fill, --max-attempts and --accessibility none make placements, so they cannot go with given ones"
        );
        Ok(self.accessibility(Some(world)))
    }
}

/// The arguments that give these options again. A player file would have its own say in what must be reachable.
pub(super) fn arguments(options: &FillOptions, has_player: bool) -> Vec<String> {
    let fill = FILLS
        .iter()
        .find(|(_, fill, _)| *fill == options.fill && *fill != Fill::Assumed)
        .map(|(name, ..)| ["--fill", name].map(str::to_owned));
    let reachable = REACHABLE
        .iter()
        .find(|(_, wanted, _)| *wanted == options.accessibility && (has_player || *wanted != Accessibility::Beatable))
        .map(|(name, ..)| ["--accessibility", name].map(str::to_owned));
    let attempts = options.max_attempts.map(|most| ["--max-attempts".to_owned(), most.to_string()]);
    [fill, reachable, attempts].into_iter().flatten().flatten().collect()
}

pub(super) fn generate(run: &Run, given: &WorldFlags, flags: &GenerateFlags) -> Result<()> {
    let seed = run.seed(flags.draw.seed)?;
    let world = given.alone()?.read(run, Some(seed))?.into_world(&run.runner)?;
    let filler = Filler::new(&world, flags.fill.options(run, Some(&world))?)?;
    let corpus = DrawFlags { seed: Some(seed), ..flags.draw.clone() }.corpus(run, 1.into())?;
    Ok(filler.write(&run.runner, &corpus, flags.format, run.out())?)
}
