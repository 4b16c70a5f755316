//! A node: one state of one puzzle's search.

use super::plane::{Plane, Segment};
use crate::grid::{Cell, Digit, Puzzle, Solution, Unit};

/// The candidates of 81 cells, packed so that three 32-byte moves copy them.
///
/// ```text
/// byte  0                        81             92      93       96
///       | candidates 1 to 8      | candidate 9  | guess | unused |
///       | a byte for each cell   | a bit a cell | cell  |        |
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct Node(pub [u8; NODE_BYTES]);

pub const NODE_BYTES: usize = 96;
pub const NINES: usize = 81;
pub const GUESS_CELL: usize = 92;

/// The guess cell is written as its box in the high four bits, and its place there in the low.
const CELL_OF_CODE: [u8; 256] = {
    let (mut cells, mut index) = ([0; 256], 0);
    while index < 81 {
        let (block, place) = (index / 9, index % 9);
        cells[block << 4 | place] = Unit::Box(block as u8).cell(place).index() as u8;
        index += 1;
    }
    cells
};

/// A guess cell that no choice gives.
const SOLVED: u8 = 0xff;

impl Node {
    /// The node with no candidates.
    pub const DEAD: Node = Node([0; NODE_BYTES]);

    /// Gives each clue its digit as its only candidate, and each blank all nine.
    #[inline(always)]
    pub fn load<P: Plane>(&mut self, zero: P, puzzle: &Puzzle) {
        const ONE_TO_EIGHT: Segment = [255, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
        const NINE: Segment = [255, 0, 0, 0, 0, 0, 0, 0, 0, 255, 0, 0, 0, 0, 0, 0];
        let mut nines = 0u128;
        for start in starts::<P>() {
            let values = zero.loaded(&puzzle.values()[start..]);
            values.look_up(ONE_TO_EIGHT).store(&mut self.0[start..]);
            nines |= u128::from(values.look_up(NINE).top_bits()) << start;
        }
        self.0[NINES..].copy_from_slice(&nines.to_le_bytes()[..NODE_BYTES - NINES]);
    }

    /// The grid of a node that has one candidate in each cell and no contradiction.
    #[inline(always)]
    pub fn solution<P: Plane>(&self, zero: P) -> Solution {
        // One of the two tables gives the digit and the other 15. Both give 15 for a nine.
        const ONE_TO_FOUR: Segment = [15, 1, 2, 0, 3, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0];
        const FIVE_TO_EIGHT: Segment = [15, 5, 6, 0, 7, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0];
        const DIGIT: Segment = [0, 1, 2, 3, 4, 5, 6, 7, 8, 0, 0, 0, 0, 0, 0, 9];
        let mut padded = [0; 128];
        padded[..NODE_BYTES].copy_from_slice(&self.0);
        // Whole vectors side by side, unlike overlapping ones, can be read straight back.
        let mut values = [0; 128];
        for start in starts::<P>().map(|start| start.next_multiple_of(P::BYTES)) {
            let (masks, nibble) = (zero.loaded(&padded[start..]), zero.filled(15));
            let low = (masks & nibble).look_up(ONE_TO_FOUR);
            let high = (masks.shift_words_right(4) & nibble).look_up(FIVE_TO_EIGHT);
            (low & high).look_up(DIGIT).store(&mut values[start..]);
        }
        Solution::from_trusted(*values.first_chunk().expect("128 is more than 81"))
    }

    /// Keeps the guess cell's lowest candidate, and pushes a node that has its others.
    #[inline(always)]
    pub fn guess(&mut self, stack: &mut Vec<Node>) {
        // The cell has two candidates or more, so its lowest is not the nine.
        let cell = usize::from(CELL_OF_CODE[usize::from(self.0[GUESS_CELL])]).min(80);
        let lowest = self.0[cell] & self.0[cell].wrapping_neg();
        let rest = stack.len();
        stack.push(*self);
        stack[rest].0[cell] ^= lowest;
        self.0[cell] = lowest;
        self.remove(Cell::at(cell), Digit::at(8));
    }

    #[inline(always)]
    pub fn allows(&self, cell: Cell, digit: Digit) -> bool {
        let (byte, bit) = position(cell, digit);
        self.0[byte] & bit != 0
    }

    #[inline(always)]
    pub fn remove(&mut self, cell: Cell, digit: Digit) {
        let (byte, bit) = position(cell, digit);
        self.0[byte] &= !bit;
    }

    /// Marks a solved node, which waits on a stack for its turn to be reported.
    #[inline(always)]
    pub fn mark_solved(&mut self) {
        self.0[GUESS_CELL] = SOLVED;
    }

    #[inline(always)]
    pub fn is_marked_solved(&self) -> bool {
        self.0[GUESS_CELL] == SOLVED
    }

    /// The node that has the candidates of both.
    pub fn union(&self, other: &Node) -> Node {
        Node(std::array::from_fn(|byte| self.0[byte] | other.0[byte]))
    }
}

/// The byte and the bit that hold a candidate.
#[inline(always)]
fn position(cell: Cell, digit: Digit) -> (usize, u8) {
    match digit.index() {
        8 => (NINES + cell.index() / 8, 1 << (cell.index() % 8)),
        bit => (cell.index(), 1 << bit),
    }
}

/// Where the vectors start that cover 81 bytes. The last overlaps the one before it.
#[inline(always)]
fn starts<P: Plane>() -> impl Iterator<Item = usize> {
    (0..81usize.div_ceil(P::BYTES)).map(|index| (index * P::BYTES).min(81 - P::BYTES))
}
