//! What a job writes on: rows in the chosen format, messages, and tallies.

use std::fmt::Display;
use std::sync::Mutex;

use anyhow::{Error, Result};
use gridlane::internal::{
    Batch, Chunk, Columns, Damage, Format, Record, Row, Shard, Value, printable, write_line,
};
use gridlane::{Puzzle, Solution, Verdict};

use crate::human::{Cause, Damaged};
use crate::summary::Tally;

/// After this many messages about puzzles, the rest are only counted.
pub const MOST_MESSAGES: usize = 20;

/// A sheet goes to the writer when it holds this much, so a job's output may be of any size.
const PAGE_BYTES: usize = 4 << 20;

/// How a command's rows are written.
#[derive(Clone, Copy)]
pub struct Layout {
    pub format: Format,
    pub columns: Columns,
    /// The part of the whole output that they are.
    pub shard: Option<Shard>,
}

/// A part of a job's output, on its way to the writer.
#[derive(Default)]
pub struct Page {
    pub bytes: Vec<u8>,
    pub rows: u64,
    pub messages: Vec<String>,
    /// Lines for standard error that are about no fault, and have no limit.
    pub notes: String,
    /// Messages beyond those kept.
    pub unsaid: u64,
    pub tally: Tally,
    /// How far the run has come with this page, for the progress bar.
    pub position: Option<u64>,
    /// Why the run cannot go on after this page.
    pub error: Option<Error>,
}

/// Buffers that the writer has emptied. Fresh ones would cost more in page faults than easy
/// puzzles cost to solve.
#[derive(Default)]
pub struct Spares(Mutex<Vec<Vec<u8>>>);

pub struct Sheet<'a> {
    pub page: Page,
    layout: Layout,
    /// The input's, for the `append` format.
    pub separator: char,
    spares: &'a Spares,
    emit: &'a dyn Fn(Page) -> bool,
    is_wanted: bool,
}

impl<'a> Sheet<'a> {
    pub fn new(layout: Layout, spares: &'a Spares, emit: &'a dyn Fn(Page) -> bool) -> Sheet<'a> {
        Sheet { page: spares.blank_page(), layout, separator: ',', spares, emit, is_wanted: true }
    }

    pub fn format(&self) -> Format {
        self.layout.format
    }

    /// Writes the row of a record that has a solution. It is the hottest path of all, so the
    /// default format does without a [`Row`], which costs as much to copy as the line to write.
    #[inline(always)]
    pub fn solved(&mut self, file: &str, record: Record, verdict: Verdict, solution: &Solution) {
        if self.layout.format == Format::Line {
            self.write(
                #[inline(always)]
                |bytes| write_line(Value::Grid(solution.as_puzzle()), bytes),
            );
        } else {
            self.row(Row::of(file, record).judged(verdict, Some(solution)));
        }
    }

    /// Writes a row in the chosen format.
    #[inline(always)]
    pub fn row(&mut self, row: Row) {
        self.row_as(self.layout.format, row);
    }

    #[inline(always)]
    pub fn row_as(&mut self, format: Format, row: Row) {
        let (columns, separator) = (self.layout.columns, self.separator);
        self.page.rows += 1;
        self.write(
            #[inline(always)]
            |bytes| format.write_row(&columns, row, separator, bytes),
        );
    }

    pub fn line(&mut self, text: &str) {
        self.write(|bytes| {
            bytes.extend_from_slice(text.as_bytes());
            bytes.push(b'\n');
        });
    }

    /// Passes a record on.
    pub fn record(&mut self, record: Record) {
        self.write(|bytes| {
            record.write_plain(bytes);
            bytes.push(b'\n');
        });
    }

    /// For a command that passes records on: the input's header goes before the very first.
    pub fn pass_header(&mut self, chunk: &Chunk) {
        if let Some(header) =
            chunk.batch.layout().header.as_deref().filter(|_| chunk.numbers.start == 0)
        {
            self.line(header);
        }
        self.warn_of_another_header(chunk);
    }

    /// The output has one header, so records with other columns would be misread under it.
    pub fn warn_of_another_header(&mut self, chunk: &Chunk) {
        if chunk.changes_header {
            let file = printable(chunk.batch.file());
            self.page.notes += &format!(
                "{file}: warning: its header differs from the first file's, which alone is written\n"
            );
        }
    }

    /// Writes bytes of the command's own making.
    #[inline(always)]
    pub fn write(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        write(&mut self.page.bytes);
        if self.page.bytes.len() >= PAGE_BYTES {
            self.turn_page();
        }
    }

    /// False once nothing more can reach the output; a job that writes without bound should then stop.
    pub fn is_wanted(&self) -> bool {
        self.is_wanted
    }

    /// Counts a puzzle as faulty, and says why on standard error.
    #[cold]
    pub fn fault(&mut self, file: &str, line: u64, verdict: Verdict, cause: impl Display) {
        self.page.tally.add_fault(verdict);
        if self.page.messages.len() < MOST_MESSAGES {
            self.page.messages.push(format!("{}:{line}: {cause}", printable(file)));
        } else {
            self.page.unsaid += 1;
        }
    }

    /// Hands each readable record to `answer`, with that puzzle's item of `results`.
    /// A damaged record is a fault, and its row is written here.
    #[inline(always)]
    pub fn each_puzzle<'b, T>(
        &mut self,
        batch: &'b Batch,
        results: impl IntoIterator<Item = T>,
        mut answer: impl FnMut(&mut Self, Record<'b>, T),
    ) {
        for (record, result) in batch.records_with(results) {
            match result {
                Ok((_, result)) => answer(self, record, result),
                Err(damage) => {
                    self.damaged(batch.file(), record, damage);
                    self.row(Row::of(batch.file(), record));
                }
            }
        }
    }

    /// Reports a damaged record as a fault.
    pub fn damaged(&mut self, file: &str, record: Record, damage: &Damage) {
        self.fault(file, record.line(), Verdict::Invalid, Damaged(damage));
    }

    /// Reports a puzzle that has `verdict` instead of a solution, and returns its row.
    pub fn explain<'b>(&mut self, row: Row<'b>, verdict: Verdict) -> Row<'b> {
        let cause = Cause(row.puzzle.unwrap_or(&Puzzle::EMPTY), verdict);
        self.fault(row.file.unwrap_or_default(), row.line, verdict, cause);
        row.judged(verdict, None)
    }

    /// As [`Sheet::explain`], and writes the row.
    #[cold]
    pub fn unsolved(&mut self, row: Row, verdict: Verdict) {
        let row = self.explain(row, verdict);
        self.row(row);
    }

    /// Lets nothing that is written on this sheet reach the output.
    pub fn void(&mut self) {
        self.is_wanted = false;
    }

    /// Sends the rest, with the job's error if it had one.
    pub fn finish(self, result: Result<()>) {
        let page = if self.is_wanted { self.page } else { Page::default() };
        (self.emit)(Page { error: result.err(), ..page });
    }

    #[cold]
    fn turn_page(&mut self) {
        let page = std::mem::replace(&mut self.page, self.spares.blank_page());
        self.is_wanted = self.is_wanted && (self.emit)(page);
    }
}

impl Spares {
    fn blank_page(&self) -> Page {
        let bytes = self.0.lock().ok().and_then(|mut spares| spares.pop()).unwrap_or_default();
        Page { bytes, ..Page::default() }
    }

    pub fn give_back(&self, mut bytes: Vec<u8>) {
        bytes.clear();
        if let Ok(mut spares) = self.0.lock() {
            spares.push(bytes);
        }
    }
}
