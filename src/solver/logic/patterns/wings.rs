//! Wings: a pivot cell sees two pincers, one with the candidates x and z, the other with y and z.
//!
//! In an XY-wing the pivot has x and y, so one of the pincers holds z. In an XYZ-wing it has z as
//! well, so one of the three cells does. No cell that sees all that may hold z can hold it too.

use crate::grid::{Cell, Digit};
use crate::solver::logic::candidates::Candidates;
use crate::solver::logic::cells::Cells;
use crate::solver::logic::deduction::{Findings, Pattern};
use crate::solver::logic::set::Set;

/// Reports the wings whose pivot has `N` candidates: XY-wings for 2, and XYZ-wings for 3.
pub fn wings<const N: usize>(state: &Candidates, found: &mut Findings) {
    let bivalue = state.cells_with::<2>();
    for pivot in state.cells_with::<N>().iter() {
        let own = state.digits(pivot);
        let mut pincers = (bivalue & Cells::peers(pivot) & sharing::<N>(state, own)).iter();
        while let Some(a) = pincers.next() {
            for b in pincers.clone() {
                if let Some(z) = z_of(own, state.digits(a), state.digits(b)) {
                    report(state, z, pivot, [a, b], found);
                }
            }
        }
    }
}

/// The cells that share as many candidates with the pivot as a pincer does: all but one.
fn sharing<const N: usize>(state: &Candidates, pivot: Set<Digit>) -> Cells {
    let (mut once, mut twice) = (Cells::NONE, Cells::NONE);
    for &homes in pivot.iter().map(|digit| state.homes(digit)) {
        (once, twice) = (once | homes, twice | once & homes);
    }
    if N == 2 { once - twice } else { twice }
}

/// The digit z, if the three cells' candidates make a wing.
fn z_of(pivot: Set<Digit>, xz: Set<Digit>, yz: Set<Digit>) -> Option<Digit> {
    (xz & yz).only().filter(|&z| pivot | Set::of(z) == xz | yz)
}

fn report(state: &Candidates, z: Digit, pivot: Cell, [a, b]: [Cell; 2], found: &mut Findings) {
    let homes = *state.homes(z);
    let holders = [pivot, a, b].into_iter().filter(|&cell| homes.contains(cell));
    let excluded = holders.fold(homes, |seeing, holder| seeing & Cells::peers(holder));
    if !excluded.is_empty() {
        found.remove(Pattern::Wing { digit: z, pivot, pincers: [a, b] }, excluded, Set::of(z));
    }
}
