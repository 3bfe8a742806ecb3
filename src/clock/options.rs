//! The verbs of the clock, with their options.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::generate::Values;
use super::studies::census::{Censuses, MAX_SIZE};
use super::{
    Census, Clock, EXAMPLE, Engine, Estimates, Generator, Kind, LAYOUT, Labels, Notation, Pack, SolutionCensus, Solver,
    estimate, export, parse, unluckiest,
};
use crate::batch::{Corpus, Ending, Format, Severity};
use crate::error::{Context, Error, Result, bail, ensure};
use crate::verb::bench::Bench;
use crate::verb::setting::{Field, Value, choices, options};
use crate::verb::shared::*;
use crate::verb::{Call, Given, Options, Puzzle, Setting, verb};
use crate::{Limit, Size, Sizes};

pub(crate) const PUZZLE: Puzzle = Puzzle {
    name: "clock",
    about: "The clock of Final Fantasy XIII-2",
    is_one_line: true,
    bench,
    verbs: &[
        verb!(
            "clock solve",
            Solve,
            "Find a path through each clock, from files or typed as arguments",
            "clock solve 2 2 1 1 3 2 --steps"
        ),
        verb!(
            "clock generate",
            Generate,
            "Write clocks: random ones, or all of a size",
            "clock generate --size 8..13 --count 10 --seed 1 --distinct --solutions 2..5"
        ),
        verb!(
            "clock verify",
            Verify,
            "Replay answers by the rules alone",
            "clock verify --example --answer 'a c d e b f'"
        ),
        verb!(
            "clock show",
            Show,
            "Draw the dial and its solution, or the proof that it has none",
            "clock show --example"
        ),
        verb!(
            "clock export",
            Export,
            "Write clocks as problems for SAT or travelling-salesman solvers",
            "clock export --example --as dimacs"
        ),
        verb!("clock census", CensusOptions, "Count every solvable clock of a size", "clock census 11"),
        verb!(
            "clock estimate",
            Estimate,
            "Estimate the solvable share of the clocks of any size, however rare they are",
            "clock estimate --size 13,100 --count 2000 --seed 1"
        ),
        verb!(
            "clock unluckiest",
            Unluckiest,
            "Find the solvable clock of each size that random play is least likely to win",
            "clock unluckiest --size 5..10"
        ),
    ],
};

choices!(Engine, "ENGINE" {
    "auto" => Engine::Auto, "The fastest for the size";
    "search" => Engine::Search, "Pruned search, up to 64 positions";
    "dp" => Engine::Dp, "DP over visited sets, up to 64 positions";
    "structure" => Engine::Structure, "Searches only the clock's real choices, at any size";
});

choices!(Labels, "FIRST" {
    "a|letters" => Labels::Letters, "";
    "0" => Labels::FromZero, "";
    "1" => Labels::FromOne, "";
});

choices!(Notation, "FORMAT" {
    "dimacs" => Notation::Dimacs, "A formula that is satisfiable just if the clock has a path";
    "tsplib" => Notation::Tsplib, "An asymmetric tour problem with a tour of length 0 just if the clock has a path";
});

/// The setting `as`, which cannot be the name of a field.
struct As(Notation);

impl Field for As {
    const SHAPE: Setting = Setting::group(&[Notation::SHAPE.named("as", "The format to write")]);

    fn take(given: &Given, _: &str) -> Result<Self> {
        Notation::take(given, "as").map(Self)
    }
}

#[derive(Clone, Copy)]
enum Supply {
    /// The plain kind, and the one with a unique solution.
    Random(Kind, Kind),
    All,
}

choices!(Supply, "KIND" {
    "uniform" => Supply::Random(Kind::Uniform, Kind::UniqueUniform), "Every clock is equally likely";
    "planted" => Supply::Random(Kind::Planted, Kind::UniquePlanted), "Built around a random path, so always solvable";
    "all" => Supply::All, "Every clock of the size, in dictionary order";
});

impl Value for RangeInclusive<u64> {
    const WORD: &str = "RANGE";

