//! A clock's text. Clean lines are read a word at a time; any other line, and every error, takes the plain path.

use super::Clock;
use super::search::lanes::{self, Nibbles};
use crate::Error;
use crate::text::{self, Field, quoted};

/// The bytes that the quick readers may load from the start of a line, or of a value in it.
const LOOKAHEAD: usize = 32;

/// Reads one clock: its values between spaces, commas, semicolons or tabs, or one run of single digits.
///
/// ```
/// use puzzlemill::clock::parse;
/// assert_eq!(parse("[2, 2, 1, 1, 3, 2]  # from the game")?, parse("221132")?);
/// # Ok::<(), puzzlemill::Error>(())
/// ```
///
/// # Errors
/// The place and the cause, if this is no clock.
pub fn parse(line: &str) -> Result<Clock, Error> {
    let mut values = Vec::new();
    let mut fields = text::fields(line).peekable();
    while let Some(field) = fields.next().transpose()? {
        if values.is_empty() && fields.peek().is_none() {
            return digit_run(field);
        }
        if values.len() == Clock::MAX_SIZE {
            return Err(too_many(field));
        }
        values.push(number(field)?);
    }
    let size = values.len();
    match values.iter().position(|&value| !fits(value, size)) {
        None if size == 0 => Err(Error::new("there is no clock here")),
        None => Ok(Clock(values)),
        Some(at) => {
            let field = text::fields(line).nth(at).expect("the field was read before")?;
            let hint = if at == 0 && values[0] == 0 {
                "; a row of column numbers, or a column of row numbers, must go"
            } else {
                ""
            };
            Err(field.error(misfit(quoted(field.text), size) + hint))
        }
    }
}

pub(super) fn fits(value: u32, size: usize) -> bool {
    (1..size).contains(&(value as usize))
}

pub(super) fn misfit(value: impl std::fmt::Display, size: usize) -> String {
    format!("the value {value} is out of range: a clock of {size} positions has values from 1 to {}", size / 2)
}

fn too_many(field: Field<'_>) -> Error {
    field.error(format!("more than the limit of {} positions", Clock::MAX_SIZE))
}

/// A whole number, perhaps written as `2.0` by a spreadsheet. One too large for any clock is `u32::MAX`.
fn number(field: Field<'_>) -> Result<u32, Error> {
    let is_zeros = |fraction: &str| !fraction.is_empty() && fraction.len() < 3 && fraction.bytes().all(|b| b == b'0');
    let digits = field.text.split_once('.').filter(|(_, rest)| is_zeros(rest)).map_or(field.text, |(whole, _)| whole);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(field.error(format!("{} is no value: values are whole numbers from 1", quoted(field.text))));
    }
    Ok(digits.parse().unwrap_or(u32::MAX))
}

fn digit_run(field: Field<'_>) -> Result<Clock, Error> {
    const ONE_A_LINE: &str = "a clock takes one line, so if this file has one value a line, join its lines";
    number(field)?;
    let size = field.text.len();
    if size > Clock::MAX_SIZE {
        return Err(too_many(field));
    }
    if size == 1 || field.text.contains('.') {
        return Err(field.error(format!("there is only one value here: {ONE_A_LINE}")));
    }
    let values: Vec<u32> = field.text.bytes().map(|digit| (digit - b'0').into()).collect();
    match values.iter().position(|&value| !fits(value, size)) {
        None => Ok(Clock(values)),
        Some(at) => {
            let cause = format!("read as a run of single digits, {} ({ONE_A_LINE})", misfit(values[at], size));
            Err(Error::new(cause).at(1, field.column + at))
        }
    }
}

/// Whether a file's first line is a header: it has no bare number.
pub(crate) fn is_header(line: &str) -> bool {
    let is_number = |word: &str| word.contains(|c: char| c.is_ascii_digit()) && word.parse::<f64>().is_ok();
    !line.split(|c| text::is_filler(c) || "[](){}#".contains(c)).any(is_number)
}

#[inline(always)]
fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b',' | b';' | b'\t')
}

/// The size and values of a clean line of up to 16 single digits, none above half the size. The line is the first
/// `length` bytes of `padded`.
#[inline(always)]
pub(crate) fn short_line(padded: &[u8], length: usize) -> Option<(usize, Nibbles)> {
    const EACH: u64 = 0x0001_0001_0001_0001;
    // For each length, the bytes that belong to the line.
    static WINDOW: [[u8; LOOKAHEAD]; 2] = [[0xFF; LOOKAHEAD], [0; LOOKAHEAD]];
    let size = length.div_ceil(2);
    let bytes = padded.first_chunk::<LOOKAHEAD>()?;
    if length.is_multiple_of(2) || !(2..=lanes::MAX_SIZE).contains(&size) || !is_separator(bytes[1]) {
        return None;
    }
    let words = |bytes: &[u8; LOOKAHEAD]| bytemuck::cast::<_, [u64; 4]>(*bytes).map(u64::from_le);
    let inside = words(WINDOW.as_flattened()[LOOKAHEAD - length..].first_chunk()?);
    let template = (u64::from(bytes[1]) << 8 | u64::from(b'0')) * EACH;
    let (mut values, mut faults) = (0, 0);
    for (at, (word, inside)) in words(bytes).into_iter().zip(inside).enumerate() {
        // A digit and its separator become a 16-bit number, which is in range if neither sum leaves its low nibble.
        let four = (word ^ template) & inside;
        faults |= four | four.wrapping_sub(EACH & inside) | four.wrapping_add((15 - size as u64 / 2) * EACH);
        values |= (four.wrapping_mul(1 << 48 | 1 << 36 | 1 << 24 | 1 << 12) >> 48) << (16 * at);
    }
    (faults & (0xFFF0 * EACH) == 0).then_some((size, Nibbles(values)))
}

