//! Makes a grid of the rows of a board.

use super::lookahead::Lookahead;
use crate::grid::{Grid, GridRef, Values};
use crate::read::cells::{self, Mark, Reading};

/// Returns the grid in the lines at the indices `rows`. Row labels are dropped, and so is the empty
/// field after a trailing separator.
pub fn grid_of(lines: &Lookahead, rows: impl Iterator<Item = usize>) -> Reading {
    let (notation, side) = (lines.notation, lines.notation.side());
    let mut rows: Vec<&[Mark]> = rows.map(|row| lines.line(row).kind.marks()).collect();
    let long = || rows.iter().filter(|row| row.len() == side + 1);
    let counts_from = |first: i64| {
        rows.iter()
            .zip(first..)
            .all(|(row, number)| row.len() == side + 1 && rank(row[0]) == number)
    };
    // If rows have one field too many, and both the first and the last are always empty, either
    // could be the extra one. So the last is dropped only if the first is in use.
    let has_spare_field = long().all(|row| row[side] == Mark::Absent)
        && long().any(|row| row[0] != Mark::Absent)
        && rows.iter().all(|row| row.len() != side || !row.contains(&Mark::Absent));
    if rows.len() > 1 && [0, 1, rank(Mark::Other('A'))].into_iter().any(counts_from) {
        rows.iter_mut().for_each(|row| *row = &row[1..]);
    } else if has_spare_field {
        rows.iter_mut().filter(|row| row.len() == side + 1).for_each(|row| *row = &row[..side]);
    }
    cells::from_rows(&rows, notation)
}

/// Returns the position of a row's label in the order `0-9`, `A-Z`, or -1 for any other mark.
fn rank(label: Mark) -> i64 {
    match label {
        Mark::Value(value) => value.into(),
        Mark::Number(number) => number.into(),
        Mark::Other(c) => c.to_digit(36).map_or(-1, i64::from),
        _ => -1,
    }
}

/// Reads a board that starts at the first line and has spaces for blanks, so that only a digit's
/// position tells its column.
///
/// ```text
/// 53  7        5 3     7
/// 6  195   or  6     1 9 5
///  98    6       9 8         6
/// ```
pub fn with_spaces_for_blanks(lines: &mut Lookahead) -> Option<Grid> {
    let (text, notation, side) = (lines.text, lines.notation, lines.notation.side());
    let digit = |byte| cells::value_of(byte, notation).filter(|&value| value > 0);
    let mut row = |index| {
        let line = &text[lines.peek(index)?.range.clone()];
        let fits = line.len() <= 3 * (side - 1);
        (fits && line.bytes().all(|byte| byte == b' ' || digit(byte).is_some())).then_some(line)
    };
    row(0).filter(|first| !first.is_empty())?;
    let rows: Vec<&str> = (0..side).map(&mut row).collect::<Option<_>>()?;
    let goes_on = row(side).is_some_and(|next| !next.trim().is_empty())
        && rows.iter().any(|row| row.len() != rows[0].len());

    // Sets of positions in a line are bit masks, with one bit for each byte.
    let places = |row: &str| {
        row.bytes().enumerate().fold(0_u128, |all, (at, byte)| all | u128::from(byte != b' ') << at)
    };
    let used = rows.iter().fold(0_u128, |all, row| all | places(row));
    let spaced = |first: usize, step| {
        (0..side).fold(0_u128, |all, cell| all | 1_u128 << (first + step * cell))
    };
    let usual = [spaced(0, 1), spaced(0, 2), spaced(1, 2)].into_iter().find(|all| used & !all == 0);
    let columns: u128 = if used.count_ones() as usize == side { used } else { usual? };
    // Rows without holes are a list of left-aligned numbers, not a board.
    let has_holes = |row: &&&str| places(row) != columns & ((1 << row.trim_end().len()) - 1);
    let clues: u32 = rows.iter().map(|row| places(row).count_ones()).sum();
    let is_board =
        2 * rows.iter().filter(has_holes).count() > side && 5 * clues as usize > side * side;

    let cell =
        |row: &str, at: usize| row.as_bytes().get(at).and_then(|&byte| digit(byte)).unwrap_or(0);
    let cells_of = |row| (0..128).filter(|at| columns >> at & 1 == 1).map(move |at| cell(row, at));
    (is_board && !goes_on).then(|| {
        let values: Values = rows.iter().copied().flat_map(cells_of).collect();
        GridRef::new(notation, &values).into()
    })
}
