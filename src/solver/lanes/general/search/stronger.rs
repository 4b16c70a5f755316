//! What becomes of a large grid that gets nowhere in the lanes.
//!
//! It begins again with a search by matchings, and if that takes long, once more with a SAT solver.
//! Each passes over the solutions that are already known. If they find many, the lanes go on from
//! the last, since they list the rest faster.

use std::ops::ControlFlow::{self, Break, Continue};

use super::super::node::Slot;
use super::{Batch, Search, step_cost};
use crate::grid::Digits;
use crate::solver::matching::{Geometry, Matcher, OutOfBudget};
use crate::solver::sat::GridOracle;

/// How many solutions are found outside the lanes at most.
const MOST_SOLUTIONS: usize = 8;

/// The nodes without a solution after which a grid leaves the lanes, for each of its digits.
const NODES_A_DIGIT: u64 = 8;

/// A search with fewer is merely on a long way down, as in a nearly empty grid.
const DEAD_ENDS: usize = 4;

/// A round on a 25x25 grid takes as long as a dozen guesses by matchings, however few lanes are in
/// use. So such a grid stays only for the nodes that an easy one needs.
const NODES_OF_25: u64 = 16;

/// The guesses by matchings that take about as long as the SAT solver does on a hard puzzle.
const MOST_GUESSES: u64 = 300;

/// Such a guess takes about as long as this many nodes do in the lanes.
const NODES_A_GUESS: u64 = 30;

/// A conflict of the SAT solver takes about as long as this many steps.
const STEPS_A_CONFLICT: u64 = 500;

impl Batch<'_, '_> {
    /// Small grids stay in the lanes, which are the fastest even on their hardest puzzles.
    #[inline]
    pub(super) fn may_leave_lanes(&self, search: &Search) -> bool {
        (self.request.rules.shape.side() > 9 || self.request.prefers_sat)
            && !search.has_left_lanes
            && search.known.len() < MOST_SOLUTIONS
    }

    #[inline]
    pub(super) fn is_stuck(&self, search: &Search) -> bool {
        let shape = self.request.rules.shape;
        let patience = || NODES_A_DIGIT * shape.side() as u64 * step_cost(shape);
        let is_lost = || match shape.side() {
            ..=16 => search.dead_ends >= DEAD_ENDS && search.steps >= patience(),
            _ => search.steps >= NODES_OF_25 * step_cost(shape),
        };
        self.may_leave_lanes(search) && (self.request.prefers_sat || is_lost())
    }

    #[cold]
    pub(super) fn leave_lanes(&mut self, search: &mut Search) -> ControlFlow<()> {
        self.clear(search);
        let root = self.add_root(search.root);
        search.stack.push(root);
        search.has_left_lanes = true;
        let node = self.nodes.get(root);
        let allowed =
            Vec::from_iter((0..self.request.rules.shape.cells()).map(|it| node.candidates(it)));
        if !self.request.prefers_sat {
            self.by_matchings(search, &allowed)?;
        }
        if search.known.len() < MOST_SOLUTIONS {
            self.by_sat(search, &allowed)?;
        }
        self.stack_the_way_to(&search.known[MOST_SOLUTIONS - 1], &mut search.stack);
        Continue(())
    }

    /// Breaks if the search is over.
    fn by_matchings(&mut self, search: &mut Search, allowed: &[Digits]) -> ControlFlow<()> {
        let rules = self.request.rules;
        let mut matcher =
            Matcher::new(self.geometry.get_or_init(|| Geometry::new(rules)), |it| allowed[it]);
        let cost = NODES_A_GUESS * step_cost(rules.shape);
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

    /// Breaks if the search is over.
    fn by_sat(&mut self, search: &mut Search, allowed: &[Digits]) -> ControlFlow<()> {
        let mut oracle = GridOracle::new(self.request.rules, |cell| allowed[cell]);
        search.known.iter().for_each(|solution| oracle.rule_out(solution));
        while search.known.len() < MOST_SOLUTIONS {
            let conflicts = self.steps_left(search) / STEPS_A_CONFLICT;
            let found = oracle.take_solution(conflicts, &mut self.work.guesses);
            self.endings[search.root].gave_up = found.is_err();
            let Ok(Some(solution)) = found else { return Break(()) };
            search.known.push(solution.clone());
            self.report_solution(search, solution)?;
        }
        Continue(())
    }

    fn steps_left(&self, search: &Search) -> u64 {
        self.request.max_steps.saturating_sub(search.steps)
    }

    /// Splits the root as if every guess had been right for `solution`. Others lie near it.
    fn stack_the_way_to(&mut self, solution: &[u8], stack: &mut Vec<Slot>) {
        let slot = stack.pop().expect("the root is on the stack");
        for (cell, value) in solution.iter().enumerate() {
            if !self.nodes.get(slot).candidates(cell).is_power_of_two() {
                stack.push(self.nodes.split(slot, cell, 1 << (value - 1)));
            }
        }
        stack.push(slot);
    }
}
