//! `puzzlemill glyph`.

mod generator;
mod guess;
mod solver;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};
use serde::Deserialize;

use self::generator::GeneratorFlags;
use self::guess::GuessFlags;
use self::solver::{Codewords, SolverFlags};
use super::bench::{Contender, Puzzles, Workload};
use super::generate::{self, DrawFlags};
use super::input::{InputFlags, Intake};
use super::puzzle::Puzzle;
use super::run::Run;
use super::show::{self, Drawing, ShowFlags};
use super::solve::{self, SolveFlags};
use super::verify::{self, Claim, Judgement, VerifyFlags};
use crate::batch::answers::Answers;
use crate::batch::chunk::Record;
use crate::batch::layout::{Layout, Shape};
use crate::batch::pace::Grain;
use crate::draw::Medium;
use crate::glyph::draw::{Scene, check_drawable};
use crate::glyph::study::{Query, study};
use crate::glyph::{self, Engine, GlyphSet, rules};
use crate::outcome::Budget;
use crate::size::Sizes;
use crate::{Error, Limit, Limits, text};

const LAYOUT: Layout = Layout {
    shape: Shape::Lines,
    comment: Some('#'),
    is_puzzle: |line| glyph::parse(line).is_ok(),
    is_header: |_| false,
    grain: Grain::ANY,
};
const INTAKE: Intake<'_> = Intake { layout: LAYOUT, example: "DS LA JZ SL AJ", may_be_typed: true };

/// A set that needs more is handed back, to run alone.
const SHARED_MEMORY: u64 = 2 << 20;

pub(super) struct Glyphs;

#[derive(Subcommand)]
pub(super) enum Verb {
    /// Chain each set of glyphs into its codeword
    #[command(after_help = "Example:\n  puzzlemill glyph solve DS LA JZ SL AJ")]
    Solve {
        #[command(flatten)]
        input: InputFlags,
        #[command(flatten)]
        solver: SolverFlags,
        #[command(flatten)]
        flags: SolveFlags,
    },
    /// Count and list the codewords that fit a partly revealed tablet
    #[command(after_help = "Example:\n  puzzlemill glyph guess DS SL AJ JZ --length 6 --absent 'Z*'")]
    Guess {
        #[command(flatten)]
        input: InputFlags,
        #[command(flatten)]
        tablet: GuessFlags,
        #[command(flatten)]
        flags: SolveFlags,
    },
    /// Write random sets of glyphs
    #[command(after_help = "Example:\n  puzzlemill glyph generate --size 5..9 --count 2 --seed 1 --game-rules")]
    Generate {
        /// Letters in the codeword: 12, or each of 5..30
        #[arg(long, default_value = "12")]
        size: Sizes,
        #[command(flatten)]
        generator: GeneratorFlags,
        #[command(flatten)]
        flags: DrawFlags,
    },
    /// Check codewords by the rules alone
    #[command(after_help = "Example:\n  puzzlemill glyph verify DS LA JZ SL AJ --answer DSLAJZ")]
    Verify {
        #[command(flatten)]
        input: InputFlags,
        #[command(flatten)]
        rules: RulesFlag,
        #[command(flatten)]
        flags: VerifyFlags,
    },
    /// Draw the chain of glyphs
    #[command(after_help = "Example:\n  puzzlemill glyph show HT IN FI TI IG NG GH")]
    Show {
        #[command(flatten)]
        input: InputFlags,
        #[command(flatten)]
        rules: RulesFlag,
        #[command(flatten)]
        flags: ShowFlags,
    },
}

#[derive(Args, Clone, Copy, Default)]
pub(super) struct RulesFlag {
    /// Only what today's game can make: first and last letters differ, no letter more than twice, no pair twice,
    /// and no A..B..A..B
    #[arg(long)]
    game_rules: bool,
}

impl Puzzle for Glyphs {
    const NAME: &str = "glyph";
    const ABOUT: &str = "The artifact codewords of Structure";
    type Verb = Verb;

    fn run(run: &Run, verb: Verb) -> Result<()> {
        match verb {
            Verb::Solve { input, solver, flags } => {
                solve::solve(run, &flags, input.open(run, &INTAKE)?, &solver.solver(run.limits))
            }
            Verb::Guess { input, tablet, flags } => guess::guess(run, &input, &tablet, &flags),
            Verb::Generate { size, generator, flags } => generate::generate(run, size, &flags, &generator.settle()?),
            Verb::Verify { input, rules, flags } => {
                verify::verify(run, &flags, input.open(run, &INTAKE)?, read, |set, claim| judge(set, claim, rules))
            }
            Verb::Show { input, rules, flags } => {
                show::show(run, &flags, input.open(run, &INTAKE)?, |record, medium| {
                    draw(&read(record)?, rules, &run.limits, medium)
                })
            }
        }
    }

