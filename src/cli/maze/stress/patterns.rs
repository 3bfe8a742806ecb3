//! Where the patterns of a stress test come from.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{ArgGroup, Args};
use puzzlemill::maze::family::{self, MAX_PATTERNS};
use puzzlemill::maze::{Pattern, Rules, Stress};

use crate::cli::run::Run;

const MAX_FILE_MIB: u64 = 4;
const MAX_LENGTH: i64 = 64;

#[derive(Args)]
#[command(group = ArgGroup::new("family").args(["up_to", "random"]).multiple(true))]
pub(super) struct PatternFlags {
    /// A pattern to try; give it once for each [default: rt+,ct+]
    #[arg(long, short)]
    pattern: Vec<Pattern>,
    /// Try the patterns of FILE, one a line
    #[arg(long, value_name = "FILE")]
    patterns: Option<PathBuf>,
    /// Try every pattern of up to this many steps
    #[arg(long, value_name = "LENGTH", value_parser = clap::value_parser!(u8).range(1..=MAX_LENGTH))]
    up_to: Option<u8>,
    /// Try this many random patterns
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_PATTERNS as u64))]
    random: Option<u64>,
    /// The steps in each random pattern
    #[arg(long, value_name = "N", default_value_t = 4, requires = "random")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=MAX_LENGTH))]
    length: u8,
    /// The shifts that --up-to and --random choose from
    #[arg(long, value_name = "LIST", default_value = "rt+,rt-,ct+,ct-,r0+,r0-,c0+,c0-,.", requires = "family")]
    shifts: Pattern,
}

impl PatternFlags {
    pub fn are_drawn(&self) -> bool {
        self.random.is_some()
    }

    pub fn are_piped(&self) -> bool {
        self.patterns.as_deref() == Some(Path::new("-"))
    }

    /// A test of at least one pattern, in the order of the flags above.
    pub fn stress(&self, run: &Run, rules: Rules, seed: u64) -> Result<Stress> {
        let read = |path| anyhow::Ok((path, run.runner.read_text(path, MAX_FILE_MIB)?));
        let file = self.patterns.as_deref().map(read).transpose()?;
        let listed = file.as_ref().map(|(path, text)| family::listed(text).with_context(|| path.display().to_string()));
        let every = |longest: u8| family::every(&self.shifts, longest.into()).context(format!("--up-to {longest}"));
        let drawn = (0..self.random.unwrap_or(0)).map(|n| family::drawn(&self.shifts, self.length.into(), seed, n));
        let mut patterns = (self.pattern.iter().cloned())
            .chain(listed.transpose()?.into_iter().flatten())
            .chain(self.up_to.map(every).transpose()?.into_iter().flatten())
            .chain(drawn);
        let first = patterns.next().unwrap_or_else(|| {
            run.console().note("trying the default pattern alone; --up-to 2 or --random 20 tries a family");
            Pattern::default()
        });
        Ok(Stress::new(rules, [first].into_iter().chain(patterns))?)
    }
}
