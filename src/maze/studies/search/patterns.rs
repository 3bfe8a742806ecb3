//! An evolutionary search for the slowest pattern, which has the highest mean steps, or for the safest.
//!
//! The first tenth of the tries are random. Each later one varies one of the best few so far: a step is replaced,
//! copied, swapped or taken from another of them. If the tries cover every pattern there is, each is simply tried.

use super::proposals::{Proposals, Steps};
use super::{Found, show_progress, warn_of_unknown};
use crate::batch::part::Tally;
use crate::batch::{Input, Runner};
use crate::error::{Error, Result, ensure};
use crate::limit::Budget;
use crate::maze::engine::Search;
use crate::maze::studies::stress::figures::Figures;
use crate::maze::studies::stress::mazes::{Loaded, Mazes, Reader};
use crate::maze::{Maze, Pattern, Rules, StressRow, studies};
use crate::{Limit, Limits, Size};

/// The tries of a round, and the best so far that they vary.
const ROUND: u64 = 16;
const PARENTS: usize = 16;
/// The most mazes that one thread takes at a time.
const CHUNK_MAZES: u64 = 2048;
const MAX_LENGTH: usize = 64;

/// Looks for the pattern with the highest mean steps, among those that solve enough of a corpus.
///
/// ```
/// use puzzlemill::batch::{Corpus, Input, Runner};
/// use puzzlemill::maze::{Generator, PatternSearch, Rules};
///
/// let search = PatternSearch::new(Rules::default(), 2)?.with_min_share(0.4)?.with_shifts("rt+,ct+,r0-,.".parse()?);
/// let (uniform, corpus) = (Generator::default(), Corpus::new(5, 100, 1));
/// let found = search.run(&Runner::new(), Input::drawn(&uniform, corpus), 1000, 1)?;
/// assert_eq!(found.tries, 4 * 4);
/// assert!(found.best.unwrap().solved >= 40);
/// # Ok::<(), puzzlemill::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct PatternSearch {
    rules: Rules,
    length: usize,
    min_share: f64,
    shifts: Option<Pattern>,
    traps: bool,
}

/// A pattern that has been tried.
struct Tried {
    steps: Steps,
    row: StressRow,
    is_eligible: bool,
}

impl Tried {
    /// Higher is better. Short of the share, the way up is to solve more.
    fn score(&self) -> (bool, u64, f64) {
        match self.row.safety {
            _ if !self.is_eligible => (false, self.row.solved, 0.0),
            Some(safety) => (true, safety.safe, safety.trap_mean.unwrap_or(f64::INFINITY)),
            None => (true, 0, self.row.mean.unwrap_or(0.0)),
        }
    }
}

impl PatternSearch {
    /// Tries patterns of `length` steps in place of that of `rules`. It fails unless that is from 1 to 64.
    pub fn new(rules: Rules, length: usize) -> Result<Self> {
        ensure!((1..=MAX_LENGTH).contains(&length), "‹length› is from 1 to {MAX_LENGTH}");
        Ok(Self { rules, length, min_share: 0.5, shifts: None, traps: false })
    }

    /// The share of the valid mazes that a pattern must solve; by default 0.5. It fails unless that is from 0 to 1.
    pub fn with_min_share(self, min_share: f64) -> Result<Self> {
        ensure!((0.0..=1.0).contains(&min_share), "‹min_share› is from 0 to 1: give half as 0.5");
        Ok(Self { min_share, ..self })
    }

    /// Takes each step from those of `shifts`. By default a step is a rest, or up to four shifts of any kind.
    #[must_use]
    pub fn with_shifts(self, shifts: Pattern) -> Self {
        Self { shifts: Some(shifts), ..self }
    }

    /// Whether to look for the safest pattern instead: the one with the most safe mazes, and among equals the one
    /// whose first traps come latest on average.
    #[must_use]
    pub fn with_traps(self, traps: bool) -> Self {
        Self { traps, ..self }
    }

