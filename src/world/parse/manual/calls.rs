//! The functions of a rule. As in Manual, each call is replaced by the text that it yields, until none is left.
//!
//! A call that depends on the inventory yields a *mark*: one character of a private plane, which stands for its rule.

use std::ops::Range;

use serde_json::Value;

use super::entry::barred_terms;
use super::items::value_label;
use super::options::evaluate;
use super::reader::Reader;
use super::terms::count;
use crate::error::Result;
use crate::text::quoted;
use crate::world::model::Rule;
use crate::world::model::names::suggestion;
use crate::world::parse::is_word;

pub(super) const FUNCTIONS: &str =
    "ItemValue OptOne OptAll CanReachLocation OptionCount OptionCountPercent YamlEnabled YamlDisabled YamlCompare";
/// How deep functions may yield further functions.
const MAX_ROUNDS: usize = 6;

impl Reader<'_> {
    pub(super) fn expand(&mut self, text: &str, expansion: &mut Expansion) -> Result<String, String> {
        let mut text = text.replace(is_mark, "\u{FFFD}");
        for round in 0.. {
            self.spend(text.len())?;
            let (mut next, mut rest) = (String::new(), &*text);
            while let Some([before, name, arguments, after]) = expansion.first_call(rest) {
                if round == MAX_ROUNDS {
                    return Err(format!("functions are nested past the limit of {MAX_ROUNDS} levels"));
                }
                let earlier = self.options.reads();
                let yielded = self.call(name, arguments.trim(), expansion)?;
                if (yielded == "1") == before.trim_end().ends_with('!') {
                    self.closing.extend(self.options.read_since(earlier));
                }
                self.spend(yielded.len())?;
                next.extend([before, &yielded]);
                rest = after;
            }
            if rest.len() == text.len() {
                break;
            }
            text = next + rest;
        }
        Ok(text)
    }

    fn call(&mut self, name: &str, arguments: &str, expansion: &mut Expansion) -> Result<String, String> {
        if let Some((_, stand_in)) = self.functions.iter().copied().rfind(|&(defined, _)| defined == name) {
            expansion.has_stand_in = true;
            return self.stand_in(stand_in, arguments);
        }
        let most = if matches!(name, "OptionCount" | "OptionCountPercent" | "YamlCompare") { 2 } else { 1 };
        let truth = |holds: bool| u8::from(holds).to_string();
        let yielded = match name {
            "OptAll" | "OptOne" if arguments.is_empty() => truth(true),
            "OptOne" => self.optional(arguments)?,
            "OptAll" => {
                if arguments.contains('{') {
                    self.draft.warn("a call lies inside another; Manual ends the outer one at the first `)}`");
                }
                let mut text = String::new();
                for (before, term) in barred_terms(arguments) {
                    text += before;
                    text.extend(term.map(|term| self.optional(term)).transpose()?);
                }
                text
            }
            "OptionCount" | "OptionCountPercent" => {
                let (item, option) =
                    arguments.rsplit_once(',').ok_or_else(|| format!("{name} takes an item and an option"))?;
                let (value, unit) = (self.options.value(option)?, if name == "OptionCount" { "" } else { "%" });
                if self.options.exactly(option.trim()).is_none() {
                    self.draft.refuse(self.options.unknown(option));
                }
                format!("|{}:{value}{unit}|", item.trim().trim_matches('|').trim())
            }
            "YamlEnabled" | "is_option_enabled" => truth(self.option_or_off(arguments) > 0),
            "YamlDisabled" => truth(self.option_or_off(arguments) <= 0),
            "get_option_value" => self.option_or_off(arguments).to_string(),
            "YamlCompare" => truth(self.options.compare(self.draft, arguments.split(',').next().unwrap_or_default())?),
            "ItemValue" => expansion.mark(self.item_value(arguments, expansion.checks_values)?)?,
            "CanReachLocation" | "canReachLocation" => {
                expansion.mark(self.draft.location(arguments).map_or(Rule::NEVER, Rule::Reach))?
            }
            _ => {
                let advice = format!(
                    "Python is never run, so stand in for it with ‹define› '{name:.100}=RULE' or in an ‹overlay›"
                );
                let near = suggestion(name, &mut FUNCTIONS.split(' '));
                return Err(format!("unknown function {}: {advice}{near}", quoted(name)));
            }
        };
        if arguments.is_empty() || arguments.split(',').count() > most {
            self.draft
                .refuse(format!("`{name}` is given too few or too many arguments; a comma in a name parts them too"));
        }
        Ok(yielded)
    }

    /// The rule with its arguments put in and its sums worked out, in brackets unless it is a number.
    fn stand_in(&mut self, rule: &str, arguments: &str) -> Result<String, String> {
        self.spend(rule.matches('$').count().saturating_mul(arguments.len()))?;
        let values = (1..=9).zip(arguments.split(','));
        let rule = values.fold(rule.to_owned(), |text, (n, value)| text.replace(&format!("${n}"), value.trim()));
        if rule.trim().is_empty() {
            return Ok("1".to_owned());
        }
        if let Ok(number) = evaluate(&rule, &self.options) {
            return Ok(number.to_string());
        }
        let mut text = String::new();
        for (before, term) in barred_terms(&rule) {
            text += before;
            let Some(term) = term else { continue };
            let is_sum = |&(_, amount): &(&str, &str)| count(amount, 0).is_err() && !amount.contains('{');
            match term.rsplit_once(':').filter(is_sum).filter(|_| self.draft.world.item_names.find(term).is_none()) {
                Some((name, sum)) => {
                    let (sum, unit) = sum.trim().strip_suffix('%').map_or((sum, ""), |sum| (sum, "%"));
                    text += &format!("|{name}:{}{unit}|", evaluate(sum, &self.options)?);
                }
                None => text.extend(["|", term, "|"]),
            }
        }
        Ok(format!("({text})"))
    }

    /// Manual takes an unknown option to be off, and a hook may be what adds it.
    fn option_or_off(&mut self, name: &str) -> i64 {
        self.options.exactly(name).unwrap_or_else(|| {
            self.draft.warn(format!("this option counts as off: {}", self.options.unknown(name)));
            0
        })
    }

    fn item_value(&mut self, arguments: &str, checks_total: bool) -> Result<Rule, String> {
        let parts =
            arguments.split_once(':').and_then(|(kind, sum)| Some((kind, sum, sum.trim().parse::<i32>().ok()?)));
        let (kind, written, sum) = parts.ok_or("ItemValue takes a value and a number, as in ItemValue(coins:12)")?;
        if !written.bytes().all(|byte| byte.is_ascii_digit()) {
            self.draft.refuse("in ItemValue, only digits may follow the colon");
        }
        let (label, sum) = (value_label(kind), sum.max(0) as u32);
        if self.negative_values.contains(&label) {
            return Err(format!(
                "an item's {} is negative, and finding an item never closes a way here",
                quoted(&label)
            ));
        }
        let group = match self.draft.world.group_names.require("kind of", &label) {
            Err(cause) if sum == 0 || !checks_total => {
                self.draft.warn(cause);
                return Ok(Rule::constant(sum == 0));
            }
            found => found?,
        };
        let (_, total) = self.group_totals[group as usize];
        if checks_total && total < u64::from(sum) {
            self.draft.refuse(format!(
                "the rule needs more {} than the {total} that the progression items have",
                quoted(&label)
            ));
        }
        Ok(Rule::group(group, sum))
    }

    /// Warns of each function that the user defines and that no rule, in play or not, can call.
    pub(super) fn check_functions_are_called(&mut self, defined: &[(String, String)]) -> Result<()> {
        fn mentions(value: &Value, call: &str) -> bool {
            value.as_str().is_some_and(|text| text.contains(call))
                || value.as_object().is_some_and(|table| table.values().any(|inner| mentions(inner, call)))
        }
        for (name, _) in defined {
            let (call, lists) = (format!("{name}("), self.data.lists());
            let mut fields = lists.iter().flat_map(|(.., entries)| *entries).flat_map(|entry| entry.values());
            if !fields.any(|value| mentions(value, &call))
                && !self.functions.iter().any(|(_, rule)| rule.contains(&call))
            {
                self.draft.enter(format!("‹define› {}", quoted(name)), None)?;
                self.draft.warn("no rule calls this function");
            }
        }
        Ok(())
    }
}

