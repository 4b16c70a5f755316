//! Lists and free text: their records, and where they may be cut.

use std::ops::Range;

use crate::read::batch::{Batch, Spans};
use crate::read::damage::Damage;
use crate::read::error::{Cause, Refusal};
use crate::read::layout::LayoutKind;
use crate::read::lines::{self, RECORD_LIMIT, line_at, line_end, range_in, without_bom};
use crate::read::names;
use crate::read::notation::Notation;
use crate::read::notation::find::{Finding, Placed, Sighting};
use crate::read::notation::marks::{is_rule, words};

/// A record on its way into a batch.
struct Entry {
    line: u64,
    text: Range<usize>,
    puzzle: Sighting,
    solution: Option<Sighting>,
}

/// All that a free text holds.
#[derive(Default)]
struct Entries {
    records: Vec<Entry>,
    skipped: Vec<u64>,
    /// The line at which nothing more can be trusted.
    uneven: Option<u64>,
}

/// Adds the records of `text`, which lies between two cuts. Returns how many lines it has.
pub(in crate::read) fn parse(
    text: &str,
    notation: Notation,
    batch: &mut Batch,
) -> Result<u64, Refusal> {
    if batch.layout().kind == LayoutKind::List {
        return parse_list(text, notation, batch);
    } else if let Some(index) = lines::lines(text).position(|(_, line)| line.len() > RECORD_LIMIT) {
        return Err(Cause::LongRecord.at(index as u64 + 1));
    }
    let Entries { records, skipped, uneven } = Entries::of(text, notation);
    records.into_iter().for_each(|entry| entry.add_to(batch));
    skipped.into_iter().for_each(|line| batch.skip(line));
    let lines = lines::lines(text).count() as u64;
    uneven.map_or(Ok(lines), |line| Err(Cause::UnevenGridRows(notation.side()).at(line)))
}

fn parse_list(text: &str, notation: Notation, batch: &mut Batch) -> Result<u64, Refusal> {
    let (bytes, length, mut at, mut line) = (text.as_bytes(), notation.length(), 0, 0);
    while at < bytes.len() {
        line += 1;
        // Most files have nothing but puzzles.
        if let Some((word, rest)) = bytes[at..].split_at_checked(length)
            && let ending @ 1.. = line_end(rest)
            && batch.push_bare(line, word, at, notation)
        {
            at += length + ending;
            continue;
        }
        let (range, next) = line_at(bytes, at);
        let row = without_bom(&text[range]);
        if row.len() > RECORD_LIMIT {
            return Err(Cause::LongRecord.at(line));
        } else if !lines::is_blank(row) && !is_rule(row) && !names::is_comment(row) {
            match in_list(text, row, line, notation) {
                Some(entry) => entry.add_to(batch),
                None => batch.skip(line),
            }
        }
        at = next;
    }
    Ok(line)
}

/// The record on a line, unless that is other text. What follows a `#` is a remark.
fn in_list(text: &str, row: &str, line: u64, notation: Notation) -> Option<Entry> {
    let (span, own) = (range_in(text, row), row.split_once(" #").map_or(row, |it| it.0));
    let grids = notation.grids_in_line(text, own);
    if !grids.is_empty() {
        return Some(Entry::of_line(grids, span, line));
    }
    let mut marks = Vec::new();
    let others = words(own).filter(|word| !notation.push_marks(word, &mut marks)).count();
    let is_remnant =
        others == 0 || 2 * marks.len() >= notation.cells() || names::is_stand_in(own.trim());
    let puzzle = Sighting { grid: Err(notation.lack_in(own)), span: range_in(text, own) };
    is_remnant.then_some(Entry { line, text: span, puzzle, solution: None })
}

impl Entry {
    /// The puzzle is the grid with blanks, and its solution the full one.
    fn of_line(mut grids: Vec<Sighting>, text: Range<usize>, line: u64) -> Entry {
        if grids.iter().filter(|it| it.is_open()).count() > 1 {
            let puzzle = Sighting { grid: Err(Damage::TwoPuzzles), span: 0..0 };
            return Entry { line, text, puzzle, solution: None };
        }
        let puzzle = grids.remove(grids.iter().position(Sighting::is_open).unwrap_or(0));
        // A long number may be anything, unless it is nearly as long as the puzzle.
        let is_meant = |it: &&Sighting| {
            it.span.start > puzzle.span.start && it.span.len().abs_diff(puzzle.span.len()) <= 2
        };
        let solution =
            grids.iter().find(|it| it.is_full()).or(grids.iter().find(is_meant)).cloned();
        Entry { line, text, puzzle, solution }
    }

