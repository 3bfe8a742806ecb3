//! Tells from its first lines how a file is laid out: whether it has a title, and whether it is a table or records.

use std::ops::Range;

use super::form::{Form, indentation, lone_number};
use super::input::Input;
use crate::batch::layout::Line;
use crate::error::{Error, Result, ensure};
use crate::table::{self, Cells, Names};
use crate::text::lines::WINDOW;
use crate::text::{self, quoted};

/// A byte that text does not hold, so that a line of a table with one column is one cell.
const NO_SEPARATOR: u8 = 0;

/// A line near the start of the file.
struct First {
    bytes: Vec<u8>,
    text: String,
    span: Range<usize>,
    is_comment: bool,
}

impl Input {
    /// The lines from the byte `from` on that are not empty and end within the window. Each is waited for.
    fn ahead(&mut self, mut from: usize) -> impl Iterator<Item = First> {
        let (layout, lines) = (self.layout, &mut self.lines);
        std::iter::from_fn(move || {
            let span =
                lines.find(from, |line| layout.classify(line) != Line::Empty).filter(|span| span.end < WINDOW)?;
            let bytes = lines.ready()[span.clone()].to_vec();
            let (text, is_comment) = (layout.text(&bytes).into_owned(), layout.classify(&bytes) == Line::Comment);
            from = span.end + 1;
            Some(First { bytes, text, span, is_comment })
        })
    }

    fn rows(&mut self, from: usize) -> impl Iterator<Item = First> {
        self.ahead(from).filter(|line| !line.is_comment)
    }

    fn is_apart(&mut self, line: &First) -> bool {
        let next = self.lines.find(line.span.end + 1, |_| true);
        next.is_some_and(|next| self.layout.classify(&self.lines.ready()[next]) == Line::Empty)
    }

    fn place(&self, line: &First, error: Error) -> Error {
        error.at_line(1 + memchr::memchr_iter(b'\n', &self.lines.ready()[..line.span.start]).count())
    }

    /// Settles the file's form by its lines from the byte `from` on, which is 0 but after a title. The title is
    /// left blank. It fails if the file is ambiguous.
    pub(super) fn settle(&mut self, from: usize) -> Result<()> {
        self.form = Form::Plain;
        let Some(first) = self.rows(from).next() else { return Ok(()) };
        if self.layout.holds_record(&first.text) {
            (self.form, self.layout.is_part) = (Form::Json, None);
            return Ok(());
        }
        // NumPy writes a header as a comment.
        let comment = self.ahead(from).take_while(|line| line.is_comment).last();
        for line in [&first].into_iter().chain(&comment) {
            if self.header(line).map_err(|error| self.place(line, error))? {
                return Ok(());
            }
        }
        if from == 0 && self.is_title(&first) {
            let (title, after) = (quoted(&first.text), first.span.end + 1);
            let is_alone = self.rows(after).next().is_none() && self.lines.ready().len() < WINDOW;
            ensure!(!is_alone, "it holds no puzzle, only the line {title}");
            self.warnings.push(self.place(&first, Error::new(format!("skipped the title {title}"))));
            self.lines.blank(first.span);
            return self.settle(after);
        }
        self.without_header(&first).map_err(|error| self.place(&first, error))
    }

    fn is_title(&mut self, first: &First) -> bool {
        let plain = String::from_utf8_lossy(&first.bytes);
        let is_letter = |c: char| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER;
        let is_prose = plain.trim_start_matches(text::is_filler).starts_with(is_letter);
        // Excel names its separator on a line of its own.
        let is_heading = (self.layout.is_heading)(&first.text) || plain.starts_with("sep=");
        !plain.contains(|c: char| c.is_control() && (c == '\r' || !text::is_space(c)))
            && (is_heading || is_prose && !(self.layout.is_puzzle)(&first.text) && self.is_apart(first))
    }

