//! `maze stress`: every pattern against every maze. A chunk of mazes is read or drawn once, and stays in the cache
//! while the patterns take their turns.

mod chart;
mod findings;
mod patterns;
mod trial;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;

pub(super) use self::findings::Findings;
use self::findings::{Rank, Recall};
use self::patterns::PatternFlags;
use self::trial::Trial;
use super::INTAKE;
use super::flags::{KindFlag, WalkFlags};
use super::solver::{read_chunk, with_batch};
use crate::batch::pace::Grain;
use crate::cli::flags::{FormatFlag, ShardFlag};
use crate::cli::generate::{Corpus, DrawFlags};
use crate::cli::input::InputFlags;
use crate::cli::run::Run;
use crate::maze::Kind;
use crate::maze::generate::draw_into;
use crate::size::Sizes;

/// The most tiles to draw, and the most rows of `--per-maze` to hold, for one chunk.
const CHUNK_TILES: u64 = 1 << 20;
const CHUNK_ROWS: u64 = 1 << 16;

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
    #[arg(long, value_enum, default_value_t, value_name = "KEY")]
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
    let patterns = flags.patterns.gather(run, seed)?;
    let most = if flags.per_maze { (CHUNK_ROWS / patterns.len() as u64).max(1) } else { Grain::ANY.most };
    if let Some(folder) = &flags.save_hardest {
        std::fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    }
    let rows = flags.per_maze.then_some(format);
    let trial = Trial::new(patterns, flags.walk.rules(), run.limits, rows, flags.save_hardest.is_some());
    let recall = match flags.size {
        Some(sizes) => try_drawn(run, flags, &trial, sizes, seed, most)?,
        None => try_read(run, flags, &trial, most)?,
    };
    let (patterns, hardest) = trial.finish();
    let recall = Recall { flags: flags.walk.arguments(), ..recall };
    let findings = Findings { patterns, rank: flags.rank, reverse: flags.reverse, recall };
    if let Some(folder) = &flags.save_hardest {
        for (index, maze) in hardest {
            run.save(&folder.join(format!("maze-{index}.txt")), format!("{maze}\n").as_bytes())?;
        }
    }
    if flags.per_maze {
        run.end_records(format);
    } else {
        run.report(&findings, format)?;
    }
    flags.svg.as_ref().map_or(Ok(()), |path| run.save(path, chart::steps_by_pattern(&findings)?.as_bytes()))
}

fn grain(most: u64) -> Grain {
    Grain { least: INTAKE.layout.grain.least.min(most), most }
}

fn try_drawn(run: &Run, flags: &StressFlags, trial: &Trial, sizes: Sizes, seed: u64, most: u64) -> Result<Recall> {
    let (kind, count) = (flags.kind.kind(), flags.count);
    let draw = DrawFlags { count, seed: Some(seed), index: flags.input.index.clone(), shard: flags.shard };
    let mut corpus = Corpus::new(run, sizes, &draw, &kind)?;
    trial.rules.check(sizes.nth(0))?;
    let largest = sizes.nth(sizes.count() - 1);
    corpus.extent.grain = grain((CHUNK_TILES / (largest.width * largest.height) as u64).clamp(1, most));
    run.write(trial.header().as_bytes());
    run.over_indices(&corpus.extent, |stride, part| {
        with_batch(|batch| {
            for (size, mut rng) in stride.indices().map(|index| corpus.draw(index)) {
                draw_into(batch, kind, size, &mut rng);
            }
            trial.run(&batch.grids(), stride.indices().map(|index| (index, None)), part);
        });
    })?;
    let kind = if kind == Kind::Planted { " --kind planted" } else { "" };
    let before = format!("puzzlemill maze generate --size {sizes} --count {count} --seed {seed}{kind}");
    Ok(Recall { before, after: " | puzzlemill maze show".to_owned(), ..Recall::default() })
}

fn try_read(run: &Run, flags: &StressFlags, trial: &Trial, most: u64) -> Result<Recall> {
    let mut input = flags.input.open(run, &INTAKE)?;
    (input.selection.shard, input.layout.grain) = (flags.shard.shard, grain(most));
    run.write(trial.header().as_bytes());
    run.over_records(input, |chunk, part| {
        with_batch(|batch| {
            let records = read_chunk(chunk, &trial.rules, batch, part).into_iter();
            let entries: Vec<_> = records
                .map(|(record, error)| (record.index, error.map(|error| part.invalid(&record, error))))
                .collect();
            trial.run(&batch.grids(), entries.into_iter(), part);
        });
    })?;
    let InputFlags { files, example, .. } = &flags.input;
    let sources: String =
        if *example { " --example".to_owned() } else { files.iter().map(|file| argument(file)).collect() };
    let needs_input = !example && (files.is_empty() || files.iter().any(|file| !file.is_file()));
    Ok(Recall { before: format!("puzzlemill maze show{sources}"), needs_input, ..Recall::default() })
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
