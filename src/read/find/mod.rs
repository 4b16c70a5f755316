//! Finds the grids in free text: a run of 81 cells within a line, or a board of nine rows.

mod board;
mod line;
mod lookahead;
mod runs;
mod words;

use std::collections::VecDeque;
use std::ops::Range;

use super::cells::{self, Reading};
use super::damage::{Damage, is_cell};
use super::layout::Layout;
use crate::executor::cancel::checkpoint;
pub(super) use line::Kind;
pub(super) use lookahead::Line;
use lookahead::Lookahead;
use runs::Run;
pub(super) use words::{Sighting, grids_in_line};

/// A grid of one or more whole lines, sound or damaged.
#[derive(Debug)]
pub(super) struct Board {
    pub grid: Reading,
    /// The number of its first row's line, from 0.
    pub line: u64,
    /// From its first row to its last, and the rule under that.
    pub span: Range<usize>,
    /// The start of the line after it.
    pub next: usize,
    /// Whether it is what is left of a one-line puzzle.
    pub is_one_line: bool,
}

/// What the next lines turn out to be.
#[derive(Debug)]
pub(super) enum Finding {
    Board(Board),
    /// A line that is no part of a board.
    Line(Line),
    /// Boards with nothing between them end on this line, and one of them lacks a row.
    UnevenRows(u64),
}

/// Goes through a text from top to bottom.
pub(super) struct Finder<'a> {
    pub lines: Lookahead<'a>,
    /// Whether a row of empty fields follows each board, as in a spreadsheet.
    has_spacer_rows: bool,
    run: Run,
    found: VecDeque<Finding>,
}

/// Every grid in `text`, sound or damaged, in order.
pub(super) fn find_grids(text: &str) -> Vec<Reading> {
    let mut grids = Vec::new();
    for finding in Finder::new(text, &Layout::default()) {
        checkpoint();
        match finding {
            Finding::Board(board) => grids.push(board.grid),
            Finding::Line(Line { kind: Kind::Grids(found), .. }) => {
                grids.extend(found.iter().map(|it| it.grid))
            }
            Finding::Line(Line { kind: Kind::Comment, range, .. }) => {
                grids.extend(grids_in_line(&text[range]).iter().map(|it| it.grid));
            }
            Finding::Line(_) => {}
            Finding::UnevenRows(_) => grids.push(Err(Damage::Rows(8))),
        }
    }
    grids
}

impl Iterator for Finder<'_> {
    type Item = Finding;

    #[inline]
    fn next(&mut self) -> Option<Finding> {
        while self.found.is_empty() {
            self.lines.peek(0)?;
            self.look();
        }
        self.found.pop_front()
    }
}

