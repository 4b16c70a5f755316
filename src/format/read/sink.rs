//! Where parsers put what they find.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::Arc;

use super::batch::{GridFields, Origin, Spans};
use super::{Batch, Damage, ReadOptions};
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
    /// How many records went into earlier batches.
    delivered: u64,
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

    /// How many more records the batch takes.
    #[inline]
    pub fn room(&self) -> usize {
        if self.batch.text.len() < TEXT_LIMIT { self.most - self.batch.len() } else { 0 }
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
        }
    }

    /// Adds a readable record to a batch that has room and keeps nothing else.
    #[inline(always)]
    pub fn push_bare(&mut self, line: u64, puzzle: Puzzle) {
        self.batch.lines.push(line);
        self.batch.puzzles.push(puzzle);
    }

    #[inline]
    pub fn push(&mut self, found: Found) {
        if self.is_full() {
            return self.postpone(found);
        }
        match found.puzzle {
            Ok(puzzle) => self.batch.puzzles.push(puzzle),
            Err(damage) => self.batch.damages.push((self.batch.len(), damage)),
        }
        self.batch.lines.push(found.line);
        if self.keep_solutions {
            self.batch.solutions.push(found.solution);
        }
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
        let is_plain = found.typed.len() == 81 && !found.typed.contains(',');
        let typed = match (found.puzzle, &found.fields) {
            (Ok(_), Some(fields)) if is_plain && !found.typed.contains([';', '\t']) => {
                text.start + fields.puzzle.start..text.start + fields.puzzle.end
            }
            (Ok(_), None) if is_plain => self.append(&found.typed),
            (Ok(puzzle), _) => self.append(&puzzle.to_string()),
            (Err(_), _) => self.append(&found.typed.chars().take(TYPED_LIMIT).collect::<String>()),
        };
        self.batch.spans.push(Spans { text, typed, fields: found.fields });
    }

    fn append(&mut self, text: &str) -> std::ops::Range<usize> {
        let start = self.batch.text.len();
        self.batch.text.push_str(text);
        start..self.batch.text.len()
    }
}
