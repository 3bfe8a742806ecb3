//! Manual's rules: the string form with its functions, and the older lists.

use serde_json::Value;

use super::Reader;
use super::options::identifier;
use crate::text::quoted;
use crate::world::formats::infix::{self, Token};
use crate::world::model::Id;
use crate::world::names::suggestion;
use crate::world::rule::Rule;

const FUNCTIONS: [&str; 9] = [
    "ItemValue",
    "OptOne",
    "OptAll",
    "CanReachLocation",
    "OptionCount",
    "OptionCountPercent",
    "YamlEnabled",
    "YamlDisabled",
    "YamlCompare",
];
/// How deep functions may yield further functions.
const MAX_CALLS: usize = 6;
/// The text of all rules together, with that which their functions yield.
const MAX_RULE_BYTES: usize = 4 << 20;

#[derive(Clone, Copy)]
struct Within {
    calls: usize,
    /// Inside `OptOne` or `OptAll`, a count is cut down to the copies that exist.
    is_optional: bool,
}

/// The label of the group that sums one kind of `value`.
pub(super) fn value_label(kind: &str) -> String {
    format!("{} value", identifier(&kind.to_lowercase()))
}

impl Reader<'_> {
    pub(super) fn rule(&mut self, requires: Option<&Value>) -> Rule {
        let rule = match requires {
            None | Some(Value::Null) => Ok(Rule::ALWAYS),
            Some(Value::String(text)) => self.string_rule(text),
            Some(Value::Array(list)) => self.list_rule(list),
            Some(Value::Object(table)) if table.is_empty() => Ok(Rule::ALWAYS),
            Some(_) => Err("a rule must be a string or a list".to_owned()),
        };
        self.draft.note(rule).unwrap_or(Rule::NEVER)
    }

    fn string_rule(&mut self, text: &str) -> Result<Rule, String> {
        let mut tokens = Vec::new();
        self.tokenise(text, Within { calls: 0, is_optional: false }, &mut tokens)?;
        let opened = tokens.iter().filter(|token| matches!(token, Token::Open)).count();
        for _ in tokens.iter().filter(|token| matches!(token, Token::Close)).count()..opened {
            self.draft.warn("the rule has a `(` with no `)`; as in Manual, it is closed at the end");
            tokens.push(Token::Close);
        }
        let (rule, is_mixed) = infix::parse(tokens)?;
        if is_mixed {
            self.draft
                .warn("AND and OR meet with no brackets; they are read left to right, but Manual's releases disagree");
        }
        Ok(rule)
    }

    /// All the bare names, or else all the names of any one inner list.
    fn list_rule(&mut self, list: &[Value]) -> Result<Rule, String> {
        let (mut bare, mut others) = (Rule::ALWAYS, Rule::NEVER);
        for part in list {
            match part.get("or").unwrap_or(part).as_array() {
                Some(names) => {
                    others = others.or(names.iter().try_fold(Rule::ALWAYS, |all, name| self.and_listed(all, name))?)
                }
                None => bare = self.and_listed(bare, part)?,
            }
        }
        if !list.is_empty() && !list.iter().any(Value::is_string) {
            self.draft.warn("a list rule of inner lists alone always holds in Manual; write it as a string");
        }
        Ok(bare.or(others))
    }

    fn and_listed(&mut self, all: Rule, name: &Value) -> Result<Rule, String> {
        let name = name.as_str().ok_or("a list rule holds names, and lists of names that nest no deeper")?;
        self.spend(name.len() + 1)?;
        Ok(all.and(self.term(name, false)?))
    }

    fn spend(&mut self, bytes: usize) -> Result<(), String> {
        self.rule_bytes = self.rule_bytes.saturating_add(bytes);
        match self.rule_bytes > MAX_RULE_BYTES {
            true => Err(format!("the rules are over the limit of {} MiB in all", MAX_RULE_BYTES >> 20)),
            false => Ok(()),
        }
    }

    fn tokenise(&mut self, text: &str, within: Within, tokens: &mut Vec<Token>) -> Result<(), String> {
        const MAX_TOKENS: usize = 100_000;
        self.spend(text.len())?;
        let mut rest = text.trim_start();
        while let Some(first) = rest.chars().next() {
            let word = &rest[..rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len()).max(first.len_utf8())];
            let mut length = word.len();
            match &*word.to_lowercase() {
                "|" => {
                    let (term, _) = rest[1..].split_once('|').ok_or("the rule has a `|` that is never closed")?;
                    length = term.len() + 2;
                    tokens.push(Token::Term(self.term(term, within.is_optional)?));
                }
                "{" => {
                    let call = braced(rest).ok_or("the rule has a `{` that is never closed")?;
                    length = call.len() + 2;
                    self.call(call, within, tokens)?;
                }
                "(" => tokens.push(Token::Open),
                ")" => tokens.push(Token::Close),
                "!" => tokens.push(Token::Not),
                "and" | "&" => tokens.push(Token::And),
                "or" => tokens.push(Token::Or),
                "0" | "1" => tokens.push(Token::Term(Rule::constant(word == "1"))),
                _ => return Err(format!("the rule has {} outside any |item| or {{Function()}}", quoted(word))),
            }
            if tokens.len() > MAX_TOKENS {
                return Err(format!("the rule is over the limit of {MAX_TOKENS} words"));
            }
            rest = rest[length..].trim_start();
        }
        Ok(())
    }

    /// Adds the words that a function yields. As in Manual, they get no brackets of their own.
    fn call(&mut self, call: &str, within: Within, tokens: &mut Vec<Token>) -> Result<(), String> {
        let (name, arguments) = (call.trim().strip_suffix(')').and_then(|call| call.split_once('(')))
            .ok_or_else(|| format!("{} is no call like {{Function(argument)}}", quoted(call)))?;
        if within.calls == MAX_CALLS {
            return Err(format!("functions are nested past the limit of {MAX_CALLS} levels"));
        }
        let (arguments, within) = (arguments.trim(), Within { calls: within.calls + 1, ..within });
        if let Some((_, stand_in)) = self.given.functions.iter().rfind(|(defined, _)| defined == name) {
            self.spend(stand_in.matches('$').count().saturating_mul(arguments.len()))?;
            let values = (1..=9).zip(arguments.split(','));
            let text = values.fold(stand_in.clone(), |text, (n, value)| text.replace(&format!("${n}"), value.trim()));
            return self.tokenise(
                &if text.trim().is_empty() { "1".to_owned() } else { format!("({text})") },
                within,
                tokens,
            );
        }
        let rule = match name {
            "OptAll" | "OptOne" if arguments.is_empty() => Rule::ALWAYS,
            "OptAll" => return self.tokenise(arguments, Within { is_optional: true, ..within }, tokens),
            "OptOne" => self.term(arguments.trim_matches('|'), true)?,
            "OptionCount" | "OptionCountPercent" => {
                let (item, option) =
                    arguments.rsplit_once(',').ok_or_else(|| format!("{name} takes an item and an option"))?;
                let unit = if name == "OptionCount" { "" } else { "%" };
                let term = format!("{}:{}{unit}", item.trim().trim_matches('|').trim(), self.options.value(option)?);
                self.term(&term, within.is_optional)?
            }
            "YamlEnabled" | "YamlDisabled" => {
                // Manual takes an unknown option to be off, and a hook may be what adds it.
                let value = self.options.value(arguments).unwrap_or_else(|cause| {
                    self.draft.warn(format!("this option counts as off: {cause}"));
                    0
                });
                Rule::constant((value > 0) == (name == "YamlEnabled"))
            }
            "YamlCompare" => Rule::constant(self.options.compare(arguments.split(',').next().unwrap_or_default())?),
            "ItemValue" => {
                let parts =
                    arguments.split_once(':').and_then(|(kind, sum)| Some((kind, sum.trim().parse::<i32>().ok()?)));
                let (kind, sum) = parts.ok_or("ItemValue takes a value and a number, as in ItemValue(coins:12)")?;
                Rule::group(self.draft.world.group_names.require("kind of", &value_label(kind))?, sum.max(0) as u32)
            }
            "CanReachLocation" | "canReachLocation" => self.draft.location(arguments).map_or(Rule::NEVER, Rule::Reach),
            _ => {
                let advice =
                    format!("Python is never run, so stand in for it with ‹define› '{}=RULE'", name.escape_debug());
                let near = suggestion(name, FUNCTIONS);
                return Err(format!("unknown function {}: {advice:.200}{near}", quoted(name)));
            }
        };
        tokens.push(Token::Term(rule));
        Ok(())
    }

    /// What stands between two bars: `Item`, `Item:2`, `@Category:half`.
    fn term(&mut self, text: &str, is_optional: bool) -> Result<Rule, String> {
        let (is_category, text) = (text.starts_with('@'), text.trim_start_matches(['@', '$']));
        let world = &self.draft.world;
        let is_whole_name = match is_category {
            true => world.group_names.find(&format!("@{text}")).is_some(),
            false => world.item_names.find(text).is_some(),
        };
        let split = text.rsplit_once(':').filter(|_| !is_whole_name);
        let (name, amount) = split.map_or((text, "1"), |(name, amount)| (name.trim(), amount.trim()));
        if is_category {
            let Some(group) = self.draft.category(name) else { return Ok(Rule::NEVER) };
            return Ok(Rule::group(group, count(amount, self.group_totals[group as usize], is_optional)?));
        }
        let Some(item) = self.draft.item(name) else { return Ok(Rule::NEVER) };
        if self.draft.world.items[item as usize].counted == 0 {
            self.draft
                .warn(format!("{} is not marked `progression`, so it never counts towards this rule", quoted(name)));
        }
        Ok(Rule::item(item, count(amount, self.progression(item), is_optional)?))
    }

    /// The copies of an item in the pool that count towards rules. Events are no part of the pool.
    pub(super) fn progression(&self, item: Id) -> u32 {
        let item = self.draft.world.items[item as usize];
        item.copies.min(item.counted)
    }
}

fn count(amount: &str, existing: u32, is_optional: bool) -> Result<u32, String> {
    let percent =
        amount.strip_suffix('%').and_then(|number| number.trim().parse::<f64>().ok()).filter(|p| p.is_finite());
    match (&*amount.to_lowercase(), percent, amount.parse::<i32>()) {
        ("all", ..) => Ok(existing),
        ("half", ..) => Ok(existing / 2),
        // In floating point and in this order, so as to round just as Manual does.
        (_, Some(percent), _) => Ok((f64::from(existing) * (percent / 100.0).clamp(0.0, 1.0)).ceil() as u32),
        (.., Ok(count)) => Ok((count.max(0) as u32).min(if is_optional { existing } else { u32::MAX })),
        _ => Err(format!("{} is no count: give a number, a percentage, `all` or `half`", quoted(amount))),
    }
}

/// What stands between the `{` that opens `text` and its `}`.
fn braced(text: &str) -> Option<&str> {
    let mut depth = 0;
    let end = text.bytes().position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    })?;
    Some(&text[1..end])
}