    fn add_to(self, batch: &mut Batch) {
        let Entry { line, text, puzzle, solution } = self;
        let spans = Spans {
            text,
            puzzle: puzzle.span,
            solution: solution.as_ref().map_or(0..0, |it| it.span.clone()),
            missing_fields: 0,
        };
        match solution.map(|it| it.grid) {
            Some(answer) if batch.options().answers => batch.push_grid(line, answer, None, spans),
            solution => batch.push_grid(line, puzzle.grid, solution, spans),
        }
    }
}

impl Entries {
    fn of(text: &str, notation: Notation) -> Entries {
        let mut entries = Entries::default();
        for placed in notation.find(text) {
            entries.take(text, placed);
            if entries.uneven.is_some() {
                break;
            }
        }
        entries
    }

    fn take(&mut self, text: &str, (finding, lines, line): Placed) {
        let alone = |puzzle, text| Entry { line, text, puzzle, solution: None };
        match finding {
            Finding::Board(board) => self.relate(text, alone(board, lines)),
            Finding::Grids(grids) if grids.iter().filter(|it| it.is_open()).count() > 1 => {
                self.records.extend(grids.into_iter().map(|it| alone(it.clone(), it.span)));
            }
            Finding::Grids(grids) => self.relate(text, Entry::of_line(grids, lines, line)),
            Finding::Text if names::is_stand_in(text[lines.clone()].trim()) => {
                self.records
                    .push(alone(Sighting { grid: Err(Damage::Text), span: lines.clone() }, lines));
            }
            Finding::Text => self.skipped.push(line),
            Finding::UnevenRows => self.uneven = Some(line),
        }
    }

    /// A full grid under a label such as `Solution:` belongs to the puzzle before it.
    fn relate(&mut self, text: &str, entry: Entry) {
        let is_labelled = |last: &&mut Entry| {
            let between = &text[last.text.end..entry.puzzle.span.start.max(last.text.end)];
            let label = between.lines().rfind(|line| line.contains(char::is_alphabetic));
            last.solution.is_none()
                && !last.puzzle.is_full()
                && label.is_some_and(names::mentions_solution)
                && may_answer(&entry.puzzle, &last.puzzle)
        };
        match self.records.last_mut().filter(|_| !entry.puzzle.is_open()).filter(is_labelled) {
            Some(last) => {
                (last.text.end, last.solution) = (entry.text.end, Some(entry.puzzle));
                self.skipped.pop_if(|&mut line| line > last.line);
            }
            None => self.records.push(entry),
        }
    }
}

/// Even a wrong solution has most clues of its puzzle. One that has not belongs to another.
fn may_answer(solution: &Sighting, puzzle: &Sighting) -> bool {
    let (Ok(solution), Ok(puzzle)) = (&solution.grid, &puzzle.grid) else { return true };
    let kept = puzzle.values().iter().zip(solution.values()).filter(|(clue, digit)| clue == digit);
    2 * kept.count() >= puzzle.clue_count()
}

/// Where the first sound record starts, and whether it needs more than its line to be understood.
pub(in crate::read) fn first_record(head: &str, notation: Notation) -> Option<(usize, bool)> {
    let records = Entries::of(head, notation).records;
    let first = records.iter().find(|it| it.puzzle.grid.is_ok())?;
    let shares_line = records.iter().filter(|it| it.line == first.line).count() > 1;
    let is_free =
        head[first.text.clone()].contains(['\n', '\r']) || shares_line && head.contains(['[', '(']);
    Some((first.puzzle.span.start, is_free))
}

/// The end of a record at or after `target`. The text starts at a cut. Two more records must
/// follow, for those before to read as they would without the cut.
pub(in crate::read) fn cut_after(text: &str, target: usize, notation: Notation) -> Option<usize> {
    let records = Entries::of(text, notation).records;
    let cuts =
        records.windows(3).map(|it| (line_at(text.as_bytes(), it[0].text.end).1, it[1].text.start));
    cuts.filter(|&(cut, next)| cut >= target && cut <= next).map(|(cut, _)| cut).next()
}

/// The end of the last record that is complete.
pub(in crate::read) fn cut_in_a_pause(text: &str, notation: Notation) -> Option<usize> {
    let records = Entries::of(text, notation).records;
    let may_grow = |it: &Sighting| matches!(it.grid, Err(Damage::GridRows(..)));
    let last = records
        .iter()
        .rfind(|it| !may_grow(&it.puzzle) && !it.solution.as_ref().is_some_and(may_grow))?;
    Some(line_at(text.as_bytes(), last.text.end).1)
}
