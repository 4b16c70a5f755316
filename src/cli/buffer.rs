//! The buffer into which a job writes its rows, its messages and its counts.

use std::fmt::Display;

use crate::cli::human::{Cause, Damaged, Detail};
use crate::cli::summary::Tally;
use crate::executor::BufferPool;
use crate::files::Finding;
use crate::grid::GridRef;
use crate::printable::printable;
use crate::read::{Batch, Damage, Record};
use crate::write::{Encoder, Format, Headed, Part, Plan, Row, WriteError};
use crate::{Puzzle, Verdict};

/// After this many messages about puzzles, the rest are only counted.
pub const MOST_MESSAGES: usize = 20;

/// A buffer is sent on when it holds this much, so a job's output may be of any size.
const PAGE_BYTES: usize = 4 << 20;

/// What a job has to say beside some of its rows.
#[derive(Default)]
pub struct Page {
    pub messages: Vec<String>,
    /// Lines for standard error that are about no fault, and have no limit.
    pub notes: String,
    /// How many messages were dropped for being past [`MOST_MESSAGES`].
    pub unsaid: u64,
    pub tally: Tally,
    /// The index of the input that this page is about.
    pub input: Option<usize>,
    /// How much further the run has come with this page, for the progress bar.
    pub advance: u64,
}

impl Page {
    /// Counts a puzzle as faulty, and says why on standard error.
    #[cold]
    pub fn fault(&mut self, file: &str, line: u64, verdict: Verdict, cause: impl Display) {
        self.tally.add_fault(verdict);
        if self.messages.len() < MOST_MESSAGES {
            self.messages.push(format!("{}:{line}: {cause}", printable(file)));
        } else {
            self.unsaid += 1;
        }
    }

    /// As [`Page::fault`], for what the validator has found wrong with a record.
    pub fn finding(&mut self, record: Record, finding: &Finding) {
        let (verdict, detail) = (finding.verdict(), Detail(finding));
        self.fault(record.file(), record.line(), verdict, format_args!("{verdict}: {detail}"));
    }
}

/// What a buffer sends to the writers: the encoded rows for each output, and their page.
pub type Sent = (Result<Vec<Part>, WriteError>, Page);

pub struct OutputBuffer<'a> {
    pub page: Page,
    /// The index of the input that the job is at.
    pub input: Option<usize>,
    encoder: Encoder,
    /// The encoder of a second output, if there is one.
    pub second: Option<Encoder>,
    pool: &'a BufferPool<Vec<u8>>,
    send: &'a dyn Fn(Sent),
}

impl<'a> OutputBuffer<'a> {
    /// A buffer with an encoder for each of the `plans`. A job that writes no rows has no plan.
    pub fn new(
        plans: &[Plan],
        pool: &'a BufferPool<Vec<u8>>,
        send: &'a dyn Fn(Sent),
    ) -> OutputBuffer<'a> {
        let encoder = |&plan| Encoder::new(plan, pool.take());
        OutputBuffer {
            page: Page::default(),
            input: None,
            encoder: encoder(plans.first().unwrap_or(&Plan::default())),
            second: plans.get(1).map(encoder),
            pool,
            send,
        }
    }

    /// Prepares the encoders for the records of `batch`.
    pub fn begin(&mut self, batch: &Batch, headed: Headed) {
        self.second.iter_mut().for_each(|second| second.begin(batch, Headed::default()));
        self.encoder.begin(batch, headed);
    }

    /// The format of the command's own results; `None` where records are written with their fields.
    #[inline(always)]
    pub fn format(&self) -> Option<Format> {
        self.encoder.plan().format()
    }

    /// Writes the row of a record that has a solution. It is the hottest path of all, so the
    /// default format does without a [`Row`], which costs as much to copy as the line to write.
    #[inline(always)]
    pub fn solved(&mut self, file: &str, record: Record, verdict: Verdict, solution: GridRef) {
        if self.format() == Some(Format::Line) {
            self.write(
                #[inline(always)]
                |bytes| {
                    solution.write_text(bytes);
                    bytes.push(b'\n');
                },
            );
        } else {
            self.row(Row::of(file, record).judged(verdict, Some(solution)));
        }
    }

    /// Writes a row in the chosen format.
    #[inline(always)]
    pub fn row(&mut self, row: Row) {
        self.encoder.row(row);
        self.send_if_full();
    }

    #[inline(always)]
    pub fn row_as(&mut self, format: Format, row: Row) {
        self.encoder.row_as(format, row);
        self.send_if_full();
    }

    pub fn line(&mut self, text: &str) {
        self.write(|bytes| {
            bytes.extend_from_slice(text.as_bytes());
            bytes.push(b'\n');
        });
    }

    /// Writes an input record with all its fields.
    pub fn record(&mut self, record: Record) {
        self.encoder.record(record);
        self.send_if_full();
    }

    /// Writes an input record with all its fields, but with its grids replaced.
    pub fn record_with(&mut self, record: Record, puzzle: GridRef, solution: Option<GridRef>) {
        self.encoder.record_with(record, puzzle, solution);
        self.send_if_full();
    }

    /// Writes bytes of the command's own making.
    #[inline(always)]
    pub fn write(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        write(self.encoder.bytes());
        self.send_if_full();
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
        for (record, result) in batch.each_with(results) {
            match result {
                Ok(result) => answer(self, record, result),
                Err(damage) => {
                    self.damaged(batch.file(), record, damage);
                    self.row(Row::of(batch.file(), record));
                }
            }
        }
    }

    /// Reports a damaged record as a fault.
    pub fn damaged(&mut self, file: &str, record: Record, damage: &Damage) {
        self.page.fault(file, record.line(), Verdict::Invalid, Damaged(damage));
    }

    /// Reports a puzzle that has `verdict` instead of a solution, and returns its row.
    pub fn explain<'b>(&mut self, row: Row<'b>, verdict: Verdict) -> Row<'b> {
        let cause = Cause(row.puzzle.unwrap_or((&Puzzle::EMPTY).into()), verdict);
        self.page.fault(row.file.unwrap_or_default(), row.line, verdict, cause);
        row.judged(verdict, None)
    }

    /// As [`OutputBuffer::explain`], and writes the row.
    #[cold]
    pub fn unsolved(&mut self, row: Row, verdict: Verdict) {
        let row = self.explain(row, verdict);
        self.row(row);
    }

    /// Sends what is still in the buffer.
    pub fn finish(mut self) {
        self.send(Vec::new);
    }

    #[inline(always)]
    fn send_if_full(&mut self) {
        if self.encoder.len() >= PAGE_BYTES {
            self.send(|| self.pool.take());
        }
    }

    /// Sends the rows so far to the writers. If the run has ended meanwhile, this unwinds, which
    /// stops even a job that would write without end.
    #[cold]
    fn send(&mut self, next_buffer: impl Fn() -> Vec<u8>) {
        let encoders = std::iter::once(&mut self.encoder).chain(&mut self.second);
        let parts = encoders.map(|encoder| encoder.take_part(next_buffer())).collect();
        (self.send)((parts, Page { input: self.input, ..std::mem::take(&mut self.page) }));
    }
}
