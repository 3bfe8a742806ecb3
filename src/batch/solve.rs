//! Solving a corpus: into values, records, a filtered corpus or a summary.

use std::fmt::Display;
use std::io::Write;

use super::answers::{Answers, Plan, Solved, View};
use super::chunk::{Chunk, Record};
use super::format::{Format, Status};
use super::generate::Draws;
use super::input::{Input, Supply};
use super::layout::Layout;
use super::part::{Part, Tally};
use super::runner::{Output, Runner, was_cancelled};
use super::solver::Solve;
use super::summary::Summary;
use super::work::{Batch, Puzzles};
use crate::Limit;
use crate::error::{Error, Result};

/// How records are written. A [`Format`] converts into it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Records {
    format: Format,
    echo: bool,
}

impl Records {
    /// Whether to add each puzzle, with its file and line, to its record.
    #[must_use]
    pub fn with_echo(self, echo: bool) -> Self {
        Self { echo, ..self }
    }
}

impl From<Format> for Records {
    fn from(format: Format) -> Self {
        Self { format, echo: false }
    }
}

/// A bad puzzle ends none of these. They fail if the input cannot be read or drawn, the output cannot be written,
/// or the run is cancelled.
impl Runner {
    /// Hands `sink` each puzzle's index with its answer, or with why it is invalid, in order.
    pub fn solve<S: Solve>(
        &self,
        solver: &S,
        input: Input<'_, S::Puzzle>,
        mut sink: impl FnMut(u64, Result<S::Answer, Error>) + Send,
    ) -> Result<()> {
        let mut hand_on = |solved: &mut Solved<S::Answer>| {
            // Puzzles that ran alone come last.
            if !solved.values.is_sorted_by_key(|&(index, _)| index) {
                solved.values.sort_by_key(|&(index, _)| index);
            }
            solved.values.drain(..).for_each(|(index, answer)| sink(index, answer));
            Ok(())
        };
        self.solve_by(&self.plan(solver, View::Values, false), solver, input, &mut Output::none(), &mut hand_on)
            .map(drop)
    }

