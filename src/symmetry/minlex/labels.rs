//! The relabelling of the digits, which the search builds up one digit at a time.

use fearless_simd::{prelude::*, u8x16};

use super::lines::{BYTES, Line};

/// Stands for a digit that has no label yet. It compares above every label, as the label that the
/// digit gets later will be larger than all those given so far.
pub const UNLABELLED: u8 = 15;

/// The labels given so far. A digit's label is what it becomes in the canonical form, where digits
/// are numbered 1, 2, 3 and so on as they first appear in reading order.
#[derive(Clone, Copy)]
pub struct Labels<S: Simd> {
    by_value: u8x16<S>,
    next: u8,
}

impl<S: Simd> Labels<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        let mut by_value = [UNLABELLED; 16];
        by_value[0] = 0;
        Labels { by_value: by_value.simd_into(simd), next: 1 }
    }

    /// All nine labels. `by_value` holds 0 for a blank, then each digit's label.
    #[inline(always)]
    pub fn all(by_value: u8x16<S>) -> Self {
        Labels { by_value, next: 10 }
    }

    /// Replaces each digit of `line` by its label, or by [`UNLABELLED`].
    #[inline(always)]
    pub fn apply(&self, line: Line<S>) -> Line<S> {
        self.by_value.swizzle_dyn_within_blocks(line)
    }

    /// The label that will be given next.
    #[inline(always)]
    pub fn next(&self) -> u8 {
        self.next
    }

    /// Returns these labels with the next one given to `digit`.
    #[inline(always)]
    pub fn with(self, digit: u8) -> Self {
        let simd = self.by_value.simd;
        let is_digit = u8x16::load_array(simd, BYTES).simd_eq(digit);
        let by_value = is_digit.select(u8x16::splat(simd, self.next), self.by_value);
        Labels { by_value, next: self.next + 1 }
    }
}
