//! The command line, end to end.

mod bench;
mod classic;
mod docs;
mod generate;
mod output;
mod run;
mod solve;
mod symmetry;
mod validate;
