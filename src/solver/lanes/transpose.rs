//! Transposes a board from nodes (one for each lane) to planes (one for each bit of a node), and
//! back.
//!
//! This takes two steps, in place in the [`Planes`]. First, byte shuffles collect the same byte
//! from an eighth of the nodes into one vector. Then shifts and masks collect the same bit from the
//! eight vectors into one plane.

use super::gates::select;
use super::node::{NINES, NODE_BYTES, TRIADS};
use super::plane::{Plane, array, vectorized};
use super::planes::Planes;

/// Transposes the nodes in lanes `0..lanes` into planes. The other lanes may hold anything
/// afterwards.
#[inline(never)]
pub fn to_planes<P: Plane>(planes: &mut Planes<P>, lanes: usize) {
    let any = planes[0][0];
    vectorized!(any, {
        for eighth in 0..lanes.div_ceil(P::BYTES) {
            let (nodes, bytes) = planes.eighth(eighth);
            transpose_matrix(any, nodes, bytes, P::BYTES, NODE_BYTES);
        }
        for byte in (0..NODE_BYTES).rev() {
            transpose_layers(planes, byte);
            if byte < TRIADS {
                planes[8][byte] = *planes.bit(NINES, byte);
            }
        }
    })
}

/// Undoes [`to_planes`].
#[inline(never)]
pub fn to_nodes<P: Plane>(planes: &mut Planes<P>, lanes: usize) {
    let any = planes[0][0];
    vectorized!(any, {
        for byte in 0..NODE_BYTES {
            if byte < TRIADS {
                *planes.bit(NINES, byte) = planes[8][byte];
            }
            transpose_layers(planes, byte);
        }
        for eighth in (0..lanes.div_ceil(P::BYTES)).rev() {
            let (nodes, bytes) = planes.eighth(eighth);
            transpose_matrix(any, bytes, nodes, NODE_BYTES, P::BYTES);
        }
    })
}

/// Transposes a matrix of bytes that is stored row by row. It works in tiles of 16 columns and
/// `P::BYTES` rows, so that every store writes a whole vector.
#[inline(always)]
fn transpose_matrix<P: Plane>(any: P, from: &[u8], to: &mut [u8], rows: usize, columns: usize) {
    for top in (0..rows).step_by(P::BYTES) {
        for left in (0..columns).step_by(16) {
            transpose_bytes(
                #[inline(always)]
                |row| {
                    any.gathered(
                        #[inline(always)]
                        |segment| {
                            from[(top + 16 * segment + row) * columns + left..].as_chunks().0[0]
                        },
                    )
                },
                #[inline(always)]
                |column, bytes| bytes.store(&mut to[(left + column) * rows + top..]),
            );
        }
    }
}

/// Turns one byte of each eighth of the lanes into a plane for each of its bits, or back.
#[inline(always)]
fn transpose_layers<P: Plane>(planes: &mut Planes<P>, byte: usize) {
    let transposed = transpose_bits(array![layer => planes[layer][byte]]);
    for layer in 0..8 {
        planes[layer][byte] = transposed[layer];
    }
}

/// Transposes the 16x16 matrix of bytes in each segment of the vectors that `load` gives.
///
/// It makes eight rows of the result at a time. With only sixteen registers it loads all rows again
/// for the second eight, which is quicker than keeping them on the stack.
#[inline(always)]
pub fn transpose_bytes<P: Plane>(load: impl Fn(usize) -> P, mut store: impl FnMut(usize, P)) {
    let held: [P; 16] = array![row => load(row)];
    let upper = riffle(riffle(riffle(array![row => interleaved(&held, &load, row).0])));
    for row in 0..8 {
        store(row, upper[row]);
    }
    let lower = riffle(riffle(riffle(array![row => interleaved(&held, &load, row).1])));
    for row in 0..8 {
        store(8 + row, lower[row]);
    }
}

/// Interleaves rows `row` and `row + 8`. They are taken from `held` if the CPU has enough registers
/// to hold all sixteen rows, and are loaded again otherwise.
#[inline(always)]
fn interleaved<P: Plane>(held: &[P; 16], load: &impl Fn(usize) -> P, row: usize) -> (P, P) {
    if P::HAS_GATES {
        held[row].interleave(held[row + 8])
    } else {
        load(row).interleave(load(row + 8))
    }
}

/// Interleaves the first half of the rows with the second, as in shuffling cards.
#[inline(always)]
fn riffle<P: Plane>(rows: [P; 8]) -> [P; 8] {
    let mut riffled = rows;
    for row in 0..4 {
        (riffled[2 * row], riffled[2 * row + 1]) = rows[row].interleave(rows[row + 4]);
    }
    riffled
}

/// Transposes the 8x8 matrix of bits that each byte position forms across the vectors.
#[inline(always)]
pub fn transpose_bits<P: Plane>(mut rows: [P; 8]) -> [P; 8] {
    swap_corners(&mut rows, 1, 0x55);
    swap_corners(&mut rows, 2, 0x33);
    swap_corners(&mut rows, 4, 0x0f);
    rows
}

/// Divides the matrix into squares of side `2 * size`, and swaps the two off-diagonal quarters of
/// each.
#[inline(always)]
fn swap_corners<P: Plane>(rows: &mut [P; 8], size: usize, left_columns: u8) {
    let bits = size as u32;
    for pair in 0..4 {
        let upper = pair / size * 2 * size + pair % size;
        let (a, b, left) = (rows[upper], rows[upper + size], rows[0].filled(left_columns));
        (rows[upper], rows[upper + size]) = if P::HAS_GATES {
            let (from_a, from_b) = (a.shift_words_right(bits), b.shift_words_left(bits));
            (select(left, a, from_b), select(left, from_a, b))
        } else {
            let differing = (a.shift_words_right(bits) ^ b) & left;
            (a ^ differing.shift_words_left(bits), b ^ differing)
        };
    }
}
