//! Puzzle files: read any layout as records, run a job over them, write the results.
//!
//! ```
//! use gridlane::Solver;
//! use gridlane::files::{Input, Output};
//!
//! # let folder = tempfile::tempdir()?;
//! # let counted = folder.path().join("counted.csv.gz");
//! let output = Output::appended(&counted, "solutions");
//! Input::file("datasets/minimal.txt").write(&output, |puzzles| Solver::new().count_all(puzzles, 2))?;
//!
//! let mut clues = 0;
//! Input::file(&counted).run(
//!     |batch| batch.puzzles().iter().map(|puzzle| puzzle.clue_count()).sum::<usize>(),
//!     |sum| Ok::<(), gridlane::files::Error>(clues += sum),
//! )?;
//! assert!(clues > 17 * 8000);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Jobs run side by side, on as many threads as the current [`Executor`](crate::Executor) or rayon
//! pool has, in bounded memory. The library's calls within a job stay on that job's thread.
//!
//! A job may run on a rayon pool whose other threads are all busy with jobs too. It may use
//! parallel iterators, but must not block until another thread of the pool has done work for it.
//!
//! If reading, writing or the sink fails, the jobs that have begun run to their end. Only an
//! executor's cancellation stops them midway.

mod chunks;
mod feed;
mod finding;

