//! The packed searches against a textbook one over the plain rules.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigUint;
use proptest::prelude::*;

use super::model::Position;
use super::*;
use crate::random::Rng;
use crate::search::bfs::Storage;
use crate::simd::Simd;
use crate::testing::{seeded, with_threads};

fn next(level: &Level, position: &Position) -> Vec<Position> {
    let played = Move::ALL.into_iter().filter_map(|step| level.moved(position, step).ok());
    played.map(|mut after| (after.golems.sort_unstable(), after).1).collect()
}

/// Each layer's positions with their numbers of shortest paths, until the layers hold `most` positions.
fn plain_layers(level: &Level, most: usize) -> Vec<BTreeMap<Position, BigUint>> {
    let mut layers = vec![BTreeMap::from([(level.start.clone(), BigUint::from(1u8))])];
    let mut seen = BTreeSet::from([level.start.clone()]);
    while seen.len() < most {
        let mut layer = BTreeMap::new();
        for (position, ways) in layers.last().unwrap() {
            for after in next(level, position).into_iter().filter(|after| !seen.contains(after)) {
                *layer.entry(after).or_default() += ways;
            }
        }
        if layer.is_empty() {
            break;
        }
        seen.extend(layer.keys().cloned());
        layers.push(layer);
    }
    layers
}

/// Pieces on a patch of `patch` cells at (`x`, `y`). Squares apart from it stretch the board, moving the patch across
/// the edges of tiles and widening the keys.
fn random_level(seed: u64, patch: (usize, usize), golems: usize, (x, y): (usize, usize)) -> Level {
    let (mut rng, width) = (Rng::new(seed, 0), x + patch.0);
    let is_apart = |cell: usize| cell % width + 1 < x || cell / width + 1 < y;
    let mut ground: Vec<_> =
        (0..width * (y + patch.1)).map(|cell| if is_apart(cell) { Ground::Floor } else { Ground::Gap }).collect();
    let mut cells: Vec<_> = (0..patch.0 * patch.1).map(|n| (y + n / patch.0) * width + x + n % patch.0).collect();
    rng.shuffle(&mut cells);
    cells.truncate((cells.len() - rng.below(cells.len() / 5 + 1)).max(golems + 1));
    cells.iter().for_each(|&cell| ground[cell] = Ground::Floor);
    let variety = 1 + rng.below(4);
    let pieces = cells[1..=golems].iter().map(|&cell| (Kind::ALL[(rng.below(variety) + seed as usize % 4) % 4], cell));
    let start = Position { player: cells[0], golems: pieces.collect() };
    rng.shuffle(&mut cells);
    cells[..golems].iter().for_each(|&cell| ground[cell] = Ground::Goal);
    Level { width, ground, start: start.clone() }.starting_at(start)
}

/// Runs `check` with each kind of storage and of vector, on one thread and on several, and gives what all agree on.
fn in_every_way<R: Send + PartialEq + std::fmt::Debug>(check: impl Fn(Effort) -> R + Sync) -> R {
    let mut results = [1, 3].map(|threads| {
        with_threads(threads, || {
            let budget = Limits::default().start();
            let usual = Effort::on_pool(&budget);
            let efforts = Simd::available().map(|simd| Effort { simd, ..usual });
            let efforts = efforts.chain([Effort { storage: Storage::Hashed, ..usual }]);
            efforts.map(&check).collect::<Vec<R>>()
        })
    });
    let first = results[0].remove(0);
    results.iter().flatten().for_each(|other| assert_eq!(*other, first));
    first
}

fn check_forward(level: &Level) {
    let layers = plain_layers(level, usize::MAX);
    let sizes: Vec<u64> = layers.iter().map(|layer| layer.len() as u64).collect();
    let wins =
        |layer: &BTreeMap<Position, BigUint>| layer.iter().filter(|end| level.is_win(end.0)).map(|end| end.1).sum();
    let counts: Vec<BigUint> = layers.iter().map(wins).collect();
    let shortest = counts.iter().position(|count| *count != BigUint::ZERO);
    let solutions = (shortest, counts[shortest.unwrap_or(0)].clone());
    let moves = in_every_way(|effort| {
        let (reach, moves) = effort.on_engine(level, |engine| {
            let reach = engine.explore(&|_| {}).unwrap();
            assert_eq!(engine.count_solutions(&|_| {}).unwrap(), solutions, "{level}");
            (reach, engine.solve(&|_| {}).unwrap())
        });
        assert_eq!((&reach.layers, reach.has_win), (&sizes, shortest.is_some()), "{level}");
        assert_eq!((effort.explore(level), effort.solve(level)), (Ok(reach), Ok(moves.clone())), "{level}");
        moves
    });
    assert_eq!(moves.as_ref().map(Vec::len), shortest, "{level}");
    assert!(moves.is_none_or(|moves| verify(level, &moves).is_ok()), "{level}");
}

