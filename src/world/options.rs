//! The verbs of the worlds, with their options.

use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use super::engine::fill::BAD_DRAW;
use super::studies::stats::FailingSettings;
use super::{
    Accessibility, Fill, FillOptions, Filler, ManualOptions, Placement, PlacementFile, PlacementFormat, Solver, Stats,
    World, WorldFile,
};
use crate::batch::{Corpus, Ending, Input, Source};
use crate::error::{Error, Result, bail, ensure};
use crate::verb::bench::Bench;
use crate::verb::setting::{Value, choices, options};
use crate::verb::shared::*;
use crate::verb::{Call, Puzzle, Puzzles, shell_word, verb};

pub(crate) const PUZZLE: Puzzle = Puzzle {
    name: "world",
    about: "Item randomizers: check and generate worlds that can be beaten",
    is_one_line: false,
    bench,
    verbs: &[
        verb!(
            "world solve",
            Solve,
            "Find the spheres of each placement, and whether its goal can be reached",
            "world solve --example --playthrough"
        ),
        verb!(
            "world generate",
            Generate,
            "Write random placements that can be beaten",
            "world generate --example --count 3 --seed 1"
        ),
        verb!(
            "world verify",
            Verify,
            "Replay answers by the rules alone",
            "world solve --example --format jsonl | puzzlemill world verify --example --answers -"
        ),
        verb!("world show", Show, "Draw a placement by spheres", "world show --example"),
        verb!(
            "world stats",
            StatsOptions,
            "Measure failures, depth, needed items and bias, over many seeds or a file of placements",
            "world stats --example --count 10000 --seed 1"
        ),
        verb!(
            "world lint",
            LintOptions,
            "List what is wrong with a world: unknown names, rules that cannot be met, too few locations, bottlenecks",
            "world lint --example"
        ),
    ],
};

/// The heading of the settings with which a Manual world is read.
const LOADING: &str = "Reading a Manual world";

choices!(Fill, "FILL" {
    "assumed" => Fill::Assumed, "Put each item where the items not yet placed can reach it; fast";
    "uniform" => Fill::Uniform, "Shuffle until it will do, so that every such placement is equally likely";
});

choices!(Accessibility, "WHAT" {
    "beatable" => Accessibility::Beatable, "The goal";
    "all" => Accessibility::All, "Every location";
    "none" => Accessibility::None, "Nothing: a plain shuffle";
});

choices!(PlacementFormat, "FORMAT" {
    "jsonl|text" => PlacementFormat::Jsonl, "One JSON object a line, as solve reads; `text` is the same";
    "prolog" => PlacementFormat::Prolog, "Completionist's `contains` facts";
    "csv" => PlacementFormat::Csv, "For a spreadsheet: a row for each item, with no location for a starting item";
});

/// A name, and what it stands for.
impl Value for (String, String) {
    const WORD: &str = "NAME=VALUE";

    fn parse(text: &str) -> Result<Self> {
        let parts = text.split_once('=').map(|(name, value)| (name.trim().to_owned(), value.to_owned()));
        parts.ok_or_else(|| Error::new("give a name, then `=`, then what it stands for"))
    }
}

