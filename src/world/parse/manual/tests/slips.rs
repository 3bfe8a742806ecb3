//! What Manual forgives, what it refuses, and what each slip means.

use serde_json::{Value, json};

use super::{chests_and, goal, lack, load_plain};
use crate::world::World;
use crate::world::testing::first_fill;

/// The small world with a goal, room for its pool, and `more` at the end of the list in `file`.
fn with(file: &str, more: Value) -> Result<World, String> {
    let mut files = json!({"locations.json": chests_and(9, &[goal("|Key|")])});
    match (files[file].as_array_mut(), more) {
        (Some(list), Value::Array(more)) => list.extend(more),
        (_, more) => files[file] = more,
    }
    load_plain(&files)
}

fn location(fields: Value) -> (&'static str, Value) {
    let mut entry = json!({"name": "Odd"});
    entry.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    ("locations.json", json!([entry]))
}

fn starting(block: Value) -> (&'static str, Value) {
    ("game.json", json!({"game": "Tiny", "creator": "Me", "starting_items": [block]}))
}

fn assert_each(cases: Vec<((&str, Value), &str)>, is_refused: bool) {
    for ((file, more), part) in cases {
        let world = with(file, more.clone()).unwrap_or_else(|fault| panic!("{more}: {fault}"));
        let messages: Vec<_> = world.warnings().iter().map(ToString::to_string).collect();
        assert!(messages.iter().any(|message| message.contains(part)), "{more}: {messages:?}");
        assert_eq!(messages.iter().any(|message| message.contains("Manual refuses")), is_refused, "{messages:?}");
    }
}

#[test]
fn what_manual_forgives_is_a_warning() {
    assert_eq!(with("locations.json", json!([{"name": "x".repeat(5000)}])).unwrap().warnings(), []);
    let door = |rule| json!({"Yard": {"starting": true, "entrance_requires": {"Manual": rule}}});
    let cases = vec![
        (("categories.json", json!("{\n// none\n}")), "line 2, column 1: this is not JSON"),
        (("events.json", json!({"events": []})), "it has no `data`"),
        (("categories.json", json!({"Tools": {"yaml_option": "Hard"}})), "it has no effect"),
        (("regions.json", door("|Ghost| or |@Ghosts| or |Key|")), "unknown category `@Ghosts`"),
        (("regions.json", door("|Hat| or |Key|")), "`Hat` is not marked `progression`"),
        (location(json!({"requires": "|Hat:1| or |Key|"})), "`Hat` is not marked `progression`"),
        (location(json!({"requires": "Deep |Key|"})), "`Deep` outside any |item|"),
        (location(json!({"dont_place_item": ["Kye"]})), "unknown item `Kye`"),
        (location(json!({"dont_place_item_category": ["Tols"]})), "unknown category `@Tols`"),
        (location(json!({"region": "Menu"})), "is left out"),
        (starting(json!({"items": ["Key"], "if_previous_item": ["Ghost"]})), "unknown item `Ghost`"),
        (starting(json!({"items": ["Key"], "random": -1})), "all but so many"),
        (starting(json!({"_comment": "none yet"})), "half of the pool"),
    ];
    assert_each(cases, false);
}

#[test]
fn what_manual_refuses_still_loads_if_its_meaning_is_plain() {
    let option = |fields| ("options.json", json!({"user": {"Odd": fields}}));
    let cases = vec![
        (("game.json", json!({"game": "Tiny", "player": "Me"})), "it has no `creator`"),
        (("game.json", json!({"game": "Tiny", "creator": "Me", "filler_item_name": "Hat"})), "name of the filler"),
        (("categories.json", json!({"_comment": "text"})), "it must be an object"),
        (("regions.json", json!({"Yard": {"starting": true}, "Attic": {}})), "no region connects to it"),
        (("regions.json", json!({"Yard": {"connects_to": ["Yard", "Yard"]}})), "names `Yard` twice"),
        (("regions.json", json!({"Yard": {"connects_to": ["Manual"]}})), "unknown region `Manual`"),
        (("regions.json", json!({"Menu": {}})), "a region of this name"),
        (("events.json", json!([{"name": "Bell", "location_name": "Tower"}])), "both `region` and `visible`"),
        (option(json!({"type": "Range", "range_start": 1, "range_end": 5})), "`0` is none of its values"),
        (option(json!({"type": "Choice", "values": {"a": 0, "b": 0}})), "all differ"),
        (location(json!({"requires": "|Hat| or |Key|"})), "`Hat` is not marked `progression`"),
        (location(json!({"requires": "|Key|and|Axe|"})), "need a space"),
        (location(json!({"requires": "|Key :2|"})), "unknown item `Key `"),
        (location(json!({"requires": " "})), "blank"),
        (location(json!({"requires": null})), "not null"),
        (location(json!({"requires": ["@Tools"]})), "unknown item `@Tools`"),
        (location(json!({"requires": "{ YamlEnabled(Hard) }"})), "no space by a brace"),
        (location(json!({"requires": "{ItemValue(coins:16)}"})), "than the 15"),
        (location(json!({"requires": "|Key| or {CanReachLocation(Odd)}"})), "in a circle"),
        (location(json!({"victory": true, "requires": "|@Ghosts|"})), "unknown category `@Ghosts`"),
        (location(json!({"victory": true, "name": "End"})), "declared twice"),
        (location(json!({"place_item": "Key"})), "must be a list"),
        (location(json!({"place_item": []})), "names nothing"),
        (location(json!({"id": 3})), "its `id`"),
        (starting(json!({"item": ["Key"], "random": 1})), "unknown key `item`; did you mean `items`?"),
        (starting(json!({"items": ["Key"], "item_categories": ["Tools"]})), "it has both"),
    ];
    assert_each(cases, true);
}

#[test]
fn a_repeated_slip_is_one_message() {
    let slips: Vec<_> =
        (0..500).map(|n| json!({"name": format!("Door {n}"), "requires": "|@Tool| or |@Tool:2|"})).collect();
    assert_eq!(
        with("locations.json", slips.into()).unwrap_err(),
        "locations.json: location `Door 0`: unknown category `@Tool`; did you mean `@Tools`? \
         (in 500 places: also location `Door 1`, location `Door 2`, ...)"
    );
}

#[test]
fn odd_entries_mean_what_they_do_in_manual() {
    let bell = json!({"name": "Bell", "category": ["Bells"], "requires": "|Axe|"});
    let files = json!({
        "events.json": [bell, {"name": "Bell", "category": ["Bells"]}],
        "locations.json": [goal("|@Bells:3|")],
    });
    assert_eq!(lack(&load_plain(&files).unwrap()), "@Bells:3 (has 2)");

    let blocks = json!([{"items": ["Axe"]}, {"items": ["Kite"], "if_previous_item": "Axe handle"}]);
    let world = with("game.json", json!({"starting_items": blocks})).unwrap();
    assert_eq!(first_fill(&world).unwrap().start().collect::<Vec<_>>(), ["Axe", "Kite"]);

    let files = json!({
        "options.json": {"user": {"Hard": {"type": "Toggle", "default": "false"}, "death_link": {"type": "Toggle", "default": true}}},
        "locations.json": [goal("{YamlEnabled(Hard)} or ({YamlEnabled(death_link)} and |Axe|)")],
    });
    assert_eq!(lack(&load_plain(&files).unwrap()), "Axe");
}