/// The moves from every placement that can be won, and the number of all placements.
fn plain_distances(level: &Level) -> (BTreeMap<Position, usize>, usize) {
    let squares = || (0..level.ground.len()).filter(|&cell| level.ground[cell] != Ground::Gap);
    let mut all: BTreeSet<_> = squares().map(|player| Position { player, golems: Vec::new() }).collect();
    for &(kind, _) in &level.start.golems {
        let add = |(before, cell): (&Position, usize)| {
            let is_free = cell != before.player && before.golems.iter().all(|golem| golem.1 != cell);
            let golems = [&before.golems[..], &[(kind, cell)]].concat();
            (is_free && golems.is_sorted()).then_some(Position { player: before.player, golems })
        };
        all = all.iter().flat_map(|before| squares().map(move |cell| (before, cell))).filter_map(add).collect();
    }
    let mut parents: BTreeMap<Position, Vec<&Position>> = BTreeMap::new();
    all.iter().for_each(|from| next(level, from).into_iter().for_each(|to| parents.entry(to).or_default().push(from)));
    let mut queue: std::collections::VecDeque<_> =
        all.iter().filter(|&end| level.is_win(end)).map(|end| (end, 0)).collect();
    let mut distances = BTreeMap::new();
    while let Some((position, moves)) = queue.pop_front() {
        if !distances.contains_key(position) {
            distances.insert(position.clone(), moves);
            queue.extend(parents.get(position).into_iter().flatten().map(|&parent| (parent, moves + 1)));
        }
    }
    (distances, all.len())
}

fn check_backward(level: &Level) {
    let (distances, placements) = plain_distances(level);
    let longest = *distances.values().max().unwrap();
    let hardest = distances.iter().find(|&(_, &moves)| moves == longest).unwrap().0.clone();
    let reached = plain_layers(level, usize::MAX);
    let dead = reached.iter().flat_map(BTreeMap::keys).filter(|&position| !distances.contains_key(position)).count();
    let found = in_every_way(|effort| {
        let found = effort.on_engine(level, |engine| engine.explore(&|_| {}).and(engine.retrograde_with_dead(&|_| {})));
        found.map(|found| (found.winnable as usize, found.hardest, found.dead))
    });
    assert_eq!(found, Ok((distances.len(), (hardest, longest), Some(dead as u64))), "{level}");
    assert_eq!(level.placements(), placements as u128);
}

fn offsets() -> impl Strategy<Value = (usize, usize)> {
    prop_oneof![Just((0, 0)), (0..6usize, 0..6usize), (12..17usize, 12..17usize), (28..33usize, 13..16usize)]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_few_golems_follow_the_plain_rules(seed: u64, patch in (1..6usize, 3..5usize), golems in 1..3usize, at in offsets()) {
        check_forward(&random_level(seed, patch, golems, at));
    }

    #[test]
    fn a_crowd_follows_the_plain_rules(seed: u64, golems in 3..9usize, at in offsets()) {
        check_forward(&random_level(seed, (4, 3), golems, at));
    }

    #[test]
    fn the_backward_search_follows_the_plain_rules(seed: u64, golems in 1..5usize, margin in 0..3usize) {
        let mut level = random_level(seed, (3, if golems < 3 { 4 } else { 3 }), golems, [(0, 0), (15, 14), (14, 15)][margin]);
        // One square is enough to stretch the board, and keeps the placements few.
        let (width, is_apart) = (level.width, |n: usize| margin > 0 && n < 14);
        (1..level.ground.len()).filter(|cell| is_apart(cell % width) || is_apart(cell / width)).for_each(|cell| level.ground[cell] = Ground::Gap);
        check_backward(&level);
    }

    /// Open boards are too large for the textbook search to finish, so the goals go where it has got to.
    #[test]
    fn paths_on_open_boards_are_shortest(seed: u64, patch in (7..36usize, 7..20usize), golems in 1..9usize) {
        let mut level = random_level(seed, patch, golems, (0, 0));
        let layers = plain_layers(&level, 1500);
        level.ground.iter_mut().filter(|ground| **ground == Ground::Goal).for_each(|ground| *ground = Ground::Floor);
        layers.last().unwrap().keys().next().unwrap().golems.iter().for_each(|golem| level.ground[golem.1] = Ground::Goal);
        let moves = in_every_way(|effort| effort.on_engine(&level, |engine| engine.solve(&|_| {})).unwrap().unwrap());
        prop_assert_eq!(Some(moves.len()), layers.iter().position(|layer| layer.keys().any(|end| level.is_win(end))));
        prop_assert!(verify(&level, &moves).is_ok());
    }
}

