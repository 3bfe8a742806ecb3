//! Golems.

use puzzlemill::golem::{self, Explorer, Generator, Recipe, Solver, Start};

use crate::request::{choose, of_keyword};
use crate::verbs::{Call, Done};

pub fn run(call: &mut Call<'_>) -> Done {
    let (request, mut start) = (call.request, Start::default());
    if let Some(squares) = &request.at {
        start = start.with_squares(squares).map_err(of_keyword("at"))?;
    }
    if let Some(moves) = &request.after {
        start = start.with_moves(golem::parse_moves(moves).map_err(of_keyword("after"))?);
    }
    let recipe =
        Recipe::new(0, 0).with_golems(request.golems.as_deref().unwrap_or("2")).with_min_moves(request.min_moves);
    let is_planted = choose("kind", request.kind.as_deref(), &[("planted", true), ("uniform", false)])?;
    let generator =
        Generator::new(if is_planted { recipe } else { recipe.uniform() })?.with_limits(*call.runner.limits());
    if request.verb != "explore" {
        return call.shared_verb(&Solver::default().with_start(start), &generator);
    }
    let explorer = Explorer::default().with_start(start).with_count(request.count_solutions);
    call.shared_verb(&explorer.with_dead(request.dead).with_hardest(request.hardest), &generator)
}
