//! One deduction by any technique, with its rating and the grounds for it.

use super::area::Area;
use super::candidates::Candidates;
use super::chains::Chain;
use super::deduction::{Deduction, Effect, Pattern};
use super::rating::Rating;
use super::set::Set;
use super::technique::Technique;
use crate::grid::{Cell, Digit, Unit};

/// One deduction by any technique. Pattern searches report the lighter [`Deduction`] instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advance {
    pub technique: Technique,
    pub rating: Rating,
    pub grounds: Grounds,
    pub effects: Vec<Effect>,
}

/// The reason why the effects of an [`Advance`] follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Grounds {
    Pattern(Pattern),
    /// A unique rectangle or loop: these cells must not all hold digits of the pair.
    Loop {
        cells: Area,
        pair: Set<Digit>,
        escape: Escape,
    },
    /// A bivalue universal grave: one of the surplus candidates is true.
    Grave {
        surplus: Vec<(Cell, Set<Digit>)>,
        escape: Escape,
    },
    /// An aligned exclusion: some ways to fill the base would leave an excluder without a
    /// candidate.
    Aligned {
        base: Area,
        excluders: Area,
    },
    Chain(Chain),
}

/// How a deduction uses the *extras* of a unique loop or a grave: the candidates of which one must
/// be true, or else the puzzle would have two solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Escape {
    /// The extras are all in one cell.
    OneCell,
    /// The extras are all the same digit.
    OneDigit,
    /// Together with `cells`, the cells that have extras use up `digits` in `unit`.
    NakedSet { unit: Unit, cells: Area, digits: Set<Digit> },
    /// In `unit`, `digits` need all of `cells` and one of the cells that have extras.
    HiddenSet { unit: Unit, cells: Area, digits: Set<Digit> },
    /// The extras are in two cells of `unit`, which has no other place for `digit`.
    Locked { unit: Unit, digit: Digit },
}

impl Advance {
    /// Returns the first deduction of the easiest basic technique that has one.
    pub fn basic(state: &Candidates) -> Option<Advance> {
        Technique::basic().find_map(|technique| Advance::first(technique, state))
    }

    /// Returns the first deduction that a pattern technique finds.
    pub fn first(technique: Technique, state: &Candidates) -> Option<Advance> {
        let mut first = None;
        technique.search(state, |deduction| {
            first.get_or_insert(*deduction);
        });
        let Deduction { pattern, effect } = first?;
        let (rating, grounds) = (technique.rating(), Grounds::Pattern(pattern));
        Some(Advance { technique, rating, grounds, effects: vec![effect] })
    }
}
