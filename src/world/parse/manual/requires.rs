//! Manual's rules: the string form, and the older lists.
//!
//! Between the terms of a rule, Manual skips any word that it does not know, and takes operators in any order that
//! leaves one value.

use serde_json::Value;

use super::calls::{Expansion, is_mark};
use super::entry::barred_terms;
use super::reader::Reader;
use crate::text::quoted;
use crate::world::model::Rule;
use crate::world::parse::draft::Draft;
use crate::world::parse::infix::{self, Token, deny, within_limit};
use crate::world::parse::is_word;

const MAX_TOKENS: usize = 100_000;

impl Reader<'_> {
    /// `checks_values` says whether Manual checks here that the pool has each sum that `ItemValue` asks for.
    pub(super) fn rule(&mut self, requires: Option<&Value>, checks_values: bool) -> Rule {
        let rule = match requires {
            None | Some(Value::Null) => Ok(Rule::ALWAYS),
            Some(Value::String(text)) => {
                self.string_rule(text, Expansion::new(checks_values, false)).or_else(|cause| {
                    let lenient =
                        text.contains('{').then(|| self.string_rule(text, Expansion::new(checks_values, true)));
                    let rule = lenient.and_then(Result::ok).ok_or(cause)?;
                    self.draft
                        .refuse("a call is written {Function(argument)}, with no space by a brace and no call inside");
                    Ok(rule)
                })
            }
            Some(Value::Array(list)) => self.list_rule(list),
            Some(Value::Object(table)) if table.values().all(|value| !value.is_array()) => {
                self.list_rule(&table.keys().map(|name| name.as_str().into()).collect::<Vec<_>>())
            }
            Some(_) => Err("a rule must be a string or a list".to_owned()),
        };
        self.draft.note(rule).unwrap_or(Rule::NEVER)
    }

    fn string_rule(&mut self, text: &str, mut expansion: Expansion) -> Result<Rule, String> {
        let (expanded, mut tokens) = (self.expand(text, &mut expansion)?, Vec::new());
        let mut follows_term = false;
        for (between, term) in barred_terms(&expanded) {
            for piece in between.split_inclusive(is_mark) {
                let call = piece.chars().next_back().and_then(|mark| expansion.rule_of(mark));
                let touches = (std::mem::replace(&mut follows_term, call.is_some()), call.is_some() || term.is_some());
                tokenise(self.draft, piece.trim_end_matches(is_mark), touches, &mut tokens);
                tokens.extend(call.map(Token::Term));
            }
            if let Some(term) = term {
                tokens.push(Token::Term(self.term(term, expansion.has_stand_in)?));
                follows_term = true;
            }
            if tokens.len() > MAX_TOKENS {
                return Err(format!("the rule is over the limit of {MAX_TOKENS} words"));
            }
        }
        match (tokens.is_empty(), expanded.trim().is_empty()) {
            (true, false) => return Err("the rule has no |item| or {Function()}".to_owned()),
            (true, true) if !text.is_empty() => self.draft.refuse("the rule is blank, but not empty"),
            _ => {}
        }
        join(self.draft, tokens)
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
        if name.split(':').nth(1).is_some_and(|count| count.trim().parse::<i64>().is_err()) {
            self.draft.refuse("in a list rule, what follows a colon must be a plain number");
        }
        Ok(all.and(self.term(name, false)?))
    }
}

/// Adds the operators of text that lies between two terms, or at an end of the rule. `touches` says on which sides
/// there is a term.
fn tokenise(draft: &mut Draft, text: &str, touches: (bool, bool), tokens: &mut Vec<Token>) {
    let (mut rest, mut stray) = (text, None);
    while let Some(first) = rest.chars().next() {
        let is_first = rest.len() == text.len();
        let word;
        (word, rest) = rest.split_at(rest.find(|c| !is_word(c)).unwrap_or(rest.len()).max(first.len_utf8()));
        let joint =
            [("and", Token::And), ("or", Token::Or)].into_iter().find(|(name, _)| word.eq_ignore_ascii_case(name));
        if let Some((_, joint)) = joint {
            if (is_first && touches.0) || (rest.is_empty() && touches.1) {
                draft.refuse("AND and OR need a space or a bracket on each side");
            }
            tokens.push(joint);
            continue;
        }
        for letter in word.chars() {
            tokens.push(match letter {
                '(' => Token::Open,
                ')' => Token::Close,
                '!' => Token::Not,
                '&' => Token::And,
                '|' => Token::Or,
                '0' | '1' => Token::Term(Rule::constant(letter == '1')),
                _ => {
                    stray = stray.or((!letter.is_whitespace()).then_some(word));
                    continue;
                }
            });
        }
    }
    if let Some(word) = stray {
        draft.warn(format!(
            "the rule has {} outside any |item| or {{Function()}}; Manual skips such text",
            quoted(word)
        ));
    }
}

/// The rule that the words make. There is at least one.
fn join(draft: &mut Draft, mut tokens: Vec<Token>) -> Result<Rule, String> {
    let opened = tokens.iter().filter(|token| matches!(token, Token::Open)).count();
    for _ in tokens.iter().filter(|token| matches!(token, Token::Close)).count()..opened {
        draft.warn("the rule has a `(` with no `)`; as in Manual, it is closed at the end");
        tokens.push(Token::Close);
    }
    match infix::parse(tokens.clone()) {
        Ok((rule, is_mixed)) => {
            if is_mixed {
                draft.warn(
                    "AND and OR meet with no brackets; they are read left to right, but Manual's releases disagree",
                );
            }
            Ok(rule)
        }
        Err(cause) => {
            let rule = in_any_order(tokens).ok_or_else(|| cause.clone())?;
            draft.warn(format!("{cause}; Manual reads it all the same"));
            Ok(rule)
        }
    }
}

/// Dijkstra's shunting-yard, with no check that terms and operators take turns.
fn in_any_order(tokens: Vec<Token>) -> Option<Rule> {
    let (mut values, mut waiting) = (Vec::new(), Vec::new());
    let apply = |operator: Token, values: &mut Vec<(Rule, usize)>| {
        let (right, height) = values.pop()?;
        if let Token::Not = operator {
            values.push((deny(&right).ok()?, 0));
            return Some(());
        }
        let ((left, other), is_and) = (values.pop()?, matches!(operator, Token::And));
        let is_same = matches!((&left, is_and), (Rule::All(_), true) | (Rule::Any(_), false));
        let height = within_limit((height + 1).max(other + usize::from(!is_same))).ok()?;
        values.push((if is_and { left.and(right) } else { left.or(right) }, height));
        Some(())
    };
    for token in tokens {
        let binds_first = |earlier: &mut Token| match token {
            Token::Term(_) | Token::Open => false,
            Token::Not => matches!(earlier, Token::Not),
            _ => !matches!(earlier, Token::Open),
        };
        while let Some(earlier) = waiting.pop_if(binds_first) {
            apply(earlier, &mut values)?;
        }
        match token {
            Token::Term(rule) => values.push((rule, 0)),
            Token::Close => drop(waiting.pop()?),
            operator => waiting.push(operator),
        }
    }
    waiting
        .into_iter()
        .rev()
        .filter(|token| !matches!(token, Token::Open))
        .try_for_each(|last| apply(last, &mut values))?;
    values.pop().filter(|_| values.is_empty()).map(|(rule, _)| rule)
}
