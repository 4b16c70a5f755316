//! Keeps the truth in a table of answers from being scored in their place.

use super::fields::Fields;
use super::shape::{Grid, Survey};
use crate::format::read::error::Cause;
use crate::format::read::{cells, names};

/// The column that the header names as a prediction, if any.
pub(super) fn predicted(header: &Fields) -> Result<Option<usize>, Cause> {
    match names::claimants(header.iter())[..] {
        [first, second, ..] => Err(Cause::two_answers(header.get(first), header.get(second))),
        ref only => Ok(only.first().copied()),
    }
}

/// Refuses a row in which two grids could be the answer.
pub(super) fn ensure_one(row: &Survey, header: Option<&str>) -> Result<(), Cause> {
    let header = Fields::new(header.unwrap_or_default(), row.fields.separator);
    let name = |grid: &Grid| header.get(grid.columns.start);
    let label = |grid: &Grid| match name(grid) {
        name if name.is_empty() || grid.columns.len() > 1 => {
            format!("column {}", grid.columns.start + 1)
        }
        name => format!("{name:?}"),
    };
    let is_named = |grid: &&Grid| names::is_puzzle(name(grid));
    let is_root = |grid: &&Grid| grid.is_open() && !row.grids.iter().any(|it| grid.extends(it));
    // A row has one puzzle. Any other grid with blanks may be a poor answer.
    let named = row.grids.iter().filter(is_named).find(|grid| !grid.is_full());
    let puzzle = named.or_else(|| row.grids.iter().find(is_root));
    let is_puzzle = |grid: &Grid| match (grid.content, puzzle.map(|it| it.content)) {
        _ if is_named(&grid) => true,
        (Ok(own), Some(Ok(puzzle))) => !cells::may_answer(&own, &puzzle),
        _ => false,
    };
    match row.grids.iter().filter(|grid| !is_puzzle(grid)).collect::<Vec<_>>()[..] {
        // A puzzle that is damaged, or full already, and then its answer.
        [first, second]
            if row.grids.len() == 2
                && (first.content.is_err() || first.content == second.content) =>
        {
            Ok(())
        }
        [first, second, ..] => Err(Cause::TwoAnswers(label(first), label(second))),
        _ => Ok(()),
    }
}
