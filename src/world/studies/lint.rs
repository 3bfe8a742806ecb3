//! Faults of logic in a world that loads: what no placement can put right.

use serde_json::json;

use crate::Error;
use crate::batch::{Format, table};
use crate::text::{counted, printable, quoted};
use crate::world::engine::fill::obstacles::{Diagnosis, best_case, crowding, diagnose};
use crate::world::engine::fill::{Accessibility, FillOptions, Plan};
use crate::world::model::{Rule, World};
use crate::world::parse::findings::{Findings, Level, Place};

/// What is wrong with a world: see [`WorldFile::lint`](crate::world::WorldFile::lint).
#[derive(Clone, Debug, Default)]
pub struct Lint {
    pub(crate) file: String,
    pub(crate) errors: Vec<Error>,
    pub(crate) warnings: Vec<Error>,
}

impl Lint {
    /// The faults that keep the world from being loaded or filled, here or by Manual.
    pub fn errors(&self) -> &[Error] {
        &self.errors
    }

    /// The findings that look like slips.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// A line or a record for each, errors first.
    pub fn written(&self, format: Format) -> String {
        let Self { file, errors, warnings } = self;
        let all =
            errors.iter().map(|error| ("error", error)).chain(warnings.iter().map(|warning| ("warning", warning)));
        if format == Format::Text {
            let lines: String =
                all.map(|(level, fault)| printable(&format!("{level}: {file}: {fault}")).into_owned() + "\n").collect();
            return format!("{lines}{}, {}\n", counted(errors.len(), "error"), counted(warnings.len(), "warning"));
        }
        let row = |(level, fault): (_, &Error)| json!({"level": level, "file": file, "line": fault.line(), "message": fault.cause()});
        table(format, &all.map(row).collect::<Vec<_>>())
    }
}

const TRIAL_ATTEMPTS: u64 = 20;
const FEWEST_DRAWS: u64 = 8;
const MOST_DRAWS: u64 = 200;
/// A larger world gets a trial fill only if a bottleneck is suspected, since a fill that fails can take long.
const MOST_LOCATIONS_TRIED: usize = 300;

/// What keeps a world from being filled so that `accessibility` holds, and what is doubtful in its logic.
pub(crate) fn lint(world: &World, accessibility: Accessibility) -> Lint {
    let mut findings = Findings::default();
    let supply = supply(world);
    let mut check = |entry: String, rule: &Rule| {
        let place = Place::of(entry);
        for cause in shortfalls(world, &supply, rule) {
            findings.add(Level::Warning, &place, format!("its rule needs {cause}"));
        }
    };
    for passage in &world.connections {
        check(format!("the way into {}", world.region_names.quoted(passage.to)), &passage.rule);
    }
    for (name, location) in world.locations().zip(&world.locations) {
        check(format!("location {}", quoted(name)), &location.rule);
    }
    let best = best_case(world);
    let lacks = best.lacks();
    for location in best.unreachable() {
        let (level, why) = match accessibility {
            _ if location == world.goal => (Level::Fault, ", and it is the goal"),
            Accessibility::All => (Level::Fault, ", which `accessibility: full` forbids"),
            _ => (Level::Warning, ""),
        };
        let place = Place::of(format!("location {}", world.location_names.quoted(location)));
        findings.add(level, &place, format!("no inventory reaches it{why}: it lacks {}", lacks.explained(location)));
    }
    let errors = crowding(world).into_iter().chain(findings.messages(Level::Fault)).collect();
    let mut lint = Lint { errors, warnings: findings.messages(Level::Warning), ..Lint::default() };
    if lint.errors.is_empty() {
        match diagnose(world, accessibility) {
            Some(Diagnosis::Proof(proof)) => lint.errors.push(Error::new(proof)),
            None if world.locations.len() > MOST_LOCATIONS_TRIED => {}
            _ => lint.warnings.extend(trial_fill(world, accessibility).err()),
        }
    }
    if lint.errors.is_empty()
        && let Some((tried, bad, story)) = trial_draws(world, accessibility)
    {
        let list = if bad == tried && tried >= FEWEST_DRAWS { &mut lint.errors } else { &mut lint.warnings };
        list.push(Error::new(format!("in {bad} of {}, {story}", counted(tried, "trial"))));
    }
    lint
}

/// Makes Manual's random draws a number of times, which is smaller for a large world.
fn trial_draws(world: &World, accessibility: Accessibility) -> Option<(u64, u64, String)> {
    let (world, options) = (world.as_manual_draws()?, FillOptions { accessibility, ..FillOptions::default() });
    Plan::drawing_once(&world, options)
        .ok()?
        .bad_draws((100_000 / world.locations.len() as u64).clamp(FEWEST_DRAWS, MOST_DRAWS))
}

fn trial_fill(world: &World, accessibility: Accessibility) -> Result<(), Error> {
    let options = FillOptions { accessibility, max_attempts: Some(TRIAL_ATTEMPTS), ..FillOptions::default() };
    let plan = Plan::new(world, options)?;
    let filled = plan.fill(0, 0, &mut plan.scratch());
    filled.map(drop).map_err(|failure| Error::new(format!("a trial fill {}", Error::from(failure))))
}

/// The most that any placement holds of each item, and then of each group, in copies that count.
fn supply(world: &World) -> Vec<u64> {
    let copies = world.most_copies().into_iter().zip(&world.items);
    let items: Vec<u64> = copies.map(|(copies, item)| copies.min(item.counted).into()).collect();
    let total =
        |members: &Vec<(u32, u32)>| members.iter().map(|&(item, add)| items[item as usize] * u64::from(add)).sum();
    items.iter().copied().chain(world.groups.iter().map(total)).collect()
}

/// How a rule asks for more than exists. An alternative is left alone while another of its rule can be met.
fn shortfalls(world: &World, supply: &[u64], rule: &Rule) -> Vec<String> {
    let short = |name, needed: u32, existing: u64| {
        let cause = || format!("{needed} of {}, and the world has {existing}", quoted(name));
        (existing < u64::from(needed)).then(cause).into_iter().collect()
    };
    match rule {
        Rule::All(parts) => parts.iter().flat_map(|part| shortfalls(world, supply, part)).collect(),
        Rule::Any(parts) => {
            let each = parts.iter().map(|part| shortfalls(world, supply, part).into_iter().next());
            let all = each.collect::<Option<Vec<_>>>().filter(|all| !all.is_empty());
            all.map(|all| all.join("; or else ")).into_iter().collect()
        }
        // The reader has said of an item that it is not progression.
        &Rule::Item(item, _) if world.items[item as usize].counted == 0 => Vec::new(),
        &Rule::Item(item, count) => short(world.item_names.get(item), count, supply[item as usize]),
        &Rule::Group(group, count) => {
            short(world.group_names.get(group), count, supply[world.items.len() + group as usize])
        }
        Rule::Reach(_) => Vec::new(),
    }
}
