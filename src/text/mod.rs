//! Text as people really save it. Each puzzle reads clean text by a fast path of its own, and the rest through here.

pub(crate) mod lines;
mod moves;
mod number;
mod rows;
mod settings;
pub(crate) mod stream;

use std::borrow::Cow;

pub(crate) use self::moves::moves;
pub(crate) use self::number::{Counter, push_number, short_digits};
pub(crate) use self::rows::{Row, rows};
pub use self::settings::name_settings;

/// White space of any kind, with the marks that joined files and DOS editors leave behind.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{1A}')
}

pub(crate) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '“' | '”' | '‘' | '’')
}

/// What may trail a line, and all that an empty line may hold.
pub(crate) fn is_filler(c: char) -> bool {
    is_space(c) || is_quote(c) || matches!(c, ',' | ';')
}

/// Text that holds names, which must come through unchanged.
pub(crate) fn utf8(bytes: &[u8]) -> Result<&str, crate::Error> {
    str::from_utf8(bytes).map_err(|fault| {
        let line = 1 + memchr::memchr_iter(b'\n', &bytes[..fault.valid_up_to()]).count();
        crate::Error::new("this is not UTF-8: save the file in that encoding").at_line(line)
    })
}

/// A user's text as it may reach a terminal: control and direction marks are spelt out, so they do nothing.
///
/// ```
/// assert_eq!(puzzlemill::printable("a\x1b[2J"), "a\\u{1b}[2J");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    let hidden = |c: char| {
        c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
    };
    if !text.contains(hidden) {
        return Cow::Borrowed(text);
    }
    text.chars().map(|c| if hidden(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// Whether `text` is printable ASCII alone, which needs no decoding and no escaping for a terminal.
#[inline]
pub(crate) fn is_plain(text: &[u8]) -> bool {
    text.iter().fold(true, |all, byte| all & (b' '..=b'~').contains(byte))
}

/// A piece of input for a message: quoted, printable and short.
pub(crate) fn quoted(text: &str) -> String {
    let end = text.char_indices().nth(60).map_or(text.len(), |(at, _)| at);
    format!("`{}{}`", printable(&text[..end]).replace('`', "\\u{60}"), if end < text.len() { "..." } else { "" })
}

/// `1 maze`, `2 mazes`.
pub(crate) fn counted(count: impl TryInto<u8> + std::fmt::Display + Copy, noun: &str) -> String {
    format!("{count} {noun}{}", if matches!(count.try_into(), Ok(1)) { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_counter_gives_the_digits_of_any_number() {
        let mut counter = Counter::default();
        for number in (0..1300).chain((99_999_700..100_000_200).step_by(7)).chain([512, 7, 599, 500]) {
            assert_eq!(counter.digits(number), short_digits(number), "{number}");
        }
    }

    #[test]
    fn numbers_are_written_as_itoa_writes_them() {
        let mut rng = crate::random::Rng::new(1, 0);
        let edges = (0..20).flat_map(|power| [10u64.pow(power) - 1, 10u64.pow(power)]);
        let halves = (0..10_000).flat_map(|n| [n, n * 10_000 + 9999]);
        for number in edges.chain(halves).chain((0..10_000).map(|n| rng.bits() >> (n % 64))) {
            let mut out = vec![b'>'];
            push_number(&mut out, number);
            assert_eq!(out, [b">", itoa::Buffer::new().format(number).as_bytes()].concat());
        }
    }

    #[test]
    fn escape_sequences_are_spelt_out() {
        assert_eq!(printable("a\x1b[31m\u{202E}é"), "a\\u{1b}[31m\\u{202e}é");
        assert_eq!(quoted(&"x".repeat(99)), format!("`{}...`", "x".repeat(60)));
    }
}
