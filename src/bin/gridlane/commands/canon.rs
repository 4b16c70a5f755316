use anyhow::Result;
use clap::Args;
use gridlane::canonical;
use gridlane::internal::{Columns, Kind, Row, Value};

use crate::Status;
use crate::args::{Common, FormatArgs};
use crate::session::Session;

/// Print each puzzle's canonical form, which all its disguises share
#[derive(Args)]
#[command(after_help = "\
The form is row-minlex: the smallest 81 characters over every relabelling and arrangement, with a
blank below 1.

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
        let (mut session, sources) =
            Session::reading(&self.common, self.format.of(&self.common), COLUMNS, &[])?;
        session.read(sources, self.common.input.read_options(), |chunk, sheet| {
            sheet.each_puzzle(
                &chunk.batch,
                chunk.batch.puzzles().iter().map(canonical),
                |sheet, record, form| {
                    let answer = Value::Grid(&form);
                    sheet.row(Row {
                        answer,
                        extra: &[answer],
                        ..Row::of(chunk.batch.file(), record)
                    });
                },
            );
            Ok(())
        })?;
        session.finish(|tally| tally.headline("Canonicalized"))
    }
}
