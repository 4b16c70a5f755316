//! The command line: flags become a session, and a command runs its job in it.

mod args;
mod commands;
mod histogram;
mod human;
mod output;
mod progress;
mod session;
mod sheet;
mod summary;

use std::process::ExitCode;

use clap::Parser;

/// How a command that ran to its end has fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    /// Every puzzle was fine.
    Fine = 0,
    /// Some puzzle was not; the rest were still answered.
    Faults = 1,
}

/// The exit code of a command that could not run or finish.
const FAILED: u8 = 2;

fn main() -> ExitCode {
    match commands::Cli::parse().run() {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) => output::abandon(&error),
    }
}
