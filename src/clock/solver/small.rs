//! The quick way: one path for each small clock, with nothing allocated for any of them.

mod table;

use super::{Answer, SLIP, Solver};
use crate::batch::answers::Answers;
use crate::batch::chunk::{Chunk, Record};
use crate::batch::solver;
use crate::batch::{Corpus, Generate, Verdict};
use crate::clock::moves::SmallMoves;
use crate::clock::search::lanes::{self, Batch, Nibbles};
use crate::clock::{Clock, Engine, clean};
use crate::simd::Simd;
use crate::{Error, Outcome, Size};

impl Solver {
    pub(super) fn draw_and_solve(
        &self,
        generator: &dyn Generate<Puzzle = Clock>,
        corpus: &Corpus,
        chunk: &Chunk,
        answers: &mut Answers<'_, Answer>,
    ) -> Result<(), Error> {
        solver::draw_and_answer(self, generator, corpus, chunk, answers)
    }

    pub(super) fn solve_lines(&self, chunk: &Chunk, answers: &mut Answers<'_, Answer>) {
        let mut clock = Clock::blank();
        let short = |record: &Record<'_>, (): &()| {
            let (padded, length) = (record.padded(), record.text.len());
            clean::short_line(padded, length).or_else(|| clean::short_line_in_margins(padded, length))
        };
        let alone = |record: &Record<'_>, (): &(), answers: &mut Answers<'_, Answer>| {
            if clean::any_line(record.padded(), record.text.len(), &mut clock) {
                return self.solve_alone(record, &clock, answers);
            }
            // What was read so far may be large, and so may what is read next.
            clock = Clock::blank();
            solver::read_and_answer(self, record, answers);
        };
        self.solve_in_lanes(chunk.records().map(|record| (record, ())), chunk.len(), short, alone, answers);
    }

    pub(super) fn solve_clocks(&self, clocks: &[(Record<'_>, &Clock)], answers: &mut Answers<'_, Answer>) {
        let is_usual = |clock: &Clock| clock.values().iter().all(|&value| value as usize <= clock.size() / 2);
        let short = |_: &Record<'_>, clock: &&Clock| {
            let pack = || Nibbles(clock.values().iter().rev().fold(0, |packed, &value| packed << 4 | u64::from(value)));
            (clock.size() <= lanes::MAX_SIZE && is_usual(clock)).then(|| (clock.size(), pack()))
        };
        let alone = |record: &Record<'_>, clock: &&Clock, answers: &mut Answers<'_, Answer>| match is_usual(clock) {
            true => self.solve_alone(record, clock, answers),
            false => solver::answer(self, record, clock, answers),
        };
        self.solve_in_lanes(clocks.iter().copied(), clocks.len(), short, alone, answers);
    }

    /// `short` packs a clock that suits the lanes, and `alone` answers any other.
    #[inline(always)]
    fn solve_in_lanes<'r, T>(
        &self,
        clocks: impl Iterator<Item = (Record<'r>, T)>,
        count: usize,
        short: impl Fn(&Record<'r>, &T) -> Option<(usize, Nibbles)>,
        mut alone: impl FnMut(&Record<'r>, &T, &mut Answers<'_, Answer>),
        answers: &mut Answers<'_, Answer>,
    ) {
        if !(self.wants_only_a_path() && self.engine.uses_lanes()) {
            return clocks.for_each(|(record, clock)| alone(&record, &clock, answers));
        }
        let mut batch = Batch::default();
        // Each record, with its size if it is in the batch.
        let mut records = Vec::with_capacity(count);
        for (record, clock) in clocks {
            let short = short(&record, &clock);
            records.push((record, clock, short.map_or(0, |(size, _)| size)));
            short.inspect(|&(size, values)| batch.push(size, values));
        }
        let paths = batch.solve(Simd::current());
        let mut next = 0;
        for (record, clock, size) in &records {
            if *size == 0 {
                alone(record, clock, answers);
                continue;
            }
            match paths[next].path() {
                Some(path) => self.answer_small(record, *size, Outcome::Solved(&path), answers),
                None => self.answer_small(record, *size, Outcome::Unsolvable, answers),
            }
            next += 1;
        }
    }

    /// No value of `clock` is above half its size.
    #[inline(never)]
    fn solve_alone(&self, record: &Record<'_>, clock: &Clock, answers: &mut Answers<'_, Answer>) {
        match SmallMoves::of(clock).filter(|_| self.wants_only_a_path() && self.engine != Engine::Dp) {
            None => solver::answer(self, record, clock, answers),
            Some(moves) => match self.engine.find_small(&moves, Simd::current(), &answers.limits().start()) {
                Ok(Some(path)) => self.answer_small(record, clock.size(), Outcome::Solved(&path), answers),
                Ok(None) => self.answer_small(record, clock.size(), Outcome::Unsolvable, answers),
                Err(limit) => self.answer_small(record, clock.size(), Outcome::Unknown(limit), answers),
            },
        }
    }

    /// A path has at least `size` positions, of which just so many count.
    #[inline(always)]
    fn answer_small(
        &self,
        record: &Record<'_>,
        size: usize,
        outcome: Outcome<&[u8]>,
        answers: &mut Answers<'_, Answer>,
    ) {
        if outcome == Outcome::Unsolvable {
            answers.part.notes.advise(record, || Some(SLIP.to_owned()));
        }
        answers.answer(
            record,
            Verdict::new(outcome.status(), Size::of(size), None),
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
        answers.keep(record, || {
            let path = outcome.clone().solved().map_or(&[][..], |path| &path[..size]);
            Answer { path: path.iter().map(|&at| u32::from(at)).collect(), ..Answer::of(outcome.status()) }
        });
    }
}
