//! The lines of a text, each looked at once however often it is peeked at.

use std::collections::VecDeque;
use std::ops::Range;

use super::line::Kind;
use crate::read::layout::Layout;
use crate::read::lines::{count_lines, line_at};
use crate::read::quotes::{Quoting, row_end};

#[derive(Debug)]
pub(in crate::read) struct Line {
    pub range: Range<usize>,
    /// The start of the next line.
    pub next: usize,
    /// From 0.
    pub number: u64,
    pub quoting: Quoting,
    pub kind: Kind,
}

pub(in crate::read) struct Lookahead<'a> {
    pub text: &'a str,
    /// If quoted fields may hold line ends, what stands between fields.
    separator: Option<u8>,
    has_dashed_rows: bool,
    lines: VecDeque<Line>,
    /// The start and the number of the line after those.
    next: (usize, u64),
}

/// Empty lines and rules between two rows. More empty lines make a wider gap than any rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(super) struct Gap {
    empty_lines: usize,
    rules: usize,
}

/// No board has a wider gap inside.
const WIDEST_GAP: usize = 8;

impl Gap {
    pub fn len(self) -> usize {
        self.empty_lines + self.rules
    }
}

impl<'a> Lookahead<'a> {
    pub fn new(text: &'a str, layout: &Layout) -> Lookahead<'a> {
        let (separator, has_dashed_rows) = (layout.quoted_separator(), layout.has_dashed_rows);
        Lookahead { text, separator, has_dashed_rows, lines: VecDeque::new(), next: (0, 0) }
    }

    /// The start and the number of the first line that has not been passed.
    pub fn place(&self) -> (usize, u64) {
        self.lines.front().map_or(self.next, |line| (line.range.start, line.number))
    }

    pub fn seek(&mut self, place: (usize, u64)) {
        self.lines.clear();
        self.next = place;
    }

    pub fn pass(&mut self, count: usize) {
        self.lines.drain(..count);
    }

    /// Passes a line that has been peeked at.
    pub fn pop(&mut self) -> Line {
        self.lines.pop_front().expect("it has been peeked at")
    }

    #[inline]
    pub fn peek(&mut self, index: usize) -> Option<&Line> {
        while self.lines.len() <= index && self.next.0 < self.text.len() {
            self.read_line();
        }
        self.lines.get(index)
    }

    /// A line that has been peeked at.
    #[inline]
    pub fn line(&self, index: usize) -> &Line {
        &self.lines[index]
    }

    #[inline]
    pub fn is(&mut self, index: usize, test: impl FnOnce(&Kind) -> bool) -> bool {
        self.peek(index).is_some_and(|line| test(&line.kind))
    }

    /// The gap that starts at `index`.
    #[inline]
    pub(super) fn gap(&mut self, index: usize) -> Gap {
        let mut gap = Gap::default();
        while gap.len() < WIDEST_GAP {
            match self.peek(index + gap.len()).map(|line| &line.kind) {
                Some(Kind::Empty) => gap.empty_lines += 1,
                Some(Kind::Rule) => gap.rules += 1,
                _ => break,
            }
        }
        gap
    }

    /// How many sound rows follow each other from `index`, up to `most`.
    pub(super) fn rows(&mut self, index: usize, most: usize) -> usize {
        (0..most)
            .take_while(|at| self.is(index + at, |it| it.is_row() && !it.is_doubtful()))
            .count()
    }

    #[inline]
    fn read_line(&mut self) {
        let ((start, number), bytes) = (self.next, self.text.as_bytes());
        let (range, next, quoting, inner_lines) = match self.separator {
            Some(separator) => {
                let row = row_end(bytes, start, separator);
                (start..row.end, row.next, row.quoting, count_lines(&bytes[start..row.end]))
            }
            None => {
                let (range, next) = line_at(bytes, start);
                (range, next, Quoting::Valid, 0)
            }
        };
        let kind = if inner_lines > 0 {
            Kind::Grids(Vec::new())
        } else {
            Kind::of(&self.text[range.clone()], self.has_dashed_rows)
        };
        self.lines.push_back(Line { range, next, number, quoting, kind });
        self.next = (next, number + inner_lines + 1);
    }
}
