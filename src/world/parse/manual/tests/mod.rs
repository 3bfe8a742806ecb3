mod files;
mod slips;
mod verdicts;

use serde_json::{Value, json};

use crate::world::testing::{first_fill, goal_lacks};
use crate::world::{self, ManualOptions, Placement, World};

/// A small world, with the files of `changes` in place of its own.
fn load(changes: &Value, options: &ManualOptions) -> Result<World, String> {
    let files = json!({
        "game.json": {"game": "Tiny", "creator": "Me", "filler_item_name": "Dust"},
        "items.json": {"data": [
            {"name": "Key", "count": "5", "progression": true, "category": ["Tools"], "value": {"Coins": 3}},
            {"name": "Axe", "progression_skip_balancing": true, "category": "Tools"},
            {"name": "Kite", "progression": true, "category": ["Extras"]},
            {"name": "Hat", "useful": true, "category": ["Tools"]},
            {"name": "Bees", "trap": true, "count": 0},
        ]},
        "categories.json": {"Extras": {"yaml_option": ["with extras"]}},
        "options.json": {"user": {
            "Keys": {"type": "Range", "range_end": 100, "default": 2, "values": {"Most": 80}},
            "Hard": {"type": "Toggle"},
        }},
    });
    let text = |content: &Value| content.as_str().map_or_else(|| content.to_string(), str::to_owned);
    let read = |file: &str| changes.get(file).or(files.get(file)).map(text);
    world::parse_manual(read, options).map_err(|error| error.to_string())
}

/// As [`load`], with no options.
fn load_plain(changes: &Value) -> Result<World, String> {
    load(changes, &ManualOptions::default())
}

fn goal(rule: &str) -> Value {
    json!({"name": "End", "victory": true, "requires": rule})
}

/// `count` locations that need nothing, and then `others`.
fn chests_and(count: usize, others: &[Value]) -> Value {
    (0..count).map(|n| json!({"name": format!("Chest {n}")})).chain(others.iter().cloned()).collect()
}

fn with_rule(rule: Value, options: &ManualOptions) -> Result<World, String> {
    let end = json!({"name": "End", "victory": true, "requires": rule});
    load(&json!({"locations.json": [end, {"name": "Far", "requires": "|Axe|"}]}), options)
}

fn lack(world: &World) -> String {
    goal_lacks(world).replace(" (has 0)", "")
}

fn sorted_items(placement: &Placement<'_>) -> String {
    let mut items: Vec<_> = placement.iter().map(|(_, item)| item).collect();
    items.sort_unstable();
    items.join(" ")
}

#[test]
fn rules_mean_what_they_do_in_manual() {
    let options = ManualOptions::default().with_option("with_extras", "false").with_function("has", "|$1:$2| or |Axe|");
    for (rule, wanted) in [
        (json!("|Key:ALL| AND |@Tools:all|"), "Key:5 and @Tools:6"),
        (json!("|Key:half| or |@Tools: 34%|"), "Key:2 or @Tools:3"),
        (json!("|Key| OR |Axe| AND |Kite|"), "(Key or Axe) and Kite"),
        (json!("|Key| and (|Axe| or |Kite|"), "Key and (Axe or Kite)"),
        (json!("{OptAll(|Kite| and |Key:9|)} and {OptOne(|@Extras|)}"), "Key:5"),
        (json!("{OptionCount(Key, Keys)} and {OptionCountPercent(@Tools, Keys)}"), "Key:2 and @Tools"),
        (json!("{YamlEnabled(Hard)} or |Axe|"), "Axe"),
        (json!("{YamlDisabled(Hard)} and !{YamlCompare(Keys >= most)}"), ""),
        (json!("{ItemValue(coins:7)}"), "coins value:7"),
        (json!("{CanReachLocation(Far)}"), "a way to Far"),
        (json!("|Kite| and {has(Key, 4)}"), "Kite and (Key:4 or Axe)"),
        (json!(["Key:2", "Axe", {"or": ["Kite", "Key"]}]), "(Key:2 and Axe) or (Kite and Key)"),
        (json!([["Kite"]]), ""),
        (json!("Deep |Key| 7 & |Axe|"), "Key and Axe"),
        (json!("|Key| |Axe| or"), "Key or Axe"),
        (json!("|Key:2:9| and |Axe:-1|"), "Key:2"),
        (json!("{OptOne(Ghost)} and {OptOne(|Key: 9|)}"), "Key:9"),
        (json!("{OptAll({OptOne(|Kite|)} and |Axe|)}"), "Axe"),
        (json!("{YamlCompare(Hard == no)} or |Axe|"), "Axe"),
        (json!("{YamlDisabled(with extras)} and |Key:{get_option_value(Keys)}|"), "Key:2"),
        (json!("{has(Key, Keys * 2 - 1)}"), "Key:3 or Axe"),
    ] {
        assert_eq!(lack(&with_rule(rule.clone(), &options).unwrap()), wanted, "{rule}");
    }
}

