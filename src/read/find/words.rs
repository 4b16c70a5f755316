//! Finds the grids that lie within one line. A grid is either one word (`53..7...`) or a run of
//! separated values (`5, 3, 0, 0, 7, ...`).

use std::ops::Range;

use crate::grid::Notation;
use crate::read::cells::{self, Mark, Reading, is_cell, is_filler};
use crate::read::damage::{Damage, fewest_cells};
use crate::read::lines::range_in;

/// A grid within a line.
#[derive(Clone, Debug)]
pub struct Sighting {
    pub grid: Reading,
    pub span: Range<usize>,
    /// Whether its cells have separators between them, rather than forming one word.
    pub is_spread: bool,
}

/// The grids of `line`, whole or damaged, from left to right.
pub fn grids_in_line(line: &str, notation: Notation) -> Vec<Sighting> {
    if line.len() < 10 {
        return Vec::new();
    }
    let words: Vec<&str> = words(line, notation).collect();
    let mut found =
        Vec::from_iter(words.iter().filter_map(|word| whole_word(line, word, notation)));
    let mut search = RunSearch { line, notation, found: &mut found };
    if let Some(fields) = sparse_fields(line, notation) {
        search.take_run(&fields, 1);
    } else if words.len() >= notation.side() && line.len() >= shortest_run(notation) {
        let shape = notation.shape();
        let mut sizes = vec![1, shape.rows(), shape.columns(), shape.side()];
        sizes.dedup();
        for size in sizes {
            search.take_runs(&words, size);
        }
    }
    found.sort_by_key(|sighting| sighting.span.start);
    found
}

/// Splits `line` into words. If semicolons or tabs separate the cells, a comma is a decimal comma
/// and does not split: `5,0;3,0;0,0`.
pub fn words(line: &str, notation: Notation) -> impl Iterator<Item = &str> {
    let separators = line.bytes().filter(|&byte| byte == b';' || byte == b'\t').count();
    let keeps_commas = separators + 1 >= notation.side().max(9)
        || separators + 1 == notation.side() && line.contains(",0");
    let words = line.split(move |c| is_filler(c) && !(keeps_commas && c == ','));
    words.map(|word| word.trim_matches(',')).filter(|word| !word.is_empty())
}

/// The fewest values in a run that counts as a grid, even as a damaged one.
fn shortest_run(notation: Notation) -> usize {
    (notation.cells() / 2).max(12)
}

/// Returns the grid, readable or damaged, if `word` looks like one. `word` is a slice of `line`.
fn whole_word(line: &str, word: &str, notation: Notation) -> Option<Sighting> {
    /// No grid is shorter, not even one that a spreadsheet has rounded to `4.3E+78`.
    const SHORTEST: usize = 5;
    if word.len() < SHORTEST {
        return None;
    }
    let word = without_punctuation(line, word, notation.cells());
    let grid = match cells::bare_grid(word.as_bytes(), notation) {
        Some(grid) => Ok(grid),
        None if cells::is_gridlike(&cells::plain(word), notation) => {
            cells::word_grid(word, notation)
        }
        None => return None,
    };
    Some(Sighting { grid, span: range_in(line, word), is_spread: false })
}

/// Strips punctuation around a grid that could be mistaken for blanks: `**5346...179**`,
/// `It is 5346...179.`, `/play?5300...079`. A `.` or `?` is punctuation only if the grid does not
/// use it for its blanks.
fn without_punctuation<'a>(line: &str, word: &'a str, cells: usize) -> &'a str {
    if word.len() <= cells {
        return word;
    }
    let query = word.split_once('?').map(|(_, query)| query);
    if let Some(query) = query.filter(|query| query.len() == cells && !query.contains('?'))
        && line.contains("://")
    {
        return query;
    }
    let is_prose = || {
        let before = &line[..range_in(line, word).start];
        !before.ends_with([',', ';', '\t'])
            && before.chars().rev().take(200).any(char::is_alphabetic)
    };
    let unstressed =
        word.trim_end_matches('.').strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    let unended =
        word.strip_suffix(['.', '?']).filter(|rest| !rest.contains(['.', '?']) && is_prose());
    unstressed.or(unended).filter(|rest| rest.len() == cells).unwrap_or(word)
}