    /// Judges up to `tries` patterns on all of `input`, and gives the best one's row of a stress test.
    ///
    /// The result follows from `seed` alone, unless the runner's timeout, which here bounds the whole search, or its
    /// cancellation ends it early with the best so far. It fails if the corpus has no valid maze or outgrows the
    /// runner's memory limit, or if the runner is a shard.
    pub fn run(&self, runner: &Runner, input: Input<'_, Maze>, tries: u64, seed: u64) -> Result<Found<StressRow>> {
        ensure!(runner.shard().is_none(), "a search has no shards: give each machine a ‹seed› of its own");
        let (pool, limits, chunks) = (runner.pool()?, runner.limits(), load(runner, &self.rules, input)?);
        let (budget, search) = (limits.start(), Search::new(&self.rules, limits));
        let corpus = pool.install(|| studies::map(chunks.len(), |n| Mazes::new(&chunks[n], search)));
        let sizes = corpus.iter().flat_map(|mazes| &mazes.grids).map(|grid| grid.size);
        let size = sizes.reduce(|a, b| Size { width: a.width.max(b.width), height: a.height.max(b.height) });
        let size = size.ok_or_else(|| Error::new("there is no maze to try patterns on"))?;
        let total: usize = corpus.iter().map(|mazes| mazes.grids.len()).sum();
        let walled_in = corpus.iter().flat_map(|mazes| &mazes.has_no_first_move).filter(|&&has_none| has_none).count();
        let most_share = (total - walled_in) as f64 / total as f64;
        if walled_in == total || most_share < self.min_share {
            let why = format!(
                "unknown: no pattern can solve enough, since {walled_in} of the {total} mazes have no first move, which comes before any shift"
            );
            let most_share = (most_share * 1e4).floor() / 1e4;
            let lower = if walled_in < total {
                format!("lower ‹min_share› to under {most_share}, ")
            } else {
                String::new()
            };
            warn_of_unknown(runner, &format!("{why}; {lower}generate mazes of ‹kind› open, or allow ‹wait›"));
            return Ok(Found { best: None, tries: 0, stopped: None });
        }
        let mut proposals = Proposals::new(self.shifts.as_ref(), size, self.length, tries, seed);
        let (tries, mut done, mut stopped, mut best) = (proposals.all().unwrap_or(tries), 0, None, Vec::<Tried>::new());
        loop {
            let first = best.first().filter(|first| first.is_eligible).map(|first| &first.row);
            show_progress(runner, done, tries, || {
                first.and_then(|row| match row.safety {
                    Some(safety) => Some(format!("{} safe, {}", safety.safe, row.pattern)),
                    None => Some(format!("mean {:.1}, {}", row.mean?, row.pattern)),
                })
            });
            if done == tries || stopped.is_some() {
                break;
            }
            let parents: Vec<_> = best.iter().map(|tried| &tried.steps).collect();
            let round: Vec<_> = (done..tries.min(done + ROUND)).map(|_| proposals.next(&parents)).collect();
            let judge = |n: usize| self.judge(&round[n], &corpus, limits, &budget);
            for judged in pool.install(|| studies::map(round.len(), judge)) {
                match judged {
                    Ok(tried) => {
                        best.insert(best.partition_point(|better| better.score() >= tried.score()), tried);
                        done += 1;
                    }
                    Err(error) => stopped = stopped.or(error.limit()),
                }
            }
            // Patterns that are spelt apart may act alike, and would crowd out the rest.
            best.dedup_by_key(|Tried { row, .. }| (row.solved, row.mean, row.max, row.safety));
            best.truncate(PARENTS);
        }
        let most = best.first().and_then(|first| first.row.share).unwrap_or(0.0);
        let advice = match best.first() {
            Some(first) if first.row.unknown > 0 => {
                "some mazes met the step limit, so raise ‹max_steps› or lower ‹min_share›"
            }
            _ if proposals.all().is_some() => {
                "those are all the patterns of these ‹shifts› and this ‹length›, so change them or lower ‹min_share›"
            }
            _ => "lower ‹min_share› or raise ‹tries›",
        };
        let failure = format!("found no pattern that solves enough, and the best share is {most}; {advice}");
        let best = best.into_iter().next().filter(|first| first.is_eligible).map(|first| first.row);
        if best.as_ref().is_some_and(|row| row.unknown > 0 || row.safety.is_some_and(|safety| safety.trap_unknown > 0))
        {
            warn_of_unknown(runner, "unknown: the pattern leaves mazes at the step limit; raise it with ‹max_steps›");
        }
        Ok(Found { best, tries: done, stopped }.announce(runner, &failure))
    }

    /// Runs one pattern on the corpus. It fails if anything but the step limit cut a search short.
    fn judge(&self, steps: &Steps, corpus: &[Mazes<'_>], limits: &Limits, budget: &Budget) -> Result<Tried> {
        budget.check_time()?;
        let rules = self.rules.clone().with_pattern(steps.join(",").parse().expect("each step is well formed"));
        let count = |n: usize| {
            let results = corpus[n].results(Search::new(&rules, limits), self.traps);
            let outside = [Limit::CANCELLED, Limit::TIME, Limit::MEMORY];
            results.limits().find(|limit| outside.contains(limit)).map_or(Ok(()), Err)?;
            Ok(Figures::of(&corpus[n], &results, &Vec::from_iter(0..results.shifting.len()), 0))
        };
        let (mut figures, invalid) = (Figures::default(), corpus.iter().map(|mazes| mazes.invalid).sum());
        studies::try_map(corpus.len(), count)?.iter().for_each(|part| figures.join(part, 0));
        let row = StressRow::of(&rules.pattern.to_string(), invalid, &figures, self.traps);
        let is_eligible = row.solved > 0 && row.solved as f64 / figures.mazes() as f64 >= self.min_share;
        Ok(Tried { steps: steps.clone(), row, is_eligible })
    }
}

impl Tally for Vec<Loaded> {
    fn absorb(&mut self, other: Self) {
        self.extend(other);
    }
}

/// Reads the whole corpus, within the runner's memory limit.
fn load(runner: &Runner, rules: &Rules, input: Input<'_, Maze>) -> Result<Vec<Loaded>> {
    let keep = |chunk: &mut Loaded, kept: &mut Vec<Loaded>| {
        kept.push(std::mem::take(chunk));
        Ok(())
    };
    let mut bytes = 0;
    Reader::open(input, rules, CHUNK_MAZES)?.run(runner, &keep, &mut |kept| {
        bytes += kept.iter().map(Loaded::bytes).sum::<usize>() as u64;
        Ok(runner.limits().start().check_memory(bytes)?)
    })
}
