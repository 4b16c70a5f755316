//! Scoring a solver's or a model's answers.

use std::iter::Sum;
use std::ops::AddAssign;

use super::validate::{Fault, Validity};
use crate::grid::{Puzzle, Solution};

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

/// Scores one answer, `None` if it is unreadable. `validity` is that of the puzzle alone.
pub fn score_answer(puzzle: &Puzzle, validity: &Validity, answer: Option<&Puzzle>) -> Score {
    let blanks = 81 - puzzle.clue_count() as u64;
    let nothing = Score { answers: 1, blanks, ..Score::default() };
    let Some(answer) = answer else { return nothing };
    let first = match validity {
        Ok(solution) | Err(Fault::NotMinimal { solution, .. }) => solution,
        Err(Fault::Multiple { solutions }) => &solutions[0],
        Err(_) => return nothing,
    };
    if first.as_puzzle() == answer || Solution::check(puzzle, answer).is_ok() {
        return Score { exact: 1, right_blanks: blanks, ..nothing };
    }
    let is_right =
        |&cell: &usize| puzzle.values()[cell] == 0 && answer.values()[cell] == first.values()[cell];
    Score { right_blanks: (0..81).filter(is_right).count() as u64, ..nothing }
}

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
