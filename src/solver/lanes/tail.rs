//! The tail of a batch: fewer searches than lanes are left, so each spreads over several.
//!
//! Every round, a search deals the top nodes of its stack out to its lanes, and takes back what
//! becomes of them in the same order. The stack thus stays in depth-first order. A solution waits
//! there until all that lies above it is done, so the order of the solutions never depends on
//! the batch, the threads or the lane count.

use std::ops::ControlFlow;

use super::board::{Board, Outcome};
use super::node::Node;
use super::plane::Plane;
use super::search::{Found, Reporter, Search, Work};
use super::stack::Stack;

/// A node that is off its stack for a round.
enum Dealt {
    Lane(usize),
    /// A solution that is waiting its turn, by its index among those set aside.
    Aside(usize),
}

/// What the searches have dealt out for one round.
#[derive(Default)]
struct Deal {
    dealt: Vec<Dealt>,
    /// By search, where its part of `dealt` starts.
    starts: Vec<usize>,
    aside: Vec<Node>,
    lanes: usize,
}

/// Finishes the searches, all of whose open nodes are on their stacks.
#[inline(always)]
pub fn run<P: Plane>(
    board: &mut Board<P>,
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
        deal.deal(&mut searches, &mut board.nodes);
        let outcome = board.round(deal.lanes);
        for (search, &start) in searches.iter_mut().zip(&deal.starts).rev() {
            let dealt = &deal.dealt[start..];
            let mut hand = Hand { search, reporter, work, outcome };
            let _ = hand.take_back(dealt, &mut board.nodes, &deal.aside);
            deal.dealt.truncate(start);
        }
    }
}

impl Deal {
    #[inline(always)]
    fn deal(&mut self, searches: &mut [Search], nodes: &mut [Node]) {
        let share = fair_share(searches, nodes.len());
        self.starts.clear();
        self.aside.clear();
        self.lanes = 0;
        let mut waiting = searches.len();
        for search in searches {
            waiting -= 1;
            self.starts.push(self.dealt.len());
            let end = (self.lanes + share).min(nodes.len() - waiting);
            self.deal_from(&mut search.stack, &mut nodes[..end]);
        }
    }

    #[inline(always)]
    fn deal_from(&mut self, stack: &mut Stack, nodes: &mut [Node]) {
        while let Some(node) = nodes.get_mut(self.lanes)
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

/// The fewest lanes for each search that leave none idle, given that some need fewer.
/// Counting entries for nodes may put it a little high, which only favours the first searches.
fn fair_share(searches: &[Search], lanes: usize) -> usize {
    let used = |share: usize| searches.iter().map(|s| s.stack.entries().min(share)).sum::<usize>();
    let (mut too_few, mut enough) = (0, lanes);
    while enough - too_few > 1 {
        let share = too_few.midpoint(enough);
        *(if used(share) < lanes { &mut too_few } else { &mut enough }) = share;
    }
    enough
}

/// One search, as it takes its nodes back after a round.
struct Hand<'a, P, F> {
    search: &'a mut Search,
    reporter: &'a mut Reporter<F>,
    work: &'a mut Work,
    outcome: Outcome<P>,
}

impl<P: Plane, F: FnMut(Found) -> ControlFlow<()>> Hand<'_, P, F> {
    /// Breaks if the search has found all that is wanted. It leaves no solution on top of the
    /// stack, so the next deal fills a lane.
    #[inline(always)]
    fn take_back(
        &mut self,
        dealt: &[Dealt],
        nodes: &mut [Node],
        aside: &[Node],
    ) -> ControlFlow<()> {
        for dealt in dealt.iter().rev() {
            match *dealt {
                Dealt::Lane(lane) => self.take_back_lane(lane, &mut nodes[lane])?,
                Dealt::Aside(index) => self.search.stack.push(aside[index]),
            }
        }
        // Spending may drop a branch and uncover a solution, so it comes first.
        self.search.spend(dealt.len());
        while let Some(node) = self.search.stack.pop_solved() {
            self.reporter.report(self.outcome.dead, self.search, &node)?;
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn take_back_lane(&mut self, lane: usize, node: &mut Node) -> ControlFlow<()> {
        let Outcome { dead, solved, stalled } = self.outcome;
        if stalled.contains(lane) {
            self.search.guess(node, self.work);
        } else if dead.contains(lane) {
            return ControlFlow::Continue(());
        } else if solved.contains(lane) {
            if !self.reporter.in_order {
                return self.reporter.report(dead, self.search, node);
            }
            node.mark_solved();
            if self.search.solutions + 1 == self.reporter.limit {
                // What lies below comes after a solution that would be the last one wanted.
                self.search.stack.clear();
            }
        }
        self.search.stack.push(*node);
        ControlFlow::Continue(())
    }
}
