//! The maze searches beside a tile-at-a-time baseline. scripts/figures/maze.py reads the names of the benchmarks.

#[path = "../common/mod.rs"]
mod common;

mod plain;

use std::hint::black_box;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use puzzlemill::maze::{self, Kind, Maze, Rules};
use puzzlemill::{Limits, Outcome};

const CORPUS: u64 = 1000;

/// Parsing and both answers, for a corpus of 20x20 mazes.
fn corpora(criterion: &mut Criterion) {
    let (rules, limits) = (Rules::default(), Limits::default());
    for (name, kind) in [("uniform", Kind::Uniform), ("planted", Kind::Planted)] {
        let texts: Vec<_> = (0..CORPUS).map(|n| maze::generate(kind, 20, 20, 1, n).unwrap().to_string()).collect();
        let parsed = || texts.iter().map(|text| maze::parse(text).unwrap());
        let baseline = || -> Vec<_> {
            let both = |maze: plain::Maze| (maze.clone().fewest_steps(false, 400), maze.fewest_steps(true, 100_000));
            texts.iter().map(|text| both(plain::parse(text))).collect()
        };
        let figures = |steps: maze::Steps| (steps.fixed.solved(), steps.shifting.solved());
        let one_by_one =
            || -> Vec<_> { parsed().map(|m| figures(maze::solve(&m, &rules, &limits).unwrap())).collect() };
        let in_lanes = || -> Vec<_> {
            maze::solve_all(&parsed().collect::<Vec<_>>(), &rules, &limits).unwrap().into_iter().map(figures).collect()
        };
        assert!(baseline() == one_by_one() && one_by_one() == in_lanes());
        let mut group = criterion.benchmark_group(format!("corpus/{name}"));
        group.sampling_mode(SamplingMode::Flat);
        group.bench_function("baseline", |bencher| bencher.iter(baseline));
        group.bench_function("planes", |bencher| bencher.iter(one_by_one));
        group.bench_function("lanes", |bencher| bencher.iter(in_lanes));
    }
}

/// The hand-written decoder beside one that goes through `str::chars`.
fn parsing(criterion: &mut Criterion) {
    let text = maze::generate(Kind::Uniform, 200, 200, 1, 0).unwrap().to_string();
    let mut group = criterion.benchmark_group("parse");
    group.bench_function("baseline", |bencher| bencher.iter(|| plain::parse(black_box(&text))));
    group.bench_function("vectors", |bencher| bencher.iter(|| maze::parse(black_box(&text))));
}

/// A whole search through one planted maze. The name holds its steps, so that the time of one can be worked out.
fn sizes(criterion: &mut Criterion) {
    let (rules, limits) = (Rules::default(), Limits::default());
    for side in [20, 64, 200, 640, 2000] {
        let maze: Maze = maze::generate(Kind::Planted, side, side, 1, 0).unwrap();
        let search = || maze::solve(&maze, &rules, &limits).unwrap().shifting;
        let Outcome::Solved(steps) = search() else { panic!("a planted maze has a way") };
        let mut group = criterion.benchmark_group(format!("size/{side}/{steps}"));
        group.sampling_mode(SamplingMode::Flat);
        group.bench_function("planes", |bencher| bencher.iter(search));
        // Beyond this the baseline takes many seconds a search.
        if side <= 200 {
            let plain = plain::parse(&maze.to_string());
            let baseline = || plain.clone().fewest_steps(true, steps);
            assert_eq!(baseline(), Some(steps));
            group.bench_function("baseline", |bencher| bencher.iter(baseline));
        }
    }
}

criterion_group! {
    name = benches;
    config = common::brief();
    targets = corpora, parsing, sizes
}
criterion_main!(benches);
