use anyhow::Result;
use clap::Args;

use crate::cli::Status;
use crate::cli::args::{Common, formats};
use crate::cli::session::Session;
use crate::write::{Columns, Format, Task};

/// Write the records and their columns as another kind of file
#[derive(Args)]
#[command(after_help = "\
csv, jsonl and parquet keep every field; line and npy hold the puzzles alone. A
damaged record is reported, and keeps its place.

Examples:
  gridlane convert -o puzzles.parquet datasets/minimal.txt
  gridlane convert --format jsonl puzzles.parquet")]
pub struct Convert {
    /// line, csv, jsonl, parquet or npy [default: as -o ends, or else line]
    #[arg(short, long, value_parser = formats(is_a_kind_of_file), hide_possible_values = true, help_heading = "Output")]
    format: Option<Format>,

    #[command(flatten)]
    common: Common,
}

impl Convert {
    pub fn run(self) -> Result<Status> {
        let plan = self.common.plan(Task::Convert, self.format, Columns::NONE)?;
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

fn is_a_kind_of_file(format: Format) -> bool {
    matches!(format, Format::Line | Format::Csv | Format::Jsonl | Format::Parquet | Format::Npy)
}
