//! Runs the searches of a batch, and decides which of their nodes get a lane.
//!
//! A search works on the top `width` nodes of its stack, and then replaces them with the results.
//! Its width depends only on its own history, and it waits if too few lanes are free. So what it
//! finds, and when it gives up, depend on its puzzle alone, not on the batch or the back end.

mod stronger;

use std::cell::OnceCell;
use std::ops::ControlFlow;

use super::board::{MOST_LANES, board};
use super::node::{Node, Nodes, Outcome, Slot, node_bytes};
use crate::executor::cancel::checkpoint;
use crate::grid::{Rules, Shape, Values};
use crate::solver::matching::Geometry;
use crate::solver::{Backend, Work};

/// Once a search's stack takes this many bytes, the search uses only one lane, so that the stack
/// soon stops growing.
const MAX_WIDE_STACK_BYTES: usize = 8 << 20;

/// The settings that all searches of a batch share.
#[derive(Clone, Copy)]
pub struct Request {
    pub backend: Backend,
    pub rules: Rules,
    /// How many solutions to find at most.
    pub limit: u64,
    /// The steps that a search may take to find its next solution, or to prove that there is none.
    pub max_steps: u64,
    /// Whether a root that its first round does not settle goes straight to the SAT solver.
    pub prefers_sat: bool,
}

/// How the search of one root has ended.
#[derive(Clone, Copy, Default)]
pub struct RootResult {
    pub solutions: u64,
    pub gave_up: bool,
}

impl RootResult {
    /// The number of solutions, unless the search gave up.
    pub fn count(self) -> Option<u64> {
        (!self.gave_up).then_some(self.solutions)
    }
}

/// A function that writes the root with the given index into a node.
type Roots<'a> = &'a dyn Fn(usize, &mut Node);

/// A function that receives a root's index and one of its solutions. Returning `Break` ends the
/// search of that root only.
type Report<'a> = &'a mut dyn FnMut(usize, Values) -> ControlFlow<()>;

/// Searches `count` roots. Without a `report`, solutions are only counted.
pub fn search<'a>(
    request: Request,
    count: usize,
    roots: Roots<'a>,
    report: Option<Report<'a>>,
) -> (Vec<RootResult>, Work) {
    let (shape, results) = (request.rules.shape, vec![RootResult::default(); count]);
    let (nodes, work) = (Nodes::new(shape), Work::default());
    let geometry = &OnceCell::new();
    let mut batch =
        Batch { request, geometry, roots, report, nodes, results, work, settled: Vec::new() };
    if request.limit > 0 && count > 0 {
        batch.run();
    }
    (batch.results, batch.work)
}

struct Batch<'a, 'g> {
    request: Request,
    /// The tables for the search by matchings, built when a search first leaves the lanes.
    geometry: &'g OnceCell<Geometry>,
    roots: Roots<'a>,
    report: Option<Report<'a>>,
    nodes: Nodes,
    results: Vec<RootResult>,
    work: Work,
    /// A reused buffer for the nodes that [`Batch::settle_many`] takes off a stack.
    settled: Vec<Slot>,
}

#[derive(Default)]
struct Search {
    root: usize,
    stack: Vec<Slot>,
    /// How many nodes at the top of the stack are being worked on.
    width: usize,
    /// How many of those nodes have not had a lane yet.
    waiting: usize,
    /// The number of nodes that turned out dead or solved.
    dead_ends: usize,
    has_guessed: bool,
    /// The steps taken since the last solution; see [`step_cost`].
    steps: u64,
    has_left_lanes: bool,
    /// The solutions already reported, which must be skipped after the search restarts from its
    /// root. They are recorded only while a restart is possible, and during one.
    known: Vec<Values>,
}

impl Batch<'_, '_> {
    fn run(&mut self) {
        let mut board = board(self.request.backend, self.request.rules);
        let (lanes, at_once) = (board.lanes(), searches_at_once(self.request.rules.shape));
        let (mut searches, mut oldest_first) = (Vec::<Search>::new(), Vec::<usize>::new());
        searches.resize_with(at_once.min(self.results.len()), Search::default);
        let mut idle: Vec<usize> = (0..searches.len()).collect();
        let (mut roots, mut slots) = (0..self.results.len(), Vec::new());
        while !(roots.is_empty() && oldest_first.is_empty()) {
            checkpoint();
            slots.clear();
            oldest_first.iter().for_each(|&index| searches[index].deal(&mut slots, lanes));
            let (first_root, dealt) = (roots.start, slots.len());
            for root in roots.by_ref().take(idle.len().min(lanes - dealt)) {
                slots.push(self.add_root(root));
            }
            board.round(&mut self.nodes, &slots);
            // Most roots are settled by their first round, and never need a search.
            for (root, &slot) in (first_root..).zip(&slots[dealt..]) {
                if !self.end_at_once(root, slot) {
                    let index = idle.pop().expect("there is a search for each root");
                    searches[index].start(root, slot);
                    oldest_first.push(index);
                }
            }
            oldest_first.retain(|&index| {
                let search = &mut searches[index];
                let is_over = search.waiting == 0 && self.advance(search).is_break();
                if is_over {
                    self.clear(search);
                    idle.push(index);
                }
                !is_over
            });
        }
    }

    #[inline]
    fn add_root(&mut self, root: usize) -> Slot {
        let slot = self.nodes.add();
        (self.roots)(root, &mut self.nodes.get(slot));
        slot
    }

