//! The whole state space of each level, for those who design them.

use num_bigint::BigUint;

use super::engine::{Effort, Reach, Retrograde, in_task};
use super::model::Level;
use super::model::start::Start;
use super::parse;
use super::parse::LAYOUT;
use super::solve::explain_loss;
use crate::batch::chunk::Record;
use crate::batch::table::rounded;
use crate::batch::{Fields, Layout, Solve, Task, Verdict};
use crate::text::counted;
use crate::{Error, Limit, Outcome};

/// Counts the positions that can be reached in each level, playing on past wins.
///
/// ```
/// use puzzlemill::batch::{Solve, Task};
/// use puzzlemill::golem::{self, Explorer};
///
/// let found = Explorer::default().solve(&golem::parse(golem::EXAMPLE)?, &mut Task::new(Default::default()))?;
/// assert_eq!(found?.states(), 3868);
/// # Ok::<(), puzzlemill::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Explorer {
    start: Start,
    count_solutions: bool,
    dead: bool,
    hardest: bool,
}

/// What an [`Explorer`] found of one level.
pub struct Exploration {
    reach: Reach,
    /// The moves of a shortest solution if there is one, and the number of such solutions.
    solutions: Option<(Option<usize>, BigUint)>,
    retrograde: Option<Retrograde>,
}

impl Solve for Explorer {
    type Puzzle = Level;
    type Answer = Result<Exploration, Limit>;

    fn layout(&self) -> Layout {
        LAYOUT
    }

    fn parse(&self, text: &str) -> Result<Level, Error> {
        parse::parse(text)
    }

    /// A search hands itself back once it outgrows a core.
    fn shared_memory(&self) -> u64 {
        u64::MAX
    }

    fn columns(&self) -> Vec<&'static str> {
        let Self { count_solutions, dead, hardest, .. } = *self;
        let groups: [(bool, &[&str]); 5] = [
            (true, &["states", "depth", "layers"]),
            (count_solutions, &["shortest", "count"]),
            (dead, &["dead", "dead_share"]),
            (dead || hardest, &["placements", "winnable"]),
            (hardest, &["hardest", "hardest_moves"]),
        ];
        groups.into_iter().filter(|group| group.0).flat_map(|group| group.1).copied().collect()
    }

    fn measure(&self) -> Option<&'static str> {
        Some("depth")
    }

    fn solve(&self, level: &Level, task: &mut Task<'_>) -> Result<Self::Answer, Error> {
        let level = self.start.apply(level)?;
        let found = in_task(task, |effort| self.search(&level, effort));
        if found.as_ref().is_ok_and(|found| !found.is_solvable()) {
            explain_loss(&self.start, task);
        }
        Ok(found)
    }

    fn verdict(&self, level: &Level, found: &Self::Answer) -> Verdict {
        let depth = found.as_ref().map(|found| found.is_solvable().then(|| found.depth())).map_err(|&limit| limit);
        Verdict::new(Outcome::of(depth).status(), level.size(), depth.ok().flatten())
    }

    fn write_text(&self, level: &Level, found: &Self::Answer, out: &mut Vec<u8>) {
        out.extend(found.as_ref().map_or("unknown".to_owned(), |found| found.text(level, self.hardest)).bytes());
    }

    fn write_fields(&self, level: &Level, found: &Self::Answer, fields: &mut Fields<'_>) {
        found.iter().for_each(|found| found.write(level, self.hardest, fields));
    }

    fn read(&self, record: &Record<'_>) -> Result<Level, Error> {
        parse::read(record.text)
    }
}

impl Explorer {
    /// Explores from `start`. A level that does not allow it is invalid.
    #[must_use]
    pub fn with_start(self, start: Start) -> Self {
        Self { start, ..self }
    }

    /// Whether to count the shortest solutions.
    #[must_use]
    pub fn with_count(self, count: bool) -> Self {
        Self { count_solutions: count, ..self }
    }

    /// Whether to count the reachable positions that can no longer be won.
    #[must_use]
    pub fn with_dead(self, dead: bool) -> Self {
        Self { dead, ..self }
    }

    /// Whether to find the placement of the pieces with the longest solution.
    #[must_use]
    pub fn with_hardest(self, hardest: bool) -> Self {
        Self { hardest, ..self }
    }

