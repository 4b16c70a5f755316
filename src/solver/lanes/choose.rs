//! Choosing the cell to guess in, for all lanes at once.
//!
//! A good guess starts a long chain of deductions, whichever digit it tries. Cells with two or
//! three candidates come first. Among them the highest score wins, which adds up these points:
//!
//! ```text
//!      *  T  T | L  L  L | L  L  L      * is the cell, T the rest of its two triads,
//!      T  .  . |                        and L its row and column outside its box.
//!      T  .  . |
//!      --------+     +4  if the cell has only two candidates
//!      L             +2  for each open cell of the box
//!      L             +4  for each solved cell in T
//!      L             -4  for each unsolved digit that is locked into one of the two triads
//!      :             +2  for each triad of L that is wholly open
//!                    +1  for each fragile cell in L
//! ```
//!
//! A locked digit has already left the rest of its line, so placing it tells little. An open cell
//! is *fragile* if the loss of a digit is sure to have further effects: it has two candidates, or
//! it is the last open cell of the triad that crosses the line there.
//!
//! The terms and their weights come from counting rounds on sets of every difficulty.
//!
//! A score is a [`Counter`], a plane for each bit. The code names those planes by their worth in
//! points: `odd`, `two`, `four` and so on.

use super::bits::{Counter, add, any, count_three, is_greater};
use super::gates::{and_not_both, select};
use super::guess::{ChosenCell, write_guesses};
use super::node::band_and_stack;
use super::plane::{Plane, array, vectorized};
use super::planes::Planes;
use super::propagate::{BoxCounts, ByTriad, OF_COLUMNS, OF_ROWS};

/// The points that one box gives.
#[derive(Clone, Copy)]
struct BoxPoints<P> {
    /// The points for the box's open cells, which every cell of the box gets. Counted in twos.
    to_box: Counter<P, 4>,
    /// The points for each triad's solved cells and locked digits, which the triad's own cells get.
    /// Counted in fours.
    to_triad: ByTriad<Counter<P, 3>>,
    /// The points for each triad's open and fragile cells, which the other cells of its line get.
    to_line: ByTriad<Counter<P, 3>>,
}

/// Working space, kept between rounds so that it is not cleared for each.
pub struct Chooser<P> {
    points: [BoxPoints<P>; 9],
}

impl<P: Plane> Chooser<P> {
    pub fn new(none: P) -> Chooser<P> {
        let by_triad = [[[none; 3]; 3]; 2];
        Chooser {
            points: [BoxPoints { to_box: [none; 4], to_triad: by_triad, to_line: by_triad }; 9],
        }
    }

    /// Gives each of the `stalled` lanes its guess.
    #[inline(never)]
    pub fn choose_guesses(
        &mut self,
        planes: &mut Planes<P>,
        counts: &[BoxCounts<P>; 9],
        stalled: P,
    ) {
        vectorized!(stalled, {
            for block in 0..9 {
                self.points[block].compute(&counts[block]);
            }
            write_guesses(planes, self.find_leader(counts), stalled);
        })
    }

    /// Finds the highest-ranking cell in each lane. Ties go to the later box, and within a box to
    /// the later cell.
    ///
    /// The cells of a row triad share the points of their row and box. So the best of the three is
    /// found without those points, and only that cell is compared with the leader so far.
    #[inline(always)]
    fn find_leader(&self, counts: &[BoxCounts<P>; 9]) -> ChosenCell<P> {
        let none = self.points[0].to_box[0].none();
        let mut highest = [none; 8];
        let mut leader = ChosenCell { block: [none; 9], row: [none; 3], column: [none; 3] };
        for block in 0..9 {
            let (band, stack) = band_and_stack(block);
            let by_column: [_; 3] = array![column => self.line_points(stack, OF_COLUMNS, column)];
            let led: [P; 3] = array![row => {
                let best = best_of_triad(counts[block].more_than.as_chunks().0[row], by_column);
                let [odd, twos @ ..] = self.line_points(band, OF_ROWS, row);
                let [two, four, eight, sixteen, thirty_two] = add(twos, self.points[block].to_box);
                let by_row = [odd, two, four, eight, sixteen, thirty_two];
                let [points @ .., has_few] = best.rank;
                let score: Counter<P, 7> = add(by_row, points);
                let rank = array![bit => if bit < 7 { score[bit] } else { has_few }];
                let leads = best.is_open & !is_greater(highest, rank);
                highest = array![bit => select(leads, rank[bit], highest[bit])];
                leader.column = array![i => select(leads, best.column[i], leader.column[i])];
                leads
            }];
            leader.block[block] = note_last(&mut leader.row, led);
        }
        let mut later = none;
        for block in (0..9).rev() {
            (leader.block[block], later) =
                (leader.block[block] & !later, later | leader.block[block]);
        }
        leader
    }

