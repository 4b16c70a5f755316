//! Reads lines by the shape of those before them, and tells damaged records from other lines.

use super::fields::{Fields, Separator};
use super::layout::Layout;
use super::shape::{Columns, Shape, Survey, grid_at};
use super::{answer, stowaway};
use crate::format::read::batch::GridFields;
use crate::format::read::error::Cause;
use crate::format::read::line::Line;
use crate::format::read::sink::Found;
use crate::format::read::{Damage, ReadOptions, cells, damage, names};
use crate::grid::{Puzzle, PuzzleError};

pub(super) struct Table {
    pub shape: Shape,
    pub header: Option<String>,
    /// The column was chosen, so a grid elsewhere is not the one that is wanted.
    is_chosen: bool,
    keep_solutions: bool,
}

impl Table {
    pub fn new(layout: Option<Layout>, header: Option<String>, options: &ReadOptions) -> Table {
        let separator = Separator::Loose;
        let list = Shape {
            separator,
            width: 1,
            puzzle: 0..1,
            solution: None,
            is_fixed: false,
            other_puzzles: 0,
        };
        let (shape, is_chosen) =
            layout.map_or((list, options.column.is_some()), |it| (it.shape, it.is_chosen));
        Table { shape, header, is_chosen, keep_solutions: options.keep_solutions }
    }

    /// What another field would be set off with.
    pub fn separator(&self) -> char {
        match self.shape.separator {
            Separator::Strict(separator) => char::from(separator),
            Separator::Loose if self.shape.width == 1 => ',',
            Separator::Loose => ' ',
        }
    }

    /// Whether `line` is the header once more, as in joined files.
    pub fn is_header(&self, line: &Line) -> bool {
        self.header
            .as_ref()
            .is_some_and(|header| header.trim().eq_ignore_ascii_case(line.text.trim()))
    }

    /// Whether `line` is a row of this table with nothing in the puzzle's column.
    pub fn lacks_only_puzzle(&self, line: &Line) -> bool {
        let fields = Fields::new(&line.text, self.shape.separator);
        fields.len() == self.shape.width && damage::is_stand_in(fields.get(self.shape.puzzle.start))
    }

    /// Whether a row under a header has a stroke or two for its puzzle. With bars it is Markdown's rule.
    pub fn has_dash_for_puzzle(&self, line: &Line) -> bool {
        let field = Fields::new(&line.text, self.shape.separator).get(self.shape.puzzle.start);
        self.header.is_some() && matches!(field.chars().count(), 1 | 2) && !line.text.contains('|')
    }

    /// Whether `line` has separators and nothing else.
    pub fn is_empty_row(&self, line: &Line) -> bool {
        !self.is_one_empty_cell(line)
            && line.text.chars().all(|c| c == '"' || Separator::is_loose(c))
    }

    /// In a table of one column, that is how a missing value differs from an empty line.
    fn is_one_empty_cell(&self, line: &Line) -> bool {
        self.shape.width == 1 && line.text.trim() == "\"\""
    }

