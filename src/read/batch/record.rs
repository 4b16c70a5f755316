//! One record of a batch.

use super::{Batch, Spans, TYPED_LIMIT};
use crate::grid::{Grid, GridRef, Puzzle};
use crate::read::cells;
use crate::read::damage::{self, Damage, is_cell};
use crate::read::layout::Layout;

/// One puzzle of an input, or the damaged remains of one.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    pub(in crate::read) batch: &'a Batch,
    pub(super) index: usize,
    pub(super) grid: Result<GridRef<'a>, &'a Damage>,
}

impl<'a> Record<'a> {
    /// The line on which the record starts, from 1. In an array or Parquet, its row.
    #[inline]
    pub fn line(&self) -> u64 {
        self.batch.lines_before + self.batch.lines[self.index]
    }

    /// The puzzle, or why there is none.
    #[inline]
    pub fn puzzle(&self) -> Result<&'a Puzzle, &'a Damage> {
        self.grid?.as_puzzle().ok_or(&Damage::NotClassic)
    }

    /// The puzzle of any size and variant, or why there is none.
    pub fn grid(&self) -> Result<Grid, &'a Damage> {
        self.grid.map(Grid::from)
    }

    #[inline(always)]
    pub(crate) fn view(&self) -> Result<GridRef<'a>, &'a Damage> {
        self.grid
    }

    /// As [`Record::stored_solution`], of any size.
    pub fn stored_grid(&self) -> Option<Result<Grid, &'a Damage>> {
        Some(self.solution_view()?.map(Grid::from))
    }

    #[inline(always)]
    pub(crate) fn solution_view(&self) -> Option<Result<GridRef<'a>, &'a Damage>> {
        let other =
            || Some(self.batch.grid_solutions.get(self.index)?.as_ref()?.as_ref().map(Grid::view));
        self.stored_solution().map(|it| it.map(GridRef::from)).or_else(other)
    }

    /// The solution stored with the puzzle, if there is one and solutions are kept.
    #[inline]
    pub fn stored_solution(&self) -> Option<Result<&'a Puzzle, &'a Damage>> {
        self.batch.solutions.get(self.index)?.as_ref().map(Result::as_ref)
    }

    /// The record unchanged, without its last line end, if text is kept and it has any.
    #[inline]
    pub fn text(&self) -> &'a str {
        self.spans().map_or("", |spans| &self.batch.text[spans.text.clone()])
    }

    /// Its place in its batch, from 0.
    #[inline]
    pub(crate) fn index(&self) -> usize {
        self.index
    }

    pub(crate) fn file(&self) -> &'a str {
        self.batch.file()
    }

    #[inline]
    pub(crate) fn layout(&self) -> &'a Layout {
        self.batch.layout()
    }

    /// Whether it is a line that should be JSON, and is not.
    #[inline]
    pub(crate) fn is_broken_json(&self) -> bool {
        self.grid == Err(&Damage::Json)
    }

    /// How many fields its text has fewer than the header.
    #[inline]
    pub(crate) fn missing_fields(&self) -> usize {
        self.spans().map_or(0, |spans| spans.missing_fields)
    }

    /// The puzzle as typed, if that was one word; of a damaged field, the start.
    #[inline]
    pub(crate) fn typed(&self) -> Option<&'a str> {
        let field = self.spans().map_or("", |spans| &self.batch.text[spans.puzzle.clone()]);
        match self.grid {
            Ok(grid) if grid.as_puzzle().is_none() => self.is_bare_grid(field).then_some(field),
            Ok(_) => cells::is_bare(field).then_some(field),
            Err(_) => {
                Some(&field[..field.char_indices().nth(TYPED_LIMIT).map_or(field.len(), |it| it.0)])
            }
        }
    }

    #[inline(never)]
    fn is_bare_grid(&self, field: &str) -> bool {
        match self.batch.options().notation {
            Some(notation) => notation.bare(field.as_bytes()).is_some(),
            None => cells::is_bare(field),
        }
    }

    /// Appends the record as plain text: unchanged if it was that, or else its puzzle alone.
    pub(crate) fn write_plain(&self, out: &mut Vec<u8>) {
        if self.batch.layout().kind.is_plain_text() {
            return self.write_text(out);
        }
        let is_word = |typed: &str| typed.chars().all(|c| c.is_ascii_alphanumeric() || is_cell(c));
        match (self.typed(), self.grid) {
            (None, Ok(puzzle)) => puzzle.write_text(out),
            (Some(typed), puzzle)
                if puzzle.is_ok() || is_word(typed) && damage::is_gridlike(typed) =>
            {
                out.extend(typed.as_bytes());
            }
            _ => out.extend(b"invalid"),
        }
    }

    #[inline]
    pub(in crate::read) fn spans(&self) -> Option<&'a Spans> {
        self.batch.spans.get(self.index)
    }
}
