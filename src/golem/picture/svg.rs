//! The solution as a picture: a looping animation, and beside it the route as numbered arrows, for a viewer that shows
//! only a still. A long route is drawn in stages, so that no arrow lies on another.

use std::ops::Range;

use super::panel::{Panel, Timeline};
use super::{caption, positions, verdict};
use crate::Outcome;
use crate::golem::model::{Kind, Level, Move, Position};
use crate::picture::Ink;
use crate::picture::svg::{Anchor, Svg};

const MARGIN: f64 = 36.0;
const LINE: f64 = 22.0;
const LETTER: f64 = 16.0;
const LEAST_WIDTH: f64 = 340.0;
/// Panels share a row as far as they fit this.
const ROW_WIDTH: f64 = 1280.0;
/// Each stage is a whole board, so a longer route has only its start and its end drawn.
const MOST_STAGES: usize = 63;

pub(crate) fn picture(level: &Level, outcome: &Outcome<Vec<Move>>) -> String {
    let moves = if let Outcome::Solved(moves) = outcome { &moves[..] } else { &[] };
    let positions = positions(level, moves);
    let (stages, left_out) = stages(level, &positions);
    let side = (800 / level.width().max(level.height())).clamp(28, 56) as f64;
    let (across, down) = (side * level.width() as f64 + 2.0 * MARGIN, side * level.height() as f64 + 2.0 * MARGIN);
    let across = across.max(150.0);
    let rows = (1 + stages.len()).div_ceil(((ROW_WIDTH / across) as usize).max(1));
    let columns = (1 + stages.len()).div_ceil(rows);
    let (width, bottom) = ((across * columns as f64).max(LEAST_WIDTH), down * rows as f64);
    let panel = |n: usize| {
        let middle = width / 2.0 + across * ((n % columns) as f64 - (columns - 1) as f64 / 2.0);
        Panel {
            level,
            side,
            left: middle - side * level.width() as f64 / 2.0,
            top: MARGIN + down * (n / columns) as f64,
        }
    };

    let mut legend = legend(level, !stages.is_empty());
    legend.extend(left_out.map(|moves| format!("Moves {} to {} are not drawn", moves.start + 1, moves.end)));
    let per_line = ((width - 2.0 * MARGIN) / LETTER) as usize;
    let move_lines = moves.len().div_ceil(per_line);
    let line = |n: usize| bottom + LINE * (n as f64 + 0.5);
    let mut svg = Svg::new(width, line(2 + move_lines + legend.len()), &format!("A golem level, {}", verdict(outcome)));

    let timeline = Timeline(moves.len());
    panel(0).board(&mut svg, "");
    panel(0).pieces(&mut svg, &positions, timeline);
    for (n, stage) in (1..).zip(&stages) {
        let title = match stage.len() {
            1 => format!("move {}", stage.end),
            _ => format!("moves {} to {}", stage.start + 1, stage.end),
        };
        panel(n).board(&mut svg, &title);
        panel(n).route(&mut svg, &positions[stage.start..=stage.end], stage.start);
    }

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
    for (n, text) in legend.iter().enumerate() {
        svg.text((width / 2.0, line(1 + move_lines + n) + 6.0), Anchor::Middle, 13.0, Ink::Faint, text);
    }
    svg.finish()
}

/// Runs of moves in which the player crosses no edge twice the same way, and those between them that are left out.
fn stages(level: &Level, positions: &[Position]) -> (Vec<Range<usize>>, Option<Range<usize>>) {
    let (mut stages, longest) = (Vec::<Range<usize>>::new(), level.width().max(level.height()).max(6));
    let edge = |n: usize| (positions[n].player, positions[n + 1].player);
    for n in 0..positions.len() - 1 {
        match stages.last_mut() {
            Some(stage) if stage.len() < longest && stage.clone().all(|earlier| edge(earlier) != edge(n)) => {
                stage.end += 1
            }
            _ => stages.push(n..n + 1),
        }
    }
    let most = MOST_STAGES.min(1 + (1 << 15) / level.ground.len());
    let middle = most / 2..(stages.len() + most / 2).saturating_sub(most).max(most / 2);
    let left_out = (!middle.is_empty()).then(|| stages.drain(middle).reduce(|all, next| all.start..next.end));
    (stages, left_out.flatten())
}

fn legend(level: &Level, has_route: bool) -> Vec<String> {
    let mut kinds: Vec<Kind> = level.start.golems.iter().map(|golem| golem.0).collect();
    kinds.dedup();
    let rule = |kind: Kind| {
        let way = match kind {
            Kind::Same => "the same way as",
            Kind::Opposite => "the opposite way to",
            Kind::Clockwise => "a quarter turn clockwise from",
            Kind::Anticlockwise => "a quarter turn anticlockwise from",
        };
        format!("{} jumps {way} P", kind.letter())
    };
    let stages = has_route.then(|| "Each stage ends with the pieces as drawn".to_owned());
    kinds.into_iter().map(rule).chain(stages).collect()
}
