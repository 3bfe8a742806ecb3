//! `maze stress`.

mod patterns;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use puzzlemill::Sizes;
use puzzlemill::batch::{Corpus, Input};
use puzzlemill::maze::{Kind, Rank, Recall, Stress};

use self::patterns::PatternFlags;
use super::INTAKE;
use super::flags::{KindFlag, WalkFlags};
use crate::cli::flags::{Choices, FormatFlag, ShardFlag, choice};
use crate::cli::input::InputFlags;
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
    ("beats_static", Rank::BeatsStatic, ""),
    ("only_shifting", Rank::OnlyShifting, ""),
];

#[derive(Args)]
#[command(mut_arg("kind", |kind| kind.requires("size").conflicts_with_all(["files", "example"])))]
pub(in crate::cli) struct StressFlags {
    #[command(flatten)]
    input: InputFlags,
    /// Draw mazes of this size in place of reading them: 20, 30x17, or each of 5..9
    #[arg(long, conflicts_with_all = ["files", "example"])]
    size: Option<Sizes>,
    /// How many mazes to draw, of each size
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1000)]
    #[arg(requires = "size", conflicts_with_all = ["files", "example"])]
    count: u64,
    #[command(flatten)]
    kind: KindFlag,
    /// The same seed gives the same mazes and random patterns [default: drawn, and reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    patterns: PatternFlags,
    #[command(flatten)]
    walk: WalkFlags,
    /// The column that orders the table and the chart, highest first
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
    /// Chart the steps by pattern
    #[arg(long, value_name = "FILE", conflicts_with = "shard")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    format: FormatFlag,
    #[command(flatten)]
    shard: ShardFlag,
}

pub(super) fn stress(run: &Run, flags: &StressFlags) -> Result<()> {
    let format = flags.format.format;
    let seed = if flags.size.is_some() || flags.patterns.are_drawn() { run.seed(flags.seed)? } else { 0 };
    let stress = Stress::new(flags.walk.rules(), flags.patterns.gather(run, seed)?)?.with_recall(recall(flags, seed));
    let stress = stress.with_rank(flags.rank).with_reverse(flags.reverse).with_hardest(flags.save_hardest.is_some());
    if let Some(folder) = &flags.save_hardest {
        std::fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    }
    let generator = flags.kind.generator();
    let input = match flags.size.clone() {
        Some(sizes) => Input::drawn(&generator, Corpus::new(sizes, flags.count, seed))
            .with_indices(flags.input.index.index.clone()),
        None => flags.input.open(run, &INTAKE)?,
    };
    let report = match flags.per_maze {
        true => stress.write_rows(&run.runner, input, format, run.out())?,
        false => stress.run(&run.runner, input)?,
    };
    if let Some(folder) = &flags.save_hardest {
        for (index, maze) in report.hardest_mazes() {
            run.save(&folder.join(format!("maze-{index}.txt")), &format!("{maze}\n"))?;
        }
    }
    if !flags.per_maze {
        run.runner.write_report(&report, format, run.out())?;
    }
    flags.svg.as_ref().map_or(Ok(()), |path| run.save(path, &report.chart()?))
}

/// The command that shows a maze of this corpus.
fn recall(flags: &StressFlags, seed: u64) -> Recall {
    let (mut recall, InputFlags { files, example, .. }) = (Recall::default(), &flags.input);
    recall.flags = flags.walk.arguments();
    if let Some(sizes) = &flags.size {
        let kind = if flags.kind.kind == Kind::Planted { " --kind planted" } else { "" };
        recall.before = format!("puzzlemill maze generate --size {sizes} --count {} --seed {seed}{kind}", flags.count);
        recall.after = " | puzzlemill maze show".to_owned();
    } else {
        let sources: String =
            if *example { " --example".to_owned() } else { files.iter().map(|file| argument(file)).collect() };
        recall.before = format!("puzzlemill maze show{sources}");
        recall.needs_input = !example && (files.is_empty() || files.iter().any(|file| !file.is_file()));
    }
    recall
}

/// A space, then `path` as a shell takes it.
fn argument(path: &Path) -> String {
    let name = path.to_string_lossy();
    let name = if name.starts_with('-') && name != "-" { format!("./{name}") } else { name.into_owned() };
    match name.chars().all(|c| c.is_alphanumeric() || "./_-+,:".contains(c)) {
        true => format!(" {name}"),
        false => format!(" '{}'", name.replace('\'', r"'\''")),
    }
}
