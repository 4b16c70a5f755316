//! The output formats, and how those that are text write a row.

use std::io;

use super::{Columns, Row, Value, npy, packed};
use crate::format::draw::{Colour, Drawing};
use crate::format::read::Batch;

/// How rows are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// The answer alone.
    #[default]
    Line,
    /// `puzzle,answer`, the puzzle as typed.
    Pairs,
    /// As `Pairs`. The number of rows goes before them, once it is known.
    Golf,
    /// The input line, then the answer as one more field.
    Append,
    /// Every column, under a header.
    Csv,
    /// Every column, as one JSON object a line.
    Jsonl,
    /// A drawn board, or the answer where that is no grid.
    Grid,
    /// The answer as a row of a NumPy array. The header goes before the rows, once they are counted.
    Npy {
        /// What is added to each value.
        offset: u8,
    },
    /// Every column, for a [`ParquetEncoder`](super::ParquetEncoder) to finish.
    Parquet,
}

impl Format {
    /// Every format, with its name on the command line and what a record is in it.
    pub const ALL: &[(Format, &str, &str)] = &[
        (Format::Line, "line", "the answer alone"),
        (Format::Pairs, "pairs", "puzzle,answer"),
        (Format::Golf, "golf", "as pairs, after a line with the number of puzzles"),
        (Format::Append, "append", "the input line, then the answer as one more field"),
        (Format::Csv, "csv", "file, line, puzzle, verdict, solution and more, under a header"),
        (Format::Jsonl, "jsonl", "the fields of csv, as one JSON object a line"),
        (Format::Grid, "grid", "a drawn board"),
        (Format::Npy { offset: 0 }, "npy", "the grids as an (N, 81) NumPy array; needs -o"),
        (Format::Parquet, "parquet", "the columns of csv, typed; needs -o"),
    ];

    /// Whether the format prints parts of the input as they were typed.
    pub fn echoes_input(self) -> bool {
        !matches!(self, Format::Line | Format::Grid | Format::Npy { .. })
    }

    /// Whether the format is no text.
    pub fn is_binary(self) -> bool {
        matches!(self, Format::Npy { .. } | Format::Parquet)
    }

    /// Whether the format starts with its number of rows.
    pub fn is_counted(self) -> bool {
        matches!(self, Format::Golf | Format::Npy { .. })
    }

    /// What goes before so many rows of a format that [`is_counted`](Format::is_counted).
    pub fn count_header(self, rows: u64) -> io::Result<Vec<u8>> {
        if self.is_binary() { npy::header(rows) } else { Ok(format!("{rows}\n").into()) }
    }

    /// Writes what comes before the first row, whatever the input.
    pub fn write_preamble(self, columns: &Columns, out: &mut Vec<u8>) {
        if self == Format::Csv {
            out.extend_from_slice(columns.names().collect::<Vec<_>>().join(",").as_bytes());
            out.push(b'\n');
        }
    }

    /// Writes what the format keeps of the input's own header.
    pub fn write_header(self, columns: &Columns, batch: &Batch, out: &mut Vec<u8>) {
        let (Format::Append, Some(header), Some(separator)) =
            (self, &batch.layout().header, batch.layout().separator.map(char::from))
        else {
            return;
        };
        out.extend_from_slice(header.as_bytes());
        if let Some(answer) = columns.answer {
            let mut names = header.split(separator).map(|name| name.trim_matches(['"', ' ']));
            let is_taken = names.any(|name| name.eq_ignore_ascii_case(answer));
            let prefix = if is_taken { "gridlane_" } else { "" };
            out.extend_from_slice(format!("{separator}{prefix}{answer}").as_bytes());
        }
        out.push(b'\n');
    }

    /// Writes one row. `separator` is the input's.
    #[inline(always)]
    pub fn write_row(self, columns: &Columns, row: Row, separator: char, out: &mut Vec<u8>) {
        match self {
            Format::Line => return write_line(row.answer, out),
            Format::Pairs | Format::Golf => {
                write_fields([row.typed(), row.answer].into_iter(), out)
            }
            Format::Append => write_appended(row, separator, out),
            Format::Csv => write_fields(row.values().take(columns.names().count()), out),
            Format::Jsonl => write_object(columns.names().zip(row.values()), out),
            Format::Grid => write_board(row.answer, out),
            Format::Npy { offset } => return npy::write_row(row.answer, offset, out),
            Format::Parquet => {
                return write_packed(row.values().take(columns.names().count()), out);
            }
        }
        out.push(b'\n');
    }
}

/// Writes a row of the `line` format.
#[inline(always)]
pub fn write_line(answer: Value, out: &mut Vec<u8>) {
    answer.write_plain(out);
    out.push(b'\n');
}

fn write_fields<'a>(values: impl Iterator<Item = Value<'a>>, out: &mut Vec<u8>) {
    for value in values {
        value.write_field(',', out);
        out.push(b',');
    }
    out.pop();
}

fn write_packed<'a>(values: impl Iterator<Item = Value<'a>>, out: &mut Vec<u8>) {
    values.for_each(|value| packed::pack(value, out));
}

fn write_appended(row: Row, separator: char, out: &mut Vec<u8>) {
    row.record.map_or(row.puzzle.into(), |record| Value::Text(record.text())).write_plain(out);
    for _ in 0..=row.record.map_or(0, |record| record.missing_fields()) {
        out.extend_from_slice(separator.encode_utf8(&mut [0; 4]).as_bytes());
    }
    row.answer.write_field(separator, out);
}

/// Ends in a line end of its own, so that an empty line follows it.
fn write_board(answer: Value, out: &mut Vec<u8>) {
    if let Value::Grid(grid) = answer {
        return Drawing::new(grid).write_text(Colour::Plain, out);
    }
    write_line(answer, out);
}

fn write_object<'a>(fields: impl Iterator<Item = (&'static str, Value<'a>)>, out: &mut Vec<u8>) {
    let mut opener = b'{';
    for (name, value) in fields.filter(|(_, value)| !matches!(value, Value::Missing)) {
        out.extend_from_slice(&[opener, b'"']);
        out.extend_from_slice(name.as_bytes());
        out.extend_from_slice(b"\":");
        value.write_json(out);
        opener = b',';
    }
    out.push(b'}');
}
