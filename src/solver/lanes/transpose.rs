//! Turns nodes, one a lane, into planes, one a bit of a node, and back.
//!
//! It works on one segment of all the nodes at a time, in two steps with a [`Stripe`] between
//! them. Shuffles bring the same byte of many nodes into one vector; then shifts and masks bring
//! the same bit of those bytes into one plane.

use super::node::{NINES, NODE_BYTES, Node, TRIADS};
use super::plane::{Plane, array, vectorized};

/// A node's bits as planes. Row `n` starts with the eight bits of byte `n`; for the rows that are
/// triads, the ninth plane is digit 9. So `planes[triad][digit]` is where a triad may hold a digit.
pub type Planes<P> = [[P; 9]; NODE_BYTES];

/// One segment of every node. `stripe[byte][bit]` holds that byte of the lanes `bit`, `bit + 8`,
/// `bit + 16` and so on.
pub type Stripe<P> = [[P; 8]; 16];

/// Lanes whose bits lie in one segment of a plane.
const LANES_A_SEGMENT: usize = 128;

#[inline(never)]
pub fn to_planes<P: Plane>(nodes: &[Node], stripe: &mut Stripe<P>, planes: &mut Planes<P>) {
    let zero = stripe[0][0];
    vectorized!(zero, {
        let nodes = &nodes[..P::LANES];
        for column in 0..NODE_BYTES / 16 {
            for bit in 0..8 {
                let nodes = &nodes[bit..][..P::LANES - 7];
                let rows =
                    transpose_bytes(array![row => zero.gathered(#[inline(always)] |segment| {
                        nodes[LANES_A_SEGMENT * segment + 8 * row].0.as_chunks().0[column]
                    })]);
                for byte in 0..16 {
                    stripe[byte][bit] = rows[byte];
                }
            }
            for byte in 0..16 {
                planes[16 * column + byte][..8].copy_from_slice(&transpose_bits(stripe[byte]));
            }
        }
        for triad in 0..TRIADS {
            planes[triad][8] = planes[NINES + triad / 8][triad % 8];
        }
    })
}

#[inline(never)]
pub fn to_nodes<P: Plane>(planes: &mut Planes<P>, stripe: &mut Stripe<P>, nodes: &mut [Node]) {
    vectorized!(stripe[0][0], {
        let nodes = &mut nodes[..P::LANES];
        for triad in 0..TRIADS {
            planes[NINES + triad / 8][triad % 8] = planes[triad][8];
        }
        for column in 0..NODE_BYTES / 16 {
            for byte in 0..16 {
                stripe[byte] = transpose_bits(array![bit => planes[16 * column + byte][bit]]);
            }
            for bit in 0..8 {
                let rows = transpose_bytes(array![byte => stripe[byte][bit]]);
                let nodes = &mut nodes[bit..][..P::LANES - 7];
                for row in 0..16 {
                    rows[row].scatter(
                        #[inline(always)]
                        |segment, bytes| {
                            let lane = LANES_A_SEGMENT * segment + 8 * row;
                            nodes[lane].0.as_chunks_mut().0[column] = bytes;
                        },
                    );
                }
            }
        }
    })
}

/// Transposes the 16x16 matrix of bytes in each segment of the vectors.
#[inline(always)]
fn transpose_bytes<P: Plane>(rows: [P; 16]) -> [P; 16] {
    riffle(riffle(riffle(riffle(rows))))
}

/// Interleaves the first half of the rows with the second, as in shuffling cards.
#[inline(always)]
fn riffle<P: Plane>(rows: [P; 16]) -> [P; 16] {
    let mut riffled = rows;
    for row in 0..8 {
        (riffled[2 * row], riffled[2 * row + 1]) = rows[row].interleave(rows[row + 8]);
    }
    riffled
}

/// Transposes the 8x8 matrix of bits that each byte position forms across the vectors.
#[inline(always)]
fn transpose_bits<P: Plane>(mut rows: [P; 8]) -> [P; 8] {
    swap_corners(&mut rows, 1, 0x55);
    swap_corners(&mut rows, 2, 0x33);
    swap_corners(&mut rows, 4, 0x0f);
    rows
}

/// In every square of twice `size` bits, swaps the two corners that lie off the diagonal.
#[inline(always)]
fn swap_corners<P: Plane>(rows: &mut [P; 8], size: usize, left_columns: u8) {
    for pair in 0..4 {
        let upper = pair / size * 2 * size + pair % size;
        let shifted = rows[upper].shift_words_right(size as u32);
        let differing = (shifted ^ rows[upper + size]) & shifted.filled(left_columns);
        rows[upper + size] ^= differing;
        rows[upper] ^= differing.shift_words_left(size as u32);
    }
}
