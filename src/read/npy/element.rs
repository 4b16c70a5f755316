//! The element types of NumPy, and the grids that rows of them hold.

use npyz::{Endianness, TypeChar, TypeStr};

use crate::grid::Puzzle;
use crate::read::cells::{self, Reading};

#[derive(Clone, Copy)]
pub(super) struct Element {
    kind: Kind,
    /// The bytes of one number or character.
    size: usize,
    is_big_endian: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Signed,
    Unsigned,
    Float,
    Character,
}

impl Element {
    pub fn of(dtype: &TypeStr) -> Option<Element> {
        let (kind, size) = match (dtype.type_char(), dtype.num_bytes()?) {
            (TypeChar::Int, size @ 1..=8) => (Kind::Signed, size),
            (TypeChar::Uint, size @ 1..=8) => (Kind::Unsigned, size),
            (TypeChar::Float, size @ (2 | 4 | 8)) => (Kind::Float, size),
            (TypeChar::ByteStr, 1..) => (Kind::Character, 1),
            (TypeChar::UnicodeStr, 1..) => (Kind::Character, 4),
            _ => return None,
        };
        Some(Element { kind, size, is_big_endian: dtype.endianness() == Endianness::Big })
    }

    pub fn size(self) -> usize {
        self.size
    }

    /// The string in `row`, if the elements are characters.
    pub fn text(self, row: &[u8]) -> Option<String> {
        let characters = row.chunks_exact(self.size).map(|bytes| character(self.word(bytes)));
        // NumPy pads a short string with zeros.
        (self.kind == Kind::Character)
            .then(|| characters.collect::<String>().trim_end_matches('\0').to_owned())
    }

    /// The grid in a row of numbers.
    #[inline]
    pub fn grid(self, row: &[u8], offset: u8) -> Reading {
        self.small_integers(row, offset).map_or_else(|| self.any_numbers(row, offset), Ok)
    }

    /// The numbers in `row`, however many.
    pub fn numbers(self, row: &[u8]) -> Vec<f64> {
        row.chunks_exact(self.size).map(|bytes| self.number(self.word(bytes))).collect()
    }

    pub fn is_text(self) -> bool {
        self.kind == Kind::Character
    }

    fn any_numbers(self, row: &[u8], offset: u8) -> Reading {
        let number = |cell: usize| self.number(self.word(&row[cell * self.size..][..self.size]));
        cells::from_numbers(&std::array::from_fn::<_, 81, _>(number), offset)
    }

    /// The fast path: the lowest byte of each integer is in range, and all its others are zero.
    #[inline]
    fn small_integers(self, row: &[u8], offset: u8) -> Option<Puzzle> {
        let lowest = if self.is_big_endian { self.size - 1 } else { 0 };
        let values: [u8; 81] = match row.try_into() {
            Ok(bytes) => bytes,
            Err(_) => std::array::from_fn(|cell| row[cell * self.size + lowest]),
        };
        let sum = |bytes: &[u8]| bytes.iter().map(|&byte| u32::from(byte)).sum::<u32>();
        let are_small = self.size == 1 || self.kind != Kind::Float && sum(row) == sum(&values);
        Puzzle::from_values(values.map(|it| it.wrapping_sub(offset))).ok().filter(|_| are_small)
    }

    fn word(self, bytes: &[u8]) -> u64 {
        let append = |word: u64, &byte: &u8| word << 8 | u64::from(byte);
        if self.is_big_endian {
            bytes.iter().fold(0, append)
        } else {
            bytes.iter().rfold(0, append)
        }
    }

    fn number(self, word: u64) -> f64 {
        let unused_bits = 64 - 8 * self.size;
        match (self.kind, self.size) {
            (Kind::Float, 2) => half_float(word),
            (Kind::Float, 4) => f32::from_bits(word as u32).into(),
            (Kind::Float, _) => f64::from_bits(word),
            (Kind::Signed, _) => ((word << unused_bits).cast_signed() >> unused_bits) as f64,
            (Kind::Unsigned | Kind::Character, _) => word as f64,
        }
    }
}

fn character(word: u64) -> char {
    char::from_u32(word as u32).unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// A sign, five bits of exponent and ten of fraction.
fn half_float(bits: u64) -> f64 {
    let fraction = (bits & 0x3ff) as f64 / 1024.0;
    let magnitude = match bits >> 10 & 0x1f {
        0 => fraction / 16384.0,
        31 => f64::NAN,
        exponent => (1.0 + fraction) * f64::from(1 << exponent) / 32768.0,
    };
    if bits >> 15 == 1 { -magnitude } else { magnitude }
}
