//! What a drawing shows, in either medium.

use std::f64::consts::TAU;

use crate::clock::labels::{ARROW, Labels};
use crate::clock::{Clock, Proof};
use crate::draw::Ink;

pub(super) type Point = (f64, f64);

pub(in crate::clock) struct Dial<'a> {
    pub clock: &'a Clock,
    /// Empty if there is none.
    pub path: &'a [usize],
    pub labels: Labels,
    pub status: &'static str,
    pub proof: Option<&'a Proof>,
    /// Why it is unsolvable.
    pub reason: Option<String>,
}

impl Dial<'_> {
    pub(super) fn is_in_proof(&self, position: usize) -> bool {
        self.proof.is_some_and(|proof| proof.positions().contains(&position))
    }

    /// From the centre, with y downwards.
    pub(super) fn point(&self, position: usize, radius: f64) -> Point {
        let (sine, cosine) = (TAU * position as f64 / self.clock.size() as f64).sin_cos();
        (radius * sine, -radius * cosine)
    }

    pub(super) fn ink(&self, position: usize) -> Ink {
        match Some(&position) {
            at if at == self.path.first() => Ink::Start,
            at if at == self.path.last() => Ink::Goal,
            _ if self.is_in_proof(position) => Ink::Alert,
            _ => Ink::Plain,
        }
    }

    pub(super) fn caption(&self) -> String {
        let names: Vec<String> = self.path.iter().map(|&at| self.labels.name(at)).collect();
        match &self.reason {
            Some(reason) => format!("{}: {reason}", self.status),
            None if names.is_empty() => self.status.to_owned(),
            None => names.join(ARROW),
        }
    }
}
