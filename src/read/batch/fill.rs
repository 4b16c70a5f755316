//! How parsers put records into a batch.

use std::ops::Range;
use std::sync::Arc;

use super::{Batch, Notes, Spans};
use crate::grid::{Grid, Grids, PENCILMARKS};
use crate::read::damage::Damage;
use crate::read::layout::Origin;

/// A record on its way into a batch.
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

    /// A record that is damaged as a whole. No part of its `text` counts as its puzzle, lest that
    /// be echoed and look valid.
    pub fn broken(line: u64, text: Range<usize>, damage: Damage) -> Found {
        Found { spans: Spans { text, ..Spans::default() }, ..Found::new(line, Err(damage)) }
    }
}

impl Batch {
    /// Empties it for records of `origin`, and keeps its memory.
    pub(in crate::read) fn reset(&mut self, origin: &Arc<Origin>) {
        self.origin = Arc::clone(origin);
        self.lines.clear();
        self.puzzles.reset(origin.notation);
        self.damages.clear();
        self.stored.clear();
        self.solutions.reset(origin.notation.of_solutions());
        self.spans.clear();
        self.text.clear();
        self.owned.take();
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

    /// Keeps the start of a puzzle's field, for a record that has no text.
    #[inline]
    pub(in crate::read) fn keep_field(&mut self, field: &str) -> Spans {
        let start = self.text.len();
        if self.origin.options.keep_text {
            let ends = PENCILMARKS + 1..field.len();
            self.text.push_str(ends.into_iter().find_map(|end| field.get(..end)).unwrap_or(field));
        }
        Spans { puzzle: start..self.text.len(), ..Spans::default() }
    }

    /// Where a fast path writes a puzzle, before it gives that its place.
    #[inline(always)]
    pub(in crate::read) fn puzzles_mut(&mut self) -> &mut Grids {
        &mut self.puzzles
    }

    /// Gives the last puzzle its line and its text.
    #[inline(always)]
    pub(in crate::read) fn push_place(&mut self, line: u64, spans: Spans) {
        self.lines.push(line);
        if self.origin.options.keep_text {
            self.spans.push(spans);
        }
    }

    /// As [`Batch::push_place`], for the last puzzles, which are on consecutive `lines`. `text`
    /// says where each is, given its index among them.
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

    /// Gives the last record the solution that `push` adds to some grids, if it does.
    #[inline(always)]
    pub(in crate::read) fn store_with(&mut self, push: impl FnOnce(&mut Grids) -> bool) {
        let index = self.solutions.all().len();
        if push(&mut self.solutions) {
            self.stored.resize(self.lines.len() - 1, None);
            self.stored.push(Some(Ok(index)));
        }
    }

    /// Makes the last record's text reach to `end`, and gives it the solution that stands there.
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

    /// In a file of answers, a record's solution stands in for its puzzle.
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

    /// Counts a line of text that is passed over.
    pub(in crate::read) fn skip(&mut self, line: u64) {
        self.notes.skipped += 1;
        self.notes.first_skipped.get_or_insert(line);
    }
}
