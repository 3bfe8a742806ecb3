//! `puzzlemill clock`.

mod census;
mod claims;
mod corpus;
mod detailed;
mod solver;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand, ValueEnum};

use self::corpus::{Corpus, KindFlags};
use self::solver::Paths;
use super::bench::{Contender, Puzzles, Workload};
use super::flags::{FormatFlag, ListingFlags};
use super::generate::{self, DrawFlags};
use super::input::{InputFlags, Intake};
use super::merge::Merger;
use super::puzzle::Puzzle;
use super::run::Run;
use super::show::{self, Drawing, ShowFlags};
use super::solve::{self, SolveFlags};
use super::verify::{self, VerifyFlags};
use crate::Error;
use crate::batch::Format;
use crate::batch::chunk::Record;
use crate::batch::layout::{Layout, Shape};
use crate::batch::pace::Grain;
use crate::clock::labels::Labels;
use crate::clock::{self, Clock, Engine, Kind, clean, draw, read};
use crate::size::Sizes;
use crate::text;

const LAYOUT: Layout = Layout {
    shape: Shape::Lines,
    comment: Some('#'),
    is_puzzle: |line| clock::parse(line).is_ok(),
    is_header: read::is_header,
    grain: Grain::ANY,
};
const INTAKE: Intake<'_> = Intake { layout: LAYOUT, example: "2 2 1 1 3 2", may_be_typed: true };

pub(super) struct Clocks;

#[derive(Subcommand)]
pub(super) enum Verb {
    /// Find a path through each clock, from files or typed as arguments
    #[command(after_help = "Example:\n  puzzlemill clock solve 2 2 1 1 3 2 --steps")]
    Solve {
        #[command(flatten)]
        input: InputFlags,
        #[command(flatten)]
        path: PathFlags,
        #[command(flatten)]
        listing: ListingFlags,
        /// Print each move: its place on the dial, the number shown there, and the way to go
        #[arg(long, conflicts_with = "all")]
        steps: bool,
        /// Solve on from the positions already visited, as in a,c
        #[arg(long, value_name = "POSITIONS")]
        after: Option<String>,
        #[command(flatten)]
        flags: SolveFlags,
    },
    /// Write random clocks
    #[command(after_help = "Example:\n  puzzlemill clock generate --size 8..13 --count 10 --seed 1 --unique")]
    Generate {
        /// Positions on the dial: 13, or each of 5..9
        #[arg(long, default_value = "13")]
        size: Sizes,
        #[command(flatten)]
        kind: KindFlags,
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
    /// Draw the dial and its solution
    #[command(after_help = "Example:\n  puzzlemill clock show --example")]
    Show {
        #[command(flatten)]
        input: InputFlags,
        #[command(flatten)]
        path: PathFlags,
        #[command(flatten)]
        flags: ShowFlags,
    },
    /// Count every solvable clock of a size
    #[command(after_help = "Example:\n  puzzlemill clock census 11")]
    Census(census::CensusFlags),
}

#[derive(Args)]
pub(super) struct PathFlags {
    /// The method of solving
    #[arg(long, value_enum, default_value = "auto")]
    engine: EngineName,
    /// How positions are named in text, clockwise from the top
    #[arg(long, value_enum, default_value = "a", value_name = "FIRST")]
    labels: FirstLabel,
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineName {
    /// The fastest for the size; up to 26 positions it gives the first path
    Auto,
    /// Pruned search on bit masks, up to 64 positions
    Search,
    /// Parallel DP over visited sets, up to 64 positions
    Dp,
    /// Searches only the choices that the clock leaves, at any size
    Structure,
}

#[derive(Clone, Copy, ValueEnum)]
enum FirstLabel {
    #[value(name = "a", alias = "letters")]
    A,
    #[value(name = "0")]
    Zero,
    #[value(name = "1")]
    One,
}

impl PathFlags {
    fn engine(&self) -> Engine {
        match self.engine {
            EngineName::Auto => Engine::Auto,
            EngineName::Search => Engine::Search,
            EngineName::Dp => Engine::Dp,
            EngineName::Structure => Engine::Structure,
        }
    }

