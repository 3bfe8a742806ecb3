//! The static way beside the shifting walk, which is animated. Each tile has key frames only where it moves.

use super::Walk;
use crate::Error;
use crate::draw::Ink;
use crate::draw::svg::{Anchor, Svg};
use crate::maze::grid::Point;
use crate::maze::replay::Replay;
use crate::maze::shift::{Axis, Shift};
use crate::maze::tile::{TILES, Way};
use crate::size::Size;

const MARGIN: f64 = 16.0;
const CAPTION_HEIGHT: f64 = 40.0;
const SECONDS_A_STEP: f64 = 0.6;
/// The pause before the first step and after the last, in steps.
const PAUSE: f64 = 2.0;

pub(super) fn picture(fixed: &Walk<'_>, shifting: &Walk<'_>) -> Result<String, Error> {
    let (columns, rows) = (fixed.grid.size.width as f64, fixed.grid.size.height as f64);
    let scale = (420.0 / columns.max(rows)).clamp(8.0, 48.0).floor();
    let panel = (columns * scale).max(170.0) + 2.0 * MARGIN;
    let title = format!("A maze under the pattern {}", shifting.rules.pattern);
    let mut svg = Svg::new(2.0 * panel, CAPTION_HEIGHT + rows * scale + MARGIN, &title);
    svg.markup(format_args!(r#"<defs><clipPath id="board"><rect width="{columns}" height="{rows}"/></clipPath>"#));
    for tile in TILES {
        let arm = |way: Way| ["M.5 .5H0", "M.5 .5H1", "M.5 .5V0", "M.5 .5V1"][way as usize];
        let arms: String = Way::ALL.into_iter().filter(|way| tile & way.bit() != 0).map(arm).collect();
        svg.markup(format_args!(r#"<path id="t{tile}" d="{arms}M.37 .5h.26"/>"#));
    }
    svg.markup("</defs>");
    for (left, walk, animated) in [(MARGIN, fixed, false), (panel + MARGIN, shifting, true)] {
        svg.text((left, CAPTION_HEIGHT / 2.0), Anchor::Start, 16.0, Ink::Plain, &walk.caption());
        svg.markup(format_args!(r#"<g transform="translate({left} {CAPTION_HEIGHT}) scale({scale})">"#));
        draw_board(&mut svg, walk, animated && !walk.moves().is_empty())?;
        svg.markup("</g>");
    }
    Ok(svg.finish())
}

/// Where something is at each time, which counts in steps. It glides from one key frame to the next.
#[derive(Clone)]
struct Track(Vec<(f64, [f64; 2])>);

fn place(at: Point) -> [f64; 2] {
    [at.x as f64, at.y as f64]
}

impl Track {
    /// Glides between two times. It jumps to `from` first, if it is elsewhere.
    fn glide(&mut self, [begin, end]: [f64; 2], from: [f64; 2], to: [f64; 2]) {
        let (_, last) = self.0[self.0.len() - 1];
        self.0.extend([(begin, last), (begin, from), (end, to)]);
        self.0.dedup();
    }

    /// What wraps round enters from beyond the edge.
    fn ride(&mut self, times: [f64; 2], shift: Shift, to: Point) {
        let mut from = place(to);
        from[usize::from(shift.axis == Axis::Column)] += shift.stride as f64 * if shift.forward { -1.0 } else { 1.0 };
        self.glide(times, from, place(to));
    }
}

/// All that happens in a walk.
struct Film {
    steps: f64,
    walker: Track,
    tiles: Vec<Track>,
    /// When the walker first stands on each tile.
    trodden: Vec<Option<f64>>,
}

impl Film {
    fn shoot(walk: &Walk<'_>) -> Result<Self, Error> {
        let mut replay = Replay::new(walk.grid, walk.rules);
        let Size { width, height } = replay.size;
        let resting = |at: Point| Track(vec![(-PAUSE, place(at))]);
        let tiles: Vec<_> = (0..width * height).map(|n| resting(Point { x: n % width, y: n / width })).collect();
        let (steps, trodden) = (walk.moves().len() as f64, vec![None; tiles.len()]);
        let mut film = Self { steps, walker: resting(replay.walker), tiles, trodden };
        film.trodden[replay.tile_number(replay.walker)] = Some(0.0);
        let mut layout = replay.layout.clone();
        for letter in walk.moves().chars() {
            let (time, from) = (replay.steps as f64, replay.walker);
            let step = replay.step(letter)?;
            film.walker.glide([time, time + 0.5], place(from), place(step.moved_to));
            film.trodden[replay.tile_number(replay.walker)].get_or_insert(time + 0.5);
            let mut walker = step.moved_to;
            for (n, &shift) in step.shifts.iter().enumerate() {
                let times = [n, n + 1].map(|n| time + 0.5 + 0.5 * n as f64 / step.shifts.len() as f64);
                shift.apply(&mut layout, replay.size);
                walker = shift.carry(walker, replay.size);
                for at in shift.squares(replay.size) {
                    film.tiles[layout[at.index(replay.size)] as usize].ride(times, shift, at);
                    if at == walker {
                        film.walker.ride(times, shift, at);
                    }
                }
            }
        }
        Ok(film)
    }

    /// The attributes that play `values` at `times`, over and over.
    fn timing(&self, times: impl Iterator<Item = f64>, values: &[String]) -> String {
        let length = self.steps + 2.0 * PAUSE;
        let times: Vec<_> = times.map(|time| (((time + PAUSE) / length * 1e5).round() / 1e5).to_string()).collect();
        let (seconds, times, values) = (length * SECONDS_A_STEP, times.join(";"), values.join(";"));
        format!(r#"dur="{seconds:.1}s" repeatCount="indefinite" keyTimes="{times}" values="{values}""#)
    }

    fn motion(&self, Track(frames): &Track) -> String {
        let [_, .., (_, last)] = frames[..] else { return String::new() };
        let frames = [&frames[..], &[(self.steps + PAUSE, last)]].concat();
        let values: Vec<_> = frames.iter().map(|(_, [x, y])| format!("{x} {y}")).collect();
        let timing = self.timing(frames.iter().map(|&(time, _)| time), &values);
        format!(r#"<animateTransform attributeName="transform" type="translate" {timing}/>"#)
    }

    fn colouring(&self, time: f64) -> String {
        let timing = self.timing([-PAUSE, time].into_iter(), &[Ink::Faint.to_string(), Ink::Path.to_string()]);
        format!(r#"<animate attributeName="stroke" calcMode="discrete" {timing}/>"#)
    }
}

/// One unit is a tile.
fn draw_board(svg: &mut Svg, walk: &Walk<'_>, animated: bool) -> Result<(), Error> {
    let (film, Size { width, height }) = (Film::shoot(walk)?, walk.grid.size);
    let (Point { x, y }, start) = (walk.rules.exit(walk.grid.size), walk.rules.start);
    svg.markup(format_args!(r##"<rect width="{width}" height="{height}" fill="#f4f5f7"/>"##));
    svg.markup(format_args!(r#"<rect x="{x}" y="{y}" width="1" height="1" fill="{}"/>"#, Ink::Goal));
    svg.markup(format_args!(r#"<g clip-path="url(#board)" stroke="{}" stroke-width=".26">"#, Ink::Faint));
    for ((tile, track), trodden) in walk.grid.tiles().into_iter().zip(&film.tiles).zip(&film.trodden) {
        let (_, [x, y]) = track.0[0];
        // A viewer that cannot animate shows the tiles that the walk will use.
        let stroke = trodden.map_or(String::new(), |_| format!(r#" stroke="{}""#, Ink::Path));
        let colouring = || trodden.map_or(String::new(), |time| film.colouring(time));
        let animation = if animated { film.motion(track) + &colouring() } else { String::new() };
        svg.markup(format_args!(r##"<use href="#t{tile}" transform="translate({x} {y})"{stroke}>{animation}</use>"##));
    }
    svg.markup(format_args!(
        r##"<circle cx=".5" cy=".5" r=".36" fill="{}" stroke="#fff" stroke-width=".08" transform="translate({} {})">{}</circle></g>"##,
        Ink::Start,
        start.x,
        start.y,
        if animated { film.motion(&film.walker) } else { String::new() }
    ));
    Ok(())
}
