//! Says which column of a table holds the puzzles, and which their solutions.

use super::cells::{self, Reading, is_open};
use super::damage::Damage;
use super::error::Cause;
use super::field::Role;
use super::names;
use super::options::ReadOptions;
use crate::grid::{Puzzle, PuzzleError};

/// A column, a JSON key, or 81 columns with a cell each.
#[derive(Debug, Default)]
pub(super) struct Candidate {
    /// Empty if there is no header.
    pub name: String,
    /// Its place in the table, from 1.
    pub number: usize,
    pub is_spread: bool,
    /// What it holds in the first rows.
    pub sample: Vec<Reading>,
}

/// Indices of candidates.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    /// The answers' column, if answers are being read.
    pub puzzle: usize,
    pub solution: Option<usize>,
}

/// What a column mostly holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Content {
    Numbers,
    Words,
    Nothing,
    DamagedGrids,
    FullGrids,
    OpenGrids,
}

/// Chooses by what the first rows hold, and where that leaves a doubt, by the names.
pub(super) fn choose_columns(
    candidates: &[Candidate],
    options: &ReadOptions,
) -> Result<Choice, Cause> {
    let table = Table::new(candidates);
    let puzzle = match &options.column {
        Some(wanted) => table.chosen(wanted, options.answers)?,
        None if options.answers => table.answers()?,
        None => table.puzzles()?,
    };
    Ok(Choice { puzzle, solution: table.solutions(puzzle).filter(|_| !options.answers) })
}

/// What the first rows of a column are read for. A full grid among other words counts only where
/// an answer may be expected: a remark may have any.
pub(super) fn role_of_column(name: &str, options: &ReadOptions) -> Role {
    Role::of(options, options.answers || names::is_solution(name))
}

struct Table<'a> {
    columns: &'a [Candidate],
    contents: Vec<Content>,
}

