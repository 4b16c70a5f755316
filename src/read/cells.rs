//! From cells to a grid: characters in a row, values set apart, or numbers.

use std::borrow::Cow;

use super::damage::{Damage, fewest_cells};
use super::lines::{STRAY_BYTE, is_letter};
use crate::grid::{
    Digits, Grid, GridError, GridRef, Notation, PENCILMARKS, Shape, Symbols, Values,
};

/// A grid, or why there is none.
pub type Reading = Result<Grid, Damage>;

/// Whether `reading` is a grid with blanks.
pub fn is_open(reading: &Reading) -> bool {
    reading.as_ref().is_ok_and(|grid| !grid.view().is_full())
}

/// Whether `reading` is a grid without blanks.
pub fn is_full(reading: &Reading) -> bool {
    reading.as_ref().is_ok_and(|grid| grid.view().is_full())
}

/// Whether `reading` is a grid, or enough of one to show that a grid was meant.
pub fn is_meant(reading: &Reading) -> bool {
    reading.as_ref().err().is_none_or(|damage| damage.is_of_a_grid())
}

/// Whether `grid` is nearly full and has most clues of `puzzle`, as even a wrong solution does.
pub fn answers(grid: &Grid, puzzle: &Grid) -> bool {
    let pairs = puzzle.values().iter().zip(grid.values());
    let kept = pairs.filter(|&(&clue, &digit)| clue != 0 && clue == digit).count();
    let nearly_full = 7 * grid.values().len() / 8;
    2 * kept > puzzle.clue_count() && grid.clue_count() > puzzle.clue_count().max(nearly_full)
}

/// The value of a digit of these grids, or 0 for a blank.
#[inline]
pub fn value_of(byte: u8, notation: Notation) -> Option<u8> {
    Some(notation.symbols.values()[usize::from(byte)])
        .filter(|&value| usize::from(value) <= notation.side())
}

/// Whether `c` is a digit of these grids, or a blank.
#[inline]
pub fn is_cell(c: char, notation: Notation) -> bool {
    u8::try_from(c).is_ok_and(|byte| value_of(byte, notation).is_some())
}

/// Whether `text` has a letter that is no cell of these grids.
pub fn has_letters(text: &str, notation: Notation) -> bool {
    text.contains(|c| is_letter(c) && !is_cell(c, notation))
}

/// What may stand between the cells of a grid, or around it.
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

/// Whether a `row` with so many `grids` in it has enough other characters for one more. A byte
/// outside ASCII counts as a cell, since the three of `…` stand for three blanks.
pub fn has_room_for_another(row: &[u8], grids: usize, notation: Notation) -> bool {
    let cells = row.iter().filter(|&&byte| byte >= 0x7f || value_of(byte, notation).is_some());
    cells.count() >= notation.length() + grids * notation.cells()
}

/// Reads a character for each cell, or for each pencilmark. Dashes alone are a rule, and so is a
/// pattern of several kinds of blank, such as `-*-*-`.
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

