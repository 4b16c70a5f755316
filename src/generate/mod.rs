//! New puzzles from a seed.
//!
//! Attempt number `n` depends on the seed, the request and `n` alone, and the puzzles are the
//! attempts that succeed, in order. So threads, batches and the engine's search never show.

mod any;
mod carve;
pub(crate) mod collect;
mod fill;
mod pattern;
mod quota;
mod stream;

use std::ops::{Range, RangeInclusive};

use crate::executor::cancel::checkpoint;
use crate::grid::{Cell, Puzzle, Rules, Solution};
use crate::random::Rng;
use crate::solver::Solver;
use crate::solver::logic::{self, Rating};
use crate::symmetry::Transform;
pub use any::minimize_grids;
pub(crate) use carve::{Draft, carve};
pub use pattern::{ClueSymmetry, UnknownClueSymmetry};
pub use quota::GenerateError;
use quota::Quota;
pub use stream::Made;

/// What McGuire, Tugemann and Civario proved a puzzle needs for its solution to be unique.
const FEWEST_CLUES: usize = 17;

/// Makes puzzles that have one solution. Unless asked otherwise they are minimal: no clue can go.
///
/// ```
/// use gridlane::{Generator, ClueSymmetry};
///
/// let made = Generator::new(7).symmetry(ClueSymmetry::Rotate180).clues(30..=32).generate(10)?;
/// assert!(made.iter().all(|(puzzle, _solution)| (30..=32).contains(&puzzle.clue_count())));
/// # Ok::<(), gridlane::GenerateError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    seed: u64,
    symmetry: ClueSymmetry,
    clues: Option<RangeInclusive<usize>>,
    rating: Option<RangeInclusive<Rating>>,
    patience: Option<u64>,
}

/// Misses in a row after which a generator gives up, unless told otherwise: a few seconds' worth.
pub const DEFAULT_PATIENCE: u64 = 250_000;

impl Generator {
    /// A generator whose puzzles follow from `seed`, on every machine and in every release.
    pub fn new(seed: u64) -> Generator {
        Generator { seed, symmetry: ClueSymmetry::None, clues: None, rating: None, patience: None }
    }

    /// Gives the clues a symmetric pattern. Then no clue can go together with its images.
    #[must_use]
    pub fn symmetry(self, symmetry: ClueSymmetry) -> Generator {
        Generator { symmetry, ..self }
    }

    /// Keeps the number of clues in a range. Each puzzle stops losing clues at a random number
    /// in it, so it need not be minimal. Fewer than 21 are very rarely reached.
    #[must_use]
    pub fn clues(self, clues: RangeInclusive<usize>) -> Generator {
        Generator { clues: Some(clues), ..self }
    }

    /// Keeps only the puzzles whose rating is in a range.
    #[must_use]
    pub fn rating(self, rating: RangeInclusive<Rating>) -> Generator {
        Generator { rating: Some(rating), ..self }
    }

    /// Gives up after this many attempts in a row have missed the request. The default is
    /// 250,000, and less for grids that take longer to make.
    #[must_use]
    pub fn patience(self, attempts: u64) -> Generator {
        Generator { patience: Some(attempts.max(1)), ..self }
    }

    /// The numbers of clues that were asked for, as far as they are `possible`.
    fn clues_within(&self, possible: RangeInclusive<usize>) -> Option<RangeInclusive<usize>> {
        self.clues
            .as_ref()
            .map(|it| *it.start().max(possible.start())..=*it.end().min(possible.end()))
    }

    fn draft(&self, attempt: u64, orbits: &[Vec<Cell>]) -> Draft {
        let mut rng = Rng::new(self.seed, attempt);
        // Filling in reading order favours some places, which a random transform evens out.
        let transform = Transform::random(!self.seed, attempt);
        let solution = transform.apply_to_solution(&fill::random_grid(&mut rng));
        let mut untried = Vec::from_iter(0..orbits.len() as u16);
        rng.shuffle(&mut untried);
        let draw = |clues: RangeInclusive<usize>| clues.start() + rng.below(clues.clone().count());
        let fewest_clues = self.clues_within(FEWEST_CLUES..=81).map_or(0, draw);
        Draft { puzzle: *solution.as_puzzle(), solution, untried, fewest_clues }
    }

    fn accepts(&self, Draft { puzzle, solution, .. }: &Draft) -> bool {
        self.clues.as_ref().is_none_or(|clues| clues.contains(&puzzle.clue_count()))
            && self
                .rating
                .as_ref()
                .is_none_or(|rating| logic::rates_within(puzzle, solution, rating))
    }
}

/// The quota for `count` puzzles, unless no attempt could succeed.
fn quota(generator: &Generator, rules: Rules, count: u64) -> Result<Quota, GenerateError> {
    if rules != Rules::CLASSIC {
        generator.check_for(rules.shape)?;
        let (_, patience) = any::batch_and_patience(rules.shape);
        return Ok(Quota::new(count, generator.patience.unwrap_or(patience)));
    }
    if generator.clues_within(FEWEST_CLUES..=81).is_some_and(|it| it.is_empty()) {
        return Err(GenerateError::ImpossibleClues);
    }
    if generator.rating.as_ref().is_some_and(|range| !Rating::any_within(range)) {
        return Err(GenerateError::ImpossibleRating);
    }
    Ok(Quota::new(count, generator.patience.unwrap_or(DEFAULT_PATIENCE)))
}

/// Makes the numbered attempts on the calling thread; those that miss the request are `None`.
fn attempt_batch(
    generator: &Generator,
    solver: &Solver,
    attempts: Range<u64>,
) -> Vec<Option<(Puzzle, Solution)>> {
    let orbits = generator.symmetry.orbits();
    let mut drafts: Vec<Draft> =
        attempts.map(|attempt| generator.draft(attempt, &orbits)).collect();
    carve(solver, &orbits, &mut drafts);
    let finish = |draft: &Draft| {
        checkpoint();
        generator.accepts(draft).then_some((draft.puzzle, draft.solution))
    };
    drafts.iter().map(finish).collect()
}

#[cfg(test)]
mod tests;
