//! What a JSON value amounts to, once it is complete.

use crate::format::read::cells::{self, Mark};
use crate::format::read::sink::Found;
use crate::format::read::{Damage, damage};
use crate::grid::Puzzle;

/// How many characters of a string are worth keeping.
const TYPED_LIMIT: usize = 200;

pub(super) enum Value<'a> {
    /// A string, a number or, as the empty string, null.
    Scalar(&'a str),
    /// A short array of scalars.
    Row(Vec<Mark>),
    Grid(Entry),
    /// The records inside an array or an object; perhaps none.
    Records(Vec<Entry>),
}

/// Where an array or an object stands, which decides whether it is the fields of one record.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    InList,
    /// The first value of the input: a whole document, or a line of JSON Lines.
    First,
    UnderKey,
}

/// A record, or a grid that may become part of one.
#[derive(Clone)]
pub(super) struct Entry {
    pub line: u64,
    pub puzzle: Result<Puzzle, Damage>,
    pub solution: Option<Result<Puzzle, Damage>>,
    pub typed: String,
    /// It has nothing like a grid, and is a record only if its neighbours are.
    pub is_gap: bool,
}

impl<'a> Value<'a> {
    pub fn of_text(text: &'a str, line: u64) -> Value<'a> {
        let text = text.trim();
        let is_plain = text.len() == 81 && text.chars().all(cells::is_cell);
        let is_grid =
            text.len() > 6 && (is_plain || damage::is_gridlike(text) || cells::is_spread(text));
        if is_grid { Value::Grid(Entry::of_text(text, line)) } else { Value::Scalar(text) }
    }

    /// The damaged record that this value is if it stands in the place of a puzzle.
    pub fn as_gap(&self, line: u64) -> Entry {
        let entry = match self {
            Value::Scalar(text) => Entry::of_text(text, line),
            Value::Row(marks) => Entry::new(cells::from_marks(marks), line),
            Value::Grid(_) | Value::Records(_) => Entry::new(Err(Damage::Missing), line),
        };
        Entry { is_gap: !damage::is_fragment(&entry.typed), ..entry }
    }
}

impl Entry {
    pub fn new(puzzle: Result<Puzzle, Damage>, line: u64) -> Entry {
        Entry { line, puzzle, solution: None, typed: String::new(), is_gap: false }
    }

    fn of_text(text: &str, line: u64) -> Entry {
        let typed = if text.len() > TYPED_LIMIT {
            text.chars().take(TYPED_LIMIT).collect()
        } else {
            text.to_owned()
        };
        Entry { typed, ..Entry::new(cells::grid(text), line) }
    }

    pub fn is_full(&self) -> bool {
        self.puzzle.as_ref().is_ok_and(cells::is_full)
    }

    /// Whether it has all the clues of `puzzle`.
    pub fn keeps_clues_of(&self, puzzle: &Entry) -> bool {
        let (Ok(more), Ok(fewer)) = (self.puzzle, puzzle.puzzle) else { return false };
        cells::keeps_clues(&more, &fewer)
    }

    /// Whether it is no full grid, but too near to a solution to be anything else.
    pub fn is_faulty_solution(&self) -> bool {
        let digits = || self.typed.matches(|c| matches!(c, '1'..='9')).count();
        match self.puzzle {
            Ok(grid) => (75..81).contains(&grid.clue_count()),
            Err(_) => (79..=83).contains(&self.typed.len()) && digits() >= 77,
        }
    }

    pub fn solved_by(self, solution: Option<&Entry>) -> Entry {
        Entry { solution: solution.map(|solution| solution.puzzle).or(self.solution), ..self }
    }

    /// The record; for `answers`, with its solution in the puzzle's place.
    pub fn into_found(self, answers: bool) -> Found<'static> {
        match self.solution {
            Some(solution) if answers => Found::bare(self.line, solution, ""),
            solution => Found { solution, ..Found::bare(self.line, self.puzzle, &self.typed) },
        }
    }
}
