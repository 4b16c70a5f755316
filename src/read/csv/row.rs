//! The record in one row of delimited text.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::grid::Notation;
use crate::read::batch::{Found, Spans};
use crate::read::cells::{self, Reading, is_open};
use crate::read::columns::{ensure_no_rival, late_solution};
use crate::read::damage::Damage;
use crate::read::decode::{Role, Value, decode, stored_solution};
use crate::read::error::Cause;
use crate::read::find::grids_in_line;
use crate::read::layout::{Column, LayoutKind, Origin};
use crate::read::lines::{RECORD_LIMIT, range_in};
use crate::read::quoting::{Field, Quoting};

/// Fails on a row whose end is out of reach.
pub fn ensure_whole(row: &str, quoting: Quoting) -> Result<(), Cause> {
    match quoting {
        Quoting::Endless => Err(Cause::EndlessQuote),
        _ if row.len() > RECORD_LIMIT => Err(Cause::LongRecord),
        _ => Ok(()),
    }
}

/// Fails on a row of cells that were taken in pairs for UTF-16, as plain text after such a file is.
pub fn ensure_decoded(row: &str) -> Result<(), Cause> {
    let is_half = |byte| matches!(byte, b'0'..=b'9' | b'.' | b',' | b' ');
    let pairs = || row.encode_utf16().filter(|unit| unit.to_le_bytes().into_iter().all(is_half));
    // Some pairs are punctuation, which an ornament may repeat.
    let are_cells =
        !row.is_ascii() && pairs().count() >= 24 && BTreeSet::from_iter(pairs()).len() >= 5;
    if are_cells { Err(Cause::MixedEncodings) } else { Ok(()) }
}

/// As [`ensure_no_rival`], for each field of a row that the head left open.
pub fn ensure_one_answer(fields: &[Field], origin: &Origin) -> Result<(), Cause> {
    let Some(roles) = origin.layout.roles.as_ref().filter(|_| origin.options.answers) else {
        return Ok(());
    };
    let is_open = |&at: &usize| {
        fields[at].typed.len() >= origin.notation.cells()
            && !roles.covers(|column| column.fields.contains(&at))
    };
    (0..fields.len().min(origin.layout.width)).filter(is_open).try_for_each(|at| {
        let name = origin.layout.names.get(at).cloned().unwrap_or_default();
        ensure_no_rival(
            Column { name, fields: at..at + 1, path: Vec::new() },
            &value_of(&fields[at..=at]),
            origin,
        )
    })
}

/// Those of `fields` that lie in the `places`.
pub fn within<'a, 'b>(fields: &'a [Field<'b>], places: &Range<usize>) -> &'a [Field<'b>] {
    &fields[places.start.min(fields.len())..places.end.min(fields.len())]
}

/// What one field holds, or several with a cell or a row each.
pub fn value_of<'a>(fields: &[Field<'a>]) -> Value<'a> {
    match fields {
        [only] => Value::Text(only.value()),
        _ => Value::List(fields.iter().map(|field| Value::Text(field.typed.into())).collect()),
    }
}

/// Where some `fields` lie in `text`, from the first to the last.
fn span(text: &str, fields: &[Field]) -> Range<usize> {
    let ends = fields.first().zip(fields.last());
    ends.map_or(0..0, |(first, last)| {
        range_in(text, first.typed).start..range_in(text, last.typed).end
    })
}

/// The record in the layout's columns of `row`, which is a part of `text`.
pub fn record(text: &str, row: &str, fields: &[Field], line: u64, origin: &Origin) -> Found {
    let Origin { layout, options, notation, .. } = origin;
    let whole = [Field { whole: row, typed: row.trim() }];
    let own = layout.puzzle().map_or(&whole[..], |column| within(fields, &column.fields));
    if let Some(damage) = misfit(fields, own, origin) {
        return Found::broken(line, range_in(text, row), damage);
    }
    // A list needs its solutions to tell where its puzzles are.
    let has_use = options.stores_solutions() || layout.kind == LayoutKind::List;
    let (stored, solution) = has_use.then(|| solution_in(fields, origin)).flatten().unzip();
    let is_padded = layout.header.is_some() && layout.separator != Some(b' ');
    let spans = Spans {
        text: range_in(text, row),
        puzzle: span(text, own),
        solution: span(text, stored.unwrap_or_default()),
        missing_fields: if is_padded { layout.width.saturating_sub(fields.len()) } else { 0 },
    };
    let puzzle = decode(&value_of(own), *notation, Role::of(options.answers));
    Found { line, puzzle, solution, spans }
}

/// The row's stored solution and its fields: in the chosen column, or in one that is still open.
fn solution_in<'a, 'b>(
    fields: &'a [Field<'b>],
    origin: &Origin,
) -> Option<(&'a [Field<'b>], Reading)> {
    let Origin { layout, options, notation, .. } = origin;
    let (roles, is_table) = (layout.roles.as_ref()?, layout.kind == LayoutKind::Table);
    let chosen = roles.solution.as_ref().map(|column| within(fields, &column.fields));
    let late = |at: usize| {
        let name = layout.names.get(at).map_or("", String::as_str);
        Some((&fields[at..=at], late_solution(name, &value_of(&fields[at..=at]), *notation)?))
    };
    let may_be_late = is_table && options.solution_column.is_none() && !options.answers;
    let is_left_open =
        |&at: &usize| may_be_late && !roles.covers(|column| column.fields.contains(&at));
    (chosen.and_then(|own| Some((own, stored_solution(&value_of(own), *notation)?))))
        .or_else(|| (0..fields.len()).filter(is_left_open).find_map(late))
}

/// Why a row whose fields are not the header's holds no puzzle that can be trusted.
fn misfit(fields: &[Field], own: &[Field], origin: &Origin) -> Option<Damage> {
    let (width, is_spread) = (origin.layout.width, own.len() > 1);
    if origin.layout.header.is_none() || fields.len() == width {
        return None;
    } else if fields.len() > width && has_second_puzzle(&fields[width - 1..], own, origin.notation)
    {
        return Some(Damage::TwoPuzzles);
    }
    // With a field for each cell, one more or less may have shifted them all.
    let may_be_shifted = match fields.get(width..) {
        Some(extra) => extra.iter().any(|field| !field.typed.is_empty()),
        None => own.len() == origin.notation.cells(),
    };
    (is_spread && may_be_shifted).then_some(Damage::Fields(fields.len(), width))
}

/// Whether the `last` field of the header and those beyond it have a puzzle that is not the row's `own`.
fn has_second_puzzle(last: &[Field], own: &[Field], notation: Notation) -> bool {
    let is_own = |field: &Field| own.first().is_some_and(|own| std::ptr::eq(field, own));
    last.iter().enumerate().filter(|(_, field)| !is_own(field)).any(|(at, field)| {
        grids_in_line(field.typed, notation).into_iter().any(|sighting| {
            at > 0 && is_open(&sighting.grid)
                || is_run_together(&field.typed[sighting.span], notation)
        })
    })
}

/// Whether `word` is a puzzle with something stuck to its front: `easy53..7...`.
pub fn is_run_together(word: &str, notation: Notation) -> bool {
    let start = word.len().saturating_sub(notation.length());
    let last = || cells::bare_grid(&word.as_bytes()[start..], notation);
    start > 1 && last().is_some_and(|grid| !grid.view().is_full())
}
