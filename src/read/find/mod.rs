//! Finds the grids in free text: a run of cells within a line, or a board of rows.
//!
//! Each [`line`] is classified once, and [`runs`] of rows are then grouped into boards.

mod board;
mod line;
mod lookahead;
mod runs;
mod words;

use std::collections::VecDeque;
use std::ops::Range;

use super::cells::{self, Reading};
use super::damage::Damage;
use super::layout::BoardStyle;
use super::lines::lines;
use super::quoting::Dialect;
use crate::executor::cancel::checkpoint;
use crate::grid::Notation;
pub use line::Kind;
pub use lookahead::Line;
use lookahead::Lookahead;
use runs::Run;
pub use words::{Sighting, grids_in_line};

/// How many readable grids of a head are enough to show how the input is written.
pub const SAMPLE: usize = 64;

/// A grid of one or more whole lines, readable or damaged.
#[derive(Debug)]
pub struct Board {
    pub grid: Reading,
    /// The line number of its first row, from 0.
    pub line: u64,
    /// The bytes from its first row to its last, including a rule under the last.
    pub span: Range<usize>,
    /// The start of the line after it.
    pub next: usize,
    /// Whether it is really a one-line puzzle that was cut short, such as `53..7`.
    pub is_one_line: bool,
}

/// What the next lines turn out to be.
#[derive(Debug)]
pub enum Finding {
    Board(Board),
    /// A line that is no part of a board.
    Line(Line),
    /// The last line of several boards that have nothing between them, and whose rows don't divide
    /// into whole boards.
    UnevenRows(u64),
}

/// An iterator over the [`Finding`]s of a text, from top to bottom.
pub struct Finder<'a> {
    pub lines: Lookahead<'a>,
    has_spacer_rows: bool,
    run: Run,
    found: VecDeque<Finding>,
}

/// Every grid in `text`, readable or damaged, in order.
pub fn find_grids(text: &str, notation: Notation) -> Vec<Reading> {
    first_grids(text, notation, BoardStyle::default(), usize::MAX)
}

/// The first grids of a head, readable or damaged.
pub fn sample_grids(head: &str, notation: Notation) -> Vec<Reading> {
    first_grids(head, notation, board_style(head, notation), SAMPLE)
}

/// Guesses whether the boards of `head` have spacer rows or dashed rows. If it has such lines, it
/// is read both ways, and the style that gives fewer faulty grids wins.
pub fn board_style(head: &str, notation: Notation) -> BoardStyle {
    let side = notation.side();
    let has = |test: &dyn Fn(&str) -> bool| lines(head).any(|(_, line)| test(line));
    let style = BoardStyle {
        has_spacer_rows: has(&|line| {
            line.len() + 1 >= side && line.bytes().all(|byte| b",;\t".contains(&byte))
        }),
        has_dashed_rows: has(&|line| {
            let is_short = line.len() < side + 7;
            is_short && line.contains('-') && line.contains('|') && line.contains(char::is_numeric)
        }),
    };
    if !style.has_spacer_rows && !style.has_dashed_rows {
        return style;
    }
    let [plain, styled] =
        [BoardStyle::default(), style].map(|style| first_grids(head, notation, style, SAMPLE));
    let is_faulty = |grid: &&Reading| !grid.as_ref().is_ok_and(|grid| grid.view().may_be_valid());
    let [faults, styled_faults] =
        [&plain, &styled].map(|grids| grids.iter().filter(is_faulty).count());
    let wins_a_tie = style.has_dashed_rows || styled.len() > 3;
    if styled_faults < faults || styled_faults == faults && wins_a_tie {
        style
    } else {
        BoardStyle::default()
    }
}

