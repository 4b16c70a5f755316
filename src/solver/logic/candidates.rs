//! The state of a puzzle that is being solved by logic.

use super::cells::Cells;
use super::deduction::Effect;
use super::outcome::Outcome;
use super::set::Set;
use crate::grid::{Cell, Digit, Puzzle, Solution};

/// The digits placed so far, and those that each blank cell may still hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidates {
    grid: Puzzle,
    blanks: Cells,
    /// For each digit, the blank cells that may hold it.
    homes: [Cells; 9],
}

impl Candidates {
    /// Gives each blank cell the digits that none of its peers holds as a clue.
    pub fn new(puzzle: &Puzzle) -> Candidates {
        let (mut blanks, mut homes) = (Cells::ALL, [Cells::ALL; 9]);
        for (cell, clue) in puzzle.clues() {
            blanks = blanks - Cells::of(cell);
            homes[clue.index()] = homes[clue.index()] - Cells::peers(cell);
        }
        homes.iter_mut().for_each(|homes| *homes = *homes & blanks);
        Candidates { grid: *puzzle, blanks, homes }
    }

    /// Makes a state that has these candidates and no placed digits, to search for patterns in.
    pub(super) fn of_homes(homes: [Cells; 9]) -> Candidates {
        let blanks = homes.iter().fold(Cells::NONE, |all, &cells| all | cells);
        Candidates { grid: Puzzle::EMPTY, blanks, homes }
    }

    /// The candidates of `cell`, from 1 up. A filled cell has none.
    pub fn of(&self, cell: Cell) -> impl Iterator<Item = Digit> + use<> {
        self.digits(cell).iter()
    }

    /// The candidates of every cell, in reading order.
    pub(crate) fn table(&self) -> [Set<Digit>; 81] {
        let mut table = [Set::EMPTY; 81];
        for digit in Digit::all() {
            for cell in self.homes(digit).iter() {
                table[cell.index()] = table[cell.index()] | Set::of(digit);
            }
        }
        table
    }

    pub(super) fn digits(&self, cell: Cell) -> Set<Digit> {
        Set::of_those(|digit| self.homes(digit).contains(cell))
    }

    pub(super) fn blanks(&self) -> &Cells {
        &self.blanks
    }

    /// The blank cells that may hold `digit`.
    pub(super) fn homes(&self, digit: Digit) -> &Cells {
        &self.homes[digit.index()]
    }

    /// Returns the cells that have exactly `COUNT` candidates.
    pub(super) fn cells_with<const COUNT: usize>(&self) -> Cells {
        let (mut more_than, mut too_many) = ([Cells::NONE; COUNT], Cells::NONE);
        for &homes in &self.homes {
            too_many = too_many | more_than[COUNT - 1] & homes;
            for count in (1..COUNT).rev() {
                more_than[count] = more_than[count] | more_than[count - 1] & homes;
            }
            more_than[0] = more_than[0] | homes;
        }
        more_than[COUNT - 1] - too_many
    }

    #[inline(always)]
    pub(super) fn apply(&mut self, effect: &Effect) {
        match *effect {
            Effect::Place(cell, digit) => self.place(cell, digit),
            Effect::Remove(cells, digits) => {
                digits.iter().for_each(|digit| self.remove(cells, digit))
            }
        }
    }

    /// Places the digit only if it is still a candidate of the cell, so that not even an invalid
    /// puzzle gains a duplicate digit in a unit.
    fn place(&mut self, cell: Cell, digit: Digit) {
        if self.homes(digit).contains(cell) {
            let filled = Cells::of(cell);
            self.grid.set(cell, Some(digit));
            self.blanks = self.blanks - filled;
            self.remove(Cells::peers(cell), digit);
            self.homes.iter_mut().for_each(|homes| *homes = *homes - filled);
        }
    }

    #[inline(always)]
    fn remove(&mut self, cells: Cells, digit: Digit) {
        self.homes[digit.index()] = self.homes[digit.index()] - cells;
    }

    /// Returns the outcome of the solve if it stops in this state.
    pub(super) fn outcome(&self) -> Outcome {
        if self.is_contradictory() {
            Outcome::Contradiction
        } else if self.blanks.is_empty() {
            Outcome::Solved(Solution::from_trusted(*self.grid.values()))
        } else {
            Outcome::Stuck(self.grid)
        }
    }

    /// Whether digits clash, a blank cell has no candidate, or a unit has no room for a digit.
    pub(super) fn is_contradictory(&self) -> bool {
        let mut room = self.homes;
        for (cell, digit) in self.grid.clues() {
            if !(room[digit.index()] & Cells::peers(cell)).is_empty() {
                return true;
            }
            room[digit.index()] = room[digit.index()] | Cells::of(cell);
        }
        room.iter().fold(Cells::ALL, |bare, &cells| bare - cells) != Cells::NONE
            || room.iter().any(|cells| cells.units() != Set::LINES | Set::BLOCKS)
    }
}
