//! `puzzlemill clock`.

mod census;

use std::path::PathBuf;

use anyhow::Result;
use clap::Subcommand;
use serde::Deserialize;

use super::bench::{Contender, Puzzles, Workload};
use super::flags::FormatFlag;
use super::generate::{self, DrawFlags, Generator};
use super::input::{InputFlags, Intake};
use super::merge::Merger;
use super::puzzle::Puzzle;
use super::run::Run;
use super::solve::{self, SolveFlags};
use super::verify::{self, Claim, Judgement, VerifyFlags};
use crate::batch::answers::{Answers, Solver, Verdict};
use crate::batch::chunk::{Chunk, Record};
use crate::batch::layout::{Layout, Shape};
use crate::batch::pace::Grain;
use crate::clock::{self, Clock, Engine};
use crate::random::Rng;
use crate::size::{Size, Sizes};
use crate::{Error, Limits, Outcome, text};

const LAYOUT: Layout = Layout {
    shape: Shape::Lines,
    comment: Some('#'),
    is_puzzle: |line| clock::parse(line).is_ok(),
    is_header: |line| !line.split(text::is_filler).any(|word| word.trim_matches(['[', ']']).parse::<f64>().is_ok()),
    grain: Grain::ANY,
};
const INTAKE: Intake<'_> = Intake { layout: LAYOUT, example: "2 2 1 1 3 2", may_be_typed: true };

pub(super) struct Clocks;

#[derive(Subcommand)]
pub(super) enum Verb {
    /// Find a path through each clock
    #[command(after_help = "Example:\n  puzzlemill clock solve 2 2 1 1 3 2")]
    Solve {
        #[command(flatten)]
        input: InputFlags,
        #[command(flatten)]
        flags: SolveFlags,
    },
    /// Write random clocks
    #[command(after_help = "Example:\n  puzzlemill clock generate --size 5..9 --count 10 --seed 1")]
    Generate {
        /// Positions on the dial: 13, or each of 5..9
        #[arg(long, default_value = "13")]
        size: Sizes,
        #[command(flatten)]
        flags: DrawFlags,
        #[command(flatten)]
        format: FormatFlag,
    },
    /// Replay answers by the rules alone
    #[command(after_help = "Example:\n  puzzlemill clock verify --example --answer 'a c d e b f'")]
    Verify {
        #[command(flatten)]
        input: InputFlags,
        #[command(flatten)]
        flags: VerifyFlags,
    },
    /// Count every solvable clock of a size
    #[command(after_help = "Example:\n  puzzlemill clock census 11")]
    Census(census::CensusFlags),
}

impl Puzzle for Clocks {
    const NAME: &str = "clock";
    const ABOUT: &str = "The clock of Final Fantasy XIII-2";
    const REPORTS: &[Merger] = census::REPORTS;
    type Verb = Verb;

    fn run(run: &Run, verb: Verb) -> Result<()> {
        match verb {
            Verb::Solve { input, flags } => solve::solve(run, &flags, input.open(run, &INTAKE)?, &Paths(run.limits)),
            Verb::Generate { size, flags, .. } => generate::generate(run, size, &flags, &Uniform),
            Verb::Verify { input, flags } => verify::verify(run, &flags, input.open(run, &INTAKE)?, read, judge),
            Verb::Census(flags) => census::census(run, &flags),
        }
    }

    fn workloads(run: &Run, files: &[PathBuf]) -> Result<Vec<Workload>> {
        let puzzles = match files {
            [] => Puzzles::BuiltIn("uniform 13", generate::in_memory(run, Size::of(13), 10_000, &Uniform)?.into()),
            _ => Puzzles::Files(files.to_vec()),
        };
        let engines = vec![Contender { name: "auto", solver: Box::new(Paths(run.limits)), suits: true }];
        Ok(vec![Workload { puzzles, engines }])
    }
}

fn read(record: &Record<'_>) -> Result<Clock, Error> {
    clock::parse(&text::decode(record.text)?)
}

struct Paths(Limits);

impl Solver for Paths {
    fn layout(&self) -> Layout {
        LAYOUT
    }

    fn columns(&self) -> Vec<&'static str> {
        vec!["size", "path"]
    }

    fn solve(&self, chunk: &Chunk, answers: &mut Answers<'_>) {
        for record in chunk.records() {
            match read(&record) {
                Err(error) => answers.invalid(&record, error),
                Ok(clock) => {
                    let outcome = clock::solve(&clock, Engine::Auto, &self.0);
                    let verdict = Verdict { status: outcome.status(), size: Size::of(clock.0.len()), measure: None };
                    let text = |out: &mut Vec<u8>| out.extend(format!("{outcome:?}").bytes());
                    answers.answer(&record, verdict, text, |fields| {
                        fields.number("size", clock.0.len() as u64);
                        if let Outcome::Solved(path) = &outcome {
                            fields.value("path", path);
                        }
                    });
                }
            }
        }
    }
}

struct Uniform;

impl Generator for Uniform {
    type Scratch = ();

    fn check(&self, size: Size) -> Result<(), Error> {
        size.length().filter(|size| (2..=64).contains(size)).map(drop).ok_or_else(|| Error::new("give 2 to 64"))
    }

    fn write(&self, size: Size, rng: &mut Rng, (): &mut (), out: &mut Vec<u8>) -> Result<(), Error> {
        for position in 1..=size.width {
            text::push_number(out, 1 + rng.below(size.width / 2));
            out.push(if position < size.width { b' ' } else { b'\n' });
        }
        Ok(())
    }
}

fn judge(clock: &Clock, claim: Claim<'_>) -> Judgement {
    #[derive(Deserialize)]
    struct Answer {
        path: Vec<usize>,
    }
    match claim {
        Claim::Typed(_) => Judgement::Unchecked,
        Claim::Record(json) => verify::read_claim(json).and_then(|Answer { path }| clock::verify(clock, &path)).into(),
    }
}
