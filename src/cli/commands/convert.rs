//! `gridlane convert`: the same records in another format, with any columns that `--add` asks for.

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::Itertools;

use crate::Solver;
use crate::audit::{Fact, Facts, Label, label_each};
use crate::cli::args::{BudgetArgs, Common, FormatArgs};
use crate::cli::buffer::OutputBuffer;
use crate::cli::session::Session;
use crate::cli::{Status, help};
use crate::files::Chunk;
use crate::read::{Accepted, Batch, Record};
use crate::write::{Columns, Kind, Row, Task, Value};

/// Write the records as another kind of file, or add columns
#[derive(Args)]
#[command(mut_arg("format", |arg| arg.long_help(help::formats(&[Task::Convert], Kind::Grid))))]
#[command(after_help = "\
Tables and JSON keep every field; line and npy hold the puzzles alone. A
damaged record is reported, and keeps its place.

Examples:
  gridlane convert -o puzzles.parquet datasets/minimal.txt
  gridlane convert --format jsonl puzzles.parquet
  gridlane convert --add solution,verdict,clues -o solved.csv puzzles.parquet")]
pub struct Convert {
    /// Add these columns
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = added_columns())]
    add: Vec<Added>,

    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    budget: BudgetArgs,
}

/// The most columns that can be added: every label, and `file` and `line`.
const MOST_ADDED: usize = Label::ALL.len() + 2;

/// A column that can be added, with its name.
#[derive(Clone, Copy)]
struct Added(&'static str, Content);

#[derive(Clone, Copy)]
enum Content {
    Label(Label),
    File,
    Line,
}

fn added_columns() -> impl TypedValueParser<Value = Added> {
    let labels = Label::ALL.map(|(label, name)| Added(name, Content::Label(label)));
    let all = [&labels[..], &[Added("file", Content::File), Added("line", Content::Line)]].concat();
    PossibleValuesParser::new(all.iter().map(|added| added.0))
        .map(move |name| *all.iter().find(|added| added.0 == name).expect("clap checked it"))
}

impl Added {
    fn label(&self) -> Option<Label> {
        if let Content::Label(label) = self.1 { Some(label) } else { None }
    }

    fn column(&self) -> (&'static str, Kind) {
        let kind = match self.1 {
            Content::Label(Label::Solution | Label::Canonical) => Kind::Grid,
            Content::Label(Label::Clues | Label::Steps) | Content::Line => Kind::Count,
            Content::Label(Label::Rating) => Kind::Tenths,
            _ => Kind::Text,
        };
        (self.0, kind)
    }

    /// The column's value for one record. A damaged record has no `facts`.
    #[inline(always)]
    fn value<'a>(&self, record: Record<'a>, facts: Option<&'a Facts>) -> Value<'a> {
        let label = match self.1 {
            Content::File => return Value::Text(record.file()),
            Content::Line => return Value::Count(record.line()),
            Content::Label(label) => label,
        };
        match facts.map_or(Fact::of_damage(label), |facts| facts.get(label)) {
            Fact::Missing => Value::Missing,
            Fact::Grid(grid) => Value::Grid(grid),
            Fact::Text(text) => Value::Text(text),
            Fact::Count(count) => Value::Count(count),
            Fact::Rating(rating) => Value::Tenths(rating.tenths()),
        }
    }
}

impl Convert {
    pub fn run(self) -> Result<Status> {
        ensure!(self.add.iter().map(|added| added.0).all_unique(), "--add names a column twice");
        let labels = Vec::from_iter(self.add.iter().filter_map(Added::label));
        // A plan is copied freely, so its columns last as long as the process.
        let extra = Vec::from_iter(self.add.iter().map(Added::column)).leak();
        let columns = Columns { extra, ..Columns::NONE };
        let plan = self.common.plan(Task::Convert, self.format.format, columns)?;
        let is_slow = labels.iter().any(|label| label.needs_logic());
        let (accepted, task) = if is_slow {
            (Accepted::Classic, "--add with a rating, steps or techniques")
        } else if labels.contains(&Label::Canonical) {
            (Accepted::Canonical, "--add canonical")
        } else {
            (Accepted::All, "")
        };
        let mut session = Session::reading(&self.common, plan, &[])?.serving(accepted, task);
        let solver = self.common.machine.solver()?.max_steps(self.budget.max_steps);
        let read = if is_slow { Session::read_slowly } else { Session::read };
        read(&mut session, |chunk: &Chunk, out: &mut OutputBuffer| {
            self.convert(&chunk.batch, &labels, &solver, out)
        })?;
        session.finish(|tally| tally.headline("Converted"))
    }

    fn convert(&self, batch: &Batch, labels: &[Label], solver: &Solver, out: &mut OutputBuffer) {
        let mut records = batch.records();
        label_each(
            labels,
            solver,
            batch.readable(),
            #[inline(always)]
            |facts| {
                for record in records.by_ref() {
                    let is_readable = record.view().is_ok();
                    self.write(record, is_readable.then_some(facts), out);
                    if is_readable {
                        break;
                    }
                }
            },
        );
        records.for_each(|record| self.write(record, None, out));
    }

    #[inline(always)]
    fn write(&self, record: Record, facts: Option<&Facts>, out: &mut OutputBuffer) {
        let row = Row::of(record.file(), record);
        match (record.view(), facts.and_then(|facts| facts.verdict)) {
            (Err(damage), _) => out.damaged(record.file(), record, damage),
            (_, Some(verdict)) if verdict.is_fault() => {
                out.explain(row, verdict);
            }
            _ => {}
        }
        if self.add.is_empty() {
            return out.record(record);
        }
        let mut extra = [Value::Missing; MOST_ADDED];
        for (value, added) in extra.iter_mut().zip(&self.add) {
            *value = added.value(record, facts);
        }
        out.row(Row { extra: &extra, ..row });
    }
}
