//! Says what a closed location lacks: its rule, less the parts that are already met.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::circuit::State;
use crate::text::quoted;
use crate::world::model::{Closed, Connection, Id, Rule, World};

pub(crate) struct Lacks<'a> {
    world: &'a World,
    state: &'a State,
    /// For each closed region, the nearest closed connection on a way to it from an open one.
    barriers: Vec<Option<&'a Connection>>,
}

impl<'a> Lacks<'a> {
    pub(crate) fn new(world: &'a World, state: &'a State) -> Self {
        let mut barriers = vec![None; world.region_names.len()];
        let mut queue: Vec<_> =
            world.connections.iter().filter(|c| state.has_fired(c.from)).map(|c| (c.to, c)).collect();
        let mut next = 0;
        while let Some(&(region, barrier)) = queue.get(next) {
            next += 1;
            if !state.has_fired(region) && barriers[region as usize].is_none() {
                barriers[region as usize] = Some(barrier);
                // Connections are sorted by where they start.
                let onward = &world.connections[world.connections.partition_point(|c| c.from < region)..];
                queue.extend(onward.iter().take_while(|c| c.from == region).map(|c| (c.to, barrier)));
            }
        }
        Self { world, state, barriers }
    }

    pub fn of(&self, location: Id) -> String {
        let mut text = String::new();
        self.write(location, &mut text);
        text
    }

    /// As [`Lacks::of`], and with the settings of options that help to close the way.
    pub fn explained(&self, location: Id) -> String {
        let (world, at) = (self.world, &self.world.locations[location as usize]);
        let barrier = self.barriers[at.region as usize].map(|way| (Closed::Region(way.to), &way.rule));
        let mut suspects = Vec::new();
        for (closed, rule) in barrier.into_iter().chain([(Closed::Location(location), &at.rule)]) {
            suspects.extend((!self.is_met(rule)).then_some(closed));
            self.missing_items(rule, &mut suspects);
        }
        let mut settings = BTreeSet::new();
        settings.extend(suspects.iter().filter_map(|closed| world.closing.get(closed)).flatten().cloned());
        let settings: Vec<_> = settings.iter().map(|setting| quoted(setting)).collect();
        match settings.len() {
            0 => self.of(location),
            1 => format!("{}, under the option {}", self.of(location), settings[0]),
            _ => format!("{}, under the options {}", self.of(location), settings.join(", ")),
        }
    }

    fn missing_items(&self, rule: &Rule, found: &mut Vec<Closed>) {
        match rule {
            _ if self.world.closing.is_empty() || self.is_met(rule) => {}
            &Rule::Item(item, _) => found.push(Closed::Item(item)),
            &Rule::Group(group, _) => {
                found.extend(self.world.groups[group as usize].iter().map(|&(item, _)| Closed::Item(item)))
            }
            Rule::All(parts) | Rule::Any(parts) => parts.iter().for_each(|part| self.missing_items(part, found)),
            Rule::Reach(_) => {}
        }
    }

    /// What a rule that is not met lacks.
    pub(crate) fn of_rule(&self, rule: &Rule) -> String {
        let mut text = String::new();
        self.write_rule(rule, false, &mut text);
        text
    }

    pub fn write(&self, location: Id, out: &mut String) {
        let location = &self.world.locations[location as usize];
        let is_cut_off = !self.state.has_fired(location.region);
        if is_cut_off {
            out.extend(["a way into ", self.world.region_names.get(location.region), " ("]);
            match self.barriers[location.region as usize] {
                None => out.push_str("no connection leads there"),
                Some(barrier) => {
                    if barrier.to != location.region {
                        out.extend([self.world.region_names.get(barrier.to), " needs "]);
                    }
                    self.write_rule(&barrier.rule, false, out);
                }
            }
            out.push(')');
        }
        if !self.is_met(&location.rule) {
            out.push_str(if is_cut_off { " and " } else { "" });
            self.write_rule(&location.rule, is_cut_off, out);
        }
    }

    pub(crate) fn count(&self, counter: Id) -> u32 {
        self.state.counters[counter as usize].count
    }

    pub(crate) fn group_count(&self, group: Id) -> u32 {
        self.count(self.world.items.len() as Id + group)
    }

    pub(crate) fn is_met(&self, rule: &Rule) -> bool {
        match rule {
            &Rule::Item(item, count) => self.count(item) >= count,
            &Rule::Group(group, count) => self.group_count(group) >= count,
            &Rule::Reach(location) => self.state.is_open(&self.world.circuit, location),
            Rule::All(parts) => parts.iter().all(|part| self.is_met(part)),
            Rule::Any(parts) => parts.iter().any(|part| self.is_met(part)),
        }
    }

    /// The rule is not met.
    fn write_rule(&self, rule: &Rule, is_part: bool, out: &mut String) {
        let mut write_count = |name: &str, has: u32, needs: u32| {
            out.push_str(name);
            if needs > 1 {
                // Writing to a string cannot fail.
                let _ = write!(out, ":{needs} (has {has})");
            }
        };
        match rule {
            &Rule::Item(item, count) => write_count(self.world.item_names.get(item), self.count(item), count),
            &Rule::Group(group, count) => {
                write_count(self.world.group_names.get(group), self.group_count(group), count)
            }
            &Rule::Reach(location) => out.extend(["a way to ", self.world.location_names.get(location)]),
            Rule::Any(parts) if parts.is_empty() => out.push_str("a rule that can hold"),
            Rule::All(parts) | Rule::Any(parts) => {
                let unmet = || parts.iter().filter(|part| !self.is_met(part));
                let several = unmet().nth(1).is_some();
                let joint = if matches!(rule, Rule::All(_)) { " and " } else { " or " };
                let (open, close) = if is_part && several { ("(", ")") } else { ("", "") };
                for (n, part) in unmet().enumerate() {
                    out.push_str(if n == 0 { open } else { joint });
                    self.write_rule(part, is_part || several, out);
                }
                out.push_str(close);
            }
        }
    }
}
