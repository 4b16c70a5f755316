//! Rates puzzles on the full scale, and lists the steps that solve them.

use gridlane::internal::range;
use gridlane::{Cell, Digit, Fault, Puzzle, Solver};
use numpy::{PyReadwriteArray1, PyReadwriteArray2};
use pyo3::prelude::*;

use crate::error::value_error;
use crate::input::Input;
use crate::output::rating_as_float;
use crate::run::{Threads, run};

/// One solving step, with the same fields as in the command line's JSON.
#[derive(IntoPyObject)]
pub struct Step {
    technique: &'static str,
    rating: f64,
    placed: Vec<[usize; 3]>,
    removed: Vec<[usize; 3]>,
    text: String,
}

/// Fills a row of rating, pearl and diamond for each puzzle.
#[pyfunction]
pub fn rate_fully(
    puzzles: Input,
    mut out: PyReadwriteArray2<f64>,
    threads: Threads,
) -> PyResult<()> {
    let ratings =
        measure(out.py(), &puzzles, threads, |batch| Solver::new().rate_all_fully(batch))?;
    let numbers = ratings.iter().map(|result| {
        result.map(|full| [full.rating, full.pearl, full.diamond].map(rating_as_float))
    });
    fill_slots(numbers, out.as_slice_mut()?.as_chunks_mut().0);
    Ok(())
}

/// Marks in `out` each puzzle whose rating is in the range `ratings`, which is written as on the
/// command line, such as `3.0-4.4`.
#[pyfunction]
pub fn rate_within(
    puzzles: Input,
    ratings: &str,
    mut out: PyReadwriteArray1<bool>,
    threads: Threads,
) -> PyResult<()> {
    let ratings = range(ratings).map_err(|error| value_error(format!("keep: {error}")))?;
    let within = |puzzles: &[Puzzle]| Solver::new().rate_all_within(puzzles, ratings);
    fill_slots(measure(out.py(), &puzzles, threads, within)?, out.as_slice_mut()?);
    Ok(())
}

#[pyfunction]
pub fn guesses(puzzles: Input, mut out: PyReadwriteArray1<i64>, threads: Threads) -> PyResult<()> {
    let counts = measure(out.py(), &puzzles, threads, |batch| Solver::new().guesses_all(batch))?;
    fill_slots(counts.iter().map(|count| count.map(u64::cast_signed)), out.as_slice_mut()?);
    Ok(())
}

#[pyfunction]
pub fn steps(py: Python, puzzles: Input, threads: Threads) -> PyResult<Vec<Option<Vec<Step>>>> {
    /// The library's steps hold their grids, some 50 kB a puzzle, so few are kept at a time.
    const PUZZLES_AT_ONCE: usize = 1024;
    measure(py, &puzzles, threads, |puzzles| {
        let paths =
            puzzles.chunks(PUZZLES_AT_ONCE).flat_map(|batch| Solver::new().steps_all(batch));
        paths.map(|path| Ok(path?.iter().map(Step::of).collect())).collect()
    })
}

impl Step {
    fn of(step: &gridlane::Step) -> Step {
        let numbers =
            |(cell, digit): (Cell, Digit)| [cell.row() + 1, cell.column() + 1, digit.get().into()];
        Step {
            technique: step.technique().name(),
            rating: rating_as_float(step.rating()),
            placed: step.placed().into_iter().map(numbers).collect(),
            removed: step.removed().into_iter().map(numbers).collect(),
            text: step.text(),
        }
    }
}

/// Returns each puzzle's result, or `None` if it is unreadable or faulty. `work` gets all puzzles
/// at once, since the library knows best how to share out puzzles that may take seconds each.
fn measure<T: Send>(
    py: Python,
    puzzles: &Input,
    threads: Threads,
    work: impl FnOnce(&[Puzzle]) -> Vec<Result<T, Fault>> + Send,
) -> PyResult<Vec<Option<T>>> {
    let puzzles = puzzles.grids()?;
    run(py, threads, || {
        let batch = puzzles.batch(0..puzzles.count);
        batch.align(work(&batch.puzzles)).map(|(_, result)| result.ok()?.ok()).collect()
    })
}

/// Writes each result into its slot. The slot of a puzzle without a result is left as it was.
fn fill_slots<T>(results: impl IntoIterator<Item = Option<T>>, slots: &mut [T]) {
    for (result, slot) in results.into_iter().zip(slots) {
        if let Some(result) = result {
            *slot = result;
        }
    }
}
