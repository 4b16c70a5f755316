//! A uniform sample of a part's puzzles, and the measures that are too slow to take of them all.

use super::figures::{Counts, Hardest};
use crate::executor::cancel::checkpoint;
use crate::executor::in_small_batches;
use crate::grid::{Grid, GridRef, Grids, Notation, Solution, Verdict};
use crate::random::Rng;
use crate::solver::logic::{RatingBand, hardest_step};
use crate::solver::{Checked, Checks, Solver};

/// Some of the puzzles that were offered, each with the same chance (reservoir sampling).
pub struct Sample {
    puzzles: Vec<Grid>,
    most: usize,
    offered: usize,
    rng: Rng,
}

/// What the puzzles of a sample are like.
#[derive(Default)]
pub struct Measures {
    pub sampled: u64,
    pub minimal: u64,
    pub ratings: Counts<RatingBand>,
    pub techniques: Counts<Hardest>,
}

/// Whether such grids are sampled. To show that a larger one is minimal can take minutes.
pub fn is_sampled(notation: Notation) -> bool {
    notation.side() <= 9 && !notation.has_pencilmarks
}

impl Sample {
    /// The seed is fixed, so the same puzzles always give the same sample.
    pub fn new(most: usize) -> Sample {
        Sample { puzzles: Vec::new(), most, offered: 0, rng: Rng::new(0, 0) }
    }

    /// Offers a puzzle that has exactly one solution.
    pub fn offer(&mut self, puzzle: GridRef) {
        self.offered += 1;
        if self.puzzles.len() < self.most {
            self.puzzles.push(puzzle.into());
        } else if let Some(replaced) = self.puzzles.get_mut(self.rng.below(self.offered)) {
            *replaced = puzzle.into();
        }
    }

    /// Measures the puzzles, on all threads.
    pub fn measure(&self, solver: &Solver) -> Measures {
        let results = in_small_batches(&self.puzzles, |puzzles| {
            let mut results = Vec::new();
            for run in Grids::runs(puzzles) {
                let checks = Checks::of(solver, run.all(), true);
                let is_minimal = |checked: Checked| checked.verdict() == Verdict::Unique;
                results.extend(checks.iter().map(|checked| (is_minimal(checked), rate(checked))));
            }
            results
        });
        let mut measures = Measures { sampled: results.len() as u64, ..Measures::default() };
        RatingBand::ALL.into_iter().for_each(|band| measures.ratings.add(band, 0));
        for (is_minimal, rated) in results {
            measures.minimal += u64::from(is_minimal);
            if let Some((band, hardest)) = rated {
                measures.ratings.add(band, 1);
                measures.techniques.add(hardest, 1);
            }
        }
        measures
    }
}

/// Rates a puzzle as far as the top band, if it is a classic one.
fn rate(checked: Checked) -> Option<(RatingBand, Hardest)> {
    checkpoint();
    let puzzle = checked.puzzle().as_puzzle()?;
    let solution = Solution::check(puzzle, checked.only_solution()?.as_puzzle()?).ok()?;
    Some(match hardest_step(puzzle, &solution, RatingBand::CEILING) {
        Some((rating, technique)) => (RatingBand::of(rating), Hardest::Known(technique)),
        None => (RatingBand::TOP, Hardest::Beyond),
    })
}
