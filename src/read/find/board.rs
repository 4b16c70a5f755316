//! From the rows of a board to its grid.

use super::line::Kind;
use crate::grid::Puzzle;
use crate::read::cells::{self, Mark, Reading};

/// The grid of these rows, without their numbers or the separator that each may end in.
#[inline]
pub(super) fn grid_of<'a>(rows: impl Iterator<Item = &'a Kind> + Clone) -> Reading {
    let (mut values, mut count) = ([0; 81], 0);
    for row in rows.clone() {
        match (row, values.get_mut(count..count + 9)) {
            (Kind::Row(row), Some(slots)) => slots.copy_from_slice(row),
            _ => return of_odd_rows(rows.map(Kind::marks).collect()),
        }
        count += 9;
    }
    if count == 81 {
        Ok(Puzzle::from_trusted(values))
    } else {
        of_odd_rows(rows.map(Kind::marks).collect())
    }
}

fn of_odd_rows(mut rows: Vec<Vec<Mark>>) -> Reading {
    let counts_from = |first: u8| {
        rows.iter()
            .zip(first..10)
            .all(|(row, number)| row.len() == 10 && row[0] == Mark::Value(number))
    };
    // With ten fields and the first and the last column empty, either may be the spare one.
    let long = || rows.iter().filter(|row| row.len() == 10);
    let has_spare_field =
        long().all(|row| row[9] == Mark::Absent) && long().any(|row| row[0] != Mark::Absent);
    if rows.len() > 1 && (counts_from(0) || counts_from(1)) {
        rows.iter_mut().for_each(|row| _ = row.drain(..1.min(row.len())));
    } else if has_spare_field
        && rows.iter().all(|row| row.len() != 9 || !row.contains(&Mark::Absent))
    {
        rows.iter_mut().filter(|row| row.len() == 10).for_each(|row| row.truncate(9));
    }
    cells::from_rows(&rows)
}

/// The grid of nine lines whose blanks are spaces, if only the place of a digit tells its column.
///
/// ```text
/// 53  7        5 3     7
/// 6  195   or  6     1 9 5
///  98    6       9 8         6
/// ```
pub(super) fn by_position(rows: &[&str]) -> Option<Puzzle> {
    let digits = |row: &&str| row.bytes().filter(|&byte| byte != b' ').count();
    let places = |row: &str| {
        row.bytes().enumerate().fold(0_u32, |all, (at, byte)| all | u32::from(byte != b' ') << at)
    };
    let used = rows.iter().fold(0, |all, row| all | places(row));
    let columns =
        [0b1_1111_1111, 0x1_5555, 0x2_aaaa].into_iter().find(|&columns| used & !columns == 0);
    let columns = if used.count_ones() == 9 { used } else { columns? };
    // Numbers that all start in one column are a list of them, not a board.
    let has_holes = rows
        .iter()
        .filter(|row| {
            (digits(row) as u32) < (columns & ((1 << row.trim_end().len()) - 1)).count_ones()
        })
        .count()
        >= 5;
    let mut values = [0; 81];
    for (row, values) in rows.iter().zip(values.chunks_mut(9)) {
        for (at, value) in (0..32).filter(|at| columns >> at & 1 == 1).zip(values) {
            *value = row.as_bytes().get(at).map_or(0, |byte| byte.saturating_sub(b'0'));
        }
    }
    (has_holes && rows.iter().map(digits).sum::<usize>() >= 17)
        .then(|| Puzzle::from_trusted(values))
}

/// Whether `line` could be one of those of [`by_position`].
#[inline]
pub(super) fn is_positional(line: &str) -> bool {
    line.len() <= 24 && line.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9'))
}