    /// The record on `line`, if it has a grid, whole or damaged.
    pub fn record<'a>(&mut self, line: &'a Line) -> Option<Found<'a>> {
        let fields = Fields::new(&line.text, self.shape.separator);
        let mut puzzle = self.puzzle_in(&fields);
        if !puzzle.is_ok_and(|puzzle| self.shape.is_fixed || !cells::is_full(&puzzle)) {
            match Survey::of(&line.text, self.header.as_deref()) {
                Some(survey) if !self.keeps_to_shape(&fields, puzzle.is_ok(), &survey) => {
                    return Some(self.record_of_another_shape(line, &survey));
                }
                None if puzzle.is_err() => return None,
                _ if puzzle.is_ok() && self.has_lost_puzzle(&fields) => {
                    puzzle = Err(Damage::Missing)
                }
                _ => {}
            }
        }
        if self.has_two_puzzles(&fields, &self.shape.puzzle) {
            return Some(self.two_puzzles(line, &fields, &self.shape.puzzle));
        }
        self.look_for_solution(&fields);
        Some(self.found(line, &fields, &self.shape, puzzle))
    }

    fn record_of_another_shape<'a>(&mut self, line: &'a Line, own: &Survey) -> Found<'a> {
        let grid =
            own.puzzle().ok().filter(|grid| !self.has_two_puzzles(&own.fields, &grid.columns));
        let Some(grid) = grid else {
            return self.two_puzzles(line, &own.fields, &own.grids[0].columns);
        };
        let shape = own.shape(grid.columns.clone());
        let found = self.found(line, &own.fields, &shape, grid.content);
        if grid.content.is_ok() && self.header.is_none() {
            self.shape = shape;
        }
        found
    }

    fn has_two_puzzles(&self, fields: &Fields, puzzle: &Columns) -> bool {
        let header = || Fields::new(self.header.as_deref().unwrap_or_default(), fields.separator);
        let as_headed =
            || Shape { width: header().len().max(self.shape.width), ..self.shape.clone() };
        stowaway::is_aboard(fields, puzzle, &self.shape)
            && stowaway::is_aboard(fields, puzzle, &as_headed())
    }

    /// Neither puzzle counts as typed, lest it read back as a sound record.
    fn two_puzzles<'a>(&self, line: &'a Line, fields: &Fields, puzzle: &Columns) -> Found<'a> {
        let shape = Shape { puzzle: puzzle.clone(), solution: None, ..self.shape };
        Found {
            typed: "invalid".into(),
            ..self.found(line, fields, &shape, Err(Damage::TwoPuzzles))
        }
    }

    /// Whether the puzzle's usual column, which `is_readable` or not, is the one to go by, whatever
    /// grids the line has elsewhere.
    fn keeps_to_shape(&self, fields: &Fields, is_readable: bool, own: &Survey) -> bool {
        let has_open = own.grids.iter().any(|grid| grid.is_open());
        if self.is_chosen || is_readable {
            return self.is_chosen || !has_open;
        }
        let field = fields.get(self.shape.puzzle.start);
        let is_row =
            fields.len() == self.shape.width && (self.is_strict() || self.header.is_some());
        let has_only_solution = self.shape.solution.is_some() && own.fields.len() > 1 && !has_open;
        let is_cut_alike = own.fields.separator == fields.separator;
        is_row && (self.shape.is_fixed || !has_open || damage::is_stand_in(field))
            || is_cut_alike && (damage::is_gridlike(field) || has_only_solution)
    }

    /// Whether a full grid in the puzzle's column is a solution that has moved up into it.
    fn has_lost_puzzle(&self, fields: &Fields) -> bool {
        let is_short = self.shape.solution.is_some() && fields.len() < self.shape.width;
        is_short || !self.is_strict() && fields.line.starts_with([',', ';'])
    }

    fn is_strict(&self) -> bool {
        self.shape.separator != Separator::Loose
    }

    /// The damaged record that a line without a grid is, if it is one.
    pub fn remains<'a>(&self, line: &'a Line) -> Option<Found<'a>> {
        let fields = Fields::new(&line.text, self.shape.separator);
        let field = fields.get(self.shape.puzzle.start);
        let is_cut_short = line.is_unfinished && self.shape.puzzle.start > 0;
        let is_cells = !field.is_empty() && field.chars().all(cells::is_cell);
        let is_start = is_cells && (fields.len() == 1 || field.len() > 10);
        let is_row = self.is_row(&fields) || self.is_one_empty_cell(line);
        (is_row || is_cut_short || is_start || is_wreck(&line.text))
            .then(|| self.found(line, &fields, &self.shape, self.puzzle_in(&fields)))
    }

    /// Whether a line has the other fields of a record: as many as usual, or its ids and ratings.
    fn is_row(&self, fields: &Fields) -> bool {
        let has_digit = |field: &str| field.contains(|c: char| c.is_ascii_digit());
        let has_ids = self.shape.puzzle.start > 0 && fields.iter().all(has_digit);
        match self.header {
            Some(_) => has_ids || fields.len() > 1 || self.shape.width == 1,
            None => has_ids || self.is_strict() && fields.len() == self.shape.width,
        }
    }

    /// The answer on `line`: its solution if it has one, or else its grid.
    pub fn answer<'a>(&self, line: &'a Line) -> Result<Found<'a>, Cause> {
        let survey = (!self.is_chosen).then(|| Survey::of(&line.text, None)).flatten();
        if let Some(survey) = &survey {
            answer::ensure_one(survey, self.header.as_deref())?;
        }
        let (fields, columns) = match survey.filter(|_| self.header.is_none()) {
            Some(survey) => {
                let last = survey.grids[survey.grids.len() - 1].columns.clone();
                let answer = survey.puzzle().ok().and_then(|grid| survey.solution(&grid.columns));
                (survey.fields, answer.unwrap_or(last))
            }
            None => {
                let solution = self.shape.solution.clone().filter(|_| !self.is_chosen);
                let fields = Fields::new(&line.text, self.shape.separator);
                (fields, solution.unwrap_or(self.shape.puzzle.clone()))
            }
        };
        let answer = grid_at(&fields, &columns);
        let shape = Shape { puzzle: columns, solution: None, ..self.shape };
        Ok(self.found(line, &fields, &shape, answer))
    }

    /// The grid in the puzzle's columns. Where each cell has a column, one more or less would
    /// shift them.
    fn puzzle_in(&self, fields: &Fields) -> Result<Puzzle, Damage> {
        if self.shape.puzzle.len() > 1 && fields.len() != self.shape.width {
            let count = (fields.len() + 81).saturating_sub(self.shape.width);
            return Err(PuzzleError::Length(count).into());
        }
        grid_at(fields, &self.shape.puzzle)
    }

    /// Some files give a solution only where there is one, so the first line may not show it.
    fn look_for_solution(&mut self, fields: &Fields) {
        let is_grid = |columns: &Columns| grid_at(fields, columns).is_ok();
        let has_moved = |columns| fields.len() != self.shape.width && !is_grid(columns);
        if self.keep_solutions && self.shape.solution.as_ref().is_none_or(has_moved) {
            let others = (0..fields.len()).filter(|column| !self.shape.puzzle.contains(column));
            let mut long = others.filter(|&column| fields.get(column).len() >= 81);
            let is_full =
                |&at: &usize| cells::grid(fields.get(at)).is_ok_and(|g| cells::is_full(&g));
            if let Some(column) = long.find(is_full) {
                self.shape.solution = Some(column..column + 1);
            }
        }
    }

    fn found<'a>(
        &self,
        line: &'a Line,
        fields: &Fields,
        shape: &Shape,
        puzzle: Result<Puzzle, Damage>,
    ) -> Found<'a> {
        let text = &*line.text;
        let place = fields.place(shape.puzzle.clone());
        let stored = shape.solution.clone().filter(|_| self.keep_solutions);
        let stored = stored.map(|columns| fields.place(columns)).filter(|place| {
            let field = &text[place.clone()];
            let is_remark = self.header.is_none() && !is_left_of_solution(field, line);
            !(field.is_empty() || names::is_verdict(field) || names::is_null(field) || is_remark)
        });
        Found {
            line: line.number,
            puzzle,
            solution: stored.clone().map(|place| cells::grid(&text[place])),
            text: text.into(),
            typed: text[place.clone()].into(),
            fields: Some(GridFields { puzzle: place, solution: stored }),
        }
    }
}

/// Whether `field`, in a solution's place, is one or the start of one. A short number may be a
/// count, unless the input ends in it.
fn is_left_of_solution(field: &str, line: &Line) -> bool {
    let is_cut = line.is_unfinished && line.text.ends_with(field);
    let is_start = field.bytes().all(|byte| byte.is_ascii_digit()) && (is_cut || field.len() > 3);
    is_start || damage::is_fragment(field) || cells::is_spread(field)
}

/// Whether `text` is what is left of a record, whatever the lines around it are like.
pub(super) fn is_wreck(text: &str) -> bool {
    let words = Fields::new(text, Separator::Loose);
    let is_stand_in =
        words.len() == 1 && !words.get(0).is_empty() && damage::is_stand_in(words.get(0));
    let is_as_long = words.len() == 1 && (79..=83).contains(&words.get(0).len());
    let is_digit_or_space = |byte: u8| byte.is_ascii_digit() || byte == b' ';
    let has_spaces_for_blanks = text.len() >= 60 && text.bytes().all(is_digit_or_space);
    is_stand_in
        || is_as_long
        || has_spaces_for_blanks
        || words.iter().any(damage::is_fragment)
        || damage::is_binary(text)
}
