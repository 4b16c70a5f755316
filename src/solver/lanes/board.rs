//! A round: one step for the node in every lane.

use super::choose::{Scratch, choose_guesses};
use super::guess::place_guesses;
use super::node::{NODE_BYTES, Node};
use super::plane::Plane;
use super::propagate::Sweeper;
use super::transpose::{Planes, Stripe, to_nodes, to_planes};

/// The lanes' nodes, and the planes in which they are worked on.
pub struct Board<P> {
    pub nodes: Vec<Node>,
    space: Box<Space<P>>,
    sweeps: usize,
}

struct Space<P> {
    planes: Planes<P>,
    sweeper: Sweeper<P>,
    stripe: Stripe<P>,
    choosing: Scratch<P>,
}

/// Where a round has left each busy lane. One in none of the three needs another round.
#[derive(Clone, Copy)]
pub struct Outcome<P> {
    /// The node has no solution.
    pub dead: P,
    /// The node is a solution.
    pub solved: P,
    /// Propagation finds no more, and the node has a guess of two digits or more.
    pub stalled: P,
}

impl<P: Plane> Board<P> {
    pub fn new(none: P) -> Board<P> {
        let space = Box::new(Space {
            planes: [[none; 9]; NODE_BYTES],
            sweeper: Sweeper::new(none),
            stripe: [[none; 8]; 16],
            choosing: Scratch::new(none),
        });
        Board { nodes: vec![Node::DEAD; P::LANES], space, sweeps: 4 }
    }

    /// Propagates in the first `lanes` nodes.
    #[inline(always)]
    pub fn round(&mut self, lanes: usize) -> Outcome<P> {
        let Space { planes, sweeper, stripe, choosing } = &mut *self.space;
        to_planes(&self.nodes, stripe, planes);
        place_guesses(planes);
        let found = sweeper.propagate(planes, self.sweeps);
        let busy = found.dead.lanes_below(lanes);
        let alive = busy & !found.dead;
        let stalled = alive & found.open & !found.changed;
        if stalled.count() > 0 {
            choose_guesses(planes, &sweeper.more_than, stalled, choosing);
        }
        to_nodes(planes, stripe, &mut self.nodes);
        self.adapt_sweeps((alive & found.open & found.changed).count(), lanes);
        Outcome { dead: busy & found.dead, solved: alive & !found.open, stalled }
    }

    /// Too few sweeps spend rounds on transposing; too many spend sweeps on settled lanes.
    /// The share of lanes that a round leaves unsettled steers them, from three to six.
    #[inline(always)]
    fn adapt_sweeps(&mut self, unsettled: usize, lanes: usize) {
        let keep_while_percent = match self.sweeps {
            3 => 0..22,
            4 => 9..30,
            5 => 17..33,
            _six => 25..101,
        };
        let percent = 100 * unsettled / lanes;
        self.sweeps += usize::from(percent >= keep_while_percent.end);
        self.sweeps -= usize::from(percent < keep_while_percent.start);
    }
}
