//! Makes puzzles from other puzzles, as collectors do: by removing clues, or by changing a few.
//! Each method needs thousands of uniqueness tests, which go to the lanes together.

mod minimal;
mod minimize;
mod neighbours;
#[cfg(test)]
mod tests;

pub use minimal::minimal_batch;
pub use minimize::{PUZZLES_AT_ONCE, minimize_batch};

/// Why a list of puzzles was not made, or not finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CollectError {
    /// The puzzle has too many neighbours to test.
    #[error("too many neighbours: about {estimate:.1e} to test, and the limit is {limit:e}")]
    #[non_exhaustive]
    TooManyNeighbours {
        /// Roughly how many puzzles would have to be tested.
        estimate: u128,
        /// How many may be tested.
        limit: u128,
    },
    /// This many tests in a row found no further minimal puzzle, though there may be more.
    #[error("gave up after {0} tests in a row found no further minimal puzzle")]
    GaveUp(u64),
}
