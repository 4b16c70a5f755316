//! The same encoding for any grid.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, Var, lbool};

use super::encoding::Literal;
use crate::executor::cancel::checkpoint;
use crate::grid::{Digits, Rules, Values, digits_in};
use crate::solver::matching::OutOfBudget;

/// Visits each group of candidates of which exactly one holds. Candidate `side * cell + digit` is
/// in its cell's group, and in one for each unit of the cell.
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

/// Visits the clauses of a grid that has only these candidates.
pub(super) fn for_each_clause(
    rules: Rules,
    candidates: &[Digits],
    mut visit: impl FnMut(&[Literal]),
) {
    let (side, mut clause) = (rules.shape.side(), Vec::new());
    let (mut groups, lines) = (0, 3 * rules.shape.cells());
    for_each_group(rules, candidates, |group| {
        clause.clear();
        clause.extend(group.iter().map(|&candidate| candidate as Literal + 1));
        visit(&clause);
        // Two cells of a later unit may share a row or a column, whose clause already parts them.
        let is_new = |a: usize, b: usize| {
            groups < lines
                || (a / side / side != b / side / side && a / side % side != b / side % side)
        };
        for a in 0..group.len() {
            for b in (a + 1..group.len()).filter(|&b| is_new(group[a], group[b])) {
                visit(&[-clause[a], -clause[b]]);
            }
        }
        groups += 1;
    });
}

/// A SAT solver for one grid. It has variables only for the candidates that singles leave.
pub struct GridOracle {
    solver: Solver<Budget>,
    side: usize,
    candidates: Vec<Digits>,
    /// For each candidate.
    variables: Vec<Var>,
}

/// The conflicts that are left.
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
            // Trying a digit in a cell leads further than denying it.
            digits_in(digits)
                .for_each(|it| variables[side * cell + it] = solver.new_var(lbool::TRUE, true));
        }
        let mut lits = Vec::new();
        for_each_clause(rules, &candidates, |clause| {
            lits.clear();
            lits.extend(
                clause
                    .iter()
                    .map(|&it| Lit::new(variables[it.unsigned_abs() as usize - 1], it > 0)),
            );
            solver.add_clause_reuse(&mut lits);
        });
        GridOracle { solver, side, candidates, variables }
    }

    /// One of the grid's solutions, which it then rules out. Each decision counts as a guess.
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
            let holds = |it: &usize| {
                self.solver.value_var(self.variables[self.side * cell + it]) == lbool::TRUE
            };
            digits_in(digits).find(holds).expect("every cell holds a digit") as u8 + 1
        };
        let solution: Values = self.candidates.iter().enumerate().map(value).collect();
        self.rule_out(&solution);
        Ok(Some(solution))
    }

    pub fn rule_out(&mut self, solution: &[u8]) {
        let candidates =
            solution.iter().enumerate().map(|(cell, &it)| self.side * cell + usize::from(it) - 1);
        let mut clause = candidates.map(|it| Lit::new(self.variables[it], false)).collect();
        self.solver.add_clause_reuse(&mut clause);
    }
}

/// Takes each decided cell's digit from its open peers, until no further cell is decided.
fn remove_placed_digits(rules: Rules, candidates: &mut [Digits]) {
    let (units, mut before) = (rules.unit_cells(), Vec::new());
    while before != candidates {
        before = candidates.to_vec();
        for unit in &units {
            let decided =
                unit.iter().map(|&cell| candidates[cell]).filter(|it| it.is_power_of_two());
            let placed = decided.fold(0, |placed, digit| placed | digit);
            for &cell in unit {
                if !candidates[cell].is_power_of_two() {
                    candidates[cell] &= !placed;
                }
            }
        }
    }
}
