//! One deduction by any technique, with its rating and the grounds for it.

use super::area::Area;
use super::candidates::Candidates;
use super::chains::Chain;
use super::deduction::{Deduction, Effect, Pattern};
use super::rating::Rating;
use super::set::Set;
use super::technique::Technique;
use crate::grid::{Cell, Digit, Unit};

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
