//! Takes the batches of an input in order, to give them their lines and to add up their notes.

use std::sync::Arc;

use super::batch::{Batch, Origin};
use super::error::{ReadError, Refusal};
use crate::printable::printable;

/// What has come of one input so far.
#[derive(Debug)]
pub struct Numbering {
    origin: Arc<Origin>,
    lines: u64,
    records: u64,
    skipped: u64,
    first_skipped: Option<u64>,
    warning: Option<(u64, String)>,
}

/// What was odd about some inputs, but no obstacle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remarks {
    /// Lines of text that were passed over. Empty lines, rules, headers and a count are not among
    /// them, nor are comments unless they hold a grid.
    pub skipped_lines: u64,
    /// Each as `FILE:LINE: ...`.
    pub warnings: Vec<String>,
}

impl Numbering {
    /// For an input whose first piece starts after so many `lines`.
    pub(super) fn new(origin: &Arc<Origin>, lines: u64) -> Numbering {
        let is_first = origin.options.shard.is_none_or(|shard| shard.is_first());
        let titles = if is_first { &origin.layout.preamble.titles[..] } else { &[] };
        let (skipped, first_skipped) = (titles.len() as u64, titles.first().map(|it| it.0));
        Numbering {
            origin: Arc::clone(origin),
            lines,
            records: 0,
            skipped,
            first_skipped,
            warning: None,
        }
    }

    /// Takes the next batch. An error comes after its records, and ends the input.
    pub fn number(&mut self, batch: &mut Batch) -> Result<(), ReadError> {
        let (notes, before) = (std::mem::take(&mut batch.notes), self.lines);
        (batch.lines_before, batch.records_before) = (before, self.records);
        self.lines += notes.lines;
        self.records += batch.len() as u64;
        self.skipped += notes.skipped;
        self.first_skipped = self.first_skipped.or(notes.first_skipped.map(|line| before + line));
        self.warning =
            self.warning.take().or(notes.warning.map(|(line, text)| (before + line, text)));
        let Some(Refusal { line, cause }) = notes.refusal else { return Ok(()) };
        Err(ReadError::new(batch.file(), Refusal { line: line.map(|line| before + line), cause }))
    }

    /// Adds what is to be said once the input has ended.
    pub fn finish(self, remarks: &mut Remarks) {
        let (Origin { file, layout, options }, records) = (&*self.origin, self.records);
        let skipped = self.first_skipped.map(|line| match self.skipped {
            1 => (line, "skipped this line, which holds no puzzle".to_owned()),
            all => (line, format!("skipped this line, the first of {all} that hold no puzzle")),
        });
        let count =
            layout.preamble.count.filter(|&(_, count)| options.shard.is_none() && count != records);
        let count = count.map(|(line, it)| {
            (line, format!("the count line says {it}, but the file has {records}"))
        });
        let warnings = [count, skipped, self.warning].into_iter().flatten();
        remarks
            .warnings
            .extend(warnings.map(|(line, text)| format!("{}:{line}: {text}", printable(file))));
        remarks.skipped_lines += self.skipped;
    }
}
