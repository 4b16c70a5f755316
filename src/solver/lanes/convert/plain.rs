//! Converts between grids and nodes one cell at a time.

use crate::grid::{Puzzle, Solution};
use crate::solver::lanes::node::{COLUMNS, NINES, Node, ROWS};

pub fn load(node: &mut Node, puzzle: &Puzzle) {
    /// The digit's bit for each value of a cell, or 0 for a blank.
    const BIT: [u16; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
    *node = Node::DEAD;
    let mut nines = 0u64;
    for block in 0..9 {
        let corner = &puzzle.values()[block / 3 * 27 + block % 3 * 3..][..21];
        let (mut rows, mut columns) = ([0; 3], [0; 3]);
        for (row, column) in (0..9).map(|place| (place / 3, place % 3)) {
            let clue = BIT[usize::from(corner[9 * row + column] & 15)];
            rows[row] |= clue;
            columns[column] |= clue;
        }
        for (start, clues) in [(ROWS, rows), (COLUMNS, columns)] {
            for line in 0..3 {
                let digits = !(clues[(line + 1) % 3] | clues[(line + 2) % 3]);
                node.0[start + 3 * block + line] = digits as u8;
                nines |= u64::from(digits >> 8 & 1) << (start + 3 * block + line);
            }
        }
    }
    node.0[NINES..].copy_from_slice(&nines.to_le_bytes()[..7]);
}

pub fn solution(node: &Node) -> Solution {
    let mut values = [0; 81];
    for block in 0..9 {
        let corner = &mut values[block / 3 * 27 + block % 3 * 3..][..21];
        for (row, column) in (0..9).map(|place| (place / 3, place % 3)) {
            // A nine leaves the byte empty, which has eight trailing zeros.
            let digits = node.0[ROWS + 3 * block + row] & node.0[COLUMNS + 3 * block + column];
            corner[9 * row + column] = digits.trailing_zeros() as u8 + 1;
        }
    }
    Solution::from_trusted(values)
}
