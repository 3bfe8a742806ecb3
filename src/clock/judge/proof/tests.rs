//! Proofs against their definitions.

use proptest::prelude::*;

use super::*;
use crate::Limits;
use crate::clock::{Engine, Kind, explain, generate, parse, solve};
use crate::testing::seeded;

fn targets(clock: &Clock) -> Vec<u32> {
    let size = clock.size() as u32;
    (0..)
        .zip(clock.values())
        .map(|(at, value)| 1 << ((at + value) % size) | 1 << ((at + size - value) % size))
        .collect()
}

fn is_crowded(targets: &[u32], set: u32) -> bool {
    targets.iter().filter(|&&targets| targets & set != 0).count() + 2 <= set.count_ones() as usize
}

fn is_apart(targets: &[u32], one: usize, other: usize) -> bool {
    let grow = |set: u32| (0..targets.len()).filter(|at| set >> at & 1 == 1).fold(set, |set, at| set | targets[at]);
    let closure = |from: usize| targets.iter().fold(1 << from, |set, _| grow(set));
    closure(one) >> other & 1 == 0 && closure(other) >> one & 1 == 0
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_proof_is_found_whenever_one_exists_and_no_crowd_is_smaller(size in 2..=10usize, seed: u64) {
        let clock = generate(size, Kind::Uniform, seed, 0).unwrap();
        let targets = targets(&clock);
        let smallest = (0..1 << size).filter(|&set| is_crowded(&targets, set)).map(u32::count_ones).min();
        let has_pair = (0..size).any(|one| (0..one).any(|other| is_apart(&targets, one, other)));
        let proof = explain(&clock, &Limits::default()).unwrap();
        prop_assert_eq!(proof.is_some(), smallest.is_some() || has_pair);
        if let Some(proof) = proof {
            prop_assert_eq!(verify_proof(&clock, &proof), Ok(()));
            prop_assert_eq!(solve(&clock, Engine::Search, &Limits::default()).solved(), None);
            prop_assert!(matches!(proof, Proof::Apart(_)) || Some(proof.positions().len() as u32) == smallest);
            for labels in [Labels::Letters, Labels::FromZero, Labels::FromOne] {
                prop_assert_eq!(Proof::from_sentence(&proof.sentence(&clock, labels), labels), Ok(Some(proof.clone())));
            }
        }
    }

    #[test]
    fn a_claim_passes_just_if_it_holds(size in 4..=9usize, seed: u64, set: u32, one: usize, other: usize) {
        let clock = generate(size, Kind::Uniform, seed, 0).unwrap();
        let (targets, set, one, other) = (targets(&clock), set % (1 << size), one % size, other % size);
        let crowd = Proof::Crowded(crate::bits::members(set).collect());
        prop_assert_eq!(verify_proof(&clock, &crowd).is_ok(), is_crowded(&targets, set));
        prop_assert_eq!(verify_proof(&clock, &Proof::Apart([one, other])).is_ok(), is_apart(&targets, one, other));
    }
}

#[test]
fn forgeries_are_named() {
    let flaw = |proof| verify_proof(&parse("2 2 1 1 3 2").unwrap(), &proof).unwrap_err().to_string();
    assert_eq!(flaw(Proof::Crowded(vec![0, 0, 0])), "the proof names position 0 twice");
    assert_eq!(flaw(Proof::Crowded(vec![7, 8, 9])), "the proof names position 7, but the last is 5");
    assert_eq!(flaw(Proof::Crowded(vec![])), "the proof does not hold: it takes two positions to be crowded");
    assert_eq!(flaw(Proof::Apart([1, 0])), "the proof does not hold: a run of moves leads from 0 to 1");
}

#[test]
fn names_that_are_words_read_back() {
    let clock = Clock::new(vec![2; 2000]).unwrap();
    let [and, to] = ["and", "to"].map(|name| Labels::Letters.read(name).unwrap()[0]);
    for proof in [Proof::Crowded(vec![and, to, and + 1]), Proof::Crowded(vec![to, and]), Proof::Apart([to, and])] {
        assert_eq!(Proof::from_sentence(&proof.sentence(&clock, Labels::Letters), Labels::Letters), Ok(Some(proof)));
    }
    assert_eq!(Proof::from_sentence(NO_PROOF, Labels::Letters), Ok(None));
}

#[test]
fn a_long_run_of_moves_needs_no_deep_recursion() {
    let clock = Clock::new(vec![2; 200_000]).unwrap();
    assert_eq!(explain(&clock, &Limits::default()), Ok(Some(Proof::Apart([0, 1]))));
}
