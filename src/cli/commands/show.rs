//! `gridlane show`: boards and solving steps for people to read, as text or as SVG.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::Mutex;

use anyhow::{Result, ensure};
use clap::Args;

use crate::cli::args::{BudgetArgs, Common};
use crate::cli::buffer::OutputBuffer;
use crate::cli::session::{Session, in_parts};
use crate::cli::{Status, human, phrases};
use crate::executor::cancel::lock;
use crate::files::Chunk;
use crate::grid::{Digits, Grid, GridRef};
use crate::printable::printable;
use crate::read::{Accepted, Batch};
use crate::solver::Answers;
use crate::solver::logic::{self, Step};
use crate::write::FileKind;
use crate::write::draw::{Colour, Drawing, MAX_SVG_BOARDS, TooManyBoards, write_svg};
use crate::{Puzzle, Solution, Solver, Technique, Verdict};

/// Draw boards for people to read, and explain their solutions
#[derive(Args)]
#[command(after_help = "\
On a terminal, clues and solved cells differ in colour, unless NO_COLOR is set.

Examples:
  head -n 1 datasets/minimal.txt | gridlane show --steps
  head -n 6 datasets/minimal.txt | gridlane show -o page.svg")]
pub struct Show {
    /// Fill in the solution
    #[arg(long)]
    solve: bool,

    /// List the logical steps in words, and draw the result
    #[arg(long, conflicts_with = "svg")]
    steps: bool,

    /// With --steps: use all techniques, not only those up to 4.4
    #[arg(long, requires = "steps")]
    full: bool,

    /// Write each blank cell's candidates into it
    #[arg(long)]
    candidates: bool,

    /// Draw up to 100 boards as one SVG image, for print; -o NAME.svg does so too
    #[arg(long)]
    svg: bool,

    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    budget: BudgetArgs,
}

/// A board, with all that is drawn on it.
struct Board {
    puzzle: Grid,
    filled: Option<Grid>,
    candidates: Option<Vec<Digits>>,
}

impl Show {
    pub fn run(mut self) -> Result<Status> {
        let plan =
            self.common.output.text_plan(if self.steps { &[] } else { &[FileKind::Svg] }, None)?;
        self.svg |= plan.file_kind() == Some(FileKind::Svg);
        if self.svg {
            self.common.output.ensure_one_file("show --svg")?;
        }
        self.common.input.ensure_whole("show")?;
        let (solver, page) = (
            self.common.machine.solver()?.unique(true).max_steps(self.budget.max_steps),
            Mutex::new(BTreeMap::new()),
        );
        let mut session = Session::reading(&self.common, plan, &[])?
            .serving(if self.steps { Accepted::Classic } else { Accepted::All }, "show --steps");
        let colour = if session.writes_to_a_terminal() { colour_wanted() } else { Colour::Plain };
        let ensure_fits = |chunk: Chunk| {
            ensure!(!self.svg || chunk.numbers.end <= MAX_SVG_BOARDS as u64, TooManyBoards);
            Ok((chunk, ()))
        };
        session.read_through(
            |chunks| if self.full { in_parts(chunks) } else { chunks }.map(ensure_fits),
            |chunk, (), out| {
                let boards = self.draw_all(&solver, &chunk.batch, colour, out);
                lock(&page).extend(chunk.numbers.clone().zip(boards));
                Ok(())
            },
        )?;
        if self.svg {
            let (boards, mut image) = (lock(&page), Vec::new());
            write_svg(&boards.values().map(Board::drawing).collect::<Vec<_>>(), &mut image)?;
            session.append(&image)?;
        }
        session.finish(|tally| tally.headline("Showed"))
    }

