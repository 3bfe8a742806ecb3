//! The chart of a stress test: a line for each row of the report, through panels that stand side by side.

use plotters::prelude::*;

use super::curves;
use super::report::StressReport;
use super::row::{Comparison, FEW_MAZES, Safety, StressRow, share, sides};
use crate::picture::Ink;
use crate::picture::chart::{self, Area, Drawn, FONT, colour};
use crate::picture::scale::Scale;
use crate::{Error, printable};

const MOST_ROWS: usize = 40;
const LONGEST_NAME: usize = 40;
const PANEL_WIDTH: u32 = 270;

/// What a panel shows of one row.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    pub dot: Option<f64>,
    pub is_hollow: bool,
    pub line: Option<(f64, f64)>,
    bar: Option<(f64, f64)>,
}

impl Mark {
    fn estimate(dot: Option<f64>, low: Option<f64>, high: Option<f64>, is_hollow: bool) -> Self {
        Self { dot, is_hollow, line: low.zip(high), bar: None }
    }

    /// A share with the ends of its interval.
    fn percent(shares: [Option<f64>; 3], is_hollow: bool) -> Self {
        let [share, low, high] = shares.map(|share| Some(100.0 * share?));
        Self::estimate(share, low, high, is_hollow)
    }

    fn spread(figures: [Option<u64>; 4], is_hollow: bool) -> Self {
        let [min, median, p95, max] = figures.map(|steps| Some(steps? as f64));
        Self { bar: median.zip(p95), ..Self::estimate(median, min, max, is_hollow) }
    }

    /// The least and the most that an axis must show of `marks`. The interval of a few mazes may be vast, so it runs
    /// off the panel and leaves the others readable.
    pub fn extent(marks: &[Self]) -> (f64, f64) {
        let lines = marks.iter().filter(|mark| !mark.is_hollow || mark.bar.is_some()).filter_map(|mark| mark.line);
        let values = lines.flat_map(<[f64; 2]>::from).chain(marks.iter().filter_map(|mark| mark.dot));
        values.fold((0f64, 1f64), |(least, most), value| (least.min(value), most.max(value)))
    }
}

