//! `gridlane generate`: new puzzles from a seed.

use std::ops::RangeInclusive;

use anyhow::{Result, anyhow};
use clap::Args;

use crate::cli::args::{
    BudgetArgs, FormatArgs, MachineArgs, OffsetArgs, OutputArgs, RulesArgs, SeedArgs,
};
use crate::cli::buffer::OutputBuffer;
use crate::cli::range::range;
use crate::cli::session::Session;
use crate::cli::summary::Summary;
use crate::cli::{Status, human};
use crate::executor::on_threads;
use crate::generate::Made;
use crate::grid::Rules;
use crate::write::{Columns, Format, Kind, Row, Task, Value};
use crate::{ClueSymmetry, Generator, Rating, Shape, Verdict};

/// Make new puzzles, each with exactly one solution
#[derive(Args)]
#[command(mut_arg("output", |arg| arg.help("Write to FILE, in the format that its extension names")))]
#[command(after_help = "\
By default a puzzle is minimal: it needs every one of its clues. --symmetry
removes clues only in symmetric groups, so it leaves some spare ones, and so
may --clues.

Examples:
  gridlane generate -n 1000 --seed 1
  gridlane generate -n 10 --symmetry rotate180 --clues 28-32 --format pairs
  gridlane generate -n 10 --box 2x3 --variant x
  gridlane generate -n 10 --rating 3.0-4.4")]
pub struct Generate {
    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,

    #[command(flatten)]
    seed: SeedArgs,

    /// The pattern of the clues: none, rotate180, rotate90, mirror, flip or diagonal; a pattern
    /// leaves spare clues
    #[arg(long, value_name = "NAME", default_value_t)]
    symmetry: ClueSymmetry,

    /// The number of clues, such as 30 or 22-25
    #[arg(long, value_name = "RANGE", value_parser = range::<usize>)]
    clues: Option<RangeInclusive<usize>>,

    /// The difficulty, such as 2.6, 3.0-4.4 or '>7'
    #[arg(long, value_name = "RANGE", value_parser = range::<Rating>)]
    rating: Option<RangeInclusive<Rating>>,

    /// Give up after N attempts in a row have missed the request [default: 250000; less for other grids]
    #[arg(long, value_name = "N")]
    patience: Option<u64>,

    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    offset: OffsetArgs,
    #[command(flatten)]
    machine: MachineArgs,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

const COLUMNS: Columns =
    Columns { answer: Some("solution"), kind: Kind::Grid, extra: &[("clues", Kind::Count)] };

impl Generate {
    pub fn run(self) -> Result<Status> {
        let (seed, solver) =
            (self.seed.get(), self.machine.solver()?.max_steps(self.budget.max_steps));
        let rules = Rules::new(self.rules.shape.unwrap_or(Shape::CLASSIC), self.rules.variant)?;
        // A new puzzle has no other fields to append its solution to, so `append` means `pairs`.
        let format = self
            .format
            .format
            .map(|format| if format == Format::Append { Format::Pairs } else { format });
        let mut plan = self.output.plan(Task::Answer, format, COLUMNS)?;
        plan.offset = self.offset.offset;
        plan.cells = rules.shape.cells();
        let generator = self.generator(seed);
        let made =
            on_threads(self.machine.threads(), || generator.stream(rules, solver, self.count))?;
        let mut session = Session::start(Vec::new(), &self.output, &self.machine, plan)?;
        session.process(made, self.count, |made, out| {
            write(&made, plan.is_bare(), out);
            made.ending.map_err(|error| anyhow!("{error}; widen it, or raise --patience"))
        })?;
        session.finish(|tally| {
            let made = human::counted(tally.puzzles, "puzzle");
            Summary::from(format!("Made {made} from seed {seed}")).stat("seed", seed)
        })
    }

    fn generator(&self, seed: u64) -> Generator {
        let mut generator = Generator::new(seed).symmetry(self.symmetry);
        if let Some(patience) = self.patience {
            generator = generator.patience(patience);
        }
        if let Some(clues) = self.clues.clone() {
            generator = generator.clues(clues);
        }
        if let Some(rating) = self.rating.clone() {
            generator = generator.rating(rating);
        }
        generator
    }
}

/// Writes the new puzzles. A format that `is_bare` has room for one grid, which is then the puzzle.
fn write(made: &Made, is_bare: bool, out: &mut OutputBuffer) {
    let mut number = made.before;
    for (puzzle, solution) in &made.pairs {
        let (puzzle, solution) = (puzzle.view(), solution.view());
        number += 1;
        let row = Row::unread(number, Some(puzzle)).judged(Verdict::Unique, Some(solution));
        let answer = if is_bare { puzzle.into() } else { row.answer };
        out.row(Row { answer, extra: &[Value::Count(puzzle.clue_count() as u64)], ..row });
    }
    out.page.tally.puzzles += number - made.before;
    out.page.advance = number - made.before;
}
