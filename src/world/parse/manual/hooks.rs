//! Finds the hooks that an author has changed, and that could bear on the logic.
//!
//! A file is cut into its top-level statements. Each is compared without its comments, docstrings and spacing, and a
//! function without its signature, by a digest with those that Manual has ever shipped.

use xxhash_rust::xxh3::xxh3_64;

use super::calls::FUNCTIONS;
use super::declarations::{self, DECLARING_HOOKS};
use super::entry::Object;
use crate::world::parse::is_word;

/// Manual calls these after the fill, or only for its web pages and trackers.
const HARMLESS: [&str; 9] = [
    "before_fill_slot_data",
    "after_fill_slot_data",
    "before_write_spoiler",
    "before_extend_hint_information",
    "after_extend_hint_information",
    "hook_interpret_slot_data",
    "after_load_meta_file",
    "before_option_groups_created",
    "after_option_groups_created",
];
/// What messages and overlays call the statements that define no function or class.
const OTHER_CODE: &str = "other code";
/// A shallow line has at most so many brackets open, and so many operators, strings and words before a space or colon.
const MOST_BRACKETS: i32 = 3;
const MOST_MARKS: usize = 100;

/// A logical line of Python, which goes on while a bracket is open.
pub(super) struct Line<'t> {
    pub indent: usize,
    pub text: &'t str,
    /// The text without comments, or spaces outside strings.
    pub code: String,
    /// Whether its syntax tree is sure to have few levels.
    pub is_shallow: bool,
    has_call: bool,
}

fn logical_lines(source: &str) -> Vec<Line<'_>> {
    let (mut lines, mut rest) = (Vec::new(), source);
    while !rest.is_empty() {
        let text = rest.trim_start_matches([' ', '\t']);
        let (indent, mut code, mut has_call) = (rest.len() - text.len(), String::new(), false);
        let (mut depth, mut deepest, mut marks, mut was_word) = (0, 0, 0, false);
        while let Some(letter) = rest.chars().next() {
            let length = match letter {
                '#' => rest.find('\n').unwrap_or(rest.len()),
                '"' | '\'' => string_length(rest),
                '\\' if rest[1..].starts_with('\n') => 2,
                _ => letter.len_utf8(),
            };
            let piece;
            (piece, rest) = rest.split_at(length);
            depth += i32::from("([{".contains(letter)) - i32::from(")]}".contains(letter));
            deepest = deepest.max(depth);
            let follows_word = std::mem::replace(&mut was_word, is_word(letter));
            marks += usize::from(if letter.is_whitespace() || letter == ':' {
                follows_word
            } else {
                !was_word && !",#".contains(letter)
            });
            has_call |= letter == '(' && code.ends_with(|c| is_word(c) || c == ')' || c == ']');
            match letter {
                '\n' if depth <= 0 => break,
                '#' | '\\' => {}
                // One space is kept after a keyword that opens a statement, to tell it from a longer name.
                ' ' if matches!(&*code, "def" | "class" | "import" | "from") => code.push(' '),
                _ if letter.is_whitespace() => {}
                _ => code += piece,
            }
        }
        let is_docstring = code.starts_with(['"', '\'']) && string_length(&code) == code.len();
        if !code.is_empty() && !is_docstring && code != "pass" {
            let is_shallow = deepest <= MOST_BRACKETS && marks <= MOST_MARKS;
            lines.push(Line { indent, text: &text[..text.len() - rest.len()], code, is_shallow, has_call });
        }
    }
    lines
}

/// The bytes of the string literal that opens `text`.
fn string_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let quote = if bytes.starts_with(&[bytes[0]; 3]) { &bytes[..3] } else { &bytes[..1] };
    let mut at = quote.len();
    while at < bytes.len() && !bytes[at..].starts_with(quote) {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    (at + quote.len()).min(bytes.len())
}

/// A top-level statement, with the name of the function or class that it defines.
pub(super) struct Block<'t> {
    pub name: &'t str,
    pub lines: &'t [Line<'t>],
}

/// Whether Manual calls a function of this name before or during the fill.
fn is_live_hook(name: &str) -> bool {
    ["before_", "after_", "hook_"].iter().any(|prefix| name.starts_with(prefix)) && !HARMLESS.contains(&name)
}

