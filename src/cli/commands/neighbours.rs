//! `gridlane neighbours`: the valid puzzles that differ from each puzzle by a few clues.

use anyhow::Result;
use clap::Args;

use super::listing::{Listing, give_up};
use crate::cli::Status;
use crate::cli::args::{Common, FormatArgs};
use crate::cli::session::Session;
use crate::read::Accepted;
use crate::write::{Columns, Kind, Row};

/// List the valid puzzles that differ by a few clues
#[derive(Args)]
#[command(after_help = "\
Each neighbour is listed once. A cell that loses its clue may get a new one.
A puzzle that would need over a billion tests gets `gave-up` at once.

Examples:
  head datasets/hard.txt | gridlane neighbours --format pairs
  head datasets/hard.txt | gridlane neighbours --remove 2 --add 1")]
pub struct Neighbours {
    /// How many clues to remove
    #[arg(long, value_name = "N", default_value_t = 1)]
    remove: usize,

    /// How many clues to add after that
    #[arg(long, value_name = "N", default_value_t = 1)]
    add: usize,

    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    common: Common,
}

const COLUMNS: Columns = Columns {
    answer: Some("neighbour"),
    kind: Kind::Grid,
    extra: &[("neighbour", Kind::Grid), ("clues", Kind::Count)],
};

impl Neighbours {
    pub fn run(self) -> Result<Status> {
        let (solver, listing) = (self.common.machine.solver()?, Listing::default());
        let mut session =
            Session::reading(&self.common, self.format.plan(COLUMNS, &self.common)?, &[])?
                .serving(Accepted::Classic, "neighbours");
        session.read_slowly(|chunk, out| {
            out.each_puzzle(&chunk.batch, chunk.batch.puzzles(), |out, record, puzzle| {
                let source = Row::of(chunk.batch.file(), record);
                match solver.neighbours(puzzle, self.remove, self.add) {
                    Ok(found) => {
                        listing.write(source, found.map(Ok), out);
                    }
                    Err(error) => give_up(source, error, out),
                }
            });
        })?;
        session.finish(|tally| listing.summary("neighbour", tally))
    }
}
