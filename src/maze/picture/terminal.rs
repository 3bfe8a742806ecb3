//! Mazes in the terminal. Tiles that the walker has stood on are double and the rest light, so a walk shows
//! without colour too.

use super::{Scene, Walk};
use crate::Error;
use crate::maze::model::tile::{self, DOUBLE, LIGHT};
use crate::maze::model::{Axis, Point, Shift};
use crate::picture::{Ink, Pen};

/// The widest maze of which two fit side by side in 80 columns.
const MAX_PAIRED_WIDTH: usize = 38;

fn rows(Scene { replay, trodden }: &Scene<'_>, pen: Pen, shows_walker: bool) -> Vec<String> {
    let (double, light) = (tile::by_tile(&DOUBLE), tile::by_tile(&LIGHT));
    let square = |at: Point| {
        let number = replay.tile_number(at);
        let (font, ink) = if trodden[number] { (&double, Ink::Path) } else { (&light, Ink::Faint) };
        match shows_walker && at == replay.walker {
            true => pen.paint(Ink::Start, '@'),
            false => {
                pen.paint(if at == replay.exit() { Ink::Goal } else { ink }, font[usize::from(replay.tiles[number])])
            }
        }
    };
    (0..replay.size.height).map(|y| (0..replay.size.width).map(|x| square(Point { x, y })).collect()).collect()
}

/// Both mazes as they lie when their walks end, then the moves through the shifting one. A trapped walker is `@`.
pub(super) fn overview(fixed: &Walk<'_>, shifting: &Walk<'_>, pen: Pen) -> Result<String, Error> {
    let at_the_end = |walk: &Walk<'_>| walk.end().map(|scene| rows(&scene, pen, walk.ends_in_trap));
    let (left, right, width) = (at_the_end(fixed)?, at_the_end(shifting)?, fixed.grid.size.width);
    let mut lines = if width <= MAX_PAIRED_WIDTH {
        let column = width.max(fixed.caption.len()) + 3;
        let rows = left.iter().zip(&right).map(|(left, right)| format!("{left}{}{right}", " ".repeat(column - width)));
        [format!("{:column$}{}", fixed.caption, shifting.caption)].into_iter().chain(rows).collect()
    } else {
        [vec![fixed.caption.clone()], left, vec![String::new(), shifting.caption.clone()], right].concat()
    };
    if !shifting.moves().is_empty() {
        lines.push(format!("moves: {}", shifting.moves()));
    }
    Ok(lines.join("\n"))
}

/// The maze after each step, with the walker as `@` and an arrow at each line that has just shifted.
pub(super) fn frames(walk: &Walk<'_>, pen: Pen) -> Result<String, Error> {
    let mut scene = Scene::new(walk.replay());
    let mut lines = [vec![walk.caption.clone()], rows(&scene, pen, true)].concat();
    for (step, letter) in (1..).zip(walk.moves().chars()) {
        let shifts = scene.step(letter)?.shifts;
        let (mut rows, mut title) = (rows(&scene, pen, true), format!("\nstep {step}: {letter}"));
        for Shift { axis, line, forward, stride } in shifts {
            let (name, way, arrow) = match (axis, forward) {
                (Axis::Row, true) => ("row", "right", '→'),
                (Axis::Row, false) => ("row", "left", '←'),
                (Axis::Column, true) => ("column", "down", '↓'),
                (Axis::Column, false) => ("column", "up", '↑'),
            };
            let (by, count) = if stride == 1 { Default::default() } else { (" by ", stride.to_string()) };
            title += &format!(", then {name} {line} shifts {way}{by}{count}");
            let mark = pen.paint(Ink::Alert, format_args!("{arrow}{count}"));
            match axis {
                Axis::Row => rows[line] += &format!(" {mark}"),
                Axis::Column => rows.push(" ".repeat(line) + &mark),
            }
        }
        lines.push(title);
        lines.extend(rows);
    }
    Ok(lines.join("\n"))
}
