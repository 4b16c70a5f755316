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
    if let Err(error) = grade(input, output) {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn grade(input: &str, output: &str) -> Result<(), Error> {
    let outcome = Input::file(input).write(&Output::appended(output, "rating"), |puzzles| {
        let ratings = Solver::new().rate_all(puzzles).into_iter();
        let texts = ratings.map(|result| match result {
            Ok(rating) => rating.to_string(),
            Err(fault) => fault.verdict().to_string(),
        });
        texts.collect()
    })?;
    for warning in &outcome.warnings {
        eprintln!("{warning}");
    }
    Ok(())
}