    fn parse(text: &str) -> Result<Self> {
        let (least, most) = ["..=", "..", "-"].iter().find_map(|mark| text.split_once(mark)).unwrap_or((text, text));
        let is_open = |end: &str| end.trim().is_empty() && text.contains("..");
        let number = |end: &str, open| if is_open(end) { Ok(open) } else { end.trim().parse() };
        let range = number(least, 0).and_then(|least| Ok(least..=number(most, u64::MAX)?));
        range.map_err(|_| Error::new("give whole numbers below 2^64, as in 2..5, 3, 10.. or ..4"))
    }

    fn spell(text: &str) -> Result<String> {
        Self::parse(text).map(|range| format!("{}..{}", range.start(), range.end()))
    }
}

impl Value for Values {
    const WORD: &str = "RANGE";

    fn parse(text: &str) -> Result<Self> {
        let (least, most) = RangeInclusive::<u64>::parse(text).map_or((0, 0), RangeInclusive::into_inner);
        let least = if text.trim_start().starts_with("..") { 1 } else { least };
        ensure!((1..=most).contains(&least), "give a rising range from 1 up, as in 1..3, 2, 4.. or ..3");
        let [least, most] = [least, most].map(|end| end.try_into().unwrap_or(u32::MAX));
        Ok(Self { least, most })
    }

    fn spell(text: &str) -> Result<String> {
        Self::parse(text).map(|values| format!("{}..{}", values.least, values.most))
    }
}

options! {
    struct LabelOption {
        /// The name of the top position in text
        labels: Labels = default("a"),
    }

    struct EngineOption {
        /// The method of solving
        engine: Engine = default("auto"),
    }

    /// The question that is asked of each clock.
    struct Question {
        labels: LabelOption,
        /// Go on from the positions already visited, as in a,c
        after: Option<String> = value("POSITIONS"),
    }

    struct SolverOptions {
        engine: EngineOption,
        question: Question,
        listing: ListingOptions,
        /// Print each move, with its place and the way to go
        steps: bool = conflicts(&["all"]),
        /// Prove why an unsolvable clock has no path
        explain: bool = conflicts(NO_RECORDS),
        /// Add the luck: the chance of winning by random play
        grade: bool = conflicts(&["only"]),
        /// Add the starts from which the clock can be won
        starts: bool = conflicts(NO_RECORDS),
    }

    struct KindOptions {
        /// How the clocks are made
        kind: Supply = default("uniform"),
        /// Keep each value to a range, such as 1..3
        values: Option<Values>,
        /// Keep to clocks with exactly one solution
        unique: bool,
        /// Keep to clocks with so many solutions: 2..5, 3 or 10..
        solutions: Option<RangeInclusive<u64>> = conflicts(&["unique"]),
        /// Leave out rotations and reflections of earlier clocks
        distinct: bool,
    }

    struct Solve {
        input: InputOptions,
        solver: SolverOptions,
        records: RecordOptions,
        generated: GeneratedOptions,
        kind: KindOptions = requires(&["size"]).heading(GENERATING),
    }

    struct Generate {
        /// Positions on the dial: 13, each of 5..9 or 10..100:10, or a list
        size: Sizes = default("13"),
        kind: KindOptions,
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
        engine: EngineOption,
        labels: LabelOption,
        show: ShowOptions,
    }

    struct Export {
        input: InputOptions,
        notation: As,
        /// Write each clock to DIR/clock-INDEX.cnf or .atsp, in place of one clock to the output
        into: Option<PathBuf> = value("DIR"),
    }

    struct CensusOptions {
        /// The size, in place of the flag
        positions: Option<Sizes> = positional().stands_for("size").conflicts(&["size"]),
        /// Positions on the dial, from 2 to 16: 11, each of 4..8, or a list
        size: Option<Sizes>,
        /// Save progress to FILE every second, and resume from it if it exists
        checkpoint: Option<PathBuf> = written(),
        /// Add the histogram of solutions, and the classes under rotation and reflection
        count_solutions: bool = conflicts(&["checkpoint"]),
        /// Chart the histogram of the counted solutions
        svg: Option<PathBuf> = written().requires(&["count_solutions"]),
        _shard: ShardOption,
        format: FormatOption,
    }

    struct Estimate {
        /// Positions on the dial: 100, each of 5..9 or 100..1000:100, or a list
        size: Sizes,
        /// How many planted clocks to sample, of each size
        count: u64 = short('n').default("10000"),
        seed: SeedOption,
        /// Chart the share by size
        svg: Option<PathBuf> = written(),
        _shard: ShardOption,
        format: FormatOption,
    }

    struct Unluckiest {
        /// Positions on the dial, from 2 to 16: 13, each of 5..9 or 6..14:4, or a list
        size: Sizes,
        format: FormatOption,
    }
}

