//! Picks the vector instructions on which the symmetry code runs.

/// Evaluates `$body` with `$simd` bound to AVX2 or NEON if the CPU has it, or else to plain code.
///
/// Only code that is inlined into the body is compiled with those instructions, so the functions
/// that it calls must be `#[inline(always)]`.
macro_rules! with_vectors {
    ($simd:ident => $body:expr) => {{
        #[cfg(target_arch = "x86_64")]
        let unit = fearless_simd::Level::new().as_avx2();
        #[cfg(target_arch = "aarch64")]
        let unit = fearless_simd::Level::new().as_neon();
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
        let unit = None::<fearless_simd::Fallback>;
        if let Some($simd) = unit {
            fearless_simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $body,
            )
        } else {
            let $simd = fearless_simd::Fallback::new();
            $body
        }
    }};
}
pub(super) use with_vectors;
