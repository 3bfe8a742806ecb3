//! Writes a report in any format, a few rows at a time.

use std::io::Write;
use std::sync::Arc;

use serde_json::{Value, json};

use super::report::StressReport;
use super::text;
use crate::batch::{Format, Report, Runner, table};
use crate::error::Result;

const ROWS_A_PIECE: usize = 256;

impl StressReport {
    /// Writes what [`Runner::write_report`] does, without holding all the text at once.
    pub fn write_to(&self, runner: &Runner, format: Format, mut out: impl Write + Send) -> Result<()> {
        if runner.shard().is_some() {
            return runner.write_report(self, format, out);
        }
        let mut out = runner.output(&mut out);
        self.pieces(format).try_for_each(|piece| out.write(runner.worded(piece).as_bytes()))
    }

    fn pieces(&self, format: Format) -> Box<dyn Iterator<Item = String> + '_> {
        if format == Format::Text {
            return Box::new(batches(text::lines(self)).map(|lines| lines.concat()));
        }
        let piece = move |(n, rows): (usize, Vec<Value>)| {
            let text = table(format, &rows);
            match text.split_once('\n') {
                Some((_header, rows)) if format == Format::Csv && n > 0 => rows.to_owned(),
                _ => text,
            }
        };
        Box::new(batches(self.figures().map(|row| json!(row))).enumerate().map(piece))
    }
}

fn batches<T>(items: impl Iterator<Item = T>) -> impl Iterator<Item = Vec<T>> {
    let mut items = items.fuse();
    std::iter::repeat_with(move || items.by_ref().take(ROWS_A_PIECE).collect::<Vec<T>>()).take_while(|b| !b.is_empty())
}

impl Report for StressReport {
    const KIND: &str = "maze stress";

    fn join(&mut self, other: Self) {
        self.view.numbered |= other.view.numbered;
        for (own, other) in self.patterns.iter_mut().zip(other.patterns) {
            Arc::make_mut(own).join(&other, self.view.top);
        }
    }

    fn write(&self, format: Format, out: &mut Vec<u8>) {
        self.pieces(format).for_each(|piece| out.extend(piece.bytes()));
    }
}
