//! Finds the moves in a claim, and replays them.

use serde::Deserialize;

use crate::batch::claim::{Claim, Judgement, read_claim};
use crate::maze::{self, Maze, Rules};
use crate::{Error, text};

#[derive(Deserialize)]
struct Answer {
    shifting: Option<u64>,
    moves: Option<String>,
}

pub(super) fn judge(maze: &Maze, rules: &Rules, claim: Claim<'_>) -> Judgement {
    let answer = match claim {
        Claim::Typed(typed) => Ok(read_typed(typed)),
        Claim::Record(json) => read_claim(json),
    };
    match answer {
        Err(error) => Judgement::Rejected(error),
        Ok(Answer { moves: None, .. }) => Judgement::Unchecked,
        Ok(Answer { shifting: Some(steps), moves: Some(moves) }) if steps != moves.chars().count() as u64 => {
            let moves = text::counted(moves.chars().count(), "move");
            Judgement::Rejected(Error::new(format!("it claims {}, but has {moves}", text::counted(steps, "step"))))
        }
        Ok(Answer { moves: Some(moves), .. }) => maze::verify(maze, rules, &moves).into(),
    }
}

/// Letters, words or arrows, perhaps after the figures that `solve` prints, of which the last is their number.
fn read_typed(typed: &str) -> Answer {
    let (mut figures, mut moves) = (Vec::new(), String::new());
    let typed = typed.to_uppercase().replace("->", " ");
    for word in typed.split(text::is_filler).filter(|word| !word.is_empty()) {
        match word {
            "UNSOLVABLE" | "UNKNOWN" if moves.is_empty() => figures.push(None),
            _ if moves.is_empty() && word.parse::<u64>().is_ok() => figures.push(word.parse().ok()),
            "LEFT" | "RIGHT" | "UP" | "DOWN" | "WAIT" => moves += &word[..1],
            _ => moves.extend(word.chars().map(|c| match c {
                '←' => 'L',
                '→' => 'R',
                '↑' => 'U',
                '↓' => 'D',
                letter => letter,
            })),
        }
    }
    let shifting = figures.last().copied().flatten();
    let is_walk = !moves.is_empty() || figures.is_empty() || shifting == Some(0);
    Answer { shifting, moves: is_walk.then_some(moves) }
}