impl<'t> Block<'t> {
    fn new(lines: &'t [Line<'t>]) -> Self {
        let defined = lines[0].code.strip_prefix("def ").or_else(|| lines[0].code.strip_prefix("class "));
        Self { name: defined.and_then(|rest| rest.split(['(', ':']).next()).unwrap_or(OTHER_CODE), lines }
    }

    pub fn first_argument(&self) -> &str {
        self.lines[0].code.split_once('(').and_then(|(_, rest)| rest.split([':', ',', ')']).next()).unwrap_or_default()
    }

    /// Whether it does nothing, or just what it does in a release of Manual.
    fn is_stock(&self) -> bool {
        let (head, mut levels, mut body) = (&self.lines[0].code, Vec::new(), String::new());
        // A body on the line of its `def` is kept with the signature.
        let is_function = head.starts_with("def ") && head.ends_with(':');
        for Line { indent, code, .. } in &self.lines[usize::from(is_function)..] {
            levels.truncate(levels.partition_point(|level| level < indent));
            levels.push(*indent);
            body += &format!("{} {code}\n", levels.len());
        }
        let is_idle = is_function && (body.is_empty() || body == format!("1 return{}\n", self.first_argument()));
        is_idle || DIGESTS.binary_search(&(xxh3_64(format!("{}\n{body}", self.name).as_bytes()) as u32)).is_ok()
    }

    /// Whether Manual runs it. A helper or a constant acts only through the hook or the rule that uses it, and that
    /// is refused in its turn. Older releases of Manual kept their own rule functions among the hooks.
    fn may_bear_on_logic(&self) -> bool {
        let is_inert = |line: &Line<'_>| {
            let code = &*line.code;
            if code.starts_with("import ") || code.starts_with("from ") {
                let takes_all_of_sibling =
                    code.ends_with('*') && code.starts_with("from .") && !code.starts_with("from ..");
                return !takes_all_of_sibling && !line.text.split(|c| !is_word(c)).any(is_live_hook);
            }
            let (name, rest) = code.split_at(code.find(|c| !is_word(c)).unwrap_or(0));
            code == "ifTYPE_CHECKING:"
                || (rest.starts_with(['=', ':']) && !line.has_call && !is_live_hook(name) && self.lines.len() == 1)
        };
        match self.name {
            OTHER_CODE => !self.lines.iter().all(is_inert),
            name => is_live_hook(name) || FUNCTIONS.split(' ').any(|own| own.eq_ignore_ascii_case(name)),
        }
    }
}

/// The changed parts of a file of hooks that could bear on the logic and are not understood, and the options that
/// the file declares.
pub(super) fn read(file: &str, source: &str) -> (Vec<String>, Object) {
    let lines = logical_lines(source);
    let blocks: Vec<_> = lines.chunk_by(|_, line| line.indent > 0).map(Block::new).collect();
    let mut changed: indexmap::IndexSet<&str> =
        blocks.iter().filter(|block| block.may_bear_on_logic() && !block.is_stock()).map(|block| block.name).collect();
    let mut options = Object::new();
    for name in DECLARING_HOOKS.into_iter().filter(|_| file == "Options.py") {
        let Some(hook) = blocks.iter().rfind(|block| block.name == name && changed.contains(name)) else { continue };
        let (declared, is_plain) = declarations::read(&blocks, hook);
        options.extend(declared);
        changed.retain(|&other| !is_plain || other != name);
    }
    (changed.into_iter().map(str::to_owned).collect(), options)
}

/// Sorted: the digest that `Block::is_stock` computes for each statement of `src/hooks/*.py`, in every release of
/// <https://github.com/ManualForArchipelago/Manual> and every commit of its main branch up to 9972a56.
const DIGESTS: &[u32] = &[
    0x06D6_B6D7,
    0x0781_444F,
    0x1779_0084,
    0x1797_B64A,
    0x29D1_6956,
    0x3264_4F0D,
    0x38C5_F233,
    0x4002_1BBB,
    0x4309_8A20,
    0x4D55_2369,
    0x63D2_67ED,
    0x6607_5DC6,
    0x6BA8_FF10,
    0x8760_A886,
    0x877A_CC09,
    0x8BB5_0327,
    0x93FF_5DA1,
    0x9700_5188,
    0x9A6D_1973,
    0xAC04_313F,
    0xC077_594F,
    0xC219_1E48,
    0xC7F2_1C6E,
    0xC8C2_F263,
    0xCC09_812C,
    0xD11B_7E0D,
    0xF7DA_8AB2,
    0xFFA6_A29F,
];
