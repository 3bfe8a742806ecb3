//! One term of a rule: `Item`, `Item:2`, `@Category:half`.

use super::reader::Reader;
use super::validate::{has_colon, not_progression};
use crate::text::quoted;
use crate::world::model::{Id, Rule};
use crate::world::parse::findings::Level;

/// A term cut up as it is written, spaces and all.
struct Term<'t> {
    /// `@` for a category.
    mark: &'static str,
    name: &'t str,
    amount: Option<&'t str>,
}

impl Reader<'_> {
    fn find(&self, mark: &str, name: &str) -> Option<Id> {
        match mark {
            "" => self.draft.world.item_names.find(name),
            _ => self.draft.world.group_names.find(&format!("@{name}")),
        }
    }

    /// Works out a count from the progression copies in the pool. It fails if that differs from seed to seed.
    fn of_existing(&self, mark: &str, id: Id, count: impl Fn(u32) -> Result<u32, String>) -> Result<u32, String> {
        let [fewest, most] = if mark.is_empty() { self.existing(&[(id, 1)]) } else { self.group_totals[id as usize].0 };
        Some(count(fewest)?).filter(|&least| count(most) == Ok(least)).ok_or_else(|| {
            let cause =
                "its count depends on the progression traps that `filler_traps` adds, which differ from seed to seed";
            format!("{cause}: give a number, or set ‹option› filler_traps=0")
        })
    }

    /// Manual cuts at each colon. Where that makes no sense, a name that holds a colon is taken whole.
    fn cut<'t>(&mut self, text: &'t str) -> Term<'t> {
        let (mark, text) = (if text.starts_with('@') { "@" } else { "" }, text.trim_start_matches(['@', '$']));
        let mut parts = text.split(':');
        let (name, amount) = (parts.next().unwrap_or_default(), parts.next());
        if amount.is_some_and(|amount| self.find(mark, name.trim()).is_none() || count(amount, 0).is_err()) {
            let readings =
                [Some((text, None)), text.rsplit_once(':').map(|(name, amount)| (name.trim(), Some(amount)))];
            let is_known = |&(name, _): &(&str, _)| name.contains(':') && self.find(mark, name).is_some();
            if let Some((name, amount)) = readings.into_iter().flatten().find(is_known) {
                self.draft.refuse(has_colon(&format!("{mark}{name}")));
                return Term { mark, name, amount };
            }
        }
        Term { mark, name, amount }
    }

    /// `is_users` says that the term may come from a stand-in, where an unknown name is always a fault.
    pub(super) fn term(&mut self, text: &str, is_users: bool) -> Result<Rule, String> {
        let Term { mark, name, amount } = self.cut(text);
        let (name, amount) = (if amount.is_some() { name.trim() } else { name }, amount.unwrap_or("1"));
        let Some(id) = self.find(mark, name) else {
            let label = format!("{mark}{name}");
            let is_fault = is_users || self.refused_names.contains(label.trim());
            let level = if is_fault { Level::Fault } else { Level::Warning };
            match mark {
                "" => self.draft.find_or(level, "item", &label, |world| &world.item_names),
                _ => self.draft.find_or(level, "category", &label, |world| &world.group_names),
            };
            // Manual meets a count of 0 only as it goes through the members of a category, and this one has none.
            return Ok(Rule::constant(!is_fault && count(amount, 0)? == 0 && mark.is_empty()));
        };
        let count = self.of_existing(mark, id, |existing| count(amount, existing))?;
        if !mark.is_empty() {
            return Ok(Rule::group(id, count));
        }
        if count > 0 && self.draft.world.items[id as usize].counted == 0 {
            self.draft.warn(not_progression(name));
        }
        Ok(Rule::item(id, count))
    }

    /// What `OptOne` yields: the term between bars, with a plain count cut down to the copies that exist.
    pub(super) fn optional(&mut self, text: &str) -> Result<String, String> {
        let Term { mark, name, amount } = self.cut(text.trim_matches('|'));
        let amount = amount.unwrap_or("1");

        match amount.trim().parse::<u64>() {
            Ok(count) if amount.bytes().all(|byte| byte.is_ascii_digit()) => {
                let cut = |id| self.of_existing(mark, id, |existing| Ok(count.min(existing.into()) as u32));
                Ok(format!("|{mark}{name}:{}|", self.find(mark, name).map_or(Ok(0), cut)?))
            }
            plain => {
                if plain.is_ok() {
                    self.draft.warn("as in Manual, a count with a space beside it is not made optional");
                }
                Ok(format!("|{mark}{name}:{amount}|"))
            }
        }
    }
}

pub(super) fn count(amount: &str, existing: u32) -> Result<u32, String> {
    let amount = amount.trim();
    let percent =
        amount.strip_suffix('%').and_then(|number| number.trim().parse::<f64>().ok()).filter(|p| p.is_finite());
    match (&*amount.to_lowercase(), percent, amount.parse::<i64>()) {
        ("all", ..) => Ok(existing),
        ("half", ..) => Ok(existing / 2),
        // In floating point and in this order, so as to round just as Manual does.
        (_, Some(percent), _) => Ok((f64::from(existing) * (percent / 100.0).clamp(0.0, 1.0)).ceil() as u32),
        (.., Ok(count)) => Ok(count.clamp(0, i32::MAX.into()) as u32),
        _ => Err(format!("{} is no count: give a number, a percentage, `all` or `half`", quoted(amount))),
    }
}
