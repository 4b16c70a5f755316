//! The commands, each in a file or folder of its own. A command joins its inputs, its job and its
//! output through a session.

mod bench;
mod canon;
mod cnf;
mod convert;
mod count;
mod dedup;
mod generate;
mod inspect;
mod listing;
mod manual;
mod minimize;
mod neighbours;
mod rate;
mod report;
mod show;
mod shuffle;
mod solve;
mod steps;
mod validate;

use std::ffi::OsString;
use std::sync::LazyLock;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::Backend;
use crate::cli::{Status, help};

/// A batch Sudoku solver that works on hundreds of puzzles at once.
#[derive(Parser)]
#[command(bin_name = "gridlane", version = VERSION.as_str(), max_term_width = 80)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The path or name by which gridlane was started. `bench` uses it to start gridlane again.
    #[arg(skip)]
    program: OsString,
}

static VERSION: LazyLock<String> =
    LazyLock::new(|| format!("{} (back end: {})", env!("CARGO_PKG_VERSION"), Backend::detect()));

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Validate(validate::Validate),
    Report(report::Report),
    Count(count::Count),
    Canon(canon::Canon),
    Dedup(dedup::Dedup),
    Shuffle(shuffle::Shuffle),
    Generate(generate::Generate),
    Rate(rate::Rate),
    Steps(steps::Steps),
    Minimize(minimize::Minimize),
    #[command(visible_alias = "neighbors")]
    Neighbours(neighbours::Neighbours),
    Convert(convert::Convert),
    Inspect(inspect::Inspect),
    Show(show::Show),
    Cnf(cnf::Cnf),
    Bench(bench::Bench),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Cli {
    /// The definition of the command line, from which the help and the man pages are made.
    fn definition() -> clap::Command {
        help::tailored(Cli::command())
    }

    /// Parses the arguments. This exits the process on `--help`, and on arguments that are invalid.
    pub fn of(args: Vec<OsString>) -> Cli {
        // Laying out the help takes time, so it is done only if there is something to print.
        let matches = Cli::command()
            .try_get_matches_from(&args)
            .unwrap_or_else(|_| help::grouped(Cli::definition()).get_matches_from(&args));
        let mut cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        if let (Command::Dedup(dedup), Some((_, own))) = (&mut cli.command, matches.subcommand()) {
            dedup.note_order(&args, own);
        }
        Cli { program: args.into_iter().next().unwrap_or_default(), ..cli }
    }

    pub fn run(self) -> Result<Status> {
        match self.command {
            Command::Solve(command) => command.run(),
            Command::Validate(command) => command.run(),
            Command::Report(command) => command.run(),
            Command::Count(command) => command.run(),
            Command::Canon(command) => command.run(),
            Command::Dedup(command) => command.run(),
            Command::Shuffle(command) => command.run(),
            Command::Generate(command) => command.run(),
            Command::Rate(command) => command.run(),
            Command::Steps(command) => command.run(),
            Command::Minimize(command) => command.run(),
            Command::Neighbours(command) => command.run(),
            Command::Convert(command) => command.run(),
            Command::Inspect(command) => command.run(),
            Command::Show(command) => command.run(),
            Command::Cnf(command) => command.run(),
            Command::Bench(command) => command.run(&self.program),
            Command::Completions(command) => command.run(),
            Command::Man(command) => command.run(),
        }
    }
}
