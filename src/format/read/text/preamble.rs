//! Holds the lines at the top of a table until its first readable row shows what they are.

use super::fields::{Fields, Separator};
use super::header;
use super::layout::Layout;
use super::row::Row;
use super::shape::{Shape, Survey, grid_at};
use crate::format::read::error::{Cause, Fault};
use crate::format::read::line::Line;
use crate::format::read::{
    Damage, InputFormat, PREAMBLE_LIMIT, RECORD_LIMIT, ReadOptions, cells, damage,
};

/// How many lines with a grid may look for their header among all the lines above them.
const SEARCHES: usize = 20;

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

    /// Whether one of the first lines is a header with `text` for a row.
    pub fn has_header_of(&self, text: &str, options: &ReadOptions) -> bool {
        let above = &self.lines[..self.lines.len().min(SEARCHES)];
        let survey = (!above.is_empty()).then(|| Survey::of(text, None)).flatten();
        survey.and_then(|survey| Layout::new(&survey, above, options).ok()).is_some_and(|layout| {
            layout.header.is_some_and(|at| header::heads(&above[at].text, text, &layout.shape))
        })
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
        if damage::is_binary(text) && !options.answers || damage::is_tar(text) {
            return Err(Cause::binary(text));
        }
        let wide_header = self.wide_header.map(|index| &*self.lines[index].text);
        let Some(survey) = Survey::of(text, wide_header) else {
            if Fields::new(text, Separator::Loose).len() >= 81 {
                self.wide_header = Some(self.lines.len());
            }
            return Ok(None);
        };
        if self.guess.is_some() && survey.grids.iter().all(|grid| grid.content.is_err()) {
            return Ok(None);
        }
        // Searching every held line for a header again and again would be slow.
        let above =
            &self.lines[..if self.guesses < SEARCHES { self.lines.len() } else { SEARCHES }];
        let layout = Layout::new(&survey, above, options)?;
        let is_plain_list =
            self.lines.is_empty() && options.column.is_none() && is_lone_and_damaged(&survey);
        if is_proof(&survey, &layout.shape)
            || is_plain_list
            || options.answers && layout.header.is_some()
        {
            return Ok(Some(layout));
        }
        self.guesses += 1;
        self.guess.get_or_insert(layout);
        Ok(None)
    }

    /// The layout to go on with when no line has settled it, if any line had a grid.
    pub fn best_guess(&self, options: &ReadOptions) -> Result<Option<Layout>, Fault> {
        if !options.answers
            && let Some((line, damage)) = self.other_size().or_else(|| self.foreign_damage())
        {
            return Err(Cause::Foreign(damage).at(line));
        }
        if let (Some(wanted), Some(Layout { shape, header, .. })) = (&options.column, &self.guess) {
            let cut = self.lines.iter().map(|line| Fields::new(&line.text, shape.separator));
            let has_column = |fields: Fields| {
                options.answers && shape.puzzle.start < fields.len()
                    || damage::is_fragment(fields.get(shape.puzzle.start))
            };
            if !cut.into_iter().any(has_column) {
                let names = header.map(|at| Fields::new(&self.lines[at].text, shape.separator));
                return Err(
                    Cause::no_such_column(wanted, names.iter().flat_map(Fields::iter)).into()
                );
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
        let is_gap =
            |it| damage::is_stand_in(it) || damage::is_fragment(it) && !damage::is_gridlike(it);
        let has_gap = shape.puzzle.len() == 1 && survey.fields.iter().any(is_gap);
        !cells::is_full(&puzzle) || shape.is_fixed || shape.solution.is_some() || !has_gap
    })
}

/// Such a first line needs no later one to explain it, so its writer need not be kept waiting.
fn is_lone_and_damaged(survey: &Survey) -> bool {
    survey.fields.len() == 1 && survey.grids[0].content.is_err_and(|damage| !damage.is_foreign())
}
