use std::ops::Range;

use super::batch::Spans;
use super::cells::{self, is_cell};
use super::text::count_fields;
use super::{Batch, Damage};
use crate::grid::Puzzle;

/// One puzzle of an input, or the damaged remains of one.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub(super) batch: &'a Batch,
    pub(super) index: usize,
    pub(super) puzzle: Result<&'a Puzzle, &'a Damage>,
}

impl<'a> Record<'a> {
    /// The line on which the record starts, from 1.
    #[inline]
    pub fn line(&self) -> u64 {
        self.batch.lines[self.index]
    }

    /// The puzzle, or why there is none.
    #[inline]
    pub fn puzzle(&self) -> Result<&'a Puzzle, &'a Damage> {
        self.puzzle
    }

    /// The record unchanged, without its last line end. Empty unless text is kept.
    #[inline]
    pub fn text(&self) -> &'a str {
        self.spans().map_or("", |spans| &self.batch.text[spans.text.clone()])
    }

    /// How many fields its text has fewer than the header.
    #[inline]
    pub fn missing_fields(&self) -> usize {
        match (self.batch.origin.width, self.batch.origin.separator) {
            (0, _) | (_, None | Some(' ')) => 0,
            (width, Some(separator)) => width.saturating_sub(count_fields(self.text(), separator)),
        }
    }

    /// The puzzle's field as typed, or 81 characters if it was spread out; of a damaged field,
    /// the start. Empty unless text is kept.
    #[inline]
    pub fn typed(&self) -> &'a str {
        self.spans().map_or("", |spans| &self.batch.text[spans.typed.clone()])
    }

    /// The solution stored with the puzzle, if there is one and solutions are kept.
    #[inline]
    pub fn stored_solution(&self) -> Option<Result<&'a Puzzle, &'a Damage>> {
        self.batch.solutions.get(self.index)?.as_ref().map(Result::as_ref)
    }

    /// Appends the record's text with other grids in the places of its own. A record that is not
    /// a line of fields becomes `puzzle` or `puzzle,solution`.
    pub fn with_grids(&self, puzzle: &Puzzle, solution: Option<&Puzzle>, out: &mut Vec<u8>) {
        let Some(fields) = self.spans().and_then(|spans| spans.fields.as_ref()) else {
            write_like(self.typed(), puzzle, out);
            if let Some(solution) = solution {
                out.push(b',');
                out.extend(solution.text());
            }
            return;
        };
        let mut grids = [Some((&fields.puzzle, puzzle)), fields.solution.as_ref().zip(solution)];
        grids.sort_by_key(|grid| grid.map(|(field, _)| field.start));
        splice(self.text(), grids.into_iter().flatten(), out);
    }

    #[inline]
    fn spans(&self) -> Option<&'a Spans> {
        self.batch.spans.get(self.index)
    }
}

fn splice<'a>(
    text: &str,
    grids: impl Iterator<Item = (&'a Range<usize>, &'a Puzzle)>,
    out: &mut Vec<u8>,
) {
    let mut done = 0;
    for (field, grid) in grids {
        out.extend(&text.as_bytes()[done..field.start.max(done)]);
        write_like(&text[field.clone()], grid, out);
        done = field.end;
    }
    out.extend(&text.as_bytes()[done..]);
}

/// Writes `grid` with the blank and the spacing of `model`.
fn write_like(model: &str, grid: &Puzzle, out: &mut Vec<u8>) {
    let blank = model.bytes().find(|&byte| crate::grid::value_of(byte) == Some(0)).unwrap_or(b'.');
    let text = grid.values().map(|value| if value == 0 { blank } else { b'0' + value });
    if model.len() == 81 && model.is_ascii() && !model.contains(',') || !cells::is_spread(model) {
        out.extend(text);
    } else if model.chars().filter(|&c| is_cell(c)).count() == 81 {
        let mut cells = text.into_iter();
        let replace = |byte| if is_cell(char::from(byte)) { cells.next() } else { Some(byte) };
        out.extend(model.bytes().filter_map(replace));
    } else {
        let separator = model.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b' ');
        out.extend(grid.values().iter().flat_map(|value| [separator, b'0' + value]).skip(1));
    }
}
