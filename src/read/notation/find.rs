//! Finds the grids in a text: as a word, as a run of cells within a line, or as a board.

use std::ops::Range;

use super::marks::{Mark, is_rule, words};
use super::{GridReading, Notation};
use crate::executor::cancel::checkpoint;
use crate::grid::{GridError, PENCILMARKS};
use crate::read::damage::Damage;
use crate::read::lines::{self, line_at, range_in, without_bom};
use crate::read::names;

/// A grid, sound or damaged, and where it stands.
#[derive(Clone, Debug)]
pub(in crate::read) struct Sighting {
    pub grid: GridReading,
    pub span: Range<usize>,
}

/// What some whole lines turn out to be.
pub(in crate::read) enum Finding {
    Board(Sighting),
    /// The grids of one line; never none.
    Grids(Vec<Sighting>),
    Text,
    /// Boards with nothing between them end here, and one of them lacks a row.
    UnevenRows,
}

/// A finding, its lines, and the number of the first from 1.
pub(in crate::read) type Placed = (Finding, Range<usize>, u64);

struct Row {
    marks: Vec<Mark>,
    number: u64,
    span: Range<usize>,
    /// With the rule above or under it.
    lines: Range<usize>,
}

struct Finder {
    notation: Notation,
    found: Vec<Placed>,
    /// The rows since the last gap.
    group: Vec<Row>,
    /// Those of earlier groups that are too few for a board. Bands may have gaps between them.
    bands: Vec<Row>,
}

impl Sighting {
    pub fn is_full(&self) -> bool {
        self.grid.as_ref().is_ok_and(|grid| !grid.values().contains(&0))
    }

    pub fn is_open(&self) -> bool {
        self.grid.is_ok() && !self.is_full()
    }
}

impl Notation {
    /// All that `text` holds but gaps, rules and comments, in order.
    pub(in crate::read) fn find(self, text: &str) -> Vec<Placed> {
        let mut finder =
            Finder { notation: self, found: Vec::new(), group: Vec::new(), bands: Vec::new() };
        let mut rule_above = None;
        for ((_, line), number) in lines::lines(text).zip(1..) {
            checkpoint();
            let (line, top) = (without_bom(line), rule_above.take());
            let span = range_in(text, line);
            if lines::is_blank(line) {
                finder.end_group();
            } else if is_rule(line) {
                rule_above = finder.take_rule(text, span);
            } else if names::is_comment(line) {
                finder.end_board();
            } else if let Some(marks) = self.row(line) {
                finder.group.push(Row {
                    marks,
                    number,
                    lines: top.unwrap_or(span.start)..span.end,
                    span,
                });
            } else {
                finder.end_board();
                let grids = self.grids_in_line(text, line);
                finder.found.push((
                    if grids.is_empty() { Finding::Text } else { Finding::Grids(grids) },
                    span,
                    number,
                ));
            }
        }
        finder.end_board();
        finder.found
    }

    /// Every grid in `text`, sound or damaged, in order.
    pub(in crate::read) fn sightings(self, text: &str) -> Vec<Sighting> {
        let grids = |(finding, span, _)| match finding {
            Finding::Board(board) => vec![board],
            Finding::Grids(grids) => grids,
            Finding::Text => Vec::new(),
            Finding::UnevenRows => {
                vec![Sighting { grid: Err(Damage::GridRows(self.side() - 1, self.side())), span }]
            }
        };
        self.find(text).into_iter().flat_map(grids).collect()
    }

    /// The cells of a line that has about as many as a row, perhaps after a label: `Row 1: 1 2 3 4`.
    fn row(self, line: &str) -> Option<Vec<Mark>> {
        let is_near = |marks: &Vec<Mark>| marks.len().abs_diff(self.side()) <= self.side() / 4;
        let after_label =
            || self.marks_of(line.rsplit_once(':')?.1).filter(|it| it.len() == self.side());
        self.marks_of(line).filter(is_near).or_else(after_label)
    }

    /// The grids of a `line` of `text`.
    pub(in crate::read) fn grids_in_line(self, text: &str, line: &str) -> Vec<Sighting> {
        if let Some(marks) = self.with_empty_fields(line).filter(|it| it.len() == self.cells()) {
            return vec![Sighting { grid: self.grid_of(&marks), span: range_in(text, line) }];
        }
        let (mut grids, mut run, mut marks) = (Vec::new(), Vec::new(), Vec::new());
        for part in line.split(':') {
            for word in words(part) {
                marks.clear();
                let is_cells = self.push_marks(word, &mut marks);
                let is_whole = 4 * marks.len() >= 3 * self.cells();
                if is_cells && !is_whole {
                    run.push((word, marks.len()));
                    continue;
                }
                self.end_run(text, &mut run, &mut grids);
                grids.extend(is_whole.then(|| Sighting {
                    grid: self.word(word, &marks),
                    span: range_in(text, word),
                }));
            }
            self.end_run(text, &mut run, &mut grids);
        }
        grids
    }

