//! Converts the characters of a grid to its values, 16 at a time.

use fearless_simd::mask8x16;
use fearless_simd::prelude::*;

use super::vector::{Baseline, Vector, splat, vector_at, vector_starts};
use crate::grid::{Grids, Notation, Symbols};
use crate::read::cells::bare_grid;

/// The usual characters of one notation: numerals, capitals, and one kind of blank.
#[derive(Clone, Copy)]
pub struct Alphabet {
    notation: Notation,
    /// The characters from `0` up.
    numerals: Span,
    /// The characters from `A` up, which only large grids use.
    capitals: Span,
    blank: u8,
}

/// Consecutive characters, with consecutive values.
#[derive(Clone, Copy)]
struct Span {
    first: u8,
    count: u8,
    first_value: u8,
}

impl Alphabet {
    #[inline(always)]
    pub const fn new(notation: Notation, blank: u8) -> Alphabet {
        let side = notation.side() as u8;
        let ((numerals, zero), (capitals, a)) = match notation.symbols {
            Symbols::FromOne if side <= 9 => ((side + 1, 0), (0, 0)),
            Symbols::FromOne => ((10, 0), (side - 9, 10)),
            Symbols::FromZero => ((10, 1), (6, 11)),
            Symbols::Letters => ((1, 0), (16, 1)),
        };
        let numerals = Span { first: b'0', count: numerals, first_value: zero };
        Alphabet {
            notation,
            numerals,
            capitals: Span { first: b'A', count: capitals, first_value: a },
            blank,
        }
    }

    /// Returns this alphabet with its ranges as compile-time constants for grids of `CELLS` cells.
    /// If `CELLS` is 0, the size is unknown and nothing changes.
    #[inline(always)]
    pub fn known<const CELLS: usize>(self) -> Alphabet {
        const { assert!(CELLS <= 81, "larger grids have capitals") };
        let numerals = Span { first: b'0', count: CELLS.isqrt() as u8 + 1, first_value: 0 };
        let capitals = Span { first: b'A', count: 0, first_value: 0 };
        let notation = Notation { has_pencilmarks: false, ..self.notation };
        if CELLS > 0 { Alphabet { notation, numerals, capitals, ..self } } else { self }
    }

    /// As [`Alphabet::push`], for a caller that does not know the size when it is compiled.
    #[cfg(feature = "parquet")]
    #[inline(always)]
    pub fn push_any_size(&self, text: &[u8], grids: &mut Grids) -> bool {
        match <&[u8; 81]>::try_from(text) {
            Ok(text) => self.known::<81>().push(text, grids),
            Err(_) => self.push(text, grids),
        }
    }

    /// Adds the grid in `text` to `grids` and returns true, if it has only this alphabet's
    /// characters. Declines a text of nothing but dashes, which is a rule.
    #[inline(always)]
    pub fn push(&self, text: &[u8], grids: &mut Grids) -> bool {
        if self.notation.has_pencilmarks {
            return bare_grid(text, self.notation).map(|grid| grids.push(grid.view())).is_some();
        }
        let may_be_rule =
            self.blank == b'-' && text.iter().all(|&byte| byte == b'-' || byte == b'0');
        !may_be_rule && self.push_clues(text, grids)
    }

    /// As [`Alphabet::push`], but always reads one character for each cell, even if the notation
    /// has pencilmarks. Solutions are written that way.
    #[inline(always)]
    pub fn push_clues(&self, text: &[u8], grids: &mut Grids) -> bool {
        let alphabet = *self;
        grids.push_with(
            text.len(),
            #[inline(always)]
            |values| {
                let mut unknown = splat(0);
                for at in vector_starts(text.len()) {
                    let (vector, are_known) = alphabet.read(vector_at(text, at));
                    vector.store_slice(&mut values[at..][..16]);
                    unknown |= are_known.select(splat(0), splat(u8::MAX));
                }
                unknown.simd_eq(0).all_true()
            },
        )
    }

    /// Whether `text` has a digit in every cell.
    #[inline(always)]
    pub fn is_full(&self, text: &[u8]) -> bool {
        let mut lowest = splat(u8::MAX);
        for at in vector_starts(text.len()) {
            lowest = lowest.min(self.read(vector_at(text, at)).0);
        }
        !lowest.simd_eq(0).any_true()
    }

    /// Whether one of a board's rows might be the numbers of the columns.
    #[inline(always)]
    pub fn may_have_labels(&self, cells: &[u8]) -> bool {
        let alphabet = self.notation.symbols.alphabet();
        let [_, one, two, three, ..] = *alphabet else { return true };
        let side = self.notation.side();
        let counts_up = |cells: &[u8]| {
            cells[..3] == [one, two, three] && cells.iter().zip(&alphabet[1..]).all(|(a, b)| a == b)
        };
        counts_up(&cells[..side])
            || (0..side).any(|row| counts_up(&cells[row * side + 1..][..side - 1]))
    }

    /// Returns the values of 16 characters, and a mask of those that are in the alphabet. Any other
    /// character gives 0, so the values are in range even if a mapped file has just changed.
    #[inline(always)]
    fn read(&self, text: Vector) -> (Vector, mask8x16<Baseline>) {
        let (numerals, are_numerals) = self.numerals.read(text);
        let are_known = are_numerals | text.simd_eq(self.blank);
        if self.capitals.count == 0 {
            return (numerals, are_known);
        }
        let (capitals, are_capitals) = self.capitals.read(text);
        (numerals | capitals, are_known | are_capitals)
    }
}

impl Span {
    #[inline(always)]
    fn read(self, text: Vector) -> (Vector, mask8x16<Baseline>) {
        let offsets = text - self.first;
        let are_inside = offsets.simd_le(self.count - 1);
        (are_inside.select(offsets + self.first_value, splat(0)), are_inside)
    }
}
