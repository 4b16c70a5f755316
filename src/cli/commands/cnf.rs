//! `gridlane cnf`: one puzzle as a formula for a SAT solver.

use std::sync::OnceLock;

use anyhow::{Result, bail};
use clap::Args;

use crate::cli::Status;
use crate::cli::args::Common;
use crate::cli::session::Session;
use crate::files::Chunk;
use crate::printable::printable;
use crate::solver::dimacs;

/// Write one puzzle as DIMACS CNF, for any SAT solver
#[derive(Args)]
#[command(mut_arg("output", |arg| arg.help("Write to FILE")))]
#[command(after_help = "\
Variable 81*row + 9*column + digit says that a cell holds a digit; row and column count from 0. For another size, a comment in the file gives the formula.

Example:
  head -n 1 datasets/hard.txt | gridlane cnf -o puzzle.cnf")]
pub struct Cnf {
    #[command(flatten)]
    common: Common,
}

impl Cnf {
    pub fn run(self) -> Result<Status> {
        self.common.input.ensure_whole("cnf")?;
        self.common.output.ensure_one_file("cnf")?;
        let mut session =
            Session::reading(&self.common, self.common.output.text_plan(&[], None)?, &[])?
                .any_grid();
        let only = OnceLock::new();
        session.read_through(
            |chunks| chunks.map(ensure_one),
            |chunk, (), out| {
                for record in chunk.batch.records() {
                    match record.view() {
                        Ok(puzzle) => drop(only.set(dimacs(puzzle))),
                        Err(damage) => out.damaged(chunk.batch.file(), record, damage),
                    }
                }
                Ok(())
            },
        )?;
        session.append(only.into_inner().unwrap_or_default().as_bytes())?;
        session.finish(|tally| tally.headline("Encoded"))
    }
}

fn ensure_one(chunk: Chunk) -> Result<(Chunk, ())> {
    if let Some((record, _)) =
        chunk.batch.records().zip(chunk.numbers.clone()).find(|&(_, number)| number > 0)
    {
        bail!(
            "{}:{}: a second puzzle, but a CNF file holds one",
            printable(record.file()),
            record.line()
        );
    }
    Ok((chunk, ()))
}
