//! Reads back the CSV that records are written in, a line at a time.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::chunk::MAX_RECORD_BYTES;

pub(super) struct Rows {
    reader: Box<Reader>,
    cells: Vec<String>,
    cell: Vec<u8>,
}

impl Rows {
    /// The reader and the columns' names, if `line` is a header with `index` or `status`. A spreadsheet may have
    /// changed the commas to semicolons or tabs.
    pub fn of_header(line: &[u8]) -> Option<(Self, Vec<String>)> {
        let delimiter = *line.iter().find(|byte| b",;\t".contains(byte))?;
        let mut rows = Self {
            reader: Box::new(ReaderBuilder::new().delimiter(delimiter).build()),
            cells: Vec::new(),
            cell: Vec::new(),
        };
        let names = rows.push(line.trim_ascii())?;
        names.iter().any(|name| name == "index" || name == "status").then_some((rows, names))
    }

    /// Takes a line without its ending, and gives the cells of the row that it ends, if it ends one.
    pub fn push(&mut self, line: &[u8]) -> Option<Vec<String>> {
        let mut room = [0; 256];
        for mut rest in [line, b"\n"] {
            while !rest.is_empty() {
                let (result, read, written) = self.reader.read_field(rest, &mut room);
                rest = &rest[read..];
                self.cell.extend_from_slice(&room[..if self.cell.len() < MAX_RECORD_BYTES { written } else { 0 }]);
                if let ReadFieldResult::Field { record_end } = result {
                    self.cells.push(String::from_utf8_lossy(&self.cell).into_owned());
                    self.cell.clear();
                    if record_end {
                        return Some(std::mem::take(&mut self.cells));
                    }
                }
            }
        }
        None
    }

    pub fn is_unfinished(&self) -> bool {
        !self.cells.is_empty() || !self.cell.is_empty()
    }
}