/// Reads a word that should be one grid, or finds the likeliest story behind it.
pub fn word_grid(word: &str, notation: Notation) -> Reading {
    let word = &*plain(word);
    if let Some(grid) = bare_grid(word.as_bytes(), notation) {
        return Ok(grid);
    }
    let (shape, length) = (notation.shape(), word.chars().count());
    let is_numeral = |c: char| c.is_ascii_digit() || is_cell(c, notation);
    let has_lost_zeros = shape == Shape::CLASSIC
        && (50..81).contains(&length)
        && word.bytes().all(|byte| byte.is_ascii_digit())
        && word.find('0') > Some(0);
    let odd = word.chars().enumerate().find(|&(_, c)| !is_cell(c, notation));
    Err(match odd {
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
    // Among many, even digits that are too high are meant as clues. Among few, they make a number.
    let is_clue = |c: char| {
        matches!(Mark::of_char(c, notation), Mark::Value(1..))
            || c == '0'
            || length >= 26 && c.is_numeric()
    };
    let clues = count(&is_clue);
    // The odd characters are what word processors and input methods make of blanks.
    let cells = count(&|c| is_clue(c) || is_cell(c, notation) || "…·•．–—".contains(c));
    let is_hash = length <= 128
        && count(&|c| c.is_ascii_hexdigit()) == length
        && count(&|c| c.is_ascii_alphabetic()) > 5;
    let is_rule = clues == 0 && (!word.contains('.') || word.contains(['-', '=']));
    let has_odd_blanks = !word.contains([' ', '/'])
        && length.abs_diff(notation.cells()) <= 2
        && length >= 26
        && 5 * clues >= length - 2;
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

/// Like `4.30021E+78`: a number of nearly 81 digits, in scientific notation.
fn is_rounded(field: &str) -> bool {
    let Some((mantissa, exponent)) = field.split_once(['E', 'e']) else { return false };
    let is_marked = exponent.starts_with('+') || mantissa.contains(['.', ',']);
    is_marked
        && mantissa.starts_with(|c: char| c.is_ascii_digit())
        && mantissa.chars().all(|c| c.is_ascii_digit() || c == '.' || c == ',')
        && exponent.parse().is_ok_and(|exponent: u8| {
            (50..=80).contains(&exponent) || (12..50).contains(&exponent) && field.contains("E+")
        })
}

/// `text` without what word processors make of three dots, and without the `+` that HoDoKu puts
/// before a placed digit.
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

/// What stands in the place of one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    /// A digit, or 0 for a blank.
    Value(u8),
    /// An empty field, `NA` or `NaN`: a blank, unless the grid has others.
    Absent,
    /// A number that is out of range. Of these, -1 is a blank unless the grid has others.
    Number(i32),
    /// A fraction or a boolean.
    Fraction,
    Candidates(Digits),
    Other(char),
}

impl Mark {
    /// Reads one cell that is set apart, such as `5`, `C`, `12`, `5.0`, or the candidates `1249`.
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
        let odd = || text.chars().find(|&c| !is_cell(c, notation)).or(text.chars().nth(1));
        (number.filter(is_digit).map(Mark::Value))
            .or_else(|| candidates(text).filter(|_| notation.has_pencilmarks).map(Mark::Candidates))
            .or_else(|| text.parse().ok().map(Mark::Number))
            .unwrap_or_else(|| Mark::Other(odd().unwrap_or(' ')))
    }

    #[inline]
    pub fn of_char(c: char, notation: Notation) -> Mark {
        match u8::try_from(c).ok().and_then(|byte| value_of(byte, notation)) {
            Some(value) => Mark::Value(value),
            None if c == '·' => Mark::Value(0),
            None => c.to_digit(10).map_or(Mark::Other(c), |digit| Mark::Number(digit as i32)),
        }
    }

    /// Whether it is a digit, some candidates, or a blank that is written out.
    pub fn is_written(self) -> bool {
        matches!(self, Mark::Value(_) | Mark::Candidates(_) | Mark::Number(-1))
    }

    pub fn is_cell(self) -> bool {
        self.is_written() || self == Mark::Absent
    }
}

/// The number in `5.0`, `5,0` or `5.000e+00`, as spreadsheets and NumPy write whole ones.
fn whole_float(text: &str) -> Option<u8> {
    if let Some(whole) = text.strip_suffix(".0").or(text.strip_suffix(",0")) {
        return whole.parse().ok().filter(|&number| whole.len() == 1 || number >= 10);
    }
    let number: f64 = text.contains("e+0").then(|| text.parse().ok())??;
    (f64::from(number as u8) == number).then_some(number as u8)
}

/// Digits that all differ. Forums mark the cells of a pattern with a star: `*125`, `46*`.
fn candidates(word: &str) -> Option<Digits> {
    let add = |all: Digits, byte: u8| {
        let digit = matches!(byte, b'1'..=b'9').then(|| 1 << (byte - b'1'))?;
        (all & digit == 0).then_some(all | digit)
    };
    word.trim_matches('*').bytes().try_fold(0, add).filter(|&all| all != 0)
}

/// The grid with these cells, in reading order. Beside a `0`, an empty field is a lost cell.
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

/// The grid with these rows.
pub fn from_rows(rows: &[impl AsRef<[Mark]>], notation: Notation) -> Reading {
    let (shape, side) = (notation.shape(), notation.side());
    let lengths = || rows.iter().map(|row| row.as_ref().len());
    let Some((index, length)) = lengths().enumerate().find(|&(_, length)| length != side) else {
        if rows.len() != side {
            return Err(Damage::of_rows(rows.len(), shape));
        }
        let mut marks = Vec::with_capacity(shape.cells());
        rows.iter().for_each(|row| marks.extend_from_slice(row.as_ref()));
        return from_marks(&marks, notation);
    };
    // A title, such as `16 16`, may stand above the rows of another size, and one of many rows may
    // have passed for a rule.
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

/// The grid whose cells are `numbers`. In a binary array, each may be stored `offset` too high.
/// NaN and -1 are blanks, unless the grid has others.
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
