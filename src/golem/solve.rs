//! Levels in bulk.

use super::engine::{Effort, in_task};
use super::model::start::Start;
use super::model::{Level, Move};
use super::parse::LAYOUT;
use super::parse::notation::push_spoken;
use super::{judge, parse, picture};
use crate::batch::{Claim, Fields, Judgement, Layout, Picture, Solve, Task, Verdict};
use crate::search::bfs::Storage;
use crate::{Error, Medium, Outcome, Pen};

/// Finds shortest solutions for a [`Runner`](crate::batch::Runner).
///
/// ```
/// use puzzlemill::batch::{Input, Runner};
/// use puzzlemill::golem;
///
/// let summary = Runner::new().summarise(&golem::Solver::default(), Input::text(golem::EXAMPLE))?;
/// assert_eq!(summary.overall().measures.max(), Some(12));
/// # Ok::<(), puzzlemill::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    start: Start,
    steps: Option<Pen>,
    hashing: bool,
}

impl Solver {
    /// Solves on from `start`. A level that does not allow it is invalid.
    #[must_use]
    pub fn with_start(self, start: Start) -> Self {
        Self { start, ..self }
    }

    /// Writes the board after each move, if a pen is given.
    #[must_use]
    pub fn with_steps(self, steps: Option<Pen>) -> Self {
        Self { steps, ..self }
    }

    /// Whether to keep every visited set in hash tables, even where bit tables would be faster.
    #[must_use]
    pub(super) fn with_hashing(self, hashing: bool) -> Self {
        Self { hashing, ..self }
    }

    fn search(&self, level: &Level, task: &Task<'_>) -> Outcome<Vec<Move>> {
        let storage = if self.hashing { Storage::Hashed } else { Storage::Auto };
        Outcome::of(in_task(task, |effort| Effort { storage, ..effort }.solve(level)))
    }
}

impl Solve for Solver {
    type Puzzle = Level;
    type Answer = Outcome<Vec<Move>>;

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

    fn solve(&self, level: &Level, task: &mut Task<'_>) -> Result<Self::Answer, Error> {
        let level = self.start.apply(level)?;
        self.steps.map_or(Ok(()), |_| picture::check_size(&level))?;
        let outcome = self.search(&level, task);
        if outcome == Outcome::Unsolvable {
            explain_loss(&self.start, task);
        }
        Ok(outcome)
    }

    fn verdict(&self, level: &Level, outcome: &Self::Answer) -> Verdict {
        let measure = if let Outcome::Solved(moves) = outcome { Some(moves.len() as u64) } else { None };
        Verdict::new(outcome.status(), level.size(), measure)
    }

    fn write_text(&self, level: &Level, outcome: &Self::Answer, out: &mut Vec<u8>) {
        let Outcome::Solved(moves) = outcome else { return out.extend_from_slice(outcome.word().as_bytes()) };
        push_spoken(moves, out);
        if let Some(pen) = self.steps
            && let Ok(level) = self.start.apply(level)
        {
            out.extend_from_slice(format!("\n\n{}\n", picture::frames(&level, moves, pen)).as_bytes());
        }
    }

    fn columns(&self) -> Vec<&'static str> {
        ["moves"].into_iter().chain(self.steps.map(|_| "steps")).collect()
    }

    fn write_fields(&self, level: &Level, outcome: &Self::Answer, fields: &mut Fields<'_>) {
        let Outcome::Solved(moves) = outcome else { return };
        fields.word("moves", &moves.iter().map(|step| step.letter() as u8).collect::<Vec<_>>());
        if let Some(Ok(level)) = self.steps.map(|_| self.start.apply(level)) {
            let positions = picture::positions(&level, moves);
            fields.value("steps", &positions.iter().map(|position| level.spots(position)).collect::<Vec<_>>());
        }
    }

    fn measure(&self) -> Option<&'static str> {
        Some("moves")
    }

    fn judge(&self, level: &Level, claim: Claim<'_>) -> Result<Judgement, Error> {
        Ok(Judgement::of(judge::check(&*self.start.apply(level)?, claim)))
    }

    fn picture(&self, level: &Level, medium: Medium, task: &mut Task<'_>) -> Result<Picture, Error> {
        let level = self.start.apply(level)?;
        picture::check_size(&level)?;
        let outcome = self.search(&level, task);
        let text = match medium {
            Medium::Terminal(pen) => picture::terminal(&level, &outcome, self.steps.is_some(), pen),
            Medium::Svg => picture::picture(&level, &outcome),
        };
        Ok(Picture::new(text, outcome.status()))
    }
}

/// Tells a player who is partway through a level that it is lost.
pub(super) fn explain_loss(start: &Start, task: &mut Task<'_>) {
    task.advise(|| start.is_given().then(|| "this position can no longer be won: start the level again".to_owned()));
}
