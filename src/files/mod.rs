//! Puzzle files: read any layout as records, run a job over them, write the results.
//!
//! ```
//! use gridlane::Solver;
//! use gridlane::files::{Input, Output};
//!
//! # let folder = tempfile::tempdir()?;
//! # let counted = folder.path().join("counted.csv.gz");
//! let output = Output::appended(&counted, "solutions");
//! let input = Input::file("datasets/minimal.txt");
//! input.write(&output, |puzzles| Solver::new().count_all(puzzles, 2))?;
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
//! # Jobs and the sink
//!
//! The input is cut into [batches](Batch) of records. The *job* is your closure that works on one
//! batch. The *sink* is your closure that [`Input::run`] hands the jobs' results to, one at a time
//! and in the order of the input.
//!
//! Jobs run in parallel and in bounded memory, on as many threads as the current
//! [`Executor`](crate::Executor) or rayon pool has. The calling thread is one of them. A call of
//! the library within a job stays on that job's thread.
//!
//! A job may run on a rayon pool whose other threads are all busy with jobs too. It may use
//! parallel iterators, but must not block until another thread of the pool has done work for it.
//!
//! # When a run fails
//!
//! A run fails if the input cannot be read, the output cannot be written, or the sink returns an
//! error. The call then returns the error that comes first in the order of the input. A damaged
//! record is not a failure.
//!
//! - **Jobs** are never unwound by a failure. Each job that has begun runs to its end, and the call
//!   waits for it. Jobs run ahead of the sink, so some may have worked on batches that come after
//!   the error. Their results are dropped.
//! - **The sink** gets the results for all records before a read error, and for none after it. Once
//!   the sink has returned an error, it is not called again.
//! - **The output file** is not created, and a file that already had its name is unchanged. See
//!   [`Output`] for pipes and standard output.
//!
//! If a job or the sink panics, the other jobs likewise run to their end and the output file is
//! left as it was. The sink gets nothing from the batch of a job that panicked, or from a later
//! one, and it may miss the last few before it. The panic then resumes on the calling thread.
//!
//! # When a run is cancelled
//!
//! A run within [`Executor::run`](crate::Executor::run) can be cancelled by
//! [`Executor::cancel_when`](crate::Executor::cancel_when). Then [`Input::run`] and
//! [`Input::write`] do not return: they wait for their threads and unwind to `Executor::run`, which
//! returns [`Cancelled`](crate::Cancelled).
//!
//! - **Jobs** are unwound, as by a panic, from within a call of the library that does real work,
//!   such as solving or generating. The job's destructors run, and its code after that call does
//!   not. Your own code is never interrupted, so a job that makes no further such call runs to its
//!   end, and its result is dropped.
//! - **The sink** has got the results of the batches up to some point, possibly of none: each
//!   whole, in order and with no gap. Results that were already waiting for it may still reach it
//!   after the cancellation. It is unwound only if it makes such a call of the library itself.
//! - **The output file** is not created, and a file that already had its name is unchanged. The
//!   last check for a cancellation follows the last batch. After that, `Input::write` completes the
//!   file and returns as usual, and the file stays even if the executor's later work is cancelled.
//!
//! Only the calling thread asks whether to cancel, and it runs jobs and the sink too. While it is
//! in your own code, a cancellation goes unnoticed.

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

/// How many damaged records get a warning of their own. The rest are only counted.
const MOST_WARNINGS: usize = 20;

/// A file of puzzles in any layout and compression, or a folder of them, and how to read it.
#[derive(Clone, Debug)]
pub struct Input {
    source: Source,
    options: ReadOptions,
}

/// A file for [`Input::write`] to write. It is compressed if its name ends in `.gz` or `.zst`.
///
/// The file appears whole or not at all. The rows go to a hidden temporary file in the same folder,
/// `.gridlane-*`, which is renamed once the run has succeeded. If the run fails, panics or is
/// cancelled, the temporary file is removed, and a file that already had the name is unchanged. A
/// process that is killed leaves the temporary file behind.
///
/// The path `-` means standard output. That, a pipe or a device is written as the run goes, so a
/// run that stops early leaves there what it has written so far.
#[derive(Clone, Debug)]
pub struct Output {
    path: PathBuf,
    /// The name of the appended column; `None` if the answers are written alone.
    column: Option<&'static str>,
}

/// Why a file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input could not be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The output could not be written.
    #[error(transparent)]
    Write(#[from] WriteError),
}

impl Input {
    /// Reads the file at `path`. If `path` is a folder, reads the data files below it, sorted by
    /// path. Nothing is opened until [`Input::run`] or [`Input::write`] is called.
    pub fn file(path: impl AsRef<Path>) -> Input {
        Input::of(Source::File(path.as_ref().to_owned()))
    }

    /// Reads standard input.
    pub fn stdin() -> Input {
        Input::of(Source::Stdin)
    }

    fn of(source: Source) -> Input {
        Input { source, options: ReadOptions { no_mmap: true, ..ReadOptions::default() } }
    }

