//! A clock, from the positions visited so far.

use puzzlemill::Outcome;
use puzzlemill::batch::{Format, Input, Runner};
use puzzlemill::clock::{self, Clock, Engine, Labels, Solver};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::reply::{Reply, with_verdict, worded};
use crate::session::Session;

/// Each start takes a search of its own, after each move.
const MOST_WITH_STARTS: usize = 64;

#[derive(Deserialize)]
pub struct Request {
    values: String,
    visited: String,
}

pub fn solve(session: &Session, request: Request) -> Reply {
    let solver = Solver::default().with_explain(true);
    let clock = session.read(&solver, "values", request.values)?;
    let size = clock.values().len();
    let mut answer = session.solve_text(&solver, "values", clock.to_string())?;
    let is_solvable = answer.path().is_some();
    let proof = (answer.status() == Outcome::Unsolvable).then(|| {
        let positions = answer.proof().map_or(&[][..], |proof| proof.positions());
        json!({"sentence": solver.explanation(&clock, &answer), "positions": positions})
    });

    let (mut made, mut refusal) = match Labels::Letters.read(&request.visited) {
        Ok(visited) if is_solvable => (visited, None),
        Ok(_) => (Vec::new(), None),
        Err(error) => (Vec::new(), Some(error)),
    };
    made.truncate(size + 1);
    let solve_after = |opening: &[usize]| session.solve(&Solver::default().with_opening(opening.to_vec()), &clock);
    while !made.is_empty() {
        match solve_after(&made) {
            Ok(onward) => {
                answer = onward;
                break;
            }
            Err(error) => refusal = Some(error),
        }
        made.pop();
    }
    // Whatever begins a dead end is one too, so the wrong turn can be found by halving.
    let sound = (is_solvable && answer.status() == Outcome::Unsolvable).then(|| {
        let has_way_on = |&moves: &usize| solve_after(&made[..moves]).is_ok_and(|onward| onward.path().is_some());
        (1..made.len()).collect::<Vec<_>>().partition_point(has_way_on)
    });

    let path = answer.path().unwrap_or_default();
    let starts =
        (is_solvable && size <= MOST_WITH_STARTS).then(|| clock::starts(&clock, Engine::Auto, session.limits()));
    let fields = json!({
        "values": clock.values(),
        "labels": (0..size).map(|position| Labels::Letters.name(position)).collect::<Vec<_>>(),
        "made": made.len(),
        "refusal": refusal.map(|error| worded(error.cause())),
        "sound": sound,
        "path": path,
        "direction": (!made.is_empty() && !path.is_empty()).then(|| direction(session, &clock, &made)),
        "starts": starts.and_then(Result::ok),
        "proof": proof,
    });
    Ok(with_verdict(&answer.status(), fields))
}

/// The way to go after `opening`. A record's steps begin at the position that was visited last.
fn direction(session: &Session, clock: &Clock, opening: &[usize]) -> Option<Value> {
    let (solver, mut record) = (Solver::default().with_opening(opening.to_vec()).with_steps(true), Vec::new());
    let silent = Runner::new().with_limits(*session.limits());
    silent.write_records(&solver, Input::slice(std::slice::from_ref(clock)), Format::Jsonl, &mut record).ok()?;
    serde_json::from_slice::<Value>(&record).ok()?.pointer("/steps/0/direction").cloned()
}
