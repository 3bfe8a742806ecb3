//! The loop that every job is a closure over.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use web_time::Instant;

use super::output::Output;
use super::{Runner, lock};
use crate::Limit;
use crate::batch::chunk::{Block, Chunk, Numbering, Origin};
use crate::batch::corpus::Corpus;
use crate::batch::frontend::{Progress, Severity};
use crate::batch::layout::Layout;
use crate::batch::ordered::ordered;
use crate::batch::pace::{Grain, Pace};
use crate::batch::part::{Note, Notes, Part, Tally};
use crate::batch::reader::Reader;
use crate::batch::recycle::Buffer;
use crate::batch::selection::{IndexList, Selection, Stride};
use crate::batch::source::Source;
use crate::error::{Error, Result, ensure};
use crate::text::counted;

/// Cuts a feed into chunks.
enum Cutter {
    Text(Box<Reader>),
    /// An empty block, and the strides left, last first.
    Indices(Arc<Block>, Vec<Stride>),
}

impl Cutter {
    fn next(&mut self, most: u64) -> Option<Result<Chunk, Note>> {
        match self {
            Self::Text(reader) => reader.next(most),
            Self::Indices(block, strides) => loop {
                match strides.last_mut()?.take(most) {
                    Some(stride) => return Some(Ok(Chunk::of_indices(block.clone(), stride))),
                    None => strides.pop(),
                };
            },
        }
    }
}

/// One chunk's share of a job. It hides the job's types, so that the loop is compiled only once.
trait Share: Send {
    /// Works on the chunk, or on a puzzle of it that `is_alone`, and keeps the tally.
    fn work(&mut self, chunk: &Chunk, is_alone: bool) -> Part<()>;

    /// The [`Tally::weight`] of what is kept.
    fn weight(&self) -> usize;

    /// Has the tally inspected, and adds it to the total.
    fn hand_in(&mut self) -> Result<()>;
}

/// A chunk that has been worked on, and waits for its turn to be written.
struct Done<'a> {
    part: Part<()>,
    share: Box<dyn Share + 'a>,
    /// The number of its puzzles that the run has selected, and the [`Chunk::position`] at which they end.
    selected: u64,
    position: u64,
}

type Inspect<'a, T> = dyn FnMut(&mut T) -> Result<()> + Send + 'a;

struct Typed<'a, 'b, 'c, T, A> {
    attached: A,
    tally: T,
    work: &'a (dyn Fn(&Chunk, &A, &mut Part<T>) + Sync),
    sums: &'a Mutex<(T, &'b mut Inspect<'c, T>)>,
}

impl<T: Tally, A: Send> Share for Typed<'_, '_, '_, T, A> {
    fn work(&mut self, chunk: &Chunk, is_alone: bool) -> Part<()> {
        let mut part = Part::new(is_alone);
        (self.work)(chunk, &self.attached, &mut part);
        let Part { bytes, tally, notes, deferred, .. } = part;
        if is_alone {
            self.tally.absorb(tally)
        } else {
            self.tally = tally
        }
        Part { bytes, tally: (), notes, deferred, is_alone }
    }

    fn weight(&self) -> usize {
        self.tally.weight()
    }

    fn hand_in(&mut self) -> Result<()> {
        let (total, inspect) = &mut *lock(self.sums);
        inspect(&mut self.tally).map(|()| total.absorb(std::mem::take(&mut self.tally)))
    }
}

impl Runner {
    /// Calls `work` on every chunk of `feed`, writes what it leaves in each part, and adds up the tallies.
    pub(crate) fn run<T: Tally>(
        &self,
        feed: Feed,
        work: &(dyn Fn(&Chunk, &mut Part<T>) + Sync),
        out: &mut Output<'_>,
    ) -> Result<T> {
        self.run_in_full(feed, &mut |_| Ok(()), &|chunk, (), part| work(chunk, part), out, &mut |_| Ok(()))
    }

    /// As [`Runner::run`] with no output, but a cancelled run gives the tally of its first chunks, and `true`.
    pub(crate) fn run_so_far<T: Tally>(
        &self,
        feed: Feed,
        work: &(dyn Fn(&Chunk, &mut Part<T>) + Sync),
    ) -> Result<(T, bool)> {
        let mut total = T::default();
        let mut add = |tally: &mut T| {
            total.absorb(std::mem::take(tally));
            Ok(())
        };
        let ended = self.run_in_full(
            feed,
            &mut |_| Ok(()),
            &|chunk, (), part| work(chunk, part),
            &mut Output::none(),
            &mut add,
        );
        super::was_cancelled(ended.map(drop)).map(|is_partial| (total, is_partial))
    }

