//! One row of the canonical form, packed into an integer.

use super::labels::UNLABELLED;

/// A row of the form, four bits a cell with the first cell in the highest bits, so that rows
/// compare as their text does. A cell holds 0 for a blank, a label, or [`UNLABELLED`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Row(u64);

/// The lowest bit of every cell.
const ONES: u64 = 0x1_1111_1111;

impl Row {
    /// A row that is larger than every real one.
    pub const WORST: Row = Row(u64::MAX);

    /// The top row in the form of every solved grid.
    pub const ASCENDING: Row = Row(0x1_2345_6789);

    /// Joins three triads, each in the low twelve bits of its number.
    #[inline(always)]
    pub fn from_triads(triads: [u32; 3]) -> Row {
        Row(triads.iter().fold(0, |row, &triad| row << 12 | u64::from(triad & 0xfff)))
    }

    #[inline(always)]
    pub fn cell(self, place: usize) -> u8 {
        (self.0 >> shift(place)) as u8 & 0xf
    }

    /// The place of the first unlabelled cell.
    #[inline(always)]
    pub fn first_unlabelled(self) -> Option<usize> {
        self.unlabelled().checked_ilog2().map(|bit| 8 - bit as usize / 4)
    }

    /// The row with `label` in its unlabelled cell at `place`.
    #[inline(always)]
    pub fn with(self, place: usize, label: u8) -> Row {
        Row(self.0 - (u64::from(UNLABELLED - label) << shift(place)))
    }

    /// The row with `label` in every unlabelled cell.
    #[inline(always)]
    pub fn filled_with(self, label: u8) -> Row {
        Row(self.0 - self.unlabelled() * u64::from(UNLABELLED - label))
    }

    /// The row with `label`, `label + 1` and so on in its unlabelled cells.
    #[inline(always)]
    pub fn numbered_from(self, label: u8) -> Row {
        let unlabelled = self.unlabelled();
        // The product's upper half holds, in each cell, the number of unlabelled ones to its left.
        let earlier = ((u128::from(unlabelled) * u128::from(ONES)) >> 36) as u64;
        Row(self.filled_with(label).0 + (earlier & (unlabelled * 0xf)))
    }

    /// Returns the lowest bit of each unlabelled cell. Such a cell has both of its top bits set,
    /// which no label from 1 to 9 has.
    #[inline(always)]
    fn unlabelled(self) -> u64 {
        (self.0 >> 3) & (self.0 >> 2) & ONES
    }
}

const fn shift(place: usize) -> usize {
    4 * (8 - place)
}
