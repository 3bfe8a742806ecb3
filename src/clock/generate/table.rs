//! Clocks of one size as one flat slice, a row a clock, which is how an array library holds them.

use std::sync::Mutex;

use super::rows::MOST_IN_A_RUN;
use super::{Generator, Scratch};
use crate::batch::chunk::Chunk;
use crate::batch::generate::checked_feed;
use crate::batch::part::Part;
use crate::batch::runner::{Output, lock};
use crate::batch::{Corpus, Draws, Generate, Runner};
use crate::clock::model::check_size;
use crate::error::{Error, Result, ensure};

/// The rows of a table of `cells` values.
pub(crate) fn count_rows(runner: &Runner, cells: usize, size: usize) -> Result<usize> {
    check_size(size)?;
    ensure!(cells.is_multiple_of(size), "{cells} values do not make whole clocks of {size} positions");
    ensure!(runner.shard().is_none(), "a table is worked on whole, so it takes no ‹shard›");
    Ok(cells / size)
}

/// Refuses a type of cell that cannot hold every number up to `most`.
pub(crate) fn check_cell<T: TryFrom<u32>>(most: usize) -> Result<()> {
    ensure!(T::try_from(most as u32).is_ok(), "the table's type of number is too narrow to hold {most}");
    Ok(())
}

/// Copies numbers that have passed [`check_cell`].
#[inline(always)]
pub(crate) fn copy_row<T: TryFrom<u32>>(row: &mut [T], numbers: &[impl Into<u32> + Copy]) {
    for (cell, &number) in row.iter_mut().zip(numbers) {
        if let Ok(number) = T::try_from(number.into()) {
            *cell = number;
        }
    }
}

/// Splits off the first `cells`, or nothing from a buffer that was left empty.
pub(crate) fn split_front<'a, T>(buffer: &mut &'a mut [T], cells: usize) -> &'a mut [T] {
    buffer.split_off_mut(..cells).unwrap_or_default()
}

impl Generator {
    /// Fills `values` with the first clocks of the corpus of this `size` and `seed`, a row a clock.
    ///
    /// ```
    /// use puzzlemill::batch::Runner;
    /// use puzzlemill::clock::{self, Generator, Kind};
    ///
    /// let mut values = vec![0u32; 1000 * 13];
    /// Generator::new(Kind::Uniform).fill_table(&Runner::new(), 13, 1, &mut values)?;
    /// assert_eq!(&values[999 * 13..], clock::generate(13, Kind::Uniform, 1, 999)?.values());
    /// # Ok::<(), puzzlemill::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `values` is not whole rows, `V` cannot hold `size / 2`, a clock cannot be made, or the run is a shard or
    /// is cancelled.
    pub fn fill_table<V>(&self, runner: &Runner, size: usize, seed: u64, mut values: &mut [V]) -> Result<(), Error>
    where
        V: TryFrom<u32> + Send,
    {
        let corpus = Corpus::new(size, count_rows(runner, values.len(), size)? as u64, seed);
        check_cell::<V>(size / 2)?;
        let mut attach = |chunk: &Chunk| Ok(Mutex::new(split_front(&mut values, chunk.len() * size)));
        let work = |chunk: &Chunk, cells: &Mutex<&mut [V]>, part: &mut Part<()>| {
            let (mut scratch, mut rows, mut cells) = (Scratch::default(), Vec::new(), lock(cells));
            for (_, run) in Draws::new(&corpus, chunk).runs(MOST_IN_A_RUN) {
                let cells = split_front(&mut cells, run.stride.count() as usize * size);
                if self.pack_batch(run, &mut rows) {
                    copy_row(cells, &rows);
                    continue;
                }
                for (index, cells) in run.stride.indices().zip(cells.chunks_exact_mut(size)) {
                    match self.draw_one(&corpus, index, &mut scratch) {
                        Ok(clock) => copy_row(cells, clock.values()),
                        Err(error) => return part.notes.fail(error),
                    }
                }
            }
        };
        runner.run_in_full(checked_feed(&corpus, self)?, &mut attach, &work, &mut Output::none(), &mut |()| Ok(()))
    }
}
