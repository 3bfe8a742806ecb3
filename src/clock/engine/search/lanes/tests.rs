//! The lanes against plain backtracking.

use super::{Batch, Goal, MAX_ROW, misses_two, misses_two_early};
use crate::Limits;
use crate::clock::engine::moves::Moves;
use crate::clock::tests::{every_clock, plain_paths};
use crate::clock::{self, Clock, Engine, Kind};
use crate::simd::Simd;

fn bytes(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().map(|&number| number as u8).collect()
}

/// Uniform and planted clocks in turn.
fn mixed(size: usize, count: usize) -> Vec<Clock> {
    let draw = |index| clock::generate(size, [Kind::Uniform, Kind::Planted][index % 2], 1, index as u64).unwrap();
    (0..count).map(draw).collect()
}

/// Returns the most clocks that any goal with a search left open.
fn assert_finds(clocks: &[Clock], expected: &[Vec<Vec<u32>>]) -> usize {
    let (size, values) = (clocks[0].size(), clocks.iter().flat_map(|clock| bytes(&clock.0)).collect());
    let (mut batch, mut most_open) = (Batch { values, ..Batch::new(size) }, 0);
    for simd in Simd::available() {
        for (search, path, count) in [(true, true, true), (true, true, false), (false, false, false)] {
            batch.solve(Goal { search, path, count, plays: false }, &[], simd);
            for (number, (clock, paths)) in clocks.iter().zip(expected).enumerate() {
                let wanted = if count { paths.len() } else { paths.len().min(1) };
                let is_open = batch.open.contains(&(number as u32));
                assert_eq!(batch.counts[number], if is_open { Batch::OPEN } else { wanted as u32 }, "{clock}");
                assert!(is_open || wanted == 0 || batch.path(number) == bytes(&paths[0]), "{clock}");
            }
            most_open = most_open.max(if search && (!count || size <= 16) { batch.open.len() } else { 0 });
        }
    }
    most_open
}

#[test]
fn random_clocks_agree_with_the_rules() {
    for size in [2, 3, 8, 9, 13, 14, 16, 17, 20, 21, 26, 27, 32, 33, 49, 64] {
        let clocks = mixed(size, if size <= 32 { 160 } else { 20 });
        let paths = |clock: &Clock| match size {
            ..=17 => plain_paths(&clock.0),
            // Past this size backtracking is too slow, and the search of one clock, tested against it, stands in.
            _ => Engine::Search.list(&Moves::of(clock), usize::MAX, &Limits::default().start()).unwrap().paths,
        };
        let expected: Vec<_> = clocks.iter().map(paths).collect();
        let open = assert_finds(&clocks, &expected);
        assert!(open < 64 || size > 32, "{open} clocks of {size} were left open");
        for (clock, paths) in clocks.iter().zip(&expected) {
            assert!(paths.is_empty() || !misses_two(clock.values(), &mut Vec::new()), "{clock}");
        }
    }
    assert!(misses_two(&[1u8, 2, 1, 2], &mut vec![1]));
}

#[test]
fn the_early_test_of_large_clocks_agrees_with_the_rules() {
    for size in [65, 66, 100, 128, 129, MAX_ROW] {
        let mut refuted = 0;
        for clock in mixed(size, 200) {
            let values = bytes(&clock.0);
            let leads = |from: usize, to: usize| {
                let value = usize::from(values[from]);
                (from + value) % size == to || (to + value) % size == from
            };
            let wanted = (0..32).filter(|&to| !(0..size).any(|from| leads(from, to))).count() >= 2;
            for simd in Simd::available() {
                let found = simd.run(
                    #[inline(always)]
                    || misses_two_early(&values),
                );
                assert_eq!(found, wanted, "{clock}");
            }
            refuted += usize::from(wanted);
        }
        assert!((50..=100).contains(&refuted), "{refuted} clocks of {size} were refuted");
    }
}

#[test]
fn all_clocks_of_seven_give_the_published_count() {
    let clocks = every_clock(7);
    let expected: Vec<_> = clocks.iter().map(|clock| plain_paths(&clock.0)).collect();
    // OEIS A206345.
    assert_eq!(expected.iter().filter(|paths| !paths.is_empty()).count(), 1998);
    assert!(assert_finds(&clocks, &expected) < 64);
}

#[test]
fn clocks_that_take_many_rounds_are_left_open() {
    let mut batch = Batch { values: [1, 2, 8, 5].repeat(8 * 64), ..Batch::new(32) };
    batch.solve(Goal { search: true, path: false, count: false, plays: false }, &[], Simd::current());
    assert_eq!(batch.counts, [Batch::OPEN; 64]);
}
