//! The fast path: runs of clean lines of a known shape.
//!
//! It takes a line only if the general path would make the same record of it, and leaves any line
//! with a quote, a comment, an odd blank or anything else unusual to that path.

use super::fields::Separator;
use super::shape::Shape;
use super::stowaway;
use crate::format::read::RECORD_LIMIT;
use crate::format::read::batch::GridFields;
use crate::format::read::cells::{is_plain, plain_values};
use crate::format::read::sink::Sink;
use crate::grid::Puzzle;

/// Takes clean lines from the start of `rest`, of which the first is line `first`. Returns how many.
pub(super) fn take_run(shape: &Shape, rest: &mut &[u8], first: u64, sink: &mut Sink) -> u64 {
    if shape.puzzle.len() > 1 {
        return 0;
    }
    let room = sink.room();
    *rest = if sink.keep_text || sink.keep_solutions {
        take_whole(shape, rest, room, sink)
    } else if shape.puzzle.start == 0 {
        take_puzzles::<true>(shape, rest, room, &mut sink.batch.puzzles)
    } else {
        take_puzzles::<false>(shape, rest, room, &mut sink.batch.puzzles)
    };
    sink.number_from(first)
}

/// A copy for puzzles that come first keeps the search for a column out of the commonest loop.
#[inline(never)]
fn take_puzzles<'a, const IS_FIRST: bool>(
    shape: &Shape,
    mut rest: &'a [u8],
    room: usize,
    puzzles: &mut Vec<Puzzle>,
) -> &'a [u8] {
    let column = if IS_FIRST { 0 } else { shape.puzzle.start };
    for _ in 0..room {
        let Some(line) = CleanLine::new(shape, column, rest) else { break };
        push(puzzles, line.puzzle);
        rest = line.after;
    }
    rest
}

#[inline(never)]
fn take_whole<'a>(shape: &Shape, mut rest: &'a [u8], room: usize, sink: &mut Sink) -> &'a [u8] {
    for _ in 0..room {
        let Some(line) = CleanLine::new(shape, shape.puzzle.start, rest) else { break };
        if !sink.has_room_for_text() || line.keep_extras(shape, sink).is_none() {
            break;
        }
        push(&mut sink.batch.puzzles, line.puzzle);
        rest = line.after;
    }
    rest
}

/// Unlike `Vec::push`, this makes room first, so the values go straight from registers to it.
#[inline(always)]
fn push(puzzles: &mut Vec<Puzzle>, text: &[u8; 81]) {
    puzzles.extend(std::iter::once(text).map(plain_values));
}

struct CleanLine<'a> {
    text: &'a [u8],
    /// Where the puzzle starts in the text.
    start: usize,
    puzzle: &'a [u8; 81],
    after: &'a [u8],
}

impl<'a> CleanLine<'a> {
    #[inline(always)]
    fn new(shape: &Shape, column: usize, bytes: &'a [u8]) -> Option<CleanLine<'a>> {
        let start = field_start(bytes, shape.separator, column)?;
        let (puzzle, tail) = bytes[start..].split_first_chunk()?;
        if !is_plain(puzzle) {
            return None;
        }
        let tail_length = match *tail.first()? {
            b'\n' | b'\r' => 0,
            next if shape.separator.matches(next) => memchr::memchr3(b'\n', b'\r', b'"', tail)?,
            _ => return None,
        };
        let (text, ending) = bytes.split_at(start + 81 + tail_length);
        let after = match ending {
            [b'\n', after @ ..] | [b'\r', b'\n', after @ ..] => after,
            // A CR at the end of the window may be half of a CRLF.
            [b'\r', after @ ..] if !after.is_empty() => after,
            _ => return None,
        };
        // In a table, a full grid may be the solution.
        let is_sure = || {
            text.len() <= RECORD_LIMIT
                && (shape.is_fixed || has_blank(puzzle))
                && stowaway::is_ruled_out(text, start, shape)
        };
        (text.len() == 81 && shape.solution.is_none() || is_sure()).then_some(CleanLine {
            text,
            start,
            puzzle,
            after,
        })
    }

    /// Keeps the line's text and solution as far as `sink` wants them, or nothing if they are odd.
    #[inline(always)]
    fn keep_extras(&self, shape: &Shape, sink: &mut Sink) -> Option<()> {
        let stored = if sink.keep_solutions { self.solution(shape)? } else { None };
        if sink.keep_text {
            let solution = stored.map(|(start, _)| start..start + 81);
            let fields = GridFields { puzzle: self.start..self.start + 81, solution };
            sink.keep_line(str::from_utf8(self.text).ok()?, fields);
        }
        if let Some((_, text)) = stored {
            sink.batch.keep_solution(Ok(plain_values(text)));
        }
        Some(())
    }

    /// Where the stored solution starts and its text, or `Some(None)` if the line surely has none.
    #[inline(always)]
    fn solution(&self, shape: &Shape) -> Option<Option<(usize, &'a [u8; 81])>> {
        let Some(columns) = &shape.solution else {
            return (self.text.len() < 2 * 81).then_some(None);
        };
        let end = self.start + 81;
        let start = match columns.start.checked_sub(shape.puzzle.start) {
            Some(0) => return None,
            Some(later) => end + skip_fields(&self.text[end..], shape.separator, later)?,
            None => field_start(self.text, shape.separator, columns.start)?,
        };
        let (text, tail) = self.text[start..].split_first_chunk()?;
        let is_whole = tail.first().is_none_or(|&next| shape.separator.matches(next));
        (columns.len() == 1 && is_whole && is_plain(text)).then_some(Some((start, text)))
    }
}

#[inline(always)]
fn has_blank(text: &[u8; 81]) -> bool {
    text.iter().fold(false, |any, &byte| any | (byte <= b'0'))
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
