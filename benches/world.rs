//! Assumed fill and sweeps, each beside the textbook version, which numbers its items and keeps a flag for each.
#![allow(missing_docs, reason = "criterion's macros make public functions")]

mod common;

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use puzzlemill::world::{self, FillOptions, Generator, Placement};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    /// Different numbers below `bound`.
    fn sample(&mut self, bound: usize, count: usize) -> Vec<usize> {
        let mut left = Vec::from_iter(0..bound);
        (0..count).map(|_| left.swap_remove(self.below(left.len()))).collect()
    }
}

/// A twelfth of the locations are open, and the others have one or two ways of up to four items. The last is the goal,
/// which needs half of the items.
struct Textbook {
    items: usize,
    ways: Vec<Vec<Vec<usize>>>,
}

/// The item in each location.
type Holds = Vec<Option<usize>>;

impl Textbook {
    fn random(locations: usize, items: usize, dice: &mut Dice) -> Self {
        let mut ways = vec![vec![Vec::new()]; locations / 12];
        while ways.len() < locations {
            let sizes: Vec<usize> = (0..=dice.below(2)).map(|_| 1 + dice.below(4)).collect();
            ways.push(sizes.into_iter().map(|size| dice.sample(items, size)).collect());
        }
        ways.push(vec![dice.sample(items, items / 2)]);
        Self { items, ways }
    }

    fn facts(&self) -> String {
        let places: String =
            self.ways.iter().enumerate().map(|(at, ways)| format!("location({at}). rq({at}, {ways:?}).\n")).collect();
        format!("{places}terminal_location({}). items({:?}).", self.ways.len() - 1, Vec::from_iter(0..self.items))
    }

    fn is_open(&self, location: usize, owned: &[bool]) -> bool {
        self.ways[location].iter().any(|way| way.iter().all(|&item| owned[item]))
    }

    /// For each item: a sweep of the placed ones, and then a random choice among all the open empty locations.
    fn assumed_fill(&self, dice: &mut Dice) -> Option<Vec<(usize, usize)>> {
        let (mut queue, mut empty) = (dice.sample(self.items, self.items), Vec::from_iter(0..self.ways.len() - 1));
        let (mut placed, mut waiting, mut open, mut owned) =
            (Vec::new(), Vec::new(), Vec::new(), vec![false; self.items]);
        while let Some(item) = queue.pop() {
            owned.fill(false);
            queue.iter().for_each(|&assumed| owned[assumed] = true);
            waiting.clone_from(&placed);
            let mut before = usize::MAX;
            while std::mem::replace(&mut before, waiting.len()) > waiting.len() {
                waiting.retain(|&(location, item): &(usize, usize)| {
                    owned[item] = self.is_open(location, &owned);
                    !owned[item]
                });
            }
            open.clear();
            open.extend((0..empty.len()).filter(|&slot| self.is_open(empty[slot], &owned)));
            placed.push((empty.swap_remove(*open.get(dice.below(open.len().max(1)))?), item));
        }
        Some(placed)
    }

    fn spheres(&self, holds: &Holds) -> Vec<Vec<usize>> {
        let (mut owned, mut spheres) = (vec![false; self.items], Vec::new());
        let mut closed = Vec::from_iter(0..self.ways.len());
        loop {
            let sphere: Vec<usize> = closed.extract_if(.., |location| self.is_open(*location, &owned)).collect();
            if sphere.is_empty() {
                return spheres;
            }
            sphere.iter().filter_map(|&location| holds[location]).for_each(|item| owned[item] = true);
            spheres.push(sphere);
        }
    }
}

fn worlds(criterion: &mut Criterion) {
    for (locations, items) in [(300, 40), (600, 100), (2000, 300)] {
        let dice = &mut Dice(Xoshiro256PlusPlus::seed_from_u64(1));
        let textbook = Textbook::random(locations, items, dice);
        let world = world::parse_prolog(&textbook.facts()).unwrap();
        let mut generator = Generator::new(&world, FillOptions::default()).unwrap();
        // Many placements, so that the processor cannot learn the branches of one.
        let placements: Vec<_> = (0..200).map(|index| generator.generate(1, index).unwrap().clone()).collect();
        let holds = |placement: &Placement<'_>| world.locations().map(|at| placement.get(at)?.parse().ok()).collect();
        let maps: Vec<Holds> = placements.iter().map(holds).collect();
        assert_eq!(textbook.spheres(&maps[0]).len(), world::solve(&placements[0]).spheres().len());

        let mut group = criterion.benchmark_group(format!("world/{locations}x{items}"));
        let (mut indices, mut placements, mut maps) = (0.., placements.iter().cycle(), maps.iter().cycle());
        group.bench_function("fill/baseline", |b| b.iter(|| (0..).find_map(|_| textbook.assumed_fill(dice))));
        group.bench_function("fill/puzzlemill", |b| {
            b.iter(|| black_box(generator.generate(1, indices.next().unwrap())).is_ok());
        });
        group.bench_function("spheres/baseline", |b| b.iter(|| textbook.spheres(maps.next().unwrap())));
        group.bench_function("spheres/puzzlemill", |b| b.iter(|| world::solve(placements.next().unwrap())));
        group.finish();
    }
}

criterion_group! {
    name = benches;
    config = common::brief();
    targets = worlds
}
criterion_main!(benches);
