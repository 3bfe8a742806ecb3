//! Decodes 21 tiles at a time from 63 bytes of UTF-8. The portable twin is [`Strip::decode_portably`].
//!
//! ```text
//! 11100010 1001010a 10bbbbbb      abbbbbb is the character's place in the box-drawing block
//! ```
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::Strip;
use crate::maze::grid::Words;
use crate::maze::tile::BY_CODE;
use crate::simd::{Level, Simd};

const PIECE: usize = 21;

/// 64 bytes, each given by an expression of its place.
macro_rules! bytes {
    (|$n:ident| $byte:expr) => {
        const {
            let (mut bytes, mut $n) = ([0u8; 64], 0);
            while $n < 64 {
                bytes[$n] = $byte as u8;
                $n += 1;
            }
            bytes
        }
    };
}

/// Whether it decoded the strip. It may decline one that is valid.
#[inline]
pub(super) fn decode(strip: Strip<'_>, rows: &mut [Words], simd: Simd) -> bool {
    match (simd.level(), strip.columns.div_ceil(PIECE)) {
        // SAFETY: a `Simd` proves that the processor has its level, which includes the kernel's features.
        (Level::Avx512, 1) => unsafe { with_avx512::<1>(strip, rows) },
        // SAFETY: as above.
        (Level::Avx512, 2) => unsafe { with_avx512::<2>(strip, rows) },
        // SAFETY: as above.
        (Level::Avx512, 3) => unsafe { with_avx512::<3>(strip, rows) },
        // SAFETY: as above.
        (Level::Avx512, _) => unsafe { with_avx512::<4>(strip, rows) },
        // SAFETY: as above.
        (Level::Avx2, _) => unsafe { with_avx2(strip, rows) },
        (Level::Portable, _) => false,
    }
}

/// A word whose lowest `count` bits are set, for a count from 1 to 64.
#[inline]
fn low_bits(count: usize) -> u64 {
    u64::MAX >> (64 - count)
}

/// The first 64 of `bytes`.
#[inline(always)]
fn vector(bytes: &[u8]) -> __m512i {
    // SAFETY: the slice has 64 bytes, and any 64 bytes are a vector.
    unsafe { bytes[..64].as_ptr().cast::<__m512i>().read_unaligned() }
}

#[target_feature(enable = "avx512f,avx512bw,avx512vbmi,gfni")]
fn with_avx512<const PIECES: usize>(strip: Strip<'_>, rows: &mut [Words]) -> bool {
    let [fixed_bits, wanted, third_of_each, one_bit_each, by_plane] = [
        bytes!(|n| [0xFF, 0xFE, 0xC0][n % 3]),
        bytes!(|n| [0xE2, 0x94, 0x80][n % 3]),
        // The transposition below reverses each group of eight, so they are gathered in reverse.
        bytes!(|n| (n ^ 7) % PIECE * 3),
        bytes!(|n| 1 << (n % 8)),
        bytes!(|n| n % 8 * 8 + n / 8),
    ]
    .map(|bytes| vector(&bytes));
    let [low_table, high_table] = [&BY_CODE[..64], &BY_CODE[64..]].map(vector);
    let reversed = |mask: u64| mask.reverse_bits().swap_bytes();
    let counts: [usize; PIECES] = std::array::from_fn(|n| (strip.columns - n * PIECE).min(PIECE));
    let checked = counts.map(|count| _mm512_maskz_mov_epi8(low_bits(3 * count), fixed_bits));
    let places: [u64; PIECES] = std::array::from_fn(|n| reversed(low_bits(counts[n]) << (n * PIECE)));
    let columns = reversed(low_bits(strip.columns));
    let (mut stray_bits, mut least) = (_mm512_setzero_si512(), _mm512_set1_epi8(-1));
    for (y, row) in rows.iter_mut().enumerate() {
        let mut codes = _mm512_setzero_si512();
        for n in 0..PIECES {
            let Some(text) = strip.bytes.get(y * strip.line + 3 * PIECE * n..).and_then(<[u8]>::first_chunk::<66>)
            else {
                return false;
            };
            let from = |offset: usize| vector(&text[offset..]);
            stray_bits = _mm512_or_si512(stray_bits, _mm512_and_si512(_mm512_xor_si512(from(0), wanted), checked[n]));
            // Bit 6 of a valid third byte is clear, and the look-up ignores bit 7.
            let code =
                _mm512_or_si512(from(2), _mm512_and_si512(_mm512_slli_epi16::<6>(from(1)), _mm512_set1_epi8(64)));
            codes = _mm512_mask_permutexvar_epi8(codes, places[n], third_of_each, code);
        }
        let tiles = _mm512_maskz_permutex2var_epi8(columns, low_table, codes, high_table);
        least = _mm512_min_epu8(least, tiles);
        // Transposes each 8x8 block of bits: byte `way` of a block gets that bit of its eight tiles.
        let planes = _mm512_gf2p8affine_epi64_epi8::<0>(one_bit_each, tiles);
        *row = cast(_mm512_castsi512_si256(_mm512_permutexvar_epi8(by_plane, planes)));
    }
    _mm512_test_epi8_mask(stray_bits, stray_bits) == 0 && _mm512_mask_testn_epi8_mask(columns, least, least) == 0
}

