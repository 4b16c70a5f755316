//! Makes a record of the rows of one board.

use super::row::{self, Blank, Row};
use crate::format::read::cells::{self, Mark};
use crate::format::read::sink::Found;

/// A row, and where it stands in the text.
pub(super) struct Placed {
    pub row: Row,
    pub line: u64,
    /// The row's line, after the title and rules above it.
    pub text: String,
}

impl Placed {
    /// The row's line alone.
    fn own_text(&self) -> &str {
        self.text.lines().rfind(|line| !row::is_rule(line)).unwrap_or_default()
    }
}

/// What sets apart the fields of a sheet.
const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// Whether `text` is `0,1,...,8`, which heads a data frame, with or without a field for its index.
pub(super) fn is_numbering(text: &str) -> bool {
    let names = text.strip_prefix(SEPARATORS).unwrap_or(text).split(SEPARATORS);
    names.eq(["0", "1", "2", "3", "4", "5", "6", "7", "8"])
}

pub(super) fn starts_with_numbering(rows: &[Placed]) -> bool {
    rows.first().is_some_and(|first| is_numbering(first.own_text()))
}

/// Whether `run` is data frames: each a header and nine rows.
pub(super) fn is_of_frames(run: &[Placed]) -> bool {
    run.len().is_multiple_of(10) && run.chunks(10).all(starts_with_numbering)
}

/// Takes the header and the index off the frame that starts `rows`.
pub(super) fn unframe(rows: &mut Vec<Placed>) {
    let header = rows.remove(0);
    if header.own_text().starts_with(SEPARATORS) {
        for placed in &mut rows[..9] {
            let cells = placed.own_text().split_once(SEPARATORS).unwrap_or_default().1;
            placed.row = Row::anyhow(cells);
        }
    }
    rows[0].text.insert_str(0, &(header.text + "\n"));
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
        (_, true, false) => is_clearly_spaced(run, 1).then_some(0),
        (_, false, true) => is_clearly_spaced(run, 0).then_some(9),
        _ => None,
    }
}

/// Whether a run with an odd end still has a board every ten rows from `start`. A board's empty
/// first or last row could as well be a spare one, and rows that divide by nine need no spacers.
fn is_clearly_spaced(run: &[Placed], start: usize) -> bool {
    let fewest = if run.len().is_multiple_of(9) { 5 } else { 2 };
    let has_evidence = run.len() / 10 >= fewest || run.len() < 18 && is_void(&run[10..]);
    let has_edges = |rows: &[Placed]| !is_void(&rows[..1]) && !is_void(&rows[rows.len() - 1..]);
    let mut boards = run[start..].chunks(10).map(|rows| &rows[..rows.len().min(9)]);
    has_evidence && boards.all(|rows| is_void(rows) || has_edges(rows))
}

pub(super) fn record(rows: &[Placed]) -> Found<'static> {
    let cells = if has_trailing_separators(rows) {
        Some(0..9)
    } else {
        has_row_numbers(rows).then_some(1..10)
    };
    let marks = rows.iter().map(|placed| &placed.row.marks[..]);
    let marks = marks.map(|marks| cells.clone().map_or(marks, |cells| &marks[cells]));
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
    let has_empty_tenth = |placed: &Placed| match (placed.row.marks.len(), placed.row.blank) {
        (10, Some(Blank::EmptyField)) => placed.row.marks[9] == Mark::Value(0),
        // A full row is cut without regard to empty fields.
        (9, None) => placed.own_text().ends_with(SEPARATORS),
        _ => false,
    };
    rows.iter().all(has_empty_tenth)
        && rows.iter().any(|placed| placed.row.marks[0] != Mark::Value(0))
}

/// Whether every row has a tenth value, and the first ones count from 1 to 9.
fn has_row_numbers(rows: &[Placed]) -> bool {
    let is_numbered = |(placed, number): (&Placed, u8)| {
        placed.row.marks.len() == 10 && placed.row.marks[0] == Mark::Value(number)
    };
    rows.len() == 9 && rows.iter().zip(1..).all(is_numbered)
}

fn symbol(mark: Mark) -> char {
    match mark {
        Mark::Value(0) => '.',
        Mark::Value(digit) => char::from(b'0' + digit),
        Mark::Number(_) | Mark::Boolean => '#',
        Mark::Other(other) => other,
    }
}
