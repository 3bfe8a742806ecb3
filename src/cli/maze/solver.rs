//! `maze solve`. A chunk is read whole before any of it is solved, so that its mazes can share vectors.

use std::cell::Cell;

use super::LAYOUT;
use crate::batch::answers::{Answers, Solver, Verdict};
use crate::batch::chunk::{Chunk, Record};
use crate::batch::layout::Layout;
use crate::batch::part::{Part, Tally};
use crate::maze::engine::Search;
use crate::maze::grid::{Batch, Grid};
use crate::maze::read::read_into;
use crate::maze::{Maze, Rules, Steps};
use crate::simd::Simd;
use crate::{Error, Limits, Outcome, text};

/// Lends `work` an empty batch whose memory is already mapped and in the cache.
pub(super) fn with_batch(work: impl FnOnce(&mut Batch)) {
    thread_local!(static SPARE: Cell<Batch> = Cell::default());
    let mut batch = SPARE.take();
    batch.clear();
    work(&mut batch);
    SPARE.set(batch);
}

pub(super) fn read(record: &Record<'_>, rules: &Rules) -> Result<Maze, Error> {
    let mut batch = Batch::default();
    rules.check(read_into(&mut batch, record.padded(), record.text.len(), Simd::current())?)?;
    Ok(batch.grids()[0].to_maze())
}

/// Adds the valid mazes of `chunk` to `batch`, and gives every record with its error, if it has one.
pub(super) fn read_chunk<'a, T: Tally>(
    chunk: &'a Chunk,
    rules: &Rules,
    batch: &mut Batch,
    part: &mut Part<T>,
) -> Vec<(Record<'a>, Option<Error>)> {
    const ONE_ROW: &str = "this maze has one row; if it should have more, remove the empty line after each row";
    let (simd, mut records) = (Simd::current(), Vec::with_capacity(chunk.indices().count()));
    for record in chunk.records() {
        let read = read_into(batch, record.padded(), record.text.len(), simd).and_then(|size| {
            if size.height == 1 {
                part.warn(&record, "one row", || Error::new(ONE_ROW));
            }
            rules.check(size).inspect_err(|_| batch.pop())
        });
        records.push((record, read.err()));
    }
    records
}

pub(super) struct Fewest {
    pub rules: Rules,
    pub limits: Limits,
    pub path: bool,
    pub lanes: bool,
}

impl Solver for Fewest {
    fn layout(&self) -> Layout {
        LAYOUT
    }

    fn columns(&self) -> Vec<&'static str> {
        ["static", "shifting"].into_iter().chain(self.path.then_some("moves")).collect()
    }

    fn measure(&self) -> Option<&'static str> {
        Some("steps")
    }

    fn invalid_text(&self) -> &'static str {
        "invalid\ninvalid"
    }

    fn solve(&self, chunk: &Chunk, answers: &mut Answers<'_>) {
        let search = Search { lanes: self.lanes, ..Search::new(&self.rules, &self.limits) };
        with_batch(|batch| {
            let records = read_chunk(chunk, &self.rules, batch, answers.part);
            let grids = batch.grids();
            let mut solved = grids.iter().zip(search.both(&grids));
            for (record, error) in records {
                if let Some(error) = error {
                    answers.invalid(&record, error);
                } else if let Some((&grid, steps)) = solved.next() {
                    self.answer(&record, grid, steps, search, answers);
                }
            }
        });
    }
}

impl Fewest {
    #[inline(always)]
    fn answer(&self, record: &Record<'_>, grid: Grid<'_>, steps: Steps, search: Search<'_>, answers: &mut Answers<'_>) {
        let Steps { fixed, mut shifting } = steps;
        let moves = match (self.path && answers.are_printed()).then(|| search.walk(grid, &shifting)) {
            Some(Outcome::Unknown(limit)) => {
                shifting = Outcome::Unknown(limit);
                None
            }
            walk => walk.and_then(Outcome::solved),
        };
        let verdict = Verdict { status: shifting.status(), size: grid.size, measure: shifting.clone().solved() };
        let text = |out: &mut Vec<u8>| {
            push_steps(out, &fixed);
            out.push(b'\n');
            push_steps(out, &shifting);
            if let Some(moves) = moves.as_ref().filter(|moves| !moves.is_empty()) {
                out.push(b' ');
                out.extend_from_slice(moves.as_bytes());
            }
        };
        answers.answer(record, verdict, text, |fields| {
            fields.optional("static", fixed.clone().solved());
            fields.optional("shifting", shifting.clone().solved());
            if let Some(moves) = &moves {
                fields.word("moves", moves.as_bytes());
            }
        });
    }
}

pub(super) fn push_steps(out: &mut Vec<u8>, steps: &Outcome<u64>) {
    match steps {
        Outcome::Solved(steps) => text::push_number(out, *steps),
        other => out.extend_from_slice(other.word().as_bytes()),
    }
}