options! {
    struct ManualSettings {
        /// Set an option of the world
        option: Vec<(String, String)>,
        /// Stand in for a Python function of the world; $1 to $9 are its arguments
        define: Vec<(String, String)> = value("NAME=RULE"),
        /// Take options and starting items from an Archipelago player file
        player: Option<PathBuf> = value("FILE.yaml"),
        /// Take what the world's Python hooks do from an overlay
        overlay: Option<PathBuf> = value("FILE.toml"),
        /// Take the world's data as it stands, though its changed hooks could bear on the logic
        ignore_hooks: bool,
    }

    struct WorldOptions {
        /// The world (a .toml, .pl or .apworld file, or a Manual folder), then any files of placements
        files: Vec<PathBuf> = positional().value("WORLD [FILE]"),
        /// Take the built-in world in place of WORLD
        example: bool,
        manual: ManualSettings = conflicts(&["example"]).heading(LOADING),
    }

    struct FillSettings {
        /// How items are placed
        fill: Fill = default("assumed"),
        /// What must be reachable; with a player file or random options it is as in Archipelago, by default all
        accessibility: Accessibility = default("beatable"),
        /// Give up on one placement after this many attempts [default: 100, or 1000000 for a shuffle]
        max_attempts: Option<u64> = least(1),
    }

    struct Solve {
        world: WorldOptions,
        /// Give a spoiler log, cut down to the items that the goal needs
        playthrough: bool = conflicts(NO_RECORDS),
        index: IndexOption,
        records: RecordOptions,
    }

    struct Generate {
        world: WorldOptions,
        corpus: GenerateOptions,
        fill: FillSettings,
        /// How to write the placements
        format: PlacementFormat = short('f').default("jsonl"),
    }

    struct Verify {
        world: WorldOptions,
        index: IndexOption,
        verify: VerifyOptions,
    }

    struct Show {
        world: WorldOptions,
        index: IndexOption,
        show: ShowOptions,
    }

    struct StatsOptions {
        world: WorldOptions,
        /// How many placements to make, if none are given
        count: u64 = short('n').default("1000"),
        seed: SeedOption,
        fill: FillSettings,
        /// Choose a Manual world's options anew for each placement, and report the settings under which it fails
        random_options: bool = conflicts(&["svg", "example"]),
        /// List just the N strongest biases, or causes of failure [default: 10 as text, else all]
        top: Option<usize>,
        /// Also chart how often each item lands in each location
        svg: Option<PathBuf> = written(),
        index: IndexOption,
        _shard: ShardOption,
        format: FormatOption,
    }

    struct LintOptions {
        world: WorldOptions,
        format: FormatOption,
    }
}

impl WorldFile {
    /// Reads the world that the settings of a `call` name. A host may keep it, and lend it to later calls.
    pub fn of_call(call: &Call<'_>, seed: Option<u64>) -> Result<Self> {
        call.given().read::<WorldOptions>()?.read(call, seed)
    }

    /// Runs a `call` of a world's verb on this world. All the files of its settings are then files of placements.
    pub fn run(&self, call: &Call<'_>) -> Result<()> {
        let (given, held) = (call.given(), Some(self));
        match call.verb.name {
            "world solve" => given.read::<Solve>()?.run_on(call, held),
            "world generate" => given.read::<Generate>()?.run_on(call, held),
            "world verify" => given.read::<Verify>()?.run_on(call, held),
            "world show" => given.read::<Show>()?.run_on(call, held),
            "world stats" => given.read::<StatsOptions>()?.run_on(call, held),
            "world lint" => given.read::<LintOptions>()?.run_on(call, held),
            other => bail!("{other} is no verb of a world"),
        }
    }
}

/// A call with the world that it is about.
struct Setup<'a> {
    call: &'a Call<'a>,
    options: &'a WorldOptions,
    /// The world, if the host has read it already.
    held: Option<&'a WorldFile>,
}

/// The placements that are given. With none, the world's own is meant.
#[derive(Default)]
struct Placements {
    files: Vec<PlacementFile>,
    list: Option<Vec<String>>,
}

impl WorldOptions {
    /// `seed` chooses the options that are left to chance.
    fn read(&self, call: &Call<'_>, seed: Option<u64>) -> Result<WorldFile> {
        let path = match self.files.first() {
            _ if self.example => return Ok(WorldFile::loaded("the example", super::example())),
            Some(path) => path,
            None => bail!("name a world, or give ‹example›"),
        };
        let ManualSettings { option, define, player, overlay, ignore_hooks } = &self.manual;
        let mut options =
            seed.into_iter().fold(ManualOptions::default(), ManualOptions::with_seed).with_hooks_ignored(*ignore_hooks);
        options = option.iter().fold(options, |all, (name, value)| all.with_option(name, value));
        options = define.iter().fold(options, |all, (name, rule)| all.with_function(name, rule));
        let text =
            |file: &Path| call.runner.read_source(call.runner.frontend().open(file)?, ManualOptions::MAX_FILE_MIB);
        if let Some(file) = player {
            options = options.with_player(&file.display().to_string(), &text(file)?);
        }
        if let Some(file) = overlay {
            options = options.with_overlay(&file.display().to_string(), &text(file)?);
        }
        WorldFile::open(&call.runner, path, &options)
    }
}

