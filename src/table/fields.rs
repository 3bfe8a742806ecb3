//! A puzzle written on one line: values between spaces, commas, semicolons or tabs.

use crate::Error;
use crate::text::{is_filler, is_quote, is_space};

/// One value of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Field<'a> {
    pub text: &'a str,
    /// The column at which the value starts, in characters from 1.
    pub column: usize,
}

impl Field<'_> {
    pub fn error(&self, cause: impl Into<String>) -> Error {
        Error::new(cause).at(1, self.column)
    }
}

/// How NumPy, PyTorch and R open a list that they print, or that is typed for them.
const CONSTRUCTORS: [&str; 5] = ["array(", "np.array(", "numpy.array(", "tensor(", "c("];

/// `line` without the number of an item in a numbered list: `1.`, `1)` or `1:`, and a space.
fn after_item_number(line: &str) -> Option<&str> {
    let marked = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest =
        marked.strip_prefix(['.', ')', ':']).filter(|rest| marked.len() < line.len() && rest.starts_with(is_space));
    // NumPy writes floats as `2. 2. 1.`
    rest.filter(|rest| !rest.contains('.'))
}

/// Where the comment of a line starts. A spreadsheet's error, such as `#N/A` or in German `#NV`, is a lost value and
/// no comment. It has no lower-case letter, and has a `/`, `!` or `?` or stands among the cells.
pub(crate) fn comment_start(line: &str) -> Option<usize> {
    let is_cell_end = |c| matches!(c, ',' | ';' | '\t');
    let is_error = |at: usize| {
        let rest = &line[at + 1..];
        let (word, after) = rest.split_at(rest.find(is_filler).unwrap_or(rest.len()));
        let before = line[..at].trim_end_matches(|c| is_filler(c) && !is_cell_end(c));
        let (is_in_cell, has_more) = (before.ends_with(is_cell_end), after.contains(|c| !is_filler(c)));
        let fills_cell = after.trim_start_matches(is_quote).starts_with(is_cell_end) && has_more;
        let is_among_numbers = !before.is_empty() && has_more && after.chars().all(|c| is_filler(c) || c.is_numeric());
        match word.chars().next() {
            _ if word.contains(char::is_lowercase) => false,
            Some(first) if first.is_alphabetic() || "¡¿".contains(first) => {
                word.contains(['/', '!', '?']) || is_in_cell && !has_more || fills_cell || is_among_numbers
            }
            None | Some('#') => is_in_cell && (fills_cell || !word.is_empty() && !has_more),
            Some(_) => false,
        }
    };
    // Only the first `#` is judged, since a line with an error in it is invalid whatever follows.
    line.find('#').filter(|&at| !is_error(at))
}

/// The values of `line`, lazily. Quotes, brackets and a constructor around the list, a number before it, a `#` comment
/// and trailing separators are dropped.
pub(crate) fn fields(line: &str) -> impl Iterator<Item = Result<Field<'_>, Error>> {
    let padding = |c| is_space(c) || is_quote(c) || matches!(c, '[' | '(' | '{');
    let (body, comment) = line.split_at(comment_start(line).unwrap_or(line.len()));
    let body = body.rsplit_once('=').and_then(|(list, _)| list.strip_suffix(", dtype")).unwrap_or(body);
    let body = body.trim_end_matches(|c| is_filler(c) || matches!(c, ']' | ')' | '}'));
    let rest = body.trim_start_matches(is_space);
    let rest = after_item_number(rest).unwrap_or(rest).trim_start_matches(padding);
    let rest = CONSTRUCTORS.iter().find_map(|name| rest.strip_prefix(name)).unwrap_or(rest).trim_start_matches(padding);
    // Only a library caller can pass several lines, and the comment must not swallow the later ones.
    let several = rest.contains('\n') || comment.trim_end().contains('\n');
    let refusal = several.then(|| Err(Error::new("one puzzle takes one line, and this text has several")));
    let (mut rest, mut column) = (rest, body[..body.len() - rest.len()].chars().count() + 1);
    // The separator is the mark between the first two values, if any, and whether a quote was beside it.
    let (mut is_first, mut separator) = (true, None);
    refusal.into_iter().chain(std::iter::from_fn(move || {
        let (gap, after) = rest.split_at(rest.find(|c| !is_filler(c))?);
        let (text, after) = after.split_at(after.find(is_filler).unwrap_or(after.len()));
        let most = usize::from(!std::mem::take(&mut is_first));
        let mark = gap.chars().find(|&c| c == ',' || c == ';').or(gap.contains('\t').then_some('\t'));
        let used = (mark, gap.contains(is_quote));
        let fault = if gap.len() > most && gap.matches([',', ';']).count().max(gap.matches('\t').count()) > most {
            "an empty cell before the next value: fill it in, or remove the extra separator"
        } else if most == 1 && *separator.get_or_insert(used) != used {
            "the separator changes here, so a cell may hold a whole puzzle: use one kind, or give ‹columns›"
        } else {
            let field = Field { text, column: column + gap.chars().count() };
            (rest, column) = (after, field.column + text.chars().count());
            return Some(Ok(field));
        };
        rest = "";
        Some(Err(Error::new(fault).at(1, column)))
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(line: &str) -> Result<Vec<&str>, Error> {
        fields(line).map(|field| Ok(field?.text)).collect()
    }

    #[test]
    fn every_spelling_of_a_list_reads_alike() {
        for line in [
            "1 22 3",
            "\t1,22,3,,,",
            "[1, 22, 3],",
            "\"1\";\"22\";\"3\";\"\"",
            "1\u{A0}22 3 # é",
            "('1', '22', '3')\n",
            "array([ 1, 22,  3], dtype=uint8)",
            "c(1, 22, 3)",
            "12. 1 22 3",
            " 1) [1, 22, 3] # 1.5",
        ] {
            assert_eq!(texts(line).unwrap(), ["1", "22", "3"], "{line}");
        }
    }

    #[test]
    fn a_cell_with_several_values_is_never_joined_to_others() {
        for line in ["1\t2 2 1", "1,\"2,2,1\"", "[\"1 1\", \"1 1\"]", "\"1 1\" \"1 1\"", "1;2,2,1", "1 1, 1 1"] {
            assert!(texts(line).unwrap_err().cause().contains("‹columns›"), "{line}");
        }
    }

    #[test]
    fn an_error_in_any_language_is_no_comment() {
        for line in ["1,#NV,2", "1;1;#ЗНАЧ!", "#NV\t1", "1, \"#YOK\"", "1 1 #NV 2", "1,###,2", "1,#¡VALOR!", "#N/A"]
        {
            assert_eq!(comment_start(line), None, "{line}");
        }
        for line in ["1 1 #TODO", "1,1, # easy, too", "#2,2,1", "#AB BC", "#NB: a note", "11#x", "###,,", "#,p1"] {
            assert_eq!(comment_start(line), line.find('#'), "{line}");
        }
    }

    #[test]
    fn a_float_is_no_item_number() {
        assert_eq!(texts("2. 1. 1.").unwrap(), ["2.", "1.", "1."]);
    }

    #[test]
    fn an_empty_cell_is_named_with_its_column() {
        for (line, column) in [("1,,2", 2), (",1,2", 1), ("1\t\t2", 2), ("é,2, \"\" ,3", 4)] {
            assert_eq!(texts(line).unwrap_err().column(), Some(column), "{line}");
        }
    }

    #[test]
    fn a_second_line_is_never_dropped() {
        assert!(texts("1 1\n1 1").is_err());
        assert!(texts("1 1 # first\n1 1").is_err());
    }
}
