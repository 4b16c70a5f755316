//! From cells to a grid: 81 characters in a row, values set apart, or numbers.

use std::borrow::Cow;

use super::damage::{Damage, is_cell, is_other_side};
use crate::grid::{Cell, Puzzle, PuzzleError, value_of};

/// A grid, or why there is none.
pub type Reading = Result<Puzzle, Damage>;

#[inline]
pub(super) fn is_full(grid: &Puzzle) -> bool {
    grid.clue_count() == 81
}

/// Whether `reading` is a grid with blanks.
pub(super) fn is_open(reading: &Reading) -> bool {
    reading.as_ref().is_ok_and(|grid| !is_full(grid))
}

/// Whether `grid` has most clues of `puzzle` and many more, as even a wrong solution does.
pub(super) fn answers(grid: &Puzzle, puzzle: &Puzzle) -> bool {
    let kept = puzzle.clues().filter(|&(cell, clue)| grid.get(cell) == Some(clue)).count();
    2 * kept > puzzle.clue_count() && grid.clue_count() > puzzle.clue_count().max(70)
}

/// Whether all of `text` passes `test`. With no branch, and in parts of whole vectors, it takes a
/// few instructions for every 16 bytes.
#[inline(always)]
pub(super) fn all(text: &[u8; 81], test: impl Fn(u8) -> bool) -> bool {
    let all_of = |bytes: &[u8]| bytes.iter().fold(true, |all, &byte| all & test(byte));
    all_of(&text[..64]) & all_of(&text[64..80]) & test(text[80])
}

#[inline(always)]
pub(super) fn are_cells(text: &[u8; 81], blank: u8) -> bool {
    all(text, |byte| (byte.wrapping_sub(b'0') <= 9) | (byte == blank))
}

/// Whatever is no digit is a blank, so even a mapped file that has just changed gives a grid.
#[inline(always)]
pub(super) fn digits_of(text: &[u8; 81]) -> Puzzle {
    let mut values = [0; 81];
    for (value, byte) in values.iter_mut().zip(text) {
        *value = if byte.wrapping_sub(b'0') <= 9 { byte.wrapping_sub(b'0') } else { 0 };
    }
    Puzzle::from_trusted(values)
}

/// Reads 81 digits and `blank`s.
#[inline(always)]
pub(super) fn grid_with_blank(text: &[u8; 81], blank: u8) -> Option<Puzzle> {
    if are_cells(text, blank) { Some(digits_of(text)) } else { None }
}

/// Reads 81 characters, if they have one kind of blank. Dashes alone are a rule.
#[inline]
pub(super) fn bare_grid(text: &[u8]) -> Option<Puzzle> {
    let text = text.try_into().ok()?;
    grid_with_blank(text, b'.').or_else(|| {
        let grid = grid_with_blank(text, blank_of(text))?;
        (grid != Puzzle::EMPTY || text[0] != b'-').then_some(grid)
    })
}

/// Whether `field` is 81 digits and blanks. The usual ones are checked a vector at a time.
#[inline(never)]
pub(super) fn is_bare(field: &str) -> bool {
    let is_usual = |text| all(text, |byte| byte.is_ascii_digit() | (byte == b'.'));
    field.as_bytes().try_into().is_ok_and(|text| is_usual(text) || field.chars().all(is_cell))
}

/// The character that `text` has for a blank.
pub(super) fn blank_of(text: &[u8]) -> u8 {
    text.iter().copied().find(|&byte| byte != b'0' && value_of(byte) == Some(0)).unwrap_or(b'.')
}

/// The first characters of 81 pairs, if all but the last end in `separator`: `5,3,0,...`.
#[inline(always)]
pub(super) fn unspread(text: &[u8; 162], separator: u8) -> Option<[u8; 81]> {
    let (mut cells, mut separators) = ([0; 81], [0; 81]);
    for (index, pair) in text.as_chunks().0.iter().enumerate() {
        let pair = u16::from_le_bytes(*pair);
        (cells[index], separators[index]) = (pair as u8, (pair >> 8) as u8);
    }
    separators[80] = separator;
    all(&separators, |byte| byte == separator).then_some(cells)
}

/// Reads a word that should be 81 characters.
pub(super) fn word_grid(word: &str) -> Reading {
    bare_grid(word.as_bytes()).map(Ok).unwrap_or_else(|| {
        let word = plain(word);
        word.parse().map_err(|error| Damage::explain(&word, error))
    })
}

/// `text` without what word processors make of three dots, and without the `+` that HoDoKu puts
/// before a placed digit.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    let marks_digits = || {
        let mut after_plus = text.split('+').skip(1);
        !text.contains(['E', 'e'])
            && after_plus.all(|it| it.starts_with(|c| matches!(c, '1'..='9')))
    };
    let text = if text.contains('+') && marks_digits() {
        text.replace('+', "").into()
    } else {
        Cow::from(text)
    };
    if text.contains('…') { text.replace('…', "...").into() } else { text }
}

