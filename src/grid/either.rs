//! Classic puzzles have types and an engine of their own. These let one piece of code serve both
//! them and the other grids.

use std::fmt;

use super::{Grid, Rules, Symbols};
use crate::grid::{Puzzle, Solution};

/// Something of a classic puzzle, or its like for any other grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Either<C, O> {
    Classic(C),
    Other(O),
}

pub type GridRef<'a> = Either<&'a Puzzle, &'a Grid>;
pub type OwnedGrid = Either<Puzzle, Grid>;

/// The puzzles of a batch, which are all of one kind.
pub type Puzzles<'a> = Either<&'a [Puzzle], &'a [Grid]>;

impl<C, O> Either<C, O> {
    #[inline(always)]
    pub fn map<D, P>(
        self,
        classic: impl FnOnce(C) -> D,
        other: impl FnOnce(O) -> P,
    ) -> Either<D, P> {
        match self {
            Either::Classic(it) => Either::Classic(classic(it)),
            Either::Other(it) => Either::Other(other(it)),
        }
    }

    #[inline(always)]
    pub fn either<T>(self, classic: impl FnOnce(C) -> T, other: impl FnOnce(O) -> T) -> T {
        match self {
            Either::Classic(it) => classic(it),
            Either::Other(it) => other(it),
        }
    }

    #[inline(always)]
    pub fn as_ref(&self) -> Either<&C, &O> {
        match self {
            Either::Classic(it) => Either::Classic(it),
            Either::Other(it) => Either::Other(it),
        }
    }

    #[inline(always)]
    pub fn as_mut(&mut self) -> Either<&mut C, &mut O> {
        match self {
            Either::Classic(it) => Either::Classic(it),
            Either::Other(it) => Either::Other(it),
        }
    }

    #[inline(always)]
    pub fn classic(self) -> Option<C> {
        self.either(Some, |_| None)
    }

    #[inline(always)]
    pub fn other(self) -> Option<O> {
        self.either(|_| None, Some)
    }
}

impl<C: IntoIterator, O: IntoIterator> Either<C, O> {
    /// The items of either list.
    #[inline(always)]
    pub fn items(self) -> impl Iterator<Item = Either<C::Item, O::Item>> {
        let mut items = self.map(C::into_iter, O::into_iter);
        std::iter::from_fn(
            #[inline(always)]
            move || match &mut items {
                Either::Classic(items) => items.next().map(Either::Classic),
                Either::Other(items) => items.next().map(Either::Other),
            },
        )
    }
}

impl<'a> GridRef<'a> {
    #[inline(always)]
    pub fn values(self) -> &'a [u8] {
        self.either(|it| &it.values()[..], Grid::values)
    }

    #[inline]
    pub fn clue_count(self) -> usize {
        self.either(Puzzle::clue_count, Grid::clue_count)
    }

    pub fn rules(self) -> Rules {
        self.either(|_| Rules::CLASSIC, Grid::rules)
    }

    pub fn symbols(self) -> Symbols {
        self.either(|_| Symbols::FromOne, Grid::symbols)
    }

    #[inline]
    pub fn owned(self) -> OwnedGrid {
        self.map(|it| *it, Grid::clone)
    }

    pub fn to_grid(self) -> Grid {
        self.either(|it| Grid::from(*it), Grid::clone)
    }

    /// Appends the grid as ASCII text.
    #[inline(always)]
    pub fn write_text(self, out: &mut Vec<u8>) {
        match self {
            Either::Classic(puzzle) => out.extend_from_slice(&puzzle.text()),
            Either::Other(grid) => grid.write_text(out),
        }
    }
}

impl<'a> Puzzles<'a> {
    pub fn len(self) -> usize {
        self.either(<[_]>::len, <[_]>::len)
    }

    pub fn slice(self, range: std::ops::Range<usize>) -> Puzzles<'a> {
        self.map(|it| &it[range.clone()], |it| &it[range.clone()])
    }

    /// The puzzles, so many at a time.
    pub fn groups(self, size: usize) -> impl Iterator<Item = Puzzles<'a>> {
        self.map(|it| it.chunks(size), |it| it.chunks(size)).items()
    }
}

impl<'a> From<&'a Puzzle> for GridRef<'a> {
    #[inline(always)]
    fn from(puzzle: &'a Puzzle) -> GridRef<'a> {
        Either::Classic(puzzle)
    }
}

impl<'a> From<&'a Solution> for GridRef<'a> {
    #[inline(always)]
    fn from(solution: &'a Solution) -> GridRef<'a> {
        Either::Classic(solution.as_puzzle())
    }
}

impl<'a> From<&'a Grid> for GridRef<'a> {
    #[inline(always)]
    fn from(grid: &'a Grid) -> GridRef<'a> {
        Either::Other(grid)
    }
}

impl<C: fmt::Display, O: fmt::Display> fmt::Display for Either<C, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Either::Classic(it) => it.fmt(f),
            Either::Other(it) => it.fmt(f),
        }
    }
}
