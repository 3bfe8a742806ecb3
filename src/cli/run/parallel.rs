//! The two loops that every verb is a closure over: one through the puzzles of files, one through indices.

use std::time::Instant;

use anyhow::{Result, bail};
use rayon::ThreadPool;

use super::Run;
use super::sink::Sink;
use crate::batch::chunk::Chunk;
use crate::batch::ordered::{ordered, slot_bytes};
use crate::batch::pace::{Grain, Pace};
use crate::batch::part::{Note, Part, Tally};
use crate::batch::reader::{Event, Reader};
use crate::batch::selection::{Selection, Stride};
use crate::cli::input::Input;
use crate::text::counted;

/// The indices of a corpus that is made rather than read.
pub(in crate::cli) struct Extent {
    pub total: u64,
    pub selection: Selection,
    pub grain: Grain,
    /// What the progress bar calls them; none for no bar.
    pub noun: Option<&'static str>,
}

impl Run {
    /// Calls `work` on every chunk of `input`, writes what it leaves in each part, and adds up the tallies.
    pub fn over_records<T: Tally>(&self, input: Input, work: impl Fn(&Chunk, &mut Part<T>) + Sync) -> Result<T> {
        self.over_records_with(
            &self.pool,
            input,
            |_| Ok(()),
            |chunk, (), part| work(chunk, part),
            |bytes| self.write(bytes),
        )
    }

    /// [`Run::over_records`] in full. `attach` is called on each chunk in order, for what goes with it.
    pub fn over_records_with<T: Tally, A: Send + Sync + 'static>(
        &self,
        pool: &ThreadPool,
        input: Input,
        mut attach: impl FnMut(&Chunk) -> Result<A> + Send,
        work: impl Fn(&Chunk, &A, &mut Part<T>) + Sync,
        write: impl FnMut(&[u8]) + Send,
    ) -> Result<T> {
        let Input { sources, layout, selection, stored_bytes, shows_progress } = input;
        let pace = Pace::new(layout.grain, slot_bytes(pool) / 2);
        let mut reader = Reader::new(sources, layout, selection.clone());
        let mut sink = Sink::new(self, write, shows_progress.then_some("puzzles"), stored_bytes);
        let jobs = std::iter::from_fn(|| {
            Some(match reader.next(pace.puzzles_per_chunk())? {
                Event::Puzzles(chunk) => match attach(&chunk) {
                    Ok(attached) => Ok((chunk, attached)),
                    Err(error) => Err(Note::Failure(format!("{error:#}"))),
                },
                Event::Title(message) => Err(Note::Warning { kind: "", message }),
                Event::Failure(message) => Err(Note::Failure(message)),
            })
        });
        let weigh = |job: &Result<(Chunk, A), Note>| job.as_ref().map_or(0, |(chunk, _)| 2 * chunk.bytes().len());
        let work_on = |job: Result<(Chunk, A), Note>| {
            let (mut part, start) = (Part::new(false), Instant::now());
            let (chunk, attached) = match job {
                Ok(job) => job,
                Err(note) => return (Part { notes: vec![note], ..part }, None),
            };
            work(&chunk, &attached, &mut part);
            let mut indices = chunk.indices();
            pace.observe(indices.end - indices.start, start.elapsed(), part.weight());
            let selected = match selection.is_everything() {
                true => indices.end - indices.start,
                false => indices.by_ref().filter(|&index| selection.keeps(index)).count() as u64,
            };
            (part, Some((attached, selected, chunk.position)))
        };
        ordered(pool, jobs, weigh, work_on, |(mut part, done)| {
            let Some((attached, selected, position)) = done else { return sink.take(part, 0) };
            let mut written = 0;
            for (offset, chunk) in std::mem::take(&mut part.deferred) {
                (sink.write)(&part.bytes[std::mem::replace(&mut written, offset)..offset]);
                let mut alone = Part::new(true);
                pool.install(|| work(&chunk, &attached, &mut alone));
                self.console.detail(String::new);
                sink.take(alone, 0);
            }
            sink.advance(selected, position);
            sink.take(part, written);
        });
        match (reader.puzzles_seen(), selection.last()) {
            (0, _) => self.console.warning("the input holds no puzzle"),
            (seen, last) => self.check_selection(seen, selection.first(), last)?,
        }
        if let Some(digest) = reader.digest() {
            self.depends_on(&digest.to_le_bytes());
        }
        Ok(sink.finish())
    }

    /// Calls `work` on runs of the selected indices, writes what it leaves in each part, and adds up the tallies.
    pub fn over_indices<T: Tally>(&self, extent: &Extent, work: impl Fn(Stride, &mut Part<T>) + Sync) -> Result<T> {
        self.over_indices_with(extent, work, |bytes| self.write(bytes))
    }

    /// [`Run::over_indices`], with the output of each part handed to `write`, in order.
    pub fn over_indices_with<T: Tally>(
        &self,
        extent: &Extent,
        work: impl Fn(Stride, &mut Part<T>) + Sync,
        write: impl FnMut(&[u8]) + Send,
    ) -> Result<T> {
        let Extent { total, selection, grain, noun } = extent;
        if *total > 0 {
            self.check_selection(*total, selection.first(), selection.last())?;
        }
        let strides = selection.strides(*total);
        let pace = &Pace::new(*grain, slot_bytes(&self.pool) / 2);
        let mut sink = Sink::new(self, write, *noun, Some(strides.iter().map(|stride| stride.count()).sum()));
        let jobs =
            strides.into_iter().flat_map(|mut rest| std::iter::from_fn(move || rest.take(pace.puzzles_per_chunk())));
        let work_on = |stride: Stride| {
            let (mut part, start) = (Part::new(false), Instant::now());
            work(stride, &mut part);
            pace.observe(stride.count(), start.elapsed(), part.weight());
            (part, stride.count())
        };
        ordered(
            &self.pool,
            jobs,
            |_| pace.output_bytes(),
            work_on,
            |(part, count)| {
                sink.advance(count, sink.puzzles + count);
                sink.take(part, 0);
            },
        );
        Ok(sink.finish())
    }

    fn check_selection(&self, total: u64, first: u64, last: Option<u64>) -> Result<()> {
        let beyond =
            |index| format!("--index {index} is past the end: the corpus has {}, from 0", counted(total, "puzzle"));
        if first >= total {
            bail!(beyond(first));
        }
        if let Some(last) = last.filter(|&last| last >= total) {
            self.console.warning(beyond(last));
        }
        Ok(())
    }
}
