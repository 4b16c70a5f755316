//! Records, many at a time.

mod fill;
mod record;

use std::ops::Range;
use std::sync::Arc;

use super::cells::Reading;
use super::damage::Damage;
use super::error::Refusal;
use super::field::Role;
use super::layout::Layout;
use super::lines::{is_blank, line_above};
use super::notation::{GridReading, Notation};
use super::options::ReadOptions;
use crate::grid::{Grid, GridSlice, Grids, Puzzle, Rules};
pub use record::Record;

/// How many characters of a damaged field count as "typed".
const TYPED_LIMIT: usize = 120;

/// Consecutive records of one input.
#[derive(Debug, Default)]
pub struct Batch {
    pub(super) origin: Arc<Origin>,
    /// The line of each record, less `lines_before`.
    lines: Vec<u64>,
    puzzles: Vec<Puzzle>,
    /// The damaged records, by their index among all records.
    damages: Vec<(usize, Damage)>,
    /// If solutions are kept, one for each record up to the last that has one.
    solutions: Vec<Option<Reading>>,
    /// As `puzzles` and `solutions`, where the records hold other grids.
    grids: Vec<Grid>,
    grid_solutions: Vec<Option<GridReading>>,
    all: Grids,
    /// One for each record if text is kept.
    spans: Vec<Spans>,
    pub(super) text: String,
    /// Unknown until the batches before this one have been parsed.
    pub(super) lines_before: u64,
    pub(super) records_before: u64,
    pub(super) notes: Notes,
    /// All columns of the rows of a Parquet file, if they are kept.
    #[cfg(feature = "parquet")]
    pub(crate) columns: Option<arrow_array::RecordBatch>,
}

/// What all batches of an input share.
#[derive(Debug, Default)]
pub(super) struct Origin {
    pub file: String,
    pub layout: Layout,
    pub options: ReadOptions,
}

/// What a parser has met besides records. Lines are counted as in [`Batch::lines`].
#[derive(Debug, Default)]
pub(super) struct Notes {
    /// How far the next batch's lines are shifted; 0 in a format whose parser knows the true ones.
    pub lines: u64,
    pub skipped: u64,
    pub first_skipped: Option<u64>,
    pub warning: Option<(u64, String)>,
    /// Why nothing can be read after the records.
    pub refusal: Option<Refusal>,
}

/// Where the parts of a record lie in the batch's text.
#[derive(Clone, Debug, Default)]
pub(super) struct Spans {
    pub text: Range<usize>,
    pub puzzle: Range<usize>,
    pub solution: Range<usize>,
    /// How many fields it has fewer than the header.
    pub missing_fields: usize,
}

/// A record on its way into a batch.
#[derive(Debug)]
pub(super) struct Found {
    pub line: u64,
    pub puzzle: Reading,
    pub solution: Option<Reading>,
    pub spans: Spans,
}

impl Found {
    #[inline]
    pub fn new(line: u64, puzzle: Reading) -> Found {
        Found { line, puzzle, solution: None, spans: Spans::default() }
    }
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
        &self.puzzles
    }

    /// As [`Batch::puzzles`], if the records hold [other grids](crate::files::Input::any_grid).
    /// One of the two is always empty.
    pub fn grids(&self) -> &[Grid] {
        &self.grids
    }

    /// The puzzles of the readable records, of whatever kind.
    pub(crate) fn readable(&self) -> GridSlice<'_> {
        self.all.all()
    }

    pub(crate) fn notation(&self) -> Notation {
        self.options().notation.unwrap_or(Notation::of(self.rules()))
    }

    pub(crate) fn rules(&self) -> Rules {
        self.options()
            .notation
            .map_or(Rules { variant: self.options().grids.variant, ..Rules::CLASSIC }, |it| {
                it.rules
            })
    }

    /// Every record, in order.
    #[inline]
    pub fn records(&self) -> impl Iterator<Item = Record<'_>> {
        let mut damages = self.damages.as_slice();
        let mut puzzles = self.readable().iter();
        (0..self.len()).map_while(move |index| {
            let grid = match damages {
                [(damaged, damage), later @ ..] if *damaged == index => {
                    damages = later;
                    Err(damage)
                }
                _ => Ok(puzzles.next()?),
            };
            Some(Record { batch: self, index, grid })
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

    /// As [`Batch::records_with`], for [`Batch::readable`].
    #[inline]
    pub(crate) fn each_with<T>(
        &self,
        results: impl IntoIterator<Item = T>,
    ) -> impl Iterator<Item = (Record<'_>, Result<T, &Damage>)> {
        let mut results = results.into_iter();
        self.records().map(move |record| {
            (record, record.view().map(|_| results.next().expect("each puzzle has a result")))
        })
    }

    /// A copy of some of its records.
    pub(crate) fn part(&self, range: Range<usize>) -> Batch {
        let [first, end] = [range.start, range.end]
            .map(|index| self.damages.partition_point(|&(damaged, _)| damaged < index));
        let damages = self.damages[first..end].iter().map(|&(at, it)| (at - range.start, it));
        let mut spans = self.spans.get(range.clone()).unwrap_or_default().to_vec();
        let (text, readable) =
            (narrow(&mut spans, &self.text), range.start - first..range.end - end);
        Batch {
            origin: Arc::clone(&self.origin),
            lines: self.lines[range.clone()].to_vec(),
            puzzles: self.puzzles.get(readable.clone()).unwrap_or_default().to_vec(),
            all: self.all.all().slice(readable.clone()).to_grids(),
            grids: self.grids.get(readable).unwrap_or_default().to_vec(),
            grid_solutions: self
                .grid_solutions
                .iter()
                .skip(range.start)
                .take(range.len())
                .cloned()
                .collect(),
            damages: damages.collect(),
            solutions: self.solutions.iter().skip(range.start).take(range.len()).copied().collect(),
            spans,
            text: text.to_owned(),
            lines_before: self.lines_before,
            records_before: self.records_before + range.start as u64,
            notes: Notes::default(),
            #[cfg(feature = "parquet")]
            columns: self.columns.as_ref().map(|columns| columns.slice(range.start, range.len())),
        }
    }

    /// How the input is laid out.
    pub(crate) fn layout(&self) -> &Layout {
        &self.origin.layout
    }

    pub(crate) fn options(&self) -> &ReadOptions {
        &self.origin.options
    }

    /// What the main field of a record is read for.
    pub(super) fn role(&self) -> Role {
        Role::of(self.options(), self.options().answers)
    }
}

/// The stretch of `text` that the spans use, with an empty line above, which sets a board apart.
/// They are moved to point into that.
fn narrow<'a>(spans: &mut [Spans], text: &'a str) -> &'a str {
    let ranges = spans.iter_mut().flat_map(|it| [&mut it.text, &mut it.puzzle, &mut it.solution]);
    let ranges = Vec::from_iter(ranges);
    let used = ranges.iter().filter(|it| it.start < it.end).map(|it| (it.start, it.end));
    let (from, to) = used.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
    let above = (from > 0).then(|| line_above(text.as_bytes(), from));
    let gap = above.filter(|above| text.get(above.clone()).is_some_and(is_blank));
    let from = gap.map_or(from, |gap| gap.start);
    for range in ranges {
        *range = range.start.clamp(from, to) - from..range.end.clamp(from, to) - from;
    }
    &text[from..to]
}
