//! Scoring a solver's or a model's answers.

use std::iter::Sum;
use std::ops::AddAssign;

/// How good some answers are. Scores add up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// Answers scored, unreadable ones too.
    pub answers: u64,
    /// Those that are a valid completion of their puzzle, whichever one.
    pub exact: u64,
    /// Blank cells in the puzzles.
    pub blanks: u64,
    /// Those that the answers have right: all of an exact answer's, and of any other those that
    /// agree with the puzzle's first solution.
    pub right_blanks: u64,
}

impl Score {
    /// The share of the answers that are exact; 0 if there are none.
    pub fn exact_accuracy(&self) -> f64 {
        self.exact as f64 / self.answers.max(1) as f64
    }

    /// The share of the blank cells that are right. If no cell was blank, the exact share.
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
