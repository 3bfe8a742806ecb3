//! Solves a table of clocks into flat buffers. Each chunk takes its own rows of them, so nothing is copied twice.

use std::fmt::Display;
use std::sync::Mutex;

use crate::batch::chunk::Chunk;
use crate::batch::part::{Part, Tally};
use crate::batch::runner::{Feed, Output, lock};
use crate::batch::{Runner, Solve, Task};
use crate::clock::engine::search::lanes::{Batch, MAX_SIZE};
use crate::clock::generate::table::{check_cell, copy_row, count_rows, split_front};
use crate::clock::model::{fits, misfit};
use crate::clock::solve::wide_value;
use crate::clock::{Clock, Solver};
use crate::error::{Error, Result, ensure};
use crate::sort::sort_by_key;
use crate::{Limit, Outcome};

/// The buffers for some rows, from row `first` on. Those that are not wanted are empty.
struct Buffers<'a, P> {
    first: usize,
    solved: &'a mut [bool],
    paths: &'a mut [P],
    counts: &'a mut [u64],
}

impl<P: TryFrom<u32>> Buffers<'_, P> {
    #[inline(always)]
    fn set(&mut self, row: usize, is_solved: bool, path: &[impl Into<u32> + Copy], count: u64) {
        let row = row - self.first;
        self.solved.get_mut(row).into_iter().for_each(|cell| *cell = is_solved);
        self.counts.get_mut(row).into_iter().for_each(|cell| *cell = count);
        if let Some(cells) = self.paths.get_mut(row * path.len()..(row + 1) * path.len()) {
            copy_row(cells, path);
        }
    }
}

/// The rows that met a limit.
#[derive(Default)]
struct Unknown(Vec<(usize, Limit)>);

impl Tally for Unknown {
    fn absorb(&mut self, other: Self) {
        self.0.extend(other.0);
    }
}

impl Solver {
    /// Solves a table of clocks of one `size`, a row a clock, at the speed of the command.
    ///
    /// Sets `solved` for each clock, and writes the path of each solved one to its row of `paths`; the other rows
    /// stay as they were. Leave `paths` empty to have just the verdicts, which is faster. Returns the rows that met
    /// a limit, in order: those are not solved, yet not proved unsolvable.
    ///
    /// ```
    /// use puzzlemill::batch::Runner;
    /// use puzzlemill::clock::Solver;
    ///
    /// let (values, mut solved, mut paths) = ([2, 2, 2, 2, 1, 1, 1, 1], [false; 2], [-1i8; 8]);
    /// let unknown = Solver::default().solve_table(&Runner::new(), &values, 4, &mut solved, &mut paths)?;
    /// assert_eq!((solved, paths), ([false, true], [-1, -1, -1, -1, 0, 1, 2, 3]));
    /// assert!(unknown.is_empty());
    /// # Ok::<(), puzzlemill::Error>(())
    /// ```
    ///
    /// # Errors
    /// The first row that is no clock, counted from 0. Also if a buffer has the wrong length, `P` cannot hold
    /// `size - 1`, the solver is set to give more than a path, or the run is a shard or is cancelled.
    pub fn solve_table<V, P>(
        &self,
        runner: &Runner,
        values: &[V],
        size: usize,
        solved: &mut [bool],
        paths: &mut [P],
    ) -> Result<Vec<(usize, Limit)>, Error>
    where
        V: TryInto<u32> + Copy + Display + Sync,
        P: TryFrom<u32> + Send,
    {
        let rows = count_rows(runner, values.len(), size)?;
        ensure!(solved.len() == rows, "there are {rows} clocks, but room for {} verdicts", solved.len());
        if !paths.is_empty() {
            ensure!(paths.len() == values.len(), "the paths take {} cells, not {}", values.len(), paths.len());
            check_cell::<P>(size - 1)?;
        }
        ensure!(!self.count, "a table of paths has no room for counts");
        self.run_table(runner, values, size, Buffers { first: 0, solved, paths, counts: &mut [] })
    }

    /// Counts the solutions of each clock of a table, where `u64::MAX` stands for that many or more. Returns the
    /// rows that met a limit, in order; their counts are 0.
    ///
    /// ```
    /// let (runner, mut counts) = (puzzlemill::batch::Runner::new(), [0; 2]);
    /// puzzlemill::clock::Solver::default().count_table(&runner, &[2, 2, 2, 2, 1, 1, 1, 1], 4, &mut counts)?;
    /// assert_eq!(counts, [0, 8]);
    /// # Ok::<(), puzzlemill::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Solver::solve_table`].
    pub fn count_table<V>(
        &self,
        runner: &Runner,
        values: &[V],
        size: usize,
        counts: &mut [u64],
    ) -> Result<Vec<(usize, Limit)>, Error>
    where
        V: TryInto<u32> + Copy + Display + Sync,
    {
        let rows = count_rows(runner, values.len(), size)?;
        ensure!(counts.len() == rows, "there are {rows} clocks, but room for {} counts", counts.len());
        let buffers = Buffers::<u8> { first: 0, solved: &mut [], paths: &mut [], counts };
        self.clone().with_count(true).run_table(runner, values, size, buffers)
    }

