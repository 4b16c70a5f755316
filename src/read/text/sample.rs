//! The columns of the first rows of delimited text.

use std::ops::Range;

use super::fields::{self, Field, Splitter};
use crate::read::cells::{self, Mark};
use crate::read::columns::{Candidate, choose_columns, role_of_column};
use crate::read::damage::is_cell;
use crate::read::error::Cause;
use crate::read::layout::{Column, Layout};
use crate::read::options::ReadOptions;
use crate::read::quotes::row_end;
use crate::read::{lines, names};

/// How many rows show what a column holds, unless none of them has a grid.
const ROWS: usize = 64;

/// The rows at the start of `text`, split into fields.
pub(super) fn first_rows(text: &str, separator: u8) -> Vec<Vec<Field<'_>>> {
    let (mut splitter, mut rows, mut at, mut long_rows) =
        (Splitter::new(separator), Vec::new(), 0, 0);
    while at < text.len() && long_rows < ROWS {
        let end = row_end(text.as_bytes(), at, separator);
        let row = &text[std::mem::replace(&mut at, end.next)..end.end];
        if !lines::is_blank(row) && !row.starts_with("# ") && !row.starts_with("#!") {
            rows.push(splitter.split(row));
            long_rows += usize::from(row.len() >= 81);
        }
    }
    rows
}

/// Gives `layout` the columns that its names and `rows` point to. Returns whether the puzzles'
/// column has a readable grid.
pub(super) fn choose(
    layout: &mut Layout,
    rows: &[Vec<Field>],
    options: &ReadOptions,
) -> Result<bool, Cause> {
    let ranges = ranges(layout, rows, options.cells());
    let candidate = |range: &Range<usize>| {
        let name = layout.names.get(range.start).cloned().unwrap_or_default();
        let role = role_of_column(&name, options);
        let sample = rows
            .iter()
            .map(|row| fields::grid(row.get(range.clone()).unwrap_or_default(), role))
            .collect();
        Candidate { name, number: range.start + 1, is_spread: range.len() > 1, sample }
    };
    let candidates: Vec<Candidate> = ranges.iter().map(candidate).collect();
    let choice = choose_columns(&candidates, options)?;
    let column = |at: usize| Column {
        title: candidates[at].title(),
        fields: ranges[at].clone(),
        path: Vec::new(),
    };
    (layout.puzzle, layout.solution) = (Some(column(choice.puzzle)), choice.solution.map(column));
    let readable = candidates[choice.puzzle].sample.iter().position(Result::is_ok);
    let typed = readable.map(|row| {
        rows[row][ranges[choice.puzzle].clone()].iter().map(|it| it.typed).collect::<String>()
    });
    layout.blank = cells::blank_of(typed.unwrap_or_default().as_bytes());
    Ok(readable.is_some())
}

/// The fields of each column: one, or one for each cell or row of a grid.
fn ranges(layout: &Layout, rows: &[Vec<Field>], cells: usize) -> Vec<Range<usize>> {
    let mut spread =
        names::numbered_alike(&layout.names.iter().map(String::as_str).collect::<Vec<_>>(), cells);
    if spread.is_empty() && cells != 81 {
        let fits = [cells, 2 * cells].contains(&layout.width)
            && rows.iter().flatten().all(|it| it.typed.len() < cells);
        spread.extend(
            (0..layout.width).step_by(cells).filter(|_| fits).map(|first| first..first + cells),
        );
    } else if spread.is_empty() {
        spread =
            rows.iter().map(|row| spread_grids(row)).find(|it| !it.is_empty()).unwrap_or_default();
    }
    spread.retain(|range| range.end <= layout.width);
    let range =
        |at: usize| spread.iter().find(|it| it.contains(&at)).cloned().unwrap_or(at..at + 1);
    (0..layout.width).filter(|&at| range(at).start == at).map(range).collect()
}

/// The runs of 81 fields with a cell each, or of nine with a row each.
fn spread_grids(row: &[Field]) -> Vec<Range<usize>> {
    let cells = |field: &Field| match field.typed {
        typed if Mark::of(typed).is_cell() => 1,
        typed if typed.len() == 9 && typed.chars().all(is_cell) => 9,
        _ => 0,
    };
    let (mut ranges, mut start) = (Vec::new(), 0);
    for run in row.chunk_by(|a, b| cells(a) == cells(b)) {
        if matches!(run.len() * cells(&run[0]), 81 | 162)
            && run.iter().any(|it| !it.typed.is_empty())
        {
            let size = 81 / cells(&run[0]);
            ranges
                .extend((start..start + run.len()).step_by(size).map(|first| first..first + size));
        }
        start += run.len();
    }
    ranges
}
