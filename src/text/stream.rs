//! Strips what wraps a whole file: gzip, UTF-16 and byte-order marks. Line endings are made `\n` as they are read.

use std::io::{self, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use infer::MatcherType;

use super::is_filler;

pub(crate) type Stream = Box<dyn Read + Send>;

/// The most of a first line that is looked at.
const HEAD_BYTES: usize = 4096;

/// Whether a [`first_line`] has more control characters than a slip would leave.
pub(super) fn is_binary(line: &[u8]) -> bool {
    let controls = line.iter().filter(|&&byte| matches!(byte, 0..=8 | 0x0E..=0x19 | 0x1C..=0x1F)).count();
    controls > 1 && controls * 50 > line.len()
}

/// The text inside `stream`. It fails, with the name of the type, on a file that is no text.
pub(crate) fn unwrap(stream: Stream) -> io::Result<Stream> {
    let (mut head, mut stream) = first_line(stream)?;
    if infer::archive::is_gz(&head) {
        (head, stream) = first_line(Box::new(MultiGzDecoder::new(stream)))?;
    }
    // Some types begin with two letters, as a glyph does, so a line of letters and separators is never asked about.
    let is_text = str::from_utf8(&head).is_ok_and(|line| line.chars().all(|c| c.is_alphanumeric() || is_filler(c)));
    let is_foreign = |kind: &infer::Type| match kind.matcher_type() {
        MatcherType::Archive | MatcherType::Doc | MatcherType::Image => !is_text,
        _ => is_binary(&head),
    };
    let kind = infer::get(&head).filter(is_foreign).map(|kind| kind.mime_type());
    if let Some(kind) = kind.or(head.starts_with(b"\x93NUMPY").then_some("NumPy")) {
        let advice = "unpack it, or save the sheet as CSV";
        return Err(io::Error::other(format!("this is a file of the type {kind}: {advice}")));
    }
    Ok(Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(stream)))
}

/// The first line of `stream`, and all of it again. No puzzle can be answered before that line has arrived.
pub(super) fn first_line(stream: Stream) -> io::Result<(Vec<u8>, Stream)> {
    let (mut stream, mut head, mut byte) = (BufReader::new(stream), Vec::new(), [0]);
    while head.len() < HEAD_BYTES && !matches!(byte, [b'\n' | b'\r']) && stream.read(&mut byte)? == 1 {
        head.push(byte[0]);
    }
    Ok((head.clone(), Box::new(Cursor::new(head).chain(stream))))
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
