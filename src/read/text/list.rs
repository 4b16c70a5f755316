//! Text without a header: a grid on a line, boards, and the words between them.

use std::collections::VecDeque;
use std::ops::Range;

use super::fields::Splitter;
use super::labels;
use super::regular::Shape;
use super::table;
use crate::grid::PuzzleError;
use crate::read::batch::{Batch, Found, Spans};
use crate::read::cells::{self, Reading, is_full, is_open};
use crate::read::damage::Damage;
use crate::read::error::{Cause, Refusal};
use crate::read::find::{self, Board, Finder, Finding, Kind, Line, Sighting};
use crate::read::layout::LayoutKind;
use crate::read::lines::{self, range_in, without_bom};
use crate::read::names;
use crate::read::quotes::Quoting;

/// Adds the records of `text`, which has so many `lines` before it. Returns the lines up to its end.
pub(super) fn parse(
    text: &str,
    lines: u64,
    shape: &Shape,
    batch: &mut Batch,
) -> Result<u64, Refusal> {
    let mut items = Items::new(text, batch);
    items.finder.lines.seek((0, lines));
    if let Some(last) = batch.puzzles().last() {
        items.previous.lacks_solution = !is_full(last) && batch.layout().solution.is_none();
    }
    loop {
        items.take_regular_rows(shape, batch);
        match items.next(batch)? {
            Some(Item::Record(found, _)) => batch.push(found),
            Some(Item::Addition(solution, end)) => batch.extend_last(end, solution),
            Some(Item::Skipped(line)) => batch.skip(line),
            None => return Ok(items.finder.lines.place().1),
        }
    }
}

pub(super) enum Item {
    /// With the start of the line after it, unless another grid shares its line.
    Record(Found, Option<usize>),
    /// The solution or the saved state of the record before, and where it ends.
    Addition(Option<Reading>, usize),
    Skipped(u64),
}

/// Goes through a text from one record to the next.
pub(super) struct Items<'a> {
    text: &'a str,
    pub finder: Finder<'a>,
    splitter: Splitter,
    /// Grids that have been found, with the start of the line after each.
    waiting: VecDeque<(Found, Option<usize>)>,
    previous: Previous,
    /// Where the text of a board would start: at the title or the rule above it.
    top: Option<usize>,
    /// A solution that stands above its puzzle.
    leading: Option<Found>,
    /// Whether the last grid may be such a solution, if the text goes on.
    pub may_lead: bool,
}

/// What is known of the last record.
#[derive(Default)]
struct Previous {
    end: usize,
    lacks_solution: bool,
    /// A bracket opened just before it.
    is_first_of_list: bool,
    /// That in its label.
    number: Option<u64>,
}

