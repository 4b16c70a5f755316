//! Constraint propagation for grids of any size, in all lanes at once.
//!
//! A *chute* is a band or a stack: `M` lines that cross `M` boxes. A *segment* is the `K` cells
//! that one of those lines shares with one of those boxes. For each digit, a sweep tracks whether a
//! segment *may* hold it and whether it *must*.
//!
//! ```text
//!            box 0     box 1
//! line 0   | a a a  |  b b b |      A digit lies in exactly one segment of each line, and of
//! line 1   | c c c  |  d d d |      each box. A segment holds exactly K digits.
//! ```
//!
//! These rules find all singles and locked candidates, and the subsets that fill a segment.

use super::super::gates::{and_implies, and_not_both, any_of, gate, or_both, or_differing, two_of};
use super::super::plane::{Plane, array, vectorized};
use crate::grid::{Rules, Shape};

const SWEEPS_PER_ROUND: usize = 3;

/// What the sweeps of a round found in each lane.
///
/// A lane with no open cell is either dead or solved, because the sweep has checked every unit.
#[derive(Clone, Copy)]
pub struct Findings<P> {
    /// The lane has a contradiction.
    pub dead: P,
    /// The lane lost a candidate in the last sweep.
    pub changed: P,
    /// The lane had an open cell in the last sweep.
    pub open: P,
}

pub struct Sweeper<P> {
    shape: Shape,
    /// The cells of the variant's units.
    extra_units: Vec<Vec<usize>>,
    /// Scratch space for the current chute, with an entry for each digit of each segment.
    segments: Vec<Holds<P>>,
}

/// What is known about one digit in one segment.
#[derive(Clone, Copy)]
struct Holds<P> {
    /// The lanes in which the segment may hold the digit.
    may: P,
    /// The lanes in which the segment must hold the digit.
    must: P,
    /// The lanes in which the digit is the only candidate of one of the segment's cells.
    placed: P,
}

/// The position of a chute: the index of its first cell, and the strides to the next line
/// (`across`) and to the next cell of a line (`along`).
#[derive(Clone, Copy)]
struct Chute {
    first: usize,
    across: usize,
    along: usize,
}

impl<P: Plane> Sweeper<P> {
    pub fn new(none: P, rules: Rules) -> Sweeper<P> {
        let shape = rules.shape;
        let holds = Holds { may: none, must: none, placed: none };
        Sweeper {
            shape,
            extra_units: rules.unit_cells().split_off(3 * shape.side()),
            segments: vec![holds; shape.rows().max(shape.columns()).pow(2) * shape.side()],
        }
    }

    /// Runs the sweeps of one round. `cells` has a plane for each digit of each cell.
    #[inline(always)]
    pub fn propagate(&mut self, cells: &mut [P]) -> Findings<P> {
        let none = cells[0].none();
        let mut found = Findings { dead: none, changed: none, open: none };
        for _ in 0..SWEEPS_PER_ROUND {
            (found.changed, found.open) = (none, none);
            self.sweep(cells, &mut found);
            if (found.changed & found.open & !found.dead).count() == 0 {
                break;
            }
        }
        found
    }

    /// Visits every chute, and then the variant's units. Bands and stacks alternate, so that each
    /// builds on what the previous one found.
    fn sweep(&mut self, cells: &mut [P], found: &mut Findings<P>) {
        let (side, rows, columns) = (self.shape.side(), self.shape.rows(), self.shape.columns());
        for number in 0..rows.max(columns) {
            if number < columns {
                let band = Chute { first: number * rows * side, across: side, along: 1 };
                sweep_for(rows, columns)(cells, band, &mut self.segments, found);
            }
            if number < rows {
                let stack = Chute { first: number * columns, across: 1, along: side };
                sweep_for(columns, rows)(cells, stack, &mut self.segments, found);
            }
        }
        self.extra_units.iter().for_each(|unit| sweep_unit(cells, unit, found));
    }
}

type Sweep<P> = fn(&mut [P], Chute, &mut [Holds<P>], &mut Findings<P>);

/// Returns the sweep for a chute of these dimensions. This is the only code that is compiled
/// separately for each shape.
fn sweep_for<P: Plane>(lines: usize, segment_cells: usize) -> Sweep<P> {
    match (lines, segment_cells) {
        (2, 2) => sweep_chute::<P, 2, 2>,
        (2, 3) => sweep_chute::<P, 2, 3>,
        (2, 4) => sweep_chute::<P, 2, 4>,
        (3, 2) => sweep_chute::<P, 3, 2>,
        (3, 3) => sweep_chute::<P, 3, 3>,
        (3, 4) => sweep_chute::<P, 3, 4>,
        (4, 2) => sweep_chute::<P, 4, 2>,
        (4, 3) => sweep_chute::<P, 4, 3>,
        (4, 4) => sweep_chute::<P, 4, 4>,
        (5, 5) => sweep_chute::<P, 5, 5>,
        _ => unreachable!("no other shape can be made"),
    }
}

