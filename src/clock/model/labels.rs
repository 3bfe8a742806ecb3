//! How positions are named for people, and paths written with those names.

use crate::error::{Error, bail, ensure};
use crate::text::{is_filler, push_number, quoted};

pub(crate) const ARROW: &str = " → ";

/// How positions are named in text, clockwise from the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Labels {
    /// `a` to `z`, then `aa`, `ab`.
    #[default]
    Letters,
    /// Numbers from 0.
    FromZero,
    /// Numbers from 1.
    FromOne,
}

impl Labels {
    pub(crate) fn push(self, out: &mut Vec<u8>, position: usize) {
        match self {
            Self::FromZero => push_number(out, position),
            Self::FromOne => push_number(out, position.saturating_add(1)),
            Self::Letters => {
                if position >= 26 {
                    self.push(out, position / 26 - 1);
                }
                out.push(b'a' + (position % 26) as u8);
            }
        }
    }

    /// The name of a position, counted from 0.
    ///
    /// ```
    /// assert_eq!(puzzlemill::clock::Labels::Letters.name(27), "ab");
    /// ```
    pub fn name(self, position: usize) -> String {
        let mut bytes = Vec::new();
        self.push(&mut bytes, position);
        bytes.into_iter().map(char::from).collect()
    }

    pub(crate) fn push_path(self, out: &mut Vec<u8>, path: &[u32], separator: &str) {
        for (step, &position) in path.iter().enumerate() {
            if step > 0 {
                out.extend_from_slice(separator.as_bytes());
            }
            self.push(out, position as usize);
        }
    }

    /// The labels of a whole path, which has the first position in it and so shows where numbers start.
    pub(crate) fn of_whole_path(text: &str) -> Self {
        match words(text).next() {
            Some(first) if first.parse::<usize>().is_err() => Self::Letters,
            _ if words(text).any(|word| word == "0") => Self::FromZero,
            _ => Self::FromOne,
        }
    }

    /// Reads positions as a person types them. Letters are understood whatever the labels are.
    ///
    /// ```
    /// assert_eq!(puzzlemill::clock::Labels::FromOne.read("1 -> 3, d"), Ok(vec![0, 2, 3]));
    /// ```
    ///
    /// # Errors
    /// The first word that names no position. Whether the clock has that position is not checked here.
    pub fn read(self, text: &str) -> Result<Vec<usize>, Error> {
        refuse_remarks(text)?;
        words(text).map(|word| self.read_one(word)).collect()
    }

    fn read_one(self, word: &str) -> Result<usize, Error> {
        let by_letters = word.bytes().try_fold(0usize, |number, byte| {
            let letter = byte.is_ascii_alphabetic().then(|| byte.to_ascii_lowercase() - b'a' + 1)?;
            number.checked_mul(26)?.checked_add(letter.into())
        });
        let position = match (word.parse::<usize>(), self) {
            (Ok(_), Self::Letters) => {
                bail!("{} is a number: name positions by letter, or add ‹labels› 0 or ‹labels› 1", quoted(word))
            }
            (Ok(number), Self::FromZero) => Some(number),
            (Ok(number), Self::FromOne) => number.checked_sub(1),
            (Err(_), _) => by_letters.map(|number| number - 1),
        };
        position.ok_or_else(|| Error::new(format!("{} names no position", quoted(word))))
    }
}

/// Refuses a path of which only a part stands in brackets or before one, as a value or a step's number may.
pub(crate) fn refuse_remarks(text: &str) -> Result<(), Error> {
    let (mut depth, mut depths) = (0, Vec::new());
    for c in text.chars() {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        depths.extend(c.is_alphanumeric().then_some(depth));
    }
    ensure!(
        depths.iter().all(|&depth| depth == depths[0]),
        "what stands in or before brackets may be no position: leave it out"
    );
    Ok(())
}

fn words(path: &str) -> impl Iterator<Item = &str> {
    path.split(|c| is_filler(c) || "→-=>[]()".contains(c)).filter(|word| !word.is_empty())
}

/// Writes paths of up to 64 positions with one copy of fixed length for each position.
#[derive(Clone)]
pub(crate) struct PathWriter {
    /// Each name with the [`ARROW`] after it, and in the last byte their length.
    names: [[u8; 8]; 64],
}

impl Default for PathWriter {
    fn default() -> Self {
        Self::new(Labels::default())
    }
}

impl PathWriter {
    pub fn new(labels: Labels) -> Self {
        let entry = |position| {
            let (name, mut entry) = (labels.name(position) + ARROW, [0; 8]);
            entry[..name.len()].copy_from_slice(name.as_bytes());
            entry[7] = name.len() as u8;
            entry
        };
        Self { names: std::array::from_fn(entry) }
    }

    #[inline(always)]
    pub fn push(&self, out: &mut Vec<u8>, path: &[u8]) {
        let start = out.len();
        out.resize(start + 8 * path.len(), 0);
        let (room, mut length) = (&mut out[start..], 0);
        for &position in path {
            let entry = &self.names[usize::from(position & 63)];
            room[length..length + 8].copy_from_slice(entry);
            length += usize::from(entry[7]);
        }
        out.truncate(start + length - ARROW.len());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_go_on_as_a_spreadsheets_columns_do() {
        assert_eq!([0, 25, 26, 27, 701, 702].map(|at| Labels::Letters.name(at)), ["a", "z", "aa", "ab", "zz", "aaa"]);
    }

    #[test]
    fn a_written_path_reads_back_and_both_writers_agree() {
        let path: Vec<u8> = (0..64).map(|step| step * 3 % 64).collect();
        let wide: Vec<u32> = path.iter().map(|&at| at.into()).collect();
        for labels in [Labels::Letters, Labels::FromZero, Labels::FromOne] {
            let (mut quick, mut plain) = (Vec::new(), Vec::new());
            PathWriter::new(labels).push(&mut quick, &path);
            labels.push_path(&mut plain, &wide, ARROW);
            assert_eq!(quick, plain);
            let text = String::from_utf8(plain).unwrap();
            assert_eq!(Labels::of_whole_path(&text).read(&text), Ok(crate::clock::widen(wide.clone())));
        }
    }

    #[test]
    fn typed_paths_are_read_or_refused_by_name() {
        assert_eq!(Labels::FromOne.read("A->c, 2"), Ok(vec![0, 2, 1]));
        assert!(Labels::Letters.read("1,2").unwrap_err().cause().contains("‹labels›"));
        assert!(
            ["0", "a?", "1 (2)", "1) 1 2) 3", "zzzzzzzzzzzzzzzzzzzz"]
                .iter()
                .all(|text| Labels::FromOne.read(text).is_err())
        );
    }
}
