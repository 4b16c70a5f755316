use anyhow::{Result, ensure};
use clap::Args;

use crate::cli::Status;
use crate::cli::args::{Common, FormatArgs};
use crate::cli::buffer::OutputBuffer;
use crate::cli::session::Session;
use crate::files::Chunk;
use crate::format::read::Batch;
use crate::format::write::{Columns, Kind, Row};
use crate::solver::{DEFAULT_MAX_STEPS, answer_batch};
use crate::{Engine, Solver};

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

    /// With `--engine logic`: use all techniques, not only those up to 4.4
    #[arg(long)]
    full: bool,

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
        ensure!(!self.full || self.engine == Engine::Logic, "--full needs --engine logic");
        let solver = self.common.machine.solver()?.all_techniques(self.full);
        let solver = solver.unique(self.unique).engine(self.engine).max_steps(self.max_steps);
        let mut session =
            Session::reading(&self.common, self.format.plan(COLUMNS, &self.common)?, &[])?;
        let read = if self.full { Session::read_slowly } else { Session::read };
        read(&mut session, |chunk: &Chunk, out: &mut OutputBuffer| {
            solve(&solver, &chunk.batch, out)
        })?;
        session.finish(|tally| tally.headline("Solved"))
    }
}

fn solve(solver: &Solver, batch: &Batch, out: &mut OutputBuffer) {
    let (file, answers) = (batch.file(), answer_batch(solver, batch.puzzles()));
    out.each_puzzle(batch, &answers, |out, record, answer| match answer.solution() {
        Some(solution) => out.solved(file, record, answer.verdict(), solution),
        None => out.unsolved(Row::of(file, record), answer.verdict()),
    });
}
