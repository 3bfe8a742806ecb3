//! The chart of a stress test by size: a curve for each pattern, in panels that stand two abreast.

use plotters::prelude::*;

use super::chart::{Mark, Panel, short};
use super::row::{StressRow, sides};
use crate::Size;
use crate::picture::Ink;
use crate::picture::chart::{Area, Drawn, FONT, colour};
use crate::picture::scale::Scale;

/// The palette of Okabe and Ito, with grey for its yellow, which does not show on white.
pub(super) const COLOURS: [RGBColor; 8] = [
    RGBColor(0x00, 0x72, 0xB2),
    RGBColor(0xD5, 0x5E, 0x00),
    RGBColor(0x00, 0x9E, 0x73),
    RGBColor(0xE6, 0x9F, 0x00),
    RGBColor(0xCC, 0x79, 0xA7),
    RGBColor(0x56, 0xB4, 0xE9),
    RGBColor(0x00, 0x00, 0x00),
    RGBColor(0x8A, 0x91, 0x99),
];
const PANEL: (u32, u32) = (440, 320);

fn legend_width(curves: &[Vec<StressRow>]) -> u32 {
    60 + 8 * curves.iter().map(|rows| short(&rows[0].pattern).chars().count()).max().unwrap_or(0) as u32
}

/// The pixels that [`draw`] needs.
pub(super) fn size(curves: &[Vec<StressRow>], panels: &[Panel]) -> (u32, u32) {
    (2 * PANEL.0 + legend_width(curves), PANEL.1 * panels.len().div_ceil(2) as u32)
}

/// Each of `curves` has the rows of one pattern, and all have the same sizes.
pub(super) fn draw(area: &Area<'_>, curves: &[Vec<StressRow>], panels: &[Panel]) -> Drawn {
    let (grid, legend) = area.split_horizontally(2 * PANEL.0);
    for ((rows, ink), y) in curves.iter().zip(COLOURS).zip((20..).step_by(22)) {
        legend.draw(&PathElement::new([(8, y), (32, y)], ink.stroke_width(3)))?;
        legend.draw_text(&short(&rows[0].pattern), &FONT.into(), (40, y - 6))?;
    }
    let sizes: Vec<Size> = curves[0].iter().filter_map(|row| row.size).collect();
    let areas = grid.split_evenly((panels.len().div_ceil(2), 2));
    panels.iter().zip(areas).try_for_each(|(panel, area)| draw_panel(&area, panel, curves, &sizes))
}

fn draw_panel(area: &Area<'_>, (name, mark): &Panel, curves: &[Vec<StressRow>], sizes: &[Size]) -> Drawn {
    // Squares stand at their side. Other sizes have no one length, so they are spaced evenly.
    let lengths: Option<Vec<i64>> = sizes.iter().map(|size| Some(size.length()? as i64)).collect();
    let places = lengths.clone().unwrap_or_else(|| (0..sizes.len() as i64).collect());
    let label = |&x: &f64| match lengths {
        Some(_) => x.to_string(),
        None => sizes.get(x as isize as usize).map_or(String::new(), |&size| sides(size)),
    };
    let marks: Vec<Vec<Mark>> = curves.iter().map(|rows| rows.iter().map(mark).collect()).collect();
    let ((least, most), (first, last)) = (Mark::extent(&marks.concat()), (places[0], places[places.len() - 1]));
    let (room, margin) = ((most - least) / 20.0, 1 + (last - first) / 40);
    let mut chart = (ChartBuilder::on(area).margin(10).x_label_area_size(44).y_label_area_size(66))
        .build_cartesian_2d(
            Scale::whole(first - margin..last + margin, 8),
            Scale::real(least - room..most + room, 6),
        )?;
    (chart.configure_mesh().light_line_style(TRANSPARENT).bold_line_style(colour(Ink::Faint).mix(0.25)))
        .x_label_formatter(&label)
        .x_desc("size")
        .y_desc(*name)
        .label_style(FONT)
        .draw()?;
    let places: Vec<f64> = places.into_iter().map(|x| x as f64).collect();
    // The pattern that ranks first is drawn last, on top.
    for (marks, ink) in marks.iter().zip(COLOURS).rev() {
        let dots: Vec<_> = places.iter().zip(marks).map(|(&x, mark)| Some((x, mark.dot?))).collect();
        let line = |run: &[Option<(f64, f64)>]| {
            PathElement::new(run.iter().flatten().copied().collect::<Vec<_>>(), ink.stroke_width(2))
        };
        chart.draw_series(dots.split(Option::is_none).map(line))?;
        for (&x, mark) in places.iter().zip(marks) {
            // The interval of a few mazes may be vast, and would cross every other curve.
            let ends = mark.line.filter(|_| !mark.is_hollow).map(|(low, high)| [(x, low), (x, high)]);
            chart.draw_series(ends.map(|ends| PathElement::new(ends, ink)))?;
            let dot = |radius, fill: RGBColor| mark.dot.map(|y| Circle::new((x, y), radius, fill.filled()));
            chart.draw_series(dot(4, ink).into_iter().chain(dot(2, WHITE).filter(|_| mark.is_hollow)))?;
        }
    }
    Ok(())
}
