//! `clock solve`, and its quick way: one path for each small clock, with nothing allocated for any of them.

use super::{LAYOUT, read_untidy};
use crate::batch::answers::{Answers, Solver, Verdict};
use crate::batch::chunk::{Chunk, Record};
use crate::batch::layout::Layout;
use crate::batch::summary::SOLUTIONS;
use crate::cli::flags::ListingFlags;
use crate::clock::labels::{ARROW, Labels, PathWriter};
use crate::clock::moves::SmallMoves;
use crate::clock::search::lanes::Batch;
use crate::clock::{Clock, Engine, clean};
use crate::simd::Simd;
use crate::size::Size;
use crate::{Error, Limits, Outcome};

pub(super) const SLIP: &str = "the game's clocks can always be solved, so check this one for a slip: \
    start at the top, go clockwise, and leave no number out";

pub(super) struct Paths {
    pub limits: Limits,
    pub engine: Engine,
    pub labels: Labels,
    pub listing: ListingFlags,
    pub steps: bool,
    /// The positions already visited.
    pub opening: Vec<usize>,
    pub as_text: PathWriter,
    pub as_json: PathWriter,
}

impl Solver for Paths {
    fn layout(&self) -> Layout {
        LAYOUT
    }

    fn columns(&self) -> Vec<&'static str> {
        let ListingFlags { count_solutions, all, .. } = self.listing;
        let optional = [("steps", self.steps), ("count", count_solutions), ("paths", all), ("more", all)];
        ["size", "path"].into_iter().chain(optional.into_iter().filter_map(|(name, on)| on.then_some(name))).collect()
    }

    fn measure(&self) -> Option<&'static str> {
        self.listing.count_solutions.then_some(SOLUTIONS)
    }

    fn solve(&self, chunk: &Chunk, answers: &mut Answers<'_>) {
        let mut clock = Clock::blank();
        if !(self.wants_only_a_path() && self.engine.uses_lanes()) {
            return chunk.records().for_each(|record| self.solve_alone(&record, &mut clock, answers));
        }
        let mut batch = Batch::default();
        // Each record, with its size if it is in the batch.
        let mut records = Vec::with_capacity(chunk.indices().count());
        for record in chunk.records() {
            let (padded, length) = (record.padded(), record.text.len());
            let short = clean::short_line(padded, length).or_else(|| clean::short_line_in_margins(padded, length));
            records.push((record, short.map_or(0, |(size, _)| size)));
            short.inspect(|&(size, values)| batch.push(size, values));
        }
        let paths = batch.solve(Simd::current());
        let mut next = 0;
        for (record, size) in &records {
            if *size == 0 {
                self.solve_alone(record, &mut clock, answers);
                continue;
            }
            match paths[next].path() {
                Some(path) => self.answer_small(record, *size, Outcome::Solved(&path), answers),
                None => self.answer_small(record, *size, Outcome::Unsolvable, answers),
            }
            next += 1;
        }
    }
}

impl Paths {
    pub fn new(limits: Limits, engine: Engine, labels: Labels) -> Self {
        let (as_text, as_json) = (PathWriter::new(labels, ARROW), PathWriter::new(Labels::FromZero, ","));
        let listing = ListingFlags::default();
        Self { limits, engine, labels, listing, steps: false, opening: Vec::new(), as_text, as_json }
    }

    #[inline]
    fn wants_only_a_path(&self) -> bool {
        !(self.listing.count_solutions || self.listing.all || self.steps) && self.opening.is_empty()
    }

    #[inline(never)]
    fn solve_alone(&self, record: &Record<'_>, clock: &mut Clock, answers: &mut Answers<'_>) {
        if !clean::any_line(record.padded(), record.text.len(), clock) {
            // What was read so far may be large, and so may what is read next.
            *clock = Clock::blank();
            match read_untidy(record) {
                Ok(read) => *clock = read,
                Err(error) => return answers.invalid(record, error),
            }
            warn_of_wide_values(record, clock, answers);
        }
        match SmallMoves::of(clock).filter(|_| self.wants_only_a_path() && self.engine != Engine::Dp) {
            None => self.solve_in_detail(record, clock, answers),
            Some(moves) => match self.engine.find_small(&moves, Simd::current(), &self.limits.start()) {
                Ok(Some(path)) => self.answer_small(record, clock.size(), Outcome::Solved(&path), answers),
                Ok(None) => self.answer_small(record, clock.size(), Outcome::Unsolvable, answers),
                Err(limit) => self.answer_small(record, clock.size(), Outcome::Unknown(limit), answers),
            },
        }
    }

    /// A path has at least `size` positions, of which just so many count.
    #[inline(always)]
    fn answer_small(&self, record: &Record<'_>, size: usize, outcome: Outcome<&[u8]>, answers: &mut Answers<'_>) {
        if outcome == Outcome::Unsolvable {
            answers.part.advise(record, || Some(SLIP.to_owned()));
        }
        answers.answer(
            record,
            Verdict { status: outcome.status(), size: Size::of(size), measure: None },
            #[inline(always)]
            |out| match outcome {
                Outcome::Solved(path) => self.as_text.push(out, &path[..size]),
                _ => out.extend_from_slice(outcome.word().as_bytes()),
            },
            #[inline(always)]
            |fields| {
                fields.number("size", size as u64);
                if let Outcome::Solved(path) = outcome {
                    fields.list("path", |out| {
                        out.push(b'[');
                        self.as_json.push(out, &path[..size]);
                        out.push(b']');
                    });
                }
            },
        );
    }
}

fn warn_of_wide_values(record: &Record<'_>, clock: &Clock, answers: &mut Answers<'_>) {
    let size = clock.size();
    if let Some(&value) = clock.values().iter().find(|&&value| value as usize > size / 2) {
        answers.part.warn(record, "a value above half the size", || {
            let equal = size - value as usize;
            Error::new(format!(
                "the value {value} is over half of the {size} positions, which the game never shows; it leads where {equal} does"
            ))
        });
    }
}
