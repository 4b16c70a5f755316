//! Writes a record as it was in the input, or with other grids in place of its own.

use std::ops::Range;

use crate::grid::{GridRef, Notation, Symbols};
use crate::read::cells::{Mark, has_letters, is_cell, is_filler, is_gridlike, value_of};
use crate::read::lines::{is_blank, line_above, lines, range_in};
use crate::read::{LayoutKind, Record};

/// A puzzle, and perhaps a solution, to write in place of a record's own. `None` keeps the
/// record's.
pub type Replacement<'a> = Option<(GridRef<'a>, Option<GridRef<'a>>)>;

/// Appends the record as it was typed, with any `grids` in place of its own.
#[inline]
pub fn write_typed(record: Record, grids: Replacement, out: &mut Vec<u8>) {
    match grids {
        Some((puzzle, solution)) => write_with_grids(record, puzzle, solution, out),
        None => write_unchanged(record, out),
    }
}

/// Appends the record's puzzle alone, as it was typed if that was one word.
pub fn write_puzzle(record: Record, out: &mut Vec<u8>) {
    let notation = record.notation();
    let is_one_word = |typed: &str| {
        typed.chars().all(|c| c.is_ascii_alphanumeric() || is_cell(c, notation))
            && is_gridlike(typed, notation)
    };
    match (record.typed(), record.view()) {
        (None, Ok(puzzle)) => puzzle.write_text(out),
        (Some(typed), puzzle) if puzzle.is_ok() || is_one_word(typed) => out.extend(typed.bytes()),
        _ => out.extend(b"invalid"),
    }
}

/// Appends the record as it was typed. A drawn board's lines get LF as their line end, like all
/// output. An empty line above a board is kept, unless the board has a title or is the first.
#[inline]
fn write_unchanged(record: Record, out: &mut Vec<u8>) {
    let (text, bytes) = (record.text(), record.bytes());
    if record.layout().kind != LayoutKind::FreeText || !text.contains(['\n', '\r']) {
        return out.extend_from_slice(bytes);
    }
    let (source, start) = (record.source().0, record.spans().map_or(0, |spans| spans.text.start));
    let has_title =
        lines(text).next().is_some_and(|(_, line)| has_letters(line, record.notation()));
    let above = (start > 0).then(|| line_above(source.as_bytes(), start));
    let has_gap_above = above.and_then(|line| source.get(line)).is_some_and(is_blank);
    let keeps_gap = has_gap_above && !has_title && !record.is_first();
    for (index, (line, _)) in lines(text).enumerate() {
        if index > 0 || keeps_gap {
            out.push(b'\n');
        }
        out.extend_from_slice(&bytes[line]);
    }
}

/// Appends the record with these grids in place of its own. If its text has no place for them, only
/// `puzzle` or `puzzle,solution` is written.
fn write_with_grids(record: Record, puzzle: GridRef, solution: Option<GridRef>, out: &mut Vec<u8>) {
    let (text, bytes) = record.source();
    let spans = record.spans().filter(|spans| {
        let has_puzzle = !spans.puzzle.is_empty() && spans.text.contains(&spans.puzzle.start);
        has_puzzle && (solution.is_none() || !spans.solution.is_empty())
    });
    let Some(spans) = spans else {
        let typed = record.typed().unwrap_or_default();
        write_like(typed, typed.as_bytes(), record.view().ok(), puzzle, out);
        if let Some(solution) = solution {
            out.push(b',');
            solution.write_text(out);
        }
        return;
    };
    let stored = record.solution_view().and_then(Result::ok);
    let mut fields = [
        Some((&spans.puzzle, record.view().ok(), puzzle)),
        solution.map(|grid| (&spans.solution, stored, grid)),
    ];
    fields.sort_by_key(|field| field.map(|(span, ..)| span.start));
    let mut done = spans.text.start;
    for (span, old, new) in fields.into_iter().flatten() {
        out.extend(&bytes[done..span.start.max(done)]);
        write_like(&text[span.clone()], &bytes[span.clone()], old, new, out);
        done = span.end;
    }
    out.extend(&bytes[done..spans.text.end]);
}

