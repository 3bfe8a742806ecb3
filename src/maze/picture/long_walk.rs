//! A walk that is too long to follow, as where its time goes: a heat map of the squares, and charts by step.

use plotters::prelude::*;

use super::Walk;
use crate::maze::engine::Search;
use crate::picture::Ink;
use crate::picture::chart::{self, Area, Drawn, FONT};
use crate::picture::scale::Scale;
use crate::picture::svg::Svg;
use crate::{Error, Limits};

pub(super) const CHART_HEIGHT: u32 = 400;
/// Steps are pooled into at most so many columns of a chart, each of which spans its least and greatest value.
const COLUMNS: usize = 600;

pub(super) struct LongWalk {
    width: usize,
    /// The steps that end on each square.
    visits: Vec<u64>,
    /// After each step, from step 0: the squares on which some walker could stand, and this one's distance across
    /// and down from the exit.
    frontier: Vec<u32>,
    distance: Vec<u32>,
}

impl LongWalk {
    pub fn of(walk: &Walk<'_>, limits: &Limits) -> Result<Self, Error> {
        let (mut replay, size) = (walk.replay(), walk.grid.size);
        let (mut visits, mut distance) = (vec![0; size.width * size.height], Vec::new());
        for letter in [None].into_iter().chain(walk.moves().chars().map(Some)) {
            letter.map(|letter| replay.step(letter)).transpose()?;
            let (at, exit) = (replay.walker, replay.exit());
            visits[at.index(size)] += 1;
            distance.push((at.x.abs_diff(exit.x) + at.y.abs_diff(exit.y)) as u32);
        }
        let frontier = Search::new(walk.rules, limits).frontier_sizes(walk.grid, replay.steps);
        let frontier = frontier.map_err(|limit| Error::new(limit.reason()))?;
        Ok(Self { width: size.width, visits, frontier, distance })
    }

    pub fn legend(&self) -> String {
        format!("shade: steps on each square, up to {}", self.visits.iter().max().unwrap_or(&0))
    }

    /// One unit is a tile.
    pub fn draw_visits(&self, svg: &mut Svg) {
        let most = self.visits.iter().copied().max().unwrap_or(1) as f64;
        svg.markup(format_args!(r#"<g fill="{}">"#, Ink::Path));
        for (n, &visits) in self.visits.iter().enumerate().filter(|&(_, &visits)| visits > 0) {
            // The root keeps a square that is crossed once in sight beside one where the walker paces for ever.
            let (x, y, shade) = (n % self.width, n / self.width, 0.12 + 0.88 * (visits as f64 / most).sqrt());
            svg.markup(format_args!(r#"<rect x="{x}" y="{y}" width="1" height="1" opacity="{shade:.2}"/>"#));
        }
        svg.markup("</g>");
    }

    /// An SVG document of this `width` and [`CHART_HEIGHT`].
    pub fn charts(&self, width: u32) -> Result<String, Error> {
        chart::render("The shifting search, step by step", (width, CHART_HEIGHT), |area| {
            let halves = area.split_evenly((2, 1));
            plot(&halves[0], "squares in the frontier", Ink::Start, &self.frontier)?;
            plot(&halves[1], "walker's distance to exit", Ink::Path, &self.distance)
        })
    }
}

fn plot(area: &Area<'_>, name: &str, ink: Ink, values: &[u32]) -> Drawn {
    let (most, pooled) = (values.iter().copied().max().unwrap_or(0), values.len().div_ceil(COLUMNS));
    let mut plot = (ChartBuilder::on(area).margin_top(6).x_label_area_size(36).y_label_area_size(60))
        .build_cartesian_2d(Scale::whole(0..values.len() as i64, 8), Scale::whole(0..i64::from(most) + 1, 5))?;
    (plot.configure_mesh().light_line_style(TRANSPARENT))
        .x_desc("step")
        .y_desc(name)
        .label_style((FONT.0, 14))
        .draw()?;
    let columns = (0usize..).step_by(pooled).zip(values.chunks(pooled));
    let extremes = columns.flat_map(|(step, pool)| [pool.iter().min(), pool.iter().max()].map(|value| (step, value)));
    let points = extremes.filter_map(|(step, value)| Some((step as f64, f64::from(*value?))));
    plot.draw_series(LineSeries::new(points, chart::colour(ink))).map(drop)
}
