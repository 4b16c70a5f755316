//! The techniques above 4.4 that are neither patterns nor chains.
//!
//! Each is a function that returns the one deduction that Sudoku Explainer would take.

mod aligned;
mod bug;
mod unique;

pub use aligned::{aligned_pair, aligned_triple};
pub use bug::grave;
pub use unique::unique_loop;
