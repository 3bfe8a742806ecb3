//! Where bytes become characters. UTF-16 is UTF-8 by now, since [`stream`](super::stream) converts it as it reads.

use std::borrow::Cow;

use oem_cp::code_table::DECODING_TABLE_CP437;

use crate::error::{Error, ensure};

/// Code page 437 triples in size when decoded, so it has a lower limit than UTF-8 has.
const MAX_LEGACY_BYTES: usize = 20 << 20;

/// A puzzle's bytes as text: UTF-8 if they are that, else code page 437.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    if let (Ok(text), false) = (str::from_utf8(bytes), is_legacy_board(bytes)) {
        return Ok(Cow::Borrowed(text));
    }
    ensure!(
        bytes.len() <= MAX_LEGACY_BYTES,
        "this is not UTF-8, and over the limit of 20 MiB for a puzzle in code page 437"
    );
    Ok(bytes.iter().map(|&byte| legacy_character(byte)).collect())
}

/// `╔╗` over `╚╝` in code page 437 happens to be valid UTF-8. So is a letter such as `ü`, but it makes no rows of
/// tiles, each in one style.
fn is_legacy_board(bytes: &[u8]) -> bool {
    let is_in = |row: &[u8], style: &str| {
        row.iter().all(|&byte| style.contains(legacy_character(byte)) || b" \t\",;".contains(&byte))
    };
    let is_row = |row: &[u8]| is_in(row, "║═╔╗╚╝╠╣╦╩╬") || is_in(row, "│─┌┐└┘├┤┬┴┼");
    bytes.trim_ascii().contains(&b'\n') && bytes.split(|&byte| byte == b'\n').all(is_row)
}

pub(crate) fn legacy_character(byte: u8) -> char {
    match byte {
        0..0x80 => char::from(byte),
        // The no-break space of Windows-1252; no puzzle has the letter that code page 437 keeps there.
        0xA0 => '\u{A0}',
        _ => DECODING_TABLE_CP437[usize::from(byte - 0x80)],
    }
}

/// Text that holds names and no tiles. An editor that does not write UTF-8 writes Windows-1252.
pub(crate) fn decode_names(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_that_are_not_utf8_are_code_page_437() {
        assert_eq!(decode(b"\xC9\xCD\xBB\xFF\xA0").unwrap(), "╔═╗\u{A0}\u{A0}");
        assert_eq!(decode(b"\xC9\xBB\n\xC8\xBC").unwrap(), "╔╗\n╚╝");
        for text in ["╔═╗", "ü", "ó", "μ", "üü\nüü"] {
            assert_eq!(decode(text.as_bytes()).unwrap(), text);
        }
    }
}
