//! How grids of other sizes, and pencilmarks, are written, and how one is read from text.

pub(super) mod field;
pub(super) mod find;
pub(super) mod marks;

use super::damage::Damage;
pub use crate::grid::Notation;
use crate::grid::{Grid, GridError, Rules, Shape, Symbols, Variant};

/// A grid, or why there is none.
pub(super) type GridReading = Result<Grid, Damage>;

/// What is known of the grids beforehand, and which are wanted.
#[derive(Clone, Copy, Debug, Default)]
pub struct GridOptions {
    pub accepted: Accepted,
    pub shape: Option<Shape>,
    pub variant: Variant,
    /// For 16x16 grids.
    pub symbols: Option<Symbols>,
}

/// The inputs that are not refused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Accepted {
    #[default]
    Classic,
    /// Any size and variant, but no pencilmarks.
    Clues,
    All,
}

impl GridOptions {
    /// The shape, if one was named that is not the classic.
    pub(super) fn other_shape(&self) -> Option<Shape> {
        self.shape.filter(|&shape| shape != Shape::CLASSIC)
    }

    /// How grids with these boxes are written, unless their symbols show otherwise.
    pub(super) fn notation(&self, shape: Shape) -> Notation {
        let symbols = self.symbols.filter(|_| shape.side() == 16).unwrap_or_default();
        Notation {
            rules: Rules { shape, variant: self.variant },
            symbols,
            has_pencilmarks: shape == Shape::CLASSIC,
        }
    }
}

impl Notation {
    /// What a reader must accept to read it. Fails if the variant does not go with the size.
    pub(super) fn needs(self) -> Result<Accepted, GridError> {
        Rules::new(self.rules.shape, self.rules.variant)?;
        Ok(if self.has_pencilmarks { Accepted::All } else { Accepted::Clues })
    }
}
