//! Patterns: which lines shift in each step.

mod syntax;

use num_integer::Integer;
use smallvec::{SmallVec, smallvec};

use super::{Axis, Shift};
use crate::size::Size;

/// The most steps in a pattern.
pub(crate) const MAX_STEPS: usize = 100_000;
/// The most shifts in one step.
const MAX_SHIFTS: usize = 1024;

/// Which line shifts in step `t`, before it is taken modulo the number of lines. Each function has one form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Index {
    Fixed(u64),
    /// `t` itself.
    Step,
    /// Any other `slope * t + offset`.
    Linear {
        slope: i64,
        offset: i64,
    },
}

impl Index {
    pub fn linear(slope: i64, offset: i64) -> Self {
        match (slope, offset) {
            (0, 0..) => Self::Fixed(offset as u64),
            (1, 0) => Self::Step,
            _ => Self::Linear { slope, offset },
        }
    }

    #[inline(always)]
    fn at(self, step: u64, lines: u64) -> u64 {
        let residue = |number: i64| number.rem_euclid(lines as i64) as u64;
        let line = match self {
            Self::Fixed(line) => line,
            Self::Step => step,
            Self::Linear { slope, offset } => residue(slope) * (step % lines) + residue(offset),
        };
        if line < lines { line } else { line % lines }
    }

    /// The steps after which it comes round.
    fn cycle(self, lines: u64) -> u64 {
        match self {
            Self::Fixed(_) => 1,
            Self::Step => lines,
            Self::Linear { slope, .. } => lines / lines.gcd(&slope.unsigned_abs()),
        }
    }
}

/// A shift as it is written, for mazes of any size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rotation {
    pub axis: Axis,
    pub index: Index,
    pub forward: bool,
    pub stride: u64,
}

impl Rotation {
    #[inline(always)]
    fn at(self, step: u64, size: Size) -> Shift {
        let (Self { axis, index, forward, stride }, (lines, length)) = (self, self.axis.lines_and_length(size));
        let stride = if stride <= length as u64 { stride } else { stride % length as u64 };
        Shift { axis, line: index.at(step, lines as u64) as usize, forward, stride: stride as usize }
    }
}

/// The shifts of one step, in order. `.` has none.
pub(crate) type Term = SmallVec<[Rotation; 1]>;

/// The shifts that a maze makes, step by step, repeated for ever. The default is `rt+,ct+`, also named `infi`.
///
/// | Step | Meaning |
/// |---|---|
/// | `r3+`, `r3-` | Row 3 (from 0) rotates right, or left, by one tile. |
/// | `c2+`, `c2-` | Column 2 rotates down, or up. |
/// | `rt+`, `r(2t+1)+`, `c(-1)-` | The index is the step number, or a linear function of it. -1 is the last line. |
/// | `r3+2` | It rotates by so many tiles. |
/// | `r0+:c0+` | Several shifts, from left to right. |
/// | `.` | Nothing shifts. |
///
/// A pattern has from 1 to 100,000 steps, of up to 1,024 shifts each.
///
/// ```
/// let pattern: puzzlemill::maze::Pattern = "r0+, ., ct-2 : r(1 + 2t)+".parse()?;
/// assert_eq!(pattern.to_string(), "r0+,.,ct-2:r(2t+1)+");
/// assert_eq!("r0+,r+".parse::<puzzlemill::maze::Pattern>().unwrap_err().column(), Some(6));
/// # Ok::<(), puzzlemill::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern(pub(crate) Vec<Term>);

impl Default for Pattern {
    fn default() -> Self {
        let term = |axis| smallvec![Rotation { axis, index: Index::Step, forward: true, stride: 1 }];
        Self(vec![term(Axis::Row), term(Axis::Column)])
    }
}

impl Pattern {
    /// The pattern `.`.
    pub(crate) fn still() -> Self {
        Self(vec![Term::new()])
    }

    pub(crate) fn is_still(&self) -> bool {
        self.0.iter().all(Term::is_empty)
    }

    /// The shifts that end `step`, in order.
    #[inline(always)]
    pub(crate) fn shifts(&self, step: u64, size: Size) -> Shifts<'_> {
        Shifts { rotations: &self.0[(step % self.0.len() as u64) as usize], step, size }
    }

    /// The steps after which the same shifts come round again. The limits on sides and steps keep it below 2^41.
    pub(crate) fn cycle(&self, size: Size) -> u64 {
        self.0.iter().flatten().fold(self.0.len() as u64, |cycle, Rotation { axis, index, .. }| {
            cycle.lcm(&index.cycle(axis.lines_and_length(size).0 as u64))
        })
    }
}

/// The shifts of one step. Unlike an adapter, it is sure to be inlined into a kernel.
pub(crate) struct Shifts<'a> {
    rotations: &'a [Rotation],
    step: u64,
    size: Size,
}

impl Iterator for Shifts<'_> {
    type Item = Shift;

    #[inline(always)]
    fn next(&mut self) -> Option<Shift> {
        Some(self.rotations.split_off_first()?.at(self.step, self.size))
    }
}

impl DoubleEndedIterator for Shifts<'_> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<Shift> {
        Some(self.rotations.split_off_last()?.at(self.step, self.size))
    }
}
