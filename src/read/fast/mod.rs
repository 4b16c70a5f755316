//! The fast path: records that look just like one of the head's, but for their digits and their
//! other fields.
//!
//! It takes a record or declines it, and never explains. Whatever it takes, the general parsers
//! would read alike.

mod alphabet;
mod stencil;
mod vector;

use std::ops::Range;

use super::batch::{Batch, Spans};
use super::cells::{self, has_room_for_another};
use super::layout::{LayoutKind, Origin};
use super::lines::{RECORD_LIMIT, count_lines, line_end};
use crate::grid::{GridRef, Notation};
use crate::prefetch::prefetch;
pub use alphabet::Alphabet;
use stencil::{ROOM, Room, Stencil};

/// How many bytes ahead the text is asked for.
const AHEAD: usize = 2048;

/// An offset in some text, and the lines before it.
pub type Place = (usize, u64);

/// What may differ from one record to the next. All else must be as in the sample.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Puzzle,
    Solution,
    /// A field of delimited text.
    Field,
    /// A JSON value other than an object.
    Json,
    /// A number or a flag in either format, which is too short for a grid.
    Short,
    /// In a list, the rest of the line after the grids.
    Tail,
}

/// What a regular record looks like.
pub struct FastPath {
    steps: Vec<Step>,
    notation: Notation,
    alphabet: Alphabet,
    separator: u8,
    is_json: bool,
    /// How many lines a record has. One of several is a board, and needs an empty line under it.
    lines: u64,
    /// How many bytes of a board's text are the rule above its first row.
    top: usize,
    skips_empty_lines: bool,
    /// Whether a grid in one of the other fields would matter.
    minds_other_grids: bool,
    stores_solutions: bool,
}

enum Step {
    Byte(u8),
    Literal(Vec<u8>),
    Spaces,
    Field,
    Json,
    Short,
    Tail,
    /// With no stencil, the cells stand together.
    Puzzle(Option<Stencil>),
    Solution(Option<Stencil>),
}

impl FastPath {
    /// The path for records like `row`, whose `parts` are in order, and whose grids are `puzzle`
    /// and `solution`. `None` if these are not written plainly enough.
    pub fn new(
        origin: &Origin,
        row: &str,
        parts: &[(Range<usize>, Part)],
        (puzzle, solution): (GridRef, Option<GridRef>),
    ) -> Option<FastPath> {
        let Origin { notation, layout, options, .. } = origin;
        let (bytes, separator) = (row.as_bytes(), layout.separator.unwrap_or(b','));
        let (mut steps, mut done, mut blank) = (Vec::new(), 0, b'.');
        for (range, part) in parts {
            steps.extend(Step::literal(&bytes[done..range.start], separator));
            let text = &row[range.clone()];
            steps.push(match part {
                Part::Puzzle => {
                    blank = blank_of(text, *notation);
                    Step::Puzzle(Stencil::unless_bare(text, puzzle, layout.kind)?)
                }
                Part::Solution => {
                    Step::Solution(Stencil::unless_bare(text, solution?, layout.kind)?)
                }
                Part::Field => Step::Field,
                Part::Json => Step::Json,
                Part::Short => Step::Short,
                Part::Tail => Step::Tail,
            });
            done = range.end;
        }
        steps.extend(Step::literal(&bytes[done..], separator));
        let has_solution = parts.iter().any(|(_, part)| *part == Part::Solution);
        Some(FastPath {
            steps,
            notation: *notation,
            alphabet: Alphabet::new(*notation, blank),
            separator,
            is_json: layout.kind.is_json(),
            lines: 1 + count_lines(bytes),
            top: 0,
            skips_empty_lines: !options.answers,
            minds_other_grids: layout.kind == LayoutKind::List
                || options.stores_solutions() && !has_solution,
            stores_solutions: options.stores_solutions(),
        })
    }

    /// The same for boards whose first row starts so many bytes into their text.
    pub fn with_top(self, top: usize) -> FastPath {
        FastPath { top, ..self }
    }

    /// Adds the regular records from `place` on, and returns the place after them.
    pub fn take_rows(&self, bytes: &[u8], place: Place, batch: &mut Batch) -> Place {
        match self.notation.length() {
            81 => self.take_rows_of::<81>(bytes, place, batch),
            36 => self.take_rows_of::<36>(bytes, place, batch),
            _ => self.take_rows_of::<0>(bytes, place, batch),
        }
    }

