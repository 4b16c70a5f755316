//! Constraint propagation in all lanes at once.
//!
//! A sweep visits the nine boxes, and applies four rules in each:
//!
//! - **Locked candidates.** A digit keeps only the rows and columns that the other boxes leave it.
//! - **Hidden singles.** The only place for a digit loses its other digits.
//! - **Naked singles.** The only digit of a place loses its other places.
//! - **Full triads.** A triad has three cells. Once three digits are locked into it, which is to
//!   say that their box has no other row (or column) for them, it loses its other digits.
//!
//! Boxes affect each other only through their triads, which is enough to enforce the rules for rows
//! and columns. A box's cells are computed from its triads at the start of a visit, and are not
//! kept afterwards. The rules only ever remove candidates, so a node settles in the same state
//! however its sweeps are spread over rounds.

use super::bits::{
    Counter, any, any_both, at_most_one, count_nine, lines_of, once_and_twice, up_to_four,
};
use super::gates::{and_neither, and_not_both, gate, or_both, or_differing, two_of};
use super::node::{COLUMNS, ROWS, band_and_stack};
use super::plane::{Plane, array, vectorized};
use super::planes::Planes;

/// What the last sweep of a round saw in each lane.
#[derive(Clone, Copy)]
pub struct Findings<P> {
    /// A cell has no candidate or needs two digits, a triad needs four, or a digit has no place.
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

/// What the last sweep of a round counted in one box, for choosing a guess.
#[derive(Clone, Copy)]
pub struct BoxCounts<P> {
    /// For each place, the lanes in which the cell has more than one, more than two and more than
    /// three candidates. The last two planes are meaningless in lanes where the first is not set.
    pub more_than: [[P; 3]; 9],
    /// How many digits are locked into each triad, the solved ones included.
    pub locked: ByTriad<Counter<P, 2>>,
}

/// A box's planes by place and digit.
pub type Cells<P> = [[P; 9]; 9];

/// A value for each of a box's six triads, indexed by `kind` ([`OF_ROWS`] or [`OF_COLUMNS`]) and
/// then by line.
pub type ByTriad<T> = [[T; 3]; 2];

/// The two kinds of triads.
pub const OF_ROWS: usize = 0;
pub const OF_COLUMNS: usize = 1;

/// The sweep that applies only the first two rules, in about half the time of all four.
const HIDDEN_SINGLES: u8 = 0;
/// The sweep that applies the first three rules.
const NAKED_SINGLES: u8 = 1;
/// The sweep that applies all four rules.
const FULL_TRIADS: u8 = 2;
/// The sweep that applies all four rules, and also records its [`Findings`] and [`BoxCounts`].
const REPORT: u8 = 3;

/// Working space, kept between rounds so that it is not cleared for each. All but the last two
/// fields describe the box that is being visited.
pub struct Sweeper<P> {
    /// The candidates that the triads allow, by place and digit.
    pub cells: Cells<P>,
    /// By digit, the lanes in which it has one place at most.
    one_place: [P; 9],
    /// By digit, the lanes in which it has several rows, and several columns.
    several_lines: [[P; 2]; 9],
    /// By digit, the lanes in which it is locked into each triad.
    locked: [ByTriad<P>; 9],
    /// By place, the lanes in which it has one digit at most.
    one_digit: [P; 9],
    /// By place, the lanes in which it holds no hidden single: no digit has it as its only place.
    free: [P; 9],
    /// The lanes in which three digits are locked into each triad.
    full: ByTriad<P>,
    /// By box, what the last sweep of a round counted.
    pub counts: [BoxCounts<P>; 9],
    findings: Findings<P>,
}

impl<P: Plane> Sweeper<P> {
    pub fn new(none: P) -> Sweeper<P> {
        Sweeper {
            cells: [[none; 9]; 9],
            one_place: [none; 9],
            several_lines: [[none; 2]; 9],
            locked: [[[none; 3]; 2]; 9],
            one_digit: [none; 9],
            free: [none; 9],
            full: [[none; 3]; 2],
            counts: [BoxCounts { more_than: [[none; 3]; 9], locked: [[[none; 2]; 3]; 2] }; 9],
            findings: Findings::none(none),
        }
    }

    /// Runs `sweeps` sweeps, in the order shown below. Alternating cheap sweeps with expensive ones
    /// finds nearly as much in far less time. Only the last sweep reports, which is enough because
    /// a contradiction never goes away.
    ///
    /// ```text
    /// 3:  naked   hidden  report
    /// 4:  hidden  full    hidden  report
    /// 5:  naked   hidden  full    hidden  report
    /// 6:  hidden  full    hidden  full    hidden  report
    /// ```
    #[inline(always)]
    pub fn propagate(&mut self, planes: &mut Planes<P>, sweeps: usize) -> Findings<P> {
        for done in 0..sweeps - 1 {
            if (sweeps - done).is_multiple_of(2) {
                self.sweep::<HIDDEN_SINGLES>(planes);
            } else if done == 0 {
                self.sweep::<NAKED_SINGLES>(planes);
            } else {
                self.sweep::<FULL_TRIADS>(planes);
            }
        }
        self.sweep::<REPORT>(planes);
        self.findings
    }

    /// Visits each box once. This is compiled separately for each kind of sweep, so the compiler
    /// drops the work whose results that kind does not use.
    #[inline(never)]
    fn sweep<const SWEEP: u8>(&mut self, planes: &mut Planes<P>) {
        vectorized!(planes[0][0], {
            let mut findings = Findings::none(planes[0][0]);
            for block in 0..9 {
                self.lock_candidates::<SWEEP>(planes, block);
                self.find_singles::<SWEEP>(block, &mut findings);
                if SWEEP >= FULL_TRIADS {
                    self.find_full_triads::<SWEEP>(block, &mut findings);
                }
                self.update_triads::<SWEEP>(planes, block, &mut findings);
            }
            if SWEEP == REPORT {
                self.findings = findings;
            }
        })
    }

