//! The verbs of the glyphs, with their options.

use std::path::PathBuf;

use super::{EXAMPLE, Engine, Generator, Guesser, Kind, Solver};
use crate::Sizes;
use crate::batch::Severity;
use crate::error::{Context, Error, Result, bail, ensure};
use crate::verb::bench::Bench;
use crate::verb::setting::{choices, options};
use crate::verb::shared::*;
use crate::verb::{Call, Given, Options, Puzzle, verb};

const MAX_ABSENT_FILE_MIB: u64 = 1;

pub(crate) const PUZZLE: Puzzle = Puzzle {
    name: "glyph",
    about: "The artifact codewords of Structure",
    is_one_line: true,
    bench,
    verbs: &[
        verb!("glyph solve", Solve, "Chain each set of glyphs into its codeword", "glyph solve DS LA JZ SL AJ"),
        verb!(
            "glyph guess",
            Guess,
            "Count and list the codewords that fit a partly revealed tablet",
            "glyph guess DS SL AJ JZ --length 6 --absent 'Z*'"
        ),
        verb!(
            "glyph generate",
            Generate,
            "Write random sets of glyphs",
            "glyph generate --size 5..9 --count 2 --seed 1 --game-rules"
        ),
        verb!(
            "glyph verify",
            Verify,
            "Check codewords by the rules alone",
            "glyph verify DS LA JZ SL AJ --answer DSLAJZ"
        ),
        verb!("glyph show", Show, "Draw the chain of glyphs", "glyph show HT IN FI TI IG NG GH"),
    ],
};

choices!(Engine, "ENGINE" {
    "auto" => Engine::Auto, "The fastest for each set";
    "trail" => Engine::Trail, "An Eulerian trail, in linear time";
    "dp" => Engine::Dp, "The bitmask DP, for up to 64 glyphs";
});

choices!(Kind, "KIND" {
    "planted" => Kind::Planted, "The glyphs of a random word, shuffled";
    "uniform" => Kind::Uniform, "Any distinct glyphs; few such sets have a codeword";
});

options! {
    struct RulesOption {
        /// Only what today's game can make: first and last letters differ, no letter more than twice, no pair twice,
        /// and no A..B..A..B
        game_rules: bool,
    }

    /// The question that is asked of each set.
    struct Question {
        /// The codeword's length, as the game shows it; a set that does not make it is refused
        length: Option<usize> = value("L").least(2),
        rules: RulesOption,
    }

    struct KindOptions {
        /// How a set is made
        kind: Kind = default("planted"),
        /// Characters in a glyph
        glyph_length: usize = value("K").default("2").within(2, 12).conflicts(&["game_rules"]),
        /// Use the first N of A to Z and then 0 to 9
        letters: usize = default("26").within(1, 36).conflicts(&["game_rules"]),
    }

    struct Solve {
        input: InputOptions,
        /// The method of solving
        engine: Engine = default("auto"),
        question: Question,
        listing: ListingOptions,
        /// Count only sets with up to N branching points; the time grows as N to the fourth
        max_branching: usize = default("1024").requires(&["count_solutions"]).conflicts(&["game_rules"]),
        records: RecordOptions,
        generated: GeneratedOptions,
        kind: KindOptions = requires(&["size"]).heading(GENERATING),
    }

    struct Tablet {
        /// The codeword's length, as the game shows it
        length: usize = value("L").within(2, 30),
        /// Pairs marked absent: AB, the rest of a row 'A*' or of a column '*A', or all the rest '**'. On a command
        /// line it takes every word after it, so give the present glyphs first
        absent: Vec<String> = value("PAIR").greedy(),
        rules: RulesOption,
        /// List up to N codewords, or else up to N templates with `?` for the open letters
        limit: u64 = default("50").least(1).conflicts(&["only"]),
        /// Give up on the search under the game's rules after N steps
        max_steps: u64 = default("200000000").requires(&["game_rules"]),
    }

    struct Guess {
        input: InputOptions,
        tablet: Tablet,
        /// A file of absent pairs
        absent_file: Vec<PathBuf>,
        records: RecordOptions,
    }

    struct Generate {
        /// Letters in the codeword: 12, each of 5..30 or 10..100:10, or a list
        size: Sizes = default("12"),
        kind: KindOptions,
        rules: RulesOption,
        corpus: GenerateOptions,
        format: FormatOption,
    }

    struct Verify {
        input: InputOptions,
        question: Question,
        verify: VerifyOptions,
    }

    struct Show {
        input: InputOptions,
        rules: RulesOption,
        show: ShowOptions,
    }
}

