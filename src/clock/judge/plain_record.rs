//! The quick way through a record just as `solve` writes it, for a clock of up to 64 positions. It replays the path
//! as it reads it, with the visited positions in one word. Anything else, and so every rejection, is left to serde.

use crate::batch::Judgement;
use crate::clock::Clock;

/// A number of one or two digits as JSON writes it, and what follows.
#[inline(always)]
fn number(bytes: &[u8]) -> Option<(usize, &[u8])> {
    match bytes {
        [tens @ b'1'..=b'9', units @ b'0'..=b'9', rest @ ..] => {
            Some((usize::from(10 * (tens - b'0') + (units - b'0')), rest))
        }
        [units @ b'0'..=b'9', rest @ ..] => Some((usize::from(units - b'0'), rest)),
        _ => None,
    }
}

#[inline]
pub(super) fn judge(clock: &Clock, json: &[u8]) -> Option<Judgement> {
    let (values, rest) = (clock.values(), json.strip_prefix(br#"{"index":"#)?);
    let rest = &rest[rest.iter().position(|byte| !byte.is_ascii_digit())?..];
    if let Some(rest) = rest.strip_prefix(br#","status":"unsolvable","size":"#) {
        return (number(rest)? == (values.len(), b"}")).then_some(Judgement::Unchecked);
    }
    let (size, rest) = number(rest.strip_prefix(br#","status":"solved","size":"#)?)
        .filter(|&(size, _)| size == values.len() && size <= 64)?;
    let (mut at, mut rest) = number(rest.strip_prefix(br#","path":["#)?)?;
    let (mut visited, mut is_legal) = (1u64 << (at % 64), true);
    for _ in 1..size {
        let (value, to) = (*values.get(at)? as usize, number(rest.strip_prefix(b",")?)?);
        let distance = at.abs_diff(to.0);
        is_legal &= (distance == value) | (distance + value == size);
        (at, rest) = to;
        visited |= 1 << (at % 64);
    }
    (is_legal && at < size && visited == u64::MAX >> (64 - size) && rest == b"]}").then_some(Judgement::Correct)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::clock::{self, Kind};

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn it_passes_just_what_serde_and_the_rules_pass(size in 2..=64usize, seed: u64, slip in prop::option::of((0..999usize, 0x2C..0x3Bu8))) {
            let clock = clock::generate(size, Kind::Planted, seed, 0).unwrap();
            let path = clock::solve(&clock, Default::default(), &Default::default()).solved().unwrap();
            let mut json = serde_json::json!({"index": 7, "status": "solved", "size": size, "path": path}).to_string().into_bytes();
            let tail = json.len() - 30;
            slip.into_iter().for_each(|(at, byte)| json[30 + at % tail] = byte);
            let holds = serde_json::from_slice::<serde_json::Value>(&json).is_ok_and(|record| {
                let path = serde_json::from_value::<Vec<usize>>(record["path"].clone());
                record["size"] == size && path.is_ok_and(|path| clock::verify(&clock, &path).is_ok())
            });
            prop_assert_eq!(judge(&clock, &json), holds.then_some(Judgement::Correct));
        }
    }
}
