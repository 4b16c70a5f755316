//! The verdict on one record.

use std::fmt;

use crate::format::read::Damage;
use crate::solver::{Validity, check_given};
use crate::{Fault, Puzzle, Solution, Verdict};

pub enum Finding<'a> {
    Checked(&'a Validity),
    Damaged(&'a Damage),
    /// The puzzle is sound, but the answer that came with it is no grid, for this reason.
    UnreadableAnswer(String),
}

impl<'a> Finding<'a> {
    /// Joins what is known of a puzzle with the answer that came with it, if one did.
    #[inline(always)]
    pub fn new(
        puzzle: &Puzzle,
        validity: &'a mut Validity,
        answer: Option<Result<&Puzzle, &dyn fmt::Display>>,
    ) -> Finding<'a> {
        match answer.and_then(|answer| check_given(validity, puzzle, answer)) {
            Some(cause) => Finding::UnreadableAnswer(cause.to_string()),
            None => Finding::Checked(validity),
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self {
            Finding::Checked(Ok(_)) => Verdict::Unique,
            Finding::Checked(Err(fault)) => fault.verdict(),
            Finding::Damaged(_) => Verdict::Invalid,
            Finding::UnreadableAnswer(_) => Verdict::WrongAnswer,
        }
    }

    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Finding::Checked(Ok(solution) | Err(Fault::NotMinimal { solution, .. })) => {
                Some(solution)
            }
            _ => None,
        }
    }
}

impl fmt::Display for Finding<'_> {
    /// The detail of a fault.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Finding::Checked(Ok(_)) => Ok(()),
            Finding::Checked(Err(fault)) => fault.fmt(f),
            Finding::Damaged(damage) => crate::cli::human::Damaged(damage).fmt(f),
            Finding::UnreadableAnswer(cause) => write!(f, "the answer is no grid: {cause}"),
        }
    }
}