    /// The points that a triad's cells get from that triad and from the rest of its line.
    #[inline(always)]
    fn line_points(&self, [own, a, b]: [usize; 3], kind: usize, line: usize) -> Counter<P, 5> {
        let [odd, two, four, eight] =
            add(self.points[a].to_line[kind][line], self.points[b].to_line[kind][line]);
        let [four, eight, sixteen] = add([four, eight], self.points[own].to_triad[kind][line]);
        [odd, two, four, eight, sixteen]
    }
}

impl<P: Plane> BoxPoints<P> {
    #[inline(always)]
    fn compute(&mut self, counts: &BoxCounts<P>) {
        let open: ByTriad<Counter<P, 2>> = array![kind => array![line => {
            count_three(array![i => counts.more_than[place_of(kind, line, i)][0]])
        }]];
        let [top, middle, bottom] = open[OF_ROWS];
        self.to_box = add::<P, 3, 2, 4>(add(top, middle), bottom);
        for kind in 0..2 {
            for line in 0..3 {
                let fragile = count_three(array![i => {
                    let [is_open, three_or_more, _] = counts.more_than[place_of(kind, line, i)];
                    let [_, crossed_by_several] = open[1 - kind][i];
                    and_not_both(is_open, three_or_more, crossed_by_several)
                }]);
                let (open, locked) = (open[kind][line], counts.locked[kind][line]);
                let [two, four] = add([fragile[1]], [open[0] & open[1]]);
                self.to_line[kind][line] = [fragile[0], two, four];
                // Solved digits are locked too, so the points are twice the solved cells less the
                // locked digits. Inverting a count takes it from three, which keeps them positive.
                let [two, four] = add([!locked[1]], [!open[0], !open[1]]);
                self.to_triad[kind][line] = [!locked[0], two, four];
            }
        }
    }
}

/// The place in its box of cell `i` of a triad.
#[inline(always)]
fn place_of(kind: usize, line: usize, i: usize) -> usize {
    if kind == OF_ROWS { 3 * line + i } else { 3 * i + line }
}

/// Records which of three rows took the lead last. In the lanes where any plane of `led` is set,
/// `noted` is changed to mark only the last such plane. Returns those lanes.
#[inline(always)]
fn note_last<P: Plane>(noted: &mut [P; 3], led: [P; 3]) -> P {
    let first = (noted[0] | led[0]) & !(led[1] | led[2]);
    let third = (noted[2] & !(led[0] | led[1])) | led[2];
    *noted = [first, !(first | third), third];
    any(led)
}

/// The best cell of a row triad.
struct Best<P> {
    /// The cell's own points plus those of its column. The top bit is set if the cell has at most
    /// three candidates, so that such cells outrank all others.
    rank: Counter<P, 7>,
    /// The cell's column within the box. One of the three planes is set in each lane.
    column: [P; 3],
    /// The lanes in which the triad has an open cell. In the others, the fields above are
    /// meaningless.
    is_open: P,
}

#[inline(always)]
fn best_of_triad<P: Plane>(more_than: [[P; 3]; 3], by_column: [Counter<P, 5>; 3]) -> Best<P> {
    let ranks: [Counter<P, 7>; 3] = array![column => {
        let [_, three_or_more, four_or_more] = more_than[column];
        let [odd, two, fours @ ..] = by_column[column];
        let [four, eight, sixteen, thirty_two] = add(fours, [!three_or_more]);
        [odd, two, four, eight, sixteen, thirty_two, !four_or_more]
    }];
    let (mut rank, mut is_open) = (ranks[0], more_than[0][0]);
    let [second, third] = array![i => {
        let (next, open) = (ranks[i + 1], more_than[i + 1][0]);
        let leads = and_not_both(open, is_open, is_greater(rank, next));
        rank = array![bit => select(leads, next[bit], rank[bit])];
        is_open |= open;
        leads
    }];
    Best { rank, column: [!(second | third), second & !third, third], is_open }
}
