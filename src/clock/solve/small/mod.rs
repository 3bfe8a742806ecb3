//! The quick way through a chunk: its small clocks are sorted into a batch for each size, and solved there with
//! nothing allocated for any of them. Then the chunk is gone through again, in order, to give the answers.

mod answers;
mod table;

use self::answers::Unanswered;
use super::{Answer, Solver};
use crate::Error;
use crate::batch::answers::Answers;
use crate::batch::chunk::{Chunk, Record};
use crate::batch::work::{self, Puzzles};
use crate::batch::{Draws, Generate};
use crate::clock::engine::search::lanes::{Batch, MAX_ROW, MAX_SIZE};
use crate::clock::generate::rows::MOST_IN_A_RUN;
use crate::clock::parse::clean::{self, Row};
use crate::clock::{Clock, Engine};
use crate::simd::{Isa, Kernel, Simd};

/// The clocks of a chunk.
struct Sorted {
    /// The batch of each size.
    batches: Vec<Batch>,
    /// The size of each clock in order, or 0 if it is in no batch.
    sizes: Vec<u8>,
}

impl Sorted {
    fn new(clocks: usize) -> Self {
        Self { batches: (0..=MAX_SIZE).map(Batch::new).collect(), sizes: Vec::with_capacity(clocks) }
    }

    #[inline(always)]
    fn push(&mut self, size: Option<usize>, row: &Row) {
        self.sizes.push(size.unwrap_or(0) as u8);
        if let Some(size) = size {
            self.batches[size].push(row);
        }
    }
}

struct ReadLines<'a>(&'a Chunk);

impl Kernel for ReadLines<'_> {
    type Output = Sorted;

    #[inline(always)]
    fn run<I: Isa>(self) -> Sorted {
        let mut sorted = Sorted::new(self.0.len());
        clean::small_lines::<I::Bytes>(
            self.0.records().map(|record| (record.padded(), record.text.len())),
            #[inline(always)]
            |size, row| sorted.push(size, row),
        );
        sorted
    }
}

impl Solver {
    pub(super) fn generate_and_solve(
        &self,
        generator: &dyn Generate<Puzzle = Clock>,
        draws: Draws<'_>,
        answers: &mut Answers<'_, Answer>,
    ) -> Result<(), Error> {
        let mut batch = Batch::default();
        // Past 64 positions, `search` owes each clock an `unknown`.
        let sizes = 2..=if self.engine == Engine::Search { MAX_SIZE } else { MAX_ROW };
        for (_, run) in draws.runs(MOST_IN_A_RUN) {
            let (is_packed, clocks) = (generator.pack_batch(run, &mut batch.values), run.stride.count() as usize);
            // The rows tell the size, since the list of all clocks runs through several.
            batch.size = batch.values.len() / clocks;
            // Rows that would break the lanes' bounds are left to `Generate::draw`, whose clocks are checked.
            let most = || batch.values.iter().fold(0, |most, value| value.wrapping_sub(1).max(most));
            let has_rows = is_packed && sizes.contains(&batch.size) && batch.values.len() == clocks * batch.size;
            if !(has_rows && usize::from(most()) < batch.size / 2) {
                let rest = work::Batch { puzzles: Puzzles::Generated(generator, run), answers: &mut *answers };
                rest.by_form(&mut |_, _| {}, &mut |clocks, answers| self.solve_clocks(clocks, answers))?;
                continue;
            }
            self.solve_batch(&mut batch, answers.are_wanted(), answers.limits());
            let unanswered = self.tally(std::slice::from_ref(&batch), answers);
            if unanswered != Unanswered::None {
                for (number, index) in run.stride.indices().enumerate() {
                    self.answer_from((&batch, number), unanswered, &run.chunk.record(index), answers);
                }
            }
        }
        Ok(())
    }

    pub(super) fn solve_lines(&self, chunk: &Chunk, answers: &mut Answers<'_, Answer>) {
        let (mut clock, mut entered) = (Clock::blank(), Vec::new());
        let alone = |record: &Record<'_>, (), answers: &mut Answers<'_, Answer>| {
            if clean::any_line(record.padded(), record.text.len(), &mut clock) {
                return self.answer_alone(record, &clock, &mut entered, answers);
            }
            // What was read so far may be large, and so may what is read next.
            clock = Clock::blank();
            work::read_and_answer(self, record, answers);
        };
        let sorted = Simd::current().dispatch(ReadLines(chunk));
        self.solve_sorted(sorted, chunk.records().map(|record| (record, ())), alone, answers);
    }

    pub(super) fn solve_clocks(&self, clocks: &[(Record<'_>, &Clock)], answers: &mut Answers<'_, Answer>) {
        let is_usual =
            |clock: &Clock| clock.values().iter().fold(0, |most, &value| value.max(most)) as usize <= clock.size() / 2;
        let (mut sorted, mut row, mut entered) = (Sorted::new(clocks.len()), [0; MAX_SIZE], Vec::new());
        for (_, clock) in clocks {
            row.iter_mut().zip(clock.values()).for_each(|(byte, &value)| *byte = value as u8);
            sorted.push(Some(clock.size()).filter(|&size| size <= MAX_SIZE && is_usual(clock)), &row);
        }
        let alone = |record: &Record<'_>, clock: &Clock, answers: &mut Answers<'_, Answer>| match is_usual(clock) {
            true => self.answer_alone(record, clock, &mut entered, answers),
            false => work::answer(self, record, clock, answers),
        };
        self.solve_sorted(sorted, clocks.iter().copied(), alone, answers);
    }

    /// `clocks` are those that were sorted, and `alone` answers one that is in no batch.
    #[inline(always)]
    fn solve_sorted<'r, T>(
        &self,
        Sorted { mut batches, sizes }: Sorted,
        clocks: impl Iterator<Item = (Record<'r>, T)>,
        mut alone: impl FnMut(&Record<'r>, T, &mut Answers<'_, Answer>),
        answers: &mut Answers<'_, Answer>,
    ) {
        for batch in batches.iter_mut().filter(|batch| !batch.values.is_empty()) {
            self.solve_batch(batch, answers.are_wanted(), answers.limits());
        }
        let unanswered = self.tally(&batches, answers);
        if unanswered == Unanswered::None && !sizes.contains(&0) {
            return;
        }
        let mut answered = [0; MAX_SIZE + 1];
        for ((record, clock), size) in clocks.zip(sizes.into_iter().map(usize::from)) {
            match size {
                0 => alone(&record, clock, answers),
                _ => self.answer_from((&batches[size], answered[size]), unanswered, &record, answers),
            }
            answered[size] += 1;
        }
    }
}
