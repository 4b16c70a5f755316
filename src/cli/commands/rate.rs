//! `gridlane rate`: the difficulty of each puzzle, or the puzzles within a range of difficulty.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::Result;
use clap::Args;

use crate::cli::args::{Common, FormatArgs};
use crate::cli::buffer::OutputBuffer;
use crate::cli::help;
use crate::cli::histogram::Histogram;
use crate::cli::range::range;
use crate::cli::session::Session;
use crate::cli::summary::Summary;
use crate::cli::{Status, human};
use crate::read::{Accepted, Batch};
use crate::solver::logic::RatingBand;
use crate::solver::{
    depth_batch, full_rating_batch, guesses_batch, rate_batch, rates_within_batch,
};
use crate::write::{Columns, Kind, Row, Task, Value};
use crate::{Fault, Rating, Solver, Verdict};

/// Rate each puzzle's difficulty on Sudoku Explainer's scale
#[derive(Args)]
#[command(mut_arg("format", |arg| arg.long_help(help::formats(&[Task::Answer, Task::Filter], Kind::Text))))]
#[command(after_help = "\
The quick rating runs from 1.0 to 4.4, and harder puzzles get >4.4. A puzzle
without exactly one solution gets its verdict instead.

Examples:
  gridlane rate datasets/minimal.txt
  head datasets/hard.txt | gridlane rate --full --format csv
  head -n 500 datasets/hard.txt | gridlane rate --keep '>8.4'
  gridlane rate --depth --format csv datasets/hard.txt")]
pub struct Rate {
    /// Rate above 4.4 too, which is slower; tables also get the columns pearl and diamond
    #[arg(long, conflicts_with_all = ["depth", "guesses"])]
    full: bool,

    /// Print the trial-and-error depth instead: how deeply hypotheses must nest
    #[arg(long, group = "instead")]
    depth: bool,

    /// Print the guesses in the engine's search tree instead; they may change between releases
    #[arg(long, group = "instead")]
    guesses: bool,

    /// Print the records whose rating is in RANGE, such as 2.6, 7.0-8.5, '<3' or '>7'
    #[arg(long, group = "instead", value_name = "RANGE", value_parser = range::<Rating>)]
    keep: Option<RangeInclusive<Rating>>,

    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    common: Common,
}

/// A quick rating is text, since it may be `>4.4`.
const QUICK: Columns =
    Columns { answer: Some("rating"), kind: Kind::Text, extra: &[("rating", Kind::Text)] };
const FULL: Columns = Columns {
    answer: Some("rating"),
    kind: Kind::Tenths,
    extra: &[("rating", Kind::Tenths), ("pearl", Kind::Tenths), ("diamond", Kind::Tenths)],
};
const DEPTH: Columns =
    Columns { answer: Some("depth"), kind: Kind::Count, extra: &[("depth", Kind::Count)] };
const GUESSES: Columns =
    Columns { answer: Some("guesses"), kind: Kind::Count, extra: &[("guesses", Kind::Count)] };

impl Rate {
    pub fn run(self) -> Result<Status> {
        let solver = &self.common.machine.solver()?;
        match &self.keep {
            Some(range) => self.keep(solver, range),
            None if self.full => self.rate_fully(solver),
            None if self.depth => self.count(DEPTH, "depths", |batch| {
                depth_batch(solver, batch.puzzles())
                    .into_iter()
                    .map(|depth| depth.map(u64::from))
                    .collect()
            }),
            None if self.guesses => {
                self.count(GUESSES, "guesses", |batch| guesses_batch(solver, batch.puzzles()))
            }
            None => self.rate(solver),
        }
    }

    fn session(&self, task: Task, columns: Columns) -> Result<Session> {
        let plan = self.common.plan(task, self.format.format, columns)?;
        Ok(Session::reading(&self.common, plan, &[])?.serving(Accepted::Classic, "rate"))
    }

