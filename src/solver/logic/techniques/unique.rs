//! Unique rectangles and loops.
//!
//! Take an even ring of cells that all have the candidates a and b, with two of the cells, an odd
//! and an even one, in each unit that the ring touches. If they held only a and b, these could be
//! exchanged, and the puzzle would have two solutions. So some cell holds one of its *extras*.

use crate::grid::{Cell, Digit, Unit};
use crate::solver::logic::cells::Cells;
use crate::solver::logic::deduction::{Advance, Effect, Escape, Grounds};
use crate::solver::logic::pencil::{Area, Pencil, units_of};
use crate::solver::logic::set::Set;
use crate::solver::logic::{Rating, Technique};

/// The deduction with the lowest rating, and of those the first of the lowest type.
pub fn unique_loop(pencil: &Pencil) -> Option<Advance> {
    let mut best: Option<(Advance, u8)> = None;
    for start in pencil.bivalue.iter() {
        let pair = pencil.digits(start);
        let usable = cells_for_a_loop(pencil, pair);
        if !usable.contains(start) {
            continue;
        }
        let mut visit = |cells| {
            for (advance, kind) in (Loop { pencil, cells, pair }).deductions() {
                if best
                    .as_ref()
                    .is_none_or(|(best, its)| (advance.rating, kind) < (best.rating, *its))
                {
                    best = Some((advance, kind));
                }
            }
        };
        let mut walk = Walk { pencil, start, pair, usable, visit: &mut visit };
        walk.go_on(
            start,
            None,
            Progress { cells: Area::NONE, units: [Set::EMPTY; 2], extras: Set::EMPTY },
        );
    }
    best.map(|(advance, _)| advance)
}

/// The cells with both digits that have another such cell in each of their units.
fn cells_for_a_loop(pencil: &Pencil, pair: Set<Digit>) -> Area {
    let mut cells = pair.iter().fold(Cells::ALL, |both, digit| both & *pencil.state.homes(digit));
    loop {
        let lone = cells.lone_units();
        if lone.is_empty() {
            return cells.area();
        }
        cells = lone.iter().fold(cells, |rest, unit| rest - Cells::unit(unit));
    }
}

/// A depth-first search for the loops through one cell.
struct Walk<'a> {
    pencil: &'a Pencil<'a>,
    start: Cell,
    pair: Set<Digit>,
    usable: Area,
    visit: &'a mut dyn FnMut(Area),
}

#[derive(Clone, Copy)]
struct Progress {
    cells: Area,
    /// The units of the cells that are an even number of steps from the next, and of the others.
    units: [Set<Unit>; 2],
    extras: Set<Digit>,
}

impl Walk<'_> {
    fn go_on(&mut self, cell: Cell, came_by: Option<Unit>, so_far: Progress) {
        let ([alike, unlike], units) = (so_far.units, Set::from_iter(units_of(cell)));
        if !(alike & units).is_empty() {
            return;
        }
        let cells = so_far.cells | Area::of(cell);
        let mut progress = Progress { cells, units: [unlike, alike | units], ..so_far };
        let both =
            self.pair.iter().fold(self.pencil.blanks, |both, it| both & self.pencil.homes(it));
        for unit in units_of(cell).into_iter().filter(|&unit| Some(unit) != came_by) {
            for next in (Area::unit(unit) & both).iter() {
                if next == self.start && progress.units[0] == progress.units[1] {
                    (self.visit)(cells);
                } else if !cells.contains(next) {
                    // As in Sudoku Explainer, a cell's extras stay on record for its siblings.
                    progress.extras = progress.extras | self.pencil.digits(next) - self.pair;
                    let has_room = self.pencil.bivalue.contains(next)
                        || progress.extras.len() == 1
                        || !(cells - self.pencil.bivalue).has_several();
                    if has_room && self.usable.contains(next) {
                        self.go_on(next, Some(unit), progress);
                    }
                }
            }
        }
    }
}

struct Loop<'a> {
    pencil: &'a Pencil<'a>,
    cells: Area,
    pair: Set<Digit>,
}

impl Loop<'_> {
    /// Each with its type.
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
            (_, 1) => [self.one_digit(guards, extras), None, None],
            _ => [None, None, None],
        };
        found.into_iter().flatten()
    }

    fn one_digit(&self, guards: Area, extra: Set<Digit>) -> Option<(Advance, u8)> {
        let victims = guards.common_peers() & self.pencil.homes_of(extra);
        (!victims.is_empty()).then(|| (self.advance(Escape::OneDigit, 0, victims, extra), 2))
    }

    /// The two guards act as one cell that holds an extra.
    fn naked_set(&self, guards: Area, extras: Set<Digit>) -> Option<(Advance, u8)> {
        self.smallest_set(guards, extras, |unit, others, size| {
            let fits = 2 * size <= others.len() + 2;
            let (cells, digits) = fits.then(|| self.pencil.naked_set(extras, others, size))??;
            let escape = Escape::NakedSet { unit, cells, digits };
            Some(self.advance(escape, size - 1, others - cells, digits))
        })
    }

    /// The two guards act as one cell that holds a digit of the pair.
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

    /// What `find` first makes of a unit of both guards, its other blanks and the size of a set.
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

    fn locked_digit(&self, guards: Area) -> Option<(Advance, u8)> {
        self.pair.iter().find_map(|digit| {
            let is_locked = |&unit: &Unit| self.pencil.homes(digit) & Area::unit(unit) == guards;
            let escape = Escape::Locked { unit: guards.shared_units().find(is_locked)?, digit };
            Some((self.advance(escape, 0, guards, self.pair - Set::of(digit)), 4))
        })
    }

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
