//! Groups consecutive rows into runs, each of which is one board or several that touch.
//!
//! A gap of empty lines or rules may lie inside a board or between two. A run continues over a gap
//! unless it has all its rows or all its bands, the gap is wider than its earlier gaps, or a whole
//! board plainly follows. So a damaged board does not swallow the next one, and a text may be cut
//! before any plain board.

use super::line::Kind;
use super::lookahead::{Gap, Lookahead};

/// The longest run of rows that are all doubtful: the height of the largest board.
const MAX_DOUBTFUL: usize = 25;

/// The most doubtful rows above a board that may be its titles.
const MAX_TITLES: usize = 2;

/// Rows that belong together.
#[derive(Default)]
pub struct Run {
    /// The index of each row in the lookahead.
    pub rows: Vec<usize>,
    /// How many of the first rows are doubtful.
    pub doubtful: usize,
    /// Whether the gap after the run is no wider than those inside, so that the gap does not show
    /// where the run ends.
    pub ends_unmarked: bool,
    /// The number of parts, which are stretches of rows without a gap.
    parts: usize,
    /// The number of rows in the first part.
    first_part: usize,
    widest_gap: Option<Gap>,
}

/// Returns the number of rows in a board, of rows in a band, and of bands.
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

    /// Takes the rows from `index` up to a gap or other text. Returns the index of the first line
    /// that was not taken.
    fn take_part(&mut self, lines: &mut Lookahead, mut index: usize) -> usize {
        let side = lines.notation.side();
        while lines.is(index, Kind::is_row) {
            let is_doubtful = lines.line(index).kind.is_doubtful();
            let (count, sure) = (self.rows.len(), self.rows.len() - self.doubtful);
            // After whole boards, a doubtful row is the title of the next.
            let is_whole = sure > 0 && (sure % side == 0 || count == side);
            let is_at_limit = sure == 0 && count == MAX_DOUBTFUL;
            if is_doubtful && (is_whole || is_at_limit) {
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
        let count = self.rows.len() - if self.doubtful <= MAX_TITLES { self.doubtful } else { 0 };
        // Where a rule follows every row, the first row may be the numbers of the columns.
        let may_lack_a_row =
            count == side && self.parts == side && lines.line(0).kind.is_labels(lines.notation);
        let has_all_rows = count > 0 && count.is_multiple_of(side) && !may_lack_a_row;
        let has_all_bands =
            self.parts == bands && self.first_part >= 2 && count <= side + 1 && count + band > side;
        let is_inner = count % side == band
            || self.widest_gap.map_or(2 * count <= side, |widest| gap <= widest);
        let is_complete = has_all_rows || has_all_bands;
        if is_complete || !is_inner || self.doubtful >= MAX_DOUBTFUL {
            return false;
        }
        let would_overflow =
            count % side + band > side && self.first_part > 1 && lines.rows(next, band) == band;
        lines.is(next, Kind::is_row) && !would_overflow && !is_plain_board(lines, gap, next)
    }

    /// Whether the run has the bands of one board. A wrong number of rows then damages this board
    /// alone, and is not the result of a shift in the boards above.
    pub fn is_like_one_board(&self, lines: &Lookahead) -> bool {
        let (side, band, bands) = sizes(lines);
        self.parts == bands || self.parts < bands && self.rows.len() + band > side
    }

    /// Whether its first row is a title or the numbers of the columns.
    pub fn has_heading(&self, lines: &Lookahead) -> bool {
        let (count, side) = (self.rows.len(), lines.notation.side());
        let has_titles = (1..=MAX_TITLES).contains(&self.doubtful) && count - self.doubtful >= side;
        let is_one_too_many = count == 1 || count == side + 1;
        has_titles || is_one_too_many && lines.line(self.rows[0]).kind.is_labels(lines.notation)
    }
}

/// Whether a whole board starts at `index`, whatever came before the gap `above` it. Either all its
/// rows are adjacent, or its bands lie closer to each other than to the lines around them.
pub fn is_plain_board(lines: &mut Lookahead, above: Gap, mut index: usize) -> bool {
    let (side, band, bands) = sizes(lines);
    let (mut inner, mut last) = (Gap::default(), Gap::default());
    for number in 0..bands {
        let rows = lines.rows(index, side);
        if rows != band {
            // With two bands to a board, these rows could also be the last band of one board and
            // the first band of the next, with a rule on either side.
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
