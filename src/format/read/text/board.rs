//! Makes a record of the rows of one board.

use super::row::{Blank, Row};
use crate::format::read::cells::{self, Mark};
use crate::format::read::sink::Found;

/// A row, and where it stands in the text.
pub(super) struct Placed {
    pub row: Row,
    pub line: u64,
    /// The row's line, after the title and rules above it.
    pub text: String,
}

/// Whether `rows` have nothing in them that a rule could not have.
pub(super) fn is_void(rows: &[Placed]) -> bool {
    rows.iter().all(|placed| placed.row.is_hollow())
}

/// Which of every ten rows is empty and only sets boards apart, as in a spreadsheet.
pub(super) fn spacer(run: &[Placed]) -> Option<usize> {
    let is_spacer = |first: usize| run.iter().skip(first).step_by(10).all(|p| p.row.is_hollow());
    match (run.len() % 10, is_spacer(0), is_spacer(9)) {
        (9, _, true) | (0, false, true) => Some(9),
        (0, true, false) => Some(0),
        _ => None,
    }
}

pub(super) fn record(rows: &[Placed]) -> Found<'static> {
    let extra = usize::from(has_trailing_separators(rows));
    let marks = rows.iter().map(|placed| &placed.row.marks[..placed.row.marks.len() - extra]);
    let marks: Vec<&[Mark]> = marks.collect();
    let puzzle = cells::from_rows(&marks);
    let text = rows.iter().map(|placed| &*placed.text).collect::<Vec<_>>().join("\n").into();
    let typed: String = marks.concat().into_iter().map(symbol).collect();
    // The rows of a damaged board may well have 81 cells between them.
    let is_misleading = puzzle.is_err() && cells::grid(&typed).is_ok();
    let typed = if is_misleading { "invalid".into() } else { typed.into() };
    Found { line: rows[0].line, puzzle, solution: None, text, typed, fields: None }
}

/// Whether every row has a tenth field, and it can only be the last that is one too many.
fn has_trailing_separators(rows: &[Placed]) -> bool {
    let is_empty = |column: usize| rows.iter().all(|p| p.row.marks[column] == Mark::Value(0));
    let has_ten = |row: &Row| row.marks.len() == 10 && row.blank == Some(Blank::EmptyField);
    rows.iter().all(|placed| has_ten(&placed.row)) && is_empty(9) && !is_empty(0)
}

fn symbol(mark: Mark) -> char {
    match mark {
        Mark::Value(0) => '.',
        Mark::Value(digit) => char::from(b'0' + digit),
        Mark::Number(_) => '#',
        Mark::Other(other) => other,
    }
}
