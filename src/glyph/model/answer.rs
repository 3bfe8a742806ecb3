//! What was found of one set.

use num_bigint::BigUint;

use super::words::Words;
use crate::{Limit, Outcome};

/// What a [`Solver`](crate::glyph::Solver) found of one set.
#[derive(Debug, PartialEq)]
pub struct Answer {
    pub(crate) word: Option<String>,
    pub(crate) count: Option<BigUint>,
    pub(crate) words: Words,
    /// Whether `words` was cut short.
    pub(crate) more: bool,
    pub(crate) chains: Words,
    /// Why there is no codeword.
    pub(crate) reason: Option<String>,
    /// This is set if there are several codewords. It holds their number, unless that is dear to find.
    pub(crate) several: Option<Option<BigUint>>,
    /// The limit that ended the search. All that was found before it stands.
    pub(crate) limit: Option<Limit>,
}

impl Answer {
    /// An answer in which nothing has been found yet.
    #[inline]
    pub(crate) fn empty() -> Self {
        let (words, chains) = Default::default();
        Self { word: None, count: None, words, more: false, chains, reason: None, several: None, limit: None }
    }

    /// How the search ended.
    pub fn status(&self) -> Outcome<()> {
        Outcome::of(self.limit.map_or(Ok(self.word.as_ref().map(drop)), Err))
    }

    /// The first codeword in character order.
    pub fn word(&self) -> Option<&str> {
        self.word.as_deref()
    }

    /// The number of codewords, if they were counted.
    pub fn count(&self) -> Option<&BigUint> {
        self.count.as_ref()
    }

    /// The codewords that were listed, in order.
    pub fn words(&self) -> &[String] {
        self.words.as_slice()
    }

    /// Whether that list was cut short.
    pub fn has_more(&self) -> bool {
        self.more
    }

    /// For a set with no codeword, strings that hold each glyph once, joined wherever that is certain.
    pub fn chains(&self) -> &[String] {
        self.chains.as_slice()
    }

    /// Why there is no codeword.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }
}

/// A count for a sentence. One that is not known is more than 1.
pub(crate) fn how_many(count: Option<&BigUint>) -> String {
    match count.map(BigUint::to_string) {
        None => "several".to_owned(),
        Some(digits) if digits.len() > 20 => format!("over {}.{}e{}", &digits[..1], &digits[1..3], digits.len() - 1),
        Some(digits) => digits,
    }
}

/// `1 codeword`, `2 codewords`.
pub(crate) fn codewords(count: &BigUint) -> String {
    format!("{count} codeword{}", if count.bits() == 1 { "" } else { "s" })
}
