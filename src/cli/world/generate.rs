//! `world generate`.

use anyhow::Result;
use clap::Args;
use puzzlemill::world::{Accessibility, Fill, FillOptions, Filler, PlacementFormat, World};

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
pub(super) struct FillFlags {
    /// How items are placed
    #[arg(long, value_parser = choice(FILLS), default_value = "assumed")]
    fill: Fill,
    /// What must be reachable
    #[arg(long, value_parser = choice(REACHABLE), default_value = "beatable")]
    pub accessibility: Accessibility,
    /// Give up on one placement after this many attempts [default: 100, or 1000000 for a shuffle]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    max_attempts: Option<u64>,
}

impl FillFlags {
    pub fn filler<'w>(&self, run: &Run, world: &'w World) -> Result<Filler<'w>> {
        let mut options = FillOptions::default();
        (options.fill, options.accessibility) = (self.fill, self.accessibility);
        (options.max_attempts, options.limits) = (self.max_attempts, *run.runner.limits());
        Ok(Filler::new(world, options)?)
    }
}

pub(super) fn generate(run: &Run, world: &World, flags: &GenerateFlags) -> Result<()> {
    Ok(flags.fill.filler(run, world)?.write(
        &run.runner,
        &flags.draw.corpus(run, 1.into())?,
        flags.format,
        run.out(),
    )?)
}