impl Question {
    fn solver(&self) -> Result<Solver> {
        let (labels, after) = (self.labels.labels, self.after.as_deref());
        let opening = labels.read(after.unwrap_or_default()).map_err(|error| error.of_setting("after"))?;
        ensure!(after.is_none() || !opening.is_empty(), "‹after› names no position");
        Ok(Solver::default().with_labels(labels).with_opening(opening))
    }
}

impl SolverOptions {
    fn solver(&self) -> Result<Solver> {
        let solver = self.question.solver()?.with_engine(self.engine.engine).with_steps(self.steps);
        let solver = solver.with_count(self.listing.count_solutions).with_list(self.listing.list());
        Ok(solver.with_explain(self.explain).with_grade(self.grade).with_starts(self.starts))
    }
}

/// A solver takes the settings of `clock solve`.
impl Options for Solver {
    fn from_given(given: &Given) -> Result<Self> {
        given.read::<SolverOptions>()?.solver()
    }
}

/// A generator takes `kind`, `values` and `unique`. A corpus that is listed or filtered needs a [`Pack`].
impl Options for Generator {
    fn from_given(given: &Given) -> Result<Self> {
        match given.read()? {
            KindOptions { kind: Supply::Random(plain, one), values, unique, solutions: None, distinct: false } => {
                Ok(Self::new(if unique { one } else { plain }).with_values(values.map(Values::range)))
            }
            _ => bail!("these clocks are listed or filtered, so no one generator makes them"),
        }
    }
}

impl KindOptions {
    fn pack<'a>(&self, call: &'a Call<'_>, sizes: Sizes, counted: &CountOptions) -> Result<Pack<'a>> {
        let pack = match self.kind {
            Supply::Random(plain, unique) => {
                let kind = if self.unique { unique } else { plain };
                self.values.iter().try_for_each(|values| values.check(kind, usize::MAX))?;
                Pack::drawn(&call.runner, kind, counted.corpus(call, sizes)?).with_solutions(self.solutions.clone())
            }
            Supply::All => {
                ensure!(
                    !call.given().has("count"),
                    "‹kind› all lists every clock, so it takes no ‹count›: pick some with ‹index›"
                );
                ensure!(counted.seed.seed.is_none(), "‹kind› all has nothing random in it, so it takes no ‹seed›");
                Pack::all(&call.runner, sizes).with_solutions(self.solutions.clone().or(self.unique.then_some(1..=1)))
            }
        };
        Ok(pack.with_values(self.values.map(Values::range)).with_distinct(self.distinct))
    }
}

impl Solve {
    fn run(self, call: &Call<'_>) -> Result<()> {
        let mut solver = self.solver.solver()?;
        solver.limit_name = Some(call.runner.worded("‹limit›"));
        let Some(sizes) = self.generated.size else {
            return self.records.write(call, &solver, self.input.open(call, &solver, EXAMPLE)?);
        };
        let mut pack = self.kind.pack(call, sizes, &self.generated.counted)?.with_indices(self.input.index.index);
        self.records.write(call, &solver, pack.input()?.with_name("standard input"))
    }
}

