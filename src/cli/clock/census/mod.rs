//! `puzzlemill clock census`.

mod checkpoint;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Args;
use serde::{Deserialize, Serialize};
use serde_json::json;

use self::checkpoint::Checkpoint;
use crate::Limit;
use crate::batch::pace::Grain;
use crate::batch::part::Part;
use crate::batch::selection::{IndexList, Selection, Stride};
use crate::batch::shard::Report;
use crate::batch::{Format, table};
use crate::cli::flags::{FormatFlag, ShardFlag};
use crate::cli::merge::Merger;
use crate::cli::run::{Exit, Extent, Run};
use crate::clock::census::{Census, DIVISION};
use crate::simd::Simd;

pub(super) const REPORTS: &[Merger] = &[Merger::of::<Totals>()];

const SAVE_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Args)]
pub(in crate::cli) struct CensusFlags {
    /// Positions on the dial, from 2 to 16
    size: usize,
    /// Save progress to FILE every second, and resume from it if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    shard: ShardFlag,
    #[command(flatten)]
    format: FormatFlag,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Totals {
    size: usize,
    total: u64,
    solvable: u64,
}

impl Report for Totals {
    const KIND: &str = "census";

    fn join(&mut self, other: Self) {
        self.total += other.total;
        self.solvable += other.solvable;
    }

    fn write(&self, format: Format, out: &mut Vec<u8>) {
        let Self { size, total, solvable } = *self;
        let share = table::rounded(solvable as f64 / total as f64, 6);
        let row = json!({"size": size, "total": total.to_string(), "solvable": solvable.to_string(), "share": share});
        table::write(format, &[row], out);
    }
}

pub(super) fn census(run: &Run, flags: &CensusFlags) -> Result<()> {
    let census = Census::new(flags.size)?;
    let (shard, format, budget) = (flags.shard.shard, flags.format.format, run.limits.start());
    let mut progress = Checkpoint::new(flags.size, census.units(), shard);
    if let Some(path) = &flags.checkpoint {
        progress = progress.resume(run, path)?;
    }
    run.depends_on(DIVISION.as_bytes());
    let save = |progress: &Checkpoint| flags.checkpoint.as_ref().map_or(Ok(()), |path| progress.save(path));
    save(&progress)?;

    // Each unit's figures pass through the ordered output, so that a checkpoint always holds an unbroken run of units.
    let work = |stride: Stride, part: &mut Part<()>| {
        if let (Some(last), Ok(())) = (stride.indices().last(), budget.check_time()) {
            let count = census.count(stride.indices(), Simd::current());
            part.bytes.extend_from_slice(bytemuck::bytes_of(&[last + 1, count.clocks, count.solvable]));
        }
    };
    let (first, mut saved, mut timed_out) = (progress.next_unit, Instant::now(), false);
    let record = |bytes: &[u8]| {
        let figures = bytemuck::try_pod_read_unaligned::<[u64; 3]>(bytes);
        timed_out |= figures.is_err();
        if let (Ok([next_unit, total, solvable]), false) = (figures, timed_out) {
            progress.advance(next_unit, total, solvable);
            if saved.elapsed() >= SAVE_INTERVAL {
                save(&progress).unwrap_or_else(|error| run.abandon(&error));
                saved = Instant::now();
            }
        }
    };
    if first < census.units() {
        let selection = Selection { list: Some(IndexList::of(first..=census.units() - 1)), shard };
        let extent = Extent { total: census.units(), selection, grain: Grain::ANY, noun: Some("units") };
        run.over_indices_with(&extent, work, record)?;
    }
    save(&progress)?;

    if timed_out {
        run.raise(Exit::Unknown);
        run.console.warning(format_args!("unknown: {}", Limit::TIME));
        run.write_table(format, &[json!({"size": flags.size, "status": "unknown", "reason": Limit::TIME.reason()})]);
        return Ok(());
    }
    let totals = Totals { size: flags.size, total: progress.total, solvable: progress.solvable };
    ensure!(
        shard.is_some() || totals.total == census.clocks(),
        "the orbits do not add up, which is a bug in puzzlemill"
    );
    run.report(&totals, format)
}
