use crate::grid::{Solution, Verdict};

/// What a [`Solver`](crate::Solver) found for one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// A solution; uniqueness was not asked.
    Solved(Solution),
    /// The only solution.
    Unique(Solution),
    /// There is more than one solution, and uniqueness was asked.
    Multiple,
    /// There is no solution.
    Unsolvable,
    /// The logic engine ran out of techniques.
    Stuck,
    /// The backtracking engine ran out of steps.
    GaveUp,
}

impl Answer {
    /// The solution, if this answer has one.
    pub const fn solution(&self) -> Option<&Solution> {
        match self {
            Answer::Solved(solution) | Answer::Unique(solution) => Some(solution),
            _ => None,
        }
    }

    /// The answer in one word.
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
