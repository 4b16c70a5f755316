//! Reads the cells of a grid from text: 81 characters in a row, or values spread out.

use std::borrow::Cow;

use super::Damage;
use crate::grid::{Cell, Puzzle, PuzzleError, value_of};

pub(super) const NA: &str = "NA";

/// Whether `c` is a digit or a blank.
pub(super) fn is_cell(c: char) -> bool {
    u8::try_from(c).ok().and_then(value_of).is_some()
}

#[inline]
pub(super) fn is_full(grid: &Puzzle) -> bool {
    grid.clue_count() == 81
}

/// Reads 81 digits and dots, the way nearly all puzzles are written.
#[inline(always)]
pub(super) fn plain_grid(text: &[u8; 81]) -> Option<Puzzle> {
    is_plain(text).then(|| plain_values(text))
}

/// Whether `text` is all digits and dots. With no branch, it takes a few vector instructions for
/// every 16 bytes.
#[inline(always)]
pub(super) fn is_plain(text: &[u8; 81]) -> bool {
    let is_plain = |byte: u8| (byte.wrapping_sub(b'0') <= 9) | (byte == b'.');
    let are_plain = |bytes: &[u8]| bytes.iter().fold(true, |all, &byte| all & is_plain(byte));
    // In parts of whole vectors, so that no loop is left for a remainder.
    are_plain(&text[..64]) & are_plain(&text[64..80]) & is_plain(text[80])
}

/// The grid that `text` is, if it [`is_plain`].
#[inline(always)]
pub(super) fn plain_values(text: &[u8; 81]) -> Puzzle {
    let mut values = [0; 81];
    for (value, byte) in values.iter_mut().zip(text) {
        *value = byte.saturating_sub(b'0');
    }
    Puzzle::from_trusted(values)
}

/// Reads the grid that `field` holds.
pub(super) fn grid(field: &str) -> Result<Puzzle, Damage> {
    if let Some(grid) = field.as_bytes().try_into().ok().and_then(plain_grid) {
        return Ok(grid);
    }
    let field = &*without_ellipses(field);
    if is_spread(field) {
        return from_marks(&spread(field, 81));
    }
    field.parse().map_err(|error| Damage::explain(field, error))
}

/// Undoes what word processors make of three dots.
pub(super) fn without_ellipses(text: &str) -> Cow<'_, str> {
    if text.contains('…') { text.replace('…', "...").into() } else { text.into() }
}

/// Whether `field` is many short values with something between them.
pub(super) fn is_spread(field: &str) -> bool {
    if field.len() < 40 {
        return false;
    }
    let (mut count, mut fitting, mut cells) = (0, 0, 0);
    for group in groups(field) {
        count += 1;
        fitting += usize::from(value(group).is_some() || group.len() == 9 || group == NA);
        cells += if group.chars().all(is_cell) { group.len() } else { 0 };
    }
    let is_sparse = field.bytes().filter(|byte| b",;\t".contains(byte)).count() >= 70;
    let is_grouped = count >= 7 && cells >= 60 && groups(field).all(|group| group.len() <= 12);
    (count >= 20 || is_sparse && count > 0) && 4 * fitting >= 3 * count
        || is_grouped && !is_numbering(field)
}

/// Like `0,1,2,...,80`, which heads a table with a column for each cell.
fn is_numbering(field: &str) -> bool {
    let numbers = || groups(field).map(|group| group.parse::<u32>().ok());
    numbers().zip(numbers().skip(1)).all(|pair| matches!(pair, (Some(a), Some(b)) if a < b))
}

/// What stands in the place of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    /// A digit, or 0 for a blank.
    Value(u8),
    /// A number that is out of range.
    Number(i64),
    /// JSON's `true` or `false`.
    Boolean,
    Other(char),
}

impl Mark {
    pub fn of(text: &str) -> Mark {
        let culprit = || text.chars().find(|&c| !is_cell(c)).or(text.chars().nth(1));
        match value(text) {
            Some(value) => Mark::Value(value),
            None => {
                text.parse().map_or_else(|_| Mark::Other(culprit().unwrap_or(' ')), Mark::Number)
            }
        }
    }

    pub fn is_value(&self) -> bool {
        matches!(self, Mark::Value(_))
    }
}

/// The grid with these cells, in reading order.
pub(super) fn from_marks(marks: &[Mark]) -> Result<Puzzle, Damage> {
    match marks.len() {
        81 => {}
        729 => return Err(Damage::Pencilmarks),
        count if is_other_side(count.isqrt()) && count.isqrt().pow(2) == count => {
            return Err(Damage::Size(count.isqrt()));
        }
        count => return Err(PuzzleError::Length(count).into()),
    }
    let mut values = [0; 81];
    for (cell, &mark) in Cell::all().zip(marks) {
        values[cell.index()] = match mark {
            Mark::Value(value) => value,
            Mark::Number(number) => return Err(PuzzleError::Value(cell, number).into()),
            Mark::Boolean => return Err(Damage::Fraction(cell)),
            Mark::Other(other) => return Err(PuzzleError::Character(cell, other).into()),
        };
    }
    Ok(Puzzle::from_trusted(values))
}

