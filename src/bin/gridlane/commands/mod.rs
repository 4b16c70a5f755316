//! The commands, one a file. Each joins a source, a job and the output through a session.

mod generate;
mod solve;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::Status;

/// A batch Sudoku solver that works on hundreds of puzzles at once.
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = EXIT_CODES)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXIT_CODES: &str = "\
Exit codes:
  0  every puzzle was fine
  1  some puzzle was not; the rest were still answered
  2  the command could not run or finish";

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Generate(generate::Generate),
}

impl Cli {
    pub fn run(self) -> Result<Status> {
        match self.command {
            Command::Solve(command) => command.run(),
            Command::Generate(command) => command.run(),
        }
    }
}
