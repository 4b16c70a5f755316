//! Adds a rating to each row of a puzzle file, and keeps the file's other columns.
//!
//! ```text
//! cargo run --release --example grade -- datasets/minimal.txt graded.csv.gz
//! ```

use std::process::ExitCode;

use gridlane::Solver;
use gridlane::files::{Error, Input, Output};

fn main() -> ExitCode {
    let [input, output] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        eprintln!("usage: grade INPUT OUTPUT");
        return ExitCode::FAILURE;
    };
    grade(input, output).map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn grade(input: &str, output: &str) -> Result<(), Error> {
    let remarks = Input::file(input).write(&Output::appended(output, "rating"), |puzzles| {
        let ratings = Solver::new().rate_all(puzzles).into_iter();
        ratings
            .map(|it| it.map_or_else(|fault| fault.verdict().to_string(), |it| it.to_string()))
            .collect()
    })?;
    remarks.warnings.iter().for_each(|warning| eprintln!("{warning}"));
    Ok(())
}
