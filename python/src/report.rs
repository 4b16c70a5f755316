//! Computes the figures of `gridlane report` for `gridlane.report`.

use std::fmt::Write;
use std::path::PathBuf;

use gridlane::Solver;
use gridlane::internal::{ReadOptions, ReportError, Request, Source};
use pyo3::prelude::*;

use crate::error::value_error;
use crate::input::Input;
use crate::read::{exception, parse_encoding};
use crate::run::{Threads, run};

/// How the files are read, and how much of them is rated.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    by: Option<String>,
    sample: usize,
    column: Option<String>,
    solution_column: Option<String>,
    encoding: Option<String>,
    offset: u8,
}

/// Reports on some named `parts`, each of which is a path or a batch of puzzles. Returns JSON.
#[pyfunction]
pub fn report(
    py: Python,
    parts: Vec<(String, Bound<PyAny>)>,
    settings: Settings,
    threads: Threads,
) -> PyResult<String> {
    let Settings { by, sample, column, solution_column, encoding, offset } = settings;
    let encoding = encoding.as_deref().map(parse_encoding).transpose()?;
    // Files are not memory-mapped, because that would install a handler for SIGBUS in a process
    // that is not ours.
    let options = ReadOptions {
        column,
        solution_column,
        encoding,
        offset,
        no_mmap: true,
        ..Default::default()
    };
    let arguments = parts.into_iter().map(|(name, part)| Ok((name, source_of(&part)?)));
    let arguments = arguments.collect::<PyResult<_>>()?;
    let request = Request { arguments, by, sample, solver: Solver::new(), options };
    match run(py, threads, || request.run())? {
        Ok(report) => Ok(report.json()),
        Err(ReportError::Read(error)) => Err(exception(error)),
        Err(error) => Err(value_error(error)),
    }
}

/// Returns the source of one part. Puzzles in memory are written out as a table of one column, in
/// which an unreadable item keeps its row.
fn source_of(part: &Bound<PyAny>) -> PyResult<Source> {
    if let Ok(path) = part.extract::<PathBuf>() {
        return Ok(Source::File(path));
    }
    let (input, mut table) = (part.extract::<Input>()?, "puzzle\n".to_owned());
    let grids = input.grids()?;
    let batch = grids.batch(0..grids.count);
    for (_, puzzle) in batch.align(batch.puzzles.iter()) {
        match puzzle {
            Ok(puzzle) => writeln!(table, "{puzzle}").expect("a string takes any text"),
            Err(_) => table.push_str("invalid\n"),
        }
    }
    Ok(Source::Text(table))
}
