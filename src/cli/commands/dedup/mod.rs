//! `gridlane dedup`: drops the puzzles that repeat an earlier one, or one in the `--against` files.

mod ledger;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Result, ensure};
use clap::{ArgMatches, Args, ValueEnum};

use crate::audit::fingerprint_batch;
use crate::cli::args::{self, BudgetArgs, Common, FormatArgs};
use crate::cli::buffer::OutputBuffer;
use crate::cli::help;
use crate::cli::inputs::inputs_of;
use crate::cli::output::folder::ensure_outside;
use crate::cli::session::{Chunks, Session};
use crate::cli::summary::{Summary, Tally};
use crate::cli::{Status, human};
use crate::executor::cancel::lock;
use crate::files::Chunk;
use crate::printable::printable;
use crate::read::{Accepted, Batch, ReadOptions};
use crate::write::{Columns, Format, Kind, Row, Task, Value};
use crate::{Sameness, Solver};
use ledger::{Files, Ledger, Lookup};

/// Remove duplicates, including relabelled and rearranged copies
#[derive(Args)]
#[command(mut_arg("format", |arg| arg.long_help(help::formats_among(is_served))))]
#[command(after_help = "\
The first copy of each puzzle is kept, and its record is written unchanged. Use
--format line for the puzzles alone. A record that cannot be compared is
reported, and kept. With --format append, csv, jsonl or parquet, nothing is
dropped: each row says which earlier one it repeats. --column also applies to
the --against files.

Examples:
  gridlane dedup --explain datasets/minimal.txt datasets/hard.txt
  gridlane dedup --against datasets/minimal.txt -o unseen.txt datasets/hard.txt")]
pub struct Dedup {
    /// Remove only copies that are the same cell for cell
    #[arg(long)]
    exact: bool,

    /// What to compare
    #[arg(long, value_enum, value_name = "GRID", default_value_t = By::Puzzle)]
    by: By,

    /// Also drop the puzzles found in this file or folder, such as a training set; may be repeated
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,

    /// Say on standard error which line each dropped puzzle repeats
    #[arg(long)]
    explain: bool,

    /// Whether an input follows `--against`, as the second file of `--against train*.csv` does.
    #[arg(skip)]
    has_inputs_behind_against: bool,

    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    budget: BudgetArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum By {
    Puzzle,
    Solution,
}

const COLUMNS: Columns = Columns {
    answer: Some("repeats"),
    kind: Kind::Text,
    extra: &[("repeats_file", Kind::Text), ("repeats_line", Kind::Count)],
};

/// Whether `dedup` can write `format`. It has no answer that could be paired with a puzzle or drawn.
fn is_served(format: Format) -> bool {
    format == Format::Append || format.serves(Task::Filter, Kind::Text)
}

impl Dedup {
    /// Notes whether an input follows `--against` in `args`, which clap has parsed into `matches`.
    pub fn note_order(&mut self, args: &[OsString], matches: &ArgMatches) {
        let Some(against) = matches.index_of("against") else { return };
        let behind = matches.indices_of("files").into_iter().flatten().filter(|&at| at > against);
        let after_dashes = args.iter().skip_while(|&arg| arg != "--").skip(1);
        self.has_inputs_behind_against = behind.count() > after_dashes.count();
    }

    pub fn run(self) -> Result<Status> {
        self.common.input.ensure_whole("dedup")?;
        let sameness = Sameness::new().exact(self.exact).by_solution(self.by == By::Solution);
        let (solver, format) =
            (self.common.machine.solver()?.max_steps(self.budget.max_steps), self.format.format);
        ensure!(
            format.is_none_or(is_served),
            "dedup has no answer to pair or draw; use --format csv"
        );
        ensure!(
            !self.has_inputs_behind_against || self.common.input.files.len() == 1,
            "--against takes one file or folder, so the others behind it would pass as inputs; \
             repeat --against for each, or put the inputs before it or after `--`"
        );
        let task = if self.passes_records() { Task::Filter } else { Task::Answer };
        let against: Vec<_> = self.against.iter().cloned().map(args::source).collect();
        if let Some(path) = &self.common.output.output {
            ensure_outside(path, &against)?;
        }
        let against = inputs_of(&against)?;
        let accepted = if self.exact { Accepted::All } else { Accepted::Canonical };
        let mut session =
            Session::reading(&self.common, self.common.plan(task, format, COLUMNS)?, &against)?
                .serving(accepted, "dedup without --exact");

        session.link_inputs("dedup")?;

        let ledger = Mutex::new(Ledger::new(sameness));
        let comparison = Comparison { sameness, solver };
        let options =
            ReadOptions { grids: session.options.grids, ..self.common.input.read_options() };
        session.scan(
            &against,
            options,
            |chunks| comparison.stages(chunks, &ledger),
            report_faults,
        )?;
        lock(&ledger).seal();
        session.read_through(
            |chunks| comparison.stages(chunks, &ledger),
            |chunk, found, out| {
                self.write(&chunk.batch, found, out);
                Ok(())
            },
        )?;
        session.finish(|tally| self.summary(tally, &lock(&ledger)))
    }

