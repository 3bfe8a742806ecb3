//! Failures by the options that they came under.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::sort::sort_by_key;
use crate::world::model::World;

/// The failures that have one cause, and the settings that they share.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FailingSettings {
    /// How many placements failed so.
    pub count: u64,
    /// The lowest index among them.
    pub index: u64,
    /// Why that one failed. The others differ from it in numbers at most.
    pub cause: String,
    /// Each option that was drawn for it, with its value. Set these, and the same seed and index fail again.
    pub options: Vec<(String, String)>,
    /// Whether it is Manual that refuses the world, so that `lint` shows it, while a placement can be made here.
    pub is_refusal: bool,
    /// Each option of which these failures have too few of the values for that to be chance, with those values.
    pub shared: Vec<(String, String)>,
    /// The command that repeats these settings, if the report was made by the verb `world stats`.
    pub command: Option<String>,
}

/// Neighbouring values of an option, and how placements fared under them.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Bin {
    /// The lowest and the highest value, in words.
    pub ends: (String, String),
    pub is_number: bool,
    pub placements: u64,
    pub failed: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Cause {
    pub first: FailingSettings,
    /// For each option, the bins that it had in these failures.
    bins: BTreeMap<String, BTreeSet<i64>>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Settings {
    /// The bins of each option, by their lowest value.
    pub bins: BTreeMap<String, BTreeMap<i64, Bin>>,
    /// The causes of failure, by their message without its numbers.
    pub causes: BTreeMap<String, Cause>,
    pub needed: BTreeMap<String, u64>,
}

/// A message without what differs between failures of one kind: its numbers and plurals, what was drawn, and
/// what a last attempt ran into.
fn kind_of(cause: &str) -> String {
    let general =
        [" (in ", "; in the last", "; with "].iter().fold(cause, |text, mark| text.split(mark).next().unwrap_or(text));
    let pieces = general.split('`').enumerate();
    pieces.map(|(n, piece)| piece.replace(|c: char| n % 2 == 0 && (c.is_ascii_digit() || c == 's'), "")).collect()
}

impl Settings {
    /// Adds one placement. A failure has its cause, and whether that is a refusal by Manual.
    pub fn add<'a>(
        &mut self,
        world: &World,
        index: u64,
        needed: impl Iterator<Item = &'a str>,
        failure: Option<(&str, bool)>,
    ) {
        let drawn = || world.options.iter().filter(|option| option.is_drawn);
        let mut one = Self::default();
        one.needed.extend(needed.map(|item| (item.to_owned(), 1)));
        for option in drawn() {
            let (low, high) = option.bin;
            let word = |end: i64| if low == high { option.value.clone() } else { end.to_string() };
            let (ends, failed) = ((word(low), word(high)), failure.is_some().into());
            let bin = Bin { is_number: ends.0 == low.to_string(), ends, placements: 1, failed };
            one.bins.entry(option.name.clone()).or_default().insert(low, bin);
        }
        if let Some((cause, is_refusal)) = failure {
            let options = drawn().map(|option| (option.name.clone(), option.value.clone())).collect();
            let (shared, command, mut bins) = (Vec::new(), None, BTreeMap::<_, BTreeSet<_>>::new());
            drawn().for_each(|option| _ = bins.entry(option.name.clone()).or_default().insert(option.bin.0));
            let first =
                FailingSettings { count: 1, index, cause: cause.to_owned(), options, is_refusal, shared, command };
            one.causes.insert(kind_of(cause), Cause { first, bins });
        }
        self.absorb(one);
    }

    pub fn absorb(&mut self, other: Self) {
        other.needed.into_iter().for_each(|(item, count)| *self.needed.entry(item).or_default() += count);
        for (option, bins) in other.bins {
            let own = self.bins.entry(option).or_default();
            for (low, bin) in bins {
                let (placements, failed) = own.get(&low).map_or((0, 0), |known| (known.placements, known.failed));
                own.insert(low, Bin { placements: placements + bin.placements, failed: failed + bin.failed, ..bin });
            }
        }
        for (kind, cause) in other.causes {
            let Some(known) = self.causes.get_mut(&kind) else {
                self.causes.insert(kind, cause);
                continue;
            };
            let count = known.first.count + cause.first.count;
            cause.bins.into_iter().for_each(|(option, bins)| known.bins.entry(option).or_default().extend(bins));
            if cause.first.index < known.first.index {
                known.first = cause.first;
            }
            known.first.count = count;
        }
    }

    /// The commonest first.
    pub fn failing(&self) -> Vec<FailingSettings> {
        let describe = |cause: &Cause| {
            let narrowed = cause.bins.iter().filter_map(|(option, met)| {
                Some((option.clone(), shared_values(self.bins.get(option)?, met, cause.first.count)?))
            });
            FailingSettings { shared: narrowed.collect(), ..cause.first.clone() }
        };
        let mut failing: Vec<_> = self.causes.values().map(describe).collect();
        sort_by_key(&mut failing, |settings| settings.index);
        sort_by_key(&mut failing, |settings| std::cmp::Reverse(settings.count));
        failing
    }
}

/// The values of an option in `failures` failures, if they are too few of those drawn for that to be chance. Numbers
/// are given from the lowest to the highest.
fn shared_values(bins: &BTreeMap<i64, Bin>, met: &BTreeSet<i64>, failures: u64) -> Option<String> {
    const MOST_LIKELY: f64 = 0.02;
    let is_range = bins.values().all(|bin| bin.is_number);
    let between = bins.range(met.first()?..=met.last()?).filter(|(low, _)| is_range || met.contains(low));
    let inside: Vec<&Bin> = between.map(|(_, bin)| bin).collect();
    let drawn: u64 = bins.values().map(|bin| bin.placements).sum();
    let share = inside.iter().map(|bin| bin.placements).sum::<u64>() as f64 / drawn as f64;
    // By chance, all the failures might as well have fallen in any other such set of values.
    let left_out = bins.len() - inside.len();
    let choices = if is_range { 2 } else { inside.len().min(left_out) };
    let other_sets: f64 = (0..choices).map(|_| bins.len() as f64).product();
    let chance = (0..failures.min(100_000)).fold(other_sets, |chance, _| chance * share);
    (left_out > 0 && chance < MOST_LIKELY).then(|| match is_range {
        true => span(&inside[0].ends.0, &inside[inside.len() - 1].ends.1),
        false => inside.iter().map(|bin| span(&bin.ends.0, &bin.ends.1)).collect::<Vec<_>>().join(","),
    })
}

pub(super) fn span(low: &str, high: &str) -> String {
    if low == high { low.to_owned() } else { format!("{low}..{high}") }
}
