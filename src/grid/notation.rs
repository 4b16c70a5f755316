//! The size, the rules and the symbols that some grids share.

use std::fmt;

use super::{Rules, Shape, Symbols, Variant};

/// The length of a 9x9 grid's pencilmarks as text.
pub const PENCILMARKS: usize = 729;

/// How some grids are written, and under which rules they are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    pub rules: Rules,
    pub symbols: Symbols,
    pub has_pencilmarks: bool,
}

impl Notation {
    /// The notation of a [`Puzzle`](super::Puzzle).
    pub const CLASSIC: Notation = Notation::of(Rules::CLASSIC);

    /// Returns the notation with these rules, the usual symbols and no pencilmarks.
    pub const fn of(rules: Rules) -> Notation {
        Notation { rules, symbols: Symbols::FromOne, has_pencilmarks: false }
    }

    pub const fn shape(self) -> Shape {
        self.rules.shape
    }

    pub const fn side(self) -> usize {
        self.shape().side()
    }

    pub const fn cells(self) -> usize {
        self.shape().cells()
    }

    /// How many characters a grid has when it is written as one word.
    pub const fn length(self) -> usize {
        if self.has_pencilmarks { PENCILMARKS } else { self.cells() }
    }

    /// Whether such grids have a canonical form, by which equivalent puzzles are recognised. That
    /// holds for 4x4, 6x6 and 9x9 grids under the classic rules and without pencilmarks.
    pub fn has_canonical_form(self) -> bool {
        let is_usual = self.rules.variant == Variant::Classic && !self.has_pencilmarks;
        is_usual && matches!(self.side(), 4 | 6 | 9)
    }

    /// How the solutions of these grids are written.
    pub const fn of_solutions(self) -> Notation {
        Notation { has_pencilmarks: false, ..self }
    }
}

impl Default for Notation {
    fn default() -> Notation {
        Notation::CLASSIC
    }
}

impl fmt::Display for Notation {
    /// Prints as `6x6 grids`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.has_pencilmarks {
            true => f.write_str("pencilmark grids"),
            false => write!(f, "{0}x{0} grids", self.side()),
        }
    }
}
