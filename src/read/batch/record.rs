//! One record of a batch.

use super::{Batch, Spans};
use crate::grid::{Grid, GridRef, Notation, Puzzle};
use crate::read::damage::Damage;
use crate::read::layout::Layout;

/// The most characters of a damaged field that [`Record::typed`] returns.
const TYPED_LIMIT: usize = 120;

/// One puzzle of an input, or the damaged remains of one.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    pub(super) batch: &'a Batch,
    pub(super) index: usize,
    /// The index of the record's puzzle among the batch's readable ones, or why it has none.
    pub(super) place: Result<usize, &'a Damage>,
}

impl<'a> Record<'a> {
    /// The line on which the record starts, from 1. In an array or a Parquet file, it is the row.
    #[inline]
    pub fn line(&self) -> u64 {
        self.batch.lines_before + self.batch.lines[self.index]
    }

    /// The puzzle, or why there is none.
    #[inline]
    pub fn puzzle(&self) -> Result<&'a Puzzle, &'a Damage> {
        self.view()?.as_puzzle().ok_or(&Damage::NotClassic)
    }

    /// The puzzle of any size and variant, or why there is none.
    pub fn grid(&self) -> Result<Grid, &'a Damage> {
        self.view().map(Grid::from)
    }

    /// The solution stored with the puzzle, if there is one and solutions are kept.
    #[inline]
    pub fn stored_solution(&self) -> Option<Result<&'a Puzzle, &'a Damage>> {
        self.solution_view()?.map(GridRef::as_puzzle).transpose()
    }

    /// Like [`Record::stored_solution`], but for a grid of any size.
    pub fn stored_grid(&self) -> Option<Result<Grid, &'a Damage>> {
        Some(self.solution_view()?.map(Grid::from))
    }

    /// The record's text without its last line end. It is empty if text is not kept or the format
    /// has none. A byte that is not UTF-8 shows as U+007F; [`Record::bytes`] has it unchanged.
    #[inline]
    pub fn text(&self) -> &'a str {
        self.spans().map_or("", |spans| &self.batch.text[spans.text.clone()])
    }

    /// The bytes of [`Record::text`], exactly as they were read.
    #[inline]
    pub fn bytes(&self) -> &'a [u8] {
        self.spans().map_or(&[], |spans| &self.source().1[spans.text.clone()])
    }

    /// As [`Record::grid`], without a copy.
    #[inline(always)]
    pub(crate) fn view(&self) -> Result<GridRef<'a>, &'a Damage> {
        Ok(self.batch.readable().get(self.place?))
    }

    /// As [`Record::stored_grid`], without a copy.
    #[inline(always)]
    pub(crate) fn solution_view(&self) -> Option<Result<GridRef<'a>, &'a Damage>> {
        let stored = self.batch.stored.get(self.index)?.as_ref()?;
        Some(stored.as_ref().map(|&index| self.batch.solutions.all().get(index)))
    }

    /// The record's index in its batch, from 0.
    #[inline]
    pub(crate) fn index(&self) -> usize {
        self.index
    }

    /// Whether this is the first record of its input.
    pub(crate) fn is_first(&self) -> bool {
        self.batch.records_before == 0 && self.index == 0
    }

    pub(crate) fn file(&self) -> &'a str {
        self.batch.file()
    }

    #[inline]
    pub(crate) fn layout(&self) -> &'a Layout {
        self.batch.layout()
    }

    pub(crate) fn notation(&self) -> Notation {
        self.batch.notation()
    }

    /// Whether the record is a line of JSON Lines that is not valid JSON.
    #[inline]
    pub(crate) fn is_broken_json(&self) -> bool {
        self.place == Err(&Damage::Json)
    }

    /// Returns the puzzle as the input has it, if it is written there as one word. For a damaged
    /// record, returns the start of the puzzle's field.
    #[inline]
    pub(crate) fn typed(&self) -> Option<&'a str> {
        let field = self.spans().map_or("", |spans| &self.batch.text[spans.puzzle.clone()]);
        match self.place {
            // Any other way to write a readable grid takes more characters, or has separators.
            Ok(_) => {
                let is_plain =
                    |byte: u8| (b'*'..=b'z').contains(&byte) & !matches!(byte, b',' | b';');
                let is_word = || field.bytes().fold(true, |all, byte| all & is_plain(byte));
                (field.len() == self.batch.notation().length() && is_word()).then_some(field)
            }
            Err(_) => {
                let end = field.char_indices().nth(TYPED_LIMIT).map_or(field.len(), |(at, _)| at);
                Some(&field[..end])
            }
        }
    }

    /// Returns where the record's parts lie in [`Record::source`], if text is kept.
    #[inline]
    pub(crate) fn spans(&self) -> Option<&'a Spans> {
        self.batch.spans.get(self.index)
    }

    /// Returns the text of the whole batch and its original bytes. Both have the same offsets.
    #[inline]
    pub(crate) fn source(&self) -> (&'a str, &'a [u8]) {
        let Batch { text, bytes, .. } = self.batch;
        (text, bytes.as_deref().unwrap_or(text.as_bytes()))
    }
}
