//! A command's result for one puzzle, and the columns that it is written in.

use super::{Kind, Value};
use crate::grid::{GridRef, Verdict};
use crate::read::Record;

/// A command's result for one puzzle. Each format writes some of these fields.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// The file that the puzzle came from, if it came from one.
    pub file: Option<&'a str>,
    /// The puzzle's line in that file; or its number, if it was generated.
    pub line: u64,
    /// The record that the puzzle was read from.
    pub record: Option<Record<'a>>,
    /// The puzzle; `None` for a damaged record.
    pub puzzle: Option<GridRef<'a>>,
    /// The verdict; `None` if the command does not judge puzzles.
    pub verdict: Option<Verdict>,
    /// The solution; `None` if there is none, or none was asked for.
    pub solution: Option<GridRef<'a>>,
    /// The one thing that the `line` format prints.
    pub answer: Value<'a>,
    /// The values of the command's [`Columns::extra`]. If there are too few, the rest are missing.
    pub extra: &'a [Value<'a>],
}

/// The names and kinds of the columns that are particular to one command.
#[derive(Clone, Copy, Debug)]
pub struct Columns {
    /// The name of the answer's column in the `append` format; `None` if no such column is added.
    pub answer: Option<&'static str>,
    /// The kind of value that the answer is.
    pub kind: Kind,
    /// The columns that follow those that every command has.
    pub extra: &'static [(&'static str, Kind)],
}

/// The columns that every command has.
const SHARED: &[(&str, Kind)] = &[
    ("file", Kind::Text),
    ("line", Kind::Count),
    ("puzzle", Kind::Grid),
    ("verdict", Kind::Text),
    ("solution", Kind::Grid),
];

impl<'a> Row<'a> {
    /// Returns the row for a record. It has no verdict or answer yet, unless the record is damaged.
    #[inline(always)]
    pub fn of(file: &'a str, record: Record<'a>) -> Row<'a> {
        let row = Row {
            file: Some(file),
            record: Some(record),
            ..Row::unread(record.line(), record.view().ok())
        };
        if row.puzzle.is_some() { row } else { row.judged(Verdict::Invalid, None) }
    }

    /// Returns the row for a puzzle that came from no file.
    #[inline(always)]
    pub fn unread(line: u64, puzzle: Option<GridRef<'a>>) -> Row<'a> {
        let answer = Value::Missing;
        Row {
            file: None,
            line,
            record: None,
            puzzle,
            verdict: None,
            solution: None,
            answer,
            extra: &[],
        }
    }

    /// Returns the row with this verdict. Its answer is the solution, or else the verdict's word.
    #[inline(always)]
    pub fn judged(self, verdict: Verdict, solution: Option<GridRef<'a>>) -> Row<'a> {
        let answer = solution.map_or(Value::Text(verdict.word()), Value::from);
        Row { verdict: Some(verdict), solution, answer, ..self }
    }

    /// The puzzle as the user typed it.
    pub(super) fn typed(&self) -> Value<'a> {
        self.record.and_then(|record| record.typed()).map_or(self.puzzle.into(), Value::Text)
    }

    /// Returns the values in the order of [`Columns::names`], and then missing values without end.
    pub(super) fn values(&self) -> impl Iterator<Item = Value<'a>> {
        let shared = [
            self.file.into(),
            Value::Count(self.line),
            self.puzzle.map_or_else(|| self.typed(), Value::from),
            self.verdict.map(Verdict::word).into(),
            self.solution.into(),
        ];
        shared
            .into_iter()
            .chain(self.extra.iter().copied())
            .chain(std::iter::repeat(Value::Missing))
    }
}

impl Columns {
    /// The columns of a command that adds none of its own.
    pub const NONE: Columns = Columns { answer: None, kind: Kind::Text, extra: &[] };

    /// The names of all columns.
    pub(super) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.all().map(|(name, _)| name)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = (&'static str, Kind)> {
        SHARED.iter().chain(self.extra).copied()
    }
}
