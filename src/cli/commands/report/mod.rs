//! `gridlane report`. The library finds the figures; this lays them out.

mod page;
mod table;
mod terminal;

use anyhow::{Result, ensure};
use clap::Args;

use crate::cli::args::{BudgetArgs, Common};
use crate::cli::buffer::Page;
use crate::cli::session::Session;
use crate::cli::{Status, human};
use crate::executor::on_threads;
use crate::report::{Census, DEFAULT_SAMPLE, Request};
use crate::write::FileKind;

/// Describe a collection: faults, duplicates, leaks and difficulty
#[derive(Args)]
#[command(mut_arg("output", |arg| arg.help("Write to FILE: NAME.html is a page with charts, and NAME.json the data")))]
#[command(after_help = "\
Without --by, each file or folder is one part of the collection, such as its
training set, and the parts are shown side by side. The exit code is that of
validate, so duplicates do not make it fail.

Examples:
  gridlane report datasets/minimal.txt datasets/easy.txt
  gridlane report -o report.html datasets/minimal.txt")]
pub struct Report {
    /// Split the collection by this column, which may have up to 64 values
    #[arg(long, value_name = "NAME|N")]
    by: Option<String>,

    /// How many puzzles of each part to rate, and to test for being minimal
    #[arg(long, value_name = "N|all", default_value_t = DEFAULT_SAMPLE, value_parser = sample_size)]
    sample: usize,

    /// Print the figures as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    budget: BudgetArgs,
}

fn sample_size(text: &str) -> Result<usize, String> {
    let number = || text.parse().map_err(|_| "expected a number, or `all`".to_owned());
    if text == "all" { Ok(usize::MAX) } else { number() }
}

impl Report {
    pub fn run(self) -> Result<Status> {
        let Common { input, output, machine, .. } = &self.common;
        input.ensure_whole("report")?;
        output.ensure_one_file("report")?;
        let plan = output.text_plan(&[FileKind::Json, FileKind::Html], None)?;
        let is_page = plan.file_kind() == Some(FileKind::Html);
        ensure!(!(is_page && self.json), "--json contradicts the name of the output");
        let arguments = input.arguments()?.into_iter().map(|source| (source.name(), source));
        let request = Request {
            arguments: arguments.collect(),
            by: self.by,
            sample: self.sample,
            solver: machine.solver()?.max_steps(self.budget.max_steps),
            options: input.read_options(),
        };
        let census = Census::new(&request)?;
        let mut session = Session::reading(&self.common, plan, &[])?;
        session.options = request.read_options();
        take_census(&mut session, &census)?;
        let report = on_threads(session.threads(), || census.finish());
        let text = if is_page {
            page::html(&report)?
        } else if self.json || plan.file_kind() == Some(FileKind::Json) {
            report.json() + "\n"
        } else {
            terminal::text(&report)
        };
        session.append(text.as_bytes())?;
        session.finish(|tally| format!("Examined {}", human::counted(tally.puzzles, "puzzle")))
    }
}

/// Reads the inputs into the `census`, and tells their faults as `validate` does.
fn take_census(session: &mut Session, census: &Census) -> Result<()> {
    let arguments = &Vec::from_iter(session.inputs().iter().map(|input| input.argument));
    session.read_through(
        |chunks| {
            let examined = chunks.map(|chunk| {
                let (batch, mut faults) = (&chunk.batch, Page::default());
                let examined =
                    census.examine(batch, arguments[chunk.source], |record, finding| {
                        faults.finding(record, finding);
                    })?;
                Ok((chunk, examined, faults))
            });
            examined.in_order(|(chunk, examined, faults)| {
                census.enter(examined, &chunk.batch)?;
                Ok((chunk, faults))
            })
        },
        |_, mut faults, out| {
            faults.tally.merge(&out.page.tally);
            out.page = faults;
            Ok(())
        },
    )
}