const MARKS: Range<u32> = 0xF_0000..0x11_0000;

pub(super) fn is_mark(letter: char) -> bool {
    MARKS.contains(&letter.into())
}

pub(super) struct Expansion {
    checks_values: bool,
    /// Takes calls as their author must have meant them, where Manual makes no sense of them.
    is_lenient: bool,
    rules: Vec<Rule>,
    pub has_stand_in: bool,
}

impl Expansion {
    pub fn new(checks_values: bool, is_lenient: bool) -> Self {
        Self { checks_values, is_lenient, rules: Vec::new(), has_stand_in: false }
    }

    fn mark(&mut self, rule: Rule) -> Result<String, String> {
        let mark = char::from_u32(MARKS.start + self.rules.len() as u32).ok_or("the rule has too many calls")?;
        self.rules.push(rule);
        Ok(mark.into())
    }

    pub fn rule_of(&self, mark: char) -> Option<Rule> {
        self.rules.get(u32::from(mark).checked_sub(MARKS.start)? as usize).cloned()
    }

    /// The text before the first call, its name, its arguments, and the text after it. Manual ends a call at the first
    /// `)}`, even if that belongs to a call inside it.
    fn first_call<'t>(&self, text: &'t str) -> Option<[&'t str; 4]> {
        let skip = |text: &'t str| if self.is_lenient { text.trim_start() } else { text };
        let opening = |text: &'t str, at: usize| {
            let inside = skip(&text[at + 1..]);
            let (name, rest) = inside.split_at(inside.find(|c| !is_word(c))?);
            Some((at, name, text.len() - rest.strip_prefix('(').filter(|_| !name.is_empty())?.len()))
        };
        let mut call = text.match_indices('{').find_map(|(at, _)| opening(text, at))?;
        let mut ends = text[call.2..].match_indices(')').map(|(at, _)| call.2 + at);
        let (end, after) = ends.find_map(|end| Some((end, skip(&text[end + 1..]).strip_prefix('}')?)))?;
        if self.is_lenient {
            call = text[..end].rmatch_indices('{').find_map(|(at, _)| opening(&text[..end], at))?;
        }
        Some([&text[..call.0], call.1, &text[call.2..end], after])
    }
}
