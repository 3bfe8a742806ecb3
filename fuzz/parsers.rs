//! Feeds the library's parsers. The first byte picks one; whatever it accepts is solved and must verify.
#![no_main]

use std::time::Duration;

use puzzlemill::world::{FillOptions, ManualOptions, World, WorldFile};
use puzzlemill::{Error, Limits, clock, glyph, golem, maze, world};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let [b'z', archive @ ..] = bytes {
        let _ = WorldFile::from_bytes("world.apworld", archive, &ManualOptions::default()).map(|file| file.lint());
    }
    if let Some((&choice, Ok(text))) = bytes.split_first().map(|(first, rest)| (first, str::from_utf8(rest))) {
        // A refusal is a right answer; a panic is not.
        let _ = feed(choice, text);
    }
});

fn feed(choice: u8, text: &str) -> Result<(), Error> {
    let limits = Limits::default().with_timeout(Duration::from_millis(20)).with_max_memory(16 << 20);
    // Parsers that take several texts get them between form feeds.
    let (first, second) = text.split_once('\x0C').unwrap_or((text, ""));
    match choice {
        b'c' => {
            let puzzle = clock::parse(text)?;
            assert_eq!(clock::parse(&puzzle.to_string()).as_ref(), Ok(&puzzle));
            let path = clock::solve(&puzzle, Default::default(), &limits).solved();
            path.inspect(|path| clock::verify(&puzzle, path).unwrap());
        }
        b'm' => {
            let rules = maze::Rules::default().with_pattern(second.parse()?).with_max_steps(500);
            let puzzle = maze::parse(first)?;
            let walk = maze::shortest_walk(&puzzle, &rules, &limits)?.solved();
            walk.inspect(|walk| maze::verify(&puzzle, &rules, walk).map(drop).unwrap());
        }
        b'g' => {
            let level = golem::parse(first)?;
            golem::solve(&level, &limits).solved().inspect(|moves| golem::verify(&level, moves).unwrap());
            golem::verify(&level, &golem::parse_moves(second)?)?;
        }
        b'y' => {
            let set = glyph::parse(first)?;
            glyph::solve(&set, Default::default(), &limits).solved().inspect(|word| glyph::verify(&set, word).unwrap());
            glyph::verify(&set, second)?;
        }
        b't' => fill(&world::parse(text)?)?,
        b'p' => {
            let world = world::parse_prolog(first)?;
            let _ = world.parse_prolog_placement(second);
            fill(&world)?;
        }
        b'a' => {
            let names = ["game", "items", "locations", "regions", "categories", "options", "events"];
            let files = || names.iter().zip(text.split('\x0C'));
            let read = |file: &str| files().find(|(name, _)| file.starts_with(*name)).map(|(_, json)| json.to_owned());
            fill(&world::parse_manual(read, &ManualOptions::default())?)?;
        }
        b'o' => {
            let read = |file: &str| match file {
                "game.json" => Some(include_str!("../data/world/orchard/data/game.json").to_owned()),
                "items.json" => Some(include_str!("../data/world/orchard/data/items.json").to_owned()),
                "locations.json" => Some(include_str!("../data/world/orchard/data/locations.json").to_owned()),
                _ => None,
            };
            let options = ManualOptions::default().with_overlay("overlay", first).with_player("player", second);
            fill(&world::parse_manual(read, &options)?)?;
        }
        b'j' => {
            static EXAMPLE: std::sync::LazyLock<World> = std::sync::LazyLock::new(world::example);
            world::solve(&EXAMPLE.parse_placement(text).or_else(|_| EXAMPLE.parse_spoiler(text))?);
        }
        _ => {}
    }
    Ok(())
}

fn fill(world: &World) -> Result<(), Error> {
    let placement = world::generate(world, FillOptions::default(), 1, 0)?;
    world::verify(&placement, world::solve(&placement).spheres().concat()).unwrap();
    Ok(())
}
