//! The searches of a batch, and which of their nodes get a lane.
//!
//! A search works on the top `width` nodes of its stack, then puts what came of them back in their
//! place. Its width follows from its own past, and it waits if the lanes are taken. So what it
//! finds, and when it gives up, depend on its puzzle alone: not on the batch or the back end.

mod stronger;

use std::cell::OnceCell;
use std::ops::ControlFlow;

use super::board::{MOST_LANES, board};
use super::node::{Node, Nodes, Outcome, Slot, node_bytes};
use crate::executor::cancel::checkpoint;
use crate::grid::{Rules, Shape, Values};
use crate::solver::matching::Geometry;
use crate::solver::{Backend, Work};

/// The bytes of nodes past which a search keeps to one lane, and so soon stops growing.
const ROOMY_STACK: usize = 8 << 20;

/// What a search is to do.
#[derive(Clone, Copy)]
pub struct Request {
    pub backend: Backend,
    pub rules: Rules,
    /// How many solutions to find at most.
    pub limit: u64,
    /// The steps that it may take to find the next solution, or that there is none.
    pub max_steps: u64,
    /// Whether to ask the SAT solver at once.
    pub prefers_sat: bool,
}

/// How the search of one root has ended.
#[derive(Clone, Copy, Default)]
pub struct Ending {
    pub solutions: u64,
    pub gave_up: bool,
}

impl Ending {
    /// The number of solutions, unless the search gave up.
    pub fn count(self) -> Option<u64> {
        (!self.gave_up).then_some(self.solutions)
    }
}

/// Writes a root into a node, given its number.
type Roots<'a> = &'a dyn Fn(usize, &mut Node);

/// Takes a root's number and one of its solutions. Breaking ends that root's search.
type Report<'a> = &'a mut dyn FnMut(usize, Values) -> ControlFlow<()>;

/// Searches `count` roots. Without a `report`, solutions are only counted.
pub fn search<'a>(
    request: Request,
    count: usize,
    roots: Roots<'a>,
    report: Option<Report<'a>>,
) -> (Vec<Ending>, Work) {
    let (shape, endings) = (request.rules.shape, vec![Ending::default(); count]);
    let (nodes, work) = (Nodes::new(shape), Work::default());
    let geometry = &OnceCell::new();
    let mut batch =
        Batch { request, geometry, roots, report, nodes, endings, work, settled: Vec::new() };
    if request.limit > 0 && count > 0 {
        batch.run();
    }
    (batch.endings, batch.work)
}

struct Batch<'a, 'g> {
    request: Request,
    geometry: &'g OnceCell<Geometry>,
    roots: Roots<'a>,
    report: Option<Report<'a>>,
    nodes: Nodes,
    endings: Vec<Ending>,
    work: Work,
    /// The nodes that a search is taking off its stack.
    settled: Vec<Slot>,
}

#[derive(Default)]
struct Search {
    root: usize,
    stack: Vec<Slot>,
    /// How many of the top nodes are being worked on, and how many of those wait for a lane.
    width: usize,
    waiting: usize,
    dead_ends: usize,
    has_guessed: bool,
    /// Nodes worked on since the last solution.
    steps: u64,
    has_left_lanes: bool,
    /// The solutions that were found before the search began again, or may yet be.
    known: Vec<Values>,
}

impl Batch<'_, '_> {
    fn run(&mut self) {
        let mut board = board(self.request.backend, self.request.rules);
        let (lanes, at_once) = (board.lanes(), searches_at_once(self.request.rules.shape));
        let (mut searches, mut oldest_first) = (Vec::<Search>::new(), Vec::<usize>::new());
        searches.resize_with(at_once.min(self.endings.len()), Search::default);
        let mut idle: Vec<usize> = (0..searches.len()).collect();
        let (mut roots, mut slots) = (0..self.endings.len(), Vec::new());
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

    /// Takes in a root that is dead or solved, and says whether it was.
    #[inline]
    fn end_at_once(&mut self, root: usize, slot: Slot) -> bool {
        match self.nodes.get(slot).outcome() {
            Outcome::Stalled(_) | Outcome::Unsettled => return false,
            Outcome::Dead => {}
            Outcome::Solved => {
                self.endings[root].solutions = 1;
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

    /// Takes in what the lanes made of a search's top nodes, and picks the next.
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
            self.endings[search.root].gave_up = !search.stack.is_empty();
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

    #[inline]
    fn take_solution(&mut self, search: &mut Search, slot: Slot) -> ControlFlow<()> {
        let may_begin_again = self.may_leave_lanes(search);
        if self.report.is_none() && !may_begin_again && search.known.is_empty() {
            return self.count_solution(search);
        }
        let values = self.nodes.get(slot).values();
        if search.known.contains(&values) {
            return ControlFlow::Continue(());
        } else if may_begin_again {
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
        let solutions = &mut self.endings[search.root].solutions;
        (search.steps, *solutions) = (0, *solutions + 1);
        if *solutions < self.request.limit {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}

impl Search {
    /// Begins with a root that has had its first round.
    #[inline]
    fn start(&mut self, root: usize, slot: Slot) {
        self.stack.push(slot);
        self.known.clear();
        (self.root, self.width, self.waiting, self.dead_ends, self.steps) = (root, 1, 0, 0, 0);
        (self.has_guessed, self.has_left_lanes) = (false, false);
    }

    /// Gives its waiting nodes the lanes that are left.
    #[inline]
    fn deal(&mut self, slots: &mut Vec<Slot>, lanes: usize) {
        while self.waiting > 0 && slots.len() < lanes {
            slots.push(self.stack[self.stack.len() - self.waiting]);
            self.waiting -= 1;
        }
    }

    /// A search that goes straight to a solution would waste further lanes. One that backtracks
    /// much will need most nodes of its stack anyway.
    #[inline]
    fn next_width(&self, shape: Shape) -> usize {
        let is_roomy = self.stack.len() * node_bytes(shape) < ROOMY_STACK;
        let wanted = if is_roomy { 1 + self.dead_ends / 4 } else { 1 };
        wanted.min(MOST_LANES).min(self.stack.len())
    }
}

/// A 25x25 search may hold a megabyte of nodes without being wide.
fn searches_at_once(shape: Shape) -> usize {
    if shape.side() > 16 { 64 } else { MOST_LANES }
}

/// The steps that a node counts for in one round: 1 for 9x9, 6 for 16x16, 22 for 25x25.
fn step_cost(shape: Shape) -> u64 {
    (shape.cells() * shape.side()).div_ceil(729) as u64
}