#[test]
fn mixed_operators_get_a_warning_unless_bracketed() {
    let warns = |rule| {
        let world = with_rule(json!(rule), &ManualOptions::default()).unwrap();
        world.warnings().iter().any(|warning| warning.cause().contains("location `End`: AND and OR meet"))
    };
    assert!(warns("|Key| or |Axe| and |Kite|") && !warns("|Key| or (|Axe| and |Kite|)"));
}

#[test]
fn faults_name_the_file_the_entry_and_the_cause() {
    let options = ManualOptions::default().with_function("again", "{again()}");
    for (rule, cause) in [
        ("|@Tool|", "unknown category `@Tool`; did you mean `@Tools`?"),
        (
            "{canFly(x)}",
            "unknown function `canFly`: Python is never run, so stand in for it with ‹define› 'canFly=RULE' or in an ‹overlay›",
        ),
        ("|Key:some|", "`some` is no count: give a number, a percentage, `all` or `half`"),
        ("Key", "the rule has no |item| or {Function()}"),
        ("{again()}", "functions are nested past the limit of 6 levels"),
        (&"|Key| and |Axe| or ".repeat(99), "the rule is nested past the limit of 128 levels"),
    ] {
        assert_eq!(with_rule(json!(rule), &options).unwrap_err(), format!("locations.json: location `End`: {cause}"));
    }
    let pinned = json!({"locations.json": [{"name": "Hive", "place_item": ["Bees"]}]});
    assert_eq!(
        load(&pinned, &options).unwrap_err(),
        "locations.json: location `Hive`: it must hold `Bees`, whose count is 0"
    );
    let too_many = with_rule(json!(""), &options.with_option("Keys", "101")).unwrap_err();
    assert_eq!(too_many, "‹option› `Keys`: `101` is none of its values: 0 to 100, `most`");
}

#[test]
fn regions_events_and_goals() {
    let files = json!({
        "regions.json": {
            "Yard": {"starting": true, "connects_to": ["Hall"], "exit_requires": {"Hall": "|Key|"}},
            "Hall": {"requires": "|Bell rung|", "entrance_requires": {"Yard": "|Axe|"}},
        },
        "locations.json": [
            {"name": "Rope", "requires": "|Kite|"},
            {"name": "Throne", "victory": true, "region": "Hall"},
            {"name": "Nap", "victory": true},
        ],
        "events.json": [{"name": "Bell rung", "copy_location": "Rope"}],
    });
    let world = load_plain(&files).unwrap();
    assert_eq!(lack(&world), "a way into Hall (Bell rung and Key and Axe)");
    let placement = world.parse_placement(r#"{"placement": {"Rope": "Key"}, "start": ["Kite", "Axe"]}"#).unwrap();
    assert_eq!(world::solve(&placement).spheres(), [vec!["Rope", "0_BELL_RUNG"], vec!["Throne"]]);
    assert_eq!(load(&files, &ManualOptions::default().with_option("goal", "nap")).unwrap().goal(), "Nap");
}

#[test]
fn the_pool_is_drawn_pinned_padded_and_thinned() {
    let with_chests = |chests: usize| {
        let shed = json!({"name": "Shed", "place_item_category": ["Tools"], "dont_place_item": ["Key", "Hat"]});
        let locations = chests_and(chests, &[goal(""), shed]);
        let blocks = json!([
            {"items": ["Key"], "random": 2},
            {"items": ["Kite"], "if_previous_item": ["Key"]},
            {"items": ["Hat"], "if_previous_item": ["Bees"]},
            {"items": ["Hat"], "yaml_option": ["Hard"]},
        ]);
        let files = json!({"game.json": {"starting_items": blocks}, "locations.json": locations});
        let world = load(&files, &ManualOptions::default().with_option("filler_traps", "50")).unwrap();
        let placement = first_fill(&world).unwrap();
        assert_eq!((placement.get("Shed"), placement.start().collect()), (Some("Axe"), vec!["Key", "Key", "Kite"]));
        sorted_items(&placement)
    };
    assert_eq!(with_chests(7), "Axe Bees Filler Filler Hat Key Key Key");
    assert_eq!(with_chests(3), "Axe Key Key Key");
}
