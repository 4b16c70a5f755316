//! A puzzle file as arrays.

use std::io;
use std::path::PathBuf;

use gridlane::internal::{Batch, ReadError, ReadOptions, Reader, Remedy, Source, printable};
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::output::{Row, row};

/// Records read between two looks for a signal.
const BATCH: usize = 16_384;

/// After so many, damaged grids are only counted.
const MOST_MESSAGES: usize = 20;

type Cells<'py> = Bound<'py, PyArray1<u8>>;

#[derive(Default)]
struct Contents {
    puzzles: Vec<Row>,
    solutions: Option<Vec<Row>>,
    messages: Vec<String>,
    untold: u64,
}

/// Returns the cells of the puzzles, those of the solutions if they are kept, and any warnings.
#[pyfunction]
pub fn read<'py>(
    py: Python<'py>,
    path: PathBuf,
    column: Option<String>,
    keep_solutions: bool,
) -> PyResult<(Cells<'py>, Cells<'py>, Vec<String>)> {
    // Mapping would install a handler for SIGBUS in a process that is not ours.
    let options = ReadOptions { column, keep_solutions, no_mmap: true, ..ReadOptions::default() };
    let mut reader =
        py.detach(|| Reader::open(&Source::File(path), &options)).map_err(exception)?;
    let mut contents = Contents { solutions: keep_solutions.then(Vec::new), ..Contents::default() };
    let mut batch = Batch::default();
    while py.detach(|| reader.read(&mut batch, BATCH)).map_err(exception)? {
        py.detach(|| contents.add(&batch));
        py.check_signals()?;
    }
    let Contents { puzzles, solutions, mut messages, untold } = contents;
    messages.extend((untold > 0).then(|| format!("and {untold} more")));
    messages.extend(reader.remarks().warnings);
    let cells = |rows: Vec<Row>| rows.into_flattened().into_pyarray(py);
    Ok((cells(puzzles), cells(solutions.unwrap_or_default()), messages))
}

impl Contents {
    fn add(&mut self, batch: &Batch) {
        for record in batch.records() {
            let (puzzle, solution) = (record.puzzle(), record.stored_solution());
            self.puzzles.push(row(puzzle.ok()));
            if let Some(solutions) = &mut self.solutions {
                solutions.push(row(solution.and_then(Result::ok)));
            }
            let place = || format!("{}:{}", printable(batch.file()), record.line());
            match (puzzle, solution) {
                (Err(damage), _) => self.warn(format!("{}: {damage}", place())),
                (_, Some(Err(damage))) => self.warn(format!("{}: the solution: {damage}", place())),
                _ => {}
            }
        }
    }

    fn warn(&mut self, message: String) {
        if self.messages.len() < MOST_MESSAGES {
            self.messages.push(message);
        } else {
            self.untold += 1;
        }
    }
}

/// The fitting kind of `OSError` if the file is at fault, and `ValueError` if its contents are.
fn exception(error: ReadError) -> PyErr {
    let hint =
        if error.remedy() == Some(Remedy::Column) { "; choose one with column=" } else { "" };
    let message = format!("{error}{hint}");
    match error.io_error() {
        Some(cause) => io::Error::new(cause.kind(), message).into(),
        None => PyValueError::new_err(message),
    }
}
