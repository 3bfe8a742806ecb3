use proptest::prelude::*;

use super::oracle::{self, Game, Shift, TILES};
use crate::maze::engine::Search;
use crate::maze::{Maze, Rules, Trap, frames, parse, verify};
use crate::random::Rng;
use crate::simd::Simd;
use crate::testing::seeded;
use crate::{Limits, Outcome};

/// Extra crosses keep walkers alive across wide mazes.
fn random_text(width: usize, height: usize, rng: &mut Rng) -> String {
    let tiles: Vec<char> = TILES.chars().chain("╬".repeat([0, 4, 30][rng.below(3)]).chars()).collect();
    let mut row = |_| (0..width).map(|_| tiles[rng.below(tiles.len())]).collect::<String>();
    (0..height).map(&mut row).collect::<Vec<_>>().join("\n")
}

fn rules_of(&Game { ref pattern, wait, start, exit }: &Game) -> Rules {
    let rules = Rules::default().with_pattern(oracle::spelt(pattern).parse().unwrap()).with_wait(wait);
    rules.with_start(start.0, start.1).with_exit(exit.0, exit.1)
}

/// Checks every engine on every vector path. `max_steps` must allow a proof if `all_decided`.
fn check(size: (usize, usize), pattern: Vec<Vec<Shift>>, count: usize, max_steps: u64, seed: u64, all_decided: bool) {
    let (mut rng, (width, height)) = (Rng::new(seed, 0), size);
    let mut end = |corner| if rng.below(2) == 0 { corner } else { (rng.below(width), rng.below(height)) };
    let (mut start, exit) = (end((0, 0)), end((width - 1, height - 1)));
    if width > 100 {
        // Within reach, and often round the edge.
        start.0 = (exit.0 + width - 40 + rng.below(80)) % width;
    }
    let game = Game { pattern, wait: rng.below(3) == 0, start, exit };
    let rules = rules_of(&game).with_max_steps(max_steps);
    let texts: Vec<String> = (0..count).map(|_| random_text(width, height, &mut rng)).collect();
    let mazes: Vec<Maze> = texts.iter().map(|text| parse(text).unwrap()).collect();
    let (grids, limits) = (mazes.iter().map(Maze::grid).collect::<Vec<_>>(), Limits::default());
    let search = Search::new(&rules, &limits);
    let answers = |search: Search<'_>| {
        let mut moves = vec![None; count];
        (search.both(&grids, &mut moves), moves)
    };
    let expected = answers(Search { lanes: false, ..search });
    // So little history that the walks are retraced through nested checkpoints.
    assert_eq!(answers(Search { lanes: false, history_bytes: 0, ..search }), expected);
    assert_eq!(answers(Search { strips: Some(width.div_ceil(64)), history_bytes: 5000, ..search }), expected);
    // One layout for each level, and others with other seeds.
    let least = width.div_ceil(64);
    for simd in Simd::available() {
        let strips = Some(least + rng.below(5 - least));
        assert_eq!(
            Search { simd, lanes: false, ..search }.both(&grids[..count.min(9)], &mut []),
            expected.0[..count.min(9)]
        );
        assert_eq!(answers(Search { simd, strips, ..search }), expected, "{simd:?}, {strips:?} strips, {game:?}");
    }
    let still = Game { pattern: vec![vec![]], wait: true, ..game.clone() };
    for ((text, maze), (steps, moves)) in texts.iter().zip(&mazes).zip(expected.0.into_iter().zip(expected.1)) {
        let fixed = oracle::fewest_steps(text, &still, 2 * (width + height) + 30);
        assert_eq!(steps.fixed, Outcome::of(Ok(fixed)), "{game:?}\n{text}");
        // A proof must hold past the limit too.
        let most = max_steps as usize * if steps.shifting == Outcome::Unsolvable { 2 } else { 1 };
        assert_eq!(steps.shifting.clone().solved(), oracle::fewest_steps(text, &game, most), "{game:?}\n{text}");
        assert!(!(all_decided && matches!(steps.shifting, Outcome::Unknown(_))), "{game:?}\n{text}");
        let walk = moves.map(|moves| (moves.len() as u64, verify(maze, &rules, &moves)));
        assert_eq!(walk, steps.shifting.solved().map(|steps| (steps, Ok(()))), "{game:?}\n{text}");
    }
}

