//! How an input is laid out, as its head shows it.

use std::ops::Range;

use super::lines::shown;
use super::names;
use super::options::ReadOptions;
use crate::grid::Notation;

/// Everything that is needed to parse any part of an input. The input's batches share it.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    pub file: String,
    pub notation: Notation,
    pub layout: Layout,
    pub options: ReadOptions,
    /// The number of lines before the first piece.
    pub lines_before: u64,
    /// Whether the layout was guessed from an incomplete head while a pipe paused. If so, the input
    /// will be read again from its start.
    pub is_provisional: bool,
}

/// How an input is read.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub kind: LayoutKind,
    /// The layers of compression and encoding around the text, from the outermost.
    pub packing: Vec<&'static str>,
    /// The byte between the fields of a list or a table.
    pub separator: Option<u8>,
    /// The header of a table, byte for byte.
    pub header: Option<Vec<u8>>,
    /// The name of each field under a header.
    pub names: Vec<String>,
    /// The columns of the puzzles and the solutions, or `None` if each record is searched for them.
    pub roles: Option<Roles>,
    /// How many fields a row has.
    pub width: usize,
    /// Whether quoted fields may hold line ends.
    pub is_quoted: bool,
    pub boards: BoardStyle,
    /// In free text, how the head showed solutions to follow their puzzles.
    pub solutions_below: SolutionsBelow,
    pub preamble: Preamble,
    /// The types of a Parquet file's columns.
    #[cfg(feature = "parquet")]
    pub schemas: Option<super::schema::Schemas>,
}

/// The format of an input.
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
    Parquet,
}

/// What the columns of a table are for.
#[derive(Clone, Debug, Default)]
pub struct Roles {
    /// The column of the puzzles or, in a file of answers, of the answers.
    pub puzzle: Column,
    pub solution: Option<Column>,
    /// The columns that the head showed to hold something else. A column that is in none of these
    /// three fields is undecided, and may yet hold the solution of a later record.
    pub settled: Vec<Column>,
}

/// A column of a table, a key of JSON, or several columns with a cell or a row of a grid each.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Column {
    /// The column's name, which is empty if there is no header. A nested field has its parents'
    /// names in front: `meta.board`.
    pub name: String,
    /// The indexes of the column's fields in a row, from 0.
    pub fields: Range<usize>,
    /// In JSON or Parquet, the keys that lead to the column.
    pub path: Vec<String>,
}

/// How to read two kinds of line that may be either an empty row of a board or a separator.
#[derive(Clone, Copy, Debug, Default)]
pub struct BoardStyle {
    /// Whether `,,,,,,,,` follows each board, as in a spreadsheet.
    pub has_spacer_rows: bool,
    /// Whether `---|---|---` is a row of blanks rather than a rule.
    pub has_dashed_rows: bool,
}

/// How free text shows that a grid is the solution of the puzzle above it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum SolutionsBelow {
    #[default]
    NotSeen,
    /// A solution has a label, or is in brackets.
    Marked,
    /// Puzzles and full grids take turns, with nothing to mark them.
    Alternating,
}

/// The lines at the top of an input that are skipped before parsing starts.
#[derive(Clone, Debug, Default)]
pub struct Preamble {
    pub lines: u64,
    /// The lines that hold text, each with its line number from 1.
    pub titles: Vec<(u64, String)>,
    /// If a line states the number of puzzles, its line number and the number that it states.
    pub count: Option<(u64, u64)>,
}

impl Origin {
    /// Whether the answers' column is a guess: the user did not name it, and its name is not that
    /// of a prediction.
    pub fn may_have_rival_answers(&self) -> bool {
        let is_guessed = |column: &Column| !names::is_prediction(&column.name);
        self.options.answers
            && self.options.column.is_none()
            && self.layout.puzzle().is_some_and(is_guessed)
    }
}

impl Layout {
    pub fn of(kind: LayoutKind) -> Layout {
        Layout { kind, ..Layout::default() }
    }

    pub fn puzzle(&self) -> Option<&Column> {
        self.roles.as_ref().map(|roles| &roles.puzzle)
    }

    pub fn solution(&self) -> Option<&Column> {
        self.roles.as_ref()?.solution.as_ref()
    }
}

impl Roles {
    /// Whether a column that passes `test` has been given a role or ruled out by the head.
    pub fn covers(&self, test: impl Fn(&Column) -> bool) -> bool {
        [&self.puzzle].into_iter().chain(&self.solution).chain(&self.settled).any(test)
    }
}

impl Column {
    /// Returns the column as a message shows it: its name in quotes, or else its number from 1.
    pub fn title(&self) -> String {
        match self.name.is_empty() {
            true => (self.fields.start + 1).to_string(),
            false => format!("{:?}", shown(&self.name)),
        }
    }

    /// Whether a grid is spread over several fields.
    pub fn is_spread(&self) -> bool {
        self.fields.len() > 1
    }
}

impl LayoutKind {
    /// Returns the format's name as it appears in the middle of a sentence.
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

    /// Whether a record is lines of plain text, which can be passed on as they are.
    pub const fn is_plain_text(self) -> bool {
        matches!(self, LayoutKind::List | LayoutKind::FreeText | LayoutKind::Table)
    }

    pub const fn is_json(self) -> bool {
        matches!(self, LayoutKind::JsonLines | LayoutKind::JsonDocument)
    }
}
