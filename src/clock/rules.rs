//! The rules, plainly. They share nothing with the engines.

use super::Clock;
use super::model::labels::Labels;
use crate::error::{Error, bail, ensure};

/// Which way a move goes round the dial.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Towards higher positions.
    Clockwise,
    /// Towards lower positions.
    CounterClockwise,
    /// The move goes to the opposite position, so both directions are the same.
    Either,
}

impl Direction {
    /// The direction's name in a record.
    pub fn name(self) -> &'static str {
        match self {
            Self::Clockwise => "clockwise",
            Self::CounterClockwise => "counter-clockwise",
            Self::Either => "either way",
        }
    }
}

/// Where a move leads: clockwise, and counter-clockwise.
pub(super) fn reach(clock: &Clock, from: usize) -> (usize, usize) {
    let (size, value) = (clock.size(), clock.values()[from] as usize);
    ((from + value) % size, (from + size - value) % size)
}

/// `start`, and then each position to which a run of moves leads from it.
pub(super) fn reached(clock: &Clock, start: usize) -> Vec<usize> {
    let (mut reached, mut is_reached, mut done) = (vec![start], vec![false; clock.size()], 0);
    is_reached[start] = true;
    while let Some(&from) = reached.get(done) {
        let (ahead, behind) = reach(clock, from);
        reached.extend([ahead, behind].into_iter().filter(|&to| !std::mem::replace(&mut is_reached[to], true)));
        done += 1;
    }
    reached
}

/// The direction of a move, if it is allowed.
///
/// ```
/// use puzzlemill::clock::{self, Direction};
/// assert_eq!(clock::direction(&clock::parse("2 2 1 1 3 2")?, 0, 2), Some(Direction::Clockwise));
/// # Ok::<(), puzzlemill::Error>(())
/// ```
pub fn direction(clock: &Clock, from: usize, to: usize) -> Option<Direction> {
    clock.values().get(from)?;
    let (ahead, behind) = reach(clock, from);
    match (to == ahead, to == behind) {
        (true, true) => Some(Direction::Either),
        (true, false) => Some(Direction::Clockwise),
        (false, true) => Some(Direction::CounterClockwise),
        (false, false) => None,
    }
}

/// Replays the first moves of a game. An error names positions by `labels`.
pub(crate) fn replay(clock: &Clock, path: &[usize], labels: Labels) -> Result<(), Error> {
    let (size, name) = (clock.size(), |position| labels.name(position));
    let mut visited = vec![false; size];
    for (step, &to) in path.iter().enumerate() {
        ensure!(to < size, "there is no position {}: the last is {}", name(to), name(size - 1));
        ensure!(!std::mem::replace(&mut visited[to], true), "position {} is visited twice", name(to));
        if let Some(&from) = path[..step].last()
            && direction(clock, from, to).is_none()
        {
            let (ahead, behind) = reach(clock, from);
            let choices = if ahead == behind { name(ahead) } else { format!("{} or {}", name(ahead), name(behind)) };
            let (value, from, to) = (clock.values()[from], name(from), name(to));
            bail!("position {from} shows {value}, so it leads to {choices}, not to {to}");
        }
    }
    Ok(())
}

/// Replays a whole game.
pub(crate) fn replay_all(clock: &Clock, path: &[usize], labels: Labels) -> Result<(), Error> {
    replay(clock, path, labels)?;
    ensure!(path.len() == clock.size(), "the path visits only {} of the {} positions", path.len(), clock.size());
    Ok(())
}

/// Replays a path by the rules alone.
///
/// ```
/// let clock = puzzlemill::clock::parse("2 2 1 1 3 2")?;
/// assert!(puzzlemill::clock::verify(&clock, &[0, 2, 3, 4, 1, 5]).is_ok());
/// assert!(puzzlemill::clock::verify(&clock, &[0, 1, 2, 3, 4, 5]).is_err());
/// # Ok::<(), puzzlemill::Error>(())
/// ```
///
/// # Errors
/// The first rule that the path breaks.
pub fn verify(clock: &Clock, path: &[usize]) -> Result<(), Error> {
    replay_all(clock, path, Labels::FromZero)
}
