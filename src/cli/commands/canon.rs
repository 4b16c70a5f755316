//! `gridlane canon`: the canonical form of each puzzle.

use anyhow::Result;
use clap::Args;

use crate::cli::Status;
use crate::cli::args::{Common, FormatArgs};
use crate::cli::session::Session;
use crate::read::Accepted;
use crate::symmetry::canonical_form;
use crate::write::{Columns, Kind, Row, Value};

/// Print the one form that all equivalent puzzles share
#[derive(Args)]
#[command(after_help = "\
Two puzzles are equivalent if relabelling the digits and rearranging the rows
and columns turns one into the other. The canonical form is the smallest of
these as a line, with a blank below 1 (row-minlex). Classic 4x4, 6x6 and 9x9
puzzles have one.

Example:
  gridlane canon datasets/minimal.txt")]
pub struct Canon {
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    common: Common,
}

const COLUMNS: Columns =
    Columns { answer: Some("canonical"), kind: Kind::Grid, extra: &[("canonical", Kind::Grid)] };

impl Canon {
    pub fn run(self) -> Result<Status> {
        let mut session =
            Session::reading(&self.common, self.format.plan(COLUMNS, &self.common)?, &[])?
                .serving(Accepted::Canonical, "canon");
        session.read(|chunk, out| {
            let (batch, forms) =
                (&chunk.batch, chunk.batch.readable().iter().flat_map(canonical_form));
            out.each_puzzle(batch, forms, |out, record, form| {
                let answer = Value::Grid(form.view());
                out.row(Row { answer, extra: &[answer], ..Row::of(batch.file(), record) });
            });
        })?;
        session.finish(|tally| tally.headline("Canonicalized"))
    }
}