    /// Writes the boards as text. For an image it returns them instead, to be drawn together.
    fn draw_all(
        &self,
        solver: &Solver,
        batch: &Batch,
        colour: Colour,
        out: &mut OutputBuffer,
    ) -> Vec<Board> {
        let (file, mut boards) = (batch.file(), Vec::new());
        let answers = (self.solve || self.steps).then(|| Answers::of(solver, batch.readable()));
        let mut answers = answers.iter().flat_map(Answers::iter);
        for record in batch.records() {
            if !self.svg {
                out.line(&format!("# {}:{}", printable(file), record.line()));
            }
            let puzzle = match record.view() {
                Ok(puzzle) => puzzle,
                Err(damage) => {
                    out.damaged(file, record, damage);
                    if !self.svg {
                        out.line("invalid\n");
                    }
                    continue;
                }
            };
            let (verdict, filled) = answers.next().unwrap_or((Verdict::Solved, None));
            if verdict.is_fault() {
                out.page.fault(file, record.line(), verdict, human::Cause(puzzle, verdict));
            }
            match puzzle.as_puzzle().filter(|_| self.steps) {
                _ if self.svg => boards.push(self.board(puzzle, filled)),
                Some(puzzle) => {
                    let solution =
                        filled.and_then(|grid| Solution::check(puzzle, grid.as_puzzle()?).ok());
                    out.write(|out| self.explain(puzzle, solution, colour, out));
                }
                None => out.write(|out| self.board(puzzle, filled).write(colour, out)),
            }
        }
        boards
    }

    fn board(&self, puzzle: GridRef, filled: Option<GridRef>) -> Board {
        let candidates = self.candidates.then(|| filled.unwrap_or(puzzle).candidates());
        Board { puzzle: puzzle.into(), filled: filled.map(Grid::from), candidates }
    }

    fn explain(
        &self,
        puzzle: &Puzzle,
        solution: Option<Solution>,
        colour: Colour,
        out: &mut Vec<u8>,
    ) {
        self.board(puzzle.into(), None).write(colour, out);
        // Some of the techniques above 4.4 hold only where there is one solution.
        let (steps, outcome) = match solution.filter(|_| self.full) {
            Some(solution) => logic::all_steps(puzzle, &solution),
            None => logic::steps(puzzle),
        };
        write_steps(&steps, out);
        let (ending, filled) = match outcome {
            logic::Outcome::Solved(solution) => ("Solved:".to_owned(), *solution.as_puzzle()),
            logic::Outcome::Stuck(so_far) => match solution.filter(|_| self.solve) {
                Some(solution) => (
                    "No technique applies any more. Search finds the rest:".to_owned(),
                    *solution.as_puzzle(),
                ),
                None => ("No technique applies any more:".to_owned(), so_far),
            },
            logic::Outcome::Contradiction => (
                format!("A contradiction: {}.", human::Cause(puzzle.into(), Verdict::Unsolvable)),
                *puzzle,
            ),
        };
        let _ = writeln!(out, "\n{ending}");
        self.board(puzzle.into(), Some((&filled).into())).write(colour, out);
    }
}

fn colour_wanted() -> Colour {
    let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    if is_refused || is_dumb { Colour::Plain } else { Colour::Ansi }
}

fn write_steps(steps: &[Step], out: &mut Vec<u8>) {
    for (step, number) in steps.iter().zip(1..) {
        let (text, indent) = (step.to_string(), "  1. ".len());
        let is_basic = step.technique() <= Technique::XyzWing;
        let text =
            if is_basic { phrases::wrap(&text, indent) } else { phrases::lay_out(&text, indent) };
        let _ = writeln!(out, "{number:>3}. {text}");
    }
}

impl Board {
    fn drawing(&self) -> Drawing<'_> {
        let bare = Drawing::new(self.puzzle.view());
        let candidates =
            self.candidates.as_deref().or(bare.candidates.filter(|_| self.filled.is_none()));
        Drawing { filled: self.filled.as_ref().map(Grid::view), candidates, ..bare }
    }

    fn write(&self, colour: Colour, out: &mut Vec<u8>) {
        self.drawing().write_text(colour, out);
        out.push(b'\n');
    }
}
