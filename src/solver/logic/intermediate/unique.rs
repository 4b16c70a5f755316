//! Unique rectangles and loops.
//!
//! Take an even ring of cells that all have the candidates a and b, with two of the cells, an odd
//! and an even one, in each unit that the ring touches. If they held only a and b, these could be
//! exchanged, and the puzzle would have two solutions. So some cell holds one of its other
//! candidates, which are its *extras*. A cell of the ring that has extras is a *guard*.
//!
//! The deductions that follow are known as types 1 to 4.

use crate::grid::{Cell, Digit, Unit};
use crate::solver::logic::advance::{Advance, Escape, Grounds};
use crate::solver::logic::area::{Area, units_of};
use crate::solver::logic::deduction::Effect;
use crate::solver::logic::pencil::Pencil;
use crate::solver::logic::rating::Rating;
use crate::solver::logic::set::Set;
use crate::solver::logic::technique::Technique;

/// Finds the deduction with the lowest rating. Ties go to the lowest type, and then to the first
/// that was found.
pub fn unique_loop(pencil: &Pencil) -> Option<Advance> {
    let mut found = Vec::new();
    for start in pencil.bivalue.iter() {
        let pair = pencil.digits(start);
        let both = pair.iter().fold(pencil.blanks, |both, digit| both & pencil.homes(digit));
        // A loop is found from the first of its cells that has no extras.
        let usable = both - (pencil.bivalue - Area::after(start));
        let mut visit = |cells| found.extend(Loop { pencil, cells, pair }.deductions());
        let ring = Ring { cells: Area::NONE, units: [Set::EMPTY; 2], extras: Set::EMPTY };
        Search { pencil, pair, usable, visit: &mut visit }.add(start, 0, ring);
    }
    found
        .into_iter()
        .min_by_key(|(advance, kind)| (advance.rating, *kind))
        .map(|(advance, _)| advance)
}

/// A depth-first search for rings. Each step takes a unit that has only one cell of the ring, and
/// adds a second.
struct Search<'a> {
    pencil: &'a Pencil<'a>,
    pair: Set<Digit>,
    usable: Area,
    visit: &'a mut dyn FnMut(Area),
}

/// A ring that is still being built.
#[derive(Clone, Copy)]
struct Ring {
    cells: Area,
    /// The units of the even cells, and those of the odd ones.
    units: [Set<Unit>; 2],
    extras: Set<Digit>,
}

impl Search<'_> {
    fn add(&mut self, cell: Cell, parity: usize, mut ring: Ring) {
        let units = Set::from_iter(units_of(cell));
        ring.cells = ring.cells | Area::of(cell);
        ring.extras = ring.extras | (self.pencil.digits(cell) - self.pair);
        // A loop allows a deduction only if it has one extra digit, or at most two guards.
        let is_useful =
            ring.extras.only().is_some() || (ring.cells - self.pencil.bivalue).len() <= 2;
        if !is_useful || !(ring.units[parity] & units).is_empty() {
            return;
        }
        ring.units[parity] = ring.units[parity] | units;
        let [even, odd] = ring.units;
        let Some(unit) = ((even - odd) | (odd - even)).iter().next() else {
            return (self.visit)(ring.cells);
        };
        let parity = usize::from(!(even & Set::of(unit)).is_empty());
        for next in ((Area::unit(unit) & self.usable) - ring.cells).iter() {
            self.add(next, parity, ring);
        }
    }
}

/// A closed ring, and the two digits that all of its cells have.
struct Loop<'a> {
    pencil: &'a Pencil<'a>,
    cells: Area,
    pair: Set<Digit>,
}

