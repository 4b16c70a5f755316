//! A symmetry of the 9x9 game, and the vector code that applies it to a grid.

use fearless_simd::{prelude::*, u8x16, u8x32};

use super::vectors::with_vectors;
use crate::grid::{Puzzle, Solution};
use crate::random::Rng;

/// The six ways to order three things.
pub(super) const ORDERS: [[u8; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// The ways to order nine rows or columns: their three groups, and the lines within each.
const LINE_ORDERS: usize = 6 * 6 * 6 * 6;

/// Two tables, of each cell's row and of each cell's column, in three vectors of 32 cells.
const ROW_AND_COLUMN: [[[u8; 32]; 3]; 2] = {
    let (mut table, mut cell) = ([[[0; 32]; 3]; 2], 0);
    while cell < 81 {
        table[0][cell / 32][cell % 32] = cell as u8 / 9;
        table[1][cell / 32][cell % 32] = cell as u8 % 9;
        cell += 1;
    }
    table
};

/// A symmetry of the game: it relabels the digits, reorders the bands, the stacks and the lines
/// within each, and may transpose.
///
/// The result is an equivalent puzzle, with as many clues and as many solutions.
///
/// ```
/// use gridlane::{Puzzle, Transform};
///
/// let text = "530070000600195000098000060800060003400803001700020006060000280000419005000080079";
/// let puzzle: Puzzle = text.parse()?;
/// let shuffled = Transform::random(7, 0).apply(&puzzle);
/// assert_ne!(shuffled, puzzle);
/// assert_eq!(shuffled.clue_count(), puzzle.clue_count());
/// # Ok::<(), gridlane::PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transform {
    /// The new cell in row `r` and column `c` comes from cell `rows[r] + columns[c]`. Normally
    /// `rows` holds the multiples of nine; in a transform that transposes, `columns` does. Each
    /// table is padded to fill a vector.
    rows: [u8; 16],
    columns: [u8; 16],
    /// What each value becomes. A blank stays blank.
    labels: [u8; 16],
}

impl Transform {
    /// Returns transform number `index` of `seed`, drawn uniformly from all 1,218,998,108,160.
    ///
    /// The same numbers give the same transform on every platform and in every release.
    #[inline]
    pub fn random(seed: u64, index: u64) -> Transform {
        let mut rng = Rng::new(seed, index);
        let rows = line_order(rng.below(LINE_ORDERS));
        let columns = line_order(rng.below(LINE_ORDERS));
        let (down, across) = [(9, 1), (1, 9)][rng.below(2)];
        let mut labels = padded(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
        rng.shuffle(&mut labels[1..=9]);
        Transform {
            rows: padded(&rows).map(|row| row * down),
            columns: padded(&columns).map(|column| column * across),
            labels,
        }
    }

    /// Returns the transformed puzzle.
    pub fn apply(&self, puzzle: &Puzzle) -> Puzzle {
        Puzzle::from_trusted(self.apply_to_values(puzzle.values()))
    }

    /// Returns the transformed solution. If `solution` solves a puzzle, the result solves the
    /// transformed puzzle.
    pub fn apply_to_solution(&self, solution: &Solution) -> Solution {
        Solution::from_trusted(self.apply_to_values(solution.values()))
    }

    fn apply_to_values(&self, values: &[u8; 81]) -> [u8; 81] {
        with_vectors!(simd => self.rearrange(simd, values))
    }

    /// Moves and relabels `values`, 32 cells at a time.
    #[inline(always)]
    fn rearrange<S: Simd>(&self, simd: S, values: &[u8; 81]) -> [u8; 81] {
        let (values, mut result) = (padded(values), [0; 96]);
        for (part, cells) in result.as_chunks_mut().0.iter_mut().enumerate() {
            let rows = look_up(&self.rows, u8x32::load_array(simd, ROW_AND_COLUMN[0][part]));
            let columns = look_up(&self.columns, u8x32::load_array(simd, ROW_AND_COLUMN[1][part]));
            *cells = look_up(&self.labels, gather(&values, rows + columns)).to_array();
        }
        *result.first_chunk().expect("96 bytes hold 81")
    }
}

/// Decodes `number`, from 0 to 1295, into an order of nine lines. Of its four digits in base six,
/// one orders the three groups, and the others order the lines within each group.
#[inline]
pub(super) fn line_order(number: usize) -> [u8; 9] {
    let groups = ORDERS[number / 216];
    let within = [ORDERS[number / 36 % 6], ORDERS[number / 6 % 6], ORDERS[number % 6]];
    std::array::from_fn(|line| 3 * groups[line / 3] + within[line / 3][line % 3])
}

/// The entries of `table` at `indices`, which are below 16.
#[inline(always)]
fn look_up<S: Simd>(table: &[u8; 16], indices: u8x32<S>) -> u8x32<S> {
    u8x32::block_splat(u8x16::load_array(indices.simd, *table)).swizzle_dyn_within_blocks(indices)
}

/// As [`look_up`], in a table of six times the size.
#[inline(always)]
fn gather<S: Simd>(table: &[u8; 96], indices: u8x32<S>) -> u8x32<S> {
    let mut found = u8x32::splat(indices.simd, 0);
    for (number, sixteen) in table.as_chunks().0.iter().enumerate() {
        let is_here = (indices >> 4).simd_eq(number as u8);
        found = is_here.select(look_up(sixteen, indices & 15), found);
    }
    found
}

#[inline(always)]
fn padded<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let mut table = [0; N];
    table[..bytes.len()].copy_from_slice(bytes);
    table
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use super::*;

    const PUZZLE: &str =
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    const SOLUTION: &str =
        "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

    #[test]
    fn a_seed_keeps_its_result() {
        let shuffled = Transform::random(1, 2).apply(&PUZZLE.parse().unwrap());
        assert_eq!(
            shuffled.to_string(),
            ".....1625..798........328...5...6.48.8...47...3...79...7....2168.2.7.....14...3.."
        );
    }

    #[test]
    fn a_shuffled_solution_solves_the_shuffled_puzzle() {
        let puzzle: Puzzle = PUZZLE.parse().unwrap();
        let solution = Solution::check(&puzzle, &SOLUTION.parse().unwrap()).unwrap();
        for transform in (0..200).map(|index| Transform::random(2, index)) {
            let (shuffled, answer) =
                (transform.apply(&puzzle), transform.apply_to_solution(&solution));
            assert_eq!(shuffled.clue_count(), puzzle.clue_count());
            assert_eq!(Solution::check(&shuffled, answer.as_puzzle()), Ok(answer));
        }
    }

    #[test]
    fn a_cpu_without_vectors_gets_the_same_result() {
        let puzzle: Puzzle = SOLUTION.parse().unwrap();
        for transform in (0..20).map(|index| Transform::random(5, index)) {
            let values = transform.rearrange(fearless_simd::Fallback::new(), puzzle.values());
            assert_eq!(&values, transform.apply(&puzzle).values());
        }
    }

    #[test]
    fn every_number_gives_another_order_of_lines() {
        assert_eq!((0..LINE_ORDERS).map(line_order).collect::<HashSet<_>>().len(), 1296);
    }

    #[test]
    fn a_clue_lands_on_every_cell_and_digit_about_as_often() {
        let puzzle: Puzzle = format!("{:.<81}", "1").parse().unwrap();
        let mut counts = HashMap::new();
        for index in 0..72_900 {
            *counts.entry(Transform::random(3, index).apply(&puzzle)).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 729);
        assert!(counts.values().all(|count| (55..145).contains(count)), "{counts:?}");
    }

    #[test]
    fn about_half_of_the_transforms_transpose() {
        let puzzle: Puzzle = format!("{:.<81}", "12").parse().unwrap();
        let stays_in_one_row = |&index: &u64| {
            let shuffled = Transform::random(4, index).apply(&puzzle);
            shuffled.clues().map(|(cell, _)| cell.row()).collect::<HashSet<_>>().len() == 1
        };
        assert!((900..1100).contains(&(0..2000).filter(stays_in_one_row).count()));
    }
}
