//! Makes a random solved 9x9 grid.
//!
//! The engines are not used for this, because the grid that a seed produces must not change when
//! their search does.

use crate::grid::{Cell, Solution};
use crate::random::Rng;

/// The digits used in each row, column and box, a bit each.
#[derive(Default)]
struct Used([[u16; 9]; 3]);

impl Used {
    fn free(&self, cell: Cell) -> u16 {
        !(self.0[0][cell.row()] | self.0[1][cell.column()] | self.0[2][cell.block()]) & 0x1ff
    }

    fn toggle(&mut self, cell: Cell, bit: u16) {
        self.0[0][cell.row()] ^= bit;
        self.0[1][cell.column()] ^= bit;
        self.0[2][cell.block()] ^= bit;
    }
}

/// Fills the cells in reading order with random digits, and backtracks where none fits.
pub fn random_grid(rng: &mut Rng) -> Solution {
    let mut values = [0; 81];
    let filled = fill(0, &mut values, &mut Used::default(), rng);
    debug_assert!(filled, "the empty grid has solutions");
    Solution::from_trusted(values)
}

/// Fills the cells from `index` on, and returns whether that was possible.
fn fill(index: usize, values: &mut [u8; 81], used: &mut Used, rng: &mut Rng) -> bool {
    let Some(cell) = Cell::new(index) else { return true };
    let mut untried = used.free(cell);
    while untried != 0 {
        let bit = random_bit(untried, rng);
        untried ^= bit;
        values[index] = bit.trailing_zeros() as u8 + 1;
        used.toggle(cell, bit);
        if fill(index + 1, values, used, rng) {
            return true;
        }
        used.toggle(cell, bit);
    }
    false
}

/// Picks one of the set `bits` at random, and returns it as a mask.
fn random_bit(bits: u16, rng: &mut Rng) -> u16 {
    let rest = (0..rng.below(bits.count_ones() as usize)).fold(bits, |rest, _| rest & (rest - 1));
    rest & rest.wrapping_neg()
}