impl Generate {
    fn run(self, call: &Call<'_>) -> Result<()> {
        let pack = self.kind.pack(call, self.size, &self.corpus.counted)?;
        pack.with_indices(self.corpus.index.index).with_format(self.format.format).write(call.out())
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
        let solver = Solver::default().with_engine(self.engine.engine).with_labels(self.labels.labels);
        self.show.show(call, &solver, self.input.open(call, &solver, EXAMPLE)?)
    }
}

impl Export {
    fn run(self, call: &Call<'_>) -> Result<()> {
        let (mut clocks, mut only, mut done) = (0, None, Ok(()));
        let mut take = |index: u64, clock: Option<Clock>| {
            clocks += 1;
            let Some(folder) = &self.into else {
                ensure!(
                    clocks == 1,
                    "a file holds one clock: give ‹into› a folder for them all, or pick one with ‹index›"
                );
                only = clock;
                return Ok(());
            };
            clock.map_or(Ok(()), |clock| self.save(call, folder, index, &clock))
        };
        let input = self.input.open(call, &Solver::default(), EXAMPLE)?;
        // The runner reports each invalid clock itself.
        call.runner.parse(LAYOUT, parse, input, |index, clock| {
            if done.is_ok() {
                done = take(index, clock.ok()).inspect_err(|error: &Error| call.runner.frontend().failed(error));
            }
        })?;
        done?;
        ensure!(clocks > 0, "there is no clock to export");
        only.map_or(Ok(()), |clock| call.print(&export(&clock, self.notation.0)?))
    }

    /// A clock that is too large is reported as an invalid one is, and the others are still written.
    fn save(&self, call: &Call<'_>, folder: &Path, index: u64, clock: &Clock) -> Result<()> {
        let extension = if self.notation.0 == Notation::Dimacs { "cnf" } else { "atsp" };
        std::fs::create_dir_all(folder).context(format_args!("cannot make the folder {}", folder.display()))?;
        match export(clock, self.notation.0) {
            Ok(text) => call.host.save(&folder.join(format!("clock-{index}.{extension}")), text.as_bytes()),
            Err(error) => {
                call.runner.raise(Ending::Failed);
                call.runner.say(Severity::Error, format_args!("clock {index}: {error}"));
                Ok(())
            }
        }
    }
}

/// The sizes of a study that visits all clocks. Every one is checked first, so that no long run is lost to a later one.
fn small_sizes(sizes: &Sizes) -> Result<Vec<usize>> {
    let small = |size: Size| size.length().filter(|size| (2..=MAX_SIZE).contains(size));
    let refusal = |size| Error::new(format!("give a size from 2 to {MAX_SIZE}, not {size}"));
    sizes.iter().map(|size| small(size).ok_or_else(|| refusal(size))).collect()
}

impl CensusOptions {
    fn run(self, call: &Call<'_>) -> Result<()> {
        let sizes = self.size.as_ref().or(self.positions.as_ref());
        let sizes = small_sizes(sizes.ok_or_else(|| Error::new("‹size› is required"))?)?;
        ensure!(sizes.len() == 1 || self.checkpoint.is_none(), "‹checkpoint› holds the census of one size");
        let (mut all, mut late) = (Censuses::default(), Vec::new());
        for &size in &sizes {
            let counted = match sizes.len() {
                1 => self.report_one(call, size),
                _ => all.add(&call.runner, size, self.count_solutions),
            };
            match counted {
                Err(error) if error.limit() == Some(Limit::TIME) => late.push(size),
                counted => counted?,
            }
        }
        match (late.is_empty(), sizes.len()) {
            (true, 1) => Ok(()),
            (true, _) => call.report(&all, self.format.format, self.svg.as_deref(), Censuses::chart),
            (false, _) => report_late(call, &all, &late, self.format.format),
        }
    }

