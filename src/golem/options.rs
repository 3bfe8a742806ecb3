//! The verbs of the golems, with their options.

use super::{EXAMPLE, Explorer, Generator, Recipe, Solver, Start, parse_moves};
use crate::Sizes;
use crate::error::Result;
use crate::verb::bench::Bench;
use crate::verb::setting::{choices, options};
use crate::verb::shared::*;
use crate::verb::{Call, Given, Options, Puzzle, verb};

pub(crate) const PUZZLE: Puzzle = Puzzle {
    name: "golem",
    about: "The guardian statues of Twilight Princess, on any board",
    is_one_line: false,
    bench,
    verbs: &[
        verb!(
            "golem solve",
            Solve,
            "Find a shortest solution of each level",
            "golem solve --example --after 'left down up up' --steps"
        ),
        verb!(
            "golem explore",
            Explore,
            "Count the positions that can be reached, by depth",
            "golem explore --example --count-solutions --dead --hardest"
        ),
        verb!(
            "golem generate",
            Generate,
            "Write random levels on connected boards",
            "golem generate --size 8 --min-moves 25 --count 10 --seed 1"
        ),
        verb!(
            "golem verify",
            Verify,
            "Replay answers by the rules alone",
            "golem verify --example --answer LDRRULUULDDRU"
        ),
        verb!(
            "golem show",
            Show,
            "Draw each level with its squares labelled, and its solution",
            "golem show --example --steps"
        ),
    ],
};

#[derive(Clone, Copy, PartialEq)]
enum Placing {
    Planted,
    Uniform,
}

choices!(Placing, "KIND" {
    "planted" => Placing::Planted, "Around a solution";
    "uniform" => Placing::Uniform, "Anywhere, so that a level may have no solution";
});

options! {
    /// Where a player stands who is partway through a level.
    struct Question {
        /// Start with the pieces on these squares, as `show` labels them: P=c4,S=c6,O=c2
        at: Option<String> = value("SQUARES"),
        /// Start from where these moves lead: LDUU, 'L D U2' or 'left down up up'
        after: Option<String> = value("MOVES"),
    }

    struct KindOptions {
        /// How many golems, up to 8; or their letters, as in SSO
        golems: String = value("GOLEMS").default("2"),
        /// Only levels whose shortest solution has at least N moves
        min_moves: usize = default("0"),
        /// How pieces and goals are placed
        kind: Placing = default("planted"),
    }

    struct Solve {
        input: InputOptions = without(&["row_numbers"]),
        question: Question,
        /// Print the board after each move
        steps: bool = conflicts(NO_RECORDS),
        records: RecordOptions,
        generated: GeneratedOptions,
        kind: KindOptions = requires(&["size"]).heading(GENERATING),
    }

    struct Explore {
        input: InputOptions = without(&["row_numbers"]),
        question: Question,
        /// Count the shortest solutions
        count_solutions: bool = conflicts(NO_RECORDS),
        /// Count the reachable positions that can no longer be won
        dead: bool = conflicts(NO_RECORDS),
        /// Find the placement of the pieces with the longest solution
        hardest: bool = conflicts(NO_RECORDS),
        records: RecordOptions,
        generated: GeneratedOptions,
        kind: KindOptions = requires(&["size"]).heading(GENERATING),
    }

    struct Generate {
        /// The board: 6, 8x5 (width x height), each of 5..9, or a list
        size: Sizes = default("6"),
        kind: KindOptions,
        corpus: GenerateOptions,
        format: FormatOption,
    }

    struct Verify {
        input: InputOptions = without(&["row_numbers"]),
        question: Question,
        verify: VerifyOptions,
    }

    struct Show {
        input: InputOptions = without(&["row_numbers"]),
        question: Question,
        /// Draw the board after each move
        steps: bool = conflicts(&["svg"]),
        show: ShowOptions,
    }
}

impl Question {
    fn start(&self) -> Result<Start> {
        let start = self.at.iter().try_fold(Start::default(), |start, squares| start.with_squares(squares));
        let moves = self.after.as_deref().map(parse_moves).transpose().map_err(|error| error.of_setting("after"))?;
        Ok(moves.into_iter().fold(start.map_err(|error| error.of_setting("at"))?, Start::with_moves))
    }

    fn solver(&self) -> Result<Solver> {
        Ok(Solver::default().with_start(self.start()?))
    }
}

/// A start takes `at` and `after`.
impl Options for Start {
    fn from_given(given: &Given) -> Result<Self> {
        given.read::<Question>()?.start()
    }
}

impl KindOptions {
    fn generator(&self, call: &Call<'_>) -> Result<Generator> {
        let recipe = Recipe::default().with_golems(&self.golems).with_min_moves(self.min_moves);
        let generator = Generator::new(if self.kind == Placing::Uniform { recipe.uniform() } else { recipe })?;
        Ok(generator.with_limits(call.runner.limits().clone()))
    }
}

impl Solve {
    fn run(self, call: &Call<'_>) -> Result<()> {
        let solver = self.question.solver()?.with_steps(self.steps.then_some(call.host.pen()));
        let generator = self.kind.generator(call)?;
        let input = self.input.open_or_generate(call, (&solver, EXAMPLE), &self.generated, &generator)?;
        self.records.write(call, &solver, input)
    }
}

impl Explore {
    fn run(self, call: &Call<'_>) -> Result<()> {
        let explorer = Explorer::default().with_start(self.question.start()?).with_count(self.count_solutions);
        let (explorer, generator) =
            (explorer.with_dead(self.dead).with_hardest(self.hardest), self.kind.generator(call)?);
        let input = self.input.open_or_generate(call, (&explorer, EXAMPLE), &self.generated, &generator)?;
        self.records.write(call, &explorer, input)
    }
}

impl Generate {
    fn run(self, call: &Call<'_>) -> Result<()> {
        self.corpus.write(call, &self.kind.generator(call)?, (self.size, false), self.format.format)
    }
}

impl Verify {
    fn run(self, call: &Call<'_>) -> Result<()> {
        let solver = self.question.solver()?;
        self.verify.verify(call, &solver, self.input.open(call, &solver, EXAMPLE)?)
    }
}

impl Show {
    fn run(self, call: &Call<'_>) -> Result<()> {
        let solver = self.question.solver()?.with_steps(self.steps.then_some(call.host.pen()));
        self.show.show(call, &solver, self.input.open(call, &solver, EXAMPLE)?)
    }
}

fn bench(bench: &mut Bench<'_>) -> Result<()> {
    let engines = [("auto", Solver::default(), true), ("hashed", Solver::default().with_hashing(true), true)];
    if !bench.files().is_empty() {
        return bench.on_files(bench.files(), &engines);
    }
    let uniform = Generator::new(Recipe::default().uniform())?;
    bench.on_generated("uniform 6", &uniform, (6, 1000), &engines)?;
    bench.on_generated("uniform 16", &uniform, (16, 8), &engines)
}
