//! Runs every pattern on a chunk of mazes, and adds up the figures.
//!
//! A report adds whole chunks in order, so that a run that is stopped has counted the same first mazes under every
//! pattern. With few patterns, each thread counts chunks of its own. With many, the figures of all those chunks would
//! take too much memory, so the chunks take turns and the threads share the patterns.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use ahash::AHashMap;

use super::figures::{Figures, PatternFigures};
use super::mazes::{Loaded, Mazes, Reader, Results};
use super::report::{StressReport, View};
use super::{Stress, packed};
use crate::batch::pace::Grain;
use crate::batch::part::Tally;
use crate::batch::runner::lock;
use crate::batch::{Ending, Input, Runner, Severity};
use crate::error::{Result, ensure};
use crate::maze::engine::{Search, by_size};
use crate::maze::studies::{try_each, try_map};
use crate::maze::{Maze, Rules, Trap};
use crate::{Limit, Outcome};

/// The patterns whose rules are kept between chunks, with the periods that they know. The others are read again
/// for each chunk, which costs about as much as one more maze.
const MOST_KEPT_RULES: usize = 1024;
/// The most rows of a report by size.
const MAX_ROWS: usize = 1_000_000;

/// The most patterns for which chunks do not take turns.
const FEW_PATTERNS: usize = 64;
/// The mazes that keep lanes busy.
pub(super) const FULL_CHUNK: usize = 256;
/// The most mazes times patterns in one turn.
pub(super) const TURN_TRIALS: usize = 4 << 20;

/// Mazes, each with its index.
type KeptMazes = Vec<(u64, Arc<Maze>)>;

/// What one pattern did on one chunk, with the hardest mazes if they are kept.
type Counted = (PatternFigures, KeptMazes);

/// A chunk that waits to be added: its figures, or else the mazes whose turn is to come.
#[derive(Default)]
pub(super) struct Waiting {
    counted: Vec<Counted>,
    /// The rows to write, if there is one for each maze.
    pub text: Vec<u8>,
    pub mazes: Option<Loaded>,
}

impl Tally for Waiting {
    fn absorb(&mut self, _: Self) {}

    fn weight(&self) -> usize {
        self.text.len() + self.mazes.as_ref().map_or(0, Loaded::bytes)
    }
}

pub(super) struct Tallies<'a> {
    pub runner: &'a Runner,
    pub view: &'a View,
    /// The limits that the run has met. Each is reported once.
    limits_met: Mutex<Vec<Limit>>,
    /// The rules apart from the pattern.
    pub rules: &'a Rules,
    baseline: Option<Rules>,
    /// Each pattern in the order given, as its number among the distinct ones. A repeat is not searched again.
    pub order: Vec<u32>,
    pub names: Vec<&'a str>,
    kept_rules: Vec<Rules>,
    figures: Vec<Mutex<Arc<PatternFigures>>>,
    /// The hardest mazes of each row of each pattern, if mazes are kept.
    hardest: Vec<Mutex<KeptMazes>>,
}

/// `name` is a pattern that was printed.
fn under(rules: &Rules, name: &str) -> Rules {
    rules.clone().with_pattern(name.parse().expect("a pattern reads as it prints"))
}

impl<'a> Tallies<'a> {
    pub fn new(Stress { rules, patterns, view, keeps_hardest }: &'a Stress, runner: &'a Runner) -> Self {
        let (mut numbers, mut names) = (AHashMap::new(), Vec::new());
        let number = |name| {
            *numbers.entry(name).or_insert_with(|| {
                names.push(name);
                names.len() as u32 - 1
            })
        };
        let order = patterns.lines().map(number).collect();
        drop(numbers);
        let blank = |&name: &&str| Mutex::new(Arc::new(PatternFigures { pattern: name.into(), ..Default::default() }));
        Self {
            limits_met: Mutex::default(),
            baseline: view.baseline.as_deref().map(|name| under(rules, name)),
            kept_rules: names.iter().take(MOST_KEPT_RULES).map(|name| under(rules, name)).collect(),
            figures: names.iter().map(blank).collect(),
            hardest: names.iter().filter(|_| *keeps_hardest).map(|_| Mutex::default()).collect(),
            runner,
            view,
            rules,
            order,
            names,
        }
    }

