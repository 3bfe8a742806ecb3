//! One board of a picture, and the timing of its animation.

use crate::golem::model::{Cell, Ground, Level, Piece, Position};
use crate::golem::parse::notation::column_name;
use crate::picture::Ink;
use crate::picture::svg::{Anchor, Svg};

pub(super) struct Panel<'a> {
    pub level: &'a Level,
    /// The side of one square.
    pub side: f64,
    pub left: f64,
    pub top: f64,
}

impl Panel<'_> {
    fn centre(&self, cell: Cell) -> (f64, f64) {
        let (column, row) = self.level.place(cell);
        (self.left + self.side * (column as f64 + 0.5), self.top + self.side * (row as f64 + 0.5))
    }

    /// The squares with their labels, and `title` beneath.
    pub fn board(&self, svg: &mut Svg, title: &str) {
        let (level, side) = (self.level, self.side);
        let away = side / 2.0 + 12.0;
        for column in 0..level.width() {
            let (x, y) = self.centre(column);
            svg.text((x, y - away), Anchor::Middle, 14.0, Ink::Faint, &column_name(column));
        }
        for row in 0..level.height() {
            let (x, y) = self.centre(row * level.width());
            svg.text((x - away, y), Anchor::Middle, 14.0, Ink::Faint, &(row + 1).to_string());
        }
        for (cell, &ground) in level.ground.iter().enumerate().filter(|&(_, &ground)| ground != Ground::Gap) {
            let ((x, y), size) = (self.centre(cell), side * 0.92);
            let (ink, opacity) = if ground == Ground::Goal { (Ink::Goal, 0.85) } else { (Ink::Faint, 0.25) };
            svg.markup(format_args!(
                r#"<rect x="{:.1}" y="{:.1}" width="{size:.1}" height="{size:.1}" rx="3" fill="{ink}" opacity="{opacity}"/>"#,
                x - size / 2.0,
                y - size / 2.0
            ));
        }
        if !title.is_empty() {
            let below = (self.left + side * level.width() as f64 / 2.0, self.top + side * level.height() as f64 + 14.0);
            svg.text(below, Anchor::Middle, 14.0, Ink::Plain, title);
        }
    }

    /// The pieces at the first of `positions`, going through the others in time.
    pub fn pieces(&self, svg: &mut Svg, positions: &[Position], timeline: Timeline) {
        for (golem, &(kind, _)) in positions[0].golems.iter().enumerate() {
            self.piece(svg, Piece::Golem(kind), positions.iter().map(|position| position.golems[golem].1), timeline);
        }
        self.piece(svg, Piece::Player, positions.iter().map(|position| position.player), timeline);
    }

    fn piece(&self, svg: &mut Svg, piece: Piece, cells: impl Iterator<Item = Cell>, timeline: Timeline) {
        let half = self.side * 0.29;
        let (ink, corner) = if piece == Piece::Player { (Ink::Start, half) } else { (Ink::Path, half / 3.0) };
        let places: Vec<String> = cells.map(|cell| self.centre(cell)).map(|(x, y)| format!("{x:.1} {y:.1}")).collect();
        svg.markup(format_args!(
            r##"<g transform="translate({})"><rect x="-{half:.1}" y="-{half:.1}" width="{whole:.1}" height="{whole:.1}" rx="{corner:.1}" fill="{ink}"/><text dy=".35em" text-anchor="middle" font-size="{:.1}" font-weight="bold" fill="#fff">{}</text>{}</g>"##,
            places[0],
            self.side * 0.38,
            piece.letter(),
            timeline.journey(&places),
            whole = 2.0 * half,
        ));
    }

    /// The golems' tracks through `positions`, the pieces at the last, and the player's moves, numbered on from `played`.
    pub fn route(&self, svg: &mut Svg, positions: &[Position], played: usize) {
        for golem in 0..positions[0].golems.len() {
            let track = || positions.iter().map(|position| self.centre(position.golems[golem].1));
            let points: Vec<String> = track().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
            let ((x, y), thickness) = (self.centre(positions[0].golems[golem].1), self.side * 0.06);
            svg.markup(format_args!(
                r#"<g opacity=".45"><circle cx="{x:.1}" cy="{y:.1}" r="{:.1}" fill="{ink}"/><polyline points="{}" fill="none" stroke="{ink}" stroke-width="{thickness:.1}" stroke-linejoin="round"/></g>"#,
                2.0 * thickness,
                points.join(" "),
                ink = Ink::Path,
            ));
        }
        self.pieces(svg, &positions[positions.len() - 1..], Timeline(0));
        let edges: Vec<_> = positions.windows(2).map(|pair| (pair[0].player, pair[1].player)).collect();
        for (number, &(from, to)) in (played + 1..).zip(&edges) {
            self.arrow(svg, (from, to), number, edges.contains(&(to, from)));
        }
    }

    /// One that is also walked the other way keeps to the right.
    fn arrow(&self, svg: &mut Svg, (from, to): (Cell, Cell), number: usize, is_two_way: bool) {
        let (from, to, aside) = (self.centre(from), self.centre(to), if is_two_way { 0.2 } else { 0.0 });
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let at = |ahead: f64, right: f64| {
            (from.0 + dx * ahead - dy * (right + aside), from.1 + dy * ahead + dx * (right + aside))
        };
        let outline = [(0.22, 0.17), (0.62, 0.17), (0.82, 0.0), (0.62, -0.17), (0.22, -0.17)];
        let points = outline.map(|(ahead, right)| at(ahead, right)).map(|(x, y)| format!("{x:.1},{y:.1}")).join(" ");
        svg.markup(format_args!(
            r##"<polygon points="{points}" fill="#fff" stroke="{}" stroke-width="2"/>"##,
            Ink::Start
        ));
        let font = self.side * if number < 100 { 0.24 } else { 0.18 };
        svg.text(at(0.46, 0.0), Anchor::Middle, font, Ink::Plain, &number.to_string());
    }
}

const SECONDS_PER_MOVE: f64 = 0.7;
/// The loop rests on the win for the time of this many moves.
const REST: usize = 3;

/// The loop for this many moves: a beat at the start, a beat for each move, and the rest.
#[derive(Clone, Copy)]
pub(super) struct Timeline(pub usize);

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
    pub fn highlight(self, n: usize) -> String {
        let [from, to] = [n + 1, n + 2].map(|beat| beat as f64 / self.beats() as f64);
        format!(
            r#"<animate attributeName="opacity" calcMode="discrete" values="0;.35;0" keyTimes="0;{from:.5};{to:.5}" {}/>"#,
            self.looping()
        )
    }
}
