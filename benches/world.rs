//! Assumed fill and sweeps, each beside the textbook version with a hash set for the inventory.
#![allow(missing_docs, reason = "criterion's macros make public functions")]

mod common;

use std::collections::{HashMap, HashSet};
use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use puzzlemill::world::{self, FillOptions, Generator};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    fn sample<T: Clone>(&mut self, from: &[T], count: usize) -> Vec<T> {
        let mut left = from.to_vec();
        (0..count).map(|_| left.swap_remove(self.below(left.len()))).collect()
    }
}

/// A twelfth of the locations are open, and the others have one or two ways of up to four items. The last is the goal,
/// which needs half of the items.
struct Textbook {
    items: Vec<String>,
    ways: Vec<Vec<Vec<String>>>,
}

impl Textbook {
    fn random(locations: usize, items: usize, dice: &mut Dice) -> Self {
        let items: Vec<String> = (0..items).map(|item| format!("item{item}")).collect();
        let mut ways = vec![vec![Vec::new()]; locations / 12];
        while ways.len() < locations {
            let sizes: Vec<usize> = (0..=dice.below(2)).map(|_| 1 + dice.below(4)).collect();
            ways.push(sizes.into_iter().map(|size| dice.sample(&items, size)).collect());
        }
        ways.push(vec![dice.sample(&items, items.len() / 2)]);
        Self { items, ways }
    }

    fn facts(&self) -> String {
        let place = |(at, ways)| format!("location(place{at}). rq(place{at}, {ways:?}).\n");
        let places: String = self.ways.iter().enumerate().map(place).collect();
        format!("{places}terminal_location(place{}). items({:?}).", self.ways.len() - 1, self.items)
    }

    fn is_open(&self, location: usize, owned: &HashSet<&str>) -> bool {
        self.ways[location].iter().any(|way| way.iter().all(|item| owned.contains(item.as_str())))
    }

    fn assumed_fill(&self, dice: &mut Dice) -> Option<HashMap<usize, &str>> {
        let names: Vec<&str> = self.items.iter().map(String::as_str).collect();
        let (mut queue, mut placed) = (dice.sample(&names, names.len()), Vec::new());
        let mut empty: Vec<usize> = (0..self.ways.len() - 1).collect();
        while let Some(item) = queue.pop() {
            let (mut owned, mut waiting): (HashSet<&str>, Vec<(usize, &str)>) =
                (queue.iter().copied().collect(), placed.clone());
            let mut before = usize::MAX;
            while std::mem::replace(&mut before, waiting.len()) > waiting.len() {
                waiting.retain(|&(location, item)| !(self.is_open(location, &owned) && owned.insert(item)));
            }
            let open: Vec<usize> = (0..empty.len()).filter(|&slot| self.is_open(empty[slot], &owned)).collect();
            placed.push((empty.swap_remove(*open.get(dice.below(open.len().max(1)))?), item));
        }
        Some(placed.into_iter().collect())
    }

    fn spheres(&self, placed: &HashMap<usize, &str>) -> Vec<Vec<usize>> {
        let (mut owned, mut spheres) = (HashSet::new(), Vec::new());
        let mut closed: Vec<usize> = (0..self.ways.len()).collect();
        loop {
            let sphere: Vec<usize> = closed.extract_if(.., |location| self.is_open(*location, &owned)).collect();
            if sphere.is_empty() {
                return spheres;
            }
            owned.extend(sphere.iter().filter_map(|location| placed.get(location).copied()));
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
        let number = |name: &str| name["place".len()..].parse().unwrap();
        let maps: Vec<HashMap<usize, &str>> =
            placements.iter().map(|p| p.iter().map(|(at, item)| (number(at), item)).collect()).collect();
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
