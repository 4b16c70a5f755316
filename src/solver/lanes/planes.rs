//! The memory of a board, which holds nodes between rounds and planes during them.
//!
//! With 512 lanes either form fills a first-level cache, so they take turns in one place.
//!
//! ```text
//!            as planes                      as nodes
//! layer 0    bit 0 of a node's 64 bytes     free
//! layer 1    bit 1                          the first eighth of the lanes
//!   ...      ...                            ...
//! layer 8    digit 9 of the triads          the last eighth
//! ```
//!
//! So `planes[digit][triad]` is where a triad may hold a digit. Lane `n` of an eighth is byte `n`
//! of a plane, and the eighth's number is the bit.

use std::ops::{Index, IndexMut};

use super::node::{NODE_BYTES, Node};
use super::plane::Plane;

pub struct Planes<P>([Layer<P>; 9]);

#[derive(Clone, Copy)]
#[repr(C)]
struct Layer<P> {
    planes: [P; NODE_BYTES],
    /// Keeps a triad's nine planes from falling into one set of the cache, and aligns the layer.
    gap: Node,
}

impl<P: Plane> Planes<P> {
    pub fn new(none: P) -> Planes<P> {
        Planes([Layer { planes: [none; NODE_BYTES], gap: Node::DEAD }; 9])
    }

    /// A lane's node, between rounds.
    #[inline(always)]
    pub fn node(&mut self, lane: usize) -> &mut Node {
        &mut self.0[1 + lane / P::BYTES % 8].nodes()[lane % P::BYTES]
    }

    /// The bytes of an eighth of the nodes, and of the layer below, which they are transposed into.
    #[inline(always)]
    pub fn eighth(&mut self, number: usize) -> (&mut [u8], &mut [u8]) {
        let (below, above) = self.0.split_at_mut(number + 1);
        (above[0].bytes(), below[number].bytes())
    }

    /// Bit number `bit` of a node, counting from the start of `byte`.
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
