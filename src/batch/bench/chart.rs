//! The three charts of a benchmark. Only what was answered rightly and in full is drawn.

use super::row::{Row, by_engine, median};
use crate::error::{Result, ensure};
use crate::picture::lines::{Axis, Chart, Series, render};
use crate::sort::sort_by;

/// The most steps that a curve of decided puzzles is drawn with.
const MOST_STEPS: usize = 400;

pub(super) fn of(rows: &[Row]) -> Result<String> {
    ensure!(rows.iter().any(Row::is_whole), "there is nothing to chart, since no engine answered rightly in time");
    let is_one_study = |a: &Row, b: &Row| (&a.label.puzzle, a.label.job) == (&b.label.puzzle, b.label.job);
    let mut charts = Vec::new();
    for study in rows.chunk_by(is_one_study) {
        let first = &study[0].label;
        if study[0].index.is_some() {
            charts.push(by_time(study));
        } else if study.iter().any(|row| row.label.first > 0 && row.label.size != first.size) {
            charts.push(by_size(study));
        } else {
            charts.extend(study.chunk_by(Row::is_rival).map(by_threads));
        }
    }
    render(charts)
}

fn title(row: &Row, what: &str) -> String {
    format!("{} {}: {what}", row.label.puzzle, row.label.job)
}

/// A board that is not square stands at the side of the square with its area.
fn by_size(rows: &[Row]) -> Chart {
    let point = |row: &&Row| {
        let size = row.label.size?;
        Some(((size.width as f64 * size.height as f64).sqrt(), row.speed()?.rate.recip()))
    };
    let series = |rows: Vec<&Row>| Series::marked(rows[0].name(), rows.iter().filter_map(point).collect());
    Chart {
        title: title(&rows[0], "time by size"),
        axes: [Axis::Span("size"), Axis::Seconds("time for one puzzle")],
        series: by_engine(rows).into_iter().map(series).collect(),
    }
}

/// Another program chooses its own threads, so its speed is a level line.
fn by_threads(rivals: &[Row]) -> Chart {
    let threads = rivals.iter().filter_map(|row| row.threads);
    let ends = [threads.clone().min().unwrap_or(1) as f64 - 0.25, threads.max().unwrap_or(1) as f64 + 0.25];
    let series = |rows: &[Row]| match (rows[0].engine.clone(), rows[0].threads) {
        (name, Some(_)) => {
            Series::marked(name, rows.iter().filter_map(|row| Some((row.threads? as f64, row.speed()?.rate))).collect())
        }
        (name, None) => Series::plain(name, rows[0].speed().iter().flat_map(|it| ends.map(|x| (x, it.rate))).collect()),
    };
    Chart {
        title: title(&rivals[0], &format!("speed by threads, on {}", rivals[0].label.corpus)),
        axes: [Axis::Span("threads"), Axis::Amount("puzzles a second")],
        series: rivals.chunk_by(|a, b| a.engine == b.engine).map(series).collect(),
    }
}

/// Each curve is a staircase, which runs on to the longest time that any puzzle was given.
fn by_time(rows: &[Row]) -> Chart {
    let longest = rows.iter().filter_map(|row| median(&row.turns)).fold(0.0, f64::max);
    let engines = by_engine(rows);
    let series = |rows: &Vec<&Row>| {
        let mut times: Vec<f64> = rows.iter().filter(|row| row.is_whole()).filter_map(|row| row.time()).collect();
        sort_by(&mut times, f64::total_cmp);
        let (mut points, mut decided) = (Vec::new(), 0.0);
        for step in times.chunks(times.len().div_ceil(MOST_STEPS).max(1)) {
            points.push((step[step.len() - 1], decided));
            decided += step.len() as f64;
            points.push((step[step.len() - 1], decided));
        }
        points.extend(times.last().map(|_| (longest, decided)));
        Series::plain(format!("{} ({decided})", rows[0].name()), points)
    };
    Chart {
        title: title(&rows[0], &format!("puzzles decided within each time, of {}", engines[0].len())),
        axes: [Axis::Seconds("time for one puzzle"), Axis::Tally("puzzles decided")],
        series: engines.iter().map(series).collect(),
    }
}
