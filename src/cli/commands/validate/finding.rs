//! The verdict on one record.

use std::fmt;

use crate::Verdict;
use crate::grid::{Either, GridRef};
use crate::read::Damage;
use crate::solver::Validity;
use crate::solver::either::{Checked, why_unsolvable};
use crate::solver::grids::GridValidity;

pub enum Finding<'a> {
    Checked(Checked<'a>),
    /// This puzzle has no solution. The cause is looked for only if it is printed.
    Unsolvable(GridRef<'a>),
    Damaged(&'a Damage),
    /// The puzzle is sound, but the answer that came with it is no grid, for this reason.
    UnreadableAnswer(String),
}

impl<'a> Finding<'a> {
    /// Joins what is known of a puzzle with the answer that came with it, if one did.
    #[inline(always)]
    pub fn new(
        puzzle: GridRef<'a>,
        mut validity: Either<&'a mut Validity, &'a mut GridValidity>,
        answer: Option<Result<GridRef, &Damage>>,
    ) -> Finding<'a> {
        if let Some(cause) = answer.and_then(|answer| validity.check_given(puzzle, answer)) {
            return Finding::UnreadableAnswer(cause);
        }
        let checked: Checked = validity.map(|classic| &*classic, |other| &*other);
        match checked.verdict() {
            Verdict::Unsolvable => Finding::Unsolvable(puzzle),
            _ => Finding::Checked(checked),
        }
    }

    #[inline(always)]
    pub fn verdict(&self) -> Verdict {
        match self {
            Finding::Checked(checked) => checked.verdict(),
            Finding::Unsolvable(_) => Verdict::Unsolvable,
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
            Finding::Unsolvable(puzzle) => why_unsolvable(*puzzle).fmt(f),
            Finding::Damaged(damage) => crate::cli::human::Damaged(damage).fmt(f),
            Finding::UnreadableAnswer(cause) => write!(f, "the answer is no grid: {cause}"),
        }
    }
}
