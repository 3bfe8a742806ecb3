//! The histogram of puzzles by their number of solutions.

use plotters::prelude::*;

use super::Ink;
use super::chart::{Area, Drawn, FONT, Panel, colour, plot};
use super::scale::{Scale, round_step};
use crate::BigUint;

const MOST_BARS: u64 = 200;

/// How counts are gathered into bars. Bar 0 is always the count 0.
#[derive(Clone, Copy)]
enum Bars {
    EachCount,
    /// Each bar spans this many doublings.
    Doublings(u64),
}

impl Bars {
    fn of(self, count: &BigUint) -> usize {
        match self {
            Self::EachCount => usize::try_from(count).unwrap_or(0),
            Self::Doublings(bits) => count.bits().div_ceil(bits) as usize,
        }
    }

    /// The least count of a bar.
    fn label(self, bar: u64) -> String {
        match self {
            Self::Doublings(bits) if bar > 0 => match (bar - 1) * bits {
                power @ ..14 => (1 << power).to_string(),
                power => format!("2^{power}"),
            },
            _ => bar.to_string(),
        }
    }
}

/// `histogram` has each count with its puzzles, lowest first. There is no chart if it is empty.
pub(crate) fn panel(about: &str, histogram: &[(BigUint, u64)]) -> Option<Panel> {
    let (most, _) = histogram.last()?;
    let bars = if *most < MOST_BARS.into() { Bars::EachCount } else { Bars::Doublings(most.bits().div_ceil(64)) };
    let mut heights = vec![0; bars.of(most) + 1];
    histogram.iter().for_each(|(count, puzzles)| heights[bars.of(count)] += puzzles);
    let title = format!("Puzzles by their number of solutions, {about}");
    Some(Panel { title, draw: Box::new(move |area| draw(area, bars, &heights)) })
}

fn draw(area: &Area<'_>, bars: Bars, heights: &[u64]) -> Drawn {
    let (length, tallest) = (heights.len() as u64, heights.iter().copied().max().unwrap_or(1) as f64);
    // A bar of one count is marked at its middle, and a range at its lower end.
    let (offset, name) = match bars {
        Bars::EachCount => (0.0, "solutions"),
        Bars::Doublings(_) => (0.5, "solutions (log scale)"),
    };
    let step = round_step(length as f64 / 12.0) as usize;
    let ranges = (u64::from(offset > 0.0)..length).step_by(step).map(|bar| (bar as f64 - offset, bars.label(bar)));
    let across = Scale::new(-1.0..length as f64, ranges.collect());
    let floor = -0.25;
    let up = Scale::logarithmic(floor..tallest.log10().max(0.9) * 1.05 + 0.1, &|digit, power| match power {
        0..7 => (u64::from(digit) * 10u64.pow(power as u32)).to_string(),
        _ => format!("{digit}e{power}"),
    });
    let mut plot = plot(area, (across, name), (up, "puzzles (log scale)"))?;
    for (name, ink, range) in [("unsolvable", Ink::Faint, 0..1), ("solved", Ink::Path, 1..heights.len())] {
        let (fill, filled) = (colour(ink).filled(), range.filter(|&bar| heights[bar] > 0));
        let corners = |bar: usize| [(bar as f64 - 0.4, floor), (bar as f64 + 0.4, (heights[bar] as f64).log10())];
        if filled.clone().next().is_some() {
            plot.draw_series(filled.map(|bar| Rectangle::new(corners(bar), fill)))?
                .label(name)
                .legend(move |(x, y)| Rectangle::new([(x, y - 5), (x + 14, y + 5)], fill));
        }
    }
    plot.configure_series_labels()
        .position(SeriesLabelPosition::UpperRight)
        .background_style(WHITE.mix(0.8))
        .label_font(FONT)
        .draw()
}
