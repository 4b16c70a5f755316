//! The errors of planning, encoding and writing an output.

use std::io;

/// Why an output could not be written: the system refused, or the records do not fit the format
/// that its name asks for. The message says which.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct WriteError(Refusal);

impl From<Refusal> for WriteError {
    fn from(refusal: Refusal) -> WriteError {
        WriteError(refusal)
    }
}

/// The cause of a [`WriteError`].
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error(
        "cannot write {name}{}: {error}",
        if *.is_unchanged { ", which is left as it was" } else { "" }
    )]
    Destination { name: String, is_unchanged: bool, error: io::Error },
    #[error("cannot spool the results in the temporary folder (TMPDIR): {0}")]
    Spool(io::Error),
    #[error("cannot encode the results: {0}")]
    Encoding(io::Error),
    #[error("npy and parquet are binary")]
    Binary,
    #[error("the name promises a .{0} file, and this is none")]
    Promise(String),
    #[error("a .{0} file can't be written; .gz and .zst can")]
    UnsupportedCompression(String),
    #[error("Parquet is compressed inside; name the file .parquet")]
    CompressedParquet,
    #[error(
        "the name of the output does not say that compression; it ends in .gz or .zst, \
         or is Parquet"
    )]
    Codec,
    #[error("this format has no columns to add to")]
    NoColumns,
    #[error("this format holds grids, and this command's answer is none")]
    NoGrid,
    #[error("this format does not serve here")]
    Format,
    #[error("{0}: {1} has no row to add a field to")]
    NoRow(String, &'static str),
    #[error("{0}: the records of {1} can't be written as text")]
    NeedsFile(String, &'static str),
    #[error("{0}: it is {1}, unlike the first file, and they can't be written as one")]
    OtherKind(String, &'static str),
    #[error("{0}: its columns or their types differ from the first file's")]
    OtherColumns(String),
    #[error(
        "{place}: the field {name:?} is not in the first rows, has another type there, \
         or stands twice"
    )]
    OtherField { place: String, name: String },
    #[error("{0}: this is not UTF-8, which JSON and Parquet must be")]
    NotUnicode(String),
    #[error("{0}: only grids in columns of strings can be replaced")]
    NoStrings(String),
    #[error("{0}: an array holds digits, not pencilmarks")]
    Pencilmarks(String),
    #[error("an array holds grids of one size, and these have {0} and {1} cells")]
    OtherSize(usize, usize),
}

impl WriteError {
    /// Returns the operating system's error, if that is the cause.
    pub fn io_error(&self) -> Option<&io::Error> {
        match &self.0 {
            Refusal::Destination { error, .. } | Refusal::Spool(error) => Some(error),
            _ => None,
        }
    }

    pub(crate) fn refusal(&self) -> &Refusal {
        &self.0
    }

    pub(crate) fn spooling(error: io::Error) -> WriteError {
        Refusal::Spool(error).into()
    }

    pub(crate) fn encoding(
        error: impl Into<Box<dyn std::error::Error + Send + Sync>>,
    ) -> WriteError {
        Refusal::Encoding(io::Error::other(error)).into()
    }
}
