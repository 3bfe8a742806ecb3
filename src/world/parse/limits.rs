//! The limits on a world's files, and the errors of the parsers that read them.

use crate::error::{Error, ensure};
use crate::text::printable;

/// The size of one file of a world.
pub(crate) const MAX_FILE_MIB: u64 = 4;
/// The items, the locations, the regions or the categories of a world.
pub(crate) const MAX_NAMES: usize = 100_000;
pub(crate) const MAX_NAME_BYTES: usize = 1 << 16;
/// The longest name of an item or a region, times the locations: one record may repeat it for each of them.
pub(crate) const MAX_RECORD_BYTES: usize = 128 << 20;
/// The copies of all items together.
pub(crate) const MAX_COPIES: u64 = 1_000_000;
pub(crate) const MAX_BRACKETS: usize = 100_000;
pub(crate) const MAX_COMMAS: usize = 400_000;
/// The nesting of a rule.
pub(crate) const MAX_DEPTH: usize = 128;

/// The text of a file without its byte-order mark, if it is within `most_mib`.
pub(crate) fn checked(text: &str, most_mib: u64) -> Result<&str, Error> {
    ensure!(text.len() as u64 <= most_mib << 20, "the file is over the limit of {most_mib} MiB");
    Ok(text.trim_start_matches('\u{FEFF}'))
}

/// The brackets and commas of a world so far. A parser of TOML or JSON takes up to a kilobyte for each bracket, so
/// they are counted before it runs.
#[derive(Default)]
pub(crate) struct Marks {
    brackets: usize,
    commas: usize,
}

impl Marks {
    /// `openers` are the characters that may begin a list or a table.
    pub fn count(&mut self, text: &str, openers: &[char]) -> Result<(), Error> {
        self.brackets += text.matches(openers).count();
        self.commas += text.matches(',').count();
        if self.brackets > MAX_BRACKETS || self.commas > MAX_COMMAS {
            let openers: Vec<_> = openers.iter().map(|opener| format!("`{opener}`")).collect();
            let limits = format!("{MAX_BRACKETS} of {}, or {MAX_COMMAS} commas", openers.join(" and "));
            return Err(Error::new(format!("the world is over the limit of {limits}")));
        }
        Ok(())
    }
}

/// A parser's message, which may quote any amount of the user's text.
pub(crate) fn brief(message: &str) -> String {
    let end = message.char_indices().nth(300).map_or(message.len(), |(at, _)| at);
    format!("{}{}", printable(&message[..end]), if end < message.len() { "..." } else { "" })
}

/// An error in the JSON `text`, with its column in characters.
pub(crate) fn json_error(cause: &serde_json::Error, text: &str) -> Error {
    let message = cause.to_string();
    let message =
        message.strip_suffix(&format!(" at line {} column {}", cause.line(), cause.column())).unwrap_or(&message);
    let line = text.lines().nth(cause.line().saturating_sub(1)).unwrap_or_default();
    let column = line.char_indices().take_while(|&(at, _)| at < cause.column()).count();
    let kind = if cause.is_data() { "" } else { "this is not JSON: " };
    Error::new(format!("{kind}{}", brief(message))).at(cause.line().max(1), column.max(1))
}
