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

/// So many readable grids of a head show how it is written.
pub const SAMPLE: usize = 64;

/// A grid of one or more whole lines, readable or damaged.
#[derive(Debug)]
pub struct Board {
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
pub enum Finding {
    Board(Board),
    /// A line that is no part of a board.
    Line(Line),
    /// Boards with nothing between them end on this line, and one of them lacks a row.
    UnevenRows(u64),
}

/// Goes through a text from top to bottom.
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

/// The style under which the boards of `head` have fewer faults.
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

/// The grids of `text`, up to where `most` of them have been readable.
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
            // One board lacks a row, and so the last is lost as well.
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
            self.look();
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
            let gap = self.lines.gap(0);
            let is_found = gap.len() > 0 && runs::is_plain_board(&mut self.lines, gap, gap.len());
            self.lines.pass(gap.len().max(1));
            if is_found {
                return true;
            }
        }
        false
    }

    fn look(&mut self) {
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

    /// Takes a row that is no part of a board. What is left of a puzzle is damaged: `53..7`. A
    /// number or a date is a title, unless the text ends in it.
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

    /// Takes a board of a spreadsheet and the empty row under it, or a spare empty row.
    fn take_sheet(&mut self) {
        let (side, shape) = (self.lines.notation.side(), self.lines.notation.shape());
        let rows = (0..side + 2).take_while(|&at| self.lines.is(at, Kind::is_row)).count();
        let mut is_empty = |at: usize| self.lines.is(at, Kind::is_empty_fields);
        let is_spaced = rows == side || is_empty(side);
        if (0..rows.min(side)).all(&mut is_empty) || !is_spaced && rows > side && is_empty(0) {
            // Two spare rows above a last board whose last row is empty would shift it.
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

    #[inline]
    fn board(&self, grid: Reading, first: usize, last: usize) -> Board {
        let (first, last) = (self.lines.line(first), self.lines.line(last));
        let span = first.range.start..last.range.end;
        Board { grid, line: first.number, span, next: last.next, is_one_line: false }
    }
}
