//! The dial with its solution, or with the proof that it has none, for a terminal or as a picture.

use std::f64::consts::TAU;

use super::labels::{ARROW, Labels};
use super::rules::direction;
use super::{Clock, Proof};
use crate::Error;
use crate::draw::svg::{Anchor, Svg};
use crate::draw::{Ink, Medium, Pen};

const MOST_IN_TERMINAL: usize = 64;
const MOST_IN_PICTURE: usize = 200;
/// The radius of a position's disc in a picture.
const DISC: f64 = 24.0;

type Point = (f64, f64);

/// Refuses a clock that is too large to draw.
pub(crate) fn check(clock: &Clock, medium: Medium) -> Result<(), Error> {
    let most = if matches!(medium, Medium::Svg) { MOST_IN_PICTURE } else { MOST_IN_TERMINAL };
    match clock.size() <= most {
        true => Ok(()),
        false => Err(Error::new(format!(
            "{} positions are too many to draw: the limit is {MOST_IN_TERMINAL}, or {MOST_IN_PICTURE} with ‹svg›",
            clock.size()
        ))),
    }
}

/// Where a player finds a position: `4 o'clock`, or to the nearest half hour `about 4:30`.
fn place(position: usize, size: usize) -> String {
    let half_hours = (48 * position + size) / (2 * size);
    let about = if (24 * position).is_multiple_of(size) { "" } else { "about " };
    format!("{about}{}{}", (half_hours / 2 + 11) % 12 + 1, if half_hours % 2 == 1 { ":30" } else { " o'clock" })
}

/// One line for each position of `path` from its step `first` on, counted from 0.
pub(crate) fn steps(clock: &Clock, path: &[usize], first: usize, labels: Labels) -> String {
    let size = clock.size();
    let (number_width, name_width) = (size.to_string().len(), labels.name(size - 1).len());
    let place_width = if 24usize.is_multiple_of(size) { "12 o'clock" } else { "about 12 o'clock" }.len();
    let line = |(step, &at): (usize, &usize)| {
        let way = path.get(step + 1).and_then(|&to| direction(clock, at, to));
        let way = way.map_or_else(|| "the end".to_owned(), |way| format!("go {}", way.name()));
        let (number, name, place, value) = (step + 1, labels.name(at), place(at, size), clock.values()[at]);
        format!("{number:>number_width$}. {name:<name_width$}  {place:<place_width$}  shows {value}, {way}")
    };
    path.iter().enumerate().skip(first).map(line).collect::<Vec<_>>().join("\n")
}

