//! The solution as a looping SVG animation. A viewer that does not animate shows the start, with the moves under it.

use super::{caption, positions, verdict};
use crate::Outcome;
use crate::draw::Ink;
use crate::draw::svg::{Anchor, Svg};
use crate::golem::level::{Cell, Ground, Kind, Level, Move};
use crate::golem::notation::column_name;

const MARGIN: f64 = 36.0;
const LINE: f64 = 22.0;
const LETTER: f64 = 16.0;
const LEAST_WIDTH: f64 = 320.0;
const SECONDS_PER_MOVE: f64 = 0.7;
/// The loop rests on the win for the time of this many moves.
const REST: usize = 3;

pub(crate) fn animation(level: &Level, outcome: &Outcome<Vec<Move>>) -> String {
    let moves = if let Outcome::Solved(moves) = outcome { &moves[..] } else { &[] };
    let positions = positions(level, moves);
    let side = (800 / level.width().max(level.height())).clamp(20, 56) as f64;
    let width = (side * level.width() as f64 + 2.0 * MARGIN).max(LEAST_WIDTH);
    let (left, bottom) = ((width - side * level.width() as f64) / 2.0, MARGIN + side * level.height() as f64);
    let mut kinds: Vec<Kind> = level.start.golems.iter().map(|golem| golem.0).collect();
    kinds.dedup();
    let per_line = ((width - 2.0 * MARGIN) / LETTER) as usize;
    let move_lines = moves.len().div_ceil(per_line);
    let height = bottom + LINE * (2 + move_lines + kinds.len()) as f64 + 10.0;
    let mut svg = Svg::new(width, height, &format!("A golem level, {}", verdict(outcome)));
    let centre = |cell: Cell| {
        let (column, row) = level.place(cell);
        (left + side * (column as f64 + 0.5), MARGIN + side * (row as f64 + 0.5))
    };
    draw_board(&mut svg, level, side, &centre);

    let timeline = Timeline(moves.len());
    for (golem, &(kind, _)) in level.start.golems.iter().enumerate() {
        let (half, corner) = (side * 0.31, side * 0.1);
        let shape = format!(
            r#"<rect x="-{half:.1}" y="-{half:.1}" width="{0:.1}" height="{0:.1}" rx="{corner:.1}" fill="{1}"/>"#,
            2.0 * half,
            Ink::Path
        );
        let places: Vec<_> = positions.iter().map(|position| centre(position.golems[golem].1)).collect();
        draw_piece(&mut svg, &shape, kind.letter(), side, &places, timeline);
    }
    let shape = format!(r#"<circle r="{:.1}" fill="{}"/>"#, side * 0.31, Ink::Start);
    let places: Vec<_> = positions.iter().map(|position| centre(position.player)).collect();
    draw_piece(&mut svg, &shape, 'P', side, &places, timeline);

    let line = |n: usize| bottom + LINE * (n + 1) as f64;
    let ink = if matches!(outcome, Outcome::Solved(_)) { Ink::Plain } else { Ink::Alert };
    svg.text((width / 2.0, line(0)), Anchor::Middle, 16.0, ink, &verdict(outcome));
    let first = (width - LETTER * (moves.len().min(per_line) as f64 - 1.0)) / 2.0;
    for (n, step) in moves.iter().enumerate() {
        let (x, y) = (first + LETTER * (n % per_line) as f64, line(1 + n / per_line));
        svg.markup(format_args!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="9" fill="{}" opacity="0"><title>{}</title>{}</circle>"#,
            Ink::Start,
            caption(moves, n + 1),
            timeline.highlight(n)
        ));
        svg.text((x, y), Anchor::Middle, 14.0, Ink::Plain, &step.letter().to_string());
    }
    for (n, kind) in kinds.into_iter().enumerate() {
        let way = match kind {
            Kind::Same => "the same way as",
            Kind::Opposite => "the opposite way to",
            Kind::Clockwise => "a quarter turn clockwise from",
            Kind::Anticlockwise => "a quarter turn anticlockwise from",
        };
        let legend = format!("{} jumps {way} P", kind.letter());
        svg.text((width / 2.0, line(1 + move_lines + n) + 6.0), Anchor::Middle, 13.0, Ink::Faint, &legend);
    }
    svg.finish()
}

fn draw_board(svg: &mut Svg, level: &Level, side: f64, centre: &dyn Fn(Cell) -> (f64, f64)) {
    let (away, font) = (side / 2.0 + 12.0, (side * 0.55).min(14.0));
    for column in 0..level.width() {
        let (x, y) = centre(column);
        svg.text((x, y - away), Anchor::Middle, font, Ink::Faint, &column_name(column));
    }
    for row in 0..level.height() {
        let (x, y) = centre(row * level.width());
        svg.text((x - away, y), Anchor::Middle, font, Ink::Faint, &(row + 1).to_string());
    }
    for (cell, &ground) in level.ground.iter().enumerate().filter(|&(_, &ground)| ground != Ground::Gap) {
        let ((x, y), size) = (centre(cell), side * 0.92);
        let (ink, opacity) = if ground == Ground::Goal { (Ink::Goal, 0.85) } else { (Ink::Faint, 0.25) };
        svg.markup(format_args!(
            r#"<rect x="{:.1}" y="{:.1}" width="{size:.1}" height="{size:.1}" rx="3" fill="{ink}" opacity="{opacity}"/>"#,
            x - size / 2.0,
            y - size / 2.0
        ));
    }
}

fn draw_piece(svg: &mut Svg, shape: &str, letter: char, side: f64, places: &[(f64, f64)], timeline: Timeline) {
    let places: Vec<String> = places.iter().map(|(x, y)| format!("{x:.1} {y:.1}")).collect();
    svg.markup(format_args!(
        r##"<g transform="translate({})">{shape}<text dy=".35em" text-anchor="middle" font-size="{:.1}" font-weight="bold" fill="#fff">{letter}</text>{}</g>"##,
        places[0],
        side * 0.4,
        timeline.journey(&places)
    ));
}

/// The loop for this many moves: a beat at the start, a beat for each move, and the rest.
#[derive(Clone, Copy)]
struct Timeline(usize);

impl Timeline {
    fn beats(self) -> usize {
        1 + self.0 + REST
    }

    fn looping(self) -> String {
        format!(r#"dur="{:.1}s" repeatCount="indefinite""#, self.beats() as f64 * SECONDS_PER_MOVE)
    }

    /// A piece travels in the first half of each beat, and stands in the second.
    fn journey(self, places: &[String]) -> String {
        if self.0 == 0 {
            return String::new();
        }
        let place = |half_beat: usize| places[(half_beat.saturating_sub(1) / 2).min(self.0)].as_str();
        let values = (0..=2 * self.beats()).map(place).collect::<Vec<_>>().join(";");
        format!(
            r#"<animateTransform attributeName="transform" type="translate" values="{values}" {}/>"#,
            self.looping()
        )
    }

    /// Shows a mark during the beat of move `n`, from 0.
    fn highlight(self, n: usize) -> String {
        let [from, to] = [n + 1, n + 2].map(|beat| beat as f64 / self.beats() as f64);
        format!(
            r#"<animate attributeName="opacity" calcMode="discrete" values="0;.35;0" keyTimes="0;{from:.5};{to:.5}" {}/>"#,
            self.looping()
        )
    }
}