    fn search(&self, level: &Level, effort: Effort) -> Result<Exploration, Limit> {
        let watch = effort.watch;
        let (reach, retrograde) = if self.dead {
            effort.on_engine(level, |engine| {
                Ok::<_, Limit>((engine.explore(watch)?, Some(engine.retrograde_with_dead(watch)?)))
            })?
        } else {
            let reach = effort.explore(level)?;
            (reach, self.hardest.then(|| effort.on_engine(level, |engine| engine.retrograde(watch))).transpose()?)
        };
        let solutions = match (self.count_solutions, reach.has_win) {
            (false, _) => None,
            (true, false) => Some((None, BigUint::ZERO)),
            (true, true) => Some(effort.on_engine(level, |engine| engine.count_solutions(watch))?),
        };
        Ok(Exploration { reach, solutions, retrograde })
    }
}

impl Exploration {
    /// Whether a win can be reached.
    pub fn is_solvable(&self) -> bool {
        self.reach.has_win
    }

    /// The positions that are reached in 0, 1, 2... moves and no fewer.
    pub fn layers(&self) -> &[u64] {
        &self.reach.layers
    }

    /// The number of shortest solutions, if they were counted.
    pub fn count(&self) -> Option<&BigUint> {
        self.solutions.as_ref().map(|(_, count)| count)
    }

    /// The reachable positions that can no longer be won, if they were counted.
    pub fn dead(&self) -> Option<u64> {
        self.retrograde.as_ref()?.dead
    }

    /// The placements of the pieces that can be won, if dead or hardest ones were sought.
    pub fn winnable(&self) -> Option<u64> {
        self.retrograde.as_ref().map(|found| found.winnable)
    }

    /// The explored `level` with the placement that takes the most moves, and their number, if that was asked for.
    pub fn hardest(&self, level: &Level) -> Option<(Level, usize)> {
        self.retrograde.as_ref().map(|found| (level.starting_at(found.hardest.0.clone()), found.hardest.1))
    }

    /// The positions that can be reached.
    pub fn states(&self) -> u64 {
        self.reach.layers.iter().sum()
    }

    /// The moves to the farthest of them.
    pub fn depth(&self) -> u64 {
        self.reach.layers.len() as u64 - 1
    }

    fn share(&self, states: u64) -> f64 {
        states as f64 / self.states() as f64
    }

    fn text(&self, level: &Level, has_hardest: bool) -> String {
        let verdict = if self.reach.has_win { "solvable" } else { "unsolvable" };
        let mut text = format!("{}, depth {}, {verdict}", counted(self.states(), "state"), self.depth());
        text += "\n  by depth:";
        self.reach.layers.iter().for_each(|&states| text.extend([" ", itoa::Buffer::new().format(states)]));
        if let Some((moves, count)) = &self.solutions {
            let length = moves.map(|moves| format!(", of {}", counted(moves, "move"))).unwrap_or_default();
            text += &format!("\n  shortest solutions: {count}{length}");
        }
        if let Some(dead) = self.dead() {
            text += &format!("\n  can no longer be won: {dead} ({:.1}%)", 100.0 * self.share(dead));
        }
        if let Some(Retrograde { winnable, hardest: (position, moves), .. }) = &self.retrograde {
            text += &format!("\n  placements that can be won: {winnable} of {}", level.placements());
            if has_hardest {
                text += &format!("\n  hardest: {}, in {}", level.spots(position), counted(*moves, "move"));
            }
        }
        text
    }

    fn write(&self, level: &Level, has_hardest: bool, fields: &mut Fields<'_>) {
        fields.number("states", self.states());
        fields.number("depth", self.depth());
        fields.value("layers", &self.reach.layers);
        if let Some((moves, count)) = &self.solutions {
            fields.optional("shortest", moves.map(|moves| moves as u64));
            fields.word("count", count.to_string().as_bytes());
        }
        if let Some(dead) = self.dead() {
            fields.number("dead", dead);
            fields.value("dead_share", &rounded(self.share(dead), 4));
        }
        if let Some(Retrograde { winnable, hardest: (position, moves), .. }) = &self.retrograde {
            fields.value("placements", &level.placements());
            fields.number("winnable", *winnable);
            if has_hardest {
                fields.text("hardest", &level.spots(position));
                fields.number("hardest_moves", *moves as u64);
            }
        }
    }
}
