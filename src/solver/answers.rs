//! The results of solving a batch of grids of any size and variant.

use std::hash::Hasher;

use super::dispatch::solve_each;
use super::{Solver, Work};
use crate::grid::{GridRef, GridSlice, Grids, Verdict};

/// A puzzle's verdict, and its solution if the verdict is `Solved` or `Unique`.
pub type Judged<'a> = (Verdict, Option<GridRef<'a>>);

/// A verdict for each puzzle, and the solutions of those that have one.
pub struct Answers {
    verdicts: Vec<Verdict>,
    /// One grid for each puzzle. Its contents are meaningless if the puzzle's verdict is a fault.
    solutions: Grids,
}

impl Answers {
    /// Solves `puzzles` on the calling thread.
    pub fn of(solver: &Solver, puzzles: GridSlice) -> Answers {
        let mut answers = Answers::room_for(puzzles);
        answers.fill(solver, puzzles);
        answers
    }

    /// Allocates room for the answers to `puzzles`, which [`Answers::fill`] then writes.
    pub fn room_for(puzzles: GridSlice) -> Answers {
        let verdicts = vec![Verdict::Unsolvable; puzzles.len()];
        Answers { verdicts, solutions: Grids::blank_solutions(puzzles) }
    }

    /// Writes to every page of the solutions' memory, so that a benchmark does not time page
    /// faults.
    pub fn touched(self) -> Answers {
        Answers { solutions: self.solutions.clone(), ..self }
    }

    /// Solves `puzzles` and stores the answers. `self` must come from [`Answers::room_for`] on the
    /// same puzzles.
    pub fn fill(&mut self, solver: &Solver, puzzles: GridSlice) -> Work {
        /// How many answers ahead to prefetch. Puzzles finish in order, give or take the number of
        /// lanes.
        const AHEAD: usize = 256;
        solve_each(
            solver,
            puzzles,
            #[inline(always)]
            |index, verdict, solution| {
                self.verdicts[index] = verdict;
                if let Some(values) = solution {
                    self.solutions.prefetch(index + AHEAD, values.len());
                    self.solutions.set(index, values);
                }
            },
        )
    }

    /// Feeds all verdicts and solutions to a `hasher`.
    pub fn hash_into(&self, hasher: &mut impl Hasher) {
        hasher.write(&Vec::from_iter(self.verdicts.iter().map(|&verdict| verdict as u8)));
        hasher.write(self.solutions.all().values());
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Judged<'_>> {
        self.verdicts.iter().zip(self.solutions.all().iter()).map(
            #[inline(always)]
            |(&verdict, solution)| (verdict, (!verdict.is_fault()).then_some(solution)),
        )
    }
}
