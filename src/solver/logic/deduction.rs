//! What a technique finds: a pattern on the board, and what follows from it.

use super::cells::Cells;
use super::chains::Chain;
use super::pencil::Area;
use super::set::Set;
use super::{Candidates, Rating, Technique};
use crate::grid::{Cell, Digit, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deduction {
    pub pattern: Pattern,
    pub effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// The unit has one blank cell.
    LastCell(Unit),
    /// The cell has one candidate.
    NakedSingle(Cell),
    /// In the unit, these digits fit only as many cells as there are digits.
    Hidden { unit: Unit, digits: Set<Digit> },
    /// These places of the unit have only as many candidates as there are places.
    Naked { unit: Unit, places: Set<usize>, digits: Set<Digit> },
    /// In `base`, the digit fits only cells that are also in `cover`.
    Locked { digit: Digit, base: Unit, cover: Unit },
    /// In the lines `bases`, the digit fits only cells of as many crossing lines, `covers`.
    Fish { digit: Digit, bases: Set<Unit>, covers: Set<Unit> },
    /// Whatever the pivot holds, either it or one of the pincers holds the digit.
    Wing { digit: Digit, pivot: Cell, pincers: [Cell; 2] },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Place(Cell, Digit),
    /// None of the cells holds any of the digits. At least one such candidate is still alive.
    Remove(Cells, Set<Digit>),
}

impl Effect {
    pub fn remove(cells: Area, digits: Set<Digit>) -> Effect {
        Effect::Remove(cells.into(), digits)
    }
}

/// One deduction by any technique. A [`Deduction`] is the light form that patterns come in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advance {
    pub technique: Technique,
    pub rating: Rating,
    pub grounds: Grounds,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Grounds {
    Pattern(Pattern),
    /// These cells must not all hold digits of the pair.
    Loop {
        cells: Area,
        pair: Set<Digit>,
        escape: Escape,
    },
    /// One of these candidates is true.
    Grave {
        surplus: Vec<(Cell, Set<Digit>)>,
        escape: Escape,
    },
    /// Some ways to fill the base would leave an excluder without a candidate.
    Aligned {
        base: Area,
        excluders: Area,
    },
    Chain(Chain),
}

/// What follows from the extra candidates that keep a puzzle from having two solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Escape {
    /// They are all in one cell.
    OneCell,
    /// They are all one digit.
    OneDigit,
    /// With these other cells of their unit, they use up these digits.
    NakedSet { unit: Unit, cells: Area, digits: Set<Digit> },
    /// These digits of their unit need one of their cells, and all of these others.
    HiddenSet { unit: Unit, cells: Area, digits: Set<Digit> },
    /// They are in two cells of a unit, which has no other place for this digit.
    Locked { unit: Unit, digit: Digit },
}

impl Advance {
    /// The first deduction of the easiest basic technique that has one.
    pub fn basic(state: &Candidates) -> Option<Advance> {
        Technique::basic().find_map(|technique| Advance::first(technique, state))
    }

    /// The first deduction that a technique of patterns allows.
    pub fn first(technique: Technique, state: &Candidates) -> Option<Advance> {
        let mut first = None;
        technique.search(state, |deduction| _ = first.get_or_insert(*deduction));
        let Deduction { pattern, effect } = first?;
        let (rating, grounds) = (technique.rating(), Grounds::Pattern(pattern));
        Some(Advance { technique, rating, grounds, effects: vec![effect] })
    }
}

/// Where a technique reports what it finds.
pub struct Findings<'a>(pub &'a mut dyn FnMut(&Deduction));

impl Findings<'_> {
    #[inline(always)]
    pub fn place(&mut self, pattern: Pattern, cell: Cell, digit: Digit) {
        self.0(&Deduction { pattern, effect: Effect::Place(cell, digit) });
    }

    pub fn remove(&mut self, pattern: Pattern, cells: Cells, digits: Set<Digit>) {
        self.0(&Deduction { pattern, effect: Effect::Remove(cells, digits) });
    }
}
