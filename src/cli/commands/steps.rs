//! `gridlane steps`: the logical steps that solve each puzzle, as data.

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use crate::cli::Status;
use crate::cli::args::Common;
use crate::cli::session::Session;
use crate::read::Accepted;
use crate::solver::logic::{self, Outcome};
use crate::solver::validate_batch;
use crate::write::{FileKind, Row};
use crate::{Cell, Digit, Step, Validator, Verdict};

/// Print the logical steps that solve each puzzle, as JSON Lines
#[derive(Args)]
#[command(after_help = "\
A record has file, line, puzzle, verdict, solution and steps. A step has
technique, rating, placed, removed and text; placed and removed are lists of
[row, column, digit], from 1.

Example:
  head datasets/hard.txt | gridlane steps -o paths.jsonl")]
pub struct Steps {
    #[command(flatten)]
    common: Common,
}

/// One line of the output. Every line has every key, so that all fit one schema.
#[derive(Serialize)]
struct Path<'a> {
    file: &'a str,
    line: u64,
    puzzle: Option<String>,
    verdict: &'static str,
    solution: Option<String>,
    steps: Vec<Move>,
}

#[derive(Serialize)]
struct Move {
    technique: &'static str,
    rating: Option<f32>,
    placed: Vec<[usize; 3]>,
    removed: Vec<[usize; 3]>,
    text: String,
}

impl Steps {
    pub fn run(self) -> Result<Status> {
        let validator = Validator::new().backend(self.common.machine.backend)?;
        let plan = self
            .common
            .output
            .text_plan(&[FileKind::Jsonl, FileKind::Json], Some(FileKind::Jsonl))?;
        let mut session =
            Session::reading(&self.common, plan, &[])?.serving(Accepted::Classic, "steps");
        session.read_slowly(|chunk, out| {
            let (batch, file) = (&chunk.batch, chunk.batch.file());
            for (record, result) in batch.records_with(validate_batch(&validator, batch.puzzles()))
            {
                let (row, mut steps) = (Row::of(file, record), Vec::new());
                let row = match &result {
                    Ok((puzzle, Ok(solution))) => {
                        let outcome;
                        (steps, outcome) = logic::all_steps(puzzle, solution);
                        match outcome {
                            Outcome::Solved(_) => {
                                row.judged(Verdict::Unique, Some(solution.into()))
                            }
                            _ => out.explain(row, Verdict::Stuck),
                        }
                    }
                    Ok((_, Err(fault))) => out.explain(row, fault.verdict()),
                    Err(damage) => {
                        out.damaged(file, record, damage);
                        row
                    }
                };
                out.write(|bytes| Path::of(row, &steps).write(bytes));
            }
        })?;
        session.finish(|tally| tally.headline("Explained"))
    }
}

impl<'a> Path<'a> {
    fn of(row: Row<'a>, steps: &[Step]) -> Path<'a> {
        Path {
            file: row.file.unwrap_or_default(),
            line: row.line,
            puzzle: row.puzzle.map(|puzzle| puzzle.to_string()),
            verdict: row.verdict.unwrap_or(Verdict::Invalid).word(),
            solution: row.solution.map(|solution| solution.to_string()),
            steps: steps.iter().map(Move::of).collect(),
        }
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        serde_json::to_writer(&mut *bytes, self).expect("a vector takes any text");
        bytes.push(b'\n');
    }
}

impl Move {
    fn of(step: &Step) -> Move {
        let numbers =
            |(cell, digit): (Cell, Digit)| [cell.row() + 1, cell.column() + 1, digit.get().into()];
        Move {
            technique: step.technique().name(),
            rating: step.rating().value(),
            placed: step.placed().into_iter().map(numbers).collect(),
            removed: step.removed().into_iter().map(numbers).collect(),
            text: step.text(),
        }
    }
}
