//! The command line, end to end.

mod arrays;
mod bench;
mod cases;
mod classic;
mod docs;
mod generate;
mod manual;
mod output;
mod run;
mod shard;
mod solve;
mod symmetry;
mod tables;
mod validate;