    /// Finishes a root if its first round left it dead or solved. Returns whether it did.
    #[inline]
    fn end_at_once(&mut self, root: usize, slot: Slot) -> bool {
        match self.nodes.get(slot).outcome() {
            Outcome::Stalled(_) | Outcome::Unsettled => return false,
            Outcome::Dead => {}
            Outcome::Solved => {
                self.results[root].solutions = 1;
                if let Some(report) = &mut self.report {
                    let _ = report(root, self.nodes.get(slot).values());
                }
            }
        }
        self.nodes.remove(slot);
        true
    }

    #[inline]
    fn clear(&mut self, search: &mut Search) {
        while let Some(slot) = search.stack.pop() {
            self.nodes.remove(slot);
        }
    }

    /// Handles the outcomes of a search's top nodes, and decides how many to work on next. Returns
    /// `Break` if the search is over.
    #[inline]
    fn advance(&mut self, search: &mut Search) -> ControlFlow<()> {
        search.steps += search.width as u64 * step_cost(self.request.rules.shape);
        if search.width == 1 {
            let slot = search.stack.pop().expect("a search has nodes");
            self.settle(search, slot)?;
        } else {
            self.settle_many(search)?;
        }
        if !search.stack.is_empty() && self.is_stuck(search) {
            self.leave_lanes(search)?;
        }
        if search.stack.is_empty() || search.steps >= self.request.max_steps {
            self.results[search.root].gave_up = !search.stack.is_empty();
            return ControlFlow::Break(());
        }
        search.width = search.next_width(self.request.rules.shape);
        search.waiting = search.width;
        ControlFlow::Continue(())
    }

    fn settle_many(&mut self, search: &mut Search) -> ControlFlow<()> {
        let mut settled = std::mem::take(&mut self.settled);
        settled.extend(search.stack.drain(search.stack.len() - search.width..));
        let mut rest = settled.drain(..);
        let flow = rest.try_for_each(|slot| self.settle(search, slot));
        search.stack.extend(rest);
        self.settled = settled;
        flow
    }

    /// Acts on the outcome of a node that is off its stack: pushes it back, branches on it, or
    /// frees it.
    #[inline(always)]
    fn settle(&mut self, search: &mut Search, slot: Slot) -> ControlFlow<()> {
        match self.nodes.get(slot).outcome() {
            Outcome::Unsettled => search.stack.push(slot),
            Outcome::Stalled(cell) => {
                let digits = self.nodes.get(slot).candidates(cell);
                search.stack.push(self.nodes.split(slot, cell, digits & digits.wrapping_neg()));
                search.stack.push(slot);
                self.work.guesses += 1;
                self.work.guessed_puzzles += u64::from(!search.has_guessed);
                search.has_guessed = true;
            }
            Outcome::Dead => {
                self.nodes.remove(slot);
                search.dead_ends += 1;
            }
            Outcome::Solved => {
                self.nodes.remove(slot);
                search.dead_ends += 1;
                return self.take_solution(search, slot);
            }
        }
        ControlFlow::Continue(())
    }

    /// Counts and reports the solution at `slot`, unless it was already reported before a restart.
    #[inline]
    fn take_solution(&mut self, search: &mut Search, slot: Slot) -> ControlFlow<()> {
        let may_restart = self.may_leave_lanes(search);
        if self.report.is_none() && !may_restart && search.known.is_empty() {
            return self.count_solution(search);
        }
        let values = self.nodes.get(slot).values();
        if search.known.contains(&values) {
            return ControlFlow::Continue(());
        } else if may_restart {
            search.known.push(values.clone());
        }
        self.report_solution(search, values)
    }

    fn report_solution(&mut self, search: &mut Search, values: Values) -> ControlFlow<()> {
        let counted = self.count_solution(search);
        self.report
            .as_mut()
            .map_or(ControlFlow::Continue(()), |report| report(search.root, values))?;
        counted
    }

    #[inline]
    fn count_solution(&mut self, search: &mut Search) -> ControlFlow<()> {
        let solutions = &mut self.results[search.root].solutions;
        (search.steps, *solutions) = (0, *solutions + 1);
        if *solutions < self.request.limit {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}

impl Search {
    /// Starts the search of a root that has had its first round.
    #[inline]
    fn start(&mut self, root: usize, slot: Slot) {
        self.stack.push(slot);
        self.known.clear();
        (self.root, self.width, self.waiting, self.dead_ends, self.steps) = (root, 1, 0, 0, 0);
        (self.has_guessed, self.has_left_lanes) = (false, false);
    }

    /// Appends the search's waiting nodes to `slots`, for as long as lanes are free.
    #[inline]
    fn deal(&mut self, slots: &mut Vec<Slot>, lanes: usize) {
        while self.waiting > 0 && slots.len() < lanes {
            slots.push(self.stack[self.stack.len() - self.waiting]);
            self.waiting -= 1;
        }
    }

    /// Returns how many nodes to work on next, which grows with the number of dead ends. A search
    /// that goes straight to a solution would waste extra lanes, while one that backtracks a lot
    /// will need most nodes of its stack anyway.
    #[inline]
    fn next_width(&self, shape: Shape) -> usize {
        let has_room = self.stack.len() * node_bytes(shape) < MAX_WIDE_STACK_BYTES;
        let wanted = if has_room { 1 + self.dead_ends / 4 } else { 1 };
        wanted.min(MOST_LANES).min(self.stack.len())
    }
}

/// Returns how many searches may be under way at once. The limit is lower for 25x25 grids, where
/// even a search in one lane may hold a megabyte of nodes.
fn searches_at_once(shape: Shape) -> usize {
    if shape.side() > 16 { 64 } else { MOST_LANES }
}

/// The steps that a node counts for in one round: 1 for 9x9, 6 for 16x16, 22 for 25x25.
fn step_cost(shape: Shape) -> u64 {
    (shape.cells() * shape.side()).div_ceil(729) as u64
}
