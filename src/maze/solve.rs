//! Mazes in bulk. A chunk is read whole before any of it is solved, so that its mazes can share vectors.

use std::cell::Cell;

use super::engine::{Search, Steps, Trap};
use super::model::{Batch, Grid};
use super::parse::{LAYOUT, read_into};
use super::{Maze, Rules, judge, parse, picture};
use crate::batch::answers::Answers;
use crate::batch::chunk::{Chunk, Record};
use crate::batch::{self, Claim, Fields, Judgement, Layout, Picture, Solve, Task, Verdict};
use crate::simd::Simd;
use crate::{Error, Limits, Medium, Outcome, Size, text};

/// Runs `work` with this thread's reusable batch, which starts empty.
pub(super) fn with_batch(work: impl FnOnce(&mut Batch)) {
    thread_local!(static SPARE: Cell<Batch> = Cell::default());
    let mut batch = SPARE.take();
    batch.clear();
    work(&mut batch);
    SPARE.set(batch);
}

/// Adds the valid mazes of `chunk` to `batch`, and gives every record with its error, if it has one.
pub(super) fn read_chunk<'a>(chunk: &'a Chunk, rules: &Rules, batch: &mut Batch) -> Vec<(Record<'a>, Option<Error>)> {
    let (simd, mut records) = (Simd::current(), Vec::with_capacity(chunk.len()));
    for record in chunk.records() {
        let read = read_into(batch, record.padded(), record.text.len(), simd)
            .and_then(|size| rules.check(size).inspect_err(|_| batch.pop()));
        records.push((record, read.err()));
    }
    records
}

/// Finds the fewest steps for a [`Runner`](crate::batch::Runner). A maze that lacks the start or the exit is invalid.
///
/// ```
/// use puzzlemill::batch::{Corpus, Input, Runner};
/// use puzzlemill::maze::{Generator, Kind, Rules, Solver};
///
/// let (solver, planted) = (Solver::new(Rules::default()), Generator::new(Kind::Planted));
/// let summary = Runner::new().summarise(&solver, Input::drawn(&planted, Corpus::new(20, 100, 1)))?;
/// assert_eq!(summary.overall().solved, 100);
/// # Ok::<(), puzzlemill::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    rules: Rules,
    path: bool,
    traps: bool,
    frames: bool,
    avoids_lanes: bool,
}

impl Solver {
    /// Walks by `rules`.
    pub fn new(rules: Rules) -> Self {
        Self { rules, ..Self::default() }
    }

    /// Whether to find the moves through the shifting maze.
    #[must_use]
    pub fn with_path(self, path: bool) -> Self {
        Self { path, ..self }
    }

    /// Whether to find the first [`Trap`] too. A picture then shows a shortest walk into it.
    #[must_use]
    pub fn with_traps(self, traps: bool) -> Self {
        Self { traps, ..self }
    }

    /// Whether a picture for a terminal shows every step.
    #[must_use]
    pub fn with_frames(self, frames: bool) -> Self {
        Self { frames, ..self }
    }

    /// Whether small mazes may share a vector, as by default. Only the speed depends on it.
    #[must_use]
    pub(super) fn with_lanes(self, lanes: bool) -> Self {
        Self { avoids_lanes: !lanes, ..self }
    }

