//! `gridlane shuffle`: random equivalents of each puzzle, with their solutions if wanted.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::cli::args::{BudgetArgs, Common, FormatArgs, SeedArgs};
use crate::cli::buffer::OutputBuffer;
use crate::cli::session::Session;
use crate::cli::summary::Summary;
use crate::cli::{Status, human};
use crate::files::Chunk;
use crate::grid::{Grid, GridRef};
use crate::read::{Accepted, Record};
use crate::solver::{Answers, Judged};
use crate::symmetry::Disguise;
use crate::write::{Columns, Format, Kind, Plan, Row, Task, Value};
use crate::{Solver, Verdict};

/// Make equivalent puzzles by relabelling and rearranging at random
#[derive(Args)]
#[command(after_help = "\
A solution column gets the same transform, and follows its puzzle after a comma.
`--format pairs` and `--solutions` solve the puzzles that have none. `--format
append` replaces those two grids, and keeps the other fields.

Examples:
  gridlane shuffle --copies 10 --seed 1 datasets/hard.txt
  gridlane shuffle --seed 1 --format pairs -o training.csv datasets/minimal.txt
  gridlane shuffle -o inputs.npy --solutions labels.npy datasets/easy.txt")]
pub struct Shuffle {
    /// How many random equivalents to write for each puzzle
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    copies: u64,

    /// Also write each copy's solution to FILE, row for row: lines, or .npy or .parquet
    #[arg(long, value_name = "FILE")]
    solutions: Option<PathBuf>,

    #[command(flatten)]
    seed: SeedArgs,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    budget: BudgetArgs,
}

const COLUMNS: Columns = Columns { kind: Kind::Grid, ..Columns::NONE };

impl Shuffle {
    pub fn run(self) -> Result<Status> {
        self.common.input.ensure_whole("shuffle")?;
        let (seed, plan) = (self.seed.get(), self.format.plan(COLUMNS, &self.common)?);
        let solves =
            self.solutions.is_some() || matches!(plan.format(), Some(Format::Pairs | Format::Golf));
        let solver =
            solves.then_some(self.common.machine.solver()?.max_steps(self.budget.max_steps));
        let job = Job { seed, copies: self.copies, solver };
        let mut session =
            Session::reading(&self.common, plan, &[])?.serving(Accepted::Clues, "shuffle");
        if let Some(path) = &self.solutions {
            let mut second = Plan::new(Task::Answer, None, Some(path), COLUMNS)?;
            second.offset = plan.offset;
            session.add_output(path, second)?;
        }
        session.options.keep_solutions = true;
        session.read(|chunk, out| job.run(chunk, out))?;
        session.tally().made = Some(session.tally().puzzles.saturating_mul(self.copies));
        session.finish(|tally| {
            let (done, times) = (tally.headline("Shuffled"), human::counted(self.copies, "time"));
            Summary::from(format!("{done} {times} from seed {seed}")).stat("seed", seed)
        })
    }
}

struct Job {
    seed: u64,
    copies: u64,
    /// The solver, if the output needs the solutions of puzzles that come without one.
    solver: Option<Solver>,
}

/// A record's puzzle, and its solution or what to say in place of one.
type Pair<'a> = (GridRef<'a>, Value<'a>);

impl Job {
    fn run(&self, Chunk { batch, numbers, .. }: &Chunk, out: &mut OutputBuffer) {
        let answers = self.solver.as_ref().map(|solver| Answers::of(solver, batch.readable()));
        let mut answers = answers.iter().flat_map(Answers::iter);
        for (record, number) in batch.records().zip(numbers.clone()) {
            let answer = record.view().ok().and_then(|_| answers.next());
            let grids = read_grids(batch.file(), record, answer, out);
            for copy in 0..self.copies {
                let index = number.wrapping_mul(self.copies).wrapping_add(copy);
                self.write_copy(Row::of(batch.file(), record), grids, index, out);
            }
        }
    }

    #[inline(always)]
    fn write_copy(&self, row: Row, grids: Option<Pair>, index: u64, out: &mut OutputBuffer) {
        let Some((puzzle, second)) = grids else { return write_damaged(row, out) };
        let disguise = Disguise::random(puzzle.notation(), self.seed, index);
        let solution =
            if let Value::Grid(grid) = second { Some(disguise.apply(grid)) } else { None };
        write(row, disguise.apply(puzzle).view(), solution.as_ref().map(Grid::view), second, out);
    }
}

fn write_damaged(row: Row, out: &mut OutputBuffer) {
    let invalid = row.judged(Verdict::Invalid, None);
    out.second.iter_mut().for_each(|solutions| solutions.row(invalid));
    match (out.format(), row.record) {
        (None, Some(record)) => out.record(record),
        _ => out.row(invalid),
    }
}

/// Writes one shuffled copy. If it has no `solution`, the value `second` stands in its place.
#[inline(always)]
fn write(
    row: Row,
    puzzle: GridRef,
    solution: Option<GridRef>,
    second: Value,
    out: &mut OutputBuffer,
) {
    let shuffled = Row { record: None, puzzle: Some(puzzle), solution, ..row };
    let pair = Row { answer: solution.map_or(second, Value::from), ..shuffled };
    let stored =
        solution.filter(|_| row.record.is_some_and(|record| record.solution_view().is_some()));
    out.second.iter_mut().for_each(|solutions| solutions.row(pair));
    match (out.format(), row.record) {
        (None, Some(record)) => out.record_with(record, puzzle, stored),
        (Some(Format::Pairs | Format::Golf), _) => out.row(pair),
        (Some(Format::Line), _) if stored.is_some() && out.second.is_none() => {
            out.row_as(Format::Pairs, pair)
        }
        _ => out.row(Row { answer: puzzle.into(), ..shuffled }),
    }
}

/// The record's puzzle and solution, or `None` if it is damaged. Any fault is reported here.
fn read_grids<'a>(
    file: &str,
    record: Record<'a>,
    answer: Option<Judged<'a>>,
    out: &mut OutputBuffer,
) -> Option<Pair<'a>> {
    let mut fault = |verdict, cause: String| out.page.fault(file, record.line(), verdict, cause);
    let puzzle =
        record.view().map_err(|damage| fault(Verdict::Invalid, damage.to_string())).ok()?;
    let second = match (record.solution_view(), answer) {
        (Some(Ok(stored)), _) => stored.into(),
        (Some(Err(damage)), _) => {
            fault(Verdict::Invalid, format!("the solution: {damage}"));
            return None;
        }
        (None, Some((_, Some(solution)))) => solution.into(),
        (None, Some((verdict, None))) => {
            fault(verdict, human::Cause(puzzle, verdict).to_string());
            Value::Text(verdict.word())
        }
        (None, None) => Value::Missing,
    };
    Some((puzzle, second))
}
