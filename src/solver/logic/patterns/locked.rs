//! Locked candidates: where a digit of one unit, the base, must fall in the triad that it shares
//! with another, the cover, the rest of the cover cannot hold it.
//!
//! In pointing the base is a box and the cover a line. In claiming it is the other way round.

use super::table::{Table, digit_and_lines};
use crate::grid::{Digit, Unit};
use crate::solver::logic::candidates::Candidates;
use crate::solver::logic::cells::Cells;
use crate::solver::logic::deduction::{Findings, Pattern};
use crate::solver::logic::masks::Masks;
use crate::solver::logic::set::Set;

pub fn pointing(state: &Candidates, found: &mut Findings) {
    for_each_lock(state, Base::Block, |lock| lock.remove(state, found));
}

pub fn claiming(state: &Candidates, found: &mut Findings) {
    for_each_lock(state, Base::Line, |lock| lock.remove(state, found));
}

pub fn direct_pointing(state: &Candidates, found: &mut Findings) {
    for_each_lock(state, Base::Block, |lock| lock.place(state, found));
}

pub fn direct_claiming(state: &Candidates, found: &mut Findings) {
    for_each_lock(state, Base::Line, |lock| lock.place(state, found));
}

/// The kind of unit that is the base of a lock.
#[derive(Clone, Copy)]
enum Base {
    Block,
    Line,
}

/// A digit that, within `base`, fits only cells that are also in `cover`.
struct Lock {
    digit: Digit,
    base: Unit,
    cover: Unit,
}

impl Lock {
    fn remove(&self, state: &Candidates, found: &mut Findings) {
        found.remove(self.pattern(), self.excluded(state), Set::of(self.digit));
    }

    /// Places the digit where the removal would leave it one cell in a unit parallel to the base.
    fn place(&self, state: &Candidates, found: &mut Findings) {
        let excluded = self.excluded(state);
        let left = *state.homes(self.digit) - excluded;
        let units = excluded.units() & Set::parallel_to(self.base);
        for cell in units.iter().filter_map(|unit| left.only_in(unit)) {
            found.place(self.pattern(), cell, self.digit);
        }
    }

    fn pattern(&self) -> Pattern {
        Pattern::Locked { digit: self.digit, base: self.base, cover: self.cover }
    }

    /// The digit's cells in the cover but outside the base.
    fn excluded(&self, state: &Candidates) -> Cells {
        (*state.homes(self.digit) & Cells::unit(self.cover)) - Cells::unit(self.base)
    }
}

/// Visits the locks that remove at least one candidate. A *chute* is a band or a stack.
#[inline(always)]
fn for_each_lock(state: &Candidates, base: Base, mut visit: impl FnMut(Lock)) {
    let lines = Table::of_lines(state);
    for (chute, lines) in lines.0.as_chunks().0.iter().enumerate() {
        let locked = occupied_triads(lines).map(|triads| locked_triads(triads, base));
        for slot in locked.slots_where(|triads| triads != 0).iter() {
            locked.get(slot).iter().for_each(|triad| visit(lock_at(slot, chute, triad, base)));
        }
    }
}

/// Returns, for each slot, the triads of a chute that may hold the slot's digit. A triad is bit
/// `3 * line + box`, where the line and the box are each counted from 0 to 2 within the chute.
#[inline(always)]
fn occupied_triads(lines: &[Masks; 3]) -> Masks {
    let any = |places: u16, block: u16| u16::from(places & (0o7 << (3 * block)) != 0) << block;
    let blocks = |places| any(places, 0) | any(places, 1) | any(places, 2);
    let append =
        |triads: Masks, line: &Masks| triads.zip(*line, |so_far, line| so_far << 3 | blocks(line));
    lines.iter().rfold(Masks::EMPTY, append)
}

/// The occupied triads that are alone in their base but not in their cover.
#[inline(always)]
fn locked_triads(occupied: u16, base: Base) -> u16 {
    let next_line = |triads: u16| (triads >> 3 | triads << 6) & 0o777;
    let next_block = |triads: u16| (triads >> 1 & 0o333) | (triads << 2 & 0o444);
    let shares_block = next_line(occupied | next_line(occupied));
    let shares_line = next_block(occupied | next_block(occupied));
    match base {
        Base::Block => occupied & shares_line & !shares_block,
        Base::Line => occupied & shares_block & !shares_line,
    }
}

/// Returns the lock that a bit of [`locked_triads`] stands for.
fn lock_at(slot: usize, chute: usize, triad: usize, base: Base) -> Lock {
    let (digit, lines, _) = digit_and_lines(slot);
    let line = lines.nth(3 * chute + triad / 3);
    let block = Unit::Box(line.cell(3 * (triad % 3)).block() as u8);
    match base {
        Base::Block => Lock { digit, base: block, cover: line },
        Base::Line => Lock { digit, base: line, cover: block },
    }
}