    /// Reads a word that is meant as a whole grid.
    fn word(self, word: &str, marks: &[Mark]) -> GridReading {
        match word.as_bytes().try_into() {
            Ok(pencilmarks) if self.has_pencilmarks => self.pencilmarks(pencilmarks),
            _ if self.has_pencilmarks && marks.len() > PENCILMARKS / 2 => {
                Err(Damage::PencilmarkCount(marks.len()))
            }
            _ => self.grid_of(marks),
        }
    }

    /// Takes words that have some cells each: a grid, or a puzzle and its solution.
    fn end_run(self, text: &str, run: &mut Vec<(&str, usize)>, grids: &mut Vec<Sighting>) {
        let (cells, shape) = (run.iter().map(|it| it.1).sum::<usize>(), self.rules.shape);
        let span_of = |words: &[(&str, usize)]| {
            range_in(text, words[0].0).start..range_in(text, words[words.len() - 1].0).end
        };
        // Else a number and a grid that lacks a cell might add up: `7,310220000210032`.
        let is_even = run.iter().all(|it| it.1 == run[0].1 && self.cells().is_multiple_of(it.1));
        if is_even && [self.cells(), 2 * self.cells()].contains(&cells) {
            for span in run.chunks(self.cells() / run[0].1).map(span_of) {
                grids.push(Sighting { grid: self.spread(&text[span.clone()]), span });
            }
        } else if is_even && 4 * cells >= 3 * self.cells() {
            grids.push(Sighting {
                grid: Err(GridError::Length(cells, shape).into()),
                span: span_of(run),
            });
        }
        run.clear();
    }

    /// Reads as many cells as a grid has. If they are in lists, each must be a row.
    fn spread(self, run: &str) -> GridReading {
        let lists =
            run.split(']').filter_map(|list| self.marks_in_words(list).filter(|it| !it.is_empty()));
        let lists: Vec<Vec<Mark>> = lists.collect();
        let are_rows = lists.len() > 1 && lists.len() < self.cells() && !self.has_pencilmarks;
        if are_rows { self.grid_of_rows(lists.iter()) } else { self.grid_of(&lists.concat()) }
    }

    fn grid_of_rows<'a>(
        self,
        rows: impl ExactSizeIterator<Item = &'a Vec<Mark>> + Clone,
    ) -> GridReading {
        match rows.clone().enumerate().find(|(_, row)| row.len() != self.side()) {
            _ if rows.len() != self.side() => Err(Damage::GridRows(rows.len(), self.side())),
            Some((index, row)) => Err(Damage::GridRowLength(index + 1, row.len(), self.side())),
            None => self.grid_of(&rows.flatten().copied().collect::<Vec<_>>()),
        }
    }
}

impl Finder {
    /// A rule belongs to the row above it, if there is one. Otherwise it tops the next board, and
    /// its start is returned.
    fn take_rule(&mut self, text: &str, rule: Range<usize>) -> Option<usize> {
        let is_above = |row: &&mut Row| line_at(text.as_bytes(), row.span.end).1 >= rule.start;
        let Some(row) = self.group.last_mut().filter(is_above) else {
            self.end_group();
            return Some(rule.start);
        };
        row.lines.end = rule.end;
        None
    }

    fn end_group(&mut self) {
        let (side, group) = (self.notation.side(), std::mem::take(&mut self.group));
        if self.bands.len() + group.len() > side {
            self.take_bands();
        }
        if group.len() <= side + side / 2 {
            self.bands.extend(group);
            if self.bands.len() >= side {
                self.take_bands();
            }
            return;
        }
        let is_uneven = !group.len().is_multiple_of(side);
        group
            .chunks_exact(side)
            .take(group.len() / side - usize::from(is_uneven))
            .for_each(|rows| self.take_board(rows));
        if let Some(last) = group.last().filter(|_| is_uneven) {
            self.found.push((Finding::UnevenRows, last.lines.clone(), last.number));
        }
    }

    fn end_board(&mut self) {
        self.end_group();
        self.take_bands();
    }

    /// A row on its own is a title, such as `2024`.
    fn take_bands(&mut self) {
        match &std::mem::take(&mut self.bands)[..] {
            [] => {}
            [only] => self.found.push((Finding::Text, only.span.clone(), only.number)),
            rows => self.take_board(rows),
        }
    }

    fn take_board(&mut self, rows: &[Row]) {
        let (first, last) = (&rows[0], &rows[rows.len() - 1]);
        let grid = self.notation.grid_of_rows(rows.iter().map(|row| &row.marks));
        let board = Sighting { grid, span: first.span.start..last.span.end };
        self.found.push((Finding::Board(board), first.lines.start..last.lines.end, first.number));
    }
}
