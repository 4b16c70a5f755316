//! A plane: one vector register, holding one bit for each lane.
//!
//! The engine is written once over [`Plane`]. Vector instructions are allowed only in code that
//! is inlined into a [`vectorized!`] block, and a call that is not inlined runs several times
//! slower. So every function on planes is `#[inline(always)]`, and [`array!`] stands in for
//! `std::array::from_fn`, `map` and iterator adapters, which are not.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use fearless_simd::prelude::*;
use fearless_simd::{Level, u8x16, u8x32, u64x2, u64x4};
#[cfg(test)]
use fearless_simd::{u8x64, u64x8};

/// Sixteen bytes: the widest part of a vector within which every CPU shuffles quickly.
pub type Segment = [u8; 16];

/// The operations that the engine needs from a vector. [`Planes`](super::planes::Planes) reuses a
/// plane's memory for nodes, so an implementing type must hold nothing but the vector's bytes.
///
/// In these methods, lane `n` is bit `n % 8` of byte `n / 8`. A board numbers its lanes in a
/// different order; see [`LaneSet`](super::lane_set::LaneSet).
///
/// Methods that create a vector take `self` only as proof that the CPU has the instructions.
pub trait Plane:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
{
    /// Proof that the CPU has the instructions.
    type Simd: Simd;

    const BYTES: usize;
    const LANES: usize = 8 * Self::BYTES;
    /// Whether [`Plane::by_table`] is a single instruction. A CPU that has it also has 32 vector
    /// registers rather than 16.
    const HAS_GATES: bool = false;

    fn simd(self) -> Self::Simd;

    /// Runs `body`, compiled for this kind of vector.
    #[inline(always)]
    fn vectorize<R>(self, body: impl FnOnce() -> R) -> R {
        self.simd().vectorize(body)
    }

    /// Applies the [gate](super::gates) with this truth table, or returns `None` if the CPU has no
    /// single instruction for that.
    #[inline(always)]
    fn by_table<const TABLE: i32>(self, _second: Self, _third: Self) -> Option<Self> {
        None
    }

    /// Creates a vector with `byte` in every position.
    fn filled(self, byte: u8) -> Self;

    /// Creates a vector from `segment(0)`, `segment(1)` and so on, as many as it has room for.
    fn gathered(self, segment: impl Fn(usize) -> Segment) -> Self;

    /// Calls `store` with the index and the bytes of each segment.
    fn scatter(self, store: impl FnMut(usize, Segment));

    /// Alternates the bytes of the two vectors within each segment. The first result is made from
    /// the segments' low halves, and the second from their high halves.
    fn interleave(self, other: Self) -> (Self, Self);

    /// Shifts each 64-bit word left.
    fn shift_words_left(self, bits: u32) -> Self;

    /// Shifts each 64-bit word right.
    fn shift_words_right(self, bits: u32) -> Self;

    /// Reads a vector from the start of `bytes`.
    fn loaded(self, bytes: &[u8]) -> Self;

    /// Writes the vector to the start of `bytes`.
    fn store(self, bytes: &mut [u8]);

    /// Creates a vector with a copy of `segment` in every segment.
    fn repeated(self, segment: Segment) -> Self;

    /// Picks the bytes at `indices` within each segment. Every index must be below 16.
    fn shuffled(self, indices: Self) -> Self;

    /// Collects the top bit of each byte: bit `n` of the result comes from byte `n`.
    fn top_bits(self) -> u64;

    /// Returns the 64 lanes that start at lane `64 * index`.
    fn word(self, index: usize) -> u64;

    /// Whether [`Plane::shuffled`] is an instruction, rather than a loop over the bytes.
    #[inline(always)]
    fn has_shuffles(self) -> bool {
        match self.simd().level() {
            #[cfg(target_arch = "x86_64")]
            Level::Sse2(_) => false,
            level => !level.is_fallback(),
        }
    }

    /// Replaces each byte, which must be below 16, with its entry in `table`.
    #[inline(always)]
    fn look_up(self, table: Segment) -> Self {
        self.repeated(table).shuffled(self)
    }

    /// Creates a plane with no lane set.
    #[inline(always)]
    fn none(self) -> Self {
        self.filled(0)
    }

    /// Creates a plane with lanes `0..lanes` set.
    #[inline(always)]
    fn lanes_below(self, lanes: usize) -> Self {
        /// Row `n` has 64 full bytes, then a byte with its low `n` bits set, then 64 empty bytes.
        /// Every result is a window onto one row.
        static EDGES: [[u8; 129]; 8] = {
            let mut edges = [[0; 129]; 8];
            let mut at = 0;
            while at < 8 * 65 {
                let (bits, byte) = (at / 65, at % 65);
                edges[bits][byte] = if byte < 64 { 0xff } else { (1 << bits) - 1 };
                at += 1;
            }
            edges
        };
        self.loaded(&EDGES[lanes % 8][64 - lanes / 8..])
    }

    #[inline(always)]
    fn contains(self, lane: usize) -> bool {
        self.word(lane / 64) >> (lane % 64) & 1 == 1
    }

    #[inline(always)]
    fn count(self) -> usize {
        (0..Self::LANES / 64).map(|index| self.word(index).count_ones() as usize).sum()
    }
}

/// `array![i => expression]` builds an array like `std::array::from_fn`, but is always inlined.
macro_rules! array {
    ($index:pat => $item:expr) => {
        $crate::solver::lanes::plane::from_fn(
            #[inline(always)]
            |$index| $item,
        )
    };
}
pub(super) use array;

