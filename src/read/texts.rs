//! Reads grids from strings that a caller passes in, rather than from a file.

use super::cells::Reading;
use super::columns::SAMPLE_ROWS;
use super::damage::Damage;
use super::decode::{Role, Value, decode_text};
use super::options::{Accepted, GridOptions, ReadOptions};
use super::vote::vote_on_values;
use crate::grid::{GridError, Notation, Puzzle, Rules, Shape, Symbols, Variant};

/// Reads the puzzle in `text`: 81 cells or nine rows, alone or among other words.
pub fn puzzle_in(text: &str) -> Result<Puzzle, Damage> {
    classic_in(text, Role::Puzzle)
}

/// Reads the answer in `text`, which is its last full grid.
pub fn answer_in(text: &str) -> Result<Puzzle, Damage> {
    classic_in(text, Role::Answer)
}

fn classic_in(text: &str, role: Role) -> Result<Puzzle, Damage> {
    decode_text(text, Notation::CLASSIC, role)?
        .view()
        .as_puzzle()
        .copied()
        .ok_or(Damage::NotClassic)
}

/// Reads strings as if they were the fields of one column, so that all share one notation.
#[derive(Clone, Copy, Debug)]
pub struct TextReader {
    notation: Notation,
}

impl TextReader {
    /// Makes a reader for the notation that most of the first `texts` are written in.
    pub fn new(
        texts: &[&str],
        shape: Option<Shape>,
        variant: Variant,
        symbols: Option<Symbols>,
    ) -> Result<TextReader, GridError> {
        let grids = GridOptions { accepted: Accepted::All, shape, variant, symbols };
        let values =
            Vec::from_iter(texts.iter().take(SAMPLE_ROWS).map(|&text| Value::Text(text.into())));
        let notation = vote_on_values(&ReadOptions { grids, ..ReadOptions::default() }, &values);
        Rules::new(notation.shape(), variant).map(|_| TextReader { notation })
    }

    /// The puzzle in `text`.
    pub fn puzzle(&self, text: &str) -> Reading {
        decode_text(text, self.notation, Role::Puzzle)
    }

    /// The last full grid in `text`.
    pub fn answer(&self, text: &str) -> Reading {
        decode_text(text, self.notation.of_solutions(), Role::Answer)
    }
}
