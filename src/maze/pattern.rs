//! The pattern language, and what one shift does.

use std::fmt;
use std::str::FromStr;

use num_integer::Integer;

use super::grid::Point;
use crate::size::Size;
use crate::{Error, text};

/// The most shifts in a pattern.
pub(super) const MAX_SHIFTS: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    Row,
    Column,
}

/// One entry of a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Term {
    Rest,
    /// With no `line`, the step number picks it.
    Rotate {
        axis: Axis,
        line: Option<u64>,
        forward: bool,
    },
}

/// The shifts that a maze makes, one a step, repeated for ever. The default is `rt+,ct+`, also named `infi`.
///
/// `r3+` rotates row 3 right and `r3-` left, `c2+` rotates column 2 down and `c2-` up, `t` in place of the number
/// is the step, and `.` shifts nothing.
///
/// ```
/// let pattern: puzzlemill::maze::Pattern = "r0+, ., ct-".parse()?;
/// assert_eq!(pattern.to_string(), "r0+,.,ct-");
/// assert_eq!("r0+,r+".parse::<puzzlemill::maze::Pattern>().unwrap_err().column(), Some(6));
/// # Ok::<(), puzzlemill::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern(pub(super) Vec<Term>);

impl Default for Pattern {
    fn default() -> Self {
        Self([Axis::Row, Axis::Column].map(|axis| Term::Rotate { axis, line: None, forward: true }).to_vec())
    }
}

impl Pattern {
    /// The pattern `.`.
    pub(crate) fn still() -> Self {
        Self(vec![Term::Rest])
    }

    pub(super) fn is_still(&self) -> bool {
        self.0.iter().all(|&term| term == Term::Rest)
    }

    /// The shift that ends `step`.
    #[inline]
    pub(super) fn shift(&self, step: u64, size: Size) -> Option<Shift> {
        let Term::Rotate { axis, line, forward } = self.0[(step % self.0.len() as u64) as usize] else { return None };
        let lines = if axis == Axis::Row { size.height } else { size.width };
        Some(Shift { axis, line: (line.unwrap_or(step) % lines as u64) as usize, forward })
    }

    /// The steps after which the same shifts come round again. The limits on sides and shifts keep it below 2^41.
    pub(super) fn cycle(&self, size: Size) -> u64 {
        self.0.iter().fold(self.0.len() as u64, |cycle, term| match term {
            Term::Rotate { axis: Axis::Row, line: None, .. } => cycle.lcm(&(size.height as u64)),
            Term::Rotate { axis: Axis::Column, line: None, .. } => cycle.lcm(&(size.width as u64)),
            _ => cycle,
        })
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(pattern: &str) -> Result<Self, Error> {
        if pattern.trim_matches(text::is_space).eq_ignore_ascii_case("infi") {
            return Ok(Self::default());
        }
        let (mut terms, mut column) = (Vec::new(), 1);
        for piece in pattern.split(',') {
            if terms.len() == MAX_SHIFTS {
                return Err(Error::new(format!("more than the limit of {MAX_SHIFTS} shifts")).at(1, column));
            }
            let word = piece.trim_matches(text::is_space);
            terms.push(parse_term(word).map_err(|(offset, wanted)| {
                let indentation = piece.chars().take_while(|&c| text::is_space(c)).count();
                let found = if word.is_empty() { "nothing".to_owned() } else { text::quoted(word) };
                Error::new(format!("{found} is no shift: expected {wanted}")).at(1, column + indentation + offset)
            })?);
            column += piece.chars().count() + 1;
        }
        Ok(Self(terms))
    }
}

/// An error is the offset at fault and what should stand there.
fn parse_term(word: &str) -> Result<Term, (usize, &'static str)> {
    let axis = match word.as_bytes() {
        b"." => return Ok(Term::Rest),
        [b'r' | b'R', ..] => Axis::Row,
        [b'c' | b'C', ..] => Axis::Column,
        _ => return Err((0, "one like r3+, ct- or a dot")),
    };
    let (line, end) = match word[1..].bytes().take_while(u8::is_ascii_digit).count() {
        0 if word[1..].starts_with(['t', 'T']) => (None, 2),
        0 => return Err((1, "a number or t")),
        digits => (Some(word[1..=digits].parse().map_err(|_| (1, "a number below 2^64"))?), 1 + digits),
    };
    match &word.as_bytes()[end..] {
        [sign @ (b'+' | b'-')] => Ok(Term::Rotate { axis, line, forward: *sign == b'+' }),
        [b'+' | b'-', ..] => Err((end + 1, "a comma")),
        _ => Err((end, "+ or -")),
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |term: &Term| match *term {
            Term::Rest => ".".to_owned(),
            Term::Rotate { axis, line, forward } => {
                let line = line.map_or("t".to_owned(), |line| line.to_string());
                format!("{}{line}{}", if axis == Axis::Row { 'r' } else { 'c' }, if forward { '+' } else { '-' })
            }
        };
        f.write_str(&self.0.iter().map(word).collect::<Vec<_>>().join(","))
    }
}

/// One row or column of a maze rotating by a tile; `forward` is right or down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shift {
    pub axis: Axis,
    pub line: usize,
    pub forward: bool,
}

impl Shift {
    pub fn reversed(self) -> Self {
        Self { forward: !self.forward, ..self }
    }

    /// Where it takes whatever stands at `at`.
    #[inline]
    pub fn carry(self, at: Point, size: Size) -> Point {
        let turn = |place: usize, length: usize| (place + if self.forward { 1 } else { length - 1 }) % length;
        match self.axis {
            Axis::Row if at.y == self.line => Point { x: turn(at.x, size.width), ..at },
            Axis::Column if at.x == self.line => Point { y: turn(at.y, size.height), ..at },
            _ => at,
        }
    }

    /// Shifts `squares`, which hold a value for each square in reading order.
    pub fn apply<T: Copy>(self, squares: &mut [T], size: Size) {
        let (first, step, length) = match self.axis {
            Axis::Row => (self.line * size.width, 1, size.width),
            Axis::Column => (self.line, size.width, size.height),
        };
        let mut carried = squares[if self.forward { first + step * (length - 1) } else { first }];
        for n in 0..length {
            let place = if self.forward { n } else { length - 1 - n };
            std::mem::swap(&mut carried, &mut squares[first + step * place]);
        }
    }
}