#[test]
fn frontiers_wide_enough_to_split_follow_the_plain_rules() {
    for (width, height, golems) in [(7, 6, "SO"), (18, 4, "CA"), (5, 4, "SOC")] {
        let level = generate(&Recipe::default().with_golems(golems), width, height, 1, 0).unwrap();
        assert!(*explore(&level, &Limits::default()).unwrap().iter().max().unwrap() > 500, "{level}");
        check_forward(&level);
    }
}

/// The general search is held to the plain rules above. Here every shape of board that bitboards take is met.
#[test]
fn bitboards_give_what_the_general_search_does() {
    let budget = Limits::default().start();
    let (effort, mut solved) = (Effort::on_pool(&budget), 0);
    let shapes = [(8, 8), (16, 4), (4, 16), (9, 7), (6, 6), (1, 16), (16, 1), (5, 6), (2, 7), (7, 3), (3, 3), (4, 4)];
    for seed in 0..96 {
        let (golems, margin) = (if seed % 5 == 0 { 1 } else { 2 }, seed as usize % 7 % 2);
        let level = random_level(seed, shapes[seed as usize / 8], golems, (margin, margin));
        let (reach, moves) =
            effort.on_engine(&level, |engine| (engine.explore(&|_| {}).unwrap(), engine.solve(&|_| {}).unwrap()));
        solved += usize::from(moves.is_some());
        for simd in Simd::available() {
            assert_eq!(Effort { simd, ..effort }.on_bitboards(&level, None).as_ref(), Some(&moves), "{level}");
        }
        let mut found = engine::Reach { layers: Vec::new(), has_win: false };
        assert_eq!((effort.on_bitboards(&level, Some(&mut found)), found), (Some(None), reach), "{level}");
    }
    assert!((30..90).contains(&solved), "{solved}");
}

#[test]
fn a_small_level_is_held_to_its_limits() {
    let (level, cancel) = (parse(EXAMPLE).unwrap(), crate::Cancel::new());
    cancel.cancel();
    assert_eq!(solve(&level, &Limits::default().with_cancel(&cancel)), Outcome::Unknown(Limit::CANCELLED));
    assert_eq!(explore(&level, &Limits::default().with_max_memory(1000)), Err(Limit::MEMORY));
}

#[test]
fn the_largest_level_fits_a_key() {
    let row = |start: &str| format!("{start:.<256}\n");
    let text = [row("P"), row("Ss*..*Oo....C.C.a.a"), row("............*.*"), row("").repeat(61)].concat();
    let level = parse(&text).unwrap();
    assert_eq!(level.placements(), (16376..=16384).product::<u128>() / 16);
    let layers = plain_layers(&level, 300);
    let depths = std::cell::RefCell::new(Vec::new());
    let budget = Limits::default().with_max_memory(1 << 20).start();
    let effort = Effort { watch: &|progress| depths.borrow_mut().push(progress.states), ..Effort::on_pool(&budget) };
    let ending = effort.explore(&level).err();
    assert_eq!(
        (ending, depths.borrow()[layers.len() - 1]),
        (Some(Limit::MEMORY), layers.iter().flatten().count() as u64)
    );
}

#[test]
fn adjacent_golems_never_swap_and_rivals_both_stay() {
    let after = |text| parse(text).unwrap().after(&[Move::Right]).unwrap().to_string();
    assert_eq!(after("P.*\nSO*"), ".P*\nSO*\n");
    assert_eq!(after("P**\nS.O"), ".p*\nS.O\n");
    assert_eq!(after("P**\nSS."), ".p*\nS.S\n");
    assert_eq!(after("P.**\n..CA\n...."), ".P*a\n....\n..C.\n");
}

#[test]
fn generated_levels_are_connected_and_as_long_as_asked() {
    for index in 0..60 {
        let (golems, min_moves) = (["S", "OC", "SSA"][index as usize % 3], [0, 8][index as usize % 2]);
        let recipe = Recipe::default().with_golems(golems).with_min_moves(min_moves);
        let level = generate(&if index % 4 == 1 { recipe.uniform() } else { recipe }, 6, 5, 5, index).unwrap();
        assert_eq!(level.start.golems.iter().map(|golem| golem.0.letter()).collect::<String>(), golems);
        assert!(solve(&level, &Limits::default()).solved().unwrap().len() >= min_moves.max(1), "{level}");
        let alone = level.starting_at(Position { player: level.start.player, golems: Vec::new() });
        assert_eq!(plain_layers(&alone, usize::MAX).iter().flatten().count(), level.squares(), "{level}");
    }
}
