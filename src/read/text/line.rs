//! Makes records of the grids on one line of a list or of free text.

use crate::read::batch::{Found, Spans};
use crate::read::cells::{self, has_room_for_another, is_full, is_open};
use crate::read::csv::row;
use crate::read::damage::Damage;
use crate::read::find::{Kind, Line, Sighting};
use crate::read::layout::{LayoutKind, Origin};
use crate::read::lines::{range_in, without_bom};
use crate::read::names;
use crate::read::quoting::split;

/// A grid that may be a record.
pub struct PendingGrid {
    pub found: Found,
    /// The offset of the next line, or `None` if another grid follows on the same line.
    pub next: Option<usize>,
    /// Whether the grid's line is a regular row of a list, whose other fields are not a label.
    pub is_row: bool,
}

/// One line with grids in it.
struct GridLine<'a> {
    line: &'a Line,
    origin: &'a Origin,
    /// The text of the line, which the spans of the sightings point into.
    whole: &'a str,
    /// The same text without a byte order mark.
    row: &'a str,
    sightings: Vec<&'a Sighting>,
    /// The record that results from reading the line by the list's columns.
    by_columns: Found,
}

/// Returns the records on a `line` of `text`, given the grids that were found in it. Only in free
/// text can a line hold several records.
pub fn records(
    text: &str,
    line: &Line,
    sightings: &[Sighting],
    origin: &Origin,
) -> Vec<PendingGrid> {
    let (whole, number) = (&text[line.range.clone()], line.number + 1);
    let (row, sightings) = (without_bom(whole), own_grids(whole, sightings));
    let open = sightings.iter().filter(|sighting| is_open(&sighting.grid)).count();
    let is_one_record = sightings.len() <= 1 || sightings.len() == 2 && open == 1;
    if origin.layout.kind == LayoutKind::FreeText && !is_one_record {
        let alone = |(index, sighting): (usize, &&Sighting)| {
            let span = line.range.start + sighting.span.start..line.range.start + sighting.span.end;
            let spans = Spans { text: span.clone(), puzzle: span, ..Spans::default() };
            let found = Found { spans, ..Found::new(number, sighting.grid.clone()) };
            PendingGrid {
                found,
                next: (index + 1 == sightings.len()).then_some(line.next),
                is_row: false,
            }
        };
        return sightings.iter().enumerate().map(alone).collect();
    }
    let fields = split(row, origin.layout.separator.unwrap_or(b','));
    let by_columns = match origin.layout.roles.is_some() || sightings.is_empty() {
        true => row::record(text, row, &fields, number, origin),
        false => Found::broken(number, range_in(text, row), Damage::Missing),
    };
    let grid_line = GridLine { line, origin, whole, row, sightings, by_columns };
    let is_row = grid_line.is_a_plain_row();
    let found = if is_row { grid_line.by_columns } else { grid_line.record() };
    vec![PendingGrid { found, next: Some(line.next), is_row }]
}

