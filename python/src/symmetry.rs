//! Turns each grid into another: its canonical form, a shuffle of it, or a plain copy.

use std::num::NonZero;

use gridlane::{Puzzle, Transform};
use pyo3::prelude::*;

use crate::input::Input;
use crate::output::{Rows, row, rows};
use crate::run::{Threads, fill};

#[pyfunction]
pub fn canonical(grids: Input, out: Rows, threads: Threads) -> PyResult<()> {
    let grids = grids.grids()?;
    fill_rows(out, threads, |index| Some(gridlane::canonical(&grids.get(index).ok()?)))
}

/// Fills row `i * copies + k` of `out` with copy `k` of grid `i`. The number of a row is also the
/// number of its transform.
#[pyfunction]
pub fn shuffle(
    grids: Input,
    out: Rows,
    seed: u64,
    copies: NonZero<usize>,
    threads: Threads,
) -> PyResult<()> {
    let grids = grids.grids()?;
    fill_rows(out, threads, |index| {
        Some(Transform::random(seed, index as u64).apply(&grids.get(index / copies).ok()?))
    })
}

/// Fills `out` with the grids unchanged, whichever way the input spelled them.
#[pyfunction]
pub fn copy(grids: Input, out: Rows, threads: Threads) -> PyResult<()> {
    let grids = grids.grids()?;
    fill_rows(out, threads, |index| grids.get(index).ok())
}

/// Fills each row of `out` with the grid that `grid` returns for its index, or marks it as invalid.
fn fill_rows(
    mut out: Rows,
    threads: Threads,
    grid: impl Fn(usize) -> Option<Puzzle> + Sync,
) -> PyResult<()> {
    fill(out.py(), threads, rows(&mut out)?, |indices, slots| {
        indices.zip(slots).for_each(|(index, slot)| *slot = row(grid(index).as_ref()));
    })?;
    Ok(())
}
