//! Shuffles a grid of any size and variant, using only the symmetries that preserve its units.

use smallvec::SmallVec;

use super::Transform;
use crate::grid::{Digits, Grid, GridRef, Notation, Rules, Values, Variant, digits_in};
use crate::random::Rng;

/// A permutation of lines, or of groups of lines: entry `i` is the one that moves to position `i`.
type Order = SmallVec<[usize; 25]>;

/// A random symmetry, number `index` of `seed`. It shuffles a puzzle and its solution in the same
/// way.
pub struct Disguise {
    seed: u64,
    index: u64,
    /// The transform for classic puzzles. It is quicker than [`Grid::shuffled`], and the result
    /// that a seed gives must not change.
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
    /// Returns a random equivalent grid, number `index` of `seed`: the digits are relabelled, and
    /// the cells are moved as far as the rules allow. A puzzle and its solution still match if both
    /// are shuffled with the same numbers.
    ///
    /// ```
    /// use gridlane::Grid;
    ///
    /// let puzzle: Grid = "0321003004002100".parse()?;
    /// let solution: Grid = "4321123434122143".parse()?;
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
            |digits| digits_in(digits).map(|bit| 1 << (labels[bit + 1] - 1)).sum::<Digits>();
        let moved = Grid::from_candidates(std::array::from_fn(|cell| {
            relabelled(pencilmarks[source(cell)])
        }));
        moved.with_variant(self.variant()).expect("it has the same shape")
    }
}

/// Picks a random order of the rows and one of the columns, among those that `rules` allow.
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

/// Shuffles `groups` bands or stacks, and the `lines` lines within each.
fn any_order(groups: usize, lines: usize, rng: &mut Rng) -> Order {
    let mut order = Order::new();
    for &group in &permutation(groups, rng) {
        let first = order.len();
        order.extend(group * lines..(group + 1) * lines);
        rng.shuffle(&mut order[first..]);
    }
    order
}

/// As [`any_order`] for square boxes, but two lines that mirror each other, such as the first and
/// the last, still do so afterwards. Applied to both rows and columns, it preserves each diagonal.
fn mirrored_order(size: usize, rng: &mut Rng) -> Order {
    let (side, mut order) = (size * size, Order::from_elem(0, size * size));
    for (group, source) in
        mirrored_permutation(size, rng).into_iter().enumerate().take(size.div_ceil(2))
    {
        let is_middle = 2 * group + 1 == size;
        let within =
            if is_middle { mirrored_permutation(size, rng) } else { permutation(size, rng) };
        for (line, from) in (group * size..).zip(within.iter().map(|offset| source * size + offset))
        {
            (order[line], order[side - 1 - line]) = (from, side - 1 - from);
        }
    }
    order
}

/// Picks a random permutation in which positions that mirror each other hold items that do.
fn mirrored_permutation(count: usize, rng: &mut Rng) -> Order {
    let mut order = Order::from_iter(0..count);
    for (place, pair) in permutation(count / 2, rng).into_iter().enumerate() {
        let from = if rng.below(2) == 1 { count - 1 - pair } else { pair };
        (order[place], order[count - 1 - place]) = (from, count - 1 - from);
    }
    order
}

/// Picks an order of a windoku's lines. Only lines that cross the same boxes and the same windows
/// may swap: the second with the third, and the seventh with the eighth.
fn windoku_order(rng: &mut Rng) -> Order {
    let mut order = Order::from_iter(0..9);
    rng.shuffle(&mut order[1..3]);
    rng.shuffle(&mut order[6..8]);
    order
}