impl<'a> Items<'a> {
    pub fn new(text: &'a str, batch: &Batch) -> Items<'a> {
        let layout = batch.layout();
        let finder = Finder::new(text, layout);
        let splitter = Splitter::new(layout.separator.unwrap_or(b','));
        Items {
            text,
            finder,
            splitter,
            waiting: VecDeque::new(),
            previous: Previous::default(),
            top: None,
            leading: None,
            may_lead: false,
        }
    }

    /// Whether the last record is labelled or bracketed so that its solution may well follow.
    pub fn awaits_solution(&self, found: &Found) -> bool {
        let before = &self.text
            [found.spans.text.start..found.spans.puzzle.start.max(found.spans.text.start)];
        let is_labelled = before
            .trim_end_matches(|c: char| c != ':')
            .strip_suffix(':')
            .is_some_and(names::is_puzzle);
        self.previous.lacks_solution && (self.previous.is_first_of_list || is_labelled)
    }

    /// Regular rows are taken only right after a record, where no label can apply to them.
    fn take_regular_rows(&mut self, shape: &Shape, batch: &mut Batch) {
        let place = self.finder.lines.place();
        if !self.waiting.is_empty()
            || self.leading.is_some()
            || !self.finder.is_between_findings()
            || shape.is_empty()
            || !lines::is_blank(&self.text[self.previous.end..place.0])
        {
            return;
        }
        let after = shape.take_rows(self.text.as_bytes(), place, batch);
        if after != place {
            let lacks_solution =
                batch.layout().solution.is_none() && !batch.puzzles().last().is_some_and(is_full);
            self.previous = Previous { end: after.0, lacks_solution, ..Previous::default() };
            self.finder.seek(after);
        }
    }

    /// `batch` only tells the layout and the options.
    pub fn next(&mut self, batch: &Batch) -> Result<Option<Item>, Refusal> {
        loop {
            while let Some((found, next)) = self.waiting.pop_front() {
                if let Some(item) = self.relate(found, next) {
                    return Ok(Some(item));
                }
            }
            let finding = match self
                .finder
                .take_line_if(|line| is_remnant(self.text, line, &mut self.splitter, batch))
            {
                Some(line) => Finding::Line(Line { kind: Kind::Grids(Vec::new()), ..line }),
                None => match self.finder.next() {
                    Some(finding) => finding,
                    None => return Ok(None),
                },
            };
            match finding {
                Finding::Board(board) => {
                    let next = Some(board.next);
                    let found = self.board(board);
                    self.waiting.push_back((found, next));
                }
                Finding::UnevenRows(line) => return Err(Cause::UnevenRows.at(line + 1)),
                Finding::Line(line) if self.take_line(&line, batch)? => {
                    return Ok(Some(Item::Skipped(line.number + 1)));
                }
                Finding::Line(_) => {}
            }
        }
    }

    fn board(&mut self, board: Board) -> Found {
        let text = self.top.take().unwrap_or(board.span.start)..board.span.end;
        let puzzle = board.span.start..if board.grid.is_ok() || board.is_one_line {
            board.span.end
        } else {
            board.span.start
        };
        Found {
            spans: Spans { text, puzzle, ..Spans::default() },
            ..Found::new(board.line + 1, board.grid)
        }
    }

    /// Returns whether the line is skipped.
    fn take_line(&mut self, line: &Line, batch: &Batch) -> Result<bool, Refusal> {
        let (row, above) = (without_bom(&self.text[line.range.clone()]), self.top.take());
        if !matches!(line.kind, Kind::Empty) {
            table::ensure_readable(row, line.quoting).map_err(|cause| cause.at(line.number + 1))?;
        }
        let start = range_in(self.text, row).start;
        match &line.kind {
            Kind::Grids(_) if line.quoting != Quoting::Valid => {
                self.waiting.push_back((
                    table::broken(self.text, row, line.number + 1, Damage::Quote),
                    Some(line.next),
                ));
            }
            Kind::Grids(sightings) => self.take_grids(line, sightings, batch),
            Kind::Rule => self.top = above.or(Some(start)),
            Kind::Text => self.top = Some(start),
            _ => {}
        }
        Ok(matches!(line.kind, Kind::Text)
            || matches!(line.kind, Kind::Comment) && !find::grids_in_line(row).is_empty())
    }

    fn take_grids(&mut self, line: &Line, sightings: &[Sighting], batch: &Batch) {
        let (layout, number) = (batch.layout(), line.number + 1);
        let (whole, row) =
            (&self.text[line.range.clone()], without_bom(&self.text[line.range.clone()]));
        let grids = own_grids(whole, sightings);
        let at = |it: &Sighting| line.range.start + it.span.start..line.range.start + it.span.end;
        let (open, full): (Vec<&Sighting>, _) = (
            grids.iter().copied().filter(|it| is_open(&it.grid)).collect(),
            grids.iter().copied().find(|it| it.grid.is_ok_and(|it| is_full(&it))),
        );
        if layout.kind == LayoutKind::FreeText
            && grids.len() > 1
            && (open.len() != 1 || grids.len() > 2)
        {
            let alone = |it: &&Sighting| Found {
                spans: Spans { text: at(it), puzzle: at(it), ..Spans::default() },
                ..Found::new(number, it.grid)
            };
            self.waiting.extend(grids.iter().map(|it| (alone(it), None)));
            return self
                .waiting
                .back_mut()
                .into_iter()
                .for_each(|(_, next)| *next = Some(line.next));
        }
        let by_columns = table::record(self.text, row, &self.splitter.split(row), number, batch);
        let has_columns = layout.puzzle.is_some() && !by_columns.spans.puzzle.is_empty();
        let with = |puzzle: &Sighting, solution: Option<&Sighting>| {
            let spans = Spans {
                text: range_in(self.text, row),
                puzzle: at(puzzle),
                solution: solution.map_or(0..0, at),
                missing_fields: 0,
            };
            Found { line: number, puzzle: puzzle.grid, solution: solution.map(|it| it.grid), spans }
        };
        let is_in_column = |it: &Sighting| at(it) == by_columns.spans.puzzle;
        let found = match (&open[..], full) {
            _ if grids.is_empty() || batch.options().column.is_some() => by_columns,
            _ if has_columns
                && row.contains('"')
                && layout.is_quoted
                && by_columns.puzzle.is_ok() =>
            {
                by_columns
            }
            ([first, _], _) if is_in_column(first) && has_own_solution(&by_columns) => by_columns,
            _ if open.len() > 1
                || open.len() == 1
                    && grids.iter().any(|it| {
                        table::is_run_together(&whole[it.span.clone()]) && !it.is_spread
                    }) =>
            {
                table::broken(self.text, row, number, Damage::TwoPuzzles)
            }
            ([only], None) if is_in_column(only) && is_damaged_solution(&by_columns, line) => {
                by_columns
            }
            ([only], full) => with(only, full),
            (_, Some(full)) => match grids.iter().find(|it| it.grid.is_err()) {
                Some(damaged) if layout.solution.is_some() || !is_in_column(full) => {
                    with(damaged, Some(full))
                }
                // Where every line has a solution, a full grid alone is that.
                None if layout.solution.is_some() && by_columns.solution.is_none() => {
                    table::broken(self.text, row, number, Damage::Missing)
                }
                _ if layout.solution.is_some()
                    || layout.puzzle.is_some()
                        && !has_columns
                        && row.starts_with([',', ';', '\t']) =>
                {
                    by_columns
                }
                _ => with(full, None),
            },
            (_, None) => with(grids[0], None),
        };
        self.waiting.push_back((found, Some(line.next)));
    }

    /// Tells a record of its own from the solution of the one before, by what stands between them.
    /// The solution of the next one is held back.
    fn relate(&mut self, mut found: Found, next: Option<usize>) -> Option<Item> {
        let grid: Range<usize> =
            if found.spans.puzzle.is_empty() && found.spans.puzzle.start < found.spans.text.start {
                found.spans.text.clone()
            } else {
                found.spans.puzzle.clone()
            };
        let (between, end) =
            (&self.text[self.previous.end.min(grid.start)..grid.start], found.spans.text.end);
        let is_a_full_grid = found.puzzle.as_ref().is_ok_and(is_full);
        let label = labels::label_in(self.text, grid.start - between.len()..grid.start);
        let is_solution = is_a_full_grid && names::mentions_solution(label);
        if let Some(above) = self.leading.take().filter(|_| !labels::starts_item(between)) {
            found.solution = found.solution.or(Some(above.puzzle));
            (found.spans.text.start, found.spans.solution) =
                (above.spans.text.start, above.spans.puzzle);
        }
        let previous = std::mem::replace(
            &mut self.previous,
            Previous {
                end: grid.end.max(found.spans.solution.end),
                lacks_solution: !is_a_full_grid && found.solution.is_none(),
                is_first_of_list: between.trim_end_matches(is_padding).ends_with(['[', '(']),
                number: labels::number_in(label),
            },
        );
        let leads = if is_solution && labels::starts_item(between) {
            labels::item_has_puzzle(&self.text[end..])
        } else {
            Some(false)
        };
        self.may_lead = leads.is_none();
        if leads == Some(true) {
            self.leading = Some(found);
            return None;
        }
        let is_of_another = previous.number.zip(self.previous.number).is_some_and(|(a, b)| a != b);
        if !previous.lacks_solution || found.solution.is_some() || is_of_another {
            return Some(Item::Record(found, next));
        }
        // `('53..7...', '5346...')`, or two boards in lists that end in `]],` and `]])`.
        let is_pair = previous.is_first_of_list && between.trim_matches(is_padding) == ","
            || self.text[..previous.end].ends_with("]],") && self.text[grid].contains("]])");
        Some(if label.trim() == "[State]" {
            self.previous.lacks_solution = true;
            Item::Addition(None, end)
        } else if is_solution
            || is_a_full_grid && is_pair
            || names::is_one_solution(label) && names::is_solution(label)
        {
            self.previous.lacks_solution = false;
            Item::Addition(Some(found.puzzle), end)
        } else {
            Item::Record(found, next)
        })
    }
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '"' | '\'' | '`')
}

