//! Fish: the X-wing on two lines, the swordfish on three and the jellyfish on four.

use super::table::{Lines, Table, digit_and_lines};
use crate::grid::Unit;
use crate::solver::logic::candidates::Candidates;
use crate::solver::logic::cells::Cells;
use crate::solver::logic::deduction::{Findings, Pattern};
use crate::solver::logic::set::Set;

/// Where a digit of `N` parallel lines fits only `N` crossing lines, the rest of the crossing
/// lines cannot hold it.
pub fn fish<const N: usize>(state: &Candidates, found: &mut Findings) {
    Table::of_lines(state).for_each_group::<N>(|group| {
        let (digit, lines, crossing) = digit_and_lines(group.slot);
        let (bases, covers) = (chosen(lines, group.items), chosen(crossing, group.options));
        let excluded = cells_of(covers) - cells_of(bases);
        found.remove(Pattern::Fish { digit, bases, covers }, excluded, Set::of(digit));
    });
}

/// Returns the rows, or the columns, that have these numbers.
fn chosen(lines: Lines, numbers: Set<usize>) -> Set<Unit> {
    numbers.iter().map(|number| lines.nth(number)).collect()
}

fn cells_of(units: Set<Unit>) -> Cells {
    units.iter().fold(Cells::NONE, |cells, unit| cells | Cells::unit(unit))
}
