//! The fast path, which reads records that look just like a sample record from the head, apart from
//! their digits and the values of their other fields.
//!
//! It either takes a record or declines it, and never reports damage. The general parsers would
//! give the same result for every record that it takes.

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
use stencil::{CELL_BUFFER_SIZE, CellBuffer, Stencil};

/// How many bytes ahead the text is prefetched.
const PREFETCH_DISTANCE: usize = 2048;

/// An offset in some text, and the number of lines before it.
pub type Place = (usize, u64);

/// A part that may differ from one record to the next. All else must be as in the sample.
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
    /// How many lines a record has. A record of several lines is a board, and must be followed by
    /// an empty line.
    lines: u64,
    /// How many bytes of a board's text are the rule above its first row.
    top: usize,
    skips_empty_lines: bool,
    /// Whether to decline a record whose other fields could hold another grid.
    declines_other_grids: bool,
    stores_solutions: bool,
}

/// One step in matching a record from left to right: fixed text, or a [`Part`].
enum Step {
    Byte(u8),
    Literal(Vec<u8>),
    Spaces,
    Field,
    Json,
    Short,
    Tail,
    /// A grid. It has no stencil if its cells are adjacent.
    Puzzle(Option<Stencil>),
    Solution(Option<Stencil>),
}

impl FastPath {
    /// Builds the fast path for records like the sample `row`, given its `parts` from left to right
    /// and the grids that the general parser read from it. Returns `None` if those grids are not
    /// written plainly enough.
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
            declines_other_grids: layout.kind == LayoutKind::List
                || options.stores_solutions() && !has_solution,
            stores_solutions: options.stores_solutions(),
        })
    }

    /// Sets how many bytes of each board's text come before its first row.
    pub fn with_top(self, top: usize) -> FastPath {
        FastPath { top, ..self }
    }

    /// Adds records from `place` on until one is declined, and returns the place after the last
    /// that was added.
    pub fn take_rows(&self, bytes: &[u8], place: Place, batch: &mut Batch) -> Place {
        match self.notation.length() {
            81 => self.take_rows_of::<81>(bytes, place, batch),
            36 => self.take_rows_of::<36>(bytes, place, batch),
            _ => self.take_rows_of::<0>(bytes, place, batch),
        }
    }

    /// As [`FastPath::take_rows`], compiled for grids of `CELLS` cells so that their size and
    /// digits are constants. A `CELLS` of 0 handles any size.
    #[inline(never)]
    fn take_rows_of<const CELLS: usize>(
        &self,
        bytes: &[u8],
        mut place: Place,
        batch: &mut Batch,
    ) -> Place {
        let mut gathered = [[0; CELL_BUFFER_SIZE]; 2];
        let is_bare =
            matches!(self.steps[..], [Step::Puzzle(None)] | [Step::Puzzle(None), Step::Tail]);
        loop {
            // Most files have nothing but puzzles.
            if is_bare {
                place = self.take_bare_lines::<CELLS>(bytes, place, batch);
            }
            let (mut start, mut lines) = place;
            while self.skips_empty_lines
                && let end_length @ 1.. = line_end(&bytes[start..])
            {
                (start, lines) = (start + end_length, lines + 1);
            }
            match self.take_row::<CELLS>(bytes, start, lines, &mut gathered, batch) {
                Some(next) => place = (next, lines + self.lines),
                None => return place,
            }
        }
    }

    /// As [`FastPath::take_rows`], for lines that hold only a puzzle and have the same line end.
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
            prefetch(row, PREFETCH_DISTANCE);
            let (cells, terminator) = row.split_at(length);
            if !matches!(terminator, b"\n" | b"\r\n") || !alphabet.push(cells, puzzles) {
                break;
            }
            count += 1;
        }
        let text = |index| start + index * stride..start + index * stride + length;
        batch.push_places(lines + 1..lines + 1 + count as u64, text);
        (start + count * stride, lines + count as u64)
    }

    /// Adds the record at offset `start`, which `lines` lines precede. Returns the offset of the
    /// next line, or `None` to decline the record.
    #[inline(always)]
    fn take_row<const CELLS: usize>(
        &self,
        bytes: &[u8],
        start: usize,
        lines: u64,
        [puzzle_buffer, solution_buffer]: &mut [CellBuffer; 2],
        batch: &mut Batch,
    ) -> Option<usize> {
        prefetch(bytes, start + PREFETCH_DISTANCE);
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
        // A comment or a byte order mark at the start of a line would have matched as a field.
        if next == at
            || row.len() > RECORD_LIMIT
            || self.lines == 1 && matches!(row[0], b'#' | b'/' | b' ' | 0xef)
        {
            return None;
        }
        let others = row.len() - spans.puzzle.len() - spans.solution.len();
        let grids = 1 + usize::from(solution_stencil.is_some());
        if self.declines_other_grids
            && others >= length
            && has_room_for_another(row, grids, self.notation)
        {
            return None;
        }
        let puzzle =
            cells_in(&bytes[spans.puzzle.start..], puzzle_stencil, puzzle_buffer)?.get(..length)?;
        let solution = match solution_stencil {
            Some(stencil) => Some(
                cells_in(&bytes[spans.solution.start..], stencil, solution_buffer)?.get(..cells)?,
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

/// Returns the character that the puzzle in `text` uses for a blank, apart from `0`, which is
/// always accepted.
fn blank_of(text: &str, notation: Notation) -> u8 {
    let is_bare = text.len() == notation.length();
    let is_blank = |&byte: &u8| {
        byte != b'0' && (is_bare || byte != b'-') && cells::value_of(byte, notation) == Some(0)
    };
    let usual = if text.starts_with('[') && notation.side() <= 9 { b'0' } else { b'.' };
    text.bytes().find(is_blank).unwrap_or(usual)
}

/// Returns a slice that starts with the cells of the grid at the start of `bytes`, and may be
/// longer. If the grid has a stencil, its cells are first copied into `buffer`.
#[inline(always)]
fn cells_in<'a>(
    bytes: &'a [u8],
    stencil: &Option<Stencil>,
    buffer: &'a mut CellBuffer,
) -> Option<&'a [u8]> {
    match stencil {
        None => Some(bytes),
        Some(stencil) => stencil.gather(bytes, buffer),
    }
}

/// Returns the length of the delimited field, quoted or not, at the start of `rest`. Returns `None`
/// if it has a line end inside its quotes.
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

/// Returns the offset of the first `byte` or line end. The first 16 bytes are searched inline,
/// since most fields are too short to be worth a call to `memchr`.
#[inline(always)]
fn first_of(bytes: &[u8], byte: u8) -> Option<usize> {
    const ONES: u128 = u128::MAX / 255;
    let near = bytes.first_chunk().map(|chunk| {
        // XOR turns each byte that equals `sought` into zero. Subtracting 1 from every byte then
        // borrows at the first zero, which sets its top bit.
        let zeros = |sought: u8| {
            let rest = u128::from_le_bytes(*chunk) ^ (ONES * u128::from(sought));
            rest.wrapping_sub(ONES) & !rest & (ONES << 7)
        };
        (zeros(byte) | zeros(b'\n') | zeros(b'\r')).trailing_zeros() as usize / 8
    });
    near.filter(|&at| at < 16).or_else(|| memchr::memchr3(byte, b'\n', b'\r', bytes))
}