impl GridLine<'_> {
    /// Whether the line is a regular row: its columns hold the expected grids, and its other fields
    /// are too short to hide another.
    fn is_a_plain_row(&self) -> bool {
        let (layout, Found { puzzle, solution, .. }) = (&self.origin.layout, &self.by_columns);
        let grids = 1 + usize::from(layout.solution().is_some());
        let has_expected_grids = layout.roles.is_some()
            && puzzle.is_ok()
            && (layout.solution().is_none() || solution.as_ref().is_some_and(is_full));
        has_expected_grids
            && !layout.puzzle().is_some_and(|column| column.is_spread() && self.has_wrong_width())
            && !has_room_for_another(self.row.as_bytes(), grids, self.origin.notation)
    }

    /// Whether the line has another number of fields than the list. Where each cell is a field, an
    /// extra field is an extra cell.
    fn has_wrong_width(&self) -> bool {
        split(self.row, self.origin.layout.separator.unwrap_or(b',')).len()
            != self.origin.layout.width
    }

    /// Returns the record of an irregular line. Its puzzle is the grid with blanks, in whichever
    /// field that stands.
    fn record(self) -> Found {
        let Origin { layout, options, notation, .. } = self.origin;
        let open = Vec::from_iter(
            self.sightings.iter().copied().filter(|sighting| is_open(&sighting.grid)),
        );
        let full = self.sightings.iter().copied().find(|sighting| is_full(&sighting.grid));
        let is_named = options.column.is_some()
            || options.solution_column.is_some() && !options.ignores_solutions();
        let is_quoted =
            layout.is_quoted && self.row.contains('"') && self.by_columns.puzzle.is_ok();
        let is_run_together = |sighting: &&Sighting| {
            !sighting.is_spread
                && row::is_run_together(&self.whole[sighting.span.clone()], *notation)
        };
        let trusts_columns = layout.roles.is_some() && (is_named || is_quoted);
        match (&open[..], full) {
            _ if self.sightings.is_empty() || trusts_columns => self.by_columns,
            ([first, _], _) if self.is_in_column(first) && self.has_unfinished_solution() => {
                self.by_columns
            }
            ([_, _, ..], _) => self.broken(Damage::TwoPuzzles),
            ([_], _) if self.sightings.iter().any(is_run_together) => {
                self.broken(Damage::TwoPuzzles)
            }
            ([only], None) if self.is_in_column(only) && self.has_damaged_solution() => {
                self.by_columns
            }
            ([only], full) => self.record_of(only, full),
            ([], Some(full)) => self.record_without_blanks(full),
            ([], None) => self.record_of(self.sightings[0], None),
        }
    }

    /// Returns the record of a line whose only readable grid, `full`, has no blanks. That grid is
    /// either the solution of a damaged or missing puzzle, or else the puzzle itself.
    fn record_without_blanks(self, full: &Sighting) -> Found {
        let has_solutions = self.origin.layout.solution().is_some();
        let has_empty_column = self.origin.layout.roles.is_some()
            && self.by_columns.spans.puzzle.is_empty()
            && self.row.starts_with([',', ';', '\t']);
        match self.sightings.iter().find(|sighting| sighting.grid.is_err()) {
            Some(damaged) if has_solutions || !self.is_in_column(full) => {
                self.record_of(damaged, Some(full))
            }
            // In a list with solutions, a lone full grid is a solution whose puzzle is missing.
            None if has_solutions && self.by_columns.solution.is_none() => {
                self.broken(Damage::Missing)
            }
            _ if has_solutions || has_empty_column => self.by_columns,
            _ => self.record_of(full, None),
        }
    }

    fn record_of(&self, puzzle: &Sighting, solution: Option<&Sighting>) -> Found {
        let spans = Spans {
            puzzle: self.span_of(puzzle),
            solution: solution.map_or(0..0, |solution| self.span_of(solution)),
            ..self.by_columns.spans.clone()
        };
        let solution = solution.map(|solution| solution.grid.clone());
        Found { line: self.by_columns.line, puzzle: puzzle.grid.clone(), solution, spans }
    }

    fn broken(&self, damage: Damage) -> Found {
        Found::broken(self.by_columns.line, self.by_columns.spans.text.clone(), damage)
    }

    fn span_of(&self, sighting: &Sighting) -> std::ops::Range<usize> {
        self.line.range.start + sighting.span.start..self.line.range.start + sighting.span.end
    }

    fn is_in_column(&self, sighting: &Sighting) -> bool {
        self.span_of(sighting) == self.by_columns.spans.puzzle
    }

    /// Whether the grid in the solution's column is an attempt at the puzzle, even if it has
    /// blanks, rather than a second puzzle.
    fn has_unfinished_solution(&self) -> bool {
        let Found { puzzle, solution, .. } = &self.by_columns;
        matches!((puzzle, solution), (Ok(puzzle), Some(Ok(grid))) if cells::answers(grid, puzzle))
    }

    /// Whether the solution's column holds a damaged grid. A number of under five digits is a count
    /// instead, unless the text ends there and so may have been cut short.
    fn has_damaged_solution(&self) -> bool {
        let Some(solution) = &self.by_columns.solution else { return false };
        let length = solution.as_ref().err().and_then(|damage| damage.length());
        length.is_none_or(|(cells, _)| cells >= 5) || self.line.next == self.line.range.end
    }
}

/// Returns the grids that belong to the line's record. This leaves out those in a comment after the
/// first grid (`53..7... # from 1....9...`), and unrelated runs of numbers beside a grid that is
/// one word (`5346789...,0,1,0,...`).
fn own_grids<'a>(line: &str, sightings: &'a [Sighting]) -> Vec<&'a Sighting> {
    let after_first = sightings.first().map_or(0, |first| first.span.end);
    let comment = line[after_first..].find('#').map_or(line.len(), |at| after_first + at);
    let mut words = sightings.iter().filter(|sighting| !sighting.is_spread);
    let whole = words.find_map(|sighting| sighting.grid.as_ref().ok());
    let matches_whole = |sighting: &Sighting| match (whole, &sighting.grid) {
        (Some(whole), Ok(grid)) => cells::answers(whole, grid) || cells::answers(grid, whole),
        (whole, _) => whole.is_none(),
    };
    let is_own = |sighting: &&Sighting| {
        sighting.span.start < comment && (!sighting.is_spread || matches_whole(sighting))
    };
    sightings.iter().filter(is_own).collect()
}

/// Whether a line without a grid is what remains of a record: `N/A`, `7,,easy`, or a run of blanks
/// that is one cell longer or shorter than a grid.
pub fn is_remnant(text: &str, line: &Line, Origin { layout, notation, .. }: &Origin) -> bool {
    let (row, is_list) =
        (without_bom(&text[line.range.clone()]).trim(), layout.kind == LayoutKind::List);
    match line.kind {
        Kind::Rule => is_list && (row == "\"\"" || is_ornament(row, notation.cells())),
        // Taking one row of a board would shift all the others.
        Kind::Row { is_doubtful: false, .. } => false,
        Kind::Text | Kind::Row { .. } if names::is_stand_in(row) => true,
        Kind::Text | Kind::Row { .. } if is_list && line.range.len() == notation.length() => {
            !row.contains(' ')
                || 5 * row.bytes().filter(u8::is_ascii_digit).count() > notation.cells()
        }
        Kind::Text | Kind::Row { .. } => {
            layout.puzzle().zip(layout.separator).is_some_and(|(column, separator)| {
                let fields = split(row, separator);
                let has_list_width = layout.width > 1 && fields.len() == layout.width;
                has_list_width
                    && (separator != b' ' || names::is_stand_in(fields[column.fields.start].typed))
            })
        }
        _ => false,
    }
}

/// Whether `line` is a run of `_` or `*` that is one longer or shorter than a grid. Above a list it
/// is a rule; inside one it is a damaged puzzle without clues.
pub fn is_ornament(line: &str, cells: usize) -> bool {
    line.len().abs_diff(cells) == 1 && line.bytes().all(|byte| matches!(byte, b'_' | b'*'))
}
