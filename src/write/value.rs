//! One field of the output, and how each format escapes it.

use crate::grid::{GridRef, Puzzle};
use crate::printable::printable;

/// One field of a [`Row`](super::Row).
#[derive(Clone, Copy, Debug)]
pub enum Value<'a> {
    /// Nothing: an empty field in CSV, and left out of JSON.
    Missing,
    /// A character for each cell, `.` for a blank.
    Grid(GridRef<'a>),
    /// Any text, the user's too.
    Text(&'a str),
    /// A whole number.
    Count(u64),
    /// A number with one decimal, in tenths.
    Tenths(u8),
    /// Yes or no.
    Flag(bool),
}

/// Which kind of [`Value`] a column holds, apart from missing ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// [`Value::Grid`], or a text in its place.
    Grid,
    /// [`Value::Text`].
    Text,
    /// [`Value::Count`].
    Count,
    /// [`Value::Tenths`].
    Tenths,
    /// [`Value::Flag`].
    Flag,
}

impl Value<'_> {
    /// Writes the value as it is.
    #[inline(always)]
    pub(super) fn write_plain(self, out: &mut Vec<u8>) {
        match self {
            Value::Missing => {}
            Value::Grid(grid) => grid.write_text(out),
            Value::Text(text) => out.extend_from_slice(text.as_bytes()),
            Value::Count(count) => {
                out.extend_from_slice(itoa::Buffer::new().format(count).as_bytes())
            }
            Value::Tenths(tenths) => {
                out.extend_from_slice(itoa::Buffer::new().format(tenths / 10).as_bytes());
                out.extend([b'.', b'0' + tenths % 10]);
            }
            Value::Flag(flag) => out.extend_from_slice(if flag { b"true" } else { b"false" }),
        }
    }

    /// Writes the value as one field of a row with this `separator`, escaping text as needed.
    #[inline(always)]
    pub fn write_field(self, separator: char, out: &mut Vec<u8>) {
        match self {
            Value::Text(text) if !is_harmless(text, separator) => {
                write_escaped(text, separator, out)
            }
            _ => self.write_plain(out),
        }
    }

    pub(super) fn write_json(self, out: &mut Vec<u8>) {
        match self {
            Value::Text(text) if is_harmless(text, '\\') => {
                out.push(b'"');
                out.extend_from_slice(text.as_bytes());
                out.push(b'"');
            }
            Value::Text(text) => serde_json::to_writer(out, text).expect("a vector takes any text"),
            Value::Missing => out.extend_from_slice(b"null"),
            Value::Count(_) | Value::Tenths(_) | Value::Flag(_) => self.write_plain(out),
            Value::Grid(_) => {
                out.push(b'"');
                self.write_plain(out);
                out.push(b'"');
            }
        }
    }
}

/// Writes one of a record's own fields unchanged. It is quoted if CSV needs that, or if
/// `must_quote` is true.
pub(super) fn write_csv_field(field: &[u8], separator: u8, must_quote: bool, out: &mut Vec<u8>) {
    if !must_quote && !field.iter().any(|byte| [separator, b'"', b'\n', b'\r'].contains(byte)) {
        return out.extend_from_slice(field);
    }
    out.push(b'"');
    for &byte in field {
        out.extend(std::iter::repeat_n(byte, if byte == b'"' { 2 } else { 1 }));
    }
    out.push(b'"');
}

/// What a spreadsheet takes for the start of a formula.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// Whether `text` can be written as it is: it is printable ASCII without a quote or `separator`,
/// and does not start like a comment or a formula.
#[inline]
fn is_harmless(text: &str, separator: char) -> bool {
    let is_plain =
        |byte: u8| matches!(byte, b' '..=b'~') & (byte != b'"') & (byte != separator as u8);
    text.bytes().fold(true, |all, byte| all & is_plain(byte))
        && !text.starts_with('#')
        && !could_be_formula(text)
}

/// Whether a spreadsheet might run `text` as a formula. A puzzle whose blanks are dashes does not
/// count, since it has no letters with which to call a function.
fn could_be_formula(text: &str) -> bool {
    text.trim_start().starts_with(FORMULA_STARTS) && text.parse::<Puzzle>().is_err()
}

fn write_escaped(text: &str, separator: char, out: &mut Vec<u8>) {
    let guard = if could_be_formula(text) { "'" } else { "" };
    let quote = if text.contains([separator, '"']) || text.starts_with('#') { "\"" } else { "" };
    let text = printable(text).replace('"', "\"\"");
    out.extend_from_slice([quote, guard, &text, quote].concat().as_bytes());
}

impl<'a> From<GridRef<'a>> for Value<'a> {
    #[inline(always)]
    fn from(grid: GridRef<'a>) -> Value<'a> {
        Value::Grid(grid)
    }
}

impl<'a> From<Option<GridRef<'a>>> for Value<'a> {
    #[inline(always)]
    fn from(grid: Option<GridRef<'a>>) -> Value<'a> {
        grid.map_or(Value::Missing, Value::from)
    }
}

impl<'a> From<Option<&'a str>> for Value<'a> {
    fn from(text: Option<&'a str>) -> Value<'a> {
        text.map_or(Value::Missing, Value::Text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn field(text: &str) -> String {
        let mut out = Vec::new();
        Value::Text(text).write_field(',', &mut out);
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn text_stays_one_field_and_never_becomes_a_formula() {
        assert_eq!(field("café.txt"), "café.txt");
        assert_eq!(field("a,\"b\""), "\"a,\"\"b\"\"\"");
        assert_eq!(field("=SUM(1,2)"), "\"'=SUM(1,2)\"");
        assert_eq!(field("#1"), "\"#1\"", "unquoted, the row would read back as a comment");
        assert_eq!(field("@home"), "'@home");
        assert!(!field("a\n\x1b[2J").contains(['\n', '\x1b']));
    }

    #[test]
    fn a_puzzle_with_dashes_for_blanks_stays_as_typed() {
        let puzzle = "--3".repeat(27);
        assert_eq!(field(&puzzle), puzzle);
    }
}
