mod basic;
mod full;
mod proofs;
