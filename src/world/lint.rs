//! Faults of logic in a world that loads: what no placement can put right.

use serde_json::json;

use super::fill::{Accessibility, best_case, crowding, homeless_item};
use super::model::World;
use super::rule::Rule;
use crate::Error;
use crate::batch::{Format, table};
use crate::text::{counted, printable, quoted};

/// What is wrong with a world: see [`WorldFile::lint`](super::WorldFile::lint).
#[derive(Clone, Debug, Default)]
pub struct Lint {
    pub(super) file: String,
    pub(super) errors: Vec<Error>,
    pub(super) warnings: Vec<Error>,
}

impl Lint {
    /// Each of these keeps the world from being loaded or filled.
    pub fn errors(&self) -> &[Error] {
        &self.errors
    }

    /// Each of these looks like a slip.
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

pub(crate) fn lint(world: &World) -> Lint {
    let mut findings = Lint::default();
    findings.errors.extend(crowding(world));
    let copies = world.most_copies();
    let mut check = |entry: String, rule: &Rule| {
        rule.for_each_leaf(&mut |leaf| {
            let message = shortfall(world, &copies, leaf).map(|shortfall| Error::new(format!("{entry}: {shortfall}")));
            findings.warnings.extend(message.filter(|message| findings.warnings.last() != Some(message)));
        });
    };
    for passage in &world.connections {
        check(format!("the way into {}", quoted(world.region_names.get(passage.to))), &passage.rule);
    }
    for (name, location) in world.locations().zip(&world.locations) {
        check(format!("location {}", quoted(name)), &location.rule);
    }
    let best = best_case(world);
    let lacks = best.lacks();
    for location in best.unreachable() {
        let (name, lack) = (quoted(world.location_names.get(location)), lacks.of(location));
        let list = if location == world.goal { &mut findings.errors } else { &mut findings.warnings };
        list.push(Error::new(format!("location {name}: no inventory reaches it: it lacks {lack}")));
    }
    if findings.errors.is_empty() {
        findings.errors.extend(homeless_item(world, Accessibility::Beatable));
    }
    findings
}

/// How a part of a rule asks for more than exists.
fn shortfall(world: &World, copies: &[u32], leaf: &Rule) -> Option<String> {
    let of = |item: u32| u64::from(copies[item as usize].min(world.items[item as usize].counted));
    let (name, needed, existing) = match *leaf {
        Rule::Item(item, count) => (world.item_names.get(item), count, of(item)),
        Rule::Group(group, count) => {
            let total = world.groups[group as usize].iter().map(|&(item, amount)| of(item) * u64::from(amount)).sum();
            (world.group_names.get(group), count, total)
        }
        _ => return None,
    };
    (existing < needed.into())
        .then(|| format!("its rule needs {needed} of {}, and the world has {existing}", quoted(name)))
}
