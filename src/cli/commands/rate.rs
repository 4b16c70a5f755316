use std::fmt::Display;

use anyhow::Result;
use clap::Args;

use crate::cli::Status;
use crate::cli::args::{Common, FormatArgs};
use crate::cli::histogram::Histogram;
use crate::cli::session::Session;
use crate::cli::summary::Summary;
use crate::format::write::{Columns, Kind, Row, Value};
use crate::solver::{depth_batch, rate_batch};
use crate::{Fault, Puzzle, Solver, Verdict};

/// Rate each puzzle's difficulty on Sudoku Explainer's scale: 1.0 to 4.4, or >4.4
#[derive(Args)]
#[command(after_help = "\
A puzzle without exactly one solution gets its verdict instead.

Examples:
  gridlane rate datasets/minimal.txt
  gridlane rate --depth --format csv datasets/hard.txt")]
pub struct Rate {
    /// Print the trial-and-error depth instead: how deeply hypotheses must nest
    #[arg(long)]
    depth: bool,

    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    common: Common,
}

const RATING: Columns =
    Columns { answer: Some("rating"), kind: Kind::Text, extra: &[("rating", Kind::Text)] };
const DEPTH: Columns =
    Columns { answer: Some("depth"), kind: Kind::Count, extra: &[("depth", Kind::Count)] };

/// Gives each puzzle a value or its fault.
type Measure<T> = fn(&Solver, &[Puzzle]) -> Vec<Result<T, Fault>>;

impl Rate {
    pub fn run(self) -> Result<Status> {
        if self.depth {
            self.measure(depth_batch, DEPTH, "depths")
        } else {
            self.measure(rate_batch, RATING, "ratings")
        }
    }

    fn measure<T: Copy + Ord + Display + Send>(
        self,
        measure: Measure<T>,
        columns: Columns,
        key: &str,
    ) -> Result<Status> {
        let (solver, histogram) = (self.common.machine.solver()?, Histogram::default());
        let mut session =
            Session::reading(&self.common, self.format.plan(columns, &self.common)?, &[])?;
        session.read(|chunk, out| {
            let results = measure(&solver, chunk.batch.puzzles());
            histogram.extend(results.iter().flatten().copied());
            out.each_puzzle(&chunk.batch, results, |out, record, result| match result {
                Ok(value) => {
                    // A depth is a number. A rating is text, since it may be `>4.4`.
                    let text = value.to_string();
                    let answer = text.parse().map_or(Value::Text(&text), Value::Count);
                    out.row(Row {
                        verdict: Some(Verdict::Unique),
                        answer,
                        extra: &[answer],
                        ..Row::of(chunk.batch.file(), record)
                    });
                }
                Err(fault) => out.unsolved(Row::of(chunk.batch.file(), record), fault.verdict()),
            });
        })?;
        session.finish(|tally| histogram.add_to(Summary::from(tally.headline("Rated")), key))
    }
}
