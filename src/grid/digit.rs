//! The digits of a 9x9 grid, and sets of digits for grids of any size.

use std::fmt;

/// A digit from 1 to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(u8);

impl Digit {
    /// Returns the digit `value`, or `None` if it is not from 1 to 9.
    pub const fn new(value: u8) -> Option<Digit> {
        if matches!(value, 1..=9) { Some(Digit(value)) } else { None }
    }

    /// Returns the digit with this [`index`](Digit::index), which is known to be in range.
    pub(crate) const fn at(index: usize) -> Digit {
        debug_assert!(index < 9);
        Digit(index as u8 + 1)
    }

    /// Every digit, from 1 up.
    pub fn all() -> impl Iterator<Item = Digit> + Clone {
        (1..=9).map(Digit)
    }

    /// The value, from 1 to 9.
    pub const fn get(self) -> u8 {
        self.0
    }

    /// The digit's index in tables and bit masks, from 0 to 8.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize - 1
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A set of digits, for a grid of any size. Bit 0 stands for the digit 1.
pub type Digits = u32;

/// Returns the indices of the digits in a set, lowest first: 0 and 2 for the digits 1 and 3.
pub fn digits_in(mut digits: Digits) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (digits != 0).then(|| digits.trailing_zeros() as usize);
        digits &= digits.wrapping_sub(1);
        lowest
    })
}
