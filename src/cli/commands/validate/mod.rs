//! `gridlane validate`: checks puzzles and their stored solutions, or scores a file of answers.

mod answers;

use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};

use crate::cli::args::{self, BudgetArgs, Common, FormatArgs};
use crate::cli::buffer::OutputBuffer;
use crate::cli::help;
use crate::cli::histogram::Histogram;
use crate::cli::human::Detail;
use crate::cli::inputs::inputs_of;
use crate::cli::session::{Chunks, Session};
use crate::cli::summary::{Summary, Tally};
use crate::cli::{Status, human};
use crate::executor::cancel::lock;
use crate::files::{Chunk, Finding};
use crate::grid::Grid;
use crate::printable::printable;
use crate::read::{Accepted, Batch, Column, Record};
use crate::solver::{Checks, UNREAD_PUZZLE};
use crate::write::{Columns, Format, Kind, Plan, Row, Task, Value};
use crate::{Score, Validator};
use answers::{Answer, Answers};

/// Check a collection and name its faults, or score answers
#[derive(Args)]
#[command(mut_arg("format", |arg| arg.long_help(help::formats(&[Task::Answer, Task::Filter], Kind::Text))))]
#[command(after_help = "\
A valid puzzle has exactly one solution. If the input has a column of solutions, they are checked too.

Examples:
  gridlane validate --minimal datasets/minimal.txt
  gridlane validate --keep good -o valid.txt datasets/easy.txt
  gridlane solve -o answers.txt datasets/hard.txt
  gridlane validate --answers answers.txt datasets/hard.txt")]
pub struct Validate {
    /// Also report a puzzle that has a clue it does not need
    #[arg(long)]
    minimal: bool,

    /// Print the good or the bad records, whole, instead of the faults
    #[arg(long, value_enum, value_name = "WHICH", hide_possible_values = true)]
    keep: Option<Keep>,

    /// Score the answers in FILE, one for each puzzle; in a longer text, the last full grid counts
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,

    /// The column or JSON key of the --answers file that holds the grids to score
    #[arg(long, value_name = "NAME|N", requires = "answers")]
    answers_column: Option<String>,

    /// Add the columns exact, blanks and right_blanks; needs --format append, csv, jsonl or parquet
    #[arg(long, requires = "answers", conflicts_with = "keep")]
    scores: bool,

    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    budget: BudgetArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Keep {
    Good,
    Bad,
}

const COLUMNS: Columns = Columns {
    answer: Some("verdict"),
    kind: Kind::Text,
    extra: &[("clues", Kind::Count), ("detail", Kind::Text)],
};

const SCORED_COLUMNS: Columns = Columns {
    extra: &[
        ("clues", Kind::Count),
        ("detail", Kind::Text),
        ("exact", Kind::Flag),
        ("blanks", Kind::Count),
        ("right_blanks", Kind::Count),
    ],
    ..COLUMNS
};

impl Validate {
    pub fn run(self) -> Result<Status> {
        let validator = Validator::new()
            .backend(self.common.machine.backend)?
            .minimal(self.minimal)
            .max_steps(self.budget.max_steps);
        let source = self.answers.clone().map(args::source);
        let answer_files = inputs_of(source.as_slice())?;
        let accepted = if self.minimal { Accepted::Clues } else { Accepted::All };
        let mut session = Session::reading(&self.common, self.plan()?, &answer_files)?
            .serving(accepted, "validate --minimal");
        let column = self.answers_column.clone();
        let answers = source.map(|source| {
            Mutex::new(Answers::new(&source, answer_files, column, &session.options))
        });
        if answers.is_some() {
            session.link_inputs("validate --answers")?;
        }
        session.options.keep_solutions |= answers.is_none();
        let (clues, score) = (Histogram::default(), Mutex::new(Score::default()));
        session.read_through(
            |chunks| with_answers(chunks, answers.as_ref()),
            |chunk, (given, taken), out| {
                let results = validator.check(chunk.batch.readable());
                clues.add_counts(count_clues(&chunk.batch).into_iter().enumerate());
                let scores = score_each(&chunk.batch, &results, &given);
                *lock(&score) += scores.iter().copied().sum();
                self.write_all(chunk, &results, &given, &scores, out);
                taken
            },
        )?;
        let mut answers = answers.map(|answers| answers.into_inner().expect("no job panicked"));
        if let Some(answers) = &mut answers {
            answers.finish()?;
        }
        let score = answers.as_ref().map(|answers| (*lock(&score), answers.column()));
        session.finish(|tally| summary(tally, score).stat("clues", clues.json()))
    }

    /// The plan for the output, or an error if the flags contradict each other.
    fn plan(&self) -> Result<Plan> {
        if self.answers.is_some() {
            self.common.input.ensure_whole("validate --answers")?;
        }
        let task = if self.keep.is_some() { Task::Filter } else { Task::Answer };
        if !self.scores {
            return self.common.plan(task, self.format.format, COLUMNS);
        }
        let mut plan = self.common.plan(task, self.format.format, SCORED_COLUMNS)?;
        plan.appended_extras = SCORED_COLUMNS.extra.len() - COLUMNS.extra.len();
        ensure!(
            matches!(plan.format(), None | Some(Format::Csv | Format::Jsonl | Format::Parquet)),
            "--scores adds columns, so it needs --format append, csv, jsonl or parquet"
        );
        Ok(plan)
    }

