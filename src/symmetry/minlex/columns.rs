//! Keeps the columns sorted while the search adds rows to the form.

use fearless_simd::{prelude::*, u8x16, u32x4};

use super::labels::UNLABELLED;
use super::lines::{Line, columns_where};
use super::row::Row;

/// The order of the columns, as far as the rows so far decide it.
///
/// No column is actually moved. Each column has a rank in its stack, and each stack a rank in the
/// grid: the number of others that must come before it. Equal ranks are a tie, for a later row to
/// break. A rank is stored in higher bits than the value of a cell or triad, so one comparison
/// orders by rank first and by value second.
#[derive(Clone, Copy)]
pub struct Columns<S: Simd> {
    /// Each column's rank in its stack, times [`COLUMN`]. It is laid out as a [`Line`].
    column_ranks: u8x16<S>,
    /// Each stack's rank in the grid, times [`STACK`].
    stack_ranks: u32x4<S>,
}

/// One step of a column's rank. It lies just above the four bits of a cell.
const COLUMN: u8 = 0x10;
/// One step of a stack's rank. Each byte holds three steps of a column, so a column's own rank and
/// that of its stack add up to its place in the row.
const STACK: u32 = u32::from_ne_bytes([3 * COLUMN; 4]);

impl<S: Simd> Columns<S> {
    #[inline(always)]
    pub fn all_tied(simd: S) -> Self {
        Columns { column_ranks: u8x16::splat(simd, 0), stack_ranks: u32x4::splat(simd, 0) }
    }

    /// Returns the order in which each column has the place, from 0 to 8, that `places` gives it.
    #[inline(always)]
    pub fn at(places: Line<S>) -> Self {
        let [first, second, third] = columns_by_stack(places << 4);
        let stack_ranks = first.min(second).min(third);
        Columns { column_ranks: (places << 4) - stack_ranks, stack_ranks: stack_ranks.bitcast() }
    }

    /// Returns the smallest row that the labelled `line` can make by reordering tied columns.
    #[inline(always)]
    pub fn smallest_row(mut self, line: Line<S>) -> Row {
        self.sort_by(line)
    }

    /// As [`Columns::smallest_row`], but also updates the ranks where `line` breaks a tie.
    #[inline(always)]
    pub fn sort_by(&mut self, line: Line<S>) -> Row {
        let triads = self.sort_within_stacks(line);
        self.sort_stacks(triads)
    }

    /// The columns that are tied for `place`, a bit each.
    #[inline(always)]
    pub fn tied_for(&self, place: usize) -> u32 {
        let places = self.stack_ranks.bitcast::<u8x16<S>>() + self.column_ranks;
        columns_where(places.simd_eq(place as u8 * COLUMN))
    }

    /// Ranks the columns within each stack by `line`, and returns each stack's smallest triad:
    /// three cells of four bits.
    #[inline(always)]
    fn sort_within_stacks(&mut self, line: Line<S>) -> u32x4<S> {
        let keys = self.column_ranks | line;
        self.column_ranks = ranks(keys, columns_by_stack(keys), COLUMN);
        let [low, middle, high] = sorted(columns_by_stack(keys));
        let [low, middle, high]: [u32x4<S>; 3] = [low.bitcast(), middle.bitcast(), high.bitcast()];
        (low & 0xf00) | (middle << 4 & 0x0f0) | (high & 0x00f)
    }

    /// Ranks the stacks by their `triads`, and returns the row that these make in that order.
    #[inline(always)]
    fn sort_stacks(&mut self, triads: u32x4<S>) -> Row {
        let keys = (self.stack_ranks & !0xffff) | triads;
        let certain = up_to_unlabelled(keys);
        self.stack_ranks = ranks(certain, stacks(certain), STACK);
        let [low, middle, high] = sorted(stacks(keys));
        Row::from_triads([low[0], middle[0], high[0]])
    }
}

/// Hides the cells that follow an unlabelled one in each triad. They cannot break a tie yet,
/// since the label may break it the other way.
#[inline(always)]
fn up_to_unlabelled<S: Simd>(triads: u32x4<S>) -> u32x4<S> {
    let (first, second) = (u32::from(UNLABELLED) << 8, u32::from(UNLABELLED) << 4);
    let triads = (triads & first).simd_eq(first).select(triads | 0x0ff, triads);
    (triads & second).simd_eq(second).select(triads | 0x00f, triads)
}

/// Returns three vectors, in which every byte of a stack holds that stack's first, second and third
/// column.
#[inline(always)]
fn columns_by_stack<S: Simd>(line: Line<S>) -> [Line<S>; 3] {
    let firsts = Line::load_array(line.simd, [0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12]);
    [
        line.swizzle_dyn_within_blocks(firsts),
        line.swizzle_dyn_within_blocks(firsts + 1),
        line.swizzle_dyn_within_blocks(firsts + 2),
    ]
}

/// Returns three vectors, filled with the key of the first, second and third stack.
#[inline(always)]
fn stacks<S: Simd>(keys: u32x4<S>) -> [u32x4<S>; 3] {
    let simd = keys.simd;
    [u32x4::splat(simd, keys[0]), u32x4::splat(simd, keys[1]), u32x4::splat(simd, keys[2])]
}

#[inline(always)]
fn sorted<S: Simd, V: SimdInt<S>>([a, b, c]: [V; 3]) -> [V; 3] {
    let (low, high) = (a.min(b), a.max(b));
    [low.min(c), low.max(c).min(high), high.max(c)]
}

/// Returns the rank of each key: `step` times the number of its `rivals` that are smaller.
#[inline(always)]
fn ranks<S: Simd, V: SimdInt<S>>(keys: V, rivals: [V; 3], step: V::Element) -> V {
    let mut ranks = V::splat(keys.token(), V::Element::default());
    for rival in &rivals {
        ranks = rival.simd_lt(keys).select(ranks + step, ranks);
    }
    ranks
}
