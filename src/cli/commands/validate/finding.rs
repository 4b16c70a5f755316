//! The verdict on one record.

use std::fmt;

use crate::Verdict;
use crate::format::read::Damage;
use crate::grid::any::{Either, GridRef};
use crate::solver::Validity;
use crate::solver::either::Checked;
use crate::solver::grids::GridValidity;

pub enum Finding<'a> {
    Checked(Checked<'a>),
    Damaged(&'a Damage),
    /// The puzzle is sound, but the answer that came with it is no grid, for this reason.
    UnreadableAnswer(String),
}

impl<'a> Finding<'a> {
    /// Joins what is known of a puzzle with the answer that came with it, if one did.
    #[inline(always)]
    pub fn new(
        puzzle: GridRef,
        mut validity: Either<&'a mut Validity, &'a mut GridValidity>,
        answer: Option<Result<GridRef, &Damage>>,
    ) -> Finding<'a> {
        match answer.and_then(|answer| validity.check_given(puzzle, answer)) {
            Some(cause) => Finding::UnreadableAnswer(cause),
            None => Finding::Checked(validity.map(|it| &*it, |it| &*it)),
        }
    }

    #[inline(always)]
    pub fn verdict(&self) -> Verdict {
        match self {
            Finding::Checked(checked) => checked.verdict(),
            Finding::Damaged(_) => Verdict::Invalid,
            Finding::UnreadableAnswer(_) => Verdict::WrongAnswer,
        }
    }

    pub fn solution(&self) -> Option<GridRef<'a>> {
        if let Finding::Checked(checked) = self { checked.solution() } else { None }
    }
}

impl fmt::Display for Finding<'_> {
    /// The detail of a fault.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Finding::Checked(checked) => checked.fault().map_or(Ok(()), |fault| fault.fmt(f)),
            Finding::Damaged(damage) => crate::cli::human::Damaged(damage).fmt(f),
            Finding::UnreadableAnswer(cause) => write!(f, "the answer is no grid: {cause}"),
        }
    }
}
