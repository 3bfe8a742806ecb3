//! `world generate`.

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum};

use crate::Limits;
use crate::batch::fields::push_csv_text;
use crate::batch::pace::Grain;
use crate::batch::part::{Note, Part};
use crate::batch::selection::Selection;
use crate::cli::generate::DrawFlags;
use crate::cli::run::{Extent, Run};
use crate::simd::Simd;
use crate::text::push_number;
use crate::world::fill::{Failure, Plan};
use crate::world::formats::prolog;
use crate::world::spelling::Spelling;
use crate::world::{Accessibility, Fill, FillOptions, Placement, World};

pub(super) const CANNOT_FILL: &str = "the world cannot be filled";

#[derive(Args)]
pub(in crate::cli) struct GenerateFlags {
    #[command(flatten)]
    draw: DrawFlags,
    #[command(flatten)]
    fill: FillFlags,
    /// How to write the placements
    #[arg(long, short, value_enum, default_value = "jsonl")]
    format: Form,
}

#[derive(Args)]
pub(super) struct FillFlags {
    /// How items are placed
    #[arg(long, value_enum, default_value = "assumed")]
    fill: Method,
    /// What must be reachable
    #[arg(long, value_enum, default_value = "beatable")]
    accessibility: Reachable,
    /// Give up on one placement after this many attempts [default: 100, or 1000000 for a shuffle]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    max_attempts: Option<u64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Method {
    /// Put each item where the items not yet placed can reach it; fast
    Assumed,
    /// Shuffle until it will do, so that every such placement is equally likely
    Uniform,
}

#[derive(Clone, Copy, ValueEnum)]
enum Reachable {
    /// The goal
    Beatable,
    /// Every location
    All,
    /// Nothing: a plain shuffle
    None,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Form {
    /// One JSON object a line, as solve reads; `text` is the same
    #[value(alias = "text")]
    Jsonl,
    /// Completionist's `contains` facts
    Prolog,
    /// For a spreadsheet: a row for each item, with no location for a starting item
    Csv,
}

impl FillFlags {
    pub fn options(&self, limits: Limits) -> FillOptions {
        let fill = match self.fill {
            Method::Assumed => Fill::Assumed,
            Method::Uniform => Fill::Uniform,
        };
        let accessibility = match self.accessibility {
            Reachable::Beatable => Accessibility::Beatable,
            Reachable::All => Accessibility::All,
            Reachable::None => Accessibility::None,
        };
        FillOptions { fill, accessibility, max_attempts: self.max_attempts, limits }
    }
}

pub(super) fn generate(run: &Run, world: &World, flags: &GenerateFlags) -> Result<()> {
    let plan = Plan::new(world, flags.fill.options(run.limits)).context(CANNOT_FILL)?;
    let (seed, spelling) = (run.seed(flags.draw.seed)?, Spelling::json(world));
    let selection = Selection { list: flags.draw.index.index.clone(), shard: flags.draw.shard.shard };
    let noun = (!run.writes_to_pipe()).then_some("placements");
    if flags.format == Form::Csv {
        run.write(b"index,location,item\n");
    }
    let extent = Extent { total: flags.draw.count, selection, grain: Grain::ANY, noun };
    run.over_indices(&extent, |stride, part: &mut Part<()>| {
        let mut scratch = plan.scratch();
        for index in stride.indices() {
            let filled = plan.fill(seed, index, &mut scratch);
            let (placement, out) = (scratch.placement(), &mut *part.bytes);
            match (filled, flags.format) {
                (Ok(_), Form::Jsonl) => Simd::current().run(
                    #[inline(always)]
                    || spelling.write_placement(placement, out),
                ),
                (Ok(_), Form::Prolog) => out.extend_from_slice(prolog::facts(placement, index).as_bytes()),
                (Ok(_), Form::Csv) => write_rows(placement, index, out),
                (Err(Failure::Impossible(proof)), _) => return part.fail(format_args!("{CANNOT_FILL}: {proof}")),
                (Err(Failure::GaveUp(limit, story)), _) => {
                    part.notes
                        .push(Note::Warning { kind: "", message: format!("placement {index} is left out: {story}") });
                    part.limit_reached(limit);
                }
            }
        }
    })
}

fn write_rows(placement: &Placement<'_>, index: u64, out: &mut Vec<u8>) {
    for (location, item) in placement.start().map(|item| ("", item)).chain(placement.iter()) {
        push_number(out, index);
        for cell in [location, item] {
            out.push(b',');
            push_csv_text(out, cell);
        }
        out.push(b'\n');
    }
}

/// What `generate --count COUNT --seed 1` prints.
pub(super) fn in_memory(world: &World, count: u64) -> Result<Vec<u8>> {
    let plan = Plan::new(world, FillOptions::default()).context(CANNOT_FILL)?;
    let (mut scratch, spelling, mut text) = (plan.scratch(), Spelling::json(world), Vec::new());
    for index in 0..count {
        match plan.fill(1, index, &mut scratch) {
            Ok(_) => spelling.write_placement(scratch.placement(), &mut text),
            Err(Failure::Impossible(proof)) => bail!("{CANNOT_FILL}: {proof}"),
            Err(Failure::GaveUp(_, story)) => bail!("placement {index}: {story}"),
        }
    }
    Ok(text)
}
