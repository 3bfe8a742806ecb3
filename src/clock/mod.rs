//! The clock of Final Fantasy XIII-2: from a position of value v, move v places either way, and visit each once.

pub(crate) mod census;

use crate::{Error, Limits, Outcome, text};

/// The values of a dial, clockwise from the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clock(pub(crate) Vec<u32>);

/// The method of solving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// The fastest for the size.
    #[default]
    Auto,
}

/// Reads one clock.
pub fn parse(line: &str) -> Result<Clock, Error> {
    let value = |field: Result<text::Field<'_>, Error>| {
        let field = field?;
        field.text.parse().map_err(|_| field.error(format!("{} is no whole number", text::quoted(field.text))))
    };
    text::fields(line).map(value).collect::<Result<_, _>>().map(Clock)
}

fn moves(clock: &Clock, from: usize) -> [usize; 2] {
    let (size, value) = (clock.0.len(), clock.0[from] as usize % clock.0.len());
    [(from + value) % size, (from + size - value) % size]
}

/// Finds a path.
pub fn solve(clock: &Clock, _: Engine, _: &Limits) -> Outcome<Vec<usize>> {
    fn extend(clock: &Clock, path: Vec<usize>) -> Option<Vec<usize>> {
        if path.len() == clock.0.len() {
            return Some(path);
        }
        let fresh = moves(clock, path[path.len() - 1]).into_iter().filter(|to| !path.contains(to));
        fresh.into_iter().find_map(|to| extend(clock, [&path[..], &[to]].concat()))
    }
    Outcome::of(Ok((0..clock.0.len()).find_map(|start| extend(clock, vec![start]))))
}

/// Replays a path by the rules.
pub fn verify(clock: &Clock, path: &[usize]) -> Result<(), Error> {
    let mut sorted = path.to_vec();
    sorted.sort_unstable();
    let whole = sorted.into_iter().eq(0..clock.0.len());
    if whole && path.windows(2).all(|step| moves(clock, step[0]).contains(&step[1])) {
        return Ok(());
    }
    Err(Error::new("this is no path"))
}
