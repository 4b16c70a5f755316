//! The fast path: runs of clean lines of a known shape.
//!
//! It takes a line only if the general path would make the same record of it, and leaves any line
//! with a quote, a comment, an odd blank or anything else unusual to that path.

use std::ops::Range;

use super::fields::Separator;
use super::shape::Shape;
use crate::format::read::RECORD_LIMIT;
use crate::format::read::batch::GridFields;
use crate::format::read::cells::{is_full, plain_grid};
use crate::format::read::sink::{Found, Sink};
use crate::grid::Puzzle;

/// Takes clean lines from the start of `rest`, of which the first is line `first`. Returns how many.
pub(super) fn take_run(shape: &Shape, rest: &mut &[u8], first: u64, sink: &mut Sink) -> u64 {
    let before = sink.batch.len();
    if shape.puzzle.len() == 1 {
        let keeps_more = sink.keep_text || sink.keep_solutions;
        if keeps_more {
            take_whole(shape, rest, first, sink)
        } else {
            take_bare(shape, rest, first, sink)
        }
    }
    (sink.batch.len() - before) as u64
}

fn take_bare(shape: &Shape, rest: &mut &[u8], first: u64, sink: &mut Sink) {
    for number in (first..).take(sink.room()) {
        let Some(line) = CleanLine::new(shape, rest) else { return };
        sink.push_bare(number, line.puzzle);
        *rest = line.after;
    }
}

fn take_whole(shape: &Shape, rest: &mut &[u8], mut number: u64, sink: &mut Sink) {
    while !sink.is_full() {
        let Some(line) = CleanLine::new(shape, rest) else { return };
        let Some(found) = line.found(number, shape, sink) else { return };
        sink.push(found);
        (*rest, number) = (line.after, number + 1);
    }
}

struct CleanLine<'a> {
    text: &'a [u8],
    /// Where the puzzle starts in the text.
    start: usize,
    puzzle: Puzzle,
    after: &'a [u8],
}

impl<'a> CleanLine<'a> {
    #[inline(always)]
    fn new(shape: &Shape, bytes: &'a [u8]) -> Option<CleanLine<'a>> {
        let start = field_start(bytes, shape.separator, shape.puzzle.start)?;
        let (field, tail) = bytes[start..].split_first_chunk()?;
        let puzzle = plain_grid(field)?;
        let mut end = start + 81;
        if shape.separator.matches(*tail.first()?) {
            end += memchr::memchr3(b'\n', b'\r', b'"', tail)?;
        }
        let after = match &bytes[end..] {
            [b'\n', after @ ..] | [b'\r', b'\n', after @ ..] | [b'\r', after @ ..] => after,
            _ => return None,
        };
        // A CR may be half of a CRLF, and a full grid among other fields may be the solution.
        let is_odd = after.is_empty() && bytes[bytes.len() - 1] == b'\r'
            || end > 81 && (end > RECORD_LIMIT || !shape.is_fixed && is_full(&puzzle));
        (!is_odd).then_some(CleanLine { text: &bytes[..end], start, puzzle, after })
    }

    #[inline(always)]
    fn found(&self, line: u64, shape: &Shape, sink: &Sink) -> Option<Found<'a>> {
        let stored = if sink.keep_solutions { self.solution(shape)? } else { None };
        let place = self.start..self.start + 81;
        let text = if sink.keep_text { str::from_utf8(self.text).ok()? } else { "" };
        Some(Found {
            line,
            puzzle: Ok(self.puzzle),
            solution: stored.as_ref().map(|(_, solution)| Ok(*solution)),
            text: text.into(),
            typed: text.get(place.clone()).unwrap_or("").into(),
            fields: Some(GridFields { puzzle: place, solution: stored.map(|(place, _)| place) }),
        })
    }

    /// The stored solution and its place, or `Some(None)` if the line surely has none.
    #[inline(always)]
    fn solution(&self, shape: &Shape) -> Option<Option<(Range<usize>, Puzzle)>> {
        let Some(columns) = &shape.solution else {
            return (self.text.len() < 2 * 81).then_some(None);
        };
        let start = match columns.start.checked_sub(shape.puzzle.start) {
            Some(0) => return None,
            Some(later) => {
                let tail = &self.text[self.start + 81..];
                self.start + 81 + skip_fields(tail, shape.separator, later)?
            }
            None => field_start(self.text, shape.separator, columns.start)?,
        };
        let (field, tail) = self.text[start..].split_first_chunk()?;
        let is_whole =
            columns.len() == 1 && tail.first().is_none_or(|&b| shape.separator.matches(b));
        Some(Some((start..start + 81, plain_grid(field).filter(|_| is_whole)?)))
    }
}

/// Where field number `column` starts, in a line that can't be a comment.
#[inline(always)]
fn field_start(line: &[u8], separator: Separator, column: usize) -> Option<usize> {
    match column {
        0 => Some(0),
        _ if line.first()?.is_ascii_alphanumeric() => skip_fields(line, separator, column),
        _ => None,
    }
}

/// The place after `count` separators, if only plain text comes before it.
#[inline(always)]
fn skip_fields(bytes: &[u8], separator: Separator, mut count: usize) -> Option<usize> {
    for (at, &byte) in bytes.iter().enumerate() {
        if separator.matches(byte) {
            let ends_field =
                separator != Separator::Loose || !separator.matches(*bytes.get(at + 1)?);
            count -= usize::from(ends_field);
            if count == 0 {
                return Some(at + 1);
            }
        } else if matches!(byte, b'\n' | b'\r' | b'"') {
            return None;
        }
    }
    None
}