    fn report_one(&self, call: &Call<'_>, size: usize) -> Result<()> {
        if self.count_solutions {
            let census = SolutionCensus::run(&call.runner, size)?;
            return call.report(&census, self.format.format, self.svg.as_deref(), SolutionCensus::chart);
        }
        let mut census = Census::new(&call.runner, size)?;
        if let Some(path) = &self.checkpoint {
            census = resume(census, path).context(format_args!("cannot resume from {}", path.display()))?;
        }
        let totals =
            census.run_saving(|bytes| self.checkpoint.as_ref().map_or(Ok(()), |path| call.host.save(path, bytes)))?;
        call.runner.write_report(&totals, self.format.format, call.out())
    }
}

/// Prints the sizes that were counted, and after them those that ran out of time. All rows have the same columns.
fn report_late(call: &Call<'_>, counted: &Censuses, late: &[usize], format: Format) -> Result<()> {
    let (mut rows, reason) = (counted.rows(format), call.runner.worded(Limit::TIME));
    call.runner.say(Severity::Warning, format_args!("unknown: {reason}"));
    let mut blank = rows.first().cloned().unwrap_or_else(|| json!({"size": null}));
    blank.as_object_mut().into_iter().flatten().for_each(|(_, cell)| *cell = json!(null));
    for row in &mut rows {
        row["status"] = json!("solved");
        row["reason"] = json!(null);
    }
    for size in late {
        blank["size"] = json!(size);
        blank["status"] = json!("unknown");
        blank["reason"] = json!(reason);
        rows.push(blank.clone());
    }
    call.print_table(format, &rows)
}

fn resume<'a>(census: Census<'a>, path: &Path) -> Result<Census<'a>> {
    match std::fs::metadata(path) {
        Ok(data) if !data.is_file() => bail!("it is not a file"),
        Ok(data) if data.len() > 0 => ensure!(data.len() < 4096, "it is no checkpoint"),
        _ => return Ok(census),
    }
    census.resume(&std::fs::read(path).map_err(Error::of)?)
}

impl Estimate {
    fn run(self, call: &Call<'_>) -> Result<()> {
        let estimates = estimate(&call.runner, Corpus::new(self.size, self.count, call.seed(self.seed.seed)?))?;
        call.report(&estimates, self.format.format, self.svg.as_deref(), Estimates::chart)
    }
}

impl Unluckiest {
    fn run(self, call: &Call<'_>) -> Result<()> {
        let mut rows = Vec::new();
        for size in small_sizes(&self.size)? {
            let found = match unluckiest(size, call.runner.limits()) {
                Err(error) if error.limit().is_some() => {
                    call.runner.raise(Ending::Unknown);
                    call.runner.say(Severity::Warning, format_args!("size {size}: unknown: {error}"));
                    None
                }
                found => Some(found?),
            };
            let (clock, luck) = found.unzip();
            let fraction = luck.as_ref().map(|luck| format!("{}/{}", luck.fraction().0, luck.fraction().1));
            let (luck, clock) = (luck.map(|luck| luck.to_f64()), clock.map(|clock| clock.to_string()));
            rows.push(json!({"size": size, "luck": luck, "fraction": fraction, "example": clock}));
        }
        call.print_table(self.format.format, &rows)
    }
}

fn bench(bench: &mut Bench<'_>) -> Result<()> {
    use Engine::{Auto, Dp, Search, Structure};
    let engines = |suited: &[Engine]| {
        [("auto", Auto), ("search", Search), ("dp", Dp), ("structure", Structure)]
            .map(|(name, engine)| (name, Solver::default().with_engine(engine), suited.contains(&engine)))
    };
    if !bench.files().is_empty() {
        return bench.on_files(bench.files(), &engines(&[Auto, Structure]));
    }
    let (uniform, planted) = (&Generator::new(Kind::Uniform), &Generator::new(Kind::Planted));
    bench.on_generated("uniform 13", uniform, (13, 500_000), &engines(&[Auto, Search, Structure]))?;
    bench.on_generated("planted 20", planted, (20, 5_000), &engines(&[Auto, Search, Dp, Structure]))?;
    bench.on_generated("planted 32", planted, (32, 100_000), &engines(&[Auto, Structure]))?;
    bench.on_generated("planted 10000", planted, (10_000, 100), &engines(&[Auto, Structure]))
}
