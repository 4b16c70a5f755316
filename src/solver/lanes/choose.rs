//! Choosing the cell to guess in, for all lanes at once.
//!
//! Cells with two or three candidates come first. Among them the highest score wins:
//!
//! ```text
//!      *  -1  -1 | +1  +1  +1 | +1  +1  +1      For the cell `*`, each open peer counts as
//!     -1  +2  +2 |                              shown, and having only two candidates
//!     -1  +2  +2 |                              counts 3.
//!     -----------+
//!     +1         |   (six cells down)
//! ```
//!
//! The weights come from counting guesses on sets of every difficulty. They favour a guess whose
//! effects spread into other lines than its own.

use super::bits::{Counter, add, count_three, lines_of};
use super::guess::{ChosenCell, write_guesses};
use super::plane::{Plane, array, vectorized};
use super::propagate::MoreThan;
use super::transpose::Planes;

/// A score, and above it whether the cell has three candidates at most.
type Rank<P> = Counter<P, 6>;

/// The open cells in each triad, by line and then by box along that line.
type TriadCounts<P> = [[Counter<P, 2>; 3]; 9];

/// Working space, kept between rounds so that it is not cleared for each.
#[derive(Clone, Copy)]
pub struct Scratch<P> {
    across: TriadCounts<P>,
    down: TriadCounts<P>,
    /// By box and place, the lanes in which that cell ranked highest so far when its turn came.
    led: [[P; 9]; 9],
}

impl<P: Plane> Scratch<P> {
    pub fn new(none: P) -> Scratch<P> {
        let counts = [[[none; 2]; 3]; 9];
        Scratch { across: counts, down: counts, led: [[none; 9]; 9] }
    }
}

/// Gives each of the `stalled` lanes its guess.
#[inline(never)]
pub fn choose_guesses<P: Plane>(
    planes: &mut Planes<P>,
    more_than: &MoreThan<P>,
    stalled: P,
    scratch: &mut Scratch<P>,
) {
    vectorized!(stalled, {
        scratch.count_open_cells(more_than);
        scratch.find_leaders(more_than);
        write_guesses(planes, scratch.last_leader(), stalled);
    })
}

impl<P: Plane> Scratch<P> {
    #[inline(always)]
    fn count_open_cells(&mut self, more_than: &MoreThan<P>) {
        for band in 0..3 {
            for stack in 0..3 {
                let open: [P; 9] = array![place => more_than[3 * band + stack][place][0]];
                for line in 0..3 {
                    self.across[3 * band + line][stack] =
                        count_three(array![i => open[3 * line + i]]);
                    self.down[3 * stack + line][band] =
                        count_three(array![i => open[3 * i + line]]);
                }
            }
        }
    }

    /// Visits the cells box by box, keeping each lane's highest rank.
    #[inline(always)]
    fn find_leaders(&mut self, more_than: &MoreThan<P>) {
        let mut highest: Rank<P> = [self.led[0][0].none(); 6];
        for block in 0..9 {
            let (band, stack) = (block / 3, block % 3);
            let by_column: [_; 3] = array![column => self.column_share(band, 3 * stack + column)];
            for row in 0..3 {
                let by_row = self.row_share(stack, 3 * band + row);
                for column in 0..3 {
                    let place = 3 * row + column;
                    let [open, three_or_more, four_or_more] = more_than[block][place];
                    let rank = rank(add(by_row, by_column[column]), three_or_more, four_or_more);
                    self.led[block][place] = keep_highest(&mut highest, rank, open);
                }
            }
        }
    }

    /// The part of the score that the cells of a row triad share: its row outside the box, twice
    /// the box outside the triad, and the triad's own solved cells.
    #[inline(always)]
    fn row_share(&self, stack: usize, row: usize) -> Counter<P, 5> {
        let [solved, outside] = solved_and_outside(&self.across[row], stack);
        let beside = |step: usize| self.across[row / 3 * 3 + (row + step) % 3][stack];
        let [one, two, four] = add(beside(1), beside(2));
        add::<P, 4, 4, 5>(add(solved, outside), [one.none(), one, two, four])
    }

    /// The part that the cells of a column triad share: its column outside the box, and three
    /// times its solved cells, which turns the `+2` that `row_share` gave them into `-1`.
    #[inline(always)]
    fn column_share(&self, band: usize, column: usize) -> Counter<P, 4> {
        let [[one, two, _], outside] = solved_and_outside(&self.down[column], band);
        add::<P, 4, 3, 4>(add([one, two], [one.none(), one, two]), outside)
    }

    /// The cell that led last in each lane.
    #[inline(always)]
    fn last_leader(&self) -> ChosenCell<P> {
        let none = self.led[0][0].none();
        let (mut blocks, mut places, mut decided) = ([none; 9], [none; 9], none);
        for block in (0..9).rev() {
            let before = decided;
            for place in (0..9).rev() {
                places[place] |= self.led[block][place] & !decided;
                decided |= self.led[block][place];
            }
            blocks[block] = decided & !before;
        }
        let [row, column] = lines_of(places);
        ChosenCell { block: blocks, row, column }
    }
}

/// The solved cells in a line's triad number `own`, and the open cells in its other two.
#[inline(always)]
fn solved_and_outside<P: Plane>(line: &[Counter<P, 2>; 3], own: usize) -> [Counter<P, 3>; 2] {
    let [one, two] = line[own];
    [[!one, !two, one.none()], add(line[(own + 1) % 3], line[(own + 2) % 3])]
}

/// `peers` is from 4 to 28, so the 3 can be taken off the cells that don't earn it.
#[inline(always)]
fn rank<P: Plane>(peers: Counter<P, 5>, three_or_more: P, four_or_more: P) -> Rank<P> {
    let none = three_or_more.none();
    let minus_three = [three_or_more, none, three_or_more, three_or_more, three_or_more];
    let [a, b, c, d, e] = add(peers, minus_three);
    [a, b, c, d, e, !four_or_more]
}

/// In the `eligible` lanes, raises `highest` to `rank`. Returns those where `rank` was no lower.
#[inline(always)]
fn keep_highest<P: Plane>(highest: &mut Rank<P>, rank: Rank<P>, eligible: P) -> P {
    let differs: Rank<P> = array![bit => rank[bit] ^ highest[bit]];
    let mut lower = eligible.none();
    for bit in 0..6 {
        lower = (differs[bit] & highest[bit]) | (!differs[bit] & lower);
    }
    let leads = eligible & !lower;
    *highest = array![bit => highest[bit] ^ (differs[bit] & leads)];
    leads
}
