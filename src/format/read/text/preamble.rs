//! Holds the lines at the top of a table until its first readable row shows what they are.

use super::fields::{Fields, Separator};
use super::header;
use super::row::Row;
use super::shape::{Columns, Shape, Survey, grid_at};
use crate::format::read::error::{Cause, Fault};
use crate::format::read::line::Line;
use crate::format::read::{
    Damage, InputFormat, PREAMBLE_LIMIT, RECORD_LIMIT, ReadOptions, cells, damage, names,
};

#[derive(Default)]
pub(super) struct Preamble {
    pub lines: Vec<Line<'static>>,
    bytes: usize,
    /// The first layout that a line suggested without proving it.
    guess: Option<Layout>,
    /// The last line that is wide enough to name a column for each cell.
    wide_header: Option<usize>,
    /// How many lines have suggested a layout.
    guesses: usize,
    /// How many lines are rows of a board, and how many of those are more than an empty row.
    rows: usize,
    solid_rows: usize,
}

#[derive(Clone)]
pub(super) struct Layout {
    pub shape: Shape,
    /// The index of the header among the held lines.
    pub header: Option<usize>,
}

impl Preamble {
    pub fn is_overlong(&self) -> bool {
        self.lines.len() >= PREAMBLE_LIMIT || self.bytes > 4 * RECORD_LIMIT
    }

    pub fn has_rows(&self) -> bool {
        self.solid_rows > 0
    }

    /// Whether the lines are best read as boards.
    pub fn has_board(&self) -> bool {
        self.rows >= 9 && self.has_rows()
    }

    /// Holds `line`, and gives the layout if the line settles it.
    pub fn take(&mut self, line: Line, options: &ReadOptions) -> Result<Option<Layout>, Fault> {
        let row = Row::of(&line.text).filter(|_| options.format != Some(InputFormat::Lines));
        if let Some(row) = row.filter(|row| row.marks.len() == 9) {
            self.rows += 1;
            self.solid_rows += usize::from(!row.is_hollow());
        }
        let settled = match options.format {
            Some(InputFormat::Boards) => None,
            _ => self.weigh(&line.text, options).map_err(|cause| cause.at(line.number))?,
        };
        self.bytes += line.text.len();
        self.lines.push(line.into_owned());
        Ok(settled)
    }

    fn weigh(&mut self, text: &str, options: &ReadOptions) -> Result<Option<Layout>, Cause> {
        let wide_header = self.wide_header.map(|index| &*self.lines[index].text);
        let Some(survey) = Survey::of(text, wide_header) else {
            if damage::is_binary(text) && !options.answers {
                return Err(Cause::Binary);
            }
            if Fields::new(text, Separator::Loose).len() >= 81 {
                self.wide_header = Some(self.lines.len());
            }
            return Ok(None);
        };
        if self.guess.is_some() && survey.grids.iter().all(|grid| grid.content.is_err()) {
            return Ok(None);
        }
        let layout = self.layout(&survey, options)?;
        if is_proof(&survey, &layout.shape) || options.answers && layout.header.is_some() {
            return Ok(Some(layout));
        }
        self.guesses += 1;
        self.guess.get_or_insert(layout);
        Ok(None)
    }

    /// The layout that the surveyed line suggests.
    fn layout(&self, survey: &Survey, options: &ReadOptions) -> Result<Layout, Cause> {
        // A header stands above the first line with a grid, and only so many can be searched.
        let above = &self.lines[..if self.guesses < 20 { self.lines.len() } else { 20 }];
        let by_content = survey.puzzle().map(|grid| grid.columns.clone());
        let likely = by_content.as_ref().unwrap_or(&survey.grids[0].columns);
        let cut = |index: usize| Fields::new(&above[index].text, survey.fields.separator);
        let wanted = options.column.as_deref();
        let header = match wanted.filter(|wanted| wanted.parse::<usize>().is_err()) {
            Some(wanted) => {
                (0..above.len()).rfind(|&index| chosen(wanted, Some(&cut(index))).is_some())
            }
            None => header::find(above, &survey.shape(likely.clone())),
        };
        let names = header.map(cut);
        let fixed = match wanted {
            Some(wanted) => chosen(wanted, names.as_ref())
                .map(Some)
                .ok_or_else(|| Cause::NoSuchColumn(wanted.to_owned()))?,
            None => names.as_ref().and_then(|names| named_puzzle(survey, names)),
        };
        let mut shape = match fixed {
            Some(column) => Shape { is_fixed: true, ..survey.shape(columns_from(survey, column)) },
            None if options.answers => survey.shape(likely.clone()),
            None => survey.shape(by_content?),
        };
        if let Some(column) = names.and_then(|names| named_solution(survey, &names, &shape)) {
            shape.solution = Some(column..column + 1);
        }
        Ok(Layout { shape, header })
    }