impl<'a> Finder<'a> {
    pub fn new(text: &'a str, layout: &Layout) -> Finder<'a> {
        let (lines, has_spacer_rows) = (Lookahead::new(text, layout), layout.has_spacer_rows);
        Finder { lines, has_spacer_rows, run: Run::default(), found: VecDeque::new() }
    }

    /// Whether all that it has looked at has been given out.
    pub fn is_between_findings(&self) -> bool {
        self.found.is_empty()
    }

    /// Goes on from a place after a record: an offset, and the lines before it.
    pub fn seek(&mut self, place: (usize, u64)) {
        self.lines.seek(place);
        self.run.ends_unmarked = false;
    }

    /// Takes the next line out of the search, if it passes `test`.
    #[inline]
    pub fn take_line_if(&mut self, test: impl FnOnce(&Line) -> bool) -> Option<Line> {
        (self.found.is_empty() && self.lines.peek(0).is_some_and(test)).then(|| self.lines.pop())
    }

    /// Passes lines up to one from which a text reads the same, whatever stands above it.
    pub fn resynchronize(&mut self) -> bool {
        while let Some(line) = self.lines.peek(0) {
            if matches!(line.kind, Kind::Text | Kind::Comment | Kind::Grids(_)) {
                return true;
            }
            let is_found = line.kind.is_gap() && runs::is_plain_board(&mut self.lines, 1);
            self.lines.pass(1);
            if is_found {
                return true;
            }
        }
        false
    }

    fn look(&mut self) {
        let is_sound_row =
            matches!(self.lines.line(0).kind, Kind::Row(values) if values.contains(&0));
        if !is_sound_row && let Some(grid) = runs::positional_board(&mut self.lines) {
            self.found.push_back(Finding::Board(self.board(Ok(grid), 0, 8)));
            self.lines.pass(9);
        } else if !self.lines.line(0).kind.is_row() {
            self.run.ends_unmarked &= self.lines.line(0).kind.is_gap();
            self.found.push_back(Finding::Line(self.lines.pop()));
        } else if self.has_spacer_rows && !self.lines.line(0).kind.is_doubtful() {
            self.take_sheet();
        } else {
            self.take_run();
        }
    }

    fn take_run(&mut self) {
        let follows_closely = self.run.ends_unmarked;
        self.run.gather(&mut self.lines);
        let (headings, count) = (self.run.headings(&self.lines), self.run.rows.len());
        let is_title = self.has_spacer_rows && count > self.run.doubtful
            || count == self.run.doubtful && count < 4;
        if headings > 0 || is_title {
            return self.take_lone_row();
        }
        let is_doubtful = count == self.run.doubtful;
        let are_bands = self.run.parts == 3 || self.run.parts < 3 && count >= 7;
        let is_uneven =
            count % 9 > 0 && !is_doubtful && (count >= 14 || follows_closely && !are_bands);
        let (size, boards) = match count {
            _ if is_uneven => (9, (count / 9).saturating_sub(1)),
            _ if count % 9 > 0 || is_doubtful => (count, 1),
            _ => (9, count / 9),
        };
        let last = self.run.rows[count - 1];
        let end = last + usize::from(self.lines.is(last + 1, |kind| matches!(kind, Kind::Rule)));
        for rows in self.run.rows.chunks(size).take(boards) {
            let grid = board::grid_of(rows.iter().map(|&row| &self.lines.line(row).kind));
            let own_end = if rows[size - 1] == last { end } else { rows[size - 1] };
            self.found.push_back(Finding::Board(self.board(grid, rows[0], own_end)));
        }
        if is_uneven {
            self.found.push_back(Finding::UnevenRows(self.lines.line(last).number));
        }
        self.lines.pass(end + 1);
    }

    /// Takes a row that is no part of a board. What is left of a puzzle is damaged: `53..7`. A
    /// number or a date is a title, unless the text ends in it.
    fn take_lone_row(&mut self) {
        let is_above_a_row = self.lines.is(1, |kind| kind.is_row() && !kind.is_doubtful());
        let line = self.lines.pop();
        let text = self.lines.text[line.range.clone()].trim();
        let is_cut_short =
            line.next == line.range.end || text.len() > 12 || text.matches('.').count() > 1;
        let is_labels = line.kind.has(line::FROM_ZERO) || line.kind.has(line::FROM_ONE);
        self.found.push_back(if is_labels {
            Finding::Line(Line { kind: Kind::Rule, ..line })
        } else if is_cut_short && !is_above_a_row && text.chars().all(is_cell) {
            let grid = cells::word_grid(text);
            Finding::Board(Board {
                grid,
                line: line.number,
                span: line.range,
                next: line.next,
                is_one_line: true,
            })
        } else {
            Finding::Line(Line { kind: Kind::Text, ..line })
        });
    }

    /// Takes a board and the empty row under it, or a spare empty row.
    fn take_sheet(&mut self) {
        let rows = (0..11).take_while(|&at| self.lines.is(at, Kind::is_row)).count();
        let mut is_empty = |at: usize| self.lines.is(at, Kind::is_empty_fields);
        let is_spaced = rows == 9 || is_empty(9);
        if (0..rows.min(9)).all(&mut is_empty) || !is_spaced && rows > 9 && is_empty(0) {
            // Two spare rows above a board whose last is empty would shift it.
            if rows == 11
                && is_empty(1)
                && is_empty(10)
                && !is_empty(9)
                && !self.lines.is(11, Kind::is_row)
            {
                self.found.push_back(Finding::Board(self.board(Err(Damage::Rows(11)), 0, 10)));
                return self.lines.pass(11);
            }
            return self.lines.pass(1);
        }
        let finding = if is_spaced || rows < 9 {
            let grid = board::grid_of((0..rows.min(9)).map(|at| &self.lines.line(at).kind));
            let next = self.lines.line(rows.min(10) - 1).next;
            Finding::Board(Board { next, ..self.board(grid, 0, rows.min(9) - 1) })
        } else {
            Finding::UnevenRows(self.lines.line(9).number)
        };
        self.found.push_back(finding);
        self.lines.pass(rows.min(10));
    }

    #[inline]
    fn board(&self, grid: Reading, first: usize, last: usize) -> Board {
        let (first, last) = (self.lines.line(first), self.lines.line(last));
        Board {
            grid,
            line: first.number,
            span: first.range.start..last.range.end,
            next: last.next,
            is_one_line: false,
        }
    }
}