/// A byte shuffle looks up only sixteen entries, so this takes just the double tiles, U+2550 to U+256C.
#[target_feature(enable = "avx2,bmi2")]
fn with_avx2(strip: Strip<'_>, rows: &mut [Words]) -> bool {
    const THIRDS: u64 = 0x4924_9249_2492_4924;
    let wanted = cast::<_, [__m256i; 2]>(bytes!(|n| [0xE2, 0x95, 0][n % 3]));
    let [low_table, high_table] = cast::<_, [__m256i; 2]>(bytes!(|n| BY_CODE[0x50 + n / 32 * 16 + n % 16]));
    let top_bits = |halves: [__m256i; 2]| {
        u64::from(_mm256_movemask_epi8(halves[0]) as u32) | u64::from(_mm256_movemask_epi8(halves[1]) as u32) << 32
    };
    // The saturating sum sets the top bit, which makes the shuffle give 0, for any byte outside the table.
    let look_up = |table, bytes, first: u8| {
        let place = _mm256_sub_epi8(bytes, _mm256_set1_epi8(first as i8));
        _mm256_shuffle_epi8(table, _mm256_adds_epu8(place, _mm256_set1_epi8(0x70)))
    };
    let tiles_of = |bytes| _mm256_or_si256(look_up(low_table, bytes, 0x90), look_up(high_table, bytes, 0xA0));
    let mut faults = 0;
    for (y, row) in rows.iter_mut().enumerate() {
        let (mut planes, mut x) = ([0; 4], 0);
        while x < strip.columns {
            let Some(text) = strip.bytes.get(y * strip.line + 3 * x..).and_then(<[u8]>::first_chunk::<64>) else {
                return false;
            };
            let (text, used) = (cast::<_, [__m256i; 2]>(*text), low_bits(3 * (strip.columns - x).min(PIECE)));
            let leads = top_bits([_mm256_cmpeq_epi8(text[0], wanted[0]), _mm256_cmpeq_epi8(text[1], wanted[1])]);
            let (mut tiles, mut open) = ([tiles_of(text[0]), tiles_of(text[1])], 0);
            for plane in planes.iter_mut() {
                let bits = top_bits([_mm256_slli_epi16::<7>(tiles[0]), _mm256_slli_epi16::<7>(tiles[1])]);
                tiles = [_mm256_srli_epi16::<1>(tiles[0]), _mm256_srli_epi16::<1>(tiles[1])];
                open |= bits;
                *plane |= _pext_u64(bits, THIRDS & used) << x;
            }
            faults |= used & !(leads & !THIRDS | open & THIRDS);
            x += PIECE;
        }
        *row = planes;
    }
    faults == 0
}