/// The longest run of fields in a line like `5,3,,,7,...`, whose blanks are empty fields.
fn sparse_fields(line: &str, notation: Notation) -> Option<Vec<&str>> {
    let (cells, mark) = (notation.cells(), |field: &&str| Mark::of(field, notation));
    let is_frequent = |&separator: &u8| {
        line.len() + 1 >= 7 * cells / 8
            && memchr::memchr_iter(separator, line.as_bytes()).count() >= 7 * cells / 8
    };
    let separator = b";\t,|".iter().copied().find(is_frequent)?;
    let fields = line.split(char::from(separator)).map(|field| field.trim_matches(is_filler));
    let fields = Vec::from_iter(fields);
    let runs = fields.split(|field| field.len() > 3 && !mark(field).is_written());
    let run = runs.max_by_key(|run| run.len())?;
    let digits = run.iter().filter(|field| matches!(mark(field), Mark::Value(1..))).count();
    let has_other_blanks =
        run.iter().any(|field| matches!(mark(field), Mark::Value(0) | Mark::Number(-1)));
    // A full grid may have a separator at its end.
    let is_sparse = run.contains(&"") && digits > 0 && digits % cells != 0;
    (is_sparse && !has_other_blanks).then(|| run.to_vec())
}

/// Looks for runs of values in one line.
struct RunSearch<'a> {
    line: &'a str,
    notation: Notation,
    found: &'a mut Vec<Sighting>,
}

impl RunSearch<'_> {
    /// Finds the runs of words that have `size` cells each. A single other word does not end a run,
    /// unless it is a key: `'solution': [5, 3, ...`.
    fn take_runs(&mut self, words: &[&str], size: usize) {
        let (line, notation) = (self.line, self.notation);
        let mark = |word: &str| Mark::of(word, notation);
        let has_blanks = size == 1 && words.iter().any(|word| mark(word) == Mark::Value(0));
        let fits = |word: &&str| match size {
            1 => mark(word).is_written() || !has_blanks && mark(word) == Mark::Absent,
            _ => {
                word.len() == size
                    && word.chars().all(|c| is_cell(c, notation))
                    && !mark(word).is_cell()
            }
        };
        let is_odd_cell = |word: &str| {
            let is_key =
                line[range_in(line, word).end..].trim_start_matches(['\'', '"']).starts_with(':');
            word.len() < fewest_cells(notation.shape()) && !is_key
        };
        let mut rest = words;
        while let Some(start) = rest.iter().position(fits) {
            let mut end = start + 1;
            loop {
                match &rest[end..] {
                    [next, ..] if fits(next) => end += 1,
                    [odd, next, ..] if fits(next) && is_odd_cell(odd) => end += 2,
                    _ => break,
                }
            }
            self.take_run(&rest[start..end], size);
            rest = &rest[end..];
        }
    }

    /// Adds the run of `words` as a grid, or as two if it has exactly twice the cells. A run that
    /// is too short, is a rule, or has too many other characters adds nothing.
    fn take_run(&mut self, words: &[&str], size: usize) {
        let (line, notation, cells) = (self.line, self.notation, self.notation.cells());
        if words.len() * size < shortest_run(notation) {
            return;
        }
        let is_pair = words.len() * size == 2 * cells;
        for words in words.chunks(if is_pair { cells / size } else { words.len() }) {
            let characters = words.iter().flat_map(|word| word.chars());
            let marks: Vec<Mark> = match size {
                1 => words.iter().map(|word| Mark::of(word, notation)).collect(),
                _ => characters.map(|c| Mark::of_char(c, notation)).collect(),
            };
            let is_ornament = words.iter().all(|word| word.starts_with(['-', '*', '_', '.']))
                && marks.iter().all(|&mark| mark == Mark::Value(0));
            let is_rule = is_ornament && (marks.len() != cells || words[0].starts_with("--"));
            let is_mostly_cells =
                4 * marks.iter().filter(|mark| mark.is_cell()).count() >= 3 * marks.len();
            if is_mostly_cells && !is_rule {
                let span =
                    range_in(line, words[0]).start..range_in(line, words[words.len() - 1]).end;
                self.found.push(Sighting {
                    grid: grid_of_run(&line[span.clone()], &marks, notation),
                    span,
                    is_spread: true,
                });
            }
        }
    }
}

/// Returns the grid of the `marks`, which were read from `text`. If its rows are in brackets, each
/// row must have the right length.
fn grid_of_run(text: &str, marks: &[Mark], notation: Notation) -> Reading {
    let grid = cells::from_marks(marks, notation)?;
    let lengths = text.split(']').map(|row| words(row, notation).count());
    let has_rows = text.matches(']').count() + 1 == notation.side()
        && lengths.clone().sum::<usize>() == marks.len();
    match (1..).zip(lengths).find(|&(_, length)| has_rows && length != notation.side()) {
        Some((row, length)) => Err(Damage::of_row_length(row, length, notation.shape())),
        None => Ok(grid),
    }
}
