//! `Solution`, the public type for a solved 9x9 grid, and the check of an answer.

use std::fmt;

use super::{Cell, Clash, Digit, Puzzle};

/// A full, valid 9x9 grid: every row, column and box holds each digit once.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution(Puzzle);

/// Why a grid does not complete a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WrongAnswer {
    /// This cell is not filled in.
    #[error("{0} is blank")]
    Blank(Cell),
    /// The grid breaks the rules.
    #[error(transparent)]
    Clash(Clash),
    /// This cell does not hold this clue of the puzzle.
    #[error("{0} does not keep its clue {1}")]
    ChangedClue(Cell, Digit),
}

impl Solution {
    /// Checks that `grid` solves `puzzle`: it has no blanks, keeps the puzzle's clues and breaks no
    /// rule. Returns it as a solution if so.
    ///
    /// To check a finished grid on its own, pass [`Puzzle::EMPTY`] as the puzzle.
    ///
    /// ```
    /// use gridlane::{Puzzle, Solution};
    ///
    /// let text =
    ///     "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
    /// assert!(Solution::check(&Puzzle::EMPTY, &text.parse()?).is_ok());
    ///
    /// let slip = text.replacen('5', "3", 1).parse()?;
    /// let error = Solution::check(&Puzzle::EMPTY, &slip).unwrap_err();
    /// assert_eq!(error.to_string(), "3 appears twice in row 1 (r1c1, r1c2)");
    /// # Ok::<(), gridlane::PuzzleError>(())
    /// ```
    pub fn check(puzzle: &Puzzle, grid: &Puzzle) -> Result<Solution, WrongAnswer> {
        if let Some(cell) = Cell::all().find(|&cell| grid.get(cell).is_none()) {
            return Err(WrongAnswer::Blank(cell));
        }
        if let Some((cell, clue)) = puzzle.clues().find(|&(at, clue)| grid.get(at) != Some(clue)) {
            return Err(WrongAnswer::ChangedClue(cell, clue));
        }
        grid.clash().map_or(Ok(Solution(*grid)), |clash| Err(WrongAnswer::Clash(clash)))
    }

    /// Wraps values that a solver or a symmetry has produced.
    #[inline(always)]
    pub(crate) fn from_trusted(values: [u8; 81]) -> Solution {
        Solution(Puzzle::from_trusted(values))
    }

    /// Like [`Solution::from_trusted`], for 81 values in a slice.
    #[inline(always)]
    pub(crate) fn from_trusted_slice(values: &[u8]) -> Solution {
        Solution(Puzzle::cast(values)[0])
    }

    /// The digit in `cell`.
    pub const fn get(&self, cell: Cell) -> Digit {
        Digit::at(self.values()[cell.index()] as usize - 1)
    }

    /// The digits in reading order.
    pub const fn values(&self) -> &[u8; 81] {
        self.0.values()
    }

    /// The same grid, as a puzzle with 81 clues.
    pub const fn as_puzzle(&self) -> &Puzzle {
        &self.0
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Solution({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GRID: &str =
        "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

    fn error_of(puzzle: &str, grid: &str) -> String {
        let puzzle = format!("{puzzle:.<81}").parse().unwrap();
        Solution::check(&puzzle, &grid.parse().unwrap()).unwrap_err().to_string()
    }

    #[test]
    fn a_blank_or_a_changed_clue_is_named() {
        assert_eq!(error_of("", &GRID.replacen('3', ".", 1)), "r1c2 is blank");
        assert_eq!(error_of("531", GRID), "r1c3 does not keep its clue 1");
    }

    #[test]
    fn a_latin_square_fails_on_its_boxes() {
        let rows = (0..9).map(|shift| &"123456789123456789"[shift..shift + 9]);
        assert_eq!(
            error_of("", &rows.collect::<String>()),
            "2 appears twice in box 1 (r1c2, r2c1)"
        );
    }
}