    fn workloads(run: &Run, files: &[PathBuf]) -> Result<Vec<Workload>> {
        let workload = |puzzles, dp_suits| {
            let contender = |(name, engine)| {
                let solver = Box::new(Codewords::first_word(engine, run.limits));
                Contender { name, solver, suits: dp_suits || engine != Engine::Dp }
            };
            let engines = [("auto", Engine::Auto), ("trail", Engine::Trail), ("dp", Engine::Dp)].map(contender);
            Workload { puzzles, engines: engines.into() }
        };
        if !files.is_empty() {
            return Ok(vec![workload(Puzzles::Files(files.to_vec()), false)]);
        }
        let corpora = [
            ("planted 20", 20, 2, 300_000, false),
            ("planted 12", 12, 2, 30_000, true),
            ("planted 10000 of length 4", 10_000, 4, 20, false),
        ];
        let built_in = |(name, size, width, count, dp_suits)| {
            Ok(workload(Puzzles::generated(run, name, size, count, &generator::planted(width))?, dp_suits))
        };
        corpora.into_iter().map(built_in).collect()
    }
}

fn read(record: &Record<'_>) -> Result<GlyphSet, Error> {
    glyph::set::read(record.text)
}

/// A title, or a set written one glyph a line, reads as valid sets of one glyph.
fn warn_of_lone_glyph(record: &Record<'_>, answers: &mut Answers<'_>) {
    let warning = "this line was read as a set of just one glyph: put a whole set on one line, and # before a title";
    answers.part.warn(record, "lone glyph", || Error::new(warning));
}

/// The result of `search`, or none if it should be handed back to run alone. `limit` tells what ended it.
fn unless_large<R>(
    limits: &Limits,
    is_alone: bool,
    search: impl FnOnce(&Budget) -> R,
    limit: impl FnOnce(&R) -> Option<Limit>,
) -> Option<R> {
    let budget = limits.start();
    let result = search(&if is_alone { budget } else { budget.capped(SHARED_MEMORY) });
    (is_alone || limit(&result) != Some(Limit::MEMORY)).then_some(result)
}

fn judge(set: &GlyphSet, claim: Claim<'_>, RulesFlag { game_rules }: RulesFlag) -> Judgement {
    #[derive(Deserialize)]
    struct Answer {
        word: String,
        #[serde(default)]
        words: Vec<String>,
    }
    let check = |word: &str| {
        glyph::verify(set, word)?;
        if game_rules { rules::check_game_rules(&word.to_ascii_uppercase()) } else { Ok(()) }
    };
    match claim {
        Claim::Record(json) => verify::read_claim(json)
            .and_then(|Answer { word, words }| [word].iter().chain(&words).try_for_each(|word| check(word)))
            .into(),
        Claim::Typed(typed) => {
            let listed = typed.split_once(" (").map_or(typed, |(listed, _count)| listed);
            let mut words = listed.split(text::is_filler).filter(|word| !matches!(*word, "" | "..."));
            check(words.next().unwrap_or_default()).and_then(|()| words.try_for_each(check)).into()
        }
    }
}

fn draw(
    set: &GlyphSet,
    RulesFlag { game_rules }: RulesFlag,
    limits: &Limits,
    medium: Medium,
) -> Result<Drawing, Error> {
    check_drawable(set)?;
    let found = study(set, &Query { game_rules, explain: true, rivals: true, ..Query::default() }, &limits.start());
    let caption = match (found.limit, &found.reason, &found.rivals) {
        (Some(limit), ..) => format!("Unknown: {limit}"),
        (None, Some(reason), _) => format!("No codeword: {reason}. The certain chains:"),
        (None, None, Some(count)) => format!("The first of {} codewords:", solver::how_many(count.as_ref())),
        (None, None, None) => "The only codeword:".to_owned(),
    };
    let words = if found.word.is_some() { found.word.as_slice() } else { &found.chains };
    let scene = Scene { caption: &caption, words, is_solved: found.word.is_some(), glyph_width: set.width() };
    Ok(Drawing { text: scene.draw(medium), status: found.status() })
}
