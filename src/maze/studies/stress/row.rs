//! The statistics of one pattern, worked out from what was counted.

use serde::{Serialize, Serializer};

use super::figures::{Figures, Paired, Traps};
use super::interval::{self, rounded};
use crate::Size;
use crate::batch::{Counts, table};

/// A mean of fewer mazes than this is marked: steps are skewed, so its interval is then only a rough guide.
pub(crate) const FEW_MAZES: u64 = 30;

/// One row of a [`StressReport`](super::StressReport). It serialises as the record that the command prints.
///
/// Steps are taken over the solved mazes, and are `None` if there are none. Intervals are for 95%.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct StressRow {
    /// The pattern, spelt out.
    pub pattern: String,
    /// The size of the mazes, in a report by size.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "both_sides")]
    pub size: Option<Size>,
    /// The mazes with a way.
    pub solved: u64,
    /// The mazes that are proved to have none.
    pub unsolvable: u64,
    /// The mazes that met a limit.
    pub unknown: u64,
    /// The fewest steps.
    pub min: Option<u64>,
    /// The median of the steps, by nearest rank.
    pub median: Option<u64>,
    /// Their 95th percentile.
    pub p95: Option<u64>,
    /// The most steps.
    pub max: Option<u64>,
    /// The mean of the steps, to three decimals.
    pub mean: Option<f64>,
    /// The first index that takes `max`.
    pub hardest: Option<u64>,
    /// The mazes with a static way and a shorter shifting one.
    pub beats_static: u64,
    /// The mazes with a shifting way and no static one.
    pub only_shifting: u64,
    /// The mazes whose start connects to nothing.
    pub no_first_move: u64,
    /// The invalid mazes of the whole corpus, since they have no size.
    pub invalid: u64,
    /// The solved share of the valid mazes, if there are any.
    pub share: Option<f64>,
    /// Wilson's lower bound for the solvable share. An unknown maze counts as unsolvable here.
    pub share_low: Option<f64>,
    /// The upper bound. An unknown maze counts as solvable here.
    pub share_high: Option<f64>,
    /// Student's lower bound for the mean, but at least 0. It takes two solved mazes.
    pub mean_low: Option<f64>,
    /// The upper bound.
    pub mean_high: Option<f64>,
    /// The traps of the solved mazes, if they were asked for.
    #[serde(flatten)]
    pub safety: Option<Safety>,
    /// The comparison with the baseline, if there is one.
    #[serde(flatten)]
    pub comparison: Option<Comparison>,
    /// The hardest mazes as index and steps, if they were asked for. Ties go by index.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub top: Option<Vec<(u64, u64)>>,
    /// The pattern's place in the ranking, from 1 and within its size, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank: Option<u64>,
    /// Whether the run was cancelled, so that only the first mazes are counted.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
}

/// The solved mazes of a row, by whether a walker can be trapped in them.
///
/// The steps to the first trap are taken over the `trapped` mazes, and are `None` if there are none.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Safety {
    /// The mazes in which no walker is ever trapped.
    pub safe: u64,
    /// The mazes that have both a way and a trap.
    pub trapped: u64,
    /// The mazes whose search for a trap met a limit.
    pub trap_unknown: u64,
    /// The fewest steps to a first trap.
    pub trap_min: Option<u64>,
    /// The median of those steps, by nearest rank.
    pub trap_median: Option<u64>,
    /// Their 95th percentile.
    pub trap_p95: Option<u64>,
    /// The most steps to a first trap.
    pub trap_max: Option<u64>,
    /// The mean of those steps, to three decimals.
    pub trap_mean: Option<f64>,
}

impl Safety {
    fn of(traps: &Traps) -> Self {
        let steps = traps.steps.unpack();
        Self {
            safe: traps.safe,
            trapped: steps.count(),
            trap_unknown: traps.unknown,
            trap_min: steps.min(),
            trap_median: steps.percentile(50),
            trap_p95: steps.percentile(95),
            trap_max: steps.max(),
            trap_mean: steps.mean(),
        }
    }

    /// Whether `trap_mean` rests on fewer than 30 mazes.
    pub fn rests_on_few(&self) -> bool {
        (1..FEW_MAZES).contains(&self.trapped)
    }
}

