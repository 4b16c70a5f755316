//! Small sets of digits, units or plain numbers, a bit for each member.

use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, Sub};

use crate::grid::{Digit, Unit};

/// A value that has a number below 32, which is its bit in a [`Set`].
pub trait Member: Copy {
    fn numbered(number: usize) -> Self;
    fn number(self) -> usize;
}

impl Member for usize {
    fn numbered(number: usize) -> usize {
        number
    }

    fn number(self) -> usize {
        self
    }
}

impl Member for Digit {
    fn numbered(number: usize) -> Digit {
        Digit::at(number)
    }

    fn number(self) -> usize {
        self.index()
    }
}

/// Rows are 0 to 8, columns 9 to 17 and boxes 18 to 26.
impl Member for Unit {
    fn numbered(number: usize) -> Unit {
        match number as u8 {
            row @ 0..9 => Unit::Row(row),
            column @ 9..18 => Unit::Column(column - 9),
            block => Unit::Box(block - 18),
        }
    }

    fn number(self) -> usize {
        usize::from(match self {
            Unit::Row(row) => row,
            Unit::Column(column) => 9 + column,
            Unit::Box(block) => 18 + block,
        })
    }
}

/// A set that iterates from its lowest member up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Set<T>(u32, PhantomData<T>);

impl Set<Unit> {
    pub const LINES: Set<Unit> = Set::from_bits(0o000_777_777);
    pub const BLOCKS: Set<Unit> = Set::from_bits(0o777_000_000);

    /// All rows, all columns or all boxes: whichever `unit` is one of.
    pub fn parallel_to(unit: Unit) -> Set<Unit> {
        Set::from_bits(0o777 << (unit.number() / 9 * 9))
    }
}

impl<T: Member> Set<T> {
    pub const EMPTY: Set<T> = Set::from_bits(0);

    pub const fn from_bits(bits: u32) -> Set<T> {
        Set(bits, PhantomData)
    }

    pub fn of(member: T) -> Set<T> {
        Set::from_bits(1 << member.number())
    }

    /// Returns the set of the values numbered 0 to 8 that pass `test`.
    #[inline(always)]
    pub fn of_those(test: impl Fn(T) -> bool) -> Set<T> {
        Set::from_bits((0..9).fold(0, |bits, n| bits | u32::from(test(T::numbered(n))) << n))
    }

    /// The members of another type that have the same numbers.
    pub fn cast<U: Member>(self) -> Set<U> {
        Set::from_bits(self.0)
    }

    pub fn bits(self) -> u32 {
        self.0
    }

    /// Returns the subsets that have `len` members, in ascending order of [`Set::bits`].
    pub fn subsets(self, len: usize) -> impl Iterator<Item = Set<T>> {
        let next = move |&bits: &u32| (bits != self.0).then(|| bits.wrapping_sub(self.0) & self.0);
        std::iter::successors(Some(0), next)
            .map(Set::from_bits)
            .filter(move |subset| subset.len() == len)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The member, if there is exactly one.
    pub fn only(self) -> Option<T> {
        let is_single = self.0 & self.0.wrapping_sub(1) == 0;
        self.iter().next().filter(|_| is_single)
    }

    pub fn iter(self) -> impl Iterator<Item = T> + Clone {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let lowest = std::num::NonZero::new(bits)?.trailing_zeros();
            bits &= bits - 1;
            Some(T::numbered(lowest as usize))
        })
    }
}

impl<T: Member> FromIterator<T> for Set<T> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Set<T> {
        members.into_iter().map(Set::of).fold(Set::from_bits(0), Set::bitor)
    }
}

impl<T: Member> BitAnd for Set<T> {
    type Output = Set<T>;

    fn bitand(self, other: Set<T>) -> Set<T> {
        Set::from_bits(self.0 & other.0)
    }
}

impl<T: Member> BitOr for Set<T> {
    type Output = Set<T>;

    fn bitor(self, other: Set<T>) -> Set<T> {
        Set::from_bits(self.0 | other.0)
    }
}

impl<T: Member> Sub for Set<T> {
    type Output = Set<T>;

    fn sub(self, other: Set<T>) -> Set<T> {
        Set::from_bits(self.0 & !other.0)
    }
}
