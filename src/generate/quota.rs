//! Picks the wanted number of puzzles from a sequence of attempts, and decides when to give up.

use crate::grid::{GridError, Shape};

/// Why a [`Generator`](crate::Generator) could not meet a request.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The range of clues is empty, or lies outside what a unique puzzle can have.
    #[error(
        "a puzzle with one solution has from 17 to 81 clues, and none of those is in the range"
    )]
    ImpossibleClues,
    /// No puzzle has a rating in the range.
    #[error("no puzzle has a rating in the range")]
    ImpossibleRating,
    /// The range of clues is empty, or lies outside what a unique puzzle with these boxes can have.
    #[error(
        "a {side}x{side} puzzle with one solution has from {least} to {cells} clues, \
         and none of those is in the range",
        side = .0.side(), least = .0.side() - 1, cells = .0.cells()
    )]
    /// The range of clues is empty, or lies outside what a unique puzzle of this shape can have.
    ImpossibleGridClues(Shape),
    /// A request for 25x25 puzzles must ask for at least this many clues.
    #[error("minimal 25x25 puzzles are out of reach; ask for {0} clues or more")]
    TooFewClues(usize),
    /// A rating was requested, but only classic 9x9 puzzles have one.
    #[error("only classic 9x9 puzzles have a rating")]
    Unrated,
    /// The variant does not exist for grids of this shape.
    #[error(transparent)]
    Rules(#[from] GridError),
    /// This many attempts in a row gave no puzzle that fits.
    #[error("no puzzle met the request in {0} attempts in a row")]
    GaveUp(u64),
}

/// Takes attempts in order until enough have succeeded, or too many in a row have not.
pub struct Quota {
    wanted: u64,
    taken: u64,
    /// How many attempts have failed since the last success.
    misses: u64,
    patience: u64,
}

impl Quota {
    pub(super) fn new(wanted: u64, patience: u64) -> Quota {
        Quota { wanted, taken: 0, misses: 0, patience }
    }

    /// How many puzzles have been taken.
    pub fn taken(&self) -> u64 {
        self.taken
    }

    /// Returns how many more attempts are worth making before asking again. It is 0 once enough
    /// puzzles have been taken, or the quota has given up.
    pub fn demand(&self) -> u64 {
        if self.taken == self.wanted || self.misses >= self.patience {
            return 0;
        }
        (self.wanted - self.taken).max(self.misses)
    }

    /// Returns the successes among the next `attempts`, but no more than are still wanted.
    pub fn take<T>(&mut self, attempts: Vec<Option<T>>) -> Vec<T> {
        let mut taken = Vec::new();
        for attempt in attempts {
            if self.demand() == 0 {
                break;
            }
            self.misses = if attempt.is_some() { 0 } else { self.misses + 1 };
            self.taken += u64::from(attempt.is_some());
            taken.extend(attempt);
        }
        taken
    }

    /// Returns an error if too many attempts in a row have failed.
    pub fn check(&self) -> Result<(), GenerateError> {
        if self.misses < self.patience { Ok(()) } else { Err(GenerateError::GaveUp(self.misses)) }
    }
}
