//! The command line: flags become a session, and a command runs its job in it.

mod args;
mod buffer;
mod commands;
mod help;
mod histogram;
mod human;
mod inputs;
mod output;
mod phrases;
mod progress;
mod range;
mod session;
mod summary;

use std::ffi::OsString;
use std::panic;
use std::sync::Mutex;

use anyhow::anyhow;

use crate::executor::cancel::lock;
pub use range::range;

/// The outcome of a command, which is its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    /// Every puzzle was fine.
    Fine = 0,
    /// Some puzzle was not; the rest were still answered.
    Faults = 1,
    /// The command could not run or finish.
    Failed = 2,
}

/// The message of the last panic. It is printed only if the panic ends the command, since the
/// Parquet decoder panics on some corrupt files, and the reader turns that into an error.
static PANIC: Mutex<String> = Mutex::new(String::new());

/// Runs the `gridlane` command, whose name comes first in `args`, and returns its exit code.
///
/// It takes over the process: it sets a panic hook, handles signals, and exits on `--help`.
pub fn run_command_line(args: impl IntoIterator<Item = OsString>) -> u8 {
    panic::set_hook(Box::new(|info| *lock(&PANIC) = info.to_string()));
    let args: Vec<OsString> = args.into_iter().collect();
    let outcome = panic::catch_unwind(|| commands::Cli::of(args).run());
    let outcome =
        outcome.unwrap_or_else(|_| Err(anyhow!("{}; please report this bug", lock(&PANIC))));
    outcome.unwrap_or_else(|error| output::fail(&error)) as u8
}
