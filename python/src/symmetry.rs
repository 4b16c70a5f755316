//! The functions that turn each grid into another.

use std::num::NonZero;

use gridlane::{Puzzle, Transform};
use pyo3::prelude::*;

use crate::input::Input;
use crate::output::{Rows, row, rows};
use crate::run::{Threads, fill};

#[pyfunction]
pub fn canonical(grids: Input, out: Rows, threads: Threads) -> PyResult<()> {
    let grids = grids.grids()?;
    make(out, threads, |index| Some(gridlane::canonical(&grids.get(index).ok()?)))
}

/// Row `i * copies + k` is copy `k` of grid `i`, and that is also the number of its transform.
#[pyfunction]
pub fn shuffle(
    grids: Input,
    out: Rows,
    seed: u64,
    copies: NonZero<usize>,
    threads: Threads,
) -> PyResult<()> {
    let grids = grids.grids()?;
    make(out, threads, |index| {
        Some(Transform::random(seed, index as u64).apply(&grids.get(index / copies).ok()?))
    })
}

/// The grids as they are, however they were written.
#[pyfunction]
pub fn copy(grids: Input, out: Rows, threads: Threads) -> PyResult<()> {
    let grids = grids.grids()?;
    make(out, threads, |index| grids.get(index).ok())
}

fn make(
    mut out: Rows,
    threads: Threads,
    grid: impl Fn(usize) -> Option<Puzzle> + Sync,
) -> PyResult<()> {
    fill(out.py(), threads, rows(&mut out)?, |indices, slots| {
        indices.zip(slots).for_each(|(index, slot)| *slot = row(grid(index).as_ref()));
    })?;
    Ok(())
}
