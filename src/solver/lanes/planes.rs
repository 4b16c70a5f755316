//! The memory of a board, which holds nodes between rounds and planes during them.
//!
//! With 512 lanes, either form alone fills a first-level cache, so the two share the same memory.
//!
//! ```text
//!            as planes                      as nodes
//! layer 0    bit 0 of a node's 64 bytes     free
//! layer 1    bit 1                          the first eighth of the lanes
//!   ...      ...                            ...
//! layer 8    digit 9 of the triads          the last eighth
//! ```
//!
//! So `planes[digit][triad]` marks the lanes in which the triad may hold the digit. The lanes are
//! divided into eight equal groups, called *eighths*. Lane `n` of eighth `e` is bit `e` of byte `n`
//! of a plane.

use std::ops::{Index, IndexMut};

use super::node::{NODE_BYTES, Node};
use super::plane::Plane;

pub struct Planes<P>([Layer<P>; 9]);

#[derive(Clone, Copy)]
#[repr(C)]
struct Layer<P> {
    planes: [P; NODE_BYTES],
    /// Padding that aligns the layer, and keeps a triad's nine planes out of the same cache set.
    gap: Node,
}

impl<P: Plane> Planes<P> {
    pub fn new(none: P) -> Planes<P> {
        Planes([Layer { planes: [none; NODE_BYTES], gap: Node::DEAD }; 9])
    }

    /// Returns a lane's node. It is valid only between rounds.
    #[inline(always)]
    pub fn node(&mut self, lane: usize) -> &mut Node {
        &mut self.0[1 + lane / P::BYTES % 8].nodes()[lane % P::BYTES]
    }

    /// Returns the bytes of one eighth of the nodes, and the bytes of the preceding layer, into
    /// which they are transposed.
    #[inline(always)]
    pub fn eighth(&mut self, number: usize) -> (&mut [u8], &mut [u8]) {
        let (below, above) = self.0.split_at_mut(number + 1);
        (above[0].bytes(), below[number].bytes())
    }

    /// Returns the plane for one bit of a node. `bit` counts from the start of `byte`, and may be 8
    /// or more.
    #[inline(always)]
    pub fn bit(&mut self, byte: usize, bit: usize) -> &mut P {
        &mut self[bit % 8][byte + bit / 8]
    }
}

impl<P: Plane> Layer<P> {
    #[inline(always)]
    fn nodes(&mut self) -> &mut [Node] {
        const { assert!(size_of::<P>() == P::BYTES) };
        // SAFETY: The planes start the layer, which is aligned as a node is, and have as many bytes
        // as these nodes. Any bytes make a node or a plane, and neither has padding.
        unsafe { std::slice::from_raw_parts_mut(self.planes.as_mut_ptr().cast(), P::BYTES) }
    }

    #[inline(always)]
    fn bytes(&mut self) -> &mut [u8] {
        let nodes = self.nodes();
        // SAFETY: A node is an array of bytes with no padding, and any bytes make one.
        unsafe { std::slice::from_raw_parts_mut(nodes.as_mut_ptr().cast(), size_of_val(nodes)) }
    }
}

impl<P> Index<usize> for Planes<P> {
    type Output = [P; NODE_BYTES];

    #[inline(always)]
    fn index(&self, layer: usize) -> &[P; NODE_BYTES] {
        &self.0[layer].planes
    }
}

impl<P> IndexMut<usize> for Planes<P> {
    #[inline(always)]
    fn index_mut(&mut self, layer: usize) -> &mut [P; NODE_BYTES] {
        &mut self.0[layer].planes
    }
}
