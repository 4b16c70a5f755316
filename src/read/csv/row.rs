//! Reads the record in one row of delimited text.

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
use crate::read::layout::{Column, Layout, LayoutKind, Origin};
use crate::read::lines::{RECORD_LIMIT, range_in};
use crate::read::quoting::{Field, Quoting};

/// Fails if the row, or a quoted field in it, doesn't end within the size limit of a record.
pub fn ensure_whole(row: &str, quoting: Quoting) -> Result<(), Cause> {
    match quoting {
        Quoting::Endless => Err(Cause::EndlessQuote),
        _ if row.len() > RECORD_LIMIT => Err(Cause::LongRecord),
        _ => Ok(()),
    }
}

/// Fails if `row` is one-byte cells that were decoded in pairs as UTF-16. That happens when plain
/// text has been appended to a UTF-16 file.
pub fn ensure_decoded(row: &str) -> Result<(), Cause> {
    let is_half = |byte| matches!(byte, b'0'..=b'9' | b'.' | b',' | b' ');
    let pairs = || row.encode_utf16().filter(|unit| unit.to_le_bytes().into_iter().all(is_half));
    // Some of these pairs are real punctuation, which a decorative line may repeat. So several
    // different pairs are required.
    let are_cells =
        !row.is_ascii() && pairs().count() >= 24 && BTreeSet::from_iter(pairs()).len() >= 5;
    if are_cells { Err(Cause::MixedEncodings) } else { Ok(()) }
}

/// Calls [`ensure_no_rival`] for each field of a row whose column the head left undecided.
pub fn ensure_one_answer(fields: &[Field], origin: &Origin) -> Result<(), Cause> {
    let Some(roles) = origin.layout.roles.as_ref().filter(|_| origin.options.answers) else {
        return Ok(());
    };
    let is_undecided = |&at: &usize| {
        fields[at].typed.len() >= origin.notation.cells()
            && !roles.covers(|column| column.fields.contains(&at))
    };
    (0..fields.len().min(origin.layout.width)).filter(is_undecided).try_for_each(|at| {
        let name = origin.layout.names.get(at).cloned().unwrap_or_default();
        ensure_no_rival(
            Column { name, fields: at..at + 1, path: Vec::new() },
            &value_of(&fields[at..=at]),
            origin,
        )
    })
}

/// Returns the fields whose indexes are in `places`, as far as the row has them.
pub fn within<'a, 'b>(fields: &'a [Field<'b>], places: &Range<usize>) -> &'a [Field<'b>] {
    &fields[places.start.min(fields.len())..places.end.min(fields.len())]
}

/// Returns the value of a column: the text of its one field, or a list if it has a field for each
/// cell or row of a grid.
pub fn value_of<'a>(fields: &[Field<'a>]) -> Value<'a> {
    match fields {
        [only] => Value::Text(only.value()),
        _ => Value::List(fields.iter().map(|field| Value::Text(field.typed.into())).collect()),
    }
}

/// Returns the range of `text` from the start of the first of the `fields` to the end of the last.
fn span(text: &str, fields: &[Field]) -> Range<usize> {
    let ends = fields.first().zip(fields.last());
    ends.map_or(0..0, |(first, last)| {
        range_in(text, first.typed).start..range_in(text, last.typed).end
    })
}

/// Reads the record in `row`, which is a slice of `text`, from the columns that the layout names.
pub fn record(text: &str, row: &str, fields: &[Field], line: u64, origin: &Origin) -> Found {
    let Origin { layout, options, notation, .. } = origin;
    let whole = [Field { whole: row, typed: row.trim() }];
    let own = layout.puzzle().map_or(&whole[..], |column| within(fields, &column.fields));
    if let Some(damage) = width_damage(fields, own, origin) {
        let broken = Found::broken(line, range_in(text, row), damage);
        return Found { spans: row_spans(text, row, fields, layout), ..broken };
    }
    // A list needs its solutions to tell where its puzzles are.
    let wants_solution = options.stores_solutions() || layout.kind == LayoutKind::List;
    let (stored, solution) = wants_solution.then(|| solution_in(fields, origin)).flatten().unzip();
    let spans = Spans {
        puzzle: span(text, own),
        solution: span(text, stored.unwrap_or_default()),
        ..row_spans(text, row, fields, layout)
    };
    let puzzle = decode(&value_of(own), *notation, Role::of(options.answers));
    Found { line, puzzle, solution, spans }
}

/// Returns where `row` stands in `text`, and how it falls short of the header or runs past it.
fn row_spans(text: &str, row: &str, fields: &[Field], layout: &Layout) -> Spans {
    let mut spans = Spans { text: range_in(text, row), ..Spans::default() };
    if layout.header.is_some() && layout.separator != Some(b' ') {
        spans.missing_fields = layout.width.saturating_sub(fields.len()) as u32;
        if let Some(surplus) = fields.get(layout.width) {
            spans.surplus_bytes = (spans.text.end - range_in(text, surplus.whole).start + 1) as u32;
        }
    }
    spans
}

/// Returns the row's stored solution and the fields that hold it. They are those of the chosen
/// column, or else of a column that the head left undecided.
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
    let is_undecided =
        |&at: &usize| may_be_late && !roles.covers(|column| column.fields.contains(&at));
    (chosen.and_then(|own| Some((own, stored_solution(&value_of(own), *notation)?))))
        .or_else(|| (0..fields.len()).filter(is_undecided).find_map(late))
}

/// Returns the damage of a row that has another number of fields than the header, if that makes its
/// puzzle unreliable. `own` are the fields of the puzzle's column.
fn width_damage(fields: &[Field], own: &[Field], origin: &Origin) -> Option<Damage> {
    let (width, is_spread) = (origin.layout.width, own.len() > 1);
    if origin.layout.header.is_none() || fields.len() == width {
        return None;
    } else if fields.len() > width && has_second_puzzle(&fields[width - 1..], own, origin.notation)
    {
        return Some(Damage::TwoPuzzles);
    }
    // If the puzzle has a field for each cell, an extra or a missing field may have shifted them
    // all.
    let may_be_shifted = match fields.get(width..) {
        Some(extra) => extra.iter().any(|field| !field.typed.is_empty()),
        None => own.len() == origin.notation.cells(),
    };
    (is_spread && may_be_shifted).then_some(Damage::Fields(fields.len(), width))
}

/// Whether the end of an overlong row has a puzzle other than the row's `own`, as when a line end
/// is missing. `last` holds the field of the header's last column and all fields beyond it.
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
