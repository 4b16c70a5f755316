//! Grids of other sizes, and pencilmarks.
//!
//! Where the head of an input holds no classic puzzles, a [census] looks for these and settles
//! their [`Notation`]. Lists and boards then have a parser of their own. Tables and JSON keep
//! theirs, which only compare grids: so they are shown a 9x9 [likeness](Notation::likeness) of
//! each, and the fields that they pick are read in full afterwards.
//!
//! A 9x9 variant needs none of this. It is read as a classic puzzle, and then given its rules.

mod census;
mod field;
mod find;
mod marks;
mod text;
mod texts;

use std::fmt;

use super::damage::Damage;
use crate::grid::any::{Grid, GridError, Rules, Shape, Symbols, Variant};
pub(super) use census::census_of_fields;
pub(super) use census::{census, census_of_json};
pub(super) use text::{cut_after, cut_in_a_pause, first_record, parse};
pub use texts::TextReader;

/// A grid, or why there is none.
pub(super) type GridReading = Result<Grid, Damage>;

/// How the grids of an input are written, and under which rules they are played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Notation {
    pub rules: Rules,
    pub symbols: Symbols,
    pub has_pencilmarks: bool,
}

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

    pub(super) fn side(self) -> usize {
        self.rules.shape.side()
    }

    pub fn cells(self) -> usize {
        self.rules.shape.cells()
    }

    /// How the solutions are written, unless as classic ones.
    pub fn of_solutions(self) -> Option<Notation> {
        (!self.has_pencilmarks).then_some(self)
    }
}

impl fmt::Display for Notation {
    /// `6x6 grids`
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.has_pencilmarks {
            true => f.write_str("pencilmark grids"),
            false => write!(f, "{0}x{0} grids", self.side()),
        }
    }
}
