//! The canonical form.
//!
//! Once the order of the rows and the labels are chosen, the best order of the columns is a mere
//! sort. So the [`search`] builds the form from the top, branching only on which line comes next
//! and which digit gets the next label, and keeps the [`columns`] sorted as it goes.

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

/// The canonical form of `puzzle`: two puzzles have the same one exactly when a
/// [`Transform`](crate::Transform) turns one into the other.
///
/// The form is row-minlex: of all the puzzle's disguises, the one whose 81 characters come first,
/// with a blank below 1. It needs no solution, and the clues may clash.
///
/// ```
/// use gridlane::{Puzzle, Transform, canonical};
///
/// let text = "530070000600195000098000060800060003400803001700020006060000280000419005000080079";
/// let puzzle: Puzzle = text.parse()?;
/// let disguised = Transform::random(7, 0).apply(&puzzle);
/// assert_eq!(canonical(&disguised), canonical(&puzzle));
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
