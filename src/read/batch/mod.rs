//! A batch of parsed records, which is the unit in which the reader hands them on.

mod fill;
mod record;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::damage::Damage;
use super::error::Refusal;
use super::layout::{Layout, Origin};
use super::lines::{is_blank, line_above};
use crate::grid::{Grid, GridSlice, Grids, Notation, Puzzle};
pub use fill::Found;
pub use record::Record;

/// Consecutive records of one input.
#[derive(Debug, Default)]
pub struct Batch {
    pub(super) origin: Arc<Origin>,
    /// The line number of each record, minus `lines_before`.
    lines: Vec<u64>,
    /// The puzzles of the readable records.
    puzzles: Grids,
    /// The damaged records, by their index among all records.
    damages: Vec<(usize, Damage)>,
    /// For each record, the index in `solutions` of its stored solution, if it has one. The list
    /// ends with the last record that does.
    stored: Vec<Option<Result<usize, Damage>>>,
    solutions: Grids,
    /// The spans of each record. The list is empty unless text is kept.
    spans: Vec<Spans>,
    pub(super) text: String,
    /// The bytes that `text` stands for, if they are not UTF-8.
    pub(super) bytes: Option<Vec<u8>>,
    /// The number of lines before this batch. Like `records_before`, it is unknown until the
    /// earlier batches have been parsed.
    pub(super) lines_before: u64,
    pub(super) records_before: u64,
    pub(super) notes: Notes,
    /// The result of [`Batch::grids`], which is computed on the first call.
    owned: OnceLock<Vec<Grid>>,
    /// All columns of the rows of a Parquet file, if they are kept.
    #[cfg(feature = "parquet")]
    pub(crate) columns: Option<arrow_array::RecordBatch>,
}

/// What a parser has found besides records. Lines are numbered as in [`Batch::lines`].
#[derive(Debug, Default)]
pub(super) struct Notes {
    /// The number of lines in this batch, which is added to the line numbers of later batches. It
    /// is 0 in a format whose parser knows the true line numbers.
    pub lines: u64,
    pub skipped: u64,
    pub first_skipped: Option<u64>,
    pub warning: Option<(u64, String)>,
    /// The error that ends the input after this batch's records.
    pub refusal: Option<Refusal>,
}

/// Where the parts of a record lie in the batch's text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spans {
    pub text: Range<usize>,
    pub puzzle: Range<usize>,
    pub solution: Range<usize>,
    /// How many fewer fields the record has than the header.
    pub missing_fields: u32,
    /// How many bytes at the end of the record are fields beyond the header's, with their
    /// separators.
    pub surplus_bytes: u32,
}

impl Batch {
    /// The name of the input.
    pub fn file(&self) -> &str {
        &self.origin.file
    }

    /// How many records there are, damaged ones included.
    pub fn len(&self) -> usize {
        self.lines.len()
    }

    /// Whether there are no records.
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// The puzzles of the readable records, in order.
    pub fn puzzles(&self) -> &[Puzzle] {
        self.readable().as_puzzles().unwrap_or_default()
    }

    /// The puzzles of the readable records, if they are [other
    /// grids](crate::files::Input::any_grid) than classic puzzles. Either this or
    /// [`Batch::puzzles`] is always empty.
    pub fn grids(&self) -> &[Grid] {
        let others = self.readable().iter().filter(|_| self.notation() != Notation::CLASSIC);
        self.owned.get_or_init(|| others.map(Grid::from).collect())
    }

