//! Steps through a text record by record, and decides whether each grid is a new puzzle or the
//! solution of a neighbouring one.

use std::collections::VecDeque;

use super::labels;
use super::line::{self, PendingGrid};
use crate::read::batch::{Found, Spans};
use crate::read::cells::is_full;
use crate::read::csv::row;
use crate::read::damage::Damage;
use crate::read::error::{Cause, Refusal};
use crate::read::fast::Place;
use crate::read::find::{self, Board, Finder, Finding, Kind, Line};
use crate::read::layout::{Origin, SolutionsBelow};
use crate::read::lines::{self, range_in, without_bom};
use crate::read::names;
use crate::read::quoting::{Dialect, Quoting};

/// The next thing that a text holds.
pub enum Item {
    /// A record, and the offset of the next line. The offset is `None` if another grid follows on
    /// the same line.
    Record(Found, Option<usize>),
    /// More text for the previous record: its solution or, if `solution` is `None`, its saved game
    /// state.
    Addition(Found),
    /// The number of a line that holds no puzzle.
    Skipped(u64),
}

/// A cursor over the [`Item`]s of a text.
pub struct Items<'a> {
    text: &'a str,
    origin: &'a Origin,
    finder: Finder<'a>,
    /// Grids that have been found, but not yet classified as a record or a solution.
    pending: VecDeque<PendingGrid>,
    previous: Previous,
    /// Whether anything but empty lines has come since the last record.
    is_after_text: bool,
    /// Where the text of the next board would start: at the title or the rule above it.
    top: Option<usize>,
    /// A solution that stands above its puzzle.
    solution_above: Option<Found>,
}

/// What is known of the last record.
#[derive(Default)]
struct Previous {
    /// The offset just after its last grid.
    end: usize,
    lacks_solution: bool,
    /// Whether an opening bracket stands just before it, as in `('53..7...', '5346...')`.
    is_first_of_list: bool,
    /// The number in its label: 7 for `Puzzle 7:`.
    number: Option<u64>,
}

