//! The report of a stress test. Shards store it, so its fields are a stored format.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Outcome;
use crate::batch::histogram::Histogram;
use crate::batch::part::Tally;
use crate::batch::shard::Report;
use crate::batch::{Format, table};
use crate::maze::Maze;
use crate::text::{counted, printable};

/// What one pattern did.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Figures {
    pub pattern: String,
    /// Of the solved mazes.
    pub steps: Histogram,
    pub unsolvable: u64,
    pub unknown: u64,
    pub invalid: u64,
    pub hardest: Option<Hardest>,
    /// Mazes with a static way and a shorter shifting one.
    pub beats_static: u64,
    /// Mazes with a shifting way and no static one.
    pub only_shifting: u64,
    pub no_first_move: u64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Hardest {
    pub index: u64,
    steps: u64,
}

impl Figures {
    /// Counts a maze, and tells whether it is the hardest so far.
    #[inline]
    pub fn add(&mut self, index: u64, fixed: &Outcome<u64>, shifting: &Outcome<u64>) -> bool {
        match *shifting {
            Outcome::Unsolvable => self.unsolvable += 1,
            Outcome::Unknown(_) => self.unknown += 1,
            Outcome::Solved(steps) => {
                self.steps.add(steps);
                self.beats_static += u64::from(matches!(*fixed, Outcome::Solved(fixed) if steps < fixed));
                self.only_shifting += u64::from(*fixed == Outcome::Unsolvable);
                return self.keep_if_harder(Hardest { index, steps });
            }
        }
        false
    }

    fn keep_if_harder(&mut self, maze: Hardest) -> bool {
        let wins = self.hardest.is_none_or(|held| (maze.steps, held.index) > (held.steps, maze.index));
        if wins {
            self.hardest = Some(maze);
        }
        wins
    }

    fn row(&self) -> Value {
        json!({
            "pattern": self.pattern,
            "solved": self.steps.count(),
            "unsolvable": self.unsolvable,
            "unknown": self.unknown,
            "min": self.steps.min(),
            "median": self.steps.percentile(50),
            "p95": self.steps.percentile(95),
            "max": self.steps.max(),
            "mean": self.steps.mean(),
            "hardest": self.hardest.map(|hardest| hardest.index),
            "beats_static": self.beats_static,
            "only_shifting": self.only_shifting,
            "no_first_move": self.no_first_move,
            "invalid": self.invalid,
        })
    }
}

/// The column that orders a [`StressReport`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Rank {
    /// The mazes solved.
    Solved,
    /// The mazes with no way.
    Unsolvable,
    /// The mazes that met a limit.
    Unknown,
    /// The fewest steps.
    Min,
    /// The median of the steps.
    Median,
    /// The 95th percentile of the steps.
    P95,
    /// The most steps.
    Max,
    /// The mean of the steps.
    #[default]
    Mean,
    /// The mazes with a static way and a shorter shifting one.
    BeatsStatic,
    /// The mazes with a shifting way and no static one.
    OnlyShifting,
}

impl Rank {
    fn column(self) -> String {
        json!(self).as_str().unwrap_or_default().to_owned()
    }
}

/// The parts of a command that shows one maze of the corpus, for the end of a report's text.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Recall {
    /// What comes before the index. If it is empty, no command is given.
    pub before: String,
    /// What comes between the index and the pattern.
    pub after: String,
    /// What comes after the pattern.
    pub flags: String,
    /// The corpus came through a pipe.
    pub needs_input: bool,
}

/// What each pattern of a [`Stress`](super::Stress) test did.
#[derive(Serialize, Deserialize)]
pub struct StressReport {
    /// In the order given.
    pub(super) patterns: Vec<Figures>,
    pub(super) rank: Rank,
    pub(super) reverse: bool,
    pub(super) recall: Recall,
    #[serde(skip)]
    pub(super) hardest: BTreeMap<u64, Arc<Maze>>,
}

