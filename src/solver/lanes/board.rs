//! The board, which runs a round: one step of the search for the node in every lane.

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

/// The guesses that a lane may make in one round of a dive. More would save transposes, but leave
/// finished lanes idle for longer.
const STEPS_PER_DIVE: usize = 3;
const SWEEPS_PER_DIVING_STEP: usize = 3;

/// Choosing a guess costs as much for one lane as for all. So guesses are chosen only when more
/// than one lane in this many has stalled. Until then, stalled lanes go through further rounds,
/// which leave them unchanged.
const LANES_PER_STALLED_LANE: usize = 32;

/// The lanes' nodes, and the planes in which they are worked on.
pub struct Board<P> {
    workspace: Box<Workspace<P>>,
    /// The number of sweeps in the next round, which [`Board::adapt_sweeps`] tunes.
    sweeps: usize,
}

struct Workspace<P> {
    planes: Planes<P>,
    sweeper: Sweeper<P>,
    chooser: Chooser<P>,
}

/// The state of the busy lanes after a round. A lane in none of the three sets is *unsettled*, and
/// needs another round.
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
    /// Converts the planes to sets, in which single lanes can be looked up quickly.
    #[inline(always)]
    pub fn as_sets(&self) -> Outcome<LaneSet> {
        let (dead, solved) = (LaneSet::of(self.dead), LaneSet::of(self.solved));
        Outcome { dead, solved, stalled: LaneSet::of(self.stalled) }
    }
}

impl<P: Plane> Board<P> {
    pub fn new(none: P) -> Board<P> {
        let workspace = Box::new(Workspace {
            planes: Planes::new(none),
            sweeper: Sweeper::new(none),
            chooser: Chooser::new(none),
        });
        Board { workspace, sweeps: 4 }
    }

    #[inline(always)]
    pub fn node(&mut self, lane: usize) -> &mut Node {
        self.workspace.planes.node(lane)
    }

    #[inline(always)]
    pub fn planes(&mut self) -> &mut Planes<P> {
        &mut self.workspace.planes
    }

    /// Runs one round on the nodes in lanes `0..lanes`.
    #[inline(always)]
    pub fn round(&mut self, lanes: usize) -> Outcome<P> {
        self.workspace.load_planes(lanes);
        let outcome = self.workspace.step(lanes, self.sweeps);
        to_nodes(&mut self.workspace.planes, lanes);
        self.adapt_sweeps(lanes - (outcome.dead | outcome.solved | outcome.stalled).count(), lanes);
        outcome
    }

    /// Runs a round of several steps in all lanes, in which each guess tries only its lowest digit.
    /// In the result, `stalled` marks the lanes that guessed at any step. Adds the number of
    /// guesses made to `guesses`.
    #[inline(always)]
    pub fn dive(&mut self, guesses: &mut u64) -> Outcome<P> {
        let none = self.workspace.planes[0][0].none();
        let mut outcome = Outcome { dead: none, solved: none, stalled: none };
        self.workspace.load_planes(P::LANES);
        for _ in 0..STEPS_PER_DIVE {
            let step = self.workspace.step(P::LANES, SWEEPS_PER_DIVING_STEP);
            keep_lowest_digits(&mut self.workspace.planes);
            *guesses += step.stalled.count() as u64;
            outcome = Outcome { stalled: outcome.stalled | step.stalled, ..step };
        }
        to_nodes(&mut self.workspace.planes, P::LANES);
        outcome
    }

    /// Adjusts the number of sweeps in a round, between three and six, by the share of lanes that
    /// the last round left unsettled. Too few sweeps waste time on transposing, and too many waste
    /// it on lanes that have already settled.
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

impl<P: Plane> Workspace<P> {
    /// Turns the first `lanes` nodes into planes of triads.
    #[inline(always)]
    fn load_planes(&mut self, lanes: usize) {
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
        if stalled.count() * LANES_PER_STALLED_LANE > lanes {
            self.chooser.choose_guesses(&mut self.planes, &self.sweeper.counts, stalled);
        } else {
            stalled = stalled.none();
        }
        Outcome { dead: busy & found.dead, solved: alive & !found.open, stalled }
    }
}
