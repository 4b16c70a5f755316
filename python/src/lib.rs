//! `gridlane._native`: the library's batch functions, for the Python package around it.
//!
//! The package checks shapes, allocates the results, and converts them to the type of container
//! that the caller passed. Most functions here take an [`Input`](input::Input) and fill a
//! contiguous array.
//!
//! The modules are listed in groups, and each imports only from the groups above its own.

// The basics: exceptions, reading one item, writing results, and running a call.
mod error;
mod item;
mod output;
mod run;

// Arrow columns.
mod column;

// Any input, whether strings, an array or a column, as puzzles.
mod input;

// Grids of other sizes and variants.
mod grids;

// The functions that Python calls, by topic.
mod collect;
mod command;
mod dedup;
mod generate;
mod label;
mod rating;
mod read;
mod solve;
mod symmetry;

// The report, which takes files as `read` does.
mod report;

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
