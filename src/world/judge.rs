//! Judges a claim about a placement by the plain rules.

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::Error;
use crate::batch::claim::Figure;
use crate::batch::{Claim, Judgement, Status};
use crate::text::quoted;
use crate::world::model::Id;
use crate::world::{Placement, plain, route};

#[derive(Deserialize)]
struct Answer {
    depth: Option<Figure<usize>>,
    spheres: Option<Vec<Vec<String>>>,
    unreachable: Option<Vec<String>>,
    playthrough: Option<Vec<Map<String, Value>>>,
}

pub(super) fn judge(placement: &Placement<'_>, claim: Claim<'_>) -> Judgement {
    let is_solved = claim.status() == Status::Solved;
    let checked = match (claim.status(), claim.text()) {
        (Status::Solved, Some(text)) => check_typed(placement, text),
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
    plain::replay(placement, &route::read(placement, text)?.unwrap_or_default())?;
    let claimed =
        text.trim_start().strip_prefix("solved in ").and_then(|rest| rest.split(' ').next()?.parse::<usize>().ok());
    match claimed.and_then(|claimed| depth(placement, &plain::spheres(placement)).filter(|&depth| depth != claimed)) {
        Some(depth) => Err(Error::new(format!("the depth is {depth}"))),
        None => Ok(()),
    }
}

fn check(placement: &Placement<'_>, answer: &Answer, is_solved: bool) -> Result<(), Error> {
    let world = placement.world;
    if !is_solved && (answer.depth.is_some() || answer.playthrough.is_some()) {
        return Err(Error::new("it says unsolvable, but has a way to the goal"));
    }
    if answer.spheres.is_none() && answer.playthrough.is_none() && (is_solved || answer.unreachable.is_none()) {
        return if is_solved { Err(Error::new("the record has neither `spheres` nor `playthrough`")) } else { Ok(()) };
    }
    let spheres = plain::spheres(placement);
    let compare = |what: String, claimed: &[String], actual: &[Id]| {
        let mut claimed = route::resolve(world, claimed)?;
        claimed.sort_unstable();
        let name = |&location: &Id| quoted(world.location_names.get(location));
        let extra = claimed
            .iter()
            .find(|at| actual.binary_search(at).is_err())
            .map(|at| format!("should not hold {}", name(at)));
        let left_out =
            || actual.iter().find(|at| claimed.binary_search(at).is_err()).map(|at| format!("leaves out {}", name(at)));
        let repeats = || (claimed.len() > actual.len()).then(|| "repeats a location".to_owned());
        extra.or_else(left_out).or_else(repeats).map_or(Ok(()), |flaw| Err(Error::new(format!("{what} {flaw}"))))
    };
    if let Some(claimed) = &answer.spheres {
        for n in 0..claimed.len().max(spheres.len()) {
            let (claimed, actual) = (claimed.get(n).map(Vec::as_slice), spheres.get(n).map(Vec::as_slice));
            compare(format!("sphere {}", n + 1), claimed.unwrap_or_default(), actual.unwrap_or_default())?;
        }
    }
    if let Some(claimed) = &answer.unreachable {
        let mut reached = spheres.concat();
        reached.sort_unstable();
        let rest: Vec<Id> = world.location_ids().filter(|at| reached.binary_search(at).is_err()).collect();
        compare("`unreachable`".to_owned(), claimed, &rest)?;
    }
    let depth = depth(placement, &spheres);
    if !is_solved {
        return depth.map_or(Ok(()), |_| Err(Error::new("it says unsolvable, but its spheres reach the goal")));
    }
    let depth = depth.ok_or_else(|| Error::new(format!("the goal, {}, cannot be reached", quoted(world.goal()))))?;
    if answer.depth.as_ref().is_some_and(|claimed| claimed.0 != depth) {
        return Err(Error::new(format!("the depth is {depth}")));
    }
    let Some(playthrough) = &answer.playthrough else { return Ok(()) };
    let steps = || playthrough.iter().flatten();
    plain::replay(placement, &route::resolve(world, steps().map(|(location, _)| location))?)?;
    match steps().find(|(location, item)| item.as_str() != placement.get(location)) {
        Some((location, _)) => Err(Error::new(format!("the playthrough has the wrong item in {}", quoted(location)))),
        None => Ok(()),
    }
}
