//! The whole job of drawing and solving clocks beside plain backtracking, the library's inputs, and the engines.

mod common;

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use puzzlemill::batch::{Corpus, Input, Runner};
use puzzlemill::clock::{self, Clock, Engine, Generator, Kind, Solver};
use puzzlemill::{Limits, Rng};

const SEED: u64 = 1;

/// Tries every move, and stops once it has found `most` paths. If `is_pruned` it first looks for positions that
/// nothing leads to, as anyone who tuned it would: one of those must be the start, and two leave no path.
fn backtrack(values: &[u32], most: u64, is_pruned: bool) -> u64 {
    fn walk(targets: &[u64; 64], at: usize, unvisited: u64, most: u64) -> u64 {
        let (mut found, mut choices) = (u64::from(unvisited == 0), targets[at % 64] & unvisited);
        while choices != 0 && found < most {
            let to = choices.trailing_zeros() as usize;
            found += walk(targets, to, unvisited ^ 1 << to, most - found);
            choices &= choices - 1;
        }
        found
    }
    let (size, all, mut targets) = (values.len(), u64::MAX >> (64 - values.len()), [0; 64]);
    let (mut missed, wrap) = (all, |at: usize| if at < size { at } else { at - size });
    for (at, &value) in values.iter().enumerate() {
        targets[at] = 1 << wrap(at + value as usize) | 1 << wrap(at + size - value as usize);
        missed &= !targets[at];
    }
    let starts = (0..size).filter(|&start| !is_pruned || missed & !(1 << start) == 0);
    starts.fold(0, |found, start| found + walk(&targets, start, all ^ 1 << start, most - found))
}

/// The same clocks as the generator's, drawn one number at a time with nothing allocated.
fn draw_plainly(kind: Kind, index: u64, values: &mut [u32]) {
    let (size, mut rng) = (values.len(), Rng::new(SEED, index));
    if kind == Kind::Uniform {
        return values.fill_with(|| 1 + rng.below(size / 2) as u32);
    }
    let mut order: [usize; 64] = std::array::from_fn(|at| at);
    rng.shuffle(&mut order[..size]);
    values.fill(1 + rng.below(size / 2) as u32);
    for step in order[..size].windows(2) {
        let distance = step[0].abs_diff(step[1]);
        values[step[0]] = distance.min(size - distance) as u32;
    }
}

/// Draws a corpus and counts its solvable clocks. Each is long enough that the processor cannot learn its branches.
fn jobs(criterion: &mut Criterion) {
    let (runner, solver) = (Runner::new().with_threads(1), Solver::default());
    for (name, kind, size, count) in [
        ("uniform", Kind::Uniform, 13, 20_000),
        ("planted", Kind::Planted, 13, 20_000),
        ("uniform", Kind::Uniform, 24, 2000),
        ("planted", Kind::Planted, 32, 200),
    ] {
        let plainly = |is_pruned| {
            let mut values = vec![0; black_box(size)];
            let solve = |index| {
                draw_plainly(kind, index, &mut values);
                backtrack(&values, 1, is_pruned)
            };
            (0..count).map(solve).sum::<u64>()
        };
        let generator = Generator::new(kind);
        let summary = runner.summarise(&solver, Input::drawn(&generator, Corpus::new(size, count, SEED))).unwrap();
        assert_eq!([plainly(false), plainly(true)], [summary.overall().solved; 2]);
        let mut group = criterion.benchmark_group(format!("job {name} {size}"));
        group.throughput(Throughput::Elements(count));
        group.bench_function("baseline", |bencher| bencher.iter(|| plainly(false)));
        group.bench_function("pruned", |bencher| bencher.iter(|| plainly(true)));
    }
}

fn corpus(size: usize, kind: Kind, count: u64) -> Vec<Clock> {
    (0..count).map(|index| clock::generate(size, kind, SEED, index).unwrap()).collect()
}

/// The paths of clocks that a program already holds.
fn inputs(criterion: &mut Criterion) {
    const SIZE: usize = 13;
    let (runner, solver) = (Runner::new().with_threads(1), Solver::default());
    let clocks = corpus(SIZE, Kind::Uniform, 500_000);
    let values: Vec<u8> = clocks.iter().flat_map(Clock::values).map(|&value| value as u8).collect();
    let (mut solved, mut paths, limits) = (vec![false; clocks.len()], vec![0u8; values.len()], Limits::default());
    let mut group = criterion.benchmark_group("inputs");
    group.throughput(Throughput::Elements(clocks.len() as u64));
    group.bench_function("one by one", |bencher| {
        bencher.iter(|| clocks.iter().filter_map(|clock| clock::solve(clock, Engine::Auto, &limits).solved()).count())
    });
    group.bench_function("slice", |bencher| {
        bencher.iter(|| runner.solve(&solver, Input::slice(&clocks), |_, answer| drop(black_box(answer))).unwrap())
    });
    group.bench_function("table", |bencher| {
        bencher.iter(|| solver.solve_table(&runner, &values, SIZE, &mut solved, &mut paths).unwrap())
    });
}

fn compare(criterion: &mut Criterion, name: &str, clocks: &[Clock], most: u64) {
    let (limits, size) = (Limits::default(), clocks[0].values().len());
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(clocks.len() as u64));
    let plainly = || black_box(clocks).iter().map(|clock| backtrack(clock.values(), most, true)).sum::<u64>();
    let expected = if size <= 32 { plainly() } else { clocks.len() as u64 };
    if size <= 32 {
        group.bench_function("pruned", |bencher| bencher.iter(plainly));
    }
    let engines =
        [("search", Engine::Search, 48), ("dp", Engine::Dp, 32), ("structure", Engine::Structure, usize::MAX)];
    for (name, engine, _) in engines.into_iter().filter(|&(.., largest)| size <= largest) {
        let paths = |clock| match most {
            1 => clock::solve(clock, engine, &limits).solved().map_or(0, |_| 1),
            _ => clock::count(clock, engine, &limits).unwrap(),
        };
        let run = || black_box(clocks).iter().map(paths).sum::<u64>();
        assert_eq!(run(), expected, "{name} disagrees");
        group.bench_function(name, |bencher| bencher.iter(run));
    }
}

/// One call for each clock, and so no lanes.
fn engines(criterion: &mut Criterion) {
    compare(criterion, "solve uniform 13", &corpus(13, Kind::Uniform, 5000), 1);
    compare(criterion, "solve planted 32", &corpus(32, Kind::Planted, 200), 1);
    compare(criterion, "count planted 20", &corpus(20, Kind::Planted, 500), u64::MAX);
    compare(criterion, "solve planted 10000", &corpus(10_000, Kind::Planted, 50), 1);
}

criterion_group! {
    name = benches;
    config = common::brief();
    targets = jobs, inputs, engines
}
criterion_main!(benches);
