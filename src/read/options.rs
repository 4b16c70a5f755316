//! The options that say how to read an input.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::bytes::Encoding;
use crate::grid::{Notation, Rules, Shape, Symbols, Variant};

/// How to read an input, and how much of it to keep.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The format, if it is not to be guessed.
    pub format: Option<InputFormat>,
    /// The puzzles' column, by name or by number from 1; in JSON, their key. With `answers`, the
    /// answers' column.
    pub column: Option<String>,
    /// The stored solutions' column, given in the same way as `column`, or `none` to ignore them.
    pub solution_column: Option<String>,
    /// The encoding of a text without a byte order mark.
    pub encoding: Option<Encoding>,
    /// Read files rather than map them into memory.
    pub no_mmap: bool,
    /// Keep each record's text, and its puzzle as typed.
    pub keep_text: bool,
    /// Each record's stored solution is needed, so it is an error if their column is ambiguous.
    pub keep_solutions: bool,
    /// Each record's own fields will be written, its stored solution among them.
    pub keep_columns: bool,
    /// How many records to read ahead, to give an output its columns.
    pub sample_records: usize,
    /// The input holds answers. Every line is a record, except for comments, a leading count and a
    /// header. Where a record has a solution, the solution takes the place of its puzzle.
    pub answers: bool,
    /// The amount that was added to each value in a `.npy` or Parquet file: 1 if a blank is stored
    /// as 1.
    pub offset: u8,
    /// The part of the input to read. The input must be a file that is opened by its name.
    pub shard: Option<Shard>,
    /// What is known of the grids, and which are wanted.
    pub grids: GridOptions,
    /// How the grids are written, if the reader is not to detect it.
    pub notation: Option<Notation>,
    /// Parse every record without the fast path. Tests use this to check that the records are the
    /// same.
    pub no_fast_path: bool,
}

/// What is known of the grids beforehand, and which are wanted.
#[derive(Clone, Copy, Debug, Default)]
pub struct GridOptions {
    /// The kinds of grid that the caller can use.
    pub accepted: Accepted,
    /// The shape of the boxes, if it is not to be inferred from the size.
    pub shape: Option<Shape>,
    /// The rules, which no file states.
    pub variant: Variant,
    /// The symbols of 16x16 grids, if they are not to be detected.
    pub symbols: Option<Symbols>,
}

/// The kinds of grid that a caller accepts. An input with other grids is refused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Accepted {
    /// Only 9x9 clues under the usual rules.
    #[default]
    Classic,
    /// Also 4x4 and 6x6 clues under the usual rules, which have a canonical form too.
    Canonical,
    /// Any size and variant, but no pencilmarks.
    Clues,
    /// Pencilmarks too.
    All,
}

impl ReadOptions {
    /// Whether the user has asked for stored solutions to be ignored.
    pub(super) fn ignores_solutions(&self) -> bool {
        self.solution_column.as_ref().is_some_and(|name| name == "none")
    }

    /// Whether the caller relies on stored solutions, so that none may be missed.
    pub(super) fn needs_solutions(&self) -> bool {
        self.keep_solutions && !self.ignores_solutions()
    }

    /// Whether stored solutions go into the batches.
    pub(super) fn stores_solutions(&self) -> bool {
        self.needs_solutions() || self.keep_columns && !self.ignores_solutions()
    }
}

impl GridOptions {
    /// Returns the notation of clues with boxes of `shape`, in the symbols that the user has named
    /// or else the default ones.
    pub(super) fn notation(&self, shape: Shape) -> Notation {
        let symbols = self.symbols.filter(|_| shape.side() == 16).unwrap_or_default();
        Notation { symbols, ..Notation::of(Rules { shape, variant: self.variant }) }
    }
}

impl Accepted {
    pub(super) fn admits(self, notation: Notation) -> bool {
        match self {
            Accepted::Classic => notation == Notation::CLASSIC,
            Accepted::Canonical => notation.has_canonical_form(),
            Accepted::Clues => !notation.has_pencilmarks,
            Accepted::All => true,
        }
    }
}

/// A family of layouts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// One puzzle a line, alone or in a table.
    Lines,
    /// Boards, and whatever else has grids in it.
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

/// One of N parts of a file. It is written `I/N`, with I from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    count: u64,
}

/// The error for a text that can't be parsed as a [`Shard`].
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("expected I/N with I from 1 to N, such as 1/8")]
pub struct ParseShardError;

impl Shard {
    /// Whether this is the first shard, whose output comes before that of all others.
    pub fn is_first(self) -> bool {
        self.number == 1
    }

    /// Returns the shard's range of bytes in a file of `size` bytes.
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