impl Setup<'_> {
    fn placement_files(&self) -> &[PathBuf] {
        self.options.files.get(usize::from(!self.options.example && self.held.is_none())..).unwrap_or_default()
    }

    /// Runs `work` with the world, for a verb that takes no placements.
    fn alone(&self, seed: Option<u64>, work: &dyn Fn(&WorldFile) -> Result<()>) -> Result<()> {
        if let [extra, ..] = self.placement_files() {
            bail!("this verb takes one world and no other file, so {} is too many", extra.display());
        }
        self.held.map_or_else(|| work(&self.options.read(self.call, seed)?), work)
    }

    /// The files of placements, or else the host's if it has any.
    fn placements(&self) -> Result<Placements> {
        let open = |file: &PathBuf| PlacementFile::open(&self.call.runner, file);
        let mut placements =
            Placements { files: self.placement_files().iter().map(open).collect::<Result<_>>()?, list: None };
        match placements.files.is_empty().then(|| self.call.host.puzzles()).transpose()?.flatten() {
            Some(Puzzles::Text(source)) => {
                placements.files.extend(Some(PlacementFile::new(source)?).filter(|file| !file.is_empty()))
            }
            Some(Puzzles::List(texts)) => placements.list = Some(texts),
            None => {}
        }
        Ok(placements)
    }

    /// Runs `work` with the placements and a solver that has the world under the options of each file. They are opened
    /// only once the world is known to have no fault that their options could not cure.
    fn with_input(
        &self,
        index: &IndexOption,
        open: impl FnOnce() -> Result<Placements>,
        work: &dyn for<'w> Fn(Solver<'w>, Input<'w, Placement<'w>>) -> Result<()>,
    ) -> Result<()> {
        let (call, read) = (self.call, self.held.is_none().then(|| self.options.read(self.call, None)).transpose()?);
        let is_hopeless = read.as_ref().is_some_and(|file| !file.is_manual() && file.world().is_err());
        let Placements { files, list } = if is_hopeless { Placements::default() } else { open()? };
        let base = read.as_ref().or(self.held).expect("the world is read or held");
        // A line that records no options is solved in the first world, so that is the one of such a file.
        let mut recorded: IndexSet<_> = files.iter().map(|file| file.options.clone()).collect();
        recorded.sort_by_cached_key(|options| u64::from(!options.values.is_empty()));
        let variants: Vec<_> = recorded.iter().map(|options| base.under(options)).collect();
        let file_at = |at: usize| variants.get(at).and_then(Option::as_ref).unwrap_or(base);
        let (world, others) = (file_at(0).checked(&call.runner)?, (1..variants.len()).map(file_at));
        others.clone().try_for_each(|file| file.check(&call.runner))?;
        let solver = Solver::new(world).with_others(others.map(|file| &file.loaded.world));
        let source = |file: PlacementFile| {
            let own = file_at(recorded.get_index_of(&file.options).unwrap_or(0));
            file.into_source(&call.runner, &own.loaded.world)
        };
        let input = match (list, world.own_placement()) {
            (Some(texts), _) => parsed(call, &solver, &texts)?,
            (None, Some(own)) if files.is_empty() => Input::sources([Source::text("the world", own.to_string())]),
            (None, None) if files.is_empty() => bail!("no placements: name a file, or pipe them in"),
            (None, _) => Input::sources(files.into_iter().map(source).collect::<Result<Vec<_>>>()?),
        };
        work(solver, input.with_indices(index.index.clone()))
    }
}

