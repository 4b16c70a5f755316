//! The lane engine for any grid: other sizes, variants and pencilmarks.
//!
//! The classic engine's triads cannot rule out one candidate of one cell, so here a [node] holds
//! every candidate. A round of the [board] transposes nodes into planes, [sweep]s them, [choose]s a
//! guess for each, and transposes back. Between rounds, each [search] branches or backtracks. A
//! search that meets many dead ends gets more lanes. If the search of a large grid makes no
//! progress, it leaves the lanes for a stronger solver.

mod board;
mod choose;
mod node;
mod search;
mod sweep;
#[cfg(test)]
mod tests;

pub use node::Node;
pub use search::{Request, RootResult, search};
