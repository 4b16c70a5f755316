//! The errors of parsing or building a grid of any size.

use super::Shape;

/// Why a text or an array is not a valid [`Grid`](super::Grid), [`Shape`] or
/// [`Variant`](super::Variant).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// No supported size of grid has this many cells.
    #[error("{0} cells, expected 16, 36, 64, 81, 144, 256 or 625, or 729 pencilmarks")]
    Size(usize),
    /// The input has this many cells, but a grid of this shape has another number.
    #[error(
        "{0} {cells}, expected {all}",
        cells = if *.0 == 1 { "cell" } else { "cells" },
        all = .1.cells()
    )]
    Length(usize, Shape),
    /// The cell with this index holds a character that is neither one of the digits nor a blank.
    #[error(
        "{1:?} in {cell} is neither a digit of this {side}x{side} grid nor a blank",
        cell = .2.name_of(*.0),
        side = .2.side()
    )]
    Character(usize, char, Shape),
    /// The cell with this index holds a number that is out of range.
    #[error("{1} in {cell} is not from 0 to {side}", cell = .2.name_of(*.0), side = .2.side())]
    Value(usize, i64, Shape),
    /// The pencilmark at this position, counted from 1, is this character, which is neither the
    /// digit for that position nor a blank.
    #[error("pencilmark {0} is {1:?}, expected {digit} or a blank", digit = (.0 + 8) % 9 + 1)]
    Pencilmark(usize, char),
    /// The text does not name a supported shape of box.
    #[error("boxes are 2x2, 2x3, 3x2, 2x4, 4x2, 3x3, 3x4, 4x3, 4x4 or 5x5")]
    Shape,
    /// No variant has that name.
    #[error("the variants are classic, x and windoku")]
    Variant,
    /// Windoku was requested for a grid with these boxes, but it needs a 9x9 grid.
    #[error("windoku is for 9x9 grids, not {side}x{side}", side = .0.side())]
    Windoku(Shape),
}
