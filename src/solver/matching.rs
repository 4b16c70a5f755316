//! Searches one large grid with strong propagation, so that few guesses are needed.
//!
//! Hard 16x16 puzzles depend on subsets of many cells, which the lanes can find only by exploring
//! everything that follows from a guess. Here each unit keeps a *matching*, which assigns every
//! digit to a different cell. A candidate that is part of no matching is removed, which finds every
//! naked and hidden subset at once (Régin, 1994). Guesses are made in the units that have had the
//! most contradictions.

use crate::executor::cancel::checkpoint;
use crate::grid::{Digits, Rules, Values, digits_in};

/// A set of units, with a bit for each. A 25x25 grid has up to 77 units.
type Units = u128;

/// An array indexed by digit or by place in a unit. It has 32 entries rather than 25, so that an
/// index taken modulo 32 needs no bounds check.
type UnitArray<T> = [T; 32];

/// The search has used up its budget.
pub struct OutOfBudget;

/// Lookup tables for a grid's units, which all searches with the same rules can share.
pub struct Geometry {
    /// The cells of each unit.
    units: Vec<Vec<usize>>,
    /// The units that contain each cell.
    units_of: Vec<Units>,
    crossings: Vec<Crossing>,
}

/// Two units that share several cells, such as a row and a box. The unshared cells of one must hold
/// the same digits as the unshared cells of the other.
struct Crossing {
    units: Units,
    /// The unshared cells: those of the first unit, followed by equally many of the second.
    unshared: Vec<usize>,
}

/// A depth-first search of one grid, which gives its solutions one at a time.
pub struct Matcher<'a> {
    geometry: &'a Geometry,
    /// The states still to be searched: each cell's candidates, and the units that have changed
    /// since the last propagation.
    stack: Vec<(Vec<Digits>, Units)>,
    /// For each unit, the place of each digit in the unit's last matching. Most of a matching is
    /// still valid the next time, so it is repaired rather than rebuilt.
    places: Vec<UnitArray<u8>>,
    /// For each unit, the number of contradictions found in it, plus one.
    failures: Vec<u32>,
}

impl Geometry {
    pub fn new(rules: Rules) -> Geometry {
        let units = rules.unit_cells();
        let as_set = |numbers: &Vec<usize>| numbers.iter().map(|number| 1 << number).sum();
        let units_of: Vec<Units> = rules.units_of_cells().iter().map(as_set).collect();
        let crossing = |a: usize, b: usize| {
            let both = 1 << a | 1 << b;
            let unshared = units[a]
                .iter()
                .chain(&units[b])
                .copied()
                .filter(|&cell| units_of[cell] & both != both);
            (unshared.clone().count() < 2 * (units[a].len() - 1))
                .then(|| Crossing { units: both, unshared: unshared.collect() })
        };
        let pairs = (0..units.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let crossings = pairs.filter_map(|(a, b)| crossing(a, b)).collect();
        Geometry { units, units_of, crossings }
    }

    /// Applies the locked candidates rule wherever one of the `changed` units crosses another.
    /// Returns the units that lost a candidate.
    fn lock_candidates(&self, cells: &mut [Digits], changed: Units) -> Units {
        let mut narrowed = 0;
        let affected = self.crossings.iter().filter(|crossing| crossing.units & changed != 0);
        for Crossing { unshared, .. } in affected {
            let union = |part: &[usize]| part.iter().fold(0, |all, &cell| all | cells[cell]);
            let (first, second) = unshared.split_at(unshared.len() / 2);
            // A digit that only one of the two sides can hold must lie in the shared cells.
            let one_sided = union(first) ^ union(second);
            for &cell in unshared.iter().filter(|_| one_sided != 0) {
                narrowed |= if cells[cell] & one_sided != 0 { self.units_of[cell] } else { 0 };
                cells[cell] &= !one_sided;
            }
        }
        narrowed
    }
}

impl<'a> Matcher<'a> {
    /// Starts a search in which each cell has the candidates that `allowed` gives for it.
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

