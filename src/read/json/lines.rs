//! Reads JSON Lines, which has one value on each line.

use super::keys::choose_keys;
use super::rows::{MAX_FIELDS, Row, Walker};
use super::value::Json;
use crate::grid::Notation;
use crate::read::batch::{Batch, Found};
use crate::read::columns::SAMPLE_ROWS;
use crate::read::damage::Damage;
use crate::read::error::{Cause, Refusal};
use crate::read::fast::FastPath;
use crate::read::layout::{Layout, LayoutKind};
use crate::read::lines::{self, RECORD_LIMIT, line_at, range_in, without_bom};
use crate::read::names;
use crate::read::options::ReadOptions;

/// Returns the layout of JSON Lines. If the `head` doesn't show which key has the puzzles, the
/// layout has no roles, and each line is searched on its own.
pub fn layout_of_lines(
    head: &str,
    notation: Notation,
    options: &ReadOptions,
) -> Result<Layout, Refusal> {
    let rows = first_rows(head, notation);
    let roles = match choose_keys(&rows, notation, options) {
        Ok(roles) => Some(roles),
        Err(cause @ (Cause::TwoAnswers(..) | Cause::NoSuchColumn("solution", ..))) => {
            return Err(cause.into());
        }
        Err(cause @ Cause::NoSuchColumn(..)) if options.answers && !head.is_empty() => {
            return Err(cause.into());
        }
        Err(_) => None,
    };
    Ok(Layout { roles, ..Layout::of(LayoutKind::JsonLines) })
}

fn first_rows(head: &str, notation: Notation) -> Vec<Json<'_>> {
    let is_tuple = |value: &Json| {
        let fields = value.elements();
        !value.is_leaf(notation)
            && fields.len() <= MAX_FIELDS
            && fields.iter().all(|field| field.is_leaf(notation))
    };
    let values = lines::lines(head).filter_map(|(_, line)| Json::parse(without_bom(line)));
    values.filter(|value| value.is_object() || is_tuple(value)).take(SAMPLE_ROWS).collect()
}

/// The reason to refuse JSON in which no record has a puzzle, given its first `rows`.
pub fn why_without_rows(
    rows: &[Json],
    kind: LayoutKind,
    notation: Notation,
    options: &ReadOptions,
) -> Cause {
    let cause = choose_keys(rows, notation, options).err();
    cause
        .filter(|cause| matches!(cause, Cause::NoSuchColumn(..)))
        .unwrap_or(Cause::NoPuzzle(kind.name()))
}

/// As [`why_without_rows`], for the `text` of JSON Lines.
pub fn why_without_puzzles(text: &str, notation: Notation, options: &ReadOptions) -> Cause {
    why_without_rows(&first_rows(text, notation), LayoutKind::JsonLines, notation, options)
}

/// Adds the records of `text` to `batch`. `lines` is the number of lines before `text`, and the
/// result is the number of lines up to its end.
///
/// If the text of records is kept, the batch's own text must start with a copy of `text`.
pub fn parse_lines(
    text: &str,
    lines: u64,
    fast: Option<&FastPath>,
    batch: &mut Batch,
) -> Result<u64, Refusal> {
    let (origin, mut place) = (batch.origin.clone(), (0, lines));
    let (notation, options, roles) =
        (origin.notation, &origin.options, origin.layout.roles.clone());
    let mut walker = Walker { notation, options, roles, learns_roles: false, warning: None };
    loop {
        let (start, lines) =
            fast.map_or(place, |fast| fast.take_rows(text.as_bytes(), place, batch));
        if start == text.len() {
            return Ok(lines);
        }
        let (range, next) = line_at(text.as_bytes(), start);
        place = (next, lines + 1);
        take_line(text, without_bom(&text[range]), place.1, &mut walker, batch)
            .map_err(|cause| cause.at(place.1))?;
    }
}

fn take_line(
    text: &str,
    line: &str,
    number: u64,
    walker: &mut Walker,
    batch: &mut Batch,
) -> Result<(), Cause> {
    if line.len() > RECORD_LIMIT {
        return Err(Cause::LongRecord);
    }
    let Some(value) = Json::parse(line) else {
        if !lines::is_blank(line) && !names::is_comment(line) {
            batch.push(Found::broken(number, range_in(text, line), Damage::Json));
        }
        return Ok(());
    };
    let rows = walker.walk_row(value, 0)?;
    let is_alone = rows.len() == 1;
    for Row { whole, mut found, .. } in rows {
        found.line = number;
        if is_alone && let std::borrow::Cow::Borrowed(whole) = whole {
            // The record is its whole line, as it was typed.
            let (start, spans) = (range_in(text, whole).start, &mut found.spans);
            for span in [&mut spans.puzzle, &mut spans.solution] {
                *span = start + span.start..start + span.end;
            }
            spans.text = range_in(text, line);
            batch.push(found);
        } else {
            batch.push_row(found, &whole);
        }
    }
    if let Some(warning) = walker.warning.take() {
        batch.notes.warning.get_or_insert((number, warning));
    }
    Ok(())
}
