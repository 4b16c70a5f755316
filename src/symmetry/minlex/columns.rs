use fearless_simd::{prelude::*, u8x16, u32x4};

use super::labels::UNLABELLED;
use super::lines::{Line, columns_where};
use super::row::Row;

/// The order of the columns, as far as the rows so far decide it.
///
/// Nothing moves. Each column has a rank in its stack, and each stack a rank in the grid: the
/// number of others that must come before it. Equal ranks are a tie, for a later row to break. A
/// rank lies above the bits of a cell or triad, so that one comparison weighs both.
#[derive(Clone, Copy)]
pub struct Columns<S: Simd> {
    /// Laid out as a [`Line`], in steps of [`COLUMN`].
    column_ranks: u8x16<S>,
    /// In steps of [`STACK`].
    stack_ranks: u32x4<S>,
}

const COLUMN: u8 = 0x10;
/// Three columns in every byte, so that a column's two ranks add up to its place.
const STACK: u32 = u32::from_ne_bytes([3 * COLUMN; 4]);

impl<S: Simd> Columns<S> {
    #[inline(always)]
    pub fn all_tied(simd: S) -> Self {
        Columns { column_ranks: u8x16::splat(simd, 0), stack_ranks: u32x4::splat(simd, 0) }
    }

    /// The order in which each column stands at the place, from 0 to 8, that `places` gives it.
    #[inline(always)]
    pub fn at(places: Line<S>) -> Self {
        let [first, second, third] = columns_by_stack(places << 4);
        let stack_ranks = first.min(second).min(third);
        Columns { column_ranks: (places << 4) - stack_ranks, stack_ranks: stack_ranks.bitcast() }
    }

    /// The smallest row that the labelled `line` can make.
    #[inline(always)]
    pub fn smallest_row(mut self, line: Line<S>) -> Row {
        self.sort_by(line)
    }

    /// As [`Columns::smallest_row`], and breaks the ties that `line` breaks.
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

    /// Returns each stack's smallest triad: three cells of four bits.
    #[inline(always)]
    fn sort_within_stacks(&mut self, line: Line<S>) -> u32x4<S> {
        let keys = self.column_ranks | line;
        self.column_ranks = ranks(keys, columns_by_stack(keys), COLUMN);
        let [low, middle, high] = sorted(columns_by_stack(keys));
        let [low, middle, high]: [u32x4<S>; 3] = [low.bitcast(), middle.bitcast(), high.bitcast()];
        (low & 0xf00) | (middle << 4 & 0x0f0) | (high & 0x00f)
    }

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

/// The first, second and third column of each stack, each spread over its stack.
#[inline(always)]
fn columns_by_stack<S: Simd>(line: Line<S>) -> [Line<S>; 3] {
    let firsts = Line::load_array(line.simd, [0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12]);
    [
        line.swizzle_dyn_within_blocks(firsts),
        line.swizzle_dyn_within_blocks(firsts + 1),
        line.swizzle_dyn_within_blocks(firsts + 2),
    ]
}

/// The first, second and third stack, each spread over a vector.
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

/// For each key, a `step` for each of its rivals that is below it.
#[inline(always)]
fn ranks<S: Simd, V: SimdInt<S>>(keys: V, rivals: [V; 3], step: V::Element) -> V {
    let mut ranks = V::splat(keys.token(), V::Element::default());
    for rival in &rivals {
        ranks = rival.simd_lt(keys).select(ranks + step, ranks);
    }
    ranks
}
