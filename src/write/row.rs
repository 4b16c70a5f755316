use super::{Kind, Value};
use crate::grid::{GridRef, Verdict};
use crate::read::Record;

/// What a command has to say about one puzzle. Each format prints its own share of it.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// The file that the puzzle came from, if it came from one.
    pub file: Option<&'a str>,
    /// Its line there; for a puzzle that was made, its number.
    pub line: u64,
    /// The record that it was read from.
    pub record: Option<Record<'a>>,
    /// `None` for a damaged record.
    pub puzzle: Option<GridRef<'a>>,
    /// `None` where the command does not judge puzzles.
    pub verdict: Option<Verdict>,
    /// `None` where there is none, or none was asked for.
    pub solution: Option<GridRef<'a>>,
    /// The one thing that the `line` format prints.
    pub answer: Value<'a>,
    /// The values of the command's [`Columns::extra`]; those left out are missing.
    pub extra: &'a [Value<'a>],
}

/// What a command calls its own parts of a [`Row`].
#[derive(Clone, Copy, Debug)]
pub struct Columns {
    /// The name of the answer, for the header of the `append` format; `None` if that adds no field.
    pub answer: Option<&'static str>,
    /// What the answer is.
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
    /// The row of a record, with nothing said about it yet unless it is damaged.
    #[inline(always)]
    pub fn of(file: &'a str, record: Record<'a>) -> Row<'a> {
        let row = Row {
            file: Some(file),
            record: Some(record),
            ..Row::unread(record.line(), record.view().ok())
        };
        if row.puzzle.is_some() { row } else { row.judged(Verdict::Invalid, None) }
    }

    /// The row of a puzzle that came from no file.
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

    /// The row with a verdict. Its answer is the solution, or else the verdict's word.
    #[inline(always)]
    pub fn judged(self, verdict: Verdict, solution: Option<GridRef<'a>>) -> Row<'a> {
        let answer = solution.map_or(Value::Text(verdict.word()), Value::from);
        Row { verdict: Some(verdict), solution, answer, ..self }
    }

    /// The puzzle as the user typed it.
    pub(super) fn typed(&self) -> Value<'a> {
        self.record.and_then(|record| record.typed()).map_or(self.puzzle.into(), Value::Text)
    }

    /// The values that go with [`Columns::names`].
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
    /// Those of a command that adds nothing.
    pub const NONE: Columns = Columns { answer: None, kind: Kind::Text, extra: &[] };

    /// The names of all columns.
    pub(super) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.all().map(|(name, _)| name)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = (&'static str, Kind)> {
        SHARED.iter().chain(self.extra).copied()
    }
}
