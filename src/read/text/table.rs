//! Delimited text in which every row is a record. Nothing is repaired: a row that doesn't fit is
//! damaged.

use super::fields::{self, Field, Splitter};
use super::regular::Shape;
use crate::read::batch::{Batch, Found, Spans};
use crate::read::cells::{self, is_full, is_open};
use crate::read::damage::{self, Damage};
use crate::read::error::{Cause, Refusal};
use crate::read::field::{self, Role};
use crate::read::layout::{Column, Layout};
use crate::read::lines::{self, RECORD_LIMIT, count_lines, line_at, range_in, without_bom};
use crate::read::quotes::{Quoting, RowEnd, row_end};
use crate::read::{find, names};

/// Adds the rows of `text`, which has so many `lines` before it. Returns the lines up to its end.
pub(super) fn parse(
    text: &str,
    lines: u64,
    shape: &Shape,
    batch: &mut Batch,
) -> Result<u64, Refusal> {
    let origin = batch.origin.clone();
    let mut splitter = Splitter::new(origin.layout.separator.unwrap_or(b','));
    let mut place = (0, lines);
    loop {
        let (start, lines) = shape.take_rows(text.as_bytes(), place, batch);
        if start == text.len() {
            return Ok(lines);
        }
        let end = end_of_row(text.as_bytes(), start, &origin.layout);
        let row = without_bom(&text[start..end.end]);
        ensure_readable(row, end.quoting).map_err(|cause| cause.at(lines + 1))?;
        let fields = splitter.split(row);
        match kind_of(row, &fields, batch) {
            Row::Record if end.quoting != Quoting::Valid => {
                batch.push(broken(text, row, lines + 1, Damage::Quote))
            }
            Row::Record => batch.push(record(text, row, &fields, lines + 1, batch)),
            Row::Skipped => batch.skip(lines + 1),
            Row::Nothing => {}
        }
        place = (end.next, lines + 1 + count_lines(row.as_bytes()));
    }
}

pub(super) fn end_of_row(bytes: &[u8], start: usize, layout: &Layout) -> RowEnd {
    layout.quoted_separator().map(|it| row_end(bytes, start, it)).unwrap_or_else(|| {
        let (line, next) = line_at(bytes, start);
        RowEnd { end: line.end, next, quoting: Quoting::Valid }
    })
}

/// Fails on a row after which nothing can be trusted.
pub(super) fn ensure_readable(row: &str, quoting: Quoting) -> Result<(), Cause> {
    match quoting {
        Quoting::Endless => Err(Cause::EndlessQuote),
        _ if row.len() > RECORD_LIMIT => Err(Cause::LongRecord),
        _ if damage::is_misdecoded(row) => Err(Cause::MixedEncodings),
        _ => Ok(()),
    }
}

enum Row {
    Record,
    Skipped,
    Nothing,
}

fn kind_of(row: &str, fields: &[Field], batch: &Batch) -> Row {
    let layout = batch.layout();
    let is_empty =
        lines::is_blank(row) || fields.len() > 1 && fields.iter().all(|it| it.typed.is_empty());
    let is_rule =
        row.contains("---") && row.chars().all(|c| "-=+:".contains(c) || cells::is_filler(c));
    let names = layout.names.iter().skip(layout.names.len().saturating_sub(fields.len()).min(1));
    let is_header = !layout.names.is_empty()
        && names.len() == fields.len()
        && names.zip(fields).all(|(name, it)| names::is_same(name, &it.value));
    if names::is_comment(row) && !is_commented_row(fields, layout) {
        if find::grids_in_line(row).is_empty() { Row::Nothing } else { Row::Skipped }
    } else if layout.preamble.titles.iter().any(|(_, title)| title == row) {
        Row::Skipped
    } else if is_header
        || is_rule
        || is_empty && !(batch.options().answers && (layout.width == 1 || fields.len() > 1))
    {
        Row::Nothing
    } else {
        Row::Record
    }
}

/// `#7,53..7...` is a row whose first field starts like a comment.
fn is_commented_row(fields: &[Field], layout: &Layout) -> bool {
    let column =
        layout.puzzle.as_ref().filter(|it| it.fields.start > 0 && fields.len() == layout.width);
    let grid = column
        .filter(|_| layout.header.is_some())
        .map(|it| fields::grid(fields_of(it, fields), Role::Puzzle));
    grid.is_some_and(|grid| grid.err().is_none_or(Damage::is_of_a_grid))
}

