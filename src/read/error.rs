//! The errors that stop the reading of an input. A damaged record is not one of them.

use std::{fmt, io};

use super::damage::Damage;
use super::lines::shown;
use crate::grid::{GridError, Notation};
use crate::printable::printable;

/// Why an input can't be read, or read further. It prints as `FILE: cause` or `FILE:LINE: cause`.
#[derive(Debug, thiserror::Error)]
pub struct ReadError {
    file: String,
    refusal: Refusal,
}

/// A [`ReadError`] without the name of its file, which the reader adds later.
#[derive(Debug)]
pub(super) struct Refusal {
    pub line: Option<u64>,
    pub cause: Cause,
}

/// The reading option that would fix an error. Each front end has its own name for the option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Name the column of the puzzles.
    Column,
    /// Name the column of the answers.
    AnswersColumn,
    /// Name the column of the stored solutions, or say that there is none.
    SolutionColumn,
    /// Name the encoding of the text.
    Encoding,
    /// Ask for the puzzles alone, without their other fields.
    PuzzlesAlone,
    /// Say what the layout is.
    Layout,
    /// Read the whole input rather than a shard.
    NoShard,
    /// Name the shape of the boxes.
    Shape,
    /// Accept grids other than classic puzzles.
    AnyGrid,
}

/// What went wrong, without the file and the line.
#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("no puzzle found; it was read as {0}")]
    NoPuzzle(&'static str),
    #[error("no puzzle found up to this line, which is as far as a preamble may go")]
    LongPreamble,
    #[error("a record is longer than the limit of 1 MB")]
    LongRecord,
    #[error("a quote opens here, and is not closed within the limit of 1 MB")]
    EndlessQuote,
    #[error("this is a binary file, not text")]
    Binary,
    #[error("this is a binary tar archive; unpack it first, or pipe it through `tar -xO`")]
    Tar,
    #[error(
        "the encoding changes here, from UTF-16 to one byte a character; \
         convert the parts before joining them"
    )]
    MixedEncodings,
    #[error("no readable puzzle: {0}")]
    Foreign(Damage),
    #[error("columns {0} and {1} both hold puzzles")]
    TwoColumns(String, String),
    #[error("columns {0} and {1} may both hold the answers")]
    TwoAnswers(String, String),
    #[error("columns {0} and {1} may both hold the solutions")]
    TwoSolutions(String, String),
    #[error(
        "the solutions under {0:?} can't be paired with their puzzles, \
         which takes two lists of one length within 1 MB"
    )]
    UnpairedSolutions(String),
    #[error("a header with other columns stands here; pass the files that were joined one by one")]
    OtherHeader,
    #[error(
        "the field {0:?} beside the puzzles can't be kept: \
         it is large, or follows a list of over 1 MB"
    )]
    Unkept(String),
    #[error("a key is itself a grid")]
    GridAsKey,
    #[error("{0}")]
    OtherSize(Damage),
    #[error(
        "this changes how to read what was answered while the pipe paused; \
         read it from a file instead"
    )]
    AnsweredTooSoon,
    #[error("this is not UTF-8")]
    NotUnicode,
    #[error("no {0} found in column {1:?}{list}", list = listed(.2))]
    NoSuchColumn(&'static str, String, Vec<String>),
    #[error("boards with nothing between them end here, and their rows don't divide by {0}")]
    UnevenRows(usize),
    #[error("it holds {0}")]
    Unwanted(Notation),
    #[error(transparent)]
    Rules(#[from] GridError),
    #[error("not valid JSON: {0}")]
    Json(String),
    #[error("not valid XML: {0}")]
    Xml(String),
    #[error("the NumPy array {0}")]
    Npy(String),
    #[cfg(feature = "parquet")]
    #[error("can't read the Parquet file: {0}")]
    Parquet(String),
    #[cfg(feature = "parquet")]
    #[error("a column of intervals counts months, and can't be kept")]
    Months,
    #[error("a shard needs an uncompressed file of lines, a table or JSON Lines, not {0}")]
    Unshardable(&'static str),
}

/// The error of a build that lacks the feature `parquet`.
#[cfg(not(feature = "parquet"))]
pub fn without_parquet() -> io::Error {
    io::Error::other(
        "this gridlane was built without Parquet; install it again with `--features parquet`",
    )
}

/// The most column names that a message lists.
const MOST_LISTED: usize = 20;

/// Formats the end of a message about a missing column: `; the input has "id", "quiz"`.
fn listed(columns: &[String]) -> String {
    let names = columns.iter().take(MOST_LISTED).map(|name| format!("{:?}", shown(name)));
    let names = names.collect::<Vec<_>>().join(", ");
    match columns.len() {
        0 => String::new(),
        1..=MOST_LISTED => format!("; the input has {names}"),
        all => format!("; the input has {names} and {} more", all - MOST_LISTED),
    }
}

impl Cause {
    pub fn at(self, line: u64) -> Refusal {
        Refusal { line: Some(line), cause: self }
    }
}

impl Refusal {
    /// Adds `lines` to the line number, which was counted from that far into the input.
    pub fn after(self, lines: u64) -> Refusal {
        Refusal { line: self.line.map(|line| line + lines), ..self }
    }
}

impl<T: Into<Cause>> From<T> for Refusal {
    fn from(cause: T) -> Refusal {
        Refusal { line: None, cause: cause.into() }
    }
}

impl ReadError {
    pub(super) fn new(file: &str, refusal: impl Into<Refusal>) -> ReadError {
        ReadError { file: file.to_owned(), refusal: refusal.into() }
    }

    /// The name of the input.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line at which reading stopped, from 1, if the cause lies on one.
    pub fn line(&self) -> Option<u64> {
        self.refusal.line
    }

    /// Returns the option that would let the input be read, if there is one.
    pub fn remedy(&self) -> Option<Remedy> {
        match self.refusal.cause {
            Cause::TwoColumns(..) => Some(Remedy::Column),
            Cause::TwoAnswers(..) => Some(Remedy::AnswersColumn),
            Cause::TwoSolutions(..) | Cause::UnpairedSolutions(_) => Some(Remedy::SolutionColumn),
            Cause::NotUnicode | Cause::Binary => Some(Remedy::Encoding),
            Cause::Json(_) | Cause::Xml(_) | Cause::GridAsKey => Some(Remedy::Layout),
            #[cfg(feature = "parquet")]
            Cause::Months => Some(Remedy::PuzzlesAlone),
            Cause::Unkept(_) => Some(Remedy::PuzzlesAlone),
            Cause::Unshardable(_) => Some(Remedy::NoShard),
            Cause::Foreign(Damage::Size(_)) | Cause::OtherSize(_) => Some(Remedy::Shape),
            Cause::Unwanted(_) => Some(Remedy::AnyGrid),
            _ => None,
        }
    }

    /// The error of the operating system or of a decoder, if that is the cause.
    pub fn io_error(&self) -> Option<&io::Error> {
        match &self.refusal.cause {
            Cause::Io(error) => Some(error),
            _ => None,
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.refusal.line.map(|line| format!(":{line}")).unwrap_or_default();
        f.write_str(&printable(&format!("{}{line}: {}", self.file, self.refusal.cause)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_starts_with_its_file_and_line() {
        let error = ReadError::new("a\tb.txt", Cause::LongRecord.at(3));
        assert_eq!(error.to_string(), "a\\tb.txt:3: a record is longer than the limit of 1 MB");
    }
}
