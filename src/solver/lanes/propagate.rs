//! Constraint propagation in all lanes at once: locked candidates, hidden singles, naked singles.
//!
//! A sweep visits the nine boxes. Boxes see each other only through their triads, from which the
//! rules for rows and columns follow. A box's cells are worked out from its triads for the length
//! of a visit. The rules only ever remove candidates, so a node settles in the same state however
//! its sweeps are spread over rounds.

use super::bits::{any, two_of_three, two_three_and_four};
use super::node::{COLUMNS, ROWS};
use super::plane::{Plane, array, vectorized};
use super::transpose::Planes;

/// What the last sweep of a round saw in each lane.
#[derive(Clone, Copy)]
pub struct Findings<P> {
    /// A cell has no candidate or needs two digits, or a box has no place for a digit.
    pub dead: P,
    /// A triad lost a digit, so another sweep may find more.
    pub changed: P,
    /// A cell had two candidates or more.
    pub open: P,
}

/// By box and place, the lanes in which a cell has more than one, two and three candidates.
/// The last two hold only where the first does.
pub type MoreThan<P> = [[[P; 3]; 9]; 9];

/// For one digit in one box: which of its three rows, and of its three columns, may hold it.
#[derive(Clone, Copy)]
struct Triads<P> {
    rows: [P; 3],
    columns: [P; 3],
}

/// A box's candidates, by place and digit.
type BoxCells<P> = [[P; 9]; 9];

/// Makes the compiler read the planes again, as operands, rather than hold them in registers that
/// the nine planes common to all steps of a loop need more.
#[inline(always)]
fn reread<T>(planes: &mut T) -> &mut T {
    std::hint::black_box(&mut *planes);
    planes
}

/// Runs `sweeps` sweeps. Only the last one reports, since a contradiction does not go away.
#[inline(always)]
pub fn propagate<P: Plane>(
    planes: &mut Planes<P>,
    more_than: &mut MoreThan<P>,
    sweeps: usize,
) -> Findings<P> {
    let none = planes[0][0].none();
    let mut findings = Findings { dead: none, changed: none, open: none };
    for _ in 1..sweeps {
        sweep::<P, false>(planes, more_than, &mut findings);
    }
    sweep::<P, true>(planes, more_than, &mut findings);
    findings
}

#[inline(never)]
fn sweep<P: Plane, const REPORT: bool>(
    planes: &mut Planes<P>,
    more_than: &mut MoreThan<P>,
    report: &mut Findings<P>,
) {
    vectorized!(report.dead, {
        let mut findings = *report;
        let cells = &mut [[findings.dead; 9]; 9];
        for block in 0..9 {
            let one_place = lock_candidates(planes, block, cells);
            let counts = REPORT.then_some(&mut more_than[block]);
            let one_digit = place_hidden_singles(cells, one_place, counts, &mut findings);
            place_naked_singles(cells, one_digit, planes, block, &mut findings);
        }
        if REPORT {
            *report = findings;
        }
    })
}

/// A digit keeps the rows and columns that the other boxes leave it, which gives the box's cells.
/// Returns, by digit, the lanes in which it has one place left at most.
#[inline(always)]
fn lock_candidates<P: Plane>(planes: &Planes<P>, block: usize, cells: &mut BoxCells<P>) -> [P; 9] {
    let band = block / 3 * 3;
    let beside = [block, band + (block + 1) % 3, band + (block + 2) % 3];
    let above = [block, (block + 3) % 9, (block + 6) % 9];
    let mut one_place = [planes[0][0].none(); 9];
    for digit in 0..9 {
        let rows = supported_lines(array![i => lines(planes, ROWS, beside[i], digit)]);
        let columns = supported_lines(array![i => lines(planes, COLUMNS, above[i], digit)]);
        for place in 0..9 {
            cells[place][digit] = rows[place / 3] & columns[place % 3];
        }
        one_place[digit] = !(two_of_three(rows) | two_of_three(columns));
    }
    one_place
}

/// A box's three triads for a digit, among those from `start` on.
#[inline(always)]
fn lines<P: Plane>(planes: &Planes<P>, start: usize, block: usize, digit: usize) -> [P; 3] {
    array![line => planes[start + 3 * block + line][digit]]
}

/// A line of a box stays possible if the two other boxes can share out the two other lines.
#[inline(always)]
fn supported_lines<P: Plane>([own, a, b]: [[P; 3]; 3]) -> [P; 3] {
    array![i => own[i] & ((a[(i + 1) % 3] & b[(i + 2) % 3]) | (a[(i + 2) % 3] & b[(i + 1) % 3]))]
}

/// The only place for a digit loses its other digits.
/// Returns, by place, the lanes in which it has one digit left at most.
#[inline(always)]
fn place_hidden_singles<P: Plane>(
    cells: &mut BoxCells<P>,
    one_place: [P; 9],
    mut counts: Option<&mut [[P; 3]; 9]>,
    findings: &mut Findings<P>,
) -> [P; 9] {
    let mut one_digit = [findings.dead.none(); 9];
    for place in 0..9 {
        let taken = any::<P, 9>(array![digit => cells[place][digit] & one_place[digit]]);
        let cell = &mut reread(cells)[place];
        *cell = array![digit => cell[digit] & (one_place[digit] | !taken)];
        let twice = match &mut counts {
            Some(counts) => {
                counts[place] = two_three_and_four(*cell);
                counts[place][0]
            }
            None => Triads::of(*cell).has_two_places(),
        };
        one_digit[place] = !twice;
        findings.dead |= !any(*cell) | (taken & twice);
        findings.open |= twice;
    }
    one_digit
}

/// The only digit of a place loses its other places. Brings the box's triads up to date.
#[inline(always)]
fn place_naked_singles<P: Plane>(
    cells: &mut BoxCells<P>,
    one_digit: [P; 9],
    planes: &mut Planes<P>,
    block: usize,
    findings: &mut Findings<P>,
) {
    for digit in 0..9 {
        let all = Triads::of(array![place => cells[place][digit]]);
        let naked = Triads::of(array![place => cells[place][digit] & one_digit[place]]);
        for (start, all, naked) in
            [(ROWS, all.rows, naked.rows), (COLUMNS, all.columns, naked.columns)]
        {
            let left: [P; 3] = array![i => all[i] & !(naked[(i + 1) % 3] | naked[(i + 2) % 3])];
            findings.dead |= !any(left);
            for line in 0..3 {
                let triad = &mut planes[start + 3 * block + line][digit];
                findings.changed |= *triad ^ left[line];
                *triad = left[line];
            }
        }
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
    fn has_two_places(self) -> P {
        two_of_three(self.rows) | two_of_three(self.columns)
    }
}