fn fields_of<'a, 'b>(column: &Column, fields: &'a [Field<'b>]) -> &'a [Field<'b>] {
    &fields[column.fields.start.min(fields.len())..column.fields.end.min(fields.len())]
}

/// A record that is damaged as a whole. No part of it counts as its puzzle, lest that be echoed
/// and look sound.
pub(super) fn broken(text: &str, row: &str, line: u64, damage: Damage) -> Found {
    Found {
        spans: Spans { text: range_in(text, row), ..Spans::default() },
        ..Found::new(line, Err(damage))
    }
}

/// The record in the layout's columns of `row`, which is a part of `text`.
pub(super) fn record(text: &str, row: &str, fields: &[Field], line: u64, batch: &Batch) -> Found {
    let (layout, role) = (batch.layout(), batch.role());
    let whole = [Field { typed: row.trim(), value: row.into() }];
    let own = layout.puzzle.as_ref().map_or(&whole[..], |column| fields_of(column, fields));
    let stored = layout.solution.as_ref().map_or(&[][..], |column| fields_of(column, fields));
    let is_spread = layout.puzzle.as_ref().is_some_and(|column| column.fields.len() > 1);
    if layout.header.is_some() && fields.len() > layout.width {
        if has_second_puzzle(&fields[layout.width - 1..], own) {
            return broken(text, row, line, Damage::TwoPuzzles);
        } else if is_spread && fields[layout.width..].iter().any(|it| !it.typed.is_empty()) {
            return broken(text, row, line, Damage::Fields(fields.len(), layout.width));
        }
    } else if is_spread
        && layout.header.is_some()
        && fields.len() < layout.width
        && own.len() == batch.options().cells()
    {
        return broken(text, row, line, Damage::Fields(fields.len(), layout.width));
    }
    let solution = match stored {
        [only] => field::stored_solution(&only.value),
        _ => Some(fields::grid(stored, Role::Answer)).filter(|it| *it != Err(Damage::Missing)),
    };
    let spans = Spans {
        text: range_in(text, row),
        puzzle: range_in(text, fields::span(row, own)),
        solution: range_in(text, fields::span(row, stored)),
        missing_fields: if layout.header.is_some() && layout.separator != Some(b' ') {
            layout.width.saturating_sub(fields.len())
        } else {
            0
        },
    };
    in_order(Found { line, puzzle: fields::grid(own, role), solution, spans }, batch)
}

/// The puzzle is the grid with blanks, whichever comes first: a joined file may have them the other
/// way round.
fn in_order(found: Found, batch: &Batch) -> Found {
    match (found.puzzle, found.solution) {
        (Ok(full), Some(Ok(open)))
            if is_full(&full)
                && cells::answers(&full, &open)
                && open.clue_count() < 70
                && batch.options().column.is_none() =>
        {
            let spans = Spans {
                puzzle: found.spans.solution.clone(),
                solution: found.spans.puzzle.clone(),
                ..found.spans
            };
            Found { puzzle: Ok(open), solution: Some(Ok(full)), spans, ..found }
        }
        _ => found,
    }
}

/// Whether the last field and those beyond it have a puzzle that is not the row's `own`.
fn has_second_puzzle(last: &[Field], own: &[Field]) -> bool {
    let others = last.iter().filter(|it| own.first().is_none_or(|own| !std::ptr::eq(*it, own)));
    let mut grids = others.enumerate().flat_map(|(at, it)| {
        find::grids_in_line(it.typed).into_iter().map(move |grid| (at, it, grid))
    });
    let beyond = usize::from(!own.first().is_some_and(|own| std::ptr::eq(&last[0], own)));
    grids.any(|(at, field, it)| {
        at >= beyond && is_open(&it.grid) || is_run_together(&field.typed[it.span])
    })
}

/// Whether `word` is a puzzle with something stuck to its front: `easy53..7...`.
pub(super) fn is_run_together(word: &str) -> bool {
    word.len() > 82
        && cells::bare_grid(&word.as_bytes()[word.len() - 81..]).is_some_and(|grid| !is_full(&grid))
}
