//! Propagation, in all lanes at once.
//!
//! A *chute* is a band or a stack: `M` lines that cross `M` boxes. A *segment* is the `K` cells
//! that one of those lines shares with one of those boxes. It *may* hold a digit, or it *must*.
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

const SWEEPS_A_ROUND: usize = 3;

/// The lanes that have met a contradiction; and those that in the last sweep lost a candidate, and
/// had an open cell.
///
/// A lane with no open cell is dead or solved: its sweep has checked every unit.
#[derive(Clone, Copy)]
pub struct Findings<P> {
    pub dead: P,
    pub changed: P,
    pub open: P,
}

pub struct Sweeper<P> {
    shape: Shape,
    /// The cells of the variant's units.
    extra_units: Vec<Vec<usize>>,
    /// For each segment of the chute at hand, each digit.
    segments: Vec<Holds<P>>,
}

/// The lanes in which a segment may hold a digit, must hold it, and has it as a cell's only one.
#[derive(Clone, Copy)]
struct Holds<P> {
    may: P,
    must: P,
    placed: P,
}

/// Where a chute's cells lie: the first, and the steps to the next line and along a line.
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

    /// `cells` has a plane for each digit of each cell.
    #[inline(always)]
    pub fn propagate(&mut self, cells: &mut [P]) -> Findings<P> {
        let none = cells[0].none();
        let mut found = Findings { dead: none, changed: none, open: none };
        for _ in 0..SWEEPS_A_ROUND {
            (found.changed, found.open) = (none, none);
            self.sweep(cells, &mut found);
            if (found.changed & found.open & !found.dead).count() == 0 {
                break;
            }
        }
        found
    }

    /// Takes bands and stacks in turn, so that each builds on the last.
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

/// The only code that is compiled once for each shape.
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

/// A cell's planes. They are shared, since only the caller can tell that no two cells overlap.
type Cell<'a, P> = &'a [std::cell::Cell<P>];

impl Chute {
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

/// Finds what a segment's cells say of it, and gives the lanes in which each is open.
#[inline(always)]
fn read_segment<P: Plane, const K: usize>(
    cells: [Cell<P>; K],
    holds: &mut [Holds<P>],
    found: &mut Findings<P>,
) -> [P; K] {
    let open: [P; K] = array![place => {
        let (once, twice) = once_and_twice(holds.len(), #[inline(always)] |digit| cells[place][digit].get());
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
        holds.must = or_unless(holds.placed, holds.may, possible.passed);
    }
    open
}

/// Puts a digit in one segment of each line and of each box. Its segments are `step` apart.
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

/// `at` gives the line and the box of a unit's segment.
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
            |it| may[at(unit, it).0][at(unit, it).1],
        );
        let (taken, twice) = once_and_twice(
            M,
            #[inline(always)]
            |it| must[at(unit, it).0][at(unit, it).1],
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

/// Takes from a segment's cells what it has lost.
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
    found.dead |= needed.passed;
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

/// Hidden and naked singles in a unit that is no row, column or box.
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

/// Counts planes up to `K` and beyond, in each lane.
struct Tally<P, const K: usize> {
    /// The lanes with more than 0, more than 1, and so on.
    more_than: [P; K],
    passed: P,
}

impl<P: Plane, const K: usize> Tally<P, K> {
    #[inline(always)]
    fn new(any: P) -> Self {
        Tally { more_than: [any.none(); K], passed: any.none() }
    }

    #[inline(always)]
    fn add(&mut self, plane: P) {
        self.passed = or_both(self.passed, self.reached(), plane);
        for fewer in 1..K {
            let count = K - fewer;
            self.more_than[count] =
                or_both(self.more_than[count], self.more_than[count - 1], plane);
        }
        self.more_than[0] |= plane;
    }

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