impl StressReport {
    /// The figures of each pattern in the order given, as JSON objects.
    pub fn rows(&self) -> Vec<Value> {
        self.patterns.iter().map(Figures::row).collect()
    }

    /// Each pattern's hardest maze with its index, if they were kept.
    pub fn hardest_mazes(&self) -> impl Iterator<Item = (u64, &Maze)> {
        self.hardest.iter().map(|(&index, maze)| (index, &**maze))
    }

    /// Ties keep the order given, and patterns without the figure come last.
    pub(super) fn ranked(&self) -> Vec<&Figures> {
        let (column, sign) = (self.rank.column(), if self.reverse { 1.0 } else { -1.0 });
        let key = |figures: &Figures| figures.row()[&column].as_f64().map_or(f64::INFINITY, |value| sign * value);
        let mut keyed: Vec<_> = self.patterns.iter().map(|figures| (key(figures), figures)).collect();
        keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
        keyed.into_iter().map(|(_, figures)| figures).collect()
    }

    pub(super) fn order(&self) -> String {
        format!("ranked by {}, {} first", self.rank.column(), if self.reverse { "lowest" } else { "highest" })
    }

    fn write_text(&self, out: &mut Vec<u8>) {
        let Some(first) = self.patterns.first() else { return };
        let mazes = counted(first.steps.count() + first.unsolvable + first.unknown, "maze");
        let heading = format!("{} on {mazes}, {}", counted(self.patterns.len(), "pattern"), self.order());
        out.extend(format!("{heading}\n\n").bytes());
        let in_table = |figures: &Figures| {
            let mut row = figures.row();
            row["mean"] = figures.steps.mean().map(|mean| format!("{mean:.1}")).into();
            // These are the same for every pattern, and follow the table.
            row.as_object_mut()
                .into_iter()
                .for_each(|row| row.retain(|key, _| key != "no_first_move" && key != "invalid"));
            row
        };
        table::write(Format::Text, &self.ranked().into_iter().map(in_table).collect::<Vec<_>>(), out);
        out.extend(format!("\nNo first move under any pattern: {}.\n", counted(first.no_first_move, "maze")).bytes());
        if first.invalid > 0 {
            out.extend(format!("Invalid, and left out: {}.\n", counted(first.invalid, "maze")).bytes());
        }
        let hardest = self.patterns.iter().rev().filter_map(|figures| Some((figures.hardest?, &figures.pattern)));
        if let Some((Hardest { index, steps }, pattern)) = hardest.max_by_key(|(hardest, _)| hardest.steps) {
            let Recall { before, after, flags, needs_input } = &self.recall;
            let how = if *needs_input { "To see it, give the same input to" } else { "To see it" };
            let command = format!("{} ‹index› {index}{after} ‹pattern› {pattern}{flags}", printable(before));
            let steps = counted(steps, "step");
            out.extend(format!("Hardest: maze {index}, {steps} under {pattern}\n").bytes());
            if !before.is_empty() {
                out.extend(format!("{how}:\n  {command}\n").bytes());
            }
        }
    }
}

impl Report for StressReport {
    const KIND: &str = "maze stress";

    fn join(&mut self, other: Self) {
        for (own, other) in self.patterns.iter_mut().zip(other.patterns) {
            own.steps.absorb(other.steps);
            own.unsolvable += other.unsolvable;
            own.unknown += other.unknown;
            own.invalid += other.invalid;
            own.beats_static += other.beats_static;
            own.only_shifting += other.only_shifting;
            own.no_first_move += other.no_first_move;
            if let Some(hardest) = other.hardest {
                own.keep_if_harder(hardest);
            }
        }
    }

    fn write(&self, format: Format, out: &mut Vec<u8>) {
        match format {
            Format::Text => self.write_text(out),
            _ => table::write(format, &self.rows(), out),
        }
    }
}
