//! Takes the boards out of records, as `generate` and `solve` write them in JSON Lines and CSV.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use serde_json::Value;

use crate::batch::chunk::MAX_RECORD_BYTES;
use crate::batch::csv::Rows;
use crate::text::stream::Stream;

const FIELDS: [&str; 3] = ["maze", "level", "puzzle"];

/// `stream`, or if it holds records, their boards with an empty line after each.
pub(super) fn unwrap(stream: Stream) -> io::Result<(Stream, bool)> {
    let (mut stream, mut start) = (BufReader::new(stream), Vec::new());
    stream.by_ref().take(256).read_until(b'\n', &mut start)?;
    let column = Rows::of_header(&start)
        .and_then(|(rows, names)| Some((rows, names.iter().position(|name| FIELDS.contains(&&**name))?)));
    let holds_records = column.is_some() || start.starts_with(b"{\"");
    if column.is_some() {
        start.clear();
    }
    let lines = Cursor::new(start).chain(stream);
    Ok((
        if holds_records { Box::new(Boards { lines, column, board: Cursor::default() }) } else { Box::new(lines) },
        holds_records,
    ))
}

struct Boards<R> {
    lines: R,
    /// For CSV.
    column: Option<(Rows, usize)>,
    board: Cursor<String>,
}

impl<R: BufRead> Boards<R> {
    /// The board of the record that `line` ends, if it ends one.
    fn board_of(&mut self, line: &[u8]) -> io::Result<Option<String>> {
        let board = match &mut self.column {
            Some((rows, column)) => match rows.push(line) {
                Some(mut cells) => cells.get_mut(*column).map(std::mem::take),
                None => return Ok(None),
            },
            None if line.trim_ascii().is_empty() => return Ok(None),
            None => match serde_json::from_slice::<Value>(line)? {
                trailer if trailer.get("shard").is_some() => return Ok(None),
                record => FIELDS.iter().find_map(|&field| Some(record.get(field)?.as_str()?.to_owned())),
            },
        };
        board
            .filter(|board| !board.is_empty())
            .map(Some)
            .ok_or_else(|| io::Error::other("a record has no `maze`, `level` or `puzzle`"))
    }
}

impl<R: BufRead> Read for Boards<R> {
    /// Fills the buffer for as long as that needs no waiting, so that chunks are not of one board each.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (mut length, mut line) = (self.board.read(buffer)?, Vec::new());
        let mut ahead = 0;
        while length < buffer.len() && (length == 0 || ahead > 0) {
            line.clear();
            ahead = self.lines.fill_buf()?.len();
            if self.lines.by_ref().take(MAX_RECORD_BYTES as u64).read_until(b'\n', &mut line)? == 0 {
                return match self.column.as_ref().is_some_and(|(rows, _)| rows.is_unfinished()) {
                    true => Err(io::Error::other("it ends inside a quoted cell")),
                    false => Ok(length),
                };
            }
            ahead = ahead.saturating_sub(line.len());
            if let Some(board) = self.board_of(line.trim_ascii_end())? {
                self.board = Cursor::new(board + "\n\n");
                length += self.board.read(&mut buffer[length..])?;
            }
        }
        Ok(length)
    }
}
