//! Every engine against plain backtracking.

mod regular;

use std::time::Duration;

use proptest::prelude::*;

use super::engine::moves::SmallMoves;
use super::engine::structure::cuckoo::{self, Wanted};
use super::*;
use crate::simd::Simd;
use crate::testing::seeded;

const ENGINES: [Engine; 4] = [Engine::Auto, Engine::Search, Engine::Dp, Engine::Structure];

/// Every path, in order.
pub(super) fn plain_paths(values: &[u32]) -> Vec<Vec<u32>> {
    fn extend(values: &[u32], path: &mut Vec<u32>, found: &mut Vec<Vec<u32>>) {
        let (size, at) = (values.len() as u32, path[path.len() - 1]);
        if path.len() == values.len() {
            return found.push(path.clone());
        }
        let (ahead, behind) = ((at + values[at as usize]) % size, (at + size - values[at as usize]) % size);
        for &to in &[ahead, behind][..if ahead == behind { 1 } else { 2 }] {
            if !path.contains(&to) {
                path.push(to);
                extend(values, path, found);
                path.pop();
            }
        }
    }
    let mut found = Vec::new();
    (0..values.len() as u32).for_each(|start| extend(values, &mut vec![start], &mut found));
    found
}

fn assert_engines_find(moves: &Moves, expected: &[Vec<u32>], engines: &[Engine]) {
    let (budget, small) = (Limits::default().start(), SmallMoves::narrow(moves).unwrap());
    let assert_found = |found: Option<Vec<u32>>, in_order: bool| match in_order {
        true => assert_eq!(found.as_ref(), expected.first(), "{moves:?}"),
        false => assert!(found.map_or(expected.is_empty(), |path| expected.contains(&path)), "{moves:?}"),
    };
    for simd in Simd::available() {
        let walked = cuckoo::find(&small, Wanted::Count, simd);
        assert!(walked.map_or(moves.size() > 17, |found| found.count == expected.len() as u64), "{moves:?}");
        for wanted in [Wanted::Any, Wanted::First] {
            let Some(found) = cuckoo::find(&small, wanted, simd) else { continue };
            assert_found(found.path.map(|path| engine::widen(&path[..small.size])), wanted == Wanted::First);
        }
    }
    regular::assert_other_engines_find(moves, expected);
    for &engine in engines {
        let about = (engine, moves);
        assert_eq!(engine.count(moves, u64::MAX, &budget), Ok(expected.len() as u64), "{about:?}");
        assert_eq!(engine.list(moves, usize::MAX, &budget).unwrap().paths, expected, "{about:?}");
        let is_any = engine == Engine::Structure || engine == Engine::Auto && moves.size() > 26;
        assert_found(engine.find(moves, &budget).unwrap(), !is_any);
    }
}

pub(super) fn every_clock(size: u32) -> Vec<Clock> {
    let half = size / 2;
    (0..half.pow(size)).map(|code| Clock((0..size).map(|at| code / half.pow(at) % half + 1).collect())).collect()
}

fn repeating(size: usize, pattern: &[u32]) -> Clock {
    Clock(pattern.iter().copied().cycle().take(size).collect())
}

