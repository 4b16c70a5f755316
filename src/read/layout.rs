//! How an input is laid out, as its head shows it.

use std::ops::Range;

use super::lines::shown;
use super::names;
use super::options::ReadOptions;
use crate::grid::Notation;

/// All that is needed to parse any part of an input. Its batches share it.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    pub file: String,
    pub notation: Notation,
    pub layout: Layout,
    pub options: ReadOptions,
    /// The lines before the first piece.
    pub lines_before: u64,
    /// The layout rests on part of a head, and the input will be read again from its start.
    pub is_provisional: bool,
}

/// How an input is read.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub kind: LayoutKind,
    /// The layers of compression and encoding around the text, from the outermost.
    pub packing: Vec<&'static str>,
    /// What stands between the fields of a list or a table.
    pub separator: Option<u8>,
    /// The header of a table, byte for byte.
    pub header: Option<Vec<u8>>,
    /// The name of each field under a header.
    pub names: Vec<String>,
    /// `None` if the grids are searched for in each record.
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
    Parquet,
}

/// What the columns of a table are for.
#[derive(Clone, Debug, Default)]
pub struct Roles {
    /// Where the puzzle is; in a file of answers, the answer.
    pub puzzle: Column,
    pub solution: Option<Column>,
    /// The columns that the head showed to hold something else. Any column that has none of these
    /// three roles may yet hold the solution of a later record.
    pub settled: Vec<Column>,
}

/// A column of a table, a key of JSON, or several columns with a cell or a row of a grid each.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Column {
    /// Empty if there is no header. A nested field has its parents' names in front: `meta.board`.
    pub name: String,
    /// Its places among the fields of a row, from 0.
    pub fields: Range<usize>,
    /// In JSON or Parquet, the keys that lead to it.
    pub path: Vec<String>,
}

/// Two kinds of line may be a board's empty row, or lie between rows.
#[derive(Clone, Copy, Debug, Default)]
pub struct BoardStyle {
    /// Whether `,,,,,,,,` follows each board, as in a spreadsheet.
    pub has_spacer_rows: bool,
    /// Whether `---|---|---` is a row of blanks rather than a rule.
    pub has_dashed_rows: bool,
}

/// How free text sets a solution under its puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum SolutionsBelow {
    #[default]
    NotSeen,
    /// With a label or in brackets.
    Marked,
    /// Puzzles and full grids take turns, with nothing to mark them.
    Alternating,
}

/// The lines that are passed over before parsing starts.
#[derive(Clone, Debug, Default)]
pub struct Preamble {
    pub lines: u64,
    /// Those that are text, with their numbers from 1.
    pub titles: Vec<(u64, String)>,
    /// A line that states the number of puzzles, and that number.
    pub count: Option<(u64, u64)>,
}

impl Origin {
    /// Whether answers are read from a column that neither the user nor its name has vouched for.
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
    /// Whether the head has given the column that passes `test` a role, or ruled it out.
    pub fn covers(&self, test: impl Fn(&Column) -> bool) -> bool {
        [&self.puzzle].into_iter().chain(&self.solution).chain(&self.settled).any(test)
    }
}

impl Column {
    /// Its name in quotes, or else its number from 1.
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

    /// Whether a record is lines of plain text, which can be passed on as they are.
    pub const fn is_plain_text(self) -> bool {
        matches!(self, LayoutKind::List | LayoutKind::FreeText | LayoutKind::Table)
    }

    pub const fn is_json(self) -> bool {
        matches!(self, LayoutKind::JsonLines | LayoutKind::JsonDocument)
    }
}
