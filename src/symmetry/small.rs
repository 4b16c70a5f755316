//! The canonical form of 4x4 and 6x6 grids.
//!
//! It is defined as for 9x9 grids: the smallest sequence of values over every arrangement and every
//! relabelling. A small grid has at most 72 orders of its columns, so the search tries each of
//! them, and places the rows one by one. It drops an order of rows once that exceeds the best form
//! so far.

use std::array;

use crate::grid::{Grid, GridRef};

const LARGEST_SIDE: usize = 6;

/// The values of a row, or an order of the columns. A 4x4 grid leaves the last two at 0.
type Line = [u8; LARGEST_SIDE];

/// A row that is larger than any real one.
const UNKNOWN: Line = [u8::MAX; LARGEST_SIDE];

/// The canonical form of a 4x4 or 6x6 grid under the usual rules.
pub fn canonical(grid: GridRef) -> Grid {
    let (shape, side) = (grid.shape(), grid.shape().side());
    let mut search = Search {
        side,
        band_height: shape.rows(),
        rows: Default::default(),
        best: [UNKNOWN; LARGEST_SIDE],
    };
    // Transposing keeps the boxes only if they are square.
    let orientations = if shape.rows() == shape.columns() { 2 } else { 1 };
    for (down, across) in [(side, 1), (1, side)].into_iter().take(orientations) {
        for_each_order(side, shape.columns(), &mut Line::default(), 0, 0, &mut |columns| {
            for (index, row) in search.rows[..side].iter_mut().enumerate() {
                for (value, &column) in row[..side].iter_mut().zip(columns) {
                    *value = grid.values()[index * down + usize::from(column) * across];
                }
            }
            search.place_row(0, 0, Labels::default());
        });
    }
    let values = search.best[..side].iter().flat_map(|row| row[..side].iter().copied());
    Grid::from(grid).with_values(values.collect())
}

/// Yields the lines that may come next, after those whose bits are set in `used`. Lines form bands
/// or stacks of `group` lines each, and one that has been started must be finished first.
fn next_lines(side: usize, group: usize, used: u8) -> impl Iterator<Item = usize> {
    let whole_group = (1 << group) - 1;
    let is_begun = |&first: &usize| ![0, whole_group].contains(&(used >> first & whole_group));
    let begun = (0..side).step_by(group).find(is_begun);
    begun.map_or(0..side, |first| first..first + group).filter(move |line| used >> line & 1 == 0)
}

/// Calls `visit` with every allowed way to complete `order`, whose first `placed` lines are chosen.
fn for_each_order(
    side: usize,
    group: usize,
    order: &mut Line,
    placed: usize,
    used: u8,
    visit: &mut impl FnMut(&Line),
) {
    if placed == side {
        return visit(order);
    }
    for line in next_lines(side, group, used) {
        order[placed] = line as u8;
        for_each_order(side, group, order, placed + 1, used | 1 << line, visit);
    }
}

struct Search {
    side: usize,
    band_height: usize,
    /// The grid's rows, with their columns in the order that is being tried.
    rows: [Line; LARGEST_SIDE],
    /// The smallest form so far.
    best: [Line; LARGEST_SIDE],
}

impl Search {
    /// Tries each row that may stand at `depth`. The rows above it equal those of the best form.
    fn place_row(&mut self, depth: usize, used: u8, labels: Labels) {
        for row in next_lines(self.side, self.band_height, used) {
            let mut labels = labels;
            let relabelled = array::from_fn(|column| labels.of(self.rows[row][column]));
            if relabelled < self.best[depth] {
                self.best[depth..].fill(UNKNOWN);
                self.best[depth] = relabelled;
            }
            if relabelled == self.best[depth] {
                self.place_row(depth + 1, used | 1 << row, labels);
            }
        }
    }
}

/// Numbers the digits in the order in which they first appear, which is the smallest relabelling.
#[derive(Clone, Copy, Default)]
struct Labels {
    of_value: [u8; LARGEST_SIDE + 1],
    given: u8,
}

impl Labels {
    /// Returns the label of `value`, and gives it the next one if it has none yet. A blank stays 0.
    fn of(&mut self, value: u8) -> u8 {
        let label = &mut self.of_value[usize::from(value)];
        if value != 0 && *label == 0 {
            self.given += 1;
            *label = self.given;
        }
        *label
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Notation, Rules, Shape, Variant};
    use crate::random::Rng;

    /// Returns every order of `side` lines that keeps groups of `group` together, by filtering all
    /// sequences of lines.
    fn orders(side: usize, group: usize) -> Vec<Vec<usize>> {
        let sequence =
            |code: usize| Vec::from_iter((0..side as u32).map(|at| code / side.pow(at) % side));
        let is_order = |order: &Vec<usize>| {
            let is_one_group =
                |lines: &[usize]| lines.iter().all(|line| line / group == lines[0] / group);
            (0..side).all(|line| order.contains(&line)) && order.chunks(group).all(is_one_group)
        };
        (0..side.pow(side as u32)).map(sequence).filter(is_order).collect()
    }

    #[test]
    fn the_form_is_the_smallest_of_all_arrangements() {
        for (height, width) in [(2, 2), (2, 3), (3, 2)] {
            let (shape, side) = (Shape::new(height, width).unwrap(), height * width);
            let notation = Notation::of(Rules { shape, variant: Variant::Classic });
            let (row_orders, column_orders) = (orders(side, height), orders(side, width));
            let strides = [(side, 1), (1, side)];
            for seed in 0..40 {
                // Any values will do, from nearly none to a full grid, clashing or not.
                let mut rng = Rng::new(seed, 0);
                let mut value =
                    |_| (rng.below(40) <= seed as usize) as usize * (1 + rng.below(side));
                let values = Vec::from_iter((0..side * side).map(|cell| value(cell) as u8));
                let mut forms = Vec::new();
                for (down, across) in &strides[..1 + usize::from(height == width)] {
                    for rows in &row_orders {
                        for columns in &column_orders {
                            let mut labels = Labels::default();
                            let source =
                                |cell| rows[cell / side] * down + columns[cell % side] * across;
                            let form = (0..side * side).map(|cell| labels.of(values[source(cell)]));
                            forms.push(Vec::from_iter(form));
                        }
                    }
                }
                let found = canonical(GridRef::new(notation, &values));
                assert_eq!(found.values(), forms.iter().min().unwrap(), "{shape} {values:?}");
            }
        }
    }
}