    /// Given the number of `CELLS`, the compiler knows the size and the digits; 0 is any size.
    #[inline(never)]
    fn take_rows_of<const CELLS: usize>(
        &self,
        bytes: &[u8],
        mut place: Place,
        batch: &mut Batch,
    ) -> Place {
        let mut gathered = [[0; ROOM]; 2];
        let is_bare =
            matches!(self.steps[..], [Step::Puzzle(None)] | [Step::Puzzle(None), Step::Tail]);
        loop {
            // Most files have nothing but puzzles.
            if is_bare {
                place = self.take_bare_lines::<CELLS>(bytes, place, batch);
            }
            let (mut start, mut lines) = place;
            while self.skips_empty_lines
                && let ending @ 1.. = line_end(&bytes[start..])
            {
                (start, lines) = (start + ending, lines + 1);
            }
            match self.take_row::<CELLS>(bytes, start, lines, &mut gathered, batch) {
                Some(next) => place = (next, lines + self.lines),
                None => return place,
            }
        }
    }

    /// As [`FastPath::take_rows`], for lines that are a puzzle alone and all end alike.
    #[inline(always)]
    fn take_bare_lines<const CELLS: usize>(
        &self,
        bytes: &[u8],
        (start, lines): Place,
        batch: &mut Batch,
    ) -> Place {
        let (length, alphabet) = (self.length::<CELLS>(), self.alphabet.known::<CELLS>());
        let stride = length + line_end(bytes.get(start + length..).unwrap_or_default());
        let (puzzles, mut count) = (batch.puzzles_mut(), 0);
        for row in bytes[start..].chunks_exact(stride) {
            prefetch(row, AHEAD);
            let (cells, ending) = row.split_at(length);
            if !matches!(ending, b"\n" | b"\r\n") || !alphabet.push(cells, puzzles) {
                break;
            }
            count += 1;
        }
        let text = |index| start + index * stride..start + index * stride + length;
        batch.push_places(lines + 1..lines + 1 + count as u64, text);
        (start + count * stride, lines + count as u64)
    }

    /// Adds the record at `start`, which has so many `lines` before it. Returns the start of the next.
    #[inline(always)]
    fn take_row<const CELLS: usize>(
        &self,
        bytes: &[u8],
        start: usize,
        lines: u64,
        [puzzle_room, solution_room]: &mut [Room; 2],
        batch: &mut Batch,
    ) -> Option<usize> {
        prefetch(bytes, start + AHEAD);
        let (length, alphabet) = (self.length::<CELLS>(), self.alphabet.known::<CELLS>());
        let cells = if CELLS > 0 { CELLS } else { self.notation.cells() };
        let (mut at, mut spans) = (start, Spans::default());
        let (mut puzzle_stencil, mut solution_stencil) = (&None, None);
        for step in &self.steps {
            let rest = bytes.get(at..)?;
            at += match step {
                Step::Byte(byte) => (rest.first() == Some(byte)).then_some(1)?,
                Step::Literal(text) => rest.starts_with(text).then_some(text.len())?,
                Step::Spaces => {
                    rest.iter().position(|&byte| byte != b' ').filter(|&count| count > 0)?
                }
                Step::Field => field_length(rest, self.separator)?,
                Step::Json => json_length(rest)?,
                Step::Short => short_length(rest, self.is_json, self.separator)?,
                Step::Tail if rest.first() == Some(&self.separator) => first_of(rest, b'"')?,
                Step::Tail => 0,
                Step::Puzzle(stencil) => {
                    spans.puzzle = at..at + stencil.as_ref().map_or(length, Stencil::len);
                    puzzle_stencil = stencil;
                    spans.puzzle.len()
                }
                Step::Solution(stencil) => {
                    spans.solution = at..at + stencil.as_ref().map_or(cells, Stencil::len);
                    solution_stencil = Some(stencil);
                    spans.solution.len()
                }
            };
        }
        let (row, next) = (bytes.get(start..at)?, at + line_end(&bytes[at..]));
        // A comment or a byte order mark may start like a field.
        if next == at
            || row.len() > RECORD_LIMIT
            || self.lines == 1 && matches!(row[0], b'#' | b'/' | b' ' | 0xef)
        {
            return None;
        }
        let others = row.len() - spans.puzzle.len() - spans.solution.len();
        let grids = 1 + usize::from(solution_stencil.is_some());
        if self.minds_other_grids
            && others >= length
            && has_room_for_another(row, grids, self.notation)
        {
            return None;
        }
        let puzzle =
            cells_in(&bytes[spans.puzzle.start..], puzzle_stencil, puzzle_room)?.get(..length)?;
        let solution = match solution_stencil {
            Some(stencil) => Some(
                cells_in(&bytes[spans.solution.start..], stencil, solution_room)?.get(..cells)?,
            ),
            None => None,
        };
        let is_whole_board = || line_end(&bytes[next..]) > 0 && !alphabet.may_have_labels(puzzle);
        let is_regular = solution.is_none_or(|cells| alphabet.is_full(cells))
            && (self.lines == 1 || is_whole_board());
        if !is_regular || !alphabet.push(puzzle, batch.puzzles_mut()) {
            return None;
        }
        spans.puzzle.start += self.top;
        let line = lines + 1 + if self.top > 0 { count_lines(&row[..self.top]) } else { 0 };
        batch.push_place(line, Spans { text: start..at, ..spans });
        if let Some(cells) = solution.filter(|_| self.stores_solutions) {
            batch.store_with(|solutions| alphabet.push_clues(cells, solutions));
        }
        Some(next)
    }

