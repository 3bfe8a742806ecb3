//! The mazes of one chunk, with what holds for them under every pattern.

use std::sync::{Arc, OnceLock};

use crate::batch::chunk::{Chunk, Record};
use crate::batch::input::Supply;
use crate::batch::pace::Grain;
use crate::batch::part::{Notes, Part, Tally};
use crate::batch::runner::{Feed, Output};
use crate::batch::{Input, Runner};
use crate::error::Result;
use crate::maze::engine::Search;
use crate::maze::model::{Batch, Grid};
use crate::maze::solve::{read_chunk, status, with_batch};
use crate::maze::{LAYOUT, Maze, Rules, Trap, studies};
use crate::{Limit, Outcome};

/// The most tiles to draw for one chunk.
const CHUNK_TILES: u64 = 1 << 20;

/// A chunk as it was read.
#[derive(Default)]
pub(crate) struct Loaded {
    /// The valid mazes.
    batch: Batch,
    /// The index of each record, and its error if it is invalid.
    pub records: Vec<(u64, Option<String>)>,
}

impl Loaded {
    /// Roughly what the mazes take, with what is noted of each.
    pub fn bytes(&self) -> usize {
        self.batch.grids().iter().map(|grid| size_of_val(grid.words) + 128).sum()
    }
}

/// An input of mazes that is ready to be read in chunks.
pub(crate) struct Reader<'a> {
    feed: Feed,
    supply: Supply<'a, Maze>,
    rules: &'a Rules,
}

impl<'a> Reader<'a> {
    /// Opens `input`, to be cut into chunks of at most `most` mazes.
    pub fn open(input: Input<'a, Maze>, rules: &'a Rules, mut most: u64) -> Result<Self> {
        let (mut feed, supply) = input.open(LAYOUT)?;
        if let Supply::Drawn(_, corpus) = &supply {
            for size in corpus.sizes.ends() {
                rules.check(size)?;
                most = (CHUNK_TILES / (size.width * size.height) as u64).clamp(1, most);
            }
        }
        feed.layout.grain = Grain { least: LAYOUT.grain.least.min(most), most };
        Ok(Self { feed, supply, rules })
    }

    /// Has the threads `work` on each chunk, which they may take, and then calls `finish` on the tallies in order.
    pub fn run<T: Tally>(
        self,
        runner: &Runner,
        work: &(dyn Fn(&mut Loaded, &mut T) -> Result<()> + Sync),
        finish: &mut (dyn FnMut(&mut T) -> Result<()> + Send),
    ) -> Result<T> {
        let work = |chunk: &Chunk, (): &(), part: &mut Part<T>| {
            with_batch(|spare| {
                let mut loaded = load(&self.supply, chunk, self.rules, std::mem::take(spare), &mut part.notes);
                work(&mut loaded, &mut part.tally).unwrap_or_else(|error| part.notes.fail(error));
                *spare = loaded.batch;
            });
        };
        runner.run_in_full(self.feed, &mut |_| Ok(()), &work, &mut Output::none(), finish)
    }
}

/// Adds the valid mazes of `chunk` to the empty `batch`, and reports the others.
fn load(supply: &Supply<'_, Maze>, chunk: &Chunk, rules: &Rules, mut batch: Batch, notes: &mut Notes) -> Loaded {
    let mut records = Vec::new();
    if chunk.has_text() {
        records = read_chunk(chunk, rules, &mut batch);
    } else {
        let mut add = |record: &Record<'_>, maze: Result<&Maze>| {
            let added = maze.and_then(|maze| rules.check(maze.size).map(|()| batch.push(maze)));
            records.push((chunk.record(record.index), added.err()));
        };
        supply.each(chunk, &|_| unreachable!("it has no text"), &mut add).unwrap_or_else(|error| notes.fail(error));
    }
    let report = |(record, error): (Record<'_>, Option<_>)| {
        (record.index, error.map(|error| notes.invalid(&record, error).to_string()))
    };
    Loaded { batch, records: records.into_iter().map(report).collect() }
}

/// The valid mazes of a chunk.
pub(crate) struct Mazes<'a> {
    pub grids: Vec<Grid<'a>>,
    pub indices: Vec<u64>,
    pub fixed: Vec<Outcome<u64>>,
    /// The steps under the baseline, or nothing.
    pub baseline: Vec<Outcome<u64>>,
    pub invalid: u64,
    pub has_no_first_move: Vec<bool>,
    /// The mazes that have been copied out, which all patterns share.
    copies: Vec<OnceLock<Arc<Maze>>>,
}

/// What one pattern does on the mazes of a chunk.
pub(crate) struct Results {
    pub shifting: Vec<Outcome<u64>>,
    /// The trap of each maze. The list is empty unless traps were asked for.
    pub traps: Vec<Trap>,
}

impl Results {
    /// The limit behind each result that is unknown.
    pub fn limits(&self) -> impl Iterator<Item = Limit> {
        let trap = |n| self.traps.get(n).copied();
        self.shifting.iter().enumerate().filter_map(move |(n, shifting)| match status(shifting, trap(n)) {
            Outcome::Unknown(limit) => Some(limit),
            _ => None,
        })
    }
}

impl<'a> Mazes<'a> {
    pub fn new(Loaded { batch, records }: &'a Loaded, search: Search<'_>) -> Self {
        let grids = batch.grids();
        Self {
            indices: records.iter().filter(|(_, error)| error.is_none()).map(|&(index, _)| index).collect(),
            fixed: search.fixed(&grids),
            baseline: Vec::new(),
            copies: vec![OnceLock::new(); grids.len()],
            invalid: (records.len() - grids.len()) as u64,
            has_no_first_move: grids.iter().map(|&grid| search.has_no_first_move(grid)).collect(),
            grids,
        }
    }

    /// The maze that has `index` in the corpus, if it is one of these.
    pub fn copy(&self, index: u64) -> Option<Arc<Maze>> {
        let n = self.indices.binary_search(&index).ok()?;
        Some(self.copies[n].get_or_init(|| Arc::new(self.grids[n].to_maze())).clone())
    }

    pub fn results(&self, search: Search<'_>, with_traps: bool) -> Results {
        let shifting = search.shifting_beside(&self.grids, &self.fixed);
        // A trap may take a thousand times as long as a way, so the threads share even one chunk.
        let trap = |n: usize| search.trap(self.grids[n], &shifting[n]);
        let traps = if with_traps { studies::map(shifting.len(), trap) } else { Vec::new() };
        Results { shifting, traps }
    }
}