/// Returns the grids of `text`, readable or damaged, and stops once `most` were readable.
fn first_grids(text: &str, notation: Notation, style: BoardStyle, most: usize) -> Vec<Reading> {
    let (mut grids, mut readable) = (Vec::new(), 0);
    for finding in Finder::new(text, notation, style, None) {
        checkpoint();
        let before = grids.len();
        match finding {
            Finding::Board(board) => grids.push(board.grid),
            Finding::Line(Line { kind: Kind::Grids(sightings), .. }) => {
                grids.extend(sightings.into_iter().map(|sighting| sighting.grid));
            }
            Finding::Line(Line { kind: Kind::Comment, range, .. }) => {
                let sightings = grids_in_line(&text[range], notation);
                grids.extend(sightings.into_iter().map(|sighting| sighting.grid));
            }
            Finding::Line(_) => {}
            // One board lacks a row, which shifts the rest, so the last board is damaged too.
            Finding::UnevenRows(_) => {
                let short = Damage::of_rows(notation.side() - 1, notation.shape());
                grids.extend([Err(short), Err(short)]);
            }
        }
        readable += grids[before..].iter().flatten().count();
        if readable >= most {
            break;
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
            self.advance();
        }
        self.found.pop_front()
    }
}

impl<'a> Finder<'a> {
    /// With a `dialect`, a quoted field that holds line ends is one line.
    pub fn new(
        text: &'a str,
        notation: Notation,
        style: BoardStyle,
        dialect: Option<Dialect>,
    ) -> Finder<'a> {
        Finder {
            lines: Lookahead::new(text, notation, style, dialect),
            has_spacer_rows: style.has_spacer_rows,
            run: Run::default(),
            found: VecDeque::new(),
        }
    }

    /// Whether every finding so far has been returned.
    pub fn is_between_findings(&self) -> bool {
        self.found.is_empty()
    }

    /// Resumes after a record, at a place given as an offset and the number of lines before it.
    pub fn seek(&mut self, place: (usize, u64)) {
        self.lines.seek(place);
        self.run.ends_unmarked = false;
    }

    /// Removes and returns the next line if it passes `test`, so that it can't become part of a
    /// board.
    #[inline]
    pub fn take_line_if(&mut self, test: impl FnOnce(&Line) -> bool) -> Option<Line> {
        (self.found.is_empty() && self.lines.peek(0).is_some_and(test)).then(|| self.lines.pop())
    }

    /// Skips to the next line from which the text reads the same whatever stands above it, so that
    /// it may be cut there. Returns false if there is no such line.
    pub fn resynchronize(&mut self) -> bool {
        while let Some(line) = self.lines.peek(0) {
            if matches!(line.kind, Kind::Text | Kind::Comment | Kind::Grids(_)) {
                return true;
            }
            let gap = self.lines.gap(0);
            let is_found = gap.len() > 0 && runs::is_plain_board(&mut self.lines, gap, gap.len());
            self.lines.pass(gap.len().max(1));
            if is_found {
                return true;
            }
        }
        false
    }

    /// Consumes the next line, or the boards that start there, and queues what was found.
    fn advance(&mut self) {
        let side = self.lines.notation.side();
        if let Some(grid) = board::with_spaces_for_blanks(&mut self.lines) {
            self.found.push_back(Finding::Board(self.board(Ok(grid), 0, side - 1)));
            self.lines.pass(side);
        } else if !self.lines.line(0).kind.is_row() {
            self.run.ends_unmarked &= self.lines.line(0).kind.is_gap();
            self.found.push_back(Finding::Line(self.lines.pop()));
        } else if self.has_spacer_rows && !self.lines.line(0).kind.is_doubtful() {
            self.take_sheet();
        } else {
            self.take_run();
        }
    }

    /// Takes the rows that belong together: one board, or several with nothing between them.
    fn take_run(&mut self) {
        let (side, follows_closely) = (self.lines.notation.side(), self.run.ends_unmarked);
        self.run.gather(&mut self.lines);
        let (count, is_doubtful) = (self.run.rows.len(), self.run.rows.len() == self.run.doubtful);
        let is_title = if is_doubtful { count < 4 } else { self.has_spacer_rows };
        if is_title || self.run.has_heading(&self.lines) {
            return self.take_lone_row();
        }
        let is_unbounded =
            2 * count > 3 * side || follows_closely && !self.run.is_like_one_board(&self.lines);
        let is_uneven = count % side > 0 && !is_doubtful && is_unbounded;
        let (size, boards) = match count {
            _ if is_uneven => (side, (count / side).saturating_sub(1)),
            _ if count % side > 0 || is_doubtful => (count, 1),
            _ => (side, count / side),
        };
        let last = self.run.rows[count - 1];
        let end = last + usize::from(self.lines.is(last + 1, |kind| matches!(kind, Kind::Rule)));
        for rows in self.run.rows.chunks(size).take(boards) {
            let grid = board::grid_of(&self.lines, rows.iter().copied());
            let own_end = if rows[size - 1] == last { end } else { rows[size - 1] };
            self.found.push_back(Finding::Board(self.board(grid, rows[0], own_end)));
        }
        if is_uneven {
            self.found.push_back(Finding::UnevenRows(self.lines.line(last).number));
        }
        self.lines.pass(end + 1);
    }

    /// Takes a row that is not part of a board. The remains of a one-line puzzle, such as `53..7`,
    /// become a damaged grid. A number or a date is a title, unless the text ends there and so may
    /// have been cut short.
    fn take_lone_row(&mut self) {
        let notation = self.lines.notation;
        let is_above_a_row = self.lines.is(1, Kind::is_sure_row);
        let line = self.lines.pop();
        let text = self.lines.text[line.range.clone()].trim();
        let is_cut_short = line.next == line.range.end
            || text.len() > (notation.cells() / 2).min(12)
            || text.matches('.').count() > 1;
        let is_cells = text.chars().all(|c| cells::is_cell(c, notation));
        self.found.push_back(if line.kind.is_labels(notation) {
            Finding::Line(Line { kind: Kind::Rule, ..line })
        } else if is_cut_short && is_cells && !is_above_a_row {
            let Line { number, range, next, .. } = line;
            let grid = cells::word_grid(text, notation);
            Finding::Board(Board { grid, line: number, span: range, next, is_one_line: true })
        } else {
            Finding::Line(Line { kind: Kind::Text, ..line })
        });
    }

    /// Takes a board of a spreadsheet with the empty row (`,,,,,,,,`) under it, or skips one extra
    /// empty row.
    fn take_sheet(&mut self) {
        let (side, shape) = (self.lines.notation.side(), self.lines.notation.shape());
        let rows = (0..side + 2).take_while(|&at| self.lines.is(at, Kind::is_row)).count();
        let mut is_empty = |at: usize| self.lines.is(at, Kind::is_empty_fields);
        let is_spaced = rows == side || is_empty(side);
        let starts_with_extra_row =
            (0..rows.min(side)).all(&mut is_empty) || !is_spaced && rows > side && is_empty(0);
        if starts_with_extra_row {
            // If the last board has two empty rows above it and ends in one, its position is
            // ambiguous. It is reported as damaged rather than read shifted.
            let is_padded = rows == side + 2 && is_empty(1) && is_empty(side + 1) && !is_spaced;
            if is_padded && !self.lines.is(rows, Kind::is_row) {
                let board = self.board(Err(Damage::of_rows(rows, shape)), 0, rows - 1);
                self.found.push_back(Finding::Board(board));
                return self.lines.pass(rows);
            }
            return self.lines.pass(1);
        }
        let (own, with_spacer) = (rows.min(side), rows.min(side + 1));
        self.found.push_back(if is_spaced || rows < side {
            let board = self.board(board::grid_of(&self.lines, 0..own), 0, own - 1);
            Finding::Board(Board { next: self.lines.line(with_spacer - 1).next, ..board })
        } else {
            Finding::UnevenRows(self.lines.line(side).number)
        });
        self.lines.pass(with_spacer);
    }

    /// Makes a board of the lines from index `first` to `last` of the lookahead.
    #[inline]
    fn board(&self, grid: Reading, first: usize, last: usize) -> Board {
        let (first, last) = (self.lines.line(first), self.lines.line(last));
        let span = first.range.start..last.range.end;
        Board { grid, line: first.number, span, next: last.next, is_one_line: false }
    }
}
