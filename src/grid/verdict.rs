use std::fmt;

/// What became of a puzzle, in one word. The order of verdicts means nothing, and may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It has a solution; uniqueness was not asked.
    Solved,
    /// It has exactly one solution.
    Unique,
    /// It has more than one solution.
    Multiple,
    /// It has no solution.
    Unsolvable,
    /// The record could not be read as a puzzle.
    Invalid,
    /// The solution stored with it is no valid completion.
    WrongAnswer,
    /// It has one solution, and keeps it without one of its clues.
    NotMinimal,
    /// The logic engine ran out of techniques.
    Stuck,
    /// The search ran out of steps.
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

    /// Whether something is amiss: true for all but `Solved` and `Unique`.
    pub const fn is_fault(self) -> bool {
        !matches!(self, Verdict::Solved | Verdict::Unique)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}