    /// [`Runner::run`] in full. `attach` is called on each chunk in order, for what goes with it, and `inspect` on
    /// each chunk's tally in order, before it is added.
    pub(crate) fn run_in_full<T: Tally, A: Send + Sync>(
        &self,
        feed: Feed,
        attach: &mut (dyn FnMut(&Chunk) -> Result<A> + Send),
        work: &(dyn Fn(&Chunk, &A, &mut Part<T>) + Sync),
        out: &mut Output<'_>,
        inspect: &mut Inspect<'_, T>,
    ) -> Result<T> {
        let sums = Mutex::new((T::default(), inspect));
        let mut share = |chunk: &Chunk| -> Result<Box<dyn Share + '_>> {
            Ok(Box::new(Typed { attached: attach(chunk)?, tally: T::default(), work, sums: &sums }))
        };
        self.run_shares(feed, &mut share, out)?;
        Ok(std::mem::take(&mut lock(&sums).0))
    }

    fn run_shares<'a>(
        &self,
        feed: Feed,
        share: &mut (dyn FnMut(&Chunk) -> Result<Box<dyn Share + 'a>> + Send),
        out: &mut Output<'_>,
    ) -> Result<()> {
        self.begin();
        let (pool, stopped) = (self.pool()?, AtomicBool::new(false));
        let pace = Pace::new(feed.layout.grain, pool.slot_bytes() / 2);
        let selection = Selection { list: feed.indices.clone(), shard: self.shard() };
        let (mut cutter, mut sink) = self.start(feed, &selection)?;
        let is_over = || stopped.load(Relaxed) || self.limits.is_cancelled();
        let jobs = std::iter::from_fn(|| {
            let chunk = (!is_over()).then(|| cutter.next(pace.puzzles_per_chunk()))??;
            Some(chunk.and_then(|chunk| share(&chunk).map(|share| (chunk, share)).map_err(Note::Failure)))
        });
        let weigh = |job: &Result<(Chunk, _), Note>| match job {
            Ok((chunk, _)) if chunk.has_text() => 2 * chunk.bytes().len(),
            Ok(_) => pace.output_bytes(),
            Err(_) => 0,
        };
        let work_on = |job: Result<(Chunk, Box<dyn Share + 'a>), Note>| {
            let (chunk, mut share) = job.map_err(Some).and_then(|job| if is_over() { Err(None) } else { Ok(job) })?;
            let (start, part) = (Instant::now(), share.work(&chunk, false));
            pace.observe(chunk.len() as u64, start.elapsed(), part.weight() + share.weight());
            let selected = match selection.is_everything() || !chunk.has_text() {
                true => chunk.len(),
                false => chunk.indices().filter(|&index| selection.keeps(index)).count(),
            };
            Ok(Done { part, share, selected: selected as u64, position: chunk.position })
        };
        // What a cancelled search gave is no result, so nothing is passed on after that.
        let check = || if self.limits.is_cancelled() { Err(Error::from(Limit::CANCELLED)) } else { Ok(()) };
        let mut take = |done: Result<Done<'a>, Option<Note>>| {
            check()?;
            let Done { part, mut share, selected, position } = match done {
                Ok(done) => done,
                Err(note) => return sink.hear(Notes(note.into_iter().collect())),
            };
            // The status is earned before the write, which may find its pipe closed.
            self.raise(part.notes.ending());
            let mut written = 0;
            for (offset, chunk) in part.deferred {
                out.write(&part.bytes[std::mem::replace(&mut written, offset)..offset])?;
                let alone = pool.install(|| share.work(&chunk, true));
                self.frontend.detail(&String::new);
                check()?;
                self.raise(alone.notes.ending());
                out.write(&alone.bytes).and_then(|()| sink.hear(alone.notes))?;
            }
            sink.advance(selected, position);
            out.write(&part.bytes[written..])?;
            share.hand_in()?;
            sink.hear(part.notes)
        };
        let mut result = Ok(());
        ordered(pool, jobs, weigh, work_on, |done| {
            if result.is_ok() {
                result = take(done).inspect_err(|error| self.frontend.failed(error));
                stopped.store(result.is_err(), Relaxed);
            }
        });
        result = result.and_then(|()| check()).and_then(|()| self.check_end(&cutter, &selection));
        sink.finish(result.is_ok());
        result
    }

    fn start(&self, feed: Feed, selection: &Selection) -> Result<(Cutter, Sink<'_>)> {
        let Feed { content, layout, noun, name, .. } = feed;
        match content {
            Content::Text(sources) => {
                let sink = Sink::new(self, noun, None, sources.iter().map(|source| source.length).sum());
                Ok((Cutter::Text(Box::new(Reader::new(sources, layout, selection.clone()))), sink))
            }
            Content::Indices(total, numbering) => {
                if total > 0 {
                    self.check_selection(total, selection)?;
                }
                let strides: Vec<Stride> = selection.strides(total).into_iter().rev().collect();
                let sink = Sink::new(self, noun, Some(strides.iter().map(|stride| stride.count()).sum()), None);
                let origin = Arc::new(Origin { name, layout, selection: selection.clone(), numbering });
                let block = Block { bytes: Buffer::output(), origin, clean: true };
                Ok((Cutter::Indices(Arc::new(block), strides), sink))
            }
        }
    }

    fn check_end(&self, cutter: &Cutter, selection: &Selection) -> Result<()> {
        let Cutter::Text(reader) = cutter else { return Ok(()) };
        match reader.seen {
            0 => self.say(Severity::Warning, "the input holds no puzzle"),
            seen => self.check_selection(seen, selection)?,
        }
        reader.digest.iter().for_each(|digest| self.depends_on(&digest.digest128().to_le_bytes()));
        Ok(())
    }

    fn check_selection(&self, total: u64, selection: &Selection) -> Result<()> {
        let beyond =
            |index| format!("‹index› {index} is past the end: the corpus has {}, from 0", counted(total, "puzzle"));
        ensure!(selection.first() < total, "{}", beyond(selection.first()));
        if let Some(last) = selection.last().filter(|&last| last >= total) {
            self.say(Severity::Warning, beyond(last));
        }
        Ok(())
    }
}

