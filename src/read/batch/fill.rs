//! How parsers put records into a batch.

use std::ops::Range;
use std::sync::Arc;

use super::{Batch, Found, Notes, Origin, Spans, TYPED_LIMIT};
use crate::grid::{Grid, PENCILMARKS, Rules};
use crate::read::cells::{Reading, digits_of};
use crate::read::notation::{GridReading, Notation};

impl Batch {
    /// Empties it for records of `origin`, and keeps its memory.
    pub(in crate::read) fn reset(&mut self, origin: &Arc<Origin>) {
        self.origin = Arc::clone(origin);
        self.all.reset(self.notation());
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
    pub(in crate::read) fn push(&mut self, found: Found) {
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

    /// Adds a record whose cells have been checked.
    #[inline(always)]
    pub(in crate::read) fn push_cells(
        &mut self,
        line: u64,
        puzzle: &[u8; 81],
        solution: Option<&[u8; 81]>,
        spans: Spans,
    ) {
        self.push_digits(puzzle);
        self.lines.push(line);
        if self.origin.options.keep_text {
            self.spans.push(spans);
        }
        if let Some(cells) = solution
            && self.origin.options.keep_solutions
        {
            self.keep_solution(Ok(digits_of(cells)));
        }
    }

    /// Unlike `push`, `extend` makes room first, so the values go straight from registers to it.
    #[inline(always)]
    fn push_digits(&mut self, cells: &[u8; 81]) {
        self.puzzles.extend(std::iter::once(cells).map(digits_of));
    }

    /// Adds puzzles that are whole lines of one `length`, from an offset on. Returns how many.
    #[inline(always)]
    pub(in crate::read) fn push_lines<'a>(
        &mut self,
        puzzles: impl Iterator<Item = &'a [u8; 81]>,
        first_line: u64,
        at: usize,
        length: usize,
    ) -> usize {
        let before = self.puzzles.len();
        for cells in puzzles {
            self.push_digits(cells);
        }
        let count = self.puzzles.len() - before;
        self.lines.extend(first_line..first_line + count as u64);
        if self.origin.options.keep_text {
            let texts = (0..count).map(|index| at + index * length).map(|at| at..at + 81);
            self.spans.extend(texts.map(|text| Spans {
                puzzle: text.clone(),
                text,
                ..Spans::default()
            }));
        }
        count
    }

    /// As [`Batch::push`], for a grid in another notation.
    pub(in crate::read) fn push_grid(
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
    pub(in crate::read) fn push_bare(
        &mut self,
        line: u64,
        word: &[u8],
        at: usize,
        notation: Notation,
    ) -> bool {
        let Some(grid) = notation.bare(word) else { return false };
        self.grids.push(grid);
        self.lines.push(line);
        if self.origin.options.keep_text {
            let text = at..at + word.len();
            self.spans.push(Spans { puzzle: text.clone(), text, ..Spans::default() });
        }
        true
    }

    /// Keeps the start of a field that is not in the batch's text.
    pub(in crate::read) fn keep_field(&mut self, field: &str) -> Spans {
        let start = self.text.len();
        self.text.push_str(start_of(field, PENCILMARKS + 1));
        Spans { puzzle: start..self.text.len(), ..Spans::default() }
    }

    /// Gives the records their real grids, where a parser has left classic ones in their place.
    pub(in crate::read) fn settle_grids(&mut self) {
        match self.options().notation {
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
        self.gather();
    }

    /// Copies the puzzles into one run of memory.
    pub(in crate::read) fn gather(&mut self) {
        self.all.reset(self.notation());
        self.puzzles.iter().for_each(|puzzle| self.all.push(puzzle.into()));
        self.grids.iter().for_each(|grid| self.all.push(grid.view()));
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
    pub(in crate::read) fn push_field(&mut self, mut found: Found, field: &str) {
        if self.origin.options.keep_text {
            let start = self.text.len();
            self.text.push_str(start_of(field, 4 * TYPED_LIMIT));
            found.spans.puzzle = start..self.text.len();
        }
        self.push(found);
    }

    /// As [`Batch::push_field`], for a record that has a text of its own.
    pub(in crate::read) fn push_row(&mut self, mut found: Found, row: &str, field: &str) {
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
    pub(in crate::read) fn extend_last(&mut self, end: usize, solution: Option<Reading>) {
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
    pub(in crate::read) fn skip(&mut self, line: u64) {
        self.notes.skipped += 1;
        self.notes.first_skipped.get_or_insert(line);
    }
}

/// The first `bytes` of `text`, and the rest of the character there.
fn start_of(text: &str, bytes: usize) -> &str {
    (bytes..text.len()).find_map(|end| text.get(..end)).unwrap_or(text)
}
