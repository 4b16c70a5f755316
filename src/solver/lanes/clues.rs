//! Turns the clues of new puzzles into triads, in all lanes at once.
//!
//! A *fresh* node has the bit [`FRESH`], and holds its puzzle's values where its triads will be:
//!
//! ```text
//!                   a box's row triads          its column triads
//! low four bits     the top row's 3 values      the bottom row's
//! high four bits    the middle row's
//! ```
//!
//! This layout takes only a few stores to write, and each box can be turned into triads in place.

use fearless_simd::{SimdBase, u8x16};

use super::bits::lines_of;
use super::gates::{and_neither, gate, select};
use super::node::{COLUMNS, FRESH, NODE_BYTES, Node, ROWS};
use super::plane::{Plane, array, vectorized};
use super::planes::Planes;
use super::propagate::Cells;
use crate::grid::Puzzle;

impl Node {
    /// Makes this the fresh node of a puzzle.
    #[inline(always)]
    pub fn load_fresh<P: Plane>(&mut self, none: P, puzzle: &Puzzle) {
        let (none, values) = (u8x16::splat(none.simd(), 0), puzzle.values());
        // Each store writes past its own bytes, and a later store overwrites the excess.
        for band in 0..3 {
            let (top, middle) = (&values[27 * band..], &values[27 * band + 9..]);
            let both = none.loaded(top) | none.loaded(middle).shift_words_left(4);
            both.store(&mut self.0[ROWS + 9 * band..]);
        }
        for band in 0..2 {
            none.loaded(&values[27 * band + 18..]).store(&mut self.0[COLUMNS + 9 * band..]);
        }
        // A whole vector would read past the end of the puzzle, so the last row is copied in two
        // parts. The second part also clears the guess.
        self.0[COLUMNS + 18..][..8].copy_from_slice(&values[72..80]);
        self.0[COLUMNS + 26..][..8].copy_from_slice(&u64::from(values[80]).to_le_bytes());
        self.0[NODE_BYTES - 8..].copy_from_slice(&(1u64 << (FRESH % 64)).to_le_bytes());
    }
}

/// Turns the fresh lanes' clues into triads. Within a clue's box, its digit stays possible only in
/// the two triads that contain the clue. `clues` is scratch space.
#[inline(never)]
pub fn place_clues<P: Plane>(planes: &mut Planes<P>, clues: &mut Cells<P>) {
    vectorized!(clues[0][0], {
        let fresh = std::mem::replace(planes.bit(0, FRESH), clues[0][0].none());
        if fresh.count() == 0 {
            return;
        }
        for block in 0..9 {
            for row in 0..3 {
                for column in 0..3 {
                    let (byte, first) =
                        ([ROWS, COLUMNS][row / 2] + 3 * block + column, row % 2 * 4);
                    clues[3 * row + column] = digits_of(array![bit => planes[first + bit][byte]]);
                }
            }
            for digit in 0..9 {
                let lines = lines_of(array![place => clues[place][digit]]);
                for (start, lines) in [(ROWS, lines[0]), (COLUMNS, lines[1])] {
                    for line in 0..3 {
                        let triad = &mut planes[digit][start + 3 * block + line];
                        let elsewhere = lines[(line + 1) % 3] | lines[(line + 2) % 3];
                        *triad = select(fresh, !elsewhere, *triad);
                    }
                }
            }
        }
    })
}

/// Decodes a four-bit value from 0 to 9. Returns, for each digit from 1 to 9, the lanes that hold
/// it.
#[inline(always)]
fn digits_of<P: Plane>([one, two, four, eight]: [P; 4]) -> [P; 9] {
    [
        and_neither(one, two, four) & !eight,
        gate!(one, two, four => !one & two & !four),
        gate!(one, two, four => one & two & !four),
        gate!(one, two, four => !one & !two & four),
        gate!(one, two, four => one & !two & four),
        gate!(one, two, four => !one & two & four),
        gate!(one, two, four => one & two & four),
        eight & !one,
        eight & one,
    ]
}
