//! `gridlane._native`: the library's batch functions, for the Python package around it.
//!
//! The package checks shapes, allocates the results and gives them the caller's kind. Each function
//! here takes [`Input`](input::Input) and fills a contiguous array.

mod collect;
mod column;
mod command;
mod dedup;
mod generate;
mod grids;
mod input;
mod label;
mod output;
mod rating;
mod read;
mod report;
mod run;
mod solve;
mod symmetry;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        collect::{Listing, minimal_puzzles, minimize, neighbours},
        column::{Column, Exported},
        command::run_command_line,
        dedup::duplicated,
        generate::{generate, generate_grids},
        grids::AnyGrids,
        label::label,
        output::texts,
        rating::{guesses, rate_fully, rate_within, steps},
        read::{read, read_grids},
        report::report,
        run::interruptible,
        solve::{count, depth, rate, score, score_each, solve, validate},
        symmetry::{canonical, copy, shuffle},
    };

    #[pymodule_export]
    const DEFAULT_PATIENCE: u64 = gridlane::internal::DEFAULT_PATIENCE;
    #[pymodule_export]
    const DEFAULT_SAMPLE: usize = gridlane::internal::DEFAULT_SAMPLE;
    #[pymodule_export]
    const INVALID: u8 = crate::output::INVALID[0];
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
