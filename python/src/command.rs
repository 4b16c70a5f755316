//! The `gridlane` command that pip installs.

use std::ffi::OsString;
use std::io::{Write, stdout};

use pyo3::prelude::*;

/// Runs the command line and returns its exit code. It takes over the process.
#[pyfunction]
pub fn run_command_line(py: Python, args: Vec<OsString>) -> u8 {
    let code = py.detach(|| gridlane::internal::run_command_line(args));
    // Rust flushes standard output at exit only in a program whose `main` is in Rust.
    let _ = stdout().flush();
    code
}
