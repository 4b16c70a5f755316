//! Makes a grid from its cells, which may be a string of characters, separate values, or numbers.

use std::borrow::Cow;

use super::damage::{Damage, fewest_cells};
use super::lines::{STRAY_BYTE, is_letter};
use crate::grid::{
    Digits, Grid, GridError, GridRef, Notation, PENCILMARKS, Shape, Symbols, Values,
};

/// The result of reading a grid: the grid, or the reason why there is none.
pub type Reading = Result<Grid, Damage>;

/// Whether `reading` is a grid with blanks.
pub fn is_open(reading: &Reading) -> bool {
    reading.as_ref().is_ok_and(|grid| !grid.view().is_full())
}

/// Whether `reading` is a grid without blanks.
pub fn is_full(reading: &Reading) -> bool {
    reading.as_ref().is_ok_and(|grid| grid.view().is_full())
}

/// Whether `reading` is a grid, or is damaged but has enough of one to show that a grid was meant.
pub fn is_meant(reading: &Reading) -> bool {
    reading.as_ref().err().is_none_or(|damage| damage.is_of_a_grid())
}

/// Whether `grid` looks like an answer to `puzzle`: it is nearly full and keeps most of the clues,
/// as even a wrong solution does.
pub fn answers(grid: &Grid, puzzle: &Grid) -> bool {
    let pairs = puzzle.values().iter().zip(grid.values());
    let kept = pairs.filter(|&(&clue, &digit)| clue != 0 && clue == digit).count();
    let nearly_full = 7 * grid.values().len() / 8;
    2 * kept > puzzle.clue_count() && grid.clue_count() > puzzle.clue_count().max(nearly_full)
}

/// Returns the value of `byte` in `notation`: that of its digit, 0 for a blank, or `None` if it is
/// neither.
#[inline]
pub fn value_of(byte: u8, notation: Notation) -> Option<u8> {
    Some(notation.symbols.values()[usize::from(byte)])
        .filter(|&value| usize::from(value) <= notation.side())
}

/// Whether `c` is a digit or a blank in `notation`.
#[inline]
pub fn is_cell(c: char, notation: Notation) -> bool {
    u8::try_from(c).is_ok_and(|byte| value_of(byte, notation).is_some())
}

/// Whether `text` has a letter that is neither a digit nor a blank in `notation`.
pub fn has_letters(text: &str, notation: Notation) -> bool {
    text.contains(|c| is_letter(c) && !is_cell(c, notation))
}

/// Whether `c` is punctuation or white space that may stand between a grid's cells or around them.
#[inline]
pub fn is_filler(c: char) -> bool {
    matches!(c, ',' | ';' | ':' | '|' | '!' | '/' | '"' | '\'' | '`' | '=' | '&' | '#' | '\\')
        || matches!(c, '[' | ']' | '(' | ')' | '{' | '}' | '<' | '>' | '\u{feff}')
        || c.is_whitespace()
        || is_box_drawing(c)
}

pub fn is_box_drawing(c: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&c)
}

/// Whether `row`, which is known to hold `grids` grids, has enough cell characters for one more. A
/// byte outside ASCII counts as a cell, since the three bytes of `…` stand for three blanks.
pub fn has_room_for_another(row: &[u8], grids: usize, notation: Notation) -> bool {
    let cells = row.iter().filter(|&&byte| byte >= 0x7f || value_of(byte, notation).is_some());
    cells.count() >= notation.length() + grids * notation.cells()
}

/// Reads a grid that has exactly one character for each cell, or for each pencilmark.
///
/// A line of dashes is a horizontal rule, not an empty grid. So is a pattern of several kinds of
/// blank, such as `-*-*-`.
pub fn bare_grid(text: &[u8], notation: Notation) -> Option<Grid> {
    if notation.has_pencilmarks && text.len() == PENCILMARKS {
        return pencilmarks(text, notation).ok();
    } else if text.len() != notation.cells() {
        return None;
    }
    let grid = Grid::from_symbols(notation.rules, notation.symbols, text)?;
    let is_pattern = text[0] == b'-' || text.iter().any(|&byte| byte != text[0]);
    (grid.clue_count() > 0 || !is_pattern).then_some(grid)
}

fn pencilmarks(text: &[u8], notation: Notation) -> Reading {
    let text = text.try_into().map_err(|_| Damage::PencilmarkCount(text.len()))?;
    Ok(Grid::from_pencilmarks(text)?.with_variant(notation.rules.variant)?)
}

