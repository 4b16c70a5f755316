//! NumPy's element types, and how to read a row of them.

use npyz::{Endianness, TypeChar, TypeStr};

use crate::read::decode::Value;

#[derive(Clone, Copy)]
pub(super) struct Element {
    kind: Kind,
    /// The size in bytes of one number or character.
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

    pub fn is_text(self) -> bool {
        self.kind == Kind::Character
    }

    /// Returns the numbers or the string in `row`. `offset` is what was added to each number when
    /// it was stored.
    pub fn value(self, row: &[u8], offset: u8) -> Value<'static> {
        let words = row.chunks_exact(self.size).map(|bytes| self.word(bytes));
        if !self.is_text() {
            return Value::Numbers(words.map(|word| self.number(word)).collect(), Some(offset));
        }
        // NumPy pads a short string with zeros.
        Value::Text(
            words.map(character).collect::<String>().trim_end_matches('\0').to_owned().into(),
        )
    }

    /// Returns the elements of `rows` as one byte each, if they are integers whose other bytes are
    /// all zero. Wider elements are narrowed into `buffer`.
    #[inline]
    pub fn as_bytes<'a>(self, rows: &'a [u8], buffer: &'a mut Vec<u8>) -> Option<&'a [u8]> {
        if !matches!(self.kind, Kind::Signed | Kind::Unsigned) {
            return None;
        } else if self.size == 1 {
            return Some(rows);
        }
        let lowest = if self.is_big_endian { self.size - 1 } else { 0 };
        buffer.clear();
        buffer.extend(rows.chunks_exact(self.size).map(|element| element[lowest]));
        let sum = |bytes: &[u8]| bytes.iter().map(|&byte| u32::from(byte)).sum::<u32>();
        (sum(rows) == sum(buffer)).then_some(buffer)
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

/// Converts a 16-bit float, which has a sign, five bits of exponent and ten of fraction. Infinity
/// becomes NaN.
fn half_float(bits: u64) -> f64 {
    let fraction = (bits & 0x3ff) as f64 / 1024.0;
    let magnitude = match bits >> 10 & 0x1f {
        0 => fraction / 16384.0,
        31 => f64::NAN,
        exponent => (1.0 + fraction) * f64::from(1 << exponent) / 32768.0,
    };
    if bits >> 15 == 1 { -magnitude } else { magnitude }
}
