//! Generates new puzzles from a seed.
//!
//! An attempt fills a random grid and then removes clues from it. Attempt number `n` depends only
//! on the seed, the request and `n`, and the puzzles are the attempts that meet the request, in
//! order. So the output does not depend on the threads, the batch sizes or the engine's search.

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

/// A puzzle with fewer clues has no unique solution, as McGuire, Tugemann and Civario proved.
const FEWEST_CLUES: usize = 17;

/// Makes puzzles that have one solution. By default they are minimal: removing any clue would allow
/// a second solution.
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

/// How many attempts in a row may miss the request before a generator gives up, by default. That
/// many take a few seconds.
pub const DEFAULT_PATIENCE: u64 = 250_000;

impl Generator {
    /// Creates a generator. The same `seed` gives the same puzzles on every machine and in every
    /// release.
    pub fn new(seed: u64) -> Generator {
        Generator { seed, symmetry: ClueSymmetry::None, clues: None, rating: None, patience: None }
    }

    /// Gives the clues a symmetric pattern. A puzzle is then minimal only among those with the
    /// pattern: no clue can be removed together with its symmetric partners.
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

    /// Returns the requested range of clue counts, if there is one, cut down to what is `possible`.
    fn clues_within(&self, possible: RangeInclusive<usize>) -> Option<RangeInclusive<usize>> {
        self.clues
            .as_ref()
            .map(|asked| *asked.start().max(possible.start())..=*asked.end().min(possible.end()))
    }

    /// Starts attempt number `attempt`: a solved grid, and the order in which to try its orbits.
    fn draft(&self, attempt: u64, orbits: &[Vec<Cell>]) -> Draft {
        let mut rng = Rng::new(self.seed, attempt);
        // Filling in reading order treats some cells differently from others. A random transform
        // evens that out.
        let transform = Transform::random(!self.seed, attempt);
        let solution = transform.apply_to_solution(&fill::random_grid(&mut rng));
        let mut untried = Vec::from_iter(0..orbits.len() as u16);
        rng.shuffle(&mut untried);
        let draw = |clues: RangeInclusive<usize>| clues.start() + rng.below(clues.clone().count());
        let fewest_clues = self.clues_within(FEWEST_CLUES..=81).map_or(0, draw);
        Draft { puzzle: *solution.as_puzzle(), solution, untried, fewest_clues }
    }

    /// Whether a finished draft has the requested number of clues and rating.
    fn accepts(&self, Draft { puzzle, solution, .. }: &Draft) -> bool {
        self.clues.as_ref().is_none_or(|clues| clues.contains(&puzzle.clue_count()))
            && self
                .rating
                .as_ref()
                .is_none_or(|rating| logic::rates_within(puzzle, solution, rating))
    }
}

/// Returns the quota for `count` puzzles, or an error if no attempt could meet the request.
fn quota(generator: &Generator, rules: Rules, count: u64) -> Result<Quota, GenerateError> {
    if rules != Rules::CLASSIC {
        generator.check_for(rules.shape)?;
        let (_, patience) = any::batch_and_patience(rules.shape);
        return Ok(Quota::new(count, generator.patience.unwrap_or(patience)));
    }
    if generator.clues_within(FEWEST_CLUES..=81).is_some_and(|clues| clues.is_empty()) {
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
