//! Seeds that Archipelago fails or generates, and that must get the same verdict here.

use serde_json::{Value, json};

use super::{chests_and, goal, lack, load, load_plain};
use crate::batch::{Corpus, Runner};
use crate::world::testing::first_fill;
use crate::world::{self, Filler, ManualOptions, Stats, World, WorldFile};

fn shed(game: Value, items: Value, locations: Value, options: &ManualOptions) -> Result<World, String> {
    load(&json!({"game.json": game, "items.json": items, "locations.json": locations}), options)
}

fn plain(game: Value, items: Value, locations: Value) -> World {
    shed(game, items, locations, &ManualOptions::default()).unwrap()
}

fn key_and_rope() -> Value {
    json!([{"name": "Key", "progression": true}, {"name": "Rope", "progression": true}])
}

#[test]
fn stats_fail_the_seeds_whose_one_draw_is_bad() {
    let one_of = |items: Value| json!({"starting_items": [{"items": items, "random": 1}]});
    let (chest, end) = (json!({"name": "Chest", "requires": "|Key|"}), goal("|Key| and |Rope|"));
    let mixed = json!([{"name": "Key", "classification_count": {"progression": 1, "useful": 3}}]);
    let pinned = json!({"name": "Yard", "place_item": ["Key"]});
    let vault = json!({"name": "Vault", "requires": "|Key|", "place_item": ["Key", "Rope"]});
    for (game, items, locations, share, key) in [
        (one_of(json!(["Key", "Rope"])), key_and_rope(), json!([chest, end]), 0.5, "`starting_items`"),
        (json!({}), key_and_rope(), json!([{"name": "Yard"}, vault, end]), 0.5, "`place_item`"),
        (one_of(json!(["Key"])), mixed, json!([chest, goal("|Key|")]), 0.75, "`Key (not progression)`"),
        // The start may take the very copy that a location must hold.
        (one_of(json!(["Key", "Rope"])), key_and_rope(), json!([pinned, end]), 0.5, "`Yard`"),
    ] {
        let world = plain(game, items, locations);
        let lint = WorldFile::loaded("shed", world.clone()).lint();
        let filler = Filler::new(&world, Default::default()).unwrap();
        let stats = Stats::of_fills(&Runner::new(), &filler, &Corpus::new(1, 400, 1)).unwrap().to_json();
        assert!((stats["failure_rate"].as_f64().unwrap() - share).abs() < 0.07, "{stats}");
        assert!(stats["first_failure"].as_str().unwrap().contains(key), "{stats}");
        assert!((0..20).all(|index| world::generate(&world, Default::default(), 1, index).is_ok()));

        let is_named = lint.warnings().iter().any(|warning| warning.cause().contains(key));
        assert!(lint.errors().is_empty() && is_named, "{lint:?}");
    }
}

#[test]
fn a_start_that_can_open_nothing_is_a_proof() {
    let items = json!([{"name": "Key", "progression": true}, {"name": "Rope", "progression": true}, {"name": "Axe", "progression": true}]);
    let game = json!({"starting_items": [{"items": ["Rope", "Axe"], "random": 1}]});
    let locations =
        json!([{"name": "A", "requires": "|Key|"}, {"name": "B", "requires": "|Rope| and |Axe|"}, goal("|Key|")]);
    let cause = first_fill(&plain(game, items, locations)).unwrap_err();
    assert!(cause.starts_with("no placement exists: no possible start opens a location"), "{cause}");
}

#[test]
fn one_copy_of_an_early_item_lies_in_the_first_sphere() {
    let items =
        json!([{"name": "Key", "progression": true, "count": 2, "early": true}, {"name": "Rope", "progression": true}]);
    let late = |name| json!({"name": name, "requires": "|Rope|"});
    let locations = json!([{"name": "A"}, {"name": "B"}, late("C"), late("D"), goal("|Key:2| and |Rope|")]);
    let world = plain(json!({}), items, locations);
    for index in 0..30 {
        let placement = world::generate(&world, Default::default(), 1, index).unwrap();
        assert_eq!(["A", "B"].iter().filter(|at| placement.get(at) == Some("Key")).count(), 1);
    }
}