    /// Works out the box's cells from the rows and columns that the other boxes leave each digit.
    #[inline(always)]
    fn lock_candidates<const SWEEP: u8>(&mut self, planes: &Planes<P>, block: usize) {
        let (beside, above) = band_and_stack(block);
        for digit in 0..9 {
            let rows = supported_lines(array![i => triads(&planes[digit], ROWS, beside[i])]);
            let columns = supported_lines(array![i => triads(&planes[digit], COLUMNS, above[i])]);
            for place in 0..9 {
                self.cells[place][digit] = rows[place / 3] & columns[place % 3];
            }
            let lines = [rows, columns];
            let several: [P; 2] =
                array![kind => two_of(lines[kind][0], lines[kind][1], lines[kind][2])];
            self.one_place[digit] = !(several[0] | several[1]);
            if SWEEP >= FULL_TRIADS {
                self.several_lines[digit] = several;
                self.locked[digit] =
                    array![kind => array![line => lines[kind][line] & !several[kind]]];
            }
        }
    }

    /// Fills in `free` and `one_digit`, which mark the box's hidden and naked singles.
    #[inline(always)]
    fn find_singles<const SWEEP: u8>(&mut self, block: usize, findings: &mut Findings<P>) {
        for place in 0..9 {
            let this = self.reread::<SWEEP>();
            let cell = this.cells[place];
            if SWEEP != REPORT {
                this.free[place] = !any_both(cell, this.one_place);
                if SWEEP >= NAKED_SINGLES {
                    this.one_digit[place] = at_most_one(lines_of(cell));
                }
                continue;
            }
            let (taken, taken_twice) =
                once_and_twice(array![digit => cell[digit] & this.one_place[digit]]);
            let [once, twice, thrice, four_times] = up_to_four(cell);
            let open = twice & !taken;
            this.counts[block].more_than[place] = [open, thrice, four_times];
            (this.free[place], this.one_digit[place]) = (!taken, !twice);
            findings.dead |= !once | taken_twice;
            findings.open |= open;
        }
    }

    /// Marks the triads into which three digits are locked.
    #[inline(always)]
    fn find_full_triads<const SWEEP: u8>(&mut self, block: usize, findings: &mut Findings<P>) {
        for kind in 0..2 {
            for line in 0..3 {
                let ([odd, two], too_many) =
                    count_nine(array![digit => self.locked[digit][kind][line]]);
                self.full[kind][line] = odd & two;
                if SWEEP == REPORT {
                    self.counts[block].locked[kind][line] = [odd, two];
                    findings.dead |= too_many;
                }
            }
        }
    }

    /// Removes each digit from the triads where the singles and the full triads rule it out.
    #[inline(always)]
    fn update_triads<const SWEEP: u8>(
        &mut self,
        planes: &mut Planes<P>,
        block: usize,
        findings: &mut Findings<P>,
    ) {
        for digit in 0..9 {
            let this = self.reread::<SWEEP>();
            let one_place = this.one_place[digit];
            let places: [P; 9] = array![place => {
                let (cell, free) = (this.cells[place][digit], this.free[place]);
                gate!(cell, free, one_place => cell & (free | one_place))
            }];
            let all = lines_of(places);
            let naked = lines_of(array![place => places[place] & this.one_digit[place]]);
            for kind in 0..2 {
                let (mut left, naked) = (all[kind], naked[kind]);
                if SWEEP >= NAKED_SINGLES {
                    left =
                        array![i => and_neither(left[i], naked[(i + 1) % 3], naked[(i + 2) % 3])];
                }
                if SWEEP >= FULL_TRIADS {
                    let is_loose = this.several_lines[digit][kind];
                    left = array![i => and_not_both(left[i], this.full[kind][i], is_loose)];
                }
                findings.dead |= !any(left);
                for line in 0..3 {
                    let triad = &mut planes[digit][[ROWS, COLUMNS][kind] + 3 * block + line];
                    findings.changed = or_differing(findings.changed, *triad, left[line]);
                    *triad = left[line];
                }
            }
        }
    }

    /// Makes the compiler read the fields from memory again in each iteration of a loop. Otherwise
    /// it would load them all before the loop and, with only 16 registers, spill them to the stack.
    #[inline(always)]
    fn reread<const SWEEP: u8>(&mut self) -> &mut Self {
        if SWEEP > HIDDEN_SINGLES && !P::HAS_GATES {
            std::hint::black_box(&mut *self);
        }
        self
    }
}

/// Returns a box's three row triads if `start` is [`ROWS`], or its column triads if it is
/// [`COLUMNS`].
#[inline(always)]
fn triads<P: Plane>(layer: &[P], start: usize, block: usize) -> [P; 3] {
    layer[start..].as_chunks().0[block]
}

/// Returns the lines of a box in which a digit is still possible, given its triads in that box
/// (`own`) and in the two others of the band or stack. A line stays possible only if those two
/// boxes can put the digit in the other two lines, one each.
#[inline(always)]
fn supported_lines<P: Plane>([own, a, b]: [[P; 3]; 3]) -> [P; 3] {
    array![line => {
        let (next, last) = ((line + 1) % 3, (line + 2) % 3);
        own[line] & or_both(a[next] & b[last], a[last], b[next])
    }]
}