    pub fn takes_turns(&self) -> bool {
        self.order.len() > FEW_PATTERNS
    }

    /// Adds the mazes of `input`, in order.
    pub fn run(&self, input: Input<'_, Maze>) -> Result<()> {
        let most = if self.takes_turns() { (TURN_TRIALS / self.names.len()).max(FULL_CHUNK) } else { usize::MAX };
        let reader = Reader::open(input, self.rules, Grain::ANY.most.min(most as u64))?;
        let work = |chunk: &mut Loaded, waiting: &mut Waiting| {
            if self.takes_turns() {
                waiting.mazes = Some(std::mem::take(chunk));
            } else {
                let mazes = self.mazes(chunk)?;
                let count = |number| Ok(self.count(&mazes, &self.results(&mazes, number)?));
                waiting.counted = try_map(self.names.len(), count)?;
            }
            Ok(())
        };
        let mut add_all = |waiting: &mut Waiting| match &waiting.mazes {
            Some(chunk) => self.runner.pool()?.install(|| self.take_turn(chunk)),
            None => waiting.counted.iter().enumerate().try_for_each(|(number, counted)| self.add(number, counted)),
        };
        reader.run(self.runner, &work, &mut add_all).map(drop)
    }

    /// Adds a chunk on all threads. Its results wait, packed, until no cancellation can leave a pattern without its own.
    fn take_turn(&self, chunk: &Loaded) -> Result<()> {
        let mazes = self.mazes(chunk)?;
        let packed = try_map(self.names.len(), |number| Ok(Mutex::new(self.pack(&self.results(&mazes, number)?))))?;
        try_each(packed.len(), &|number| {
            // The bytes are freed as the figures grow.
            let mut bytes = &*std::mem::take(&mut *lock(&packed[number]));
            let (shifting, traps): (_, Vec<_>) = mazes.grids.iter().map(|_| self.unpack(&mut bytes)).unzip();
            let results = Results { shifting, traps: traps.into_iter().flatten().collect() };
            self.add(number, &self.count(&mazes, &results))
        })
    }

