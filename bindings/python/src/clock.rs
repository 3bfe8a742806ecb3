//! Clocks.

use puzzlemill::clock::{self, Census, Engine, Kind, Labels, Pack, SolutionCensus, Solver};
use puzzlemill::{Error, Limit};
use serde_json::json;

use crate::request::{Request, choose, of_keyword};
use crate::verbs::{Call, Done};

pub fn solver(request: &Request) -> Result<Solver, Error> {
    let engines =
        [("auto", Engine::Auto), ("search", Engine::Search), ("dp", Engine::Dp), ("structure", Engine::Structure)];
    let opening = Labels::FromZero.read(request.after.as_deref().unwrap_or_default()).map_err(of_keyword("after"))?;
    let solver = Solver::default()
        .with_engine(choose("engine", request.engine.as_deref(), &engines)?)
        .with_labels(Labels::FromZero);
    Ok(solver
        .with_opening(opening)
        .with_count(request.count_solutions)
        .with_list(request.list())
        .with_explain(request.explain)
        .with_grade(request.grade))
}

/// None for every clock.
pub fn kind(request: &Request) -> Result<Option<Kind>, Error> {
    let [uniform, planted] =
        if request.unique { [Kind::UniqueUniform, Kind::UniquePlanted] } else { [Kind::Uniform, Kind::Planted] };
    choose("kind", request.kind.as_deref(), &[("uniform", Some(uniform)), ("planted", Some(planted)), ("all", None)])
}

fn pack<'a>(call: &Call<'a>) -> Result<Pack<'a>, Error> {
    let (request, solutions) = (call.request, call.request.solutions.map(|(least, most)| least..=most));
    let pack = match kind(request)? {
        Some(kind) => Pack::drawn(call.runner, kind, request.corpus()?).with_solutions(solutions),
        None if request.count.is_some() => {
            return Err(Error::new("the kind `all` lists every clock, so it takes no count"));
        }
        None => Pack::all(call.runner, request.sizes()?).with_solutions(solutions.or(request.unique.then_some(1..=1))),
    };
    Ok(pack.with_distinct(request.distinct).with_indices(request.indices()?))
}

pub fn run(call: &mut Call<'_>) -> Done {
    let (runner, request) = (call.runner, call.request);
    match &*request.verb {
        "generate" => pack(call)?.write(&mut call.out),
        "estimate" => clock::estimate(runner, request.corpus()?).and_then(|found| call.report(&found, found.chart())),
        "census" => match census(call, request.length.unwrap_or(0)) {
            Err(error) if error.limit() == Some(Limit::TIME) => {
                call.record(&json!({"status": "unknown", "reason": "the timeout was reached"}))
            }
            counted => counted,
        },
        _ => {
            let solver = solver(request)?;
            match call.has_input() {
                true => call.with_input(&solver, None, |call, input| call.answer(&solver, input)),
                false => call.answer(&solver, pack(call)?.input()?),
            }
        }
    }
}

fn census(call: &mut Call<'_>, size: usize) -> Done {
    match call.request.count_solutions {
        true => SolutionCensus::run(call.runner, size).and_then(|census| call.report(&census, census.chart())),
        false => call.report(&Census::new(call.runner, size)?.run()?, Err(Error::new("a count has no chart"))),
    }
}
