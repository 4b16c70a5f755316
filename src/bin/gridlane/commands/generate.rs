use std::convert::Infallible;
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Result, anyhow};
use clap::Args;
use gridlane::internal::{
    Columns, DEFAULT_PATIENCE, Feed, Format, Kind, Row, Turnstile, Value, attempt_batch,
    attempts_a_batch, quota,
};
use gridlane::{ClueSymmetry, Generator, Puzzle, Rating, Solution, Verdict};

use crate::args::{FormatArgs, MachineArgs, OffsetArgs, OutputArgs, SeedArgs};
use crate::session::Session;
use crate::sheet::{Layout, Sheet};
use crate::summary::Summary;
use crate::{Status, human};

/// Make new puzzles, each with one solution and no spare clue
#[derive(Args)]
#[command(after_help = "\
Examples:
  gridlane generate -n 1000 --seed 1
  gridlane generate -n 10 --symmetry rotate180 --clues 28-32 --format pairs
  gridlane generate -n 10 --rating 3.0-4.4")]
pub struct Generate {
    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,

    #[command(flatten)]
    seed: SeedArgs,

    /// The pattern of the clues: none, rotate180, rotate90, mirror, flip or diagonal
    #[arg(long, value_name = "NAME", default_value_t)]
    symmetry: ClueSymmetry,

    /// The number of clues, such as 30 or 22-25; the puzzles then need not be minimal
    #[arg(long, value_name = "RANGE", value_parser = range::<usize>)]
    clues: Option<RangeInclusive<usize>>,

    /// The rating, such as 2.6, 3.0-4.4 or '>4.4'; see `gridlane rate`
    #[arg(long, value_name = "RANGE", value_parser = range::<Rating>)]
    rating: Option<RangeInclusive<Rating>>,

    /// Give up after N attempts in a row have missed the request
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PATIENCE)]
    patience: u64,

    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    offset: OffsetArgs,
    #[command(flatten)]
    machine: MachineArgs,
}

const COLUMNS: Columns =
    Columns { answer: Some("solution"), kind: Kind::Grid, extra: &[("clues", Kind::Count)] };

impl Generate {
    pub fn run(self) -> Result<Status> {
        let (seed, solver) = (self.seed.get(), self.machine.solver()?);
        let format = self.format.resolve(&self.output, &self.offset);
        let generator = self.generator(seed);
        let quota = quota(&generator, self.count)?;
        let appetite = AtomicU64::new(quota.appetite());
        let quota = Turnstile::new(quota);
        let layout = Layout { format, columns: COLUMNS, shard: None };
        let mut session = Session::start(&[], &self.output, &self.machine, layout)?;
        let mut attempts = Attempts { next: 0, appetite: &appetite };
        session.process(&mut attempts, Some(self.count), |numbers, sheet| {
            let attempts = attempt_batch(&generator, &solver, numbers.clone());
            let (before, made, checked) = quota.pass(numbers.clone(), |quota| {
                let outcome = (quota.taken(), quota.take(attempts), quota.check());
                appetite.store(quota.appetite(), Relaxed);
                outcome
            });
            write(&made, before, format, sheet);
            checked.map_err(|error| anyhow!("{error}; widen it, or raise --patience"))
        })?;
        session.finish(|tally| {
            let made = human::counted(tally.puzzles, "puzzle");
            Summary::from(format!("Made {made} from seed {seed}")).stat("seed", seed)
        })
    }

    fn generator(&self, seed: u64) -> Generator {
        let mut generator = Generator::new(seed).symmetry(self.symmetry).patience(self.patience);
        if let Some(clues) = self.clues.clone() {
            generator = generator.clues(clues);
        }
        if let Some(rating) = self.rating.clone() {
            generator = generator.rating(rating);
        }
        generator
    }
}

/// Numbers attempts for as long as more puzzles are wanted.
struct Attempts<'a> {
    next: u64,
    appetite: &'a AtomicU64,
}

impl Feed for Attempts<'_> {
    type Chunk = Range<u64>;
    type Error = Infallible;

    /// A chunk has a tail for every clue that it tries, so it is as large as the threads allow.
    fn fill(&mut self, chunk: &mut Range<u64>, _: usize) -> Result<usize, Infallible> {
        let attempts = attempts_a_batch(self.appetite.load(Relaxed));
        *chunk = self.next..self.next + attempts;
        self.next = chunk.end;
        Ok(attempts as usize)
    }
}

fn write(made: &[(Puzzle, Solution)], before: u64, format: Format, sheet: &mut Sheet) {
    for ((puzzle, solution), number) in made.iter().zip(before + 1..) {
        let row = Row::unread(number, Some(puzzle)).judged(Verdict::Unique, Some(solution));
        let answer = if format.echoes_input() { row.answer } else { Value::Grid(puzzle) };
        sheet.row(Row { answer, extra: &[Value::Count(puzzle.clue_count() as u64)], ..row });
    }
    sheet.page.tally.puzzles += made.len() as u64;
    sheet.page.position = Some(before + made.len() as u64);
}

/// Reads `LOW-HIGH`, or one value for both.
fn range<T: FromStr<Err: Display> + PartialOrd>(text: &str) -> Result<RangeInclusive<T>, String> {
    let (low, high) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    let parse = |end: &str| end.trim().parse().map_err(|error: T::Err| error.to_string());
    let range = parse(low)?..=parse(high)?;
    if range.is_empty() { Err("the lower end must come first".to_owned()) } else { Ok(range) }
}