/// The grids of a line, but for those in a remark after the first (`53..7... # from 1....9...`) and
/// for other numbers beside a whole one (`5346789...,0,1,0,...`).
fn own_grids<'a>(line: &str, sightings: &'a [Sighting]) -> Vec<&'a Sighting> {
    let after_first = sightings.first().map_or(0, |first| first.span.end);
    let remark = line[after_first..].find('#').map_or(line.len(), |at| after_first + at);
    let whole = sightings.iter().find_map(|it| it.grid.ok().filter(|_| !it.is_spread));
    let goes_with = |it: &Sighting| match (whole, it.grid) {
        (Some(whole), Ok(grid)) => cells::answers(&whole, &grid) || cells::answers(&grid, &whole),
        (whole, _) => whole.is_none(),
    };
    sightings
        .iter()
        .filter(|it| it.span.start < remark && (!it.is_spread || goes_with(it)))
        .collect()
}

/// Whether a second grid with blanks is only a faulty solution.
fn has_own_solution(found: &Found) -> bool {
    matches!((found.puzzle, found.solution), (Ok(puzzle), Some(Ok(grid))) if cells::answers(&grid, &puzzle))
}

/// A small number in the solution's place is a count, unless the text ends in it.
fn is_damaged_solution(found: &Found, line: &Line) -> bool {
    let is_count = matches!(found.solution, Some(Err(Damage::Cells(PuzzleError::Length(..5)))));
    found.solution.is_some() && (!is_count || line.next == line.range.end)
}

