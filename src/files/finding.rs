//! The verdict on one record.

use crate::grid::{GridRef, Verdict};
use crate::read::Damage;
use crate::solver::Checked;

/// A grid that came with a puzzle, or why it could not be read.
pub type Given<'a> = Result<GridRef<'a>, &'a Damage>;

/// The result of validating a record: its puzzle, and any answer or solution that came with it.
pub enum Finding<'a> {
    /// The puzzle was checked, and no wrong answer is reported for it.
    Checked(Checked<'a>),
    /// The record could not be read as a puzzle.
    Damaged(&'a Damage),
    /// The grid that came with the puzzle does not complete it, for this reason.
    WrongAnswer(String),
    /// The answer that came with the puzzle could not be read as a grid.
    UnreadableAnswer(&'a Damage),
}

impl<'a> Finding<'a> {
    /// Judges a puzzle and its stored solution. If the puzzle does not have exactly one solution,
    /// that is the fault that is reported, whatever is stored with it.
    #[inline(always)]
    pub fn of_stored(checked: Checked<'a>, stored: Option<Given<'a>>) -> Finding<'a> {
        Finding::of_answer(checked, stored.filter(|_| checked.only_solution().is_some()))
    }

    /// Judges a puzzle and an answer that is being scored. A wrong answer is reported whenever the
    /// puzzle has a solution, even if it has several.
    #[inline(always)]
    pub fn of_answer(checked: Checked<'a>, answer: Option<Given<'a>>) -> Finding<'a> {
        match answer.filter(|_| checked.first_solution().is_some()) {
            Some(Ok(grid)) => {
                checked.mistake_in(grid).map_or(Finding::Checked(checked), Finding::WrongAnswer)
            }
            Some(Err(damage)) => Finding::UnreadableAnswer(damage),
            None => Finding::Checked(checked),
        }
    }

    #[inline(always)]
    pub fn verdict(&self) -> Verdict {
        match self {
            Finding::Checked(checked) => checked.verdict(),
            Finding::Damaged(_) => Verdict::Invalid,
            Finding::WrongAnswer(_) | Finding::UnreadableAnswer(_) => Verdict::WrongAnswer,
        }
    }

    /// The puzzle's only solution, if it has one and no wrong answer came with it.
    pub fn solution(&self) -> Option<GridRef<'a>> {
        if let Finding::Checked(checked) = self { checked.only_solution() } else { None }
    }
}
