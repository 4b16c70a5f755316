//! The engines, and the [`Solver`] that picks one. Nothing here knows of files or threads.

mod answer;
mod backend;
pub mod backtrack;
mod lanes;
pub mod logic;
mod sat;
mod spare;

use std::ops::ControlFlow::Continue;

use crate::grid::Puzzle;
pub use answer::Answer;
pub use backend::{Backend, UnavailableBackend};
pub use lanes::Work;
use lanes::{Found, Wanted};
pub use spare::{Without, find_alternatives};

/// How to solve: on which back end, and whether to prove uniqueness.
///
/// ```
/// use gridlane::{Answer, Puzzle, Solver};
///
/// let solver = Solver::new().unique(true);
/// assert_eq!(solver.solve(&Puzzle::EMPTY), Answer::Multiple);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Solver {
    backend: Backend,
    unique: bool,
}

impl Solver {
    /// A solver that finds one solution, on the back end that [`Backend::detect`] picks.
    pub fn new() -> Solver {
        Solver { backend: Backend::detect(), unique: false }
    }

    /// Whether to prove that the solution is the only one, which takes up to twice as long.
    #[must_use]
    pub fn unique(self, unique: bool) -> Solver {
        Solver { unique, ..self }
    }

    /// Uses this back end, if the CPU has it.
    pub fn backend(self, backend: Backend) -> Result<Solver, UnavailableBackend> {
        Ok(Solver { backend: backend.checked()?, ..self })
    }

    /// Solves one puzzle. For more than a few, [`Solver::solve_all`] is many times faster.
    ///
    /// Of several solutions, the one found depends on the puzzle alone, but may change between
    /// releases.
    pub fn solve(&self, puzzle: &Puzzle) -> Answer {
        let mut answer = [Answer::Unsolvable];
        solve_batch(self, &[*puzzle], &mut answer);
        answer[0]
    }
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}

/// Answers each puzzle on the calling thread. `answers` is as long as `puzzles`.
pub fn solve_batch(solver: &Solver, puzzles: &[Puzzle], answers: &mut [Answer]) -> Work {
    answers.iter_mut().for_each(|answer| *answer = Answer::Unsolvable);
    let wanted = if solver.unique { Wanted::Any(2) } else { Wanted::First(1) };
    lanes::search(
        solver.backend,
        puzzles,
        wanted,
        #[inline(always)]
        |Found { root, nth, solution }| {
            answers[root] = match nth {
                0 if solver.unique => Answer::Unique(solution),
                0 => Answer::Solved(solution),
                _ => Answer::Multiple,
            };
            Continue(())
        },
    )
}
