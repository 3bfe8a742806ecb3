//! Where a solver puts its answers. They become records, a filtered corpus or a summary, as the run asks.

use xxhash_rust::xxh3::xxh3_64;

use super::chunk::Record;
use super::fields::Fields;
use super::format::{Format, Status};
use super::frontend::Frontend;
use super::layout::Layout;
use super::part::{Part, Tally};
use super::summary::{Counts, Lucks, Summary, Verdict};
use super::task::Task;
use crate::size::Size;
use crate::{Error, Limits, Outcome, text};

/// What a run makes of its answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum View {
    Records(Format),
    /// The puzzles that have this status.
    Only(Status),
    Summary,
    /// The answers themselves.
    Values,
}

/// What to do with a solver's answers.
pub(super) struct Plan<'a> {
    pub(crate) view: View,
    pub(crate) echo: bool,
    /// The columns of a record, after `index`.
    pub(crate) columns: Vec<&'static str>,
    /// Whether to keep a [`Solved::fingerprint`], and with it a summary.
    pub(crate) fingerprints: bool,

    pub(crate) layout: Layout,
    pub(crate) limits: Limits,
    pub(crate) frontend: &'a dyn Frontend,
}

/// The tally of a run of `solve`.
pub(crate) struct Solved<A> {
    /// Kept only if it is asked for.
    pub(crate) summary: Summary,
    /// Depends on every puzzle's status and measure, so that engines can be compared.
    pub(crate) fingerprint: u64,
    /// The answers by index, which wait here until they are handed on.
    pub(crate) values: Vec<(u64, Result<A, Error>)>,
}

impl<A> Default for Solved<A> {
    fn default() -> Self {
        Self { summary: Summary::default(), fingerprint: 0, values: Vec::new() }
    }
}

impl<A: Send> Tally for Solved<A> {
    fn absorb(&mut self, other: Self) {
        self.summary.absorb(other.summary);
        self.fingerprint = self.fingerprint.wrapping_add(other.fingerprint);
        self.values.extend(other.values);
    }

    fn weight(&self) -> usize {
        2 * size_of_val(&self.values[..])
    }
}

pub(crate) struct Answers<'a, A> {
    plan: &'a Plan<'a>,
    csv_columns: Option<&'a [&'static str]>,
    tallies: bool,
    indices: text::Counter,
    /// The counts of the last size met, taken out of the summary, since most corpora stay at one size for long.
    current: (Size, Counts),
    /// The chunk's output, which also takes warnings, advice and puzzles that are handed back.
    pub(crate) part: &'a mut Part<Solved<A>>,
}

impl<'a, A: Send> Answers<'a, A> {
    /// Has `work` fill in `part`.
    pub(super) fn gather(plan: &'a Plan<'a>, part: &'a mut Part<Solved<A>>, work: impl FnOnce(&mut Self)) {
        let csv_columns = (plan.view == View::Records(Format::Csv)).then_some(&plan.columns[..]);
        let tallies = plan.fingerprints || plan.view == View::Summary;
        let mut answers = Self {
            plan,
            csv_columns,
            tallies,
            indices: Default::default(),
            current: (Size::of(0), Counts::default()),
            part,
        };
        work(&mut answers);
        answers.put_back();
    }

    /// Whether answers are used. If not, a solver need only find each verdict.
    #[inline]
    pub(crate) fn are_wanted(&self) -> bool {
        matches!(self.plan.view, View::Records(_) | View::Values)
    }

    /// Whether puzzles are only counted, so that [`Answers::count`] may stand in for their answers.
    #[inline]
    pub(crate) fn are_only_counted(&self) -> bool {
        self.plan.view == View::Summary && !self.plan.fingerprints
    }

    /// Counts decided puzzles that have no measure.
    pub(crate) fn count(&mut self, size: Size, solved: u64, unsolvable: u64) {
        debug_assert!(self.are_only_counted());
        if size != self.current.0 {
            self.turn_to(size);
        }
        self.current.1.solved += solved;
        self.current.1.unsolvable += unsolvable;
    }

    /// Adds the lucks of solved puzzles of `size` to the summary. `lucks` is called only if there is a summary.
    pub(crate) fn add_lucks(&mut self, size: Size, lucks: impl FnOnce() -> Option<Lucks>) {
        if let Some(lucks) = self.tallies.then(lucks).flatten() {
            self.part.tally.summary.add_lucks(size, lucks);
        }
    }

