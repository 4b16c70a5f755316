use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use gridlane::internal::{Columns, Format, dimacs, printable};

use crate::Status;
use crate::args::Common;
use crate::session::Session;

/// Write one puzzle as DIMACS CNF, for any SAT solver
#[derive(Args)]
#[command(after_help = "\
Variable 81*row + 9*column + digit says that a cell holds a digit; row and column count from 0.

Example:
  head -n 1 datasets/hard.txt | gridlane cnf -o puzzle.cnf")]
pub struct Cnf {
    #[command(flatten)]
    common: Common,
}

impl Cnf {
    pub fn run(self) -> Result<Status> {
        self.common.input.ensure_whole("cnf")?;
        let (mut session, sources) =
            Session::reading(&self.common, Format::Line, Columns::NONE, &[])?;
        let only = std::sync::OnceLock::new();
        session.read(sources, self.common.input.read_options(), |chunk, sheet| {
            let file = chunk.batch.file();
            if let Some((record, _)) =
                chunk.batch.records().zip(chunk.numbers.clone()).find(|&(_, n)| n == 1)
            {
                bail!(
                    "{}:{}: a second puzzle, but a CNF file holds one",
                    printable(file),
                    record.line()
                );
            }
            ensure!(chunk.numbers.start == 0, "a CNF file holds one puzzle");
            let record = chunk.batch.records().next().context("a chunk is never empty")?;
            match record.puzzle() {
                Ok(puzzle) => drop(only.set(*puzzle)),
                Err(damage) => sheet.damaged(file, record, damage),
            }
            Ok(())
        })?;
        session.append(only.get().map(dimacs).unwrap_or_default().as_bytes())?;
        session.finish(|tally| tally.headline("Encoded"))
    }
}