impl FillSettings {
    fn accessibility(&self, call: &Call<'_>, world: Option<&World>) -> Accessibility {
        let asked = world.and_then(World::accessibility);
        asked.filter(|_| !call.given().has("accessibility")).unwrap_or(self.accessibility)
    }

    fn options(&self, call: &Call<'_>, world: Option<&World>) -> Result<FillOptions> {
        let (fill, accessibility) = (self.fill, self.accessibility(call, world));
        let is_idle = call.given().has("fill") && fill == Fill::Assumed && accessibility == Accessibility::None;
        ensure!(!is_idle, "‹accessibility› none is a plain shuffle, so it cannot go with ‹fill› assumed");
        Ok(FillOptions { fill, accessibility, max_attempts: self.max_attempts, limits: call.runner.limits().clone() })
    }
}

/// Gives each verb a `run` that reads its world, beside the `run_on` that may be lent one.
macro_rules! reading_their_worlds {
    ($($verb:ty),*) => {$(impl $verb {
        fn run(self, call: &Call<'_>) -> Result<()> {
            self.run_on(call, None)
        }
    })*};
}

reading_their_worlds!(Solve, Generate, Verify, Show, StatsOptions, LintOptions);

impl Solve {
    fn run_on(&self, call: &Call<'_>, held: Option<&WorldFile>) -> Result<()> {
        let setup = Setup { call, options: &self.world, held };
        setup.with_input(&self.index, || setup.placements(), &|solver, input| {
            self.records.write(call, &solver.with_playthrough(self.playthrough), input)
        })
    }
}

impl Generate {
    fn run_on(&self, call: &Call<'_>, held: Option<&WorldFile>) -> Result<()> {
        let corpus = self.corpus.corpus(call, 1.into())?;
        Setup { call, options: &self.world, held }.alone(Some(corpus.seed), &|file| {
            let world = file.checked(&call.runner)?;
            let filler = Filler::new(world, self.fill.options(call, Some(world))?)?;
            filler.write(&call.runner, &corpus, self.format, call.out())
        })
    }
}

impl Verify {
    fn run_on(&self, call: &Call<'_>, held: Option<&WorldFile>) -> Result<()> {
        let setup = Setup { call, options: &self.world, held };
        let takes_own = self.verify.answers.as_deref() == Some(Path::new("-")) && setup.placement_files().is_empty();
        let open = || if takes_own && held.is_none() { Ok(Placements::default()) } else { setup.placements() };
        setup.with_input(&self.index, open, &|solver, input| self.verify.verify(call, &solver, input))
    }
}

impl Show {
    fn run_on(&self, call: &Call<'_>, held: Option<&WorldFile>) -> Result<()> {
        let setup = Setup { call, options: &self.world, held };
        setup.with_input(&self.index, || setup.placements(), &|solver, input| self.show.show(call, &solver, input))
    }
}

