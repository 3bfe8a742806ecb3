//! Where a solver puts its answers. They become records, a filtered corpus or a summary, as the run asks.

use xxhash_rust::xxh3::xxh3_64;

use super::Format;
use super::chunk::{Chunk, Record};
use super::fields::Fields;
use super::layout::{Layout, Shape};
use super::part::{Part, Tally};
use super::summary::{Counts, Summary};
use crate::size::Size;
use crate::{Error, Outcome, text};

/// One kind of puzzle with its options settled, ready to decide chunks on any thread.
pub(crate) trait Solver: Sync {
    fn layout(&self) -> Layout;

    /// The fields that its records may have after `index` and `status`, in the order in which they are written.
    fn columns(&self) -> Vec<&'static str>;

    /// The name of [`Verdict::measure`], if it is given.
    fn measure(&self) -> Option<&'static str> {
        None
    }

    /// What a bad puzzle prints as text, so that the lines of later answers stay in step.
    fn invalid_text(&self) -> &'static str {
        "invalid"
    }

    /// Calls just one of `answer`, `invalid` and `defer` for each record, in order.
    fn solve(&self, chunk: &Chunk, answers: &mut Answers<'_>);
}

/// What a summary keeps of an answer.
pub(crate) struct Verdict {
    pub status: Outcome<()>,
    pub size: Size,
    /// The figure whose spread the summary gives, for a solved puzzle. Every engine gives the same one.
    pub measure: Option<u64>,
}

/// What a run prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum View {
    Records(Format),
    /// The puzzles whose status has this name.
    Only(&'static str),
    Summary,
}

/// A solver and what to do with its answers.
pub(crate) struct Plan<'a> {
    solver: &'a dyn Solver,
    view: View,
    echo: bool,
    columns: Vec<&'static str>,
    /// Whether to keep a [`Solved::fingerprint`].
    pub fingerprints: bool,
}

impl<'a> Plan<'a> {
    pub fn new(solver: &'a dyn Solver, view: View, echo: bool) -> Self {
        let echoed: &[&str] = if echo { &["puzzle", "file", "line"] } else { &[] };
        let columns = [&["status"], &solver.columns()[..], &["reason", "error"], echoed].concat();
        Self { solver, view, echo, columns, fingerprints: false }
    }

    /// What comes before the first record.
    pub fn header(&self) -> String {
        if self.view == View::Records(Format::Csv) {
            format!("index,{}\n", self.columns.join(","))
        } else {
            String::new()
        }
    }

    pub fn solve(&self, chunk: &Chunk, part: &mut Part<Solved>) {
        let csv_columns = (self.view == View::Records(Format::Csv)).then_some(&self.columns[..]);
        let tallies = self.fingerprints || self.view == View::Summary;
        let mut answers = Answers { plan: self, csv_columns, tallies, current: (Size::of(0), Counts::default()), part };
        self.solver.solve(chunk, &mut answers);
        answers.put_back();
    }
}

/// The tally of a run of `solve`.
#[derive(Default)]
pub(crate) struct Solved {
    /// Kept only if it is to be printed.
    pub summary: Summary,
    /// Depends on every puzzle's status and measure, so that engines can be compared.
    pub fingerprint: u64,
}

impl Tally for Solved {
    fn absorb(&mut self, other: Self) {
        self.summary.absorb(other.summary);
        self.fingerprint = self.fingerprint.wrapping_add(other.fingerprint);
    }
}

pub(crate) struct Answers<'a> {
    plan: &'a Plan<'a>,
    csv_columns: Option<&'a [&'static str]>,
    tallies: bool,
    /// The counts of the last size met, taken out of the summary, since most corpora stay at one size for long.
    current: (Size, Counts),
    /// For warnings, advice and handing a puzzle back.
    pub part: &'a mut Part<Solved>,
}

impl Answers<'_> {
    /// Whether answers are printed. If not, a solver need only find each verdict.
    #[inline]
    pub fn are_printed(&self) -> bool {
        matches!(self.plan.view, View::Records(_))
    }

    /// Gives a puzzle's answer. `text` writes it for people, whatever the status, with no last line ending;
    /// `fields` writes the solver's own columns. At most one of them is called.
    #[inline(always)]
    pub fn answer(
        &mut self,
        record: &Record<'_>,
        verdict: Verdict,
        text: impl FnOnce(&mut Vec<u8>),
        fields: impl FnOnce(&mut Fields<'_>),
    ) {
        if let Outcome::Unknown(limit) = verdict.status {
            self.part.limit_reached(limit);
        }
        if self.tallies {
            self.tally(record, &verdict);
        }
        match self.plan.view {
            View::Records(Format::Text) => self.write_text(record, text),
            View::Records(_) => {
                let mut out = Fields::start(&mut self.part.bytes, self.csv_columns, record.index);
                // Each arm copies a constant, which is much cheaper than one copy of unknown length.
                match verdict.status {
                    Outcome::Solved(()) => out.word("status", b"solved"),
                    Outcome::Unsolvable => out.word("status", b"unsolvable"),
                    Outcome::Unknown(_) => out.word("status", b"unknown"),
                }
                fields(&mut out);
                if let Outcome::Unknown(limit) = verdict.status {
                    out.text("reason", limit.reason());
                }
                if self.plan.echo {
                    return finish_with_echo(record, out);
                }
                out.finish();
            }
            View::Only(status) if status == verdict.status.word() => self.copy(record),
            View::Only(_) | View::Summary => {}
        }
    }

    /// Reports a puzzle that could not be read. The error's line counts within the puzzle's own text.
    #[cold]
    pub fn invalid(&mut self, record: &Record<'_>, error: Error) {
        let message = self.part.invalid(record, error);
        self.part.tally.summary.invalid += 1;
        let stand_in = self.plan.solver.invalid_text();
        match self.plan.view {
            View::Records(Format::Text) => self.write_text(record, |out| out.extend_from_slice(stand_in.as_bytes())),
            View::Records(_) => {
                let mut out = Fields::start(&mut self.part.bytes, self.csv_columns, record.index);
                out.word("status", b"invalid");
                out.text("error", &message);
                if self.plan.echo {
                    return finish_with_echo(record, out);
                }
                out.finish();
            }
            View::Only("invalid") => self.copy(record),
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
        self.current.1.add(&verdict.status, verdict.measure);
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
        let decoded = text::decode(record.text);
        self.part.bytes.extend_from_slice(decoded.as_ref().map_or(record.text, |text| text.as_bytes()));
        let ending: &[u8] = if self.plan.solver.layout().shape == Shape::Blocks { b"\n\n" } else { b"\n" };
        self.part.bytes.extend_from_slice(ending);
    }
}

#[inline(never)]
fn finish_with_echo(record: &Record<'_>, mut out: Fields<'_>) {
    out.text("puzzle", &text::decode(record.text).unwrap_or_default());
    out.text("file", record.file());
    out.number("line", record.line());
    out.finish();
}

#[inline(never)]
fn echo_text(record: &Record<'_>, out: &mut Vec<u8>) {
    let puzzle = text::decode(record.text).unwrap_or_default().replace('\t', " ");
    let lines: Vec<_> = puzzle.lines().map(text::printable).collect();
    let gap = if lines.len() > 1 { '\n' } else { ' ' };
    let (file, line) = (text::printable(record.file()), record.line());
    out.extend_from_slice(format!("{file}: line {line}:{gap}{}\n", lines.join("\n")).as_bytes());
}
