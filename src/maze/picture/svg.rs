//! The static way beside the shifting walk. That one is animated, over a still of its route for viewers that do not
//! animate, unless it is too long to follow.

use super::animation::Animation;
use super::long_walk::{CHART_HEIGHT, LongWalk};
use super::{Walk, route};
use crate::maze::model::Point;
use crate::maze::model::tile::{TILES, Way};
use crate::picture::Ink;
use crate::picture::svg::{Anchor, Svg};
use crate::size::Size;
use crate::{Error, Limits};

const MARGIN: f64 = 16.0;
const CAPTION_HEIGHT: f64 = 40.0;
const LEGEND_LINE: f64 = 16.0;
/// The opacity of tiles under a still of the walk, since they lie otherwise at each step.
const DIMMED: f64 = 0.22;

/// `is_long` leaves the shifting walk to [`LongWalk`].
pub(super) fn picture(fixed: &Walk<'_>, shifting: &Walk<'_>, is_long: bool, limits: &Limits) -> Result<String, Error> {
    let long = is_long.then(|| LongWalk::of(shifting, limits)).transpose()?;
    let animation = (!is_long && !shifting.moves().is_empty()).then(|| Animation::of(shifting)).transpose()?;
    let mut legend: Vec<_> = long.iter().map(|long| (Ink::Path, long.legend())).collect();
    legend.extend(animation.iter().flat_map(|_| route::LEGEND).map(|(ink, line)| (ink, line.to_owned())));

    let (columns, rows) = (fixed.grid.size.width as f64, fixed.grid.size.height as f64);
    let scale = (420.0 / columns.max(rows)).clamp(8.0, 48.0).floor();
    let (panel, bottom) = ((columns * scale).max(280.0) + 2.0 * MARGIN, CAPTION_HEIGHT + rows * scale);
    let height = bottom + LEGEND_LINE * legend.len() as f64 + MARGIN;
    let title = format!("A maze under the pattern {}", shifting.rules.pattern);
    let mut svg = Svg::new(2.0 * panel, height + if is_long { CHART_HEIGHT.into() } else { 0.0 }, &title);
    define_tiles(&mut svg, fixed.grid.size);

    open_board(&mut svg, fixed, MARGIN, scale);
    let trodden = fixed.end()?.trodden;
    draw_tiles(&mut svg, fixed, (1.0, String::new()), |n| (trodden[n], String::new()));
    close_board(&mut svg, fixed, "");

    open_board(&mut svg, shifting, panel + MARGIN, scale);
    if let Some(animation) = &animation {
        draw_tiles(&mut svg, shifting, (DIMMED, animation.fading([1.0, DIMMED])), |n| (false, animation.of_tile(n)));
        svg.markup(format_args!("<g>{}", animation.fading([0.0, 1.0])));
        route::draw(&mut svg, shifting, scale)?;
        svg.markup("</g>");
    } else {
        draw_tiles(&mut svg, shifting, (if is_long { DIMMED } else { 1.0 }, String::new()), |_| (false, String::new()));
        long.iter().for_each(|long| long.draw_visits(&mut svg));
    }
    close_board(&mut svg, shifting, &animation.map(|animation| animation.of_walker()).unwrap_or_default());

    for (line, (ink, text)) in (1..).zip(legend) {
        svg.text((panel + MARGIN, bottom + LEGEND_LINE * f64::from(line) - 3.0), Anchor::Start, 12.0, ink, &text);
    }
    if let Some(long) = long {
        svg.markup(format_args!(r#"<g transform="translate(0 {height})">{}</g>"#, long.charts(2 * panel as u32)?));
    }
    Ok(svg.finish())
}

fn define_tiles(svg: &mut Svg, Size { width, height }: Size) {
    svg.markup(format_args!(r#"<defs><clipPath id="board"><rect width="{width}" height="{height}"/></clipPath>"#));
    for tile in TILES {
        let arm = |way: Way| ["M.5 .5H0", "M.5 .5H1", "M.5 .5V0", "M.5 .5V1"][way as usize];
        let arms: String = Way::ALL.into_iter().filter(|way| tile & way.bit() != 0).map(arm).collect();
        svg.markup(format_args!(r#"<path id="t{tile}" d="{arms}M.37 .5h.26"/>"#));
    }
    svg.markup("</defs>");
}

/// The caption and the ground. Until the board is closed, one unit is a tile.
fn open_board(svg: &mut Svg, walk: &Walk<'_>, left: f64, scale: f64) {
    let (Size { width, height }, Point { x, y }) = (walk.grid.size, walk.rules.exit(walk.grid.size));
    svg.text((left, CAPTION_HEIGHT / 2.0), Anchor::Start, 16.0, Ink::Plain, &walk.caption);
    svg.markup(format_args!(r#"<g transform="translate({left} {CAPTION_HEIGHT}) scale({scale})">"#));
    svg.markup(format_args!(r##"<rect width="{width}" height="{height}" fill="#f4f5f7"/>"##));
    svg.markup(format_args!(r#"<rect x="{x}" y="{y}" width="1" height="1" fill="{}"/>"#, Ink::Goal));
}

/// The tiles as they lie at the start, with an opacity and its animation. `style` tells of each tile whether it is
/// coloured, and its own animation.
fn draw_tiles(
    svg: &mut Svg,
    walk: &Walk<'_>,
    (opacity, fading): (f64, String),
    style: impl Fn(usize) -> (bool, String),
) {
    let (width, ink) = (walk.grid.size.width, Ink::Faint);
    svg.markup(format_args!(
        r#"<g clip-path="url(#board)" stroke="{ink}" stroke-width=".26" opacity="{opacity}">{fading}"#
    ));
    for (n, tile) in walk.grid.tiles().into_iter().enumerate() {
        let (x, y, (is_coloured, animation)) = (n % width, n / width, style(n));
        let stroke = if is_coloured { format!(r#" stroke="{}""#, Ink::Path) } else { String::new() };
        svg.markup(format_args!(r##"<use href="#t{tile}" transform="translate({x} {y})"{stroke}>{animation}</use>"##));
    }
    svg.markup("</g>");
}

/// Adds the walker.
fn close_board(svg: &mut Svg, walk: &Walk<'_>, animation: &str) {
    let is_trapped = walk.ends_in_trap && walk.moves().is_empty();
    let (Point { x, y }, ink) = (walk.rules.start, if is_trapped { Ink::Alert } else { Ink::Start });
    svg.markup(format_args!(
        r##"<g clip-path="url(#board)"><circle cx=".5" cy=".5" r=".36" fill="{ink}" stroke="#fff" stroke-width=".08" transform="translate({x} {y})">{animation}</circle></g></g>"##
    ));
}
