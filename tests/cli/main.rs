//! The command line, end to end.

mod generate;
mod output;
mod run;
mod solve;
