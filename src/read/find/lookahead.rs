//! The lines of a text, each classified once however often it is peeked at.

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
    /// From 0.
    pub number: u64,
    pub quoting: Quoting,
    pub kind: Kind,
}

pub struct Lookahead<'a> {
    pub text: &'a str,
    pub notation: Notation,
    style: BoardStyle,
    dialect: Option<Dialect>,
    lines: VecDeque<Line>,
    /// The start and the number of the line after those.
    next: (usize, u64),
}

/// Empty lines and rules between two rows. More empty lines make a wider gap than any rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Gap {
    empty_lines: usize,
    rules: usize,
}

/// No board has a wider gap inside.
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

    /// How many sure rows follow each other from `index`, up to `most`.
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

    /// Where a list closes that opens on `line`, runs over further lines, and holds the cells of a
    /// row or a grid. Formatters and NumPy wrap such a list anywhere, even after every cell.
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
