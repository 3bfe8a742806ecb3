//! The dial with its solution, or with the proof that it has none, for a terminal or as a picture.

mod steps;
mod svg;
mod terminal;

use std::f64::consts::TAU;

pub(super) use self::steps::steps;
use super::{Clock, Labels, Proof};
use crate::error::{Error, ensure};
use crate::picture::{Ink, Medium};

const MOST_IN_TERMINAL: usize = 64;
const MOST_IN_PICTURE: usize = 200;

/// Refuses a clock that is too large to draw.
pub(crate) fn check(clock: &Clock, medium: Medium) -> Result<(), Error> {
    let most = if matches!(medium, Medium::Svg) { MOST_IN_PICTURE } else { MOST_IN_TERMINAL };
    ensure!(
        clock.size() <= most,
        "{} positions are too many to draw: the limit is {MOST_IN_TERMINAL}, or {MOST_IN_PICTURE} with ‹svg›",
        clock.size()
    );
    Ok(())
}

type Point = (f64, f64);

pub(crate) struct Dial<'a> {
    pub clock: &'a Clock,
    /// The solution, which is empty if there is none.
    pub path: &'a [usize],
    pub labels: Labels,
    pub proof: Option<&'a Proof>,
    /// The answer as text.
    pub caption: &'a str,
}

impl Dial<'_> {
    fn is_in_proof(&self, position: usize) -> bool {
        self.proof.is_some_and(|proof| proof.positions().contains(&position))
    }

    /// The point of `position` on a circle of `radius`, measured from the centre with y downwards.
    fn point(&self, position: usize, radius: f64) -> Point {
        let (sine, cosine) = (TAU * position as f64 / self.clock.size() as f64).sin_cos();
        (radius * sine, -radius * cosine)
    }

    fn ink(&self, position: usize) -> Ink {
        match Some(&position) {
            at if at == self.path.first() => Ink::Start,
            at if at == self.path.last() => Ink::Goal,
            _ if self.is_in_proof(position) => Ink::Alert,
            _ => Ink::Plain,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::batch::{Solve, Task};
    use crate::clock::{Kind, Solver, generate, parse};
    use crate::{Limits, Pen};

    fn draw(clock: &Clock, medium: Medium) -> String {
        Solver::default().picture(clock, medium, &mut Task::new(Limits::default())).unwrap().text
    }

    #[test]
    fn every_size_shows_each_position_and_each_move() {
        for size in 2..=MOST_IN_TERMINAL {
            let clock = generate(size, Kind::Planted, 1, 0).unwrap();
            let lines = draw(&clock, Medium::Terminal(Pen::PLAIN));
            assert_eq!(lines.split_whitespace().filter(|cell| cell.ends_with(')')).count(), size + 1, "{lines}");
            let picture = draw(&clock, Medium::Svg);
            let document = roxmltree::Document::parse(&picture).unwrap();
            assert_eq!(document.descendants().filter(|node| node.has_tag_name("polygon")).count(), size - 1);
        }
    }

    #[test]
    fn a_proof_is_marked_and_worded() {
        let clock = parse("1 1 1 2 1 2").unwrap();
        let lines = draw(&clock, Medium::Terminal(Pen::PLAIN));
        let marked: Vec<_> = lines.split_whitespace().filter(|cell| cell.len() > 1 && cell.ends_with('*')).collect();
        assert_eq!(marked, ["a:1*", "e:1*", "c:1*"]);
        let picture = draw(&clock, Medium::Svg);
        assert!(picture.contains("unsolvable: a, c and e can be entered only from b"));
        assert_eq!([picture.matches("<polygon").count(), picture.matches(r#"stroke-width="5""#).count()], [2, 3]);
    }
}
