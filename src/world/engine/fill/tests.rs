use std::collections::BTreeMap;

use proptest::prelude::*;

use super::dnf::Dnf;
use super::layers::Layers;
use super::masks::Masks;
use super::partial::Partial;
use super::{Reach, *};
use crate::random::Rng;
use crate::simd::Simd;
use crate::testing::seeded;
use crate::world::model::{EMPTY, Id};
use crate::world::testing::{first_fill, random_world};
use crate::world::{self, Accessibility, Fill, FillOptions, Placement, World, rules};

/// Sweeps from nothing at every step, by the plain rules.
struct Textbook<'w>(Placement<'w>, Vec<Id>);

impl Reach for Textbook<'_> {
    fn restart(&mut self, placement: &Placement<'_>, _: impl Iterator<Item = Id>, _: &[Id]) {
        (self.0.holds, self.0.start) = (placement.holds.clone(), placement.start.clone());
    }

    fn assume(&mut self, assumed: &[Id]) {
        self.1 = rules::spheres(&Placement { start: [&self.0.start, assumed].concat(), ..self.0.clone() }).concat();
    }

    fn is_open(&self, location: Id) -> bool {
        self.1.contains(&location)
    }

    fn place(&mut self, location: Id, item: Id) {
        self.0.holds[location as usize] = item;
    }

    fn most_bytes(&self) -> u64 {
        0
    }
}

fn options(fill: Fill, accessibility: Accessibility) -> FillOptions {
    FillOptions { fill, accessibility, ..FillOptions::default() }
}

fn filled<'w>(plan: &Plan<'w>, reach: &mut impl Reach, seed: u64) -> Option<Placement<'w>> {
    let mut partial = Partial::new(plan.world);
    plan.attempt(&mut partial, reach, &mut Rng::new(seed, 0)).ok().map(|_| partial.placement)
}

/// Whether the plain rules alone accept `placement`.
fn is_valid(placement: &Placement<'_>, accessibility: Accessibility) -> bool {
    let (world, reached) = (placement.world, rules::spheres(placement).concat());
    let is_pooled = |&item: &Id| world.items[item as usize].copies > 0;
    let copies = |item| placement.holds.iter().filter(|&&held| held == item).count() as u32;
    let may_be_empty = |at| at == world.goal || (world.is_free(at) && world.padding.is_none());
    world.item_ids().filter(is_pooled).all(|item| copies(item) == world.items[item as usize].copies)
        && world.location_ids().all(|at| placement.item_at(at).map_or(may_be_empty(at), |item| world.allows(at, item)))
        && reached.contains(&world.goal)
        && (accessibility != Accessibility::All || reached.len() == world.locations.len())
}

