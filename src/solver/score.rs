//! The totals from scoring the answers of another solver or of a model.

use std::iter::Sum;
use std::ops::AddAssign;

/// Counts of how many answers, and how many of their cells, are right.
/// [`Solver::score`](crate::Solver::score) returns one. Combine scores with `+=` or
/// [`Iterator::sum`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// The number of answers scored, including missing and unreadable ones.
    pub answers: u64,
    /// The number of answers that solve their puzzle. If it has several solutions, any of them
    /// counts.
    pub exact: u64,
    /// The total number of blank cells in the puzzles.
    pub blanks: u64,
    /// The number of blank cells that were filled correctly. In an exact answer, all of them count.
    /// In any other answer, those count that agree with the puzzle's first solution.
    pub right_blanks: u64,
}

impl Score {
    /// Returns the fraction of the answers that are exact, from 0 to 1. It is 0 if there are no
    /// answers.
    pub fn exact_accuracy(&self) -> f64 {
        self.exact as f64 / self.answers.max(1) as f64
    }

    /// Returns the fraction of the blank cells that were filled correctly, from 0 to 1. If no cell
    /// was blank, returns [`Score::exact_accuracy`].
    pub fn cell_accuracy(&self) -> f64 {
        if self.blanks == 0 {
            self.exact_accuracy()
        } else {
            self.right_blanks as f64 / self.blanks as f64
        }
    }
}

/// The score of an answer whose puzzle could not be read.
pub const UNREAD_PUZZLE: Score = Score { answers: 1, exact: 0, blanks: 0, right_blanks: 0 };

impl AddAssign for Score {
    fn add_assign(&mut self, other: Score) {
        self.answers += other.answers;
        self.exact += other.exact;
        self.blanks += other.blanks;
        self.right_blanks += other.right_blanks;
    }
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Score>>(scores: I) -> Score {
        let mut total = Score::default();
        scores.for_each(|score| total += score);
        total
    }
}
