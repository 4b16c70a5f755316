use std::ops::Range;
use std::sync::Arc;

use super::{Damage, Record};
use crate::grid::Puzzle;

/// Consecutive records of one input, stored column by column.
#[derive(Debug, Default)]
pub struct Batch {
    pub(super) origin: Arc<Origin>,
    /// The line of each record.
    pub(super) lines: Vec<u64>,
    pub(super) puzzles: Vec<Puzzle>,
    /// The damaged records, by their index among all records.
    pub(super) damages: Vec<(usize, Damage)>,
    /// If solutions are kept, one for each record up to the last that has one.
    pub(super) solutions: Vec<Option<Result<Puzzle, Damage>>>,
    /// One for each record if text is kept.
    pub(super) spans: Vec<Spans>,
    pub(super) text: String,
}

/// What all batches of an input share.
#[derive(Clone, Debug, Default)]
pub(super) struct Origin {
    pub file: String,
    pub header: Option<String>,
    pub separator: Option<char>,
    /// How many fields the header has; 0 if there is none.
    pub width: usize,
}

/// Where the parts of a record lie in the batch's text.
#[derive(Clone, Debug, Default)]
pub(super) struct Spans {
    pub text: Range<usize>,
    pub typed: Range<usize>,
    pub fields: Option<GridFields>,
}

/// Where the grids of a record lie in its own text.
#[derive(Clone, Debug)]
pub(super) struct GridFields {
    pub puzzle: Range<usize>,
    pub solution: Option<Range<usize>>,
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

    /// Every record, in order.
    #[inline]
    pub fn records(&self) -> impl Iterator<Item = Record<'_>> {
        let mut damages = self.damages.as_slice();
        let mut puzzles = self.puzzles.iter();
        (0..self.len()).map_while(move |index| {
            let puzzle = match damages {
                [(damaged, damage), later @ ..] if *damaged == index => {
                    damages = later;
                    Err(damage)
                }
                _ => Ok(puzzles.next()?),
            };
            Some(Record { batch: self, index, puzzle })
        })
    }

    /// Every record, with its item of `results`, which has one for each of [`Batch::puzzles`].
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

    /// The header line, if the input is a table that has one.
    pub fn header(&self) -> Option<&str> {
        self.origin.header.as_deref()
    }

    /// What separates the input's fields: a comma if its lines have but one. `None` if its records
    /// are not lines.
    pub fn separator(&self) -> Option<char> {
        self.origin.separator
    }

    /// Keeps the solution of the record that is added next.
    #[inline(always)]
    pub(super) fn keep_solution(&mut self, solution: Result<Puzzle, Damage>) {
        self.solutions.resize_with(self.puzzles.len() + self.damages.len(), || None);
        self.solutions.push(Some(solution));
    }

    pub(super) fn clear(&mut self) {
        self.lines.clear();
        self.puzzles.clear();
        self.damages.clear();
        self.solutions.clear();
        self.spans.clear();
        self.text.clear();
    }
}
