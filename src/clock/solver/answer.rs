//! What is found of one clock, and how that is written.

use serde_json::{Value, json};
use smallvec::SmallVec;

use super::Solver;
use crate::batch::Fields;
use crate::clock::engine::Listing;
use crate::clock::labels::{ARROW, Labels};
use crate::clock::{Clock, draw, rules, widen};
use crate::text::counted;
use crate::{BigUint, Outcome};

/// What a [`Solver`] found of one clock.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub(super) status: Outcome<()>,
    /// Empty if there is none, or if it is not wanted and a count has decided the clock.
    pub(super) path: SmallVec<[u32; 16]>,
    pub(super) count: Option<u64>,
    pub(super) listing: Option<Box<Listing>>,
}

impl Answer {
    #[inline]
    pub(super) fn of(status: Outcome<()>) -> Self {
        Self { status, path: SmallVec::new(), count: None, listing: None }
    }

    /// How the search ended.
    pub fn status(&self) -> Outcome<()> {
        self.status.clone()
    }

    /// The positions of a solution in order, from 0.
    pub fn path(&self) -> Option<&[u32]> {
        Some(&self.path[..]).filter(|path| !path.is_empty())
    }

    /// The number of solutions, if they were counted.
    pub fn count(&self) -> Option<BigUint> {
        self.count.map(BigUint::from)
    }

    /// The solutions that were listed.
    pub fn paths(&self) -> &[Vec<u32>] {
        self.listing.as_ref().map_or(&[], |listing| &listing.paths)
    }

    /// Whether that list was cut short.
    pub fn has_more(&self) -> bool {
        self.listing.as_ref().is_some_and(|listing| listing.more)
    }
}

impl Solver {
    /// The step at which the player stands now.
    fn first_step(&self) -> usize {
        self.opening.len().saturating_sub(1)
    }

    pub(super) fn write_solution(&self, clock: &Clock, found: &Answer, out: &mut Vec<u8>) {
        let solutions = |count: u64| counted(count, "solution");
        if let Some(Listing { paths, more }) = found.listing.as_deref() {
            let listed = paths.len() as u64;
            let heading = match (more, found.count) {
                (false, _) => solutions(listed),
                (true, Some(count)) => format!("{listed} of {}", solutions(count)),
                (true, None) => format!("{}, and more past {}", solutions(listed), self.limit_name),
            };
            out.extend_from_slice(format!("{heading}:").as_bytes());
            for path in paths {
                out.extend_from_slice(b"\n  ");
                self.labels.push_path(out, path, ARROW);
            }
            return;
        }
        if self.steps {
            out.extend(draw::steps(clock, &widen(found.path.to_vec()), self.first_step(), self.labels).bytes());
        } else {
            self.labels.push_path(out, &found.path, ARROW);
        }
        if let Some(count) = found.count {
            out.extend_from_slice(format!(" ({})", solutions(count)).as_bytes());
        }
    }

    pub(super) fn write_record(&self, clock: &Clock, found: &Answer, fields: &mut Fields<'_>) {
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
        if let Some(Listing { paths, more }) = found.listing.as_deref() {
            fields.value("paths", paths);
            if *more {
                fields.value("more", more);
            }
        }
    }
}
