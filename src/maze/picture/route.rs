//! The route of a shifting walk as a still. The tiles that it treads are scattered at any one time, so it is drawn
//! over the squares on which the walker stood.

use std::fmt::Write;

use super::Walk;
use crate::Error;
use crate::maze::model::{Axis, Point};
use crate::picture::Ink;
use crate::picture::svg::{Anchor, Svg};
use crate::sort::sort_by;

/// The most steps that are marked with their number.
const MOST_MARKS: usize = 10;

/// What the lines and marks mean, in the colour of each.
pub(super) const LEGEND: [(Ink, &str); 2] =
    [(Ink::Path, "line: the walker moves; number: steps so far"), (Ink::Alert, "arrow: a shift carries the walker")];

/// One unit is a tile, and `scale` pixels.
pub(super) fn draw(svg: &mut Svg, walk: &Walk<'_>, scale: f64) -> Result<(), Error> {
    let (mut replay, size) = (walk.replay(), walk.grid.size);
    let (mut moved, mut carried, mut stops) = (String::new(), Vec::new(), vec![replay.walker]);
    for letter in walk.moves().chars() {
        let (from, step) = (replay.walker, replay.step(letter)?);
        let mut at = step.moved_to;
        // Writing to a string cannot fail.
        let _ = write!(moved, "M{} {}L{} {}", from.x, from.y, at.x, at.y);
        for shift in step.shifts {
            let (to, stride) = (shift.carry(at, size), shift.stride as isize * if shift.forward { 1 } else { -1 });
            let (dx, dy) = if shift.axis == Axis::Row { (stride, 0) } else { (0, stride) };
            if to != at {
                // Where it wraps round, one arrow leaves the board and another comes back.
                carried
                    .extend([(at.x as isize, at.y as isize, dx, dy), (to.x as isize - dx, to.y as isize - dy, dx, dy)]);
            }
            at = to;
        }
        stops.push(at);
    }
    sort_by(&mut carried, Ord::cmp);
    carried.dedup();
    svg.markup(format_args!(
        r#"<defs><marker id="head" viewBox="0 0 3 3" refX="2.6" refY="1.5" markerWidth="3" markerHeight="3" orient="auto"><path d="M0 0L3 1.5L0 3z" fill="{}"/></marker></defs>"#,
        Ink::Alert
    ));
    svg.markup(r#"<g clip-path="url(#board)"><g transform="translate(.5 .5)" fill="none">"#);
    svg.markup(format_args!(r#"<path d="{moved}" stroke="{}" stroke-width=".26" stroke-linecap="round"/>"#, Ink::Path));
    for (x, y, dx, dy) in carried {
        let ink = Ink::Alert;
        svg.markup(format_args!(
            r#"<path d="M{x} {y}l{dx} {dy}" stroke="{ink}" stroke-width=".16" marker-end="url(#head)"/>"#
        ));
    }
    svg.markup("</g></g>");
    mark_steps(svg, &stops, scale);
    Ok(())
}

/// Numbers some of `stops`, beside the route and clear of each other.
fn mark_steps(svg: &mut Svg, stops: &[Point], scale: f64) {
    let steps = stops.len() - 1;
    let mut round_numbers = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    let every = round_numbers.find(|every| steps / every <= MOST_MARKS).unwrap_or(steps);
    let mut marked: Vec<[f64; 2]> = Vec::new();
    svg.markup(format_args!(r#"<g transform="scale({})">"#, 1.0 / scale));
    for step in (every..steps).step_by(every) {
        let [x, y] = [stops[step].x, stops[step].y].map(|place| (place as f64 + 0.5) * scale);
        if marked.iter().all(|[left, top]| (x - left).abs() > 34.0 || (y - top).abs() > 15.0) {
            marked.push([x, y]);
            let (label, ink) = (step.to_string(), Ink::Path);
            let (width, offset) = (7.0 * label.len() as f64 + 4.0, 0.2 * scale);
            svg.markup(format_args!(
                r##"<circle cx="{x}" cy="{y}" r="{offset:.1}" fill="#fff" stroke="{ink}" stroke-width="2"/><rect x="{:.1}" y="{:.1}" width="{width}" height="14" rx="3" fill="#fff" opacity=".85"/>"##,
                x + offset,
                y - offset - 14.0
            ));
            svg.text((x + offset + width / 2.0, y - offset - 7.0), Anchor::Middle, 11.0, Ink::Plain, &label);
        }
    }
    svg.markup("</g>");
}
