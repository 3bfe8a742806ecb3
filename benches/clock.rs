//! The clock's engines, each beside plain backtracking on the same clocks.

mod common;

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use puzzlemill::Limits;
use puzzlemill::clock::{self, Clock, Engine, Kind};

/// Tries every move from every start, and stops once it has found `most` paths.
fn backtrack(clock: &Clock, most: u64) -> u64 {
    fn walk(targets: &[u64], at: usize, unvisited: u64, most: u64) -> u64 {
        let (mut found, mut choices) = (u64::from(unvisited == 0), targets[at] & unvisited);
        while choices != 0 && found < most {
            let to = choices.trailing_zeros() as usize;
            found += walk(targets, to, unvisited ^ 1 << to, most - found);
            choices &= choices - 1;
        }
        found
    }
    let size = clock.values().len();
    let reach =
        |(at, &value): (usize, &u32)| 1 << ((at + value as usize) % size) | 1 << ((at + size - value as usize) % size);
    let (targets, all): (Vec<u64>, _) =
        (clock.values().iter().enumerate().map(reach).collect(), u64::MAX >> (64 - size));
    (0..size).fold(0, |found, start| found + walk(&targets, start, all ^ 1 << start, most - found))
}

fn compare(criterion: &mut Criterion, name: &str, clocks: &[Clock], most: u64) {
    let (limits, size) = (Limits::default(), clocks[0].values().len());
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(clocks.len() as u64));
    let plainly = || black_box(clocks).iter().map(|clock| backtrack(clock, most)).sum::<u64>();
    let expected = if size <= 32 { plainly() } else { clocks.len() as u64 };
    if size <= 32 {
        group.bench_function("baseline", |bencher| bencher.iter(plainly));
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

fn engines(criterion: &mut Criterion) {
    let corpus = |size, kind, count| -> Vec<Clock> {
        (0..count).map(|index| clock::generate(size, kind, 1, index).unwrap()).collect()
    };
    // Enough clocks that the processor cannot learn their branches.
    compare(criterion, "solve uniform 13", &corpus(13, Kind::Uniform, 5000), 1);
    compare(criterion, "solve planted 32", &corpus(32, Kind::Planted, 200), 1);
    compare(criterion, "count planted 20", &corpus(20, Kind::Planted, 500), u64::MAX);
    compare(criterion, "solve planted 10000", &corpus(10_000, Kind::Planted, 50), 1);
}

criterion_group! {
    name = benches;
    config = common::brief();
    targets = engines
}
criterion_main!(benches);
