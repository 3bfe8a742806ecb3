//! Rewrites lists that other programs have laid out, so that each line is one whole puzzle.
//!
//! The first lines of a file tell its [`Form`]. Lines keep their numbers, and cells their columns: what is left out
//! becomes spaces. A plain file with no brackets is never copied.

mod brackets;
mod columns;
mod form;
mod start;
mod table;
#[cfg(test)]
mod tests;
mod tidied;

use std::collections::VecDeque;

use self::brackets::Brackets;
use self::form::{Form, Hints};
pub(super) use self::tidied::Tidied;
use crate::batch::layout::{Cells, Layout, Line};
use crate::text;

/// The most that is held back while the form is not yet known.
const MOST_HELD: usize = 16 << 20;

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n').map(|line| &line[..line.len() - 1])
}

pub(super) struct Tidy {
    layout: Layout,
    hints: Hints,
    form: Option<Form>,
    held: VecDeque<Vec<u8>>,
    brackets: Brackets,
}

impl Tidy {
    /// `row_numbers` says whether rows start with their numbers, if the user has.
    pub fn new(layout: Layout, cells: Cells, row_numbers: Option<bool>) -> Self {
        let hints = Hints { cells, row_numbers, is_header: layout.is_header };
        Self { layout, hints, form: None, held: VecDeque::new(), brackets: Brackets::default() }
    }

    /// Takes the next whole lines, and gives none if they stand as they are. It fails on an ambiguous file.
    pub fn feed(&mut self, bytes: &[u8], is_last: bool) -> Result<Option<Tidied>, String> {
        let mut out = Tidied::default();
        if self.form.is_none() {
            let all = self.held.iter().map(Vec::as_slice).chain(lines(bytes));
            let content = all.filter(|line| self.layout.classify(line) == Line::Content);
            let is_long = self.held.iter().map(|line| line.len() + 32).sum::<usize>() + bytes.len() > MOST_HELD;
            let short = content.map_while(|line| text::decode(line).ok().filter(|_| line.len() < MOST_HELD));
            let form = start::form(&self.hints, short, is_last || is_long)?;
            match form {
                Some((form, warning)) => (self.form, out.warning) = (Some(form), warning),
                None => {
                    self.held.extend(lines(bytes).map(<[u8]>::to_vec));
                    return Ok(Some(out));
                }
            }
        }
        let is_idle = self.held.is_empty() && !self.brackets.is_open() && out.warning.is_none();
        if is_idle && matches!(self.form, Some(Form::Plain)) && !brackets::may_be_wrapped(bytes) {
            return Ok(None);
        }
        self.held.extend(lines(bytes).map(<[u8]>::to_vec));
        while let Some(line) = self.held.pop_front() {
            if self.layout.classify(&line) != Line::Content {
                self.brackets.push_gap(&line, &mut out);
                continue;
            }
            let next = self.held.iter().find(|line| self.layout.classify(line) == Line::Content);
            let form = self.form.as_mut().expect("it is known by now");
            match form.rewrite(&line, next.map(Vec::as_slice), is_last || self.held.len() > MOST_HELD / 32) {
                Some((line, None)) => self.brackets.push(&line, &mut out),
                Some((line, refusal)) => {
                    self.brackets.finish(&mut out);
                    out.push(&line, refusal);
                }
                None => {
                    self.held.push_front(line);
                    break;
                }
            }
        }
        if is_last {
            self.brackets.finish(&mut out);
        }
        Ok(Some(out))
    }
}
