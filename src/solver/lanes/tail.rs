//! The tail of a batch: too few searches are left for the lanes, so each spreads over several.
//!
//! In every round, a search deals the top nodes of its stack out to its lanes, and pushes the
//! results back in their original order. The stack thus stays in depth-first order. A solution
//! waits on the stack until everything above it is finished, so the order of the solutions never
//! depends on the batch, the threads or the number of lanes.

use std::ops::ControlFlow;

use super::board::{Board, Outcome};
use super::lane_set::LaneSet;
use super::node::Node;
use super::plane::Plane;
use super::search::{Found, Reporter, Root, Search, Work};
use super::stack::Stack;

/// Where a node is kept while it is off its stack for a round.
enum Dealt {
    Lane(usize),
    /// A solution that is waiting to be reported needs no lane. This is its index in `Deal::aside`.
    Aside(usize),
}

/// What the searches have dealt out for one round.
#[derive(Default)]
struct Deal {
    dealt: Vec<Dealt>,
    /// For each search, the index at which its part of `dealt` starts.
    starts: Vec<usize>,
    aside: Vec<Node>,
    /// The number of lanes filled so far.
    lanes: usize,
}

/// Runs the searches to their end. All their unfinished nodes must be on their stacks.
#[inline(always)]
pub fn run<P: Plane>(
    none: P,
    board: &mut Board<P>,
    roots: &[impl Root],
    mut searches: Vec<Search>,
    reporter: &mut Reporter<impl FnMut(Found) -> ControlFlow<()>>,
    work: &mut Work,
) {
    let mut deal = Deal::default();
    loop {
        searches.retain(|search| search.stack.entries() > 0);
        if searches.is_empty() {
            return;
        }
        deal.deal(&mut searches, board);
        let outcome = board.round(deal.lanes).as_sets();
        for (search, &start) in searches.iter_mut().zip(&deal.starts).rev() {
            let dealt = &deal.dealt[start..];
            let mut hand = Hand { none, roots, search, reporter, work, outcome: &outcome };
            let _ = hand.take_back(dealt, board, &deal.aside);
            deal.dealt.truncate(start);
        }
    }
}

impl Deal {
    /// Fills the lanes from the searches' stacks, and leaves at least one lane for every search.
    #[inline(always)]
    fn deal<P: Plane>(&mut self, searches: &mut [Search], board: &mut Board<P>) {
        let share = fair_share(searches, P::LANES);
        self.starts.clear();
        self.aside.clear();
        self.lanes = 0;
        let mut waiting = searches.len();
        for search in searches {
            waiting -= 1;
            self.starts.push(self.dealt.len());
            let end = (self.lanes + share).min(P::LANES - waiting);
            self.deal_from(&mut search.stack, board, end);
        }
    }

    /// Deals nodes from one stack until it is empty or the lanes below `end` are filled.
    #[inline(always)]
    fn deal_from<P: Plane>(&mut self, stack: &mut Stack, board: &mut Board<P>, end: usize) {
        while self.lanes < end
            && let node = board.node(self.lanes)
            && stack.pop_into(node)
        {
            if node.is_marked_solved() {
                self.dealt.push(Dealt::Aside(self.aside.len()));
                self.aside.push(*node);
            } else {
                self.dealt.push(Dealt::Lane(self.lanes));
                self.lanes += 1;
            }
        }
    }
}

/// Returns the smallest limit on each search's lanes that leaves no lane idle, given that some
/// searches need fewer. It counts stack entries rather than nodes, so the limit may be a little
/// high, which only favours the first searches.
fn fair_share(searches: &[Search], lanes: usize) -> usize {
    let mut share = 1;
    loop {
        let entries = || searches.iter().map(|search| search.stack.entries());
        let used: usize = entries().map(|entries| entries.min(share)).sum();
        let wanting_more = entries().filter(|&entries| entries > share).count();
        match wanting_more {
            _ if used >= lanes => return share,
            0 => return lanes,
            _ => share += (lanes - used).div_ceil(wanting_more),
        }
    }
}

/// One search, as it takes its nodes back after a round.
struct Hand<'a, P, R, F> {
    roots: &'a [R],
    search: &'a mut Search,
    reporter: &'a mut Reporter<F>,
    work: &'a mut Work,
    outcome: &'a Outcome<LaneSet>,
    none: P,
}

impl<P: Plane, R: Root, F: FnMut(Found) -> ControlFlow<()>> Hand<'_, P, R, F> {
    /// Pushes the dealt nodes back on the stack, and reports the solutions whose turn has come.
    /// Returns `Break` if the search has found all that are wanted.
    ///
    /// No solution is left on top of the stack, so the next deal fills at least one lane.
    #[inline(always)]
    fn take_back(
        &mut self,
        dealt: &[Dealt],
        board: &mut Board<P>,
        aside: &[Node],
    ) -> ControlFlow<()> {
        for dealt in dealt.iter().rev() {
            match *dealt {
                Dealt::Lane(lane) => self.take_back_lane(lane, board.node(lane))?,
                Dealt::Aside(index) => {
                    self.search.stack.push(&aside[index]);
                }
            }
        }
        // `spend` may drop a dead branch and uncover a solution, so it must come first.
        self.search.spend(dealt.len());
        while let Some(node) = self.search.stack.pop_solved() {
            self.reporter.report(self.none, self.search, &node)?;
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn take_back_lane(&mut self, lane: usize, node: &mut Node) -> ControlFlow<()> {
        let Outcome { dead, solved, stalled } = self.outcome;
        if solved.contains(lane) {
            if !self.reporter.in_order {
                return self.reporter.report(self.none, self.search, node);
            }
            node.mark_solved();
            if self.search.solutions + 1 == self.reporter.limit {
                // This solution or an earlier one is the last that is wanted, and everything on the
                // stack so far comes after it.
                self.search.stack.clear();
            }
        }
        // Which lanes died or stalled is unpredictable, so this code avoids branching on it. A
        // stalled node is pushed with all the digits of its guess, and is split when it is next
        // dealt.
        self.search.count_guess(stalled.contains(lane), self.work);
        if stalled.contains(lane) {
            R::note_guess(self.roots, self.search.root);
        }
        self.search.stack.push_if(!dead.contains(lane), node);
        ControlFlow::Continue(())
    }
}
