//! The chart of a stress test: how the steps spread under each pattern.

use plotters::prelude::*;

use super::report::StressReport;
use crate::Error;
use crate::draw::Ink;
use crate::draw::chart::{self, FONT, colour};

const MOST_PATTERNS: usize = 40;
const LONGEST_NAME: usize = 40;

fn steps_by_pattern(report: &StressReport) -> Result<String, Error> {
    let ranked = report.ranked();
    // The axis counts upward, and the first belongs on top.
    let shown: Vec<_> = ranked.iter().take(MOST_PATTERNS).rev().collect();
    let cut =
        if shown.len() < ranked.len() { format!(" ({} of {})", shown.len(), ranked.len()) } else { String::new() };
    let labels: Vec<String> = (shown.iter())
        .map(|figures| {
            let (name, solved) = (&figures.pattern, figures.steps.count());
            let name = if name.len() > LONGEST_NAME { format!("{}…", &name[..LONGEST_NAME]) } else { name.clone() };
            format!("{name}  ({solved} solved)")
        })
        .collect();
    let label_width = 20 + 8 * labels.iter().map(String::len).max().unwrap_or(0) as u32;
    let longest = shown.iter().filter_map(|figures| figures.steps.max()).max().unwrap_or(0);
    let size = (label_width + 640, 130 + 22 * shown.len() as u32);
    chart::render(&format!("Steps by pattern, {}{cut}", report.order()), size, |area| {
        let mut chart = ChartBuilder::on(area)
            .x_label_area_size(48)
            .y_label_area_size(label_width)
            .build_cartesian_2d(0..longest + longest / 20 + 1, -1..shown.len() as i32)?;
        chart
            .configure_mesh()
            .disable_y_mesh()
            .light_line_style(TRANSPARENT)
            .y_labels(shown.len() + 2)
            .y_label_formatter(&|&row| labels.get(row as usize).cloned().unwrap_or_default())
            .x_desc("steps (line: min to max, bar: 5th to 95th percentile, dot: median)")
            .label_style(FONT)
            .draw()?;
        for (row, figures) in (0..).zip(&shown) {
            let marks = [0, 5, 50, 95, 100].map(|percent| figures.steps.percentile(percent));
            let [Some(min), Some(low), Some(median), Some(high), Some(max)] = marks else { continue };
            let line =
                |from, to, width| PathElement::new([(from, row), (to, row)], colour(Ink::Path).stroke_width(width));
            chart.draw_series([line(min, max, 1), line(low, high, 9)])?;
            chart.draw_series([Circle::new((median, row), 5, colour(Ink::Goal).filled())])?;
        }
        Ok(())
    })
}

impl StressReport {
    /// An SVG chart of the steps by pattern.
    pub fn chart(&self) -> Result<String, Error> {
        steps_by_pattern(self)
    }
}
