//! Finds two clues of a 9x9 puzzle that break the rules.

use super::{Cell, Digit, Puzzle, Unit};

/// A digit that appears twice in one row, column or box.
///
/// It prints as `5 appears twice in row 4 (r4c2, r4c8)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{digit} appears twice in {unit} ({}, {})", cells[0], cells[1])]
pub struct Clash {
    digit: Digit,
    unit: Unit,
    cells: [Cell; 2],
}

impl Clash {
    /// The digit that appears twice.
    pub fn digit(&self) -> Digit {
        self.digit
    }

    /// The two cells that hold it, in reading order.
    pub fn cells(&self) -> [Cell; 2] {
        self.cells
    }

    /// Returns the first clash, looking at the rows, then the columns, then the boxes.
    pub(super) fn first_in(puzzle: &Puzzle) -> Option<Clash> {
        // A unit's tally counts each digit in four bits of its own. Adding those up takes no
        // branch, and only a unit with a count above one has to be searched.
        const ONE_OF: [u64; 16] = {
            let (mut ones, mut digit) = ([0; 16], 1);
            while digit <= 9 {
                ones[digit] = 1 << (4 * digit);
                digit += 1;
            }
            ones
        };
        const ABOVE_ONE: u64 = 0xeeee_eeee_eeee_eeee;
        let (mut rows, mut columns, mut boxes) = ([0; 9], [0; 9], [0; 9]);
        for (row, values) in puzzle.values().as_chunks::<9>().0.iter().enumerate() {
            for (column, &value) in values.iter().enumerate() {
                let one = ONE_OF[usize::from(value & 15)];
                rows[row] += one;
                columns[column] += one;
                boxes[row / 3 * 3 + column / 3] += one;
            }
        }
        let first =
            |tallies: [u64; 9]| (0..9).find(|&unit| tallies[usize::from(unit)] & ABOVE_ONE != 0);
        let unit = first(rows).map(Unit::Row).or_else(|| first(columns).map(Unit::Column));
        Clash::find(puzzle, unit.or_else(|| first(boxes).map(Unit::Box))?)
    }

    /// Returns the first clash within `unit`.
    fn find(puzzle: &Puzzle, unit: Unit) -> Option<Clash> {
        let mut seen_in = [None; 9];
        unit.cells().into_iter().find_map(|cell| {
            let digit = puzzle.get(cell)?;
            let earlier = seen_in[digit.index()].replace(cell)?;
            Some(Clash { digit, unit, cells: [earlier, cell] })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clash_of_fives(cells: [usize; 2]) -> Option<String> {
        let mut puzzle = Puzzle::EMPTY;
        cells.into_iter().for_each(|cell| puzzle.set(Cell::at(cell), Digit::new(5)));
        puzzle.clash().map(|clash| clash.to_string())
    }

    #[test]
    fn clashing_clues_name_both_cells() {
        assert_eq!(clash_of_fives([28, 34]).unwrap(), "5 appears twice in row 4 (r4c2, r4c8)");
        assert_eq!(clash_of_fives([8, 80]).unwrap(), "5 appears twice in column 9 (r1c9, r9c9)");
        assert_eq!(clash_of_fives([33, 53]).unwrap(), "5 appears twice in box 6 (r4c7, r6c9)");
    }

    #[test]
    fn the_first_clash_is_the_one_that_a_search_of_every_unit_finds() {
        let mut puzzles = crate::testing::mixed_puzzles(9, 500);
        puzzles.push(Puzzle::from_values([9; 81]).unwrap());
        let searched = |puzzle| Unit::all().find_map(|unit| Clash::find(puzzle, unit));
        assert!(puzzles.iter().filter_map(searched).count() > 20);
        assert!(puzzles.iter().all(|puzzle| puzzle.clash() == searched(puzzle)));
    }

    #[test]
    fn cells_that_share_no_unit_do_not_clash() {
        assert_eq!(clash_of_fives([2, 12]), None);
    }
}
