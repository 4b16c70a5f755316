//! Sets of a board's lanes as ordinary integers, for code that visits lanes one by one.
//!
//! In a plane of a board, lane `n` is bit `n / BYTES` of byte `n % BYTES`. So the nodes that are
//! transposed together lie together, and a board with few busy lanes can skip most of them.

use super::plane::Plane;

/// A set of lanes, in which lane `n` is bit `n % 64` of word `n / 64`.
#[derive(Clone, Copy)]
pub struct LaneSet([u64; 8]);

impl LaneSet {
    /// Collects the lanes that are set in a plane of a board.
    #[inline(always)]
    pub fn of<P: Plane>(plane: P) -> LaneSet {
        let mut words = [0; 8];
        for bit in 0..8 {
            let first = bit * P::BYTES;
            words[first / 64] |= plane.shift_words_left(7 - bit as u32).top_bits() << (first % 64);
        }
        LaneSet(words)
    }

    #[inline(always)]
    pub fn contains(&self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 == 1
    }

    /// Visits the lanes of the set in ascending order.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        for index in 0..8 {
            let mut word = self.0[index];
            while word != 0 {
                visit(64 * index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }
}

/// Returns the plane in which a board's lanes `0..lanes` are set.
#[inline(always)]
pub fn first_lanes<P: Plane>(none: P, lanes: usize) -> P {
    let (whole_eighths, more) = (lanes / P::BYTES, lanes % P::BYTES);
    let next_eighth = (1u16 << whole_eighths) as u8;
    none.filled(next_eighth.wrapping_sub(1))
        | (none.filled(next_eighth) & none.lanes_below(8 * more))
}
