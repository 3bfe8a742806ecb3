//! `world lint`.

use anyhow::Result;
use serde_json::json;

use super::load::{Reading, WorldFlags};
use crate::batch::{Format, table};
use crate::cli::run::{Exit, Run};
use crate::text::{counted, printable};
use crate::world::lint::{self, Findings};

pub(super) fn lint(run: &Run, given: &WorldFlags, format: Format) -> Result<()> {
    let Reading { name, warnings, world } = given.read(run)?;
    // The logic of a world with faults would be judged on guesses.
    let mut findings =
        world.map_or_else(|errors| Findings { errors, warnings: Vec::new() }, |world| lint::lint(&world));
    findings.warnings.splice(..0, warnings);
    let Findings { errors, warnings } = &findings;
    let all = errors.iter().map(|error| ("error", error)).chain(warnings.iter().map(|warning| ("warning", warning)));
    let mut out = Vec::new();
    if format == Format::Text {
        all.for_each(|(level, finding)| {
            out.extend(printable(&format!("{level}: {name}: {finding}")).bytes().chain([b'\n']))
        });
        out.extend(format!("{}, {}\n", counted(errors.len(), "error"), counted(warnings.len(), "warning")).bytes());
    } else {
        let row = |(level, finding): (_, &crate::Error)| json!({"level": level, "file": name, "line": finding.line(), "message": finding.cause()});
        table::write(format, &all.map(row).collect::<Vec<_>>(), &mut out);
    }
    run.write(&out);
    run.raise(if errors.is_empty() { Exit::Decided } else { Exit::Failed });
    Ok(())
}
