//! New puzzles, in rounds of numbered attempts.

use std::fmt::Display;
use std::num::NonZero;

use gridlane::internal::{attempt_batch, quota};
use gridlane::{Generator, Puzzle, Solution, Solver};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::output::{Rows, rows};
use crate::workers::Workers;

/// A thread's attempts in a round. They have a tail for every clue tried, so they are many; but an
/// interruption waits for them.
const MOST_ATTEMPTS: u64 = 4096;

/// What to make. Ranges include both ends, and ratings are written as on the command line.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Request {
    seed: u64,
    symmetry: String,
    clues: Option<(usize, usize)>,
    rating: Option<(String, String)>,
    patience: u64,
}

#[pyfunction]
pub fn generate(
    py: Python,
    request: Request,
    mut puzzles: Rows,
    mut solutions: Rows,
    threads: Option<NonZero<usize>>,
) -> PyResult<()> {
    let (generator, workers) = (request.generator()?, Workers::new(threads));
    let mut slots = rows(&mut puzzles)?.iter_mut().zip(rows(&mut solutions)?);
    let (mut quota, mut next) = (quota(&generator, slots.len() as u64).map_err(refusal)?, 0);
    while quota.appetite() > 0 {
        let attempts = round(py, &workers, &generator, next, quota.appetite())?;
        next += attempts.len() as u64;
        for ((puzzle, solution), slot) in quota.take(attempts).into_iter().zip(&mut slots) {
            (*slot.0, *slot.1) = (*puzzle.values(), *solution.values());
        }
    }
    quota.check().map_err(|error| refusal(format!("{error}; widen it, or raise patience")))
}

/// One batch of attempts on each thread, numbered from `first`.
fn round(
    py: Python,
    workers: &Workers,
    generator: &Generator,
    first: u64,
    appetite: u64,
) -> PyResult<Vec<Option<(Puzzle, Solution)>>> {
    let each = appetite.div_ceil(workers.threads as u64).min(MOST_ATTEMPTS) as usize;
    let mut attempts = vec![None; each * workers.threads];
    workers.fill(py, &mut attempts, each..=each, |indices, slots| {
        let numbers = first + indices.start as u64..first + indices.end as u64;
        slots.copy_from_slice(&attempt_batch(generator, &Solver::new(), numbers));
    })?;
    Ok(attempts)
}

impl Request {
    fn generator(self) -> PyResult<Generator> {
        let symmetry = self.symmetry.parse().map_err(refusal)?;
        let mut generator = Generator::new(self.seed).symmetry(symmetry).patience(self.patience);
        if let Some((fewest, most)) = self.clues {
            generator = generator.clues(fewest..=most);
        }
        if let Some((low, high)) = self.rating {
            generator =
                generator.rating(low.parse().map_err(refusal)?..=high.parse().map_err(refusal)?);
        }
        Ok(generator)
    }
}

fn refusal(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}
