//! Finds a second puzzle on a line, as where a file without a last line end was joined to another.

use std::ops::Range;

use super::fields::{Fields, Separator};
use super::shape::{Columns, Shape};
use crate::format::read::cells;
use crate::grid::{Puzzle, value_of};

/// A puzzle outside the puzzle's column.
struct Other {
    is_copy: bool,
    /// It is a whole field, and not part of a remark.
    is_field: bool,
    /// It starts right where another grid ends.
    is_glued: bool,
}

/// How many puzzles a line has beside the one in `columns`.
pub(super) fn count(fields: &Fields, columns: &Columns) -> usize {
    others(fields, columns).len()
}

/// Whether a line has a puzzle beside the one in `columns` that lines of this shape don't have.
pub(super) fn is_aboard(fields: &Fields, columns: &Columns, shape: &Shape) -> bool {
    let others = others(fields, columns);
    let is_rival = |other: &Other| other.is_field && !other.is_copy && !shape.is_fixed;
    fields.len() > shape.width && others.len() > shape.other_puzzles
        || others.iter().any(|other| other.is_glued || is_rival(other))
}

/// Whether a line with no quotes and a puzzle at `start` surely has none [aboard](is_aboard).
#[inline(always)]
pub(super) fn is_ruled_out(line: &[u8], start: usize, shape: &Shape) -> bool {
    line.len() < 2 * 81
        || has_no_puzzle(&line[..start]) && has_no_puzzle(line.get(start + 82..).unwrap_or(&[]))
        || shape.is_fixed && keeps_to_columns(line, shape)
}

#[inline(always)]
fn has_no_puzzle(mut text: &[u8]) -> bool {
    while let Some((head, tail)) = text.split_first_chunk() {
        let length = match is_solved(head) {
            true if tail.first().is_none_or(|&next| !is_cell(next)) => 81,
            _ => match head.iter().position(|&byte| !is_cell(byte)) {
                Some(length) => length,
                None => return false,
            },
        };
        text = text.get(length + 1..).unwrap_or(&[]);
    }
    true
}

#[inline(always)]
fn is_solved(text: &[u8; 81]) -> bool {
    let is_digit = |byte: u8| byte.wrapping_sub(b'1') < 9;
    let are_digits = |bytes: &[u8]| bytes.iter().fold(true, |all, &byte| all & is_digit(byte));
    are_digits(&text[..64]) & are_digits(&text[64..80]) & is_digit(text[80])
}

#[inline(never)]
fn keeps_to_columns(line: &[u8], shape: &Shape) -> bool {
    let fields = line.split(|&byte| shape.separator.matches(byte));
    fields.enumerate().all(|(column, field)| column < shape.width && field.len() < 2 * 81)
}

fn others(fields: &Fields, columns: &Columns) -> Vec<Other> {
    if fields.line.len() < 2 * 81 {
        return Vec::new();
    }
    let Ok(own) = cells::grid(&fields.line[fields.place(columns.clone())]) else {
        return Vec::new();
    };
    let end = if fields.separator == Separator::Loose { comment(fields, columns) } else { None };
    let places = (0..fields.len()).filter(|column| !columns.contains(column));
    let places = places.map(|column| fields.place(column..column + 1));
    let places =
        places.filter(|place| place.len() >= 81 && end.is_none_or(|end| place.start < end));
    places.flat_map(|place: Range<usize>| in_field(&fields.line[place], own)).collect()
}

/// Where a comment starts after the puzzle.
fn comment(fields: &Fields, columns: &Columns) -> Option<usize> {
    let end = fields.place(columns.clone()).end;
    ["#", " //"].iter().filter_map(|start| fields.line[end..].find(start)).min().map(|at| end + at)
}

/// The puzzles that end the runs of cells in `field`, but for unfinished solutions of `own`.
fn in_field(field: &str, own: Puzzle) -> impl Iterator<Item = Other> {
    field.split(|c| !cells::is_cell(c)).filter_map(move |run| {
        let grid = cells::grid(&run[run.len().checked_sub(81)?..]).ok()?;
        let (is_copy, is_glued) = (grid == own, run.len() >= 2 * 81);
        let goes_on = !is_copy && cells::keeps_clues(&grid, &own);
        let is_puzzle = (1..81).contains(&grid.clue_count()) && !goes_on;
        is_puzzle.then_some(Other { is_copy, is_field: field.len() == 81, is_glued })
    })
}

#[inline(always)]
fn is_cell(byte: u8) -> bool {
    value_of(byte).is_some()
}
