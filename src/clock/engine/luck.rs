//! The chance of winning by random play.
//!
//! A player wins only by walking a solution, and walks a given one with chance 1/N, halved at each *fork*: each
//! position from which two others were still open. `1 1 1` has six solutions with one fork each, so its luck is 1.

use super::moves::Moves;
use crate::BigUint;
use crate::batch::Luck;

/// Adds up the chances of solutions.
#[derive(Default)]
pub(crate) struct Chances {
    /// The sum, times two to the power of `most_forks`.
    sum: BigUint,
    most_forks: usize,
    /// The step at which the last path visited each position.
    steps: Vec<u32>,
}

impl Chances {
    pub fn add(&mut self, moves: &Moves, path: &[u32]) {
        self.steps.resize(path.len(), 0);
        (0..).zip(path).for_each(|(step, &at)| self.steps[at as usize] = step);
        let is_fork = |&(&[one, other], &now): &(&[u32; 2], &u32)| {
            (one != other) & (self.steps[one as usize] > now) & (self.steps[other as usize] > now)
        };
        let forks = moves.0.iter().zip(&self.steps).filter(is_fork).count();
        if forks > self.most_forks {
            self.sum <<= forks - self.most_forks;
            self.most_forks = forks;
        }
        self.sum += BigUint::from(1u8) << (self.most_forks - forks);
    }

    /// The luck of a player who chooses among `starts` starts.
    pub fn luck(self, starts: usize) -> Luck {
        Luck::new(self.sum, self.most_forks, starts)
    }
}