/// Reads a word that should be one grid. If it is not, returns the likeliest cause of the damage.
pub fn word_grid(word: &str, notation: Notation) -> Reading {
    let word = &*plain(word);
    if let Some(grid) = bare_grid(word.as_bytes(), notation) {
        return Ok(grid);
    }
    let (shape, length) = (notation.shape(), word.chars().count());
    let is_numeral = |c: char| c.is_ascii_digit() || is_cell(c, notation);
    let is_short_number = shape == Shape::CLASSIC
        && (50..81).contains(&length)
        && word.bytes().all(|byte| byte.is_ascii_digit());
    // A number loses its leading zeros, but keeps those further in.
    let has_lost_zeros = is_short_number && word.find('0') > Some(0);
    let first_bad = word.chars().enumerate().find(|&(_, c)| !is_cell(c, notation));
    Err(match first_bad {
        _ if matches!(word, "" | "-" | "--" | "—") => Damage::Missing,
        _ if is_rounded(word) => Damage::Rounded,
        _ if !word.chars().all(is_numeral) && !is_gridlike(word, notation) => Damage::Text,
        _ if notation.has_pencilmarks && length > PENCILMARKS / 2 => {
            return pencilmarks(word.as_bytes(), notation);
        }
        None if length == shape.cells() => Damage::Missing,
        Some((cell, c)) if length == shape.cells() => bad_character(cell, c, shape),
        _ if is_of_another_size(word, notation) => Damage::of_length(length, shape),
        _ if has_lost_zeros => Damage::LostZeros(length),
        _ => Damage::of_cells(GridError::Length(length, shape)),
    })
}

fn bad_character(cell: usize, c: char, shape: Shape) -> Damage {
    let shown = if c == STRAY_BYTE { char::REPLACEMENT_CHARACTER } else { c };
    Damage::of_cells(GridError::Character(cell, shown, shape))
}

/// Whether `word` is a grid, whole or damaged, rather than an id, a hash, a number or a rule.
pub fn is_gridlike(word: &str, notation: Notation) -> bool {
    if is_rounded(word) || is_of_another_size(word, notation) {
        return true;
    } else if word.len() < fewest_cells(notation.shape()) {
        return false;
    }
    let count = |test: &dyn Fn(char) -> bool| word.chars().filter(|&c| test(c)).count();
    let length = count(&|_| true);
    // In a long word, even digits that are too high are meant as clues. In a short word, they are
    // part of a number.
    let is_clue = |c: char| {
        matches!(Mark::of_char(c, notation), Mark::Value(1..))
            || c == '0'
            || length >= 26 && c.is_numeric()
    };
    let clues = count(&is_clue);
    // Word processors and input methods turn blanks into the characters listed here.
    let cells = count(&|c| is_clue(c) || is_cell(c, notation) || "…·•．–—".contains(c));
    let is_hash = length <= 128
        && count(&|c| c.is_ascii_hexdigit()) == length
        && count(&|c| c.is_ascii_alphabetic()) > 5;
    let is_rule = clues == 0 && (!word.contains('.') || word.contains(['-', '=']));
    let has_grid_length = length.abs_diff(notation.cells()) <= 2 && length >= 26;
    // With the right length and about a fifth of it clues, the rest may be unknown blanks.
    let has_odd_blanks = !word.contains([' ', '/']) && has_grid_length && 5 * clues >= length - 2;
    !is_rule && !is_hash && (4 * cells >= 3 * length || has_odd_blanks)
}

/// Whether `word` has the length and the digits of a grid in another notation.
fn is_of_another_size(word: &str, notation: Notation) -> bool {
    let side = match word.len() {
        length if length == notation.length() || length == notation.side() => return false,
        PENCILMARKS => 9,
        length => Shape::of_cells(length).map_or(0, Shape::side),
    };
    let values = word.bytes().map(|byte| Symbols::FromOne.values()[usize::from(byte)]);
    (1..=side).contains(&values.max().unwrap_or(0).into())
}

/// Whether `field` is a grid that a spreadsheet has rounded to a number, such as `4.30021E+78`.
fn is_rounded(field: &str) -> bool {
    let Some((mantissa, exponent)) = field.split_once(['E', 'e']) else { return false };
    let is_scientific = exponent.starts_with('+') || mantissa.contains(['.', ',']);
    let is_decimal = mantissa.starts_with(|c: char| c.is_ascii_digit())
        && mantissa.chars().all(|c| c.is_ascii_digit() || c == '.' || c == ',');
    let is_as_long_as_a_grid = |exponent: u8| {
        (50..=80).contains(&exponent) || (12..50).contains(&exponent) && field.contains("E+")
    };
    is_scientific && is_decimal && exponent.parse().is_ok_and(is_as_long_as_a_grid)
}

