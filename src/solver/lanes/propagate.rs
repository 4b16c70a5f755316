//! Constraint propagation in all lanes at once: locked candidates, hidden singles, naked singles.
//!
//! A sweep visits the nine boxes. Boxes see each other only through their triads, from which the
//! rules for rows and columns follow. A box's cells are worked out from its triads for the length
//! of a visit. The rules only ever remove candidates, so a node settles in the same state however
//! its sweeps are spread over rounds.

use super::bits::{any, any_both, at_most_one, lines_of, up_to_four};
use super::gates::{and_implies, and_neither, gate, or_both, or_differing};
use super::node::{COLUMNS, ROWS, band_and_stack};
use super::plane::{Plane, array, vectorized};
use super::planes::Planes;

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

impl<P: Plane> Findings<P> {
    #[inline(always)]
    fn none(any: P) -> Findings<P> {
        Findings { dead: any.none(), changed: any.none(), open: any.none() }
    }
}

/// By box and place, the lanes in which a cell has more than one, two and three candidates.
pub type MoreThan<P> = [[[P; 3]; 9]; 9];

/// A box's planes by place and digit.
pub type Cells<P> = [[P; 9]; 9];

/// Working space, kept between rounds so that it is not cleared for each.
pub struct Sweeper<P> {
    /// The candidates of the box that is being visited, by place and digit.
    pub cells: Cells<P>,
    /// By digit, the lanes in which it has one place at most in that box.
    one_place: [P; 9],
    /// By place, the lanes in which it has one digit at most.
    one_digit: [P; 9],
    /// By place, the lanes in which it is the only one for some digit.
    taken: [P; 9],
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
            taken: [none; 9],
            more_than: [[[none; 3]; 9]; 9],
            findings: Findings::none(none),
        }
    }

    /// Runs `sweeps` sweeps. Only the last one reports, since a contradiction does not go away.
    #[inline(always)]
    pub fn propagate(&mut self, planes: &mut Planes<P>, sweeps: usize) -> Findings<P> {
        for _ in 1..sweeps {
            self.sweep(planes);
        }
        self.sweep_and_report(planes);
        self.findings
    }

    /// With gates, placing both kinds of singles in one pass takes fewer steps. Without, it takes
    /// more, and more registers than there are.
    #[inline(never)]
    fn sweep(&mut self, planes: &mut Planes<P>) {
        vectorized!(planes[0][0], {
            // Nothing reads these, so the compiler drops the work of finding them.
            let mut unread = Findings::none(planes[0][0]);
            for block in 0..9 {
                self.lock_candidates(planes, block);
                if P::HAS_GATES {
                    self.find_singles();
                    self.place_singles(planes, block);
                } else {
                    self.place_hidden_singles::<false>(block, &mut unread);
                    self.place_naked_singles(planes, block, &mut unread);
                }
            }
        })
    }

    /// A dearer sweep by the same rules. It always places one kind of single after the other, so
    /// that those that clash show.
    #[inline(never)]
    fn sweep_and_report(&mut self, planes: &mut Planes<P>) {
        vectorized!(planes[0][0], {
            let mut findings = Findings::none(planes[0][0]);
            for block in 0..9 {
                self.lock_candidates(planes, block);
                self.place_hidden_singles::<true>(block, &mut findings);
                self.place_naked_singles(planes, block, &mut findings);
            }
            self.findings = findings;
        })
    }

    /// A digit keeps the rows and columns that the other boxes leave it, which gives the cells.
    #[inline(always)]
    fn lock_candidates(&mut self, planes: &Planes<P>, block: usize) {
        let (beside, above) = band_and_stack(block);
        for digit in 0..9 {
            let rows = supported_lines(array![i => triads(&planes[digit], ROWS, beside[i])]);
            let columns = supported_lines(array![i => triads(&planes[digit], COLUMNS, above[i])]);
            for place in 0..9 {
                self.cells[place][digit] = rows[place / 3] & columns[place % 3];
            }
            self.one_place[digit] = at_most_one([rows, columns]);
        }
    }

    /// Marks the places that are taken by a digit, and those that have one digit.
    #[inline(always)]
    fn find_singles(&mut self) {
        let one_place = self.one_place;
        for place in 0..9 {
            let cell = self.cells[place];
            self.taken[place] = any_both(cell, one_place);
            self.one_digit[place] = at_most_one(lines_of(cell));
        }
    }

    /// Places both kinds of singles in one pass, and brings the box's triads up to date. Two that
    /// clash are both left, for the last sweep to find.
    #[inline(always)]
    fn place_singles(&mut self, planes: &mut Planes<P>, block: usize) {
        for digit in 0..9 {
            let places: [P; 9] = array![place => self.cells[place][digit]];
            let naked = any_both(places, self.one_digit);
            let left = lines_of(array![place => {
                let free = and_implies(places[place], self.taken[place], self.one_place[digit]);
                and_implies(free, naked, self.one_digit[place])
            }]);
            for kind in 0..2 {
                for line in 0..3 {
                    planes[digit][[ROWS, COLUMNS][kind] + 3 * block + line] = left[kind][line];
                }
            }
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
            let taken = any_both(*cell, one_place);
            let cell = if P::HAS_GATES { cell } else { reread(cell) };
            *cell = array![digit => and_implies(cell[digit], taken, one_place[digit])];
            if !REPORT {
                self.one_digit[place] = at_most_one(lines_of(*cell));
                continue;
            }
            let [once, twice, thrice, four_times] = up_to_four(*cell);
            self.more_than[block][place] = [twice, thrice, four_times];
            self.one_digit[place] = !twice;
            findings.dead |= gate!(once, twice, taken => !once | (taken & twice));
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
        for digit in 0..9 {
            let all = lines_of(array![place => self.cells[place][digit]]);
            let naked = lines_of(array![place => self.cells[place][digit] & self.one_digit[place]]);
            for kind in 0..2 {
                let (all, naked) = (all[kind], naked[kind]);
                let left: [P; 3] =
                    array![i => and_neither(all[i], naked[(i + 1) % 3], naked[(i + 2) % 3])];
                findings.dead |= !any(left);
                for line in 0..3 {
                    let triad = &mut planes[digit][[ROWS, COLUMNS][kind] + 3 * block + line];
                    findings.changed = or_differing(findings.changed, *triad, left[line]);
                    *triad = left[line];
                }
            }
        }
    }
}

/// A box's three row triads or three column triads, among those from `start` on.
#[inline(always)]
fn triads<P: Plane>(layer: &[P], start: usize, block: usize) -> [P; 3] {
    layer[start..].as_chunks().0[block]
}

/// A line of a box stays possible if the two other boxes can share out the two other lines.
#[inline(always)]
fn supported_lines<P: Plane>([own, a, b]: [[P; 3]; 3]) -> [P; 3] {
    array![line => {
        let (next, last) = ((line + 1) % 3, (line + 2) % 3);
        own[line] & or_both(a[next] & b[last], a[last], b[next])
    }]
}

/// Makes the compiler read the planes again, as operands, rather than hold them in registers that
/// the nine planes common to all steps of a loop need more.
#[inline(always)]
fn reread<T>(planes: &mut T) -> &mut T {
    std::hint::black_box(&mut *planes);
    planes
}
