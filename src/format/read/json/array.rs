//! An array is a row, a grid, the fields of one record or a list of records.

use super::value::{Entry, Place, Value};
use crate::format::read::cells::{self, Mark};
use crate::format::read::{Damage, PREAMBLE_LIMIT, text};
use crate::grid::{Puzzle, PuzzleError};

/// No grid of any size has more cells, or rows.
const MOST_CELLS: usize = 1000;
const MOST_ROWS: usize = 100;

#[derive(Default)]
pub(super) struct Array {
    length: usize,
    /// The elements as cells and as rows, for as long as they may turn out to be those.
    marks: Vec<Mark>,
    rows: Vec<Vec<Mark>>,
    /// The elements as records, with gaps for those that have none.
    pub entries: Vec<Entry>,
    /// The line of each leading scalar, which is a gap only if a grid follows.
    scalar_lines: Vec<u64>,
    has_records: bool,
    is_list: bool,
    has_number: bool,
    /// Beside a lone full grid, this is what is left of its puzzle.
    first_non_id: Option<Box<Entry>>,
}

impl Array {
    pub fn has_records(&self) -> bool {
        self.has_records
    }

    /// Gives up its entries, if it has records or is about to. From then on it is a list.
    pub fn take_entries(&mut self, has_records_inside: bool) -> Vec<Entry> {
        if !self.has_records && !has_records_inside {
            return Vec::new();
        }
        self.push_records([]);
        self.is_list = true;
        std::mem::take(&mut self.entries)
    }

    pub fn push(&mut self, value: Value, line: u64) {
        self.length += 1;
        if let (Value::Scalar(text), None) = (&value, &self.first_non_id) {
            self.first_non_id =
                (!is_id(text)).then(|| Box::new(Entry { is_gap: false, ..value.as_gap(line) }));
        }
        match value {
            Value::Grid(entry) => self.push_records([entry]),
            Value::Records(entries) if entries.iter().any(|entry| !entry.is_gap) => {
                self.is_list = true;
                self.push_records(entries);
            }
            Value::Scalar(text)
                if text.len() <= 3 && self.entries.is_empty() && !self.has_records =>
            {
                self.push_cell(text);
                if self.scalar_lines.len() < PREAMBLE_LIMIT {
                    self.scalar_lines.push(line);
                }
            }
            value => self.push_other(value, line),
        }
    }

    fn push_records(&mut self, entries: impl IntoIterator<Item = Entry>) {
        self.admit_scalars();
        self.has_records = true;
        self.entries.extend(entries);
    }

    fn push_cell(&mut self, text: &str) {
        self.has_number = self.has_number || text.parse::<f64>().is_ok();
        if self.marks.len() < MOST_CELLS {
            let is_boolean = matches!(text, "true" | "false");
            self.marks.push(if is_boolean { Mark::Boolean } else { Mark::of(text) });
        }
    }

    fn push_other(&mut self, value: Value, line: u64) {
        self.admit_scalars();
        let gap = Entry { is_gap: true, ..value.as_gap(line) };
        let row = match value {
            Value::Scalar(text) => {
                self.push_cell(text);
                text::is_row(text).then(|| cells::spread(text, 9))
            }
            Value::Row(marks) => Some(marks),
            Value::Grid(_) | Value::Records(_) => None,
        };
        if self.rows.len() < MOST_ROWS {
            self.rows.extend(row);
        }
        if self.has_records || self.entries.len() < PREAMBLE_LIMIT {
            self.entries.push(gap);
        }
    }

    fn admit_scalars(&mut self) {
        let gaps = self.scalar_lines.drain(..).map(|line| Value::Scalar("").as_gap(line));
        self.entries.extend(gaps);
    }

    /// Whether elements have been dropped that a later record would make damaged records of.
    pub fn has_overflowed(&self) -> bool {
        !self.has_records && self.length >= PREAMBLE_LIMIT
    }

    pub fn close(self, place: Place, line: u64) -> Value<'static> {
        let values = self.marks.iter().filter(|mark| mark.is_value()).count();
        let wide_rows = self.rows.iter().filter(|row| row.len() >= 4).count();
        if self.has_records {
            Value::Records(self.as_one_record(place).map_or(self.entries, |entry| vec![entry]))
        } else if wide_rows >= 4 && 2 * wide_rows > self.length.min(MOST_ROWS) {
            Value::Grid(Entry::new(self.board(), line))
        } else if values >= 40 && 2 * values > self.marks.len() {
            let is_flat = self.marks.len() == self.length;
            let length = PuzzleError::Length(self.length).into();
            Value::Grid(Entry::new(
                if is_flat { cells::from_marks(&self.marks) } else { Err(length) },
                line,
            ))
        } else if self.marks.len() == self.length && self.length > 0 {
            Value::Row(self.marks)
        } else {
            Value::Records(Vec::new())
        }
    }

    fn board(&self) -> Result<Puzzle, Damage> {
        let rows: Vec<&[Mark]> = self.rows.iter().map(Vec::as_slice).collect();
        match cells::from_rows(&rows) {
            Ok(_) if self.length != 9 => Err(Damage::Rows(self.length)),
            grid => grid,
        }
    }

    /// The record that the array is if it is like `[id, puzzle, solution]`.
    fn as_one_record(&self, place: Place) -> Option<Entry> {
        let grids = self.entries.iter().filter(|entry| !entry.is_gap);
        let is_row = place == Place::InList;
        let (puzzle, solution) = match grids.take(3).collect::<Vec<_>>()[..] {
            _ if self.is_list => return None,
            [only] if !only.is_full() => (only, None),
            [full] if is_row => {
                self.first_non_id.as_deref().map_or((full, None), |it| (it, Some(full)))
            }
            [a, b] if a.is_full() != b.is_full() => {
                if a.is_full() {
                    (b, Some(a))
                } else {
                    (a, Some(b))
                }
            }
            [a, b] if is_row && b.is_faulty_solution() && !a.is_faulty_solution() => (a, Some(b)),
            _ => return None,
        };
        let is_solved = solution.is_some_and(|solution| solution.keeps_clues_of(puzzle));
        let is_one = is_row || place == Place::First && (is_solved || self.has_number);
        is_one.then(|| puzzle.clone().solved_by(solution))
    }
}

/// Whether `text` is a number as an index or a rating is, and not the start of a puzzle.
fn is_id(text: &str) -> bool {
    text.len() < 9 && text.parse::<f64>().is_ok_and(f64::is_finite)
}
