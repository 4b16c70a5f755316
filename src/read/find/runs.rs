//! Which rows make a board.
//!
//! A gap may lie inside a board or between two. A run of rows goes on over a gap until it has nine
//! rows or three bands, the gap is wider than its others, or a whole board plainly follows. So one
//! damaged board does not swallow the next, and a text may be cut before any plain board.

use super::board;
use super::line::{FROM_ONE, FROM_ZERO, Kind};
use super::lookahead::{Gap, Lookahead};

/// Of rows that are all doubtful, no more belong together: a 25x25 board has so many.
const MOST_DOUBTFUL: usize = 25;

/// Rows that belong together, by their places in the lookahead.
#[derive(Default)]
pub(super) struct Run {
    pub rows: Vec<usize>,
    /// How many of the first rows are doubtful.
    pub doubtful: usize,
    /// How many stretches of rows it has between gaps.
    pub parts: usize,
    /// Whether nothing but its number of rows showed where it ends.
    pub ends_unmarked: bool,
    first_part: usize,
    widest_gap: Option<Gap>,
}

impl Run {
    /// Gathers the run that starts with the first line, which is a row.
    pub fn gather(&mut self, lines: &mut Lookahead) {
        let mut rows = std::mem::take(&mut self.rows);
        rows.clear();
        *self = Run { rows, ..Run::default() };
        let mut index = 0;
        loop {
            index = self.take_part(lines, index);
            let gap = lines.gap(index);
            if gap.len() == 0 || !self.goes_on(lines, gap, index + gap.len()) {
                self.ends_unmarked = gap.len() > 0 && Some(gap) <= self.widest_gap;
                return;
            }
            self.widest_gap = Some(self.widest_gap.filter(|&it| it > gap).unwrap_or(gap));
            index += gap.len();
        }
    }

    fn take_part(&mut self, lines: &mut Lookahead, mut index: usize) -> usize {
        while lines.is(index, Kind::is_row) {
            let is_doubtful = lines.line(index).kind.is_doubtful();
            let (count, sound) = (self.rows.len(), self.rows.len() - self.doubtful);
            // After whole boards, a doubtful row is the title of the next.
            let is_whole = sound > 0 && (sound % 9 == 0 || count == 9);
            if is_doubtful && (is_whole || sound == 0 && count == MOST_DOUBTFUL) {
                break;
            }
            self.doubtful += usize::from(is_doubtful && sound == 0);
            self.rows.push(index);
            index += 1;
        }
        self.parts += 1;
        if self.parts == 1 {
            self.first_part = self.rows.len();
        }
        index
    }

    /// Whether the run goes on at `next`, after `gap`.
    fn goes_on(&self, lines: &mut Lookahead, gap: Gap, next: usize) -> bool {
        let count = self.rows.len() - if self.doubtful <= 2 { self.doubtful } else { 0 };
        let lacks_a_row_under_labels =
            count == 9 && self.parts == 9 && lines.line(0).kind.has(FROM_ONE);
        let has_three_bands = self.parts == 3 && self.first_part >= 2 && count <= 10;
        let is_whole =
            count > 0 && count.is_multiple_of(9) && !lacks_a_row_under_labels || has_three_bands;
        let is_inner = count % 9 == 3 || self.widest_gap.map_or(count <= 4, |widest| gap <= widest);
        !is_whole
            && is_inner
            && self.doubtful < MOST_DOUBTFUL
            && lines.is(next, Kind::is_row)
            && !(count % 9 >= 7 && self.first_part > 1 && lines.rows(next, 3) == 3)
            && !is_plain_board(lines, next)
    }

    /// How many of the first rows are titles or the labels of the columns.
    pub fn headings(&self, lines: &Lookahead) -> usize {
        let titles = if self.doubtful <= 2 && self.rows.len() - self.doubtful >= 9 {
            self.doubtful
        } else {
            0
        };
        let is_labels = |values| lines.line(self.rows[titles]).kind.has(values);
        match self.rows.len() - titles {
            1 | 10 if is_labels(FROM_ONE) || is_labels(FROM_ZERO) => titles + 1,
            _ => titles,
        }
    }
}

/// Whether a whole board starts at `index`, whatever came before: nine rows, or three bands that
/// lie closer to each other than to what follows.
pub(super) fn is_plain_board(lines: &mut Lookahead, mut index: usize) -> bool {
    let mut gaps = [Gap::default(); 3];
    for (band, gap) in gaps.iter_mut().enumerate() {
        match lines.rows(index, 9) {
            3 => *gap = lines.gap(index + 3),
            rows => return band == 0 && rows == 9,
        }
        index += 3 + gap.len();
    }
    let ends_in_text = lines.is(index, |kind| matches!(kind, Kind::Text | Kind::Comment));
    ends_in_text || gaps[0] < gaps[2] && gaps[1] < gaps[2]
}

/// The board of nine lines from the first, if its blanks are spaces.
pub(super) fn positional_board(lines: &mut Lookahead) -> Option<crate::grid::Puzzle> {
    let text = lines.text;
    let mut row = |index| {
        lines
            .peek(index)
            .map(|line| &text[line.range.clone()])
            .filter(|it| board::is_positional(it))
    };
    row(0).filter(|first| !first.is_empty())?;
    let rows: Vec<&str> = (0..9).map(&mut row).collect::<Option<_>>()?;
    let goes_on = row(9).is_some_and(|tenth| !tenth.trim().is_empty())
        && rows.iter().any(|it| it.len() != rows[0].len());
    board::by_position(&rows).filter(|_| !goes_on)
}
