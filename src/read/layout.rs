//! How an input is laid out. It is decided from the head, once.

use std::ops::Range;

/// How an input is read.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// The format.
    pub kind: LayoutKind,
    /// The layers of compression and encoding around the text, from the outermost.
    pub packing: Vec<&'static str>,
    /// What stands between the fields of a list or a table.
    pub separator: Option<u8>,
    /// The header of a table, as typed.
    pub header: Option<String>,
    /// The name of each field under a header.
    pub names: Vec<String>,
    /// Where the puzzle is; in a file of answers, the answer. `None` if it is searched for.
    pub puzzle: Option<Column>,
    /// Where the stored solution is.
    pub solution: Option<Column>,
    /// How many fields a row has.
    pub(super) width: usize,
    /// Whether quoted fields may hold line ends.
    pub(super) is_quoted: bool,
    /// What the first puzzle has for a blank, if that is not `0`.
    pub(super) blank: u8,
    /// Whether a row of empty fields follows each board.
    pub(super) has_spacer_rows: bool,
    /// Whether `---|---|---` is a row of blanks rather than a rule.
    pub(super) has_dashed_rows: bool,
    /// What stands above the first record.
    pub(super) preamble: Preamble,
    /// The types of a Parquet file's columns.
    #[cfg(feature = "parquet")]
    pub(crate) schema: Option<arrow_schema::SchemaRef>,
}

/// A format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LayoutKind {
    /// A grid in one field of each line, with no header.
    #[default]
    List,
    /// Boards, and whatever else has grids in it.
    FreeText,
    /// Delimited text in which every row is a record.
    Table,
    /// A JSON value on each line.
    JsonLines,
    /// One JSON document, or several in a row.
    JsonDocument,
    /// OpenSudoku's XML.
    Xml,
    /// NumPy's `.npy`.
    Npy,
    /// Parquet.
    Parquet,
}

/// Where a record has a grid.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Column {
    /// Its name in quotes, or its number from 1.
    pub title: String,
    /// In delimited text or Parquet: one field, or one for each row or cell.
    pub fields: Range<usize>,
    /// In JSON or Parquet: the keys that lead to it.
    pub path: Vec<String>,
}

/// The lines that are passed over before parsing starts.
#[derive(Clone, Debug, Default)]
pub(super) struct Preamble {
    pub lines: u64,
    /// Those that are text, with their numbers from 1.
    pub titles: Vec<(u64, String)>,
    /// A line that states the number of puzzles, and that number.
    pub count: Option<(u64, u64)>,
}

impl Layout {
    pub(super) fn of(kind: LayoutKind) -> Layout {
        Layout { kind, ..Layout::default() }
    }

    /// Whether a row has more than one field.
    pub fn has_fields(&self) -> bool {
        self.width > 1
    }

    /// The separator, if a quoted field may hold line ends.
    pub(super) fn quoted_separator(&self) -> Option<u8> {
        self.separator.filter(|_| self.is_quoted)
    }
}

impl LayoutKind {
    /// What it is called in a sentence.
    pub const fn name(self) -> &'static str {
        match self {
            LayoutKind::List => "a list",
            LayoutKind::FreeText => "boards or free text",
            LayoutKind::Table => "a table",
            LayoutKind::JsonLines => "JSON Lines",
            LayoutKind::JsonDocument => "a JSON document",
            LayoutKind::Xml => "an XML document",
            LayoutKind::Npy => "a NumPy array",
            LayoutKind::Parquet => "Parquet",
        }
    }

    /// Whether its parser reads other grids as likenesses, and leaves their fields for later.
    pub(super) const fn has_likenesses(self) -> bool {
        matches!(self, LayoutKind::Table | LayoutKind::JsonLines | LayoutKind::JsonDocument)
    }

    /// Whether a record is lines of plain text, which can be passed on as they are.
    pub const fn is_plain_text(self) -> bool {
        matches!(self, LayoutKind::List | LayoutKind::FreeText | LayoutKind::Table)
    }
}