#[inline(always)]
pub fn from_fn<T: Copy, const N: usize>(mut item: impl FnMut(usize) -> T) -> [T; N] {
    let mut items = [item(0); N];
    for index in 1..N {
        items[index] = item(index);
    }
    items
}

/// Compiles `$body` for the vector unit of `$plane`.
macro_rules! vectorized {
    ($plane:expr, $body:expr) => {
        $crate::solver::lanes::plane::Plane::vectorize(
            $plane,
            #[inline(always)]
            || $body,
        )
    };
}
pub(super) use vectorized;

macro_rules! impl_plane {
    ($bytes:ident, $words:ident, $width:literal) => {
        impl<S: Simd> Plane for $bytes<S> {
            type Simd = S;

            const BYTES: usize = $width;

            #[inline(always)]
            fn simd(self) -> S {
                self.simd
            }

            #[inline(always)]
            fn filled(self, byte: u8) -> Self {
                Self::splat(self.simd, byte)
            }

            #[inline(always)]
            fn gathered(self, segment: impl Fn(usize) -> Segment) -> Self {
                Segmented::join(self.simd, 0, &segment)
            }

            #[inline(always)]
            fn scatter(self, mut store: impl FnMut(usize, Segment)) {
                self.part(0, &mut store);
            }

            #[inline(always)]
            fn interleave(self, other: Self) -> (Self, Self) {
                if $width == 16 {
                    return (self.zip_low(other), self.zip_high(other));
                }
                // `fearless_simd` has no operation for this, but each result compiles to one
                // `unpack` instruction.
                let simd = self.simd;
                let low: [u8; $width] = const { doubled_indices(0) };
                let high: [u8; $width] = const { doubled_indices(8) };
                let (low, high) = (Self::simd_from(simd, low), Self::simd_from(simd, high));
                let even = $words::splat(simd, u64::from_ne_bytes([1, 0, 1, 0, 1, 0, 1, 0]));
                let even = even.to_bytes().simd_eq(self.filled(1));
                let (a, b) = (self, other);
                (
                    even.select(a.swizzle_dyn_within_blocks(low), b.swizzle_dyn_within_blocks(low)),
                    even.select(
                        a.swizzle_dyn_within_blocks(high),
                        b.swizzle_dyn_within_blocks(high),
                    ),
                )
            }

            #[inline(always)]
            fn shift_words_left(self, bits: u32) -> Self {
                ($words::from_bytes(self) << bits).to_bytes()
            }

            #[inline(always)]
            fn shift_words_right(self, bits: u32) -> Self {
                ($words::from_bytes(self) >> bits).to_bytes()
            }

            #[inline(always)]
            fn loaded(self, bytes: &[u8]) -> Self {
                Self::from_slice(self.simd, &bytes[..$width])
            }

            #[inline(always)]
            fn store(self, bytes: &mut [u8]) {
                self.store_slice(&mut bytes[..$width]);
            }

            #[inline(always)]
            fn repeated(self, segment: Segment) -> Self {
                Self::block_splat(u8x16::simd_from(self.simd, segment))
            }

            #[inline(always)]
            fn shuffled(self, indices: Self) -> Self {
                self.swizzle_dyn_within_blocks(indices)
            }

            #[inline(always)]
            fn top_bits(self) -> u64 {
                self.simd_ge(self.filled(0x80)).to_bitmask()
            }

            #[inline(always)]
            fn word(self, index: usize) -> u64 {
                u64::from_le($words::from_bytes(self)[index])
            }
        }
    };
}
impl_plane!(u8x16, u64x2, 16);
impl_plane!(u8x32, u64x4, 32);
#[cfg(test)]
impl_plane!(u8x64, u64x8, 64);

/// Returns shuffle indices that read `first, first, first + 1, first + 1, ...` in every segment.
const fn doubled_indices<const N: usize>(first: u8) -> [u8; N] {
    let mut indices = [0; N];
    let mut at = 0;
    while at < N {
        indices[at] = first + (at % 16 / 2) as u8;
        at += 1;
    }
    indices
}

/// Builds a vector from segments, or takes it apart. The segments are numbered from `first`.
trait Segmented<S: Simd> {
    fn join(simd: S, first: usize, segment: &impl Fn(usize) -> Segment) -> Self;
    fn part(self, first: usize, store: &mut impl FnMut(usize, Segment));
}

impl<S: Simd> Segmented<S> for u8x16<S> {
    #[inline(always)]
    fn join(simd: S, first: usize, segment: &impl Fn(usize) -> Segment) -> Self {
        u8x16::simd_from(simd, segment(first))
    }

    #[inline(always)]
    fn part(self, first: usize, store: &mut impl FnMut(usize, Segment)) {
        store(first, self.to_array());
    }
}

macro_rules! impl_segmented {
    ($whole:ident, $half:ident, $segments_per_half:literal) => {
        impl<S: Simd> Segmented<S> for $whole<S> {
            #[inline(always)]
            fn join(simd: S, first: usize, segment: &impl Fn(usize) -> Segment) -> Self {
                let high = $half::join(simd, first + $segments_per_half, segment);
                $half::join(simd, first, segment).combine(high)
            }

            #[inline(always)]
            fn part(self, first: usize, store: &mut impl FnMut(usize, Segment)) {
                let (low, high) = self.split();
                low.part(first, store);
                high.part(first + $segments_per_half, store);
            }
        }
    };
}
impl_segmented!(u8x32, u8x16, 1);
#[cfg(test)]
impl_segmented!(u8x64, u8x32, 2);
