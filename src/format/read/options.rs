use std::fmt;
use std::str::FromStr;

use super::Shard;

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
    /// The input holds answers. Every line is a record, but for comments, a leading count and a
    /// header; where a record has a solution, that stands in for its puzzle.
    pub answers: bool,
    /// How much too high the numbers in a `.npy` or Parquet file are stored.
    pub offset: u8,
    /// The part to read of a file that is opened by its name.
    pub shard: Option<Shard>,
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