/// Checks the first trap and the walk into it on every vector path, and that a low step limit gives no wrong answer.
fn check_traps((width, height): (usize, usize), pattern: Vec<Vec<Shift>>, count: usize, seed: u64) {
    let (mut rng, limits) = (Rng::new(seed, 0), Limits::default());
    for _ in 0..count {
        // In a wide maze, both ends lie near the edge of the first word.
        let [start, exit] = [(); 2].map(|()| (width - 1 - rng.below(width.min(6)), rng.below(height)));
        let game = Game { pattern: pattern.clone(), wait: rng.below(6) == 0, start, exit };
        let (rules, text) = (rules_of(&game), random_text(width, height, &mut rng));
        let (maze, expected) = (parse(&text).unwrap(), oracle::first_trap(&text, &game));
        let trap = |search: Search<'_>| search.trap(maze.grid(), &search.shifting(&[maze.grid()])[0]);
        let (search, wanted) =
            (Search::new(&rules, &limits), expected.as_ref().map_or(Trap::Safe, |e| Trap::After(e.0)));
        for simd in Simd::available() {
            assert_eq!(trap(Search { simd, ..search }), wanted, "{game:?}\n{text}");
        }
        let hurried = trap(Search::new(&rules.clone().with_max_steps(rng.below(20) as u64), &limits));
        assert!(hurried == wanted || matches!(hurried, Trap::Unknown(_)), "{game:?}\n{text}");
        if let Some((steps, squares)) = expected {
            let moves = search.walk_into_trap(maze.grid()).solved().unwrap();
            let end = frames(&maze, &rules, &moves).unwrap().last().unwrap();
            assert!(end.steps == steps && squares.contains(&end.walker), "{game:?}\n{text}");
        }
    }
}

#[test]
fn traps_are_found_across_a_word_boundary() {
    let shift = |is_row, offset, stride| vec![Shift { is_row, slope: 0, offset, forward: is_row, stride }];
    check_traps((66, 2), vec![shift(true, 1, 1)], 20, 1);
    check_traps((66, 3), vec![shift(false, 63, 1), shift(false, 64, 2)], 20, 2);
}

fn patterns() -> impl Strategy<Value = Vec<Vec<Shift>>> {
    use prop::sample::select;
    let index = prop_oneof![Just((1, 0)), (Just(0), select(&[0, 1, 2, 31, 63, 64, -1])), (-3..=3i64, -3..=3i64)];
    let stride = select(&[1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 2, 2, 3, 7, 64]);
    let shift = (any::<[bool; 2]>(), index, stride).prop_map(|([is_row, forward], (slope, offset), stride)| Shift {
        is_row,
        slope,
        offset,
        forward,
        stride,
    });
    let step = prop_oneof![prop::collection::vec(shift.clone(), 1), prop::collection::vec(shift, 0..=3)];
    prop::collection::vec(step, 1..=4)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn small_mazes_are_decided(size in (1..=4usize, 1..=3usize), pattern in patterns(), seed: u64) {
        check(size, pattern, 70, 100_000, seed, true);
    }

    #[test]
    fn traps_are_exact(size in (1..=4usize, 1..=4usize), pattern in patterns(), seed: u64) {
        check_traps(size, pattern, 25, seed);
    }

    #[test]
    fn every_engine_meets_the_step_limit_alike(size in (2..=7usize, 2..=7usize), pattern in patterns(), limit in 0..40u64, seed: u64) {
        check(size, pattern, 70, limit, seed, false);
    }
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn both_sides_of_every_word_boundary(pattern in patterns(), seed: u64) {
        for (n, width) in [16, 17, 32, 33, 63, 64, 65, 127, 128, 129, 192, 256].into_iter().enumerate() {
            let seed = seed.wrapping_add(n as u64);
            check((width, 2 + seed as usize % 3), pattern.clone(), 320 / width.max(32) + 4, 100, seed, false);
        }
        check((3, 70), pattern.clone(), 4, 150, seed, false);
        check((70, 21), pattern, 2, 120, seed, false);
    }
}
