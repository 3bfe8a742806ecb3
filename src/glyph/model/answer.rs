//! What was found of one set.

use std::sync::OnceLock;

use crate::{BigUint, Limit, Outcome};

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

/// A list of words in one buffer. A set may have a hundred thousand, which are most often only printed.
#[derive(Debug, Default)]
pub(crate) struct Words {
    /// Digits and capitals, with a space after each word.
    text: Vec<u8>,
    split: OnceLock<Vec<String>>,
}

impl PartialEq for Words {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Words {
    pub fn from_spaced(text: Vec<u8>) -> Self {
        Self { text, split: OnceLock::new() }
    }

    pub fn as_slice(&self) -> &[String] {
        self.split
            .get_or_init(|| String::from_utf8_lossy(&self.text).split_terminator(' ').map(str::to_owned).collect())
    }

    /// The words, with a space between them.
    pub fn joined(&self) -> &[u8] {
        self.text.strip_suffix(b" ").unwrap_or_default()
    }

    pub fn push_json(&self, out: &mut Vec<u8>) {
        if self.text.is_empty() {
            return out.extend_from_slice(b"[]");
        }
        out.extend_from_slice(b"[\"");
        let (start, words) = (out.len(), memchr::memchr_iter(b' ', &self.text).count());
        out.resize(start + self.text.len() + 2 * words, 0);
        let (room, mut at) = (&mut out[start..], 0);
        // Every byte is followed by the rest of a separator, which stays only after a space.
        for &byte in &self.text {
            room[at..][..3].copy_from_slice(&[if byte == b' ' { b'"' } else { byte }, b',', b'"']);
            at += 1 + 2 * usize::from(byte == b' ');
        }
        out.truncate(start + at - 2);
        out.push(b']');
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