/// Every valid placement of a small world with no filler.
fn all_placements(world: &World, accessibility: Accessibility) -> Vec<Vec<Id>> {
    let mut partial = vec![world.fixed.clone()];
    for item in world.item_ids().flat_map(|item| std::iter::repeat_n(item, world.items[item as usize].loose as usize)) {
        let with_item = |holds: &Vec<Id>, at: usize| {
            (holds[at] == EMPTY).then(|| [&holds[..at], &[item], &holds[at + 1..]].concat())
        };
        partial =
            partial.iter().flat_map(|holds| (0..holds.len()).filter_map(move |at| with_item(holds, at))).collect();
        partial.sort();
        partial.dedup();
    }
    partial.retain(|holds| is_valid(&Placement { holds: holds.clone(), ..Placement::bare(world) }, accessibility));
    partial
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_engine_gives_the_same_valid_placement(
        seed: u64,
        items in prop_oneof![4 => 2..12usize, 1 => 12..110usize],
        counts: bool,
        fill in prop_oneof![3 => Just(Fill::Assumed), 1 => Just(Fill::Uniform)],
        accessibility in prop_oneof![Just(Accessibility::Beatable), Just(Accessibility::All)],
    ) {
        let world = random_world(seed, items, counts);
        let options = FillOptions { max_attempts: Some(5), ..options(fill, accessibility) };
        let Ok(plan) = Plan::new(&world, options) else { return Ok(()) };
        let expected = filled(&plan, &mut Textbook(Placement::bare(&world), Vec::new()), seed);
        prop_assert!(expected.as_ref().is_none_or(|placement| is_valid(placement, accessibility)));
        let mut results = vec![filled(&plan, &mut Layers::new(&world), seed)];
        for simd in Simd::available() {
            results.extend(Dnf::<u64>::of(&world).map(|ways| filled(&plan, &mut Masks::new(ways.into(), simd), seed)));
            results.extend(Dnf::<u128>::of(&world).map(|ways| filled(&plan, &mut Masks::new(ways.into(), simd), seed)));
        }
        for result in results {
            prop_assert_eq!(result.map(|p| p.holds), expected.clone().map(|p| p.holds));
        }
    }

    #[test]
    fn a_small_world_is_filled_just_if_it_has_a_placement(seed: u64, items in 2..4usize, all: bool) {
        let mut world = random_world(seed, items, false);
        world.padding = None;
        let accessibility = if all { Accessibility::All } else { Accessibility::Beatable };
        let made = world::generate(&world, options(Fill::Assumed, accessibility), seed, 0);
        prop_assert_eq!(made.is_ok(), !all_placements(&world, accessibility).is_empty(), "{:?}", made);
    }

    /// With no list of allowed or forbidden items, the search has nothing to relax, and so it is exact.
    #[test]
    fn a_bottleneck_is_proved_just_if_there_is_no_placement(
        rules in prop::collection::vec("(|[abc]|a:2|@g:[23]|[ab] and [bc]|[ac] or b|c and @g:2|\\(a:2 or b\\) and [ac])", 5..7),
        all: bool,
    ) {
        let locations: String = rules.iter().enumerate().map(|(n, rule)| format!("{{ name = 'l{n}', requires = '{rule}' }},")).collect();
        let items = "{ name = 'a', count = 2, categories = ['g'] }, { name = 'b', categories = ['g'] }, { name = 'c' }";
        let world = world::parse(&format!("goal = 'l0'\nitems = [{items}]\nlocations = [{locations}{{ name = 'porch' }}]")).unwrap();
        let accessibility = if all { Accessibility::All } else { Accessibility::Beatable };
        let is_proved = matches!(bottleneck::find(&world, accessibility), Some(obstacles::Diagnosis::Proof(_)));
        prop_assert_eq!(is_proved, all_placements(&world, accessibility).is_empty());
    }
}

#[test]
fn the_random_worlds_reach_each_engine() {
    let engine = |items, counts| {
        let world = random_world(3, items, counts);
        (Dnf::<u64>::of(&world).is_some(), Dnf::<u128>::of(&world).is_some())
    };
    assert_eq!([engine(40, false), engine(105, false), engine(9, true)], [(true, true), (false, true), (false, false)]);
}

#[test]
fn uniform_fill_passes_a_chi_squared_test_and_assumed_fill_does_not() {
    // The lists of `only` overlap, which would bias a fill that chose from what is left.
    let world = world::parse(
        "goal = 'end'
         items = [{ name = 'a', count = 2 }, { name = 'b' }, { name = 'c' }, { name = 'd' }]
         locations = [
            { name = 'p', only = ['a', 'b'] }, { name = 'q', only = ['b', 'c', 'd'], requires = 'a or d' },
            { name = 'r', forbid = ['d'] }, { name = 's', requires = 'b' }, { name = 't', requires = 'a:2 or c' },
            { name = 'u' }, { name = 'end', requires = 'a:2 and c' },
         ]",
    )
    .unwrap();
    let possible = all_placements(&world, Accessibility::Beatable);
    let deviations = |fill| {
        let mut generator = world::Generator::new(&world, options(fill, Accessibility::Beatable)).unwrap();
        let mut seen = BTreeMap::new();
        for index in 0..400 * possible.len() as u64 {
            *seen.entry(generator.generate(1, index).unwrap().holds.clone()).or_insert(0.0) += 1.0;
        }
        assert!(seen.keys().eq(&possible));
        let chi_squared: f64 = seen.values().map(|count: &f64| (count - 400.0).powi(2) / 400.0).sum();
        let freedom = possible.len() as f64 - 1.0;
        (chi_squared - freedom) / (2.0 * freedom).sqrt()
    };
    assert!(deviations(Fill::Uniform).abs() < 3.5);
    assert!(deviations(Fill::Assumed) > 10.0);
}