/// The grid with these rows.
pub(super) fn from_rows(rows: &[&[Mark]]) -> Result<Puzzle, Damage> {
    let marks = rows.concat();
    let candidates = marks.iter().filter(|mark| matches!(mark, Mark::Number(12..))).count();
    match rows.iter().position(|row| row.len() != 9) {
        _ if is_other_side(rows.len()) && rows.iter().all(|row| row.len() == rows.len()) => {
            Err(Damage::Size(rows.len()))
        }
        _ if rows.len() != 9 => Err(Damage::Rows(rows.len())),
        Some(index) => Err(Damage::RowLength(index + 1, rows[index].len())),
        None if candidates > 9 => Err(Damage::Pencilmarks),
        None => from_marks(&marks),
    }
}

/// Whether Sudoku is also played with this many cells a side.
pub(super) fn is_other_side(side: usize) -> bool {
    matches!(side, 4 | 6 | 12 | 16 | 25)
}

/// The cells of `text`, which should have `expected` of them.
///
/// Cells are set apart one by one, or in groups. Groups among single cells stay whole, so that
/// `10` can't pass for two cells and make up for one that is missing.
pub(super) fn spread(text: &str, expected: usize) -> Vec<Mark> {
    let groups: Vec<&str> = groups(text).collect();
    if groups.len() != expected {
        if let Some(fields) = sparse_fields(text, &groups) {
            return fields.into_iter().map(Mark::of).collect();
        }
        if groups.len() * 3 <= expected && groups.iter().all(|group| group.len() > 1) {
            let characters = groups.into_iter().flat_map(|group| group.split_inclusive(|_| true));
            return characters.map(Mark::of).collect();
        }
    }
    // A whole grid of `NA` is a missing record.
    let has_na = groups.contains(&NA)
        && writes_blanks_as_na(text)
        && (expected == 9 || groups.iter().any(|&it| it != NA));
    groups
        .into_iter()
        .map(|it| if has_na && it == NA { Mark::Value(0) } else { Mark::of(it) })
        .collect()
}

/// The fields of `text`, if empty ones stand for its blanks.
fn sparse_fields<'a>(text: &'a str, groups: &[&str]) -> Option<Vec<&'a str>> {
    let separator =
        [',', ';', '\t', '|', '│'].into_iter().find(|&c| text.matches(c).count() >= 3)?;
    let between_bars =
        text.trim().strip_prefix(['|', '│']).and_then(|t| t.strip_suffix(['|', '│']));
    let fields = between_bars.unwrap_or(text).split(separator);
    let fields: Vec<&str> = fields.map(|field| field.trim_matches(is_filler)).collect();
    let has_other_blanks = groups.iter().any(|group| value(group) == Some(0));
    let is_single = |field: &&str| field.len() < 9 && !field.contains(is_filler);
    (fields.contains(&"") && fields.iter().all(is_single) && !has_other_blanks).then_some(fields)
}

/// The value of one cell set apart: a digit, a blank, nothing, or a digit written as `5.0` or as
/// NumPy's `5.000e+00`.
pub(super) fn value(text: &str) -> Option<u8> {
    match text.as_bytes() {
        &[character] | &[character @ b'0'..=b'9', b'.', b'0'] => value_of(character),
        [digit @ b'0'..=b'9', b'.', zeros @ .., b'e', b'+', b'0', b'0'] => {
            zeros.iter().all(|&byte| byte == b'0').then_some(digit - b'0')
        }
        _ if matches!(text, "" | "·") => Some(0),
        _ => None,
    }
}

/// Whether `text` has R's `NA` and no other blank. Beside one, `NA` is a cell that was lost.
pub(super) fn writes_blanks_as_na(text: &str) -> bool {
    text.contains(NA) && groups(text).all(|group| value(group) != Some(0))
}

/// Whether `grid` has all the clues of `puzzle`.
pub(super) fn keeps_clues(grid: &Puzzle, puzzle: &Puzzle) -> bool {
    kept_clues(grid, puzzle) == puzzle.clue_count()
}

fn kept_clues(grid: &Puzzle, puzzle: &Puzzle) -> usize {
    puzzle.clues().filter(|&(cell, clue)| grid.get(cell) == Some(clue)).count()
}

/// Whether one grid is full and has most clues of the other, as even a wrong solution does.
pub(super) fn belong_together(a: &Puzzle, b: &Puzzle) -> bool {
    let (open, full) = if is_full(a) { (b, a) } else { (a, b) };
    is_full(full) && !is_full(open) && 2 * kept_clues(full, open) > open.clue_count()
}

/// Whether a grid beside `puzzle` is neither a copy of it nor a mask of zeros and ones.
pub(super) fn may_answer(grid: &Puzzle, puzzle: &Puzzle) -> bool {
    grid != puzzle && grid.values().iter().any(|&value| value > 1)
}

/// The runs of `text` between fillers.
pub(super) fn groups(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_filler).filter(|group| !group.is_empty())
}

/// What may stand between the cells of a grid.
pub(super) fn is_filler(c: char) -> bool {
    matches!(c, ',' | ';' | ':' | '|' | '!' | '/' | '"' | '\'' | '[' | ']' | '(' | ')' | '{' | '}')
        || c.is_whitespace()
        || is_box_drawing(c)
}

pub(super) fn is_box_drawing(c: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&c)
}
