//! The canonical form of a 9x9 grid: the equivalent grid whose text is smallest ("minlex").
//!
//! Once the order of the rows and the labels are chosen, sorting the columns gives their best
//! order. So the [`search`] builds the form from the top row down, branching only on which line
//! comes next and which digit gets the next label, and keeps the [`columns`] sorted as it goes.

mod columns;
mod labels;
mod lines;
mod node;
mod row;
mod search;
mod solved;
#[cfg(test)]
mod tests;

use fearless_simd::Simd;

use super::vectors::with_vectors;
use crate::executor::cancel::checkpoint;
use crate::grid::Puzzle;
use lines::Lines;
use search::Search;

/// Returns the canonical form of `puzzle`. Two puzzles have the same one exactly when a
/// [`Transform`](crate::Transform) turns one into the other.
///
/// The form is row-minlex: of all equivalent puzzles, the one whose 81 characters sort first, with
/// a blank below 1. The puzzle need not have a solution, and its clues may clash.
///
/// ```
/// use gridlane::{Puzzle, Transform, canonical};
///
/// let text = "530070000600195000098000060800060003400803001700020006060000280000419005000080079";
/// let puzzle: Puzzle = text.parse()?;
/// let shuffled = Transform::random(7, 0).apply(&puzzle);
/// assert_eq!(canonical(&shuffled), canonical(&puzzle));
/// # Ok::<(), gridlane::PuzzleError>(())
/// ```
pub fn canonical(puzzle: &Puzzle) -> Puzzle {
    checkpoint();
    with_vectors!(simd => minlex(simd, puzzle))
}

#[inline(always)]
fn minlex<S: Simd>(simd: S, puzzle: &Puzzle) -> Puzzle {
    let lines = Lines::of(simd, puzzle);
    Search::new(&lines).run(&solved::openings(&lines))
}
