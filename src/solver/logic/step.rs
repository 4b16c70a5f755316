//! One deduction, as data and in words.

use std::fmt::{self, Display};

use super::advance::Advance;
use super::candidates::Candidates;
use super::deduction::Effect;
use super::rating::Rating;
use super::technique::Technique;
use super::words;
use crate::grid::{Cell, Digit};

/// One use of a technique. It prints in words that a person can follow on the board:
///
/// `Hidden single in a box (1.2): box 2 has room for 3 only in r3c6, so place 3 in r3c6.`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) advance: Advance,
    pub(super) before: Candidates,
}

impl Step {
    /// Applies the advance to `state`.
    pub(super) fn take(advance: Advance, state: &mut Candidates) -> Step {
        let before = state.clone();
        advance.effects.iter().for_each(|effect| state.apply(effect));
        Step { advance, before }
    }

    /// The technique that the step uses.
    pub fn technique(&self) -> Technique {
        self.advance.technique
    }

    /// The technique's rating, plus what the length of this loop or chain adds.
    pub fn rating(&self) -> Rating {
        self.advance.rating
    }

    /// The digits that the step places, each with its cell.
    pub fn placed(&self) -> Vec<(Cell, Digit)> {
        let placed = self.advance.effects.iter().filter_map(|effect| match *effect {
            Effect::Place(cell, digit) => Some((cell, digit)),
            Effect::Remove(..) => None,
        });
        placed.collect()
    }

    /// The candidates that the step rules out, sorted by cell and then by digit. Those that go
    /// merely because a digit is placed in their cell or in a peer are not listed.
    pub fn removed(&self) -> Vec<(Cell, Digit)> {
        let mut removed = Vec::new();
        for effect in &self.advance.effects {
            let Effect::Remove(cells, digits) = *effect else { continue };
            for digit in digits.iter() {
                removed
                    .extend((cells & *self.before.homes(digit)).iter().map(|cell| (cell, digit)));
            }
        }
        removed.sort_unstable();
        removed
    }

    /// The step's explanation, without the technique's name and the rating. That of a chain can run
    /// to thousands of words.
    pub fn text(&self) -> String {
        words::explain(&self.before, &self.advance.grounds, self.placed().pop(), &self.removed())
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}): {}", self.technique(), self.rating(), self.text())
    }
}
