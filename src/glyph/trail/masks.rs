//! The first codeword of a set of letter pairs. A letter's unused glyphs are one bit mask, so a step is a count of
//! trailing zeros.

use crate::glyph::GlyphSet;

const MAX_LENGTH: usize = 26 * 26 + 1;

/// `set` must be letter pairs.
pub(in crate::glyph) fn first_word(set: &GlyphSet) -> Option<String> {
    let (mut unused, mut surplus) = ([0u32; 32], [0i8; 32]);
    for pair in set.letters().chunks_exact(2) {
        let (from, to) = (usize::from(pair[0] & 31), usize::from(pair[1] & 31));
        unused[from] |= 1 << to;
        surplus[from] += 1;
        surplus[to] -= 1;
    }
    if surplus.iter().map(|surplus| u16::from(surplus.unsigned_abs())).sum::<u16>() > 2 {
        return None;
    }
    let mut letter = surplus.iter().position(|&surplus| surplus > 0).map_or(set.letters()[0], |start| start as u8);
    // The walk grows from the left of one buffer, and the finished word from its right.
    let (mut buffer, length) = ([0; MAX_LENGTH], set.word_length());
    let (mut walked, mut finished) = (0, length);
    loop {
        let exits = &mut unused[usize::from(letter & 31)];
        if *exits != 0 {
            buffer[walked] = letter;
            walked += 1;
            letter = exits.trailing_zeros() as u8;
            *exits &= *exits - 1;
            continue;
        }
        finished -= 1;
        buffer[finished] = letter;
        if walked == 0 {
            return (finished == 0)
                .then(|| buffer[..length].iter().map(|&code| char::from(code & 31 | b'@')).collect());
        }
        walked -= 1;
        letter = buffer[walked];
    }
}
