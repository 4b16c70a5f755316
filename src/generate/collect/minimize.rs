//! Reduces each puzzle to one minimal puzzle with the same solution.

use crate::generate::{Draft, carve};
use crate::grid::{Cell, Puzzle, Solution};
use crate::random::Rng;
use crate::solver::{Fault, Solver, Validator, validate_batch};

/// How many puzzles are minimized together. The engine runs once for each clue tried, so there must
/// be enough to make the tail of each run negligible, but few enough to stay in the cache.
pub const PUZZLES_AT_ONCE: usize = 4096;

/// Tries each puzzle's clues in a random order, and removes those that it can do without.
/// The order follows from the seed and the puzzle's number, which `numbers` gives.
pub fn minimize_batch(
    solver: &Solver,
    puzzles: &[Puzzle],
    seed: u64,
    mut numbers: impl Iterator<Item = u64>,
) -> Vec<Result<Puzzle, Fault>> {
    let orbits = Vec::from_iter(Cell::all().map(|cell| vec![cell]));
    let mut results = Vec::with_capacity(puzzles.len());
    for puzzles in puzzles.chunks(PUZZLES_AT_ONCE) {
        let validities = validate_batch(&Validator::on(solver), puzzles);
        let numbered = puzzles.iter().zip(&validities).zip(&mut numbers);
        let mut drafts = Vec::from_iter(numbered.filter_map(|((puzzle, validity), number)| {
            Some(draft(puzzle, *validity.as_ref().ok()?, Rng::new(seed, number)))
        }));
        carve(solver, &orbits, &mut drafts);
        let mut minimal = drafts.iter().map(|draft| draft.puzzle);
        let next =
            |validity: Result<_, _>| validity.map(|_| minimal.next().expect("it has a draft"));
        results.extend(validities.into_iter().map(next));
    }
    results
}

fn draft(puzzle: &Puzzle, solution: Solution, mut rng: Rng) -> Draft {
    let mut untried = Vec::with_capacity(puzzle.clue_count());
    untried.extend(puzzle.clues().map(|(cell, _)| cell.index() as u16));
    rng.shuffle(&mut untried);
    Draft { puzzle: *puzzle, solution, untried, fewest_clues: 0 }
}
