//! Judges a claim about a placement by the plain rules.

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::Error;
use crate::batch::claim::{Claim, Judgement, read_claim};
use crate::text::quoted;
use crate::world::model::Id;
use crate::world::{Placement, plain, route};

#[derive(Deserialize)]
struct Answer {
    depth: Option<usize>,
    spheres: Option<Vec<Vec<String>>>,
    unreachable: Option<Vec<String>>,
    playthrough: Option<Vec<Map<String, Value>>>,
}

pub(super) fn judge(placement: &Placement<'_>, claim: Claim<'_>) -> Judgement {
    match claim {
        Claim::Typed(text) => match route::read(placement, text).transpose() {
            Some(route) => route.and_then(|route| plain::replay(placement, &route)).into(),
            None => Judgement::Unchecked,
        },
        Claim::Record(json) => read_claim(json).and_then(|answer| check(placement, &answer)).into(),
    }
}

fn check(placement: &Placement<'_>, answer: &Answer) -> Result<(), Error> {
    let world = placement.world;
    if answer.spheres.is_none() && answer.playthrough.is_none() {
        return Err(Error::new("the record has neither `spheres` nor `playthrough`"));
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
    let depth = spheres.iter().position(|sphere| sphere.contains(&world.goal)).map(|sphere| sphere + 1);
    let depth = depth.ok_or_else(|| Error::new(format!("the goal, {}, cannot be reached", quoted(world.goal()))))?;
    if answer.depth.is_some_and(|claimed| claimed != depth) {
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