/// Returns `text` with each `…` turned back into the three dots that a word processor replaced, and
/// without the `+` that HoDoKu puts before a placed digit.
pub fn plain(text: &str) -> Cow<'_, str> {
    let marks_digits = || {
        let mut after_plus = text.split('+').skip(1);
        !text.contains(['E', 'e'])
            && after_plus.all(|rest| rest.starts_with(|c| matches!(c, '1'..='9')))
    };
    let has_marks = text.contains('+') && marks_digits();
    let text = if has_marks { text.replace('+', "").into() } else { Cow::from(text) };
    if text.contains('…') { text.replace('…', "...").into() } else { text }
}

/// The content of one cell, as the input has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    /// A digit, or 0 for a blank.
    Value(u8),
    /// An empty field, `NA` or `NaN`. It counts as a blank unless the grid also has ordinary
    /// blanks.
    Absent,
    /// A number that is out of range. -1 counts as a blank unless the grid also has ordinary
    /// blanks.
    Number(i32),
    /// A fraction or a boolean.
    Fraction,
    Candidates(Digits),
    Other(char),
}

impl Mark {
    /// Reads a cell that is a field or a word of its own, such as `5`, `C`, `12`, `5.0`, or the
    /// candidates `1249`.
    pub fn of(text: &str, notation: Notation) -> Mark {
        let has_two_digits = notation.side() > 9;
        let number = match text.as_bytes() {
            &[byte] => return Mark::of_char(byte.into(), notation),
            b"" | b"NA" | b"NaN" | b"nan" | b"None" | b"null" => return Mark::Absent,
            b".." | b"__" | b"--" | b"**" if has_two_digits => return Mark::Value(0),
            _ if text == "·" => return Mark::Value(0),
            [b'0'..=b'9', b'0'..=b'9'] if has_two_digits => text.parse().ok(),
            _ => whole_float(text),
        };
        let is_digit = |&number: &u8| {
            usize::from(number) <= notation.side() && notation.symbols == Symbols::FromOne
        };
        let first_bad = || text.chars().find(|&c| !is_cell(c, notation)).or(text.chars().nth(1));
        (number.filter(is_digit).map(Mark::Value))
            .or_else(|| candidates(text).filter(|_| notation.has_pencilmarks).map(Mark::Candidates))
            .or_else(|| text.parse().ok().map(Mark::Number))
            .unwrap_or_else(|| Mark::Other(first_bad().unwrap_or(' ')))
    }

    #[inline]
    pub fn of_char(c: char, notation: Notation) -> Mark {
        match u8::try_from(c).ok().and_then(|byte| value_of(byte, notation)) {
            Some(value) => Mark::Value(value),
            None if c == '·' => Mark::Value(0),
            None => c.to_digit(10).map_or(Mark::Other(c), |digit| Mark::Number(digit as i32)),
        }
    }

    /// Whether the mark is a digit, a set of candidates, or a blank that is written out.
    pub fn is_written(self) -> bool {
        matches!(self, Mark::Value(_) | Mark::Candidates(_) | Mark::Number(-1))
    }

    pub fn is_cell(self) -> bool {
        self.is_written() || self == Mark::Absent
    }
}

/// Parses a whole number as spreadsheets and NumPy write it: `5.0`, `5,0` or `5.000e+00`.
fn whole_float(text: &str) -> Option<u8> {
    if let Some(whole) = text.strip_suffix(".0").or(text.strip_suffix(",0")) {
        return whole.parse().ok().filter(|&number| whole.len() == 1 || number >= 10);
    }
    if !text.contains("e+0") {
        return None;
    }
    let number: f64 = text.parse().ok()?;
    (f64::from(number as u8) == number).then_some(number as u8)
}

/// Parses a cell's candidates, which are distinct digits such as `1249`. Stars around them are
/// ignored, since forums mark the cells of a pattern that way: `*125`, `46*`.
fn candidates(word: &str) -> Option<Digits> {
    let add = |all: Digits, byte: u8| {
        let digit = matches!(byte, b'1'..=b'9').then(|| 1 << (byte - b'1'))?;
        (all & digit == 0).then_some(all | digit)
    };
    word.trim_matches('*').bytes().try_fold(0, add).filter(|&all| all != 0)
}

