//! `gridlane solve`: one answer for each puzzle, in the order of the input.

use anyhow::{Result, ensure};
use clap::Args;

use crate::cli::Status;
use crate::cli::args::{Common, FormatArgs};
use crate::cli::buffer::OutputBuffer;
use crate::cli::session::Session;
use crate::files::Chunk;
use crate::read::{Accepted, Batch};
use crate::solver::{Answers, DEFAULT_MAX_STEPS};
use crate::write::{Columns, Kind, Row};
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

    /// The method: lanes (the fastest), backtrack, logic or sat
    #[arg(long, value_name = "NAME", default_value_t)]
    engine: Engine,

    /// With `--engine logic`: also use the techniques above 4.4
    #[arg(long)]
    full: bool,

    /// Give up on a puzzle after N steps; applies to `--engine backtrack`, and to grids that are not
    /// classic 9x9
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
        let (accepted, task) = accepted_by(self.engine);
        let mut session =
            Session::reading(&self.common, self.format.plan(COLUMNS, &self.common)?, &[])?
                .serving(accepted, task);
        let read = if self.full { Session::read_slowly } else { Session::read };
        read(&mut session, |chunk: &Chunk, out: &mut OutputBuffer| {
            solve(&solver, &chunk.batch, out)
        })?;
        session.finish(|tally| tally.headline("Solved"))
    }
}

/// The grids that an engine can solve, and what to call the engine when another grid is refused.
pub fn accepted_by(engine: Engine) -> (Accepted, &'static str) {
    match engine {
        Engine::Backtrack => (Accepted::Classic, "--engine backtrack"),
        Engine::Logic => (Accepted::Classic, "--engine logic"),
        Engine::Lanes | Engine::Sat => (Accepted::All, ""),
    }
}

fn solve(solver: &Solver, batch: &Batch, out: &mut OutputBuffer) {
    let (file, answers) = (batch.file(), Answers::of(solver, batch.readable()));
    out.each_puzzle(batch, answers.iter(), |out, record, (verdict, solution)| match solution {
        Some(solution) => out.solved(file, record, verdict, solution),
        None => out.unsolved(Row::of(file, record), verdict),
    });
}
