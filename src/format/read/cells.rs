//! Reads the cells of a grid from text: 81 characters in a row, or values spread out.

use super::Damage;
use crate::grid::{Cell, ParsePuzzleError, Puzzle, value_of};

/// Whether `c` is a digit or a blank.
pub(super) fn is_cell(c: char) -> bool {
    u8::try_from(c).ok().and_then(value_of).is_some()
}

pub(super) fn is_full(grid: &Puzzle) -> bool {
    grid.clue_count() == 81
}

/// Reads 81 digits and dots, the way nearly all puzzles are written. It has no branch, so it
/// compiles to a few vector instructions for every 16 bytes.
#[inline(always)]
pub(super) fn plain_grid(text: &[u8; 81]) -> Option<Puzzle> {
    let mut values = [0; 81];
    let mut is_odd = false;
    for (value, &byte) in values.iter_mut().zip(text) {
        *value = byte.saturating_sub(b'0');
        is_odd |= (byte.wrapping_sub(b'0') > 9) & (byte != b'.');
    }
    (!is_odd).then(|| Puzzle::from_trusted(values))
}

/// Reads the grid that `field` holds.
pub(super) fn grid(field: &str) -> Result<Puzzle, Damage> {
    if let Some(grid) = field.as_bytes().try_into().ok().and_then(plain_grid) {
        return Ok(grid);
    }
    if is_spread(field) {
        return spread_grid(field);
    }
    field.parse().map_err(|error| Damage::explain(field, error))
}

/// Whether `field` is many short values with something between them.
pub(super) fn is_spread(field: &str) -> bool {
    if field.len() < 40 {
        return false;
    }
    let (mut count, mut fitting, mut cells) = (0, 0, 0);
    for group in groups(field) {
        count += 1;
        fitting += usize::from(value(group).is_some() || group.len() == 9);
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

fn spread_grid(field: &str) -> Result<Puzzle, Damage> {
    let cells = spread(field, 81);
    match cells.len() {
        81 => from_cells(&cells),
        256 => Err(Damage::Size(16)),
        625 => Err(Damage::Size(25)),
        729 => Err(Damage::Pencilmarks),
        count => Err(ParsePuzzleError::Length(count).into()),
    }
}

/// The text of each cell of `text`, which should have `expected` of them.
///
/// Cells are set apart one by one, or in equal groups. Unequal groups stay whole, so that `10`
/// can't pass for two cells and make up for one that is missing.
pub(super) fn spread(text: &str, expected: usize) -> Vec<&str> {
    let groups: Vec<&str> = groups(text).collect();
    if let Some(fields) = sparse_fields(text, &groups) {
        return fields;
    }
    let is_triads = groups.iter().all(|group| group.chars().count() % 3 == 0);
    let is_run = groups.len() == 1 || !text.contains(',') && groups.iter().all(|g| g.len() > 1);
    if groups.len() == expected || !(is_triads || is_run && groups.len() * 3 <= expected) {
        return groups;
    }
    groups.into_iter().flat_map(|group| group.split_inclusive(|_| true)).collect()
}

/// The fields of `text`, if empty ones stand for its blanks.
fn sparse_fields<'a>(text: &'a str, groups: &[&str]) -> Option<Vec<&'a str>> {
    let separator = [',', ';', '\t'].into_iter().find(|&separator| text.contains(separator))?;
    let has_other_blanks = groups.iter().any(|group| value(group) == Some(0));
    let fields: Vec<&str> = text.split(separator).map(|f| f.trim_matches(is_filler)).collect();
    let is_single = |field: &&str| !field.contains(is_filler);
    let is_sparse = fields.contains(&"") && fields.iter().all(is_single) && !has_other_blanks;
    is_sparse.then_some(fields)
}

fn from_cells(cells: &[&str]) -> Result<Puzzle, Damage> {
    let mut values = [0; 81];
    for (cell, text) in Cell::all().zip(cells) {
        values[cell.index()] = value_in(cell, text)?;
    }
    Ok(Puzzle::from_trusted(values))
}

/// The value of `cell`, whose text is `text`.
pub(super) fn value_in(cell: Cell, text: &str) -> Result<u8, ParsePuzzleError> {
    value(text).ok_or_else(|| match text.parse() {
        Ok(number) => ParsePuzzleError::Value(cell, number),
        Err(_) => {
            let culprit = text.chars().find(|&c| !is_cell(c)).or(text.chars().nth(1));
            ParsePuzzleError::Character(cell, culprit.unwrap_or(' '))
        }
    })
}

/// The value of one cell set apart: a digit, a blank, nothing, or a digit written as `5.0`.
pub(super) fn value(text: &str) -> Option<u8> {
    match *text.as_bytes() {
        [] => Some(0),
        [character] | [character @ b'0'..=b'9', b'.', b'0'] => value_of(character),
        _ => None,
    }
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
