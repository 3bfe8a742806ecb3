use proptest::prelude::*;

use crate::testing::seeded;
use crate::world::testing::goal_lacks;
use crate::world::{self, Placement, parse, parse_prolog};

fn with_rule(rule: &str) -> Result<world::World, String> {
    let items = "{ name = 'Iron Key', count = 2, categories = ['Keys'] }, { name = 'Rock and Roll' }, { name = 'Axe' }";
    let toml = format!("goal = 'End'\nitems = [{items}]\nlocations = [{{ name = 'End', requires = '{rule}' }}]");
    parse(&toml).map_err(|error| error.to_string())
}

#[test]
fn native_rules_take_plain_names_bars_counts_and_categories() {
    let lack = |rule| goal_lacks(&with_rule(rule).unwrap());
    assert_eq!(lack("Iron Key : 2 and(|Rock and Roll| or @Keys)"), "Iron Key:2 (has 0) and (Rock and Roll or @Keys)");
    assert_eq!([lack(""), lack("Axe:0"), lack("@|Keys|:3")], ["", "", "@Keys:3 (has 0)"]);
}

#[test]
fn native_faults_name_the_line_the_entry_and_the_cause() {
    for (rule, cause) in [
        ("Axe and Axe or Axe", "`and` and `or` meet in the rule: put brackets round one of them"),
        ("Iron key", "unknown item `Iron key`; did you mean `Iron Key`?"),
        ("@Key", "unknown category `@Key`; did you mean `@Keys`?"),
        ("Axe:many", "`many` is no count from 0 to 1000000"),
        ("(Axe", "the rule has a `(` with no `)`"),
        ("Axe or", "the rule lacks a term beside an `and`, an `or` or a bracket"),
        (&"(".repeat(50_000), "the rule is nested past the limit of 128 levels"),
    ] {
        assert_eq!(with_rule(rule).unwrap_err(), format!("line 3: location `End`: {cause}"));
    }
    let error = parse("goal = 'a'\nlocations = [{ name = 'a', needs = 'b' }]").unwrap_err();
    assert!(error.to_string().starts_with("line 2, column 28: unknown field `needs`"), "{error}");
    assert!(parse(&format!("a = [{}]", "{},".repeat(200_000))).unwrap_err().cause().contains("over the limit"));
}

#[test]
fn prolog_takes_quotes_comments_directives_and_any_order() {
    let facts = r"?- style_check(-discontiguous). :- dynamic contains/2.
        rq('It''s \'odd\'', [[a], ['B', c]]). /* rq(x, y). */ rq(free, []). rq(open, [[]]). % location(no).
        location('It''s \'odd\''). location(free). location(open). location(7).
        terminal_location(7). rq(7, [[a, c], ['B']]). items([a, 'B', c, c]).
        contains(free, a). contains('It''s \'odd\'', 'B').";
    let world = parse_prolog(facts).unwrap();
    assert_eq!(
        world::solve(&world.own_placement().unwrap()).spheres(),
        [vec!["free", "open"], vec!["It's 'odd'"], vec!["7"]]
    );
    assert_eq!(world.items[2].copies, 2);
    assert!(world.warnings().is_empty());
}

#[test]
fn prolog_faults_name_the_line_and_the_cause() {
    for (facts, message) in [
        ("rq(dor, []).", "line 2: rq: unknown location `dor`; did you mean `door`?"),
        ("locaton(b).", "line 2, column 1: unknown fact `locaton`; did you mean `location`?"),
        (
            "location(Cave).",
            "line 2, column 10: expected a name, found the variable `Cave`; a name like that needs 'quotes'",
        ),
        (
            "rq(door, [[[a]]]).",
            "line 2, column 12: expected a name, found `[`; lists nest two deep in `rq`, and no deeper",
        ),
        ("location(b)", "line 2, column 12: expected `.`, found the end of the file"),
        ("contains(door, a). contains(door, b).", "line 2: contains: `door` is given an item twice"),
    ] {
        let error = parse_prolog(&format!("location(door). terminal_location(door).\n{facts}")).unwrap_err();
        assert_eq!(error.to_string(), message);
    }
}

#[test]
fn prolog_directives_that_change_facts_are_honoured_or_named() {
    let with = |directive| {
        let world = parse_prolog(&format!("location(end). terminal_location(end). items([k]).\n{directive}"));
        world.map(|world| world::solve(&Placement::bare(&world)).is_beatable()).map_err(|error| error.to_string())
    };
    for harmless in
        [":- use_module(library(lists)).", ":- dynamic([rq/2, contains/2]).", "?- member(X, [1]), write(X)."]
    {
        assert_eq!(with(harmless), Ok(true), "{harmless}");
    }
    for locking in [":- assertz(rq(end, [[k]])).", "?- asserta(location(a)), assert(rq(end, [[k]]))."] {
        assert_eq!(with(locking), Ok(false), "{locking}");
    }
    for (directive, named) in [
        (":- include('rules.pl').", "include"),
        (":- consult(rules).", "consult"),
        (":- use_module(rules).", "use_module"),
        (":- [rules].", "[...]"),
        (":- write(a), [rules].", "[...]"),
        (":- retractall(rq(_, _)).", "retractall"),
        (":- forall(location(L), assertz(rq(L, [[k]]))).", "assertz"),
        (":- fail, assertz(rq(end, [[k]])).", "assertz"),
        (":- if(false).", "if"),
    ] {
        assert!(with(directive).unwrap_err().starts_with(&format!("line 2: `{named}` in a directive")), "{directive}");
    }
}

