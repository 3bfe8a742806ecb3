//! `glyph guess`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::solver::codewords;
use super::{INTAKE, LAYOUT, RulesFlag, read, unless_large, warn_of_lone_glyph};
use crate::batch::answers::{Answers, Solver, Verdict};
use crate::batch::chunk::{Chunk, Record};
use crate::batch::fields::Fields;
use crate::batch::layout::Layout;
use crate::batch::summary::SOLUTIONS;
use crate::cli::input::{InputFlags, Intake};
use crate::cli::run::Run;
use crate::cli::solve::{self, SolveFlags};
use crate::glyph::guess::{self, Absent, Count, Listing, MAX_LENGTH, Query, Tablet};
use crate::size::Size;
use crate::{Error, Limits, Outcome, text};

const MAX_ABSENT_FILE_MIB: u64 = 1;
const REPEATS_NOTE: &str = "counting words in which an unrevealed pair repeats";

#[derive(Args)]
pub(in crate::cli) struct GuessFlags {
    /// The codeword's length, as the game shows it
    #[arg(long, value_name = "L", value_parser = clap::value_parser!(u8).range(2..=MAX_LENGTH as i64))]
    length: u8,
    /// Pairs marked absent: AB, the rest of a row 'A*' or of a column '*A', or all the rest '**'. It takes every
    /// word after it, so give the present glyphs first
    #[arg(long, value_name = "PAIR", num_args = 1..)]
    absent: Vec<String>,
    /// A file of such pairs
    #[arg(long, value_name = "FILE")]
    absent_file: Vec<PathBuf>,
    #[command(flatten)]
    rules: RulesFlag,
    /// List up to N codewords, or else up to N templates with `?` for the open letters
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,
    /// Give up on the search under the game's rules after N steps
    #[arg(long, value_name = "N", default_value_t = 200_000_000, requires = "game_rules")]
    max_steps: u64,
}

pub(super) fn guess(run: &Run, input: &InputFlags, tablet: &GuessFlags, flags: &SolveFlags) -> Result<()> {
    let mut absent = Absent::default();
    for pairs in &tablet.absent {
        absent.add(pairs).map_err(|error| anyhow::anyhow!("--absent: {}", error.cause()))?;
    }
    for path in &tablet.absent_file {
        absent.add(&run.read_text(path, MAX_ABSENT_FILE_MIB)?).with_context(|| path.display().to_string())?;
    }
    if input.files.is_empty() && !input.example && tablet.absent.len() > 1 {
        run.console.note("every word after --absent is taken as absent, and the present glyphs from standard input");
    }
    let input = input.open(run, &Intake { example: "DS SL AJ JZ", ..INTAKE })?;
    let query = Query { game_rules: tablet.rules.game_rules, limit: tablet.limit, max_steps: tablet.max_steps };
    solve::solve(run, flags, input, &Guesses { length: tablet.length.into(), absent, query, limits: run.limits })
}

struct Guesses {
    length: usize,
    absent: Absent,
    query: Query,
    limits: Limits,
}

impl Solver for Guesses {
    fn layout(&self) -> Layout {
        LAYOUT
    }

    fn columns(&self) -> Vec<&'static str> {
        vec!["count", "at_least", "at_most", "pairs_may_repeat", "words", "templates", "more"]
    }

    fn measure(&self) -> Option<&'static str> {
        Some(SOLUTIONS)
    }

    fn solve(&self, chunk: &Chunk, answers: &mut Answers<'_>) {
        for record in chunk.records() {
            match self.tablet(&record) {
                Ok(tablet) => self.answer(&record, &tablet, answers),
                Err(error) => answers.invalid(&record, error),
            }
        }
    }
}

impl Guesses {
    /// The line `[]` is a tablet with no glyph present yet.
    fn tablet(&self, record: &Record<'_>) -> Result<Tablet, Error> {
        let is_blank = text::fields(&text::decode(record.text)?).next().is_none();
        let present = if is_blank { None } else { Some(read(record)?) };
        Tablet::new(self.length, present.as_ref(), &self.absent)
    }

    fn answer(&self, record: &Record<'_>, tablet: &Tablet, answers: &mut Answers<'_>) {
        let search = |budget: &_| guess::guess(tablet, &self.query, budget);
        let limit = |found: &Result<_, _>| found.as_ref().err().copied();
        let Some(found) = unless_large(&self.limits, answers.part.is_alone(), search, limit) else {
            return answers.part.defer(record);
        };
        if tablet.present() == 1 && !record.is_first() {
            warn_of_lone_glyph(record, answers);
        }
        let (status, measure) = match &found {
            Err(limit) => (Outcome::Unknown(*limit), None),
            Ok((Count::Exactly(count), _)) if count.bits() == 0 => (Outcome::Unsolvable, None),
            Ok((Count::Exactly(count), _)) => (Outcome::Solved(()), Some(u64::try_from(count).unwrap_or(u64::MAX))),
            Ok((Count::Between(..), _)) => (Outcome::Solved(()), Some(u64::MAX)),
        };
        let text = |out: &mut Vec<u8>| match &found {
            Ok((count, listing)) => out.extend(self.text(count, listing).bytes()),
            Err(_) => out.extend_from_slice(b"unknown"),
        };
        answers.answer(record, Verdict { status, size: Size::of(self.length), measure }, text, |fields| {
            found.iter().for_each(|(count, listing)| self.write_fields(count, listing, fields));
        });
    }

    fn text(&self, count: &Count, listing: &Listing) -> String {
        let rules = if self.query.game_rules { "under the game's rules" } else { REPEATS_NOTE };
        let count = match count {
            Count::Exactly(count) if count.bits() == 0 => return format!("unsolvable: no codeword fits, {rules}"),
            Count::Exactly(count) => codewords(count),
            Count::Between(least, most) => format!("from {least} to {most} codewords"),
        };
        let (lines, kind) = match listing {
            Listing::Words(words) => (words, String::new()),
            Listing::Templates { templates, more } => {
                let bound = if *more { "more than " } else { "" };
                (templates, format!(", in {bound}{}", text::counted(templates.len(), "template")))
            }
        };
        let cut = if matches!(listing, Listing::Templates { more: true, .. }) { "\n  ..." } else { "" };
        format!("{count}{kind}, {rules}:\n  {}{cut}", lines.join("\n  "))
    }

    fn write_fields(&self, count: &Count, listing: &Listing, fields: &mut Fields<'_>) {
        match count {
            Count::Exactly(count) => fields.word("count", count.to_string().as_bytes()),
            Count::Between(least, most) => {
                fields.word("at_least", least.to_string().as_bytes());
                fields.word("at_most", most.to_string().as_bytes());
            }
        }
        fields.value("pairs_may_repeat", &!self.query.game_rules);
        match listing {
            Listing::Words(words) => fields.value("words", words),
            Listing::Templates { templates, more } => {
                fields.value("templates", templates);
                if *more {
                    fields.value("more", &true);
                }
            }
        }
    }
}
