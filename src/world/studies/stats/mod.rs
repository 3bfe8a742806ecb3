//! How a world fills: over many seeds, over many settings, or over another randomizer's placements.

mod bias;
mod chart;
mod counts;
mod gather;
mod report;
mod settings;

use serde::{Deserialize, Serialize};

pub use self::bias::Bias;
use self::counts::Counts;
pub use self::settings::FailingSettings;
use self::settings::Settings;
use crate::batch::Histogram;
use crate::sort::sort_by_key;
use crate::world::model::{Id, World};
use crate::{Error, Limit};

/// How a world fills: its failures, its depth, the items that it needs, and its biases.
#[derive(Clone, Serialize, Deserialize)]
pub struct Stats {
    // The figures carry the world's names, since `merge` has no world to look them up in.
    items: Vec<String>,
    locations: Vec<Place>,
    counts: Counts,
    top: Option<usize>,
    /// Whether the run was cancelled, so that only the first placements are counted.
    #[serde(skip)]
    pub(crate) is_partial: bool,
}

#[derive(Clone, Serialize, Deserialize)]
struct Place {
    name: String,
    is_free: bool,
    forbidden: Vec<Id>,
}

impl Stats {
    fn new(world: &World, (counts, is_partial): (Counts, bool)) -> Self {
        let place = |(at, name): (Id, &str)| Place {
            name: name.to_owned(),
            is_free: world.is_free(at),
            forbidden: world.forbidden_at(at).to_vec(),
        };
        let locations = (0..).zip(world.locations()).map(place).collect();
        Self { items: world.items().map(str::to_owned).collect(), locations, counts, top: None, is_partial }
    }

    fn whole(self) -> Result<Self, Error> {
        if self.is_partial { Err(Limit::CANCELLED.into()) } else { Ok(self) }
    }

    /// Lists just this many of the strongest biases, or of the causes of failure. By default text lists 10, and other formats all.
    #[must_use]
    pub fn with_top(self, top: Option<usize>) -> Self {
        Self { top, ..self }
    }

    fn item(&self, item: Id) -> &str {
        self.items.get(item as usize).map_or("", String::as_str)
    }

    fn location(&self, location: Id) -> &str {
        self.locations.get(location as usize).map_or("", |place| &place.name)
    }

    /// Keeps with each of [`Stats::failing_settings`] the command that repeats it, for the report and its shards.
    #[must_use]
    pub(crate) fn with_commands(mut self, command: impl Fn(&FailingSettings) -> String) -> Self {
        let causes = self.counts.settings.iter_mut().flat_map(|settings| settings.causes.values_mut());
        causes.for_each(|cause| cause.first.command = Some(command(&cause.first)));
        self
    }

    /// The placements that were made or read, and in which all that was asked for can be reached.
    pub fn passed(&self) -> u64 {
        self.counts.passed
    }

    /// The placements that could not be made, or in which something is out of reach.
    pub fn failed(&self) -> u64 {
        self.counts.failed
    }

    /// The placements that could not be read.
    pub fn invalid(&self) -> u64 {
        self.counts.invalid
    }

    /// The fills that succeeded, but not at the first attempt.
    pub fn retried(&self) -> u64 {
        self.counts.retried
    }

    /// The lowest indices of those that failed, up to 10,000.
    pub fn failing(&self) -> &[u64] {
        &self.counts.failing
    }

    /// Why the first of [`Stats::failing`] failed.
    pub fn first_failure(&self) -> Option<&str> {
        self.counts.first_failure.as_ref().map(|(_, why)| &**why)
    }

    /// The goal's sphere in each placement that can be beaten.
    pub fn depth(&self) -> &Histogram {
        &self.counts.depth
    }

    /// Each item, with the placements that can be beaten, but not without it. The most needed come first.
    pub fn needed(&self) -> Vec<(&str, u64)> {
        let by_name =
            self.counts.settings.iter().flat_map(|settings| &settings.needed).map(|(item, &count)| (&**item, count));
        let mut needed: Vec<_> =
            self.counts.needed.iter().map(|(&item, &count)| (self.item(item), count)).chain(by_name).collect();
        sort_by_key(&mut needed, |&(_, count)| std::cmp::Reverse(count));
        needed
    }

    /// The failures of [`Stats::of_random_options`] by cause, the commonest first.
    pub fn failing_settings(&self) -> Vec<FailingSettings> {
        self.counts.settings.as_ref().map(Settings::failing).unwrap_or_default()
    }
}