#[test]
fn a_spoiler_log_is_cut_where_it_leaves_known_names() {
    let world = parse(
        "goal = 'End'\nitems = [{ name = 'Book: Red' }, { name = 'Red' }, { name = 'Map' }]
         locations = [{ name = 'Act 1: Hall' }, { name = 'Shelf' }, { name = 'Shelf: Book' }, { name = 'End' }]",
    )
    .unwrap();
    let read = |players: u8, lines: &str| {
        let log = format!(
            "Archipelago Version 0.6.8\n\nPlayers:   {players}\n\n\nStarting Items:\n\nMap\nMap\n\nLocations:\n\n{lines}"
        );
        world.parse_spoiler(&log).map(|placement| placement.to_string()).unwrap_or_else(|error| error.to_string())
    };
    assert_eq!(
        read(1, "Act 1: Hall: Book: Red\nShelf: Nothing\nEnd: __Victory__\n\nPlaythrough:\n\n1: {\n  Shelf: Map\n}"),
        r#"{"placement":{"Act 1: Hall":"Book: Red"},"start":["Map","Map"]}"#
    );
    assert_eq!(read(1, "Shelf: Book: Red"), "line 13: this line may be of `Shelf` or of `Shelf: Book`");
    assert_eq!(read(1, "Act 1: Hal: Map"), "line 13: unknown location `Act 1: Hal`; did you mean `Act 1: Hall`?");
    assert!(read(2, "").starts_with("this spoiler log is of 2 players"));
}

#[test]
fn bad_placements_name_the_cause() {
    let world = world::example();
    for (json, cause) in [
        (r#"{"placement": {"Old wel": "Map"}}"#, "unknown location `Old wel`; did you mean `Old well`?"),
        (r#"{"placement": {"Doorstep": "Map", "Doorstep": "Bow"}}"#, "`Doorstep` is given an item twice"),
        (r#"{"placement": {"Sluice opened": "Map"}}"#, "`Sluice opened` is an event, so it cannot hold `Map`"),
        (r#"{"placement": {}, "starts": []}"#, "unknown field `starts`; did you mean `start`?"),
        (r#"{"Doorstep": "Map"}"#, "missing field `placement`"),
    ] {
        assert_eq!(world.parse_placement(json).unwrap_err().cause(), cause);
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_name_survives_prolog(name in "(?s)x.{0,12}") {
        let atom = super::prolog_words::atom(&name);
        let world = parse_prolog(&format!("location({atom}). terminal_location({atom}).")).unwrap();
        prop_assert_eq!(world.goal(), name);
    }

    #[test]
    fn any_rule_is_read_or_refused_at_its_line(rule in "(Axe|Keys| and | or |[()|@:2é ]){0,12}") {
        prop_assert!(with_rule(&rule).err().is_none_or(|message| message.starts_with("line 3: location `End`: ")));
    }
}

#[test]
fn facts_mean_what_they_do_to_completionist() {
    let lack = |rest: &str| {
        let world = parse_prolog(&format!("location(end). terminal_location(end). items([a, b]).\n{rest}"));

        world.map_or_else(|error| error.to_string(), |world| goal_lacks(&world))
    };
    for (rest, wanted) in [
        ("rq(end, [[a]]). rq(end, [[b]]).", "a"),
        (":- assertz(rq(end, [[a]])), asserta(rq(end, [[b]])).", "b"),
        ("end_of_file.\nrq(end, [[a]]).", ""),
        ("user:rq(end, [[a]]).", "a"),
        ("hello :- write(hi).\n:- initialization(hello).", ""),
    ] {
        assert_eq!(lack(rest), wanted, "{rest}");
    }
    for (rest, cause) in [
        ("rq(end, [[\"a\"]]).", "`a` is a string here and an atom earlier"),
        ("other:rq(end, [[a]]).", "the module `other`"),
        (":- module(w, [location/1, items/1]).", "does not export `terminal_location`"),
        (":- initialization(main).\nmain :- more.\nmore :- assertz(rq(end, [[a]])).", "`main` runs as the file loads"),
        (":- initialization([rules]).", "`[...]` in a directive"),
    ] {
        assert!(lack(rest).contains(cause), "{rest}: {}", lack(rest));
    }
}
