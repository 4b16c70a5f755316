//! Constraint propagation in all lanes at once: locked candidates, hidden singles, naked singles.
//!
//! A sweep visits the nine boxes. Boxes see each other only through their triads, from which the
//! rules for rows and columns follow. The rules only ever remove candidates, so a node settles in
//! the same state however its sweeps are spread over rounds.

use super::bits::{any, once_and_twice, two_of_three};
use super::plane::{Plane, array, vectorized};
use super::transpose::Planes;
use crate::grid::Unit;

/// For one digit in one box: which of its three rows, and of its three columns, may hold it.
#[derive(Clone, Copy)]
pub struct Triads<P> {
    pub rows: [P; 3],
    pub columns: [P; 3],
}

/// The triads by box and digit.
pub type AllTriads<P> = [[Triads<P>; 9]; 9];

/// What the last sweep of a round saw in each lane.
#[derive(Clone, Copy)]
pub struct Findings<P> {
    /// A cell has no candidate or needs two digits, or a box has no place for a digit or two.
    pub dead: P,
    /// A triad lost a digit, so another sweep may find more.
    pub changed: P,
    /// A cell had two candidates or more.
    pub open: P,
}

/// A box's cells lie among these, counted from its corner.
type BoxCells<P> = [[P; 9]; 21];

/// Where each of a box's nine places lies in [`BoxCells`].
const AT: [usize; 9] = [0, 1, 2, 9, 10, 11, 18, 19, 20];

/// Makes the compiler read the planes again, as operands, rather than hold them in registers that
/// the nine planes common to all steps of a loop need more.
#[inline(always)]
fn reread<T>(planes: &mut T) -> &mut T {
    std::hint::black_box(&mut *planes);
    planes
}

#[inline(always)]
fn cells_of<P>(planes: &mut Planes<P>, block: usize) -> &mut BoxCells<P> {
    let corner = Unit::Box(block as u8).cell(0).index();
    planes[corner..].first_chunk_mut().expect("a box lies within the grid")
}

/// Runs `sweeps` sweeps. Only the last one reports, since a contradiction does not go away.
#[inline(always)]
pub fn propagate<P: Plane>(
    planes: &mut Planes<P>,
    triads: &mut AllTriads<P>,
    sweeps: usize,
) -> Findings<P> {
    let mut findings = Findings::new(planes[0][0].none());
    start_round(planes, triads);
    for _ in 1..sweeps {
        sweep::<P, false>(planes, triads, &mut findings);
    }
    sweep::<P, true>(planes, triads, &mut findings);
    findings
}

/// Finds the triads. Placing each box's naked singles on the way lets the first sweep see new clues
/// and guesses from every box, not only from those that it has passed.
#[inline(never)]
fn start_round<P: Plane>(planes: &mut Planes<P>, triads: &mut AllTriads<P>) {
    vectorized!(planes[0][0], {
        let none = planes[0][0].none();
        for block in 0..9 {
            let cells = cells_of(planes, block);
            let mut one_digit = [none; 9];
            for row in 0..3 {
                for column in 0..3 {
                    one_digit[3 * row + column] = !once_and_twice(cells[9 * row + column]).1;
                }
            }
            let mut ignored = Findings::new(none);
            place_naked_singles(cells, one_digit, &mut triads[block], &mut ignored);
        }
    })
}

#[inline(never)]
fn sweep<P: Plane, const REPORT: bool>(
    planes: &mut Planes<P>,
    triads: &mut AllTriads<P>,
    report: &mut Findings<P>,
) {
    vectorized!(report.dead, {
        let mut findings = *report;
        for block in 0..9 {
            let cells = cells_of(planes, block);
            let one_place = lock_candidates(cells, triads, block, &mut findings);
            let one_digit = place_hidden_singles(cells, one_place, &mut findings);
            place_naked_singles(cells, one_digit, &mut triads[block], &mut findings);
        }
        if REPORT {
            *report = findings;
        }
    })
}

