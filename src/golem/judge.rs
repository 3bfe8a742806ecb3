//! Judges a claim about a level by the plain rules.

use serde::Deserialize;

use super::{Level, parse_moves, picture, rules, solve};
use crate::batch::{Claim, Status};
use crate::error::{Result, ensure};
use crate::text::counted;
use crate::{Outcome, Pen};

/// Whether `line` is part of the boards that may follow a solution, after an empty line and under `start`.
pub(super) fn continues(first: &str, count: usize, line: &str) -> bool {
    match count {
        1 => first.starts_with("start") && line.is_empty(),
        2 => line == "start",
        _ => !line.starts_with("start") && Claim::typed(line).status() == Status::Solved,
    }
}

/// Fails if the claim is wrong, and otherwise says whether it is a solution.
pub(super) fn check(level: &Level, claim: Claim<'_>) -> Result<bool> {
    #[derive(Deserialize)]
    struct Answer {
        moves: Option<String>,
        steps: Option<Vec<String>>,
    }
    let is_solved = claim.status() == Status::Solved;
    let (moves, boards, steps) = match claim.text() {
        Some(_) if !is_solved => (Vec::new(), None, None),
        Some(text) => match text.split_once("\n\nstart\n").filter(|_| text.starts_with("start")) {
            Some((moves, _)) => (parse_moves(moves)?, Some(&text[moves.len()..]), None),
            None => (parse_moves(text)?, None, None),
        },
        None => {
            let Answer { moves, steps } = claim.fields()?;
            (parse_moves(&moves.unwrap_or_default())?, None, steps)
        }
    };
    if !is_solved {
        claim.leave_unchecked(claim.remark())?;
        ensure!(steps.is_none_or(|steps| steps.is_empty()), "it has no solution, but has steps");
        ensure!(moves.is_empty() || claim.status() != Status::Unsolvable, "it says unsolvable, but has moves");
        return Ok(false);
    }
    rules::verify(level, &moves)?;
    if let Some(steps) = steps {
        let truth = picture::positions(level, &moves).into_iter().map(|position| level.spots(&position));
        ensure!(truth.eq(steps), "its steps are not those of its moves");
    }
    if let Some(boards) = boards {
        let truth = picture::frames(level, &moves, Pen::PLAIN);
        ensure!(boards.split_whitespace().eq(truth.split_whitespace()), "its boards are not those of its moves");
    }
    match claim.strict().map(|limits| solve(level, limits)) {
        Some(Outcome::Unknown(limit)) => return Err(limit.into()),
        Some(Outcome::Solved(shortest)) => {
            let (given, least) = (moves.len(), shortest.len());
            ensure!(given <= least, "it wins in {}, but {least} will do", counted(given, "move"));
        }
        Some(Outcome::Unsolvable) | None => {}
    }
    Ok(true)
}
