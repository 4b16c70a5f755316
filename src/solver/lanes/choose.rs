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

use super::bits::{Counter, add, any, count_three};
use super::gates::{gate, select};
use super::guess::{ChosenCell, write_guesses};
use super::node::band_and_stack;
use super::plane::{Plane, array, vectorized};
use super::planes::Planes;
use super::propagate::MoreThan;

/// A score, and above it whether the cell has three candidates at most.
type Rank<P> = Counter<P, 6>;

/// The open cells in each of a box's three row triads, or column triads.
type TriadCounts<P> = [Counter<P, 2>; 3];

/// Working space, kept between rounds so that it is not cleared for each. Both are by box.
pub struct Scratch<P> {
    rows: [TriadCounts<P>; 9],
    columns: [TriadCounts<P>; 9],
}

impl<P: Plane> Scratch<P> {
    pub fn new(none: P) -> Scratch<P> {
        let counts = [[[none; 2]; 3]; 9];
        Scratch { rows: counts, columns: counts }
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
        write_guesses(planes, scratch.find_leader(more_than), stalled);
    })
}

impl<P: Plane> Scratch<P> {
    #[inline(always)]
    fn count_open_cells(&mut self, more_than: &MoreThan<P>) {
        for block in 0..9 {
            let open: [P; 9] = array![place => more_than[block][place][0]];
            self.rows[block] = array![row => count_three(array![i => open[3 * row + i]])];
            self.columns[block] = array![column => count_three(array![i => open[3 * i + column]])];
        }
    }

    /// The cell that ranks highest in each lane; of equals, the last in the last box.
    #[inline(always)]
    fn find_leader(&self, more_than: &MoreThan<P>) -> ChosenCell<P> {
        let none = more_than[0][0][0].none();
        let mut highest: Rank<P> = [none; 6];
        let mut leader = ChosenCell { block: [none; 9], row: [none; 3], column: [none; 3] };
        for block in 0..9 {
            let (band, stack) = band_and_stack(block);
            let (rows, columns) =
                (array![i => &self.rows[band[i]]], array![i => &self.columns[stack[i]]]);
            let by_column: [_; 3] = array![column => column_share(columns, column)];
            let led_by_row: [P; 3] = array![row => {
                let by_row = row_share(rows, row);
                let led: [P; 3] = array![column => {
                    let [open, three_or_more, four_or_more] = more_than[block][3 * row + column];
                    let rank = rank(add(by_row, by_column[column]), three_or_more, four_or_more);
                    keep_highest(&mut highest, rank, open)
                }];
                note_last(&mut leader.column, led)
            }];
            leader.block[block] = note_last(&mut leader.row, led_by_row);
        }
        let mut later = none;
        for block in (0..9).rev() {
            (leader.block[block], later) =
                (leader.block[block] & !later, later | leader.block[block]);
        }
        leader
    }
}

/// The part of the score that the cells of a row triad share: its row outside the box, twice the
/// box outside the triad, and the triad's own solved cells.
#[inline(always)]
fn row_share<P: Plane>([own, a, b]: [&TriadCounts<P>; 3], row: usize) -> Counter<P, 5> {
    let (solved, outside) = ([!own[row][0], !own[row][1]], add::<P, 2, 2, 3>(a[row], b[row]));
    let [odd, two, four, eight] = add(solved, outside);
    let beside: Counter<P, 3> = add(own[(row + 1) % 3], own[(row + 2) % 3]);
    let [two, four, eight, sixteen] = add([two, four, eight], beside);
    [odd, two, four, eight, sixteen]
}

/// The part that the cells of a column triad share: its column outside the box, and three times
/// its solved cells, which turns the `+2` that `row_share` gave them into `-1`.
#[inline(always)]
fn column_share<P: Plane>([own, a, b]: [&TriadCounts<P>; 3], column: usize) -> Counter<P, 4> {
    let (one, two) = (!own[column][0], !own[column][1]);
    let tripled = [one, one ^ two, two & !one, one & two];
    add::<P, 4, 3, 4>(tripled, add(a[column], b[column]))
}

/// Where any of three has `led`, makes the last that did the only one `noted`. Returns those lanes.
#[inline(always)]
fn note_last<P: Plane>(noted: &mut [P; 3], led: [P; 3]) -> P {
    let first = (noted[0] | led[0]) & !(led[1] | led[2]);
    let third = (noted[2] & !(led[0] | led[1])) | led[2];
    *noted = [first, !(first | third), third];
    any(led)
}

/// `peers` is from 4 to 28, so the 3 can be taken off the cells that don't earn it.
#[inline(always)]
fn rank<P: Plane>(peers: Counter<P, 5>, three_or_more: P, four_or_more: P) -> Rank<P> {
    let ([a, b, c, d, e], less) = (peers, three_or_more);
    let borrow = gate!(less, a, b => less & !(a & b));
    let last_borrow = gate!(borrow, c, d => borrow & !(c | d));
    let (b, d) = (gate!(b, less, a => b ^ (less & a)), gate!(d, borrow, c => d ^ (borrow & !c)));
    [a ^ less, b, c ^ borrow, d, e ^ last_borrow, !four_or_more]
}

/// In the `eligible` lanes, raises `highest` to `rank`. Returns those where `rank` was no lower.
#[inline(always)]
fn keep_highest<P: Plane>(highest: &mut Rank<P>, rank: Rank<P>, eligible: P) -> P {
    let mut lower = highest[0] & !rank[0];
    for bit in 1..6 {
        let (old, new) = (highest[bit], rank[bit]);
        lower = gate!(lower, old, new => lower ^ ((old ^ new) & (old ^ lower)));
    }
    let leads = eligible & !lower;
    *highest = array![bit => select(leads, rank[bit], highest[bit])];
    leads
}
