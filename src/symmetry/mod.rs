//! The symmetries of the game: shuffling a puzzle, and recognizing shuffled copies.
//!
//! Two grids are *equivalent* if relabelling the digits, reordering the lines and transposing can
//! turn one into the other. Equivalent grids share one *canonical form*.

mod any;
mod minlex;
mod seen;
mod small;
mod transform;
mod vectors;

use crate::grid::{Grid, GridRef};
pub use any::Disguise;
pub use minlex::canonical;
pub use seen::{Fingerprint, Seen};
pub use transform::Transform;

/// Returns the canonical form of `grid`, or `None` if its size or rules have none.
#[inline]
pub fn canonical_form(grid: GridRef) -> Option<Grid> {
    match grid.as_puzzle() {
        Some(puzzle) => Some(canonical(puzzle).into()),
        None => grid.notation().has_canonical_form().then(|| small::canonical(grid)),
    }
}

impl Fingerprint {
    /// Returns the fingerprint that all equivalent grids share. A grid without a canonical form
    /// gets the fingerprint of its cells as they are.
    #[inline]
    pub fn of_class(grid: GridRef) -> Fingerprint {
        Fingerprint::of(canonical_form(grid).as_ref().map_or(grid, Grid::view))
    }
}
