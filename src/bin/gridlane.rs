//! The `gridlane` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(gridlane::internal::run_command_line(std::env::args_os()))
}
