//! Boards for people to read: text for the terminal, SVG for print.

mod svg;
mod text;

pub use svg::{MAX_SVG_BOARDS, TooManyBoards, write_svg};
pub use text::Colour;

use crate::grid::{Digits, GridRef, Shape, digits_in};

/// What to show on one board.
#[derive(Clone, Copy, Debug)]
pub struct Drawing<'a> {
    /// The clues, or the pencilmarks.
    pub puzzle: GridRef<'a>,
    /// A solution, or part of one, for the cells that have no clue.
    pub filled: Option<GridRef<'a>>,
    /// The candidates of each cell in reading order, for the cells that are still blank.
    pub candidates: Option<&'a [Digits]>,
}

/// What one cell shows: a clue, a solved value, or the candidates of a blank.
#[derive(Clone, Copy)]
enum Content {
    Clue(u8),
    Solved(u8),
    Blank(Digits),
}

impl<'a> Drawing<'a> {
    /// Returns a drawing of the puzzle alone, with its pencilmarks if it has any.
    pub fn new(puzzle: GridRef<'a>) -> Drawing<'a> {
        Drawing { puzzle, filled: None, candidates: puzzle.pencilmarks().map(|cells| &cells[..]) }
    }

    fn shape(&self) -> Shape {
        self.puzzle.shape()
    }

    fn content(&self, cell: usize) -> Content {
        match (self.puzzle.values()[cell], self.filled.map_or(0, |filled| filled.values()[cell])) {
            (0, 0) => Content::Blank(self.candidates.map_or(0, |all| all[cell])),
            (0, value) => Content::Solved(value),
            (clue, _) => Content::Clue(clue),
        }
    }

    fn symbol(&self, value: u8) -> u8 {
        self.puzzle.symbols().alphabet()[usize::from(value)]
    }
}

fn values_in(digits: Digits) -> impl Iterator<Item = u8> {
    digits_in(digits).map(|digit| digit as u8 + 1)
}

/// Calls `draw` with a board that has a clue in r1c1, a solved cell in r1c2, and candidates in r1c3
/// and r2c1.
#[cfg(test)]
fn with_example<T>(draw: impl Fn(Drawing) -> T) -> T {
    let [puzzle, filled]: [crate::Puzzle; 2] =
        ["5", "53"].map(|start| format!("{start:.<81}").parse().unwrap());
    let mut candidates = [0; 81];
    (candidates[2], candidates[9]) = (0b1_0000_1011, 0b10_0000);
    draw(Drawing {
        puzzle: (&puzzle).into(),
        filled: Some((&filled).into()),
        candidates: Some(&candidates),
    })
}
