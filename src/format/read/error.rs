use std::{fmt, io};

use super::{Damage, damage};
use crate::format::printable;

/// Why an input can't be read, or read further. It prints as `FILE: cause` or `FILE:LINE: cause`.
#[derive(Debug, thiserror::Error)]
pub struct ReadError {
    file: String,
    fault: Fault,
}

/// A [`ReadError`] that has yet to be given its file.
#[derive(Debug)]
pub(super) struct Fault {
    line: Option<u64>,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error(transparent)]
    Io(io::Error),
    #[error("no puzzle found")]
    NoPuzzle,
    #[error("no puzzle found up to this line, which is as far as a preamble may go")]
    LongPreamble,
    #[error("a record is longer than the limit of 1 MB")]
    LongRecord,
    #[error("this is a binary file, not text")]
    Binary,
    #[error("this is a binary tar archive; unpack it first, or pipe it through `tar -xO`")]
    Tar,
    #[error(
        "the encoding changes here, from UTF-16 to one byte a character; convert the parts before joining them"
    )]
    MixedEncodings,
    #[error("no readable puzzle: {0}")]
    Foreign(Damage),
    #[error("columns {0} and {1} both hold puzzles; choose one with --column")]
    TwoColumns(usize, usize),
    #[error("{0} and {1} may both hold the answers; choose one with --answers-column")]
    TwoAnswers(String, String),
    #[error("no puzzle found in column {0:?}{list}", list = listed(.1))]
    NoSuchColumn(String, Vec<String>),
    #[error("boards with nothing between them end here, and their rows don't divide by nine")]
    UnevenRows,
    #[error("keys {0:?} and {1:?} both hold puzzles; choose one with --column")]
    TwoKeys(String, String),
    #[error("not valid JSON: {0}")]
    Json(String),
    #[error("not valid XML: {0}")]
    Xml(&'static str),
    #[error("the NumPy array {0}")]
    Npy(String),
    #[cfg(feature = "parquet")]
    #[error("can't read the Parquet file: {0}")]
    Parquet(String),
    #[error("--shard needs an uncompressed file of one record a line, not {0}")]
    Unshardable(&'static str),
}

/// How many columns a message lists.
const MOST_LISTED: usize = 20;

fn listed(columns: &[String]) -> String {
    let names = columns.iter().take(MOST_LISTED).map(|name| format!("{:?}", format!("{name:.40}")));
    let names = names.collect::<Vec<_>>().join(", ");
    match columns.len() {
        0 => String::new(),
        1..=MOST_LISTED => format!("; the input has {names}"),
        all => format!("; the input has {names} and {} more", all - MOST_LISTED),
    }
}

impl Cause {
    /// Why an input whose first line is `text`, which is binary, can't be read.
    pub fn binary(text: &str) -> Cause {
        if damage::is_tar(text) { Cause::Tar } else { Cause::Binary }
    }

    pub fn no_such_column<'a>(wanted: &str, names: impl IntoIterator<Item = &'a str>) -> Cause {
        Cause::NoSuchColumn(wanted.to_owned(), names.into_iter().map(str::to_owned).collect())
    }

    pub fn two_answers(first: &str, second: &str) -> Cause {
        Cause::TwoAnswers(format!("{first:?}"), format!("{second:?}"))
    }

    pub fn at(self, line: u64) -> Fault {
        Fault { line: Some(line), cause: self }
    }
}

impl From<Cause> for Fault {
    fn from(cause: Cause) -> Fault {
        Fault { line: None, cause }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Fault {
        Cause::Io(error).into()
    }
}

impl ReadError {
    pub(super) fn new(file: &str, fault: impl Into<Fault>) -> ReadError {
        ReadError { file: file.to_owned(), fault: fault.into() }
    }

    /// The error of the operating system or of a decoder, if that is the cause.
    pub fn io_error(&self) -> Option<&io::Error> {
        match &self.fault.cause {
            Cause::Io(error) => Some(error),
            _ => None,
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.fault.line.map(|line| format!(":{line}")).unwrap_or_default();
        f.write_str(&printable(&format!("{}{line}: {}", self.file, self.fault.cause)))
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