    /// Takes the puzzles from this column or JSON key. Give its name, such as `"quiz"`, or its
    /// number counted from 1, such as `"2"`.
    #[must_use]
    pub fn column(mut self, column: &str) -> Input {
        self.options.column = Some(column.to_owned());
        self
    }

    /// Takes the stored solutions from this column or JSON key. With `"none"`, stored solutions are
    /// ignored.
    #[must_use]
    pub fn solution_column(mut self, column: &str) -> Input {
        self.options.solution_column = Some(column.to_owned());
        self
    }

    /// Sets the encoding of text that has no byte order mark. By default such text is not decoded,
    /// which is enough for any 8-bit encoding, since grids are ASCII.
    #[must_use]
    pub fn encoding(mut self, encoding: Encoding) -> Input {
        self.options.encoding = Some(encoding);
        self
    }

    /// Sets whether to read each record's [stored solution](Record::stored_solution). The default
    /// is not to.
    #[must_use]
    pub fn keep_solutions(mut self, keep: bool) -> Input {
        self.options.keep_solutions = keep;
        self
    }

    /// Sets whether to keep each record's [text](Record::text). The default is not to.
    #[must_use]
    pub fn keep_text(mut self, keep: bool) -> Input {
        self.options.keep_text = keep;
        self
    }

    /// Sets the number that stands for a blank in arrays of numbers. The default is 0. With 1, the
    /// numbers 2 to 10 stand for the digits 1 to 9.
    #[must_use]
    pub fn offset(mut self, offset: u8) -> Input {
        self.options.offset = offset;
        self
    }

    /// Accepts grids of any size, and pencilmarks, which are refused by default. A job finds them
    /// in [`Batch::grids`], as it does all puzzles of a variant; classic puzzles stay in
    /// [`Batch::puzzles`].
    ///
    /// If `shape` is `None`, the size is detected from the first records, and boxes are taken to be
    /// no higher than wide.
    #[must_use]
    pub fn any_grid(mut self, shape: Option<Shape>, variant: Variant) -> Input {
        self.options.grids = GridOptions { accepted: Accepted::All, shape, variant, symbols: None };
        self
    }

    /// Sets whether to map an uncompressed file into memory, which is a little faster. The default
    /// is not to. On Unix, mapping installs a handler for SIGBUS, so that a file that shrinks while
    /// it is read gives an error rather than a crash.
    #[must_use]
    pub fn mapped(mut self, mapped: bool) -> Input {
        self.options.no_mmap = !mapped;
        self
    }

    fn sources(&self, options: ReadOptions) -> Result<Sources, ReadError> {
        Ok(Sources { all: files_of(&self.source)?, model: None, options })
    }

    /// Runs `job` on each batch of records, and hands its results to `sink` in the order of the
    /// input. Returns the warnings about the input.
    ///
    /// No batch is empty. The sink is called on any of the run's threads, but on one at a time.
    ///
    /// # Errors
    ///
    /// Returns the sink's error, or a [`ReadError`] once the sink has had the results for all
    /// records before it. The [module's documentation](crate::files#when-a-run-fails) says what a
    /// failure or a cancellation does to the jobs.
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

    /// Writes an answer for each record to `output`, and returns the warnings about the input.
    ///
    /// `job` is given the readable puzzles of one batch, which may be none, and returns an answer
    /// for each, in order. A damaged record gets the answer `invalid`. The first 20 of those also
    /// get a warning each, and the rest are counted in one more. The input is read as classic 9x9
    /// puzzles, even after [`Input::any_grid`].
    ///
    /// # Errors
    ///
    /// Fails if the input cannot be read or the output cannot be written. An output file is then
    /// left as it was, as it is if the run is [cancelled](crate::files#when-a-run-is-cancelled).
    ///
    /// # Panics
    ///
    /// If `job` returns fewer answers than it was given puzzles.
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
        let (totals, mut damaged) = (Arc::default(), DamageWarnings::default());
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
    /// Writes a line for each record, with its answer alone. [`Input::write`] refuses a file
    /// extension that stands for another format, such as `.csv`.
    pub fn answers(path: impl AsRef<Path>) -> Output {
        Output { path: path.as_ref().to_owned(), column: None }
    }

    /// Writes each record with all its own fields, and its answer as one more field, named
    /// `column`.
    ///
    /// The file extension chooses the format: `.csv`, `.jsonl` or `.parquet`, for example. With one
    /// that names no format, such as `.txt`, a record stays the line, row or JSON object that it
    /// was in the input.
    pub fn appended(path: impl AsRef<Path>, column: &'static str) -> Output {
        Output { column: Some(column), ..Output::answers(path) }
    }
}

/// Gives `encoder` a row for each record of `batch`. Returns a warning for each damaged record.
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

/// The warnings about the first damaged records, and the number of all of them.
#[derive(Default)]
struct DamageWarnings {
    warnings: Vec<String>,
    count: usize,
}

impl DamageWarnings {
    fn add(&mut self, warnings: Vec<String>) {
        self.count += warnings.len();
        self.warnings.extend(warnings.into_iter().take(MOST_WARNINGS - self.warnings.len()));
    }

    /// Puts these warnings in front of those in `remarks`.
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
