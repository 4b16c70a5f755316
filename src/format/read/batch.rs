//! Records, many at a time.

use std::ops::Range;
use std::sync::Arc;

use super::cells::{self, Reading};
use super::damage::{self, Damage, is_cell};
use super::error::Refusal;
use super::field::Role;
use super::layout::Layout;
use super::lines::{is_blank, line_above};
use super::options::ReadOptions;
use super::other::{GridReading, Notation};
use crate::grid::Puzzle;
use crate::grid::any::{Either, Grid, GridRef, PENCILMARKS, Puzzles, Rules, Symbols};

/// How many characters of a damaged field count as "typed".
const TYPED_LIMIT: usize = 120;

/// Consecutive records of one input.
#[derive(Debug, Default)]
pub struct Batch {
    pub(super) origin: Arc<Origin>,
    /// The line of each record, less `lines_before`.
    lines: Vec<u64>,
    puzzles: Vec<Puzzle>,
    /// The damaged records, by their index among all records.
    damages: Vec<(usize, Damage)>,
    /// If solutions are kept, one for each record up to the last that has one.
    solutions: Vec<Option<Reading>>,
    /// As `puzzles` and `solutions`, where the records hold other grids.
    grids: Vec<Grid>,
    grid_solutions: Vec<Option<GridReading>>,
    /// One for each record if text is kept.
    spans: Vec<Spans>,
    pub(super) text: String,
    /// Unknown until the batches before this one have been parsed.
    pub(super) lines_before: u64,
    pub(super) records_before: u64,
    pub(super) notes: Notes,
    /// All columns of the rows of a Parquet file, if they are kept.
    #[cfg(feature = "parquet")]
    pub(crate) columns: Option<arrow_array::RecordBatch>,
}

/// What all batches of an input share.
#[derive(Debug, Default)]
pub(super) struct Origin {
    pub file: String,
    pub layout: Layout,
    pub options: ReadOptions,
}

/// What a parser has met besides records. Lines are counted as in [`Batch::lines`].
#[derive(Debug, Default)]
pub(super) struct Notes {
    /// How far the next batch's lines are shifted; 0 in a format whose parser knows the true ones.
    pub lines: u64,
    pub skipped: u64,
    pub first_skipped: Option<u64>,
    pub warning: Option<(u64, String)>,
    /// Why nothing can be read after the records.
    pub refusal: Option<Refusal>,
}

/// Where the parts of a record lie in the batch's text.
#[derive(Clone, Debug, Default)]
pub(super) struct Spans {
    pub text: Range<usize>,
    pub puzzle: Range<usize>,
    pub solution: Range<usize>,
    /// How many fields it has fewer than the header.
    pub missing_fields: usize,
}

/// A record on its way into a batch.
#[derive(Debug)]
pub(super) struct Found {
    pub line: u64,
    pub puzzle: Reading,
    pub solution: Option<Reading>,
    pub spans: Spans,
}

/// One puzzle of an input, or the damaged remains of one.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    pub(super) batch: &'a Batch,
    index: usize,
    grid: Result<GridRef<'a>, &'a Damage>,
}

impl Found {
    #[inline]
    pub fn new(line: u64, puzzle: Reading) -> Found {
        Found { line, puzzle, solution: None, spans: Spans::default() }
    }
}

impl Batch {
    /// The name of the input.
    pub fn file(&self) -> &str {
        &self.origin.file
    }

    /// How many records there are, damaged ones included.
    pub fn len(&self) -> usize {
        self.lines.len()
    }

    /// Whether there are no records.
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// The puzzles of the readable records, in order.
    pub fn puzzles(&self) -> &[Puzzle] {
        &self.puzzles
    }

    /// As [`Batch::puzzles`], if the records hold [other grids](crate::files::Input::any_grid).
    /// One of the two is always empty.
    pub fn grids(&self) -> &[Grid] {
        &self.grids
    }

