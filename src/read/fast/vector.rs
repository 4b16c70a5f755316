//! The 16-byte vectors that every CPU of the target has. Wider ones would not repay the cost of
//! choosing them at run time, and the compiler does not reliably vectorize such short loops.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x8};

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
pub use fearless_simd::Fallback as Baseline;
#[cfg(target_arch = "aarch64")]
pub use fearless_simd::aarch64::Neon as Baseline;
#[cfg(target_arch = "x86_64")]
pub use fearless_simd::x86::Sse2 as Baseline;

pub type Vector = u8x16<Baseline>;

#[inline(always)]
fn baseline() -> Baseline {
    #[cfg(target_arch = "aarch64")]
    return fearless_simd::Level::baseline().as_neon().expect("every 64-bit Arm has it");
    #[cfg(target_arch = "x86_64")]
    return fearless_simd::Level::baseline().as_sse2().expect("every x86-64 has it");
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    return Baseline::new();
}

#[inline(always)]
pub fn splat(byte: u8) -> Vector {
    Vector::splat(baseline(), byte)
}

#[inline(always)]
pub fn vector_at(bytes: &[u8], at: usize) -> Vector {
    Vector::from_slice(baseline(), &bytes[at..][..16])
}

/// Every second one of the first 32 `bytes`, on a little-endian CPU.
#[inline(always)]
pub fn every_second(bytes: &[u8]) -> Vector {
    let pairs = |at| vector_at(bytes, at).bitcast::<u16x8<Baseline>>();
    pairs(0).narrow(pairs(16))
}

/// Returns the offsets of the vectors that cover a text of `length` bytes, which must be at least
/// 16. The last vector may overlap the one before.
#[inline(always)]
pub fn vector_starts(length: usize) -> impl Iterator<Item = usize> {
    (0..length.div_ceil(16)).map(move |vector| (16 * vector).min(length - 16))
}
