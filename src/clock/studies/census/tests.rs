use super::MAX_SIZE;
use super::solvable::{Count, Endings};
use super::tree::Tree;
use crate::simd::Simd;

/// Tries every clock, and on each every path.
fn plain_census(size: usize) -> Count {
    fn extends(values: &[usize], at: usize, seen: u32) -> bool {
        let size = values.len();
        let mut next = [(at + values[at]) % size, (at + size - values[at]) % size].into_iter();
        seen.count_ones() as usize == size || next.any(|to| seen >> to & 1 == 0 && extends(values, to, seen | 1 << to))
    }
    let clocks = (size / 2).pow(size as u32);
    let solvable = (0..clocks).filter(|number| {
        let values: Vec<usize> = (0..size as u32).map(|at| 1 + number / (size / 2).pow(at) % (size / 2)).collect();
        (0..size).any(|start| extends(&values, start, 1 << start))
    });
    Count { clocks: clocks as u64, solvable: solvable.count() as u64 }
}

fn whole(size: usize, simd: Simd) -> Count {
    let tree = Tree::new(size).unwrap();
    Endings::new(tree.ring).count(&tree, 0..tree.units(), simd)
}

#[test]
fn small_sizes_match_trying_every_clock() {
    for size in 2..=9 {
        let wanted = plain_census(size);
        Simd::available().for_each(|simd| assert_eq!(whole(size, simd), wanted, "size {size}, {simd:?}"));
    }
}

#[test]
fn larger_sizes_match_oeis_a206345() {
    for (size, solvable) in [(10, 3_426_518), (11, 27_187_715)] {
        assert_eq!(whole(size, Simd::current()), Count { clocks: (size as u64 / 2).pow(size as u32), solvable });
    }
}

#[test]
fn sizes_out_of_range_are_refused() {
    assert!([0, 1, MAX_SIZE + 1].into_iter().all(|size| Tree::new(size).is_err()));
}