/// Makes a grid from its cells, in reading order. If the grid writes its blanks out, as with `0`,
/// an empty field counts as a lost cell and not as a blank.
pub fn from_marks(marks: &[Mark], notation: Notation) -> Reading {
    let (shape, has_blanks) = (notation.shape(), marks.contains(&Mark::Value(0)));
    let count = |test: fn(&Mark) -> bool| marks.iter().filter(|mark| test(mark)).count();
    let absent = count(|&mark| mark == Mark::Absent);
    if absent == marks.len() {
        return Err(Damage::Missing);
    } else if marks.len() != shape.cells() {
        return Err(Damage::of_length(marks.len(), shape));
    } else if has_blanks && absent > 0 {
        return Err(Damage::of_cells(GridError::Length(marks.len() - absent, shape)));
    } else if shape == Shape::CLASSIC && count(|mark| matches!(mark, Mark::Number(12..))) > 3 {
        return Err(Damage::Pencilmarks);
    }
    let mut values = Values::from_elem(0, marks.len());
    for (cell, &mark) in marks.iter().enumerate() {
        values[cell] = match mark {
            Mark::Value(value) => value,
            Mark::Absent | Mark::Candidates(_) => 0,
            Mark::Number(-1) if !has_blanks => 0,
            Mark::Number(number) => {
                return Err(Damage::of_cells(GridError::Value(cell, number.into(), shape)));
            }
            Mark::Fraction => return Err(Damage::of_fraction(cell, shape)),
            Mark::Other(c) => return Err(bad_character(cell, c, shape)),
        };
    }
    let clues = GridRef::new(notation, &values);
    if !notation.has_pencilmarks || count(|mark| matches!(mark, Mark::Candidates(_))) == 0 {
        return Ok(clues.into());
    }
    let allowed = |cell| {
        if let Mark::Candidates(digits) = marks[cell] { digits } else { clues.allowed(cell) }
    };
    Ok(Grid::from_candidates(std::array::from_fn(allowed)).with_variant(notation.rules.variant)?)
}

/// Makes a grid from the cells of its rows.
pub fn from_rows(rows: &[impl AsRef<[Mark]>], notation: Notation) -> Reading {
    let (shape, side) = (notation.shape(), notation.side());
    let lengths = || rows.iter().map(|row| row.as_ref().len());
    let Some((index, length)) = lengths().enumerate().find(|&(_, length)| length != side) else {
        if rows.len() != side {
            return Err(Damage::of_rows(rows.len(), shape));
        }
        let mut marks = Vec::with_capacity(shape.cells());
        for row in rows {
            marks.extend_from_slice(row.as_ref());
        }
        return from_marks(&marks, notation);
    };
    // The rows may be those of a board of another size. They need not all have its length: a title
    // such as `16 16` may stand above them, and a row may have been taken for a horizontal rule.
    let usual = rows[rows.len() / 2].as_ref().len();
    let is_another_size = usual != side
        && Shape::of_cells(usual * usual).is_some()
        && lengths().filter(|&other| other == usual).count() >= (usual - usual / 8).min(side + 1);
    Err(match rows.len() {
        count if count == side => Damage::of_row_length(index + 1, length, shape),
        _ if is_another_size => Damage::Size(usual),
        _ if !lengths().any(|length| length == side) => Damage::Text,
        count => Damage::of_rows(count, shape),
    })
}

/// Makes a grid from one number for each cell. A binary array may store each value plus `offset`.
/// NaN and -1 count as blanks unless the grid also has ordinary blanks.
pub fn from_numbers(numbers: &[f64], offset: Option<u8>, notation: Notation) -> Reading {
    let (shape, blank) = (notation.shape(), offset.unwrap_or(0));
    if numbers.iter().all(|number| number.is_nan()) {
        return Err(Damage::Missing);
    } else if numbers.len() != shape.cells() {
        return Err(Damage::of_length(numbers.len(), shape));
    }
    let mut values = Values::from_elem(0, numbers.len());
    for (cell, &number) in numbers.iter().enumerate() {
        let value = (number as u8).wrapping_sub(blank);
        let is_other_blank = number.is_nan() || number == -1.0 && blank == 0;
        values[cell] = match offset {
            _ if usize::from(value) <= shape.side() && f64::from(number as u8) == number => value,
            _ if is_other_blank && !numbers.contains(&blank.into()) => 0,
            _ if number.fract() != 0.0 => return Err(Damage::of_fraction(cell, shape)),
            Some(offset) => return Err(Damage::of_range(cell, number as i64, offset, shape)),
            None => return Err(Damage::of_cells(GridError::Value(cell, number as i64, shape))),
        };
    }
    Ok(GridRef::new(notation, &values).into())
}
