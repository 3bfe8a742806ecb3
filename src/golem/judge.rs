//! Judges a claim about a level by the plain rules.

use serde::Deserialize;

use super::{Level, parse_moves, rules, solve};
use crate::Outcome;
use crate::batch::{Claim, Judgement, Status};
use crate::error::{Result, ensure};
use crate::text::counted;

pub(super) fn judge(level: &Level, claim: Claim<'_>) -> Judgement {
    Judgement::of(check(level, claim))
}

/// Whether `line` is part of the boards that may follow a solution, after an empty line and under `start`.
pub(super) fn continues(first: &str, count: usize, line: &str) -> bool {
    match count {
        1 => first.starts_with("start") && line.is_empty(),
        2 => line == "start",
        _ => !line.starts_with("start") && Claim::typed(line).status() == Status::Solved,
    }
}

fn check(level: &Level, claim: Claim<'_>) -> Result<bool> {
    #[derive(Deserialize)]
    struct Answer {
        moves: Option<String>,
    }
    let is_solved = claim.status() == Status::Solved;
    let moves = match claim.text() {
        Some(_) if !is_solved => Vec::new(),
        Some(text) if text.starts_with("start ->") || text.starts_with("start\n") => {
            parse_moves(text).or_else(|_| parse_moves(text.lines().next().unwrap_or_default()))?
        }
        Some(text) => parse_moves(text)?,
        None => parse_moves(&claim.fields::<Answer>()?.moves.unwrap_or_default())?,
    };
    if !is_solved {
        ensure!(moves.is_empty() || claim.status() != Status::Unsolvable, "it says unsolvable, but has moves");
        return Ok(false);
    }
    rules::verify(level, &moves)?;
    match claim.strict().map(|limits| solve(level, limits)) {
        Some(Outcome::Unknown(limit)) => return Err(limit.into()),
        Some(Outcome::Solved(shortest)) => {
            ensure!(
                shortest.len() >= moves.len(),
                "it wins in {}, but {} will do",
                counted(moves.len(), "move"),
                shortest.len()
            );
        }
        Some(Outcome::Unsolvable) | None => {}
    }
    Ok(true)
}