pub(super) struct Sink<'a> {
    runner: &'a Runner,
    progress: Progress,
    /// The length of the text, as stored.
    bytes: Option<u64>,
    warned: Vec<&'static str>,
    advice: Vec<String>,
}

impl<'a> Sink<'a> {
    pub fn new(runner: &'a Runner, noun: &'static str, total: Option<u64>, bytes: Option<u64>) -> Self {
        let progress = Progress { noun, done: 0, total, share: total.or(bytes).map(|_| 0.0) };
        runner.frontend.progress(progress);
        Self { runner, progress, bytes, warned: Vec::new(), advice: Vec::new() }
    }

    /// Counts `puzzles` more as done. In text they end at the byte `position`.
    pub fn advance(&mut self, puzzles: u64, position: u64) {
        let Progress { done, total, share, .. } = &mut self.progress;
        *done += puzzles;
        let fraction = total.map(|total| (*done, total)).or(self.bytes.map(|bytes| (position, bytes)));
        *share = fraction.map(|(part, whole)| (part as f64 / whole.max(1) as f64).clamp(share.unwrap_or(0.0), 1.0));
        self.runner.frontend.progress(self.progress);
    }

    pub fn hear(&mut self, notes: Notes) -> Result<()> {
        for note in notes.0 {
            match note {
                Note::Invalid(error) => {
                    self.runner.frontend.say(Severity::Error, &error.worded(&|name| self.runner.frontend.setting(name)))
                }
                Note::Limit(limit) => self.warn(limit.reason(), format_args!("unknown: {limit}")),
                Note::Rejected => {}
                Note::Warning { kind, message } => self.warn(kind, message),
                Note::Advice(advice) => self.advice.push(advice),
                Note::Failure(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn warn(&mut self, kind: &'static str, message: impl std::fmt::Display) {
        if !self.warned.contains(&kind) {
            self.warned.extend(Some(kind).filter(|kind| !kind.is_empty()));
            self.runner.say(Severity::Warning, message);
        }
    }

    pub fn finish(mut self, is_whole: bool) {
        self.runner.frontend.end_progress();
        self.runner.shard.iter().for_each(|job| lock(job).puzzles += self.progress.done);
        self.advice.dedup();
        if is_whole && self.progress.done == 1 {
            self.advice.iter().for_each(|advice| self.runner.say(Severity::Note, advice));
        }
    }
}

pub(crate) struct Feed {
    pub(super) content: Content,
    pub layout: Layout,
    pub indices: Option<IndexList>,
    /// What progress counts.
    pub noun: &'static str,
    /// What messages call bare indices.
    pub name: String,
}

pub(super) enum Content {
    Text(Vec<Source>),
    Indices(u64, Numbering),
}

impl Feed {
    fn new(content: Content, layout: Layout) -> Self {
        Self { content, layout, indices: None, noun: "puzzles", name: "the corpus".to_owned() }
    }

    pub fn of_text(sources: Vec<Source>, layout: Layout) -> Self {
        Self::new(Content::Text(sources), layout)
    }

    /// The indices below `total`.
    pub fn of_indices(total: u64, noun: &'static str) -> Self {
        Self { noun, ..Self::new(Content::Indices(total, Numbering::Indices), Layout::LINES) }
    }

    pub fn of_corpus(corpus: &Corpus, layout: Layout) -> Result<Self> {
        let total = corpus.sizes.count().checked_mul(corpus.count);
        let total = total.ok_or_else(|| Error::new("‹count› times the sizes is too large"))?;
        Ok(Self::new(Content::Indices(total, Numbering::Corpus(corpus.clone())), layout)
            .with_indices(corpus.indices.clone()))
    }

    pub fn with_indices(self, indices: Option<IndexList>) -> Self {
        Self { indices, ..self }
    }

    /// Allows chunks of any length, for work that has no lanes to fill.
    pub fn any_grain(mut self) -> Self {
        self.layout.grain = Grain::ANY;
        self
    }
}
