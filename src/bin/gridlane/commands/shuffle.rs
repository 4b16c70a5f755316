use anyhow::Result;
use clap::Args;
use gridlane::internal::{
    Chunk, Columns, Format, Kind, ReadOptions, Record, Row, Value, answer_batch,
};
use gridlane::{Answer, Puzzle, Solver, Transform, Verdict};

use crate::args::{Common, FormatArgs, SeedArgs};
use crate::session::Session;
use crate::sheet::Sheet;
use crate::summary::Summary;
use crate::{Status, human};

/// Disguise puzzles: relabel digits, permute rows, columns, bands and stacks, transpose
#[derive(Args)]
#[command(after_help = "\
A solution column gets the same transform, and follows its puzzle after a comma. `--format pairs`
solves the puzzles that have none. `--format append` replaces those two, and keeps the rest.

Examples:
  gridlane shuffle --copies 10 --seed 1 datasets/hard.txt
  gridlane shuffle --seed 1 --format pairs -o training.csv datasets/minimal.txt")]
pub struct Shuffle {
    /// How many random equivalents to write for each puzzle
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    copies: u64,

    #[command(flatten)]
    seed: SeedArgs,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    common: Common,
}

const COLUMNS: Columns = Columns { kind: Kind::Grid, ..Columns::NONE };

impl Shuffle {
    pub fn run(self) -> Result<Status> {
        self.common.input.ensure_whole("shuffle")?;
        let (seed, format) = (self.seed.get(), self.format.of(&self.common));
        let job = Job { seed, copies: self.copies, format, solver: self.common.machine.solver()? };
        let (mut session, sources) = Session::reading(&self.common, format, COLUMNS, &[])?;
        let options = ReadOptions { keep_solutions: true, ..self.common.input.read_options() };
        session.read(sources, options, |chunk, sheet| {
            job.run(chunk, sheet);
            Ok(())
        })?;
        session.finish(|tally| {
            let (done, times) = (tally.headline("Shuffled"), human::counted(self.copies, "time"));
            Summary::from(format!("{done} {times} from seed {seed}")).stat("seed", seed)
        })
    }
}

struct Job {
    seed: u64,
    copies: u64,
    format: Format,
    solver: Solver,
}

/// A record's puzzle, and its solution or what to say in place of one.
type Grids<'a> = (&'a Puzzle, Value<'a>);

impl Job {
    fn run(&self, Chunk { batch, numbers, .. }: &Chunk, sheet: &mut Sheet) {
        let answers = self.solve_if_wanted(batch.puzzles());
        let mut answers = answers.iter();
        for (record, number) in batch.records().zip(numbers.clone()) {
            let answer = record.puzzle().ok().and_then(|_| answers.next());
            let grids = read_grids(batch.file(), record, answer, sheet);
            for copy in 0..self.copies {
                if !sheet.is_wanted() {
                    return;
                }
                let index = number.wrapping_mul(self.copies).wrapping_add(copy);
                self.write(
                    Row::of(batch.file(), record),
                    grids,
                    &Transform::random(self.seed, index),
                    sheet,
                );
            }
        }
    }

    fn solve_if_wanted(&self, puzzles: &[Puzzle]) -> Vec<Answer> {
        let is_wanted = matches!(self.format, Format::Pairs | Format::Golf);
        if is_wanted { answer_batch(&self.solver, puzzles) } else { Vec::new() }
    }

    fn write(&self, row: Row, grids: Option<Grids>, transform: &Transform, sheet: &mut Sheet) {
        let Some((puzzle, second)) = grids else {
            return match (self.format, row.record) {
                (Format::Append, Some(record)) => sheet.record(record),
                _ => sheet.row(row.judged(Verdict::Invalid, None)),
            };
        };
        let puzzle = transform.apply(puzzle);
        let solution =
            if let Value::Grid(grid) = second { Some(transform.apply(grid)) } else { None };
        let shuffled =
            Row { record: None, puzzle: Some(&puzzle), solution: solution.as_ref(), ..row };
        let pair = Row { answer: solution.as_ref().map_or(second, Value::Grid), ..shuffled };
        match (self.format, row.record) {
            (Format::Append, Some(record)) => sheet.write(|bytes| {
                record.with_grids(&puzzle, solution.as_ref(), bytes);
                bytes.push(b'\n');
            }),
            (Format::Pairs | Format::Golf, _) => sheet.row(pair),
            (Format::Line, _) if solution.is_some() => sheet.row_as(Format::Pairs, pair),
            _ => sheet.row(Row { answer: Value::Grid(&puzzle), ..shuffled }),
        }
    }
}

/// `None` for a damaged record. Reports what is faulty.
fn read_grids<'a>(
    file: &str,
    record: Record<'a>,
    answer: Option<&'a Answer>,
    sheet: &mut Sheet,
) -> Option<Grids<'a>> {
    let mut fault = |verdict, cause: String| sheet.fault(file, record.line(), verdict, cause);
    let puzzle =
        record.puzzle().map_err(|damage| fault(Verdict::Invalid, damage.to_string())).ok()?;
    let second = match (record.stored_solution(), answer) {
        (Some(Ok(stored)), _) => Value::Grid(stored),
        (Some(Err(damage)), _) => {
            fault(Verdict::Invalid, format!("the solution: {damage}"));
            return None;
        }
        (None, Some(Answer::Solved(solution))) => Value::Grid(solution.as_puzzle()),
        (None, Some(answer)) => {
            fault(answer.verdict(), human::Cause(puzzle, answer.verdict()).to_string());
            Value::Text(answer.verdict().word())
        }
        (None, None) => Value::Missing,
    };
    Some((puzzle, second))
}