impl Question {
    fn solver(&self) -> Solver {
        Solver::default().with_game_rules(self.rules.game_rules).with_length(self.length)
    }
}

impl KindOptions {
    fn generator(&self, rules: &RulesOption) -> Result<Generator> {
        let kind = match (self.kind, rules.game_rules) {
            (Kind::Uniform, true) => bail!("‹game_rules› plants a codeword, so it cannot go with ‹kind› uniform"),
            (_, true) => Kind::Game,
            (kind, false) => kind,
        };
        Ok(Generator::new(kind).with_glyph_length(self.glyph_length).with_letters(self.letters))
    }
}

impl Solve {
    fn run(self, call: &Call<'_>) -> Result<()> {
        ensure!(
            self.engine != Engine::Dp || !call.given().has("max_branching"),
            "‹max_branching› does not bound ‹engine› dp"
        );
        let solver = self.question.solver().with_engine(self.engine).with_list(self.listing.list());
        let solver = solver.with_count(self.listing.count_solutions.then_some(self.max_branching));
        let generator = self.kind.generator(&self.question.rules)?;
        let input = self.input.open_or_generate(call, (&solver, EXAMPLE), &self.generated, &generator)?;
        self.records.write(call, &solver, input)
    }
}

impl Tablet {
    fn guesser(&self) -> Result<Guesser> {
        let add = |guesser: Guesser, pairs: &String| {
            guesser.with_absent(pairs).map_err(|error: Error| error.of_setting("absent"))
        };
        let guesser = self.absent.iter().try_fold(Guesser::new(self.length)?, add)?;
        Ok(guesser.with_game_rules(self.rules.game_rules).with_limit(self.limit).with_max_steps(self.max_steps))
    }
}

/// A guesser takes the settings of `glyph guess` that describe the tablet.
impl Options for Guesser {
    fn from_given(given: &Given) -> Result<Self> {
        given.read::<Tablet>()?.guesser()
    }
}

impl Guess {
    fn run(self, call: &Call<'_>) -> Result<()> {
        let mut guesser = self.tablet.guesser()?;
        for path in &self.absent_file {
            guesser =
                guesser.with_absent(&call.runner.read_text(path, MAX_ABSENT_FILE_MIB)?).context(path.display())?;
        }
        let input = self.input.open(call, &guesser, "DS SL AJ JZ")?;
        if input.reads_stream() && self.tablet.absent.len() > 1 {
            let note = "every word after ‹absent› is taken as absent, and the present glyphs from standard input";
            call.runner.say(Severity::Note, note);
        }
        self.records.write(call, &guesser, input)
    }
}

impl Generate {
    fn run(self, call: &Call<'_>) -> Result<()> {
        let are_lone = self.size.ends().all(|size| size.width == self.kind.glyph_length);
        self.corpus.write(call, &self.kind.generator(&self.rules)?, (self.size, are_lone), self.format.format)
    }
}

impl Verify {
    fn run(self, call: &Call<'_>) -> Result<()> {
        let solver = self.question.solver();
        self.verify.verify(call, &solver, self.input.open(call, &solver, EXAMPLE)?)
    }
}

impl Show {
    fn run(self, call: &Call<'_>) -> Result<()> {
        let solver = Solver::default().with_game_rules(self.rules.game_rules);
        self.show.show(call, &solver, self.input.open(call, &solver, EXAMPLE)?)
    }
}

fn bench(bench: &mut Bench<'_>) -> Result<()> {
    let engines = |dp_suits: bool| {
        [("auto", Engine::Auto, true), ("trail", Engine::Trail, true), ("dp", Engine::Dp, dp_suits)]
            .map(|(name, engine, suits)| (name, Solver::default().with_engine(engine), suits))
    };
    if !bench.files().is_empty() {
        return bench.on_files(bench.files(), &engines(false));
    }
    let planted = Generator::new(Kind::Planted);
    bench.on_generated("planted 20", &planted, (20, 300_000), &engines(false))?;
    bench.on_generated("planted 12", &planted, (12, 30_000), &engines(true))?;
    bench.on_generated("planted 10000 of length 4", &planted.with_glyph_length(4), (10_000, 20), &engines(false))
}