fn sweep_chute<P: Plane, const M: usize, const K: usize>(
    cells: &mut [P],
    chute: Chute,
    segments: &mut [Holds<P>],
    findings: &mut Findings<P>,
) {
    vectorized!(findings.dead, {
        let (digits, mut found) = (M * K, *findings);
        let segments = &mut segments[..M * M * digits];
        let mut open = [[[found.dead; K]; M]; M];
        for (index, holds) in segments.chunks_exact_mut(digits).enumerate() {
            let cells = chute.segment::<P, M, K>(cells, index);
            open[index / M][index % M] = read_segment(cells, holds, &mut found);
        }
        for digit in 0..digits {
            place_digit::<P, M>(&mut segments[digit..], digits, &mut found);
        }
        for (index, holds) in segments.chunks_exact_mut(digits).enumerate() {
            let cells = chute.segment::<P, M, K>(cells, index);
            write_segment(cells, holds, open[index / M][index % M], &mut found);
        }
        *findings = found;
    })
}

/// A cell's planes, one for each digit. They use `std::cell::Cell` because the borrow checker
/// cannot tell that the cells of a segment do not overlap.
type Cell<'a, P> = &'a [std::cell::Cell<P>];

impl Chute {
    /// Returns the cells of the segment at `index`, which is `M * line + block`.
    #[inline(always)]
    fn segment<P: Plane, const M: usize, const K: usize>(
        self,
        cells: &mut [P],
        index: usize,
    ) -> [Cell<'_, P>; K] {
        let cells = std::cell::Cell::from_mut(cells).as_slice_of_cells();
        let first = self.first + index / M * self.across + index % M * K * self.along;
        array![place => &cells[(first + place * self.along) * M * K..][..M * K]]
    }
}

/// Fills in `holds` from a segment's cells. Returns the lanes in which each of those cells is open.
#[inline(always)]
fn read_segment<P: Plane, const K: usize>(
    cells: [Cell<P>; K],
    holds: &mut [Holds<P>],
    found: &mut Findings<P>,
) -> [P; K] {
    let open: [P; K] = array![place => {
        let (once, twice) = once_and_twice(
            holds.len(),
            #[inline(always)]
            |digit| cells[place][digit].get(),
        );
        (found.dead, found.open) = (found.dead | !once, found.open | twice);
        twice
    }];
    let mut possible = Tally::<P, K>::new(found.dead);
    for digit in 0..holds.len() {
        let here: [P; K] = array![place => cells[place][digit].get()];
        let (mut may, mut placed) = (here[0], here[0] & !open[0]);
        for place in 1..K {
            (may, placed) = (may | here[place], or_unless(placed, here[place], open[place]));
        }
        (holds[digit].may, holds[digit].placed) = (may, placed);
        possible.add(may);
    }
    found.dead |= !possible.reached();
    for holds in holds {
        holds.must = or_unless(holds.placed, holds.may, possible.exceeded);
    }
    open
}

/// Applies the rule that a digit lies in exactly one segment of each line and of each box: to the
/// lines, to the boxes, and to the lines again. The digit's entries in `segments` are `step` apart.
#[inline(always)]
fn place_digit<P: Plane, const M: usize>(
    segments: &mut [Holds<P>],
    step: usize,
    found: &mut Findings<P>,
) {
    let mut may: [[P; M]; M] =
        array![line => array![block => segments[(M * line + block) * step].may]];
    let mut must: [[P; M]; M] =
        array![line => array![block => segments[(M * line + block) * step].must]];
    one_in_each(
        &mut may,
        &mut must,
        found,
        #[inline(always)]
        |line, block| (line, block),
    );
    one_in_each(
        &mut may,
        &mut must,
        found,
        #[inline(always)]
        |block, line| (line, block),
    );
    one_in_each(
        &mut may,
        &mut must,
        found,
        #[inline(always)]
        |line, block| (line, block),
    );
    for line in 0..M {
        for block in 0..M {
            let holds = &mut segments[(M * line + block) * step];
            (holds.may, holds.must) = (may[line][block], must[line][block]);
        }
    }
}

/// Applies the rule that a digit lies in exactly one segment of a unit, to all lines or to all
/// boxes. `at(unit, segment)` returns the line and the box of one of the unit's segments.
#[inline(always)]
fn one_in_each<P: Plane, const M: usize>(
    may: &mut [[P; M]; M],
    must: &mut [[P; M]; M],
    found: &mut Findings<P>,
    at: impl Fn(usize, usize) -> (usize, usize),
) {
    for unit in 0..M {
        let (somewhere, several) = once_and_twice(
            M,
            #[inline(always)]
            |segment| may[at(unit, segment).0][at(unit, segment).1],
        );
        let (taken, twice) = once_and_twice(
            M,
            #[inline(always)]
            |segment| must[at(unit, segment).0][at(unit, segment).1],
        );
        let dead = found.dead;
        found.dead = gate!(dead, somewhere, twice => dead | !somewhere | twice);
        for segment in 0..M {
            let (line, block) = at(unit, segment);
            let (may, must) = (&mut may[line][block], &mut must[line][block]);
            *may = and_implies(*may, taken, *must);
            *must = or_unless(*must, *may, several);
        }
    }
}

