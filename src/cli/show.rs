//! The verb `show`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::input::Input;
use super::run::Run;
use crate::batch::chunk::Record;
use crate::batch::part::{Part, Tally};
use crate::draw::Medium;
use crate::{Error, Outcome};

#[derive(Args, Clone)]
pub(super) struct ShowFlags {
    /// Write a self-contained picture of the first puzzle instead
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
}

pub(super) struct Drawing {
    /// Lines for the terminal, or an SVG document.
    pub text: String,
    pub status: Outcome<()>,
}

#[derive(Default)]
struct Picture {
    svg: Option<String>,
    passed_over: bool,
}

impl Tally for Picture {
    fn absorb(&mut self, other: Self) {
        self.svg = self.svg.take().or(other.svg);
        self.passed_over |= other.passed_over;
    }
}

/// `draw` solves and draws one puzzle at a time, with all threads at its disposal.
pub(super) fn show(
    run: &Run,
    flags: &ShowFlags,
    input: Input,
    draw: impl Fn(&Record<'_>, Medium) -> Result<Drawing, Error> + Sync,
) -> Result<()> {
    let medium = if flags.svg.is_some() { Medium::Svg } else { Medium::Terminal(run.pen) };
    let draw_into = |record: &Record<'_>, part: &mut Part<Picture>| match draw(record, medium) {
        Ok(Drawing { text, status }) => {
            if let Outcome::Unknown(limit) = status {
                part.limit_reached(limit);
            }
            let gap = if record.is_first() { "" } else { "\n" };
            match medium {
                Medium::Svg => part.tally.svg = Some(text),
                Medium::Terminal(_) => part.bytes.extend(format!("{gap}{}\n", text.trim_end()).bytes()),
            }
        }
        Err(error) => drop(part.invalid(record, error)),
    };
    let picture = run.over_records(input, |chunk, part: &mut Part<Picture>| {
        for record in chunk.records() {
            if flags.svg.is_some() && !record.is_first() {
                part.tally.passed_over = true;
            } else if part.is_alone() {
                draw_into(&record, part);
            } else {
                part.defer(&record);
            }
        }
    })?;
    let Some(path) = &flags.svg else { return Ok(()) };
    if picture.passed_over {
        run.console.warning("a picture holds one puzzle, so only the first is drawn: choose another with --index");
    }
    run.save(path, picture.svg.context("there is no puzzle to draw")?.as_bytes())
}
