//! A solution as people read and type it.

use std::fmt::Write;

use ahash::AHashMap;

use crate::Error;
use crate::text::{counted, is_space, printable};
use crate::world::engine::spheres::Spheres;
use crate::world::model::names::unknown;
use crate::world::model::{Id, Placement, World};

pub(crate) fn resolve(world: &World, names: impl IntoIterator<Item: AsRef<str>>) -> Result<Vec<Id>, Error> {
    names.into_iter().map(|name| world.location_names.require("location", name.as_ref()).map_err(Error::new)).collect()
}

/// The verdict in words.
pub(crate) fn verdict(spheres: &Spheres<'_>) -> String {
    spheres.depth().map_or_else(|| "unsolvable".to_owned(), |depth| format!("solved in {}", counted(depth, "sphere")))
}

/// The verdict, a line for each location of `listed` with its sphere and item, and one for each that is out of reach.
pub(crate) fn write<'a>(
    placement: &Placement<'_>,
    spheres: &Spheres<'_>,
    listed: impl Iterator<Item = &'a [Id]>,
    out: &mut String,
) {
    let name = |location| printable(placement.world.location_names.get(location));
    out.push_str(&verdict(spheres));
    // Writing to a string cannot fail.
    for (number, sphere) in (1..).zip(listed) {
        for &location in sphere {
            let _ = write!(out, "\n{number:>3}  {}", name(location));
            if let Some(item) = placement.shown_item(location) {
                out.extend([": ", &printable(item)]);
            }
        }
    }
    let lacks = spheres.lacks();
    for location in spheres.unreachable() {
        let _ = write!(out, "\n  -  {} lacks {}", name(location), printable(&lacks.of(location)));
    }
}

/// The locations of a typed route, or of the text that [`write`] gives. `None` for a claim that there is no route.
pub(crate) fn read(placement: &Placement<'_>, text: &str) -> Result<Option<Vec<Id>>, Error> {
    let world = placement.world;
    // Of two names that print alike, the first is meant.
    let mut names = AHashMap::new();
    (0..).zip(world.locations()).for_each(|(at, name): (Id, _)| _ = names.entry(printable(name)).or_insert(at));
    let mut lengths: Vec<usize> = names.keys().map(|name| name.len()).collect();
    lengths.sort_unstable();
    lengths.dedup();
    let is_separator = |c| is_space(c) || matches!(c, ',' | ';' | '→' | '-' | '>');
    let (mut route, mut lines) = (Vec::new(), text.trim().lines().peekable());
    if lines.peek().is_some_and(|line| line.trim() == "unsolvable") {
        return Ok(None);
    }
    let has_verdict = lines.next_if(|line| line.starts_with("solved in ")).is_some();
    for line in lines {
        let mut rest = match line.trim_start().split_once("  ") {
            Some(("-", _)) if has_verdict => continue,
            Some((number, rest)) if has_verdict && number.parse::<u32>().is_ok() => rest,
            _ => line,
        };
        while let Some(first) = rest.chars().next() {
            // Names may hold separators themselves, so the longest that fits is taken.
            let ends_well = |after: &&str| after.chars().next().is_none_or(|c| is_separator(c) || c == ':');
            let fitting = &lengths[..lengths.partition_point(|&length| length <= rest.len())];
            let cuts = fitting.iter().rev().filter_map(|&length| rest.split_at_checked(length));
            match cuts.filter(|(_, after)| ends_well(after)).find_map(|(name, after)| Some((*names.get(name)?, after)))
            {
                Some((location, after)) => {
                    let held =
                        placement.item_at(location).map(|item| format!(": {}", printable(world.item_names.get(item))));
                    rest = held.and_then(|held| after.strip_prefix(&held)).unwrap_or(after);
                    route.push(location);
                }
                None if is_separator(first) => rest = &rest[first.len_utf8()..],
                None => {
                    let name =
                        rest.split([',', ';', '→']).next().and_then(|part| part.split("->").next()).unwrap_or(rest);
                    return Err(Error::new(unknown("location", name.trim(), &mut world.locations())));
                }
            }
        }
    }
    Ok(Some(route))
}