    /// The puzzles of the readable records, of whatever kind.
    #[inline(always)]
    pub(crate) fn readable(&self) -> GridSlice<'_> {
        self.puzzles.all()
    }

    pub(crate) fn notation(&self) -> Notation {
        self.origin.notation
    }

    /// How the input is laid out.
    pub(crate) fn layout(&self) -> &Layout {
        &self.origin.layout
    }

    /// Every record, in order.
    #[inline]
    pub fn records(&self) -> impl Iterator<Item = Record<'_>> {
        let mut damages = self.damages.as_slice();
        (0..self.len()).map(move |index| {
            let place = match damages {
                [(damaged, damage), later @ ..] if *damaged == index => {
                    damages = later;
                    Err(damage)
                }
                _ => Ok(index - (self.damages.len() - damages.len())),
            };
            Record { batch: self, index, place }
        })
    }

    /// Every record, with its item of `results`, which has one for each of [`Batch::puzzles`].
    ///
    /// # Panics
    /// If `results` has fewer.
    #[inline]
    pub fn records_with<T>(
        &self,
        results: impl IntoIterator<Item = T>,
    ) -> impl Iterator<Item = (Record<'_>, Result<(&Puzzle, T), &Damage>)> {
        let mut results = results.into_iter();
        self.records().map(move |record| {
            let with_result = |puzzle| (puzzle, results.next().expect("each puzzle has a result"));
            (record, record.puzzle().map(with_result))
        })
    }

    /// Like [`Batch::records_with`], but for grids of any kind: `results` has an item for each of
    /// [`Batch::readable`].
    #[inline]
    pub(crate) fn each_with<T>(
        &self,
        results: impl IntoIterator<Item = T>,
    ) -> impl Iterator<Item = (Record<'_>, Result<T, &Damage>)> {
        let mut results = results.into_iter();
        self.records().map(move |record| {
            (record, record.place.map(|_| results.next().expect("each puzzle has a result")))
        })
    }

    /// Copies the records in `range` into a new batch.
    pub(crate) fn part(&self, range: Range<usize>) -> Batch {
        let [first, end] = [range.start, range.end]
            .map(|index| self.damages.partition_point(|&(damaged, _)| damaged < index));
        let damages = self.damages[first..end].iter().map(|&(at, cause)| (at - range.start, cause));
        let mut spans = self.spans.get(range.clone()).unwrap_or_default().to_vec();
        let used = narrow_to_used_text(&mut spans, &self.text);
        let mut solutions = Grids::new(self.notation().of_solutions());
        let mut copy = |index| {
            solutions.push(self.solutions.all().get(index));
            solutions.all().len() - 1
        };
        let stored = self.stored.iter().skip(range.start).take(range.len());
        Batch {
            origin: Arc::clone(&self.origin),
            lines: self.lines[range.clone()].to_vec(),
            puzzles: self.readable().slice(range.start - first..range.end - end).to_grids(),
            damages: damages.collect(),
            stored: stored.map(|&stored| Some(stored?.map(&mut copy))).collect(),
            solutions,
            spans,
            text: self.text[used.clone()].to_owned(),
            bytes: self.bytes.as_ref().map(|bytes| bytes[used].to_vec()),
            lines_before: self.lines_before,
            records_before: self.records_before + range.start as u64,
            #[cfg(feature = "parquet")]
            columns: self.columns.as_ref().map(|columns| columns.slice(range.start, range.len())),
            ..Batch::default()
        }
    }
}

/// Returns the range of `text` that the spans use, and shifts the spans to be relative to it. The
/// range includes an empty line just above, if there is one, since that sets a board apart.
fn narrow_to_used_text(spans: &mut [Spans], text: &str) -> Range<usize> {
    let ranges = spans
        .iter_mut()
        .flat_map(|record| [&mut record.text, &mut record.puzzle, &mut record.solution]);
    let ranges = Vec::from_iter(ranges);
    let used = ranges.iter().filter(|range| range.start < range.end);
    let ends = used.map(|range| (range.start, range.end));
    let (from, to) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
    let above = (from > 0).then(|| line_above(text.as_bytes(), from));
    let gap = above.filter(|above| text.get(above.clone()).is_some_and(is_blank));
    let from = gap.map_or(from, |gap| gap.start);
    for range in ranges {
        *range = range.start.clamp(from, to) - from..range.end.clamp(from, to) - from;
    }
    from..to
}
