//! JSON Lines: a value on each line.

use super::rows::{Row, Walker, choose_keys, unread_warning};
use super::value::Json;
use crate::read::batch::{Batch, Found, Spans};
use crate::read::damage::Damage;
use crate::read::error::{Cause, Refusal};
use crate::read::layout::{Column, Layout, LayoutKind};
use crate::read::lines::{self, RECORD_LIMIT, decode, range_in, without_bom};
use crate::read::names;
use crate::read::options::ReadOptions;

/// How many lines show what a key holds.
const ROWS: usize = 64;

/// Where the first lines don't agree on their keys, each line is searched on its own.
pub(in crate::read) fn layout_of_lines(
    head: &str,
    options: &ReadOptions,
) -> Result<Layout, Refusal> {
    let (puzzle, solution) = match choose_keys(&first_rows(head), options) {
        Ok((puzzle, solution)) => (Some(puzzle), solution),
        Err(cause @ Cause::NoSuchColumn(..)) if options.answers && !head.is_empty() => {
            return Err(cause.into());
        }
        Err(_) => (None, None),
    };
    Ok(Layout { puzzle, solution, ..Layout::of(LayoutKind::JsonLines) })
}

fn first_rows(head: &str) -> Vec<Json<'_>> {
    let values =
        lines::lines(head).filter_map(|(_, line)| Json::parse(without_bom(line), |_, _| {}).ok());
    let is_row = |it: &Json| {
        it.is_object()
            || !it.is_leaf()
                && it.members().len() <= 12
                && it.members().iter().all(|it| it.1.is_leaf())
    };
    values.filter(is_row).take(ROWS).collect()
}

/// Why JSON Lines whose records in `batch` are all there are can't be meant as puzzles.
pub(in crate::read) fn lines_without_puzzles(batch: &Batch, text: &str) -> Option<Cause> {
    let is_meant = batch.layout().puzzle.is_some()
        || batch.records().any(|it| it.view().is_err_and(|it| it.is_of_a_grid()));
    if batch.layout().kind != LayoutKind::JsonLines || batch.is_empty() || is_meant {
        return None;
    }
    let cause = choose_keys(&first_rows(text), batch.options())
        .err()
        .filter(|it| matches!(it, Cause::NoSuchColumn(..)));
    cause.or(Some(Cause::NoPuzzle(LayoutKind::JsonLines.name())))
}

/// Adds the records in `bytes`, which are whole lines.
pub(in crate::read) fn parse_lines(bytes: &[u8], batch: &mut Batch) -> Result<(), Refusal> {
    let (origin, mut text) = (batch.origin.clone(), std::mem::take(&mut batch.text));
    let keys = origin.layout.puzzle.clone().map(|puzzle| (puzzle, origin.layout.solution.clone()));
    let mut walker = Walker { options: &origin.options, keys, learns: false, unread: None };
    decode(bytes, &mut text);
    let parsed = lines::lines(&text).try_for_each(|(_, line)| {
        batch.notes.lines += 1;
        take_line(&text, without_bom(line), &mut walker, batch)
            .map_err(|cause| cause.at(batch.notes.lines))
    });
    batch.text = text;
    parsed
}

#[inline]
fn take_line(text: &str, line: &str, walker: &mut Walker, batch: &mut Batch) -> Result<(), Cause> {
    let (number, layout) = (batch.notes.lines, batch.layout());
    let (mut field, mut solution) = (None, None);
    let (own_key, solution_key) = (top_key(&layout.puzzle), top_key(&layout.solution));
    let parsed = Json::parse(line, |key, value| {
        if Some(key) == own_key {
            field = Some(value);
        } else if Some(key) == solution_key {
            solution = Some(value);
        }
    });
    let whole = match parsed {
        _ if line.len() > RECORD_LIMIT => return Err(Cause::LongRecord),
        Ok(whole) => whole,
        Err(_) if lines::is_blank(line) || names::is_comment(line) => return Ok(()),
        Err(_) => {
            let spans = Spans { text: range_in(text, line), ..Spans::default() };
            batch.push(Found { spans, ..Found::new(number, Err(Damage::Json)) });
            return Ok(());
        }
    };
    // The usual line needs no second look.
    let has_all =
        solution.is_some() || layout.solution.is_none() || !batch.options().keep_solutions;
    if let Some(field) = field.filter(|it| {
        has_all
            && !it.is_object()
            && (!it.is_array() || it.0.len() < 400 && !it.is_list_of_objects())
    }) && let puzzle @ Ok(_) = field.grid(batch.role())
    {
        let row = Row { whole, field, puzzle, solution, is_filler: false };
        batch.push(found(text, number, Json(line), row, batch));
        return Ok(());
    }
    let rows = rows_of(whole, walker)?;
    for &row in &rows {
        batch.push(found(
            text,
            number,
            if rows.len() == 1 { Json(line) } else { row.whole },
            row,
            batch,
        ));
    }
    if let Some((key, _)) = walker.unread.take() {
        batch.notes.warning.get_or_insert((number, unread_warning(&key)));
    }
    Ok(())
}

fn top_key(column: &Option<Column>) -> Option<&str> {
    column.as_ref().filter(|it| it.path.len() == 1).map(|it| it.path[0].as_str())
}

fn rows_of<'a>(line: Json<'a>, walker: &mut Walker) -> Result<Vec<Row<'a>>, Cause> {
    if line.0 == "[]" && !walker.options.answers {
        Ok(Vec::new())
    } else {
        walker.walk_row(line, 0)
    }
}

#[inline(always)]
fn found(text: &str, line: u64, whole: Json, row: Row, batch: &Batch) -> Found {
    let stored = row.solution.filter(|_| batch.options().keep_solutions);
    let solution = stored.map_or(0..0, |it| range_in(text, it.typed()));
    let spans = Spans {
        text: range_in(text, whole.0),
        puzzle: range_in(text, row.field.typed()),
        solution,
        missing_fields: 0,
    };
    Found { line, puzzle: row.puzzle, solution: stored.and_then(Json::stored_solution), spans }
}
