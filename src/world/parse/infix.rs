//! Joins the words of a rule, for the native form and for Manual: `and` and `or` are equal, and go left to right.

use std::iter::Peekable;
use std::vec::IntoIter;

use super::limits::MAX_DEPTH;
use crate::world::model::Rule;

#[derive(Clone)]
pub(super) enum Token {
    Term(Rule),
    And,
    Or,
    Not,
    Open,
    Close,
}

/// The rule, and whether `and` and `or` meet in it with no brackets to part them. No words at all need nothing.
pub(super) fn parse(tokens: Vec<Token>) -> Result<(Rule, bool), String> {
    if tokens.is_empty() {
        return Ok((Rule::ALWAYS, false));
    }
    let mut parser = Parser { tokens: tokens.into_iter().peekable(), is_mixed: false };
    let (rule, _) = parser.chain(0)?;
    match parser.tokens.next() {
        None => Ok((rule, parser.is_mixed)),
        Some(_) => Err("the rule has a `)` with no `(`".to_owned()),
    }
}

struct Parser {
    tokens: Peekable<IntoIter<Token>>,
    is_mixed: bool,
}

pub(super) fn within_limit(depth: usize) -> Result<usize, String> {
    if depth > MAX_DEPTH { Err(format!("the rule is nested past the limit of {MAX_DEPTH} levels")) } else { Ok(depth) }
}

/// The opposite of a rule, which must not depend on items.
pub(super) fn deny(rule: &Rule) -> Result<Rule, String> {
    match *rule == Rule::ALWAYS || *rule == Rule::NEVER {
        true => Ok(Rule::constant(*rule == Rule::NEVER)),
        false => Err("`!` may deny an option but not an item, since finding an item never closes a way".to_owned()),
    }
}

impl Parser {
    /// Reads up to a closing bracket, inside `brackets` others. Also gives the height of the rule's tree, at most.
    fn chain(&mut self, brackets: usize) -> Result<(Rule, usize), String> {
        let (mut rule, mut height) = self.term(brackets)?;
        let mut last_was_and = None;
        while let Some(joint) = self.tokens.next_if(|token| !matches!(token, Token::Close)) {
            let is_and = match joint {
                Token::And => true,
                Token::Or => false,
                _ => return Err("the rule has two terms with no `and` or `or` between them".to_owned()),
            };
            let (term, term_height) = self.term(brackets)?;
            self.is_mixed |= last_was_and == Some(!is_and);
            let adds_level = last_was_and.replace(is_and) != Some(is_and);
            height = within_limit((height + usize::from(adds_level)).max(term_height + 1))?;
            rule = if is_and { rule.and(term) } else { rule.or(term) };
        }
        Ok((rule, height))
    }

    fn term(&mut self, brackets: usize) -> Result<(Rule, usize), String> {
        match self.tokens.next() {
            Some(Token::Term(rule)) => Ok((rule, 0)),
            Some(Token::Open) => {
                let inner = self.chain(within_limit(brackets + 1)?)?;
                self.tokens.next().map(|_| inner).ok_or_else(|| "the rule has a `(` with no `)`".to_owned())
            }
            Some(Token::Not) => Ok((deny(&self.term(within_limit(brackets + 1)?)?.0)?, 0)),
            _ => Err("the rule lacks a term beside an `and`, an `or` or a bracket".to_owned()),
        }
    }
}