/// Whether a line without a grid stands in the place of a record: `N/A`, `7,,easy`, or blanks that
/// are one off 81.
fn is_remnant(text: &str, line: &Line, splitter: &mut Splitter, batch: &Batch) -> bool {
    let (layout, row) = (batch.layout(), without_bom(&text[line.range.clone()]).trim());
    match line.kind {
        Kind::Rule => layout.kind == LayoutKind::List && (row == "\"\"" || is_ornament(row)),
        Kind::Text | Kind::OddRow(_) if names::is_stand_in(row) => true,
        Kind::Text | Kind::OddRow(_)
            if layout.kind == LayoutKind::List && line.range.len() == 81 =>
        {
            !row.contains(' ') || row.bytes().filter(u8::is_ascii_digit).count() >= 17
        }
        // Taking one row of a board would shift all the others.
        Kind::OddRow(_) if !line.kind.is_doubtful() => false,
        Kind::Text | Kind::OddRow(_) => layout.puzzle.as_ref().is_some_and(|column| {
            let fields = splitter.split(row);
            let has_shape = layout.width > 1 && fields.len() == layout.width;
            has_shape
                && (layout.separator != Some(b' ')
                    || names::is_stand_in(fields[column.fields.start].typed))
        }),
        _ => false,
    }
}

/// Whether `line` may be a rule above a list, but within one is a damaged puzzle without clues.
pub(super) fn is_ornament(line: &str) -> bool {
    matches!(line.len(), 80 | 82) && line.bytes().all(|byte| matches!(byte, b'_' | b'*'))
}
