//! Which vector instructions to use, decided at run time.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering};

/// A family of instructions. Each includes the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Portable,
    /// AVX2, BMI1, BMI2, LZCNT and POPCNT.
    Avx2,
    /// AVX-512 F, BW, DQ, VL, VBMI, VBMI2, BITALG and VPOPCNTDQ, and GFNI.
    Avx512,
}

const LEVELS: [Level; 3] = [Level::Portable, Level::Avx2, Level::Avx512];
static CAP: AtomicU8 = AtomicU8::new(Level::Avx512 as u8);

/// The widest vector instructions that the library may use. Results are the same under each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Vectors {
    /// The best that the processor has.
    #[default]
    Auto,
    /// Nothing wider than AVX2.
    Avx2,
    /// Portable code only.
    Off,
}

impl Vectors {
    /// Holds the whole process to this choice.
    pub fn apply(self) {
        let level = match self {
            Self::Auto => Level::Avx512,
            Self::Avx2 => Level::Avx2,
            Self::Off => Level::Portable,
        };
        CAP.store(level as u8, Ordering::Relaxed);
    }
}

/// Proof that this processor has a [`Level`]: only detection makes one, so a kernel may rely on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Simd(Level);

impl Simd {
    /// The best that the processor has and the cap allows.
    #[inline]
    pub fn current() -> Self {
        Self(detected().min(LEVELS[usize::from(CAP.load(Ordering::Relaxed))]))
    }

    /// Every level that this processor has, so that a test covers each path.
    #[cfg(test)]
    pub fn available() -> impl Iterator<Item = Self> {
        LEVELS.into_iter().filter(|&level| level <= detected()).map(Self)
    }

    #[inline]
    pub fn level(self) -> Level {
        self.0
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Level::Portable => "portable",
            Level::Avx2 => "avx2",
            Level::Avx512 => "avx512",
        }
    }

    /// Runs portable code compiled for this level. Only what is inlined gains, so mark the closure and all that
    /// it calls `#[inline(always)]`.
    #[inline]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        self.run_on(
            &(),
            #[inline(always)]
            |()| work(),
        )
    }

    /// The same, for a loop that reads `tables` between its writes. Passed as an argument, and not captured, they
    /// are known not to change, so their fields are read and tested once.
    #[inline]
    #[allow(unsafe_code)]
    pub fn run_on<T, R>(self, tables: &T, work: impl FnOnce(&T) -> R) -> R {
        match self.0 {
            // SAFETY: a `Simd` holds no level above the one that `detect` found.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { with_avx512(tables, work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { with_avx2(tables, work) },
            _ => work(tables),
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2<T, R>(tables: &T, work: impl FnOnce(&T) -> R) -> R {
    work(tables)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl")]
#[target_feature(enable = "avx512vbmi,avx512vbmi2,avx512bitalg,avx512vpopcntdq,gfni")]
fn with_avx512<T, R>(tables: &T, work: impl FnOnce(&T) -> R) -> R {
    work(tables)
}

#[inline]
fn detected() -> Level {
    static DETECTED: OnceLock<Level> = OnceLock::new();
    *DETECTED.get_or_init(detect)
}

fn detect() -> Level {
    #[cfg(target_arch = "x86_64")]
    {
        macro_rules! has {
            ($($feature:tt)*) => { $(is_x86_feature_detected!($feature))&&* };
        }
        if has!("avx2" "bmi1" "bmi2" "lzcnt" "popcnt") {
            let wide = has!("avx512f" "avx512bw" "avx512dq" "avx512vl" "avx512vbmi" "avx512vbmi2")
                && has!("avx512bitalg" "avx512vpopcntdq" "gfni");
            return if wide { Level::Avx512 } else { Level::Avx2 };
        }
    }
    Level::Portable
}