/// Uniform, planted, or planted with one value changed to any that is accepted.
fn clocks(sizes: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Clock> {
    (sizes, 0..3, any::<u64>(), any::<(usize, u32)>()).prop_map(|(size, kind, seed, (at, value))| {
        let mut clock = generate(size, if kind == 0 { Kind::Uniform } else { Kind::Planted }, seed, 0).unwrap();
        if kind == 2 {
            clock.0[at % size] = 1 + value % (size as u32 - 1);
        }
        clock
    })
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn engines_agree_with_the_rules(clock in clocks(2..=20)) {
        assert_engines_find(&Moves::of(&clock), &plain_paths(&clock.0), &ENGINES);
    }

    #[test]
    fn an_opening_leaves_just_the_paths_that_begin_with_it(clock in clocks(2..=14), start: usize, turns: Vec<bool>) {
        let moves = Moves::of(&clock);
        let mut opening = vec![start % clock.size()];
        for turn in turns.iter().take(start / 64 % 4) {
            let to = moves.0[opening[opening.len() - 1]][usize::from(*turn)] as usize;
            opening.extend(Some(to).filter(|to| !opening.contains(to)));
        }
        let mut expected = plain_paths(&clock.0);
        expected.retain(|path| widen(path.clone()).starts_with(&opening));
        assert_engines_find(&moves.after(&opening), &expected, &ENGINES);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn structure_agrees_with_search_up_to_its_limit(clock in clocks(21..=64)) {
        let moves = Moves::of(&clock);
        let expected = Engine::Search.list(&moves, usize::MAX, &Limits::default().start()).unwrap().paths;
        prop_assert!(expected.iter().all(|path| verify(&clock, &widen(path.clone())).is_ok()));
        assert_engines_find(&moves, &expected, &[Engine::Auto, Engine::Structure]);
    }

    #[test]
    fn planted_clocks_of_any_size_are_solved(size in 65..3000usize, seed: u64) {
        let clock = generate(size, Kind::Planted, seed, 0).unwrap();
        let path = solve(&clock, Engine::Auto, &Limits::default()).solved().unwrap();
        prop_assert_eq!(verify(&clock, &path), Ok(()));
    }
}

#[test]
fn regular_clocks_agree_with_the_rules() {
    for size in 2..=20 {
        let half = size as u32 / 2;
        for pattern in (1..=half).flat_map(|even| (even..=half).map(move |odd| [even, odd])) {
            let clock = repeating(size, &pattern);
            assert_engines_find(&Moves::of(&clock), &plain_paths(&clock.0), &ENGINES);
        }
    }
}

#[test]
fn large_clocks_of_one_value_are_solvable_just_where_it_is_coprime_to_the_size() {
    for (size, value) in [64, 360, 361].into_iter().flat_map(|size| (1..=size / 2).map(move |value| (size, value))) {
        let outcome = solve(&repeating(size, &[value as u32]), Engine::Auto, &Limits::default());
        assert_eq!(outcome == Outcome::Unsolvable, num_integer::gcd(size, value) > 1, "{value} on {size}");
    }
}

#[test]
fn all_small_clocks_give_the_published_counts() {
    // OEIS A206345.
    for (size, solvable) in (2..).zip([1, 1, 13, 32, 507, 1998, 33136]) {
        let (clocks, limits) = (every_clock(size), Limits::default());
        for engine in ENGINES {
            let solved = clocks.iter().filter_map(|clock| solve(clock, engine, &limits).solved());
            assert_eq!(solved.count(), solvable, "{engine:?}");
        }
        let counts = clocks.iter().map(|clock| count(clock, Engine::Structure, &limits).unwrap());
        assert_eq!(counts.clone().filter(|&count| count > 0).count(), solvable);
        assert_eq!(counts.clone().any(|count| count == 1), Kind::UniqueUniform.check(size as usize).is_ok(), "{size}");
    }
}

#[test]
fn known_clocks_have_their_known_solutions() {
    for engine in ENGINES {
        let all = |text| paths(&parse(text).unwrap(), engine, 99, &Limits::default()).unwrap();
        assert_eq!(["1 3 3 2 1 3", "2 2 1 1 3 2", "2 2 2 2"].map(|text| all(text).len()), [1, 3, 0]);
        let ten = all("2 3 2 3 3 3 1 4");
        assert!(ten.len() == 10 && ten.iter().all(|path| path[0] != 0));
    }
}

#[test]
fn a_limit_is_never_a_proof() {
    let large = generate(1000, Kind::Planted, 1, 0).unwrap();
    let (no_time, no_room) = (Limits::default().with_timeout(Duration::ZERO), Limits::default().with_max_memory(100));
    assert_eq!(solve(&large, Engine::Auto, &no_time), Outcome::Unknown(Limit::TIME));
    assert_eq!(solve(&large, Engine::Auto, &no_room), Outcome::Unknown(Limit::MEMORY));
    assert_eq!(count(&repeating(64, &[1, 9, 19, 27]), Engine::Search, &no_time), Err(Limit::TIME));
    assert_eq!(count(&repeating(64, &[1]), Engine::Dp, &no_room), Err(Limit::MEMORY));
    assert_eq!(paths(&repeating(9, &[1]), Engine::Search, 99, &no_room), Err(Limit::MEMORY));
    for engine in [Engine::Search, Engine::Dp] {
        assert!(matches!(solve(&large, engine, &Limits::default()), Outcome::Unknown(_)));
    }
}

#[test]
fn generators_never_change() {
    let kinds = [Kind::Uniform, Kind::Planted, Kind::UniqueUniform, Kind::UniquePlanted];
    assert_eq!(
        kinds.map(|kind| generate(13, kind, 1, 2).unwrap().to_string()),
        [
            "5 5 3 3 4 1 2 5 2 6 1 2 3",
            "5 1 6 1 5 2 4 3 3 3 4 4 3",
            "6 6 4 4 4 1 3 1 4 4 5 3 4",
            "2 3 2 1 1 4 1 5 3 1 2 6 2"
        ]
    );
}
