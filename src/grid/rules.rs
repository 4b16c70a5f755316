//! The variants of Sudoku, and the units of each: the sets of cells that hold each digit once.

use std::fmt;
use std::str::FromStr;

use super::{GridError, Shape};

/// A variant of Sudoku's rules. Each digit appears once in every row, column and box, and a variant
/// may add more such groups of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// The usual rules, with no further groups.
    #[default]
    Classic,
    /// Each of the two main diagonals also holds each digit once.
    X,
    /// Four 3x3 windows also hold each digit once. Their top left cells are r2c2, r2c6, r6c2 and
    /// r6c6. This variant is only for 9x9 grids.
    Windoku,
}

impl Variant {
    pub(crate) const ALL: [Variant; 3] = [Variant::Classic, Variant::X, Variant::Windoku];

    /// The name that the command line uses, such as `x`.
    pub const fn name(self) -> &'static str {
        match self {
            Variant::Classic => "classic",
            Variant::X => "x",
            Variant::Windoku => "windoku",
        }
    }
}

impl FromStr for Variant {
    type Err = GridError;

    fn from_str(name: &str) -> Result<Variant, GridError> {
        let found =
            Variant::ALL.into_iter().find(|variant| variant.name().eq_ignore_ascii_case(name));
        found.ok_or(GridError::Variant)
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A shape, and a variant that goes with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub shape: Shape,
    pub variant: Variant,
}

/// Cells that hold each digit once. Each kind is numbered from 0, and prints from 1.
#[derive(Clone, Copy, Debug)]
pub enum Unit {
    Row(usize),
    Column(usize),
    Box(usize),
    /// Diagonal 0 starts in the top left corner, and diagonal 1 in the top right.
    Diagonal(usize),
    Window(usize),
}

impl Rules {
    pub const CLASSIC: Rules = Rules { shape: Shape::CLASSIC, variant: Variant::Classic };

    pub fn new(shape: Shape, variant: Variant) -> Result<Rules, GridError> {
        if variant == Variant::Windoku && shape != Shape::CLASSIC {
            return Err(GridError::Windoku(shape));
        }
        Ok(Rules { shape, variant })
    }

    /// Returns all units: the rows, then the columns, the boxes, and the variant's own.
    pub fn units(self) -> impl Iterator<Item = Unit> {
        let side = self.shape.side();
        let (diagonals, windows) = match self.variant {
            Variant::Classic => (0, 0),
            Variant::X => (2, 0),
            Variant::Windoku => (0, 4),
        };
        let kinds = [Unit::Row, Unit::Column, Unit::Box, Unit::Diagonal, Unit::Window];
        let counts = [side, side, side, diagonals, windows];
        kinds.into_iter().zip(counts).flat_map(|(kind, count)| (0..count).map(kind))
    }

    /// The cells of each of [`Rules::units`].
    pub fn unit_cells(self) -> Vec<Vec<usize>> {
        self.units().map(|unit| unit.cells(self.shape).collect()).collect()
    }

    /// Returns, for each cell, the indices in [`Rules::units`] of the units that contain it.
    pub fn units_of_cells(self) -> Vec<Vec<usize>> {
        let mut units_of = vec![Vec::new(); self.shape.cells()];
        for (number, unit) in self.units().enumerate() {
            unit.cells(self.shape).for_each(|cell| units_of[cell].push(number));
        }
        units_of
    }
}

impl Unit {
    /// The unit's cells, in reading order.
    pub fn cells(self, shape: Shape) -> impl Iterator<Item = usize> {
        let (side, rows, columns) = (shape.side(), shape.rows(), shape.columns());
        // A unit is some runs of `width` adjacent cells, which start `step` cells apart.
        let (first, width, step) = match self {
            Unit::Row(row) => (side * row, side, side),
            Unit::Column(column) => (column, 1, side),
            Unit::Box(block) => {
                (block / rows * rows * side + block % rows * columns, columns, side)
            }
            Unit::Diagonal(0) => (0, 1, side + 1),
            Unit::Diagonal(_) => (side - 1, 1, side - 1),
            Unit::Window(window) => (10 + window / 2 * 36 + window % 2 * 4, 3, side),
        };
        (0..side / width).flat_map(move |row| first + row * step..first + row * step + width)
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, number) = match self {
            Unit::Row(row) => ("row", row),
            Unit::Column(column) => ("column", column),
            Unit::Box(block) => ("box", block),
            Unit::Diagonal(diagonal) => ("diagonal", diagonal),
            Unit::Window(window) => ("window", window),
        };
        write!(f, "{kind} {}", number + 1)
    }
}
