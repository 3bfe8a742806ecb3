//! A row for each maze and pattern.
//!
//! Rows go maze by maze, but lanes need many mazes under one pattern. So a chunk's steps are first found pattern by
//! pattern and packed, about a byte each, and only then spelt out. With many patterns that text is too much to hold,
//! so the chunks take turns, the threads share the patterns, and the rows are written as they are made.

use super::mazes::{Loaded, Reader};
use super::tallies::{FULL_CHUNK, TURN_TRIALS, Tallies, Waiting};
use crate::Outcome;
use crate::batch::runner::Output;
use crate::batch::{Fields, Format, Input};
use crate::error::Result;
use crate::maze::solve::{push_steps, status, write_trap};
use crate::maze::studies::try_map;
use crate::maze::{Maze, Trap};

/// The most rows to hold as text for one chunk.
const TEXT_ROWS: usize = 1 << 14;
/// The text to gather for one write.
const PIECE_BYTES: usize = 1 << 16;

pub(super) fn write(tallies: &Tallies<'_>, input: Input<'_, Maze>, format: Format, out: &mut Output<'_>) -> Result<()> {
    let (runner, patterns) = (tallies.runner, tallies.order.len());
    let takes_turns = tallies.takes_turns();
    let most = if takes_turns { (TURN_TRIALS / tallies.names.len()).min(4 * FULL_CHUNK) } else { TEXT_ROWS / patterns };
    let reader = Reader::open(input, tallies.rules, most as u64)?;
    let asked = [("baseline", tallies.view.baseline.is_some()), ("trap", tallies.view.traps)];
    let asked = asked.into_iter().filter_map(|(name, is_asked)| is_asked.then_some(name));
    let columns = ["status", "pattern", "static", "shifting", "reason", "error"].into_iter().chain(asked).collect();
    let table = Table { tallies, format, columns };
    out.write(table.header().as_bytes())?;
    let work = |chunk: &mut Loaded, waiting: &mut Waiting| {
        if !takes_turns {
            return table.rows(chunk, &mut waiting.text, &mut |_| Ok(()));
        }
        waiting.mazes = Some(std::mem::take(chunk));
        Ok(())
    };
    let mut write = |Waiting { text, mazes, .. }: &mut Waiting| {
        if let Some(chunk) = mazes {
            let mut flush = |text: &mut Vec<u8>| out.write(text).map(|()| text.clear());
            runner.pool()?.install(|| table.rows(chunk, text, &mut flush))?;
        }
        out.write(text)
    };
    reader.run(runner, &work, &mut write).map(drop)
}

/// One maze under one pattern.
#[derive(Clone, Copy)]
struct Trial<'a> {
    fixed: &'a Outcome<u64>,
    shifting: &'a Outcome<u64>,
    baseline: Option<&'a Outcome<u64>>,
    trap: Option<Trap>,
}

struct Table<'a> {
    tallies: &'a Tallies<'a>,
    format: Format,
    /// The columns after `index`.
    columns: Vec<&'static str>,
}

impl Table<'_> {
    fn header(&self) -> String {
        match self.format {
            Format::Csv => format!("index,{}\n", self.columns.join(",")),
            Format::Text => format!("index\t{}\n", [&self.columns[1..4], &self.columns[6..]].concat().join("\t")),
            Format::Jsonl => String::new(),
        }
    }

    /// Searches a chunk and appends its rows to `text`, which `flush` may empty.
    fn rows(
        &self,
        chunk: &Loaded,
        text: &mut Vec<u8>,
        flush: &mut (dyn FnMut(&mut Vec<u8>) -> Result<()> + Send),
    ) -> Result<()> {
        let (tallies, mazes) = (self.tallies, self.tallies.mazes(chunk)?);
        let packed = try_map(tallies.names.len(), |number| {
            let results = tallies.results(&mazes, number)?;
            tallies.add(number, &tallies.count(&mazes, &results)).map(|()| tallies.pack(&results))
        })?;
        let (mut columns, mut n): (Vec<&[u8]>, _) = (packed.iter().map(|bytes| &**bytes).collect(), 0);
        for (index, error) in &chunk.records {
            for &number in &tallies.order {
                let (pattern, mut column) = (tallies.names[number as usize], columns[number as usize]);
                if let Some(error) = error {
                    self.row(text, *index, pattern, Err(error));
                } else {
                    let (shifting, trap) = tallies.unpack(&mut column);
                    let trial =
                        Trial { fixed: &mazes.fixed[n], shifting: &shifting, baseline: mazes.baseline.get(n), trap };
                    self.row(text, *index, pattern, Ok(trial));
                }
                if text.len() >= PIECE_BYTES {
                    flush(text)?;
                }
            }
            if error.is_none() {
                columns.iter_mut().for_each(|column| _ = tallies.unpack(column));
                n += 1;
            }
        }
        Ok(())
    }

    /// `result` is an error if the maze is invalid.
    fn row(&self, out: &mut Vec<u8>, index: u64, pattern: &str, result: Result<Trial<'_>, &str>) {
        if self.format == Format::Text {
            crate::text::push_number(out, index);
            out.push(b'\t');
            out.extend_from_slice(pattern.as_bytes());
            match result {
                Err(_) => (4..self.columns.len()).for_each(|_| out.extend_from_slice(b"\tinvalid")),
                Ok(Trial { fixed, shifting, baseline, trap }) => {
                    for steps in [fixed, shifting].into_iter().chain(baseline) {
                        out.push(b'\t');
                        push_steps(out, steps);
                    }
                    match trap {
                        None => {}
                        Some(Trap::After(steps)) => out.extend(format!("\t{steps}").bytes()),
                        Some(Trap::Safe) => out.extend(b"\tsafe"),
                        Some(Trap::Unknown(_)) => out.extend(b"\tunknown"),
                    }
                }
            }
            return out.push(b'\n');
        }
        let mut fields = Fields::start(out, (self.format == Format::Csv).then_some(&self.columns), index);
        let status = result.map(|trial| status(trial.shifting, trial.trap));
        fields.word("status", status.as_ref().map_or("invalid", Outcome::word).as_bytes());
        fields.text("pattern", pattern);
        match result {
            Err(error) => fields.text("error", error),
            Ok(Trial { fixed, shifting, baseline, trap }) => {
                fields.optional("static", fixed.clone().solved());
                fields.optional("shifting", shifting.clone().solved());
                if let Ok(Outcome::Unknown(limit)) = status {
                    fields.text("reason", &self.tallies.runner.worded(limit));
                }
                if let Some(baseline) = baseline {
                    fields.optional("baseline", baseline.clone().solved());
                }
                write_trap(&mut fields, trap);
            }
        }
        fields.finish();
    }
}