    /// Searches a chunk without shifts, and under the baseline.
    pub fn mazes<'b>(&self, chunk: &'b Loaded) -> Result<Mazes<'b>> {
        let mut mazes = Mazes::new(chunk, Search::new(self.rules, self.runner.limits()));
        if let Some(rules) = &self.baseline {
            mazes.baseline = self.search(&mazes, rules, false)?.shifting;
        }
        Ok(mazes)
    }

    /// Searches a chunk under the distinct pattern `number`.
    pub fn results(&self, mazes: &Mazes<'_>, number: usize) -> Result<Results> {
        let (name, with_traps) = (self.names[number], self.view.traps);
        match self.kept_rules.get(number) {
            _ if self.view.baseline.as_deref() == Some(name) && !with_traps => {
                Ok(Results { shifting: mazes.baseline.clone(), traps: Vec::new() })
            }
            Some(rules) => self.search(mazes, rules, with_traps),
            None => self.search(mazes, &under(self.rules, name), with_traps),
        }
    }

    fn search(&self, mazes: &Mazes<'_>, rules: &Rules, with_traps: bool) -> Result<Results> {
        let results = mazes.results(Search::new(rules, self.runner.limits()), with_traps);
        results.limits().for_each(|limit| _ = self.meet(limit));
        if self.runner.limits().is_cancelled() { Err(Limit::CANCELLED.into()) } else { Ok(results) }
    }

    /// Reports `limit` if it is new, and gives its number among those met.
    fn meet(&self, limit: Limit) -> usize {
        let mut met = lock(&self.limits_met);
        met.iter().position(|&known| known == limit).unwrap_or_else(|| {
            if limit != Limit::CANCELLED {
                self.runner.raise(Ending::Unknown);
                self.runner.say(Severity::Warning, format_args!("unknown: {limit}"));
            }
            met.push(limit);
            met.len() - 1
        })
    }

    pub fn count(&self, mazes: &Mazes<'_>, results: &Results) -> Counted {
        let of = |numbers: &[usize]| Figures::of(mazes, results, numbers, self.view.top);
        let mut numbers = Vec::from_iter(0..mazes.grids.len());
        let mut figures = PatternFigures { invalid: mazes.invalid, overall: of(&numbers), ..Default::default() };
        if self.view.by_size {
            let runs = by_size(&mazes.grids, &mut numbers);
            figures.sizes = runs.map(|alike| (mazes.grids[alike[0]].size, of(alike))).collect();
        }
        let kept = hardest_indices(&figures).filter(|_| !self.hardest.is_empty());
        let hardest = kept.filter_map(|index| Some((index, mazes.copy(index)?))).collect();
        (figures, hardest)
    }

    /// Adds a chunk to the figures of the distinct pattern `number`.
    pub fn add(&self, number: usize, (counted, hardest): &Counted) -> Result<()> {
        let mut figures = lock(&self.figures[number]);
        Arc::make_mut(&mut figures).join(counted, self.view.top);
        let rows = figures.sizes.len() * self.order.len();
        ensure!(rows <= MAX_ROWS, "patterns times sizes come to more than the limit of {MAX_ROWS} rows for ‹by_size›");
        if let Some(mut kept) = self.hardest.get(number).map(lock) {
            let mut known = BTreeMap::new();
            known.extend(kept.drain(..).chain(hardest.iter().cloned()));
            kept.extend(hardest_indices(&figures).filter_map(|index| known.remove_entry(&index)));
        }
        Ok(())
    }

    /// Packs each maze's steps, and then those to its trap if there are any. The code 0 is for no such walk, 1 is
    /// followed by the number of a limit, and any other is 2 more than the steps.
    pub fn pack(&self, results: &Results) -> Box<[u8]> {
        let mut bytes = Vec::new();
        for (n, shifting) in results.shifting.iter().enumerate() {
            let trap = results.traps.get(n).map(|&trap| match trap {
                Trap::After(steps) => Outcome::Solved(steps),
                Trap::Safe => Outcome::Unsolvable,
                Trap::Unknown(limit) => Outcome::Unknown(limit),
            });
            for outcome in [shifting].into_iter().chain(&trap) {
                match *outcome {
                    Outcome::Unsolvable => bytes.push(0),
                    Outcome::Unknown(limit) => bytes.extend([1, self.meet(limit) as u8]),
                    Outcome::Solved(steps) => packed::push(&mut bytes, steps + 2),
                }
            }
        }
        bytes.as_slice().into()
    }

    /// Takes the first maze off `bytes`.
    pub fn unpack(&self, bytes: &mut &[u8]) -> (Outcome<u64>, Option<Trap>) {
        let mut next = || packed::pop(bytes).expect("each maze was packed");
        let mut outcome = || match next() {
            0 => Outcome::Unsolvable,
            1 => Outcome::Unknown(lock(&self.limits_met)[next() as usize]),
            code => Outcome::Solved(code - 2),
        };
        let shifting = outcome();
        let trap = self.view.traps.then(|| match outcome() {
            Outcome::Solved(steps) => Trap::After(steps),
            Outcome::Unsolvable => Trap::Safe,
            Outcome::Unknown(limit) => Trap::Unknown(limit),
        });
        (shifting, trap)
    }

    pub fn finish(self) -> StressReport {
        let patterns = self.order.iter().map(|&number| lock(&self.figures[number as usize]).clone()).collect();
        let mut hardest = BTreeMap::new();
        self.hardest.iter().for_each(|kept| hardest.extend(lock(kept).drain(..)));
        StressReport { patterns, view: self.view.clone(), hardest, is_partial: false }
    }
}

/// The index of the hardest maze of each row.
fn hardest_indices(figures: &PatternFigures) -> impl Iterator<Item = u64> {
    let overall = figures.sizes.is_empty().then_some(&figures.overall);
    let rows = figures.sizes.iter().map(|(_, figures)| figures).chain(overall);
    rows.filter_map(|figures| Some(figures.hardest?.index))
}