/// Appends `field` with the cells of `new` in place of those of `old`. The style of the blanks, the
/// spacing and any prompt around the grid stay. `bytes` is the field as it was in the input.
fn write_like(field: &str, bytes: &[u8], old: Option<GridRef>, new: GridRef, out: &mut Vec<u8>) {
    let notation = new.notation();
    let Some(places) = old.and_then(|old| places_of(old, field)) else {
        return write_anew(field, new, out);
    };
    let cells = || places.iter().map(|place| &field[place.clone()]);
    let is_number = |cell: &str| !cell.contains(|c: char| c.is_ascii_alphabetic() && c != 'x');
    let is_spread = places.windows(2).all(|pair| pair[0].end < pair[1].start);
    let has_numbers = is_spread && notation.symbols == Symbols::FromOne && cells().all(is_number);
    let old_blank = cells().find(|cell| value_in(cell, notation) == Some(0));
    let blank = old_blank.unwrap_or(if has_numbers { "0" } else { "." });
    let mut done = 0;
    for (place, &value) in places.iter().zip(new.values()) {
        out.extend(&bytes[done..place.start]);
        match value {
            0 => out.extend(blank.bytes()),
            10.. if has_numbers => out.extend(value.to_string().bytes()),
            _ => out.push(notation.symbols.alphabet()[usize::from(value)]),
        }
        done = place.end;
    }
    out.extend(&bytes[done..]);
}

/// Returns the range of each cell of `grid` within `field`, or `None` if the grid is not found. A
/// cell is one character, or a word of one or two. A dash is tried first as a blank, and then as
/// part of a ruled line.
fn places_of(grid: GridRef, field: &str) -> Option<Vec<Range<usize>>> {
    let notation = grid.notation();
    let characters = |has_rules: bool| {
        let bytes = field.bytes().enumerate().filter(move |&(_, byte)| !has_rules || byte != b'-');
        Vec::from_iter(bytes.filter_map(|(at, byte)| Some((at..at + 1, value_of(byte, notation)?))))
    };
    let words = || {
        let words = field.split(is_filler).filter(|word| matches!(word.len(), 1 | 2));
        words.filter_map(|word| Some((range_in(field, word), value_in(word, notation)?))).collect()
    };
    let find = |cells: Vec<(Range<usize>, u8)>| {
        let mut runs = cells.windows(notation.cells());
        let run = runs.rfind(|run| run.iter().map(|(_, value)| value).eq(grid.values()))?;
        Some(run.iter().map(|(place, _)| place.clone()).collect())
    };
    if notation.has_pencilmarks {
        return None;
    }
    find(characters(false)).or_else(|| find(characters(true))).or_else(|| find(words()))
}

fn value_in(cell: &str, notation: Notation) -> Option<u8> {
    match Mark::of(cell, notation) {
        Mark::Value(value) => Some(value),
        Mark::Number(-1) => Some(0),
        _ => None,
    }
}

/// Appends `grid` as separated numbers if the `field` that it replaces was written so, as in
/// `[5,3,0,...]`, and otherwise as one word.
fn write_anew(field: &str, grid: GridRef, out: &mut Vec<u8>) {
    let is_frequent =
        |&separator: &&str| field.matches(separator).count() + 1 >= grid.values().len();
    let is_list = field.starts_with('[');
    let separator = [";", "\t", ",", " "].into_iter().find(is_frequent).or(is_list.then_some(","));
    let Some(separator) = separator.filter(|_| grid.pencilmarks().is_none()) else {
        return grid.write_text(out);
    };
    let numbers = Vec::from_iter(grid.values().iter().map(u8::to_string)).join(separator);
    out.extend(if is_list { format!("[{numbers}]") } else { numbers }.bytes());
}
