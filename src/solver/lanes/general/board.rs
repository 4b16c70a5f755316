//! The general engine's board, which runs a round: one step of the search for the node in every
//! lane.

use super::super::plane::{Plane, vectorized};
use super::super::transpose::{transpose_bits, transpose_bytes};
use super::choose::Chooser;
use super::node::{CELL_BITS, DEAD, Nodes, REPORT_BITS, SOLVED, STALLED, Slot, node_bytes};
use super::sweep::Sweeper;
use crate::grid::Rules;
use crate::solver::backend::{Backend, with_backend};

/// The maximum number of lanes. Wider planes of a large grid would not fit in the cache.
pub const MOST_LANES: usize = 256;

/// A board on any back end. The result of a round for one node never depends on the other nodes.
pub trait Board {
    fn lanes(&self) -> usize;

    /// Propagates in the nodes at `slots`, one in each lane, and writes each node's report.
    fn round(&mut self, nodes: &mut Nodes, slots: &[Slot]);
}

pub fn board(backend: Backend, rules: Rules) -> Box<dyn Board> {
    // Other grids get at most `MOST_LANES` lanes, so AVX-512 always runs them at its narrow width.
    let backend = match backend.with_width() {
        Backend::Avx512Wide => Backend::Avx512Narrow,
        narrow_enough => narrow_enough,
    };
    with_backend!(backend, none => board_on(none, rules))
}

fn board_on<P: Plane + 'static>(none: P, rules: Rules) -> Box<dyn Board> {
    // The condition is a constant, which keeps the engine from being compiled for wider planes.
    if const { P::LANES > MOST_LANES } {
        unreachable!("AVX-512 has narrow planes too");
    }
    let planes = vec![none; 8 * node_bytes(rules.shape)];
    Box::new(Planes {
        planes,
        sweeper: Sweeper::new(none, rules),
        chooser: Chooser::new(none, rules),
    })
}

struct Planes<P> {
    /// One plane for each bit of a node.
    planes: Vec<P>,
    sweeper: Sweeper<P>,
    chooser: Chooser<P>,
}

impl<P: Plane> Board for Planes<P> {
    fn lanes(&self) -> usize {
        P::LANES
    }

    fn round(&mut self, nodes: &mut Nodes, slots: &[Slot]) {
        let mut lanes = [Nodes::IDLE; MOST_LANES];
        lanes[..slots.len()].copy_from_slice(slots);
        let lanes = &lanes[..slots.len().next_multiple_of(P::BYTES)];
        to_planes(&nodes.bytes, lanes, &mut self.planes);
        self.step();
        to_nodes(&mut self.planes, lanes, &mut nodes.bytes);
    }
}

impl<P: Plane> Planes<P> {
    fn step(&mut self) {
        let (cells, report) =
            self.planes.split_last_chunk_mut::<REPORT_BITS>().expect("a node has a report");
        vectorized!(cells[0], {
            let found = self.sweeper.propagate(cells);
            let stalled = found.open & !found.changed & !found.dead;
            (report[DEAD], report[SOLVED], report[STALLED]) = (found.dead, !found.open, stalled);
            if stalled.count() > 0 {
                report[..CELL_BITS].copy_from_slice(&self.chooser.choose(cells));
            }
        })
    }
}

/// Transposes the nodes at `lanes` into planes. It takes sixteen bytes of every node at a time, in
/// the same two steps as the classic engine's transpose.
#[inline(never)]
fn to_planes<P: Plane>(nodes: &[u8], lanes: &[Slot], planes: &mut [P]) {
    let (any, segments) = (planes[0], nodes.as_chunks::<16>().0);
    vectorized!(any, {
        for (column, planes) in
            planes.as_chunks_mut::<8>().0.as_chunks_mut::<16>().0.iter_mut().enumerate()
        {
            for (eighth, slots) in lanes.chunks_exact(P::BYTES).enumerate().take(8) {
                transpose_bytes(
                    #[inline(always)]
                    |row| {
                        any.gathered(
                            #[inline(always)]
                            |segment| segments[slots[16 * segment + row] / 16 + column],
                        )
                    },
                    #[inline(always)]
                    |row, bytes| planes[row][eighth] = bytes,
                );
            }
            for byte in planes {
                *byte = transpose_bits(*byte);
            }
        }
    })
}

/// Undoes [`to_planes`].
#[inline(never)]
fn to_nodes<P: Plane>(planes: &mut [P], lanes: &[Slot], nodes: &mut [u8]) {
    let segments = nodes.as_chunks_mut::<16>().0;
    vectorized!(planes[0], {
        for (column, planes) in
            planes.as_chunks_mut::<8>().0.as_chunks_mut::<16>().0.iter_mut().enumerate()
        {
            for byte in planes.iter_mut() {
                *byte = transpose_bits(*byte);
            }
            for (eighth, slots) in lanes.chunks_exact(P::BYTES).enumerate().take(8) {
                transpose_bytes(
                    #[inline(always)]
                    |row| planes[row][eighth],
                    #[inline(always)]
                    |row, bytes| {
                        bytes.scatter(
                            #[inline(always)]
                            |segment, bytes| {
                                segments[slots[16 * segment + row] / 16 + column] = bytes;
                            },
                        )
                    },
                );
            }
        }
    })
}
