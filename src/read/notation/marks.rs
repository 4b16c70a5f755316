//! From words to cells, and from cells to a grid.

use super::{GridReading, Notation};
use crate::grid::{Digits, Grid, GridError, Shape, Values};
use crate::read::cells::{is_box_drawing, is_filler};
use crate::read::damage::{Damage, is_cell};

/// What stands in the place of one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::read) enum Mark {
    Symbol(char),
    /// 0 for a blank.
    Number(i64),
    Candidates(Digits),
}

pub(in crate::read) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_filler).filter(|word| !word.is_empty())
}

/// `+-----+-----+`, or `.-----.-----.` as forums draw it.
pub(in crate::read) fn is_rule(line: &str) -> bool {
    let is_drawn =
        line.contains("--") || line.contains("==") || line.contains(['+', '─', '━', '═']);
    is_drawn
        && line.chars().all(|c| "-+.*".contains(c) || is_filler(c) || is_box_drawing(c))
        && (line.contains("---") || !line.contains(['.', '*']))
}

impl Notation {
    /// Appends the cells that `word` stands for. False, with none appended, if it is other text.
    pub(in crate::read) fn push_marks(self, word: &str, marks: &mut Vec<Mark>) -> bool {
        if let Some(mark) = self.one_mark(word) {
            marks.push(mark);
            return true;
        }
        let last_letter = match self.side() {
            ..=9 => '@',
            12 => 'C',
            _ => 'P',
        };
        let is_odd =
            |&c: &char| !is_cell(c) && !('A'..=last_letter).contains(&c.to_ascii_uppercase());
        // A few strays make a damaged grid rather than a word.
        let is_cells = 8 * word.chars().filter(is_odd).count() <= word.len()
            && (!self.has_pencilmarks || word.len() > 9);
        marks.extend(word.chars().filter(|_| is_cells).map(Mark::Symbol));
        is_cells
    }

    /// Reads a word that is one cell, though it has several characters: `12`, `3.0`, `null`, or
    /// the candidates `1249`.
    pub(in crate::read) fn one_mark(self, word: &str) -> Option<Mark> {
        match word.as_bytes() {
            b"null" | b"None" | b"nan" | b"NaN" | b"NA" => Some(Mark::Number(0)),
            _ if word == "·" => Some(Mark::Number(0)),
            _ if self.has_pencilmarks => candidates(word).map(Mark::Candidates),
            b".." | b"__" | b"--" | b"**" if self.side() > 9 => Some(Mark::Number(0)),
            [b'0'..=b'9', b'0'..=b'9'] if self.side() > 9 => word.parse().ok().map(Mark::Number),
            [b'0'..=b'9', b'.', b'0'] | [b'1' | b'2', b'0'..=b'9', b'.', b'0']
                if word.len() == 3 || self.side() > 9 =>
            {
                whole_number(word)
            }
            [b'0'..=b'9', b'.', .., b'e', b'+', b'0', _] => whole_number(word),
            _ => None,
        }
    }

    /// The cells of a line that has nothing else.
    pub(in crate::read) fn marks_of(self, line: &str) -> Option<Vec<Mark>> {
        self.with_empty_fields(line).or_else(|| self.marks_in_words(line))
    }

    pub(in crate::read) fn marks_in_words(self, text: &str) -> Option<Vec<Mark>> {
        let mut marks = Vec::new();
        words(text).all(|word| self.push_marks(word, &mut marks)).then_some(marks)
    }

    /// Reads a row or a grid as a spreadsheet writes it: `1,,3,`. Beside another kind of blank, an
    /// empty field would be a lost cell.
    pub(in crate::read) fn with_empty_fields(self, line: &str) -> Option<Vec<Mark>> {
        let separator = [';', '\t', ','].into_iter().find(|&it| line.contains(it))?;
        let fields = line.split(separator).map(str::trim);
        if ![self.side(), self.cells()].contains(&fields.clone().count())
            || !fields.clone().any(str::is_empty)
        {
            return None;
        }
        let mut marks = Vec::new();
        for (index, field) in fields.enumerate() {
            if field.is_empty() {
                marks.push(Mark::Number(0));
            } else if !self.push_marks(field, &mut marks)
                || marks.len() != index + 1
                || self.value(marks[index]) == Some(0)
            {
                return None;
            }
        }
        Some(marks)
    }

    /// The grid with these cells, in reading order.
    pub(in crate::read) fn grid_of(self, marks: &[Mark]) -> GridReading {
        let shape = self.rules.shape;
        if marks.len() != shape.cells() {
            return Err(GridError::Length(marks.len(), shape).into());
        }
        let allowed = |mark| match (mark, self.value(mark)) {
            (Mark::Candidates(digits), _) => digits,
            (_, Some(value @ 1..)) => 1 << (value - 1),
            _ => shape.all_digits(),
        };
        let values: Result<Values, GridError> = (marks.iter().enumerate())
            .map(|(cell, &mark)| match (mark, self.value(mark)) {
                (_, Some(value)) => Ok(value),
                (Mark::Symbol(symbol), None) => Err(GridError::Character(cell, symbol, shape)),
                (Mark::Number(number), None) => Err(GridError::Value(cell, number, shape)),
                (Mark::Candidates(_), None) => Ok(0),
            })
            .collect();
        let grid =
            Grid::checked(self.rules, self.symbols, values?).expect("its values are in range");
        if !marks.iter().any(|mark| matches!(mark, Mark::Candidates(_))) {
            return Ok(grid);
        }
        Ok(Grid::from_candidates(std::array::from_fn(|cell| allowed(marks[cell])))
            .with_variant(self.rules.variant)?)
    }

    /// The grid whose cells are `numbers`, each stored `offset` too high. NaN is a blank, unless
    /// the grid has others.
    pub(in crate::read) fn grid_of_numbers(self, numbers: &[f64], offset: u8) -> GridReading {
        let has_blanks = numbers.contains(&offset.into());
        let mark = |&number: &f64| match number {
            _ if number.is_nan() && !has_blanks => Ok(Mark::Number(0)),
            _ if (number as i64) as f64 == number => {
                Ok(Mark::Number((number as i64).saturating_sub(offset.into())))
            }
            _ => Err(Damage::Fractions),
        };
        if numbers.iter().all(|number| number.is_nan()) {
            return Err(Damage::Missing);
        }
        self.grid_of(&numbers.iter().map(mark).collect::<Result<Vec<_>, _>>()?)
    }

    pub(in crate::read) fn value(self, mark: Mark) -> Option<u8> {
        let value = match mark {
            Mark::Symbol(symbol) => self.symbols.value_of(symbol),
            Mark::Number(number) => u8::try_from(number).ok(),
            Mark::Candidates(_) => None,
        };
        value.filter(|&value| usize::from(value) <= self.side())
    }
}

fn whole_number(word: &str) -> Option<Mark> {
    word.parse().ok().filter(|it: &f64| it.fract() == 0.0).map(|it| Mark::Number(it as i64))
}

/// Digits that all differ; or a blank, which rules out none.
fn candidates(word: &str) -> Option<Digits> {
    if word.len() == 1 && word.starts_with(['.', '0', '_']) {
        return Some(Shape::CLASSIC.all_digits());
    }
    // Forums mark the cells of a pattern: `*125`, `46*`.
    let digits = word.trim_matches('*');
    let add = |all: Digits, byte: u8| {
        let digit = matches!(byte, b'1'..=b'9').then(|| 1 << (byte - b'1'))?;
        (all & digit == 0).then_some(all | digit)
    };
    digits.bytes().try_fold(0, add).filter(|&all| all != 0)
}
