//! The flags of the verbs of `glyph`.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use puzzlemill::glyph::{Engine, Generator, Guesser, Kind, Solver};

use crate::cli::flags::{Choices, ListingFlags, choice};
use crate::cli::run::Run;
use crate::cli::solve::SolveFlags;

const MAX_BRANCHING: usize = 1024;
const MAX_ABSENT_FILE_MIB: u64 = 1;
pub(super) const ENGINES: Choices<Engine> = &[
    ("auto", Engine::Auto, "The fastest for each set"),
    ("trail", Engine::Trail, "An Eulerian trail, in linear time"),
    ("dp", Engine::Dp, "The bitmask DP, for up to 64 glyphs"),
];
const KINDS: Choices<Kind> = &[
    ("planted", Kind::Planted, "The glyphs of a random word, shuffled"),
    ("uniform", Kind::Uniform, "Any distinct glyphs; few such sets have a codeword"),
];

#[derive(Args, Clone, Copy, Default)]
pub(in crate::cli) struct RulesFlag {
    /// Only what today's game can make: first and last letters differ, no letter more than twice, no pair twice,
    /// and no A..B..A..B
    #[arg(long)]
    game_rules: bool,
}

impl RulesFlag {
    pub(super) fn solver(self) -> Solver {
        Solver::default().with_game_rules(self.game_rules)
    }
}

#[derive(Args)]
pub(in crate::cli) struct SolverFlags {
    /// How to search
    #[arg(long, value_parser = choice(ENGINES), default_value = "auto")]
    engine: Engine,
    /// The codeword's length, as the game shows it; a set that does not make it is refused
    #[arg(long, value_name = "L", value_parser = clap::value_parser!(u32).range(2..))]
    length: Option<u32>,
    #[command(flatten)]
    pub(super) rules: RulesFlag,
    #[command(flatten)]
    listing: ListingFlags,
    /// Count only sets with up to N branching points; the time grows as N to the fourth
    #[arg(long, value_name = "N", default_value_t = MAX_BRANCHING, requires = "count_solutions")]
    #[arg(conflicts_with = "game_rules")]
    max_branching: usize,
}

impl SolverFlags {
    pub(super) fn solver(&self, flags: &SolveFlags) -> Result<Solver> {
        let ListingFlags { count_solutions, all, .. } = self.listing;
        ensure!(
            !all || !flags.summary && flags.only.is_none(),
            "--all adds to records, which --summary and --only leave out"
        );
        ensure!(!count_solutions || flags.only.is_none(), "--count-solutions adds to records, which --only leaves out");
        ensure!(
            self.max_branching == MAX_BRANCHING || self.engine != Engine::Dp,
            "--max-branching does not bound --engine dp"
        );
        let solver =
            self.rules.solver().with_engine(self.engine).with_length(self.length.map(|length| length as usize));
        Ok(solver.with_count(count_solutions.then_some(self.max_branching)).with_list(self.listing.list()))
    }
}

#[derive(Args)]
#[group(id = "kinds")]
pub(in crate::cli) struct GeneratorFlags {
    /// How to draw a set
    #[arg(long, value_parser = choice(KINDS), default_value = "planted")]
    kind: Kind,
    /// Characters in a glyph
    #[arg(long, value_name = "K", default_value_t = 2, conflicts_with = "game_rules")]
    #[arg(value_parser = clap::value_parser!(u8).range(2..=12))]
    glyph_length: u8,
    /// Use the first N of A to Z and then 0 to 9
    #[arg(long, value_name = "N", default_value_t = 26, conflicts_with = "game_rules")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=36))]
    letters: u8,
}

impl GeneratorFlags {
    pub(super) fn generator(&self, rules: RulesFlag) -> Result<Generator> {
        let kind = match (self.kind, rules.game_rules) {
            (Kind::Uniform, true) => bail!("--game-rules plants a codeword, so it cannot go with --kind uniform"),
            (_, true) => Kind::Game,
            (kind, false) => kind,
        };
        Ok(Generator::new(kind).with_glyph_length(self.glyph_length.into()).with_letters(self.letters.into()))
    }
}

#[derive(Args)]
pub(in crate::cli) struct GuessFlags {
    /// The codeword's length, as the game shows it
    #[arg(long, value_name = "L", value_parser = clap::value_parser!(u8).range(2..=30))]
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
    #[arg(conflicts_with = "only")]
    limit: u64,
    /// Give up on the search under the game's rules after N steps
    #[arg(long, value_name = "N", default_value_t = 200_000_000, requires = "game_rules")]
    max_steps: u64,
}

impl GuessFlags {
    pub(super) fn guesser(&self, run: &Run, reads_standard_input: bool) -> Result<Guesser> {
        let mut guesser = Guesser::new(self.length.into())?;
        for pairs in &self.absent {
            guesser = guesser.with_absent(pairs).map_err(|error| anyhow!("--absent: {}", error.cause()))?;
        }
        for path in &self.absent_file {
            let pairs = run.runner.read_text(path, MAX_ABSENT_FILE_MIB)?;
            guesser = guesser.with_absent(&pairs).with_context(|| path.display().to_string())?;
        }
        if reads_standard_input && self.absent.len() > 1 {
            run.console()
                .note("every word after --absent is taken as absent, and the present glyphs from standard input");
        }
        Ok(guesser.with_game_rules(self.rules.game_rules).with_limit(self.limit).with_max_steps(self.max_steps))
    }
}
