//! Grids of other sizes, and pencilmarks.
//!
//! Where the head of an input holds no classic puzzles, a [census] looks for these and settles
//! their notation. Lists and boards then have a parser of their own. Tables and JSON keep
//! theirs, which only compare grids: so they are shown a 9x9 likeness of
//! each, and the fields that they pick are read in full afterwards.
//!
//! A 9x9 variant needs none of this. It is read as a classic puzzle, and then given its rules.

mod census;
mod text;
mod texts;

pub(super) use census::{census, census_of_fields, census_of_json};
pub(super) use text::{cut_after, cut_in_a_pause, first_record, parse};
pub use texts::TextReader;
