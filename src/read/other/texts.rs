//! Grids in texts that come from no file.

use super::census::census_of_fields;
use crate::grid::{Grid, GridError, Shape, Symbols, Variant};
use crate::read::field::{answer_in, puzzle_in};
use crate::read::notation::{Accepted, GridOptions, GridReading, Notation};

/// How many texts show what all of them hold.
const SAMPLE: usize = 64;

/// Reads texts as it would the fields of one column.
#[derive(Clone, Copy, Debug)]
pub struct TextReader {
    notation: Option<Notation>,
    variant: Variant,
}

impl TextReader {
    /// For texts like these.
    pub fn new(
        texts: &[&str],
        shape: Option<Shape>,
        variant: Variant,
        symbols: Option<Symbols>,
    ) -> Result<TextReader, GridError> {
        let options = GridOptions { accepted: Accepted::All, shape, variant, symbols };
        let notation = census_of_fields(&texts[..texts.len().min(SAMPLE)], &options);
        notation.map(Notation::needs).transpose()?;
        Ok(TextReader { notation, variant })
    }

    /// The puzzle in `text`.
    pub fn puzzle(&self, text: &str) -> GridReading {
        let classic = || Ok(Grid::from(puzzle_in(text)?).with_variant(self.variant)?);
        self.notation.map_or_else(classic, |it| it.read(text, false))
    }

    /// The last full grid in `text`.
    pub fn answer(&self, text: &str) -> GridReading {
        let notation = self.notation.filter(|it| !it.has_pencilmarks);
        notation.map_or_else(|| Ok(answer_in(text)?.into()), |it| it.read(text, true))
    }
}
