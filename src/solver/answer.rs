//! The result of solving one classic puzzle.

use crate::grid::{Solution, Verdict};

/// What a [`Solver`](crate::Solver) found for one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// A solution. There may be others, since [`Solver::unique`](crate::Solver::unique) was not
    /// set.
    Solved(Solution),
    /// The only solution.
    Unique(Solution),
    /// The puzzle has more than one solution. Only a solver that checks uniqueness reports this.
    Multiple,
    /// There is no solution.
    Unsolvable,
    /// [`Engine::Logic`](crate::Engine::Logic) found no technique that makes further progress.
    Stuck,
    /// [`Engine::Backtrack`](crate::Engine::Backtrack) used up
    /// [`Solver::max_steps`](crate::Solver::max_steps).
    GaveUp,
}

impl Answer {
    /// Returns the solution if the answer is [`Answer::Solved`] or [`Answer::Unique`].
    pub const fn solution(&self) -> Option<&Solution> {
        match self {
            Answer::Solved(solution) | Answer::Unique(solution) => Some(solution),
            _ => None,
        }
    }

    /// Returns the [`Verdict`] of the same name, which says what was found without the solution.
    pub const fn verdict(&self) -> Verdict {
        match self {
            Answer::Solved(_) => Verdict::Solved,
            Answer::Unique(_) => Verdict::Unique,
            Answer::Multiple => Verdict::Multiple,
            Answer::Unsolvable => Verdict::Unsolvable,
            Answer::Stuck => Verdict::Stuck,
            Answer::GaveUp => Verdict::GaveUp,
        }
    }
}
