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
    /// Positions on the dial, from 2 to 32: 13, each of 5..9 or 10..30:10, or a list
    #[arg(long)]
    size: Sizes,
    #[command(flatten)]
    format: FormatFlag,
}

pub(super) fn unluckiest(run: &Run, flags: &UnluckiestFlags) -> Result<()> {
    let mut rows = Vec::new();
    for size in flags.size.iter() {
        let size = size.length().context("a clock's size is one number")?;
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
