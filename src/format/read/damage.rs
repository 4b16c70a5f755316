//! What is wrong with a record, and how to tell a damaged puzzle from other text.

use std::collections::BTreeSet;

use super::cells::is_cell;
use super::names;
use crate::grid::{Cell, PuzzleError};

/// Why a record holds no puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// Too few cells, too many, or a bad one.
    #[error(transparent)]
    Cells(PuzzleError),
    /// The puzzle's field is empty or absent.
    #[error("the puzzle is missing")]
    Missing,
    /// Words stand in the puzzle's place.
    #[error("text where a grid should be")]
    Text,
    /// Another puzzle follows on the same line.
    #[error("two puzzles on one line; a line end may be missing")]
    TwoPuzzles,
    /// The digits were taken for a number and rounded.
    #[error("a spreadsheet has rounded the digits to a number; export the column as text")]
    Rounded,
    /// This many digits, with zeros among them but none in front.
    #[error("{0} cells, expected 81; a number column may have dropped leading zeros")]
    LostZeros(usize),
    /// A board with this many rows.
    #[error("{0} {rows}, expected 9", rows = if *.0 == 1 { "row" } else { "rows" })]
    Rows(usize),
    /// This row of a board, from 1, has this many cells.
    #[error("row {0} has {1} {cells}, expected 9", cells = if *.1 == 1 { "cell" } else { "cells" })]
    RowLength(usize, usize),
    /// A line of JSON Lines that can't be parsed.
    #[error("the line is not valid JSON")]
    Json,
    /// A grid with this many cells a side.
    #[error("this looks like a {0}x{0} grid; only 9x9 is supported")]
    Size(usize),
    /// Candidates instead of clues.
    #[error("this looks like a pencilmark grid, with candidates for clues, which is not supported")]
    Pencilmarks,
    /// This cell of an array holds a fraction, a NaN, a null or a boolean.
    #[error("{0} holds no whole number")]
    Fraction(Cell),
    /// This cell of an array holds 10.
    #[error("10 in {0} is not from 0 to 9; if each value is stored plus one, pass --offset 1")]
    Ten(Cell),
    /// A cell of an array is out of range.
    #[error("{number} in {cell} is not from {offset} to {}", u16::from(*.offset) + 9)]
    Range {
        /// Where.
        cell: Cell,
        /// As stored.
        number: i64,
        /// What a blank is stored as.
        offset: u8,
    },
}

impl From<PuzzleError> for Damage {
    fn from(error: PuzzleError) -> Damage {
        Damage::Cells(error)
    }
}

impl Damage {
    /// The likeliest story behind a field that gave `error`.
    pub(super) fn explain(field: &str, error: PuzzleError) -> Damage {
        let is_number = field.bytes().all(|byte| byte.is_ascii_digit());
        let has_none_above = |top| field.chars().all(|c| is_cell(c) && !(top..='9').contains(&c));
        match error {
            _ if matches!(field, "" | "-" | "--" | "—") => Damage::Missing,
            _ if is_rounded(field) => Damage::Rounded,
            PuzzleError::Length(16) if has_none_above('5') => Damage::Size(4),
            PuzzleError::Length(36) if has_none_above('7') => Damage::Size(6),
            PuzzleError::Length(256) => Damage::Size(16),
            PuzzleError::Length(625) => Damage::Size(25),
            PuzzleError::Length(729) => Damage::Pencilmarks,
            PuzzleError::Length(length @ 50..81) if is_number && field.find('0') > Some(0) => {
                Damage::LostZeros(length)
            }
            _ if !field.chars().all(is_cell) && !is_fragment(field) => Damage::Text,
            _ => Damage::Cells(error),
        }
    }

    /// Whether a file with nothing but such records is of a kind that can't be read at all.
    pub(super) fn is_foreign(self) -> bool {
        matches!(self, Damage::Rounded | Damage::Size(_) | Damage::Pencilmarks)
    }
}

/// Whether `field` is a grid, whole or damaged, rather than an id, a hash, a number or a remark.
pub(super) fn is_gridlike(field: &str) -> bool {
    if field.len() < 40 {
        return is_rounded(field);
    }
    let count = |test: fn(char) -> bool| field.chars().filter(|&c| test(c)).count();
    let (length, cells, digits) =
        (count(|_| true), count(passes_for_cell), count(char::is_numeric));
    let is_hash = count(|c| c.is_ascii_hexdigit()) == length && digits + 5 < length;
    let is_word = !field.contains([' ', '/']);
    let has_odd_blanks = is_word && (79..=83).contains(&length) && digits >= 16;
    let is_larger_grid = is_word && matches!(length, 256 | 625);
    let has_long_run = field.split(|c| !is_cell(c)).any(|run| run.len() >= 60);
    let is_ornament = digits == 0 && !field.contains('.') && length != 81 && !is_larger_grid;
    let is_mostly_cells = 4 * cells >= 3 * length || has_long_run;
    !is_ornament && (is_larger_grid || !is_hash && (is_mostly_cells || has_odd_blanks))
}

/// Whether `field` is enough of a grid that its line must not pass for a title.
pub(super) fn is_fragment(field: &str) -> bool {
    let cells = field.chars().filter(|&c| is_cell(c)).count();
    let has_content = field.contains(|c: char| c == '.' || c.is_ascii_digit());
    is_gridlike(field) || cells >= 16 && 10 * cells >= 9 * field.len() && has_content
}

/// Whether `field` stands for a grid that is not there.
pub(super) fn is_stand_in(field: &str) -> bool {
    field.is_empty() || names::is_verdict(field) || names::is_null(field)
}

/// Whether `text` has more control characters than a few strays.
pub(super) fn is_binary(text: &str) -> bool {
    let controls = text.bytes().filter(|byte| matches!(byte, 0..=8 | 14..=26 | 28..=31)).count();
    controls >= 4 && 16 * controls >= text.len()
}

/// Whether `text` has many cells that were taken in pairs for UTF-16.
pub(super) fn is_misdecoded(text: &str) -> bool {
    let is_half = |byte| matches!(byte, b'0'..=b'9' | b'.' | b',' | b' ');
    let is_pair = |&unit: &u16| unit.to_le_bytes().into_iter().all(is_half);
    let pairs = || text.encode_utf16().filter(is_pair);
    // Some pairs are punctuation, which an ornament may repeat.
    !text.is_ascii() && pairs().count() >= 24 && pairs().collect::<BTreeSet<_>>().len() >= 5
}

/// Whether `text` has the mark of a tar header, which follows an empty field.
pub(super) fn is_tar(text: &str) -> bool {
    text.contains("\0ustar")
}

/// Cells, and what word processors and input methods make of them.
fn passes_for_cell(c: char) -> bool {
    is_cell(c) || c.is_numeric() || "…·•．–—".contains(c)
}

/// Like `4.30021E+78`: a number of nearly 81 digits, in scientific notation.
fn is_rounded(field: &str) -> bool {
    let Some((mantissa, exponent)) = field.split_once(['E', 'e']) else { return false };
    let is_marked = exponent.starts_with('+') || mantissa.contains(['.', ',']);
    is_marked
        && mantissa.starts_with(|c: char| c.is_ascii_digit())
        && mantissa.chars().all(|c| c.is_ascii_digit() || c == '.' || c == ',')
        && exponent.parse().is_ok_and(|exponent: u8| (50..=80).contains(&exponent))
}
