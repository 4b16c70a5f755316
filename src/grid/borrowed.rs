//! A borrowed view of one grid of any size and variant, wherever it is stored.

use std::fmt;

use super::{Digits, Notation, Puzzle, Rules, Shape, Solution, Symbols};

/// A view of a [`Puzzle`], a [`Grid`](super::Grid), or one of some [`Grids`](super::Grids).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridRef<'a> {
    pub(super) rules: Rules,
    pub(super) symbols: Symbols,
    pub(super) values: &'a [u8],
    pub(super) pencilmarks: Option<&'a [Digits; 81]>,
}

impl<'a> GridRef<'a> {
    /// Borrows a grid without pencilmarks. The caller ensures that `values` fit the notation.
    #[inline(always)]
    pub fn new(notation: Notation, values: &'a [u8]) -> GridRef<'a> {
        debug_assert_eq!(values.len(), notation.cells());
        GridRef { rules: notation.rules, symbols: notation.symbols, values, pencilmarks: None }
    }

    #[inline(always)]
    pub fn notation(self) -> Notation {
        let GridRef { rules, symbols, pencilmarks, .. } = self;
        Notation { rules, symbols, has_pencilmarks: pencilmarks.is_some() }
    }

    pub fn rules(self) -> Rules {
        self.rules
    }

    pub fn shape(self) -> Shape {
        self.rules.shape
    }

    pub fn symbols(self) -> Symbols {
        self.symbols
    }

    /// The values in reading order: digits from 1, and 0 for a cell that is not decided.
    #[inline(always)]
    pub fn values(self) -> &'a [u8] {
        self.values
    }

    pub fn pencilmarks(self) -> Option<&'a [Digits; 81]> {
        self.pencilmarks
    }

    /// Returns the grid as a [`Puzzle`], if it is a classic 9x9 grid without pencilmarks.
    #[inline(always)]
    pub fn as_puzzle(self) -> Option<&'a Puzzle> {
        let is_classic = self.rules == Rules::CLASSIC && self.pencilmarks.is_none();
        Puzzle::cast(self.values).first().filter(|_| is_classic)
    }

    /// How many cells are decided.
    #[inline]
    pub fn clue_count(self) -> usize {
        // Summing bytes lets the compiler use whole vectors, and 128 cells cannot overflow a byte.
        let count = |values: &[u8]| values.iter().map(|&value| value.min(1)).sum::<u8>();
        match self.as_puzzle() {
            Some(puzzle) => puzzle.clue_count(),
            None => self.values.chunks(128).map(|values| usize::from(count(values))).sum(),
        }
    }

    /// Whether every cell is decided.
    #[inline]
    pub fn is_full(self) -> bool {
        !self.values.contains(&0)
    }

    /// The digits that the puzzle itself allows in a cell, whatever its peers hold.
    pub fn allowed(self, cell: usize) -> Digits {
        match (self.pencilmarks, self.values[cell]) {
            (Some(pencilmarks), _) => pencilmarks[cell],
            (None, 0) => self.shape().all_digits(),
            (None, value) => 1 << (value - 1),
        }
    }

    /// Returns each cell's candidates: the digits that it allows, less the clues of its peers.
    pub fn candidates(self) -> Vec<Digits> {
        let mut candidates = Vec::from_iter((0..self.values.len()).map(|cell| self.allowed(cell)));
        for unit in self.rules.unit_cells() {
            // The shifts give a digit its bit, and a blank none.
            let given = unit.iter().fold(0, |given, &cell| given | 1 << self.values[cell] >> 1);
            for &cell in unit.iter().filter(|&&cell| self.values[cell] == 0) {
                candidates[cell] &= !given;
            }
        }
        candidates
    }

    /// Appends the grid as ASCII text.
    #[inline(always)]
    pub fn write_text(self, out: &mut Vec<u8>) {
        match self.as_puzzle() {
            Some(puzzle) => out.extend_from_slice(&puzzle.text()),
            None => self.write_symbols(out),
        }
    }

    fn write_symbols(self, out: &mut Vec<u8>) {
        let alphabet = self.symbols.alphabet();
        let Some(pencilmarks) = self.pencilmarks else {
            return out.extend(self.values.iter().map(|&value| alphabet[usize::from(value)]));
        };
        for digits in pencilmarks {
            out.extend(
                (0..9).map(|digit| if digits >> digit & 1 == 1 { b'1' + digit } else { b'.' }),
            );
        }
    }
}

impl<'a> From<&'a Puzzle> for GridRef<'a> {
    #[inline(always)]
    fn from(puzzle: &'a Puzzle) -> GridRef<'a> {
        GridRef::new(Notation::CLASSIC, puzzle.values())
    }
}

impl<'a> From<&'a Solution> for GridRef<'a> {
    #[inline(always)]
    fn from(solution: &'a Solution) -> GridRef<'a> {
        solution.as_puzzle().into()
    }
}

impl fmt::Display for GridRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write_text(&mut text);
        f.pad(&String::from_utf8_lossy(&text))
    }
}
