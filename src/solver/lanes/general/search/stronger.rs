//! Moves a large grid to stronger solvers when its search in the lanes makes no progress.
//!
//! The search restarts from the root with the solver in [`matching`](crate::solver::matching). If
//! that takes too long, it restarts once more with a SAT solver. Both skip the solutions that are
//! already known. If they find many solutions, the lanes take over again near the last one, since
//! the lanes list the rest faster.

use std::ops::ControlFlow::{self, Break, Continue};

use super::super::node::Slot;
use super::{Batch, Search, step_cost};
use crate::grid::Digits;
use crate::solver::matching::{Geometry, Matcher, OutOfBudget};
use crate::solver::sat::GridOracle;

/// Once this many solutions are known, a search returns to the lanes, or stays in them.
const MOST_SOLUTIONS: usize = 8;

/// A grid up to 16x16 leaves the lanes after this many nodes for each of its digits without finding
/// a solution: 128 nodes for 16x16.
const NODES_PER_DIGIT: u64 = 8;

/// The number of dead ends that such a grid must also have met. With fewer, its search is merely
/// deep, as in a nearly empty grid.
const MIN_DEAD_ENDS: usize = 4;

/// A 25x25 grid leaves the lanes after this many nodes, which is what an easy one needs. A round on
/// it takes as long as a dozen guesses by matchings, however few lanes are in use.
const NODES_FOR_25X25: u64 = 16;

/// The guesses that the search by matchings gets for each solution. They take about as long as the
/// SAT solver does on a hard puzzle.
const MOST_GUESSES: u64 = 300;

/// A guess by matchings takes about as long as this many nodes do in the lanes.
const NODES_PER_GUESS: u64 = 30;

/// A conflict of the SAT solver takes about as long as this many steps.
const STEPS_PER_CONFLICT: u64 = 500;

impl Batch<'_, '_> {
    /// Whether the search may still move to the stronger solvers. Unless SAT was requested, grids
    /// up to 9x9 stay in the lanes, which are fastest even on their hardest puzzles.
    #[inline]
    pub(super) fn may_leave_lanes(&self, search: &Search) -> bool {
        let wants_stronger = self.request.rules.shape.side() > 9 || self.request.prefers_sat;
        wants_stronger && !search.has_left_lanes && search.known.len() < MOST_SOLUTIONS
    }

    /// Whether the search should leave the lanes now.
    #[inline]
    pub(super) fn is_stuck(&self, search: &Search) -> bool {
        let shape = self.request.rules.shape;
        let patience = || NODES_PER_DIGIT * shape.side() as u64 * step_cost(shape);
        let has_tried_long_enough = || match shape.side() {
            ..=16 => search.dead_ends >= MIN_DEAD_ENDS && search.steps >= patience(),
            _ => search.steps >= NODES_FOR_25X25 * step_cost(shape),
        };
        self.may_leave_lanes(search) && (self.request.prefers_sat || has_tried_long_enough())
    }

    /// Restarts the search with the stronger solvers. Returns `Break` if they end it. Otherwise
    /// they have reached [`MOST_SOLUTIONS`], and the stack is ready for the lanes to go on.
    #[cold]
    pub(super) fn leave_lanes(&mut self, search: &mut Search) -> ControlFlow<()> {
        self.clear(search);
        let root = self.add_root(search.root);
        search.stack.push(root);
        search.has_left_lanes = true;
        let node = self.nodes.get(root);
        let allowed =
            Vec::from_iter((0..self.request.rules.shape.cells()).map(|cell| node.candidates(cell)));
        if !self.request.prefers_sat {
            self.by_matchings(search, &allowed)?;
        }
        if search.known.len() < MOST_SOLUTIONS {
            self.by_sat(search, &allowed)?;
        }
        self.rebuild_stack_towards(&search.known[MOST_SOLUTIONS - 1], &mut search.stack);
        Continue(())
    }

    /// Finds solutions by matchings until enough are known or the guesses run out. Returns `Break`
    /// if the search is over.
    fn by_matchings(&mut self, search: &mut Search, allowed: &[Digits]) -> ControlFlow<()> {
        let rules = self.request.rules;
        let mut matcher =
            Matcher::new(self.geometry.get_or_init(|| Geometry::new(rules)), |cell| allowed[cell]);
        let cost = NODES_PER_GUESS * step_cost(rules.shape);
        while search.known.len() < MOST_SOLUTIONS {
            let granted = MOST_GUESSES.min(self.steps_left(search) / cost);
            let mut left = granted;
            let found = matcher.take_solution(&mut left);
            self.work.guesses += granted - left;
            search.steps += (granted - left) * cost;
            match found {
                Ok(None) => return Break(()),
                Ok(Some(solution)) if search.known.contains(&solution) => {}
                Ok(Some(solution)) => {
                    search.known.push(solution.clone());
                    self.report_solution(search, solution)?;
                }
                Err(OutOfBudget) => break,
            }
        }
        Continue(())
    }

    /// Finds solutions with the SAT solver until enough are known. Returns `Break` if the search is
    /// over.
    fn by_sat(&mut self, search: &mut Search, allowed: &[Digits]) -> ControlFlow<()> {
        let mut oracle = GridOracle::new(self.request.rules, |cell| allowed[cell]);
        search.known.iter().for_each(|solution| oracle.rule_out(solution));
        while search.known.len() < MOST_SOLUTIONS {
            let conflicts = self.steps_left(search) / STEPS_PER_CONFLICT;
            let found = oracle.take_solution(conflicts, &mut self.work.guesses);
            self.results[search.root].gave_up = found.is_err();
            let Ok(Some(solution)) = found else { return Break(()) };
            search.known.push(solution.clone());
            self.report_solution(search, solution)?;
        }
        Continue(())
    }

    fn steps_left(&self, search: &Search) -> u64 {
        self.request.max_steps.saturating_sub(search.steps)
    }

    /// Builds the stack that the search would have if every guess had led straight to `solution`.
    /// Other solutions tend to lie near that one, so the lanes find them quickly from there.
    fn rebuild_stack_towards(&mut self, solution: &[u8], stack: &mut Vec<Slot>) {
        let slot = stack.pop().expect("the root is on the stack");
        for (cell, value) in solution.iter().enumerate() {
            if !self.nodes.get(slot).candidates(cell).is_power_of_two() {
                stack.push(self.nodes.split(slot, cell, 1 << (value - 1)));
            }
        }
        stack.push(slot);
    }
}
