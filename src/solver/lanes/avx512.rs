//! Planes for AVX-512, which brings [gates](super::gates) of three inputs and 32 registers.
//!
//! `fearless_simd` has a level for it, but one that needs all of Ice Lake's extensions. The engine
//! needs only F, BW, DQ and VL, which every CPU with AVX-512 has had since Skylake.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};
use std::sync::LazyLock;

use fearless_simd::{Avx2, Level};

use super::plane::{Plane, Segment};

/// A vector that also proves that the CPU has AVX-512, because every value of this type derives
/// from one that [`Avx512::detect`] returned.
#[derive(Clone, Copy)]
pub struct Avx512<V>(V, Avx2);

/// 512 lanes.
pub type Wide = Avx512<__m512i>;
/// 256 lanes.
pub type Narrow = Avx512<__m256i>;

/// Whether [`Narrow`] is faster than [`Wide`] on this CPU.
pub fn prefers_narrow() -> bool {
    // The answer is cached, because CPUID takes microseconds in a virtual machine.
    static ANSWER: LazyLock<bool> = LazyLock::new(|| {
        #[allow(unused_unsafe, reason = "it is unsafe in older releases of Rust")]
        // SAFETY: Every x86-64 CPU has the instruction, and these two leaves.
        let (vendor, model) = unsafe { (__cpuid(0), __cpuid(1)) };
        let name = [vendor.ebx, vendor.edx, vendor.ecx].map(u32::to_le_bytes);
        splits_wide_vectors(name.as_flattened(), model.eax)
    });
    *ANSWER
}

/// Whether a CPU executes a 512-bit instruction in two halves, as Zen 4 does. Twice the lanes then
/// take twice the cache for no gain. From Zen 5 on, AMD's data paths are 512 bits wide.
///
/// CPUID has a bit that says so, but virtual machines hide it. So this function goes by the CPU's
/// family, which is the sum of two fields of `signature`.
fn splits_wide_vectors(vendor: &[u8], signature: u32) -> bool {
    const ZEN_5: u32 = 0x1a;
    let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
    vendor == b"AuthenticAMD" && family < ZEN_5
}

impl<V: Register> Avx512<V> {
    /// Returns the plane with no lane set, or `None` if this CPU lacks the instructions.
    pub fn detect() -> Option<Avx512<V>> {
        let has_all = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl");
        Level::new().as_avx2().filter(|_| has_all).map(|avx2| Avx512(V::ZERO, avx2))
    }
}

