//! Tells JSON Lines from a JSON document, and both from text that merely starts with a bracket.

use jiter::{JiterError, JiterErrorType, JsonErrorType};

use super::rows::Walker;
use super::value::{Json, value_length};
use crate::grid::Notation;
use crate::read::bytes::Fill;
use crate::read::cells::is_open;
use crate::read::layout::LayoutKind;
use crate::read::lines::{self, RECORD_LIMIT, without_bom};
use crate::read::options::ReadOptions;

pub enum Guess {
    Is(LayoutKind),
    NoJson,
    /// It takes more bytes to tell.
    Unsure,
}

/// Guesses whether an input is JSON, and of which kind. `text` is the part of its `head` that is
/// whole lines.
pub fn kind_of(head: &str, text: &str, fill: Fill, notation: Notation) -> Guess {
    let start = without_bom(head).trim_ascii_start();
    if !start.starts_with(['[', '{']) {
        return Guess::NoJson;
    }
    let mut lines = lines::lines(without_bom(text))
        .map(|(_, line)| line.trim())
        .filter(|line| !line.is_empty());
    let (first, second) = match (lines.next(), lines.next()) {
        (Some(first), second) if first.len() <= RECORD_LIMIT => (first, second),
        (None, _) if head.len() <= RECORD_LIMIT => return Guess::Unsure,
        _ => return document_or_text(start, notation),
    };
    let is_all = second.is_none() && fill == Fill::Ended;
    let is_record = |value: Json| value.is_object() || value.0.len() > 2 * notation.cells();
    // A first line that is cut short is only a damaged record, if the second is a whole one.
    let follows_a_broken_line = !first.ends_with([',', ':', '[', '{'])
        && second.is_some_and(|line| {
            line.starts_with(&first[..1]) && Json::parse(line).is_some_and(is_record)
        });
    match Json::parse(first) {
        Some(value) if is_row_of_a_board(value, notation) => Guess::NoJson,
        Some(value) if is_all && holds_several(value, notation) => {
            Guess::Is(LayoutKind::JsonDocument)
        }
        Some(_) => Guess::Is(LayoutKind::JsonLines),
        None if follows_a_broken_line => Guess::Is(LayoutKind::JsonLines),
        None => document_or_text(start, notation),
    }
}

/// Whether `value` is a short flat array that belongs to plain text: the row
/// `[5, 3, 0, 0, 7, 0, 0, 0, 0]`, or the `[1]` of a footnote.
fn is_row_of_a_board(value: Json, notation: Notation) -> bool {
    let is_flat = value.is_array() && !value.0[1..].contains('[') && value.is_leaf(notation);
    let has_rows = value.0.len() > notation.cells() + 3 * notation.side() && value.0.contains('"');
    is_flat && !has_rows && (1..=notation.side() + 1).contains(&value.elements().len())
}

/// Whether `value` is a list of any length, or an object like `{"easy": ..., "hard": ...}`.
fn holds_several(value: Json, notation: Notation) -> bool {
    if value.is_array() {
        return !value.is_leaf(notation) || value.elements().is_empty();
    }
    let options = &ReadOptions::default();
    let rows = Walker { notation, options, roles: None, learns_roles: true, warning: None }
        .walk(value, false, 0);
    rows.is_ok_and(|rows| rows.iter().filter(|row| is_open(&row.found.puzzle)).count() > 1)
}

/// Tells a JSON document from plain text. It is text if it has a syntax error before its first
/// string (`[Puzzle]`, `[[5 3 0`, `['53..`), or a trailing comma as Python allows.
fn document_or_text(start: &str, notation: Notation) -> Guess {
    let is_text = match value_length(start.as_bytes()) {
        Err(error) if is_cut_short(&error) => false,
        Err(JiterError {
            error_type: JiterErrorType::JsonError(JsonErrorType::TrailingComma),
            ..
        }) => true,
        Err(error) => !start.as_bytes()[..error.index.min(start.len())].contains(&b'"'),
        Ok(length) => {
            let has_more = !start[length..].trim_ascii().is_empty();
            let is_code = !start.contains('"') && !start.trim_ascii_end().ends_with(']');
            is_code || has_more && is_row_of_a_board(Json(&start[..length]), notation)
        }
    };
    if is_text { Guess::NoJson } else { Guess::Is(LayoutKind::JsonDocument) }
}

pub fn is_cut_short(error: &JiterError) -> bool {
    use JsonErrorType::*;
    matches!(
        error.error_type,
        JiterErrorType::JsonError(
            EofWhileParsingList
                | EofWhileParsingObject
                | EofWhileParsingString
                | EofWhileParsingValue
        )
    )
}
