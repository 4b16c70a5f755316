//! One state of the search for the canonical form.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::columns::Columns;
use super::labels::Labels;
use super::lines::{Line, Lines, bits};
use super::row::Row;

/// One way to make the top rows of the form.
#[derive(Clone, Copy)]
pub struct Node<S: Simd> {
    pub columns: Columns<S>,
    pub labels: Labels<S>,
    /// The lines that are not placed yet, a bit each, numbered as in [`Lines`].
    unused: u32,
    /// The unused lines that may make the next row.
    pub next: u32,
    /// How many rows are finished.
    pub depth: usize,
}

impl<S: Simd> Node<S> {
    /// A node with no rows yet.
    #[inline(always)]
    pub fn root(columns: Columns<S>, labels: Labels<S>) -> Self {
        let all = (1 << 18) - 1;
        Node { columns, labels, unused: all, next: all, depth: 0 }
    }

    /// Returns the node in which `line` has become the next row. The first line decides whether the
    /// form is made of the puzzle's rows or of its columns. The rest of a line's band must follow
    /// before any other line.
    #[inline(always)]
    pub fn after(self, line: usize) -> Self {
        let unused = self.unused & (0o777 << (line / 9 * 9)) & !(1 << line);
        let band = unused & (0o7 << (line / 3 * 3));
        Node { unused, next: if band == 0 { unused } else { band }, depth: self.depth + 1, ..self }
    }

    /// Returns a bit for each line that is worth trying next: those that make the smallest row,
    /// unless that row is larger than `limit`.
    ///
    /// A line that holds a digit twice is always included, since only labelling it shows how small
    /// it gets.
    #[inline(always)]
    pub fn promising(&self, lines: &Lines<S>, limit: Row) -> u32 {
        let (mut smallest, mut winners) = (Row::WORST, 0);
        for line in bits(self.next & !lines.clashing) {
            let row = self.columns.smallest_row(self.labels.apply(lines.get(line)));
            winners = select_unpredictable(row < smallest, 0, winners);
            winners |= u32::from(row <= smallest) << line;
            smallest = smallest.min(row);
        }
        let within_limit = smallest.numbered_from(self.labels.next()) <= limit;
        (if within_limit { winners } else { 0 }) | (self.next & lines.clashing)
    }

    /// Sorts the columns by `line`, and returns the row that it makes so far.
    #[inline(always)]
    pub fn sort_by(&mut self, line: Line<S>) -> Row {
        self.columns.sort_by(self.labels.apply(line))
    }

    /// Labels the digits of `row` from the left, until it reaches a place for which several columns
    /// are tied. `line` is the line that made the row, and must not hold a digit twice.
    #[inline(always)]
    pub fn label_untied(&mut self, line: Line<S>, mut row: Row) -> Row {
        while let Some(place) = row.first_unlabelled()
            && let columns = self.columns.tied_for(place)
            && columns.is_power_of_two()
        {
            row = row.with(place, self.labels.next());
            self.labels = self.labels.with(line[columns.ilog2() as usize]);
        }
        row
    }

    /// The digits of `line` that may stand at `place`, a bit each.
    #[inline(always)]
    pub fn contenders(&self, line: Line<S>, place: usize) -> u32 {
        bits(self.columns.tied_for(place)).fold(0, |digits, column| digits | 1 << line[column])
    }
}
