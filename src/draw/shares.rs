//! The chart of the solvable share by size.

use plotters::prelude::*;

use super::Ink;
use super::chart::{self, FONT, colour};
use crate::Error;
use crate::size::Size;

/// A size with its share, then the ends of that share's interval.
pub(crate) type Share = (Size, [f64; 3]);

/// Odd and even sizes are drawn apart, since they differ greatly. A rectangle goes by its width.
pub(crate) fn chart(shares: &[Share]) -> Result<String, Error> {
    let widths = shares.iter().map(|(size, _)| size.width as i64);
    let (Some(first), Some(last)) = (widths.clone().min(), widths.max()) else {
        return Err(Error::new("there is no valid puzzle to chart"));
    };
    let ends = shares.iter().flat_map(|(_, figures)| *figures).filter(|&figure| figure > 0.0);
    let floor = 10f64.powf(ends.fold(0.5, f64::min).log10().floor());
    let margin = 1 + (last - first) / 40;
    chart::render("Solvable share by size, with 95% intervals", (760, 460), |area| {
        let mut plot = ChartBuilder::on(area)
            .margin_top(8)
            .x_label_area_size(44)
            .y_label_area_size(76)
            .build_cartesian_2d(first - margin..last + margin, (floor..1.2).log_scale())?;
        plot.configure_mesh()
            .disable_x_mesh()
            .light_line_style(BLACK.mix(0.04))
            .x_desc("size")
            .y_desc("share (log scale)")
            .y_label_formatter(&|share| format!("{}%", (share * 1e12).round() / 1e10))
            .label_style(FONT)
            .draw()?;
        for (parity, name, ink) in [(1, "odd sizes", Ink::Path), (0, "even sizes", Ink::Alert)] {
            let series = shares.iter().filter(|(size, _)| size.width % 2 == parity);
            let series: Vec<(i64, [f64; 3])> = series.map(|&(size, figures)| (size.width as i64, figures)).collect();
            if series.is_empty() {
                continue;
            }
            // A share of 0 has no place on this scale, and shows as its interval alone.
            let points = series.iter().map(|&(x, [share, ..])| (x, share)).filter(|&(_, share)| share > 0.0);
            let line = colour(ink).stroke_width(2);
            let interval =
                |&(x, [_, low, high]): &(i64, [f64; 3])| PathElement::new([(x, low.max(floor)), (x, high)], line);
            plot.draw_series(series.iter().map(interval))?;
            plot.draw_series(points.clone().map(|point| Circle::new(point, 3, colour(ink).filled())))?;
            plot.draw_series(LineSeries::new(points, colour(ink)))?
                .label(name)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], line));
        }
        plot.configure_series_labels()
            .position(SeriesLabelPosition::LowerLeft)
            .background_style(WHITE)
            .label_font(FONT)
            .draw()
    })
}