    /// Whichever of the two it has.
    #[inline]
    pub(crate) fn any(&self) -> Puzzles<'_> {
        if self.rules() == Rules::CLASSIC && self.notation().is_none() {
            Either::Classic(&self.puzzles)
        } else {
            Either::Other(&self.grids)
        }
    }

    pub(crate) fn notation(&self) -> Option<Notation> {
        self.options().notation
    }

    pub(crate) fn rules(&self) -> Rules {
        self.notation()
            .map_or(Rules { variant: self.options().grids.variant, ..Rules::CLASSIC }, |it| {
                it.rules
            })
    }

    /// How many records are not damaged.
    pub(super) fn readable(&self) -> usize {
        self.len() - self.damages.len()
    }

    /// Every record, in order.
    #[inline]
    pub fn records(&self) -> impl Iterator<Item = Record<'_>> {
        let mut damages = self.damages.as_slice();
        let mut puzzles = self.any().items();
        (0..self.len()).map_while(move |index| {
            let grid = match damages {
                [(damaged, damage), later @ ..] if *damaged == index => {
                    damages = later;
                    Err(damage)
                }
                _ => Ok(puzzles.next()?),
            };
            Some(Record { batch: self, index, grid })
        })
    }

    /// Every record, with its item of `results`, which has one for each of [`Batch::puzzles`].
    ///
    /// # Panics
    /// If `results` has fewer.
    #[inline]
    pub fn records_with<T>(
        &self,
        results: impl IntoIterator<Item = T>,
    ) -> impl Iterator<Item = (Record<'_>, Result<(&Puzzle, T), &Damage>)> {
        let mut results = results.into_iter();
        self.records().map(move |record| {
            let with_result = |puzzle| (puzzle, results.next().expect("each puzzle has a result"));
            (record, record.puzzle().map(with_result))
        })
    }

    /// As [`Batch::records_with`], for [`Batch::any`].
    #[inline]
    pub(crate) fn each_with<T>(
        &self,
        results: impl IntoIterator<Item = T>,
    ) -> impl Iterator<Item = (Record<'_>, Result<(GridRef<'_>, T), &Damage>)> {
        let mut results = results.into_iter();
        self.records().map(move |record| {
            let with_result = |puzzle| (puzzle, results.next().expect("each puzzle has a result"));
            (record, record.any().map(with_result))
        })
    }

    /// A copy of some of its records.
    pub(crate) fn part(&self, range: Range<usize>) -> Batch {
        let [first, end] = [range.start, range.end]
            .map(|index| self.damages.partition_point(|&(damaged, _)| damaged < index));
        let damages = self.damages[first..end].iter().map(|&(at, it)| (at - range.start, it));
        let mut spans = self.spans.get(range.clone()).unwrap_or_default().to_vec();
        let (text, readable) =
            (narrow(&mut spans, &self.text), range.start - first..range.end - end);
        Batch {
            origin: Arc::clone(&self.origin),
            lines: self.lines[range.clone()].to_vec(),
            puzzles: self.puzzles.get(readable.clone()).unwrap_or_default().to_vec(),
            grids: self.grids.get(readable).unwrap_or_default().to_vec(),
            grid_solutions: self
                .grid_solutions
                .iter()
                .skip(range.start)
                .take(range.len())
                .cloned()
                .collect(),
            damages: damages.collect(),
            solutions: self.solutions.iter().skip(range.start).take(range.len()).copied().collect(),
            spans,
            text: text.to_owned(),
            lines_before: self.lines_before,
            records_before: self.records_before + range.start as u64,
            notes: Notes::default(),
            #[cfg(feature = "parquet")]
            columns: self.columns.as_ref().map(|columns| columns.slice(range.start, range.len())),
        }
    }

    /// How the input is laid out.
    pub(crate) fn layout(&self) -> &Layout {
        &self.origin.layout
    }

    pub(super) fn options(&self) -> &ReadOptions {
        &self.origin.options
    }

    /// What the main field of a record is read for.
    pub(super) fn role(&self) -> Role {
        Role::of(self.options(), self.options().answers)
    }

    /// Empties it for records of `origin`, and keeps its memory.
    pub(super) fn reset(&mut self, origin: &Arc<Origin>) {
        self.origin = Arc::clone(origin);
        self.lines.clear();
        self.puzzles.clear();
        self.damages.clear();
        self.solutions.clear();
        self.grids.clear();
        self.grid_solutions.clear();
        self.spans.clear();
        self.text.clear();
        (self.lines_before, self.notes) = (0, Notes::default());
        #[cfg(feature = "parquet")]
        self.columns.take();
    }

    #[inline(always)]
    pub(super) fn push(&mut self, found: Found) {
        match found.puzzle {
            Ok(puzzle) => self.puzzles.push(puzzle),
            Err(damage) => self.damages.push((self.lines.len(), damage)),
        }
        self.lines.push(found.line);
        if self.origin.options.keep_text {
            self.spans.push(found.spans);
        }
        if let Some(solution) = found.solution {
            self.keep_solution(solution);
        }
    }

    /// As [`Batch::push`], for a grid in another notation.
    pub(super) fn push_grid(
        &mut self,
        line: u64,
        grid: GridReading,
        solution: Option<GridReading>,
        spans: Spans,
    ) {
        match grid {
            Ok(grid) => self.grids.push(grid),
            Err(damage) => self.damages.push((self.lines.len(), damage)),
        }
        if solution.is_some() && self.origin.options.keep_solutions {
            self.grid_solutions.resize(self.lines.len(), None);
            self.grid_solutions.push(solution);
        }
        self.lines.push(line);
        if self.origin.options.keep_text {
            self.spans.push(spans);
        }
    }

    /// Adds the `word` at an offset as a record, if it is a bare grid.
    #[inline(always)]
    pub(super) fn push_bare(
        &mut self,
        line: u64,
        word: &[u8],
        at: usize,
        notation: Notation,
    ) -> bool {
        let is_plain = notation.symbols == Symbols::FromOne
            && Grid::push_plain(&mut self.grids, notation.rules, word);
        if !is_plain {
            let Some(grid) = notation.bare(word) else { return false };
            self.grids.push(grid);
        }
        self.lines.push(line);
        if self.origin.options.keep_text {
            let text = at..at + word.len();
            self.spans.push(Spans { puzzle: text.clone(), text, ..Spans::default() });
        }
        true
    }

    /// Keeps the start of a field that is not in the batch's text.
    pub(super) fn keep_field(&mut self, field: &str) -> Spans {
        let start = self.text.len();
        self.text.extend(field.chars().take(PENCILMARKS + 1));
        Spans { puzzle: start..self.text.len(), ..Spans::default() }
    }

    /// Gives the records their real grids, where a parser has left classic ones in their place.
    pub(super) fn settle_grids(&mut self) {
        match self.notation() {
            Some(notation) if self.layout().kind.has_likenesses() => self.read_fields(notation),
            None if self.rules() != Rules::CLASSIC => {
                let variant = self.rules().variant;
                let grid =
                    |it| Grid::from(it).with_variant(variant).expect("9x9 has every variant");
                self.grids.extend(self.puzzles.drain(..).map(grid));
                self.grid_solutions.extend(self.solutions.drain(..).map(|it| Some(it?.map(grid))));
            }
            _ => {}
        }
    }

    /// Replaces each likeness with the grid in its field.
    fn read_fields(&mut self, notation: Notation) {
        let mut damages = std::mem::take(&mut self.damages).into_iter().peekable();
        let is_answer = self.options().answers;
        for (index, spans) in self.spans.iter().enumerate() {
            let damage = damages.next_if(|it| it.0 == index).map(|it| Err(it.1));
            match damage
                .unwrap_or_else(|| notation.read(&self.text[spans.puzzle.clone()], is_answer))
            {
                Ok(grid) => self.grids.push(grid),
                Err(damage) => self.damages.push((index, damage)),
            }
        }
        let solution = |(stored, spans): (Option<Reading>, &Spans)| {
            stored.map(|_| notation.read(&self.text[spans.solution.clone()], true))
        };
        self.grid_solutions.extend(self.solutions.drain(..).zip(&self.spans).map(solution));
        self.puzzles.clear();
    }

    /// Adds a record whose text is not in the batch's, with its puzzle's field.
    #[inline]
    pub(super) fn push_field(&mut self, mut found: Found, field: &str) {
        if self.origin.options.keep_text {
            let start = self.text.len();
            self.text.push_str(
                &field[..field.char_indices().nth(4 * TYPED_LIMIT).map_or(field.len(), |it| it.0)],
            );
            found.spans.puzzle = start..self.text.len();
        }
        self.push(found);
    }

    /// As [`Batch::push_field`], for a record that has a text of its own.
    pub(super) fn push_row(&mut self, mut found: Found, row: &str, field: &str) {
        if self.origin.options.keep_text {
            found.spans.text = self.text.len()..self.text.len() + row.len();
            self.text.push_str(row);
        }
        let moved = |span: Range<usize>| {
            span.start + found.spans.text.start..span.end + found.spans.text.start
        };
        if found.spans.puzzle.is_empty() || row.is_empty() {
            return self.push_field(
                Found { spans: Spans { text: found.spans.text, ..Spans::default() }, ..found },
                field,
            );
        }
        let (puzzle, solution) =
            (moved(found.spans.puzzle.clone()), moved(found.spans.solution.clone()));
        self.push(Found { spans: Spans { puzzle, solution, ..found.spans }, ..found });
    }

    /// Makes the last record's text reach to `end`, and gives it the solution that stands there.
    pub(super) fn extend_last(&mut self, end: usize, solution: Option<Reading>) {
        if let Some(spans) = self.spans.last_mut() {
            spans.text.end = end;
        }
        solution.into_iter().for_each(|solution| self.keep_solution(solution));
    }

    #[inline(always)]
    fn keep_solution(&mut self, solution: Reading) {
        if self.origin.options.keep_solutions {
            self.solutions.resize_with(self.lines.len() - 1, || None);
            self.solutions.push(Some(solution));
        }
    }

    /// Counts a line of text that is passed over.
    pub(super) fn skip(&mut self, line: u64) {
        self.notes.skipped += 1;
        self.notes.first_skipped.get_or_insert(line);
    }
}

