//! Drawing clocks, for `generate` and for `solve --size`.

use anyhow::Result;
use clap::{Args, Subcommand};
use puzzlemill::Sizes;
use puzzlemill::clock::{Generator, Kind, Solver};

use crate::cli::flags::{Choices, FormatFlag, choice};
use crate::cli::generate::{self, DrawFlags, DrawnFlags};
use crate::cli::input::{InputFlags, Intake};
use crate::cli::run::Run;
use crate::cli::solve::SolveFlags;

const KINDS: Choices<Kind> = &[
    ("uniform", Kind::Uniform, "Every clock is equally likely"),
    ("planted", Kind::Planted, "Built around a random path, which favours clocks with many solutions"),
];

#[derive(Args)]
#[group(id = "kinds")]
pub(in crate::cli) struct KindFlags {
    /// How each clock is drawn
    #[arg(long, value_parser = choice(KINDS), default_value = "uniform")]
    kind: Kind,
    /// Draw again until a clock has exactly one solution
    #[arg(long)]
    unique: bool,
}

impl KindFlags {
    fn generator(&self) -> Generator {
        Generator::new(match (self.kind, self.unique) {
            (Kind::Uniform, true) => Kind::UniqueUniform,
            (Kind::Planted, true) => Kind::UniquePlanted,
            (kind, _) => kind,
        })
    }
}

#[derive(Subcommand)]
pub(in crate::cli) enum Verb {
    /// Write random clocks
    #[command(after_help = "Example:\n  puzzlemill clock generate --size 8..13 --count 10 --seed 1 --unique")]
    Generate {
        /// Positions on the dial: 13, each of 5..9 or 10..100:10, or a list
        #[arg(long, default_value = "13")]
        size: Sizes,
        #[command(flatten)]
        kind: KindFlags,
        #[command(flatten)]
        flags: DrawFlags,
        #[command(flatten)]
        format: FormatFlag,
    },
}

impl Verb {
    pub(super) fn run(self, run: &Run) -> Result<()> {
        let Self::Generate { size, kind, flags, format } = self;
        generate::generate(run, size, &flags, &kind.generator().with_format(format.format))
    }
}

pub(super) fn solve(
    run: &Run,
    input: &InputFlags,
    intake: &Intake,
    drawn: &DrawnFlags<KindFlags>,
    flags: &SolveFlags,
    solver: &Solver,
) -> Result<()> {
    crate::cli::solve::solve(run, flags, input.open_or_draw(run, intake, drawn, &drawn.kind.generator())?, solver)
}
