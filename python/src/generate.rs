//! Generates new puzzles.

use gridlane::internal::range;
use gridlane::{GenerateError, Generator, Shape};
use pyo3::prelude::*;

use crate::error::value_error;
use crate::grids::rules;
use crate::output::{Rows, rows};
use crate::run::{Threads, run};

/// The generator's options. Ranges are written as on the command line, such as `22-25`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Request {
    seed: u64,
    symmetry: String,
    clues: Option<String>,
    rating: Option<String>,
    patience: Option<u64>,
}

#[pyfunction]
pub fn generate(
    py: Python,
    request: Request,
    mut puzzles: Rows,
    mut solutions: Rows,
    threads: Threads,
) -> PyResult<()> {
    let generator = request.generator()?;
    let slots = rows(&mut puzzles)?.iter_mut().zip(rows(&mut solutions)?);
    let made = run(py, threads, || generator.generate(slots.len()))?.map_err(exception)?;
    for ((puzzle, solution), slot) in made.into_iter().zip(slots) {
        (*slot.0, *slot.1) = (*puzzle.values(), *solution.values());
    }
    Ok(())
}

/// Returns the puzzles and their solutions, as texts.
#[pyfunction]
pub fn generate_grids(
    py: Python,
    request: Request,
    shape: &str,
    variant: &str,
    count: usize,
    threads: Threads,
) -> PyResult<(Vec<String>, Vec<String>)> {
    let (generator, (shape, variant)) = (request.generator()?, rules(Some(shape), variant)?);
    let shape = shape.unwrap_or(Shape::CLASSIC);
    let made =
        run(py, threads, || generator.generate_grids(shape, variant, count))?.map_err(exception)?;
    Ok(made.iter().map(|(puzzle, solution)| (puzzle.to_string(), solution.to_string())).unzip())
}

impl Request {
    fn generator(self) -> PyResult<Generator> {
        let symmetry = self.symmetry.parse().map_err(value_error)?;
        let mut generator = Generator::new(self.seed).symmetry(symmetry);
        if let Some(patience) = self.patience {
            generator = generator.patience(patience);
        }
        if let Some(clues) = self.clues {
            generator = generator
                .clues(range(&clues).map_err(|error| value_error(format!("clues: {error}")))?);
        }
        if let Some(rating) = self.rating {
            generator = generator
                .rating(range(&rating).map_err(|error| value_error(format!("rating: {error}")))?);
        }
        Ok(generator)
    }
}

fn exception(error: GenerateError) -> PyErr {
    match error {
        GenerateError::GaveUp(_) => value_error(format!("{error}; widen it, or raise patience")),
        _ => value_error(error),
    }
}
