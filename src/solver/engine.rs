//! The ways to solve, and how each one's outcome becomes an [`Answer`].

use std::fmt;
use std::ops::ControlFlow::Continue;
use std::str::FromStr;

use super::lanes::{self, Found, Wanted, Work};
use super::{Answer, Solver, backtrack, logic, sat};
use crate::executor::cancel::checkpoint;
use crate::grid::{Puzzle, Solution};
use crate::prefetch::prefetch;

/// A way to solve.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Propagation and backtracking on hundreds of puzzles at once. By far the fastest.
    #[default]
    Lanes,
    /// The textbook method. It may answer [`Answer::GaveUp`].
    Backtrack,
    /// Named techniques and no guessing. It may answer [`Answer::Stuck`].
    Logic,
    /// A general SAT solver.
    Sat,
}

/// A name that no [`Engine`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is no engine; they are {names}", names = Engine::ALL.map(Engine::name).join(", "))]
pub struct UnknownEngine(String);

impl Engine {
    const ALL: [Engine; 4] = [Engine::Lanes, Engine::Backtrack, Engine::Logic, Engine::Sat];

    /// The name that the command line uses, such as `lanes`.
    pub const fn name(self) -> &'static str {
        match self {
            Engine::Lanes => "lanes",
            Engine::Backtrack => "backtrack",
            Engine::Logic => "logic",
            Engine::Sat => "sat",
        }
    }
}

impl FromStr for Engine {
    type Err = UnknownEngine;

    fn from_str(name: &str) -> Result<Engine, UnknownEngine> {
        let found = Engine::ALL.into_iter().find(|engine| engine.name() == name);
        found.ok_or_else(|| UnknownEngine(name.to_owned()))
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Answers each puzzle on the calling thread.
pub fn answer_batch(solver: &Solver, puzzles: &[Puzzle]) -> Vec<Answer> {
    let mut answers = vec![Answer::Unsolvable; puzzles.len()];
    solve_batch(solver, puzzles, &mut answers);
    answers
}

/// As `answer_batch`, into a slice as long as `puzzles`.
pub fn solve_batch(solver: &Solver, puzzles: &[Puzzle], answers: &mut [Answer]) -> Work {
    let one_by_one = match solver.engine {
        Engine::Lanes => return by_lanes(solver, puzzles, answers),
        Engine::Backtrack => by_backtracking,
        Engine::Logic if solver.all_techniques => by_all_techniques,
        Engine::Logic => by_logic,
        Engine::Sat => by_sat,
    };
    let work = puzzles.iter().zip(answers).map(|(puzzle, answer)| {
        checkpoint();
        let guesses;
        (*answer, guesses) = one_by_one(solver, puzzle);
        Work { guesses, guessed_puzzles: u64::from(guesses > 0) }
    });
    work.sum()
}

fn by_lanes(solver: &Solver, puzzles: &[Puzzle], answers: &mut [Answer]) -> Work {
    /// Puzzles finish nearly in order, give or take the number of lanes.
    const ANSWERS_AHEAD: usize = 256;
    let wanted = if solver.unique { Wanted::Any(2) } else { Wanted::First(1) };
    // The engine reports only what it finds. Clearing the answers first would take a pass over
    // memory that costs a tenth as much as solving easy puzzles.
    let mut is_solved = vec![false; puzzles.len()];
    let work = lanes::search(
        solver.backend,
        puzzles,
        wanted,
        #[inline(always)]
        |Found { root, nth, solution }| {
            prefetch(answers, root + ANSWERS_AHEAD);
            answers[root] = if nth == 0 { only(solver, solution) } else { Answer::Multiple };
            is_solved[root] = true;
            Continue(())
        },
    );
    let unsolved = answers.iter_mut().zip(is_solved).filter(|(_, is_solved)| !is_solved);
    unsolved.for_each(|(answer, _)| *answer = Answer::Unsolvable);
    work
}

/// Every digit that it writes counts as a guess.
fn by_backtracking(solver: &Solver, puzzle: &Puzzle) -> (Answer, u64) {
    let outcome = backtrack::solve(puzzle, 1 + usize::from(solver.unique), solver.max_steps);
    let answer = match outcome.first {
        _ if outcome.gave_up => Answer::GaveUp,
        _ if outcome.solutions > 1 => Answer::Multiple,
        Some(solution) => only(solver, solution),
        None => Answer::Unsolvable,
    };
    (answer, outcome.steps)
}

fn by_logic(solver: &Solver, puzzle: &Puzzle) -> (Answer, u64) {
    (answer_of(solver, logic::solve(puzzle)), 0)
}

/// Some techniques hold only where there is one solution, so the lanes make sure of that first.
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
        logic::Outcome::Solved(solution) => only(solver, solution),
        logic::Outcome::Stuck(_) => Answer::Stuck,
        logic::Outcome::Contradiction => Answer::Unsolvable,
    }
}

/// Every decision of the SAT solver counts as a guess.
fn by_sat(solver: &Solver, puzzle: &Puzzle) -> (Answer, u64) {
    let mut oracle = sat::Oracle::of_puzzle(puzzle);
    let answer = match oracle.take_solution() {
        Some(_) if solver.unique && oracle.take_solution().is_some() => Answer::Multiple,
        Some(solution) => only(solver, solution),
        None => Answer::Unsolvable,
    };
    (answer, oracle.decisions())
}

/// The answer when a search has met one solution and no other.
#[inline(always)]
fn only(solver: &Solver, solution: Solution) -> Answer {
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
            for (engine, unique) in Engine::ALL.into_iter().flat_map(|e| [(e, false), (e, true)]) {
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
