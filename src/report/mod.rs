//! A report on a collection: its faults, its duplicates, its leaks and its difficulty.
//!
//! A collection has *parts*, such as a training set and a test set. A [`Census`] takes it in one
//! pass. Chunks are [examined](Census::examine) side by side, which is where puzzles are solved and
//! given their canonical forms. They are then [entered](Census::enter) in the order of the input,
//! so the report is the same on any number of threads.

mod census;
mod copies;
mod examine;
mod figures;
mod sample;
mod warnings;

use std::sync::Arc;

pub use census::Census;
pub use figures::{Counts, PartFigures, Report};

use crate::executor::{on_threads, threads};
use crate::files::{Chunk, Sources, chunks};
use crate::read::bytes::Source;
use crate::read::{Accepted, ReadError, ReadOptions, files_of};
use crate::solver::Solver;
use crate::write::WriteError;

/// A report has at most so many parts, since it keeps a bit for each part with every puzzle.
pub const MOST_PARTS: usize = u64::BITS as usize;

/// So many puzzles of each part are rated, unless the user asks for another number.
pub const DEFAULT_SAMPLE: usize = 2000;

/// What to report on.
pub struct Request {
    /// The files and folders, each with its name. Each is a part, unless `by` is given.
    pub arguments: Vec<(String, Source)>,
    /// The column whose values are the parts.
    pub by: Option<String>,
    /// How many puzzles of each part to rate.
    pub sample: usize,
    /// What checks the puzzles.
    pub solver: Solver,
    /// How the files are read. The commands in the warnings read them in the same way.
    pub options: ReadOptions,
}

/// Why no report can be made.
#[derive(Debug, thiserror::Error)]
pub enum ReportError {
    /// More files and folders were given than a report has parts.
    #[error("a report has at most {MOST_PARTS} parts, not {0}; a folder of files is one part")]
    TooManyArguments(usize),
    /// This column cannot divide the collection.
    #[error("the column {0:?} has more than {MOST_PARTS} values, and each would be a part")]
    TooManyValues(String),
    /// The first record of a file lacks the column that divides the collection.
    #[error("{0}: there is no column {1:?}; there are {2:?}")]
    NoColumn(String, String, Vec<String>),
    /// An input cannot be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// A record's fields cannot be told apart.
    #[error(transparent)]
    Fields(#[from] WriteError),
}

impl Request {
    /// The options for reading, which keep all that a report needs.
    pub fn read_options(&self) -> ReadOptions {
        let needs_fields = self.by.is_some();
        let mut options = ReadOptions {
            keep_solutions: true,
            keep_text: needs_fields,
            keep_columns: needs_fields,
            ..self.options.clone()
        };
        options.grids.accepted = Accepted::All;
        options
    }

    /// Reads the collection, and reports on it.
    pub fn run(&self) -> Result<Report, ReportError> {
        let census = Census::new(self)?;
        let (mut all, mut argument_of_source) = (Vec::new(), Vec::new());
        for (index, (_, argument)) in self.arguments.iter().enumerate() {
            all.extend(files_of(argument)?);
            argument_of_source.resize(all.len(), index);
        }
        let sources = Sources { all, model: None, options: self.read_options() };
        let examine = |mut chunk: Chunk| match chunk.error.take() {
            Some(error) => Err(error.into()),
            None => {
                let argument = argument_of_source[chunk.source];
                Ok((census.examine(&chunk.batch, argument, |_, _| {})?, chunk))
            }
        };
        on_threads(threads(), || {
            chunks(sources, Arc::default())
                .map(examine)
                .for_each(|(examined, chunk)| census.enter(examined, &chunk.batch))
        })?;
        Ok(census.finish())
    }
}
