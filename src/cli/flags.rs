//! The flags that several verbs share.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use puzzlemill::Vectors;
use puzzlemill::batch::{Format, IndexList, Shard};

const MAX_THREADS: i64 = 4096;

/// The values of a flag: each one's name, with any aliases after `|`, what it stands for, and its help.
pub(super) type Choices<T> = &'static [(&'static str, T, &'static str)];

pub(super) fn choice<T: Copy + Send + Sync>(choices: Choices<T>) -> impl TypedValueParser<Value = T> {
    let listed = choices.iter().map(|&(names, _, help)| {
        let mut names = names.split('|');
        let value = PossibleValue::new(names.next().unwrap_or_default()).aliases(names);
        if help.is_empty() { value } else { value.help(help) }
    });
    PossibleValuesParser::new(listed).map(move |given| {
        choices.iter().find(|(names, ..)| names.split('|').any(|name| name == given)).expect("clap has checked it").1
    })
}

pub(super) const FORMATS: Choices<Format> = &[
    ("text", Format::Text, "For people"),
    ("jsonl", Format::Jsonl, "One JSON object a line"),
    ("csv", Format::Csv, "A header, then one row a line"),
];
const VECTORS: Choices<Vectors> =
    &[("auto", Vectors::Auto, ""), ("avx2", Vectors::Avx2, ""), ("off", Vectors::Off, "")];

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
    #[arg(long, global = true, value_parser = choice(VECTORS), default_value = "auto", value_name = "LEVEL")]
    pub simd: Vectors,
    /// No progress, warnings or notes; errors are still shown
    #[arg(long, short, global = true)]
    pub quiet: bool,
    /// Check the flags, list the inputs, and stop where the work would begin
    #[arg(long, global = true, hide = true, conflicts_with = "output")]
    pub dry_run: bool,
}

#[derive(Args, Clone, Copy, Default)]
pub(super) struct FormatFlag {
    /// How to write the results
    #[arg(long, short, value_parser = choice(FORMATS), default_value = "text")]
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
    shard: Option<Shard>,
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

impl ListingFlags {
    pub fn list(self) -> Option<u64> {
        self.all.then_some(self.limit)
    }
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let time = match text.trim().trim_end_matches('s').parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(&text.to_lowercase()).ok(),
    };
    time.filter(|time| !time.is_zero()).ok_or("give a time above 0, like 2.5, 250ms or 5m")
}

fn bytes(text: &str) -> Result<u64, &'static str> {
    let bytes = parse_size::Config::new().with_binary().with_default_factor(1 << 20).parse_size(text);
    bytes.ok().filter(|&bytes| bytes > 0).ok_or("give a size above 0, like 512M or 8G")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantities_take_units() {
        assert_eq!(
            ["2.5", "250ms", "2m", "0.5ms", "1.5H", "1e-3"].map(|text| duration(text).unwrap().as_millis()),
            [2500, 250, 120_000, 0, 5_400_000, 1]
        );
        assert_eq!(
            ["64", "512k", "1.5GiB", "9b", "2MB"].map(|text| bytes(text).unwrap()),
            [64 << 20, 512 << 10, 3 << 29, 9, 2 << 20]
        );
        for text in ["", "0", "-1", "nan", "inf", "3x"] {
            assert!(duration(text).is_err() && bytes(text).is_err(), "{text}");
        }
    }
}
