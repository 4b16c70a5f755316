//! Constraint propagation in all lanes at once: locked candidates, hidden singles, naked singles.
//!
//! A sweep visits the nine boxes. Boxes see each other only through their triads, from which the
//! rules for rows and columns follow. A box's cells are worked out from its triads for the length
//! of a visit. The rules only ever remove candidates, so a node settles in the same state however
//! its sweeps are spread over rounds.

use super::bits::{any, lines_of, two_of_three, two_three_and_four};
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
pub type MoreThan<P> = [[[P; 3]; 9]; 9];

/// Working space, kept between rounds so that it is not cleared for each.
pub struct Sweeper<P> {
    /// The candidates of the box that is being visited, by place and digit.
    cells: [[P; 9]; 9],
    /// By digit, the lanes in which it has one place at most in that box.
    one_place: [P; 9],
    /// By place, the lanes in which it has one digit at most.
    one_digit: [P; 9],
    /// As the last sweep of a round left it.
    pub more_than: MoreThan<P>,
    findings: Findings<P>,
}

impl<P: Plane> Sweeper<P> {
    pub fn new(none: P) -> Sweeper<P> {
        Sweeper {
            cells: [[none; 9]; 9],
            one_place: [none; 9],
            one_digit: [none; 9],
            more_than: [[[none; 3]; 9]; 9],
            findings: Findings { dead: none, changed: none, open: none },
        }
    }

    /// Runs `sweeps` sweeps. Only the last one reports, since a contradiction does not go away.
    #[inline(always)]
    pub fn propagate(&mut self, planes: &mut Planes<P>, sweeps: usize) -> Findings<P> {
        for _ in 1..sweeps {
            self.sweep::<false>(planes);
        }
        self.sweep::<true>(planes);
        self.findings
    }

    #[inline(never)]
    fn sweep<const REPORT: bool>(&mut self, planes: &mut Planes<P>) {
        vectorized!(planes[0][0], {
            let none = planes[0][0].none();
            let mut findings = Findings { dead: none, changed: none, open: none };
            for block in 0..9 {
                self.lock_candidates(planes, block);
                self.place_hidden_singles::<REPORT>(block, &mut findings);
                self.place_naked_singles(planes, block, &mut findings);
            }
            if REPORT {
                self.findings = findings;
            }
        })
    }

    /// A digit keeps the rows and columns that the other boxes leave it, which gives the cells.
    #[inline(always)]
    fn lock_candidates(&mut self, planes: &Planes<P>, block: usize) {
        let band = block / 3 * 3;
        let beside = [block, band + (block + 1) % 3, band + (block + 2) % 3];
        let above = [block, (block + 3) % 9, (block + 6) % 9];
        let beside: [_; 3] = array![i => &planes[ROWS..][..27].as_chunks().0[beside[i]]];
        let above: [_; 3] = array![i => &planes[COLUMNS..][..27].as_chunks().0[above[i]]];
        for digit in 0..9 {
            let (rows, columns) = (supported_lines(beside, digit), supported_lines(above, digit));
            for place in 0..9 {
                self.cells[place][digit] = rows[place / 3] & columns[place % 3];
            }
            self.one_place[digit] = !(two_of_three(rows) | two_of_three(columns));
        }
    }

    /// The only place for a digit loses its other digits.
    #[inline(always)]
    fn place_hidden_singles<const REPORT: bool>(
        &mut self,
        block: usize,
        findings: &mut Findings<P>,
    ) {
        let one_place = self.one_place;
        for place in 0..9 {
            let cell = &mut self.cells[place];
            let taken = any::<P, 9>(array![digit => cell[digit] & one_place[digit]]);
            let cell = reread(cell);
            *cell = array![digit => cell[digit] & (one_place[digit] | !taken)];
            let twice = if REPORT {
                self.more_than[block][place] = two_three_and_four(*cell);
                self.more_than[block][place][0]
            } else {
                let [rows, columns] = lines_of(*cell);
                two_of_three(rows) | two_of_three(columns)
            };
            self.one_digit[place] = !twice;
            findings.dead |= !any(*cell) | (taken & twice);
            findings.open |= twice;
        }
    }

    /// The only digit of a place loses its other places. Brings the box's triads up to date.
    #[inline(always)]
    fn place_naked_singles(
        &mut self,
        planes: &mut Planes<P>,
        block: usize,
        findings: &mut Findings<P>,
    ) {
        let (rows, columns) = planes.split_at_mut(COLUMNS);
        let own: [&mut BoxTriads<P>; 2] =
            [&mut rows.as_chunks_mut().0[block], &mut columns.as_chunks_mut().0[block]];
        for digit in 0..9 {
            let all = lines_of(array![place => self.cells[place][digit]]);
            let naked = lines_of(array![place => self.cells[place][digit] & self.one_digit[place]]);
            for kind in 0..2 {
                let (all, naked) = (all[kind], naked[kind]);
                let left: [P; 3] = array![i => all[i] & !(naked[(i + 1) % 3] | naked[(i + 2) % 3])];
                findings.dead |= !any(left);
                for line in 0..3 {
                    findings.changed |= own[kind][line][digit] ^ left[line];
                    own[kind][line][digit] = left[line];
                }
            }
        }
    }
}

/// A box's three row triads or three column triads, by line and digit.
type BoxTriads<P> = [[P; 9]; 3];

/// A line of a box stays possible if the two other boxes can share out the two other lines.
#[inline(always)]
fn supported_lines<P: Plane>([own, a, b]: [&BoxTriads<P>; 3], digit: usize) -> [P; 3] {
    array![line => {
        let (next, last) = ((line + 1) % 3, (line + 2) % 3);
        own[line][digit] & ((a[next][digit] & b[last][digit]) | (a[last][digit] & b[next][digit]))
    }]
}

/// Makes the compiler read the planes again, as operands, rather than hold them in registers that
/// the nine planes common to all steps of a loop need more.
#[inline(always)]
fn reread<T>(planes: &mut T) -> &mut T {
    std::hint::black_box(&mut *planes);
    planes
}
