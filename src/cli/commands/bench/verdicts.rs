//! Finds out whether each puzzle of a set has no solution, one or several, so that a solver's
//! claims can be checked.

use crate::executor::{batch_size, for_each_batch};
use crate::grid::GridSlice;
use crate::solver::{Answers, Checked, Checks};
use crate::{Engine, Solver, Verdict};

/// So many of a set's unsolvable puzzles are confirmed by the SAT engine, which is slow.
const CONFIRMED: usize = 100;

/// The validator's verdict on each puzzle. Its solutions are checked against the rules, and the
/// first of the puzzles that it calls unsolvable are given to the SAT engine.
pub fn true_verdicts(puzzles: GridSlice) -> Vec<Verdict> {
    let batches = Vec::from_iter(puzzles.chunks(batch_size(puzzles.len())));
    let verdicts = for_each_batch(batches.into_iter(), |batch| {
        let checks = Checks::of(&Solver::new(), batch, false);
        assert!(checks.iter().all(has_true_solutions), "the validator gave a wrong solution");
        Vec::from_iter(checks.iter().map(Checked::verdict))
    });
    let (verdicts, sat) = (verdicts.concat(), Solver::new().engine(Engine::Sat));
    let unsolvable = (0..verdicts.len()).filter(|&index| verdicts[index] == Verdict::Unsolvable);
    for index in unsolvable.filter(|&index| puzzles.get(index).may_be_valid()).take(CONFIRMED) {
        let answers = Answers::of(&sat, puzzles.slice(index..index + 1));
        assert!(answers.iter().all(|(_, grid)| grid.is_none()), "the validator missed a solution");
    }
    verdicts
}

fn has_true_solutions(checked: Checked) -> bool {
    let (first, second) = (checked.first_solution(), checked.second_solution());
    let mut solutions = first.into_iter().chain(second);
    (first.is_none() || first != second)
        && solutions.all(|solution| checked.puzzle().is_completed_by(solution.values()))
}