use std::fmt::{Display, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::executor::cancel::{Context, lock};
use crate::executor::{on_threads, threads};
use crate::grid::{Puzzle, Shape, Variant};
use crate::printable::printable;
use crate::read::bytes::Source;
use crate::read::{Accepted, GridOptions, ReadOptions, files_of};
pub use crate::read::{
    Batch, Damage, Encoding, ReadError, Record, Remarks, Remedy, UnknownEncoding, answer_in,
    puzzle_in,
};
pub use crate::write::WriteError;
use crate::write::file::{Destination, Writer};
use crate::write::{Columns, Encoder, Format, Kind, Plan, Row, Task, Value};
pub(crate) use chunks::{Chunk, chunks, with_headings};
pub(crate) use feed::Sources;
pub(crate) use finding::Finding;

/// After so many, damaged records are only counted.
const MOST_WARNINGS: usize = 20;

/// A file of puzzles in any layout and compression, or a folder of them, and how to read it.
#[derive(Clone, Debug)]
pub struct Input {
    source: Source,
    options: ReadOptions,
}

/// A file to write. It appears whole or not at all, and is compressed if its name ends in `.gz` or
/// `.zst`.
#[derive(Clone, Debug)]
pub struct Output {
    path: PathBuf,
    column: Option<&'static str>,
}

/// Why a file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input's fault.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The output's fault.
    #[error(transparent)]
    Write(#[from] WriteError),
}

impl Input {
    /// The file at `path`; or the data files below a folder, sorted by path. Nothing is opened yet.
    pub fn file(path: impl AsRef<Path>) -> Input {
        Input::of(Source::File(path.as_ref().to_owned()))
    }

    /// Standard input.
    pub fn stdin() -> Input {
        Input::of(Source::Stdin)
    }

    fn of(source: Source) -> Input {
        Input { source, options: ReadOptions { no_mmap: true, ..ReadOptions::default() } }
    }

    /// Takes the puzzles from this column or JSON key, by name or by number from 1.
    #[must_use]
    pub fn column(mut self, column: &str) -> Input {
        self.options.column = Some(column.to_owned());
        self
    }

    /// Takes the stored solutions from this column or JSON key, or ignores them if it is `none`.
    #[must_use]
    pub fn solution_column(mut self, column: &str) -> Input {
        self.options.solution_column = Some(column.to_owned());
        self
    }

    /// Decodes a text that has no byte order mark from this encoding. Without one, such a text is
    /// taken as it is: its grids are ASCII in any 8-bit encoding.
    #[must_use]
    pub fn encoding(mut self, encoding: Encoding) -> Input {
        self.options.encoding = Some(encoding);
        self
    }

    /// Whether to read each record's [stored solution](Record::stored_solution).
    #[must_use]
    pub fn keep_solutions(mut self, keep: bool) -> Input {
        self.options.keep_solutions = keep;
        self
    }

    /// Whether to keep each record's [text](Record::text).
    #[must_use]
    pub fn keep_text(mut self, keep: bool) -> Input {
        self.options.keep_text = keep;
        self
    }

    /// With 1, arrays of numbers hold 1 for a blank and 2 to 10 for the digits.
    #[must_use]
    pub fn offset(mut self, offset: u8) -> Input {
        self.options.offset = offset;
        self
    }

    /// Reads grids of any size, and pencilmarks, rather than refuse them. They come as
    /// [`Batch::grids`], as do all puzzles of a variant. With no `shape`, the size is found from
    /// the first records, and boxes are no higher than wide.
    #[must_use]
    pub fn any_grid(mut self, shape: Option<Shape>, variant: Variant) -> Input {
        self.options.grids = GridOptions { accepted: Accepted::All, shape, variant, symbols: None };
        self
    }

    /// Whether to map a plain file into memory, which is a little faster. On Unix that installs a
    /// handler for SIGBUS, so that a file that shrinks meanwhile is an error and no crash.
    #[must_use]
    pub fn mapped(mut self, mapped: bool) -> Input {
        self.options.no_mmap = !mapped;
        self
    }

    fn sources(&self, options: ReadOptions) -> Result<Sources, ReadError> {
        Ok(Sources { all: files_of(&self.source)?, model: None, options })
    }

    /// Runs `job` on each batch of records, and hands its results to `sink` in the order of the
    /// input. An error of the input comes after the results of the records before it.
    pub fn run<T: Send, E: From<ReadError> + Send>(
        &self,
        job: impl Fn(&Batch) -> T + Sync,
        mut sink: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<Remarks, E> {
        // The user's code runs in the caller's context, so this run's errors cannot unwind it.
        let (totals, caller_context) = (Arc::default(), Context::current());
        let sink = |result| caller_context.enter(|| sink(result));
        let job = |mut chunk: Chunk, emit: &dyn Fn(T)| {
            if !chunk.batch.is_empty() {
                emit(caller_context.enter(|| job(&chunk.batch)));
            }
            chunk.error.take().map_or(Ok(()), |error| Err(error.into()))
        };
        let sources = self.sources(self.options.clone())?;
        on_threads(threads(), || chunks(sources, Arc::clone(&totals)).run(job, sink))?;
        Ok(lock(&totals).remarks())
    }

    /// Writes the answer that `job` gives for each puzzle. A damaged record gets `invalid`, and a
    /// warning among the remarks. It reads the input as classic puzzles.
    ///
    /// # Panics
    /// If `job` gives fewer answers than it was given puzzles.
    pub fn write<T: Display>(
        &self,
        output: &Output,
        job: impl Fn(&[Puzzle]) -> Vec<T> + Sync,
    ) -> Result<Remarks, Error> {
        let columns = Columns { answer: output.column, kind: Kind::Text, extra: &[] };
        let format = output.column.map_or(Format::Line, |_| Format::Append);
        let plan = Plan::new(Task::Answer, Some(format), Some(&output.path), columns)?;
        let options = ReadOptions { grids: GridOptions::default(), ..self.options.clone() };
        let sources = self.sources(plan.read_options(options))?;
        let mut writer = Writer::new(Destination::open(&output.path, |_| {})?, plan)?;
        let (totals, mut damaged) = (Arc::default(), Damaged::default());
        let chunks = chunks::<Error>(sources, Arc::clone(&totals));
        let caller_context = Context::current();
        let parts = with_headings(chunks, plan).map(|mut chunk| {
            let mut encoder = Encoder::new(plan, Vec::new());
            encoder.begin(&chunk.batch, chunk.headed.clone());
            let answers = caller_context.enter(|| job(chunk.batch.puzzles()));
            let warnings = encode(&chunk.batch, answers, &mut encoder);
            let part = encoder.take_part(Vec::new())?;
            chunk.error.take().map_or(Ok((part, warnings)), |error| Err(error.into()))
        });
        on_threads(threads(), || {
            parts.for_each(|(part, warnings)| {
                damaged.add(warnings);
                Ok(writer.write(&part)?)
            })
        })?;
        writer.finish()?.commit()?;
        Ok(damaged.add_to(lock(&totals).remarks()))
    }
}

impl Output {
    /// A line for each record, with its answer alone. A name that promises a table, such as `.csv`, is
    /// refused.
    pub fn answers(path: impl AsRef<Path>) -> Output {
        Output { path: path.as_ref().to_owned(), column: None }
    }

    /// Each record with all its own fields, and its answer as one more. That is a line, a row or a
    /// JSON object, as in the input; or what the name promises, such as `.csv`, `.jsonl` or `.parquet`.
    pub fn appended(path: impl AsRef<Path>, column: &'static str) -> Output {
        Output { column: Some(column), ..Output::answers(path) }
    }
}

/// Returns a warning for each damaged record.
fn encode<T: Display>(batch: &Batch, answers: Vec<T>, encoder: &mut Encoder) -> Vec<String> {
    let (mut text, mut warnings) = (String::new(), Vec::new());
    for (record, answer) in batch.records_with(answers) {
        let row = Row::of(batch.file(), record);
        match answer {
            Ok((_, answer)) => {
                text.clear();
                let _ = write!(text, "{answer}");
                encoder.row(Row { answer: Value::Text(&text), ..row });
            }
            Err(damage) => {
                warnings.push(format!("{}:{}: {damage}", printable(batch.file()), record.line()));
                encoder.row(row);
            }
        }
    }
    warnings
}

#[derive(Default)]
struct Damaged {
    warnings: Vec<String>,
    count: usize,
}

impl Damaged {
    fn add(&mut self, warnings: Vec<String>) {
        self.count += warnings.len();
        self.warnings.extend(warnings.into_iter().take(MOST_WARNINGS - self.warnings.len()));
    }

    fn add_to(self, mut remarks: Remarks) -> Remarks {
        let more = self.count - self.warnings.len();
        let last = (more > 0).then(|| format!("and {more} more damaged records"));
        remarks.warnings.splice(..0, self.warnings.into_iter().chain(last));
        remarks
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

    use super::*;
    use crate::{Executor, Solver};

    #[test]
    fn a_sink_that_fails_lets_the_jobs_under_way_finish() {
        let (begun, finished) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let has_failed = AtomicBool::new(false);
        let job = |batch: &Batch| {
            begun.fetch_add(1, SeqCst);
            let is_first = batch.records().next().is_some_and(|record| record.line() == 1);
            // The first job waits for a second, and the later ones for the failure.
            while if is_first { begun.load(SeqCst) < 2 } else { !has_failed.load(SeqCst) } {
                std::thread::yield_now();
            }
            Solver::new().count_all(&[Puzzle::EMPTY], 20_000);
            finished.fetch_add(1, SeqCst);
        };
        let sink = |()| -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
            has_failed.store(true, SeqCst);
            Err("the disk is full".into())
        };
        let run = || Input::file("datasets/minimal.txt").run(job, sink);
        let error = Executor::new().threads(2).run(run).unwrap().unwrap_err();
        assert_eq!(error.to_string(), "the disk is full");
        assert_eq!(finished.into_inner(), begun.into_inner());
    }
}
