//! The whole scale: ratings, and the steps behind them.

use gridlane::internal::range;
use gridlane::{Cell, Digit, Fault, Puzzle, Solver};
use numpy::{PyReadwriteArray1, PyReadwriteArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::input::Input;
use crate::run::{Threads, run};
use crate::solve::number;

/// A step, as the command line's JSON has it.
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
    let ratings = measure(out.py(), &puzzles, threads, |it| Solver::new().rate_all_fully(it))?;
    let numbers =
        ratings.iter().map(|it| it.map(|it| [it.rating, it.pearl, it.diamond].map(number)));
    put(numbers, out.as_slice_mut()?.as_chunks_mut().0);
    Ok(())
}

/// The range is written as on the command line.
#[pyfunction]
pub fn rate_within(
    puzzles: Input,
    ratings: &str,
    mut out: PyReadwriteArray1<bool>,
    threads: Threads,
) -> PyResult<()> {
    let ratings = range(ratings).map_err(|it| PyValueError::new_err(format!("keep: {it}")))?;
    let within = |puzzles: &[Puzzle]| Solver::new().rate_all_within(puzzles, ratings);
    put(measure(out.py(), &puzzles, threads, within)?, out.as_slice_mut()?);
    Ok(())
}

#[pyfunction]
pub fn guesses(puzzles: Input, mut out: PyReadwriteArray1<i64>, threads: Threads) -> PyResult<()> {
    let counts = measure(out.py(), &puzzles, threads, |it| Solver::new().guesses_all(it))?;
    put(counts.iter().map(|it| it.map(u64::cast_signed)), out.as_slice_mut()?);
    Ok(())
}

#[pyfunction]
pub fn steps(py: Python, puzzles: Input, threads: Threads) -> PyResult<Vec<Option<Vec<Step>>>> {
    /// The library's steps hold their grids, some 50 kB a puzzle.
    const PUZZLES_AT_ONCE: usize = 1024;
    measure(py, &puzzles, threads, |puzzles| {
        let paths = puzzles.chunks(PUZZLES_AT_ONCE).flat_map(|it| Solver::new().steps_all(it));
        paths.map(|path| Ok(path?.iter().map(Step::of).collect())).collect()
    })
}

impl Step {
    fn of(step: &gridlane::Step) -> Step {
        let numbers =
            |(cell, digit): (Cell, Digit)| [cell.row() + 1, cell.column() + 1, digit.get().into()];
        Step {
            technique: step.technique().name(),
            rating: number(step.rating()),
            placed: step.placed().into_iter().map(numbers).collect(),
            removed: step.removed().into_iter().map(numbers).collect(),
            text: step.text(),
        }
    }
}

/// Each puzzle's result, if it has one. `work` gets all at once, since the library knows best how
/// to share out puzzles that may take seconds.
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

/// Leaves the slot of a puzzle without a result as it was.
fn put<T>(results: impl IntoIterator<Item = Option<T>>, slots: &mut [T]) {
    for (result, slot) in results.into_iter().zip(slots) {
        if let Some(result) = result {
            *slot = result;
        }
    }
}
