//! The sweep, the SAT engine and their turns, on the clocks that need them.

use std::ops::ControlFlow;

use proptest::prelude::*;

use super::{plain_paths, repeating};
use crate::Limits;
use crate::clock::moves::Moves;
use crate::clock::reduced::Reduced;
use crate::clock::sat::Sat;
use crate::clock::sweep::Sweep;
use crate::clock::turn::{Goal, Progress, Resumable, Turn};
use crate::clock::{self, Clock, Engine, structure};
use crate::testing::seeded;

/// Runs each alone, in turns so short that it pauses often.
pub(super) fn assert_other_engines_find(moves: &Moves, expected: &[Vec<u32>]) {
    let (budget, period) = (&Limits::default().start(), moves.period());
    let shape = structure::analyse(moves, budget).unwrap();
    let Some(reduced) = shape.and_then(|shape| Reduced::new(moves, &shape, period)) else {
        return assert!(expected.is_empty(), "{moves:?}");
    };
    let expected: Vec<_> = expected.iter().filter(|path| (path[0] as usize) < period).collect();
    for goal in [Goal::Count, Goal::Paths(2), Goal::Paths(u64::MAX)] {
        let sweep = Sweep::new(&reduced.nodes, goal).filter(|_| moves.size() <= 26).map(|sweep| Box::new(sweep) as _);
        let sat = (expected.len() < 100).then(|| Box::new(Sat::new(&reduced, goal, budget)) as Box<dyn Resumable>);
        for mut engine in sweep.into_iter().chain(sat) {
            let turns = (4..).map(|power| engine.advance(Turn { work: 1 << power, budget, held: 0 }).unwrap());
            assert_eq!(turns.into_iter().find(|&progress| progress != Progress::Paused), Some(Progress::Finished));
            let Goal::Paths(most) = goal else {
                assert_eq!(engine.count(), expected.len().into(), "{moves:?}");
                continue;
            };
            let mut paths = std::collections::BTreeSet::new();
            let mut keep = |next: &[u32]| {
                assert!(paths.insert(reduced.path(next)), "{moves:?}");
                Ok(ControlFlow::Continue(()))
            };
            assert_eq!(engine.each_solution(&mut keep), Ok(ControlFlow::Continue(())));
            assert!(paths.iter().all(|path| expected.contains(&path)), "{moves:?}");
            assert!(paths.len() as u64 >= most.min(expected.len() as u64), "{moves:?}");
        }
    }
}

/// The chance of winning from here on, by playing every game.
fn plain_luck(values: &[u32], path: &mut Vec<usize>) -> f64 {
    let (size, at) = (values.len(), path[path.len() - 1]);
    let mut open = vec![(at + values[at] as usize) % size, (at + size - values[at] as usize) % size];
    open.dedup();
    open.retain(|to| !path.contains(to));
    let mut luck = f64::from(path.len() == size);
    for &to in &open {
        path.push(to);
        luck += plain_luck(values, path) / open.len() as f64;
        path.pop();
    }
    luck
}

/// A pattern repeated, perhaps with one value changed.
fn periodic(repeats: std::ops::RangeInclusive<usize>, most: u32) -> impl Strategy<Value = Clock> {
    (prop::collection::vec(0..most, 1..=4), repeats, any::<Option<(usize, u32)>>()).prop_map(
        |(pattern, repeats, slip)| {
            let size = (pattern.len() * repeats).min(60 / pattern.len() * pattern.len());
            let value = |value: u32| 1 + value % (size as u32 - 1);
            let mut clock = repeating(size, &pattern.into_iter().map(value).collect::<Vec<_>>());
            slip.inspect(|&(at, other)| clock.0[at % size] = value(other));
            clock
        },
    )
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn small_regular_clocks_agree_with_the_rules(clock in periodic(2..=6, 12)) {
        let (expected, limits) = (plain_paths(&clock.0), &Limits::default());
        assert_other_engines_find(&Moves::of(&clock), &expected);
        let mut starts: Vec<usize> = expected.iter().map(|path| path[0] as usize).collect();
        starts.dedup();
        prop_assert_eq!(clock::starts(&clock, Engine::Auto, limits), Ok(starts));
        let wins: f64 = (0..clock.size()).map(|start| plain_luck(&clock.0, &mut vec![start])).sum();
        prop_assert_eq!(clock::luck(&clock, Engine::Auto, limits).unwrap().to_f64(), wins / clock.size() as f64);
    }

    #[test]
    fn engines_in_turn_agree_with_structure_alone(clock in periodic(14..=30, 9)) {
        let (moves, limits) = (Moves::of(&clock), &Limits::default());
        let count = Engine::Structure.count(&moves, 2000, &limits.start()).unwrap();
        prop_assert_eq!(clock::portfolio::count(&moves, 2000, &limits.start()).unwrap().min(2000u32.into()), count.into());
        let listed = clock::paths(&clock, Engine::Auto, 2000, limits).unwrap();
        prop_assert!(listed.len() as u64 == count && listed.windows(2).all(|pair| pair[0] != pair[1]));
        prop_assert!(listed.iter().all(|path| clock::verify(&clock, path).is_ok()));
        if count < 2000 {
            prop_assert_eq!(clock::portfolio::count(&moves, u64::MAX, &limits.start()), Ok(count.into()));
            prop_assert_eq!(clock::luck(&clock, Engine::Auto, limits), clock::luck(&clock, Engine::Structure, limits));
        }
    }
}

#[test]
fn long_clocks_are_counted_past_64_bits() {
    // Each position may start, either way round.
    assert_eq!(clock::count(&repeating(20_000, &[1]), Engine::Auto, &Limits::default()), Ok(40_000));
    let mut values = repeating(1200, &[1, 2, 3]).0;
    values[0] = 1;
    let count = |values: &[u32]| clock::count_wide(&Clock(values.to_vec()), Engine::Auto, &Limits::default()).unwrap();
    let mirrored: Vec<u32> = values.iter().rev().copied().collect();
    assert_eq!(count(&values), count(&mirrored));
}
