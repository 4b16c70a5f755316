//! The lane engine for any grid: other sizes, variants and pencilmarks.
//!
//! The classic engine's triads cannot rule out one candidate of one cell, so here a [node] holds
//! them all. A round of the [board] transposes nodes into planes, [sweep]s them, [choose]s a guess
//! for each, and transposes back. Between rounds, each [search] branches or backtracks. One that
//! meets many dead ends takes more lanes, and a large one that gets nowhere leaves them.

mod board;
mod choose;
mod node;
mod search;
mod sweep;
#[cfg(test)]
mod tests;

pub use node::Node;
pub use search::{Ending, Request, search};
