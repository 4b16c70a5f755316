//! The size of a grid, given by the size of its boxes.

use std::fmt;
use std::str::FromStr;

use super::{Digits, GridError};

/// The rows and columns of a box, which give the size of the grid: `2x3` boxes make a 6x6 grid.
///
/// ```
/// let shape: gridlane::Shape = "2x3".parse()?;
/// assert_eq!((shape.side(), shape.cells()), (6, 36));
/// # Ok::<(), gridlane::GridError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    rows: u8,
    columns: u8,
}

impl Shape {
    /// The boxes of a 9x9 grid.
    pub const CLASSIC: Shape = Shape { rows: 3, columns: 3 };

    /// Returns the usual boxes of each size of grid, which are no higher than wide.
    pub(crate) fn usual() -> impl Iterator<Item = Shape> + Clone {
        let sizes = [(2, 2), (2, 3), (2, 4), (3, 3), (3, 4), (4, 4), (5, 5)];
        sizes.into_iter().map(|(rows, columns)| Shape { rows, columns })
    }

    /// Returns the shape whose boxes have this many rows and columns. The supported shapes are
    /// `2x2`, `2x3`, `2x4`, `3x3`, `3x4`, `4x4` and `5x5`, either way round. Any other gives
    /// `None`.
    pub fn new(rows: usize, columns: usize) -> Option<Shape> {
        let mut all = Shape::usual().flat_map(|shape| [shape, shape.turned()]);
        all.find(|shape| (shape.rows(), shape.columns()) == (rows, columns))
    }

    /// Returns the usual boxes of a grid with this many cells: `2x3` rather than `3x2` for 36.
    /// Returns `None` if no supported grid has that many.
    pub fn of_cells(cells: usize) -> Option<Shape> {
        Shape::usual().find(|shape| shape.cells() == cells)
    }

    /// The number of rows in a box.
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The number of columns in a box.
    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    /// The number of digits, and of the grid's rows and columns.
    pub const fn side(self) -> usize {
        self.rows() * self.columns()
    }

    /// The number of cells in the whole grid.
    pub const fn cells(self) -> usize {
        self.side() * self.side()
    }

    /// Returns the boxes turned on their side: `3x2` for `2x3`.
    pub(crate) const fn turned(self) -> Shape {
        Shape { rows: self.columns, columns: self.rows }
    }

    pub(crate) const fn all_digits(self) -> Digits {
        (1 << self.side()) - 1
    }

    /// Returns the name of the cell with this index, such as `r4c12`.
    pub(crate) fn name_of(self, cell: usize) -> String {
        format!("r{}c{}", cell / self.side() + 1, cell % self.side() + 1)
    }
}

impl FromStr for Shape {
    type Err = GridError;

    /// Parses the rows and columns of a box, such as `2x3`.
    fn from_str(text: &str) -> Result<Shape, GridError> {
        let sizes = text.split_once(['x', 'X']);
        let shape =
            sizes.and_then(|(rows, columns)| Shape::new(rows.parse().ok()?, columns.parse().ok()?));
        shape.ok_or(GridError::Shape)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}
