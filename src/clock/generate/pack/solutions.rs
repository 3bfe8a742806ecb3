//! Keeps clocks to a range of counts of solutions.

use std::fmt;
use std::ops::RangeInclusive;

use super::all::All;
use super::classes;
use crate::batch::{Draw, Draws, Generate, Layout};
use crate::clock::engine::moves::Moves;
use crate::clock::generate::{Scratch, rows};
use crate::clock::{Clock, Engine, Generator, Kind, LAYOUT};
use crate::error::{Result, bail, ensure};
use crate::text::counted;
use crate::{Budget, Limit, Size};

/// The positions that may be drawn in search of one clock: a few seconds' work.
pub(super) const MOST_DRAWN: usize = 50_000_000;
/// Up to so many positions and clocks, every class can be tried within a second.
const MOST_TRIED: [(usize, u64); 2] = [(10, u64::MAX), (64, 1 << 16)];

/// An end of `u64::MAX` is no end. It prints as in `2 to 5 solutions`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Solutions(pub RangeInclusive<u64>);

impl Solutions {
    pub const ANY: Self = Self(0..=u64::MAX);

    /// Counting stops as soon as the answer is known.
    pub fn holds(&self, clock: &Clock, budget: &Budget) -> Result<bool, Limit> {
        match self.0.end().checked_add(1).unwrap_or(*self.0.start()) {
            0 => Ok(true),
            enough => Ok(self.0.contains(&Engine::Auto.count(&Moves::of(clock), enough, budget)?)),
        }
    }

    /// Whether the range starts above what any clock of `size` can have. With its start and end fixed, a solution
    /// matches N - 1 positions to their targets, and each cycle of two or more positions at most doubles the ways.
    pub fn is_out_of_reach(&self, size: usize) -> bool {
        size < 128 && u128::from(*self.0.start()) > ((size * (size - 1)) as u128) << ((size - 1) / 2)
    }
}

impl fmt::Display for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.clone().into_inner() {
            (0, 0) => f.write_str("no solution"),
            (1, 1) => f.write_str("exactly one solution"),
            (least, u64::MAX) => write!(f, "{least} or more solutions"),
            (least, most) if least == most => write!(f, "exactly {least} solutions"),
            (least, most) => write!(f, "{least} to {most} solutions"),
        }
    }
}

/// Draws from each clock's own random numbers until its solutions are in the range.
pub(super) struct InRange {
    /// Its kind is uniform or planted.
    pub plain: Generator,
    pub solutions: Solutions,
}

impl InRange {
    /// Fails at once if it is known that `wanted` classes of `size` cannot be drawn.
    pub fn check_feasible(&self, size: usize, wanted: u64) -> Result<()> {
        let Self { plain: Generator { kind, values, limits }, solutions } = self;
        let clocks = (values.count(size) as u64).saturating_pow(size as u32);
        let are_few = MOST_TRIED.iter().any(|most| size <= most.0 && clocks <= most.1);
        let of_values = if values.are_restricted(size) { " and these ‹values›" } else { "" };
        let (least, most) = solutions.0.clone().into_inner();
        ensure!(*kind == Kind::Uniform || most > 0, "a planted clock always has a solution");
        let reachable = Solutions(least.max((*kind != Kind::Uniform).into())..=most);
        let found = if reachable.is_out_of_reach(size) {
            0
        } else if are_few && reachable != Solutions::ANY {
            let (all, mut found) = (All::new(&size.into(), *values)?, 0);
            // It stops with no limit once there are enough.
            let visit = |clock: &Clock| {
                found += u64::from(reachable.holds(clock, &limits.start())?);
                if found < wanted { Ok(()) } else { Err(None) }
            };
            if let Err(Some(limit)) = all.each::<Option<Limit>>(0..all.total(), true, visit) {
                return Err(limit.into());
            }
            found
        } else {
            classes::count(size, values.count(size)).and_then(|count| count.try_into().ok()).unwrap_or(u64::MAX)
        };
        ensure!(found > 0 || wanted == 0, "no clock of {size} positions{of_values} has {reachable}");
        let (classes, with) = (counted(found, "distinct clock"), format!(" with {reachable}"));
        let with = if reachable == Solutions::ANY { of_values.replace("and", "with") } else { with + of_values };
        ensure!(found >= wanted, "size {size} has at most {classes}{with}: lower ‹count›");
        Ok(())
    }

    /// The clock, and the positions that were drawn for it.
    pub fn search(&self, mut draw: Draw) -> Result<(Clock, usize)> {
        let (size, budget, mut scratch) = (draw.size.width, self.plain.limits.start(), Scratch::default());
        let (tries, between_checks) = (MOST_DRAWN / size, 1 + 4096 / size);
        for tried in 1..=tries {
            let clock = scratch.make(&self.plain, size, &mut draw.rng)?;
            if self.solutions.holds(clock, &budget)? {
                return Ok((clock.clone(), tried * size));
            } else if tried % between_checks == 0 {
                budget.check_time()?;
            }
        }
        let hint = match self.plain.kind {
            _ if self.plain.values.are_restricted(size) => " of ‹values› or ‹solutions›",
            Kind::Uniform => " or ‹kind› planted",
            _ => "",
        };
        bail!("none of {tries} clocks of {size} positions had {}: try a wider range{hint}", self.solutions)
    }
}

impl Generate for InRange {
    type Puzzle = Clock;

    fn layout(&self) -> Layout {
        LAYOUT
    }

    fn check(&self, size: Size) -> Result<()> {
        self.plain.check(size)
    }

    fn draw(&self, draw: Draw) -> Result<Clock> {
        self.search(draw).map(|(clock, _)| clock)
    }

    fn write_batch(&self, draws: Draws<'_>, out: &mut Vec<u8>) -> Result<()> {
        draws.write_each(out, |draw, out| self.draw(draw).map(|clock| rows::write_line(clock.values(), out)))
    }
}
