//! The cells of one row of CSV, which may take several lines.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::text::lines::MAX_RECORD_BYTES;
use crate::text::{is_quote, is_space};

/// The cells that are kept of a row. The others are only counted, so a row of nothing but commas takes no memory.
const MOST_CELLS: usize = 1 << 20;

pub(crate) struct Cells {
    reader: Box<Reader>,
    pub separator: u8,
    text: Vec<u8>,
    /// Where each cell ends in `text`, and where it starts in its line.
    places: Vec<(u32, u32)>,
    /// Whether the row has more in it than is kept.
    pub is_cut: bool,
    /// Whether the last line ended inside a quoted cell.
    pub is_unfinished: bool,
}

impl Cells {
    /// A `separator` that is a space stands for any run of spaces.
    pub fn new(separator: u8) -> Self {
        let reader = Box::new(ReaderBuilder::new().delimiter(separator).build());
        Self { reader, separator, text: Vec::new(), places: Vec::new(), is_cut: false, is_unfinished: false }
    }

    /// The cells of a file's first line, split at whichever separator gives the most.
    pub fn of_first_line(line: &[u8]) -> Self {
        let split = |separator| {
            let mut cells = Self::new(separator);
            cells.push(line);
            cells
        };
        // R names the columns of a matrix `[,1]` and so on.
        let marks = b",;\t".iter().filter(|_| !line.trim_ascii_start().starts_with(b"[,"));
        let best = marks.map(|&mark| split(mark)).filter(|cells| cells.width() > 1).max_by_key(Self::width);
        best.unwrap_or_else(|| split(b' '))
    }

    /// Takes a line without its ending, and tells whether it ends the row.
    pub fn push(&mut self, line: &[u8]) -> bool {
        if !self.is_unfinished {
            self.text.clear();
            self.places.clear();
            self.is_cut = false;
        }
        let (mut room, mut start) = ([0; 256], 0);
        for (mut rest, end) in [(line, line.len()), (b"\n", line.len() + 1)] {
            while !rest.is_empty() {
                let (result, read, written) = self.reader.read_field(rest, &mut room);
                let is_full = self.places.len() == MOST_CELLS || self.text.len() > MAX_RECORD_BYTES;
                rest = &rest[read..];
                self.is_cut |= is_full && written > 0;
                self.text.extend_from_slice(&room[..if is_full { 0 } else { written }]);
                let ReadFieldResult::Field { record_end } = result else { continue };
                let is_empty = self.places.last().map_or(0, |place| place.0 as usize) == self.text.len();
                if !is_full && (self.separator != b' ' || !is_empty) {
                    self.places.push((self.text.len() as u32, start as u32));
                }
                start = end - rest.len();
                if record_end {
                    self.is_unfinished = false;
                    return true;
                }
            }
        }
        self.is_unfinished |= !line.is_empty();
        !self.is_unfinished
    }

    /// Each cell as it stands, with the byte of its line at which it starts.
    pub fn iter(&self) -> impl Iterator<Item = (&[u8], usize)> {
        let starts = [0].into_iter().chain(self.places.iter().map(|place| place.0));
        starts.zip(&self.places).map(|(start, &(end, at))| (&self.text[start as usize..end as usize], at as usize))
    }

    /// The cells up to the last that is not empty.
    pub fn width(&self) -> usize {
        self.iter().zip(1..).filter(|((cell, _), _)| !cell.trim_ascii().is_empty()).last().map_or(0, |(_, count)| count)
    }

    /// The cells of the row as text, without quotes or spaces around them.
    pub fn texts(&self) -> Vec<String> {
        let text = |cell| String::from_utf8_lossy(cell).trim_matches(|c| is_space(c) || is_quote(c)).to_owned();
        self.iter().take(self.width()).map(|(cell, _)| text(cell)).collect()
    }
}
