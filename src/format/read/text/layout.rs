//! Chooses a table's header and columns from one of its rows and the lines above it.

use super::fields::Fields;
use super::shape::{Columns, Shape, Survey, grid_at};
use super::{answer, header};
use crate::format::read::error::Cause;
use crate::format::read::line::Line;
use crate::format::read::{RECORD_LIMIT, ReadOptions, cells, damage, names};

#[derive(Clone)]
pub(super) struct Layout {
    pub shape: Shape,
    /// The index of the header among the lines above.
    pub header: Option<usize>,
    /// The user or, for answers, the header chose the one column to read.
    pub is_chosen: bool,
}

impl Layout {
    /// The layout that the surveyed row suggests.
    pub fn new(survey: &Survey, above: &[Line], options: &ReadOptions) -> Result<Layout, Cause> {
        let wanted = options.column.as_deref();
        let by_content = survey.puzzle().map(|grid| grid.columns.clone());
        let likely = survey.shape(by_content.as_ref().unwrap_or(&survey.grids[0].columns).clone());
        let header = header_index(above, &likely, wanted);
        let names = header.map(|index| Fields::new(&above[index].text, likely.separator));
        if let Some(names) = names.as_ref().filter(|_| options.answers && wanted.is_none())
            && let Some(column) = answer::predicted(names)?
        {
            let shape = survey.shape(columns_from(survey, column));
            return Ok(Layout {
                shape: Shape { is_fixed: true, ..shape },
                header,
                is_chosen: true,
            });
        }
        let mut shape = match fixed_column(survey, names.as_ref(), wanted)? {
            Some(column) => Shape { is_fixed: true, ..survey.shape(columns_from(survey, column)) },
            None if options.answers => likely,
            None => survey.shape(by_content?),
        };
        if let Some(column) = names.and_then(|names| named_solution(survey, &names, &shape)) {
            shape.solution = Some(column..column + 1);
        }
        Ok(Layout { shape, header, is_chosen: wanted.is_some() })
    }
}

fn header_index(above: &[Line], shape: &Shape, wanted: Option<&str>) -> Option<usize> {
    let Some(name) = wanted.filter(|wanted| wanted.parse::<usize>().is_err()) else {
        return header::find(above, shape);
    };
    above
        .iter()
        .rposition(|line| chosen(name, Some(&Fields::new(&line.text, shape.separator))).is_some())
        .or_else(|| header::find(above, shape))
}

/// The puzzle's column, if the user or the header settles it.
fn fixed_column(
    survey: &Survey,
    names: Option<&Fields>,
    wanted: Option<&str>,
) -> Result<Option<usize>, Cause> {
    match wanted {
        Some(wanted) => {
            let exists =
                |&at: &usize| names.is_none_or(|names| at < names.len().max(survey.fields.len()));
            chosen(wanted, names).filter(exists).map(Some).ok_or_else(|| {
                Cause::no_such_column(wanted, names.into_iter().flat_map(Fields::iter))
            })
        }
        None => Ok(names.and_then(|names| named_puzzle(survey, names))),
    }
}

/// The column that the user asked for by number or name.
fn chosen(wanted: &str, names: Option<&Fields>) -> Option<usize> {
    match wanted.parse::<usize>() {
        Ok(number) => number.checked_sub(1).filter(|&column| column < RECORD_LIMIT),
        Err(_) => names?.iter().position(|name| names::is_same(name, wanted)),
    }
}

fn columns_from(survey: &Survey, column: usize) -> Columns {
    let grid = survey.grids.iter().find(|grid| grid.columns.start == column);
    grid.map_or(column..column + 1, |grid| grid.columns.clone())
}

/// The column that the header calls the puzzle, unless the line shows otherwise: a `clues` column
/// may hold a number, and `board` the solution.
fn named_puzzle(survey: &Survey, names: &Fields) -> Option<usize> {
    let is_named = |&column: &usize| names::is_puzzle(names.get(column));
    let open = || survey.grids.iter().filter(|grid| grid.is_open()).map(|grid| grid.columns.start);
    let unsolved = || open().filter(|&column| !names::is_solution(names.get(column)));
    let only = |columns: Vec<usize>| if let [only] = columns[..] { Some(only) } else { None };
    if open().next().is_some() {
        let is_settled = open().count() > 1;
        let by_elimination = || only(unsolved().collect()).filter(|_| is_settled);
        return only(open().filter(is_named).collect()).or_else(by_elimination);
    }
    let has_grid = |column: &usize| survey.grids.iter().any(|grid| grid.columns.start == *column);
    let has_lost_grid = |&column: &usize| survey.fields.get(column).parse::<u16>().is_err();
    let named = || (0..names.len()).filter(is_named);
    named().find(has_grid).or_else(|| named().find(has_lost_grid))
}

/// The column that the header calls the solution, unless it holds something else, like a count.
fn named_solution(survey: &Survey, names: &Fields, shape: &Shape) -> Option<usize> {
    let named = || {
        let others = (0..names.len()).filter(|column| !shape.puzzle.contains(column));
        others.filter(|&column| names::is_solution(names.get(column)))
    };
    let holds = |test: fn(&str) -> bool| named().find(|&column| test(survey.fields.get(column)));
    let is_shown = shape.solution.as_ref().is_some_and(|at| grid_at(&survey.fields, at).is_ok());
    let is_plainly_named = |&column: &usize| {
        let name = names.get(column).to_lowercase();
        let is_count = survey.fields.get(column).starts_with(|c: char| c.is_ascii_digit());
        (name.starts_with("solution") || name.starts_with("answer")) && !is_count
    };
    let by_name = || holds(damage::is_stand_in).or_else(|| named().find(is_plainly_named));
    holds(|field| damage::is_fragment(field) || cells::is_spread(field))
        .or_else(|| by_name().filter(|_| !is_shown))
}
