//! The candidates in the form that suits techniques which go from cell to cell.

use super::area::Area;
use super::candidates::Candidates;
use super::set::Set;
use crate::grid::{Cell, Digit};

/// A grid's pencil marks (its candidates), by cell and by digit.
pub struct Pencil<'a> {
    pub state: &'a Candidates,
    digits: [Set<Digit>; 81],
    /// For each digit, the blank cells that may hold it.
    homes: [Area; 9],
    candidates: usize,
    pub blanks: Area,
    /// The cells with exactly two candidates.
    pub bivalue: Area,
    /// The cells with exactly three candidates.
    pub trivalue: Area,
}

impl<'a> Pencil<'a> {
    pub fn new(state: &'a Candidates) -> Pencil<'a> {
        let homes = std::array::from_fn(|index| state.homes(Digit::at(index)).area());
        let (digits, candidates) = (state.table(), homes.into_iter().map(Area::len).sum());
        let mut at_least = [Area::NONE; 4];
        for homes in homes {
            let [one, two, three, four] = at_least;
            at_least = [one | homes, two | one & homes, three | two & homes, four | three & homes];
        }
        let [blanks, two, three, four] = at_least;
        Pencil {
            state,
            digits,
            homes,
            candidates,
            blanks,
            bivalue: two - three,
            trivalue: three - four,
        }
    }

    pub fn digits(&self, cell: Cell) -> Set<Digit> {
        self.digits[cell.index()]
    }

    /// All digits that any of the cells may hold.
    pub fn digits_in(&self, cells: Area) -> Set<Digit> {
        cells.iter().fold(Set::EMPTY, |all, cell| all | self.digits(cell))
    }

    pub fn homes(&self, digit: Digit) -> Area {
        self.homes[digit.index()]
    }

    /// The cells that may hold any of the digits.
    pub fn homes_of(&self, digits: Set<Digit>) -> Area {
        digits.iter().fold(Area::NONE, |all, digit| all | self.homes(digit))
    }

    /// Returns the number of candidates in the whole grid.
    pub fn candidates(&self) -> usize {
        self.candidates
    }

    /// Finds a naked set of `size` cells: an imaginary cell whose candidates are `digits`, and
    /// `size - 1` cells of `others`. The set must remove a candidate from the rest of `others`.
    /// Returns the real cells and the digits of the first such set.
    pub fn naked_set(
        &self,
        digits: Set<Digit>,
        others: Area,
        size: usize,
    ) -> Option<(Area, Set<Digit>)> {
        let cells = Vec::from_iter(others.iter());
        Set::<usize>::from_bits((1 << cells.len()) - 1).subsets(size - 1).find_map(|chosen| {
            let set: Area = chosen.iter().map(|index| cells[index]).collect();
            let digits = digits | self.digits_in(set);
            let is_useful = !(self.homes_of(digits) & (others - set)).is_empty();
            (digits.len() == size && is_useful).then_some((set, digits))
        })
    }
}
