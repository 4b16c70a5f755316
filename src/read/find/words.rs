//! The grids that lie within one line: words of 81 characters, and runs of values set apart.

use std::ops::Range;

use crate::read::cells::{self, Mark, Reading, is_filler};
use crate::read::damage::{self, is_cell};
use crate::read::lines::range_in;

/// A run of fewer values is no grid, not even a damaged one.
const SHORTEST_RUN: usize = 40;

/// A grid within a line.
#[derive(Clone, Debug)]
pub(in crate::read) struct Sighting {
    pub grid: Reading,
    pub span: Range<usize>,
    /// Whether its cells are set apart.
    pub is_spread: bool,
}

/// The grids of `line`, whole or damaged, from left to right.
pub(in crate::read) fn grids_in_line(line: &str) -> Vec<Sighting> {
    let mut found = Vec::new();
    if line.len() < 10 {
        return found;
    }
    let words: Vec<&str> = words(line).collect();
    found.extend(words.iter().filter_map(|word| whole_word(line, word)));
    match sparse_fields(line) {
        Some(fields) => push_run(line, &fields, 1, &mut found),
        None if words.len() < 9 => {}
        None => [1, 3, 9].into_iter().for_each(|size| push_runs(line, &words, size, &mut found)),
    }
    found.sort_by_key(|it| it.span.start);
    found
}

/// The words of `line`. Among semicolons or tabs, a comma is a decimal one: `5,0;3,0;0,0`.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    let keeps_commas = line.bytes().filter(|byte| b";\t".contains(byte)).count() >= 8;
    let words = line.split(move |c| is_filler(c) && !(keeps_commas && c == ','));
    words.map(|word| word.trim_matches(',')).filter(|word| !word.is_empty())
}

fn whole_word(line: &str, word: &str) -> Option<Sighting> {
    let word = without_punctuation(line, word);
    let grid = match cells::bare_grid(word.as_bytes()) {
        Some(grid) => Ok(grid),
        None if damage::is_gridlike(&cells::plain(word)) => cells::word_grid(word),
        None => return None,
    };
    Some(Sighting { grid, span: range_in(line, word), is_spread: false })
}

/// `word` without the marks around a grid that could pass for blanks: `**5346...179**`,
/// `It is 5346...179.`, `/play?5300...079`. They count as such only if the grid has none inside.
fn without_punctuation<'a>(line: &str, word: &'a str) -> &'a str {
    if word.len() <= 81 {
        return word;
    }
    let after_query = word.rsplit_once('?').map(|(_, query)| query);
    if let Some(query) = after_query.filter(|it| it.len() == 81 && word.matches('?').count() == 1)
        && line.contains("://")
    {
        return query;
    }
    let before = &line[..range_in(line, word).start];
    let is_prose = before.contains(char::is_alphabetic) && !before.ends_with([',', ';', '\t']);
    let unstressed =
        word.trim_end_matches('.').strip_prefix("**").and_then(|it| it.strip_suffix("**"));
    let unended = word.strip_suffix(['.', '?']).filter(|it| is_prose && !it.contains(['.', '?']));
    unstressed.or(unended).filter(|it| it.len() == 81).unwrap_or(word)
}

/// The longest run of fields in a line like `5,3,,,7,...`, whose blanks are empty fields.
fn sparse_fields(line: &str) -> Option<Vec<&str>> {
    let is_frequent =
        |&separator: &u8| line.bytes().filter(|&byte| byte == separator).count() >= 70;
    let separator = *b";\t,|".iter().find(|it| is_frequent(it))?;
    let fields: Vec<&str> =
        line.split(char::from(separator)).map(|it| it.trim_matches(is_filler)).collect();
    let run = fields.split(|it| it.len() > 3).max_by_key(|run| run.len())?;
    let digits = run.iter().filter(|it| matches!(Mark::of(it), Mark::Value(1..))).count();
    let has_other_blanks = run.iter().any(|it| Mark::of(it) == Mark::Value(0));
    (run.contains(&"") && (1..run.len().max(82) - 1).contains(&digits) && !has_other_blanks)
        .then(|| run.to_vec())
}

/// Finds the runs of words that have `size` cells each. One odd word inside does not end a run,
/// unless it is a key: `'solution': [5, 3, ...`.
fn push_runs(line: &str, words: &[&str], size: usize, found: &mut Vec<Sighting>) {
    let has_blanks = size == 1 && words.iter().any(|word| Mark::of(word) == Mark::Value(0));
    let fits = |word: &&str| match size {
        1 => {
            matches!(Mark::of(word), Mark::Value(_))
                || !has_blanks && Mark::of(word) == Mark::Absent
        }
        _ => word.len() == size && word.chars().all(is_cell),
    };
    let is_key = |word: &str| {
        line[range_in(line, word).end..].trim_start_matches(['\'', '"']).starts_with(':')
    };
    let mut rest = words;
    while let Some(start) = rest.iter().position(fits) {
        let mut end = start + 1;
        loop {
            match &rest[end..] {
                [next, ..] if fits(next) => end += 1,
                [odd, next, ..] if odd.len() < 26 && fits(next) && !is_key(odd) => end += 2,
                _ => break,
            }
        }
        push_run(line, &rest[start..end], size, found);
        rest = &rest[end..];
    }
}

fn push_run(line: &str, words: &[&str], size: usize, found: &mut Vec<Sighting>) {
    if words.len() * size < SHORTEST_RUN {
        return;
    }
    // A puzzle and its solution.
    for words in words.chunks(if words.len() * size == 162 { 81 / size } else { words.len() }) {
        let marks: Vec<Mark> = match size {
            1 => words.iter().map(|word| Mark::of(word)).collect(),
            _ => words.iter().flat_map(|word| word.chars()).map(Mark::of_char).collect(),
        };
        let is_rule = words.iter().all(|word| word.starts_with(['-', '*', '_', '.']))
            && marks.iter().all(|&it| it == Mark::Value(0));
        let is_mostly_cells = 4 * marks.iter().filter(|it| it.is_cell()).count() >= 3 * marks.len();
        if is_mostly_cells && (!is_rule || marks.len() == 81 && words[0] != "---") {
            let span = range_in(line, words[0]).start..range_in(line, words[words.len() - 1]).end;
            found.push(Sighting { grid: cells::from_marks(&marks), span, is_spread: true });
        }
    }
}