/// A raw vector type that the intrinsics work on: `__m512i` or `__m256i`.
pub trait Register {
    const ZERO: Self;
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl")]
#[target_feature(enable = "avx2,bmi1,bmi2,cmpxchg16b,f16c,fma,fxsr,lzcnt,movbe,popcnt,xsave")]
fn with_avx512<R>(body: impl FnOnce() -> R) -> R {
    body()
}

/// Evaluates intrinsics, given a plane as proof that the CPU has them.
macro_rules! proven {
    ($plane:ident, $intrinsics:expr) => {{
        let _: Avx512<_> = $plane;
        // SAFETY: The plane exists, so `detect` found all that `with_avx512` enables. No intrinsic
        // in this file takes a pointer.
        unsafe { $intrinsics }
    }};
}

/// Reinterprets a value's bytes as another type. Both types must be vectors or arrays of integers.
macro_rules! cast {
    ($value:expr, $from:ty => $to:ty) => {{
        let value = $value;
        // SAFETY: Vectors and arrays of integers have no padding, and any bytes are valid for them.
        unsafe { transmute::<$from, $to>(value) }
    }};
}

macro_rules! impl_operator {
    ($plane:ty, $trait:ident::$method:ident, $assign:ident::$in_place:ident, $intrinsic:ident) => {
        impl $trait for $plane {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Avx512(proven!(self, $intrinsic(self.0, other.0)), self.1)
            }
        }

        impl $assign for $plane {
            #[inline(always)]
            fn $in_place(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

/// Implements [`Plane`] for one width, given the names of its intrinsics.
macro_rules! impl_plane {
    (
        $vector:ty, $bytes:literal, later segments: $($segment:literal)*;
        $and:ident $or:ident $xor:ident $by_table:ident $filled:ident $repeated:ident $widen:ident
        $insert:ident $extract:ident $low:ident $high:ident $shuffle:ident $left:ident $right:ident
        $top_bits:ident
    ) => {
        impl Register for $vector {
            const ZERO: Self = cast!([0; $bytes], [u8; $bytes] => $vector);
        }

        impl_operator!(Avx512<$vector>, BitAnd::bitand, BitAndAssign::bitand_assign, $and);
        impl_operator!(Avx512<$vector>, BitOr::bitor, BitOrAssign::bitor_assign, $or);
        impl_operator!(Avx512<$vector>, BitXor::bitxor, BitXorAssign::bitxor_assign, $xor);

        impl Not for Avx512<$vector> {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ self.filled(0xff)
            }
        }

        impl Plane for Avx512<$vector> {
            type Simd = Avx2;

            const BYTES: usize = $bytes;
            const HAS_GATES: bool = true;

            #[inline(always)]
            fn simd(self) -> Avx2 {
                self.1
            }

            #[inline(always)]
            fn vectorize<R>(self, body: impl FnOnce() -> R) -> R {
                proven!(self, with_avx512(body))
            }

            #[inline(always)]
            fn by_table<const TABLE: i32>(self, second: Self, third: Self) -> Option<Self> {
                Some(Avx512(proven!(self, $by_table::<TABLE>(self.0, second.0, third.0)), self.1))
            }

            #[inline(always)]
            fn filled(self, byte: u8) -> Self {
                Avx512(proven!(self, $filled(byte.cast_signed())), self.1)
            }

            #[inline(always)]
            fn gathered(self, segment: impl Fn(usize) -> Segment) -> Self {
                let first = cast!(segment(0), Segment => __m128i);
                let mut vector = proven!(self, $widen(first));
                $(
                    let next = cast!(segment($segment), Segment => __m128i);
                    vector = proven!(self, $insert::<$segment>(vector, next));
                )*
                Avx512(vector, self.1)
            }

            #[inline(always)]
            fn scatter(self, mut store: impl FnMut(usize, Segment)) {
                store(0, cast!(proven!(self, $extract::<0>(self.0)), __m128i => Segment));
                $(
                    let next = proven!(self, $extract::<$segment>(self.0));
                    store($segment, cast!(next, __m128i => Segment));
                )*
            }

            #[inline(always)]
            fn interleave(self, other: Self) -> (Self, Self) {
                let (low, high) = proven!(self, ($low(self.0, other.0), $high(self.0, other.0)));
                (Avx512(low, self.1), Avx512(high, self.1))
            }

            #[inline(always)]
            fn shift_words_left(self, bits: u32) -> Self {
                let vector = proven!(self, $left(self.0, _mm_cvtsi64_si128(bits.into())));
                Avx512(vector, self.1)
            }

            #[inline(always)]
            fn shift_words_right(self, bits: u32) -> Self {
                let vector = proven!(self, $right(self.0, _mm_cvtsi64_si128(bits.into())));
                Avx512(vector, self.1)
            }

            #[inline(always)]
            fn loaded(self, bytes: &[u8]) -> Self {
                Avx512(cast!(bytes.as_chunks().0[0], [u8; $bytes] => $vector), self.1)
            }

            #[inline(always)]
            fn store(self, bytes: &mut [u8]) {
                bytes.as_chunks_mut().0[0] = cast!(self.0, $vector => [u8; $bytes]);
            }

            #[inline(always)]
            fn repeated(self, segment: Segment) -> Self {
                let segment = cast!(segment, Segment => __m128i);
                Avx512(proven!(self, $repeated(segment)), self.1)
            }

            #[inline(always)]
            fn shuffled(self, indices: Self) -> Self {
                Avx512(proven!(self, $shuffle(self.0, indices.0)), self.1)
            }

            #[inline(always)]
            fn top_bits(self) -> u64 {
                u64::from(proven!(self, $top_bits(self.0)))
            }

            #[inline(always)]
            fn word(self, index: usize) -> u64 {
                cast!(self.0, $vector => [u64; $bytes / 8])[index]
            }
        }
    };
}

impl_plane! {
    __m512i, 64, later segments: 1 2 3;
    _mm512_and_si512 _mm512_or_si512 _mm512_xor_si512 _mm512_ternarylogic_epi64 _mm512_set1_epi8
    _mm512_broadcast_i32x4 _mm512_zextsi128_si512 _mm512_inserti32x4 _mm512_extracti32x4_epi32
    _mm512_unpacklo_epi8 _mm512_unpackhi_epi8 _mm512_shuffle_epi8 _mm512_sll_epi64 _mm512_srl_epi64
    _mm512_movepi8_mask
}

impl_plane! {
    __m256i, 32, later segments: 1;
    _mm256_and_si256 _mm256_or_si256 _mm256_xor_si256 _mm256_ternarylogic_epi64 _mm256_set1_epi8
    _mm256_broadcast_i32x4 _mm256_zextsi128_si256 _mm256_inserti32x4 _mm256_extracti32x4_epi32
    _mm256_unpacklo_epi8 _mm256_unpackhi_epi8 _mm256_shuffle_epi8 _mm256_sll_epi64 _mm256_srl_epi64
    _mm256_movepi8_mask
}

#[cfg(test)]
mod tests {
    use super::splits_wide_vectors;

    #[test]
    fn only_amd_before_zen_5_gets_the_narrow_planes() {
        let (zen_4, zen_5, next_family, skylake) = (0xa10f11, 0xb00f21, 0xc00f00, 0x50654);
        assert!(splits_wide_vectors(b"AuthenticAMD", zen_4));
        assert!(!splits_wide_vectors(b"AuthenticAMD", zen_5));
        assert!(!splits_wide_vectors(b"AuthenticAMD", next_family));
        assert!(!splits_wide_vectors(b"GenuineIntel", skylake));
    }
}
