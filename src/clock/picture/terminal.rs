//! The dial as lines of text.

use super::Dial;
use crate::picture::{Ink, Pen};
use crate::sort::sort_by;

impl Dial<'_> {
    pub fn lines(&self, pen: Pen) -> String {
        let cell = |(at, value)| {
            let turn = self.path.iter().position(|&visited| visited == at);
            let mark = if self.is_in_proof(at) { "*" } else { "" };
            let mark = turn.map_or(mark.to_owned(), |turn| format!("({})", turn + 1));
            format!("{}:{value}{mark}", self.labels.name(at))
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
            sort_by(&mut spots, Ord::cmp);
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
        format!("{text}\n\n{}\n{}\n", pen.paint(Ink::Faint, legend), pen.paint(ink, self.caption))
    }
}
