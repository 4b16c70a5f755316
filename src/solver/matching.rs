//! A search of one large grid that infers much and guesses little.
//!
//! The hard 16x16 puzzles turn on subsets of many cells, which the lanes see only by trying all
//! that follows from a guess. Here each unit keeps a *matching*: a cell for each digit, all
//! different. A candidate that lies in no such matching goes, which finds every naked and hidden
//! subset at once (Régin, 1994). Guesses go to the units that have failed most often.

use crate::executor::cancel::checkpoint;
use crate::grid::{Digits, Rules, Values, digits_in};

/// A bit for each unit. A 25x25 grid has up to 77.
type Units = u128;

/// Something for each digit or each place of a unit. The spare room saves checks of bounds.
type Each<T> = [T; 32];

/// The search has used up its budget.
pub struct OutOfBudget;

/// The rules, as the search needs them.
pub struct Geometry {
    units: Vec<Vec<usize>>,
    units_of: Vec<Units>,
    crossings: Vec<Crossing>,
}

/// Two units that share several cells. Their other cells hold the same digits.
struct Crossing {
    units: Units,
    /// Those of the first unit, then as many of the second.
    others: Vec<usize>,
}

pub struct Matcher<'a> {
    geometry: &'a Geometry,
    /// The grids yet to be searched, each with the units in which it has changed.
    stack: Vec<(Vec<Digits>, Units)>,
    /// For each unit, the place of each digit in its last matching, most of which will still hold.
    places: Vec<Each<u8>>,
    /// For each unit, one more than the contradictions met in it.
    failures: Vec<u32>,
}

