//! The grid in one field of a table: bare, a list of numbers, or somewhere in a text.

use std::borrow::Cow;

use super::find::Sighting;
use super::marks::{Mark, is_rule, words};
use super::{GridReading, Notation};
use crate::grid::{Grid, GridError, PENCILMARKS, Puzzle, Symbols};
use crate::read::cells::Reading;
use crate::read::damage::Damage;
use crate::read::lines::{self, range_in};
use crate::read::reply::without_tags;

impl Notation {
    /// Reads a character for each cell, or for each pencilmark. Dashes alone are a rule.
    pub(in crate::read) fn bare(self, word: &[u8]) -> Option<Grid> {
        match word.try_into() {
            Ok(pencilmarks) if self.has_pencilmarks => self.pencilmarks(pencilmarks).ok(),
            _ if word.len() != self.cells() || word.iter().all(|&byte| byte == b'-') => None,
            _ => Grid::from_symbols(self.rules, self.symbols, word),
        }
    }

    pub(in crate::read) fn pencilmarks(self, text: &[u8; PENCILMARKS]) -> GridReading {
        Ok(Grid::from_pencilmarks(text)?.with_variant(self.rules.variant)?)
    }

    /// The puzzle in `field`, or its answer: the last full grid. It may be JSON, as typed.
    pub fn read(self, field: &str, is_answer: bool) -> GridReading {
        if let Some(grid) = self.bare(field.trim().as_bytes()) {
            return Ok(grid);
        }
        let text = plain(field);
        // A full grid has no blanks, so any next to it are prose: `**1234**`, `2 1 4 3.`
        let prose =
            is_answer.then(|| self.sightings(&text.replace(['.', '*', '_', '?', '$', '。'], " ")));
        if let Some(full) = prose.and_then(|grids| grids.into_iter().rfind(Sighting::is_full)) {
            return full.grid;
        }
        let grids = self.sightings(&text);
        let (full, damaged) =
            (grids.iter().rfind(|it| it.is_full()), grids.iter().rfind(|it| it.grid.is_err()));
        let mut open = grids.iter().filter(|it| it.is_open());
        let chosen = match open.next_back() {
            last if is_answer => full.or(last).or(damaged),
            Some(last) if open.any(|it| it.grid != last.grid) => {
                return Err(Damage::SeveralPuzzles);
            }
            last => last.or(damaged).or(full.filter(|_| self.marks_in_words(&text).is_some())),
        };
        chosen.map_or_else(|| Err(self.lack_in(&text)), |it| it.grid.clone())
    }

    /// Why a text that should be a grid has none.
    pub(in crate::read) fn lack_in(self, text: &str) -> Damage {
        match self.marks_in_words(text).map(|marks| marks.len()) {
            Some(0) => Damage::Missing,
            Some(cells) if cells != self.cells() => {
                GridError::Length(cells, self.rules.shape).into()
            }
            _ => Damage::Text,
        }
    }

    /// A classic grid that stands for the one in `field`, where it only matters whether grids are
    /// full, differ, or share their clues.
    pub(in crate::read) fn likeness(self, field: &str, is_answer: bool) -> Reading {
        Notation::likeness_of(self.read(field, is_answer))
    }

    pub(in crate::read) fn likeness_of(grid: GridReading) -> Reading {
        let grid = grid?;
        let values = grid.values();
        let mut like = std::array::from_fn(|cell| match values[cell * values.len() / 81] {
            0 => 0,
            value => (value - 1) % 9 + 1,
        });
        if values.contains(&0) && !like.contains(&0) {
            like[0] = 0;
        }
        Ok(Puzzle::from_trusted(like))
    }

    /// Writes `grid` with the blank and the spacing of `model`, if that is a grid and no more.
    pub(in crate::read) fn write_like(grid: &Grid, model: &str, out: &mut Vec<u8>) {
        let notation = Notation {
            rules: grid.rules(),
            symbols: grid.view().symbols(),
            has_pencilmarks: false,
        };
        let Some(places) = notation.places(model).filter(|it| it.len() == grid.values().len())
        else {
            return grid.view().write_text(out);
        };
        let is_blank = |typed: &&str| {
            notation.marks_in_words(typed).is_some_and(|it| notation.value(it[0]) == Some(0))
        };
        let is_spread = words(model).filter(|word| !is_rule(word)).count() == places.len();
        let has_numbers = is_spread
            && grid.view().symbols() == Symbols::FromOne
            && !places.iter().any(|it| {
                it.len() == 1 && it.contains(|c: char| c.is_ascii_alphabetic() && c != 'x')
            });
        let blank =
            places.iter().copied().find(is_blank).unwrap_or(if has_numbers { "0" } else { "." });
        let mut done = 0;
        for (place, &value) in places.iter().map(|it| range_in(model, it)).zip(grid.values()) {
            out.extend(model[done..place.start].bytes());
            match value {
                0 => out.extend(blank.bytes()),
                _ if has_numbers => out.extend(value.to_string().bytes()),
                _ => out.push(grid.view().symbols().alphabet()[usize::from(value)]),
            }
            done = place.end;
        }
        out.extend(model[done..].bytes());
    }

    /// The text of each cell.
    fn places(self, model: &str) -> Option<Vec<&str>> {
        let (mut places, mut marks) = (Vec::new(), Vec::<Mark>::new());
        for word in lines::lines(model).filter(|it| !is_rule(it.1)).flat_map(|it| words(it.1)) {
            match self.one_mark(word) {
                Some(_) => places.push(word),
                None if word.is_ascii() && self.push_marks(word, &mut marks) => {
                    places.extend((0..word.len()).map(|at| &word[at..=at]))
                }
                None => return None,
            }
        }
        Some(places)
    }
}

/// `field` without JSON's escapes, tags, and the marks of headings. A list is one line, however it
/// is indented.
pub(in crate::read) fn plain(field: &str) -> Cow<'_, str> {
    let is_list = field.starts_with('[') && field.ends_with(']') && !field.contains('|');
    if !(field.contains(['\\', '#', '<']) || is_list && field.contains('\n')) {
        return field.into();
    }
    let lines = if is_list { field.replace(['\n', '\r'], " ") } else { field.to_owned() };
    let unescaped =
        lines.replace("\\n", "\n").replace("\\r", "").replace("\\t", "\t").replace("\\\"", " ");
    let parted =
        if is_list && unescaped.contains('{') { unescaped.replace('"', "\n") } else { unescaped };
    without_tags(&parted).replace('#', " ").into()
}
