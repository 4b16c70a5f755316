//! Grids as rows of an array, and those as strings.

use gridlane::{Puzzle, Verdict};
use numpy::{PyReadonlyArray2, PyReadwriteArray2};
use pyo3::prelude::*;
use pyo3::types::PyList;

pub type Row = [u8; 81];

/// An array with 81 columns to fill.
pub type Rows<'py> = PyReadwriteArray2<'py, u8>;

/// Stands for a grid that could not be read. Zeros would pass for the puzzle without clues; this
/// is invalid in every integer type.
pub const INVALID: Row = [99; 81];

pub fn rows<'a>(array: &'a mut Rows) -> PyResult<&'a mut [Row]> {
    Ok(array.as_slice_mut()?.as_chunks_mut().0)
}

pub fn row(grid: Option<&Puzzle>) -> Row {
    grid.map_or(INVALID, |grid| *grid.values())
}

/// Each row as 81 characters, or the word `invalid`.
#[pyfunction]
pub fn texts<'py>(py: Python<'py>, grids: PyReadonlyArray2<u8>) -> PyResult<Bound<'py, PyList>> {
    let text = |row: &Row| match Puzzle::from_values(*row) {
        Ok(grid) => grid.to_string(),
        Err(_) => Verdict::Invalid.to_string(),
    };
    let texts = PyList::empty(py);
    for row in grids.as_slice()?.as_chunks().0 {
        texts.append(text(row))?;
        py.check_signals()?;
    }
    Ok(texts)
}
