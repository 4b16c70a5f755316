//! Converts between grids and nodes with byte shuffles.

use fearless_simd::{SimdBase, u8x32};

use crate::grid::{Cell, Puzzle, Solution};
use crate::solver::lanes::node::{COLUMNS, GUESS, NINES, NODE_BYTES, Node, ROWS, triads_of};
use crate::solver::lanes::plane::{Plane, Segment, array};

/// Nine sets of digits, in three groups of three. Byte `n` of the first segment has a bit for each
/// of the digits 1 to 8 in set `n`. Byte `n` of the second segment is 255 if the set contains 9.
type Sets<P> = u8x32<<P as Plane>::Simd>;

#[inline(always)]
pub fn load<P: Plane>(none: P, node: &mut Node, puzzle: &Puzzle) {
    let none = u8x32::splat(none.simd(), 0);
    let bands: [_; 3] = array![band => triads_of_band::<P>(none, puzzle, band)];
    let mut nines = 0;
    for (kind, start) in [(0, ROWS), (1, COLUMNS)] {
        for band in 0..3 {
            // Each store writes past its own bytes, and a later store overwrites the excess.
            let (triads, first) = (bands[band][kind], start + 9 * band);
            node.0[first..][..16].copy_from_slice(&triads.to_array()[..16]);
            nines |= (triads.top_bits() >> 16 & 0x1ff) << first;
        }
    }
    // The guess must be empty. Its third byte is cleared by the store of the nines.
    node.0[GUESS..][..2].fill(0);
    node.0[NINES - 1..].copy_from_slice(&(nines << 8).to_le_bytes());
}

#[inline(always)]
pub fn solution<P: Plane>(none: P, node: &Node) -> Solution {
    // Each half of a cell's byte is looked up in a table, and the results are XORed. An empty low
    // half gives 9, which is right if the high half is empty too. Otherwise the second table's
    // entry cancels that 9.
    const ONE_TO_FOUR: Segment = [9, 1, 2, 0, 3, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0];
    const FIVE_TO_EIGHT: Segment = [0, 5 ^ 9, 6 ^ 9, 0, 7 ^ 9, 0, 0, 0, 8 ^ 9, 0, 0, 0, 0, 0, 0, 0];
    // The buffer has room for whole vectors side by side. The CPU can read those back at once,
    // which it could not do after overlapping stores.
    let mut values = [0; 128];
    for vector in 0..81usize.div_ceil(P::BYTES) {
        let first = vector * P::BYTES;
        let masks = by_cell(none, node, &ROW_WINDOWS[first / 16..])
            & by_cell(none, node, &COLUMN_WINDOWS[first / 16..]);
        let low = (masks & none.filled(15)).look_up(ONE_TO_FOUR);
        let high = (masks.shift_words_right(4) & none.filled(15)).look_up(FIVE_TO_EIGHT);
        (low ^ high).store(&mut values[first..]);
    }
    Solution::from_trusted(*values.first_chunk().expect("128 is more than 81"))
}

/// Returns a vector with a byte for each cell: the byte of that cell's triad. The cells are those
/// of the first `windows`, as many as fit.
#[inline(always)]
fn by_cell<P: Plane>(none: P, node: &Node, windows: &[Window]) -> P {
    let bytes = none.gathered(
        #[inline(always)]
        |segment| node.0[windows[segment].start..].as_chunks().0[0],
    );
    bytes.shuffled(none.gathered(
        #[inline(always)]
        |segment| windows[segment].indices,
    ))
}

/// The band's row triads and column triads, in the order of a node.
#[inline(always)]
fn triads_of_band<P: Plane>(none: Sets<P>, puzzle: &Puzzle, band: usize) -> [Sets<P>; 2] {
    /// Read from offset 0, 2 or 1, this masks the first, second or third byte of every three.
    const THIRDS: [u8; 18] = [255, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0];
    let (mut in_row_triad, mut in_other_columns) = (none, none);
    for row in 0..3 {
        let clues = clues_of_row::<P>(none, puzzle, 3 * band + row);
        let beside = other_two::<P>(clues);
        let own_third = none.repeated(THIRDS[(3 - row) % 3..].as_chunks().0[0]);
        in_row_triad |= (clues | beside) & own_third;
        in_other_columns |= beside;
    }
    [!other_two::<P>(in_row_triad), !in_other_columns]
}

#[inline(always)]
fn clues_of_row<P: Plane>(none: Sets<P>, puzzle: &Puzzle, row: usize) -> Sets<P> {
    const ONE_TO_EIGHT: Segment = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
    const NINE: Segment = [0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 0, 0, 0, 0, 0, 0];
    const LAST_NINE: Segment = [7, 8, 9, 10, 11, 12, 13, 14, 15, 0, 0, 0, 0, 0, 0, 0];
    let values = none.repeated(puzzle.values()[(9 * row).min(81 - 16)..].as_chunks().0[0]);
    let values = if row == 8 { values.shuffled(none.repeated(LAST_NINE)) } else { values };
    none.loaded([ONE_TO_EIGHT, NINE].as_flattened()).shuffled(values)
}

/// Replaces each set with the union of the other two sets in its group of three.
#[inline(always)]
fn other_two<P: Plane>(sets: Sets<P>) -> Sets<P> {
    const NEXT: Segment = [1, 2, 0, 4, 5, 3, 7, 8, 6, 0, 0, 0, 0, 0, 0, 0];
    const PREVIOUS: Segment = [2, 0, 1, 5, 3, 4, 8, 6, 7, 0, 0, 0, 0, 0, 0, 0];
    sets.shuffled(sets.repeated(NEXT)) | sets.shuffled(sets.repeated(PREVIOUS))
}

/// Says where sixteen consecutive cells find their triads: within the sixteen bytes of a node from
/// `start` on, at `indices`.
#[derive(Clone, Copy)]
struct Window {
    start: usize,
    indices: Segment,
}

const ROW_WINDOWS: [Window; 8] = windows(0);
const COLUMN_WINDOWS: [Window; 8] = windows(1);

/// Computes the window for each group of sixteen cells: onto their row triads if `kind` is 0, and
/// their column triads if it is 1. A first pass finds each `start`, and a second the `indices`.
const fn windows(kind: usize) -> [Window; 8] {
    let mut windows = [Window { start: NODE_BYTES - 16, indices: [0; 16] }; 8];
    let mut step = 0;
    while step < 2 * 81 {
        let (cell, is_start_known) = (step % 81, step >= 81);
        let (window, triad) = (&mut windows[cell / 16], triads_of(Cell::at(cell))[kind]);
        if is_start_known {
            assert!(triad - window.start < 16);
            window.indices[cell % 16] = (triad - window.start) as u8;
        } else if triad < window.start {
            window.start = triad;
        }
        step += 1;
    }
    windows
}
