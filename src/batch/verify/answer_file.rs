//! A file of answers in any format that `solve` writes, read in step with the puzzles.

use std::ops::Range;

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use crate::batch::claim::{Claim, Figure};
use crate::batch::format::Status;
use crate::batch::layout::Layout;
use crate::batch::part::Note;
use crate::batch::reader::Reader;
use crate::batch::selection::{IndexList, Selection};
use crate::batch::source::Source;
use crate::error::{Context, Error, Result, bail, ensure};
use crate::table::Cells;
use crate::text;

/// Claims, in the order of their indices.
#[derive(Default)]
pub(super) struct Answers {
    text: String,
    /// Each claim's index, its status if it is a record, and its place in `text`.
    entries: Vec<(u64, Option<Status>, Range<usize>)>,
}

impl Answers {
    /// The claim for `index`. Indices are asked in order, with `cursor` kept between them.
    #[inline]
    pub fn get(&self, index: u64, cursor: &mut usize) -> Option<Claim<'_>> {
        *cursor += self.entries[*cursor..].iter().take_while(|entry| entry.0 < index).count();
        let (_, status, span) = self.entries.get(*cursor).filter(|entry| entry.0 == index)?;
        let text = &self.text[span.clone()];
        Some(
            status.map_or_else(
                || Claim { is_from_file: true, ..Claim::typed(text) },
                |status| Claim::record(text, status),
            ),
        )
    }

    #[inline]
    fn push(&mut self, index: u64, status: Option<Status>, text: &str) {
        self.entries.push((index, status, self.text.len()..self.text.len() + text.len()));
        self.text.push_str(text);
    }
}

enum Form {
    Unseen,
    Json,
    Csv(Cells, Vec<String>),
    /// The lines of the last answer, which may go on, and whether an echoed board is being passed over.
    Text(usize, bool),
}

pub(super) struct AnswerFile {
    reader: Reader,
    form: Form,
    layout: Layout,
    /// The indices to give, in turn, to answers that carry no index.
    indices: Box<dyn Iterator<Item = u64> + Send>,
    last_index: Option<u64>,
    last_line: u64,
    ahead: Answers,
    /// The entries of `ahead` that have been handed on.
    taken: usize,
}

impl AnswerFile {
    /// Answers without an index belong to the puzzles of `selected` in turn.
    pub fn new(mut source: Source, layout: Layout, selected: Option<&IndexList>) -> Self {
        source.is_file = false;
        let reader = Reader::new(vec![source], Layout { comment: None, ..Layout::LINES }, Selection::default());
        let last = selected.and_then(|list| Selection { list: Some(list.clone()), shard: None }.last());
        let rest = last.map_or(0, |last| last.saturating_add(1))..=u64::MAX;
        let indices = Box::new(selected.map(IndexList::indices).into_iter().flatten().chain(rest));
        Self {
            reader,
            form: Form::Unseen,
            layout,
            indices,
            last_index: None,
            last_line: 0,
            ahead: Answers::default(),
            taken: 0,
        }
    }

    pub fn take_below(&mut self, end: u64) -> Result<Answers> {
        // An answer in text is whole only once the next has begun.
        let slack = |form: &Form| u64::from(!matches!(form, Form::Text(..)));
        while self.last_index.is_none_or(|last| last.saturating_add(slack(&self.form)) < end) && self.read_more()? {}
        let left = &self.ahead.entries[self.taken..];
        let taken = &left[..left.partition_point(|entry| entry.0 < end)];
        self.taken += taken.len();
        let (Some(first), Some(last)) = (taken.first(), taken.last()) else { return Ok(Answers::default()) };
        let shift = |span: &Range<usize>| span.start - first.2.start..span.end - first.2.start;
        let entries = taken.iter().map(|(index, status, span)| (*index, *status, shift(span))).collect();
        Ok(Answers { text: self.ahead.text[first.2.start..last.2.end].to_owned(), entries })
    }

    /// The index of the next answer.
    pub fn peek(&mut self) -> Result<Option<u64>> {
        while self.taken == self.ahead.entries.len() && self.read_more()? {}
        Ok(self.ahead.entries.get(self.taken).map(|entry| entry.0))
    }

    fn read_more(&mut self) -> Result<bool> {
        let Answers { text, entries } = &mut self.ahead;
        entries.drain(..std::mem::take(&mut self.taken));
        let start = entries.first().map_or(text.len(), |entry| entry.2.start);
        if start > 0 {
            text.drain(..start);
            entries.iter_mut().for_each(|(.., span)| *span = span.start - start..span.end - start);
        }
        let chunk = match self.reader.next(u64::MAX) {
            Some(Ok(chunk)) => chunk,
            Some(Err(Note::Failure(error))) => return Err(error),
            // Text that is read as it stands gets no warning.
            Some(Err(_)) => return Ok(true),
            None if matches!(&self.form, Form::Csv(rows, _) if rows.is_unfinished) => {
                bail!("the answers end inside a quoted cell")
            }
            None => return Ok(false),
        };
        let whole =
            str::from_utf8(chunk.bytes()).ok().filter(|whole| memchr::memchr2(0, b'\r', whole.as_bytes()).is_none());
        for record in chunk.records() {
            if matches!(self.form, Form::Text(..)) && self.last_line + 1 < record.line() {
                self.add_text("")?;
            }
            let added = match whole {
                Some(whole) => self.add(&whole[record.span()]),
                None if memchr::memchr2(0, b'\r', record.text).is_some() => Err(Error::new("this is no answer")),
                None => self.add(&String::from_utf8_lossy(record.text)),
            };
            self.last_line = if matches!(self.form, Form::Text(..)) { record.line() } else { 0 };
            added.map_err(|error| record.describe(Error::new(error.to_string())))?;
        }
        Ok(true)
    }

