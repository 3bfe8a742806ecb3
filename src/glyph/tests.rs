//! Every engine and fast path against brute force on strings.

use std::collections::BTreeSet;

use num_bigint::BigUint;
use proptest::collection::vec;
use proptest::prelude::*;

use super::engine::trail::lanes::Batch;
use super::*;
use crate::Limit;
use crate::random::Rng;
use crate::simd::Simd;
use crate::testing::seeded;

const EVERYTHING: Query = Query {
    engine: Engine::Auto,
    game_rules: false,
    count: Some(1024),
    list: Some(u64::MAX),
    explain: true,
    others: false,
};

fn studied(text: &str, query: Query) -> Answer {
    study(&parse(text).unwrap(), &query, &Limits::default().start())
}

fn brute_force(glyphs: &[String]) -> Vec<String> {
    fn extend(word: String, left: Vec<&String>, found: &mut Vec<String>) {
        for &glyph in left.iter().filter(|glyph| word.is_empty() || word.ends_with(&glyph[..glyph.len() - 1])) {
            let longer = if word.is_empty() { glyph.clone() } else { format!("{word}{}", &glyph[glyph.len() - 1..]) };
            extend(longer, left.iter().copied().filter(|&other| other != glyph).collect(), found);
        }
        found.extend(left.is_empty().then_some(word));
    }
    let mut found = Vec::new();
    extend(String::new(), glyphs.iter().collect(), &mut found);
    found.sort();
    found
}

/// The four rules, word for word.
pub(super) fn game_can_make(word: &str) -> bool {
    let (letters, places) = (word.as_bytes(), 0..word.len());
    let twins: Vec<_> =
        places.clone().flat_map(|b| (0..b).filter(move |&a| letters[a] == letters[b]).map(move |a| (a, b))).collect();
    letters[0] != letters[letters.len() - 1]
        && word.chars().all(|letter| word.matches(letter).count() <= 2)
        && letters.windows(2).collect::<BTreeSet<_>>().len() == letters.len() - 1
        && !twins.iter().any(|&(a, c)| twins.iter().any(|&(b, d)| a < b && b < c && c < d))
}

fn pieces(word: &str, width: usize) -> Vec<String> {
    (0..=word.len() - width).map(|start| word[start..start + width].to_owned()).collect()
}

/// The distinct pieces of a word or two, so that about half have a codeword.
fn small_sets() -> impl Strategy<Value = Vec<String>> {
    let word = prop_oneof!["[AB]{3,14}", "[A-C]{3,11}", "[A-E]{3,12}", "[A-HZ]{3,14}", "[09AZ]{3,10}"];
    (word, prop_oneof![3 => Just(String::new()), 1 => "[AXY]{3,4}"], 2..=3usize).prop_map(|(word, other, width)| {
        let words = [word, other].into_iter().filter(|word| !word.is_empty());
        words.flat_map(|word| pieces(&word, width)).collect::<BTreeSet<_>>().into_iter().rev().collect()
    })
}

