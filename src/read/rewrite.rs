//! A record written again: as it stood, or with other grids in the places of its own.

use std::ops::Range;

use super::batch::Record;
use super::damage::is_cell;
use super::layout::LayoutKind;
use super::lines::{is_blank, line_above, lines};
use super::notation::Notation;
use crate::grid::{GridRef, Puzzle, value_of};

impl Record<'_> {
    /// Appends the record's text. A board's lines end in LF like all output, and unless it has a
    /// title or comes first, an empty line above it is kept.
    #[inline]
    pub(crate) fn write_text(&self, out: &mut Vec<u8>) {
        let (all, text) = (&self.batch.text, self.text());
        if self.layout().kind != LayoutKind::FreeText || !text.contains(['\n', '\r']) {
            return out.extend_from_slice(text.as_bytes());
        }
        let start = self.spans().map_or(0, |spans| spans.text.start);
        let rows: Vec<&str> = lines(text).map(|(_, row)| row).collect();
        let is_first = self.batch.records_before == 0 && self.index() == 0;
        let is_set_apart = !is_first
            && start > 0
            && all.get(line_above(all.as_bytes(), start)).is_some_and(is_blank)
            && !rows[0].contains(char::is_alphabetic);
        out.extend(is_set_apart.then_some(b'\n'));
        out.extend(rows.join("\n").bytes());
    }

    /// Appends the record's text with other grids in it. One that is not a row of fields or
    /// JSON becomes `puzzle` or `puzzle,solution`.
    pub(crate) fn with_grids(&self, puzzle: GridRef, solution: Option<GridRef>, out: &mut Vec<u8>) {
        let (text, layout) = (&self.batch.text, self.batch.layout());
        let has_fields = layout.kind != LayoutKind::Npy && layout.kind != LayoutKind::Parquet;
        let has_places = |it: &&super::batch::Spans| {
            it.text.contains(&it.puzzle.start)
                && !it.puzzle.is_empty()
                && (solution.is_none() || !it.solution.is_empty())
        };
        let Some(spans) = self.spans().filter(|_| has_fields).filter(has_places) else {
            write_like(self.typed().unwrap_or_default(), puzzle, out);
            if let Some(solution) = solution {
                out.push(b',');
                solution.write_text(out);
            }
            return;
        };
        let narrowed = |field: &Range<usize>, own: Option<&Puzzle>| {
            own.and_then(|own| place_of(own, text, field.clone())).unwrap_or(field.clone())
        };
        let stored = self.stored_solution().and_then(Result::ok);
        let mut grids = [
            Some((narrowed(&spans.puzzle, self.puzzle().ok()), puzzle)),
            solution.map(|grid| (narrowed(&spans.solution, stored), grid)),
        ];
        grids.sort_by_key(|grid| grid.as_ref().map(|(field, _)| field.start));
        let mut done = spans.text.start;
        for (field, grid) in grids.into_iter().flatten() {
            out.extend(&text.as_bytes()[done..field.start.max(done)]);
            write_like(&text[field.clone()], grid, out);
            done = field.end;
        }
        out.extend(&text.as_bytes()[done..spans.text.end]);
    }
}

/// Where `grid` stands in a `field` of `text` that has other cells too, as a prompt or a URL has.
fn place_of(grid: &Puzzle, text: &str, field: Range<usize>) -> Option<Range<usize>> {
    let cells = field.filter_map(|at| Some((at, value_of(text.as_bytes()[at])?)));
    cells.clone().nth(81)?;
    // Dashes are blanks, or else the rules of a drawn board.
    [false, true].into_iter().find_map(|has_rules| {
        let cells: Vec<_> =
            cells.clone().filter(|it| !has_rules || text.as_bytes()[it.0] != b'-').collect();
        let found = cells.windows(81).rfind(|it| it.iter().map(|it| &it.1).eq(grid.values()))?;
        Some(found[0].0..found[80].0 + 1)
    })
}

/// Writes `grid` with the blank and the spacing of `model`.
fn write_like(model: &str, grid: GridRef, out: &mut Vec<u8>) {
    match grid.as_puzzle() {
        Some(puzzle) => write_classic_like(model, puzzle, out),
        None => Notation::write_like(&grid.into(), model, out),
    }
}

fn write_classic_like(model: &str, grid: &Puzzle, out: &mut Vec<u8>) {
    let blank = model.bytes().find(|&byte| value_of(byte) == Some(0)).unwrap_or(b'.');
    let digits = grid.values().map(|value| b'0' + value);
    let text = digits.map(|digit| if digit == b'0' { blank } else { digit });
    let separator =
        b";\t, ".iter().find(|it| model.bytes().filter(|byte| byte == *it).count() >= 80);
    let is_list = model.starts_with('[');
    if model.chars().filter(|&c| is_cell(c)).count() == 81 {
        let mut cells = if is_list && !model.contains('"') { digits } else { text }.into_iter();
        let replace = |byte| if is_cell(char::from(byte)) { cells.next() } else { Some(byte) };
        out.extend(model.bytes().filter_map(replace));
    } else if let Some(&separator) = separator.or(is_list.then_some(&b',')) {
        out.extend(is_list.then_some(b'['));
        out.extend(digits.iter().flat_map(|&digit| [separator, digit]).skip(1));
        out.extend(is_list.then_some(b']'));
    } else {
        out.extend(text);
    }
}
