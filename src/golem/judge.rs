//! Judges a claim about a level by the plain rules.

use serde::Deserialize;

use super::{Level, parse_moves, rules};
use crate::batch::claim::{Claim, Judgement, read_claim};

pub(super) fn judge(level: &Level, claim: Claim<'_>) -> Judgement {
    #[derive(Deserialize)]
    struct Answer {
        moves: String,
    }
    let moves = match claim {
        Claim::Typed(text) => parse_moves(text),
        Claim::Record(json) => read_claim(json).and_then(|Answer { moves }| parse_moves(&moves)),
    };
    moves.and_then(|moves| rules::verify(level, &moves)).into()
}
