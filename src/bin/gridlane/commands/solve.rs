use std::fmt;

use anyhow::Result;
use clap::Args;
use gridlane::internal::{Batch, Columns, solve_batch};
use gridlane::{Answer, Puzzle, Solver};

use crate::Status;
use crate::args::{FormatArgs, InputArgs, MachineArgs, OutputArgs};
use crate::session::Session;
use crate::sheet::{Layout, Sheet};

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

    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    machine: MachineArgs,
}

const COLUMNS: Columns = Columns { answer: "solution", extra: &[] };

impl Solve {
    pub fn run(self) -> Result<Status> {
        let solver = self.machine.solver()?.unique(self.unique);
        let sources = self.input.sources()?;
        let layout = Layout { format: self.format.format, columns: COLUMNS };
        let mut session = Session::start(&sources, &self.output, &self.machine, layout)?;
        session.read(sources, self.input.read_options(), |chunk, sheet| {
            solve(&solver, &chunk.batch, sheet);
            Ok(())
        })?;
        session.finish(|tally| tally.headline("Solved"))
    }
}

fn solve(solver: &Solver, batch: &Batch, sheet: &mut Sheet) {
    let mut answers = vec![Answer::Unsolvable; batch.puzzles().len()];
    solve_batch(solver, batch.puzzles(), &mut answers);
    sheet.each_puzzle(
        batch,
        batch.puzzles().iter().zip(&answers),
        |sheet, row, (puzzle, answer)| {
            if answer.solution().is_none() {
                sheet.fault(batch.file(), row.line, answer.verdict(), Cause { puzzle, answer });
            }
            sheet.row(row.judged(answer.verdict(), answer.solution()));
        },
    );
}

/// Why an answer holds no solution. It is worked out only if it is printed.
pub struct Cause<'a> {
    pub puzzle: &'a Puzzle,
    pub answer: &'a Answer,
}

impl fmt::Display for Cause<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.answer, self.puzzle.clash()) {
            (_, Some(clash)) => clash.fmt(f),
            (Answer::Multiple, _) => f.write_str("more than one solution"),
            _ => f.write_str("no solution, though no two clues clash"),
        }
    }
}
