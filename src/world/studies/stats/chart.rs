//! The chart of `world stats`: a grid of items by locations, coloured by how far each share is from even.

use unicode_width::UnicodeWidthStr;

use super::Stats;
use super::bias::biases;
use crate::error::{Result, ensure};
use crate::picture::Ink;
use crate::picture::svg::{Anchor, Svg, escape};
use crate::text::{counted, printable};
use crate::world::model::Id;
use crate::world::picture::shortened;

/// A larger world is cut down to the rows and columns with the strongest biases.
const MAX_LOCATIONS: usize = 60;
const MAX_ITEMS: usize = 30;
const LABEL_LETTERS: usize = 44;
const CELL: (f64, f64) = (42.0, 22.0);

/// White for an even share, and the full colour at four times or a quarter of it.
fn shade(ratio: f64) -> String {
    let strength = (ratio.log2().abs() / 2.0).min(1.0) * 0.8;
    let ink = if ratio > 1.0 { Ink::Goal } else { Ink::Path };
    let [red, green, blue] = ink.rgb().map(|full| (255.0 - (255.0 - f64::from(full)) * strength) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The first `most` that differ, in rising order, and whether there are more.
fn strongest(ids: impl Iterator<Item = Id>, most: usize) -> (Vec<Id>, bool) {
    let mut kept = Vec::new();
    for id in ids {
        match kept.binary_search(&id) {
            Ok(_) => {}
            Err(_) if kept.len() == most => return (kept, true),
            Err(at) => kept.insert(at, id),
        }
    }
    (kept, false)
}

impl Stats {
    /// An SVG chart of how often each item lands in each location. It fails if no item was placed.
    pub fn chart(&self) -> Result<String> {
        ensure!(self.counts.settings.is_none(), "the locations differ with the options, so there is nothing to chart");
        let mut biases = biases(self);
        biases.retain(|bias| self.locations[bias.location as usize].is_free);
        ensure!(!biases.is_empty(), "no item was placed, so there is nothing to chart");
        let (locations, cuts_rows) = strongest(biases.iter().map(|bias| bias.location), MAX_LOCATIONS);
        let (items, cuts_columns) = strongest(biases.iter().map(|bias| bias.item), MAX_ITEMS);
        let mut cells = vec![vec![(0, 0.0); items.len()]; locations.len()];
        for bias in &biases {
            if let (Ok(row), Ok(column)) = (locations.binary_search(&bias.location), items.binary_search(&bias.item)) {
                cells[row][column] = (bias.count, bias.expected);
            }
        }

        let label = |name: &str| shortened(&printable(name), LABEL_LETTERS);
        let rows: Vec<String> = locations.iter().map(|&at| label(self.location(at))).collect();
        let columns: Vec<String> = items.iter().map(|&item| label(self.item(item))).collect();
        let room = |labels: &[String]| labels.iter().map(|label| label.width()).max().unwrap_or(0) as f64 * 6.8;
        let (left, top) = (room(&rows) + 28.0, room(&columns) * 0.72 + 100.0);
        let width = (left + columns.len() as f64 * CELL.0 + room(&columns) * 0.72).max(600.0);
        let title = format!("Item by location, in percent of {}", counted(self.counts.placed, "placement"));
        let bottom = top + rows.len() as f64 * CELL.1;
        let mut svg = Svg::new(width, bottom + 40.0, &title);
        svg.text((16.0, 24.0), Anchor::Start, 18.0, Ink::Plain, &title);
        svg.text((16.0, 56.0), Anchor::Start, 12.0, Ink::Plain, "Against an even spread:");
        let legend = [(0.25, "¼×"), (0.5, "½×"), (1.0, "even"), (2.0, "2×"), (4.0, "4×")];
        for (n, (ratio, text)) in legend.into_iter().enumerate() {
            cell(&mut svg, (170.0 + n as f64 * CELL.0, 45.0), &shade(ratio), text, text);
        }
        for (column, name) in columns.iter().enumerate() {
            let (x, y) = (left + (column as f64 + 0.4) * CELL.0, top - 8.0);
            svg.markup(format_args!(r#"<g transform="translate({x:.1} {y:.1}) rotate(-45)">"#));
            svg.text((0.0, 0.0), Anchor::Start, 12.0, Ink::Plain, name);
            svg.markup("</g>");
        }
        for (row, (&location, name)) in locations.iter().zip(&rows).enumerate() {
            let y = top + row as f64 * CELL.1;
            svg.text((16.0, y + CELL.1 / 2.0), Anchor::Start, 12.0, Ink::Plain, name);
            for (column, &item) in items.iter().enumerate() {
                let (count, expected) = cells[row][column];
                let percent = 100.0 * count as f64 / self.counts.placed as f64;
                let (fill, text) = match expected > 0.0 {
                    true => (shade(count as f64 / expected), format!("{percent:.*}", usize::from(percent < 9.95))),
                    false => ("#e4e6e9".to_owned(), String::new()),
                };
                let note = format!("{} in {}: {count}", self.item(item), self.location(location));
                cell(&mut svg, (left + column as f64 * CELL.0, y), &fill, &text, &note);
            }
        }
        let cut = if cuts_rows || cuts_columns {
            " Only the rows and columns with the strongest biases are shown."
        } else {
            ""
        };
        svg.text(
            (16.0, bottom + 20.0),
            Anchor::Start,
            11.0,
            Ink::Faint,
            &format!("Grey: forbidden, or too rare.{cut}"),
        );
        Ok(svg.finish())
    }
}

fn cell(svg: &mut Svg, (x, y): (f64, f64), fill: &str, text: &str, note: &str) {
    let (width, height) = CELL;
    svg.markup(format_args!("<g><title>{}</title>", escape(note)));
    svg.markup(format_args!(
        r##"<rect x="{x:.1}" y="{y:.1}" width="{width}" height="{height}" fill="{fill}" stroke="#d5d8dc"/>"##
    ));
    svg.text((x + width / 2.0, y + height / 2.0), Anchor::Middle, 11.0, Ink::Plain, text);
    svg.markup("</g>");
}
