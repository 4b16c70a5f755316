//! The solver's jobs on a batch of either kind: classic puzzles, or other grids.

use std::fmt::Display;
use std::ops::ControlFlow;

use super::grids::{self, GridValidity};
use super::{Answer, Fault, Score, Solver, Validator, Validity};
use crate::grid::{Either, Grid, GridFault, GridRef, OwnedGrid, Puzzles, Verdict};

/// A verdict, and the solution if it comes with one.
pub type Judged<'a> = (Verdict, Option<GridRef<'a>>);

pub type Answers = Either<Vec<Answer>, Vec<Result<Grid, Verdict>>>;
pub type Validities = Either<Vec<Validity>, Vec<GridValidity>>;

/// One of some [`Validities`].
pub type Checked<'a> = Either<&'a Validity, &'a GridValidity>;

impl Puzzles<'_> {
    pub fn solve(self, solver: &Solver) -> Answers {
        self.map(|it| super::answer_batch(solver, it), |it| grids::solve_grids(solver, it).0)
    }

    /// Each one's number of solutions up to `limit`; `None` if the search gave up.
    pub fn count(self, solver: &Solver, limit: u64) -> Vec<Option<u64>> {
        self.either(
            |it| super::count_batch(solver, it, limit).into_iter().map(Some).collect(),
            |it| grids::count_grids(solver, it, limit),
        )
    }

    /// As [`list_batch`](super::list_batch). Returns whether each search gave up.
    pub fn list(
        self,
        solver: &Solver,
        limit: u64,
        visit: &mut dyn FnMut(usize, OwnedGrid) -> ControlFlow<()>,
    ) -> Vec<bool> {
        match self {
            Either::Classic(puzzles) => {
                super::list_batch(solver, puzzles, limit, &mut |index, solution| {
                    visit(index, Either::Classic(*solution.as_puzzle()))
                });
                vec![false; puzzles.len()]
            }
            Either::Other(grids) => {
                let mut visit = |index, solution| visit(index, Either::Other(solution));
                grids::list_grids(solver, grids, limit, &mut visit)
                    .iter()
                    .map(Option::is_none)
                    .collect()
            }
        }
    }

    /// The fault of an unsolvable puzzle has the right verdict, but not its cause. That is left
    /// to [`why_unsolvable`] for the few that are printed.
    pub fn validate(self, validator: &Validator) -> Validities {
        self.map(
            |it| super::validate_batch_with(validator, it, |_| Fault::NoSolution),
            |it| grids::validate_grids_with(validator, it, |_| GridFault::unexplained()),
        )
    }
}

impl Answers {
    /// What each answer of `solver` says.
    #[inline(always)]
    pub fn judged(&self, solver: &Solver) -> impl Iterator<Item = Judged<'_>> {
        let solved = if solver.unique { Verdict::Unique } else { Verdict::Solved };
        self.as_ref().items().map(
            #[inline(always)]
            move |answer| match answer {
                Either::Classic(answer) => (answer.verdict(), answer.solution().map(GridRef::from)),
                Either::Other(Ok(solution)) => (solved, Some(solution.into())),
                Either::Other(Err(verdict)) => (*verdict, None),
            },
        )
    }
}

impl<'a> Checked<'a> {
    #[inline(always)]
    pub fn verdict(self) -> Verdict {
        self.fault().map_or(Verdict::Unique, |it| it.either(Fault::verdict, GridFault::verdict))
    }

    #[inline(always)]
    pub fn fault(self) -> Option<Either<&'a Fault, &'a GridFault>> {
        self.either(
            |it| it.as_ref().err().map(Either::Classic),
            |it| it.as_ref().err().map(Either::Other),
        )
    }

    /// The puzzle's only solution, if it has one and no wrong answer came with it.
    pub fn solution(self) -> Option<GridRef<'a>> {
        match self {
            Either::Classic(Ok(it) | Err(Fault::NotMinimal { solution: it, .. })) => {
                Some(it.into())
            }
            Either::Other(Ok(solution)) => Some(solution.into()),
            Either::Other(Err(fault)) if fault.is_of_a_unique_puzzle() => {
                fault.solution().map(GridRef::from)
            }
            _ => None,
        }
    }

    /// Scores an answer to the puzzle that was checked; `None` if it is unreadable.
    #[inline]
    pub fn score(self, puzzle: GridRef, answer: Option<GridRef>) -> Score {
        match (self, puzzle) {
            (Either::Classic(validity), Either::Classic(puzzle)) => {
                super::score_answer(puzzle, validity, answer.and_then(Either::classic))
            }
            (Either::Other(validity), Either::Other(puzzle)) => {
                grids::score_grid(puzzle, validity, answer.map(GridRef::to_grid).as_ref())
            }
            _ => unreachable!("a puzzle and its validity are of one kind"),
        }
    }
}

impl Either<&mut Validity, &mut GridValidity> {
    /// Takes into account an answer that may be unreadable. Returns the cause of that, if it is
    /// the puzzle's worst fault.
    #[inline(always)]
    pub fn check_given(
        &mut self,
        puzzle: GridRef,
        answer: Result<GridRef, impl Display>,
    ) -> Option<String> {
        match (self, puzzle, answer) {
            (Either::Classic(validity), Either::Classic(puzzle), Ok(Either::Other(grid))) => {
                let length = crate::PuzzleError::Length(grid.values().len());
                let answer = grid.to_classic();
                super::check_given(validity, puzzle, answer.as_ref().ok_or(length))
                    .map(|it| it.to_string())
            }
            (Either::Classic(validity), Either::Classic(puzzle), answer) => {
                let answer = answer.map(|it| it.classic().expect("other grids are taken above"));
                super::check_given(validity, puzzle, answer).map(|it| it.to_string())
            }
            (Either::Other(validity), Either::Other(puzzle), answer) => {
                let answer = answer.map(GridRef::to_grid);
                grids::check_given(validity, puzzle, answer.as_ref()).map(|it| it.to_string())
            }
            _ => unreachable!("a puzzle and its validity are of one kind"),
        }
    }
}

/// The fault of a puzzle that has no solution.
pub fn why_unsolvable(puzzle: GridRef) -> impl Display {
    puzzle.map(super::why_unsolvable, GridFault::unsolvable)
}