    fn labels(&self) -> Labels {
        match self.labels {
            FirstLabel::A => Labels::Letters,
            FirstLabel::Zero => Labels::FromZero,
            FirstLabel::One => Labels::FromOne,
        }
    }
}

impl Puzzle for Clocks {
    const NAME: &str = "clock";
    const ABOUT: &str = "The clock of Final Fantasy XIII-2";
    const REPORTS: &[Merger] = census::REPORTS;
    type Verb = Verb;

    fn run(run: &Run, verb: Verb) -> Result<()> {
        match verb {
            Verb::Solve { input, path, listing, steps, after, flags } => {
                let opening = path.labels().read(after.as_deref().unwrap_or_default()).context("--after")?;
                ensure!(after.is_none() || !opening.is_empty(), "--after names no position");
                let paths = Paths { listing, steps, opening, ..Paths::new(run.limits, path.engine(), path.labels()) };
                solve::solve(run, &flags, input.open(run, &INTAKE)?, &paths)
            }
            Verb::Generate { size, kind, flags, format } => {
                // The runner checks the two ends of a range, but a small size within it may be impossible too.
                for small in (0..size.count().min(8)).filter_map(|n| size.nth(n).length()) {
                    kind.kind().check(small).with_context(|| format!("--size {small}"))?;
                }
                generate::generate(run, size, &flags, &Corpus { kind: kind.kind(), format: format.format })
            }
            Verb::Verify { input, flags } => {
                verify::verify(run, &flags, input.open(run, &INTAKE)?, read_record, claims::judge)
            }
            Verb::Show { input, path, flags } => {
                show::show(run, &flags, input.open(run, &INTAKE)?, |record, medium| {
                    let clock = read_record(record)?;
                    draw::check(&clock, medium)?;
                    let outcome = clock::solve(&clock, path.engine(), &run.limits);
                    Ok(Drawing { text: draw::draw(&clock, &outcome, path.labels(), medium), status: outcome.status() })
                })
            }
            Verb::Census(flags) => census::census(run, &flags),
        }
    }

    fn workloads(run: &Run, files: &[PathBuf]) -> Result<Vec<Workload>> {
        use Engine::{Auto, Dp, Search, Structure};
        let workload = |puzzles, suited: &[Engine]| {
            let contender = |(name, engine)| {
                let solver = Box::new(Paths::new(run.limits, engine, Labels::Letters));
                Contender { name, solver, suits: suited.contains(&engine) }
            };
            let engines = [("auto", Auto), ("search", Search), ("dp", Dp), ("structure", Structure)];
            Workload { puzzles, engines: engines.map(contender).into() }
        };
        if !files.is_empty() {
            return Ok(vec![workload(Puzzles::Files(files.to_vec()), &[Auto, Structure])]);
        }
        let corpora: [(_, _, _, _, &[Engine]); 4] = [
            ("uniform 13", Kind::Uniform, 13, 500_000, &[Auto, Search, Structure]),
            ("planted 20", Kind::Planted, 20, 5_000, &[Auto, Search, Dp, Structure]),
            ("planted 32", Kind::Planted, 32, 100_000, &[Auto, Structure]),
            ("planted 10000", Kind::Planted, 10_000, 100, &[Auto, Structure]),
        ];
        let built_in = |(name, kind, size, count, suited)| {
            Ok(workload(Puzzles::generated(run, name, size, count, &Corpus { kind, format: Format::Text })?, suited))
        };
        corpora.into_iter().map(built_in).collect()
    }
}

fn read_record(record: &Record<'_>) -> Result<Clock, Error> {
    let mut clock = Clock::blank();
    match clean::any_line(record.padded(), record.text.len(), &mut clock) {
        true => Ok(clock),
        false => read_untidy(record),
    }
}

fn read_untidy(record: &Record<'_>) -> Result<Clock, Error> {
    clock::parse(&text::decode(record.text)?)
}
