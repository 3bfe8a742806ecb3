//! The flags that several verbs share.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};

use crate::batch::Format;
use crate::batch::selection::{IndexList, Shard};
use crate::simd::Level;

const MAX_THREADS: i64 = 4096;

/// Flags that cannot change a result that is reached, so shards of one job may differ in them.
pub(super) const INCIDENTAL: &[&str] =
    &["threads", "simd", "quiet", "output", "timeout", "max_memory", "shard", "files", "checkpoint", "svg"];

#[derive(Args)]
#[command(next_help_heading = "Options of every verb")]
pub(super) struct RunFlags {
    /// Write to FILE, which appears only once it is whole
    #[arg(long, short, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Worker threads; bench takes a list [default: all cores]
    #[arg(long, short = 'j', global = true, value_name = "N", value_delimiter = ',')]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    pub threads: Vec<u16>,
    /// Give up on one puzzle after this long: seconds, or 250ms, 5m, 2h
    #[arg(long, global = true, value_name = "TIME", value_parser = duration)]
    pub timeout: Option<Duration>,
    /// Give up on a search that needs more: MiB, or 512K, 64M, 8G [default: half of the machine's]
    #[arg(long, global = true, value_name = "SIZE", value_parser = bytes)]
    pub max_memory: Option<u64>,
    /// The widest vector instructions to use
    #[arg(long, global = true, value_enum, default_value_t, value_name = "LEVEL")]
    pub simd: SimdChoice,
    /// No progress, warnings or notes; errors are still shown
    #[arg(long, short, global = true)]
    pub quiet: bool,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub(super) enum SimdChoice {
    #[default]
    Auto,
    Avx2,
    Off,
}

impl SimdChoice {
    pub fn cap(self) -> Level {
        match self {
            Self::Auto => Level::Avx512,
            Self::Avx2 => Level::Avx2,
            Self::Off => Level::Portable,
        }
    }
}

#[derive(Args, Clone, Copy, Default)]
pub(super) struct FormatFlag {
    /// How to write the results
    #[arg(long, short, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(Args, Clone, Default)]
pub(super) struct IndexFlag {
    /// Keep just these puzzles, counted from 0, as in 7,20-29
    #[arg(long, value_name = "LIST")]
    pub index: Option<IndexList>,
}

#[derive(Args, Clone, Copy, Default)]
pub(super) struct ShardFlag {
    /// Do part K (from 0) of N; `puzzlemill merge` joins the parts
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,
}

/// For puzzles whose solutions can be counted and listed.
#[derive(Args, Clone, Copy, Default)]
pub(super) struct ListingFlags {
    /// Count every solution
    #[arg(long)]
    pub count_solutions: bool,
    /// List every solution, up to --limit
    #[arg(long)]
    pub all: bool,
    /// The most solutions to list for one puzzle; a longer list is cut, and marked `more`
    #[arg(long, value_name = "N", default_value_t = 100_000, requires = "all")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    pub limit: u64,
}

fn split_unit(text: &str) -> Option<(f64, String)> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let value = number.trim().parse::<f64>().ok().filter(|value| *value > 0.0)?;
    Some((value, text[number.len()..].to_ascii_lowercase()))
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let seconds = split_unit(text).and_then(|(value, unit)| match unit.as_str() {
        "ms" => Some(value / 1000.0),
        "" | "s" => Some(value),
        "m" | "min" => Some(value * 60.0),
        "h" => Some(value * 3600.0),
        _ => None,
    });
    seconds.and_then(|s| Duration::try_from_secs_f64(s).ok()).ok_or("give a time above 0, like 2.5, 250ms or 5m")
}

fn bytes(text: &str) -> Result<u64, &'static str> {
    let bytes = split_unit(text).and_then(|(value, unit)| {
        let power = match unit.as_str() {
            "b" => 0,
            "k" | "kb" | "kib" => 1,
            "" | "m" | "mb" | "mib" => 2,
            "g" | "gb" | "gib" => 3,
            "t" | "tb" | "tib" => 4,
            _ => return None,
        };
        Some((value * 1024f64.powi(power)) as u64)
    });
    bytes.ok_or("give a size above 0, like 512M or 8G")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantities_take_units() {
        assert_eq!(["2.5", "250ms", "2m"].map(|text| duration(text).unwrap().as_millis()), [2500, 250, 120_000]);
        assert_eq!(["64", "512k", "1.5GiB"].map(|text| bytes(text).unwrap()), [64 << 20, 512 << 10, 3 << 29]);
        for text in ["", "0", "-1", "nan", "inf", "3x"] {
            assert!(duration(text).is_err() && bytes(text).is_err(), "{text}");
        }
    }
}
