//! Many grids of one notation, end to end in memory.

use std::ops::Range;

use super::{Digits, Grid, GridRef, Notation, Puzzle};

/// Grids of one notation, such as the puzzles of a batch or their solutions.
#[derive(Clone, Debug, Default)]
pub struct Grids {
    notation: Notation,
    values: Vec<u8>,
    /// One entry for each grid if the notation has pencilmarks, and otherwise none.
    pencilmarks: Vec<[Digits; 81]>,
}

/// Some consecutive [`Grids`], or a slice of [`Puzzle`]s.
#[derive(Clone, Copy, Debug)]
pub struct GridSlice<'a> {
    notation: Notation,
    values: &'a [u8],
    pencilmarks: &'a [[Digits; 81]],
}

impl Grids {
    pub fn new(notation: Notation) -> Grids {
        Grids { notation, ..Grids::default() }
    }

    /// Returns a blank grid for each of the `puzzles`, to hold its solution.
    pub fn blank_solutions(puzzles: GridSlice) -> Grids {
        Grids {
            values: vec![0; puzzles.values.len()],
            ..Grids::new(puzzles.notation.of_solutions())
        }
    }

    /// Groups consecutive `grids` that have the same notation, and keeps their order.
    pub fn runs<'a>(grids: impl IntoIterator<Item = &'a Grid>) -> Vec<Grids> {
        let mut runs: Vec<Grids> = Vec::new();
        for grid in grids.into_iter().map(Grid::view) {
            if runs.last().is_none_or(|run| run.notation != grid.notation()) {
                runs.push(Grids::new(grid.notation()));
            }
            runs.last_mut().expect("a run has begun").push(grid);
        }
        runs
    }

    /// Removes all grids and switches to `notation`. The memory is kept for reuse.
    pub fn reset(&mut self, notation: Notation) {
        self.notation = notation;
        self.values.clear();
        self.pencilmarks.clear();
    }

    #[inline(always)]
    pub fn all(&self) -> GridSlice<'_> {
        GridSlice { notation: self.notation, values: &self.values, pencilmarks: &self.pencilmarks }
    }

    /// Adds a grid, which must have the notation's size. If the notation has pencilmarks and the
    /// grid has none, each of its blank cells allows every digit.
    #[inline]
    pub fn push(&mut self, grid: GridRef) {
        assert_eq!(grid.values.len(), self.notation.cells(), "grids of one size stand together");
        self.values.extend_from_slice(grid.values);
        if self.notation.has_pencilmarks {
            self.pencilmarks.push(std::array::from_fn(|cell| grid.allowed(cell)));
        }
    }

    /// Adds grids without pencilmarks by having `fill` write `count` values in place. If `fill`
    /// returns false, nothing is added. Returns what `fill` returned.
    #[inline(always)]
    pub fn push_with(&mut self, count: usize, fill: impl FnOnce(&mut [u8]) -> bool) -> bool {
        let start = self.values.len();
        self.values.resize(start + count, 0);
        let is_filled = fill(&mut self.values[start..][..count]);
        if !is_filled {
            self.values.truncate(start);
        }
        is_filled
    }

    /// Removes the last grid.
    pub fn pop(&mut self) {
        self.values.truncate(self.values.len() - self.notation.cells());
        self.pencilmarks.pop();
    }

    /// Replaces the values of the grid at `index`.
    #[inline(always)]
    pub fn set(&mut self, index: usize, values: &[u8]) {
        self.values[index * values.len()..][..values.len()].copy_from_slice(values);
    }

    /// Prefetches the grid at `index`, if there is one, ahead of a call of [`Grids::set`].
    #[inline(always)]
    pub fn prefetch(&self, index: usize, cells: usize) {
        crate::prefetch::prefetch(&self.values, index * cells);
    }
}

impl<'a> GridSlice<'a> {
    #[inline(always)]
    pub fn notation(self) -> Notation {
        self.notation
    }

    /// The values of all grids, end to end.
    pub fn values(self) -> &'a [u8] {
        self.values
    }

    pub fn len(self) -> usize {
        self.values.len() / self.notation.cells()
    }

    /// Returns the grids as [`Puzzle`]s, if their notation is the classic one.
    #[inline(always)]
    pub fn as_puzzles(self) -> Option<&'a [Puzzle]> {
        (self.notation == Notation::CLASSIC).then(|| Puzzle::cast(self.values))
    }

    #[inline(always)]
    pub fn get(self, index: usize) -> GridRef<'a> {
        let cells = self.notation.cells();
        let grid = GridRef::new(self.notation, &self.values[index * cells..][..cells]);
        GridRef { pencilmarks: self.pencilmarks.get(index), ..grid }
    }

    #[inline(always)]
    pub fn iter(self) -> impl ExactSizeIterator<Item = GridRef<'a>> + Clone {
        (0..self.len()).map(
            #[inline(always)]
            move |index| self.get(index),
        )
    }

    pub fn slice(self, range: Range<usize>) -> GridSlice<'a> {
        let cells = self.notation.cells();
        let values = &self.values[range.start * cells..range.end * cells];
        GridSlice { values, pencilmarks: self.pencilmarks.get(range).unwrap_or_default(), ..self }
    }

    /// The grids, `size` at a time.
    pub fn chunks(self, size: usize) -> impl Iterator<Item = GridSlice<'a>> {
        let count = self.len();
        (0..count).step_by(size).map(move |start| self.slice(start..count.min(start + size)))
    }

    pub fn to_grids(self) -> Grids {
        let GridSlice { notation, values, pencilmarks } = self;
        Grids { notation, values: values.to_vec(), pencilmarks: pencilmarks.to_vec() }
    }
}

impl<'a> From<&'a [Puzzle]> for GridSlice<'a> {
    #[inline(always)]
    fn from(puzzles: &'a [Puzzle]) -> GridSlice<'a> {
        let values = Puzzle::values_of(puzzles);
        GridSlice { notation: Notation::CLASSIC, values, pencilmarks: &[] }
    }
}