impl<'a> Table<'a> {
    fn new(columns: &'a [Candidate]) -> Table<'a> {
        let mut contents: Vec<Content> = columns.iter().map(Candidate::content).collect();
        // Beside whole grids, 81 columns of numbers may be anything, unless they go with those.
        let goes_with = |a: &Puzzle, b: &Puzzle| cells::answers(a, b) || cells::answers(b, a);
        let whole: Vec<_> = columns
            .iter()
            .filter(|it| !it.is_spread && it.content() >= Content::FullGrids)
            .collect();
        for (content, column) in contents.iter_mut().zip(columns).filter(|(_, it)| it.is_spread) {
            if !whole.iter().all(|other| column.relates_to(other, goes_with)) {
                *content = Content::Numbers;
            }
        }
        Table { columns, contents }
    }

    /// The columns with this content whose names pass `test`.
    fn with(&self, content: Content, test: impl Fn(&str) -> bool) -> impl Iterator<Item = usize> {
        (0..self.columns.len())
            .filter(move |&at| self.contents[at] == content && test(&self.columns[at].name))
    }

    fn chosen(&self, wanted: &str, may_hold_no_grid: bool) -> Result<usize, Cause> {
        let find = |test: &dyn Fn(&Candidate) -> bool| {
            let all = (0..self.columns.len()).rev().filter(|&at| test(&self.columns[at]));
            all.max_by_key(|&at| self.columns[at].content())
        };
        (find(&|it| names::is_same(&it.name, wanted)))
            .or_else(|| find(&|it| it.name.split('.').any(|part| names::is_same(part, wanted))))
            .or_else(|| find(&|it| wanted.parse() == Ok(it.number)))
            .filter(|&at| may_hold_no_grid || self.columns[at].content() >= Content::Nothing)
            .ok_or_else(|| {
                Cause::no_such_column(wanted, self.columns.iter().map(|it| it.name.as_str()))
            })
    }

    /// The grids with blanks. A column that is named for puzzles is taken even if it has none that
    /// can be read, lest the solutions beside it pass for the puzzles.
    fn puzzles(&self) -> Result<usize, Cause> {
        use Content::*;
        let first = |content, test: fn(&str) -> bool| self.with(content, test).next();
        let is_no_solution = |name: &str| !names::is_solution(name);
        if let Some(at) = self.only_open(names::is_surely_puzzle)? {
            return Ok(at);
        } else if let Some(at) =
            self.only_open(names::is_puzzle)?.or_else(|| first(DamagedGrids, names::is_puzzle))
        {
            return Ok(at);
        }
        (self.only_open(is_no_solution)?)
            .or_else(|| first(FullGrids, names::is_puzzle))
            .or_else(|| first(Nothing, names::is_surely_puzzle))
            .or_else(|| first(Words, names::is_surely_puzzle))
            .or_else(|| first(OpenGrids, |_| true))
            .or_else(|| first(DamagedGrids, is_no_solution))
            .or_else(|| {
                self.with(FullGrids, is_no_solution)
                    .min_by_key(|&at| usize::MAX - self.columns[at].open())
            })
            .or_else(|| first(FullGrids, |_| true))
            .or_else(|| first(DamagedGrids, |_| true))
            .or_else(|| first(Nothing, names::is_puzzle))
            .ok_or(Cause::NoPuzzle("a table"))
    }

    /// The one column of puzzles whose name passes `test`. Copies of it, and columns that hold a
    /// puzzle only now and then, are no rivals.
    fn only_open(&self, test: fn(&str) -> bool) -> Result<Option<usize>, Cause> {
        let most = self
            .with(Content::OpenGrids, test)
            .map(|at| self.columns[at].open())
            .max()
            .unwrap_or(0);
        let mut open =
            self.with(Content::OpenGrids, test).filter(|&at| 2 * self.columns[at].open() >= most);
        let Some(first) = open.next() else { return Ok(None) };
        let differ = |a: &Puzzle, b: &Puzzle| {
            a != b && !cells::is_full(a) && !cells::is_full(b) && !cells::answers(a, b)
        };
        match open.find(|&at| self.columns[at].relates_to(&self.columns[first], differ)) {
            Some(second) => {
                Err(Cause::TwoColumns(self.columns[first].title(), self.columns[second].title()))
            }
            None => Ok(Some(first)),
        }
    }

    fn solutions(&self, puzzles: usize) -> Option<usize> {
        use Content::*;
        let first =
            |content, test: fn(&str) -> bool| self.with(content, test).find(|&at| at != puzzles);
        (first(FullGrids, names::is_solution))
            .or_else(|| first(OpenGrids, names::is_solution))
            .or_else(|| first(DamagedGrids, names::is_solution))
            .or_else(|| first(FullGrids, |_| true))
            .or_else(|| first(Nothing, names::is_solution))
            .or_else(|| first(Words, names::is_one_solution))
    }

    /// The column named as a prediction, whatever it holds, or else the only one that could be.
    fn answers(&self) -> Result<usize, Cause> {
        let mut possible = names::claimants(self.columns.iter().map(|it| it.name.as_str()));
        // Of the fields inside one prediction, such as its role and its text, the one with grids.
        if possible.iter().all(|&at| self.columns[at].name.contains('.')) {
            let best = possible.iter().map(|&at| self.contents[at]).max();
            possible.retain(|&at| Some(self.contents[at]) == best);
        }
        let puzzles = self.puzzles();
        if possible.is_empty() {
            let puzzles = puzzles.as_ref().ok().copied();
            possible.extend((0..self.columns.len()).filter(|&at| self.may_answer(at, puzzles)));
        }
        match possible[..] {
            [] => puzzles.map(|at| self.solutions(at).unwrap_or(at)),
            [only] => Ok(only),
            [first, second, ..] => {
                Err(Cause::TwoAnswers(self.columns[first].title(), self.columns[second].title()))
            }
        }
    }

    /// Whether a column is neither the puzzles, nor a copy of them, nor a mask of zeros and ones.
    fn may_answer(&self, at: usize, puzzles: Option<usize>) -> bool {
        let column = &self.columns[at];
        let differs = |grid: &Puzzle, puzzle: &Puzzle| {
            grid != puzzle && grid.values().iter().any(|&it| it > 1)
        };
        !names::is_puzzle(&column.name)
            && match self.contents[at] {
                Content::FullGrids => puzzles != Some(at) || !column.name.is_empty(),
                Content::OpenGrids => {
                    puzzles.is_some_and(|it| column.relates_to(&self.columns[it], differs))
                }
                Content::DamagedGrids => puzzles != Some(at),
                _ => false,
            }
    }
}

impl Candidate {
    fn content(&self) -> Content {
        let has = |test: fn(Damage) -> bool| self.sample.iter().any(|it| it.is_err_and(test));
        match self.sample.iter().flatten().count() {
            0 if has(Damage::is_of_a_grid) => Content::DamagedGrids,
            0 if has(|it| matches!(it, Damage::Cells(PuzzleError::Length(..9)))) => {
                Content::Numbers
            }
            0 if has(|it| it != Damage::Missing) => Content::Words,
            0 => Content::Nothing,
            readable if 2 * self.open() >= readable => Content::OpenGrids,
            _ => Content::FullGrids,
        }
    }

    fn open(&self) -> usize {
        self.sample.iter().filter(|it| is_open(it)).count()
    }

    /// Whether `test` holds for the grids of both in one of the first rows.
    fn relates_to(&self, other: &Candidate, test: impl Fn(&Puzzle, &Puzzle) -> bool) -> bool {
        self.sample
            .iter()
            .zip(&other.sample)
            .any(|pair| matches!(pair, (Ok(a), Ok(b)) if test(a, b)))
    }

    /// `"name"`, or its number.
    pub fn title(&self) -> String {
        if self.name.is_empty() {
            self.number.to_string()
        } else {
            format!("{:?}", format!("{:.40}", self.name))
        }
    }
}