/// A panel's name, and what it shows of a row.
pub(super) type Panel = (&'static str, fn(&StressRow) -> Mark);

const SHARE: Panel =
    ("% solvable, with 95% interval", |row| Mark::percent([row.share, row.share_low, row.share_high], false));
const MEAN: Panel =
    ("mean steps, with 95% interval", |row| Mark::estimate(row.mean, row.mean_low, row.mean_high, row.rests_on_few()));
const STEPS: Panel =
    ("steps: min, median, p95, max", |row| Mark::spread([row.min, row.median, row.p95, row.max], row.rests_on_few()));
const DIFFERENCE: Panel = ("steps more than the baseline", |row| {
    let mark = |c: Comparison| Mark::estimate(c.difference, c.difference_low, c.difference_high, c.rests_on_few());
    row.comparison.map(mark).unwrap_or_default()
});
const SAFE: Panel = ("% safe, of the solved mazes", |row| {
    let mark = |s: Safety| Mark::percent(share(s.safe, s.trapped, s.trap_unknown), row.rests_on_few());
    row.safety.map(mark).unwrap_or_default()
});
const TRAPS: Panel = ("first trap: min, median, p95, max", |row| {
    let mark = |s: Safety| Mark::spread([s.trap_min, s.trap_median, s.trap_p95, s.trap_max], s.rests_on_few());
    row.safety.map(mark).unwrap_or_default()
});
const MEDIAN_TRAP: Panel = ("median steps to the first trap", |row| Mark { line: None, bar: None, ..TRAPS.1(row) });

impl StressReport {
    /// An SVG chart of the solvable share, the steps, and any traps and differences from a baseline.
    ///
    /// It has a line for each of the 40 patterns that rank first. A report of several sizes has a curve against size
    /// for each of the first 8 instead.
    pub fn chart(&self) -> Result<String, Error> {
        let has_curves = self.patterns.first().is_some_and(|first| first.sizes.len() > 1);
        let (traps, trap_steps) = (self.view.traps, if has_curves { MEDIAN_TRAP } else { TRAPS });
        let panels = [
            (SHARE, true),
            (MEAN, true),
            (STEPS, !has_curves),
            (SAFE, traps),
            (trap_steps, traps),
            (DIFFERENCE, self.view.baseline.is_some()),
        ];
        let panels: Vec<Panel> = panels.into_iter().filter_map(|(panel, is_shown)| is_shown.then_some(panel)).collect();
        if has_curves {
            let curves = self.curves(curves::COLOURS.len());
            let draw = |area: &Area<'_>| curves::draw(area, &curves, &panels);
            return self.framed(curves.len(), &curves.concat(), &panels, curves::size(&curves, &panels), &draw);
        }
        let mut rows: Vec<_> = self.ranked().take(MOST_ROWS).collect();
        // The axis counts upward, and the first belongs on top.
        rows.reverse();
        let labels: Vec<String> = rows.iter().map(label).collect();
        let label_width = 20 + 8 * labels.iter().map(|label| label.chars().count()).max().unwrap_or(0) as u32;
        let size = (label_width + PANEL_WIDTH * panels.len() as u32, 80 + 22 * rows.len() as u32);
        self.framed(rows.len(), &rows, &panels, size, &|area| {
            let mut rest = area.clone();
            for (n, (name, mark)) in panels.iter().enumerate() {
                let label_width = if n == 0 { label_width } else { 0 };
                let (own, others) = rest.split_horizontally(label_width + PANEL_WIDTH);
                draw_panel(&own, name, &rows.iter().map(mark).collect::<Vec<_>>(), &labels, label_width)?;
                rest = others;
            }
            Ok(())
        })
    }

    /// Puts the title, the corpus and the rules above what `draw` makes of `rows`, which are of so many `patterns`.
    fn framed(
        &self,
        patterns: usize,
        rows: &[StressRow],
        panels: &[Panel],
        (width, height): (u32, u32),
        draw: &dyn Fn(&Area<'_>) -> Drawn,
    ) -> Result<String, Error> {
        let total = self.patterns.len();
        let cut = if patterns < total { format!(" ({patterns} of {total})") } else { String::new() };
        let against = self.view.baseline.as_ref().map_or(String::new(), |name| format!(", against {}", short(name)));
        let mut notes: Vec<String> = self.view.setup.lines().map(|line| shortened(line, width as usize / 7)).collect();
        notes.extend(self.is_partial.then(|| "The run was stopped, so only the first mazes are counted.".to_owned()));
        if rows.iter().any(|row| panels.iter().any(|(_, mark)| mark(row).is_hollow)) {
            notes.push(format!("A hollow dot rests on fewer than {FEW_MAZES} mazes."));
        }
        let notes_height = 12 + 18 * notes.len() as u32;
        let title = format!("Patterns {}{cut}{against}", self.ranking());
        chart::render(&title, (28 + width, 50 + notes_height + height), |area| {
            let (top, rest) = area.split_vertically(notes_height);
            for (n, note) in (0..).zip(&notes) {
                top.draw_text(note, &(FONT.0, 14).into(), (8, 6 + 18 * n))?;
            }
            draw(&rest)
        })
    }
}

pub(super) fn short(pattern: &str) -> String {
    shortened(pattern, LONGEST_NAME)
}

fn shortened(text: &str, most: usize) -> String {
    printable(text).chars().take(most).chain(text.chars().nth(most).map(|_| '…')).collect()
}

fn label(row: &StressRow) -> String {
    let size = row.size.map_or(String::new(), |size| format!(" on {}", sides(size)));
    format!("{}{size}  ({} solved)", short(&row.pattern), row.solved)
}

fn draw_panel(area: &Area<'_>, name: &str, marks: &[Mark], labels: &[String], label_width: u32) -> Drawn {
    let (least, most) = Mark::extent(marks);
    let (room, rows) = ((most - least) / 20.0, marks.len() as i64);
    let mut chart = ChartBuilder::on(area)
        .margin_right(24)
        .x_label_area_size(48)
        .y_label_area_size(label_width)
        .build_cartesian_2d(Scale::real(least - room..most + room, 5), Scale::whole(-1..rows, marks.len() + 2))?;
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .bold_line_style(colour(Ink::Faint).mix(0.25))
        .y_label_formatter(&|&row| labels.get(row as isize as usize).cloned().unwrap_or_default())
        .x_desc(name)
        .label_style(FONT)
        .draw()?;
    chart.draw_series([PathElement::new([(0.0, -1.0), (0.0, rows as f64)], colour(Ink::Faint))])?;
    for (row, mark) in (0..).map(f64::from).zip(marks) {
        let line = |ends: Option<(f64, f64)>, width| {
            let ends = <[f64; 2]>::from(ends?).map(|x| (x.clamp(least - room, most + room), row));
            Some(PathElement::new(ends, colour(Ink::Path).stroke_width(width)))
        };
        chart.draw_series([line(mark.line, 2), line(mark.bar, 8)].into_iter().flatten())?;
        // Taller than the dot, so that a narrow interval shows.
        let end = |x| EmptyElement::at((x, row)) + PathElement::new([(0, -7), (0, 7)], colour(Ink::Path));
        let ends = mark.line.into_iter().flat_map(<[f64; 2]>::from).filter(|x| (least - room..most + room).contains(x));
        chart.draw_series(ends.map(end))?;
        let dot = |radius, fill: RGBColor| mark.dot.map(|x| Circle::new((x, row), radius, fill.filled()));
        chart.draw_series(dot(4, colour(Ink::Goal)).into_iter().chain(dot(2, WHITE).filter(|_| mark.is_hollow)))?;
    }
    Ok(())
}
