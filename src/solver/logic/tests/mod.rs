//! Tests of the logic solver, on example puzzles and random ones.

mod basic;
mod full;
mod proofs;
