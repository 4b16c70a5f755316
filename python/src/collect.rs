//! Makes puzzles from other puzzles: minimal ones, and neighbours.

use std::iter::Peekable;
use std::num::NonZero;
use std::sync::{Mutex, PoisonError};

use gridlane::{CollectError, Puzzle, Solver, Verdict};
use pyo3::prelude::*;

use crate::error::value_error;
use crate::input::Input;
use crate::output::{Rows, rows};
use crate::run::{Threads, run};

type Found = Result<Puzzle, CollectError>;

/// A lazy iterator of puzzles. The mutex is there only because a Python class must be `Sync`.
#[pyclass]
pub struct Listing(Mutex<Peekable<Box<dyn Iterator<Item = Found> + Send>>>);

/// Fills `out` with a minimal puzzle for each puzzle. Returns the index and verdict of each one
/// that does not have exactly one solution.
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
        // An empty grid stands in for an unreadable puzzle, so that the others keep their indices,
        // which decide which clues are removed.
        let puzzles =
            Vec::from_iter((0..grids.count).map(|index| grids.get(index).unwrap_or(Puzzle::EMPTY)));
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
    let puzzle = first_puzzle(&puzzle)?;
    let found = run(py, NonZero::new(1), || Solver::new().minimal_puzzles(&puzzle))?;
    found.map(Listing::of).map_err(|fault| value_error(format!("{}: {fault}", fault.verdict())))
}

#[pyfunction]
pub fn neighbours(puzzle: Input, remove: usize, add: usize) -> PyResult<Listing> {
    let found =
        Solver::new().neighbours(&first_puzzle(&puzzle)?, remove, add).map_err(value_error)?;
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
    /// Fills `out` with the next puzzles, and returns how many there were: 0 at the end. An error
    /// is raised only once all puzzles before it have been taken.
    fn take(&mut self, py: Python, mut out: Rows) -> PyResult<usize> {
        let found = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        let slots = rows(&mut out)?;
        let taken = run(py, NonZero::new(1), || {
            for (count, slot) in slots.iter_mut().enumerate() {
                let Some(next) = found.next_if(|next| next.is_ok() || count == 0) else {
                    return Ok(count);
                };
                *slot = *next?.values();
            }
            Ok::<_, CollectError>(slots.len())
        });
        taken?.map_err(value_error)
    }
}

fn first_puzzle(puzzles: &Input) -> PyResult<Puzzle> {
    puzzles.grids()?.get(0).map_err(|cause| value_error(format!("{}: {cause}", Verdict::Invalid)))
}
