//! Encodes Sudoku as propositional satisfiability (SAT). The encoding serves as an engine of its
//! own, lets the lane engine escape from dead branches, and is exported as DIMACS text for other
//! solvers.

mod any;
mod dimacs;
mod encoding;
mod oracle;

pub use any::GridOracle;
pub use dimacs::dimacs;
pub use oracle::Oracle;
