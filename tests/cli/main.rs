//! The command line, end to end.

mod arrays;
mod bench;
mod cases;
mod classic;
mod collect;
mod docs;
mod folders;
mod generate;
mod grids;
mod labels;
mod manual;
mod names;
mod output;
#[cfg(feature = "parquet")]
mod parquet;
mod rating;
mod report;
mod run;
mod shard;
mod solve;
mod symmetry;
mod tables;
mod validate;
