//! Mazes.

use puzzlemill::maze::{Generator, Kind, MazeSearch, Pattern, PatternSearch, Rules, Solver, Stress};
use puzzlemill::{Error, Size};
use serde_json::json;

use crate::request::{Request, choose, of_keyword};
use crate::verbs::{Call, Done};

fn pattern(keyword: &str, text: Option<&String>) -> Result<Option<Pattern>, Error> {
    text.map(|text| text.parse()).transpose().map_err(of_keyword(keyword))
}

fn rules(request: &Request) -> Result<Rules, Error> {
    let (x, y) = request.from_.unwrap_or_default();
    let rules = Rules::default().with_pattern(pattern("pattern", request.pattern.as_ref())?.unwrap_or_default());
    let rules = rules
        .with_wait(request.wait)
        .with_start(x, y)
        .with_max_steps(request.max_steps.unwrap_or(Rules::DEFAULT_MAX_STEPS));
    Ok(request.to.into_iter().fold(rules, |rules, (x, y)| rules.with_exit(x, y)))
}

pub fn run(call: &mut Call<'_>) -> Done {
    let (runner, request, rules) = (call.runner, call.request, rules(call.request)?);
    let solver = Solver::new(rules.clone()).with_path(request.moves);
    let generator = Generator::new(choose(
        "kind",
        request.kind.as_deref(),
        &[("uniform", Kind::Uniform), ("planted", Kind::Planted)],
    )?);
    let none_found = json!({"status": "unknown", "reason": "no try met the conditions"});
    match &*request.verb {
        "stress" => {
            let patterns =
                request.patterns.iter().map(|text| text.parse().map_err(of_keyword(&format!("the pattern {text}"))));
            let stress =
                Stress::new(rules, patterns.collect::<Result<Vec<Pattern>, _>>()?)?.with_by_size(request.by_size);
            let stress = stress
                .with_top(request.top.unwrap_or(0))
                .with_baseline(pattern("baseline", request.baseline.as_ref())?);
            call.with_input(&solver, Some(&generator), |call, input| {
                stress.run(runner, input).and_then(|report| call.report(&report, report.chart()))
            })
        }
        "search_maze" => {
            let sizes: Vec<Size> = request.sizes()?.iter().take(2).collect();
            let [size] = sizes[..] else { return Err(Error::new("size: give just one")) };
            let found = MazeSearch::new(rules, size)?.run(runner, request.tries.unwrap_or(200_000), request.seed)?;
            let record = found.best.map(|worst| json!({"status": "solved", "shifting": worst.steps, "tries": found.tries, "maze": worst.maze.to_string()}));
            call.record(&record.unwrap_or(none_found))
        }
        "search_pattern" => {
            let search = PatternSearch::new(rules, request.length.unwrap_or(4))?
                .with_min_share(request.min_share.unwrap_or(0.5))?;
            let search =
                pattern("shifts", request.shifts.as_ref())?.into_iter().fold(search, PatternSearch::with_shifts);
            call.with_input(&solver, Some(&generator), |call, input| {
                let found = search.run(runner, input, request.tries.unwrap_or(1000), request.seed)?;
                call.record(&found.best.map_or(none_found, |row| json!(row)))
            })
        }
        _ => call.shared_verb(&solver, &generator),
    }
}
