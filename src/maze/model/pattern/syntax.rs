//! Reads and prints patterns.
//!
//! ```text
//! pattern = step {"," step}
//! step    = shift {":" shift}
//! shift   = "." | ("r" | "c") index ("+" | "-") [number]
//! index   = ["-"] (number | "t") | "(" [sign] term {sign term} ")"
//! term    = number | [number ["*"]] "t"
//! ```

use std::fmt;
use std::str::FromStr;

use super::{Index, MAX_SHIFTS, MAX_STEPS, Pattern, Rotation, Term};
use crate::maze::model::Axis;
use crate::{Error, text};

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(pattern: &str) -> Result<Self, Error> {
        if pattern.trim_matches(text::is_space).eq_ignore_ascii_case("infi") {
            return Ok(Self::default());
        }
        let (mut terms, mut column) = (Vec::new(), 1);
        for step in pattern.split(',') {
            if terms.len() == MAX_STEPS {
                return Err(Error::new(format!("more than the limit of {MAX_STEPS} steps")).at(1, column));
            }
            let mut term = Term::new();
            for piece in step.split(':') {
                if term.len() == MAX_SHIFTS {
                    let cause = format!("more than the limit of {MAX_SHIFTS} shifts in a step");
                    return Err(Error::new(cause).at(1, column));
                }
                term.extend(read_shift(piece, column)?);
                column += piece.chars().count() + 1;
            }
            terms.push(term);
        }
        Ok(Self(terms))
    }
}

/// `piece` starts in `column`.
fn read_shift(piece: &str, column: usize) -> Result<Option<Rotation>, Error> {
    let word = piece.trim_matches(text::is_space);
    let mut cursor = Cursor(word);
    cursor.shift().map_err(|wanted| {
        let indentation = piece.chars().take_while(|&c| text::is_space(c)).count();
        let offset = word[..word.len() - cursor.0.len()].chars().count();
        let found = if word.is_empty() { "nothing".to_owned() } else { text::quoted(word) };
        Error::new(format!("{found} is no shift: expected {wanted}")).at(1, column + indentation + offset)
    })
}

/// What is left of one shift. After an error, which says what should stand there, it starts at the fault.
struct Cursor<'a>(&'a str);

type Read<T> = Result<T, &'static str>;

impl Cursor<'_> {
    fn take(&mut self, any_of: &str) -> bool {
        self.0.strip_prefix(|c| any_of.contains(c)).map(|rest| self.0 = rest).is_some()
    }

    fn skip_spaces(&mut self) {
        self.0 = self.0.trim_start_matches(text::is_space);
    }

    /// Whether it is a plus. Word processors turn a hyphen into a minus sign or a dash.
    fn sign(&mut self) -> Option<bool> {
        if self.take("+") { Some(true) } else { self.take("-−–").then_some(false) }
    }

    fn number<T: FromStr>(&mut self, too_large: &'static str) -> Read<Option<T>> {
        let (digits, rest) = self.0.split_at(self.0.bytes().take_while(u8::is_ascii_digit).count());
        let number = (!digits.is_empty()).then(|| digits.parse().map_err(|_| too_large)).transpose()?;
        self.0 = rest;
        Ok(number)
    }

    fn shift(&mut self) -> Read<Option<Rotation>> {
        let axis = match () {
            _ if self.0 == "." => return Ok(None),
            _ if self.take("rR") => Axis::Row,
            _ if self.take("cC") => Axis::Column,
            _ => return Err("one like r3+, ct-2, r(2t+1)+ or a dot"),
        };
        let index = self.index()?;
        let is_formula = self.0.starts_with(['t', 'T', '*']);
        let forward = self.sign().ok_or(if is_formula { "+ or -; a formula goes in brackets" } else { "+ or -" })?;
        let stride = self.number("a number below 2^64")?;
        match self.0 {
            "" => Ok(Some(Rotation { axis, index, forward, stride: stride.unwrap_or(1) })),
            _ if stride.is_some() && self.0.starts_with(['+', '-']) => Err("a comma; a formula goes in brackets"),
            _ => Err("a comma, or a colon before another shift in this step"),
        }
    }

    fn index(&mut self) -> Read<Index> {
        const WANTED: &str = "a number, t, or a formula in brackets like (2t+1)";
        let is_bare = |c: char| c.is_ascii_digit() || "tT".contains(c);
        if self.take("(") {
            self.formula()
        } else if self.take("tT") {
            Ok(Index::Step)
        } else if self.0.chars().nth(1).is_some_and(is_bare) && self.take("-−–") {
            let number = self.number::<i64>("a number below 2^63")?;
            Ok(number.map_or_else(|| Index::linear(-i64::from(self.take("tT")), 0), |line| Index::linear(0, -line)))
        } else {
            self.number("a number below 2^64")?.map(Index::Fixed).ok_or(WANTED)
        }
    }

    /// What follows an opening bracket.
    fn formula(&mut self) -> Read<Index> {
        const TOO_LARGE: &str = "numbers that stay below 2^63";
        self.skip_spaces();
        let (mut slope, mut offset, mut is_plus) = (0i64, 0i64, self.sign().unwrap_or(true));
        loop {
            self.skip_spaces();
            let number = self.number::<i64>(TOO_LARGE)?;
            self.skip_spaces();
            let is_product = number.is_some() && self.take("*");
            self.skip_spaces();
            let sum = match number {
                _ if self.take("tT") => &mut slope,
                _ if is_product => return Err("t"),
                Some(_) => &mut offset,
                None => return Err("a number or t"),
            };
            let added = sum.checked_add(number.unwrap_or(1) * if is_plus { 1 } else { -1 });
            *sum = added.filter(|&sum| sum != i64::MIN).ok_or(TOO_LARGE)?;
            self.skip_spaces();
            if self.take(")") {
                return Ok(Index::linear(slope, offset));
            }
            is_plus = self.sign().ok_or("+, - or a closing bracket")?;
        }
    }
}

impl fmt::Display for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let times_t = |slope: i64| match slope {
            1 => "t".to_owned(),
            -1 => "-t".to_owned(),
            _ => format!("{slope}t"),
        };
        match *self {
            Self::Fixed(line) => write!(f, "{line}"),
            Self::Step => f.write_str("t"),
            Self::Linear { slope: 0, offset } => write!(f, "({offset})"),
            Self::Linear { slope, offset: 0 } => write!(f, "({})", times_t(slope)),
            Self::Linear { slope: slope @ ..0, offset: offset @ 1.. } => write!(f, "({offset}{})", times_t(slope)),
            Self::Linear { slope, offset } => write!(f, "({}{offset:+})", times_t(slope)),
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shift = |&Rotation { axis, index, forward, stride }: &Rotation| {
            let stride = if stride == 1 { String::new() } else { stride.to_string() };
            format!("{}{index}{}{stride}", if axis == Axis::Row { 'r' } else { 'c' }, if forward { '+' } else { '-' })
        };
        let step = |term: &Term| match term.is_empty() {
            true => ".".to_owned(),
            false => term.iter().map(shift).collect::<Vec<_>>().join(":"),
        };
        f.write_str(&self.0.iter().map(step).collect::<Vec<_>>().join(","))
    }
}