    fn run_table<V, P>(
        &self,
        runner: &Runner,
        values: &[V],
        size: usize,
        mut rest: Buffers<'_, P>,
    ) -> Result<Vec<(usize, Limit)>>
    where
        V: TryInto<u32> + Copy + Display + Sync,
        P: TryFrom<u32> + Send,
    {
        ensure!(self.list.is_none() && !self.steps, "a table has no room for lists or steps");
        let mut attach = |chunk: &Chunk| {
            Ok(Mutex::new(Buffers {
                first: chunk.indices().start as usize,
                solved: split_front(&mut rest.solved, chunk.len()),
                paths: split_front(&mut rest.paths, chunk.len() * size),
                counts: split_front(&mut rest.counts, chunk.len()),
            }))
        };
        let work = |chunk: &Chunk, buffers: &Mutex<Buffers<'_, P>>, part: &mut Part<Unknown>| {
            let solved = self.solve_rows(runner, values, size, chunk, &mut lock(buffers), part);
            solved.unwrap_or_else(|error| part.notes.fail(error));
        };
        let feed = Feed::of_indices((values.len() / size) as u64, "puzzles");
        let Unknown(mut rows) = runner.run_in_full(feed, &mut attach, &work, &mut Output::none(), &mut |_| Ok(()))?;
        sort_by_key(&mut rows, |&(row, _)| row);
        Ok(rows)
    }

    fn solve_rows<V: TryInto<u32> + Copy + Display, P: TryFrom<u32>>(
        &self,
        runner: &Runner,
        values: &[V],
        size: usize,
        chunk: &Chunk,
        buffers: &mut Buffers<'_, P>,
        part: &mut Part<Unknown>,
    ) -> Result<()> {
        let rows = chunk.indices().start as usize..chunk.indices().end as usize;
        let (mut batch, cells) = (Batch::new(size), &values[rows.start * size..rows.end * size]);
        let byte = |cell: &V| (*cell).try_into().map_or(0, |value| value.min(255) as u8);
        if size <= MAX_SIZE && self.takes_batches() {
            batch.values.extend(cells.iter().map(byte));
            // A clock of ones stands in for any unusual row, which is then solved or refused on its own.
            let is_usual =
                |values: &[u8]| values.iter().fold(0, |most, value| value.wrapping_sub(1).max(most)) < size as u8 / 2;
            let mut unusual = Vec::new();
            if !is_usual(&batch.values) {
                for (number, values) in
                    batch.values.chunks_exact_mut(size).enumerate().filter(|(_, row)| !is_usual(row))
                {
                    values.fill(1);
                    unusual.push(number);
                }
            }
            self.solve_batch(&mut batch, !buffers.paths.is_empty(), runner.limits());
            unusual.into_iter().for_each(|number| batch.counts[number] = Batch::OPEN);
        }
        for (number, row) in rows.enumerate() {
            match batch.counts.get(number).copied().unwrap_or(Batch::OPEN) {
                Batch::OPEN if runner.limits().is_cancelled() => break,
                Batch::OPEN => {
                    let solved = self.solve_row(runner, &cells[number * size..][..size], chunk, row, buffers, part);
                    solved.map_err(|error| error.within(format_args!("row {row}")))?;
                }
                count => buffers.set(row, count > 0, if count > 0 { batch.path(number) } else { &[] }, count.into()),
            }
        }
        Ok(())
    }

    /// The plain way through one row.
    #[inline(never)]
    fn solve_row<V: TryInto<u32> + Copy + Display, P: TryFrom<u32>>(
        &self,
        runner: &Runner,
        cells: &[V],
        chunk: &Chunk,
        row: usize,
        buffers: &mut Buffers<'_, P>,
        part: &mut Part<Unknown>,
    ) -> Result<()> {
        let (size, record) = (cells.len(), chunk.record(row as u64));
        let value = |cell: &V| {
            let value = (*cell).try_into().ok().filter(|&value| fits(value, size));
            value.ok_or_else(|| Error::new(misfit(cell, size)))
        };
        let clock = Clock(cells.iter().map(value).collect::<Result<_>>()?);
        if let Some(warning) = wide_value(&clock) {
            part.notes.warn(&record, "a value above half the size", || warning);
        }
        let limits = runner.limits().capped(if part.is_alone { u64::MAX } else { self.shared_memory() });
        let answer = self.solve(&clock, &mut Task::new(limits))?;
        let verdict = self.verdict(&clock, &answer);
        let (is_solved, count) = (verdict.status == Outcome::Solved(()), verdict.measure.unwrap_or(0));
        buffers.set(row, is_solved, answer.path().unwrap_or_default(), count);
        match verdict.status {
            Outcome::Unknown(Limit::MEMORY | Limit::OUTGROWN) if !part.is_alone => part.defer(&record),
            Outcome::Unknown(limit) => {
                part.notes.limit_reached(limit);
                part.tally.0.push((row, limit));
            }
            _ => {}
        }
        Ok(())
    }
}