    /// Finds the next solution, or `None` if there are no more. Each guess is subtracted from
    /// `guesses`, and the search fails if it needs more than that.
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

    /// Picks the cell to guess in: the open cell with the highest ratio of failures in its units to
    /// candidates. Returns `None` if no cell is open.
    fn best_cell(&self, cells: &[Digits]) -> Option<usize> {
        let mut failures = vec![0; cells.len()];
        for (unit, &count) in self.geometry.units.iter().zip(&self.failures) {
            unit.iter().for_each(|&cell| failures[cell] += count);
        }
        let open = (0..cells.len()).filter(|&cell| !cells[cell].is_power_of_two());
        let rated = open.map(|cell| (cell, failures[cell], cells[cell].count_ones()));
        let best = rated.reduce(|best, next| {
            let ((_, best_failures, best_digits), (_, next_failures, next_digits)) = (best, next);
            if next_failures * best_digits > best_failures * next_digits { next } else { best }
        });
        best.map(|(cell, ..)| cell)
    }

    /// Narrows the `waiting` units, and those that change as a result, until nothing changes.
    /// Returns false on a contradiction.
    ///
    /// Units are visited in rotation, so that several changes to a unit are handled in one visit.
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
                waiting = self.geometry.lock_candidates(cells, std::mem::take(&mut changed));
            }
        }
        true
    }

    /// Removes the unit's candidates that are part of no matching. Returns the units that lost a
    /// candidate, or `None` if the unit has no matching at all.
    fn narrow(&mut self, unit: usize, cells: &mut [Digits]) -> Option<Units> {
        let (members, places) = (&self.geometry.units[unit], &mut self.places[unit]);
        let mut candidates: UnitArray<Digits> = [0; 32];
        candidates.iter_mut().zip(members).for_each(|(digits, &cell)| *digits = cells[cell]);
        repair_matching(places, &candidates, members.len())?;
        // A cell can swap its matched digit for another only if that digit's cell can swap too, and
        // so on until some cell takes the first digit. So a candidate stays only if it lies on a
        // cycle of `leads_to`, which maps each digit to the candidates of its matched cell.
        let (mut leads_to, mut open): (UnitArray<Digits>, Digits) = ([0; 32], 0);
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

/// Repairs a matching by finding new digits for the places whose matched digit is no longer a
/// candidate. If that is impossible, returns `None` and leaves the matching unchanged.
fn repair_matching(
    places: &mut UnitArray<u8>,
    candidates: &UnitArray<Digits>,
    side: usize,
) -> Option<()> {
    let (mut free, mut unmatched) = (0, 0);
    for (digit, &place) in places.iter().enumerate().take(side) {
        let is_lost = !candidates[usize::from(place) % 32] >> digit & 1;
        (free, unmatched) = (free | is_lost << digit, unmatched | is_lost << place);
    }
    let mut repaired = *places;
    for place in digits_in(unmatched) {
        if !augment(place, candidates, &mut repaired, &mut free, &mut 0) {
            return None;
        }
    }
    *places = repaired;
    Some(())
}

/// Searches for an augmenting path: matches `place` with a `free` digit, or with the digit of
/// another place that can in turn be matched anew. Returns whether it succeeded.
fn augment(
    place: usize,
    candidates: &UnitArray<Digits>,
    places: &mut UnitArray<u8>,
    free: &mut Digits,
    tried: &mut Digits,
) -> bool {
    let untried = candidates[place] & !*tried;
    *tried |= untried;
    if let Some(digit) = digits_in(untried & *free).next() {
        *free ^= 1 << digit;
        places[digit] = place as u8;
        return true;
    }
    for digit in digits_in(untried) {
        if augment(places[digit].into(), candidates, places, free, tried) {
            places[digit] = place as u8;
            return true;
        }
    }
    false
}

/// Returns the strongly connected component of the digit in `start`: the digits within `among` that
/// it leads to, and that lead back to it.
fn on_cycles(start: Digits, among: Digits, leads_to: &UnitArray<Digits>) -> Digits {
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
