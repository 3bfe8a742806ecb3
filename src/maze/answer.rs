//! What is found of one maze, and how it is written.

use super::engine::Steps;
use crate::batch::{Fields, Verdict};
use crate::{Outcome, Size, text};

/// What a [`Solver`](super::Solver) found of one maze.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The fewest steps, without shifts and with them.
    pub steps: Steps,
    /// A shortest walk through the shifting maze, if there is one and it was asked for.
    pub moves: Option<String>,
}

impl Answer {
    #[inline(always)]
    pub(super) fn verdict(&self, size: Size) -> Verdict {
        Verdict::new(self.steps.shifting.status(), size, self.steps.shifting.clone().solved())
    }

    #[inline(always)]
    pub(super) fn write_text(&self, out: &mut Vec<u8>) {
        push_steps(out, &self.steps.fixed);
        out.push(b'\n');
        push_steps(out, &self.steps.shifting);
        if let Some(moves) = self.moves.as_ref().filter(|moves| !moves.is_empty()) {
            out.push(b' ');
            out.extend_from_slice(moves.as_bytes());
        }
    }

    #[inline(always)]
    pub(super) fn write(&self, fields: &mut Fields<'_>) {
        fields.optional("static", self.steps.fixed.clone().solved());
        fields.optional("shifting", self.steps.shifting.clone().solved());
        if let Some(moves) = &self.moves {
            fields.word("moves", moves.as_bytes());
        }
    }
}

pub(super) fn push_steps(out: &mut Vec<u8>, steps: &Outcome<u64>) {
    match steps {
        Outcome::Solved(steps) => text::push_number(out, *steps),
        other => out.extend_from_slice(other.word().as_bytes()),
    }
}