/// Removes from a segment's cells the candidates that `holds` now rules out.
#[inline(always)]
fn write_segment<P: Plane, const K: usize>(
    cells: [Cell<P>; K],
    holds: &mut [Holds<P>],
    open: [P; K],
    found: &mut Findings<P>,
) {
    let (mut needed, mut taken) = (Tally::<P, K>::new(found.dead), [found.dead.none(); K]);
    let mut hidden = [found.dead; 25];
    for digit in 0..holds.len() {
        let here: [P; K] = array![place => cells[place][digit].get()];
        hidden[digit] = holds[digit].must
            & !once_and_twice(
                K,
                #[inline(always)]
                |place| here[place],
            )
            .1;
        taken = array![place => or_both(taken[place], here[place], hidden[digit])];
        needed.add(holds[digit].must);
    }
    found.dead |= needed.exceeded;
    for digit in 0..holds.len() {
        let Holds { may, must, placed } = holds[digit];
        let allowed = and_implies(may, needed.reached(), must);
        for place in 0..K {
            let before = cells[place][digit].get();
            let after =
                and_implies(and_not_both(before, open[place], placed), taken[place], hidden[digit])
                    & allowed;
            found.changed = or_differing(found.changed, before, after);
            cells[place][digit].set(after);
        }
    }
}

/// Applies hidden and naked singles in one of a variant's units, such as a diagonal.
fn sweep_unit<P: Plane>(cells: &mut [P], unit: &[usize], findings: &mut Findings<P>) {
    vectorized!(findings.dead, {
        let (digits, mut found, none) = (unit.len().min(25), *findings, findings.dead.none());
        let [mut open, mut once, mut twice, mut placed] = [[none; 25]; 4];
        for place in 0..digits {
            let cell = &cells[unit[place] * digits..][..digits];
            open[place] = once_and_twice(
                digits,
                #[inline(always)]
                |digit| cell[digit],
            )
            .1;
            for digit in 0..digits {
                twice[digit] = or_both(twice[digit], once[digit], cell[digit]);
                once[digit] |= cell[digit];
                placed[digit] = or_unless(placed[digit], cell[digit], open[place]);
            }
        }
        for place in 0..digits {
            let cell = &mut cells[unit[place] * digits..][..digits];
            let mut taken = none;
            for digit in 0..digits {
                taken = or_unless(taken, cell[digit], twice[digit]);
            }
            for digit in 0..digits {
                let after = and_not_both(
                    and_not_both(cell[digit], open[place], placed[digit]),
                    taken,
                    twice[digit],
                );
                found.changed = or_differing(found.changed, cell[digit], after);
                cell[digit] = after;
            }
            found.dead |= !once[place];
        }
        *findings = found;
    })
}

/// Counts how many planes are set in each lane, up to "more than `K`".
struct Tally<P, const K: usize> {
    /// The lanes with more than 0, more than 1, and so on.
    more_than: [P; K],
    /// The lanes with more than `K`.
    exceeded: P,
}

impl<P: Plane, const K: usize> Tally<P, K> {
    #[inline(always)]
    fn new(any: P) -> Self {
        Tally { more_than: [any.none(); K], exceeded: any.none() }
    }

    #[inline(always)]
    fn add(&mut self, plane: P) {
        self.exceeded = or_both(self.exceeded, self.reached(), plane);
        for fewer in 1..K {
            let count = K - fewer;
            self.more_than[count] =
                or_both(self.more_than[count], self.more_than[count - 1], plane);
        }
        self.more_than[0] |= plane;
    }

    /// Returns the lanes with at least `K`.
    #[inline(always)]
    fn reached(&self) -> P {
        self.more_than[K - 1]
    }
}

/// The lanes that are set in at least one, and in at least two, of `count` planes.
#[inline(always)]
fn once_and_twice<P: Plane>(count: usize, plane: impl Fn(usize) -> P) -> (P, P) {
    let (mut once, mut twice) = (plane(0), plane(0).none());
    for pair in 0..(count - 1) / 2 {
        let (a, b) = (plane(2 * pair + 1), plane(2 * pair + 2));
        (once, twice) = (any_of(once, a, b), twice | two_of(once, a, b));
    }
    if count.is_multiple_of(2) {
        (once, twice) = (once | plane(count - 1), or_both(twice, once, plane(count - 1)));
    }
    (once, twice)
}

#[inline(always)]
fn or_unless<P: Plane>(a: P, b: P, c: P) -> P {
    gate!(a, b, c => a | (b & !c))
}
