//! Tells JSON Lines from a JSON document, and both from text that merely starts with a bracket.

use jiter::{JiterError, JiterErrorType, JsonErrorType};

use super::rows::has_several_puzzles;
use super::value::{Json, parser};
use crate::read::bytes::Fill;
use crate::read::layout::LayoutKind;
use crate::read::lines::{self, RECORD_LIMIT, decoded, whole_lines, without_bom};

pub(in crate::read) enum Guess {
    Is(LayoutKind),
    NoJson,
    /// It takes more bytes to tell.
    Unsure,
}

pub(in crate::read) fn kind_of(head: &[u8], fill: Fill) -> Guess {
    let start = lines::without_bom_bytes(head).trim_ascii_start();
    if !matches!(start, [b'[' | b'{', ..]) {
        return Guess::NoJson;
    }
    let text = decoded(if fill == Fill::Ended { head } else { whole_lines(head) });
    let mut lines = lines::lines(without_bom(&text))
        .map(|(_, line)| line.trim())
        .filter(|line| !line.is_empty());
    let (first, second) = match (lines.next(), lines.next()) {
        (Some(first), second) if first.len() <= RECORD_LIMIT => (first, second),
        (None, _) if head.len() <= RECORD_LIMIT => return Guess::Unsure,
        _ => return document_or_text(start),
    };
    let value = |line| Json::parse(line, |_, _| {}).ok();
    let goes_on = first.ends_with([',', ':', '[', '{']);
    match value(first) {
        // `[5, 3, 0, 0, 7, 0, 0, 0, 0]` is a row of a board.
        Some(row)
            if row.is_array()
                && row.is_leaf()
                && !first[1..].contains('[')
                && first.len() < 81
                && first != "[]" =>
        {
            Guess::NoJson
        }
        Some(only)
            if second.is_none()
                && fill == Fill::Ended
                && !only.is_leaf()
                && (only.is_array() || has_several_puzzles(only)) =>
        {
            Guess::Is(LayoutKind::JsonDocument)
        }
        Some(_) => Guess::Is(LayoutKind::JsonLines),
        None if !goes_on
            && second.is_some_and(|it| {
                it.bytes().next() == first.bytes().next()
                    && value(it).is_some_and(|it| it.is_object() || it.0.len() > 81)
            }) =>
        {
            Guess::Is(LayoutKind::JsonLines)
        }
        None if second.is_none() && fill == Fill::Paused => Guess::Unsure,
        None => document_or_text(start),
    }
}

/// What breaks before its first string is no JSON: `[Puzzle]`, `[[5 3 0`, `['53..`. Nor is a list
/// with a comma after its last element, as Python has it.
fn document_or_text(start: &[u8]) -> Guess {
    match parser(start).next_skip() {
        Err(error) if is_cut_short(&error) => Guess::Is(LayoutKind::JsonDocument),
        Err(JiterError {
            error_type: JiterErrorType::JsonError(JsonErrorType::TrailingComma),
            ..
        }) => Guess::NoJson,
        Err(error) if !start[..error.index.min(start.len())].contains(&b'"') => Guess::NoJson,
        Ok(())
            if !start.contains(&b'"') && !start.trim_ascii_end().ends_with(b"]")
                || start.starts_with(b"[") && is_footnote(start) =>
        {
            Guess::NoJson
        }
        _ => Guess::Is(LayoutKind::JsonDocument),
    }
}

/// `[1] 53..7...`, or `[5, 3, 0, 0, 7, 0, 0, 0, 0],`
fn is_footnote(start: &[u8]) -> bool {
    let mut parser = parser(start);
    parser.next_skip().is_ok()
        && parser.current_index() < 81
        && !start[parser.current_index()..].trim_ascii().is_empty()
}

pub(super) fn is_cut_short(error: &JiterError) -> bool {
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
