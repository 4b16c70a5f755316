//! `gridlane minimize`: one minimal puzzle within each puzzle, or all of them.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::Result;
use clap::Args;

use super::listing::{Listing, write_found};
use crate::Solver;
use crate::cli::args::{BudgetArgs, Common, FormatArgs, SeedArgs};
use crate::cli::histogram::Histogram;
use crate::cli::session::Session;
use crate::cli::summary::Summary;
use crate::cli::{Status, human};
use crate::generate::collect::{PUZZLES_AT_ONCE, minimal_batch};
use crate::generate::minimize_grids;
use crate::printable::printable;
use crate::read::Accepted;
use crate::write::{Columns, Kind, Row};

/// Remove clues until each is needed for a unique solution
#[derive(Args)]
#[command(after_help = "\
Examples:
  gridlane minimize --seed 1 datasets/easy.txt
  head -n 2 datasets/easy.txt | gridlane minimize --all --limit 5 -f pairs")]
pub struct Minimize {
    #[command(flatten)]
    seed: SeedArgs,

    /// List every minimal subset of each puzzle's clues, instead of a random one
    #[arg(long, conflicts_with = "seed")]
    all: bool,

    /// With --all: list at most N for each puzzle [default: 1000000]
    #[arg(long, value_name = "N", requires = "all", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,

    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    budget: BudgetArgs,
}

const DEFAULT_LIMIT: u64 = 1_000_000;

const COLUMNS: Columns = Columns {
    answer: Some("minimal"),
    kind: Kind::Grid,
    extra: &[("minimal", Kind::Grid), ("clues", Kind::Count)],
};

impl Minimize {
    pub fn run(self) -> Result<Status> {
        let solver = self.common.machine.solver()?.max_steps(self.budget.max_steps);
        if !self.all {
            self.common.input.ensure_whole("minimize without --all")?;
        }
        let session =
            Session::reading(&self.common, self.format.plan(COLUMNS, &self.common)?, &[])?;
        if self.all {
            self.list(&solver, session.serving(Accepted::Classic, "minimize --all"))
        } else {
            self.pick(&solver, session.serving(Accepted::Clues, "minimize"))
        }
    }

    fn pick(&self, solver: &Solver, mut session: Session) -> Result<Status> {
        let (seed, clues) = (self.seed.get(), Histogram::default());
        session.read_sized(
            |chunks| chunks.at_least(PUZZLES_AT_ONCE),
            |chunk, out| {
                let (batch, file) = (&chunk.batch, chunk.batch.file());
                let numbered = chunk.numbers.clone().zip(batch.records());
                let numbers =
                    numbered.filter(|(_, record)| record.view().is_ok()).map(|(number, _)| number);
                let results = minimize_grids(solver, batch.readable(), seed, numbers);
                clues.extend(results.iter().flatten().map(|puzzle| puzzle.clue_count()));
                out.each_puzzle(batch, &results, |out, record, result| match result {
                    Ok(minimal) => write_found(Row::of(file, record), minimal.view(), out),
                    Err(fault) => out.unsolved(Row::of(file, record), fault.verdict()),
                });
            },
        )?;
        session.finish(|tally| {
            let headline = format!("{} from seed {seed}", tally.headline("Minimized"));
            clues.add_to(Summary::from(headline).stat("seed", seed), "clues")
        })
    }

    fn list(&self, solver: &Solver, mut session: Session) -> Result<Status> {
        let limit = self.limit.unwrap_or(DEFAULT_LIMIT);
        let (listing, limited) = (Listing::default(), AtomicU64::new(0));
        session.read_slowly(|chunk, out| {
            let (batch, file) = (&chunk.batch, chunk.batch.file());
            out.each_puzzle(
                batch,
                minimal_batch(solver, batch.puzzles()),
                |out, record, search| {
                    let source = Row::of(file, record);
                    let found = match search {
                        Ok(search) => search.take(limit.try_into().unwrap_or(usize::MAX)),
                        Err(fault) => return out.unsolved(source, fault.verdict()),
                    };
                    if listing.write(source, found, out) == limit {
                        limited.fetch_add(1, Relaxed);
                        // A user who set no limit expects the whole list, so even --quiet warns.
                        if self.limit.is_none() {
                            out.page.notes += &cut_short(file, record.line());
                        }
                    }
                },
            );
        })?;
        session.finish(|tally| {
            let (summary, limited) =
                (listing.summary("minimal puzzle", tally), limited.into_inner());
            let detail = format!("{} reached the limit", human::counted(limited, "puzzle"));
            if limited > 0 { summary.detail(detail) } else { summary }
                .stat("limit_reached", limited)
        })
    }
}

fn cut_short(file: &str, line: u64) -> String {
    let (file, limit) = (printable(file), human::Count(DEFAULT_LIMIT));
    format!("{file}:{line}: warning: stopped at {limit} minimal puzzles; raise --limit for more\n")
}
