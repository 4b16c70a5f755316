//! The verdict on one record.

use crate::grid::{GridRef, Verdict};
use crate::read::Damage;
use crate::solver::Checked;

/// A grid that came with a puzzle, or why it could not be read.
pub type Given<'a> = Result<GridRef<'a>, &'a Damage>;

/// What the validator makes of a record, with the grid that came with its puzzle.
pub enum Finding<'a> {
    Checked(Checked<'a>),
    Damaged(&'a Damage),
    /// The grid that came with the puzzle does not complete it, for this reason.
    WrongAnswer(String),
    /// What came with the puzzle is no grid.
    UnreadableAnswer(&'a Damage),
}

impl<'a> Finding<'a> {
    /// The finding on a puzzle and its stored solution. A puzzle without exactly one solution has
    /// that fault, whatever is stored with it.
    #[inline(always)]
    pub fn of_stored(checked: Checked<'a>, stored: Option<Given<'a>>) -> Finding<'a> {
        Finding::of_answer(checked, stored.filter(|_| checked.only_solution().is_some()))
    }

    /// The finding on a puzzle and an answer that is being scored. A wrong answer is named as such
    /// wherever there is a right one.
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
