//! What is wrong with a record, and how to tell a damaged puzzle from other text.

use std::collections::BTreeSet;

use crate::grid::{Cell, GridError, PuzzleError, value_of};

/// Why a record holds no puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// Too few cells, too many, or a bad one.
    #[error(transparent)]
    Cells(#[from] PuzzleError),
    /// The puzzle's field is empty or absent.
    #[error("the puzzle is missing")]
    Missing,
    /// Words stand in the puzzle's place.
    #[error("text where a grid should be")]
    Text,
    /// Another puzzle follows on the same line.
    #[error("two puzzles on one line; a line end may be missing")]
    TwoPuzzles,
    /// The puzzle's field is a text with several puzzles in it.
    #[error("the text holds several puzzles")]
    SeveralPuzzles,
    /// A quote opens a field, and none closes it.
    #[error("a quote is not closed")]
    Quote,
    /// A row with a field for each cell has this many fields, and the header that many.
    #[error("{0} fields, but the header has {1}")]
    Fields(usize, usize),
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
    #[error("this looks like a {0}x{0} grid, not a 9x9 one")]
    Size(usize),
    /// Candidates instead of clues.
    #[error("this looks like a pencilmark grid, with candidates for clues")]
    Pencilmarks,
    /// This cell of an array holds a fraction, a null or a boolean.
    #[error("{0} holds no whole number")]
    Fraction(Cell),
    /// This cell of an array holds 10, as arrays do that store each value plus one.
    #[error("10 in {0} is not from 0 to 9")]
    Ten(Cell),
    /// A grid of another size has too few cells, too many, or a bad one.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// A board of another size has this many rows, and should have that many.
    #[error("{0} rows, expected {1}")]
    GridRows(usize, usize),
    /// This row of a board of another size, from 1, has this many cells, and should have that many.
    #[error("row {0} has {1} cells, expected {2}")]
    GridRowLength(usize, usize, usize),
    /// There are this many pencilmarks.
    #[error("{0} pencilmarks, expected 729")]
    PencilmarkCount(usize),
    /// An array of another size holds a fraction or a null.
    #[error("a cell holds no whole number")]
    Fractions,
    /// The record holds a sound grid, but [no classic puzzle](super::Record::grid).
    #[error("this is no classic 9x9 puzzle")]
    NotClassic,
    /// A cell of an array is out of range.
    #[error("{number} in {cell} is not from {offset} to {}", u16::from(*.offset) + 9)]
    #[non_exhaustive]
    Range {
        /// Where.
        cell: Cell,
        /// As stored.
        number: i64,
        /// What a blank is stored as.
        offset: u8,
    },
}

/// With fewer cells than this, a word may as well be an id or a number.
const FEWEST_CELLS: usize = 26;

impl Damage {
    /// The likeliest story behind a field that gave `error`.
    pub(super) fn explain(field: &str, error: PuzzleError) -> Damage {
        let is_number = field.bytes().all(|byte| byte.is_ascii_digit());
        match error {
            _ if matches!(field, "" | "-" | "--" | "—") => Damage::Missing,
            _ if is_rounded(field) => Damage::Rounded,
            _ if !field.chars().all(is_cell) && !is_gridlike(field) => Damage::Text,
            PuzzleError::Length(16) if has_no_digit_above('4', field) => Damage::Size(4),
            PuzzleError::Length(36) if has_no_digit_above('6', field) => Damage::Size(6),
            PuzzleError::Length(length @ 50..81) if is_number && field.find('0') > Some(0) => {
                Damage::LostZeros(length)
            }
            PuzzleError::Length(length @ 256..) => Damage::of_length(length),
            _ => Damage::Cells(error),
        }
    }

    /// The damage of a grid that has `cells` cells.
    pub(super) fn of_length(cells: usize) -> Damage {
        match cells.isqrt() {
            _ if cells == 729 => Damage::Pencilmarks,
            side if side * side == cells && is_other_side(side) => Damage::Size(side),
            _ => PuzzleError::Length(cells).into(),
        }
    }

    /// Whether a file with nothing but such records is of a kind that can't be read at all.
    pub(super) fn is_foreign(self) -> bool {
        matches!(self, Damage::Rounded | Damage::Size(_) | Damage::Pencilmarks)
    }

    /// Whether a grid of another size has all its cells, and one of them is bad.
    pub(super) fn is_of_a_cell(self) -> bool {
        matches!(self, Damage::Grid(GridError::Character(..) | GridError::Value(..)))
    }

    /// Whether enough is there to show that a grid was meant.
    pub(super) fn is_of_a_grid(self) -> bool {
        match self {
            Damage::Missing | Damage::Text | Damage::Json | Damage::Quote => false,
            Damage::Cells(PuzzleError::Length(cells)) => cells >= FEWEST_CELLS,
            Damage::Grid(GridError::Length(cells, shape)) => 2 * cells >= shape.cells(),
            Damage::Rows(rows) => rows >= 3,
            _ => true,
        }
    }
}

/// Whether `c` is a digit or a blank.
#[inline]
pub(super) fn is_cell(c: char) -> bool {
    u8::try_from(c).ok().and_then(value_of).is_some()
}

/// Whether Sudoku is also played with this many cells a side.
pub(super) fn is_other_side(side: usize) -> bool {
    matches!(side, 4 | 6 | 12 | 16 | 25)
}

/// Whether `word` is a grid, whole or damaged, rather than an id, a hash, a number or a rule.
pub(super) fn is_gridlike(word: &str) -> bool {
    if word.len() < FEWEST_CELLS {
        let is_4x4 = word.len() == 16 && word.chars().all(is_cell) && has_no_digit_above('4', word);
        return is_rounded(word) || is_4x4 && word.contains(['1', '2', '3', '4']);
    }
    let count = |test: fn(char) -> bool| word.chars().filter(|&c| test(c)).count();
    let (length, digits) = (count(|_| true), count(char::is_numeric));
    // Also what word processors and input methods make of cells.
    let cells = count(|c| is_cell(c) || c.is_numeric() || "…·•．–—".contains(c));
    let is_hash = count(|c| c.is_ascii_hexdigit()) == length && digits + 5 < length;
    let is_rule = digits == 0 && (!word.contains('.') || word.contains(['-', '=']));
    let is_word = !word.contains([' ', '/']);
    let has_odd_blanks = is_word && (79..=83).contains(&length) && digits >= 16;
    let is_larger_grid = is_word && matches!(length, 256 | 625);
    is_larger_grid && digits > 0
        || !is_rule && !is_hash && (4 * cells >= 3 * length || has_odd_blanks)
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

fn has_no_digit_above(highest: char, text: &str) -> bool {
    text.chars().all(|c| c <= highest || !c.is_ascii_digit())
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
