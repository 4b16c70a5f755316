//! Boards for people to read: text for the terminal, SVG for print.

mod svg;
mod text;

pub use svg::{MAX_SVG_BOARDS, TooManyBoards, write_svg};
pub use text::Colour;

use crate::grid::{Cell, Digit, Puzzle};

/// What to show on one board.
#[derive(Clone, Copy, Debug)]
pub struct Drawing<'a> {
    /// The clues.
    pub puzzle: &'a Puzzle,
    /// A solution, or part of one, for the cells that have no clue.
    pub filled: Option<&'a Puzzle>,
    /// The candidates of each cell in reading order, for the cells that are still blank.
    pub candidates: Option<&'a [Vec<Digit>; 81]>,
}

#[derive(Clone, Copy)]
enum Content<'a> {
    Clue(Digit),
    Solved(Digit),
    Blank(&'a [Digit]),
}

impl<'a> Drawing<'a> {
    /// The clues alone.
    pub fn new(puzzle: &'a Puzzle) -> Drawing<'a> {
        Drawing { puzzle, filled: None, candidates: None }
    }

    fn content(&self, cell: Cell) -> Content<'a> {
        match (self.puzzle.get(cell), self.filled.and_then(|filled| filled.get(cell))) {
            (Some(clue), _) => Content::Clue(clue),
            (None, Some(digit)) => Content::Solved(digit),
            (None, None) => Content::Blank(self.candidates.map_or(&[], |all| &all[cell.index()])),
        }
    }
}

/// A board with a clue in r1c1, a solved cell in r1c2, and candidates in r1c3 and r2c1.
#[cfg(test)]
fn with_example<T>(draw: impl Fn(Drawing) -> T) -> T {
    let [puzzle, filled] = ["5", "53"].map(|start| format!("{start:.<81}").parse().unwrap());
    let mut candidates = std::array::from_fn(|_| Vec::new());
    candidates[2] = [1, 2, 4, 9].map(|value| Digit::new(value).unwrap()).into();
    candidates[9] = Digit::new(6).into_iter().collect();
    draw(Drawing { puzzle: &puzzle, filled: Some(&filled), candidates: Some(&candidates) })
}
