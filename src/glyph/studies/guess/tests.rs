use proptest::collection::btree_set;
use proptest::prelude::*;

use super::survey::TOO_LONG;
use super::*;
use crate::Limits;
use crate::glyph::tests::game_can_make;
use crate::glyph::{Kind, generate, parse};
use crate::testing::seeded;

const PLAIN: Query = Query { game_rules: false, limit: 50, max_steps: u64::MAX };

fn guessed(length: usize, present: &str, absent_pairs: &str, query: Query) -> Result<(Count, Listing), Limit> {
    let mut absent = Absent::default();
    absent.add(absent_pairs).unwrap();
    guess(&Tablet::new(length, parse(present).ok().as_ref(), &absent).unwrap(), &query, &Limits::default().start())
}

/// Over the letters A to E.
fn brute_force(length: usize, present: &[String], absent: &[String]) -> Vec<String> {
    let mut words = vec![String::new()];
    for _ in 0..length {
        let longer = words.iter().flat_map(|word| ('A'..='E').map(move |letter| format!("{word}{letter}")));
        words = longer.filter(|word| !absent.iter().any(|pair| word.ends_with(pair))).collect();
    }
    let times = |word: &str, pair: &str| (0..length).filter(|&place| word[place..].starts_with(pair)).count();
    words.retain(|word| present.iter().all(|pair| times(word, pair) == 1));
    words
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn guesses_agree_with_brute_force(
        length in 2..=7usize,
        present in btree_set("[A-E]{2}", 0..6),
        absent in btree_set("[A-E]{2}", 0..20),
        game_rules: bool,
        limit in prop_oneof![1..20u64, Just(100_000)],
    ) {
        let present: Vec<String> = present.into_iter().take(length - 1).collect();
        let absent: Vec<String> = absent.into_iter().filter(|pair| !present.contains(pair)).collect();
        let mut words = brute_force(length, &present, &absent);
        words.retain(|word| !game_rules || game_can_make(word));
        let others: String = ('F'..='Z').map(|letter| format!(" {letter}* *{letter}")).collect();
        let query = Query { game_rules, limit, ..PLAIN };
        let (count, listing) = guessed(length, &present.join(" "), &(absent.join(" ") + &others), query).unwrap();
        prop_assert_eq!(count, Count::Exactly(words.len().into()));
        match listing {
            Listing::Words(listed) => prop_assert!(listed == words && words.len() as u64 <= limit),
            Listing::Templates { templates, more } => {
                let fills = |word: &str, template: &str| template.chars().zip(word.chars()).all(|(t, w)| t == '?' || t == w);
                let homes = |word: &String| templates.iter().filter(|template| fills(word, template)).count();
                prop_assert!(words.len() as u64 > limit && templates.len() as u64 <= limit);
                prop_assert!(templates.iter().all(|template| words.iter().any(|word| fills(word, template))));
                prop_assert!(words.iter().all(|word| homes(word) <= 1));
                prop_assert_eq!(more, words.iter().any(|word| homes(word) == 0));
            }
        }
    }
}

#[test]
fn a_blank_tablet_counts_past_128_bits() {
    let templates = Listing::Templates { templates: vec!["?".repeat(30)], more: false };
    assert_eq!(guessed(30, "", "", PLAIN), Ok((Count::Exactly(BigUint::from(26u8).pow(30)), templates)));
}

#[test]
fn too_many_words_under_the_game_rules_get_bounds() {
    let (count, _) = guessed(8, "AB", "", Query { game_rules: true, ..PLAIN }).unwrap();
    let (Count::Exactly(most), _) = guessed(8, "AB", "", PLAIN).unwrap() else { panic!("a plain count is exact") };
    assert!(matches!(count, Count::Between(least, bound) if least > COUNTED_SINGLY && bound == most));
    assert_eq!(guessed(8, "AB", "", Query { game_rules: true, max_steps: 1000, ..PLAIN }), Err(TOO_LONG));
}

#[test]
fn the_true_codeword_remains_when_glyphs_are_hidden() {
    for index in 0..20 {
        let set = generate(30, Kind::Game, 9, index).unwrap();
        let word = crate::glyph::solve(&set, Default::default(), &Limits::default()).solved().unwrap();
        let present = set.glyphs().skip(1).collect::<Vec<_>>().join(" ");
        for game_rules in [false, true] {
            let found = guessed(30, &present, "", Query { game_rules, limit: 100_000, ..PLAIN }).unwrap();
            let (Count::Exactly(count), Listing::Words(words)) = found else { panic!("{word}: {found:?}") };
            assert!(words.contains(&word) && count == words.len().into(), "{word}");
        }
    }
}

#[test]
fn a_nearly_full_tablet_needs_few_states() {
    let present = generate(30, Kind::Game, 1, 0).unwrap().glyphs().skip(3).collect::<Vec<_>>().join(" ");
    let tablet = Tablet::new(30, parse(&present).ok().as_ref(), &Absent::default()).unwrap();
    assert!(count::count(&tablet, &Limits::default().with_max_memory(4 << 20).start()).unwrap().bits() > 0);
}
