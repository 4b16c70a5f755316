//! The result of solving a puzzle by logic.

use crate::grid::{Puzzle, Solution};

/// How a solve by logic ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Every digit was forced, so this is the only solution.
    Solved(Solution),
    /// No technique applies to this grid. The puzzle may have any number of solutions.
    Stuck(Puzzle),
    /// The puzzle has no solution.
    Contradiction,
}