impl<'a> Items<'a> {
    pub fn new(text: &'a str, origin: &'a Origin) -> Items<'a> {
        let Origin { notation, layout, .. } = origin;
        Items {
            text,
            origin,
            finder: Finder::new(text, *notation, layout.boards, Dialect::of(layout)),
            pending: VecDeque::new(),
            previous: Previous::default(),
            is_after_text: false,
            top: None,
            solution_above: None,
        }
    }

    /// Returns the place of the first line that has not been read.
    pub fn place(&self) -> Place {
        self.finder.lines.place()
    }

    /// Returns [`Items::place`] if only empty lines have been read since the last record, so that
    /// no label can apply to the next grid.
    pub fn place_after_a_record(&self) -> Option<Place> {
        let is_idle = self.pending.is_empty()
            && self.solution_above.is_none()
            && self.finder.is_between_findings();
        (is_idle && !self.is_after_text).then(|| self.place())
    }

    /// Resumes at `place`, after a record that was read elsewhere, such as by the fast path.
    pub fn go_on_from(&mut self, place: Place, lacks_solution: bool) {
        self.previous = Previous { end: place.0, lacks_solution, ..Previous::default() };
        self.finder.seek(place);
    }

    /// Skips to a line where the text may be cut. See [`Finder::resynchronize`].
    pub fn resynchronize(&mut self) -> bool {
        self.finder.resynchronize()
    }

    /// Whether the last record, `found`, looks like the first half of a pair: it has a label such
    /// as `Puzzle:`, or it opens a list in brackets.
    pub fn awaits_solution(&self, found: &Found) -> bool {
        let Spans { text, puzzle, .. } = &found.spans;
        let before = &self.text[text.start..puzzle.start.max(text.start)];
        let label = before.trim_end_matches(|c: char| c != ':').strip_suffix(':');
        self.previous.lacks_solution
            && (self.previous.is_first_of_list || label.is_some_and(names::is_puzzle))
    }

    pub fn next(&mut self) -> Result<Option<Item>, Refusal> {
        loop {
            while let Some(pending) = self.pending.pop_front() {
                self.is_after_text = false;
                if let Some(item) = self.classify(pending) {
                    return Ok(Some(item));
                }
            }
            let remnant =
                self.finder.take_line_if(|line| line::is_remnant(self.text, line, self.origin));
            let remnant =
                remnant.map(|line| Finding::Line(Line { kind: Kind::Grids(Vec::new()), ..line }));
            match remnant.or_else(|| self.finder.next()) {
                None => return Ok(None),
                Some(Finding::Board(board)) => self.take_board(board),
                Some(Finding::UnevenRows(line)) => {
                    return Err(Cause::UnevenRows(self.origin.notation.side()).at(line + 1));
                }
                Some(Finding::Line(line)) if self.take_line(&line)? => {
                    return Ok(Some(Item::Skipped(line.number + 1)));
                }
                Some(Finding::Line(_)) => {}
            }
        }
    }

    fn take_board(&mut self, Board { grid, line, span, next, is_one_line }: Board) {
        let text = self.top.take().unwrap_or(span.start)..span.end;
        // The rows of a damaged board are not echoed as its puzzle.
        let puzzle = if grid.is_ok() || is_one_line { span } else { span.start..span.start };
        let found = Found {
            spans: Spans { text, puzzle, ..Spans::default() },
            ..Found::new(line + 1, grid)
        };
        self.pending.push_back(PendingGrid { found, next: Some(next), is_row: false });
    }

    /// Queues the grids of `line`, if it has any. Returns whether to report the line as skipped.
    fn take_line(&mut self, line: &Line) -> Result<bool, Refusal> {
        let (row, above) = (without_bom(&self.text[line.range.clone()]), self.top.take());
        let (span, at_line) = (range_in(self.text, row), |cause: Cause| cause.at(line.number + 1));
        if matches!(line.kind, Kind::Empty) {
            return Ok(false);
        }
        self.is_after_text = true;
        row::ensure_whole(row, line.quoting).map_err(at_line)?;
        match &line.kind {
            Kind::Grids(_) if line.quoting != Quoting::Valid => {
                let found = Found::broken(line.number + 1, span, Damage::Quote);
                self.pending.push_back(PendingGrid { found, next: Some(line.next), is_row: false });
            }
            Kind::Grids(sightings) => {
                self.pending.extend(line::records(self.text, line, sightings, self.origin))
            }
            Kind::Rule => self.top = above.or(Some(span.start)),
            Kind::Text => {
                row::ensure_decoded(row).map_err(at_line)?;
                self.top = Some(span.start);
                return Ok(true);
            }
            _ => return Ok(!find::grids_in_line(row, self.origin.notation).is_empty()),
        }
        Ok(false)
    }

    /// Decides from the text above a grid whether it is a new record or belongs to the previous
    /// one. Returns `None` for a solution that stands above its puzzle, and keeps it until that
    /// puzzle comes.
    fn classify(&mut self, PendingGrid { mut found, next, is_row }: PendingGrid) -> Option<Item> {
        let (text, spans) = (self.text, &found.spans);
        let has_place = !spans.puzzle.is_empty() || spans.puzzle.start >= spans.text.start;
        let grid = if has_place { spans.puzzle.clone() } else { spans.text.clone() };
        let gap_end = if is_row { spans.text.start } else { grid.start };
        let gap = self.previous.end.min(gap_end)..gap_end;
        let (between, label) = (&text[gap.clone()], labels::label_in(text, gap));
        let is_a_full_grid = is_full(&found.puzzle);
        let is_labelled_solution = is_a_full_grid && names::mentions_solution(label);
        let starts_item = labels::starts_item(between);
        if let Some(above) = self.solution_above.take().filter(|_| !starts_item) {
            found.solution = found.solution.or(Some(above.puzzle));
            (found.spans.text.start, found.spans.solution) =
                (above.spans.text.start, above.spans.puzzle);
        }
        let own = Previous {
            end: grid.end.max(found.spans.solution.end),
            lacks_solution: !is_a_full_grid && found.solution.is_none(),
            is_first_of_list: between.trim_end_matches(is_padding).ends_with(['[', '(']),
            number: labels::number_in(label),
        };
        let previous = std::mem::replace(&mut self.previous, own);
        if is_labelled_solution
            && starts_item
            && labels::item_has_puzzle(&text[found.spans.text.end..])
        {
            self.solution_above = Some(found);
            return None;
        }
        let has_other_number =
            previous.number.zip(self.previous.number).is_some_and(|(a, b)| a != b);
        let alternates = self.origin.layout.solutions_below == SolutionsBelow::Alternating;
        let is_numbered_apart = has_other_number && !alternates;
        if !previous.lacks_solution || found.solution.is_some() || is_numbered_apart {
            return Some(Item::Record(found, next));
        } else if label.trim() == "[State]" {
            self.previous.lacks_solution = true;
            return Some(Item::Addition(found));
        }
        // Code pairs a puzzle with its solution as `('53..7...', '5346...')`, or as two boards in
        // lists that end in `]],` and `]])`.
        let is_in_brackets =
            previous.is_first_of_list && !is_row && between.trim_matches(is_padding) == ","
                || text[..previous.end].ends_with("]],") && text[grid].contains("]])");
        let is_named_solution = names::is_one_solution(label) && names::is_solution(label);
        let is_placed_as_solution = is_a_full_grid && (is_in_brackets || alternates);
        if is_labelled_solution || is_named_solution || is_placed_as_solution {
            self.previous.lacks_solution = false;
            return Some(Item::Addition(Found { solution: Some(found.puzzle.clone()), ..found }));
        }
        Some(Item::Record(found, next))
    }
}

fn is_padding(c: char) -> bool {
    lines::is_blank(c.encode_utf8(&mut [0; 4])) || matches!(c, '"' | '\'' | '`')
}