/// Reads a clean line of any length, with no value above half the size, into `clock`. Otherwise it returns false and
/// leaves `clock` unfit for use.
#[inline]
pub(crate) fn clean_line(padded: &[u8], length: usize, clock: &mut Clock) -> bool {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let (values, mut at, mut largest) = (&mut clock.0, 0, 0);
    values.clear();
    loop {
        let Some(&bytes) = padded.get(at..).and_then(<[u8]>::first_chunk::<8>) else { return false };
        let word = u64::from_le_bytes(bytes) ^ (0x30 * EACH);
        let digits = ((word | word.wrapping_add(6 * EACH)) & (0xF0 * EACH)).trailing_zeros() as usize / 8;
        if !(1..8).contains(&digits) || bytes[0] == b'0' || values.len() == Clock::MAX_SIZE {
            return false;
        }
        let pairs = (word << (64 - 8 * digits)).wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF_00FF_00FF;
        let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_FFFF_0000_FFFF;
        let value = (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32;
        values.push(value);
        largest = largest.max(value);
        at += digits + 1;
        if at > length || !is_separator(bytes[digits]) {
            return at == length + 1 && largest as usize <= values.len() / 2;
        }
    }
}

impl Clock {
    /// A buffer for [`clean_line`].
    pub(crate) fn blank() -> Self {
        Self(Vec::new())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn cause(line: &str) -> String {
        parse(line).unwrap_err().to_string()
    }

    #[test]
    fn every_spelling_reads_alike() {
        for line in ["221132", "\"221132\",,", "(2;2;1;1;3;2)", "2.0,2.0,1.0,1.0,3.0,2.0", "02\t2 1  1 3 2 # x"] {
            assert_eq!(parse(line).unwrap().values(), [2, 2, 1, 1, 3, 2], "{line}");
        }
    }

    #[test]
    fn errors_name_the_place_and_the_cause() {
        assert!(cause("2 0 1 1").starts_with("line 1, column 3: the value `0` is out of range"));
        assert!(cause("1 99999999999999999999 1").contains("`99999999999999999999` is out of range"));
        assert!(cause("2291").starts_with("line 1, column 3: read as a run"));
        assert!(["3", "12", "3.0", "\"4\","].iter().all(|line| cause(line).contains("one value a line")));
        assert!(
            ["1 -1 1", "1 1.5 1", "1.000 1", "1 .0", "１ 1"].iter().all(|line| cause(line).contains("is no value"))
        );
        assert!(cause(" # nothing").contains("no clock"));
    }

    #[test]
    fn a_header_has_no_bare_number() {
        assert!(["v1,v2,v3", "Clocks of NaN infinity", "Round2"].map(is_header) == [true; 3]);
        assert!(["(2,x)", "2 @ 1", "[221132]", "11# note"].map(is_header) == [false; 4]);
    }

    proptest! {
        #![proptest_config(seeded(20_000))]

        #[test]
        fn quick_readers_agree_with_the_plain_one(
            draws in prop::collection::vec(0..1000usize, 2..40),
            separator in prop::sample::select(&[" ", ",", ";", "\t"][..]),
            slip in prop::option::of((0..1000usize, prop_oneof![any::<u8>(), 0x2C..0x3Cu8])),
            padding in any::<u8>(),
        ) {
            let values: Vec<String> = draws.iter().map(|draw| (1 + draw % (draws.len() / 2)).to_string()).collect();
            let mut bytes = values.join(separator).into_bytes();
            let length = bytes.len();
            if let Some((at, byte)) = slip.filter(|&(_, byte)| byte != b'\n') {
                bytes[at % length] = byte;
            }
            let plain = parse(&text::decode(&bytes).unwrap()).ok();
            let plain = plain.filter(|clock| clock.0.iter().all(|&value| value as usize <= clock.size() / 2));
            bytes.push(b'\n');
            bytes.extend([padding; LOOKAHEAD]);
            let mut clock = Clock::blank();
            let clean = clean_line(&bytes, length, &mut clock).then_some(clock);
            let unpack = |(size, values): (usize, Nibbles)| Clock(values.unpack()[..size].iter().map(|&v| v.into()).collect());
            let short = short_line(&bytes, length).map(unpack);
            prop_assert!(clean == plain || clean.is_none() && slip.is_some());
            prop_assert!(short == plain || short.is_none() && (slip.is_some() || draws.len() > lanes::MAX_SIZE));
        }
    }
}
