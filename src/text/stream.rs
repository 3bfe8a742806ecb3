//! Strips what wraps a whole file: gzip, UTF-16 and byte-order marks. Line endings are made `\n` as they are read.

use std::io::{self, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

pub(crate) type Stream = Box<dyn Read + Send>;

const GZIP: &[u8] = b"\x1F\x8B";
const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";
const UTF16_MARKS: [&[u8]; 2] = [b"\xFF\xFE", b"\xFE\xFF"];
const UNPACK: &str = "unpack it, or pipe it in unpacked; only gzip is read as it is";
/// What is named rather than read, by how it starts.
const FOREIGN: [(&[u8], &str, &str); 7] = [
    (b"PK\x03\x04", "a zip archive or a workbook", "unpack it, or save the sheet as CSV"),
    (b"\xD0\xCF\x11\xE0", "an Office document", "save the sheet as CSV"),
    (b"\x93NUMPY", "a NumPy array file", "write it with savetxt, or use the Python package"),
    (b"BZh?1AY&SY", "compressed with bzip2", UNPACK),
    (b"\xFD7zXZ\0", "compressed with xz", UNPACK),
    (b"\x28\xB5\x2F\xFD", "compressed with zstd", UNPACK),
    (b"7z\xBC\xAF\x27\x1C", "a 7z archive", UNPACK),
];

/// Whether they agree as far as the shorter goes. `?` in a mark stands for any byte.
fn agrees(mark: &[u8], start: &[u8]) -> bool {
    mark.iter().zip(start).all(|(wanted, byte)| wanted == byte || *wanted == b'?')
}

/// Whether the start of a text has more control characters than a slip would leave.
pub(crate) fn is_binary(start: &[u8]) -> bool {
    let start = &start[..start.len().min(4096)];
    let controls = start.iter().filter(|&&byte| matches!(byte, 0..=8 | 0x0E..=0x19 | 0x1C..=0x1F)).count();
    controls > 1 && controls * 50 > start.len()
}

/// The text inside `stream`, as UTF-8 or whatever single-byte code it came in.
pub(crate) fn unwrap(stream: Stream) -> io::Result<Stream> {
    let (mut mark, mut stream) = sniff(stream)?;
    if mark == GZIP {
        (mark, stream) = sniff(Box::new(MultiGzDecoder::new(Cursor::new(mark).chain(stream))))?;
    }
    if let Some((_, what, advice)) =
        FOREIGN.iter().find(|(known, ..)| known.len() == mark.len() && agrees(known, &mark))
    {
        return Err(io::Error::other(format!("this is {what}: {advice}")));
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
    let marks = [GZIP, UTF8_MARK].into_iter().chain(UTF16_MARKS).chain(FOREIGN.map(|(mark, ..)| mark));
    let mut start = Vec::new();
    while marks.clone().any(|mark| mark.len() > start.len() && agrees(mark, &start)) {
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
