//! Chooses the cell to guess in, for all lanes at once. The open cell with the fewest candidates
//! wins. Ties go to the cell whose units have the most open cells, and then to the first.

use super::super::bits::{Counter, add, is_greater};
use super::super::gates::{or_both, select};
use super::super::plane::{Plane, array, vectorized};
use super::node::CELL_BITS;
use crate::grid::Rules;

/// Cells with more candidates than this all count as equally bad.
const FEW: usize = 4;
/// Enough bits to count the open cells of a unit, which has at most 25.
const UNIT_BITS: usize = 5;
/// Enough bits to add up the open cells of a cell's units, of which there are at most five.
const PEER_BITS: usize = 7;

pub struct Chooser<P> {
    side: usize,
    units: Vec<Vec<usize>>,
    /// For each cell, the numbers of its units.
    units_of: Vec<Vec<usize>>,
    /// For each cell, the lanes in which it has more than 1, more than 2, ... candidates.
    more_than: Vec<[P; FEW]>,
    /// For each unit, the number of its open cells.
    open_cells: Vec<Counter<P, UNIT_BITS>>,
}

impl<P: Plane> Chooser<P> {
    pub fn new(none: P, rules: Rules) -> Chooser<P> {
        let (units, cells) = (rules.unit_cells(), rules.shape.cells());
        Chooser {
            side: rules.shape.side(),
            more_than: vec![[none; FEW]; cells],
            open_cells: vec![[none; UNIT_BITS]; units.len()],
            units,
            units_of: rules.units_of_cells(),
        }
    }

    /// Returns the index of the chosen cell, in each lane that has an open cell.
    #[inline(never)]
    pub fn choose(&mut self, cells: &[P]) -> Counter<P, CELL_BITS> {
        vectorized!(cells[0], {
            self.count_candidates(cells);
            self.count_open_cells();
            self.best_cell()
        })
    }

    #[inline(always)]
    fn count_candidates(&mut self, cells: &[P]) {
        for (more_than, cell) in self.more_than.iter_mut().zip(cells.chunks_exact(self.side)) {
            let (mut any, mut counts) = (cell[0], [cell[0].none(); FEW]);
            for &digit in &cell[1..] {
                counts = array![rank => {
                    or_both(counts[rank], if rank == 0 { any } else { counts[rank - 1] }, digit)
                }];
                any |= digit;
            }
            *more_than = counts;
        }
    }

    #[inline(always)]
    fn count_open_cells(&mut self) {
        for (open_cells, unit) in self.open_cells.iter_mut().zip(&self.units) {
            let mut count = [open_cells[0].none(); UNIT_BITS];
            for &cell in unit {
                count = add(count, [self.more_than[cell][0]]);
            }
            *open_cells = count;
        }
    }

    #[inline(always)]
    fn best_cell(&self) -> Counter<P, CELL_BITS> {
        let none = self.more_than[0][0].none();
        let (mut best, mut chosen) = ([none; PEER_BITS + FEW], [none; CELL_BITS]);
        for (cell, units) in self.units_of.iter().enumerate() {
            let mut peers: Counter<P, PEER_BITS> =
                add(self.open_cells[units[0]], self.open_cells[units[1]]);
            for &unit in &units[2..] {
                peers = add(peers, self.open_cells[unit]);
            }
            let more_than = self.more_than[cell];
            // From the top bit down: whether the cell is open, whether it has at most 4, 3 and 2
            // candidates, and the open cells of its units.
            let merit: Counter<P, { PEER_BITS + FEW }> = array![bit => {
                match bit.checked_sub(PEER_BITS) {
                    None => peers[bit],
                    Some(rank) if rank == FEW - 1 => more_than[0],
                    Some(rank) => !more_than[rank + 1],
                }
            }];
            let is_better = is_greater(merit, best);
            best = array![bit => select(is_better, merit[bit], best[bit])];
            chosen = array![bit => select(is_better, none.filled(BITS[cell][bit]), chosen[bit])];
        }
        chosen
    }
}

/// `BITS[cell][bit]` is 0xff if that bit of the cell's index is set, and 0 if not.
static BITS: [[u8; CELL_BITS]; 625] = {
    let (mut bits, mut at) = ([[0; CELL_BITS]; 625], 0);
    while at < 625 * CELL_BITS {
        let (cell, bit) = (at / CELL_BITS, at % CELL_BITS);
        (bits[cell][bit], at) = ((cell >> bit & 1) as u8 * 0xff, at + 1);
    }
    bits
};