impl StatsOptions {
    fn run_on(&self, call: &Call<'_>, held: Option<&WorldFile>) -> Result<()> {
        let setup = Setup { call, options: &self.world, held };
        let report = |stats: Stats| match stats.with_top(self.top) {
            stats if stats.is_partial => call.end_with_partial(&stats, self.format.format),
            stats => call.report(&stats, self.format.format, self.svg.as_deref(), Stats::chart),
        };
        let makes_its_own = ["count", "seed", "random_options"].iter().any(|name| call.given().has(name));
        let why = "‹count›, ‹seed› and ‹random_options› make placements, so they cannot go with a file of them";
        ensure!(!makes_its_own || setup.placement_files().is_empty(), "{why}");
        let placements = if makes_its_own { Placements::default() } else { setup.placements()? };
        if !placements.files.is_empty() || placements.list.is_some() {
            let is_for_making = call.given().has("fill")
                || self.fill.max_attempts.is_some()
                || self.fill.accessibility == Accessibility::None;
            let why =
                "‹fill›, ‹max_attempts› and ‹accessibility› none make placements, so they cannot go with given ones";
            ensure!(!is_for_making, "{why}");
            return setup.with_input(&self.index, || Ok(placements), &|solver, input| {
                let accessibility = self.fill.accessibility(call, Some(solver.world));
                report(Stats::of_placements_so_far(&call.interruptible(), solver.world, accessibility, input)?)
            });
        }
        let corpus = Corpus::new(1, self.count, call.seed(self.seed.seed)?).with_indices(self.index.index.clone());
        setup.alone(Some(corpus.seed), &|file| {
            if !self.random_options {
                let world = file.checked(&call.runner)?;
                let filler = Filler::new(world, self.fill.options(call, Some(world))?)?;
                return report(Stats::of_fills_so_far(&call.interruptible(), &filler, &corpus)?);
            }
            let (options, is_given) = (self.fill.options(call, None)?, call.given().has("accessibility"));
            let of_drawing = |world: &World| {
                let accessibility = world.accessibility().filter(|_| !is_given).unwrap_or(options.accessibility);
                FillOptions { accessibility, ..options.clone() }
            };
            let stats = Stats::of_drawings_so_far(&call.interruptible(), file, &of_drawing, &corpus)?;
            report(if held.is_some() {
                stats
            } else {
                stats.with_commands(|failure| repeating(call, file, &options, corpus.seed, failure))
            })
        })
    }
}

/// The command that repeats a `failure`.
fn repeating(call: &Call<'_>, file: &WorldFile, options: &FillOptions, seed: u64, failure: &FailingSettings) -> String {
    let (index, world) =
        (failure.index, call.arguments(&["files", "player", "overlay", "ignore_hooks", "define", "option"]));
    let setting = |(name, value): &(String, String)| format!(" --option {}", shell_word(&format!("{name}={value}")));
    let chosen: String = failure.options.iter().map(setting).collect();
    // Without random options, only a player file or the option itself brings in Archipelago's accessibility.
    let is_unsaid = !call.given().has("accessibility") && file.loaded.world.accessibility().is_none();
    let reachable = if is_unsaid { " --accessibility all" } else { "" };
    let fill = call.arguments(&["fill", "max_attempts", "accessibility"]);
    let fill = format!("{fill}{reachable} --seed {seed} --count {} --index {index}", index + 1);
    // `generate` would write a plain shuffle that cannot be beaten, and would repeat a bad draw until it is good.
    let needs_stats = options.accessibility == Accessibility::None || failure.cause.starts_with(BAD_DRAW);
    match failure.is_refusal {
        true => format!("puzzlemill world lint{world}{chosen}"),
        false => format!("puzzlemill world {}{world}{chosen}{fill}", if needs_stats { "stats" } else { "generate" }),
    }
}

impl LintOptions {
    fn run_on(&self, call: &Call<'_>, held: Option<&WorldFile>) -> Result<()> {
        Setup { call, options: &self.world, held }.alone(None, &|file| {
            let lint = file.lint();
            call.runner.raise(if lint.errors().is_empty() { Ending::Decided } else { Ending::Failed });
            call.print(&call.runner.worded(lint.written(self.format.format)))
        })
    }
}

fn bench(bench: &mut Bench<'_>) -> Result<()> {
    let (call, files) = (bench.call, bench.files());
    let file = match files.first() {
        // A timing is no verdict on the world, so its data will do.
        Some(path) => WorldFile::open(&call.runner, path, &ManualOptions::default().with_hooks_ignored(true))?,
        None => WorldFile::loaded("the example", super::example()),
    };
    let world = file.checked(&call.runner)?;
    let (engines, filler) = ([("sweep", Solver::new(world), true)], || Filler::new(world, FillOptions::default()));
    match files {
        [] => bench.on_generated("example world", &filler()?, (1, 20_000), &engines),
        [_] => bench.on_generated("assumed fills", &filler()?, (1, 1000), &engines),
        [_, placements @ ..] => bench.on_files(placements, &engines),
    }
}
