use anyhow::Result;
use clap::Args;

use crate::cli::args::{Common, FormatArgs};
use crate::cli::session::Session;
use crate::cli::{Status, help};
use crate::write::{Columns, Kind, Task};

/// Write the records and their columns as another kind of file
#[derive(Args)]
#[command(mut_arg("format", |arg| arg.help(help::formats(&[Task::Convert], Kind::Grid))))]
#[command(after_help = "\
Tables and JSON keep every field; line and npy hold the puzzles alone. A
damaged record is reported, and keeps its place.

Examples:
  gridlane convert -o puzzles.parquet datasets/minimal.txt
  gridlane convert --format jsonl puzzles.parquet")]
pub struct Convert {
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    common: Common,
}

impl Convert {
    pub fn run(self) -> Result<Status> {
        let plan = self.common.plan(Task::Convert, self.format.format, Columns::NONE)?;
        let mut session = Session::reading(&self.common, plan, &[])?.any_grid();
        session.read(|chunk, out| {
            for record in chunk.batch.records() {
                if let Err(damage) = record.view() {
                    out.damaged(chunk.batch.file(), record, damage);
                }
                out.record(record);
            }
        })?;
        session.finish(|tally| tally.headline("Converted"))
    }
}
