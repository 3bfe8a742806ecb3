//! The codewords of a whole tablet, and the guesses for part of one.

use puzzlemill::glyph::{Guesser, Present, Solver};
use serde::Deserialize;
use serde_json::json;

use crate::reply::{Fault, InField, Reply, whole_number, with_verdict};
use crate::session::Session;

const MOST_LISTED: u64 = 50;

#[derive(Deserialize)]
pub struct Pairs {
    pairs: String,
}

pub fn codewords(session: &Session, request: Pairs) -> Reply {
    let solver = Solver::default().with_list(Some(MOST_LISTED));
    let set = session.read(&solver, "pairs", request.pairs)?;
    let found = session.solve(&solver, &set).in_field("pairs")?;
    let fields =
        json!({"words": found.words(), "more": found.has_more(), "chains": found.chains(), "reason": found.reason()});
    Ok(with_verdict(&found.status(), fields))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tablet {
    pairs: String,
    length: String,
    absent: String,
    game_rules: bool,
}

pub fn guesses(session: &Session, tablet: Tablet) -> Reply {
    if tablet.length.trim().is_empty() {
        return Err(Fault::new("length", "guesses need the word’s length"));
    }
    let length = usize::try_from(whole_number("length", &tablet.length)?).unwrap_or(usize::MAX);
    let guesser = Guesser::new(length).in_field("length")?.with_absent(&tablet.absent).in_field("absent")?;
    let guesser = guesser.with_game_rules(tablet.game_rules).with_limit(MOST_LISTED);
    let present = match tablet.pairs.trim() {
        "" => Present::default(),
        _ => session.read(&guesser, "pairs", tablet.pairs)?,
    };
    let guess = session.solve(&guesser, &present).in_field("pairs")?;
    let (least, most) = guess.count().unwrap_or_default();
    let fields = json!({
        "least": least.to_string(),
        "most": most.to_string(),
        "words": guess.words(),
        "templates": guess.templates(),
    });
    Ok(with_verdict(&guess.status(), fields))
}