    #[inline(always)]
    fn length<const CELLS: usize>(&self) -> usize {
        if CELLS > 0 { CELLS } else { self.notation.length() }
    }
}

impl Step {
    fn literal(text: &[u8], separator: u8) -> Option<Step> {
        match text {
            [] => None,
            _ if separator == b' ' && text.iter().all(|&byte| byte == b' ') => Some(Step::Spaces),
            [byte] => Some(Step::Byte(*byte)),
            _ => Some(Step::Literal(text.to_vec())),
        }
    }
}

/// The character that the puzzle in `text` has for a blank. `0` is one in any case.
fn blank_of(text: &str, notation: Notation) -> u8 {
    let is_bare = text.len() == notation.length();
    let is_blank = |&byte: &u8| {
        byte != b'0' && (is_bare || byte != b'-') && cells::value_of(byte, notation) == Some(0)
    };
    let usual = if text.starts_with('[') && notation.side() <= 9 { b'0' } else { b'.' };
    text.bytes().find(is_blank).unwrap_or(usual)
}

/// The characters of the cells of the grid that `bytes` start with, and perhaps more. Those that are
/// set apart are gathered in `room`.
#[inline(always)]
fn cells_in<'a>(
    bytes: &'a [u8],
    stencil: &Option<Stencil>,
    room: &'a mut Room,
) -> Option<&'a [u8]> {
    match stencil {
        None => Some(bytes),
        Some(stencil) => stencil.gather(bytes, room),
    }
}

/// The length of a field that has no line end in it.
#[inline(always)]
fn field_length(rest: &[u8], separator: u8) -> Option<usize> {
    let mut at = 0;
    while rest.get(at) == Some(&b'"') {
        at += 1 + first_of(&rest[at + 1..], b'"')?;
        at += (rest[at] == b'"').then_some(1)?;
    }
    if at > 0 { Some(at) } else { first_of(rest, separator) }
}

#[inline(always)]
fn short_length(rest: &[u8], is_json: bool, separator: u8) -> Option<usize> {
    /// The cells of the smallest grid.
    const FEWEST_CELLS: usize = 16;
    let length = if is_json { json_length(rest) } else { field_length(rest, separator) };
    length.filter(|&length| length < FEWEST_CELLS)
}

/// The length of a JSON value that is no object, and has no line end in it.
#[inline(always)]
fn json_length(rest: &[u8]) -> Option<usize> {
    // Ids and counts are the commonest, and need no parser.
    let digits = rest.iter().take(18).take_while(|byte| byte.is_ascii_digit()).count();
    if digits > 0 && rest[0] != b'0' && matches!(rest.get(digits), Some(b',' | b'}')) {
        return Some(digits);
    }
    let mut parser = jiter::Jiter::new(rest).with_allow_inf_nan();
    let first = *rest.first().filter(|&&first| first != b'{' && !first.is_ascii_whitespace())?;
    let length = parser.next_skip().ok().map(|()| parser.current_index())?;
    (first != b'[' || memchr::memchr2(b'\n', b'\r', &rest[..length]).is_none()).then_some(length)
}

/// The first `byte` or line end. Most fields are too short to be worth a call.
#[inline(always)]
fn first_of(bytes: &[u8], byte: u8) -> Option<usize> {
    const ONES: u128 = u128::MAX / 255;
    let near = bytes.first_chunk().map(|chunk| {
        // A byte that equals the sought one turns to zero, and only a zero borrows.
        let zeros = |sought: u8| {
            let rest = u128::from_le_bytes(*chunk) ^ (ONES * u128::from(sought));
            rest.wrapping_sub(ONES) & !rest & (ONES << 7)
        };
        (zeros(byte) | zeros(b'\n') | zeros(b'\r')).trailing_zeros() as usize / 8
    });
    near.filter(|&at| at < 16).or_else(|| memchr::memchr3(byte, b'\n', b'\r', bytes))
}
