//! One puzzle's depth-first search, and what all of a batch's searches share.

use std::ops::ControlFlow;

use super::node::Node;
use super::plane::Plane;
use super::stack::Stack;
use crate::grid::{Cell, Digit, Puzzle, Solution, Unit};

/// The number of nodes that a search may visit without finding a solution before it consults the
/// SAT solver. The hardest known puzzles need less than a fiftieth of this.
pub const BUDGET: usize = 40_000;

/// The starting point of a search: a puzzle, optionally with one candidate excluded.
pub trait Root: Sized {
    fn puzzle(&self) -> &Puzzle;

    /// A digit that a blank cell must not take.
    fn excluded(&self) -> Option<(Cell, Digit)> {
        None
    }

    /// Is called for each guess in the search of `roots[root]`, except during a dive.
    #[inline(always)]
    fn note_guess(_roots: &[Self], _root: usize) {}
}

impl Root for Puzzle {
    #[inline(always)]
    fn puzzle(&self) -> &Puzzle {
        self
    }
}

/// Which solutions of each root are wanted.
#[derive(Clone, Copy)]
pub enum Wanted {
    /// The first `n` solutions in depth-first order. That order depends only on the root.
    First(u64),
    /// Any `n` solutions, in the order in which they happen to be found.
    Any(u64),
}

/// A solution of `roots[root]`. `nth` numbers that root's solutions from 0.
pub struct Found {
    pub root: usize,
    pub nth: u64,
    pub solution: Solution,
}

/// How much searching a batch took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// The number of times that a search branched on a cell, including speculative work that turned
    /// out not to be needed.
    pub guesses: u64,
    /// The number of puzzles that needed at least one guess.
    pub guessed_puzzles: u64,
}

impl std::iter::Sum for Work {
    fn sum<I: Iterator<Item = Work>>(parts: I) -> Work {
        parts.fold(Work::default(), |sum, part| Work {
            guesses: sum.guesses + part.guesses,
            guessed_puzzles: sum.guessed_puzzles + part.guessed_puzzles,
        })
    }
}

/// How a puzzle is loaded into its first node.
#[derive(Clone, Copy)]
pub enum Loading {
    /// The triads are computed right away, which costs time for each root.
    Triads,
    /// The node holds only the clues, and [`place_clues`](super::clues::place_clues) computes the
    /// triads in the next round. That costs the same however many roots are new.
    Fresh,
}

impl Loading {
    /// Picks the cheaper way to load about `roots` new roots for one round.
    #[inline(always)]
    pub fn of<P: Plane>(none: P, roots: usize) -> Loading {
        let break_even = if none.has_shuffles() { P::LANES / 6 } else { P::LANES / 16 };
        if roots > break_even { Loading::Fresh } else { Loading::Triads }
    }
}

/// The state of one root's search, apart from the nodes that are in lanes.
#[derive(Default)]
pub struct Search {
    pub root: usize,
    pub stack: Stack,
    pub solutions: u64,
    guessed: bool,
    /// The nodes visited since the last solution, or since the SAT solver was last consulted.
    nodes_spent: usize,
}

impl Search {
    /// Reuses a finished search for `roots[root]`, and writes that root into `node`. Returns false
    /// if the excluded digit was the only one that fits its cell, so that there is no solution.
    ///
    /// Triads cannot exclude a single candidate, so an exclusion becomes a guess that the cell
    /// holds one of its other digits.
    #[inline(always)]
    pub fn start<P: Plane>(
        &mut self,
        none: P,
        roots: &[impl Root],
        root: usize,
        loading: Loading,
        node: &mut Node,
    ) -> bool {
        (self.root, self.solutions, self.guessed, self.nodes_spent) = (root, 0, false, 0);
        let puzzle = roots[root].puzzle();
        let excluded = roots[root].excluded();
        let guess = excluded.map(
            #[inline(always)]
            |(cell, digit)| (cell, fitting_digits(puzzle, cell) & !(1 << digit.index())),
        );
        if let Some((_, 0)) = guess {
            return false;
        }
        match loading {
            Loading::Triads => node.load(none, puzzle),
            Loading::Fresh => node.load_fresh(none, puzzle),
        }
        if let Some((cell, digits)) = guess {
            node.set_guess(cell, digits);
            if !digits.is_power_of_two() {
                self.stack.branch(node);
            }
        }
        true
    }

    /// Narrows a stalled node to the lowest digit of its guess, and pushes the other digits on the
    /// stack.
    #[inline(always)]
    pub fn guess(&mut self, node: &mut Node, work: &mut Work) {
        self.stack.branch(node);
        self.count_guess(true, work);
    }

    #[inline(always)]
    pub fn count_guess(&mut self, has_guessed: bool, work: &mut Work) {
        work.guesses += u64::from(has_guessed);
        work.guessed_puzzles += u64::from(has_guessed & !self.guessed);
        self.guessed |= has_guessed;
    }

    /// Counts visited nodes against the [`BUDGET`]. Once that is exceeded, drops the dead branch
    /// that the search is in, if any. All of the search's unfinished nodes must be on its stack.
    pub fn spend(&mut self, nodes: usize) {
        self.nodes_spent += nodes;
        if self.nodes_spent > BUDGET {
            self.nodes_spent = 0;
            self.stack.drop_dead_branch();
        }
    }
}

/// The digits that no clue among a blank cell's peers has, a bit for each.
#[inline(always)]
fn fitting_digits(puzzle: &Puzzle, cell: Cell) -> u16 {
    let (row, column, block) = (cell.row() as u8, cell.column() as u8, cell.block() as u8);
    let mut seen = 0u16;
    for place in 0..9 {
        for unit in [Unit::Row(row), Unit::Column(column), Unit::Box(block)] {
            seen |= 1 << puzzle.values()[unit.cell(place).index()];
        }
    }
    !seen >> 1 & 0x1ff
}

/// Hands solutions to the caller, and ends the searches that have found enough.
pub struct Reporter<F> {
    pub limit: u64,
    pub in_order: bool,
    report: F,
}

impl<F: FnMut(Found) -> ControlFlow<()>> Reporter<F> {
    pub fn new(wanted: Wanted, report: F) -> Reporter<F> {
        let (Wanted::First(limit) | Wanted::Any(limit)) = wanted;
        Reporter { limit, in_order: matches!(wanted, Wanted::First(_)), report }
    }

    /// Reports a solved node. If that ends the search, empties its stack and returns `Break`.
    #[inline(always)]
    pub fn report<P: Plane>(
        &mut self,
        none: P,
        search: &mut Search,
        node: &Node,
    ) -> ControlFlow<()> {
        let found =
            Found { root: search.root, nth: search.solutions, solution: node.solution(none) };
        (search.solutions, search.nodes_spent) = (search.solutions + 1, 0);
        if (self.report)(found).is_continue() && search.solutions < self.limit {
            return ControlFlow::Continue(());
        }
        search.stack.clear();
        ControlFlow::Break(())
    }
}
