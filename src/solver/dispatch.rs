//! Runs the chosen [`Engine`] on a batch, and turns each engine's own result into an [`Answer`].

use std::ops::ControlFlow::Continue;

use super::lanes::{Wanted, Work};
use super::search::{Found, search};
use super::{Answer, Engine, Solver, backtrack, logic, sat};
use crate::executor::cancel::checkpoint;
use crate::grid::{GridSlice, Puzzle, Solution, Verdict};
use crate::prefetch::prefetch;

/// Solves each puzzle on the calling thread, and writes its answer at the same index of `answers`,
/// which must be as long as `puzzles`.
pub fn solve_batch(solver: &Solver, puzzles: &[Puzzle], answers: &mut [Answer]) -> Work {
    /// How many answers ahead to prefetch. Puzzles finish in order, give or take the number of
    /// lanes.
    const AHEAD: usize = 256;
    solve_each(
        solver,
        puzzles.into(),
        #[inline(always)]
        |index, verdict, solution| {
            prefetch(answers, index + AHEAD);
            answers[index] = match (solution, verdict) {
                (Some(values), _) => solved_or_unique(solver, Solution::from_trusted_slice(values)),
                (None, Verdict::Multiple) => Answer::Multiple,
                (None, Verdict::Stuck) => Answer::Stuck,
                (None, Verdict::GaveUp) => Answer::GaveUp,
                (None, _) => Answer::Unsolvable,
            };
        },
    )
}

/// Calls `answer` with the index, verdict and solution of each grid, in any order. It may be called
/// again for the same grid, and the later call then overrides the earlier.
///
/// The `Backtrack` and `Logic` engines handle only classic puzzles. Other grids are solved in the
/// lanes instead.
#[inline(always)]
pub(super) fn solve_each(
    solver: &Solver,
    grids: GridSlice,
    mut answer: impl FnMut(usize, Verdict, Option<&[u8]>),
) -> Work {
    let (puzzles, one_by_one): (_, fn(&Solver, &Puzzle) -> _) =
        match (grids.as_puzzles(), solver.engine) {
            (None, _) | (_, Engine::Lanes) => return by_search(solver, grids, answer),
            (Some(puzzles), Engine::Backtrack) => (puzzles, by_backtracking),
            (Some(puzzles), Engine::Logic) if solver.all_techniques => (puzzles, by_all_techniques),
            (Some(puzzles), Engine::Logic) => (puzzles, by_logic),
            (Some(puzzles), Engine::Sat) => (puzzles, by_sat),
        };
    let work = puzzles.iter().enumerate().map(|(index, puzzle)| {
        checkpoint();
        let (found, guesses) = one_by_one(solver, puzzle);
        answer(index, found.verdict(), found.solution().map(|solution| &solution.values()[..]));
        Work { guesses, guessed_puzzles: u64::from(guesses > 0) }
    });
    work.sum()
}

/// Implements [`solve_each`] with [`search`], which works on the whole batch at once.
#[inline(always)]
fn by_search(
    solver: &Solver,
    grids: GridSlice,
    mut answer: impl FnMut(usize, Verdict, Option<&[u8]>),
) -> Work {
    let (wanted, solved) = match solver.unique {
        true => (Wanted::Any(2), Verdict::Unique),
        false => (Wanted::First(1), Verdict::Solved),
    };
    // The engine reports only solutions, so the grids without one are answered afterwards. Setting
    // every answer to "unsolvable" first would take an extra pass over memory, which costs a tenth
    // as much as solving easy puzzles.
    let mut is_solved = vec![false; grids.len()];
    let searched = search(
        solver,
        grids,
        wanted,
        #[inline(always)]
        |Found { index, nth, values }| {
            match nth {
                0 => answer(index, solved, Some(values)),
                _ => answer(index, Verdict::Multiple, None),
            }
            is_solved[index] = true;
            Continue(())
        },
    );
    let unsolved = (0..is_solved.len()).filter(|&index| !is_solved[index]);
    unsolved.for_each(|index| answer(index, Verdict::Unsolvable, None));
    searched.gave_up.into_iter().for_each(|index| answer(index, Verdict::GaveUp, None));
    searched.work
}

