//! Finds the columns of the puzzle and its solution by what a line holds.

use std::ops::Range;

use super::fields::{Fields, Separator};
use super::stowaway;
use crate::format::read::error::Cause;
use crate::format::read::{Damage, cells, damage, names};
use crate::grid::Puzzle;

/// One column, or one for each cell or row of a grid.
pub(super) type Columns = Range<usize>;

/// Where the lines of a table keep their grids.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub separator: Separator,
    /// How many fields a line has.
    pub width: usize,
    pub puzzle: Columns,
    pub solution: Option<Columns>,
    /// A name or the user chose the puzzle's column, so no line's content overrules it.
    pub is_fixed: bool,
    /// How many more puzzles a line has, in other columns.
    pub other_puzzles: usize,
}

/// Some columns of a line that hold a grid, whole or damaged.
pub(super) struct Grid {
    pub columns: Columns,
    pub content: Result<Puzzle, Damage>,
}

impl Grid {
    pub fn is_full(&self) -> bool {
        self.content.as_ref().is_ok_and(cells::is_full)
    }

    /// Readable, and with blanks.
    pub fn is_open(&self) -> bool {
        self.content.is_ok() && !self.is_full()
    }

    /// Whether this has all the clues of `other` and more, as an unfinished solution does.
    pub fn extends(&self, other: &Grid) -> bool {
        let (Ok(more), Ok(fewer)) = (self.content, other.content) else { return false };
        more != fewer && cells::keeps_clues(&more, &fewer)
    }
}

/// A line, cut in the way that shows the most grids.
pub(super) struct Survey<'a> {
    pub fields: Fields<'a>,
    /// At least one.
    pub grids: Vec<Grid>,
}

impl<'a> Survey<'a> {
    /// `None` if the line has nothing like a grid. `header` may tell cells from other columns.
    pub fn of(line: &'a str, header: Option<&str>) -> Option<Survey<'a>> {
        let surveys = Separator::candidates(line).map(|separator| {
            let fields = Fields::new(line, separator);
            let header = header.map(|header| Fields::new(header, separator));
            Survey { grids: grids_in(&fields, header.as_ref()), fields }
        });
        let best =
            surveys.reduce(|best, next| if next.merit() > best.merit() { next } else { best });
        best.filter(|survey| !survey.grids.is_empty())
    }

    fn merit(&self) -> (usize, bool) {
        (self.grids.iter().filter(|grid| grid.content.is_ok()).count(), !self.grids.is_empty())
    }

    /// The grid that is the puzzle, going by content: one with blanks, else a damaged one (a
    /// solution must not stand in for it), else the first.
    pub fn puzzle(&self) -> Result<&Grid, Cause> {
        let open = || self.grids.iter().filter(|grid| grid.is_open());
        let mut roots = open().filter(|grid| !open().any(|other| grid.extends(other)));
        let Some(first) = roots.next() else {
            let damaged = self.grids.iter().find(|grid| grid.content.is_err());
            return Ok(damaged.unwrap_or(&self.grids[0]));
        };
        match roots.find(|other| other.content != first.content) {
            Some(other) => Err(Cause::TwoColumns(first.columns.start + 1, other.columns.start + 1)),
            None => Ok(first),
        }
    }

    /// The columns of the solution to the puzzle in `puzzle`, going by content.
    pub fn solution(&self, puzzle: &Columns) -> Option<Columns> {
        let own = self.grids.iter().find(|grid| grid.columns == *puzzle);
        let others = || self.grids.iter().filter(|grid| grid.columns != *puzzle);
        let grid = others()
            .find(|grid| grid.is_full())
            .or_else(|| others().find(|grid| own.is_some_and(|own| grid.extends(own))))
            .or_else(|| others().find(|grid| grid.content.is_err()));
        let verdict =
            (puzzle.end..self.fields.len()).find(|&at| names::is_verdict(self.fields.get(at)));
        grid.map(|grid| grid.columns.clone()).or(verdict.map(|at| at..at + 1))
    }

    /// The shape of lines like this one, with the puzzle in `puzzle`.
    pub fn shape(&self, puzzle: Columns) -> Shape {
        let (separator, width) = (self.fields.separator, self.fields.len());
        let (solution, other_puzzles) =
            (self.solution(&puzzle), stowaway::count(&self.fields, &puzzle));
        Shape { separator, width, solution, puzzle, is_fixed: false, other_puzzles }
    }
}

/// The grid in `columns` of a line.
pub(super) fn grid_at(fields: &Fields, columns: &Columns) -> Result<Puzzle, Damage> {
    cells::grid(&fields.line[fields.place(columns.clone())])
}

/// No line has a use for more grids, and comparing them all would be slow.
const MOST_GRIDS: usize = 16;

fn grids_in(fields: &Fields, header: Option<&Fields>) -> Vec<Grid> {
    let holds_grid = |field| damage::is_gridlike(field) || cells::is_spread(field);
    let single = (0..fields.len()).filter(|&at| holds_grid(fields.get(at))).take(MOST_GRIDS);
    let mut columns: Vec<Columns> = Vec::new();
    for at in single {
        if columns.is_empty() || !fields.is_commented(at) {
            columns.push(at..at + 1);
        }
    }
    let grid = |columns| Grid { content: grid_at(fields, &columns), columns };
    let mut grids: Vec<Grid> = columns.into_iter().map(grid).collect();
    if grids.is_empty() {
        // With fewer fields than cells, the empty ones at the ends may be blanks.
        let widened =
            |own: Columns| if own.len() < 81 && fields.len() <= 81 { 0..fields.len() } else { own };
        grids.extend(spread_columns(fields, header).into_iter().map(widened).map(grid));
    } else if fields.len() > 9 {
        // Beside a whole grid, many short numbers may be anything, unless they go with it.
        let whole: Vec<Puzzle> = grids.iter().filter_map(|it| it.content.ok()).collect();
        let is_lacking = |own: &Puzzle| whole.iter().all(|it| cells::belong_together(own, it));
        let spread = spread_columns(fields, header).into_iter().map(grid);
        grids.extend(
            spread.filter(|it| !whole.is_empty() && it.content.as_ref().is_ok_and(is_lacking)),
        );
        grids.sort_by_key(|grid| grid.columns.start);
    }
    grids
}

/// The columns of grids that have one for each cell, triad or row.
fn spread_columns(fields: &Fields, header: Option<&Fields>) -> Vec<Columns> {
    let header = header.filter(|header| header.len() == fields.len() && header.len() > 81);
    let is_named_as_cell =
        |at| header.is_none_or(|header| header.get(at).contains(|c: char| c.is_ascii_digit()));
    let has_na = cells::writes_blanks_as_na(fields.line);
    let is_part = |&at: &usize| {
        let field = fields.get(at);
        let is_group = matches!(field.len(), 3 | 9) && field.chars().all(cells::is_cell);
        (cells::value(field).is_some() || is_group || has_na && field == cells::NA)
            && is_named_as_cell(at)
    };
    let first = (0..fields.len()).find(is_part).unwrap_or(0);
    let end = (first..fields.len()).rfind(is_part).map_or(first, |last| last + 1);
    match end - first {
        _ if !cells::is_spread(&fields.line[fields.place(first..end)]) => Vec::new(),
        162 => vec![first..first + 81, first + 81..end],
        _ => std::iter::once(first..end).collect(),
    }
}
