//! What is counted of each pattern. All of it is whole numbers that add up in any order. Shards store it, so the
//! fields are a stored format: one that version 1 lacked is left out unless a newer option asks for it.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::mazes::{Mazes, Results};
use super::packed::PackedHistogram;
use crate::maze::Trap;
use crate::{Outcome, Size};

/// What one pattern did on some mazes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Figures {
    /// The steps of the solved mazes.
    pub steps: PackedHistogram,
    pub unsolvable: u64,
    pub unknown: u64,
    pub hardest: Option<Solved>,
    /// Mazes with a static way and a shorter shifting one.
    pub beats_static: u64,
    /// Mazes with a shifting way and no static one.
    pub only_shifting: u64,
    pub no_first_move: u64,
    /// Hardest first.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub top: Box<[Solved]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub paired: Option<Box<Paired>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub traps: Option<Box<Traps>>,
}

/// The first traps of the solved mazes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Traps {
    pub steps: PackedHistogram,
    pub safe: u64,
    pub unknown: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Solved {
    pub index: u64,
    pub steps: u64,
}

impl Solved {
    /// Least for the hardest maze, and among equals for the first.
    pub fn place(&self) -> (Reverse<u64>, u64) {
        (Reverse(self.steps), self.index)
    }
}

/// A pattern against the baseline, maze by maze.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Paired {
    /// The mazes in which the pattern is shorter, by the steps that it saves.
    pub shorter: PackedHistogram,
    pub equal: u64,
    pub longer: PackedHistogram,
    pub gained: u64,
    pub lost: u64,
    pub undecided: u64,
}

impl Figures {
    /// Counts those of `mazes` that have these `numbers`, and keeps the `top` hardest.
    pub fn of(mazes: &Mazes<'_>, results: &Results, numbers: &[usize], top: usize) -> Self {
        let (mut figures, mut solved, mut traps) = (Self::default(), Vec::new(), Vec::new());
        for &n in numbers {
            figures.no_first_move += u64::from(mazes.has_no_first_move[n]);
            match results.shifting[n] {
                Outcome::Unsolvable => figures.unsolvable += 1,
                Outcome::Unknown(_) => figures.unknown += 1,
                Outcome::Solved(steps) => {
                    figures.beats_static +=
                        u64::from(matches!(mazes.fixed[n], Outcome::Solved(fixed) if steps < fixed));
                    figures.only_shifting += u64::from(mazes.fixed[n] == Outcome::Unsolvable);
                    solved.push(Solved { index: mazes.indices[n], steps });
                    traps.extend(results.traps.get(n));
                }
            }
        }
        let pairs = numbers.iter().map(|&n| (&results.shifting[n], &mazes.baseline[n]));
        Self {
            steps: PackedHistogram::of(solved.iter().map(|maze| maze.steps).collect()),
            hardest: solved.iter().copied().min_by_key(Solved::place),
            top: hardest_of(solved, top),
            paired: (!mazes.baseline.is_empty()).then(|| Box::new(Paired::of(pairs))),
            traps: (!traps.is_empty()).then(|| Box::new(Traps::of(&traps))),
            ..figures
        }
    }

    pub fn join(&mut self, other: &Self, top: usize) {
        self.steps.join(&other.steps);
        self.unsolvable += other.unsolvable;
        self.unknown += other.unknown;
        self.hardest = self.hardest.into_iter().chain(other.hardest).min_by_key(Solved::place);
        self.beats_static += other.beats_static;
        self.only_shifting += other.only_shifting;
        self.no_first_move += other.no_first_move;
        self.top = hardest_of([&*self.top, &other.top].concat(), top);
        if let Some(other) = &other.paired {
            self.paired.get_or_insert_default().join(other);
        }
        if let Some(other) = &other.traps {
            let own = self.traps.get_or_insert_default();
            own.steps.join(&other.steps);
            own.safe += other.safe;
            own.unknown += other.unknown;
        }
    }

    pub fn mazes(&self) -> u64 {
        self.steps.count() + self.unsolvable + self.unknown
    }
}

fn hardest_of(mut mazes: Vec<Solved>, count: usize) -> Box<[Solved]> {
    if count > 0 {
        mazes.sort_by_key(Solved::place);
    }
    mazes[..count.min(mazes.len())].into()
}

impl Traps {
    fn of(traps: &[Trap]) -> Self {
        let (mut counted, mut steps) = (Self::default(), Vec::new());
        for &trap in traps {
            match trap {
                Trap::After(after) => steps.push(after),
                Trap::Safe => counted.safe += 1,
                Trap::Unknown(_) => counted.unknown += 1,
            }
        }
        Self { steps: PackedHistogram::of(steps), ..counted }
    }
}

impl Paired {
    fn of<'a>(pairs: impl Iterator<Item = (&'a Outcome<u64>, &'a Outcome<u64>)>) -> Self {
        let (mut paired, mut shorter, mut longer) = (Self::default(), Vec::new(), Vec::new());
        for pair in pairs {
            paired.undecided += u64::from(matches!(pair, (Outcome::Unknown(_), _) | (_, Outcome::Unknown(_))));
            match pair {
                (Outcome::Solved(own), Outcome::Solved(base)) if own < base => shorter.push(base - own),
                (Outcome::Solved(own), Outcome::Solved(base)) if own > base => longer.push(own - base),
                (Outcome::Solved(_), Outcome::Solved(_)) => paired.equal += 1,
                (Outcome::Solved(_), _) => paired.gained += 1,
                (_, Outcome::Solved(_)) => paired.lost += 1,
                _ => {}
            }
        }
        Self { shorter: PackedHistogram::of(shorter), longer: PackedHistogram::of(longer), ..paired }
    }

    fn join(&mut self, other: &Self) {
        self.shorter.join(&other.shorter);
        self.longer.join(&other.longer);
        self.equal += other.equal;
        self.gained += other.gained;
        self.lost += other.lost;
        self.undecided += other.undecided;
    }
}

/// What one pattern did on the corpus.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct PatternFigures {
    pub pattern: Box<str>,
    pub invalid: u64,
    #[serde(flatten)]
    pub overall: Figures,
    /// Ascending, if they are asked for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sizes: Vec<(Size, Figures)>,
}

impl PatternFigures {
    pub fn join(&mut self, other: &Self, top: usize) {
        self.invalid += other.invalid;
        self.overall.join(&other.overall, top);
        self.sizes.reserve_exact(other.sizes.len().saturating_sub(self.sizes.len()));
        for (size, figures) in &other.sizes {
            match self.sizes.binary_search_by_key(size, |&(size, _)| size) {
                Ok(at) => self.sizes[at].1.join(figures, top),
                Err(at) => self.sizes.insert(at, (*size, figures.clone())),
            }
        }
    }
}
