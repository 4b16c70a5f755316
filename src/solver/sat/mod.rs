//! Sudoku as propositional satisfiability: an engine of its own, the lane engine's way out of
//! dead branches, and DIMACS text for other solvers.

mod any;
mod dimacs;
mod encoding;
mod oracle;

pub use any::GridOracle;
pub use dimacs::dimacs;
pub use oracle::Oracle;