/// A pattern against the baseline, maze by maze.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The mazes that both solve, and this pattern in fewer steps.
    pub shorter: u64,
    /// The mazes that both patterns solve in as many steps.
    pub equal: u64,
    /// The mazes that both patterns solve, and this one in more steps.
    pub longer: u64,
    /// The mean of its steps less the baseline's, over the mazes that both solve.
    pub difference: Option<f64>,
    /// Student's lower bound for that mean. It takes two such mazes.
    pub difference_low: Option<f64>,
    /// The upper bound.
    pub difference_high: Option<f64>,
    /// The mazes that only this pattern solves.
    pub gained: u64,
    /// The mazes that only the baseline solves.
    pub lost: u64,
    /// The mazes on which either met a limit. A higher limit may move them into or out of `gained` and `lost`.
    pub undecided: u64,
}

/// The share of `hits` and the ends of its interval, as [`Counts::share`] gives them.
pub(super) fn share(hits: u64, misses: u64, unknown: u64) -> [Option<f64>; 3] {
    let mut counts = Counts::default();
    (counts.solved, counts.unsolvable, counts.unknown) = (hits, misses, unknown);
    counts.share().map_or([None; 3], |share| share.map(Some))
}

/// A size as `20x17`, even if it is square.
pub(crate) fn sides(size: Size) -> String {
    format!("{}x{}", size.width, size.height)
}

fn both_sides<S: Serializer>(size: &Option<Size>, serializer: S) -> Result<S::Ok, S::Error> {
    size.map(sides).serialize(serializer)
}

impl StressRow {
    /// The figures that every report has, and those of traps if it is `with_traps`.
    pub(crate) fn of(pattern: &str, invalid: u64, figures: &Figures, with_traps: bool) -> Self {
        let &Figures { unsolvable, unknown, beats_static, only_shifting, no_first_move, .. } = figures;
        let (steps, solved) = (figures.steps.unpack(), figures.steps.count());
        let [share, share_low, share_high] =
            share(solved, unsolvable, unknown).map(|share| Some(table::rounded(share?, 4)));
        let ends = interval::mean(figures.steps.bins().map(|(steps, times)| (steps.into(), times))).and_then(|m| m.1);
        Self {
            pattern: pattern.to_owned(),
            size: None,
            solved,
            unsolvable,
            unknown,
            min: steps.min(),
            median: steps.percentile(50),
            p95: steps.percentile(95),
            max: steps.max(),
            mean: steps.mean(),
            hardest: figures.hardest.map(|hardest| hardest.index),
            beats_static,
            only_shifting,
            no_first_move,
            invalid,
            share,
            share_low,
            share_high,
            mean_low: ends.map(|[low, _]| rounded(low.max(0.0))),
            mean_high: ends.map(|[_, high]| rounded(high)),
            safety: with_traps.then(|| Safety::of(figures.traps.as_deref().unwrap_or(&Traps::default()))),
            comparison: None,
            top: None,
            rank: None,
            partial: false,
        }
    }

    /// Whether `mean` rests on fewer than 30 mazes.
    pub fn rests_on_few(&self) -> bool {
        (1..FEW_MAZES).contains(&self.solved)
    }
}

impl Comparison {
    pub(crate) fn of(paired: &Paired) -> Self {
        let &Paired { equal, gained, lost, undecided, .. } = paired;
        let shorter = paired.shorter.bins().map(|(steps, times)| (-i128::from(steps), times));
        let longer = paired.longer.bins().map(|(steps, times)| (i128::from(steps), times));
        let (mean, ends) = interval::mean(shorter.chain([(0, equal)]).chain(longer)).unzip();
        let [difference_low, difference_high] = [0, 1].map(|n| ends.flatten().map(|ends| rounded(ends[n])));
        let (shorter, longer, difference) = (paired.shorter.count(), paired.longer.count(), mean.map(rounded));
        Self { shorter, equal, longer, difference, difference_low, difference_high, gained, lost, undecided }
    }

    /// Whether `difference` rests on fewer than 30 mazes.
    pub fn rests_on_few(&self) -> bool {
        (1..FEW_MAZES).contains(&(self.shorter + self.equal + self.longer))
    }
}
