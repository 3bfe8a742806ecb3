//! `clock solve` in full: clocks of any size, with counts, lists, steps and moves already made.

use serde_json::{Value, json};

use super::solver::{Paths, SLIP};
use crate::batch::answers::{Answers, Verdict};
use crate::batch::chunk::Record;
use crate::batch::fields::Fields;
use crate::clock::engine::Listing;
use crate::clock::labels::{ARROW, Labels};
use crate::clock::moves::Moves;
use crate::clock::{Clock, Engine, draw, rules, widen};
use crate::outcome::Budget;
use crate::size::Size;
use crate::text::counted;
use crate::{Error, Limit, Outcome};

/// A clock that needs more is handed back, to have the machine to itself. A million positions need less.
const SHARED_BYTES: u64 = 64 << 20;
/// The DP is handed back sooner, since it can use every thread.
const SHARED_DP_BYTES: u64 = 4 << 20;
/// What the text of one step takes while it is made.
const STEP_BYTES: u64 = 512;

/// What was asked of one clock.
#[derive(Default)]
struct Findings {
    /// Empty if there is none, or if it is not to be printed and a count has decided the clock.
    path: Vec<u32>,
    count: Option<u64>,
    listing: Option<Listing>,
}

impl Paths {
    pub(super) fn solve_in_detail(&self, record: &Record<'_>, clock: &Clock, answers: &mut Answers<'_>) {
        if !self.opening.is_empty()
            && let Err(error) = rules::replay(clock, &self.opening, self.labels)
        {
            return answers.invalid(record, Error::new(format!("--after: {}", error.cause())));
        }
        let share = match (answers.part.is_alone(), self.engine) {
            (true, _) => u64::MAX,
            (false, Engine::Dp) => SHARED_DP_BYTES,
            (false, _) => SHARED_BYTES,
        };
        let (findings, status) = match self.find(clock, answers.are_printed(), &self.limits.start().capped(share)) {
            Err(Limit::MEMORY) if !answers.part.is_alone() => return answers.part.defer(record),
            Err(limit) => (Findings::default(), Outcome::Unknown(limit)),
            Ok(found) if found.path.is_empty() && found.count.unwrap_or(0) == 0 => (found, Outcome::Unsolvable),
            Ok(found) => (found, Outcome::Solved(())),
        };
        if status == Outcome::Unsolvable {
            let dead_end = "no solution begins with these moves: solve without --after to start afresh";
            answers.part.advise(record, || Some(if self.opening.is_empty() { SLIP } else { dead_end }.to_owned()));
        }
        let word = status.word();
        answers.answer(
            record,
            Verdict { status, size: Size::of(clock.size()), measure: findings.count },
            |out| match findings.path.is_empty() {
                true => out.extend_from_slice(word.as_bytes()),
                false => self.write_text(clock, &findings, out),
            },
            |fields| self.write_fields(clock, &findings, fields),
        );
    }

    fn find(&self, clock: &Clock, is_printed: bool, budget: &Budget) -> Result<Findings, Limit> {
        let moves = Moves::of(clock).after(&self.opening);
        let mut found = Findings::default();
        if self.listing.count_solutions {
            found.count = Some(self.engine.count(&moves, u64::MAX, budget)?);
        }
        if found.count.is_none_or(|count| count > 0 && is_printed) {
            found.path = self.engine.find(&moves, budget)?.unwrap_or_default();
        }
        if self.steps && is_printed {
            budget.check_memory(found.path.len() as u64 * STEP_BYTES)?;
        }
        if self.listing.all && is_printed {
            let most = usize::try_from(self.listing.limit).unwrap_or(usize::MAX);
            let none = Listing { paths: Vec::new(), more: false };
            found.listing = Some(if found.path.is_empty() { none } else { self.engine.list(&moves, most, budget)? });
        }
        Ok(found)
    }

    /// The step at which the player stands now.
    fn first_step(&self) -> usize {
        self.opening.len().saturating_sub(1)
    }

    fn write_text(&self, clock: &Clock, found: &Findings, out: &mut Vec<u8>) {
        let solutions = |count: u64| counted(count, "solution");
        if let Some(Listing { paths, more }) = &found.listing {
            let listed = paths.len() as u64;
            let heading = match (more, found.count) {
                (false, _) => solutions(listed),
                (true, Some(count)) => format!("{listed} of {}", solutions(count)),
                (true, None) => format!("{}, and more past --limit", solutions(listed)),
            };
            out.extend_from_slice(format!("{heading}:").as_bytes());
            for path in paths {
                out.extend_from_slice(b"\n  ");
                self.labels.push_path(out, path, ARROW);
            }
            return;
        }
        if self.steps {
            out.extend(draw::steps(clock, &widen(found.path.clone()), self.first_step(), self.labels).bytes());
        } else {
            self.labels.push_path(out, &found.path, ARROW);
        }
        if let Some(count) = found.count {
            out.extend_from_slice(format!(" ({})", solutions(count)).as_bytes());
        }
    }

    fn write_fields(&self, clock: &Clock, found: &Findings, fields: &mut Fields<'_>) {
        fields.number("size", clock.size() as u64);
        if !found.path.is_empty() {
            fields.list("path", |out| {
                out.push(b'[');
                Labels::FromZero.push_path(out, &found.path, ",");
                out.push(b']');
            });
        }
        if self.steps && !found.path.is_empty() {
            let path = &found.path[self.first_step()..];
            let step = |(step, &at): (usize, &u32)| {
                let way = path.get(step + 1).and_then(|&to| rules::direction(clock, at as usize, to as usize));
                json!({"position": at, "value": clock.values()[at as usize], "direction": way.map(|way| way.name())})
            };
            fields.value("steps", &path.iter().enumerate().map(step).collect::<Vec<Value>>());
        }
        if let Some(count) = found.count {
            fields.word("count", itoa::Buffer::new().format(count).as_bytes());
        }
        if let Some(Listing { paths, more }) = &found.listing {
            fields.value("paths", paths);
            if *more {
                fields.value("more", more);
            }
        }
    }
}