    #[inline]
    pub(crate) fn limits(&self) -> &'a Limits {
        &self.plan.limits
    }

    /// The task of one puzzle, which may hold `shared_memory` bytes unless it is alone.
    pub(crate) fn task<'t>(&'t mut self, record: &'t Record<'t>, shared_memory: u64) -> Task<'t> {
        let (is_alone, wants_answer) = (self.part.is_alone, self.are_wanted());
        let limits = self.plan.limits.capped(if is_alone { u64::MAX } else { shared_memory });
        Task { limits, wants_answer, is_alone, run: Some((record, &mut self.part.notes, self.plan.frontend)) }
    }

    /// Follows each call of [`Answers::answer`]. `value` is called only if the run hands on values.
    #[inline(always)]
    pub(crate) fn keep(&mut self, record: &Record<'_>, value: impl FnOnce() -> A) {
        if self.plan.view == View::Values {
            self.part.tally.values.push((record.index, Ok(value())));
        }
    }

    /// Gives a puzzle's answer. `text` writes it for people, whatever the status, with no last line ending;
    /// `fields` writes the solver's own columns. At most one of them is called.
    #[inline(always)]
    pub(crate) fn answer(
        &mut self,
        record: &Record<'_>,
        verdict: Verdict,
        text: impl FnOnce(&mut Vec<u8>),
        fields: impl FnOnce(&mut Fields<'_>),
    ) {
        if let Outcome::Unknown(limit) = verdict.status {
            self.part.notes.limit_reached(limit);
        }
        if self.tallies {
            self.tally(record, &verdict);
        }
        match self.plan.view {
            View::Records(Format::Text) => self.write_text(record, text),
            View::Records(_) => {
                let mut out =
                    Fields::start_counted(&mut self.part.bytes, self.csv_columns, record.index, &mut self.indices);
                // Each arm copies a constant, which is much cheaper than one copy of unknown length.
                match verdict.status {
                    Outcome::Solved(()) => out.word("status", b"solved"),
                    Outcome::Unsolvable => out.word("status", b"unsolvable"),
                    Outcome::Unknown(_) => out.word("status", b"unknown"),
                }
                fields(&mut out);
                if let Outcome::Unknown(limit) = verdict.status {
                    out.text("reason", &text::name_settings(limit.reason(), |name| self.plan.frontend.setting(name)));
                }
                if self.plan.echo {
                    return finish_with_echo(record, out);
                }
                out.finish();
            }
            View::Only(status) if status == Status::from(&verdict.status) => self.copy(record),
            View::Only(_) | View::Summary | View::Values => {}
        }
    }

    /// Reports a puzzle that could not be read. The error's line counts within the puzzle's own text.
    #[cold]
    pub(crate) fn invalid(&mut self, record: &Record<'_>, error: Error) {
        let (error, record) = (self.part.notes.invalid(record, error), &record.shown());
        self.part.tally.summary.invalid += 1;
        let stand_in = self.plan.layout.invalid_text;
        match self.plan.view {
            View::Records(Format::Text) => self.write_text(record, |out| out.extend_from_slice(stand_in.as_bytes())),
            View::Records(_) => {
                let mut out = Fields::start(&mut self.part.bytes, self.csv_columns, record.index);
                out.word("status", b"invalid");
                out.text("error", &error.worded(&|name| self.plan.frontend.setting(name)));
                if self.plan.echo {
                    return finish_with_echo(record, out);
                }
                out.finish();
            }
            View::Only(Status::Invalid) => self.copy(record),
            View::Values => self.part.tally.values.push((record.index, Err(error))),
            View::Only(_) | View::Summary => {}
        }
    }

    fn turn_to(&mut self, size: Size) {
        self.put_back();
        self.current = (size, self.part.tally.summary.sizes.get_mut(&size).map(std::mem::take).unwrap_or_default());
    }

    fn put_back(&mut self) {
        if self.current.1.total() > 0 {
            self.part.tally.summary.sizes.insert(self.current.0, std::mem::take(&mut self.current.1));
        }
    }

    #[inline(always)]
    fn tally(&mut self, record: &Record<'_>, verdict: &Verdict) {
        if verdict.size != self.current.0 {
            self.turn_to(verdict.size);
        }
        self.current.1.add(record.index, verdict);
        if self.plan.fingerprints && verdict.status == Outcome::Solved(()) {
            let fingerprint = &mut self.part.tally.fingerprint;
            let key = [record.index, verdict.measure.unwrap_or(0)];
            *fingerprint = fingerprint.wrapping_add(xxh3_64(bytemuck::bytes_of(&key)));
        }
    }

    #[inline(always)]
    fn write_text(&mut self, record: &Record<'_>, text: impl FnOnce(&mut Vec<u8>)) {
        if self.plan.echo {
            echo_text(record, &mut self.part.bytes);
        }
        text(&mut self.part.bytes);
        self.part.bytes.push(b'\n');
    }

    fn copy(&mut self, record: &Record<'_>) {
        let own = (self.plan.layout.own_text)(record.text);
        self.part.bytes.extend_from_slice(own.as_ref().map_or(record.text, String::as_bytes));
        self.part.bytes.extend_from_slice(self.plan.layout.ending());
    }
}

#[inline(never)]
fn finish_with_echo(record: &Record<'_>, mut out: Fields<'_>) {
    out.text("puzzle", &record.decoded());
    out.text("file", record.file());
    out.number("line", record.line());
    out.finish();
}

#[inline(never)]
fn echo_text(record: &Record<'_>, out: &mut Vec<u8>) {
    if text::is_plain(record.text) && text::is_plain(record.file().as_bytes()) {
        out.extend_from_slice(record.file().as_bytes());
        out.extend_from_slice(b": line ");
        text::push_number(out, record.line());
        return [b": ", record.text, b"\n"].into_iter().for_each(|piece| out.extend_from_slice(piece));
    }
    let puzzle = record.decoded().replace('\t', " ");
    let lines: Vec<_> = puzzle.lines().map(text::printable).collect();
    let gap = if lines.len() > 1 { '\n' } else { ' ' };
    let (file, line) = (text::printable(record.file()), record.line());
    out.extend_from_slice(format!("{file}: line {line}:{gap}{}\n", lines.join("\n")).as_bytes());
}
