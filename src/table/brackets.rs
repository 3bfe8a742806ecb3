//! Puts each list in brackets on a line of its own, however a pretty-printer has wrapped or nested it.

use memchr::memchr3;

use super::fields;
use crate::error::{Result, ensure};
use crate::text::lines::{Lines, MAX_RECORD_BYTES, OVERSIZED};

/// A line without its comment. A `#` after a comma may be a lost value, so it is left for [`fields`] to judge.
pub(crate) fn body(line: &[u8]) -> &[u8] {
    let comment = || super::comment_start(str::from_utf8(line).ok()?).or(Some(line.len()));
    &line[..memchr::memchr(b'#', line).map_or(line.len(), |at| comment().unwrap_or(at))]
}

fn is_opener(byte: &u8) -> bool {
    b"[({".contains(byte)
}

fn is_closer(byte: &u8) -> bool {
    b"])}".contains(byte)
}

/// Whether text holds nothing of a puzzle.
fn is_bare(text: &[u8]) -> bool {
    text.iter().all(|byte| is_opener(byte) || is_closer(byte) || b" \t,".contains(byte))
}

/// The lists of a line that may hold a list of them.
fn inner(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lists = line.split_inclusive(is_closer).filter(|list| !is_bare(list) || list.iter().any(is_opener));
    lists.map(|list| &list[list.iter().take_while(|byte| b" \t,".contains(byte)).count()..])
}

/// The ways in which a line can be something other than one whole list.
enum Piece<'a> {
    /// A line that leaves a bracket open.
    Open,
    /// A line that only ends a list of lists or a NumPy array. `[]` is a puzzle's own.
    Outer,
    Nested,
    /// A line of a vector that R printed, as in `[6] 2 3 1`: the place of its first value, and its values.
    Placed(usize, &'a str),
}

fn piece(line: &[u8]) -> Option<Piece<'_>> {
    let line = body(line).trim_ascii();
    if is_opener(line.iter().rfind(|byte| is_opener(byte) || is_closer(byte))?) {
        Some(Piece::Open)
    } else if (is_bare(line) || line.starts_with(b"dtype=")) && !line.iter().any(is_opener) {
        Some(Piece::Outer)
    } else if line.iter().take(2).all(is_opener) {
        (inner(line).nth(1).is_some() && inner(line).all(|list| is_opener(&list[0]))).then_some(Piece::Nested)
    } else {
        let line = line.strip_prefix(b"[").filter(|line| !line.ends_with(b"]"))?;
        let (place, values) = str::from_utf8(line).ok()?.split_once("] ")?;
        Some(Piece::Placed(place.parse().ok()?, values))
    }
}

/// Whether [`unwrap`] would change any of `lines`.
pub(crate) fn may_be_wrapped(lines: &[u8]) -> bool {
    (memchr3(b'[', b'(', b'{', lines).is_some() || memchr3(b']', b')', b'}', lines).is_some())
        && lines.split(|&byte| byte == b'\n').any(|line| piece(line).is_some())
}

/// The lists that begin on `line`, with `\n` between them. The rest of one that is wrapped is taken from `later`.
pub(crate) fn unwrap(line: Vec<u8>, later: &mut Lines) -> Result<Vec<u8>> {
    let (mut list, head) = (Vec::new(), body(&line));
    let mut add = |values: &[u8], end: u8| {
        list.extend(values.iter().chain([&end]).take((MAX_RECORD_BYTES + 1).saturating_sub(list.len())));
    };
    match piece(&line) {
        None => return Ok(line),
        Some(Piece::Outer) => {}
        Some(Piece::Nested) => inner(head).for_each(|list| add(list, b'\n')),
        Some(Piece::Open) => {
            add(head, b' ');
            let mut is_closed = false;
            while !is_closed && let Some(line) = later.next_if(|line| !body(line).iter().any(is_opener)) {
                is_closed = body(line).iter().any(is_closer);
                add(body(line).trim_ascii(), b' ');
            }
            // A bracket with nothing before the next one opens a list of lists.
            ensure!(is_closed || is_bare(&list), "a bracket opens here and is never closed, so the puzzle has no end");
            list.retain(|_| is_closed);
        }
        Some(Piece::Placed(first, values)) => {
            // The values of the first line keep their columns.
            add(format!("{}{values}", " ".repeat(head.trim_ascii_end().len() - values.len())).as_bytes(), b' ');
            let (mut count, mut follows) = (fields(values).count(), first == 1);
            let goes_on =
                |line: &[u8]| body(line).trim_ascii().is_empty() || matches!(piece(line), Some(Piece::Placed(2.., _)));
            while let Some(line) = later.next_if(goes_on) {
                let Some(Piece::Placed(place, values)) = piece(line) else { continue };
                (count, follows) = (count + fields(values).count(), follows && place == count + 1);
                add(values.as_bytes(), b' ');
            }
            ensure!(follows, "the place that starts a line of this vector does not follow from the values before it");
        }
    }
    ensure!(list.len() <= MAX_RECORD_BYTES, "{OVERSIZED}");
    list.pop();
    Ok(list)
}
