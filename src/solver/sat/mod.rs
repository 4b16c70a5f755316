//! Sudoku as propositional satisfiability: an engine of its own, the lane engine's way out of
//! dead branches, and DIMACS text for other solvers.

mod encoding;
mod oracle;

pub use oracle::Oracle;
