//! The fast path: rows that have their grids where the layout says, written plainly.
//!
//! It steps over a grid in one go, and stops at the first row about which there is any doubt.

use std::ops::Range;

use crate::grid::Puzzle;
use crate::prefetch::prefetch;
use crate::read::batch::{Batch, Found, Spans};
use crate::read::cells::{self, grid_with_blank};
use crate::read::layout::{Column, Layout, LayoutKind};
use crate::read::lines::{RECORD_LIMIT, line_end};

/// How many bytes ahead the text is asked for.
const AHEAD: usize = 2048;

/// What a regular row looks like.
pub(super) struct Shape {
    /// Empty if no row is regular.
    slots: Vec<Slot>,
    separator: u8,
    blank: u8,
    /// In a list, what follows the last grid may be anything too short to be another.
    has_free_tail: bool,
    /// Whether boards of nine bare rows, each with an empty line under it, are regular.
    has_boards: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Other,
    Puzzle { is_spread: bool },
    Solution { is_spread: bool },
}

impl Shape {
    pub fn of(layout: &Layout) -> Shape {
        // After values that are set apart, one more would be a cell too many.
        let is_whole =
            |column: &Option<Column>| column.as_ref().is_none_or(|it| it.fields.len() == 1);
        let has_free_tail = layout.kind == LayoutKind::List
            && is_whole(&layout.puzzle)
            && is_whole(&layout.solution);
        let (separator, blank) = (layout.separator.unwrap_or(b','), layout.blank);
        Shape {
            slots: slots(layout, has_free_tail).unwrap_or_default(),
            separator,
            blank,
            has_free_tail,
            has_boards: layout.kind == LayoutKind::FreeText && !layout.has_spacer_rows,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.slots.is_empty() && !self.has_boards
    }

    /// Adds the regular rows from a `place`: an offset, and the lines before it. Returns the place
    /// after them.
    pub fn take_rows(
        &self,
        bytes: &[u8],
        (mut at, mut line): (usize, u64),
        batch: &mut Batch,
    ) -> (usize, u64) {
        if self.has_boards {
            return take_boards(bytes, (at, line), batch);
        } else if self.is_empty() {
            return (at, line);
        }
        let mut gathered = [[0; 81]; 2];
        let is_bare = self.slots == [Slot::Puzzle { is_spread: false }];
        loop {
            // Most files have nothing but puzzles.
            if is_bare {
                (at, line) = self.take_bare_lines(bytes, (at, line), batch);
            }
            let Some(next) = self.take_row(bytes, at, line + 1, &mut gathered, batch) else {
                return (at, line);
            };
            (at, line) = (next, line + 1);
        }
    }

    /// As [`Shape::take_rows`], for lines that are a puzzle alone and all end alike.
    #[inline(never)]
    fn take_bare_lines(
        &self,
        bytes: &[u8],
        (at, line): (usize, u64),
        batch: &mut Batch,
    ) -> (usize, u64) {
        let length = 81 + line_end(bytes.get(at + 81..).unwrap_or_default());
        let puzzles = bytes[at..].chunks_exact(length).map_while(
            #[inline(always)]
            |row| {
                prefetch(row, AHEAD);
                let (cells, end) = row.split_first_chunk()?;
                (matches!(end, b"\n" | b"\r\n") && self.is_puzzle(cells)).then_some(cells)
            },
        );
        let count = batch.push_lines(puzzles, line + 1, at, length);
        (at + count * length, line + count as u64)
    }

    #[inline(always)]
    fn take_row(
        &self,
        bytes: &[u8],
        start: usize,
        line: u64,
        gathered: &mut [[u8; 81]; 2],
        batch: &mut Batch,
    ) -> Option<usize> {
        let (mut at, mut spans) = (start, Spans::default());
        prefetch(bytes, start + AHEAD);
        if matches!(bytes.get(at)?, b'#' | b'/' | b' ') {
            return None;
        }
        for (index, &slot) in self.slots.iter().enumerate() {
            if index > 0 {
                at = self.after_separator(bytes, at)?;
            }
            match slot {
                Slot::Other => at = self.after_other(bytes, at)?,
                Slot::Puzzle { is_spread } => {
                    (spans.puzzle, at) = self.grid_field(bytes, at, is_spread, &mut gathered[0])?;
                }
                Slot::Solution { is_spread } => {
                    (spans.solution, at) =
                        self.grid_field(bytes, at, is_spread, &mut gathered[1])?;
                }
            }
        }
        if self.has_free_tail && line_end(&bytes[at..]) == 0 {
            at = self.after_tail(bytes, at)?;
        }
        let ending =
            Some(line_end(&bytes[at..])).filter(|&it| it > 0 && at - start <= RECORD_LIMIT)?;
        let puzzle = cells_in(bytes, &spans.puzzle, &gathered[0])?;
        let solution = cells_in(bytes, &spans.solution, &gathered[1]);
        if !self.is_puzzle(puzzle) {
            return None;
        } else if let Some(cells) = solution
            && !cells::all(cells, |byte| byte.wrapping_sub(b'1') < 9)
        {
            return None;
        }
        batch.push_cells(line, puzzle, solution, Spans { text: start..at, ..spans });
        Some(at + ending)
    }

    /// Dashes alone are a rule.
    #[inline(always)]
    fn is_puzzle(&self, cells: &[u8; 81]) -> bool {
        cells::are_cells(cells, self.blank)
            && (self.blank != b'-' || !cells::all(cells, |it| it == b'-'))
    }

    /// Where the cells of the field at `at` would lie, and its end. Those that are set apart are
    /// `gathered`.
    #[inline(always)]
    fn grid_field(
        &self,
        bytes: &[u8],
        at: usize,
        is_spread: bool,
        gathered: &mut [u8; 81],
    ) -> Option<(Range<usize>, usize)> {
        if is_spread {
            *gathered = cells::unspread(bytes[at..].first_chunk()?, self.separator)?;
            return Some((at..at + 161, at + 161));
        }
        let quotes = usize::from(*bytes.get(at)? == b'"');
        let end = at + quotes + 81;
        let is_closed = *bytes.get(end)? == b'"' || quotes == 0;
        is_closed.then_some((at + quotes..end, end + quotes))
    }

    #[inline(always)]
    fn after_separator(&self, bytes: &[u8], mut at: usize) -> Option<usize> {
        bytes.get(at).filter(|&&byte| byte == self.separator)?;
        while self.separator == b' ' && bytes.get(at + 1) == Some(&b' ') {
            at += 1;
        }
        Some(at + 1)
    }

    /// The end of a field that has no line end in it.
    #[inline(always)]
    fn after_other(&self, bytes: &[u8], mut at: usize) -> Option<usize> {
        if bytes.get(at) != Some(&b'"') {
            let length = first_of(&bytes[at..], self.separator)?;
            return (length < 40 || !self.has_free_tail).then_some(at + length);
        }
        while bytes.get(at) == Some(&b'"') {
            at += 1 + first_of(&bytes[at + 1..], b'"')?;
            at += Some(1).filter(|_| bytes[at] == b'"')?;
        }
        Some(at)
    }

    #[inline(always)]
    fn after_tail(&self, bytes: &[u8], at: usize) -> Option<usize> {
        bytes.get(at).filter(|&&byte| byte == self.separator)?;
        first_of(&bytes[at..], b'"').filter(|&length| length < 81).map(|length| at + length)
    }
}

/// As [`Shape::take_rows`], for boards. It stops before the empty line under the last.
fn take_boards(bytes: &[u8], (mut at, mut line): (usize, u64), batch: &mut Batch) -> (usize, u64) {
    loop {
        let gap = line_end(&bytes[at..]);
        let (start, above) = (at + gap, line + u64::from(gap > 0));
        let Some((puzzle, ending)) = bare_board(&bytes[start..]) else { return (at, line) };
        (at, line) = (start + 9 * (9 + ending), above + 9);
        let text = start..at - ending;
        let spans = Spans { puzzle: text.clone(), text, ..Spans::default() };
        batch.push(Found { spans, ..Found::new(above + 1, Ok(puzzle)) });
    }
}

/// Nine rows of digits and dots above an empty line, and the length of their line end.
#[inline(always)]
fn bare_board(bytes: &[u8]) -> Option<(Puzzle, usize)> {
    let (cells, ending) = match bytes.get(9)? {
        b'\n' => (rows_ending_in(bytes, *b"\n")?, 1),
        _ => (rows_ending_in(bytes, *b"\r\n")?, 2),
    };
    // That row would be the labels of the columns.
    let has_labels = cells.as_chunks::<9>().0.iter().any(|row| row[1..] == *b"12345678");
    grid_with_blank(&cells, b'.').filter(|_| !has_labels).map(|puzzle| (puzzle, ending))
}

#[inline(always)]
fn rows_ending_in<const N: usize>(bytes: &[u8], ending: [u8; N]) -> Option<[u8; 81]> {
    let (bytes, mut cells) = (bytes.get(..9 * (9 + N) + N)?, [0; 81]);
    let mut fits = bytes.ends_with(&ending);
    for (row, line) in cells.chunks_exact_mut(9).zip(bytes.chunks_exact(9 + N)) {
        row.copy_from_slice(&line[..9]);
        fits &= line[9..] == ending;
    }
    fits.then_some(cells)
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

/// The cells in a `span`, unless it is empty.
#[inline(always)]
fn cells_in<'a>(
    bytes: &'a [u8],
    span: &Range<usize>,
    gathered: &'a [u8; 81],
) -> Option<&'a [u8; 81]> {
    if span.len() > 81 { Some(gathered) } else { bytes[span.clone()].first_chunk() }
}

fn slots(layout: &Layout, has_free_tail: bool) -> Option<Vec<Slot>> {
    let (puzzle, solution) =
        (&layout.puzzle.as_ref()?.fields, layout.solution.as_ref().map(|it| &it.fields));
    let end =
        if has_free_tail { puzzle.end.max(solution.map_or(0, |it| it.end)) } else { layout.width };
    let slot = |at: usize| match solution.filter(|fields| fields.contains(&at)) {
        _ if puzzle.contains(&at) => {
            (at == puzzle.start).then_some(Slot::Puzzle { is_spread: puzzle.len() > 1 })
        }
        Some(fields) => {
            (at == fields.start).then_some(Slot::Solution { is_spread: fields.len() > 1 })
        }
        None => Some(Slot::Other),
    };
    let are_plain =
        [puzzle].into_iter().chain(solution).all(|fields| matches!(fields.len(), 1 | 81));
    are_plain.then(|| (0..end).filter_map(slot).collect())
}
