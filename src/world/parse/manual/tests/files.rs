//! Player files, overlays and hooks.

use serde_json::{Value, json};

use super::{goal, lack, load, sorted_items};
use crate::world::parse::manual::hooks;
use crate::world::testing::first_fill;
use crate::world::{self, Accessibility, Fill, FillOptions, ManualOptions, World};

fn with(options: &ManualOptions) -> Result<World, String> {
    let chest = |n| json!({"name": format!("Chest {n}"), "category": [if n < 2 { "Shop" } else { "Wild" }]});
    let locations: Value =
        [goal("{OptionCount(Key, Keys)} and |Axe:all|")].into_iter().chain((0..9).map(chest)).collect();
    load(&json!({"locations.json": locations}), options)
}

fn player(lines: &str) -> ManualOptions {
    let yaml = format!("name: Me\ngame: Manual_Tiny_Me\nManual_Tiny_Me:\n  {}", lines.replace('\n', "\n  "));
    ManualOptions::default().with_player("me.yaml", &yaml)
}

#[test]
fn a_player_file_draws_by_weights_and_ranges() {
    let keys = |text: &str| -> Vec<f64> {
        let drawn =
            |seed| with(&player(&format!("Keys: {text}")).with_seed(seed)).unwrap().options[1].value.parse().unwrap();
        (0..300).map(drawn).collect()
    };
    for (text, low, high, mean) in [
        ("most", 80.0, 80.0, 80.0),
        ("{}", 2.0, 2.0, 2.0),
        ("{0: 1, 100: 3, random: 0}", 0.0, 100.0, 75.0),
        ("[10, 30]", 10.0, 30.0, 20.0),
        ("random-range-9-4", 4.0, 9.0, 6.5),
        ("random", 0.0, 100.0, 50.0),
        ("random-low", 0.0, 100.0, 33.0),
        ("random-range-high-40-100", 40.0, 100.0, 80.0),
    ] {
        let values = keys(text);
        assert!(values.iter().all(|value| (low..=high).contains(value)), "{text}");
        assert!((values.iter().sum::<f64>() / 300.0 - mean).abs() <= (high - low) / 14.0, "{text}");
    }
}

#[test]
fn a_player_file_gives_starting_items_and_accessibility() {
    let world =
        with(&player("accessibility: items\nstart_inventory: {Axe: 1}\nstart_inventory_from_pool: {Key: 4}")).unwrap();
    let placement = first_fill(&world).unwrap();
    let copies = |name| placement.iter().filter(|&(_, item)| item == name).count();
    assert_eq!((placement.start().count(), copies("Axe"), copies("Key")), (5, 1, 1));
    assert_eq!(world.accessibility(), Some(Accessibility::All));
    assert_eq!(lack(&with(&player("Keys: 4").with_option("Keys", "3")).unwrap()), "Key:3 and Axe");
}

#[test]
fn what_a_player_file_says_is_used_or_named() {
    for (lines, warning) in [("Kyes: 3", "did you mean `Keys`?"), ("with extras: false", "did you mean `with_extras`?")]
    {
        assert!(with(&player(lines)).unwrap().warnings()[0].cause().contains(warning), "{lines}");
    }
    let laughs: String = (1..30).map(|n| format!("a{n}: &a{n} [*a{}, *a{}]\n", n - 1, n - 1)).collect();
    for (lines, fault) in [
        ("Keys: 101", "me.yaml: option `Keys`: `101` is none of its values"),
        ("Keys: random-range-5-101", "is none of its values"),
        ("Hard: {'true': 0, 'false': 0}", "all of its weights are 0"),
        ("triggers: [{option_name: Hard}]", "`triggers` can change the logic"),
        ("start_inventory: {Kye: 1}", "unknown item `Kye`"),
        ("start_inventory: [Key]", "must give each item a count"),
        ("Keys: [", "this is not YAML"),
        ("Hard: {on: 1, yes: 2}", "line 4, column 17: the key `True` is given twice"),
        ("Hard:", "it has no value"),
        ("exclude_locations: [Chest 10]", "unknown location `Chest 10`"),
        ("item_links: [{name: All}]", "`item_links` can change the logic"),
        (&format!("a0: &a0 x\n{laughs}"), "with its aliases written out"),
        (&format!("Keys:\n{}", "- ".repeat(9999)), "nested past the limit"),
    ] {
        let message = with(&player(lines)).unwrap_err();
        assert!(message.contains(fault), "{message}");
    }
    let other = with(&ManualOptions::default().with_player("me.yaml", "game: Chess"));
    assert_eq!(other.unwrap_err(), "me.yaml is for the game `Chess`, and this world is `Manual_Tiny_Me`");
}

