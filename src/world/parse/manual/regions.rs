//! Manual's regions, and the connections between them.

use ahash::{AHashMap, AHashSet};

use super::entry::{Object, flag, name};
use super::reader::{Place, Reader};
use crate::error::Result;
use crate::sort::sort_by_key;
use crate::text::quoted;
use crate::world::model::{Closed, Connection, Id, ROOT, Rule};

/// Manual's own name for the region where play begins.
const ROOT_NAME: &str = "Manual";

impl Reader<'_> {
    pub(super) fn region(&mut self, name: &str) -> Option<Id> {
        if name == ROOT_NAME { Some(ROOT) } else { self.draft.region(name) }
    }

    pub(super) fn read_regions(&mut self, places: &[Place<'_>]) -> Result<()> {
        let mut regions: Vec<(Id, &Object)> = Vec::new();
        for entry in self.data.regions.iter().filter(|entry| name(entry) != ROOT_NAME) {
            self.draft.enter_named("regions.json", "region", name(entry))?;
            regions.extend(self.draft.add_region(name(entry))?.map(|id| (id, entry)));
        }
        let all_start = !regions.iter().any(|(_, entry)| flag(entry, "starting"));
        let mut ways = Vec::new();
        for &(id, entry) in &regions {
            self.draft.enter_named("regions.json", "region", name(entry))?;
            ways.extend((all_start || flag(entry, "starting")).then_some((ROOT, id)));
            let onward = self.draft.names(entry, "connects_to").into_iter().filter(|_| flag(entry, "connects_to"));
            ways.extend(onward.filter_map(|to| Some((id, self.region(to)?))));
        }
        sort_by_key(&mut ways, |&(from, to)| (to, from));
        ways.dedup();
        let inward = |to: Id| &ways[ways.partition_point(|way| way.1 < to)..ways.partition_point(|way| way.1 <= to)];

        // Manual checks sums of values only on the way to a location.
        let mut waiting: Vec<Id> =
            places.iter().filter_map(|place| self.draft.world.region_names.find(place.region()?)).collect();
        let mut used = AHashSet::new();
        while let Some(region) = waiting.pop() {
            if used.insert(region) {
                waiting.extend(inward(region).iter().map(|way| way.0));
            }
        }

        let mut own_rules: AHashMap<(Id, Id), Rule> = AHashMap::new();
        for &(id, entry) in &regions {
            self.draft.enter_named("regions.json", "region", name(entry))?;
            for key in ["entrance_requires", "exit_requires"] {
                for (other_name, requires) in self.draft.object(entry, key).into_iter().flatten() {
                    let Some(other) = self.region(other_name) else { continue };
                    let way = if key == "exit_requires" { (id, other) } else { (other, id) };
                    if inward(way.1).binary_search(&way).is_err() {
                        self.draft
                            .fault(format!("`{key}` names {}, but there is no such connection", quoted(other_name)));
                    }
                    let earlier = own_rules.remove(&way).unwrap_or(Rule::ALWAYS);
                    own_rules.insert(way, earlier.and(self.rule(Some(requires), used.contains(&way.1))));
                    self.note_closing(Closed::Region(way.1));
                }
            }
        }
        for &(to, entry) in &regions {
            self.draft.enter_named("regions.json", "region", name(entry))?;
            if inward(to).is_empty() {
                self.rule(entry.get("requires"), used.contains(&to));
            }
            // The region's rule is read anew for each way in, so that its copies count towards the limit on rules.
            for &(from, to) in inward(to) {
                let rule = self.rule(entry.get("requires"), used.contains(&to));
                let rule = rule.and(own_rules.remove(&(from, to)).unwrap_or(Rule::ALWAYS));
                self.draft.world.connections.push(Connection { from, to, rule });
            }
            self.note_closing(Closed::Region(to));
        }
        Ok(())
    }
}
