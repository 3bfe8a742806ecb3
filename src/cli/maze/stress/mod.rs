//! `maze stress`.

mod patterns;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use puzzlemill::maze::{Pattern, Rank};

use self::patterns::PatternFlags;
use super::corpus::CorpusFlags;
use super::flags::WalkFlags;
use super::given::Given;
use crate::cli::flags::{Choices, FormatFlag, ShardFlag, choice};
use crate::cli::run::Run;

const RANKS: Choices<Rank> = &[
    ("solved", Rank::Solved, ""),
    ("unsolvable", Rank::Unsolvable, ""),
    ("unknown", Rank::Unknown, ""),
    ("min", Rank::Min, ""),
    ("median", Rank::Median, ""),
    ("p95", Rank::P95, ""),
    ("max", Rank::Max, ""),
    ("mean", Rank::Mean, ""),
    ("mean_low", Rank::MeanLow, ""),
    ("beats_static", Rank::BeatsStatic, ""),
    ("only_shifting", Rank::OnlyShifting, ""),
    ("difference", Rank::Difference, ""),
];

#[derive(Args)]
pub(in crate::cli) struct StressFlags {
    #[command(flatten)]
    given: Given,
    #[command(flatten)]
    corpus: CorpusFlags,
    /// The same seed gives the same mazes and random patterns [default: drawn, and reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    patterns: PatternFlags,
    #[command(flatten)]
    walk: WalkFlags,
    /// Compare each pattern with this one, maze by maze
    #[arg(long, value_name = "PATTERN")]
    baseline: Option<Pattern>,
    /// Give a row for each pattern and size
    #[arg(long)]
    by_size: bool,
    /// List the K hardest mazes of each row
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..), conflicts_with = "per_maze")]
    top: Option<u32>,
    /// The column that orders the table and the chart, highest first; records gain a `rank`
    #[arg(long, value_parser = choice(RANKS), default_value = "mean", value_name = "KEY")]
    rank: Rank,
    /// Rank lowest first
    #[arg(long)]
    reverse: bool,
    /// Print a row for each maze and pattern in place of the report
    #[arg(long)]
    per_maze: bool,
    /// Write each pattern's hardest maze to DIR/maze-INDEX.txt
    #[arg(long, value_name = "DIR", conflicts_with = "shard")]
    save_hardest: Option<PathBuf>,
    /// Chart the solvable share and the steps by pattern
    #[arg(long, value_name = "FILE", conflicts_with = "shard")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    format: FormatFlag,
    #[command(flatten)]
    shard: ShardFlag,
}

impl StressFlags {
    fn draws(&self) -> bool {
        self.corpus.size.is_some() || self.patterns.are_drawn()
    }

    /// Refuses what would be ignored.
    fn check(&self) -> Result<()> {
        ensure!(self.draws() || self.seed.is_none(), "--seed has nothing to draw: it needs --size or --random");
        let shares_input = self.patterns.are_piped() && self.corpus.reads_standard_input();
        ensure!(!shares_input, "the patterns and the mazes cannot both come from standard input");
        if self.per_maze && self.svg.is_none() {
            let unused = &["rank", "reverse", "by_size"][..2 + usize::from(self.save_hardest.is_none())];
            self.given.refuse(unused, "is for the report, and --per-maze prints none")?;
        }
        Ok(())
    }
}

pub(super) fn stress(run: &Run, flags: &StressFlags) -> Result<()> {
    flags.check()?;
    let (format, seed) = (flags.format.format, if flags.draws() { run.seed(flags.seed)? } else { 0 });
    let mut stress = (flags.patterns.stress(run, flags.walk.rules(), seed)?)
        .with_baseline(flags.baseline.clone())
        .with_by_size(flags.by_size)
        .with_top(flags.top.unwrap_or(0) as usize)
        .with_hardest(flags.save_hardest.is_some())
        .with_show_command(flags.corpus.show_command(&flags.walk, seed));
    if flags.reverse || flags.given.value("rank").is_some() {
        stress = stress.with_rank(flags.rank).with_reverse(flags.reverse);
    }
    let generator = flags.corpus.kind.generator();
    let input = flags.corpus.open(run, &generator, seed)?;
    if let Some(folder) = &flags.save_hardest {
        std::fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    }
    let report = match flags.per_maze {
        true => stress.write_rows(&run.runner, input, format, run.out())?,
        false => stress.run(&run.runner, input)?,
    };
    if !flags.per_maze {
        report.write_to(&run.runner, format, run.out())?;
    }
    if let Some(folder) = &flags.save_hardest {
        // The output is whole, and keeps its name whatever becomes of these.
        run.commit()?;
        for (index, maze) in report.hardest_mazes() {
            run.save(&folder.join(format!("maze-{index}.txt")), &format!("{maze}\n"))?;
        }
    }
    run.save_chart(flags.svg.as_deref(), || report.chart())
}
