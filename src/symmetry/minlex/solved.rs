//! A short cut for solved grids, where all 23,328 ways to make the top row give `123456789`.
//!
//! Each label in the second row then says where that digit stands in the top row, which is always
//! in another stack. The smallest possible second row is `456789...`, and the next is `457189...`.
//! Either start decides the order of all the columns, so the few ways to get it can be listed
//! directly.

use fearless_simd::{prelude::*, u8x16};

use super::columns::Columns;
use super::labels::Labels;
use super::lines::{BYTES, COLUMNS, Line, Lines, bits, columns_where};
use super::node::Node;
use crate::symmetry::transform::ORDERS;

/// Returns the nodes, each with only its top row placed, that allow the smallest second row.
///
/// There are none if the grid is not solved, or is one of the very few that have neither start.
#[inline(always)]
pub fn openings<S: Simd>(lines: &Lines<S>) -> Vec<Node<S>> {
    if !is_solved(lines) {
        return Vec::new();
    }
    let pairs = Pair::all(lines);
    let mut best = Best { last_triad: u32::MAX, nodes: Vec::with_capacity(pairs.len()) };
    for pair in pairs.iter().filter(|pair| pair.shares_triads()) {
        pair.offer_456789(&mut best);
    }
    if best.nodes.is_empty() {
        for pair in &pairs {
            pair.offer_457189(&mut best);
        }
    }
    best.nodes
}

#[inline(always)]
fn is_solved<S: Simd>(lines: &Lines<S>) -> bool {
    let block_is_complete = |block: usize| {
        let value = |place: usize| lines.get(block / 3 * 3 + place / 3)[block % 3 * 4 + place % 3];
        (0..9).fold(0, |digits, place| digits | 1 << value(place)) == 0b11_1111_1110
    };
    lines.clashing == 0 && (0..9).all(block_is_complete)
}

/// The smallest last triad of a second row so far, and the nodes that lead to it.
struct Best<S: Simd> {
    last_triad: u32,
    nodes: Vec<Node<S>>,
}

/// Two lines of one band, taken as the top row and the second row.
struct Pair<S: Simd> {
    top: usize,
    /// For each digit, its column in the top row.
    column_of: u8x16<S>,
    /// For each column, the column in which the top row has the digit that the second row has here.
    above: Line<S>,
}

impl<S: Simd> Pair<S> {
    #[inline(always)]
    fn all(lines: &Lines<S>) -> Vec<Self> {
        let mut pairs = Vec::with_capacity(36);
        for top in 0..18 {
            // A blank goes to a byte of padding.
            let mut column_of = u8x16::splat(lines.simd, 15);
            for column in COLUMNS {
                column_of[usize::from(lines.get(top)[column.into()] % 16)] = column;
            }
            for step in [1, 2] {
                let second = lines.get(top / 3 * 3 + (top + step) % 3);
                let above = column_of.swizzle_dyn_within_blocks(second);
                pairs.push(Pair { top, column_of, above });
            }
        }
        pairs
    }

    #[inline(always)]
    fn above(&self, column: u8) -> u8 {
        self.above[usize::from(column % 16)]
    }

    /// Whether both rows group the digits into the same three triads. If that holds for one triad
    /// it holds for all, so only the first is checked.
    #[inline(always)]
    fn shares_triads(&self) -> bool {
        same_stack(self.above(0), self.above(1)) & same_stack(self.above(0), self.above(2))
    }

    /// Offers each order of the columns in which the second row starts with `456789`. Any stack may
    /// come first, with its columns in any order, and its digits then decide the other two stacks.
    #[inline(always)]
    fn offer_456789(&self, best: &mut Best<S>) {
        for stack in [0, 4, 8] {
            for order in ORDERS {
                let left = order.map(|column| stack + column);
                let middle = left.map(|column| self.above(column));
                self.offer([left, middle, middle.map(|column| self.above(column))], best);
            }
        }
    }

    /// Offers each order of the columns in which the second row starts with `457189`.
    ///
    /// The first six columns are called `a` to `f`. The 4 and the 1 need `a` and `d` to hold the
    /// same two digits, swapped. The 5 needs a column `b` in the stack of `a` whose digit in the
    /// second row stands in the stack of `d` in the top row.
    #[inline(always)]
    fn offer_457189(&self, best: &mut Best<S>) {
        let there_and_back = self.above.swizzle_dyn_within_blocks(self.above);
        for column in bits(columns_where(there_and_back.simd_eq(BYTES))) {
            let (a, d) = (column as u8, self.above(column as u8));
            let neighbour = a / 4 * 4 + (a % 4 + 1) % 3;
            let fits = same_stack(self.above(neighbour), d);
            let b = if fits { neighbour } else { third(a, neighbour) };
            let (c, e) = (third(a, b), self.above(b));
            if same_stack(d, e) {
                let f = third(d, e);
                let right = [c, e, f].map(|column| self.above(column));
                self.offer([[a, b, c], [d, e, f], right], best);
            }
        }
    }

    /// Adds a node for this order of the columns to `best`, unless another order has given the
    /// second row a smaller last triad.
    #[inline(always)]
    fn offer(&self, stacks: [[u8; 3]; 3], best: &mut Best<S>) {
        let mut labels = Line::splat(self.above.simd, 0);
        for (label, &column) in (1..).zip(stacks.as_flattened()) {
            labels[usize::from(column % 16)] = label;
        }
        let cell = |column| u32::from(labels[usize::from(self.above(column) % 16)]);
        let last_triad =
            stacks[2].iter().fold(0, |last_triad, &column| last_triad << 4 | cell(column));
        if last_triad < best.last_triad {
            best.last_triad = last_triad;
            best.nodes.clear();
        }
        if last_triad == best.last_triad {
            let by_value = labels.swizzle_dyn_within_blocks(self.column_of);
            let root = Node::root(Columns::at(labels - 1), Labels::all(by_value));
            best.nodes.push(root.after(self.top));
        }
    }
}

fn same_stack(a: u8, b: u8) -> bool {
    a / 4 == b / 4
}

/// The column that shares a stack with `a` and `b`.
fn third(a: u8, b: u8) -> u8 {
    a ^ (b % 4) ^ 3
}
