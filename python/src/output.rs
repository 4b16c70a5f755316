//! Converts grids and ratings into what Python gets back.

use std::ops::Range;

use gridlane::{Puzzle, Rating, Verdict};
use numpy::{PyReadonlyArray2, PyReadwriteArray2};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyList, PyString};

pub type Row = [u8; 81];

/// An array with 81 columns to fill.
pub type Rows<'py> = PyReadwriteArray2<'py, u8>;

/// The texts that replace some results, such as `unsolvable`, each with its item's index. They are
/// sorted by index.
pub type Faults = Vec<(usize, PyBackedStr)>;

/// The row that stands for a grid that could not be read. Zeros would pass for the puzzle without
/// clues, whereas 99 is an invalid cell in every integer type.
pub const INVALID: Row = [99; 81];

/// How many results are converted between two checks for signals such as Ctrl-C.
const CHUNK: usize = 1 << 16;

/// The text of an item that has no fault.
#[derive(Clone, Copy)]
pub enum DefaultText<'a> {
    /// The item's row as 81 characters, or the word `invalid`.
    Grid(&'a [Row]),
    /// The same word for every item.
    Word(&'a str),
}

pub fn rows<'a>(array: &'a mut Rows) -> PyResult<&'a mut [Row]> {
    Ok(array.as_slice_mut()?.as_chunks_mut().0)
}

pub fn row(grid: Option<&Puzzle>) -> Row {
    grid.map_or(INVALID, |grid| *grid.values())
}

/// Returns the rating as a Python float, or infinity if it has no value. It is rounded again, since
/// an `f32` of 3.2 does not equal Python's 3.2.
pub fn rating_as_float(rating: Rating) -> f64 {
    rating.value().map_or(f64::INFINITY, |value| f64::from((value * 10.0).round()) / 10.0)
}

/// Returns each row as 81 characters or the word `invalid`, or the text of its fault if it has one.
#[pyfunction]
pub fn texts<'py>(
    py: Python<'py>,
    grids: PyReadonlyArray2<u8>,
    faults: Faults,
) -> PyResult<Bound<'py, PyList>> {
    let rows = grids.as_slice()?.as_chunks().0;
    let mut texts = Vec::with_capacity(rows.len());
    in_chunks(py, rows.len(), |indices| {
        DefaultText::Grid(rows).write(indices, &faults, |text| texts.push(PyString::new(py, text)));
        Ok(())
    })?;
    PyList::new(py, texts)
}

/// Splits `count` items into chunks, and returns what `make` gives for each. No items still make
/// one empty chunk.
pub fn in_chunks<T>(
    py: Python,
    count: usize,
    mut make: impl FnMut(Range<usize>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let chunks = (0..count.max(1)).step_by(CHUNK).map(|start| start..count.min(start + CHUNK));
    chunks.map(|indices| py.check_signals().and_then(|()| make(indices))).collect()
}

impl DefaultText<'_> {
    /// Calls `take` with the text of each item in `indices`: its fault, or else the default text.
    pub fn write(self, indices: Range<usize>, faults: &Faults, mut take: impl FnMut(&str)) {
        let first = faults.partition_point(|fault| fault.0 < indices.start);
        let (mut faults, mut text) = (faults[first..].iter().peekable(), [0; 81]);
        for index in indices {
            take(match (faults.next_if(|fault| fault.0 == index), self) {
                (Some((_, fault)), _) => fault,
                (None, DefaultText::Word(word)) => word,
                (None, DefaultText::Grid(rows)) if rows[index][0] == INVALID[0] => {
                    Verdict::Invalid.word()
                }
                (None, DefaultText::Grid(rows)) => spell(&rows[index], &mut text),
            });
        }
    }
}

/// Writes `row` into `text` as a `Puzzle` prints, without the cost of a formatter.
#[inline]
fn spell<'a>(row: &Row, text: &'a mut [u8; 81]) -> &'a str {
    for (character, &value) in text.iter_mut().zip(row) {
        *character = if value == 0 { b'.' } else { b'0' | value & 0xf };
    }
    // SAFETY: every byte is a dot or from 0x30 to 0x3f, so all is ASCII.
    unsafe { str::from_utf8_unchecked(text) }
}
