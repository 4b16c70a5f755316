//! Disguises for any grid: those symmetries of the game that keep its variant's units.

use smallvec::SmallVec;

use super::Transform;
use crate::grid::{Digits, Grid, GridRef, Notation, Rules, Values, Variant, digits_in};
use crate::random::Rng;

/// Where each line comes from, or each group of lines.
type Order = SmallVec<[usize; 25]>;

/// Random equivalent number `index` of `seed`, for a puzzle and its solution alike.
pub struct Disguise {
    seed: u64,
    index: u64,
    /// Classic puzzles have a quicker shuffler, and a seed's output must not change.
    classic: Option<Transform>,
}

impl Disguise {
    #[inline]
    pub fn random(notation: Notation, seed: u64, index: u64) -> Disguise {
        let classic = (notation == Notation::CLASSIC).then(|| Transform::random(seed, index));
        Disguise { seed, index, classic }
    }

    #[inline]
    pub fn apply(&self, grid: GridRef) -> Grid {
        match self.classic.as_ref().zip(grid.as_puzzle()) {
            Some((transform, puzzle)) => transform.apply(puzzle).into(),
            None => Grid::from(grid).shuffled(self.seed, self.index),
        }
    }
}

impl Grid {
    /// Random equivalent number `index` of `seed`: its digits relabelled, and its cells moved as
    /// far as its rules allow. Given the same numbers, a solution goes with its puzzle.
    ///
    /// ```
    /// use gridlane::Grid;
    ///
    /// let [puzzle, solution]: [Grid; 2] = ["0321003004002100".parse()?, "4321123434122143".parse()?];
    /// assert!(puzzle.shuffled(7, 0).check(&solution.shuffled(7, 0)).is_ok());
    /// # Ok::<(), gridlane::GridError>(())
    /// ```
    #[must_use]
    pub fn shuffled(&self, seed: u64, index: u64) -> Grid {
        let (mut rng, shape) = (Rng::new(seed, index), self.shape());
        let (side, (rows, columns)) = (shape.side(), line_orders(self.rules(), &mut rng));
        let is_transposed = shape.rows() == shape.columns() && rng.below(2) == 1;
        let (down, across) = if is_transposed { (1, side) } else { (side, 1) };
        let mut labels = Values::from_iter(0..=side as u8);
        rng.shuffle(&mut labels[1..]);
        let source = |cell: usize| rows[cell / side] * down + columns[cell % side] * across;
        let Some(pencilmarks) = self.pencilmarks() else {
            let (old, mut values) = (self.values(), Values::from_elem(0, shape.cells()));
            for (new, row) in values.chunks_exact_mut(side).zip(&rows) {
                for (value, column) in new.iter_mut().zip(&columns) {
                    *value = labels[usize::from(old[row * down + column * across])];
                }
            }
            return self.with_values(values);
        };
        let relabelled =
            |digits| digits_in(digits).map(|it| 1 << (labels[it + 1] - 1)).sum::<Digits>();
        let moved = Grid::from_candidates(std::array::from_fn(|cell| {
            relabelled(pencilmarks[source(cell)])
        }));
        moved.with_variant(self.variant()).expect("it has the same shape")
    }
}

/// Where each row and each column comes from.
fn line_orders(rules: Rules, rng: &mut Rng) -> (Order, Order) {
    let (side, height, width) = (rules.shape.side(), rules.shape.rows(), rules.shape.columns());
    let (mut rows, mut columns) = match rules.variant {
        Variant::Classic => return (any_order(width, height, rng), any_order(height, width, rng)),
        Variant::X if height == width => {
            let order = mirrored_order(height, rng);
            (order.clone(), order)
        }
        Variant::X => (Order::from_iter(0..side), Order::from_iter(0..side)),
        Variant::Windoku => (windoku_order(rng), windoku_order(rng)),
    };
    for order in [&mut rows, &mut columns] {
        if rng.below(2) == 1 {
            order.reverse();
        }
    }
    (rows, columns)
}

fn permutation(count: usize, rng: &mut Rng) -> Order {
    let mut order = Order::from_iter(0..count);
    rng.shuffle(&mut order);
    order
}

/// An order of so many groups of lines, and of the lines within each.
fn any_order(groups: usize, lines: usize, rng: &mut Rng) -> Order {
    let mut order = Order::new();
    for &group in &permutation(groups, rng) {
        let first = order.len();
        order.extend(group * lines..(group + 1) * lines);
        rng.shuffle(&mut order[first..]);
    }
    order
}

/// As [`any_order`] for square boxes, but lines that mirror each other still do. Applied to both
/// rows and columns, it keeps each diagonal.
fn mirrored_order(size: usize, rng: &mut Rng) -> Order {
    let (side, mut order) = (size * size, Order::from_elem(0, size * size));
    for (group, source) in
        mirrored_permutation(size, rng).into_iter().enumerate().take(size.div_ceil(2))
    {
        let is_middle = 2 * group + 1 == size;
        let within =
            if is_middle { mirrored_permutation(size, rng) } else { permutation(size, rng) };
        for (line, from) in (group * size..).zip(within.iter().map(|it| source * size + it)) {
            (order[line], order[side - 1 - line]) = (from, side - 1 - from);
        }
    }
    order
}

fn mirrored_permutation(count: usize, rng: &mut Rng) -> Order {
    let mut order = Order::from_iter(0..count);
    for (place, pair) in permutation(count / 2, rng).into_iter().enumerate() {
        let from = if rng.below(2) == 1 { count - 1 - pair } else { pair };
        (order[place], order[count - 1 - place]) = (from, count - 1 - from);
    }
    order
}

/// Only lines that share both their boxes and their windows may change places.
fn windoku_order(rng: &mut Rng) -> Order {
    let mut order = Order::from_iter(0..9);
    rng.shuffle(&mut order[1..3]);
    rng.shuffle(&mut order[6..8]);
    order
}
