//! Takes the batches of an input in order, to give them their line numbers and gather their
//! warnings.

use std::sync::Arc;

use super::batch::{Batch, Record};
use super::damage::Damage;
use super::error::{Cause, ReadError};
use super::layout::Origin;
use crate::grid::Grid;
use crate::printable::printable;

/// The running totals of one input.
#[derive(Debug, Default)]
pub struct Numbering {
    origin: Arc<Origin>,
    lines: u64,
    records: u64,
    skipped: u64,
    first_skipped: Option<u64>,
    warning: Option<(u64, String)>,
    /// The records that were answered under a provisional layout, while a pipe paused.
    answered: Vec<Answered>,
}

/// What was odd about some inputs, but did not stop them from being read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remarks {
    /// The number of lines of text that were skipped. Empty lines, horizontal rules, headers and a
    /// line with the number of puzzles don't count, nor do comments unless they hold a grid.
    pub skipped_lines: u64,
    /// The warnings, each in the form `FILE:LINE: ...`.
    pub warnings: Vec<String>,
}

/// Everything that the answer to a record depends on: its puzzle as text, and its stored solution.
#[derive(Debug, PartialEq)]
struct Answered {
    puzzle: Option<String>,
    solution: Option<Result<Grid, Damage>>,
}

impl Answered {
    fn of(record: Record) -> Answered {
        let solution = record.stored_grid().map(|stored| stored.map_err(|damage| *damage));
        let puzzle = record.view().ok().map(|grid| format!("{grid} {:?}", grid.values()));
        Answered { puzzle, solution }
    }
}

impl Numbering {
    /// Numbers the lines and records of the next batch. An error applies after the records that are
    /// left in the batch, and ends the input.
    pub fn number(&mut self, batch: &mut Batch) -> Result<(), ReadError> {
        if !Arc::ptr_eq(&self.origin, &batch.origin) {
            self.start_over(&batch.origin);
        }
        let (notes, before) = (std::mem::take(&mut batch.notes), self.lines);
        (batch.lines_before, batch.records_before) = (before, self.records);
        self.lines += notes.lines;
        self.records += batch.len() as u64;
        self.skipped += notes.skipped;
        self.first_skipped = self.first_skipped.or(notes.first_skipped.map(|line| before + line));
        self.warning =
            self.warning.take().or(notes.warning.map(|(line, text)| (before + line, text)));
        self.drop_answered(batch)?;
        notes.refusal.map_or(Ok(()), |cause| Err(ReadError::new(batch.file(), cause.after(before))))
    }

    /// Resets the totals, as the input is read from its start for the first time or with a new
    /// layout.
    fn start_over(&mut self, origin: &Arc<Origin>) {
        let is_first = origin.options.shard.is_none_or(|shard| shard.is_first());
        let titles = if is_first { &origin.layout.preamble.titles[..] } else { &[] };
        *self = Numbering {
            origin: Arc::clone(origin),
            lines: origin.lines_before,
            skipped: titles.len() as u64,
            first_skipped: titles.first().map(|(line, _)| *line),
            answered: std::mem::take(&mut self.answered),
            ..Numbering::default()
        };
    }

    /// Removes from `batch` the records that were already answered while a pipe paused. If they now
    /// read differently, those answers were wrong, and the run stops.
    fn drop_answered(&mut self, batch: &mut Batch) -> Result<(), ReadError> {
        let earlier = self.answered.get(batch.records_before as usize..).unwrap_or_default();
        let changed = batch.records().zip(earlier).find(|(now, then)| Answered::of(*now) != **then);
        if let Some(line) = changed.map(|(record, _)| record.line()) {
            *batch = batch.part(0..0);
            return Err(ReadError::new(batch.file(), Cause::AnsweredTooSoon.at(line)));
        }
        if !earlier.is_empty() {
            *batch = batch.part(earlier.len().min(batch.len())..batch.len());
        }
        if self.origin.is_provisional {
            self.answered.extend(batch.records().map(Answered::of));
        }
        Ok(())
    }

    /// Adds the input's warnings and its count of skipped lines to `remarks`, once it has ended.
    pub fn finish(self, remarks: &mut Remarks) {
        let (Origin { file, layout, options, .. }, records) = (&*self.origin, self.records);
        let skipped = self.first_skipped.map(|line| match self.skipped {
            1 => (line, "skipped this line, which holds no puzzle".to_owned()),
            all => (line, format!("skipped this line, the first of {all} that hold no puzzle")),
        });
        let count =
            layout.preamble.count.filter(|&(_, count)| options.shard.is_none() && count != records);
        let count = count.map(|(line, count)| {
            (line, format!("the count line says {count}, but the file has {records}"))
        });
        let warnings = [count, skipped, self.warning].into_iter().flatten();
        remarks
            .warnings
            .extend(warnings.map(|(line, text)| format!("{}:{line}: {text}", printable(file))));
        remarks.skipped_lines += self.skipped;
    }
}