#[test]
fn an_overlay_adds_changes_and_drops() {
    let overlay = "
        options.Axes = { type = 'Range', range_end = 9, default = 1 }
        items = [{ change = 'Axe', count = 'Axes * 2' }, { drop = ['Hat', '@Extras'] }, { add = 'Rope', when = 'Hard' }]
        locations = [{ drop = '@Shop', when = ['!Hard', 'Axes < 2'] }, { add = 'Well', requires = '|Key|', place_item = ['Axe'] }]
        starting_items = [{ items = ['Key'], random = 'Axes' }]";
    let options = ManualOptions::default().with_overlay("o.toml", overlay);
    let made = |options: &ManualOptions| {
        let world = with(options).unwrap();
        let placement = first_fill(&world).unwrap();

        assert_eq!((placement.get("Well"), placement.start().collect()), (Some("Axe"), vec!["Key"]));
        (lack(&world), sorted_items(&placement))
    };
    assert_eq!(made(&options), ("Key:2 and Axe:2".to_owned(), "Axe Axe Dust Dust Key Key Key Key".to_owned()));
    assert_eq!(made(&options.with_option("Hard", "on")).1, "Axe Axe Dust Dust Dust Key Key Key Key Rope");
    for (overlay, fault) in [
        ("items = [{ change = 'Axes' }]", "entry 1 of `items`: unknown item `Axes`; did you mean `Axe`?"),
        ("items = [{ add = 'Axe' }]", "use `change`"),
        ("items = [{ change = 'Axe', cuont = 2 }]", "unknown field `cuont`; did you mean `count`?"),
        ("items = [{ change = 'Axe', count = 'Kyes + 1' }]", "unknown option `Kyes`"),
        ("item = []", "o.toml: line 1, column 1: unknown field `item`"),
    ] {
        let message = with(&ManualOptions::default().with_overlay("o.toml", overlay)).unwrap_err();
        assert!(message.contains(fault), "{message}");
    }
}

#[test]
fn only_hooks_that_do_something_new_are_changed() {
    let changed = |source: &str| hooks::read("World.py", source).0;
    let idle = "import re\n\ndef before_set_rules(world,\n    player):  # a (comment\n    \'\'\'Text.\ndef no():\'\'\'\n    pass\n\n\
        def after_create_items(item_pool: list, world) -> list:\n\treturn item_pool\n\
        def before_is_item_enabled(a, b):\n  return None\n";
    assert_eq!(changed(idle), [""; 0]);
    assert_eq!(changed(&idle.replace("    pass", "    world.x = '#'")), ["before_set_rules"]);
    let harmless = "KEYS = [3]\ndef has(): return True\ndef before_write_spoiler(world, all, out): out.write('x')";
    assert_eq!(changed(&format!("{idle}{harmless}")), [""; 0]);
    for live in ["item_table.pop()", "KEYS = item_table.pop()", "from .mine import after_set_rules", "table[0] = 1"] {
        assert_eq!(changed(&format!("{idle}{live}")), ["other code"], "{live}");
    }
    assert_eq!(changed("def OptOne(item): return item[1:]"), ["OptOne"]);
    assert_eq!(changed(&idle.replace("None", "False")), ["before_is_item_enabled"]);
}

#[test]
fn a_player_file_is_yaml_1_1() {
    let keys = |text: &str| with(&player(&format!("Keys: {text}"))).map(|world| world.options[1].value.clone());
    for (text, value) in
        [("010", 8), ("'010'", 10), ("09", 9), ("1_0", 10), ("0x1F", 31), ("1:30", 90), ("off", 0), ("Yes", 2)]
    {
        assert_eq!(keys(text), Ok(value.to_string()), "{text}");
    }
    assert!(keys("'off'").is_err());
    let with_top = |line: &str| {
        let yaml = format!("game: Manual_Tiny_Me\n{line}\nManual_Tiny_Me: {{}}");
        with(&ManualOptions::default().with_player("me.yaml", &yaml))
    };
    for line in ["accessibility: minimal", "requires: {version: 0.6.1, plando: 'bosses, texts', game: {Chess: 9.0.0}}"]
    {
        assert_eq!(with_top(line).unwrap().accessibility(), Some(Accessibility::All));
    }
    for (line, fault) in [
        ("requires: {version: 0.10.0}", "at least Archipelago 0.10.0"),
        ("requires: {version: 0.6}", "no version like"),
        ("requires: {plando: items}", "the plando module `items`"),
        ("requires: {game: {Manual_Tiny_Me: 1.0.0}}", "the world's version 1.0.0, not 0.0.0"),
        ("local_items: []", "must stand under"),
    ] {
        assert!(with_top(line).unwrap_err().contains(fault), "{line}");
    }
}

