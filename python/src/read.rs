//! A puzzle file as arrays.

use std::io;
use std::path::PathBuf;

use gridlane::files::{Batch, Damage, Input, ReadError, Remedy};
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::input::PLUS_ONE_HINT;
use crate::output::{Row, row};
use crate::run::run;

/// After so many, damaged grids are only counted.
const MOST_MESSAGES: usize = 20;

type Cells<'py> = Bound<'py, PyArray1<u8>>;

#[derive(Default)]
struct Contents {
    puzzles: Vec<Row>,
    solutions: Vec<Row>,
    messages: Vec<String>,
    untold: usize,
}

/// Returns the cells of the puzzles, those of the solutions if they are kept, and any warnings.
#[pyfunction]
pub fn read<'py>(
    py: Python<'py>,
    path: PathBuf,
    column: Option<String>,
    keep_solutions: bool,
    offset: u8,
) -> PyResult<(Cells<'py>, Cells<'py>, Vec<String>)> {
    // It is not mapped: that would install a handler for SIGBUS in a process that is not ours.
    let mut input = Input::file(path).keep_solutions(keep_solutions).offset(offset);
    if let Some(column) = &column {
        input = input.column(column);
    }
    let mut contents = Contents::default();
    let job = |batch: &Batch| Contents::of(batch, keep_solutions);
    let sink = |more| {
        contents.append(more);
        Ok(())
    };
    let remarks = run(py, None, || input.run(job, sink))?.map_err(exception)?;
    let Contents { puzzles, solutions, mut messages, untold } = contents;
    messages.extend((untold > 0).then(|| format!("and {untold} more")));
    messages.extend(remarks.warnings);
    let cells = |rows: Vec<Row>| rows.into_flattened().into_pyarray(py);
    Ok((cells(puzzles), cells(solutions), messages))
}

impl Contents {
    fn of(batch: &Batch, keep_solutions: bool) -> Contents {
        let mut contents = Contents::default();
        for record in batch.records() {
            let (puzzle, solution) = (record.puzzle(), record.stored_solution());
            contents.puzzles.push(row(puzzle.ok()));
            if keep_solutions {
                contents.solutions.push(row(solution.and_then(Result::ok)));
            }
            let place = || format!("{}:{}", printable(batch.file()), record.line());
            match (puzzle, solution) {
                (Err(damage), _) => contents.warn(format!("{}: {}", place(), hinted(damage))),
                (_, Some(Err(damage))) => {
                    contents.warn(format!("{}: the solution: {}", place(), hinted(damage)))
                }
                _ => {}
            }
        }
        contents
    }

    fn append(&mut self, more: Contents) {
        self.puzzles.extend(more.puzzles);
        self.solutions.extend(more.solutions);
        more.messages.into_iter().for_each(|message| self.warn(message));
        self.untold += more.untold;
    }

    fn warn(&mut self, message: String) {
        if self.messages.len() < MOST_MESSAGES {
            self.messages.push(message);
        } else {
            self.untold += 1;
        }
    }
}

fn hinted(damage: &Damage) -> String {
    format!("{damage}{}", if matches!(damage, Damage::Ten(_)) { PLUS_ONE_HINT } else { "" })
}

/// A file's name, with escapes for what would steer a terminal. A path's backslashes stay single.
fn printable(name: &str) -> String {
    let escape =
        |c: char| if "\\'\"".contains(c) { c.to_string() } else { c.escape_debug().to_string() };
    name.chars().map(escape).collect()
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
