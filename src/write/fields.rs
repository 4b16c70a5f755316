//! Splits a record of plain text, XML or a NumPy array into named fields. Names and values are
//! bytes, so that text in any 8-bit encoding passes into CSV unchanged.

use std::borrow::Cow;
use std::ops::Range;

use quick_xml::events::attributes::Attributes;

use super::rewrite::{Replacement, write_typed};
use crate::read::lines::{has_words, range_in, text_of};
use crate::read::quoting::{split, unquoted};
use crate::read::{Column, Layout, LayoutKind, Record};

/// The name and the value of each field.
pub type Fields<'a> = Vec<(Cow<'a, [u8]>, Vec<u8>)>;

/// Gives the fields of the records of one input.
pub struct OwnFields {
    separator: u8,
    /// Whether the records are rows of delimited text.
    has_rows: bool,
    /// The header's names, with a repeated one numbered, as in `id_3`. Without a header they are
    /// `puzzle`, `solution`, and names like `column_3` for the rest.
    names: Vec<Vec<u8>>,
}

impl OwnFields {
    pub fn new(layout: &Layout) -> OwnFields {
        let separator = layout.separator.unwrap_or(b',');
        let mut header = layout.header.as_ref().map_or(Vec::new(), |row| values(row, separator));
        header.iter_mut().for_each(|name| *name = name.trim_ascii().to_vec());
        // R writes no name for its column of row numbers.
        if header.len() < layout.names.len() {
            header.insert(0, Vec::new());
        }
        let is_at = |column: Option<&Column>, at: usize| {
            column.is_some_and(|column| column.fields == (at..at + 1))
        };
        let mut names: Vec<Vec<u8>> = Vec::new();
        for at in 0..layout.width {
            names.push(match header.get(at).cloned() {
                Some(mut name) if names.contains(&name) => {
                    while names.contains(&name) || header.contains(&name) {
                        name.extend(format!("_{}", at + 1).bytes());
                    }
                    name
                }
                Some(name) => name,
                None if is_at(layout.puzzle(), at) => "puzzle".into(),
                None if is_at(layout.solution(), at) => "solution".into(),
                None => unnamed(at),
            });
        }
        let has_rows = layout.kind == LayoutKind::Table || layout.width > 1 && separator != b' ';
        OwnFields { separator, has_rows, names }
    }

    /// Returns the names of a row's fields, or none if the records are not rows.
    pub fn into_names(self) -> Vec<Vec<u8>> {
        if self.has_rows { self.names } else { Vec::new() }
    }

    /// Returns the fields of `record`, with any `grids` in place of its own.
    pub fn of(&self, record: Record, grids: Replacement) -> Fields<'_> {
        if !self.has_rows {
            return loose_fields(record, grids);
        }
        let mut row = Vec::new();
        write_typed(record, grids, &mut row);
        let name = |at: usize| self.names.get(at).map_or_else(|| unnamed(at).into(), Cow::from);
        (0..).map(name).zip(values(&row, self.separator)).collect()
    }
}

/// Splits a row into its fields, and unquotes each.
fn values(row: &[u8], separator: u8) -> Vec<Vec<u8>> {
    let text = text_of(row);
    let fields = split(&text, separator).into_iter();
    fields.map(|field| unquoted(&row[range_in(&text, field.whole)]).into_owned()).collect()
}

fn unnamed(index: usize) -> Vec<u8> {
    format!("column_{}", index + 1).into()
}

/// Returns the fields of a record that is not a row: its grids, and the text or the XML attributes
/// around them.
fn loose_fields(record: Record, grids: Replacement) -> Fields<'static> {
    let (puzzle, solution) = match grids {
        Some((puzzle, solution)) => {
            (Some(puzzle.to_string()), solution.map(|grid| grid.to_string()))
        }
        None => (
            record.typed().map(str::to_owned).or_else(|| Some(record.view().ok()?.to_string())),
            record
                .solution_view()
                .map(|grid| grid.map_or("invalid".into(), |grid| grid.to_string())),
        ),
    };
    let is_xml = record.layout().kind == LayoutKind::Xml;
    let [label, comment] = if is_xml { [None, None] } else { words_around(record) };
    let [puzzle, solution] = [puzzle, solution].map(|text| text.map(String::into_bytes));
    let named = [("label", label), ("puzzle", puzzle), ("solution", solution), ("remark", comment)];
    let given =
        named.into_iter().filter_map(|(name, value)| Some((name.as_bytes().into(), value?)));
    given.chain(if is_xml { attributes(record.text()) } else { Vec::new() }).collect()
}

/// Returns the text before a record's grids and the text after them. Each is `None` unless it
/// contains a word.
fn words_around(record: Record) -> [Option<Vec<u8>>; 2] {
    let Some(spans) = record.spans().filter(|spans| spans.text.contains(&spans.puzzle.start))
    else {
        return [None, None];
    };
    let (source, bytes) = record.source();
    let words = |range: Range<usize>| {
        let text = source.get(range).filter(|text| has_words(text))?;
        Some(bytes[range_in(source, text.trim())].to_vec())
    };
    let solution = if spans.solution.is_empty() { &spans.puzzle } else { &spans.solution };
    let has_solution_below = record.solution_view().is_some() && spans.solution.is_empty();
    let comment = words(spans.puzzle.end.max(solution.end)..spans.text.end);
    [
        words(spans.text.start..spans.puzzle.start.min(solution.start)),
        comment.filter(|_| !has_solution_below && record.view().is_ok()),
    ]
}

/// Returns the attributes of `<game data="..." note="..."/>`, except `data`, which is the puzzle.
fn attributes(tag: &str) -> Fields<'static> {
    let inner = tag.trim_start_matches('<').trim_end_matches(['/', '>']);
    let others =
        Attributes::html(inner, "game".len()).flatten().filter(|found| found.key.0 != "data");
    let field = |found: quick_xml::events::attributes::Attribute| {
        let value = quick_xml::escape::unescape(&found.value).unwrap_or(found.value.clone());
        (found.key.0.as_bytes().to_vec().into(), value.as_bytes().to_vec())
    };
    others.map(field).collect()
}
