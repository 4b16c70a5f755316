//! How parsers put records into a batch.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::{Batch, Notes, Spans};
use crate::grid::{Grid, Grids, PENCILMARKS};
use crate::read::damage::Damage;
use crate::read::layout::Origin;

/// A record that has been parsed, and is yet to be added to a batch.
#[derive(Clone, Debug)]
pub struct Found {
    pub line: u64,
    pub puzzle: Result<Grid, Damage>,
    pub solution: Option<Result<Grid, Damage>>,
    pub spans: Spans,
}

impl Found {
    /// A record with no solution and no text.
    pub fn new(line: u64, puzzle: Result<Grid, Damage>) -> Found {
        Found { line, puzzle, solution: None, spans: Spans::default() }
    }

    /// A record that is damaged as a whole. No part of its `text` counts as its puzzle, since that
    /// part could be echoed to the output and look valid there.
    pub fn broken(line: u64, text: Range<usize>, damage: Damage) -> Found {
        Found { spans: Spans { text, ..Spans::default() }, ..Found::new(line, Err(damage)) }
    }
}

impl Batch {
    /// Empties the batch for records of `origin`, and keeps its allocations.
    pub(in crate::read) fn reset(&mut self, origin: &Arc<Origin>) {
        self.origin = Arc::clone(origin);
        self.lines.clear();
        self.puzzles.reset(origin.notation);
        self.damages.clear();
        self.stored.clear();
        self.solutions.reset(origin.notation.of_solutions());
        self.spans.clear();
        self.text.clear();
        self.owned = OnceLock::new();
        (self.bytes, self.lines_before, self.notes) = (None, 0, Notes::default());
        #[cfg(feature = "parquet")]
        self.columns.take();
    }

    /// Adds a record whose spans point into the batch's text.
    pub(in crate::read) fn push(&mut self, found: Found) {
        match &found.puzzle {
            Ok(puzzle) => self.puzzles.push(puzzle.view()),
            Err(damage) => self.damages.push((self.lines.len(), *damage)),
        }
        self.push_place(found.line, found.spans);
        if let Some(solution) = &found.solution {
            self.store(solution);
        }
    }

    /// Adds a record whose spans point into `row`, which is its text.
    pub(in crate::read) fn push_row(&mut self, mut found: Found, row: &str) {
        if self.origin.options.keep_text {
            let (start, spans) = (self.text.len(), &mut found.spans);
            self.text.push_str(row);
            for span in [&mut spans.text, &mut spans.puzzle, &mut spans.solution] {
                *span = start + span.start..start + span.end;
            }
        }
        self.push(found);
    }

    /// Stores the start of a puzzle's field, if text is kept, and returns its spans. This is for
    /// binary formats, whose records have no text of their own.
    #[inline]
    pub(in crate::read) fn keep_field(&mut self, field: &str) -> Spans {
        let start = self.text.len();
        if self.origin.options.keep_text {
            let ends = PENCILMARKS + 1..field.len();
            self.text.push_str(ends.into_iter().find_map(|end| field.get(..end)).unwrap_or(field));
        }
        Spans { puzzle: start..self.text.len(), ..Spans::default() }
    }

    /// Returns the puzzles, for a fast path to add to. It must then call [`Batch::push_place`] or
    /// [`Batch::push_places`] for those that it added.
    #[inline(always)]
    pub(in crate::read) fn puzzles_mut(&mut self) -> &mut Grids {
        &mut self.puzzles
    }

    /// Records the line number and the spans of the record that was added last.
    #[inline(always)]
    pub(in crate::read) fn push_place(&mut self, line: u64, spans: Spans) {
        self.lines.push(line);
        if self.origin.options.keep_text {
            self.spans.push(spans);
        }
    }

    /// Does what [`Batch::push_place`] does for the last few puzzles, which are on consecutive
    /// `lines`. Given the index of one among them, `text` returns its range in the batch's text.
    #[inline(always)]
    pub(in crate::read) fn push_places(
        &mut self,
        lines: Range<u64>,
        text: impl Fn(usize) -> Range<usize>,
    ) {
        if self.origin.options.keep_text {
            let spans =
                |text: Range<usize>| Spans { puzzle: text.clone(), text, ..Spans::default() };
            self.spans.extend((0..(lines.end - lines.start) as usize).map(text).map(spans));
        }
        self.lines.extend(lines);
    }

    /// Stores a solution for the last record. `push` adds it to the batch's solutions, and returns
    /// whether it did.
    #[inline(always)]
    pub(in crate::read) fn store_with(&mut self, push: impl FnOnce(&mut Grids) -> bool) {
        let index = self.solutions.all().len();
        if push(&mut self.solutions) {
            self.stored.resize(self.lines.len() - 1, None);
            self.stored.push(Some(Ok(index)));
        }
    }

    /// Extends the last record's text to `end`, and gives it the `solution` found in the added
    /// text.
    pub(in crate::read) fn extend_last(
        &mut self,
        end: usize,
        solution: Option<Result<Grid, Damage>>,
    ) {
        if let Some(spans) = self.spans.last_mut() {
            spans.text.end = end;
        }
        match solution {
            Some(answer) if self.origin.options.answers => self.replace_last(answer),
            Some(solution) => self.store(&solution),
            None => {}
        }
    }

    /// Replaces the last record's puzzle with `answer`. In a file of answers, a record's solution
    /// takes the place of its puzzle.
    fn replace_last(&mut self, answer: Result<Grid, Damage>) {
        let last = self.lines.len() - 1;
        if self.damages.pop_if(|(index, _)| *index == last).is_none() {
            self.puzzles.pop();
        }
        match answer {
            Ok(grid) => self.puzzles.push(grid.view()),
            Err(damage) => self.damages.push((last, damage)),
        }
    }

    fn store(&mut self, solution: &Result<Grid, Damage>) {
        match solution {
            _ if !self.origin.options.stores_solutions() => {}
            Ok(grid) => self.store_with(|solutions| {
                solutions.push(grid.view());
                true
            }),
            Err(damage) => {
                self.stored.resize(self.lines.len() - 1, None);
                self.stored.push(Some(Err(*damage)));
            }
        }
    }

    /// Counts a line of text that was skipped because it holds no puzzle.
    pub(in crate::read) fn skip(&mut self, line: u64) {
        self.notes.skipped += 1;
        self.notes.first_skipped.get_or_insert(line);
    }
}
