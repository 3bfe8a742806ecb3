//! Charts of named lines. The legend stands under the plot, since a name may be a whole command.

use plotters::prelude::*;

use super::Ink;
use super::chart::{Area, Drawn, FONT, Panel, colour, stack_of_height};
use super::scale::{Scale, round_step};
use crate::error::Result;
use crate::sort::sort_by;
use crate::text::printable;

/// The height of one row of the legend.
const LEGEND_ROW: u32 = 20;

/// An axis, by what it measures. Each has its name.
#[derive(Clone, Copy)]
pub(crate) enum Axis {
    /// Times, always on a log scale.
    Seconds(&'static str),
    /// Whole numbers from the least to the greatest, on a log scale if they are far apart.
    Span(&'static str),
    /// Amounts from 0, or on a log scale if they are far apart.
    Amount(&'static str),
    /// Whole numbers from 0.
    Tally(&'static str),
}

pub(crate) struct Series {
    name: String,
    points: Vec<(f64, f64)>,
    is_marked: bool,
}

impl Series {
    /// A line through `points`, in their order.
    pub fn plain(name: String, points: Vec<(f64, f64)>) -> Self {
        Self { name, points, is_marked: false }
    }

    /// A line from left to right, with a mark at each of `points`.
    pub fn marked(name: String, mut points: Vec<(f64, f64)>) -> Self {
        sort_by(&mut points, |a, b| a.0.total_cmp(&b.0));
        Self { name, points, is_marked: true }
    }
}

pub(crate) struct Chart {
    pub title: String,
    /// Across, then up.
    pub axes: [Axis; 2],
    pub series: Vec<Series>,
}

/// An SVG picture of the `charts` that have a point, one above another. At least one has.
pub(crate) fn render(mut charts: Vec<Chart>) -> Result<String> {
    charts.retain(|chart| chart.series.iter().any(|series| !series.points.is_empty()));
    let legend = charts.iter().map(Chart::legend_height).max().unwrap_or(0);
    let height = legend + if charts.len() == 1 { 440 } else { 320 };
    let panel =
        |chart: Chart| Panel { title: shortened(&chart.title, 68), draw: Box::new(move |area| chart.draw(area)) };
    stack_of_height(&charts.into_iter().map(panel).collect::<Vec<_>>(), height)
}

/// `text` within `most` characters. It loses its middle, since commands and paths differ at either end.
fn shortened(text: &str, most: usize) -> String {
    let mut letters: Vec<char> = printable(text).chars().collect();
    if letters.len() > most {
        letters.splice(most / 2..=letters.len() - most / 2, ['…']);
    }
    letters.into_iter().collect()
}

/// `value` in the greatest of `units` that it reaches. Each of those is a thousand times the one before.
fn in_units(value: f64, units: [&str; 4]) -> String {
    let unit = ((value * 1.000_001).log10() / 3.0).clamp(0.0, 3.0) as usize;
    format!("{}{}", (value / 1000f64.powi(unit as i32)) as f32, units[unit])
}

impl Axis {
    /// The scale for `values`, its caption, and the function that places a value on it.
    fn fit(self, values: Vec<f64>) -> (Scale, String, fn(f64) -> f64) {
        let (least, most) = (values.iter().copied().fold(f64::MAX, f64::min), values.into_iter().fold(0.0, f64::max));
        let label = |value: f64| match self {
            Self::Seconds(_) => in_units(value * 1e9, [" ns", " µs", " ms", " s"]),
            _ if most < 1e4 => (value as f32).to_string(),
            _ => in_units(value, ["", "k", "M", "G"]),
        };
        let (name, is_log, from) = match self {
            Self::Seconds(name) => (name, true, least),
            Self::Span(name) => (name, most > 50.0 * least, least),
            Self::Amount(name) => (name, most > 20.0 * least || most < 4.0, 0.0),
            Self::Tally(name) => (name, false, 0.0),
        };
        if is_log {
            let (least, most) = (least.log10(), most.log10());
            let margin = ((most - least) / 25.0).max((1.0 - most + least) / 2.0);
            let mark = |digit, power| label(f64::from(digit) * 10f64.powi(power as i32));
            let scale = Scale::logarithmic(least - margin..most + margin, &mark);
            return (scale, format!("{name} (log scale)"), f64::log10);
        }
        let (step, margin) = (round_step((most - from) / 10.0), ((most - from) / 25.0).max(0.1));
        let range = if from == 0.0 { 0.0 } else { from - margin }..most + margin;
        let marks = (from as u64 / step..=range.end as u64 / step).map(|n| (n * step) as f64);
        let marks = marks.filter(|at| range.contains(at)).map(|at| (at, label(at))).collect();
        (Scale::new(range, marks), name.to_owned(), |value| value)
    }
}

/// The colour and the mark of a series. Six colours and five marks give thirty pairs.
fn style(number: usize) -> (RGBColor, Vec<(i32, i32)>) {
    let inks = [Ink::Path, Ink::Alert, Ink::Start, Ink::Goal, Ink::Plain, Ink::Faint];
    let marks: [&[(i32, i32)]; 5] = [
        &[(-4, -4), (4, -4), (4, 4), (-4, 4)],
        &[(0, -6), (5, 4), (-5, 4)],
        &[(0, -6), (6, 0), (0, 6), (-6, 0)],
        &[(0, 6), (5, -4), (-5, -4)],
        &[(6, 0), (-4, 5), (-4, -5)],
    ];
    (colour(inks[number % inks.len()]), marks[number % marks.len()].to_vec())
}

impl Chart {
    /// Long names need a row each.
    fn legend_columns(&self) -> usize {
        let longest = self.series.iter().map(|series| series.name.chars().count()).max().unwrap_or(0);
        (76 / (longest + 6)).max(1)
    }

    fn legend_height(&self) -> u32 {
        self.series.len().div_ceil(self.legend_columns()) as u32 * LEGEND_ROW
    }

    fn draw(&self, area: &Area<'_>) -> Drawn {
        let (xs, ys) = self.series.iter().flat_map(|series| series.points.iter().copied()).unzip();
        let (across, across_name, x) = self.axes[0].fit(xs);
        let (up, up_name, y) = self.axes[1].fit(ys);
        let (upper, legend) = area.split_vertically(area.dim_in_pixel().1 - self.legend_height());
        let mut plot = ChartBuilder::on(&upper)
            .margin_top(8)
            .margin_bottom(8)
            .x_label_area_size(44)
            .y_label_area_size(84)
            .build_cartesian_2d(across, up)?;
        plot.configure_mesh().x_desc(across_name).y_desc(up_name).label_style(FONT).draw()?;
        let columns = self.legend_columns();
        for (number, series) in self.series.iter().enumerate() {
            let (ink, mark) = style(number);
            let mark = Some(mark).filter(|_| series.is_marked);
            let placed: Vec<_> = series.points.iter().map(|point| (x(point.0), y(point.1))).collect();
            plot.draw_series([PathElement::new(placed.clone(), ink.stroke_width(2))])?;
            let key =
                (84 + (number % columns * 640 / columns) as i32, (number / columns) as i32 * LEGEND_ROW as i32 + 10);
            legend.draw(&PathElement::new([key, (key.0 + 24, key.1)], ink.stroke_width(2)))?;
            legend.draw(&Text::new(shortened(&series.name, 80), (key.0 + 30, key.1 - 6), FONT))?;
            if let Some(mark) = mark {
                let shape = || Polygon::new(mark.clone(), ink.filled());
                plot.draw_series(placed.into_iter().map(|point| EmptyElement::at(point) + shape()))?;
                legend.draw(&(EmptyElement::at((key.0 + 12, key.1)) + shape()))?;
            }
        }
        Ok(())
    }
}
