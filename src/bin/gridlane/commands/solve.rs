use anyhow::Result;
use clap::Args;
use gridlane::internal::{Batch, Columns, DEFAULT_MAX_STEPS, Kind, Row, answer_batch};
use gridlane::{Engine, Solver};

use crate::Status;
use crate::args::{Common, FormatArgs};
use crate::session::Session;
use crate::sheet::Sheet;

/// Solve puzzles: line n of the output answers puzzle n
#[derive(Args)]
#[command(after_help = "\
Examples:
  gridlane solve datasets/minimal.txt
  gridlane solve --unique --format csv -o answers.csv datasets/minimal.txt")]
pub struct Solve {
    /// Prove that each solution is the only one; a puzzle with several gives `multiple`
    #[arg(short, long)]
    unique: bool,

    /// How to solve: lanes, backtrack, logic or sat
    #[arg(long, value_name = "NAME", default_value_t)]
    engine: Engine,

    /// The digits that `--engine backtrack` may write for one puzzle before it gives up
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_STEPS)]
    max_steps: u64,

    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    common: Common,
}

const COLUMNS: Columns = Columns { answer: Some("solution"), kind: Kind::Grid, extra: &[] };

impl Solve {
    pub fn run(self) -> Result<Status> {
        let solver = self.common.machine.solver()?;
        let solver = solver.unique(self.unique).engine(self.engine).max_steps(self.max_steps);
        let (mut session, sources) =
            Session::reading(&self.common, self.format.of(&self.common), COLUMNS, &[])?;
        session.read(sources, self.common.input.read_options(), |chunk, sheet| {
            solve(&solver, &chunk.batch, sheet);
            Ok(())
        })?;
        session.finish(|tally| tally.headline("Solved"))
    }
}

fn solve(solver: &Solver, batch: &Batch, sheet: &mut Sheet) {
    let (file, answers) = (batch.file(), answer_batch(solver, batch.puzzles()));
    sheet.each_puzzle(batch, &answers, |sheet, record, answer| match answer.solution() {
        Some(solution) => sheet.solved(file, record, answer.verdict(), solution),
        None => sheet.unsolved(Row::of(file, record), answer.verdict()),
    });
}
