//! `puzzlemill clock census`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use puzzlemill::batch::table;
use puzzlemill::clock::{Census, SolutionCensus};
use puzzlemill::{Error, Limit};

use crate::cli::console::lock;
use crate::cli::flags::{FormatFlag, ShardFlag};
use crate::cli::output::Output;
use crate::cli::run::Run;

#[derive(Args)]
pub(in crate::cli) struct CensusFlags {
    /// Positions on the dial, from 2 to 16
    size: usize,
    /// Save progress to FILE every second, and resume from it if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Count every clock's solutions too: their histogram, the most, and the classes under rotation and reflection
    #[arg(long, conflicts_with = "checkpoint")]
    count_solutions: bool,
    /// With --count-solutions: chart the histogram
    #[arg(long, value_name = "FILE", requires = "count_solutions")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    shard: ShardFlag,
    #[command(flatten)]
    format: FormatFlag,
}

pub(super) fn census(run: &Run, flags: &CensusFlags) -> Result<()> {
    if flags.count_solutions {
        let Some(census) = unless_timed_out(run, flags, SolutionCensus::run(&run.runner, flags.size))? else {
            return Ok(());
        };
        run.runner.write_report(&census, flags.format.format, run.out())?;
        return run.save_chart(flags.svg.as_deref(), || census.chart());
    }
    let mut census = Census::new(&run.runner, flags.size)?;
    if let Some(path) = &flags.checkpoint {
        lock(&run.terminal.files).protect(path)?;
        census = resume(census, path).with_context(|| format!("cannot resume from {}", path.display()))?;
    }
    // Each save replaces the file in one step, so a kill at any moment leaves a whole one.
    let save = |bytes: &[u8]| flags.checkpoint.as_ref().map_or(Ok(()), |path| Output::save(path, bytes));
    let totals = census.run_saving(|bytes| save(bytes).map_err(|error| Error::new(format!("{error:#}"))));
    let Some(totals) = unless_timed_out(run, flags, totals)? else { return Ok(()) };
    Ok(run.runner.write_report(&totals, flags.format.format, run.out())?)
}

fn unless_timed_out<T>(run: &Run, flags: &CensusFlags, result: Result<T, Error>) -> Result<Option<T>> {
    match result {
        Err(error) if error.limit() == Some(Limit::TIME) => {
            let reason = run.terminal.worded(error.cause());
            run.console().warning(format_args!("unknown: {reason}"));
            let row = serde_json::json!({"size": flags.size, "status": "unknown", "reason": reason});
            run.print(&table(flags.format.format, &[row])).map(|()| None)
        }
        result => Ok(Some(result?)),
    }
}

fn resume<'a>(census: Census<'a>, path: &Path) -> Result<Census<'a>> {
    match std::fs::metadata(path) {
        Ok(data) if !data.is_file() => bail!("it is not a file"),
        Ok(data) if data.len() > 0 => ensure!(data.len() < 4096, "it is no checkpoint"),
        _ => return Ok(census),
    }
    Ok(census.resume(&std::fs::read(path)?)?)
}
