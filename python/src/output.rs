//! Grids on their way back to Python.

use std::ops::Range;

use gridlane::{Puzzle, Verdict};
use numpy::{PyReadonlyArray2, PyReadwriteArray2};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyList, PyString};

pub type Row = [u8; 81];

/// An array with 81 columns to fill.
pub type Rows<'py> = PyReadwriteArray2<'py, u8>;

/// What is said in place of some results, by rising index.
pub type Faults = Vec<(usize, PyBackedStr)>;

/// Stands for a grid that could not be read. Zeros would pass for the puzzle without clues; this
/// is invalid in every integer type.
pub const INVALID: Row = [99; 81];

/// Results are made so many at a time, with a look for signals in between.
const CHUNK: usize = 1 << 16;

/// The text of an item that has no fault.
#[derive(Clone, Copy)]
pub enum Usual<'a> {
    /// Its row as 81 characters, or the word `invalid`.
    Grid(&'a [Row]),
    Word(&'a str),
}

pub fn rows<'a>(array: &'a mut Rows) -> PyResult<&'a mut [Row]> {
    Ok(array.as_slice_mut()?.as_chunks_mut().0)
}

pub fn row(grid: Option<&Puzzle>) -> Row {
    grid.map_or(INVALID, |grid| *grid.values())
}

/// Each row as 81 characters or the word `invalid`, with `faults` in their places.
#[pyfunction]
pub fn texts<'py>(
    py: Python<'py>,
    grids: PyReadonlyArray2<u8>,
    faults: Faults,
) -> PyResult<Bound<'py, PyList>> {
    let rows = grids.as_slice()?.as_chunks().0;
    let mut texts = Vec::with_capacity(rows.len());
    in_chunks(py, rows.len(), |indices| {
        Usual::Grid(rows).write(indices, &faults, |text| texts.push(PyString::new(py, text)));
        Ok(())
    })?;
    PyList::new(py, texts)
}

/// What `make` gives for each chunk of `count` items. There is always one chunk.
pub fn in_chunks<T>(
    py: Python,
    count: usize,
    mut make: impl FnMut(Range<usize>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let chunks = (0..count.max(1)).step_by(CHUNK).map(|start| start..count.min(start + CHUNK));
    chunks.map(|indices| py.check_signals().and_then(|()| make(indices))).collect()
}

impl Usual<'_> {
    /// Hands on the text of each of these items: its fault if it has one.
    pub fn write(self, indices: Range<usize>, faults: &Faults, mut take: impl FnMut(&str)) {
        let first = faults.partition_point(|fault| fault.0 < indices.start);
        let (mut faults, mut text) = (faults[first..].iter().peekable(), [0; 81]);
        for index in indices {
            take(match (faults.next_if(|fault| fault.0 == index), self) {
                (Some((_, fault)), _) => fault,
                (None, Usual::Word(word)) => word,
                (None, Usual::Grid(rows)) if rows[index][0] == INVALID[0] => {
                    Verdict::Invalid.word()
                }
                (None, Usual::Grid(rows)) => spell(&rows[index], &mut text),
            });
        }
    }
}

/// As a puzzle prints, without the cost of a formatter.
#[inline]
fn spell<'a>(row: &Row, text: &'a mut [u8; 81]) -> &'a str {
    for (character, &value) in text.iter_mut().zip(row) {
        *character = if value == 0 { b'.' } else { b'0' | value & 0xf };
    }
    // SAFETY: every byte is a dot or from 0x30 to 0x3f, so all is ASCII.
    unsafe { str::from_utf8_unchecked(text) }
}
