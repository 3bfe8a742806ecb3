//! Judges a claim about a placement by the plain rules.

use ahash::AHashSet;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::engine::spheres::Spheres;
use super::model::Id;
use super::solve::route;
use super::{Placement, rules};
use crate::batch::claim::Figure;
use crate::batch::{Claim, Judgement, Status};
use crate::error::{Error, bail, ensure};
use crate::text::quoted;

#[derive(Deserialize)]
struct Answer {
    depth: Option<Figure<usize>>,
    spheres: Option<Vec<Vec<String>>>,
    unreachable: Option<Vec<String>>,
    lacks: Option<Map<String, Value>>,
    playthrough: Option<Vec<Map<String, Value>>>,
}

pub(super) fn judge(placement: &Placement<'_>, claim: Claim<'_>) -> Judgement {
    let is_solved = claim.status() == Status::Solved;
    let checked = match (claim.status(), claim.text()) {
        (Status::Solved, Some(text)) => {
            check_typed(placement, text).and_then(|()| check_listing(placement, text, claim))
        }
        (Status::Unsolvable, Some(text)) => check_listing(placement, text, claim),
        (Status::Solved | Status::Unsolvable, None) => {
            claim.fields().and_then(|answer| check(placement, &answer, is_solved))
        }
        _ => Ok(()),
    };
    Judgement::of(checked.map(|()| is_solved))
}

/// Whether `line` is a location under a verdict: `  2  Chest: Key`, or `  -  Exit lacks Key`.
pub(super) fn continues(_first: &str, _count: usize, line: &str) -> bool {
    line.trim_start().split_once("  ").is_some_and(|(sphere, _)| sphere == "-" || sphere.parse::<u32>().is_ok())
}

fn depth(placement: &Placement<'_>, spheres: &[Vec<Id>]) -> Option<usize> {
    spheres.iter().position(|sphere| sphere.contains(&placement.world.goal)).map(|sphere| sphere + 1)
}

fn check_typed(placement: &Placement<'_>, text: &str) -> Result<(), Error> {
    rules::replay(placement, &route::read(placement, text)?.unwrap_or_default())?;
    let claimed =
        text.trim_start().strip_prefix("solved in ").and_then(|rest| rest.split(' ').next()?.parse::<usize>().ok());
    match claimed.and_then(|claimed| depth(placement, &rules::spheres(placement)).filter(|&depth| depth != claimed)) {
        Some(depth) => Err(Error::new(format!("the depth is {depth}"))),
        None => Ok(()),
    }
}

/// Checks the lines under a verdict: each location's sphere, and what each that is out of reach lacks.
fn check_listing(placement: &Placement<'_>, text: &str, claim: Claim<'_>) -> Result<(), Error> {
    let (verdict, listing) = text.trim().split_once('\n').unwrap_or((text.trim(), ""));
    if claim.status() == Status::Unsolvable {
        claim.leave_unchecked(verdict.find([':', '(']).map_or("", |at| &verdict[at..]))?;
    } else if !verdict.starts_with("solved in ") {
        return Ok(());
    }
    let (spheres, mut truth) = (Spheres::sorted(placement), String::new());
    route::write(placement, &spheres, spheres.iter(), &mut truth);
    let truth: AHashSet<&str> = truth.lines().map(str::trim).collect();
    // A playthrough leaves locations out, so its own may lie in later spheres. Its order has been replayed.
    let is_playthrough = claim.status() == Status::Solved && listing.lines().count() + 1 < truth.len();
    let is_false = |line: &&str| !truth.contains(line) && (line.starts_with('-') || !is_playthrough);
    match listing.lines().map(str::trim).find(is_false) {
        Some(line) => Err(Error::new(format!("the line {} is not true", quoted(line)))),
        None => Ok(()),
    }
}

fn check(placement: &Placement<'_>, answer: &Answer, is_solved: bool) -> Result<(), Error> {
    let world = placement.world;
    let has_way = answer.depth.is_some() || answer.playthrough.is_some();
    ensure!(is_solved || !has_way, "it says unsolvable, but has a way to the goal");
    if answer.spheres.is_none() && answer.playthrough.is_none() && (is_solved || answer.unreachable.is_none()) {
        ensure!(!is_solved, "the record has neither `spheres` nor `playthrough`");
        return Ok(());
    }
    let spheres = rules::spheres(placement);
    let compare = |what: &str, claimed: &[String], actual: &[Id]| {
        let mut claimed = route::resolve(world, claimed)?;
        claimed.sort_unstable();
        for (these, those, flaw) in [(&*claimed, actual, "should not hold"), (actual, &claimed, "leaves out")] {
            if let Some(&at) = these.iter().find(|at| those.binary_search(at).is_err()) {
                bail!("{what} {flaw} {}", world.location_names.quoted(at));
            }
        }
        ensure!(claimed.len() <= actual.len(), "{what} repeats a location");
        Ok::<_, Error>(())
    };
    if let Some(claimed) = &answer.spheres {
        for n in 0..claimed.len().max(spheres.len()) {
            let (claimed, actual) = (claimed.get(n).map(Vec::as_slice), spheres.get(n).map(Vec::as_slice));
            compare(&format!("sphere {}", n + 1), claimed.unwrap_or_default(), actual.unwrap_or_default())?;
        }
    }
    if let Some(claimed) = &answer.unreachable {
        let mut reached = spheres.concat();
        reached.sort_unstable();
        let rest: Vec<Id> = world.location_ids().filter(|at| reached.binary_search(at).is_err()).collect();
        compare("`unreachable`", claimed, &rest)?;
    }
    if let Some(claimed) = answer.lacks.as_ref().filter(|claimed| !claimed.is_empty()) {
        let found = Spheres::of(placement);
        let (lacks, unreachable) = (found.lacks(), found.unreachable().collect::<AHashSet<Id>>());
        for (at, (name, claimed)) in route::resolve(world, claimed.keys())?.into_iter().zip(claimed) {
            let is_right = unreachable.contains(&at) && claimed.as_str() == Some(&lacks.of(at));
            ensure!(is_right, "it is wrong about what {} lacks", quoted(name));
        }
    }
    let depth = depth(placement, &spheres);
    if !is_solved {
        return depth.map_or(Ok(()), |_| Err(Error::new("it says unsolvable, but its spheres reach the goal")));
    }
    let depth = depth.ok_or_else(|| Error::new(format!("the goal, {}, cannot be reached", quoted(world.goal()))))?;
    ensure!(answer.depth.as_ref().is_none_or(|claimed| claimed.0 == depth), "the depth is {depth}");
    let Some(playthrough) = &answer.playthrough else { return Ok(()) };
    let steps = || playthrough.iter().flatten();
    rules::replay(placement, &route::resolve(world, steps().map(|(location, _)| location))?)?;
    match steps().find(|(location, item)| item.as_str() != placement.get(location)) {
        Some((location, _)) => Err(Error::new(format!("the playthrough has the wrong item in {}", quoted(location)))),
        None => Ok(()),
    }
}
