//! Checks whether grids of any size and variant have exactly one solution, and explains why not.

use std::fmt;
use std::ops::ControlFlow::Continue;

use super::lanes::Wanted;
use super::search::{Found, search};
use super::spare::{Spare, first_spare_clues};
use super::{Engine, Score, Solver};
use crate::grid::{Differences, Grid, GridFault, GridRef, GridSlice, Grids, Verdict};

/// The results of searching each puzzle of a batch for two solutions.
pub struct Checks<'a> {
    puzzles: GridSlice<'a>,
    outcomes: Vec<Outcome>,
    /// One grid for each puzzle, which is blank if no solution was found.
    first_solutions: Grids,
    /// One grid for each puzzle that has several solutions, in the order in which they were found.
    second_solutions: Grids,
}

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Unique,
    /// The clue in this cell is not needed.
    NotMinimal(u16),
    /// The puzzle has several solutions, and the second is at this index of `second_solutions`.
    Multiple(u32),
    Unsolvable,
    GaveUp,
}

/// The result for one puzzle of a [`Checks`]. It prints as an explanation of the puzzle's fault, or
/// as nothing if there is none.
#[derive(Clone, Copy)]
pub struct Checked<'a> {
    checks: &'a Checks<'a>,
    index: usize,
}

impl<'a> Checks<'a> {
    /// Checks `puzzles` on the calling thread. If `minimal` is set, a clue that is not needed is a
    /// fault too.
    pub fn of(solver: &Solver, puzzles: GridSlice<'a>, minimal: bool) -> Checks<'a> {
        let (solver, notation) = (solver.engine(Engine::Lanes), puzzles.notation().of_solutions());
        let mut outcomes = vec![Outcome::Unsolvable; puzzles.len()];
        let mut first_solutions = Grids::blank_solutions(puzzles);
        let (mut second_solutions, mut seconds) = (Grids::new(notation), 0);
        let searched = search(
            &solver,
            puzzles,
            Wanted::First(2),
            #[inline(always)]
            |Found { index, nth, values }| {
                if nth == 0 {
                    first_solutions.set(index, values);
                    outcomes[index] = Outcome::Unique;
                } else {
                    second_solutions.push(GridRef::new(notation, values));
                    (outcomes[index], seconds) = (Outcome::Multiple(seconds), seconds + 1);
                }
                Continue(())
            },
        );
        searched.gave_up.into_iter().for_each(|index| outcomes[index] = Outcome::GaveUp);
        if minimal && !puzzles.notation().has_pencilmarks {
            let unique = (0..outcomes.len()).filter(|&index| outcomes[index] == Outcome::Unique);
            for (index, spare) in first_spare_clues(&solver, puzzles, unique.collect()) {
                outcomes[index] = match spare {
                    Spare::Clue(cell) => Outcome::NotMinimal(cell as u16),
                    Spare::Unknown => Outcome::GaveUp,
                };
            }
        }
        Checks { puzzles, outcomes, first_solutions, second_solutions }
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Checked<'_>> {
        (0..self.outcomes.len()).map(|index| self.get(index))
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Checked<'_> {
        Checked { checks: self, index }
    }
}

impl<'a> Checked<'a> {
    #[inline(always)]
    fn outcome(self) -> Outcome {
        self.checks.outcomes[self.index]
    }

    #[inline(always)]
    pub fn puzzle(self) -> GridRef<'a> {
        self.checks.puzzles.get(self.index)
    }

    #[inline(always)]
    pub fn verdict(self) -> Verdict {
        match self.outcome() {
            Outcome::Unique => Verdict::Unique,
            Outcome::NotMinimal(_) => Verdict::NotMinimal,
            Outcome::Multiple(_) => Verdict::Multiple,
            Outcome::Unsolvable => Verdict::Unsolvable,
            Outcome::GaveUp => Verdict::GaveUp,
        }
    }

    /// The puzzle's only solution, or the first of several.
    #[inline(always)]
    pub fn first_solution(self) -> Option<GridRef<'a>> {
        let is_solved = !matches!(self.outcome(), Outcome::Unsolvable | Outcome::GaveUp);
        is_solved.then(|| self.checks.first_solutions.all().get(self.index))
    }

    pub fn second_solution(self) -> Option<GridRef<'a>> {
        let Outcome::Multiple(index) = self.outcome() else { return None };
        Some(self.checks.second_solutions.all().get(index as usize))
    }

    /// The solution, if the puzzle has exactly one.
    #[inline(always)]
    pub fn only_solution(self) -> Option<GridRef<'a>> {
        self.first_solution().filter(|_| !matches!(self.outcome(), Outcome::Multiple(_)))
    }

    /// Returns the first cell whose clue is not needed. It is always `None` unless minimality was
    /// checked.
    pub fn spare_clue(self) -> Option<usize> {
        if let Outcome::NotMinimal(cell) = self.outcome() { Some(cell.into()) } else { None }
    }

    /// Describes the first mistake in `answer`, or returns `None` if it solves the puzzle.
    #[inline]
    pub fn mistake_in(self, answer: GridRef) -> Option<String> {
        let is_first = self.first_solution().is_some_and(|first| first.values() == answer.values());
        if is_first { None } else { self.puzzle().first_mistake(answer.values()) }
    }

    /// Scores an answer to the puzzle. `None` means that the answer is missing or unreadable.
    pub fn score(self, answer: Option<GridRef>) -> Score {
        let clues = self.puzzle().values();
        let blanks = (clues.len() - self.puzzle().clue_count()) as u64;
        let all_wrong = Score { answers: 1, blanks, ..Score::default() };
        let Some(answer) = answer.filter(|answer| answer.values().len() == clues.len()) else {
            return all_wrong;
        };
        let first = self.first_solution().map_or(&[][..], GridRef::values);
        if first == answer.values() || self.puzzle().is_completed_by(answer.values()) {
            return Score { exact: 1, right_blanks: blanks, ..all_wrong };
        }
        let cells = first.iter().zip(answer.values()).zip(clues);
        let right = cells.filter(|&((right, given), &clue)| clue == 0 && right == given);
        Score { right_blanks: right.count() as u64, ..all_wrong }
    }

    /// Converts this result to the public API's form: the only solution, or the fault.
    pub fn to_grid(self) -> Result<Grid, GridFault> {
        match self.first_solution() {
            Some(solution) if self.outcome() == Outcome::Unique => Ok(solution.into()),
            solution => Err(GridFault::new(self.verdict(), self.to_string(), solution)),
        }
    }
}

/// The explanation that goes with [`Verdict::GaveUp`].
pub const OUT_OF_STEPS: &str = "the search ran out of steps";

impl fmt::Display for Checked<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let puzzle = self.puzzle();
        match self.outcome() {
            Outcome::Unique => Ok(()),
            Outcome::NotMinimal(cell) => {
                let clue = puzzle.symbols().of_value(puzzle.values()[usize::from(cell)]);
                let cell = puzzle.shape().name_of(cell.into());
                write!(f, "the clue {clue} in {cell} is not needed")
            }
            Outcome::Multiple(second) => {
                let Checks { first_solutions, second_solutions, .. } = self.checks;
                let second = second_solutions.all().get(second as usize);
                Differences([first_solutions.all().get(self.index), second]).fmt(f)
            }
            Outcome::Unsolvable => f.write_str(&puzzle.why_unsolvable()),
            Outcome::GaveUp => f.write_str(OUT_OF_STEPS),
        }
    }
}
