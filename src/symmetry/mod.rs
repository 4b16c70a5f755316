//! The symmetries of the game: disguising a puzzle, and seeing through its disguises.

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

/// The form that all disguises of a grid share, if grids of its kind have one.
#[inline]
pub fn canonical_form(grid: GridRef) -> Option<Grid> {
    match grid.as_puzzle() {
        Some(puzzle) => Some(canonical(puzzle).into()),
        None => grid.notation().has_canonical_form().then(|| small::canonical(grid)),
    }
}

impl Fingerprint {
    /// The fingerprint that all disguises of a grid share. A grid without a canonical form is taken
    /// as it stands.
    #[inline]
    pub fn of_class(grid: GridRef) -> Fingerprint {
        Fingerprint::of(canonical_form(grid).as_ref().map_or(grid, Grid::view))
    }
}
