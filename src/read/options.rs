use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::layout::LayoutKind;
use super::notation::{GridOptions, Notation};

/// How to read an input, and how much of it to keep.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The format, if it is not to be guessed.
    pub format: Option<InputFormat>,
    /// The puzzles' column, by name or by number from 1; in JSON, their key. With `answers`, the
    /// answers' column.
    pub column: Option<String>,
    /// Read files rather than map them into memory.
    pub no_mmap: bool,
    /// Keep each record's text, and its puzzle as typed.
    pub keep_text: bool,
    /// Keep each record's stored solution.
    pub keep_solutions: bool,
    /// Keep a Parquet file's other columns.
    pub keep_columns: bool,
    /// The input holds answers. Every line is a record, but for comments, a leading count and a
    /// header; where a record has a solution, that stands in for its puzzle.
    pub answers: bool,
    /// How much too high the numbers in a `.npy` or Parquet file are stored.
    pub offset: u8,
    /// The part to read of a file that is opened by its name.
    pub shard: Option<Shard>,
    /// What is known of the grids, and which are wanted.
    pub grids: GridOptions,
    /// How grids that are not 9x9 clues are written. Unless it is given, the reader finds it.
    pub notation: Option<Notation>,
}

impl ReadOptions {
    /// How many cells a grid has.
    pub(super) fn cells(&self) -> usize {
        self.notation.map_or(81, Notation::cells)
    }

    /// The same for grids in this notation, in a layout of this kind.
    pub(super) fn for_notation(&self, notation: Option<Notation>, kind: LayoutKind) -> ReadOptions {
        let keep_text = self.keep_text || notation.is_some() && kind.has_likenesses();
        ReadOptions { notation, keep_text, ..self.clone() }
    }

    /// Whether the head is to be searched for other grids. Answers are like their puzzles.
    pub(super) fn seeks_notation(&self) -> bool {
        self.notation.is_none() && !self.answers
    }
}

/// A family of layouts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// One puzzle a line, alone or in a table.
    Lines,
    /// Boards of nine rows.
    Boards,
    /// One JSON document, or several in a row.
    Json,
    /// A JSON value on each line.
    JsonLines,
    /// OpenSudoku's XML.
    Xml,
}

/// A name that no [`InputFormat`] has.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0:?} is not an input format")]
pub struct UnknownFormat(String);

impl InputFormat {
    /// Every format.
    pub const ALL: [InputFormat; 5] = [
        InputFormat::Lines,
        InputFormat::Boards,
        InputFormat::Json,
        InputFormat::JsonLines,
        InputFormat::Xml,
    ];

    /// The name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            InputFormat::Lines => "lines",
            InputFormat::Boards => "boards",
            InputFormat::Json => "json",
            InputFormat::JsonLines => "jsonl",
            InputFormat::Xml => "xml",
        }
    }
}

impl FromStr for InputFormat {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<InputFormat, UnknownFormat> {
        let format = InputFormat::ALL.into_iter().find(|format| format.name() == name);
        format.ok_or_else(|| UnknownFormat(name.to_owned()))
    }
}

impl fmt::Display for InputFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Part I of N, written `I/N`, with I from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    count: u64,
}

/// A text that is no [`Shard`].
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("expected I/N with I from 1 to N, such as 1/8")]
pub struct ParseShardError;

impl Shard {
    /// Whether its output comes before all others.
    pub fn is_first(self) -> bool {
        self.number == 1
    }

    /// Its bytes in a file of `size`.
    pub fn range(self, size: u64) -> Range<u64> {
        let cut = |number| (u128::from(size) * u128::from(number) / u128::from(self.count)) as u64;
        cut(self.number - 1)..cut(self.number)
    }
}

impl FromStr for Shard {
    type Err = ParseShardError;

    fn from_str(text: &str) -> Result<Shard, ParseShardError> {
        match text.split_once('/').map(|(number, count)| (number.parse(), count.parse())) {
            Some((Ok(number @ 1..), Ok(count))) if number <= count => Ok(Shard { number, count }),
            _ => Err(ParseShardError),
        }
    }
}