fn drawn(kind: Kind, width: usize, letters: usize, size: usize, rng: &mut Rng) -> String {
    String::from_utf8(Generator::new(kind).with_glyph_length(width).with_letters(letters).line(size, rng)).unwrap()
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn engines_agree_with_brute_force(glyphs in small_sets(), game_rules: bool) {
        let (text, every) = (glyphs.join(" "), brute_force(&glyphs));
        let words: Vec<String> = every.iter().filter(|word| !game_rules || game_can_make(word)).cloned().collect();
        for engine in [Engine::Auto, Engine::Trail, Engine::Dp] {
            let found = studied(&text, Query { engine, game_rules, ..EVERYTHING });
            prop_assert_eq!((found.words.as_slice(), found.count, found.more), (&words[..], Some(words.len().into()), false));
            prop_assert_eq!(found.reason.is_some_and(|reason| !reason.is_empty()), words.is_empty());
            let first = studied(&text, Query { engine, game_rules, others: true, ..Query::default() });
            prop_assert_eq!(first.word.as_ref(), words.first());
            prop_assert_eq!(first.several, (words.len() > 1).then(|| Some(words.len().into())));
        }
        for word in &every {
            prop_assert!(verify(&parse(&text).unwrap(), word).is_ok());
            prop_assert_eq!(rules::check_game_rules(word).is_ok(), game_can_make(word));
        }
    }

    #[test]
    fn chains_make_just_the_forced_joins(glyphs in small_sets()) {
        let (set, width) = (parse(&glyphs.join(" ")).unwrap(), glyphs[0].len());
        let chains = engine::obstacle::chains(&set, &engine::graph::Graph::new(&set));
        let chains: Vec<_> = chains.as_slice().iter().map(|chain| pieces(chain, width)).collect();
        let mut held = chains.concat();
        held.sort();
        prop_assert_eq!(held.join(" "), set.to_string());
        let is_forced = |overlap: &str| {
            glyphs.iter().filter(|glyph| glyph.starts_with(overlap)).count() == 1
                && glyphs.iter().filter(|glyph| glyph.ends_with(overlap)).count() == 1
        };
        for chain in &chains {
            let (last, inner) = chain.split_last().unwrap();
            prop_assert!(inner.iter().all(|glyph| is_forced(&glyph[1..])));
            prop_assert!(!is_forced(&last[1..]) || chain[0].starts_with(&last[1..]));
        }
    }

    #[test]
    fn the_clean_reader_agrees_with_the_plain_one(
        line in prop_oneof!["([a-cA1]{2}[ ,;\t]){1,4}[a-cA1]{2}", "([ab]{9} ){1,9}[ab]{9}", "[abA1 ,;\t#@é\"]{0,9}",
            r#"(\[["']?|")?([a-c@]{2}(, |; |",?"|', '|->| -> | ?)){1,3}[a-c]{2}(["']?\]|[" ,])?"#]
    ) {
        prop_assert_eq!(parse::read(line.as_bytes()), parse::read_any(&line));
    }

    #[test]
    fn no_bytes_make_the_reader_panic(bytes in vec(prop_oneof![any::<u8>(), Just(b'A'), Just(b' ')], 0..20)) {
        if let Ok(set) = parse::read(&bytes) {
            prop_assert_eq!(parse(&set.to_string()), Ok(set));
        }
    }
}

#[test]
fn lanes_solve_just_the_clean_sets_that_have_a_codeword() {
    let line = |index| {
        let mut rng = Rng::new(5, index);
        let letters = [2, 3, 4, 6, 12, 26, 26][rng.below(7)];
        let size = 2 + rng.below(34.min(letters * letters));
        let kind = if rng.below(4) == 0 { Kind::Uniform } else { Kind::Planted };
        let mut line = drawn(kind, 2, letters, size, &mut rng).into_bytes();
        let (place, byte) = (rng.below(line.len()), rng.bits() as u8);
        match rng.below(8) {
            0 => line[place] = byte,
            1 => line[place] = b"ABC@[`{ ,1"[usize::from(byte) % 10],
            2 => line.make_ascii_lowercase(),
            3 => line.extend_from_slice([" XY YX", " ZZ", " AB BA"][usize::from(byte) % 3].as_bytes()),
            4 => line.iter_mut().filter(|gap| **gap == b' ').for_each(|gap| *gap = b",;\t-"[usize::from(byte) % 4]),
            _ => {}
        }
        line
    };
    let lines: Vec<Vec<u8>> = (0..12_000).map(line).collect();
    let padded: Vec<Vec<u8>> = lines.iter().map(|line| [line, &b"\n"[..], &[b'A'; 128]].concat()).collect();
    let expected = |line: &Vec<u8>| {
        let is_one_pair = line.len() == 2 && line.iter().all(u8::is_ascii_alphabetic);
        let set = if is_one_pair { parse::read(line).ok() } else { parse::read_clean(line) };
        let set = set.filter(|set| set.is_letter_pairs() && set.len() < 32 && line.len() == 3 * set.len() - 1)?;
        let word = study(&set, &Query { list: Some(1), ..Query::default() }, &Limits::default().start()).word;
        assert_eq!(word, engine::trail::masks::first_word(&set));
        if let Some(word) = &word {
            verify(&set, word).unwrap();
            assert_eq!(
                engine::trail::count::count_from_word(word.as_bytes(), 99).map(Into::into),
                count_of(&set.to_string())
            );
            assert_eq!(engine::repeats::game_allows(word.as_bytes()), game_can_make(word));
        }
        word
    };
    let expected: Vec<Option<String>> = lines.iter().map(expected).collect();
    assert!((4000..8000).contains(&expected.iter().flatten().count()));
    for simd in Simd::available() {
        let mut batch = Batch::new(simd, lines.len());
        for (number, line) in lines.iter().enumerate().filter(|(_, line)| line.len() % 3 == 2 && line.len() < 3 * 31) {
            batch.push(number, padded[number].first_chunk().unwrap(), line.len() / 3 + 1);
        }
        for ((word, line), expected) in batch.finish().iter().zip(&lines).zip(&expected) {
            let word = (word[0] != 0).then(|| &word[..line.len() / 3 + 2]);
            assert_eq!(word, expected.as_deref().map(str::as_bytes), "{} on {simd:?}", line.escape_ascii());
        }
    }
}

fn count_of(text: &str) -> Option<BigUint> {
    studied(text, Query { list: None, ..EVERYTHING }).count
}

/// OEIS A016031 has 2^(2^(n-1) - n) de Bruijn sequences, and each may be opened at any of its 2^n glyphs.
#[test]
fn counts_match_the_de_bruijn_numbers() {
    for width in 2..=10 {
        let glyphs: Vec<String> = (0..1 << width).map(|glyph| format!("{glyph:0width$b}")).collect();
        let sequences = BigUint::from(2u8).pow((1 << (width - 1)) - width as u32);
        assert_eq!(count_of(&glyphs.join(" ")), Some(sequences * glyphs.len()));
    }
}

/// OEIS A232545.
#[test]
fn counts_match_the_tours_of_the_complete_digraph() {
    for (letters, tours) in (2..).zip([1u64, 3, 256, 972_000, 247_669_456_896]) {
        let alphabet = || ('A'..).take(letters);
        let pairs = |a| alphabet().filter(move |&b| b != a).map(move |b| format!("{a}{b}"));
        let glyphs: Vec<String> = alphabet().flat_map(pairs).collect();
        assert_eq!(count_of(&glyphs.join(" ")), Some(BigUint::from(tours) * glyphs.len()));
    }
}

#[test]
fn larger_sets_list_as_many_codewords_as_they_count() {
    for index in 0..60 {
        let text = drawn(Kind::Planted, 2 + index % 2, [14, 5][index % 2], 20, &mut Rng::new(3, index as u64));
        let found = studied(&text, EVERYTHING);
        assert_eq!(found.count, Some(found.words().len().into()), "{text}");
        assert_eq!(found, studied(&text, Query { engine: Engine::Dp, ..EVERYTHING }));
    }
}

#[test]
fn rings_and_doubles_are_chained() {
    let words = |text| studied(text, EVERYTHING).words().to_vec();
    assert_eq!(words("AA EA EE ME SM"), ["SMEEAA"]);
    assert_eq!(words("HT IN FI TI IG NG GH"), ["FIGHTING", "FINGHTIG"]);
    assert_eq!(words("BC CA AB"), ["ABCA", "BCAB", "CABC"]);
    assert_eq!(words("XA AB BA AY"), ["XABAY"]);
    assert_eq!(words("EE"), ["EE"]);
}

#[test]
fn a_set_with_no_codeword_says_why() {
    for (text, chains, reason) in [
        ("AB BA EE", "ABA EE", "disconnected, in 2 groups"),
        ("AB AC CD", "AB ACD", "out of balance (starts minus ends): A+2 B-1 D-1"),
        (
            "DS SL AJ JZ",
            "AJZ DSL",
            "disconnected, in 2 groups, and out of balance (starts minus ends): A+1 D+1 L-1 Z-1",
        ),
    ] {
        let found = studied(text, EVERYTHING);
        assert_eq!((found.chains().join(" "), found.reason.unwrap()), (chains.to_owned(), reason.to_owned()));
    }
}

#[test]
fn groups_are_counted_in_small_sets_and_large() {
    for groups in [2, 20, 26] {
        let chains = ('A'..='Z').take(groups).map(|letter| format!("{letter}{letter}1 {letter}12"));
        let reason = studied(&chains.collect::<Vec<_>>().join(" "), EVERYTHING).reason.unwrap();
        assert!(reason.starts_with("out of balance"), "all end in 12: {reason}");
        let chains = ('A'..='Z').take(groups).map(|letter| format!("1{letter}{letter} {letter}{letter}2"));
        let reason = studied(&chains.collect::<Vec<_>>().join(" "), EVERYTHING).reason.unwrap();
        assert!(reason.starts_with(&format!("disconnected, in {groups} groups")), "{reason}");
    }
}

#[test]
fn limits_give_unknown() {
    let text = drawn(Kind::Planted, 2, 26, 677, &mut Rng::new(1, 0));
    let limit = |query, limits: Limits| study(&parse(&text).unwrap(), &query, &limits.start()).limit;
    let counting = |max_branching| Query { count: Some(max_branching), ..Query::default() };
    assert!(limit(counting(24), Limits::default()).unwrap().to_string().contains("‹max_branching›"));
    assert_eq!(limit(counting(25), Limits::default()), None);
    assert!(limit(Query { engine: Engine::Dp, ..EVERYTHING }, Limits::default()).unwrap().to_string().contains("64"));
    assert_eq!(limit(EVERYTHING, Limits::default().with_max_memory(1 << 20)), Some(Limit::MEMORY));
    assert_eq!(limit(EVERYTHING, Limits::default().with_timeout(std::time::Duration::ZERO)), Some(Limit::TIME));
}

#[test]
fn planted_sets_have_a_codeword_up_to_the_largest_size() {
    for (width, letters, size) in [(2, 26, 677), (2, 1, 2), (3, 36, 20_000), (10, 2, 1033), (12, 36, 500)] {
        let set = parse(&drawn(Kind::Planted, width, letters, size, &mut Rng::new(2, 0))).unwrap();
        let word = solve(&set, Engine::Auto, &Limits::default()).solved().unwrap();
        assert_eq!((word.len(), verify(&set, &word)), (size, Ok(())));
        assert!(parse(&drawn(Kind::Uniform, width, letters, size, &mut Rng::new(2, 0))).is_ok());
    }
}

#[test]
fn a_game_set_has_one_codeword_and_the_game_can_make_it() {
    for index in 0..1000 {
        let found = studied(&generate(2 + index % 29, Kind::Game, 4, index as u64).unwrap().to_string(), EVERYTHING);
        assert!(found.words().len() == 1 && game_can_make(&found.words()[0]), "{found:?}");
    }
}

#[test]
fn glyphs_of_every_length_sort_and_chain() {
    for width in 2..=model::MAX_WIDTH {
        // Long runs make glyphs that differ in one character only, at every place.
        let word = ["C", "B", "D", ""].join(&"A".repeat(width - 1));
        let mut glyphs = pieces(&word, width);
        let set = parse(&glyphs.join(" ")).unwrap();
        assert!(parse(&format!("{set} {}", glyphs[1])).unwrap_err().cause().contains("repeated"));
        glyphs.sort();
        assert_eq!(set.to_string(), glyphs.join(" "));
        assert_eq!(studied(&set.to_string(), EVERYTHING).words(), brute_force(&glyphs));
    }
}
