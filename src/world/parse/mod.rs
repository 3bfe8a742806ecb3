//! The forms of a world and of a placement. Each reader goes on after a fault where it can, so that one run names
//! them all.

pub(crate) mod draft;
pub(super) mod files;
pub(super) mod findings;
mod infix;
pub(crate) mod json;
pub(crate) mod limits;
pub(crate) mod manual;
pub(crate) mod native;
pub(crate) mod prolog;
mod prolog_directives;
mod prolog_words;
pub(crate) mod spoiler;
#[cfg(test)]
mod tests;

/// Whether a letter may be part of a name, in Prolog, in Python and in Manual's rules.
fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}
