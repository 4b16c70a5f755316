//! Many nine-bit masks side by side, so that one operation works on all of them at once.

use fearless_simd::{Level, dispatch, mask16x32, prelude::*};

use super::set::{Member, Set};

/// Room for a mask for each of the 27 units, rounded up to whole vector registers.
const SLOTS: usize = 32;

/// The mask with all nine bits.
pub const FULL: u16 = 0o777;

/// A mask in each slot. The loops here have no branches, so they compile to vector instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(16))]
pub struct Masks(pub [u16; SLOTS]);

impl Masks {
    pub const EMPTY: Masks = Masks([0; SLOTS]);

    /// The mask in `slot`, as a set.
    pub fn get<T: Member>(&self, slot: usize) -> Set<T> {
        Set::from_bits(self.0[slot].into())
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(u16) -> u16) -> Masks {
        self.zip(self, |mask, _| change(mask))
    }

    #[inline(always)]
    pub fn zip(mut self, other: Masks, combine: impl Fn(u16, u16) -> u16) -> Masks {
        for slot in 0..SLOTS {
            self.0[slot] = combine(self.0[slot], other.0[slot]);
        }
        self
    }

    #[inline(always)]
    pub fn union(self, other: Masks) -> Masks {
        self.zip(other, |ours, theirs| ours | theirs)
    }

    /// The slots whose mask passes `test`.
    #[inline(always)]
    pub fn slots_where<T: Member>(&self, test: impl Fn(u16) -> bool) -> Set<T> {
        let mut passed = [0; SLOTS];
        for (passed, &mask) in passed.iter_mut().zip(&self.0) {
            *passed = -i16::from(test(mask));
        }
        // The compiler does not by itself find the instruction that gathers one bit from each slot.
        let bits =
            dispatch!(Level::baseline(), simd => mask16x32::simd_from(simd, passed).to_bitmask());
        Set::from_bits(bits as u32)
    }
}

/// Whether `mask` has `count` bits or fewer.
#[inline(always)]
pub fn at_most(count: usize, mask: u16) -> bool {
    (0..count).fold(mask, |rest, _| rest & rest.wrapping_sub(1)) == 0
}
