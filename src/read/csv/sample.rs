//! Samples the first rows of delimited text, to find its columns and choose their roles.

use std::ops::Range;

use super::row::{value_of, within};
use crate::grid::Notation;
use crate::read::cells::{Mark, is_cell};
use crate::read::columns::{SAMPLE_ROWS, Sample, choose_columns};
use crate::read::error::Cause;
use crate::read::layout::{Column, Layout};
use crate::read::options::ReadOptions;
use crate::read::quoting::{Dialect, Field, row_end, split};
use crate::read::{lines, names};

/// Returns the first rows of `text`, split into fields. Rows that are too short to hold a grid are
/// included, but don't count towards the limit of [`SAMPLE_ROWS`].
pub fn first_rows(text: &str, dialect: Dialect, notation: Notation) -> Vec<Vec<Field<'_>>> {
    let (mut rows, mut at, mut long_rows) = (Vec::new(), 0, 0);
    while at < text.len() && long_rows < SAMPLE_ROWS {
        let end = row_end(text.as_bytes(), at, Some(dialect));
        let row = &text[at..end.end];
        at = end.next;
        let fields = split(row, dialect.separator);
        let may_be_record =
            fields.len() == dialect.width && row.len() >= notation.cells() && dialect.width != 1;
        let is_comment = (row.starts_with("# ") || row.starts_with("#!")) && !may_be_record;
        if !lines::is_blank(row) && !is_comment {
            rows.push(fields);
            long_rows += usize::from(row.len() >= notation.cells());
        }
    }
    rows
}

/// Sets the roles of the columns in `layout`, judging by their names and by `rows`. Returns whether
/// the puzzles' column has a readable grid.
pub fn choose(
    layout: &mut Layout,
    rows: &[Vec<Field>],
    notation: Notation,
    options: &ReadOptions,
) -> Result<bool, Cause> {
    let sample = |fields: Range<usize>| {
        let values = rows.iter().map(|row| value_of(within(row, &fields)));
        let name = layout.names.get(fields.start).cloned().unwrap_or_default();
        Sample::new(
            Column { name, fields: fields.clone(), path: Vec::new() },
            values,
            notation,
            options,
        )
    };
    let samples = Vec::from_iter(columns(layout, rows, notation).into_iter().map(sample));
    let roles = layout.roles.insert(choose_columns(&samples, options)?);
    Ok(samples.iter().any(|sample| sample.column == roles.puzzle && sample.has(Result::is_ok)))
}

/// Returns the range of fields in each column. That is a single field, unless a grid is spread over
/// a field for each cell or row.
fn columns(layout: &Layout, rows: &[Vec<Field>], notation: Notation) -> Vec<Range<usize>> {
    let names = Vec::from_iter(layout.names.iter().map(String::as_str));
    let by_contents = rows.iter().map(|row| spread_grids(row, notation));
    let mut candidates =
        [names::numbered_alike(&names, notation.cells())].into_iter().chain(by_contents);
    let mut spread = candidates.find(|ranges| !ranges.is_empty()).unwrap_or_default();
    spread.retain(|range| range.end <= layout.width);
    let range =
        |at: usize| spread.iter().find(|range| range.contains(&at)).cloned().unwrap_or(at..at + 1);
    (0..layout.width).filter(|&at| range(at).start == at).map(range).collect()
}

/// Finds the runs of fields that hold one cell each, or one row each, and add up to one or two
/// grids. Returns a range of indexes for each grid.
fn spread_grids(row: &[Field], notation: Notation) -> Vec<Range<usize>> {
    let (side, all) = (notation.side(), notation.cells());
    let cells = |field: &Field| match field.typed {
        typed if Mark::of(typed, notation).is_cell() => 1,
        typed if typed.len() == side && typed.chars().all(|c| is_cell(c, notation)) => side,
        _ => 0,
    };
    let (mut ranges, mut start) = (Vec::new(), 0);
    for run in row.chunk_by(|a, b| cells(a) == cells(b)) {
        let has_grids = [all, 2 * all].contains(&(run.len() * cells(&run[0])));
        if has_grids && run.iter().any(|field| !field.typed.is_empty()) {
            let size = all / cells(&run[0]);
            ranges
                .extend((start..start + run.len()).step_by(size).map(|first| first..first + size));
        }
        start += run.len();
    }
    ranges
}