impl Loop<'_> {
    /// Returns the deductions that the loop allows, each with its type. In type 1 there is a single
    /// guard, which loses both digits of the pair.
    fn deductions(&self) -> impl Iterator<Item = (Advance, u8)> {
        let guards = self.cells - self.pencil.bivalue;
        let extras = self.pencil.digits_in(guards) - self.pair;
        let found = match (guards.len(), extras.len()) {
            (1, _) => [Some((self.advance(Escape::OneCell, 0, guards, self.pair), 1)), None, None],
            (2, 1) => [self.one_digit(guards, extras), self.locked_digit(guards), None],
            (2, _) => [
                self.naked_set(guards, extras),
                self.hidden_set(guards, extras),
                self.locked_digit(guards),
            ],
            (_, 1) if self.is_found_by_explainer() => [self.one_digit(guards, extras), None, None],
            _ => [None, None, None],
        };
        found.into_iter().flatten()
    }

    /// Whether Sudoku Explainer finds this loop. It walks around a loop from a cell without extras.
    /// It also counts the extras of the cells that it tries and rejects, and so misses some loops
    /// with three guards or more.
    fn is_found_by_explainer(&self) -> bool {
        let mut starts = (self.cells & self.pencil.bivalue).iter();
        starts.any(|start| self.walk(start, None, Area::of(start), Set::EMPTY))
    }

    /// Whether Sudoku Explainer's walk, having come through `passed` to `cell`, completes the loop.
    fn walk(
        &self,
        cell: Cell,
        came_by: Option<Unit>,
        passed: Area,
        mut extras: Set<Digit>,
    ) -> bool {
        let pencil = self.pencil;
        let both = self.pair.iter().fold(pencil.blanks, |both, digit| both & pencil.homes(digit));
        let units = units_of(cell).into_iter().filter(|&unit| Some(unit) != came_by);
        let ways = |unit| ((Area::unit(unit) & both) - passed).iter().map(move |next| (unit, next));
        passed == self.cells
            || units.flat_map(ways).any(|(unit, next)| {
                extras = extras | (pencil.digits(next) - self.pair);
                let is_allowed = pencil.bivalue.contains(next)
                    || extras.len() == 1
                    || !(passed - pencil.bivalue).has_several();
                is_allowed
                    && self.cells.contains(next)
                    && self.walk(next, Some(unit), passed | Area::of(next), extras)
            })
    }

    /// Type 2: the guards have the same single extra, so no cell that sees them all can hold it.
    fn one_digit(&self, guards: Area, extra: Set<Digit>) -> Option<(Advance, u8)> {
        let victims = guards.common_peers() & self.pencil.homes_of(extra);
        (!victims.is_empty()).then(|| (self.advance(Escape::OneDigit, 0, victims, extra), 2))
    }

    /// Type 3: in a naked set, the two guards act as one cell that holds an extra.
    fn naked_set(&self, guards: Area, extras: Set<Digit>) -> Option<(Advance, u8)> {
        self.smallest_set(guards, extras, |unit, others, size| {
            let fits = 2 * size <= others.len() + 2;
            let (cells, digits) = fits.then(|| self.pencil.naked_set(extras, others, size))??;
            let escape = Escape::NakedSet { unit, cells, digits };
            Some(self.advance(escape, size - 1, others - cells, digits))
        })
    }

    /// Type 3: in a hidden set, the two guards act as one cell that holds a digit of the pair.
    fn hidden_set(&self, guards: Area, extras: Set<Digit>) -> Option<(Advance, u8)> {
        self.smallest_set(guards, extras, |unit, others, size| {
            let fits = 2 * size < others.len() + 2;
            let free = self.pencil.digits_in(others) - self.pair - extras;
            free.subsets(size - 2).take_while(|_| fits).find_map(|more| {
                let digits = self.pair | more;
                let cells = self.pencil.homes_of(digits) & others;
                let rest = self.pencil.digits_in(cells) - digits;
                let escape = Escape::HiddenSet { unit, cells, digits };
                (cells.len() == size - 1 && !rest.is_empty())
                    .then(|| self.advance(escape, size - 2, cells, rest))
            })
        })
    }

    /// Returns the first deduction that `find` makes, trying the smallest sets first. `find` is
    /// given a unit that holds both guards, the unit's other blank cells, and the size of the set.
    fn smallest_set(
        &self,
        guards: Area,
        extras: Set<Digit>,
        find: impl Fn(Unit, Area, usize) -> Option<Advance>,
    ) -> Option<(Advance, u8)> {
        let others = |unit| (Area::unit(unit) & self.pencil.blanks) - guards;
        let of_size = |size| guards.shared_units().find_map(|unit| find(unit, others(unit), size));
        Some(((extras.len()..=4).find_map(of_size)?, 3))
    }

    /// Type 4: in a unit, one digit of the pair fits only the two guards, so neither of them can
    /// hold the other digit.
    fn locked_digit(&self, guards: Area) -> Option<(Advance, u8)> {
        self.pair.iter().find_map(|digit| {
            let is_locked = |&unit: &Unit| self.pencil.homes(digit) & Area::unit(unit) == guards;
            let escape = Escape::Locked { unit: guards.shared_units().find(is_locked)?, digit };
            Some((self.advance(escape, 0, guards, self.pair - Set::of(digit)), 4))
        })
    }

    /// Builds the deduction that removes `digits` from `cells`. Its rating is that for the loop's
    /// length, plus `tenths`.
    fn advance(&self, escape: Escape, tenths: usize, cells: Area, digits: Set<Digit>) -> Advance {
        let (technique, base) = match self.cells.len() {
            4 => (Technique::UniqueRectangle, 45),
            6 => (Technique::UniqueLoop, 46),
            8 => (Technique::UniqueLoop, 47),
            _ => (Technique::UniqueLoop, 50),
        };
        Advance {
            technique,
            rating: Rating::from_tenths(base + tenths as u8),
            grounds: Grounds::Loop { cells: self.cells, pair: self.pair, escape },
            effects: vec![Effect::remove(cells, digits)],
        }
    }
}
