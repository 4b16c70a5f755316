//! Turns nodes, one a lane, into planes, one a bit of a node, and back.
//!
//! It takes two steps, in place in the [`Planes`]. Shuffles bring the same byte of an eighth of the
//! nodes into one vector; then shifts and masks bring the same bit of all eight into one plane.

use super::gates::select;
use super::node::{NINES, NODE_BYTES, TRIADS};
use super::plane::{Plane, array, vectorized};
use super::planes::Planes;

/// Runs a statement for each of sixteen rows. The compiler does not always unroll a loop this
/// long, and its vectors then pass through memory.
macro_rules! unrolled {
    ($row:ident => $step:expr) => { unrolled!($row in 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 => $step) };
    ($row:ident in $($number:literal)* => $step:expr) => { $({ let $row = $number; $step; })* };
}
pub(super) use unrolled;

/// Transposes the nodes of the first `lanes` at least. Other lanes may hold anything afterwards.
#[inline(never)]
pub fn to_planes<P: Plane>(planes: &mut Planes<P>, lanes: usize) {
    let any = planes[0][0];
    vectorized!(any, {
        for eighth in 0..lanes.div_ceil(P::BYTES) {
            let (nodes, bytes) = planes.eighth(eighth);
            for column in 0..NODE_BYTES / 16 {
                let rows =
                    transpose_bytes(array![row => any.gathered(#[inline(always)] |segment| {
                        nodes[16 * segment + row].0.as_chunks().0[column]
                    })]);
                unrolled!(row => bytes[16 * column + row] = rows[row]);
            }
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
    vectorized!(planes[0][0], {
        for byte in 0..NODE_BYTES {
            if byte < TRIADS {
                *planes.bit(NINES, byte) = planes[8][byte];
            }
            transpose_layers(planes, byte);
        }
        for eighth in (0..lanes.div_ceil(P::BYTES)).rev() {
            let (nodes, bytes) = planes.eighth(eighth);
            for column in 0..NODE_BYTES / 16 {
                let rows = transpose_bytes(array![row => bytes[16 * column + row]]);
                unrolled!(row => rows[row].scatter(#[inline(always)] |segment, bytes| {
                    nodes[16 * segment + row].0.as_chunks_mut().0[column] = bytes;
                }));
            }
        }
    })
}

/// Turns one byte of each eighth of the lanes into a plane for each of its bits, or back.
#[inline(always)]
fn transpose_layers<P: Plane>(planes: &mut Planes<P>, byte: usize) {
    let transposed = transpose_bits(array![layer => planes[layer][byte]]);
    for layer in 0..8 {
        planes[layer][byte] = transposed[layer];
    }
}

/// Transposes the 16x16 matrix of bytes in each segment of the vectors.
#[inline(always)]
pub fn transpose_bytes<P: Plane>(rows: [P; 16]) -> [P; 16] {
    riffle(riffle(riffle(riffle(rows))))
}

/// Interleaves the first half of the rows with the second, as in shuffling cards.
#[inline(always)]
fn riffle<P: Plane>(rows: [P; 16]) -> [P; 16] {
    let mut riffled = rows;
    unrolled!(row in 0 1 2 3 4 5 6 7 => {
        (riffled[2 * row], riffled[2 * row + 1]) = rows[row].interleave(rows[row + 8]);
    });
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

/// In every square of twice `size` bits, swaps the two corners that lie off the diagonal.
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