#[test]
fn a_world_with_one_placement_in_twenty_factorial_is_filled() {
    let keys = |count: usize| (0..count).map(|key| format!("k{key}")).collect::<Vec<_>>().join(",");
    let doors: String = (0..=20).map(|door| format!("location(d{door}). rq(d{door}, [[{}]]).\n", keys(door))).collect();
    let world = world::parse_prolog(&format!("{doors}terminal_location(d20). items([{}]).", keys(20))).unwrap();
    let placement = first_fill(&world).unwrap();
    assert!(placement.iter().all(|(door, key)| door[1..] == key[1..]));
}

#[test]
fn a_world_that_cannot_be_filled_gets_the_reason() {
    let reason = |facts: &str| {
        let world =
            world::parse_prolog(&format!("location(a). location(end). terminal_location(end). {facts}")).unwrap();
        first_fill(&world).unwrap_err()
    };
    assert_eq!(reason("items([x, y])."), "too few locations: 2 items to place, and 1 free location");
    assert_eq!(
        reason("items([x]). rq(end, [[x, y]])."),
        "no inventory reaches `end`: with every item to be had, it lacks y"
    );
    assert_eq!(
        reason("items([x]). rq(end, [[x]]). rq(a, [[x]])."),
        "`x` has nowhere to go: `end` needs it, and so does every location that may hold it"
    );
    assert_eq!(
        reason("location(b). location(c). items([x, y, z]). rq(b, [[x, y]]). rq(c, [[x, y]]). rq(end, [[x, y, z]])."),
        "no placement exists: at the start, 1 free location is open (`a`), with room for 1 more item, \
         but the next step needs 2 items: `c` lacks x and y"
    );
    assert_eq!(
        reason("location(b). location(c). items([x, y, z]). rq(b, [[x]]). rq(c, [[y, z]]). rq(end, [[x, y, z]])."),
        "no placement exists: with `x` found, 2 free locations are open (`a`, `b`), with room for 1 more item, \
         but the next step needs 2 items: `c` lacks y and z"
    );
}

#[test]
fn lint_finds_a_world_that_only_its_forbidden_items_close() {
    let lint = |forbidden| {
        let toml = format!(
            "goal = 'end'\nitems = [{{ name = 'a' }}, {{ name = 'b' }}, {{ name = 'c' }}]
             locations = [{{ name = 'p', forbid = [{forbidden}] }}, {{ name = 'q', forbid = [{forbidden}] }}, {{ name = 'r' }},
                          {{ name = 's', requires = 'a and b' }}, {{ name = 'end', requires = 'a and b and c' }}]"
        );
        world::studies::lint::lint(&world::parse(&toml).unwrap(), Accessibility::Beatable)
    };
    assert!(lint("'a', 'b', 'c'").errors()[0].cause().contains("1 free location is open (`r`)"));
    assert!(lint("'a', 'b'").warnings()[0].cause().starts_with("a trial fill gave up after 20 attempts"));
    assert_eq!((lint("'a'").errors(), lint("'a'").warnings()), (&[][..], &[][..]));
}

#[test]
fn a_bottleneck_of_a_large_category_is_proved_at_once() {
    let items: String = (0..40).map(|n| format!("{{ name = 'g{n}', categories = ['Gems'] }},")).collect();
    let location = |n| format!("{{ name = 'l{n}', requires = '@Gems:{}' }},", if n < 12 { 0 } else { 13 });
    let world = world::parse(&format!(
        "goal = 'l50'\nitems = [{items}]\nlocations = [{}]",
        (0..51).map(location).collect::<String>()
    ))
    .unwrap();
    let reason = first_fill(&world).unwrap_err();
    assert!(
        reason.starts_with("no placement exists: at the start, 12 free locations") && reason.contains("needs 13 items"),
        "{reason}"
    );
}