#[test]
fn all_counts_the_progression_traps_that_are_added() {
    let with = |rule: &str, second_trap: bool| {
        let items = json!([
            {"name": "Bees", "progression": true, "trap": true, "category": ["Woes"]},
            {"name": "Mud", "progression": true, "trap": second_trap, "category": ["Woes"]},
        ]);
        let locations = chests_and(8, &[goal(rule)]);
        shed(json!({}), items, locations, &ManualOptions::default().with_option("filler_traps", "50"))
            .map(|world| lack(&world))
    };
    assert_eq!(with("|Bees:all| and |Mud:all|", false).unwrap(), "Bees:4 and Mud");
    assert_eq!(with("|@Woes:all| and {OptOne(|Bees:1|)}", true).unwrap(), "@Woes:5 and Bees");
    assert!(with("|Bees:all|", true).unwrap_err().contains("differ from seed to seed"));
}

#[test]
fn files_are_the_ones_that_players_get() {
    let locations = json!([{"name": "A"}, goal(""), {"name": "Nap", "victory": true}]);
    let names = |game| plain(game, key_and_rope(), locations.clone()).locations().collect::<Vec<_>>().join(" ");
    assert_eq!((&*names(json!({})), &*names(json!({"unused_goals_are_locations": true}))), ("A End", "A End Nap"));
    let marked = json!({"locations.json": [goal("|Key|")], "options.json": "\u{FEFF}{\"user\": {\"Hard\": {\"type\": \"Toggle\"}}}"});
    assert!(load(&marked, &ManualOptions::default().with_option("Hard", "1")).unwrap_err().contains("unknown option"));
    assert!(load_plain(&json!({"locations.json": "\u{FEFF}[]"})).unwrap_err().contains("byte-order mark"));
}

#[test]
fn lint_names_the_option_that_closes_a_way() {
    let lint = |rule: &str| {
        let locations = chests_and(9, &[goal(rule)]);
        let world =
            load(&json!({"locations.json": locations}), &ManualOptions::default().with_option("with_extras", "no"));
        WorldFile::loaded("shed", world.unwrap()).lint().written(crate::batch::Format::Text)
    };
    assert!(!lint("|Kite| or |Axe|").contains("needs"));
    assert!(lint("|Kite| or |Key:6|").contains("needs 1 of `Kite`, and the world has 0; or else 6 of `Key`"));
    assert!(
        lint("|@Extras| and {YamlDisabled(Hard)}").contains("lacks @Extras, under the option `with_extras=false`\n")
    );
    assert!(lint("|Axe| and {YamlEnabled(Hard)}").contains("under the option `Hard=false`\n"));
}

#[test]
fn a_log_is_refused_unless_the_options_that_the_logic_needs_are_settled() {
    let user = json!({
        "secret": {"type": "Toggle", "visibility": ["template"]},
        "one": {"type": "Toggle", "display_name": "Twin"},
        "two": {"type": "Toggle", "display_name": "Twin"},
    });
    let log = "Archipelago Version 0.6.8\n\nTwin: No\nTwin: Yes\n\nLocations:\n\nEnd: __Victory__";
    let read = |option: &str, options: &ManualOptions| {
        let files = json!({"options.json": {"user": user}, "locations.json": [goal(&format!("{{YamlEnabled({option})}}"))], "categories.json": {}});
        let world = load(&files, options).unwrap();
        let placement = world.parse_spoiler(log);
        placement.map(|placement| world::solve(&placement).is_beatable()).map_err(|error| error.to_string())
    };
    let player = "game: Manual_Tiny_Me\nManual_Tiny_Me: {secret: on, two: on, one: random}";
    let player = ManualOptions::default().with_player("me.yaml", player);
    for option in ["secret", "two"] {
        assert!(read(option, &ManualOptions::default()).unwrap_err().contains(&format!("needs the option `{option}`")));
        assert_eq!(read(option, &player), Ok(true));
    }
    assert!(read("one", &player).is_err());
}