    #[inline]
    fn add(&mut self, line: &str) -> Result<()> {
        match &mut self.form {
            Form::Json | Form::Unseen if line.starts_with('#') => Ok(()),
            // Excel's own first line, which names the separator.
            Form::Unseen if line.len() == 5 && line.starts_with("sep=") => Ok(()),
            Form::Json => self.add_record(line.trim_matches(text::is_space)),
            Form::Csv(cells, names) => {
                if !cells.push(line.as_bytes()) {
                    return Ok(());
                }
                let values = cells.iter().map(|(cell, _)| cell_value(String::from_utf8_lossy(cell).trim()));
                let mut record: Map<_, _> = names.iter().cloned().zip(values).collect();
                record.entry("index").or_insert_with(|| self.indices.next().into());
                self.add_record(&Value::from(record).to_string())
            }
            Form::Text(..) => self.add_text(line),
            Form::Unseen => {
                let is_json = line.trim_start_matches(text::is_space).starts_with('{');
                if let Some((rows, names)) = header(line).filter(|_| !is_json) {
                    self.form = Form::Csv(rows, names);
                    return Ok(());
                }
                self.form = if is_json { Form::Json } else { Form::Text(0, false) };
                self.add(line)
            }
        }
    }

    #[inline]
    fn add_record(&mut self, json: &str) -> Result<()> {
        let Some((index, status)) = plain_head(json).map_or_else(|| any_head(json), |head| Ok(Some(head)))? else {
            return Ok(());
        };
        if let Some(last) = self.last_index.replace(index).filter(|&last| last >= index) {
            bail!("index {index} comes after {last}: the answers must be in order (‹merge› joins shards)");
        }
        self.ahead.push(index, Some(status), json);
        Ok(())
    }

    fn add_text(&mut self, line: &str) -> Result<()> {
        let Form::Text(count, in_echo) = &mut self.form else { return Ok(()) };
        if let Some(puzzle) = echoed(line) {
            (*count, *in_echo) = (0, puzzle.is_empty());
            return Ok(());
        }
        *in_echo &= (self.layout.is_puzzle)(line) && line != "invalid";
        if *in_echo || line.starts_with('#') {
            return Ok(());
        }
        // Judged as text, right answers would be rejected.
        ensure!(
            !is_record_or_header(line),
            "these are records, but the answers began as text: remove what stands above them, and keep each on one line"
        );
        let Answers { text, entries } = &mut self.ahead;
        if let Some((.., span)) = entries.last_mut().filter(|_| *count > 0)
            && (self.layout.continues_answer)(text[span.clone()].lines().next().unwrap_or_default(), *count, line)
        {
            text.extend(["\n", line]);
            (span.end, *count) = (text.len(), *count + 1);
            return Ok(());
        }
        if !line.is_empty() {
            (self.last_index, *count) = (self.indices.next(), 1);
            self.ahead.push(self.last_index.unwrap_or(u64::MAX), None, line);
        }
        Ok(())
    }
}

/// What follows `FILE: line N:`, with which a puzzle is echoed before its answer.
fn echoed(line: &str) -> Option<&str> {
    let (number, puzzle) = line.split_once(": line ")?.1.split_once(':')?;
    number.parse::<u64>().is_ok().then_some(puzzle)
}

/// The reader of its rows and the names of its columns, if `line` is a header with `index` or `status`.
fn header(line: &str) -> Option<(Cells, Vec<String>)> {
    let cells = Cells::of_first_line(line.as_bytes());
    let names: Vec<_> = cells.texts().iter().map(|name| name.trim().to_lowercase()).collect();
    (cells.separator != b' ' && names.iter().any(|name| name == "index" || name == "status")).then_some((cells, names))
}

fn is_record_or_header(line: &str) -> bool {
    line.contains("status") && (line.contains(r#""status":"#) || header(line).is_some())
}

fn cell_value(cell: &str) -> Value {
    let list = cell.starts_with(['[', '{']).then(|| serde_json::from_str(cell).ok()).flatten();
    list.unwrap_or_else(|| if cell.is_empty() { Value::Null } else { cell.into() })
}

/// The index and status of a record that starts as `solve` writes it. The judge reads the rest.
#[inline]
fn plain_head(json: &str) -> Option<(u64, Status)> {
    let rest = json.as_bytes().strip_prefix(br#"{"index":"#).filter(|_| json.ends_with('}'))?;
    let (digits, rest) =
        rest.split_at(rest.iter().take(19).position(|byte| !byte.is_ascii_digit()).filter(|&length| length > 0)?);
    let index = digits.iter().fold(0, |index, digit| 10 * index + u64::from(digit - b'0'));
    let starts = |status: &[u8]| rest.starts_with(status);
    starts(br#","status":"solved""#)
        .then_some(Status::Solved)
        .or(starts(br#","status":"unsolvable""#).then_some(Status::Unsolvable))
        .map(|status| (index, status))
}

/// The index and the status of any JSON record, or none for a shard's trailer.
fn any_head(json: &str) -> Result<Option<(u64, Status)>> {
    #[derive(Deserialize)]
    struct Head<'a> {
        index: Option<Figure<u64>>,
        status: Option<Status>,
        #[serde(borrow)]
        shard: Option<&'a RawValue>,
    }
    const WANTED: &str = "this is no record of `solve`";
    let Head { index, status, shard } = serde_json::from_str(json).context(WANTED)?;
    let head = index.map(|index| index.0).zip(status);
    ensure!(head.is_some() || shard.is_some(), "{WANTED}: it needs an index and a status");
    Ok(head)
}