    fn rate(&self, solver: &Solver) -> Result<Status> {
        let (mut session, histogram) = (self.session(Task::Answer, QUICK)?, Histogram::default());
        session.read(|chunk, out| {
            let results = rate_batch(solver, chunk.batch.puzzles());
            histogram.extend(results.iter().flatten().copied());
            write_all(&chunk.batch, results, out, |rating, row, out| {
                write(row, &[Value::Text(&rating.to_string())], out);
            });
        })?;
        let has_unrated = histogram.has(&Rating::BEYOND);
        session.finish(|tally| {
            let summary =
                histogram.add_in_bands(tally.headline("Rated").into(), &RatingBand::QUICK);
            if has_unrated {
                summary.detail("--full rates those above 4.4".into())
            } else {
                summary
            }
        })
    }

    fn rate_fully(&self, solver: &Solver) -> Result<Status> {
        let (mut session, histogram) = (self.session(Task::Answer, FULL)?, Histogram::default());
        session.read_slowly(|chunk, out| {
            let results = full_rating_batch(solver, chunk.batch.puzzles());
            histogram.extend(results.iter().flatten().map(|full| full.rating));
            write_all(&chunk.batch, results, out, |full, row, out| {
                let ratings = [full.rating, full.pearl, full.diamond];
                write(row, &ratings.map(|rating| Value::Tenths(rating.tenths())), out);
            });
        })?;
        session.finish(|tally| {
            histogram.add_in_bands(tally.headline("Rated").into(), &RatingBand::ALL)
        })
    }

    /// Writes a measure that is a whole number. `key` is its name in the summary.
    fn count(
        &self,
        columns: Columns,
        key: &str,
        measure: impl Fn(&Batch) -> Vec<Result<u64, Fault>> + Sync,
    ) -> Result<Status> {
        let (mut session, histogram) = (self.session(Task::Answer, columns)?, Histogram::default());
        session.read(|chunk, out| {
            let results = measure(&chunk.batch);
            histogram.extend(results.iter().flatten().copied());
            write_all(&chunk.batch, results, out, |count, row, out| {
                write(row, &[Value::Count(count)], out);
            });
        })?;
        session.finish(|tally| histogram.add_to(Summary::from(tally.headline("Rated")), key))
    }

    fn keep(&self, solver: &Solver, range: &RangeInclusive<Rating>) -> Result<Status> {
        let (mut session, kept) = (self.session(Task::Filter, Columns::NONE)?, AtomicU64::new(0));
        session.read_slowly(|chunk, out| {
            let (batch, file) = (&chunk.batch, chunk.batch.file());
            let results = rates_within_batch(solver, batch.puzzles(), range);
            kept.fetch_add(
                results.iter().filter(|&is_within| *is_within == Ok(true)).count() as u64,
                Relaxed,
            );
            for (record, result) in batch.records_with(results) {
                match result {
                    Ok((_, Ok(true))) => out.record(record),
                    Ok((_, Ok(false))) => {}
                    Ok((_, Err(fault))) => {
                        out.explain(Row::of(file, record), fault.verdict());
                    }
                    Err(damage) => out.damaged(file, record, damage),
                }
            }
        })?;
        session.finish(|tally| {
            let (kept, read) = (kept.into_inner(), human::counted(tally.puzzles, "puzzle"));
            Summary::from(format!("Kept {} of {read}", human::Count(kept))).stat("kept", kept)
        })
    }
}

/// Writes the rows of the faulty puzzles, and leaves the others to `write`.
fn write_all<T>(
    batch: &Batch,
    results: Vec<Result<T, Fault>>,
    out: &mut OutputBuffer,
    write: impl Fn(T, Row, &mut OutputBuffer),
) {
    out.each_puzzle(batch, results, |out, record, result| match result {
        Ok(value) => write(value, Row::of(batch.file(), record), out),
        Err(fault) => out.unsolved(Row::of(batch.file(), record), fault.verdict()),
    });
}

/// Writes the row of a valid puzzle. The first of the `values` is its answer.
fn write(row: Row, values: &[Value], out: &mut OutputBuffer) {
    out.row(Row { verdict: Some(Verdict::Unique), answer: values[0], extra: values, ..row });
}
