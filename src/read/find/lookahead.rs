//! A queue of the upcoming lines of a text, which classifies each line only once.

use std::collections::VecDeque;
use std::ops::Range;

use super::line::Kind;
use super::words::words;
use crate::grid::Notation;
use crate::read::cells::Mark;
use crate::read::layout::BoardStyle;
use crate::read::lines::{count_lines, line_at};
use crate::read::quoting::{Dialect, Quoting, RowEnd, row_end};

/// A line; or several, if a quoted field or a list of cells runs over them.
#[derive(Debug)]
pub struct Line {
    pub range: Range<usize>,
    /// The start of the next line.
    pub next: usize,
    /// The line number, from 0.
    pub number: u64,
    pub quoting: Quoting,
    pub kind: Kind,
}

/// The lines that have been peeked at but not consumed. Index 0 is the first of them.
pub struct Lookahead<'a> {
    pub text: &'a str,
    pub notation: Notation,
    style: BoardStyle,
    dialect: Option<Dialect>,
    lines: VecDeque<Line>,
    /// The offset and the number of the first line that is not yet in `lines`.
    next: (usize, u64),
}

/// Empty lines and rules between two rows. More empty lines make a wider gap than any rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Gap {
    empty_lines: usize,
    rules: usize,
}

/// The most lines in a gap inside a board.
const WIDEST_GAP: usize = 8;

impl Gap {
    pub fn len(self) -> usize {
        self.empty_lines + self.rules
    }

    pub fn is_one_rule(self) -> bool {
        self == Gap { empty_lines: 0, rules: 1 }
    }
}

impl<'a> Lookahead<'a> {
    pub fn new(
        text: &'a str,
        notation: Notation,
        style: BoardStyle,
        dialect: Option<Dialect>,
    ) -> Lookahead<'a> {
        Lookahead { text, notation, style, dialect, lines: VecDeque::new(), next: (0, 0) }
    }

    /// Returns the offset and the number of the first line that has not been consumed.
    pub fn place(&self) -> (usize, u64) {
        self.lines.front().map_or(self.next, |line| (line.range.start, line.number))
    }

    pub fn seek(&mut self, place: (usize, u64)) {
        self.lines.clear();
        self.next = place;
    }

    /// Consumes `count` lines, which must have been peeked at.
    pub fn pass(&mut self, count: usize) {
        self.lines.drain(..count);
    }

    /// Consumes and returns the first line, which must have been peeked at.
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

    /// Returns the line at `index`, which must have been peeked at.
    #[inline]
    pub fn line(&self, index: usize) -> &Line {
        &self.lines[index]
    }

    /// Whether there is a line at `index`, and its kind passes `test`.
    #[inline]
    pub fn is(&mut self, index: usize, test: impl FnOnce(&Kind) -> bool) -> bool {
        self.peek(index).is_some_and(|line| test(&line.kind))
    }

    /// The gap that starts at `index`.
    #[inline]
    pub fn gap(&mut self, index: usize) -> Gap {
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

    /// Counts the consecutive rows from `index` that are not doubtful, up to `most`.
    pub fn rows(&mut self, index: usize, most: usize) -> usize {
        (0..most).take_while(|at| self.is(index + at, Kind::is_sure_row)).count()
    }

    fn read_line(&mut self) {
        let ((start, number), bytes) = (self.next, self.text.as_bytes());
        let RowEnd { mut end, mut next, quoting } = row_end(bytes, start, self.dialect);
        let mut inner_lines = self.dialect.map_or(0, |_| count_lines(&bytes[start..end]));
        let kind = if inner_lines > 0 {
            Kind::Grids(Vec::new())
        } else {
            if let Some(close) = self.end_of_wrapped_list(start..end) {
                (Range { end, .. }, next) = line_at(bytes, close);
                inner_lines = count_lines(&bytes[start..end]);
            }
            Kind::of(&self.text[start..end], self.notation, self.style)
        };
        self.lines.push_back(Line { range: start..end, next, number, quoting, kind });
        self.next = (next, number + inner_lines + 1);
    }

    /// If a list of the cells of a row or a grid opens on `line` and closes on a later one, returns
    /// the offset of its closing bracket. Formatters and NumPy wrap such a list anywhere, even
    /// after every cell.
    fn end_of_wrapped_list(&self, line: Range<usize>) -> Option<usize> {
        let (bytes, notation) = (self.text.as_bytes(), self.notation);
        let start = line.start + memchr::memrchr2(b'[', b'{', &bytes[line.clone()])? + 1;
        let is_inside =
            |byte: &&u8| byte.is_ascii_alphanumeric() || b" \t\r\n,.-\"'".contains(byte);
        let close =
            start + bytes[start..].iter().take(64 * notation.cells()).take_while(is_inside).count();
        if close < line.end || !matches!(bytes.get(close), Some(b']' | b'}')) {
            return None;
        }
        let count = |count, word| Mark::of(word, notation).is_cell().then_some(count + 1);
        let cells = words(&self.text[start..close], notation).try_fold(0, count)?;
        [notation.side(), notation.cells()].contains(&cells).then_some(close)
    }
}
