//! Where parsers put what they find.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::Arc;

use super::batch::{GridFields, Origin, Spans};
use super::text::count_fields;
use super::{Batch, Damage, ReadOptions, cells, damage};
use crate::grid::Puzzle;

/// A batch is full when it has kept this much text.
const TEXT_LIMIT: usize = 4 << 20;

/// How many characters of a damaged field count as "typed".
const TYPED_LIMIT: usize = 120;

/// A record on its way into a batch.
pub(super) struct Found<'a> {
    pub line: u64,
    pub puzzle: Result<Puzzle, Damage>,
    pub solution: Option<Result<Puzzle, Damage>>,
    pub text: Cow<'a, str>,
    /// The puzzle's field.
    pub typed: Cow<'a, str>,
    pub fields: Option<GridFields>,
}

impl<'a> Found<'a> {
    /// A record of a format whose text is not kept: its puzzle stands in for it.
    pub fn bare(line: u64, puzzle: Result<Puzzle, Damage>, typed: &str) -> Found<'a> {
        let is_word = !typed.contains(|c: char| !c.is_ascii_alphanumeric() && !cells::is_cell(c));
        let text = match puzzle {
            Ok(puzzle) if typed.len() != 81 || !is_word => puzzle.to_string(),
            Err(_) if !is_word || !damage::is_fragment(typed) => "invalid".to_owned(),
            _ => typed.to_owned(),
        };
        let typed = if puzzle.is_ok() { text.clone() } else { typed.to_owned() }.into();
        Found { line, puzzle, solution: None, text: text.into(), typed, fields: None }
    }
}

pub(super) struct Sink {
    pub batch: Batch,
    pub origin: Arc<Origin>,
    pub keep_text: bool,
    pub keep_solutions: bool,
    pub skipped_lines: u64,
    /// Each with its line.
    pub warnings: Vec<(u64, String)>,
    most: usize,
    /// Records that were found when the batch was already full.
    backlog: VecDeque<Found<'static>>,
    /// How many records went into earlier batches, or were passed over.
    pub delivered: u64,
}

impl Sink {
    pub fn new(file: &str, options: &ReadOptions) -> Sink {
        Sink {
            batch: Batch::default(),
            origin: Arc::new(Origin { file: file.to_owned(), ..Origin::default() }),
            keep_text: options.keep_text,
            keep_solutions: options.keep_solutions,
            skipped_lines: 0,
            warnings: Vec::new(),
            most: 0,
            backlog: VecDeque::new(),
            delivered: 0,
        }
    }

    /// Takes over the allocations of `batch`, to fill it with at most `most` records.
    pub fn begin(&mut self, batch: &mut Batch, most: usize) {
        self.batch = std::mem::take(batch);
        self.batch.clear();
        self.most = most.max(1);
        while !self.is_full() {
            let Some(found) = self.backlog.pop_front() else { break };
            self.push(found);
        }
    }

    pub fn end(&mut self) -> Batch {
        self.delivered += self.batch.len() as u64;
        self.batch.origin = Arc::clone(&self.origin);
        std::mem::take(&mut self.batch)
    }

    /// Forgets every record that has not been delivered.
    pub fn discard(&mut self) {
        self.batch.clear();
        self.backlog.clear();
    }

    /// Leaves all that has been found so far to an earlier shard.
    pub fn pass_over(&mut self) {
        self.delivered = self.count();
        self.discard();
        self.skipped_lines = 0;
    }

    /// How many more records the batch takes.
    #[inline]
    pub fn room(&self) -> usize {
        if self.has_room_for_text() { self.most - self.batch.len() } else { 0 }
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.room() == 0
    }

    /// How many records the input has had so far.
    pub fn count(&self) -> u64 {
        self.delivered + (self.batch.len() + self.backlog.len()) as u64
    }

    /// Says how the input is laid out. Only what is said before its first record counts.
    pub fn describe(&mut self, header: Option<&str>, separator: char) {
        if self.count() == 0 {
            let origin = Arc::make_mut(&mut self.origin);
            origin.header = header.map(str::to_owned);
            origin.separator = Some(separator);
            origin.width = header.map_or(0, |header| count_fields(header, separator));
        }
    }

    /// Text that is passed on would stand under a header that does not fit it.
    pub fn warn_of_another_header(&mut self, line: u64) {
        if self.keep_text && self.warnings.is_empty() {
            let warning = "the header changes here, and only the first is ever written";
            self.warnings.push((line, warning.to_owned()));
        }
    }

    /// Numbers the puzzles that the fast path has added, which are on consecutive lines.
    pub fn number_from(&mut self, first: u64) -> u64 {
        let count = (self.batch.puzzles.len() + self.batch.damages.len() - self.batch.len()) as u64;
        self.batch.lines.extend(first..first + count);
        count
    }

    /// Keeps the text of a line whose puzzle is 81 plain characters.
    #[inline]
    pub fn keep_line(&mut self, text: &str, fields: GridFields) {
        let text = self.append(text);
        let typed = text.start + fields.puzzle.start..text.start + fields.puzzle.end;
        self.batch.spans.push(Spans { text, typed, fields: Some(fields) });
    }

    #[inline]
    pub fn has_room_for_text(&self) -> bool {
        self.batch.text.len() < TEXT_LIMIT
    }

    #[inline]
    pub fn push(&mut self, found: Found) {
        if self.is_full() {
            return self.postpone(found);
        }
        if let Some(solution) = found.solution.filter(|_| self.keep_solutions) {
            self.batch.keep_solution(solution);
        }
        match found.puzzle {
            Ok(puzzle) => self.batch.puzzles.push(puzzle),
            Err(damage) => self.batch.damages.push((self.batch.len(), damage)),
        }
        self.batch.lines.push(found.line);
        if self.keep_text {
            self.push_text(found);
        }
    }

    #[cold]
    fn postpone(&mut self, found: Found) {
        let (text, typed) = (found.text.into_owned().into(), found.typed.into_owned().into());
        self.backlog.push_back(Found { text, typed, ..found });
    }

    fn push_text(&mut self, found: Found) {
        let text = self.append(&found.text);
        let is_plain = found.typed.len() == 81 && found.typed.chars().all(cells::is_cell);
        let typed = match found.puzzle {
            Ok(_) if is_plain => self.append(&found.typed),
            Ok(puzzle) => self.append(&puzzle.to_string()),
            Err(_) => self.append(&found.typed.chars().take(TYPED_LIMIT).collect::<String>()),
        };
        self.batch.spans.push(Spans { text, typed, fields: found.fields });
    }

    fn append(&mut self, text: &str) -> std::ops::Range<usize> {
        let start = self.batch.text.len();
        self.batch.text.push_str(text);
        start..self.batch.text.len()
    }
}
