//! `golem solve`.

use super::levels::{LAYOUT, Searcher};
use crate::Outcome;
use crate::batch::answers::{Answers, Solver, Verdict};
use crate::batch::chunk::{Chunk, Record};
use crate::batch::fields::Fields;
use crate::batch::layout::Layout;
use crate::draw::Pen;
use crate::golem::notation::spoken;
use crate::golem::{Level, Move, draw};

pub(super) struct Solutions {
    pub searcher: Searcher,
    /// Given if the board is to be printed after each move.
    pub steps: Option<Pen>,
}

impl Solver for Solutions {
    fn layout(&self) -> Layout {
        LAYOUT
    }

    fn columns(&self) -> Vec<&'static str> {
        ["moves"].into_iter().chain(self.steps.map(|_| "steps")).collect()
    }

    fn measure(&self) -> Option<&'static str> {
        Some("moves")
    }

    fn solve(&self, chunk: &Chunk, answers: &mut Answers<'_>) {
        self.searcher.each_level(
            chunk,
            answers,
            |engine, watch| engine.solve(watch),
            |record, level, result, answers| self.answer(record, level, &Outcome::of(result), answers),
        );
    }
}

impl Solutions {
    fn answer(&self, record: &Record<'_>, level: &Level, outcome: &Outcome<Vec<Move>>, answers: &mut Answers<'_>) {
        if let (Some(_), Err(error)) = (self.steps, draw::check_size(level)) {
            return answers.invalid(record, error);
        }
        let moves = if let Outcome::Solved(moves) = outcome { Some(moves) } else { None };
        if *outcome == Outcome::Unsolvable {
            self.searcher.explain_loss(record, answers);
        }
        let text = |out: &mut Vec<u8>| {
            out.extend_from_slice(moves.map_or_else(|| outcome.word().to_owned(), |moves| spoken(moves)).as_bytes());
            if let (Some(moves), Some(pen)) = (moves, self.steps) {
                out.extend_from_slice(format!("\n\n{}\n", draw::frames(level, moves, pen)).as_bytes());
            }
        };
        let fields = |fields: &mut Fields<'_>| {
            let Some(moves) = moves else { return };
            fields.word("moves", &moves.iter().map(|step| step.letter() as u8).collect::<Vec<_>>());
            if self.steps.is_some() {
                let positions = draw::positions(level, moves);
                fields.value("steps", &positions.iter().map(|position| level.spots(position)).collect::<Vec<_>>());
            }
        };
        let measure = moves.map(|moves| moves.len() as u64);
        answers.answer(record, Verdict { status: outcome.status(), size: level.size(), measure }, text, fields);
    }
}