    fn answers(&self, grids: &[Grid<'_>], limits: &Limits, are_wanted: bool) -> impl Iterator<Item = Answer> + use<> {
        let mut moves = vec![None; if self.path && are_wanted { grids.len() } else { 0 }];
        let search = Search { lanes: !self.avoids_lanes, ..Search::new(&self.rules, limits) };
        let steps = search.both(grids, &mut moves);
        let wanted = grids.iter().zip(&steps).take(if self.traps { usize::MAX } else { 0 });
        let traps: Vec<_> = wanted.map(|(&grid, steps)| search.trap(grid, &steps.shifting)).collect();
        let (mut moves, mut traps) = (moves.into_iter(), traps.into_iter());
        steps.into_iter().map(move |steps| Answer { steps, moves: moves.next().flatten(), trap: traps.next() })
    }

    /// `grids` are the mazes of the records that have no error.
    fn answer_all(
        &self,
        records: Vec<(Record<'_>, Option<Error>)>,
        grids: &[Grid<'_>],
        answers: &mut Answers<'_, Answer>,
    ) {
        let mut solved = grids.iter().zip(self.answers(grids, answers.limits(), answers.are_wanted()));
        for (record, error) in records {
            if let Some(error) = error {
                answers.invalid(&record, error);
            } else if let Some((grid, answer)) = solved.next() {
                answers.answer(
                    &record,
                    answer.verdict(grid.size),
                    |out| answer.write_text(out),
                    |fields| answer.write(fields),
                );
                answers.keep(&record, || answer);
            }
        }
    }
}

impl Solve for Solver {
    type Puzzle = Maze;
    type Answer = Answer;

    fn layout(&self) -> Layout {
        LAYOUT
    }

    fn parse(&self, text: &str) -> Result<Maze, Error> {
        parse::parse(text)
    }

    fn solve(&self, maze: &Maze, task: &mut Task<'_>) -> Result<Answer, Error> {
        self.rules.check(maze.size)?;
        Ok(self.answers(&[maze.grid()], task.limits(), task.wants_answer()).next().expect("a maze has an answer"))
    }

    fn verdict(&self, maze: &Maze, answer: &Answer) -> Verdict {
        answer.verdict(maze.size)
    }

    fn write_text(&self, _: &Maze, answer: &Answer, out: &mut Vec<u8>) {
        answer.write_text(out);
    }

    fn columns(&self) -> Vec<&'static str> {
        ["static", "shifting"]
            .into_iter()
            .chain(self.path.then_some("moves"))
            .chain(self.traps.then_some("trap"))
            .collect()
    }

    fn write_fields(&self, _: &Maze, answer: &Answer, fields: &mut Fields<'_>) {
        answer.write(fields);
    }

    fn measure(&self) -> Option<&'static str> {
        Some("steps")
    }

    fn judge(&self, maze: &Maze, claim: Claim<'_>) -> Result<Judgement, Error> {
        self.rules.check(maze.size).map(|()| judge::judge(maze, &self.rules, claim))
    }

    fn picture(&self, maze: &Maze, medium: Medium, task: &mut Task<'_>) -> Result<Picture, Error> {
        picture::draw(maze, &self.rules, task.limits(), medium, self.frames, self.traps)
            .map(|(text, status)| Picture::new(text, status))
    }

    fn read(&self, record: &Record<'_>) -> Result<Maze, Error> {
        let mut batch = Batch::default();
        read_into(&mut batch, record.padded(), record.text.len(), Simd::current())?;
        Ok(batch.grids()[0].to_maze())
    }

    fn solve_batch(&self, batch: batch::Batch<'_, '_, Maze, Answer>) -> Result<(), Error> {
        let mut of_text = |chunk: &Chunk, answers: &mut Answers<'_, Answer>| {
            with_batch(|batch| self.answer_all(read_chunk(chunk, &self.rules, batch), &batch.grids(), answers));
        };
        batch.by_form(&mut of_text, &mut |mazes, answers| {
            let records: Vec<_> =
                mazes.iter().map(|(record, maze)| (*record, self.rules.check(maze.size).err())).collect();
            let valid = mazes.iter().zip(&records).filter(|(_, (_, error))| error.is_none());
            let grids: Vec<_> = valid.map(|((_, maze), _)| maze.grid()).collect();
            self.answer_all(records, &grids, answers);
        })
    }
}

/// What a [`Solver`](super::Solver) found of one maze.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The fewest steps, without shifts and with them.
    pub steps: Steps,
    /// A shortest walk through the shifting maze, if there is one and it was asked for.
    pub moves: Option<String>,
    /// The first trap, if it was asked for.
    pub trap: Option<Trap>,
}

impl Answer {
    #[inline(always)]
    fn verdict(&self, size: Size) -> Verdict {
        Verdict::new(status(&self.steps.shifting, self.trap), size, self.steps.shifting.clone().solved())
    }

    #[inline(always)]
    fn write_text(&self, out: &mut Vec<u8>) {
        push_steps(out, &self.steps.fixed);
        out.push(b'\n');
        push_steps(out, &self.steps.shifting);
        if let Some(moves) = self.moves.as_ref().filter(|moves| !moves.is_empty()) {
            out.push(b' ');
            out.extend_from_slice(moves.as_bytes());
        }
        match self.trap.filter(|_| matches!(self.steps.shifting, Outcome::Solved(_))) {
            None => {}
            Some(Trap::After(steps)) => out.extend(format!(" (trap {steps})").bytes()),
            Some(Trap::Safe) => out.extend(b" (safe)"),
            Some(Trap::Unknown(_)) => out.extend(b" (trap unknown)"),
        }
    }

    #[inline(always)]
    fn write(&self, fields: &mut Fields<'_>) {
        fields.optional("static", self.steps.fixed.clone().solved());
        fields.optional("shifting", self.steps.shifting.clone().solved());
        if let Some(moves) = &self.moves {
            fields.word("moves", moves.as_bytes());
        }
        write_trap(fields, self.trap);
    }
}

/// The status of a record. It is `unknown` if the trap is, so that a missing `trap` never passes for a safe maze.
#[inline(always)]
pub(super) fn status(shifting: &Outcome<u64>, trap: Option<Trap>) -> Outcome<()> {
    if let Some(Trap::Unknown(limit)) = trap { Outcome::Unknown(limit) } else { shifting.status() }
}

#[inline(always)]
pub(super) fn write_trap(fields: &mut Fields<'_>, trap: Option<Trap>) {
    match trap {
        Some(Trap::After(steps)) => fields.number("trap", steps),
        Some(Trap::Safe) => fields.optional("trap", None),
        Some(Trap::Unknown(_)) | None => {}
    }
}

pub(super) fn push_steps(out: &mut Vec<u8>, steps: &Outcome<u64>) {
    match steps {
        Outcome::Solved(steps) => text::push_number(out, *steps),
        other => out.extend_from_slice(other.word().as_bytes()),
    }
}
