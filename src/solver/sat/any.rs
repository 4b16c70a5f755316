//! The SAT encoding of [`encoding`](super::encoding), extended to grids of any size and variant,
//! and a solver that uses it.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, Var, lbool};

use super::encoding::Literal;
use crate::executor::cancel::checkpoint;
use crate::grid::{Digits, Rules, Values, digits_in};
use crate::solver::matching::OutOfBudget;

/// Visits each group of candidates of which exactly one must be true. Candidates are numbered
/// `side * cell + digit`.
///
/// First comes a group for each cell, and then one for each digit of each unit: rows and columns
/// before the other units.
fn for_each_group(rules: Rules, candidates: &[Digits], mut visit: impl FnMut(&[usize])) {
    let (side, mut group) = (rules.shape.side(), Vec::new());
    for (cell, &digits) in candidates.iter().enumerate() {
        group.clear();
        group.extend(digits_in(digits).map(|digit| side * cell + digit));
        visit(&group);
    }
    for unit in rules.unit_cells() {
        for digit in 0..side {
            let places = unit.iter().filter(|&&cell| candidates[cell] >> digit & 1 == 1);
            group.clear();
            group.extend(places.map(|cell| side * cell + digit));
            visit(&group);
        }
    }
}

/// Visits the clauses of a grid whose cells have only these candidates. Each group gives one clause
/// for "at least one", and one for each pair for "not both".
pub(super) fn for_each_clause(
    rules: Rules,
    candidates: &[Digits],
    mut visit: impl FnMut(&[Literal]),
) {
    let (side, mut clause) = (rules.shape.side(), Vec::new());
    let (mut groups_done, cell_and_line_groups) = (0, 3 * rules.shape.cells());
    for_each_group(rules, candidates, |group| {
        clause.clear();
        clause.extend(group.iter().map(|&candidate| candidate as Literal + 1));
        visit(&clause);
        // In a box or a variant's unit, two cells may also share a row or a column. The clause for
        // that pair has then been written already.
        let is_new = |a: usize, b: usize| {
            let (a, b) = (a / side, b / side);
            groups_done < cell_and_line_groups || (a / side != b / side && a % side != b % side)
        };
        for a in 0..group.len() {
            for b in (a + 1..group.len()).filter(|&b| is_new(group[a], group[b])) {
                visit(&[-clause[a], -clause[b]]);
            }
        }
        groups_done += 1;
    });
}

/// A SAT solver for one grid. It has variables only for the candidates that are left after naked
/// singles.
pub struct GridOracle {
    solver: Solver<Budget>,
    side: usize,
    candidates: Vec<Digits>,
    /// The variable of each candidate, at index `side * cell + digit`.
    variables: Vec<Var>,
}

/// The number of conflicts that the solver may still have. Each learnt clause counts as one.
struct Budget(u64);

impl Callbacks for Budget {
    fn on_new_clause(&mut self, _clause: &[Lit], kind: ClauseKind) {
        checkpoint();
        self.0 = self.0.saturating_sub(u64::from(kind == ClauseKind::Learnt));
    }

    fn stop(&self) -> bool {
        self.0 == 0
    }
}

impl GridOracle {
    pub fn new(rules: Rules, allowed: impl Fn(usize) -> Digits) -> GridOracle {
        let mut candidates: Vec<Digits> = (0..rules.shape.cells()).map(allowed).collect();
        remove_placed_digits(rules, &mut candidates);
        let (side, mut solver) =
            (rules.shape.side(), Solver::new(SolverOpts::default(), Budget(0)));
        let mut variables = vec![Var::UNDEF; side * candidates.len()];
        for (cell, &digits) in candidates.iter().enumerate() {
            // Variables are tried as true first, since placing a digit implies more than ruling it
            // out.
            for digit in digits_in(digits) {
                variables[side * cell + digit] = solver.new_var(lbool::TRUE, true);
            }
        }
        let mut lits = Vec::new();
        for_each_clause(rules, &candidates, |clause| {
            lits.clear();
            lits.extend(clause.iter().map(|&literal| {
                Lit::new(variables[literal.unsigned_abs() as usize - 1], literal > 0)
            }));
            solver.add_clause_reuse(&mut lits);
        });
        GridOracle { solver, side, candidates, variables }
    }

    /// Finds a solution and rules it out, so that the next call finds another. Returns `None` if
    /// there are no more, and fails after `conflicts` conflicts. Adds the solver's decisions to
    /// `guesses`.
    pub fn take_solution(
        &mut self,
        conflicts: u64,
        guesses: &mut u64,
    ) -> Result<Option<Values>, OutOfBudget> {
        let before = self.solver.num_decisions();
        self.solver.cb_mut().0 = conflicts;
        let outcome = self.solver.solve_limited(&[]);
        *guesses += self.solver.num_decisions() - before;
        if outcome != lbool::TRUE {
            return if outcome == lbool::FALSE { Ok(None) } else { Err(OutOfBudget) };
        }
        let value = |(cell, &digits): (usize, &Digits)| {
            let holds = |digit: &usize| {
                self.solver.value_var(self.variables[self.side * cell + digit]) == lbool::TRUE
            };
            digits_in(digits).find(holds).expect("every cell holds a digit") as u8 + 1
        };
        let solution: Values = self.candidates.iter().enumerate().map(value).collect();
        self.rule_out(&solution);
        Ok(Some(solution))
    }

    pub fn rule_out(&mut self, solution: &[u8]) {
        let candidates = solution
            .iter()
            .enumerate()
            .map(|(cell, &value)| self.side * cell + usize::from(value) - 1);
        let mut clause =
            candidates.map(|candidate| Lit::new(self.variables[candidate], false)).collect();
        self.solver.add_clause_reuse(&mut clause);
    }
}

/// Removes each decided cell's digit from its open peers, and repeats until nothing changes.
fn remove_placed_digits(rules: Rules, candidates: &mut [Digits]) {
    let (units, mut before) = (rules.unit_cells(), Vec::new());
    while before != candidates {
        before = candidates.to_vec();
        for unit in &units {
            let decided =
                unit.iter().map(|&cell| candidates[cell]).filter(|digits| digits.is_power_of_two());
            let placed = decided.fold(0, |placed, digit| placed | digit);
            for &cell in unit {
                if !candidates[cell].is_power_of_two() {
                    candidates[cell] &= !placed;
                }
            }
        }
    }
}