    /// Settles the table that `line` heads, and tells whether it heads one.
    fn header(&mut self, line: &First) -> Result<bool> {
        let (layout, columns) = (self.layout, self.columns.clone());
        let (after, is_comment) = (line.span.end + 1, line.is_comment);
        let bytes = line.bytes.trim_ascii_start().strip_prefix(b"#").filter(|_| is_comment).unwrap_or(&line.bytes);
        let mut cells = Cells::of_first_line(bytes);
        let (mut texts, is_spaced) = (cells.texts(), cells.separator == b' ');
        // Pandas ends the header of a wrapped table with a backslash.
        texts.pop_if(|name| is_spaced && name == "\\");
        let names = Names::new(&texts, layout.field, layout.list);
        let is_named = columns.as_ref().is_some_and(|columns| columns.has_names() && columns.resolve(&texts).is_ok());
        let is_known = is_named || names.are_all_known() || names.own.is_some() && !is_spaced;
        let is_puzzle = (layout.is_puzzle)(&line.text);
        let has_names = line.text.contains(char::is_alphanumeric) && (names.has_series || !is_spaced);
        let may_head = is_known || layout.list.is_some() && has_names && !is_puzzle;
        if cells.is_unfinished || names.hold_values() && !is_named || !may_head {
            return Ok(false);
        }
        let is_known = is_known || names.has_series || names.has_label;
        let row = self.rows(after).next();
        let first = row.as_ref().map_or(&[][..], |row| &row.bytes);
        if texts.len() == 1 {
            cells = Cells::new(NO_SEPARATOR);
        }
        let is_board = !cells.push(first);
        let first_cells = cells.texts();
        // R and pandas print no name over the rows' names, and R's write.table quotes those names alone.
        let margin = indentation(first) + first_cells.first().map_or(0, String::len);
        let is_printed = is_spaced && !is_comment && indentation(&line.bytes) > margin;
        let has_corner = is_comment || bytes.starts_with(b"\"") && first.starts_with(b"\"");
        if is_printed || has_corner && first_cells.len() == texts.len() + 1 {
            texts.insert(0, String::new());
        }
        let names = Names::new(&texts, layout.field, layout.list);
        let table = names.table(columns.as_ref(), &first_cells);
        let keeps_all =
            table.as_ref().is_ok_and(|table| matches!(&table.kept[..], [kept] if *kept == (0..texts.len())));
        let is_header = match () {
            () if is_comment => is_known && first_cells.len() == texts.len() && !keeps_all,
            () if row.is_none() => is_known && !is_puzzle,
            () if texts.len() == 1 => layout.list.is_some() || is_board || is_named,
            () => is_known || !self.is_apart(line) && (2..=texts.len() + 1).contains(&first_cells.len()),
        };
        if !is_header {
            return Ok(false);
        }
        let (table, is_wrapped) = (table?, is_printed && self.rows(after).any(|row| indentation(&row.bytes) > margin));
        ensure!(!is_wrapped, "this table was wrapped as it was printed, so its rows are in pieces: write it as CSV");
        let kept = table.kept.iter().map(Range::len).sum::<usize>();
        if columns.is_none() && !(names.own.is_some() && kept == 1) {
            let left_out = match texts.len() - kept {
                0 => String::new(),
                1 if table.kept[0].start == 1 => ", and the first column, which names the rows".to_owned(),
                others => format!(", and {} without values", text::counted(others, "column")),
            };
            self.warnings.push(Error::new(format!("left out the header {}{left_out}", quoted(line.text.trim()))));
        }
        self.layout.is_part.take_if(|_| columns.is_some() || names.own.is_some());
        self.form = Form::Table(Cells::new(cells.separator), table, line.bytes.clone());
        Ok(true)
    }

    fn without_header(&mut self, first: &First) -> Result<()> {
        if let Some(columns) = &self.columns {
            // The first line is shown as the header that lacks a name.
            let cells = Cells::of_first_line(&first.bytes);
            let names = if columns.has_names() { cells.texts() } else { Vec::new() };
            let table = Names::new(&names, "", None).table(Some(columns), &[])?;
            (self.form, self.layout.is_part) = (Form::Table(Cells::new(cells.separator), table, Vec::new()), None);
        } else if let (Some(list), Some((size, digits))) = (self.layout.list, lone_number(&first.text)) {
            // A run of four digits or more is far more often a puzzle, so the next line is not waited for.
            let next = (digits < 4 || !(list.is_valid)(&first.text)).then(|| self.rows(first.span.end + 1).next());
            let is_size = next.flatten().is_some_and(|next| table::fields(&next.text).count() == size);
            let warning = "a number on a line of its own is taken for the size of the puzzle that follows, if it fits";
            self.warnings.extend(is_size.then(|| Error::new(warning)));
            if is_size || digits < 3 && self.layout.is_part.is_none() {
                self.form = Form::Sized;
            }
        } else if let Some(list) = self.layout.list {
            let warning = table::numbering(list, self.rows(first.span.start).map(|row| row.text))?;
            self.warnings.extend(warning);
        }
        Ok(())
    }
}
