//! `puzzlemill clock unluckiest`.

use anyhow::{Context, Result};
use clap::Args;
use puzzlemill::batch::{Ending, table};
use puzzlemill::{Sizes, clock};
use serde_json::json;

use crate::cli::flags::FormatFlag;
use crate::cli::run::Run;

#[derive(Args)]
pub(in crate::cli) struct UnluckiestFlags {
    /// Positions on the dial, from 2 to 16: 13, each of 5..9 or 6..14:4, or a list
    #[arg(long)]
    size: Sizes,
    #[command(flatten)]
    format: FormatFlag,
}

pub(super) fn unluckiest(run: &Run, flags: &UnluckiestFlags) -> Result<()> {
    // Every size is checked first, so that no long search is lost to a later one.
    let sizes = flags.size.iter().map(|size| size.length().filter(|size| (2..=16).contains(size)));
    let mut rows = Vec::new();
    for size in sizes.collect::<Option<Vec<_>>>().context("--size takes numbers from 2 to 16")? {
        let found = match clock::unluckiest(size, run.runner.limits()) {
            Err(error) if error.limit().is_some() => {
                run.raise(Ending::Unknown);
                run.console().warning(run.terminal.worded(&format!("size {size}: unknown: {error}")));
                None
            }
            found => Some(found?),
        };
        let (clock, luck) = found.unzip();
        let fraction = luck.as_ref().map(|luck| format!("{}/{}", luck.fraction().0, luck.fraction().1));
        let (luck, clock) = (luck.map(|luck| luck.to_f64()), clock.map(|clock| clock.to_string()));
        rows.push(json!({"size": size, "luck": luck, "fraction": fraction, "example": clock}));
    }
    run.print(&table(flags.format.format, &rows))
}
