mod ledger;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use gridlane::internal::{
    Chunk, Columns, Format, Kind, ReadOptions, Row, Turnstile, Value, fingerprint_batch, printable,
};
use gridlane::{Sameness, Solver};

use crate::args::{self, Common, FormatArgs};
use crate::session::Session;
use crate::sheet::Sheet;
use crate::summary::{Summary, Tally};
use crate::{Status, human};
use ledger::{Files, Ledger, Lookup};

/// Keep the first puzzle of each kind, seeing through disguises
#[derive(Args)]
#[command(after_help = "\
Records pass through unchanged. One that cannot be compared is reported, and kept. With
--format append, csv, jsonl or parquet, nothing is dropped: each row says what it repeats.
--column also applies to the --against files.

Examples:
  gridlane dedup --explain datasets/minimal.txt datasets/hard.txt
  gridlane dedup --against datasets/minimal.txt -o unseen.txt datasets/hard.txt")]
pub struct Dedup {
    /// Compare the cells as they stand, not up to symmetry
    #[arg(long)]
    exact: bool,

    /// What to compare
    #[arg(long, value_enum, value_name = "GRID", default_value_t = By::Puzzle)]
    by: By,

    /// Also drop the puzzles found in FILE, such as a training set; may be repeated
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,

    /// Say on standard error which line each dropped puzzle repeats
    #[arg(long)]
    explain: bool,

    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    common: Common,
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

impl Dedup {
    pub fn run(self) -> Result<Status> {
        self.common.input.ensure_whole("dedup")?;
        let sameness = Sameness::new().exact(self.exact).by_solution(self.by == By::Solution);
        let (solver, format) = (self.common.machine.solver()?, self.format.of(&self.common));
        ensure!(
            !matches!(format, Format::Pairs | Format::Golf),
            "dedup has no answer to pair with a puzzle; use --format csv"
        );
        ensure!(
            self.format.is_named() || !format.is_binary(),
            "dedup writes the records that it keeps as text; --format parquet would keep all, and mark the repeats"
        );
        let against: Vec<_> = self.against.iter().cloned().map(args::source).collect();
        let (mut session, sources) = Session::reading(&self.common, format, COLUMNS, &against)?;
        let options = self.common.input.read_options();

        let job = Job { sameness, solver, ledger: Turnstile::new(Ledger::default()) };
        session.scan(against, options.clone(), |chunk, sheet| {
            job.remember(chunk, sheet);
            Ok(())
        })?;
        let job = Job { ledger: Turnstile::new(job.ledger.into_inner().sealed()), ..job };
        session.read(sources, ReadOptions { keep_text: true, ..options }, |chunk, sheet| {
            self.write(chunk, job.look_up(chunk), sheet);
            Ok(())
        })?;
        session.finish(|tally| self.summary(tally, format, &job.ledger.into_inner()))
    }

    fn write(&self, chunk: &Chunk, (results, files): (Vec<Lookup>, Files), sheet: &mut Sheet) {
        let (batch, passes_records) = (&chunk.batch, sheet.format() == Format::Line);
        if passes_records {
            sheet.pass_header(chunk);
        }
        for (record, result) in batch.records_with(results) {
            let row = Row::of(batch.file(), record);
            let (row, first) = match result {
                Ok((_, Ok(first))) => (row, first),
                Ok((_, Err(verdict))) => (sheet.explain(row, verdict), None),
                Err(damage) => {
                    sheet.damaged(batch.file(), record, damage);
                    (row, None)
                }
            };
            match first {
                Some(first) => self.write_repeat(row, &files[first.file()], first.line(), sheet),
                None if passes_records => sheet.record(record),
                None => sheet.row(row),
            }
        }
    }

    fn write_repeat(&self, row: Row, file: &str, line: u64, sheet: &mut Sheet) {
        let place = || format!("{}:{line}", printable(file));
        if self.explain {
            let own = printable(row.file.unwrap_or_default());
            sheet.page.notes += &format!("{own}:{}: repeats {}\n", row.line, place());
        }
        if sheet.format() != Format::Line {
            let extra = &[Value::Text(file), Value::Count(line)];
            sheet.row(Row { answer: Value::Text(&place()), extra, ..row });
        }
    }

    fn summary(&self, tally: &Tally, format: Format, ledger: &Ledger) -> Summary {
        let kept = tally.puzzles - ledger.repeats - ledger.leaks;
        let mut detail = human::counted(ledger.repeats, "duplicate");
        if !self.against.is_empty() {
            detail += &format!(", {} found in the --against files", human::Count(ledger.leaks));
        }
        let (count, all) = (human::Count(kept), human::counted(tally.puzzles, "puzzle"));
        Summary::from(match format {
            Format::Line => format!("Kept {count} of {all}"),
            _ => format!("Compared {all} ({count} to keep)"),
        })
        .detail(detail)
        .stat("kept", kept)
        .stat("duplicates", ledger.repeats)
        .stat("found_against", ledger.leaks)
    }
}

struct Job {
    sameness: Sameness,
    solver: Solver,
    ledger: Turnstile<Ledger>,
}

impl Job {
    fn look_up(&self, chunk: &Chunk) -> (Vec<Lookup>, Files) {
        let keys = fingerprint_batch(self.sameness, &self.solver, chunk.batch.puzzles());
        self.ledger.pass(chunk.numbers.clone(), |ledger| {
            (ledger.enter(&chunk.batch, keys), ledger.files.clone())
        })
    }

    /// Enters reference puzzles. One that cannot be compared could hide a leak, so it is a fault.
    fn remember(&self, chunk: &Chunk, sheet: &mut Sheet) {
        for (record, result) in chunk.batch.records_with(self.look_up(chunk).0) {
            match result {
                Err(damage) => sheet.damaged(chunk.batch.file(), record, damage),
                Ok((_, Err(verdict))) => {
                    sheet.explain(Row::of(chunk.batch.file(), record), verdict);
                }
                Ok(_) => {}
            }
        }
    }
}
