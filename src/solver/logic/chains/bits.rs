//! Sets of candidates.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// A candidate's number in its [`Graph`](super::graph::Graph).
pub type Id = u16;

/// A set of candidates in `W` words. Most grids fit in four words, which is two vector registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits<const W: usize>([u64; W]);

impl<const W: usize> Bits<W> {
    pub const NONE: Self = Bits([0; W]);

    pub fn with(mut self, id: Id) -> Self {
        self.insert(id);
        self
    }

    pub fn insert(&mut self, id: Id) {
        self.0[usize::from(id / 64) % W] |= 1 << (id % 64);
    }

    pub fn remove(&mut self, id: Id) {
        self.0[usize::from(id / 64) % W] &= !(1 << (id % 64));
    }

    pub fn contains(&self, id: Id) -> bool {
        self.0[usize::from(id / 64) % W] >> (id % 64) & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The members, from the lowest.
    pub fn iter(self) -> impl Iterator<Item = Id> {
        let (mut index, mut word) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = *self.0.get(index)?;
            }
            let lowest = word.trailing_zeros() as usize;
            word &= word - 1;
            Some((64 * index + lowest) as Id)
        })
    }

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for index in 0..W {
            self.0[index] = combine(self.0[index], other.0[index]);
        }
        self
    }
}

impl<const W: usize> FromIterator<Id> for Bits<W> {
    fn from_iter<I: IntoIterator<Item = Id>>(ids: I) -> Self {
        ids.into_iter().fold(Bits::NONE, Bits::with)
    }
}

impl<const W: usize> BitAnd for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| ours & theirs)
    }
}

impl<const W: usize> BitOr for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| ours | theirs)
    }
}

impl<const W: usize> BitOrAssign for Bits<W> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const W: usize> Sub for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| ours & !theirs)
    }
}

/// A value for each candidate that a [`Bits`] of the same width can hold.
#[derive(Clone)]
pub struct PerCandidate<T, const W: usize>([[T; 64]; W]);

impl<T: Copy, const W: usize> PerCandidate<T, W> {
    pub fn filled(value: T) -> Self {
        PerCandidate([[value; 64]; W])
    }

    /// Returns the first `count` values.
    pub fn first(&self, count: Id) -> &[T] {
        &self.0.as_flattened()[..count.into()]
    }
}

// Every id is below `64 * W`, so the `%` changes no index. It lets the compiler drop the bounds
// check from the hottest loops.
impl<T, const W: usize> std::ops::Index<Id> for PerCandidate<T, W> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: Id) -> &T {
        &self.0.as_flattened()[usize::from(id) % (64 * W)]
    }
}

impl<T, const W: usize> std::ops::IndexMut<Id> for PerCandidate<T, W> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.0.as_flattened_mut()[usize::from(id) % (64 * W)]
    }
}