pub(super) struct Dial<'a> {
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
    pub fn draw(&self, medium: Medium) -> String {
        match medium {
            Medium::Terminal(pen) => self.lines(pen),
            Medium::Svg => self.picture(),
        }
    }

    fn is_in_proof(&self, position: usize) -> bool {
        self.proof.is_some_and(|proof| proof.positions().contains(&position))
    }

    /// From the centre, with y downwards.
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

    fn caption(&self) -> String {
        let names: Vec<String> = self.path.iter().map(|&at| self.labels.name(at)).collect();
        match &self.reason {
            Some(reason) => format!("{}: {reason}", self.status),
            None if names.is_empty() => self.status.to_owned(),
            None => names.join(ARROW),
        }
    }

    fn lines(&self, pen: Pen) -> String {
        let cell = |(at, value)| {
            let turn = self.path.iter().position(|&visited| visited == at);
            let mark = if self.is_in_proof(at) { "*" } else { "" };
            format!(
                "{}:{value}{}",
                self.labels.name(at),
                turn.map_or(mark.to_owned(), |turn| format!("({})", turn + 1))
            )
        };
        let cells: Vec<String> = self.clock.values().iter().enumerate().map(cell).collect();
        let width = cells.iter().map(String::len).max().unwrap_or(0);
        // The dial grows until no two cells touch. A character is about twice as tall as it is wide.
        let layout = |radius: usize| {
            let offset = |along: f64, centre: usize| (centre as f64 + (along * 1e6).round() / 1e6 + 0.5) as usize;
            let spot = |at| {
                let (x, y) = self.point(at, radius as f64);
                (offset(y, radius), offset(2.4 * x, (2.4 * radius as f64).ceil() as usize), at)
            };
            let mut spots: Vec<_> = (0..cells.len()).map(spot).collect();
            spots.sort_unstable();
            spots.windows(2).all(|pair| pair[0].0 < pair[1].0 || pair[0].1 + width < pair[1].1).then_some(spots)
        };
        let (mut text, mut cursor) = (String::new(), (0, 0));
        for (row, column, at) in (4..).find_map(layout).unwrap_or_default() {
            text += &"\n".repeat(row - cursor.0);
            text += &" ".repeat(column - if row == cursor.0 { cursor.1 } else { 0 });
            text += &pen.paint(self.ink(at), &cells[at]);
            cursor = (row, column + cells[at].len());
        }
        let (legend, ink) = match self.path {
            [] if self.proof.is_some() => ("position:value, with * if the proof is about it", Ink::Alert),
            [] => ("position:value", Ink::Alert),
            _ => ("position:value(turn)", Ink::Path),
        };
        format!("{text}\n\n{}\n{}\n", pen.paint(Ink::Faint, legend), pen.paint(ink, self.caption()))
    }

    fn picture(&self) -> String {
        let size = self.clock.size();
        let radius = (size as f64 * 3.5 * DISC / TAU).max(210.0);
        let centre = radius + 3.0 * DISC;
        let mut svg = Svg::new(2.0 * centre, 2.0 * centre + 30.0, &format!("The clock {}", self.clock));
        svg.markup(format_args!(r#"<g transform="translate({centre:.1} {centre:.1})">"#));
        svg.markup(format_args!(r#"<circle r="{radius:.1}" fill="none" stroke="{}"/>"#, Ink::Faint));
        let arrows: Vec<[Point; 3]> =
            self.path.windows(2).map(|step| bowed(self.point(step[0], radius), self.point(step[1], radius))).collect();
        arrows.iter().for_each(|&curve| arrow(&mut svg, curve));
        for (number, (x, y)) in (1..).zip(number_spots(&arrows)) {
            let ink = Ink::Path;
            svg.markup(format_args!(r##"<circle cx="{x:.1}" cy="{y:.1}" r="10" fill="#fff" stroke="{ink}"/>"##));
            svg.text((x, y), Anchor::Middle, if number < 100 { 12.0 } else { 9.0 }, ink, &number.to_string());
        }
        for (at, value) in self.clock.values().iter().enumerate() {
            let ((x, y), ink) = (self.point(at, radius), self.ink(at));
            let width = if ink == Ink::Plain { 1.5 } else { 5.0 };
            svg.markup(format_args!(
                r##"<circle cx="{x:.1}" cy="{y:.1}" r="{DISC}" fill="#fff" stroke="{ink}" stroke-width="{width}"/>"##
            ));
            svg.text((x, y), Anchor::Middle, 22.0, Ink::Plain, &value.to_string());
            svg.text(self.point(at, radius + DISC + 18.0), Anchor::Middle, 16.0, Ink::Faint, &self.labels.name(at));
        }
        let (caption, ink) = match self.path {
            [] => (self.caption(), Ink::Alert),
            [start, .., end] if size > 16 => {
                (format!("from {} to {}", self.labels.name(*start), self.labels.name(*end)), Ink::Plain)
            }
            _ => (self.caption(), Ink::Plain),
        };
        svg.text((0.0, centre + 6.0), Anchor::Middle, 14.0, ink, &caption);
        svg.markup("</g>");
        svg.finish()
    }
}

/// The point `distance` along a line from its first end, and `aside` to its right.
fn along([from, to]: [Point; 2], distance: f64, aside: f64) -> Point {
    let length = (to.0 - from.0).hypot(to.1 - from.1);
    let (x, y) = ((to.0 - from.0) / length, (to.1 - from.1) / length);
    (from.0 + x * distance - y * aside, from.1 + y * distance + x * aside)
}

/// A curve's two ends, and between them a point that bends it inwards, clear of the discs that it passes.
fn bowed(from: Point, to: Point) -> [Point; 3] {
    let (x, y) = (from.0.midpoint(to.0), from.1.midpoint(to.1));
    let scale = (1.0 - 4.0 * DISC / x.hypot(y)).max(0.5);
    [from, (x * scale, y * scale), to]
}

/// For each arrow, the point of its first half that is farthest from other arrows and from the numbers before it.
fn number_spots(arrows: &[[Point; 3]]) -> Vec<Point> {
    const POINTS: usize = 40;
    let trace = |&[from, bend, to]: &[Point; 3]| {
        let (from, to) = (along([from, bend], DISC, 0.0), along([to, bend], DISC, 0.0));
        std::array::from_fn(|step| {
            let t = step as f64 / POINTS as f64;
            let mix = |from, bend, to| (1.0 - t) * (1.0 - t) * from + 2.0 * t * (1.0 - t) * bend + t * t * to;
            (mix(from.0, bend.0, to.0), mix(from.1, bend.1, to.1))
        })
    };
    let curves: Vec<[Point; POINTS]> = arrows.iter().map(trace).collect();
    let mut spots: Vec<Point> = Vec::new();
    for (number, curve) in curves.iter().enumerate() {
        let others = curves[..number].iter().chain(&curves[number + 1..]).flatten().chain(&spots);
        let room = |&&(x, y): &&Point| others.clone().map(|to| ((to.0 - x).powi(2) + (to.1 - y).powi(2)) as u64).min();
        let clearest = curve[POINTS / 8..=POINTS / 2].iter().max_by_key(room);
        spots.extend(clearest);
    }
    spots
}

fn arrow(svg: &mut Svg, [from, bend, to]: [Point; 3]) {
    let pair = |(x, y): Point| format!("{x:.1},{y:.1}");
    let off_disc = |centre, distance, aside| pair(along([centre, bend], DISC + distance, aside));
    let (ink, tail, neck) = (Ink::Path, off_disc(from, 0.0, 0.0), off_disc(to, 12.0, 0.0));
    let head = [off_disc(to, 2.0, 0.0), off_disc(to, 15.0, 5.5), off_disc(to, 15.0, -5.5)].join(" ");
    svg.markup(format_args!(
        r#"<path d="M{tail}Q{} {neck}" fill="none" stroke="{ink}" stroke-width="2"/>"#,
        pair(bend)
    ));
    svg.markup(format_args!(r#"<polygon points="{head}" fill="{ink}"/>"#));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;
    use crate::batch::{Solve, Task};
    use crate::clock::{Kind, Solver, generate};

    #[test]
    fn places_are_hours_of_the_dial() {
        assert_eq!([0, 1, 4].map(|at| place(at, 8)), ["12 o'clock", "1:30", "6 o'clock"]);
        assert_eq!([place(1, 13), place(6, 13), place(99, 100)], ["about 1 o'clock", "about 5:30", "about 12 o'clock"]);
    }

    #[test]
    fn every_size_shows_each_position_and_each_move() {
        for size in 2..=MOST_IN_TERMINAL {
            let clock = generate(size, Kind::Planted, 1, 0).unwrap();
            let draw =
                |medium| Solver::default().picture(&clock, medium, &mut Task::new(Limits::default())).unwrap().text;
            let lines = draw(Medium::Terminal(Pen::PLAIN));
            assert_eq!(lines.split_whitespace().filter(|cell| cell.ends_with(')')).count(), size + 1, "{lines}");
            let picture = draw(Medium::Svg);
            let document = roxmltree::Document::parse(&picture).unwrap();
            assert_eq!(document.descendants().filter(|node| node.has_tag_name("polygon")).count(), size - 1);
        }
    }
}
