//! Makes a random solved grid of any size and variant.
//!
//! The engines are not used for this, because the grid that a seed produces must not change when
//! their search does. In a large grid, backtracking may never undo an early mistake, so this search
//! starts over after a fixed number of guesses.

use crate::executor::cancel::checkpoint;
use crate::grid::{Digits, Grid, Rules, Symbols, digits_in};
use crate::random::Rng;

pub struct Filler {
    rules: Rules,
    /// The cells of each unit.
    units: Vec<Vec<usize>>,
    /// The units of each cell.
    units_of: Vec<Vec<usize>>,
}

impl Filler {
    pub fn new(rules: Rules) -> Filler {
        Filler { rules, units: rules.unit_cells(), units_of: rules.units_of_cells() }
    }

    pub fn random_grid(&self, rng: &mut Rng) -> Grid {
        let shape = self.rules.shape;
        loop {
            checkpoint();
            let mut guesses = 2 * shape.cells();
            if let Some(full) =
                self.complete(vec![shape.all_digits(); shape.cells()], &mut guesses, rng)
            {
                let values = full.iter().map(|digits| digits.trailing_zeros() as u8 + 1).collect();
                return Grid::checked(self.rules, Symbols::FromOne, values)
                    .expect("every cell has a digit");
            }
        }
    }

    /// Completes `cells`, which holds each cell's candidates, by guessing in a cell that has the
    /// fewest. Returns `None` if there is no solution, or once its budget of `guesses` is spent.
    fn complete(
        &self,
        mut cells: Vec<Digits>,
        guesses: &mut usize,
        rng: &mut Rng,
    ) -> Option<Vec<Digits>> {
        loop {
            let open = (0..cells.len()).filter(|&cell| !cells[cell].is_power_of_two());
            let Some(cell) = open.min_by_key(|&cell| cells[cell].count_ones()) else {
                return Some(cells);
            };
            *guesses = guesses.checked_sub(1)?;
            let digit =
                1 << digits_in(cells[cell]).nth(rng.below(cells[cell].count_ones() as usize))?;
            let mut trial = cells.clone();
            let full = self
                .narrow(&mut trial, cell, digit)
                .and_then(|()| self.complete(trial, guesses, rng));
            if full.is_some() {
                return full;
            }
            self.narrow(&mut cells, cell, !digit)?;
        }
    }

    /// Reduces the candidates of `cell` to those in `kept`, and places the singles that follow.
    /// Returns `None` if that leads to a contradiction.
    fn narrow(&self, cells: &mut [Digits], cell: usize, kept: Digits) -> Option<()> {
        cells[cell] &= kept;
        let mut waiting = self.units_of[cell].clone();
        while let Some(unit) = waiting.pop() {
            let (mut once, mut twice, mut placed) = (0, 0, 0);
            for digits in self.units[unit].iter().map(|&cell| cells[cell]) {
                let single = if digits.is_power_of_two() { digits } else { 0 };
                if placed & single != 0 {
                    return None;
                }
                (once, twice, placed) = (once | digits, twice | once & digits, placed | single);
            }
            if once != self.rules.shape.all_digits() {
                return None;
            }
            for &cell in &self.units[unit] {
                let (before, hidden) = (cells[cell], cells[cell] & !twice);
                if !before.is_power_of_two() {
                    cells[cell] = if hidden != 0 { hidden } else { before & !placed };
                    if cells[cell] == 0 || hidden.count_ones() > 1 {
                        return None;
                    }
                }
                if cells[cell] == before {
                    continue;
                }
                for other in &self.units_of[cell] {
                    if !waiting.contains(other) {
                        waiting.push(*other);
                    }
                }
            }
        }
        Some(())
    }
}