    /// The layout to go on with when no line has settled it, if any line had a grid.
    pub fn best_guess(&self, options: &ReadOptions) -> Result<Option<Layout>, Fault> {
        if options.answers {
            return Ok(self.guess.clone());
        }
        if let Some((line, damage)) = self.other_size().or_else(|| self.foreign_damage()) {
            return Err(Cause::Foreign(damage).at(line));
        }
        if let (Some(wanted), Some(Layout { shape, .. })) = (&options.column, &self.guess) {
            let cut = self.lines.iter().map(|line| Fields::new(&line.text, shape.separator));
            if !cut.into_iter().any(|fields| damage::is_fragment(fields.get(shape.puzzle.start))) {
                return Err(Cause::NoSuchColumn(wanted.clone()).into());
            }
        }
        Ok(self.guess.clone())
    }

    /// The first line of a board of another size, and that size.
    fn other_size(&self) -> Option<(u64, Damage)> {
        let sides =
            self.lines.iter().filter_map(|line| Some((line.number, Row::side(&line.text)?)));
        let sides: Vec<(u64, usize)> = sides.collect();
        sides.chunk_by(|a, b| a.1 == b.1).find_map(|run| {
            let (line, side) = run[0];
            let is_board = cells::is_other_side(side) && run.len() >= side && !self.has_rows();
            is_board.then_some((line, Damage::Size(side)))
        })
    }

    /// The damage of the first record, if all of them are of kinds that can't be read.
    fn foreign_damage(&self) -> Option<(u64, Damage)> {
        let mut records = self.lines.iter().filter_map(|line| {
            let fields = Fields::new(&line.text, Separator::Loose);
            let fragment =
                || fields.iter().find(|field| damage::is_fragment(field)).map(cells::grid);
            let surveyed =
                Survey::of(&line.text, None).and_then(|s| Some(s.puzzle().ok()?.content));
            Some((line.number, surveyed.or_else(fragment)?))
        });
        let (line, first) = records.next()?;
        let damage = first.err().filter(|damage| damage.is_foreign())?;
        records.all(|(_, content)| content.is_err()).then_some((line, damage))
    }
}

/// Whether the line has a readable puzzle, and not merely a solution that has lost its puzzle.
fn is_proof(survey: &Survey, shape: &Shape) -> bool {
    grid_at(&survey.fields, &shape.puzzle).is_ok_and(|puzzle| {
        let has_gap = shape.puzzle.len() == 1 && survey.fields.iter().any(damage::is_stand_in);
        !cells::is_full(&puzzle) || shape.is_fixed || shape.solution.is_some() || !has_gap
    })
}

/// The column that the user asked for by number or name.
fn chosen(wanted: &str, names: Option<&Fields>) -> Option<usize> {
    match wanted.parse::<usize>() {
        Ok(number) => number.checked_sub(1).filter(|&column| column < RECORD_LIMIT),
        Err(_) => header::column(names?, |name| names::is_same(name, wanted)),
    }
}

fn columns_from(survey: &Survey, column: usize) -> Columns {
    let grid = survey.grids.iter().find(|grid| grid.columns.start == column);
    grid.map_or(column..column + 1, |grid| grid.columns.clone())
}

/// The column that the header calls the puzzle, unless the line shows otherwise: a `clues` column
/// may hold a number, and `board` the solution.
fn named_puzzle(survey: &Survey, names: &Fields) -> Option<usize> {
    let is_named = |&column: &usize| names::is_puzzle(names.get(column));
    let open = || survey.grids.iter().filter(|grid| grid.is_open()).map(|grid| grid.columns.start);
    let unsolved = || open().filter(|&column| !names::is_solution(names.get(column)));
    let only = |columns: Vec<usize>| if let [only] = columns[..] { Some(only) } else { None };
    if open().next().is_some() {
        let is_settled = open().count() > 1;
        let by_elimination = || only(unsolved().collect()).filter(|_| is_settled);
        return only(open().filter(is_named).collect()).or_else(by_elimination);
    }
    let has_grid = |column: &usize| survey.grids.iter().any(|grid| grid.columns.start == *column);
    let has_lost_grid = |&column: &usize| survey.fields.get(column).parse::<u16>().is_err();
    let named = || (0..names.len()).filter(is_named);
    named().find(has_grid).or_else(|| named().find(has_lost_grid))
}

/// The column that the header calls the solution, unless it holds something else, like a count.
fn named_solution(survey: &Survey, names: &Fields, shape: &Shape) -> Option<usize> {
    let named = || {
        let others = (0..names.len()).filter(|column| !shape.puzzle.contains(column));
        others.filter(|&column| names::is_solution(names.get(column)))
    };
    let holds = |test: fn(&str) -> bool| named().find(|&column| test(survey.fields.get(column)));
    let is_shown = shape.solution.as_ref().is_some_and(|at| grid_at(&survey.fields, at).is_ok());
    holds(damage::is_fragment).or_else(|| holds(damage::is_stand_in).filter(|_| !is_shown))
}
