//! `puzzlemill merge`.

use anyhow::Result;
use clap::Args;
use serde_json::Value;

use super::run::Run;
use crate::batch::Format;
use crate::batch::shard::Report;

#[derive(Args)]
pub(super) struct MergeFlags {}

/// Joins the shards of one kind of [`Report`].
pub(super) struct Merger {
    kind: &'static str,
    join: fn(Vec<Value>, Format) -> Result<Vec<u8>>,
}

impl Merger {
    pub const fn of<R: Report>() -> Self {
        Self { kind: R::KIND, join: join::<R> }
    }
}

fn join<R: Report>(tallies: Vec<Value>, format: Format) -> Result<Vec<u8>> {
    let mut whole: Option<R> = None;
    for tally in tallies {
        let part = serde_json::from_value(tally)?;
        match &mut whole {
            Some(whole) => whole.join(part),
            None => whole = Some(part),
        }
    }
    let mut bytes = Vec::new();
    whole.inspect(|report| report.write(format, &mut bytes));
    Ok(bytes)
}

pub(super) fn merge(_: &Run, _: &MergeFlags) -> Result<()> {
    anyhow::bail!("merge is not written yet")
}
