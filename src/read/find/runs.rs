//! Which rows make a board.
//!
//! A gap may lie inside a board or between two. A run of rows goes on over a gap until it has all
//! its rows or all its bands, the gap is wider than its others, or a whole board plainly follows.
//! So one damaged board does not swallow the next, and a text may be cut before any plain board.

use super::line::Kind;
use super::lookahead::{Gap, Lookahead};

/// Of rows that are all doubtful, no more belong together: a 25x25 board has so many.
const MOST_DOUBTFUL: usize = 25;

/// So many doubtful rows above a board may be its titles.
const MOST_TITLES: usize = 2;

/// Rows that belong together, by their places in the lookahead.
#[derive(Default)]
pub struct Run {
    pub rows: Vec<usize>,
    /// How many of the first rows are doubtful.
    pub doubtful: usize,
    /// Whether nothing but its number of rows showed where it ends.
    pub ends_unmarked: bool,
    /// How many stretches of rows it has between gaps, and how many rows the first has.
    parts: usize,
    first_part: usize,
    widest_gap: Option<Gap>,
}

/// The rows of a board, those of one band, and the number of bands.
fn sizes(lines: &Lookahead) -> (usize, usize, usize) {
    let shape = lines.notation.shape();
    (shape.side(), shape.rows(), shape.columns())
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
            self.widest_gap = Some(self.widest_gap.filter(|&widest| widest > gap).unwrap_or(gap));
            index += gap.len();
        }
    }

    /// Takes rows up to a gap or other text, and returns the index of that.
    fn take_part(&mut self, lines: &mut Lookahead, mut index: usize) -> usize {
        let side = lines.notation.side();
        while lines.is(index, Kind::is_row) {
            let is_doubtful = lines.line(index).kind.is_doubtful();
            let (count, sure) = (self.rows.len(), self.rows.len() - self.doubtful);
            // After whole boards, a doubtful row is the title of the next.
            let is_whole = sure > 0 && (sure % side == 0 || count == side);
            if is_doubtful && (is_whole || sure == 0 && count == MOST_DOUBTFUL) {
                break;
            }
            self.doubtful += usize::from(is_doubtful && sure == 0);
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
        let (side, band, bands) = sizes(lines);
        let count = self.rows.len() - if self.doubtful <= MOST_TITLES { self.doubtful } else { 0 };
        // Where a rule follows every row, the first row may be the numbers of the columns.
        let may_lack_a_row =
            count == side && self.parts == side && lines.line(0).kind.is_labels(lines.notation);
        let has_all_rows = count > 0 && count.is_multiple_of(side) && !may_lack_a_row;
        let has_all_bands =
            self.parts == bands && self.first_part >= 2 && count <= side + 1 && count + band > side;
        let is_inner = count % side == band
            || self.widest_gap.map_or(2 * count <= side, |widest| gap <= widest);
        if has_all_rows || has_all_bands || !is_inner || self.doubtful >= MOST_DOUBTFUL {
            return false;
        }
        let would_overflow =
            count % side + band > side && self.first_part > 1 && lines.rows(next, band) == band;
        lines.is(next, Kind::is_row) && !would_overflow && !is_plain_board(lines, gap, next)
    }

    /// Whether it has the bands of one board, so that a wrong count of rows is its own fault.
    pub fn is_like_one_board(&self, lines: &Lookahead) -> bool {
        let (side, band, bands) = sizes(lines);
        self.parts == bands || self.parts < bands && self.rows.len() + band > side
    }

    /// Whether its first row is a title or the numbers of the columns.
    pub fn has_heading(&self, lines: &Lookahead) -> bool {
        let (count, side) = (self.rows.len(), lines.notation.side());
        let has_titles =
            (1..=MOST_TITLES).contains(&self.doubtful) && count - self.doubtful >= side;
        let is_one_too_many = count == 1 || count == side + 1;
        has_titles || is_one_too_many && lines.line(self.rows[0]).kind.is_labels(lines.notation)
    }
}

/// Whether a whole board starts at `index`, whatever came before the gap `above` it: all its rows
/// together, or bands that lie closer to each other than to what is around them.
pub fn is_plain_board(lines: &mut Lookahead, above: Gap, mut index: usize) -> bool {
    let (side, band, bands) = sizes(lines);
    let (mut inner, mut last) = (Gap::default(), Gap::default());
    for number in 0..bands {
        let rows = lines.rows(index, side);
        if rows != band {
            // With two bands, as many rows lie between the rules of two boards that touch.
            let may_straddle = bands == 2 && lines.gap(index + rows).is_one_rule();
            return number == 0 && rows == side && !may_straddle;
        }
        inner = if last > inner { last } else { inner };
        last = lines.gap(index + band);
        index += band + last.len();
    }
    let ends_there =
        inner < last || lines.is(index, |kind| matches!(kind, Kind::Text | Kind::Comment));
    ends_there && inner <= above
}