/// What stands in the place of one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark {
    /// A digit, or 0 for a blank.
    Value(u8),
    /// An empty field, `NA` or `NaN`: a blank, unless the grid has others.
    Absent,
    /// A number that is out of range.
    Number(i64),
    /// A fraction or a boolean.
    Fraction,
    Other(char),
}

impl Mark {
    /// Reads one cell that is set apart. A digit may be written `5.0`, `5,0` or `5.000e+00`.
    pub fn of(text: &str) -> Mark {
        let is_zeros = |rest: &[u8]| {
            rest == b"0"
                || rest.strip_suffix(b"e+00").is_some_and(|it| it.iter().all(|&it| it == b'0'))
        };
        match text.as_bytes() {
            &[byte] => value_of(byte).map_or(Mark::Other(byte.into()), Mark::Value),
            [digit @ b'0'..=b'9', b'.' | b',', rest @ ..] if is_zeros(rest) => {
                Mark::Value(digit - b'0')
            }
            b"" | b"NA" | b"NaN" | b"nan" | b"None" | b"null" => Mark::Absent,
            _ if text == "·" => Mark::Value(0),
            _ => text.parse().map(Mark::Number).unwrap_or_else(|_| {
                Mark::Other(
                    text.chars().find(|&c| !is_cell(c)).or(text.chars().nth(1)).unwrap_or(' '),
                )
            }),
        }
    }

    pub fn of_char(c: char) -> Mark {
        Mark::of(c.encode_utf8(&mut [0; 4]))
    }

    pub fn is_cell(self) -> bool {
        matches!(self, Mark::Value(_) | Mark::Absent)
    }
}

/// The grid with these cells, in reading order. Beside a `0`, an empty field is a lost cell.
pub(super) fn from_marks(marks: &[Mark]) -> Reading {
    let absent = marks.iter().filter(|&&mark| mark == Mark::Absent).count();
    let lost = if marks.contains(&Mark::Value(0)) { absent } else { 0 };
    if absent == marks.len() {
        return Err(Damage::Missing);
    } else if marks.len() != 81 || lost > 0 {
        return Err(Damage::of_length(marks.len() - if marks.len() == 81 { lost } else { 0 }));
    } else if marks.iter().filter(|mark| matches!(mark, Mark::Number(12..))).count() > 9 {
        return Err(Damage::Pencilmarks);
    }
    let mut values = [0; 81];
    for (cell, &mark) in Cell::all().zip(marks) {
        values[cell.index()] = match mark {
            Mark::Value(value) => value,
            Mark::Absent => 0,
            Mark::Number(number) => return Err(PuzzleError::Value(cell, number).into()),
            Mark::Fraction => return Err(Damage::Fraction(cell)),
            Mark::Other(other) => return Err(PuzzleError::Character(cell, other).into()),
        };
    }
    Ok(Puzzle::from_trusted(values))
}

/// The grid with these rows.
pub(super) fn from_rows(rows: &[Vec<Mark>]) -> Reading {
    match rows.iter().position(|row| row.len() != 9) {
        _ if rows.len() >= 4
            && is_other_side(rows[0].len())
            && rows.iter().all(|row| row.len() == rows[0].len()) =>
        {
            Err(Damage::Size(rows[0].len()))
        }
        _ if rows.len() != 9 => Err(Damage::Rows(rows.len())),
        Some(index) => Err(Damage::RowLength(index + 1, rows[index].len())),
        None => from_marks(&rows.concat()),
    }
}

/// The grid whose cells are `numbers`, each stored `offset` too high. NaN is a blank, unless the
/// grid has others.
pub(super) fn from_numbers(numbers: &[f64], offset: u8) -> Reading {
    if numbers.len() != 81 {
        return Err(PuzzleError::Length(numbers.len()).into());
    } else if numbers.iter().all(|number| number.is_nan()) {
        return Err(Damage::Missing);
    }
    let mut values = [0; 81];
    for (cell, &number) in Cell::all().zip(numbers) {
        let value = (number as u8).wrapping_sub(offset);
        values[cell.index()] = match number as i64 {
            _ if value <= 9 && f64::from(number as u8) == number => value,
            _ if number.is_nan() && !numbers.contains(&offset.into()) => 0,
            _ if number.fract() != 0.0 => return Err(Damage::Fraction(cell)),
            10 if offset == 0 => return Err(Damage::Ten(cell)),
            number => return Err(Damage::Range { cell, number, offset }),
        };
    }
    Ok(Puzzle::from_trusted(values))
}

/// What may stand between the cells of a grid, or around it.
#[inline]
pub(super) fn is_filler(c: char) -> bool {
    matches!(
        c,
        ',' | ';' | ':' | '|' | '!' | '/' | '"' | '\'' | '`' | '=' | '&' | '#' | '\\' | '\u{feff}'
    ) || matches!(c, '[' | ']' | '(' | ')' | '{' | '}' | '<' | '>')
        || c.is_whitespace()
        || is_box_drawing(c)
}

pub(super) fn is_box_drawing(c: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&c)
}
