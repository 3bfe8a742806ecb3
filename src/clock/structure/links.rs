//! Tests whether "the position before each position" makes one path. With AVX-512 the table is one register, and
//! composing it with itself six times follows all 64 positions back at once.

use crate::bits::members;

/// The position before each position. The start comes before itself.
pub(super) trait Links {
    /// Takes the links of the positions in `kept`, and links all others to the start.
    fn load(&mut self, previous: &[u8; 64], kept: u64, start: u8);

    fn set(&mut self, position: usize, previous: u8);

    /// Whether some position does not lead back to the start.
    fn has_loop(&self) -> bool;

    /// Whether the links make one path. Each position but `end` comes before just one other, unless `end` is the start.
    fn is_path_to(&self, end: u8) -> bool;
}

pub(super) struct Plain {
    previous: [u8; 64],
    kept: u64,
    start: u8,
    size: usize,
}

impl Plain {
    #[inline(always)]
    pub fn new(size: usize) -> Self {
        Self { previous: [0; 64], kept: 0, start: 0, size }
    }
}

impl Links for Plain {
    #[inline(always)]
    fn load(&mut self, previous: &[u8; 64], kept: u64, start: u8) {
        (self.previous, self.kept, self.start) = (*previous, kept, start);
    }

    #[inline(always)]
    fn set(&mut self, position: usize, previous: u8) {
        self.previous[position] = previous;
    }

    #[inline(always)]
    fn has_loop(&self) -> bool {
        let mut unseen = self.kept & !(1 << self.start);
        // No two positions have the same one before them, so a loop can be entered only from within.
        while let Some(first) = members(unseen).next() {
            let mut at = first;
            while unseen >> at & 1 == 1 {
                (unseen, at) = (unseen ^ 1 << at, usize::from(self.previous[at] & 63));
            }
            if at == first {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn is_path_to(&self, end: u8) -> bool {
        // The way back from the end always comes to the start, and stays there. It must not come too soon.
        let second = (2..self.size).fold(end, |at, _| self.previous[usize::from(at & 63)]);
        second != self.start && end != self.start
    }
}

#[cfg(target_arch = "x86_64")]
pub(super) use wide::Wide;

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod wide {
    use std::arch::x86_64::*;

    use super::Links;
    use crate::simd::{Level, Simd};

    /// Exists only on a processor with [`Level::Avx512`], which is all that its methods need.
    pub(in crate::clock::structure) struct Wide {
        previous: __m512i,
        start: __m512i,
    }

    impl Wide {
        #[inline(always)]
        pub fn new(simd: Simd) -> Option<Self> {
            // SAFETY: `simd` proves that the processor has the level.
            let zeros = (simd.level() == Level::Avx512).then(|| unsafe { _mm512_setzero_si512() })?;
            Some(Self { previous: zeros, start: zeros })
        }
    }

    impl Links for Wide {
        #[inline(always)]
        fn load(&mut self, previous: &[u8; 64], kept: u64, start: u8) {
            // SAFETY: see `Wide`. The load reads no more than the 64 bytes of `previous`.
            unsafe {
                self.start = _mm512_set1_epi8(start as i8);
                self.previous = _mm512_mask_loadu_epi8(self.start, kept, previous.as_ptr().cast());
            }
        }

        #[inline(always)]
        fn set(&mut self, position: usize, previous: u8) {
            // SAFETY: see `Wide`.
            self.previous = unsafe { _mm512_mask_set1_epi8(self.previous, 1 << position, previous as i8) };
        }

        #[inline(always)]
        fn has_loop(&self) -> bool {
            let mut far = self.previous;
            // SAFETY: see `Wide`.
            unsafe {
                for _ in 0..6 {
                    far = _mm512_permutexvar_epi8(far, far);
                }
                _mm512_cmpneq_epi8_mask(far, self.start) != 0
            }
        }

        #[inline(always)]
        fn is_path_to(&self, _: u8) -> bool {
            !self.has_loop()
        }
    }
}