#[test]
fn excluded_and_priority_locations_steer_the_fill() {
    let world = with(&player("exclude_locations: [Shop]\npriority_locations: [Chest 1, Chest 7, Chest 8]\nstart_inventory_from_pool: {Key: 1}")).unwrap();
    for (fill, index) in
        [Fill::Assumed, Fill::Uniform].into_iter().flat_map(|fill| (0..30).map(move |index| (fill, index)))
    {
        let placement = world::generate(&world, FillOptions { fill, ..Default::default() }, 1, index).unwrap();
        let held = |n: u8| placement.get(&format!("Chest {n}")).unwrap();
        assert_eq!([held(0), held(1)], ["Dust"; 2]);
        assert!([held(7), held(8)].iter().all(|item| ["Key", "Axe", "Kite"].contains(item)), "{placement}");
    }
    let crowded = with(&player("exclude_locations: [Shop]")).unwrap();
    let cause = first_fill(&crowded).unwrap_err();
    assert!(
        cause.ends_with("8 progression or useful items to place, and 7 free locations outside `exclude_locations`")
    );
}

#[test]
fn plain_declarations_of_options_are_read() {
    let classes = "from Options import *\nMOST = 1_0\n\
        class Base(Options.Range):\n  'Text.'\n  range_start = -1\n  range_end: int = MOST\n\
        class Keys(Base):  # (\n  default = 'random'\n  special_range_names = {\n'all': 99,\n}\n  visibility = Visibility.all & ~Visibility.spoiler\n\
        class Mode(Choice):\n  display_name = 'Ann\\'s mode'\n  option_easy = 0\n  option_hard = 1\n  alias_mean = option_hard\n  default = option_hard\n\
        class Cellar(DefaultOnToggle): pass\n\
        class Odd(Toggle):\n  def verify(self): fail()\n";
    let read_hook = |hook: &str| hooks::read("Options.py", &format!("{classes}def {hook}\n return all"));
    let read = |body: &str| read_hook(&format!("before_options_defined(all: dict) -> dict:\n {body}"));
    let (changed, options) = read("all['keys'] = Keys\n all.update({'mode': Mode, \"cellar\": Cellar})");
    assert_eq!(changed, [""; 0]);
    let fields = |name: &str, keys: &str| -> Value { keys.split(' ').map(|key| options[name][key].clone()).collect() };
    assert_eq!(
        fields("keys", "type range_start range_end default values hidden"),
        json!(["Range", -1, 10, "random", {"all": 99}, true])
    );
    assert_eq!(
        fields("mode", "display_name values aliases default"),
        json!(["Ann's mode", {"easy": 0, "hard": 1}, {"mean": 1}, 1])
    );
    assert_eq!(fields("cellar", "type default hidden"), json!(["Toggle", 1, false]));
    let older = read_hook("after_options_defined(all):\n all['mode'] = Mode");
    assert_eq!((older.0.len(), &older.1["mode"]), (0, &options["mode"]));
    let deep = [
        "-".repeat(94) + "1",
        "not ".repeat(94) + "1",
        "(".repeat(9999),
        "-".repeat(9999) + "1",
        "lambda:".repeat(9999) + "1",
    ];
    let bodies = ["all['odd'] = Odd", "if MOST:\n  all['keys'] = Keys", "all[name()] = Keys", "all.clear()"];
    for body in bodies.map(str::to_owned).into_iter().chain(deep.map(|value| format!("all['x'] = {value}"))) {
        assert_eq!(read(&body), (vec!["before_options_defined".to_owned()], Default::default()), "{body:.40}");
    }
}