    /// Whether the output is only a line for each fault.
    fn lists_faults(&self, out: &OutputBuffer) -> bool {
        self.keep.is_none() && out.format() == Some(Format::Line)
    }

    fn write_all(
        &self,
        chunk: &Chunk,
        results: &Checks,
        given: &[Answer],
        scores: &[Score],
        out: &mut OutputBuffer,
    ) {
        let (mut given, mut scores) = (given.iter(), scores.iter());
        let answered = if self.answers.is_some() { given.len() } else { usize::MAX };
        for (record, result) in chunk.batch.each_with(results.iter()).take(answered) {
            let finding = match (result, given.next()) {
                (Ok(checked), Some(answer)) => {
                    Finding::of_answer(checked, Some(answer.as_ref().map(Grid::view)))
                }
                (Ok(checked), None) => Finding::of_stored(checked, record.solution_view()),
                (Err(damage), _) => Finding::Damaged(damage),
            };
            let score = if self.scores { scores.next() } else { None };
            if finding.verdict().is_fault() || !self.lists_faults(out) {
                self.write(chunk.batch.file(), record, &finding, score, out);
            }
        }
    }

    fn write(
        &self,
        file: &str,
        record: Record,
        finding: &Finding,
        score: Option<&Score>,
        out: &mut OutputBuffer,
    ) {
        let (verdict, line) = (finding.verdict(), record.line());
        if self.lists_faults(out) {
            out.page.tally.add_fault(verdict);
            return out.line(&format!(
                "{}:{line}: {verdict}: {}",
                printable(file),
                Detail(finding)
            ));
        }
        if verdict.is_fault() {
            out.page.finding(record, finding);
        }
        match self.keep {
            Some(keep) if (keep == Keep::Bad) == verdict.is_fault() => out.record(record),
            Some(_) => {}
            None => write_row(Row::of(file, record), finding, score, out),
        }
    }
}

/// The answers to a chunk's puzzles. If there are too few, the error says why.
type Taken = (Vec<Answer>, Result<()>);

fn with_answers<'a>(
    chunks: Chunks<'a>,
    answers: Option<&'a Mutex<Answers>>,
) -> Chunks<'a, (Chunk, Taken)> {
    let Some(answers) = answers else {
        return chunks.map(|chunk| Ok((chunk, (Vec::new(), Ok(())))));
    };
    chunks.in_order(|chunk| {
        let taken = lock(answers).take(&chunk.batch);
        Ok((chunk, taken))
    })
}

fn write_row(row: Row, finding: &Finding, score: Option<&Score>, out: &mut OutputBuffer) {
    let detail = finding.verdict().is_fault().then(|| Detail(finding).to_string());
    let clues =
        row.puzzle.map_or(Value::Missing, |puzzle| Value::Count(puzzle.clue_count() as u64));
    let row = row.judged(finding.verdict(), finding.solution());
    let row = Row { answer: Value::Text(finding.verdict().word()), ..row };
    let detail = detail.as_deref().into();
    let Some(score) = score else { return out.row(Row { extra: &[clues, detail], ..row }) };
    let (blanks, right) = (Value::Count(score.blanks), Value::Count(score.right_blanks));
    out.row(Row { extra: &[clues, detail, Value::Flag(score.exact > 0), blanks, right], ..row });
}

/// How many puzzles have each number of clues.
fn count_clues(batch: &Batch) -> Vec<u64> {
    let mut counts = vec![0; batch.notation().cells() + 1];
    batch.readable().iter().for_each(|puzzle| counts[puzzle.clue_count()] += 1);
    counts
}

fn score_each(batch: &Batch, results: &Checks, given: &[Answer]) -> Vec<Score> {
    let scores = given.iter().zip(batch.each_with(results.iter())).map(|(answer, (_, result))| {
        result.map_or(UNREAD_PUZZLE, |checked| checked.score(answer.as_ref().ok().map(Grid::view)))
    });
    scores.collect()
}

fn summary(tally: &Tally, score: Option<(Score, Option<&Column>)>) -> Summary {
    let unique = tally.puzzles - tally.failed();
    let other_faults = if tally.failed() > 0 { " and no fault" } else { "" };
    let summary = Summary::from(format!("Checked {}", human::counted(tally.puzzles, "puzzle")))
        .detail(format!("{} with one solution{other_faults}", human::Count(unique)))
        .stat("unique", unique);
    let Some((score, column)) = score else { return summary };
    let place = column
        .map(|column| format!(" in column {}", printable(&column.title())))
        .unwrap_or_default();
    let detail = format!(
        "{} of {}{place} exact ({:.2}%); {:.2}% of the blank cells right",
        human::Count(score.exact),
        human::counted(score.answers, "answer"),
        100.0 * score.exact_accuracy(),
        100.0 * score.cell_accuracy(),
    );
    summary
        .detail(detail)
        .stat("answers", score.answers)
        .stat("exact", score.exact)
        .stat("exact_accuracy", score.exact_accuracy())
        .stat("cell_accuracy", score.cell_accuracy())
}
