//! The general engine's node: one state of a search, stored as a string of bits.
//!
//! ```text
//! | cell 0     | cell 1     | ... | last cell  | spare | report  |
//! | 1 2 .. N   | 1 2 .. N   |     | 1 2 .. N   |       | 16 bits |
//! ```
//!
//! Bit `N * cell + digit` is set while the digit is a candidate. The cells have no padding, which
//! would have to be transposed like the rest. The last round leaves its [`Outcome`] in the report.

use crate::grid::{Digits, GridRef, Shape, Values};

/// The size of the report. Its low `CELL_BITS` bits hold the cell to guess in, and the flags
/// `DEAD`, `SOLVED` and `STALLED` follow.
pub const REPORT_BITS: usize = 16;
pub const CELL_BITS: usize = 10;
pub const DEAD: usize = CELL_BITS;
pub const SOLVED: usize = CELL_BITS + 1;
pub const STALLED: usize = CELL_BITS + 2;

/// The state of a node after a round.
pub enum Outcome {
    Dead,
    Solved,
    /// Propagation finds no more, and this is the best cell to guess in.
    Stalled(usize),
    /// Propagation may find more in another round.
    Unsettled,
}

/// A handle to a node: its byte offset in [`Nodes`].
pub type Slot = usize;

/// An arena for the nodes of all searches. A lane reads and writes its node in place, so a node is
/// copied only when a search branches.
pub struct Nodes {
    shape: Shape,
    size: usize,
    pub bytes: Vec<u8>,
    free: Vec<Slot>,
}

/// A mutable view of one of the [`Nodes`].
pub struct Node<'a> {
    shape: Shape,
    bytes: &'a mut [u8],
}

/// Returns the size of a node. It is a multiple of 16 bytes, with enough padding to read any cell
/// as 32 bits.
pub const fn node_bytes(shape: Shape) -> usize {
    (shape.cells() * shape.side() / 8 + 8).next_multiple_of(16)
}

impl Nodes {
    /// A dummy node for the lanes that have nothing to work on.
    pub const IDLE: Slot = 0;

    pub fn new(shape: Shape) -> Nodes {
        let size = node_bytes(shape);
        Nodes { shape, size, bytes: vec![0; size], free: Vec::new() }
    }

    #[inline]
    pub fn get(&mut self, slot: Slot) -> Node<'_> {
        Node { shape: self.shape, bytes: &mut self.bytes[slot..slot + self.size] }
    }

    /// Allocates a node. Its contents are arbitrary.
    #[inline]
    pub fn add(&mut self) -> Slot {
        self.free.pop().unwrap_or_else(|| {
            self.bytes.resize(self.bytes.len() + self.size, 0);
            self.bytes.len() - self.size
        })
    }

    #[inline]
    pub fn remove(&mut self, slot: Slot) {
        self.free.push(slot);
    }

    /// Branches on a cell. The node at `slot` keeps only `digits` there. Returns a copy of it that
    /// has the cell's other candidates instead.
    #[inline]
    pub fn split(&mut self, slot: Slot, cell: usize, digits: Digits) -> Slot {
        let rest = self.add();
        self.bytes.copy_within(slot..slot + self.size, rest);
        let others = self.shape.all_digits() & !digits;
        self.get(slot).rule_out(cell, others);
        self.get(rest).rule_out(cell, digits);
        rest
    }
}

impl Node<'_> {
    /// Makes this the root of a puzzle's search.
    #[inline]
    pub fn set(&mut self, puzzle: GridRef) {
        /// The digits that a cell's value allows: all for a blank, and one for a clue. This is a
        /// table because a branch on each blank would be mispredicted.
        static ALLOWED: [Digits; 256] = {
            let (mut table, mut value) = ([Digits::MAX; 256], 1);
            while value < 32 {
                (table[value], value) = (1 << (value - 1), value + 1);
            }
            table
        };
        let (all, side) = (self.shape.all_digits(), self.shape.side());
        let allowed = |&value: &u8| ALLOWED[usize::from(value)] & all;
        match puzzle.pencilmarks() {
            Some(pencilmarks) => self.pack(pencilmarks.iter().copied()),
            None if side % 2 == 1 => self.pack(puzzle.values().iter().map(allowed)),
            // With an even side, four cells fill whole bytes, so each group of four can be written
            // without waiting for the one before.
            None => {
                for (index, four) in puzzle.values().as_chunks::<4>().0.iter().enumerate() {
                    let word = four
                        .iter()
                        .rfold(0, |word, value| word << side | u64::from(allowed(value)));
                    self.bytes[index * side / 2..][..8].copy_from_slice(&word.to_le_bytes());
                }
            }
        }
    }

    /// Writes the cells' candidates end to end, `side` bits for each cell.
    #[inline(always)]
    fn pack(&mut self, cells: impl Iterator<Item = Digits>) {
        let (mut pending, mut bits, mut at) = (0u64, 0, 0);
        for digits in cells {
            pending |= u64::from(digits) << bits;
            bits += self.shape.side();
            if bits >= 32 {
                self.bytes[at..at + 4].copy_from_slice(&(pending as u32).to_le_bytes());
                (pending, bits, at) = (pending >> 32, bits - 32, at + 4);
            }
        }
        self.bytes[at..at + 4].copy_from_slice(&(pending as u32).to_le_bytes());
    }

    #[inline]
    pub fn candidates(&self, cell: usize) -> Digits {
        let bit = cell * self.shape.side();
        let word = self.bytes[bit / 8..].first_chunk().expect("a node has room for 32 bits");
        u32::from_le_bytes(*word) >> (bit % 8) & self.shape.all_digits()
    }

    #[inline]
    pub fn rule_out(&mut self, cell: usize, digits: Digits) {
        let bit = cell * self.shape.side();
        let word = self.bytes[bit / 8..].first_chunk_mut().expect("a node has room for 32 bits");
        *word = (u32::from_le_bytes(*word) & !(digits << (bit % 8))).to_le_bytes();
    }

    pub fn allow_all(&mut self, cell: usize) {
        let bit = cell * self.shape.side();
        let word = self.bytes[bit / 8..].first_chunk_mut().expect("a node has room for 32 bits");
        *word = (u32::from_le_bytes(*word) | self.shape.all_digits() << (bit % 8)).to_le_bytes();
    }

    /// The digits of a solved node.
    pub fn values(&self) -> Values {
        let mut values = Values::from_elem(0, self.shape.cells());
        for (cell, value) in values.iter_mut().enumerate() {
            *value = self.candidates(cell).trailing_zeros() as u8 + 1;
        }
        values
    }

    #[inline]
    pub(super) fn outcome(&self) -> Outcome {
        let report = u16::from_le_bytes(*self.bytes.last_chunk().expect("a node has a report"));
        match report {
            _ if report & 1 << DEAD != 0 => Outcome::Dead,
            _ if report & 1 << SOLVED != 0 => Outcome::Solved,
            _ if report & 1 << STALLED != 0 => {
                Outcome::Stalled(usize::from(report) % (1 << CELL_BITS))
            }
            _ => Outcome::Unsettled,
        }
    }
}