/// A digit keeps the rows and columns that the other boxes leave it.
/// Returns, by digit, the lanes in which it has one place left at most.
#[inline(always)]
fn lock_candidates<P: Plane>(
    cells: &mut BoxCells<P>,
    triads: &AllTriads<P>,
    block: usize,
    findings: &mut Findings<P>,
) -> [P; 9] {
    let band = block / 3 * 3;
    let beside = [&triads[band + (block + 1) % 3], &triads[band + (block + 2) % 3]];
    let above = [&triads[(block + 3) % 9], &triads[(block + 6) % 9]];
    let mut one_place = [findings.dead.none(); 9];
    for digit in 0..9 {
        let rows = supported_lines(beside[0][digit].rows, beside[1][digit].rows);
        let columns = supported_lines(above[0][digit].columns, above[1][digit].columns);
        let places: [P; 9] = array![p => cells[AT[p]][digit] & rows[p / 3] & columns[p % 3]];
        for place in 0..9 {
            cells[AT[place]][digit] = places[place];
        }
        let left = Triads::of(places);
        one_place[digit] = !(two_of_three(left.rows) | two_of_three(left.columns));
        findings.dead |= !any(left.rows);
    }
    one_place
}

/// A line of this box stays possible if the two other boxes can share out the two other lines.
#[inline(always)]
fn supported_lines<P: Plane>(a: [P; 3], b: [P; 3]) -> [P; 3] {
    array![i => (a[(i + 1) % 3] & b[(i + 2) % 3]) | (a[(i + 2) % 3] & b[(i + 1) % 3])]
}

/// The only place for a digit loses its other digits.
/// Returns, by place, the lanes in which it has one digit left at most.
#[inline(always)]
fn place_hidden_singles<P: Plane>(
    cells: &mut BoxCells<P>,
    one_place: [P; 9],
    findings: &mut Findings<P>,
) -> [P; 9] {
    let mut one_digit = [findings.dead.none(); 9];
    for row in 0..3 {
        for column in 0..3 {
            let (place, at) = (3 * row + column, 9 * row + column);
            let taken = any::<P, 9>(array![digit => cells[at][digit] & one_place[digit]]);
            let cell = &mut reread(cells)[at];
            *cell = array![digit => cell[digit] & (one_place[digit] | !taken)];
            let (once, twice) = once_and_twice(*cell);
            one_digit[place] = !twice;
            findings.dead |= !once | (taken & twice);
            findings.open |= twice;
        }
    }
    one_digit
}

/// The only digit of a place loses its other places. Brings the box's triads up to date.
#[inline(always)]
fn place_naked_singles<P: Plane>(
    cells: &mut BoxCells<P>,
    one_digit: [P; 9],
    triads: &mut [Triads<P>; 9],
    findings: &mut Findings<P>,
) {
    for digit in 0..9 {
        let (placed, twice) = once_and_twice(array![p => cells[AT[p]][digit] & one_digit[p]]);
        let cells = reread(cells);
        let places: [P; 9] = array![p => cells[AT[p]][digit] & (one_digit[p] | !placed)];
        for place in 0..9 {
            cells[AT[place]][digit] = places[place];
        }
        let left = Triads::of(places);
        findings.dead |= twice;
        findings.changed |= left.differ_from(triads[digit]);
        triads[digit] = left;
    }
}

impl<P: Plane> Findings<P> {
    #[inline(always)]
    fn new(none: P) -> Findings<P> {
        Findings { dead: none, changed: none, open: none }
    }
}

impl<P: Plane> Triads<P> {
    #[inline(always)]
    fn of(places: [P; 9]) -> Triads<P> {
        Triads {
            rows: array![r => places[3 * r] | places[3 * r + 1] | places[3 * r + 2]],
            columns: array![c => places[c] | places[c + 3] | places[c + 6]],
        }
    }

    #[inline(always)]
    fn differ_from(self, other: Triads<P>) -> P {
        any::<P, 3>(
            array![i => (self.rows[i] ^ other.rows[i]) | (self.columns[i] ^ other.columns[i])],
        )
    }
}
