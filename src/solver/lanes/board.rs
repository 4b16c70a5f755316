//! A round: one step for the node in every lane.

use super::choose::Chooser;
use super::clues::place_clues;
use super::guess::{keep_lowest_digits, place_guesses};
use super::lane_set::{LaneSet, first_lanes};
use super::node::Node;
use super::plane::Plane;
use super::planes::Planes;
use super::propagate::Sweeper;
use super::transpose::{to_nodes, to_planes};
use crate::executor::cancel::checkpoint;

/// More steps would save transposes, but leave finished lanes idle for longer.
const STEPS_A_DIVE: usize = 3;
const SWEEPS_A_DIVING_STEP: usize = 3;

/// Choosing costs the same for one lane as for all. So until one lane in this many has stalled,
/// those that have wait for another round, which leaves them as they are.
const LANES_FOR_A_GUESS: usize = 32;

/// The lanes' nodes, and the planes in which they are worked on.
pub struct Board<P> {
    space: Box<Space<P>>,
    sweeps: usize,
}

struct Space<P> {
    planes: Planes<P>,
    sweeper: Sweeper<P>,
    chooser: Chooser<P>,
}

/// Where a round has left each busy lane. One in none of the three needs another round.
#[derive(Clone, Copy)]
pub struct Outcome<Lanes> {
    /// The node has no solution.
    pub dead: Lanes,
    /// The node is a solution.
    pub solved: Lanes,
    /// Propagation finds no more, and the node has a guess of two digits or more.
    pub stalled: Lanes,
}

impl<P: Plane> Outcome<P> {
    /// The same, for looking lanes up one by one.
    #[inline(always)]
    pub fn as_sets(&self) -> Outcome<LaneSet> {
        let (dead, solved) = (LaneSet::of(self.dead), LaneSet::of(self.solved));
        Outcome { dead, solved, stalled: LaneSet::of(self.stalled) }
    }
}

impl<P: Plane> Board<P> {
    pub fn new(none: P) -> Board<P> {
        let space = Box::new(Space {
            planes: Planes::new(none),
            sweeper: Sweeper::new(none),
            chooser: Chooser::new(none),
        });
        Board { space, sweeps: 4 }
    }

    #[inline(always)]
    pub fn node(&mut self, lane: usize) -> &mut Node {
        self.space.planes.node(lane)
    }

    #[inline(always)]
    pub fn planes(&mut self) -> &mut Planes<P> {
        &mut self.space.planes
    }

    /// Propagates in the first `lanes` nodes.
    #[inline(always)]
    pub fn round(&mut self, lanes: usize) -> Outcome<P> {
        self.space.open(lanes);
        let outcome = self.space.step(lanes, self.sweeps);
        to_nodes(&mut self.space.planes, lanes);
        self.adapt_sweeps(lanes - (outcome.dead | outcome.solved | outcome.stalled).count(), lanes);
        outcome
    }

    /// A round of several steps in all lanes, in which a guess keeps only its lowest digit. The
    /// lanes that count as stalled are those that guessed at any step.
    #[inline(always)]
    pub fn dive(&mut self, guesses: &mut u64) -> Outcome<P> {
        let none = self.space.planes[0][0].none();
        let mut outcome = Outcome { dead: none, solved: none, stalled: none };
        self.space.open(P::LANES);
        for _ in 0..STEPS_A_DIVE {
            let step = self.space.step(P::LANES, SWEEPS_A_DIVING_STEP);
            keep_lowest_digits(&mut self.space.planes);
            *guesses += step.stalled.count() as u64;
            outcome = Outcome { stalled: outcome.stalled | step.stalled, ..step };
        }
        to_nodes(&mut self.space.planes, P::LANES);
        outcome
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

impl<P: Plane> Space<P> {
    /// Turns the first `lanes` nodes into planes of triads.
    #[inline(always)]
    fn open(&mut self, lanes: usize) {
        checkpoint();
        to_planes(&mut self.planes, lanes);
        place_clues(&mut self.planes, &mut self.sweeper.cells);
    }

    /// Places the guesses, propagates, and chooses new guesses.
    #[inline(always)]
    fn step(&mut self, lanes: usize, sweeps: usize) -> Outcome<P> {
        place_guesses(&mut self.planes);
        let found = self.sweeper.propagate(&mut self.planes, sweeps);
        let busy = first_lanes(found.dead, lanes);
        let alive = busy & !found.dead;
        let mut stalled = alive & found.open & !found.changed;
        if stalled.count() * LANES_FOR_A_GUESS > lanes {
            self.chooser.choose_guesses(&mut self.planes, &self.sweeper.counts, stalled);
        } else {
            stalled = stalled.none();
        }
        Outcome { dead: busy & found.dead, solved: alive & !found.open, stalled }
    }
}
