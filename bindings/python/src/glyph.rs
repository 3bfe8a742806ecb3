//! Glyphs.

use puzzlemill::Error;
use puzzlemill::glyph::{Engine, Generator, Guesser, Kind, Solver};

use crate::request::{choose, of_keyword};
use crate::verbs::{Call, Done};

pub fn run(call: &mut Call<'_>) -> Done {
    let request = call.request;
    if request.verb == "guess" {
        let guesser =
            Guesser::new(request.length.unwrap_or(0))?.with_absent(&request.absent).map_err(of_keyword("absent"))?;
        let guesser = request.limit.into_iter().fold(guesser, |guesser, limit| guesser.with_limit(limit.get()));
        let guesser =
            request.max_steps.into_iter().fold(guesser.with_game_rules(request.game_rules), Guesser::with_max_steps);
        return call.with_input(&guesser, None, |call, input| call.answer(&guesser, input));
    }
    let engines = [("auto", Engine::Auto), ("trail", Engine::Trail), ("dp", Engine::Dp)];
    let solver = Solver::default()
        .with_engine(choose("engine", request.engine.as_deref(), &engines)?)
        .with_game_rules(request.game_rules);
    let count = request.count_solutions.then(|| request.max_branching.unwrap_or(1024));
    let kind = match choose("kind", request.kind.as_deref(), &[("planted", Kind::Planted), ("uniform", Kind::Uniform)])?
    {
        Kind::Uniform if request.game_rules => {
            return Err(Error::new("game_rules plants a codeword, so the kind cannot be uniform"));
        }
        _ if request.game_rules => Kind::Game,
        kind => kind,
    };
    let generator = Generator::new(kind)
        .with_glyph_length(request.glyph_length.unwrap_or(2))
        .with_letters(request.letters.unwrap_or(26));
    call.shared_verb(&solver.with_length(request.length).with_count(count).with_list(request.list()), &generator)
}
