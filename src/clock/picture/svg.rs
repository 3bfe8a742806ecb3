//! The dial as an SVG picture.

use std::f64::consts::TAU;

use super::{Dial, Point};
use crate::clock::Proof;
use crate::clock::rules::{reach, reached};
use crate::picture::Ink;
use crate::picture::svg::{Anchor, Svg};

/// The radius of a position's disc.
const DISC: f64 = 24.0;
/// The most that a letter of the caption is wide on average, and the height of its lines.
const LETTER: Point = (8.0, 20.0);

impl Dial<'_> {
    /// The moves that bear on the proof: those into a crowd, or those that follow on from a pair.
    fn proof_moves(&self) -> Vec<[usize; 2]> {
        let moves =
            (0..self.clock.size()).flat_map(|from| <[usize; 2]>::from(reach(self.clock, from)).map(|to| [from, to]));
        let mut moves: Vec<_> = match self.proof {
            Some(Proof::Crowded(crowd)) => moves.filter(|[_, to]| crowd.contains(to)).collect(),
            Some(Proof::Apart(pair)) => {
                let onward = pair.map(|at| reached(self.clock, at)).concat();
                moves.filter(|[from, _]| onward.contains(from)).collect()
            }
            None => Vec::new(),
        };
        moves.dedup();
        moves
    }

    pub fn picture(&self) -> String {
        let size = self.clock.size();
        let radius = (size as f64 * 3.5 * DISC / TAU).max(210.0);
        let centre = radius + 3.0 * DISC;
        let (caption, caption_ink) = match self.path {
            [] => (self.caption.to_owned(), Ink::Alert),
            [start, .., end] if size > 16 => {
                (format!("from {} to {}", self.labels.name(*start), self.labels.name(*end)), Ink::Plain)
            }
            _ => (self.caption.to_owned(), Ink::Plain),
        };
        let caption = wrapped(&caption, (2.0 * centre / LETTER.0) as usize);
        let height = 2.0 * centre + 10.0 + LETTER.1 * caption.len() as f64;
        let mut svg = Svg::new(2.0 * centre, height, &format!("The clock {}", self.clock));
        svg.markup(format_args!(r#"<g transform="translate({centre:.1} {centre:.1})">"#));
        svg.markup(format_args!(r#"<circle r="{radius:.1}" fill="none" stroke="{}"/>"#, Ink::Faint));
        let arrows: Vec<[Point; 3]> =
            self.path.windows(2).map(|step| bowed(self.point(step[0], radius), self.point(step[1], radius))).collect();
        arrows.iter().for_each(|&curve| arrow(&mut svg, curve, Ink::Path));
        for [from, to] in self.proof_moves() {
            arrow(&mut svg, bowed(self.point(from, radius), self.point(to, radius)), Ink::Faint);
        }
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
        for (number, line) in caption.iter().enumerate() {
            svg.text((0.0, centre + 6.0 + LETTER.1 * number as f64), Anchor::Middle, 14.0, caption_ink, line);
        }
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

fn arrow(svg: &mut Svg, [from, bend, to]: [Point; 3], ink: Ink) {
    let pair = |(x, y): Point| format!("{x:.1},{y:.1}");
    let off_disc = |centre, distance, aside| pair(along([centre, bend], DISC + distance, aside));
    let (tail, neck) = (off_disc(from, 0.0, 0.0), off_disc(to, 12.0, 0.0));
    let head = [off_disc(to, 2.0, 0.0), off_disc(to, 15.0, 5.5), off_disc(to, 15.0, -5.5)].join(" ");
    svg.markup(format_args!(
        r#"<path d="M{tail}Q{} {neck}" fill="none" stroke="{ink}" stroke-width="2"/>"#,
        pair(bend)
    ));
    svg.markup(format_args!(r#"<polygon points="{head}" fill="{ink}"/>"#));
}

/// Breaks at spaces, into lines of at most `width` characters.
fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < width) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}
