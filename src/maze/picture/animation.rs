//! The key frames of a shifting walk, as SMIL. Each tile has key frames only where it moves.

use super::Walk;
use crate::Error;
use crate::maze::model::{Axis, Point, Shift};
use crate::picture::Ink;

const SECONDS_A_STEP: f64 = 0.6;
/// The pause before the first step, and the one after the last in which the route is shown, in steps.
const LEAD_IN: f64 = 2.0;
const LEAD_OUT: f64 = 6.0;

/// Where something is at each time, which counts in steps. It glides from one key frame to the next.
struct KeyFrames(Vec<(f64, [f64; 2])>);

fn place(at: Point) -> [f64; 2] {
    [at.x as f64, at.y as f64]
}

impl KeyFrames {
    fn resting(at: Point) -> Self {
        Self(vec![(-LEAD_IN, place(at))])
    }

    /// Glides between two times. It jumps to `from` first, if it is elsewhere.
    fn glide(&mut self, [begin, end]: [f64; 2], from: [f64; 2], to: [f64; 2]) {
        let (_, last) = self.0[self.0.len() - 1];
        for frame in [(begin, last), (begin, from), (end, to)] {
            if self.0.last() != Some(&frame) {
                self.0.push(frame);
            }
        }
    }

    /// What wraps round enters from beyond the edge.
    fn carry(&mut self, times: [f64; 2], shift: Shift, to: Point) {
        let mut from = place(to);
        from[usize::from(shift.axis == Axis::Column)] += shift.stride as f64 * if shift.forward { -1.0 } else { 1.0 };
        self.glide(times, from, place(to));
    }
}

/// All that happens in a walk. A move takes the first half of a step, and its shifts share the second.
pub(super) struct Animation {
    steps: f64,
    walker: KeyFrames,
    /// The key frames of the tiles, in the order in which the tiles lie at the start.
    tiles: Vec<KeyFrames>,
    /// When the walker first stands on each tile.
    trodden: Vec<Option<f64>>,
}

impl Animation {
    pub fn of(walk: &Walk<'_>) -> Result<Self, Error> {
        let (mut replay, size) = (walk.replay(), walk.grid.size);
        let mut tiles: Vec<_> =
            (0..size.width * size.height).map(|n| KeyFrames::resting(Point::nth(n, size))).collect();
        let (mut walker, mut trodden) = (KeyFrames::resting(replay.walker), vec![None; tiles.len()]);
        let mut layout = replay.layout.clone();
        trodden[replay.tile_number(replay.walker)] = Some(0.0);
        for letter in walk.moves().chars() {
            let (time, from) = (replay.steps as f64, replay.walker);
            let step = replay.step(letter)?;
            let mut standing = step.moved_to;
            walker.glide([time, time + 0.5], place(from), place(standing));
            trodden[replay.tile_number(replay.walker)].get_or_insert(time + 0.5);
            for (n, &shift) in step.shifts.iter().enumerate() {
                let times = [n, n + 1].map(|n| time + 0.5 + 0.5 * n as f64 / step.shifts.len() as f64);
                shift.apply(&mut layout, size);
                standing = shift.carry(standing, size);
                for at in shift.squares(size) {
                    tiles[layout[at.index(size)] as usize].carry(times, shift, at);
                    if at == standing {
                        walker.carry(times, shift, at);
                    }
                }
            }
        }
        Ok(Self { steps: replay.steps as f64, walker, tiles, trodden })
    }

    /// What moves the walker.
    pub fn of_walker(&self) -> String {
        self.motion(&self.walker)
    }

    /// The SVG that moves tile `number`, and colours it once it is trodden.
    pub fn of_tile(&self, number: usize) -> String {
        let colouring = self.trodden[number].map(|time| self.change("stroke", time, [Ink::Faint, Ink::Path]));
        self.motion(&self.tiles[number]) + &colouring.unwrap_or_default()
    }

    /// The SVG that gives the first opacity while the walk is under way, and the second after it.
    pub fn fading(&self, opacities: [f64; 2]) -> String {
        self.change("opacity", self.steps + 1.0, opacities)
    }

    /// The attributes that play `values` at `times`, over and over.
    fn timing(&self, times: impl Iterator<Item = f64>, values: &[String]) -> String {
        let length = LEAD_IN + self.steps + LEAD_OUT;
        let times: Vec<_> = times.map(|time| (((time + LEAD_IN) / length * 1e5).round() / 1e5).to_string()).collect();
        let (seconds, times, values) = (length * SECONDS_A_STEP, times.join(";"), values.join(";"));
        format!(r#"dur="{seconds:.1}s" repeatCount="indefinite" keyTimes="{times}" values="{values}""#)
    }

    fn motion(&self, KeyFrames(frames): &KeyFrames) -> String {
        let [_, .., (_, last)] = frames[..] else { return String::new() };
        let frames = [&frames[..], &[(self.steps + LEAD_OUT, last)]].concat();
        let values: Vec<_> = frames.iter().map(|(_, [x, y])| format!("{x} {y}")).collect();
        let timing = self.timing(frames.iter().map(|&(time, _)| time), &values);
        format!(r#"<animateTransform attributeName="transform" type="translate" {timing}/>"#)
    }

    fn change(&self, attribute: &str, time: f64, values: [impl ToString; 2]) -> String {
        let timing = self.timing([-LEAD_IN, time].into_iter(), &values.map(|value| value.to_string()));
        format!(r#"<animate attributeName="{attribute}" calcMode="discrete" {timing}/>"#)
    }
}
