//! A SAT solver for classic puzzles.

use batsat::{BasicSolver, Lit, SolverInterface, Var, lbool};

use super::encoding::{Literal, VARIABLES, for_each_rule, holds};
use crate::executor::cancel::checkpoint;
use crate::grid::{Cell, Digit, Puzzle, Solution};

/// An incremental SAT solver that is loaded with the rules, and keeps what it learns from one query
/// to the next.
pub struct Oracle {
    solver: BasicSolver,
    variables: Vec<Var>,
    /// A buffer that [`Oracle::add`] reuses.
    clause: Vec<Lit>,
}

impl Oracle {
    /// Creates an oracle whose solutions use only the candidates that `allows` accepts.
    pub fn new(allows: impl Fn(Cell, Digit) -> bool) -> Oracle {
        Oracle::with_facts(denials(allows))
    }

    /// Creates an oracle whose solutions are those of `puzzle`.
    pub fn of_puzzle(puzzle: &Puzzle) -> Oracle {
        Oracle::with_facts(puzzle.clues().map(|(cell, clue)| holds(cell, clue)))
    }

    fn with_facts(facts: impl Iterator<Item = Literal>) -> Oracle {
        let mut solver = BasicSolver::default();
        let variables = (0..VARIABLES).map(|_| solver.new_var_default()).collect();
        let mut oracle = Oracle { solver, variables, clause: Vec::new() };
        // The facts go first, because the solver then drops the rules that they satisfy, which is
        // most of them.
        facts.for_each(|fact| oracle.add(&[fact]));
        for_each_rule(|rule| oracle.add(rule));
        oracle
    }

    /// Finds a solution and rules it out, so that the next call finds another.
    pub fn take_solution(&mut self) -> Option<Solution> {
        if !self.has_solution(|_, _| true) {
            return None;
        }
        let mut grid = Puzzle::EMPTY;
        for cell in Cell::all() {
            let is_true =
                |&digit: &Digit| self.solver.value_lit(self.lit(holds(cell, digit))) == lbool::TRUE;
            grid.set(cell, Digit::all().find(is_true));
        }
        self.add(&grid.clues().map(|(cell, digit)| -holds(cell, digit)).collect::<Vec<_>>());
        Some(Solution::from_trusted(*grid.values()))
    }

    /// How often the solver has had to guess.
    pub fn decisions(&self) -> u64 {
        self.solver.num_decisions()
    }

    /// Whether some remaining solution uses only the candidates that `allows` accepts. The
    /// restriction applies to this query only.
    pub fn has_solution(&mut self, allows: impl Fn(Cell, Digit) -> bool) -> bool {
        checkpoint();
        let assumptions: Vec<Lit> = denials(allows).map(|fact| self.lit(fact)).collect();
        self.solver.solve_limited(&assumptions) == lbool::TRUE
    }

    fn add(&mut self, clause: &[Literal]) {
        let mut lits = std::mem::take(&mut self.clause);
        lits.clear();
        lits.extend(clause.iter().map(|&literal| self.lit(literal)));
        self.solver.add_clause_reuse(&mut lits);
        self.clause = lits;
    }

    fn lit(&self, literal: Literal) -> Lit {
        Lit::new(self.variables[literal.unsigned_abs() as usize - 1], literal > 0)
    }
}

/// Returns a negative literal for each candidate that `allows` rejects.
fn denials(allows: impl Fn(Cell, Digit) -> bool) -> impl Iterator<Item = Literal> {
    let candidates = Cell::all().flat_map(|cell| Digit::all().map(move |digit| (cell, digit)));
    candidates
        .filter(move |&(cell, digit)| !allows(cell, digit))
        .map(|(cell, digit)| -holds(cell, digit))
}
