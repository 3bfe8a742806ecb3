//! Passes over the first line of a file if it is a title.

use crate::batch::layout::{Layout, Line};
use crate::text;

const MAX_TITLE_BYTES: usize = 1 << 20;

pub(super) struct Title {
    layout: Layout,
    state: State,
}

enum State {
    /// With the lines so far, if the first of them waits for the next.
    Sought(Vec<u8>),
    /// It was skipped, and no puzzle has followed yet.
    Alone(String),
    Settled,
}

impl Title {
    pub fn new(layout: Layout, may_have_title: bool) -> Self {
        Self { layout, state: if may_have_title { State::Sought(Vec::new()) } else { State::Settled } }
    }

    /// The title, quoted, if there has been nothing else.
    pub fn is_all(&self) -> Option<&str> {
        if let State::Alone(title) = &self.state { Some(title) } else { None }
    }

    /// Blanks out a title among the first `length` of `bytes`, which are whole lines, and gives it with the number
    /// of lines before it. It may hold them back until the next call.
    pub fn take(&mut self, bytes: &mut Vec<u8>, length: &mut usize, is_last: bool) -> Option<(u64, String)> {
        let mut skipped = None;
        if let State::Sought(held) = &mut self.state {
            *length += held.len();
            bytes.splice(..0, held.drain(..));
            let start = self.layout.spans(&bytes[..*length], false).next()?.start;
            let mut lines =
                bytes[start..*length].split_inclusive(|&byte| byte == b'\n').map(|line| &line[..line.len() - 1]);
            let first = lines.next().unwrap_or_default();
            let line = text::decode(&first[..first.len().min(MAX_TITLE_BYTES)]).unwrap_or_default();
            let is_text =
                first.len() <= MAX_TITLE_BYTES && !line.contains(|c: char| c.is_control() && !text::is_space(c));
            let is_lettered = line.trim_start_matches(text::is_filler).starts_with(char::is_alphabetic);
            let is_title = is_text
                && ((self.layout.is_header)(&line)
                    || (is_lettered && !(self.layout.is_puzzle)(&line))
                        && match lines.next() {
                            Some(next) => self.layout.classify(next) == Line::Empty,
                            None if is_last => false,
                            None => {
                                held.extend_from_slice(&bytes[..std::mem::take(length)]);
                                return None;
                            }
                        });
            let (title, end) = (text::quoted(&line), start + first.len());
            self.state = if is_title { State::Alone(title.clone()) } else { State::Settled };
            if is_title {
                bytes[start..end].fill(b' ');
                skipped = Some((memchr::memchr_iter(b'\n', &bytes[..start]).count() as u64, title));
            }
        }
        if self.is_all().is_some() && self.layout.spans(&bytes[..*length], false).next().is_some() {
            self.state = State::Settled;
        }
        skipped
    }
}
