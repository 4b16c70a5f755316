//! Reads a puzzle file into arrays or strings.

use std::io;
use std::path::PathBuf;

use gridlane::files::{Batch, Damage, Encoding, Input, ReadError, Record, Remarks, Remedy};
use gridlane::{Grid, Verdict};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::error::value_error;
use crate::grids::rules;
use crate::input::PLUS_ONE_HINT;
use crate::output::{Row, row};
use crate::run::run;

/// The most damaged grids that get a message each. Any further ones are only counted.
const MOST_MESSAGES: usize = 20;

type Cells<'py> = Bound<'py, PyArray1<u8>>;

/// The grids and the warnings of a batch, or of the whole file.
#[derive(Default)]
struct Contents {
    puzzles: Vec<Row>,
    solutions: Vec<Row>,
    messages: Vec<String>,
    /// How many messages were dropped because there were already [`MOST_MESSAGES`].
    dropped_messages: usize,
}

/// Which file to read, and how.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Request {
    path: PathBuf,
    column: Option<String>,
    solution_column: Option<String>,
    encoding: Option<String>,
    keep_solutions: bool,
}

impl Request {
    /// Returns the input to read. The file is not memory-mapped, because that would install a
    /// handler for SIGBUS in a process that is not ours.
    fn input(&self) -> PyResult<Input> {
        let mut input = Input::file(&self.path).keep_solutions(self.keep_solutions);
        if let Some(column) = &self.column {
            input = input.column(column);
        }
        if let Some(column) = &self.solution_column {
            input = input.solution_column(column);
        }
        if let Some(label) = &self.encoding {
            input = input.encoding(parse_encoding(label)?);
        }
        Ok(input)
    }
}

pub fn parse_encoding(label: &str) -> PyResult<Encoding> {
    label.parse().map_err(value_error)
}

/// Returns the cells of the puzzles, those of the solutions if they are kept, and any warnings.
#[pyfunction]
pub fn read<'py>(
    py: Python<'py>,
    request: Request,
    offset: u8,
) -> PyResult<(Cells<'py>, Cells<'py>, Vec<String>)> {
    let input = request.input()?.offset(offset);
    let mut contents = Contents::default();
    let job = |batch: &Batch| Contents::of(batch, request.keep_solutions);
    let sink = |more| {
        contents.append(more);
        Ok(())
    };
    let remarks = run(py, None, || input.run(job, sink))?.map_err(exception)?;
    let (messages, Contents { puzzles, solutions, .. }) =
        (contents.all_messages(remarks), contents);
    let cells = |rows: Vec<Row>| rows.into_flattened().into_pyarray(py);
    Ok((cells(puzzles), cells(solutions), messages))
}

/// As [`read`], for grids of any size. It returns them as texts.
#[pyfunction]
pub fn read_grids(
    py: Python,
    request: Request,
    shape: Option<String>,
) -> PyResult<(Vec<String>, Vec<String>, Vec<String>)> {
    let (shape, variant) = rules(shape.as_deref(), "classic")?;
    let input = request.input()?.any_grid(shape, variant);
    let text =
        |grid: Option<Grid>| grid.map_or(Verdict::Invalid.to_string(), |grid| grid.to_string());
    let job = |batch: &Batch| {
        let mut contents = Contents::default();
        let texts = batch.records().map(|record| {
            let (puzzle, solution) = (record.grid(), record.stored_grid());
            contents.warn_of(
                batch,
                record,
                puzzle.as_ref().err().copied(),
                solution.clone().and_then(Result::err),
            );
            (text(puzzle.ok()), text(solution.and_then(Result::ok)))
        });
        (texts.collect::<Vec<_>>(), contents)
    };
    let (mut texts, mut contents) = (<(Vec<_>, Vec<_>)>::default(), Contents::default());
    let sink = |(more, warnings): (Vec<_>, Contents)| {
        texts.extend(more);
        contents.append(warnings);
        Ok(())
    };
    let remarks = run(py, None, || input.run(job, sink))?.map_err(exception)?;
    Ok((texts.0, texts.1, contents.all_messages(remarks)))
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
            contents.warn_of(batch, record, puzzle.err(), solution.and_then(Result::err));
        }
        contents
    }

    /// Adds a warning with the record's file and line, if its puzzle or its solution is damaged.
    fn warn_of(
        &mut self,
        batch: &Batch,
        record: Record,
        puzzle: Option<&Damage>,
        solution: Option<&Damage>,
    ) {
        let cause = puzzle
            .map(with_hint)
            .or(solution.map(|damage| format!("the solution: {}", with_hint(damage))));
        if let Some(cause) = cause {
            self.warn(format!("{}:{}: {cause}", printable(batch.file()), record.line()));
        }
    }

    fn all_messages(&self, remarks: Remarks) -> Vec<String> {
        let more =
            (self.dropped_messages > 0).then(|| format!("and {} more", self.dropped_messages));
        self.messages.iter().cloned().chain(more).chain(remarks.warnings).collect()
    }

    fn append(&mut self, more: Contents) {
        self.puzzles.extend(more.puzzles);
        self.solutions.extend(more.solutions);
        for message in more.messages {
            self.warn(message);
        }
        self.dropped_messages += more.dropped_messages;
    }

    fn warn(&mut self, message: String) {
        if self.messages.len() < MOST_MESSAGES {
            self.messages.push(message);
        } else {
            self.dropped_messages += 1;
        }
    }
}

/// Describes `damage`, and suggests `offset=1` if it is a 10.
fn with_hint(damage: &Damage) -> String {
    format!("{damage}{}", if matches!(damage, Damage::Ten(_)) { PLUS_ONE_HINT } else { "" })
}

/// Escapes the characters in a file's name that could control a terminal. Backslashes and quotes
/// are left alone, so that a path stays readable.
fn printable(name: &str) -> String {
    let escape =
        |c: char| if "\\'\"".contains(c) { c.to_string() } else { c.escape_debug().to_string() };
    name.chars().map(escape).collect()
}

/// Converts `error` to the matching kind of `OSError` if the file could not be read, and to a
/// `ValueError` if its contents are at fault.
pub fn exception(error: ReadError) -> PyErr {
    let hint = match error.remedy() {
        Some(Remedy::Column) => "; choose one with column=",
        Some(Remedy::SolutionColumn) => "; choose with solution_column=, which may be \"none\"",
        Some(Remedy::Encoding) => "; if it is text, name its encoding with encoding=",
        Some(Remedy::AnyGrid) => "; gridlane.grids.read takes those",
        _ => "",
    };
    let message = format!("{error}{hint}");
    match error.io_error() {
        Some(cause) => io::Error::new(cause.kind(), message).into(),
        None => value_error(message),
    }
}
