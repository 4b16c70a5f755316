//! Solving as a person does: by named techniques, the easiest first, and never by guessing.
//!
//! The techniques, their order and their ratings are those of the program Sudoku Explainer.
//! Each module imports only from those before it in this list:
//!
//! 1. [set], [masks], [area], [cells]: bit sets of digits, units and cells.
//! 2. [rating], [band], [technique]: the scale of difficulty, and each technique's place on it.
//! 3. [deduction], [outcome]: what a pattern shows, and how a solve ends.
//! 4. [candidates], [pencil]: the state of the grid, by digit and by cell.
//! 5. [patterns]: the searches for singles, sets, locked candidates, fish and wings.
//! 6. [chains]: the searches for chains, from cycles up to nested forcing chains.
//! 7. [advance]: one deduction by any technique.
//! 8. [intermediate]: the searches for unique loops, graves and aligned exclusions.
//! 9. [words], [step]: a deduction as users see it.
//! 10. [basic], [full]: solving and rating, with the techniques up to 4.4 or with all of them.

mod advance;
mod area;
mod band;
mod basic;
mod candidates;
mod cells;
mod chains;
mod deduction;
mod full;
mod intermediate;
mod masks;
mod outcome;
mod patterns;
mod pencil;
mod rating;
mod set;
mod step;
mod technique;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use area::{Area, units_of};
pub use band::RatingBand;
pub use basic::{rate, solve, steps};
pub use candidates::Candidates;
pub use full::{FullRating, all_steps, hardest_step, rate_fully, rates_within, solve_fully};
pub use outcome::Outcome;
pub use rating::{ParseRatingError, Rating};
pub(crate) use set::Set;
pub use step::Step;
pub use technique::Technique;