/// The stretch of `text` that the spans use, with an empty line above, which sets a board apart.
/// They are moved to point into that.
fn narrow<'a>(spans: &mut [Spans], text: &'a str) -> &'a str {
    let ranges = spans.iter_mut().flat_map(|it| [&mut it.text, &mut it.puzzle, &mut it.solution]);
    let ranges = Vec::from_iter(ranges);
    let used = ranges.iter().filter(|it| it.start < it.end).map(|it| (it.start, it.end));
    let (from, to) = used.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
    let above = (from > 0).then(|| line_above(text.as_bytes(), from));
    let gap = above.filter(|above| text.get(above.clone()).is_some_and(is_blank));
    let from = gap.map_or(from, |gap| gap.start);
    for range in ranges {
        *range = range.start.clamp(from, to) - from..range.end.clamp(from, to) - from;
    }
    &text[from..to]
}

impl<'a> Record<'a> {
    /// The line on which the record starts, from 1. In an array or Parquet, its row.
    #[inline]
    pub fn line(&self) -> u64 {
        self.batch.lines_before + self.batch.lines[self.index]
    }

    /// The puzzle, or why there is none.
    #[inline]
    pub fn puzzle(&self) -> Result<&'a Puzzle, &'a Damage> {
        self.grid?.classic().ok_or(&Damage::NotClassic)
    }