    /// Hands `sink` each puzzle of `input` with its index, or with why it is invalid, in order, and solves none.
    /// `parse` reads one puzzle of a file that has this `layout`.
    ///
    /// ```
    /// use puzzlemill::batch::{Input, Runner};
    /// use puzzlemill::clock;
    ///
    /// let mut clocks = Vec::new();
    /// Runner::new().parse(clock::LAYOUT, clock::parse, Input::text("11\n# mine\n2222"), |_, clock| clocks.extend(clock))?;
    /// assert_eq!(clocks.len(), 2);
    /// # Ok::<(), puzzlemill::Error>(())
    /// ```
    pub fn parse<P: Display + Clone + Send + Sync>(
        &self,
        layout: Layout,
        parse: impl Fn(&str) -> Result<P, Error> + Sync,
        input: Input<'_, P>,
        mut sink: impl FnMut(u64, Result<P, Error>) + Send,
    ) -> Result<()> {
        let (feed, supply) = input.open(layout)?;
        let work = |chunk: &Chunk, (): &(), part: &mut Part<Solved<P>>| {
            let mut keep = |record: &Record<'_>, puzzle: Result<&P>| {
                part.tally
                    .values
                    .push((record.index, puzzle.cloned().map_err(|error| part.notes.invalid(record, error))));
            };
            supply
                .each(chunk, &|record| parse(&record.decoded()), &mut keep)
                .unwrap_or_else(|error| part.notes.fail(error));
        };
        let mut hand_on = |read: &mut Solved<P>| {
            read.values.drain(..).for_each(|(index, puzzle)| sink(index, puzzle));
            Ok(())
        };
        self.run_in_full(feed, &mut |_| Ok(()), &work, &mut Output::none(), &mut hand_on).map(drop)
    }

    /// Writes one record for each puzzle. A shard in JSON Lines ends with its trailer.
    ///
    /// ```
    /// use puzzlemill::batch::{Format, Input, Runner};
    ///
    /// let mut out = Vec::new();
    /// Runner::new().write_records(&puzzlemill::glyph::Solver::default(), Input::text("BC AB"), Format::Jsonl, &mut out)?;
    /// assert_eq!(out, b"{\"index\":0,\"status\":\"solved\",\"word\":\"ABC\"}\n");
    /// # Ok::<(), puzzlemill::Error>(())
    /// ```
    pub fn write_records<S: Solve>(
        &self,
        solver: &S,
        input: Input<'_, S::Puzzle>,
        records: impl Into<Records>,
        mut out: impl Write + Send,
    ) -> Result<()> {
        let (Records { format, echo }, mut out) = (records.into(), self.output(&mut out));
        let plan = self.plan(solver, View::Records(format), echo);
        if format == Format::Csv {
            out.write(format!("index,{}\n", plan.columns.join(",")).as_bytes())?;
        }
        self.solve_by(&plan, solver, input, &mut out, &mut |_| Ok(()))?;
        self.end_records(format, out)
    }

    /// Writes the puzzles that have `status`, as a corpus.
    ///
    /// ```
    /// use puzzlemill::batch::{Input, Runner, Status};
    ///
    /// let mut out = Vec::new();
    /// Runner::new().write_only(&puzzlemill::clock::Solver::default(), Input::text("1 1\n2222"), Status::Unsolvable, &mut out)?;
    /// assert_eq!(out, b"2222\n");
    /// # Ok::<(), puzzlemill::Error>(())
    /// ```
    pub fn write_only<S: Solve>(
        &self,
        solver: &S,
        input: Input<'_, S::Puzzle>,
        status: Status,
        mut out: impl Write + Send,
    ) -> Result<()> {
        let plan = self.plan(solver, View::Only(status), false);
        self.solve_by(&plan, solver, input, &mut self.output(&mut out), &mut |_| Ok(())).map(drop)
    }

    /// Counts the verdicts by size. This is the fastest way through a corpus, since no answer is kept.
    pub fn summarise<S: Solve>(&self, solver: &S, input: Input<'_, S::Puzzle>) -> Result<Summary> {
        let summary = self.summarise_so_far(solver, input)?;
        if summary.is_partial { Err(Limit::CANCELLED.into()) } else { Ok(summary) }
    }

    /// As [`Runner::summarise`], but a cancelled run gives the summary of the first puzzles, marked as partial.
    pub fn summarise_so_far<S: Solve>(&self, solver: &S, input: Input<'_, S::Puzzle>) -> Result<Summary> {
        let (plan, mut summary) = (self.plan(solver, View::Summary, false), Summary::default());
        let mut add = |solved: &mut Solved<S::Answer>| {
            summary.absorb(std::mem::take(&mut solved.summary));
            Ok(())
        };
        let ended = self.solve_by(&plan, solver, input, &mut Output::none(), &mut add).map(drop);
        summary.is_partial = was_cancelled(ended)?;
        summary.measure = solver.measure().map(str::to_owned);
        summary.has_luck = plan.columns.contains(&"luck");
        Ok(summary)
    }

    pub(super) fn plan(&self, solver: &impl Solve, view: View, echo: bool) -> Plan<'_> {
        let echoed: &[&str] = if echo { &["puzzle", "file", "line"] } else { &[] };
        let columns = [&["status"], &solver.columns()[..], &["reason", "error"], echoed].concat();
        let (layout, limits) = (solver.layout(), self.limits().clone());
        Plan { view, echo, columns, fingerprints: false, layout, limits, frontend: self.frontend() }
    }

    pub(super) fn solve_by<S: Solve>(
        &self,
        plan: &Plan<'_>,
        solver: &S,
        input: Input<'_, S::Puzzle>,
        out: &mut Output<'_>,
        inspect: &mut (dyn FnMut(&mut Solved<S::Answer>) -> Result<()> + Send),
    ) -> Result<Solved<S::Answer>> {
        let (feed, supply) = input.open(plan.layout)?;
        match &supply {
            Supply::Drawn(_, corpus) => {
                self.depends_on(format!("{} {} {}", corpus.sizes, corpus.count, corpus.seed).as_bytes())
            }
            Supply::Slice(puzzles) if self.shard().is_some() => {
                puzzles.iter().for_each(|puzzle| self.depends_on(puzzle.to_string().as_bytes()));
            }
            Supply::Slice(_) | Supply::Text => {}
        }
        let prints_puzzles = plan.echo || matches!(plan.view, View::Only(_));
        let work = |chunk: &Chunk, (): &(), part: &mut Part<Solved<S::Answer>>| {
            let written =
                (prints_puzzles && !chunk.has_text()).then(|| supply.written(chunk, plan.layout, &mut part.notes));
            let mut placed = Vec::new();
            let puzzles = match (&supply, &written) {
                (Supply::Slice(puzzles), None) if !chunk.has_text() => {
                    placed
                        .extend(chunk.stride().indices().map(|index| (chunk.record(index), &puzzles[index as usize])));
                    Puzzles::Values(&placed)
                }
                (Supply::Drawn(generator, corpus), None) if !chunk.has_text() => {
                    Puzzles::Generated(*generator, Draws::new(corpus, chunk))
                }
                _ => Puzzles::Text(written.as_ref().unwrap_or(chunk)),
            };
            Answers::gather(plan, part, |answers| {
                solver.solve_batch(Batch { puzzles, answers }).unwrap_or_else(|error| answers.part.notes.fail(error));
            });
        };
        self.run_in_full(feed, &mut |_| Ok(()), &work, out, inspect)
    }
}