impl Geometry {
    pub fn new(rules: Rules) -> Geometry {
        let units = rules.unit_cells();
        let as_set = |numbers: &Vec<usize>| numbers.iter().map(|number| 1 << number).sum();
        let units_of: Vec<Units> = rules.units_of_cells().iter().map(as_set).collect();
        let crossing = |a: usize, b: usize| {
            let both = 1 << a | 1 << b;
            let others = units[a]
                .iter()
                .chain(&units[b])
                .copied()
                .filter(|&cell| units_of[cell] & both != both);
            (others.clone().count() < 2 * (units[a].len() - 1))
                .then(|| Crossing { units: both, others: others.collect() })
        };
        let pairs = (0..units.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let crossings = pairs.filter_map(|(a, b)| crossing(a, b)).collect();
        Geometry { units, units_of, crossings }
    }

    /// Finds the locked candidates where one of the `changed` units crosses another. Returns the
    /// units that this changes.
    fn cross(&self, cells: &mut [Digits], changed: Units) -> Units {
        let mut narrowed = 0;
        for Crossing { others, .. } in self.crossings.iter().filter(|it| it.units & changed != 0) {
            let union = |part: &[usize]| part.iter().fold(0, |all, &cell| all | cells[cell]);
            let (first, second) = others.split_at(others.len() / 2);
            let lone = union(first) ^ union(second);
            for &cell in others.iter().filter(|_| lone != 0) {
                narrowed |= if cells[cell] & lone != 0 { self.units_of[cell] } else { 0 };
                cells[cell] &= !lone;
            }
        }
        narrowed
    }
}

impl<'a> Matcher<'a> {
    pub fn new(geometry: &'a Geometry, allowed: impl Fn(usize) -> Digits) -> Matcher<'a> {
        let (units, root) =
            (geometry.units.len(), (0..geometry.units_of.len()).map(allowed).collect());
        let places = vec![std::array::from_fn(|digit| digit as u8); units];
        Matcher {
            geometry,
            stack: vec![(root, (1 << units) - 1)],
            places,
            failures: vec![1; units],
        }
    }

    /// The next solution, if it takes no more than so many `guesses`, which it counts down.
    pub fn take_solution(&mut self, guesses: &mut u64) -> Result<Option<Values>, OutOfBudget> {
        while let Some((mut cells, changed)) = self.stack.pop() {
            checkpoint();
            if !self.propagate(&mut cells, changed) {
                continue;
            }
            let Some(cell) = self.best_cell(&cells) else {
                return Ok(Some(
                    cells.iter().map(|digits| digits.trailing_zeros() as u8 + 1).collect(),
                ));
            };
            *guesses = guesses.checked_sub(1).ok_or(OutOfBudget)?;
            let (mut rest, digit) = (cells.clone(), cells[cell] & cells[cell].wrapping_neg());
            (cells[cell], rest[cell]) = (digit, rest[cell] ^ digit);
            self.stack.extend([rest, cells].map(|cells| (cells, self.geometry.units_of[cell])));
        }
        Ok(None)
    }

    /// The open cell with the most failures in its units for each of its candidates.
    fn best_cell(&self, cells: &[Digits]) -> Option<usize> {
        let mut failures = vec![0; cells.len()];
        for (unit, &count) in self.geometry.units.iter().zip(&self.failures) {
            unit.iter().for_each(|&cell| failures[cell] += count);
        }
        let open = (0..cells.len()).filter(|&cell| !cells[cell].is_power_of_two());
        let rated = open.map(|cell| (cell, failures[cell], cells[cell].count_ones()));
        rated
            .reduce(|best, next| if next.1 * best.2 > best.1 * next.2 { next } else { best })
            .map(|it| it.0)
    }

    /// False if it meets a contradiction. Units take turns, so that each gathers several changes.
    fn propagate(&mut self, cells: &mut [Digits], mut waiting: Units) -> bool {
        let (mut unit, mut changed) = (0, 0);
        while waiting != 0 {
            let later = waiting >> unit << unit;
            unit = (if later != 0 { later } else { waiting }).trailing_zeros() as usize;
            let Some(narrowed) = self.narrow(unit, cells) else {
                self.failures[unit] += 1;
                return false;
            };
            (waiting, changed) = ((waiting | narrowed) & !(1 << unit), changed | 1 << unit);
            if waiting == 0 {
                waiting = self.geometry.cross(cells, std::mem::take(&mut changed));
            }
        }
        true
    }

    /// Leaves a unit the candidates that lie in some matching, if there is one. Returns the units
    /// that this changes.
    fn narrow(&mut self, unit: usize, cells: &mut [Digits]) -> Option<Units> {
        let (members, places) = (&self.geometry.units[unit], &mut self.places[unit]);
        let mut candidates: Each<Digits> = [0; 32];
        candidates.iter_mut().zip(members).for_each(|(digits, &cell)| *digits = cells[cell]);
        mend(places, &candidates, members.len())?;
        // A cell can give up its digit for another only if that one's cell can do likewise, and
        // so on until one takes the first digit.
        let (mut leads_to, mut open): (Each<Digits>, Digits) = ([0; 32], 0);
        for digit in 0..members.len() {
            leads_to[digit] = candidates[usize::from(places[digit]) % 32];
            open |= Digits::from(leads_to[digit] != 1 << digit) << digit;
        }
        let mut narrowed = 0;
        while open != 0 {
            let subset = on_cycles(open & open.wrapping_neg(), open, &leads_to);
            for digit in digits_in(subset).filter(|&digit| leads_to[digit] & !subset != 0) {
                let cell = members[usize::from(places[digit])];
                cells[cell] &= subset;
                narrowed |= self.geometry.units_of[cell];
            }
            open &= !subset;
        }
        Some(narrowed)
    }
}

/// Finds new digits for the places that have lost theirs. If that fails, the matching is unchanged.
fn mend(places: &mut Each<u8>, candidates: &Each<Digits>, side: usize) -> Option<()> {
    let (mut free, mut unmatched) = (0, 0);
    for (digit, &place) in places.iter().enumerate().take(side) {
        let is_lost = !candidates[usize::from(place) % 32] >> digit & 1;
        (free, unmatched) = (free | is_lost << digit, unmatched | is_lost << place);
    }
    let mut mended = *places;
    digits_in(unmatched)
        .all(|place| augment(place, candidates, &mut mended, &mut free, &mut 0))
        .then(|| *places = mended)
}

/// Gives `place` a `free` digit, or the digit of a place that can be given another.
fn augment(
    place: usize,
    candidates: &Each<Digits>,
    places: &mut Each<u8>,
    free: &mut Digits,
    tried: &mut Digits,
) -> bool {
    let untried = candidates[place] & !*tried;
    *tried |= untried;
    let at_once = digits_in(untried & *free).next().inspect(|digit| *free ^= 1 << digit);
    let digit = at_once.or_else(|| {
        digits_in(untried).find(|&it| augment(places[it].into(), candidates, places, free, tried))
    });
    digit.inspect(|&digit| places[digit] = place as u8).is_some()
}

/// The digits `among` some that `start` leads to, and that lead back to it.
fn on_cycles(start: Digits, among: Digits, leads_to: &Each<Digits>) -> Digits {
    let (mut reached, mut newest) = (start, start);
    while newest != 0 {
        newest = digits_in(newest).fold(0, |next, digit| next | leads_to[digit]) & among & !reached;
        reached |= newest;
    }
    let (mut returning, mut before) = (start, 0);
    while returning != before && returning != reached {
        before = returning;
        for digit in digits_in(reached & !returning) {
            returning |= Digits::from(leads_to[digit] & returning != 0) << digit;
        }
    }
    returning
}