    /// Whether the output is the records that are kept. If not, it has a row for every record, in
    /// which the repeats are marked.
    fn passes_records(&self) -> bool {
        matches!(self.format.format, None | Some(Format::Line | Format::Same | Format::Npy))
    }

    fn write(&self, batch: &Batch, (results, files): Found, out: &mut OutputBuffer) {
        for (record, result) in batch.each_with(results) {
            let row = Row::of(batch.file(), record);
            let (row, first) = match result {
                Ok(Ok(first)) => (row, first),
                Ok(Err(verdict)) => (out.explain(row, verdict), None),
                Err(damage) => {
                    out.damaged(batch.file(), record, damage);
                    (row, None)
                }
            };
            match first {
                Some(first) => self.write_repeat(row, &files[first.file()], first.line(), out),
                None if self.passes_records() => out.record(record),
                None => out.row(row),
            }
        }
    }

    fn write_repeat(&self, row: Row, file: &str, line: u64, out: &mut OutputBuffer) {
        let place = || format!("{}:{line}", printable(file));
        if self.explain {
            let own = printable(row.file.unwrap_or_default());
            out.page.notes += &format!("{own}:{}: repeats {}\n", row.line, place());
        }
        if !self.passes_records() {
            let extra = &[Value::Text(file), Value::Count(line)];
            out.row(Row { answer: Value::Text(&place()), extra, ..row });
        }
    }

    fn summary(&self, tally: &Tally, ledger: &Ledger) -> Summary {
        let kept = tally.puzzles - ledger.repeats - ledger.leaks;
        let mut detail = human::counted(ledger.repeats, "duplicate");
        if !self.against.is_empty() {
            detail += &format!(", {} found in the --against files", human::Count(ledger.leaks));
        }
        let (count, all) = (human::Count(kept), human::counted(tally.puzzles, "puzzle"));
        Summary::from(match self.passes_records() {
            true => format!("Kept {count} of {all}"),
            false => format!("Compared {all} ({count} to keep)"),
        })
        .detail(detail)
        .stat("kept", kept)
        .stat("duplicates", ledger.repeats)
        .stat("found_against", ledger.leaks)
    }
}

/// What the ledger knows of each puzzle of a chunk, and the names of the files so far.
type Found = (Vec<Lookup>, Files);

#[derive(Clone, Copy)]
struct Comparison {
    sameness: Sameness,
    solver: Solver,
}

impl Comparison {
    /// Adds the stages that work out the keys in parallel, and then enter them in input order.
    fn stages<'a>(
        self,
        chunks: Chunks<'a>,
        ledger: &'a Mutex<Ledger>,
    ) -> Chunks<'a, (Chunk, Found)> {
        chunks
            .map(move |chunk| {
                let Comparison { sameness, solver } = self;
                let keys = fingerprint_batch(sameness, &solver, chunk.batch.readable());
                Ok((keys, chunk))
            })
            .in_order(|(keys, chunk)| {
                let mut ledger = lock(ledger);
                let found = (ledger.enter(&chunk.batch, keys), ledger.files.clone());
                Ok((chunk, found))
            })
    }
}

/// Reports the puzzles of the `--against` files that cannot be compared. Such a puzzle could hide a
/// leak, so it is a fault.
fn report_faults(
    Chunk { batch, .. }: &Chunk,
    (results, _): Found,
    out: &mut OutputBuffer,
) -> Result<()> {
    for (record, result) in batch.each_with(results) {
        match result {
            Err(damage) => out.damaged(batch.file(), record, damage),
            Ok(Err(verdict)) => {
                out.explain(Row::of(batch.file(), record), verdict);
            }
            Ok(_) => {}
        }
    }
    Ok(())
}