/// Returns the backtracking engine's answer and its number of guesses. Every digit that it writes
/// counts as a guess.
fn by_backtracking(solver: &Solver, puzzle: &Puzzle) -> (Answer, u64) {
    let outcome = backtrack::solve(puzzle, 1 + usize::from(solver.unique), solver.max_steps);
    let answer = match outcome.first {
        _ if outcome.gave_up => Answer::GaveUp,
        _ if outcome.solutions > 1 => Answer::Multiple,
        Some(solution) => solved_or_unique(solver, solution),
        None => Answer::Unsolvable,
    };
    (answer, outcome.steps)
}

fn by_logic(solver: &Solver, puzzle: &Puzzle) -> (Answer, u64) {
    (answer_of(solver, logic::solve(puzzle)), 0)
}

/// Solves with the basic techniques, and with all the others if those get stuck. Some of the others
/// are valid only if the solution is unique, so the lane engine checks that first.
fn by_all_techniques(solver: &Solver, puzzle: &Puzzle) -> (Answer, u64) {
    let answer = match logic::solve(puzzle) {
        logic::Outcome::Stuck(_) => match solver.engine(Engine::Lanes).unique(true).solve(puzzle) {
            Answer::Unique(solution) => answer_of(solver, logic::solve_fully(puzzle, &solution)),
            fault => fault,
        },
        settled => answer_of(solver, settled),
    };
    (answer, 0)
}

fn answer_of(solver: &Solver, outcome: logic::Outcome) -> Answer {
    match outcome {
        logic::Outcome::Solved(solution) => solved_or_unique(solver, solution),
        logic::Outcome::Stuck(_) => Answer::Stuck,
        logic::Outcome::Contradiction => Answer::Unsolvable,
    }
}

/// Returns the SAT solver's answer and its number of guesses. Every decision counts as a guess.
fn by_sat(solver: &Solver, puzzle: &Puzzle) -> (Answer, u64) {
    let mut oracle = sat::Oracle::of_puzzle(puzzle);
    let answer = match oracle.take_solution() {
        Some(_) if solver.unique && oracle.take_solution().is_some() => Answer::Multiple,
        Some(solution) => solved_or_unique(solver, solution),
        None => Answer::Unsolvable,
    };
    (answer, oracle.decisions())
}

/// Returns the answer for a search that found one solution and no second. The solution is known to
/// be unique only if the solver looked for a second.
#[inline(always)]
fn solved_or_unique(solver: &Solver, solution: Solution) -> Answer {
    if solver.unique { Answer::Unique(solution) } else { Answer::Solved(solution) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{mixed_puzzles, naive_solutions};

    #[test]
    fn every_engine_agrees_with_the_naive_solver() {
        for puzzle in mixed_puzzles(5, 150) {
            let solutions = naive_solutions(&puzzle, 2);
            for (engine, unique) in
                Engine::ALL.into_iter().flat_map(|engine| [(engine, false), (engine, true)])
            {
                let is_right = match Solver::new().engine(engine).unique(unique).solve(&puzzle) {
                    Answer::Solved(grid) => {
                        !unique && Solution::check(&puzzle, grid.as_puzzle()).is_ok()
                    }
                    Answer::Unique(grid) => unique && solutions == [*grid.as_puzzle()],
                    Answer::Multiple => unique && solutions.len() == 2,
                    Answer::Unsolvable => solutions.is_empty(),
                    Answer::Stuck => engine == Engine::Logic,
                    Answer::GaveUp => false,
                };
                assert!(is_right, "{engine} on {puzzle}");
            }
        }
    }
}