    /// The puzzle of any size and variant, or why there is none.
    pub fn grid(&self) -> Result<Grid, &'a Damage> {
        self.grid.map(GridRef::to_grid)
    }

    #[inline(always)]
    pub(crate) fn any(&self) -> Result<GridRef<'a>, &'a Damage> {
        self.grid
    }

    /// As [`Record::stored_solution`], of any size.
    pub fn stored_grid(&self) -> Option<Result<Grid, &'a Damage>> {
        Some(self.any_solution()?.map(GridRef::to_grid))
    }

    #[inline(always)]
    pub(crate) fn any_solution(&self) -> Option<Result<GridRef<'a>, &'a Damage>> {
        let other = || {
            Some(self.batch.grid_solutions.get(self.index)?.as_ref()?.as_ref().map(GridRef::from))
        };
        self.stored_solution().map(|it| it.map(GridRef::from)).or_else(other)
    }

    /// The solution stored with the puzzle, if there is one and solutions are kept.
    #[inline]
    pub fn stored_solution(&self) -> Option<Result<&'a Puzzle, &'a Damage>> {
        self.batch.solutions.get(self.index)?.as_ref().map(Result::as_ref)
    }

    /// The record unchanged, without its last line end, if text is kept and it has any.
    #[inline]
    pub fn text(&self) -> &'a str {
        self.spans().map_or("", |spans| &self.batch.text[spans.text.clone()])
    }

    /// Its place in its batch, from 0.
    #[inline]
    pub(crate) fn index(&self) -> usize {
        self.index
    }

    pub(crate) fn file(&self) -> &'a str {
        self.batch.file()
    }

    #[inline]
    pub(crate) fn layout(&self) -> &'a Layout {
        self.batch.layout()
    }

    /// Whether it is a line that should be JSON, and is not.
    #[inline]
    pub(crate) fn is_broken_json(&self) -> bool {
        self.grid == Err(&Damage::Json)
    }

    /// How many fields its text has fewer than the header.
    #[inline]
    pub(crate) fn missing_fields(&self) -> usize {
        self.spans().map_or(0, |spans| spans.missing_fields)
    }

    /// The puzzle as typed, if that was one word; of a damaged field, the start.
    #[inline]
    pub(crate) fn typed(&self) -> Option<&'a str> {
        let field = self.spans().map_or("", |spans| &self.batch.text[spans.puzzle.clone()]);
        match self.grid {
            Ok(Either::Other(_)) => self.is_bare_grid(field).then_some(field),
            Ok(_) => cells::is_bare(field).then_some(field),
            Err(_) => {
                Some(&field[..field.char_indices().nth(TYPED_LIMIT).map_or(field.len(), |it| it.0)])
            }
        }
    }

    #[inline(never)]
    fn is_bare_grid(&self, field: &str) -> bool {
        match self.batch.notation() {
            Some(notation) => notation.bare(field.as_bytes()).is_some(),
            None => cells::is_bare(field),
        }
    }

    /// Appends the record as plain text: unchanged if it was that, or else its puzzle alone.
    pub(crate) fn write_plain(&self, out: &mut Vec<u8>) {
        if self.batch.layout().kind.is_plain_text() {
            return self.write_text(out);
        }
        let is_word = |typed: &str| typed.chars().all(|c| c.is_ascii_alphanumeric() || is_cell(c));
        match (self.typed(), self.grid) {
            (None, Ok(puzzle)) => puzzle.write_text(out),
            (Some(typed), puzzle)
                if puzzle.is_ok() || is_word(typed) && damage::is_gridlike(typed) =>
            {
                out.extend(typed.as_bytes());
            }
            _ => out.extend(b"invalid"),
        }
    }

    #[inline]
    pub(super) fn spans(&self) -> Option<&'a Spans> {
        self.batch.spans.get(self.index)
    }
}
