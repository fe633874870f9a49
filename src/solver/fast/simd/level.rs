//! The instruction set: the best that the CPU has, unless `SUDOKU_SIMD` caps it.

use std::sync::LazyLock;

use fearless_simd::{Level, Simd};

/// The names of the instruction sets, from the narrowest to the widest. NEON is as wide as SSE4.2,
/// so a cap of either allows the other.
const RANKS: [&[&str]; 5] = [&["scalar"], &["sse2"], &["sse4.2", "neon"], &["avx2"], &["avx512"]];

/// `SUDOKU_SIMD` names no instruction set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("SUDOKU_SIMD is {0:?}, but must be scalar, sse2, sse4.2, avx2, avx512 or neon")]
pub struct UnknownInstructionSet(String);

/// The highest rank that `SUDOKU_SIMD` allows.
static CAP: LazyLock<Result<usize, UnknownInstructionSet>> = LazyLock::new(|| {
    let name = std::env::var_os("SUDOKU_SIMD").unwrap_or_default();
    let name = name.to_string_lossy().trim().to_ascii_lowercase();
    if name.is_empty() { Ok(RANKS.len()) } else { rank(&name).ok_or(UnknownInstructionSet(name)) }
});

/// The name and the level of the widest instruction set that the CPU has and the cap allows.
static CHOSEN: LazyLock<(&str, Level)> = LazyLock::new(|| {
    let cap = CAP.as_ref().map_or(RANKS.len(), |&cap| cap);
    available().rfind(|(name, _)| rank(name) <= Some(cap)).expect("scalar code is always allowed")
});

/// The name of the instruction set in use, such as `avx2`.
///
/// This is the best one that the CPU has, up to the one named by the environment variable
/// `SUDOKU_SIMD`. If the variable holds an unknown name, this function returns an error, and
/// solving continues as if the variable were not set.
pub fn instruction_set() -> Result<&'static str, UnknownInstructionSet> {
    CAP.clone().map(|_| CHOSEN.0)
}

/// The instruction set in use.
pub(crate) fn chosen() -> Level {
    CHOSEN.1
}

/// Runs `$code` with `$simd` bound to the widest instruction set that `$level` allows.
///
/// The code is compiled once for each x86 set in the brackets, which are listed from the widest
/// down, and once as scalar code. Each copy adds seconds to a build, so list only the sets that
/// make the code faster.
macro_rules! dispatch {
    ($level:expr, [$($set:ident),+], $simd:ident => $code:expr) => {'chosen: {
        use fearless_simd::Simd;
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        {$(
            if let Some($simd) = $level.$set() {
                break 'chosen $simd.vectorize(#[inline(always)] || $code);
            }
        )+}
        #[cfg(target_arch = "aarch64")]
        if let Some($simd) = $level.as_neon() {
            break 'chosen $simd.vectorize(#[inline(always)] || $code);
        }
        let $simd = fearless_simd::Fallback::new();
        $code
    }};
}
pub(crate) use dispatch;

fn rank(name: &str) -> Option<usize> {
    RANKS.iter().position(|names| names.contains(&name))
}

/// The instruction sets that this CPU can run, from the narrowest to the widest.
pub(crate) fn available() -> impl DoubleEndedIterator<Item = (&'static str, Level)> {
    let levels = [
        ("scalar", Some(Level::fallback())),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("sse2", Level::new().as_sse2().map(Simd::level)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("sse4.2", Level::new().as_sse4_2().map(Simd::level)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("avx2", Level::new().as_avx2().map(Simd::level)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("avx512", Level::new().as_avx512().map(Simd::level)),
        #[cfg(target_arch = "aarch64")]
        ("neon", Level::new().as_neon().map(Simd::level)),
    ];
    levels.into_iter().filter_map(|(name, level)| Some((name, level?)))
}
