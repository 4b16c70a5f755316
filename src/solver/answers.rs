//! The answers to a batch of grids of any kind.

use std::hash::Hasher;

use super::engine::solve_each;
use super::{Solver, Work};
use crate::grid::{GridRef, GridSlice, Grids, Verdict};

/// A verdict, and the solution if it comes with one.
pub type Judged<'a> = (Verdict, Option<GridRef<'a>>);

/// A verdict for each puzzle, and the solutions of those that have one.
pub struct Answers {
    verdicts: Vec<Verdict>,
    /// There is a grid for each puzzle. It means nothing where the verdict is a fault.
    solutions: Grids,
}

impl Answers {
    /// Solves `puzzles` on the calling thread.
    pub fn of(solver: &Solver, puzzles: GridSlice) -> Answers {
        let mut answers = Answers::room_for(puzzles);
        answers.fill(solver, puzzles);
        answers
    }

    /// The memory that [`Answers::fill`] needs.
    pub fn room_for(puzzles: GridSlice) -> Answers {
        let verdicts = vec![Verdict::Unsolvable; puzzles.len()];
        Answers { verdicts, solutions: Grids::blank_solutions(puzzles) }
    }

    /// The same, with every page of its memory written to, so that no page fault is timed later.
    pub fn touched(self) -> Answers {
        Answers { solutions: self.solutions.clone(), ..self }
    }

    /// Solves the `puzzles` that there is room for.
    pub fn fill(&mut self, solver: &Solver, puzzles: GridSlice) -> Work {
        /// Puzzles finish nearly in order, give or take the number of lanes.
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
