//! `gridlane count`: counts or lists the solutions of each puzzle.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::Result;
use clap::Args;

use crate::cli::args::{BudgetArgs, Common, FormatArgs};
use crate::cli::buffer::OutputBuffer;
use crate::cli::session::Session;
use crate::cli::summary::Summary;
use crate::cli::{Status, human};
use crate::grid::{GridRef, GridSlice, Grids};
use crate::read::Batch;
use crate::solver::{count, list_all};
use crate::write::{Columns, Format, Kind, Row, Value};
use crate::{Solver, Verdict};

/// Count or list each puzzle's solutions
#[derive(Args)]
#[command(after_help = "\
Examples:
  gridlane count datasets/minimal.txt
  head -n 1 datasets/easy.txt | tr 12 .. | gridlane count --list --limit 5")]
pub struct Count {
    /// Stop at N solutions of a puzzle, and print `N+`
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,

    /// Print the solutions themselves, in depth-first order
    #[arg(long)]
    list: bool,

    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    budget: BudgetArgs,
}

const COUNTED: Columns = Columns {
    answer: Some("solutions"),
    kind: Kind::Count,
    extra: &[("solutions", Kind::Count), ("limit_reached", Kind::Flag)],
};
const LISTED: Columns = Columns { answer: Some("solution"), kind: Kind::Grid, extra: &[] };

/// `--list` searches `LISTED_TOGETHER` puzzles at once for `LISTED_EACH` solutions each, which takes
/// a few megabytes at most. A puzzle that has more is searched again on its own, and its solutions
/// are written as they are found.
const LISTED_TOGETHER: usize = 1024;
const LISTED_EACH: u64 = 64;

impl Count {
    pub fn run(self) -> Result<Status> {
        let solver = self.common.machine.solver()?.max_steps(self.budget.max_steps);
        let job = Job { solver, limit: self.limit, solutions: 0.into(), limited: 0.into() };
        let plan = self.format.plan(if self.list { LISTED } else { COUNTED }, &self.common)?;
        let mut session = Session::reading(&self.common, plan, &[])?.any_grid();
        let work = if self.list { Job::list } else { Job::count };
        session.read(|chunk, out| work(&job, &chunk.batch, out))?;
        session.finish(|tally| job.summary(tally.headline("Counted")))
    }
}

struct Job {
    solver: Solver,
    limit: u64,
    solutions: AtomicU64,
    /// How many puzzles reached the limit.
    limited: AtomicU64,
}

impl Job {
    fn count(&self, batch: &Batch, out: &mut OutputBuffer) {
        let counts = count(&self.solver, batch.readable(), self.limit);
        self.tally(counts.iter().flatten());
        let reached = format!("{}+", self.limit);
        out.each_puzzle(batch, counts, |out, record, count| {
            let Some(count) = count else {
                return out.unsolved(Row::of(batch.file(), record), Verdict::GaveUp);
            };
            let is_limited = count == self.limit;
            // The usual case, one digit on a line, is faster without a `Row` and a formatter.
            if count < 10 && out.format() == Some(Format::Line) {
                return out.write(|bytes| {
                    bytes.push(b'0' + count as u8);
                    if is_limited {
                        bytes.push(b'+');
                    }
                    bytes.push(b'\n');
                });
            }
            let answer = if is_limited { Value::Text(&reached) } else { Value::Count(count) };
            let extra = &[Value::Count(count), Value::Flag(is_limited)];
            out.row(Row {
                verdict: Some(self.verdict(count)),
                answer,
                extra,
                ..Row::of(batch.file(), record)
            });
        });
    }

    fn list(&self, batch: &Batch, out: &mut OutputBuffer) {
        let together = LISTED_TOGETHER * 81 / batch.notation().cells().max(81);
        let firsts =
            batch.readable().chunks(together).flat_map(|group| self.first_solutions(group));
        let mut counts = Vec::new();
        out.each_puzzle(
            batch,
            batch.readable().chunks(1).zip(firsts),
            |out, record, (puzzle, first)| {
                counts.push(self.list_one(puzzle, first, Row::of(batch.file(), record), out));
            },
        );
        self.tally(counts.iter());
    }

    /// Each puzzle's first solutions, and whether its search gave up after them.
    fn first_solutions(&self, puzzles: GridSlice) -> Vec<(Grids, bool)> {
        let notation = puzzles.notation().of_solutions();
        let mut firsts = vec![(Grids::new(notation), false); puzzles.len()];
        let gave_up = list_all(&self.solver, puzzles, self.limit.min(LISTED_EACH), |found| {
            firsts[found.index].0.push(GridRef::new(notation, found.values));
        });
        gave_up.into_iter().for_each(|index| firsts[index].1 = true);
        firsts
    }

    /// Writes the solutions of one puzzle, whose `first` ones are known, and returns their number.
    fn list_one(
        &self,
        puzzle: GridSlice,
        (first, mut gave_up): (Grids, bool),
        row: Row,
        out: &mut OutputBuffer,
    ) -> u64 {
        let first = first.all();
        let verdict = if gave_up && first.len() == 1 {
            Verdict::Solved
        } else {
            self.verdict(first.len() as u64)
        };
        // A format that has only the solutions has nothing to say of a puzzle without any.
        let has_only_solutions = matches!(out.format(), Some(Format::Line | Format::Grid));
        if first.len() == 0 && !gave_up && !has_only_solutions {
            out.row(row.judged(verdict, None));
        }
        let mut count = 0;
        let mut write = |solution: GridRef| {
            out.row(row.judged(verdict, Some(solution)));
            count += 1;
        };
        if (first.len() as u64) < LISTED_EACH {
            first.iter().for_each(write);
        } else {
            let unfinished = list_all(&self.solver, puzzle, self.limit, |found| {
                write(GridRef::new(first.notation(), found.values));
            });
            gave_up = !unfinished.is_empty();
        }
        if gave_up {
            out.unsolved(row, Verdict::GaveUp);
        }
        count
    }

    fn verdict(&self, count: u64) -> Verdict {
        match count {
            0 => Verdict::Unsolvable,
            1 if self.limit == 1 => Verdict::Solved,
            1 => Verdict::Unique,
            _ => Verdict::Multiple,
        }
    }

    fn tally<'a>(&self, counts: impl Iterator<Item = &'a u64> + Clone) {
        self.solutions.fetch_add(counts.clone().sum(), Relaxed);
        self.limited
            .fetch_add(counts.filter(|&&count| count == self.limit).count() as u64, Relaxed);
    }

    fn summary(self, headline: String) -> Summary {
        let (solutions, limited) = (self.solutions.into_inner(), self.limited.into_inner());
        let mut detail = human::counted(solutions, "solution");
        if limited > 0 {
            detail += &format!("; {} reached the limit", human::counted(limited, "puzzle"));
        }
        Summary::from(headline)
            .detail(detail)
            .stat("solutions", solutions)
            .stat("limit_reached", limited)
    }
}
