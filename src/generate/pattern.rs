//! The symmetric patterns that a puzzle's clues can form.

use std::fmt;
use std::str::FromStr;

use crate::grid::{Cell, GridRef};

/// The symmetry of a generated puzzle's pattern of clues.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ClueSymmetry {
    /// Clues stand anywhere.
    #[default]
    None,
    /// The same after half a turn, as in most newspapers.
    Rotate180,
    /// The same after a quarter turn.
    Rotate90,
    /// Left and right mirror each other.
    Mirror,
    /// Top and bottom mirror each other.
    Flip,
    /// Mirrored in the diagonal from the top left corner.
    Diagonal,
}

/// A name that no [`ClueSymmetry`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is no symmetry; they are {names}", names = NAMES.map(|(_, name)| name).join(", "))]
pub struct UnknownClueSymmetry(String);

const NAMES: [(ClueSymmetry, &str); 6] = [
    (ClueSymmetry::None, "none"),
    (ClueSymmetry::Rotate180, "rotate180"),
    (ClueSymmetry::Rotate90, "rotate90"),
    (ClueSymmetry::Mirror, "mirror"),
    (ClueSymmetry::Flip, "flip"),
    (ClueSymmetry::Diagonal, "diagonal"),
];

impl ClueSymmetry {
    /// Returns the symmetry of the clues of `puzzle`. If several apply, a quarter turn is
    /// preferred, then a half turn, then the mirrors.
    pub(crate) fn of(puzzle: GridRef) -> ClueSymmetry {
        use ClueSymmetry::{Diagonal, Flip, Mirror, Rotate90, Rotate180};
        let (values, side) = (puzzle.values(), puzzle.shape().side());
        let holds = |symmetry: &ClueSymmetry| {
            (0..values.len())
                .all(|cell| (values[cell] == 0) == (values[symmetry.image(cell, side)] == 0))
        };
        [Rotate90, Rotate180, Mirror, Flip, Diagonal].into_iter().find(holds).unwrap_or_default()
    }

    pub(crate) fn name(self) -> &'static str {
        NAMES[self as usize].1
    }

    /// Returns the orbits of a 9x9 grid: the groups of cells that are clues together or blank
    /// together. Under a half turn, for example, r1c1 and r9c9 form one.
    pub(super) fn orbits(self) -> Vec<Vec<Cell>> {
        self.orbits_of(9)
            .into_iter()
            .map(|orbit| orbit.into_iter().map(Cell::at).collect())
            .collect()
    }

    /// As [`ClueSymmetry::orbits`], in a grid of any size.
    pub(super) fn orbits_of(self, side: usize) -> Vec<Vec<usize>> {
        let orbits = (0..side * side).map(|first| {
            let next = |&cell: &usize| Some(self.image(cell, side)).filter(|&image| image != first);
            std::iter::successors(Some(first), next).collect::<Vec<_>>()
        });
        orbits.filter(|orbit| orbit.iter().min() == orbit.first()).collect()
    }

    /// Returns the cell to which this symmetry moves `cell`.
    fn image(self, cell: usize, side: usize) -> usize {
        let (row, column, last) = (cell / side, cell % side, side - 1);
        let (row, column) = match self {
            ClueSymmetry::None => (row, column),
            ClueSymmetry::Rotate180 => (last - row, last - column),
            ClueSymmetry::Rotate90 => (column, last - row),
            ClueSymmetry::Mirror => (row, last - column),
            ClueSymmetry::Flip => (last - row, column),
            ClueSymmetry::Diagonal => (column, row),
        };
        side * row + column
    }
}

impl FromStr for ClueSymmetry {
    type Err = UnknownClueSymmetry;

    /// Reads a variant's name in lower case.
    fn from_str(text: &str) -> Result<ClueSymmetry, UnknownClueSymmetry> {
        let found = NAMES.into_iter().find(|&(_, name)| name == text);
        found.map(|(symmetry, _)| symmetry).ok_or_else(|| UnknownClueSymmetry(text.to_owned()))
    }
}

impl fmt::Display for ClueSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orbits_share_out_the_cells() {
        for ((symmetry, name), orbits) in NAMES.into_iter().zip([81, 41, 21, 45, 45, 45]) {
            let mut cells = symmetry.orbits().concat();
            cells.sort();
            assert!(cells.into_iter().eq(Cell::all()));
            assert_eq!((symmetry.orbits().len(), symmetry.to_string()), (orbits, name.to_owned()));
        }
    }
}
