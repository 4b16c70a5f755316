use super::{Cell, Digit, Puzzle, Unit};

/// A digit that stands twice in one row, column or box.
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
    /// The digit that stands twice.
    pub fn digit(&self) -> Digit {
        self.digit
    }

    /// The two cells that hold it, in reading order.
    pub fn cells(&self) -> [Cell; 2] {
        self.cells
    }

    pub(super) fn find(puzzle: &Puzzle, unit: Unit) -> Option<Clash> {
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
    fn cells_that_share_no_unit_do_not_clash() {
        assert_eq!(clash_of_fives([2, 12]), None);
    }
}
