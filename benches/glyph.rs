//! Glyph sets from text to codeword, in bulk and one at a time, beside a plain Hierholzer's algorithm.

#![allow(missing_docs, reason = "criterion's macros make undocumented items")]

mod common;

use std::collections::BTreeMap;
use std::hint::black_box;
use std::sync::Arc;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput, criterion_group, criterion_main};
use puzzlemill::Limits;
use puzzlemill::batch::{Corpus, Format, Input, Runner};
use puzzlemill::glyph::{self, Engine, Generator, Kind, Solver};

/// A bulk run solves this many copies of a corpus, so that its chunks have time to grow.
const COPIES: usize = 50;

/// The first codeword of a clean line that has one, over a map of adjacency lists.
fn baseline(line: &str) -> String {
    let mut nodes: BTreeMap<&[u8], (Vec<&[u8]>, i32)> = BTreeMap::new();
    for glyph in line.split(' ').map(str::as_bytes) {
        let (exits, surplus) = nodes.entry(&glyph[..glyph.len() - 1]).or_default();
        exits.push(&glyph[1..]);
        *surplus += 1;
        nodes.entry(&glyph[1..]).or_default().1 -= 1;
    }
    nodes.values_mut().for_each(|(exits, _)| exits.sort_by(|a, b| b.cmp(a)));
    let start = *nodes.iter().find(|(_, node)| node.1 > 0).or(nodes.first_key_value()).unwrap().0;
    let (mut stack, mut reversed) = (vec![start], Vec::new());
    while let Some(&top) = stack.last() {
        match nodes.get_mut(top).unwrap().0.pop() {
            Some(next) => stack.push(next),
            None => reversed.extend(stack.pop().and_then(<[u8]>::last)),
        }
    }
    start[..start.len() - 1].iter().chain(reversed.iter().rev()).map(|&letter| char::from(letter)).collect()
}

/// The same for pairs of letters, which need no slices for keys.
fn pair_baseline(line: &str) -> String {
    let (mut exits, mut surplus) = (BTreeMap::<u8, Vec<u8>>::new(), [0; 128]);
    for glyph in line.split(' ').map(str::as_bytes) {
        exits.entry(glyph[0]).or_default().push(glyph[1]);
        surplus[usize::from(glyph[0])] += 1;
        surplus[usize::from(glyph[1])] -= 1;
    }
    exits.values_mut().for_each(|letters| letters.sort_by(|a, b| b.cmp(a)));
    let start = exits.keys().copied().min_by_key(|&letter| -surplus[usize::from(letter)]);
    let (mut stack, mut reversed) = (Vec::from_iter(start), Vec::new());
    while let Some(top) = stack.last() {
        match exits.get_mut(top).and_then(Vec::pop) {
            Some(next) => stack.push(next),
            None => reversed.extend(stack.pop().map(char::from)),
        }
    }
    reversed.iter().rev().collect()
}

fn solve(line: &str, engine: Engine) -> String {
    glyph::solve(&glyph::parse(line).unwrap(), engine, &Limits::default()).solved().unwrap()
}

fn generated(generator: Generator, sizes: &str, count: u64) -> String {
    let mut text = Vec::new();
    Runner::new()
        .generate(&generator, &Corpus::new(sizes.parse::<puzzlemill::Sizes>().unwrap(), count, 1), &mut text)
        .unwrap();
    String::from_utf8(text).unwrap()
}

fn race(group: &mut BenchmarkGroup<'_, WallTime>, corpus: &str, baseline: fn(&str) -> String, engines: &[Engine]) {
    group.throughput(Throughput::Elements(corpus.lines().count() as u64));
    let mut time = |name: &str, solve: &dyn Fn(&str) -> String| {
        assert!(corpus.lines().take(100).all(|line| solve(line) == baseline(line)), "{name} disagrees");
        group.bench_function(name, |bencher| {
            bencher.iter(|| corpus.lines().for_each(|line| _ = black_box(solve(line))))
        });
    };
    time("baseline", &baseline);
    for &engine in engines {
        time(&format!("{engine:?}").to_lowercase(), &|line| solve(line, engine));
    }
}

/// The game's sizes. The bulk run also checks its input and writes JSON Lines.
fn game(criterion: &mut Criterion) {
    let sorted = generated(Generator::new(Kind::Planted), "5..30", 200);
    let mut lines: Vec<&str> = sorted.split_inclusive('\n').collect();
    // Mixes the sizes, as a file of real sets would.
    lines.sort_by_key(|line| &line[..5]);
    let (corpus, mut group) = (lines.concat(), criterion.benchmark_group("game"));
    race(&mut group, &corpus, pair_baseline, &[Engine::Trail]);
    let (runner, text) = (Runner::new().with_threads(1), Arc::<[u8]>::from(corpus.repeat(COPIES).into_bytes()));
    let in_bulk =
        || runner.write_records(&Solver::default(), Input::text(text.clone()), Format::Jsonl, std::io::sink());
    group.throughput(Throughput::Elements((lines.len() * COPIES) as u64));
    group.bench_function("bulk", |bencher| bencher.iter(|| in_bulk().unwrap()));
}

/// Where `auto` would change engine, if the DP were ever the faster.
fn sizes(criterion: &mut Criterion) {
    for size in [3, 10, 20] {
        let corpus = generated(Generator::new(Kind::Planted), &size.to_string(), 200);
        race(
            &mut criterion.benchmark_group(format!("size {size}")),
            &corpus,
            pair_baseline,
            &[Engine::Trail, Engine::Dp],
        );
    }
}

fn long(criterion: &mut Criterion) {
    let corpus = generated(Generator::new(Kind::Planted).with_glyph_length(12).with_letters(4), "100000", 1);
    race(&mut criterion.benchmark_group("long"), &corpus, baseline, &[Engine::Trail]);
}

criterion_group! {
    name = benches;
    config = common::brief();
    targets = game, sizes, long
}
criterion_main!(benches);
