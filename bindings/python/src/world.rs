//! Randomizer worlds.

use std::path::Path;

use puzzlemill::Error;
use puzzlemill::batch::{Format, Input, Runner};
use puzzlemill::world::{
    self, Accessibility, Fill, FillOptions, Filler, ManualOptions, PlacementFormat, Solver, Stats, WorldFile,
};
use pyo3::prelude::*;

use crate::job::supervise;
use crate::request::{Request, choose};
use crate::verbs::{Call, Done};

/// A world as it was read, with any faults.
#[pyclass(frozen, module = "puzzlemill._native")]
pub struct World(WorldFile);

#[pymethods]
impl World {
    #[new]
    fn new(py: Python<'_>, request: &str) -> PyResult<Self> {
        let request = Request::parse(request)?;
        supervise(py, &request, None, |runner| open(runner, &request)).map(|(file, _)| Self(file))
    }
}

fn open(runner: &Runner, request: &Request) -> Result<WorldFile, Error> {
    let mut options = ManualOptions::default();
    options = request.option.iter().fold(options, |all, (name, value)| all.with_option(name, value));
    options = request.define.iter().fold(options, |all, (name, rule)| all.with_function(name, rule));
    let text = |file: &Path| runner.read_text(file, ManualOptions::MAX_FILE_MIB);
    if let Some(file) = &request.player {
        options = options.with_player(&file.display().to_string(), &text(file)?).with_seed(request.seed);
    }
    if let Some(file) = &request.overlay {
        options = options.with_overlay(&file.display().to_string(), &text(file)?);
    }
    match (&request.path, &request.text) {
        (Some(path), _) => WorldFile::open(runner, path, &options),
        (_, Some(text)) => WorldFile::from_bytes("the text", text.as_bytes(), &options),
        _ => Ok(WorldFile::loaded("the example", world::example())),
    }
}

fn fill_options(call: &Call<'_>) -> Result<FillOptions, Error> {
    let (request, mut options) = (call.request, FillOptions::default());
    let reachable = [("beatable", Accessibility::Beatable), ("all", Accessibility::All), ("none", Accessibility::None)];
    options.fill = choose("fill", request.fill.as_deref(), &[("assumed", Fill::Assumed), ("uniform", Fill::Uniform)])?;
    options.accessibility = choose("accessibility", request.accessibility.as_deref(), &reachable)?;
    (options.max_attempts, options.limits) = (request.max_attempts, *call.runner.limits());
    Ok(options)
}

pub fn run(call: &mut Call<'_>, file: Option<&World>) -> Done {
    let (runner, request, World(file)) =
        (call.runner, call.request, file.ok_or_else(|| Error::new("there is no world"))?);
    if request.verb == "lint" {
        call.out.0 = file.lint().written(Format::Jsonl).into_bytes();
        return Ok(());
    }
    let world = file.world().map_err(|faults| Error::new(format!("{}; ‹world_lint› lists every fault", faults[0])))?;
    let (solver, options) = (Solver::new(world).with_playthrough(request.playthrough), fill_options(call)?);
    let report = |call: &mut Call<'_>, stats: Stats| {
        let stats = stats.with_top(request.top);
        call.report(&stats, stats.chart())
    };
    let answer = |call: &mut Call<'_>, input: Input<'_, _>| match &*request.verb {
        "stats" => report(call, Stats::of_placements(runner, world, options.accessibility, input)?),
        _ => call.answer(&solver, input),
    };
    match (&*request.verb, &request.path) {
        ("own", _) => {
            let own = world.own_placement().ok_or_else(|| Error::new("this world has no placement of its own"))?;
            call.out.0 = own.to_string().into_bytes();
            Ok(())
        }
        ("generate", _) => {
            Filler::new(world, options)?.write(runner, &request.corpus()?, PlacementFormat::Jsonl, &mut call.out)
        }
        (_, Some(path)) => {
            answer(call, Input::sources([world.open_placements(runner, path)?]).with_indices(request.indices()?))
        }
        _ if call.has_input() => call.with_input(&solver, None, answer),
        _ if request.random_options => {
            report(call, Stats::of_random_options(runner, file, options, &request.corpus()?)?)
        }
        _ => report(call, Stats::of_fills(runner, &Filler::new(world, options)?, &request.corpus()?)?),
    }
}
