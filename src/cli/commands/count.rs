use std::ops::ControlFlow::Continue;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::Result;
use clap::Args;

use crate::cli::args::{Common, FormatArgs};
use crate::cli::buffer::OutputBuffer;
use crate::cli::session::Session;
use crate::cli::summary::Summary;
use crate::cli::{Status, human};
use crate::format::read::Batch;
use crate::format::write::{Columns, Format, Kind, Row, Value};
use crate::solver::{count_batch, list_batch};
use crate::{Puzzle, Solution, Solver, Verdict};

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
}

const COUNTED: Columns = Columns {
    answer: Some("solutions"),
    kind: Kind::Count,
    extra: &[("solutions", Kind::Count), ("limit_reached", Kind::Flag)],
};
const LISTED: Columns = Columns { answer: Some("solution"), kind: Kind::Grid, extra: &[] };

/// To list, so many puzzles are searched together for so many solutions each, some megabytes at
/// most. A puzzle that has more is searched again on its own, and its solutions are streamed.
const LISTED_TOGETHER: usize = 1024;
const LISTED_EACH: u64 = 64;

impl Count {
    pub fn run(self) -> Result<Status> {
        let solver = self.common.machine.solver()?;
        let job = Job { solver, limit: self.limit, solutions: 0.into(), limited: 0.into() };
        let plan = self.format.plan(if self.list { LISTED } else { COUNTED }, &self.common)?;
        let mut session = Session::reading(&self.common, plan, &[])?;
        let work = if self.list { Job::list } else { Job::count };
        session.read(|chunk, out| work(&job, &chunk.batch, out))?;
        session.finish(|tally| job.summary(tally.headline("Counted")))
    }
}

struct Job {
    solver: Solver,
    limit: u64,
    solutions: AtomicU64,
    /// Puzzles that reached the limit.
    limited: AtomicU64,
}

impl Job {
    fn count(&self, batch: &Batch, out: &mut OutputBuffer) {
        let counts = count_batch(&self.solver, batch.puzzles(), self.limit);
        self.tally(&counts);
        let reached = format!("{}+", self.limit);
        out.each_puzzle(batch, counts, |out, record, count| {
            let is_limited = count == self.limit;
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
        let firsts =
            batch.puzzles().chunks(LISTED_TOGETHER).flat_map(|group| self.first_solutions(group));
        let mut counts = Vec::new();
        out.each_puzzle(
            batch,
            batch.puzzles().iter().zip(firsts),
            |out, record, (puzzle, first)| {
                counts.push(self.list_one(puzzle, &first, Row::of(batch.file(), record), out));
            },
        );
        self.tally(&counts);
    }

    fn first_solutions(&self, puzzles: &[Puzzle]) -> Vec<Vec<Solution>> {
        let mut found = vec![Vec::new(); puzzles.len()];
        list_batch(&self.solver, puzzles, self.limit.min(LISTED_EACH), &mut |index, solution| {
            found[index].push(solution);
            Continue(())
        });
        found
    }

    /// Returns how many solutions it wrote.
    fn list_one(
        &self,
        puzzle: &Puzzle,
        first: &[Solution],
        row: Row,
        out: &mut OutputBuffer,
    ) -> u64 {
        let (verdict, mut count) = (self.verdict(first.len() as u64), 0);
        if first.is_empty() && !matches!(out.format(), Some(Format::Line | Format::Grid)) {
            out.row(row.judged(verdict, None));
        }
        let mut write = |_, solution: Solution| {
            out.row(row.judged(verdict, Some(&solution)));
            count += 1;
            Continue(())
        };
        if (first.len() as u64) < LISTED_EACH {
            let _ = first.iter().try_for_each(|&solution| write(0, solution));
        } else {
            list_batch(&self.solver, &[*puzzle], self.limit, &mut write);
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

    fn tally(&self, counts: &[u64]) {
        self.solutions.fetch_add(counts.iter().sum(), Relaxed);
        self.limited
            .fetch_add(counts.iter().filter(|&&count| count == self.limit).count() as u64, Relaxed);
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
