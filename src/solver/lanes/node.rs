//! A node: one state of one puzzle's search.

use crate::grid::{Cell, Digit};

/// The digits that each of the 54 triads may hold, and a guess, in one cache line.
///
/// A cell's candidates are the digits that its row triad and its column triad share. The rules
/// lose nothing by that, and a node has 486 bits to transpose rather than 729.
///
/// ```text
/// byte  0                  27                 54      57                 64
///       | row triads       | column triads    | guess | digit 9          |
///       | digits 1 to 8, a byte for each triad|       | a bit each triad |
///
/// guess bit  0        9          18         21            24
///            | digits | the box  | its row  | its column  |
/// ```
///
/// The guess says that a cell holds one of some digits, with a bit for each digit, box, row and
/// column. A node enters a round with one digit at most, which that round places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Node(pub [u8; NODE_BYTES]);

pub const NODE_BYTES: usize = 64;

/// The first byte of the row triads. Each box has three, from the top.
pub const ROWS: usize = 0;
/// The first byte of the column triads. Each box has three, from the left.
pub const COLUMNS: usize = 27;
pub const TRIADS: usize = 54;
/// The first byte of the guess.
pub const GUESS: usize = 54;
/// The first byte of the bits for digit 9, one for each triad.
pub const NINES: usize = 57;

/// The bits at which the guess's box, row and column start. Its digits start at bit 0.
pub const GUESS_BOX: usize = 9;
pub const GUESS_ROW: usize = 18;
pub const GUESS_COLUMN: usize = 21;

/// The bit that marks a [fresh](super::clues) node, which has no triads yet.
pub const FRESH: usize = 8 * NODE_BYTES - 1;

const DIGITS: u16 = (1 << GUESS_BOX) - 1;

/// The value of the guess's last byte that marks a solved node. No real guess sets all those bits.
const SOLVED: u8 = 0xff;

impl Node {
    /// The node with no candidates.
    pub const DEAD: Node = Node([0; NODE_BYTES]);

    /// Whether both of the cell's triads allow the digit. The guess is ignored.
    pub fn allows(&self, cell: Cell, digit: Digit) -> bool {
        triads_of(cell).into_iter().all(|triad| {
            let (byte, bit) = match digit.index() {
                8 => (NINES + triad / 8, triad % 8),
                bit => (triad, bit),
            };
            self.0[byte] >> bit & 1 == 1
        })
    }

    /// Guesses that `cell` holds one of `digits`, a bit for each.
    #[inline(always)]
    pub fn set_guess(&mut self, cell: Cell, digits: u16) {
        let cell = 1 << (GUESS_BOX + cell.block())
            | 1 << (GUESS_ROW + cell.row() % 3)
            | 1 << (GUESS_COLUMN + cell.column() % 3);
        self.0[GUESS..NINES].copy_from_slice(&(cell | u32::from(digits)).to_le_bytes()[..3]);
    }

    #[inline(always)]
    pub fn guess(&self) -> Guess {
        Guess(u16::from_le_bytes([self.0[GUESS], self.0[GUESS + 1]]))
    }

    /// Replaces the node's guess with one of the two parts that [`Guess::split`] made of it.
    #[inline(always)]
    pub fn narrow_to(&mut self, guess: Guess) {
        self.0[GUESS..][..2].copy_from_slice(&guess.0.to_le_bytes());
    }

    /// Marks a solved node, which waits on a stack for its turn to be reported.
    #[inline(always)]
    pub fn mark_solved(&mut self) {
        self.0[NINES - 1] = SOLVED;
    }

    #[inline(always)]
    pub fn is_marked_solved(&self) -> bool {
        self.0[NINES - 1] == SOLVED
    }

    /// Returns a node that [allows](Node::allows) every candidate that either node allows. If
    /// either is fresh, the result allows everything. The result's guess is meaningless.
    pub fn union(&self, other: &Node) -> Node {
        if (self.0[FRESH / 8] | other.0[FRESH / 8]) >> (FRESH % 8) == 1 {
            return Node([0xff; NODE_BYTES]);
        }
        Node(std::array::from_fn(|byte| self.0[byte] | other.0[byte]))
    }
}

/// The first two bytes of a node's guess, which hold all its digits.
#[derive(Clone, Copy)]
pub struct Guess(u16);

impl Guess {
    /// Splits the guess in two: one with only its lowest digit, and one with its other digits.
    ///
    /// If the guess has no digits, the first part is the guess unchanged. The second then has no
    /// digits either, and its other bits are meaningless.
    #[inline(always)]
    pub fn split(self) -> (Guess, Guess) {
        let others = self.0 & self.0.wrapping_sub(1);
        (Guess(self.0 ^ (others & DIGITS)), Guess(others))
    }

    #[inline(always)]
    pub fn has_digits(self) -> bool {
        self.0 & DIGITS != 0
    }
}

/// A cell's row triad and column triad.
pub const fn triads_of(cell: Cell) -> [usize; 2] {
    [ROWS + 3 * cell.block() + cell.row() % 3, COLUMNS + 3 * cell.block() + cell.column() % 3]
}

/// Returns the three boxes of a box's band, and the three of its stack. Both lists start with the
/// box itself.
#[inline(always)]
pub const fn band_and_stack(block: usize) -> ([usize; 3], [usize; 3]) {
    let first = block / 3 * 3;
    (
        [block, first + (block + 1) % 3, first + (block + 2) % 3],
        [block, (block + 3) % 9, (block + 6) % 9],
    )
}
