mod answers;
mod finding;

use std::fmt::Display;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use gridlane::internal::{
    Batch, Chunk, Columns, Format, Kind, ReadOptions, Record, Row, Turnstile, UNREAD_PUZZLE,
    Validity, Value, printable, score_answer, validate_batch,
};
use gridlane::{Puzzle, Score, Validator};

use crate::args::{self, Common, FormatArgs};
use crate::histogram::Histogram;
use crate::session::Session;
use crate::sheet::Sheet;
use crate::summary::{Summary, Tally};
use crate::{Status, human};
use answers::{Answers, Given};
use finding::Finding;

/// Check a collection: a line for each puzzle that is faulty, and why
#[derive(Args)]
#[command(after_help = "\
A sound puzzle has exactly one solution. A solution column is checked without being asked.

Examples:
  gridlane validate --minimal datasets/minimal.txt
  gridlane validate --keep good -o sound.txt datasets/easy.txt
  gridlane solve -q datasets/hard.txt | gridlane validate --answers - datasets/hard.txt")]
pub struct Validate {
    /// A clue that could go is a fault too
    #[arg(long)]
    minimal: bool,

    /// Print these input records instead, unchanged
    #[arg(long, value_enum, value_name = "WHICH", conflicts_with = "format")]
    keep: Option<Keep>,

    /// Score the grids in FILE as answers to the puzzles, line for line
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,

    /// The column or JSON key of the --answers file that holds the grids to score
    #[arg(long, value_name = "NAME|N", requires = "answers")]
    answers_column: Option<String>,

    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    common: Common,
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

impl Validate {
    pub fn run(self) -> Result<Status> {
        let validator =
            Validator::new().backend(self.common.machine.backend)?.minimal(self.minimal);
        let source = self.answers.clone().map(args::source);
        let (mut session, sources) =
            Session::reading(&self.common, self.format()?, COLUMNS, source.as_slice())?;
        let options = self.common.input.read_options();
        let answers = source
            .map(|source| Answers::open(&source, self.answers_column.clone(), &options))
            .transpose()?
            .map(Turnstile::new);
        let options = ReadOptions {
            keep_text: self.keep.is_some(),
            keep_solutions: answers.is_none(),
            ..options
        };
        let (clues, score) = (Histogram::default(), Mutex::new(Score::default()));
        session.read(sources, options, |chunk, sheet| {
            let take = |answers: &Turnstile<Answers>| {
                answers.pass(chunk.numbers.clone(), |it| it.take(chunk.batch.len()))
            };
            let (given, taken) = answers.as_ref().map_or((Vec::new(), Ok(())), take);
            let mut results = validate_batch(&validator, chunk.batch.puzzles());
            clues.add_counts(count_clues(chunk.batch.puzzles()).into_iter().enumerate());
            let scored = score_all(&chunk.batch, &results, &given);
            *score.lock().expect("no job panicked") += scored;
            self.write_all(chunk, &mut results, &given, sheet);
            taken
        })?;
        if let Some(answers) = answers {
            answers.into_inner().finish()?;
        }
        let score = self.answers.as_ref().and(score.into_inner().ok());
        session.finish(|tally| clues.add_to(summary(tally, score), "clues"))
    }

    /// The format, if the other flags go with it.
    fn format(&self) -> Result<Format> {
        if self.answers.is_some() {
            self.common.input.ensure_whole("validate --answers")?;
        }
        let format = self.format.of(&self.common);
        ensure!(
            self.keep.is_none() || !format.is_binary(),
            "--keep writes text, not npy or parquet"
        );
        Ok(format)
    }

    fn write_all(
        &self,
        chunk: &Chunk,
        results: &mut [Validity],
        given: &[Given],
        sheet: &mut Sheet,
    ) {
        if self.keep.is_some() {
            sheet.pass_header(chunk);
        }
        let mut given = given.iter();
        let answered = if self.answers.is_some() { given.len() } else { usize::MAX };
        for (record, result) in chunk.batch.records_with(results).take(answered) {
            let answer = match given.next() {
                Some(given) => Some(given.as_ref().map_err(|cause| cause as &dyn Display)),
                None => record
                    .stored_solution()
                    .map(|stored| stored.map_err(|cause| cause as &dyn Display)),
            };
            let finding = match result {
                Ok((puzzle, validity)) => Finding::new(puzzle, validity, answer),
                Err(damage) => Finding::Damaged(damage),
            };
            if finding.verdict().is_fault() || self.keep.is_some() || sheet.format() != Format::Line
            {
                self.write(chunk.batch.file(), record, &finding, sheet);
            }
        }
    }

    fn write(&self, file: &str, record: Record, finding: &Finding, sheet: &mut Sheet) {
        let (verdict, line) = (finding.verdict(), record.line());
        if self.keep.is_none() && sheet.format() == Format::Line {
            sheet.page.tally.add_fault(verdict);
            return sheet.write(|out| {
                drop(writeln!(out, "{}:{line}: {verdict}: {finding}", printable(file)))
            });
        }
        if verdict.is_fault() {
            sheet.fault(file, line, verdict, format_args!("{verdict}: {finding}"));
        }
        match self.keep {
            Some(keep) if (keep == Keep::Bad) == verdict.is_fault() => sheet.record(record),
            Some(_) => {}
            None => write_row(Row::of(file, record), finding, sheet),
        }
    }
}

fn write_row(row: Row, finding: &Finding, sheet: &mut Sheet) {
    let detail = finding.verdict().is_fault().then(|| finding.to_string());
    let clues =
        row.puzzle.map_or(Value::Missing, |puzzle| Value::Count(puzzle.clue_count() as u64));
    let row = row.judged(finding.verdict(), finding.solution());
    sheet.row(Row {
        answer: Value::Text(finding.verdict().word()),
        extra: &[clues, detail.as_deref().into()],
        ..row
    });
}

/// How many puzzles have each number of clues.
fn count_clues(puzzles: &[Puzzle]) -> [u64; 82] {
    let mut counts = [0; 82];
    puzzles.iter().for_each(|puzzle| counts[puzzle.clue_count()] += 1);
    counts
}

fn score_all(batch: &Batch, results: &[Validity], given: &[Given]) -> Score {
    let scores = given.iter().zip(batch.records_with(results)).map(|(answer, (_, result))| {
        result.map_or(UNREAD_PUZZLE, |(puzzle, validity)| {
            score_answer(puzzle, validity, answer.as_ref().ok())
        })
    });
    scores.sum()
}

fn summary(tally: &Tally, score: Option<Score>) -> Summary {
    let unique = tally.puzzles - tally.failed();
    let headline = format!(
        "Checked {} ({} unique)",
        human::counted(tally.puzzles, "puzzle"),
        human::Count(unique)
    );
    let summary = Summary::from(headline).stat("unique", unique);
    let Some(score) = score else { return summary };
    let detail = format!(
        "{} of {} exact ({:.2}%); {:.2}% of the blank cells right",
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
