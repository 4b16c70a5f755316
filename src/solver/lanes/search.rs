//! One puzzle's depth-first search, and what all of a batch's searches share.

use std::ops::ControlFlow;

use super::node::Node;
use super::plane::Plane;
use super::stack::Stack;
use crate::grid::{Cell, Digit, Puzzle, Solution, Unit};

/// The nodes that a search may visit without finding a solution before the SAT solver is asked.
/// The hardest known puzzles need under a fiftieth of it.
pub const BUDGET: usize = 40_000;

/// Where a search starts.
pub trait Root: Sized {
    fn puzzle(&self) -> &Puzzle;

    /// A digit that a blank cell must not take.
    fn excluded(&self) -> Option<(Cell, Digit)> {
        None
    }

    /// Is told of each guess in the search of `roots[root]`, outside a dive.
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
    /// The first so many in depth-first order, which depends on the root alone.
    First(u64),
    /// So many, whichever turn up first.
    Any(u64),
}

/// A solution of `roots[root]`, which is its `nth`, from 0.
pub struct Found {
    pub root: usize,
    pub nth: u64,
    pub solution: Solution,
}

/// How much searching a batch took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// Cells whose candidates had to be tried, those of work that proved needless too.
    pub guesses: u64,
    /// Puzzles that needed a guess.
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

/// The form in which a root gets its node.
#[derive(Clone, Copy)]
pub enum Loading {
    /// Worked out at once, at a cost for each root.
    Triads,
    /// Left to [`place_clues`](super::clues::place_clues), at a cost for the whole round.
    Fresh,
}

impl Loading {
    /// The cheaper way to load about so many roots for one round.
    #[inline(always)]
    pub fn of<P: Plane>(none: P, roots: usize) -> Loading {
        let break_even = if none.has_shuffles() { P::LANES / 6 } else { P::LANES / 16 };
        if roots > break_even { Loading::Fresh } else { Loading::Triads }
    }
}

#[derive(Default)]
pub struct Search {
    pub root: usize,
    pub stack: Stack,
    pub solutions: u64,
    guessed: bool,
    /// Nodes visited since the last solution.
    effort: usize,
}

impl Search {
    /// Turns a finished search to a new root, whose node it writes. False if the root plainly has
    /// no solution. Triads can't exclude one candidate, so that becomes a guess of the others.
    #[inline(always)]
    pub fn start<P: Plane>(
        &mut self,
        none: P,
        roots: &[impl Root],
        root: usize,
        loading: Loading,
        node: &mut Node,
    ) -> bool {
        (self.root, self.solutions, self.guessed, self.effort) = (root, 0, false, 0);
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

    /// Narrows a stalled node to its first guess, and keeps the rest for later.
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

    /// Counts visited nodes against the budget. All open nodes must be on the stack.
    pub fn spend(&mut self, nodes: usize) {
        self.effort += nodes;
        if self.effort > BUDGET {
            self.effort = 0;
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

    /// Reports a solved node. If the search is then over, empties its stack and says so.
    #[inline(always)]
    pub fn report<P: Plane>(
        &mut self,
        none: P,
        search: &mut Search,
        node: &Node,
    ) -> ControlFlow<()> {
        let found =
            Found { root: search.root, nth: search.solutions, solution: node.solution(none) };
        (search.solutions, search.effort) = (search.solutions + 1, 0);
        if (self.report)(found).is_continue() && search.solutions < self.limit {
            return ControlFlow::Continue(());
        }
        search.stack.clear();
        ControlFlow::Break(())
    }
}
