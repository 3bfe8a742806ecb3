//! As much of Prolog's syntax as facts need: names, quoted or bare, punctuation and comments.

use std::borrow::Cow;

use ahash::AHashMap;

use super::is_word;
use crate::Error;
use crate::text::{is_space, quoted};

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Word<'a> {
    Atom(Cow<'a, str>),
    /// Text in double quotes. It never matches an atom, though it is spelt the same.
    Text(Cow<'a, str>),
    Variable(&'a str),
    Mark(char),
    /// The full stop that ends a clause.
    Stop,
    End,
}

pub(super) struct Words<'a> {
    text: &'a str,
    rest: &'a str,
    /// Where the last word began, and the line that `counted` is on.
    start: usize,
    counted: usize,
    line: usize,
    /// How each name has been written, if that is tracked. A string is allowed only if it is.
    kinds: Option<AHashMap<Cow<'a, str>, &'static str>>,
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, rest: text, start: 0, counted: 0, line: 1, kinds: None }
    }

    /// Words whose names are tracked.
    pub fn of_world(text: &'a str) -> Self {
        Self { kinds: Some(AHashMap::new()), ..Self::new(text) }
    }

    /// The line of the last word.
    pub fn line(&mut self) -> usize {
        let passed = &self.text.as_bytes()[std::mem::replace(&mut self.counted, self.start)..self.start];
        self.line += memchr::memchr_iter(b'\n', passed).count();
        self.line
    }

    pub fn error(&mut self, cause: impl Into<String>) -> Error {
        let column = self.text[..self.start].chars().rev().take_while(|&c| c != '\n').count() + 1;
        Error::new(cause).at(self.line(), column)
    }

    pub fn unexpected(&mut self, wanted: &str, found: &Word<'_>) -> Error {
        let found = match found {
            Word::Atom(name) => quoted(name),
            Word::Text(text) => format!("the string {}; a string is no atom, which has 'single quotes'", quoted(text)),
            Word::Variable(name) => format!("the variable {}; a name like that needs 'quotes'", quoted(name)),
            Word::Mark('[') => "`[`; lists nest two deep in `rq`, and no deeper".to_owned(),
            Word::Mark(mark) => quoted(&mark.to_string()),
            Word::Stop => "`.`".to_owned(),
            Word::End => "the end of the file".to_owned(),
        };
        self.error(format!("expected {wanted}, found {found}"))
    }

    /// Passes over spaces and comments, and gives the next character.
    pub fn peek(&mut self) -> Result<Option<char>, Error> {
        loop {
            self.rest = self.rest.trim_start_matches(is_space);
            self.start = self.text.len() - self.rest.len();
            if self.rest.starts_with('%') {
                self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest);
            } else if let Some(comment) = self.rest.strip_prefix("/*") {
                self.rest = comment.split_once("*/").ok_or_else(|| self.error("this comment is never closed"))?.1;
            } else {
                return Ok(self.rest.chars().next());
            }
        }
    }

    pub fn next(&mut self) -> Result<Word<'a>, Error> {
        let Some(first) = self.peek()? else { return Ok(Word::End) };

        if is_word(first) {
            let word;
            (word, self.rest) = self.rest.split_at(self.rest.find(|c| !is_word(c)).unwrap_or(self.rest.len()));
            return Ok(if first.is_uppercase() || first == '_' {
                Word::Variable(word)
            } else {
                Word::Atom(word.into())
            });
        }
        self.rest = &self.rest[first.len_utf8()..];
        Ok(match first {
            '\'' => Word::Atom(self.quotation(first)?.into()),
            '"' => Word::Text(self.quotation(first)?.into()),
            '.' if self.rest.chars().next().is_none_or(|c| is_space(c) || c == '%') => Word::Stop,
            _ => Word::Mark(first),
        })
    }

    /// Passes over `text`, if that comes next.
    pub fn take(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    pub fn expect(&mut self, mark: char) -> Result<(), Error> {
        match self.next()? {
            Word::Mark(found) if found == mark => Ok(()),
            Word::Stop if mark == '.' => Ok(()),
            other => Err(self.unexpected(&format!("`{mark}`"), &other)),
        }
    }

    pub fn name(&mut self) -> Result<Cow<'a, str>, Error> {
        let is_number = self.peek()?.is_some_and(|first| first.is_ascii_digit());
        let (name, kind) = match self.next()? {
            Word::Atom(name) => (name, if is_number { "a number" } else { "an atom" }),
            Word::Text(name) if self.kinds.is_some() => (name, "a string"),
            other => return Err(self.unexpected("a name", &other)),
        };
        match self.kinds.as_mut().and_then(|kinds| kinds.insert(name.clone(), kind)).filter(|&before| before != kind) {
            Some(before) => Err(self
                .error(format!("{} is {kind} here and {before} earlier, and to Prolog those differ", quoted(&name)))),
            None => Ok(name),
        }
    }

    /// Reads a list, calling `element` for each of its elements.
    pub fn list(&mut self, mut element: impl FnMut(&mut Self) -> Result<(), Error>) -> Result<(), Error> {
        self.expect('[')?;
        if self.peek()? == Some(']') {
            return self.expect(']');
        }
        loop {
            element(self)?;
            match self.next()? {
                Word::Mark(',') => {}
                Word::Mark(']') => return Ok(()),
                other => return Err(self.unexpected("`,` or `]`", &other)),
            }
        }
    }

    /// Passes over the rest of a clause, calling `visit` on each of its atoms.
    pub fn skip_clause(&mut self, mut visit: impl FnMut(&str)) -> Result<(), Error> {
        let line = self.line();
        loop {
            match self.next()? {
                Word::Stop => return Ok(()),
                Word::End => return Err(Error::new("this clause has no full stop").at_line(line)),
                Word::Atom(name) => visit(&name),
                _ => {}
            }
        }
    }

    fn quotation(&mut self, quote: char) -> Result<String, Error> {
        let (mut name, mut chars) = (String::new(), self.rest.chars());
        loop {
            match chars.next() {
                None | Some('\n') => return Err(self.error("this quotation is not closed on its line")),
                Some(c) if c == quote && !chars.as_str().starts_with(quote) => break,
                Some(c) if c == quote => name.extend(chars.next()),
                Some('\\') => match chars.next() {
                    Some('n') => name.push('\n'),
                    Some('t') => name.push('\t'),
                    Some('\n') => {}
                    Some(c @ ('\\' | '\'' | '"' | '`')) => name.push(c),
                    other => {
                        let code = chars.as_str().split_once('\\').filter(|_| other == Some('x'));
                        let coded = code
                            .and_then(|(hex, rest)| Some((char::from_u32(u32::from_str_radix(hex, 16).ok()?)?, rest)));
                        let (c, rest) = coded.ok_or_else(|| self.error("this quotation has an unknown escape"))?;
                        name.push(c);
                        chars = rest.chars();
                    }
                },
                Some(c) => name.push(c),
            }
        }
        self.rest = chars.as_str();
        Ok(name)
    }
}

/// A name as Prolog writes it.
pub(super) fn atom(name: &str) -> Cow<'_, str> {
    if name.starts_with(|c: char| c.is_ascii_lowercase()) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    {
        return name.into();
    }
    let escape = |c: char| match c {
        '\\' | '\'' => format!("\\{c}"),
        _ if c.is_control() => format!("\\x{:x}\\", u32::from(c)),
        _ => c.to_string(),
    };
    format!("'{}'", name.chars().map(escape).collect::<String>()).into()
}
