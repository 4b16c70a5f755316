//! The one-word outcome for a puzzle.

use std::fmt;

/// The outcome of solving or checking a puzzle, in one word. Verdicts can be sorted, but their
/// order means nothing and may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// The puzzle has a solution. Whether it has others was not checked.
    Solved,
    /// The puzzle has exactly one solution.
    Unique,
    /// The puzzle has more than one solution.
    Multiple,
    /// The puzzle has no solution.
    Unsolvable,
    /// The record could not be read as a puzzle.
    Invalid,
    /// The answer or stored solution that came with the puzzle does not solve it.
    WrongAnswer,
    /// The puzzle has exactly one solution, and still would with one of its clues removed.
    NotMinimal,
    /// The logic engine knows no technique that makes further progress.
    Stuck,
    /// The search reached its limit of steps.
    GaveUp,
}

impl Verdict {
    /// The word that the command line prints, such as `unique` or `wrong-answer`.
    pub const fn word(self) -> &'static str {
        match self {
            Verdict::Solved => "solved",
            Verdict::Unique => "unique",
            Verdict::Multiple => "multiple",
            Verdict::Unsolvable => "unsolvable",
            Verdict::Invalid => "invalid",
            Verdict::WrongAnswer => "wrong-answer",
            Verdict::NotMinimal => "not-minimal",
            Verdict::Stuck => "stuck",
            Verdict::GaveUp => "gave-up",
        }
    }

    /// Whether the verdict reports a problem: true for all but `Solved` and `Unique`.
    pub const fn is_fault(self) -> bool {
        !matches!(self, Verdict::Solved | Verdict::Unique)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}
