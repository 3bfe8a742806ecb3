//! Strips what wraps a whole file: gzip, UTF-16 and byte-order marks. Line endings are made `\n` as they are read.

use std::io::{self, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

pub(crate) type Stream = Box<dyn Read + Send>;

const GZIP: &[u8] = b"\x1F\x8B";
const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";
const UTF16_MARKS: [&[u8]; 2] = [b"\xFF\xFE", b"\xFE\xFF"];
const ZIP: &[u8] = b"PK\x03\x04";

/// The text inside `stream`, as UTF-8 or whatever single-byte code it came in.
pub(crate) fn unwrap(stream: Stream) -> io::Result<Stream> {
    let (mut mark, mut stream) = sniff(stream)?;
    if mark == GZIP {
        (mark, stream) = sniff(Box::new(MultiGzDecoder::new(Cursor::new(mark).chain(stream))))?;
    }
    if mark == ZIP {
        return Err(io::Error::other("this is a zip archive or a workbook: unpack it, or save the sheet as CSV"));
    }
    if mark == UTF8_MARK {
        return Ok(stream);
    }
    let is_utf16 = UTF16_MARKS.contains(&&mark[..]);
    let whole = Cursor::new(mark).chain(stream);
    Ok(if is_utf16 { Box::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(whole)) } else { Box::new(whole) })
}

/// Reads no further than a mark could still match, so that a short typed line is never waited on.
fn sniff(mut stream: Stream) -> io::Result<(Vec<u8>, Stream)> {
    let marks = [GZIP, UTF8_MARK, UTF16_MARKS[0], UTF16_MARKS[1], ZIP];
    let mut start = Vec::new();
    while marks.iter().any(|mark| mark.len() > start.len() && mark.starts_with(&start)) {
        if stream.by_ref().take(1).read_to_end(&mut start)? == 0 {
            break;
        }
    }
    Ok((start, stream))
}

/// Turns CRLF and CR into LF, across the ends of reads.
#[derive(Default)]
pub(crate) struct LineEndings {
    after_return: bool,
}

impl LineEndings {
    /// Rewrites `bytes` in place and returns their new length.
    pub fn normalise(&mut self, bytes: &mut [u8]) -> usize {
        let (mut read, mut written) = (0, 0);
        while read < bytes.len() {
            if std::mem::take(&mut self.after_return) && bytes[read] == b'\n' {
                read += 1;
            }
            let found = memchr::memchr(b'\r', &bytes[read..]);
            let end = found.map_or(bytes.len(), |at| read + at + 1);
            if read != written {
                bytes.copy_within(read..end, written);
            }
            written += end - read;
            read = end;
            if found.is_some() {
                bytes[written - 1] = b'\n';
                self.after_return = true;
            }
        }
        written
    }
}
