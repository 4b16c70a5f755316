//! Puzzles made from other puzzles.

use std::fmt::Display;
use std::iter::Peekable;
use std::num::NonZero;
use std::sync::{Mutex, PoisonError};

use gridlane::{CollectError, Puzzle, Solver, Verdict};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::input::Input;
use crate::output::{Rows, rows};
use crate::run::{Threads, run};

type Found = Result<Puzzle, CollectError>;

/// Puzzles that are found as they are asked for. Python wants a class to be `Sync`.
#[pyclass]
pub struct Listing(Mutex<Peekable<Box<dyn Iterator<Item = Found> + Send>>>);

/// Returns the index and verdict of each puzzle that has no answer.
#[pyfunction]
pub fn minimize(
    py: Python,
    puzzles: Input,
    mut out: Rows,
    seed: u64,
    threads: Threads,
) -> PyResult<Vec<(usize, &'static str)>> {
    let (grids, slots) = (puzzles.grids()?, rows(&mut out)?);
    run(py, threads, || {
        // An unreadable puzzle keeps its place, since the index decides which clues go.
        let puzzles =
            Vec::from_iter((0..grids.count).map(|it| grids.get(it).unwrap_or(Puzzle::EMPTY)));
        let mut faults = Vec::new();
        for (index, result) in Solver::new().minimize_all(&puzzles, seed).into_iter().enumerate() {
            match result {
                Ok(minimal) => slots[index] = *minimal.values(),
                Err(fault) => {
                    let verdict = grids.get(index).map_or(Verdict::Invalid, |_| fault.verdict());
                    faults.push((index, verdict.word()));
                }
            }
        }
        faults
    })
}

#[pyfunction]
pub fn minimal_puzzles(py: Python, puzzle: Input) -> PyResult<Listing> {
    let puzzle = first(&puzzle)?;
    let found = run(py, NonZero::new(1), || Solver::new().minimal_puzzles(&puzzle))?;
    found.map(Listing::of).map_err(|fault| refusal(format!("{}: {fault}", fault.verdict())))
}

#[pyfunction]
pub fn neighbours(puzzle: Input, remove: usize, add: usize) -> PyResult<Listing> {
    let found = Solver::new().neighbours(&first(&puzzle)?, remove, add).map_err(refusal)?;
    Ok(Listing::of(found.map(Ok)))
}

impl Listing {
    fn of(found: impl Iterator<Item = Found> + Send + 'static) -> Listing {
        let found: Box<dyn Iterator<Item = Found> + Send> = Box::new(found);
        Listing(Mutex::new(found.peekable()))
    }
}

#[pymethods]
impl Listing {
    /// Fills `out` with the next puzzles, and returns how many: none at the end. An error waits
    /// until all puzzles before it have been taken.
    fn take(&mut self, py: Python, mut out: Rows) -> PyResult<usize> {
        let found = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        let slots = rows(&mut out)?;
        let taken = run(py, NonZero::new(1), || {
            for (count, slot) in slots.iter_mut().enumerate() {
                let Some(next) = found.next_if(|it| it.is_ok() || count == 0) else {
                    return Ok(count);
                };
                *slot = *next?.values();
            }
            Ok::<_, CollectError>(slots.len())
        });
        taken?.map_err(refusal)
    }
}

fn first(puzzles: &Input) -> PyResult<Puzzle> {
    puzzles.grids()?.get(0).map_err(|cause| refusal(format!("{}: {cause}", Verdict::Invalid)))
}

fn refusal(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}
