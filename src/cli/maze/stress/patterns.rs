//! Where the patterns of a stress test come from.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{ArgGroup, Args};
use puzzlemill::maze::Pattern;
use puzzlemill::maze::family::{self, MAX_PATTERNS};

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

    /// At least one pattern, in the order of the flags above.
    pub fn gather(&self, run: &Run, seed: u64) -> Result<impl Iterator<Item = Pattern>> {
        let mut patterns = self.pattern.clone();
        if let Some(path) = &self.patterns {
            patterns.extend(
                family::listed(&run.runner.read_text(path, MAX_FILE_MIB)?)
                    .with_context(|| path.display().to_string())?,
            );
        }
        if let Some(longest) = self.up_to {
            patterns.extend(family::every(&self.shifts, longest.into()).with_context(|| format!("--up-to {longest}"))?);
        }
        if patterns.is_empty() && !self.are_drawn() {
            run.console().note("trying the default pattern alone; --up-to 2 or --random 20 tries a family");
            patterns.push(Pattern::default());
        }
        let draw = move |n| family::drawn(&self.shifts, self.length.into(), seed, n);
        Ok(patterns.into_iter().chain((0..self.random.unwrap_or(0)).map(draw)))
    }
}
