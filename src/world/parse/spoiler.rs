//! Archipelago's spoiler log of a seed for one player.
//!
//! It opens with lines of `Name: value`. Then come sections, each under a heading with a blank line on both sides.

use crate::error::{Error, Result, bail, ensure};
use crate::text::{is_space, quoted};
use crate::world::model::names::unknown;
use crate::world::model::{Placement, Recorded, VICTORY, World};

pub(crate) fn is_spoiler(text: &str) -> bool {
    text.trim_start_matches(is_space).starts_with("Archipelago Version ")
}

/// The numbered lines under a heading, if there is one.
fn section<'t>(log: &'t str, heading: &str) -> Option<impl Iterator<Item = (usize, &'t str)> + use<'t>> {
    let mut lines = (1..).zip(log.lines());
    let mut follows_blank = false;
    lines.find(|(_, line)| std::mem::replace(&mut follows_blank, line.trim().is_empty()) && line.trim() == heading)?;
    let body = lines.skip_while(|(_, line)| line.trim().is_empty());
    Some(body.take_while(|(_, line)| !line.trim().is_empty() && line.trim() != "Playthrough:"))
}

/// Each name and value at the top. A name is padded to 33 characters with its colon, and both may hold colons.
fn header(log: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = log.lines().skip(1).take_while(|line| !matches!(line.trim_end(), "Starting Items:" | "Locations:"));
    lines.filter_map(|line| {
        let padded = line.char_indices().nth(33).map(|(at, _)| line.split_at(at));
        let padded = padded.and_then(|(name, value)| Some((name.trim_end().strip_suffix(':')?, value)));
        padded.or_else(|| line.rsplit_once(':')).map(|(name, value)| (name.trim(), value.trim()))
    })
}

/// The options that the seed was made with, by their display names. The goal is told by what it holds too, since a
/// log leaves out hidden options.
pub(crate) fn recorded_options(log: &str) -> Result<Recorded> {
    if let Some((_, players)) = header(log).find(|&(name, players)| name == "Players" && players != "1") {
        let players = quoted(players);
        let players = players.trim_matches('`');
        bail!("this spoiler log is of {players} players, and only a seed for one player is a placement");
    }

    let mut locations = section(log, "Locations:").into_iter().flatten();
    let goal = locations.find_map(|(_, line)| line.trim_end().strip_suffix(VICTORY)?.strip_suffix(": "));
    let options = goal.map(|goal| (VICTORY, goal)).into_iter().chain(header(log));
    Ok(Recorded { values: options.map(|(name, value)| (name.to_owned(), value.to_owned())).collect(), is_log: true })
}

pub(crate) fn read_placement<'w>(world: &'w World, log: &str) -> Result<Placement<'w>> {
    let log = log.trim_start_matches('\u{FEFF}');
    let recorded = recorded_options(log)?;
    if let Some(((_, game), own)) = header(log).find(|&(name, _)| name == "Game").zip(world.game.as_ref()) {
        let (is_own, game, own) = (game == own.trim(), quoted(game), quoted(own));
        ensure!(is_own, "this spoiler log is of the game {game}, and the world is {own}");
    }
    world.check_options(&recorded).map_err(Error::new)?;
    let mut placement = Placement::bare(world);
    placement.clear();
    placement.start.clear();
    for (number, line) in section(log, "Starting Items:").into_iter().flatten() {
        let item = world.item_names.find(line).map_or_else(|| world.item_names.require("item", line.trim()), Ok);
        placement.start.push(item.map_err(|cause| Error::new(cause).at_line(number))?);
    }
    let lines = section(log, "Locations:").ok_or_else(|| Error::new("this spoiler log has no section `Locations:`"))?;
    for (number, line) in lines {
        let read = pair(world, line).or_else(|_| pair(world, line.trim())).and_then(|(location, item)| match item {
            VICTORY if location != world.goal() => {
                Err(format!("the goal here is {}, and the world's is {}", quoted(location), quoted(world.goal())))
            }
            _ if world.item_names.find(item).is_none() => Ok(()),
            _ => placement.set(location, item),
        });
        read.map_err(|cause| Error::new(cause).at_line(number))?;
    }
    placement.complete();
    Ok(placement)
}

/// Names may hold `: ` too, so a line is cut where it leaves a location and an item of the world.
fn pair<'t>(world: &World, line: &'t str) -> Result<(&'t str, &'t str), String> {
    const MOST_CUTS: usize = 100;
    let cuts = || line.match_indices(": ").take(MOST_CUTS).map(|(at, _)| (&line[..at], &line[at + 2..]));
    let is_location = |(location, _): &(&str, &str)| world.location_names.find(location).is_some();
    let is_item =
        |&(_, item): &(&str, &str)| matches!(item, VICTORY | "Nothing") || world.item_names.find(item).is_some();
    let mut fits = cuts().filter(is_location).filter(is_item);
    match (fits.next(), fits.next()) {
        (Some(pair), None) => Ok(pair),
        (Some((one, _)), Some((other, _))) => {
            Err(format!("this line may be of {} or of {}", quoted(one), quoted(other)))
        }
        (None, _) => Err(match (cuts().filter(is_location).last(), cuts().find(is_item).or_else(|| cuts().next())) {
            (Some((_, item)), _) => unknown("item", item, &mut world.items()),
            (None, Some((location, _))) => unknown("location", location, &mut world.locations()),
            (None, None) => format!("{} is no line like `LOCATION: ITEM`", quoted(line)),
        }),
    }
}
