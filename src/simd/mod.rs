//! The one place that detects and names vector instructions. A kernel is written once, and [`Simd`] compiles it for
//! each instruction set and picks one at run time:
//!
//! | A kernel that needs | Is written as | And run by |
//! |---|---|---|
//! | Loops over arrays, which the compiler vectorises | A closure | [`Simd::run`] |
//! | Explicit vectors, as wide as the processor has | A [`Kernel`], against an [`Isa`] | [`Simd::dispatch`] |
//! | Just 128 bits, which SSE2 and NEON always have | Any code, against [`U32x4`] and its like | A plain call |
//!
//! Only what is inlined into a kernel gets its instructions. So mark all that it calls `#[inline(always)]`, closures
//! too, and prefer `for` loops to iterator adapters that take a closure over vectors.
//!
//! To add an instruction set, implement [`Isa`] in a file of its own, and give it a [`Level`].

#[macro_use]
mod register;

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod fixed;
mod isa;
mod level;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod portable;
#[cfg(test)]
mod tests;

pub(crate) use self::fixed::{U32x4, U64x2, positions_of, prefetch};
pub(crate) use self::isa::{Bytes, Isa, Kernel, Table, Words};
use self::level::Level;
pub use self::level::Vectors;

/// Proof that this processor has a [`Level`]: only detection makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Simd(Level);

impl Simd {
    /// The best that the processor has and [`Vectors`] allows.
    #[inline]
    pub fn current() -> Self {
        Self(Level::allowed())
    }

    /// Every level that this processor has, so that a test covers each path.
    #[cfg(test)]
    pub fn available() -> impl Iterator<Item = Self> {
        Level::ALL.into_iter().filter(|level| level.is_present()).map(Self)
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Level::Portable => "portable",
            Level::Neon => "neon",
            Level::Avx2 => "avx2",
            Level::Avx512 => "avx512",
        }
    }

    /// Runs `kernel` with this level's vectors.
    #[inline]
    pub fn dispatch<K: Kernel>(self, kernel: K) -> K::Output {
        self.enter(Unshared(kernel))
    }

    /// Runs portable code compiled for this level.
    #[inline]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        self.enter(
            #[inline(always)]
            |_: &()| work(),
        )
    }

    /// Runs the loop of a search, which reads `tables` between its writes. Passed as an argument, and not captured,
    /// they are known not to change, so their fields are read and tested once. Such a loop waits for memory and gains
    /// nothing from AVX-512, so it is not compiled for that.
    #[inline]
    #[allow(unsafe_code)]
    pub fn run_on<T, R>(self, tables: &T, work: impl FnOnce(&T) -> R) -> R {
        match self.0 {
            // SAFETY: a `Simd` holds only a level that is present, and each of these has AVX2.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 | Level::Avx512 => unsafe { with_avx2(tables, work) },
            _ => work(tables),
        }
    }

    #[inline]
    #[allow(unsafe_code)]
    fn enter<E: Entry<()>>(self, entry: E) -> E::Output {
        match self.0 {
            // SAFETY: a `Simd` holds only a level that is present.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { with_avx512(entry) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { with_avx2(&(), entry) },
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Level::Neon => entry.enter::<neon::Neon>(&()),
            _ => entry.enter::<portable::Portable>(&()),
        }
    }
}

/// A closure or a [`Kernel`].
trait Entry<T> {
    type Output;

    fn enter<I: Isa>(self, tables: &T) -> Self::Output;
}

impl<T, R, F: FnOnce(&T) -> R> Entry<T> for F {
    type Output = R;

    #[inline(always)]
    fn enter<I: Isa>(self, tables: &T) -> R {
        self(tables)
    }
}

/// A kernel that holds all that it reads.
struct Unshared<K>(K);

impl<K: Kernel> Entry<()> for Unshared<K> {
    type Output = K::Output;

    #[inline(always)]
    fn enter<I: Isa>(self, (): &()) -> K::Output {
        self.0.run::<I>()
    }
}

// No other code names `Avx2` or `Avx512`, so their vectors exist only below these calls.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2<T, E: Entry<T>>(tables: &T, entry: E) -> E::Output {
    entry.enter::<avx2::Avx2>(tables)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl")]
#[target_feature(enable = "avx512vbmi,avx512vbmi2,avx512bitalg,avx512vpopcntdq,gfni")]
fn with_avx512<E: Entry<()>>(entry: E) -> E::Output {
    entry.enter::<avx512::Avx512>(&())
}
