//! Chooses the columns of the puzzles and their solutions, by their first rows and their names.

use parquet::file::reader::FileReader;

use super::column::Column;
use super::{ROWS, Table};
use crate::format::read::error::{Cause, Fault};
use crate::format::read::{Damage, ReadOptions, cells, names};
use crate::grid::Puzzle;

struct Candidate {
    column: Column,
    /// Its place among the table's columns, from 1.
    number: usize,
    content: Content,
    /// The grids of the first rows.
    sample: Vec<Option<Puzzle>>,
}

const SAMPLE: usize = 16;

impl Candidate {
    /// Whether `test` holds for the grids of both in one of the first rows.
    fn relates_to(&self, other: &Candidate, test: fn(&Puzzle, &Puzzle) -> bool) -> bool {
        self.sample
            .iter()
            .zip(&other.sample)
            .any(|pair| matches!(pair, (Some(a), Some(b)) if test(a, b)))
    }
}

/// What the first rows hold.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Content {
    Nothing,
    Other,
    FullGrids,
    OpenGrids,
}

/// The columns to read as puzzles and as their solutions.
pub(super) fn columns(
    table: &Table,
    options: &ReadOptions,
) -> Result<(Option<Column>, Option<Column>), Fault> {
    if table.metadata().row_groups().iter().all(|group| group.num_rows() == 0) {
        return Ok((None, None));
    }
    let mut candidates = candidates(table, options.offset)?;
    if options.column.is_none() {
        drop_unrelated_numbers(&mut candidates);
    }
    let index = match &options.column {
        Some(wanted) => chosen(&candidates, wanted)?,
        None if options.answers => answers(&candidates)?,
        None => puzzles(&candidates)?,
    };
    let puzzles = candidates.remove(index).column;
    let solutions = solutions(&candidates, None).map(|index| candidates.remove(index).column);
    Ok((Some(puzzles), solutions.filter(|_| options.keep_solutions && !options.answers)))
}

fn candidates(table: &Table, offset: u8) -> Result<Vec<Candidate>, Fault> {
    let schema = table.metadata().file_metadata().schema_descr();
    let survey = |mut column: Column| {
        let entries = column.read(table, ROWS)?;
        let sample = entries.iter().take(SAMPLE).map(|entry| entry.grid.ok()).collect();
        let contents = entries.into_iter().map(|entry| match entry.grid {
            Ok(grid) if cells::is_full(&grid) => Content::FullGrids,
            Ok(_) => Content::OpenGrids,
            Err(Damage::Missing) => Content::Nothing,
            Err(_) => Content::Other,
        });
        let content = contents.max().unwrap_or(Content::Nothing);
        let number = schema.get_column_root_idx(column.index()) + 1;
        column.rewind();
        Ok(Candidate { column, number, content, sample })
    };
    Column::all(table, offset).into_iter().map(survey).collect()
}

/// Beside a column of whole grids, 81 columns of numbers may be anything, unless they go with it.
fn drop_unrelated_numbers(candidates: &mut Vec<Candidate>) {
    let is_spread = |it: &Candidate| it.column.has_a_leaf_for_each_cell();
    let whole =
        || candidates.iter().filter(|it| !is_spread(it) && it.content >= Content::FullGrids);
    let stays = |own: &Candidate| {
        !is_spread(own) || whole().all(|it| own.relates_to(it, cells::belong_together))
    };
    let mut stay = candidates.iter().map(stays).collect::<Vec<_>>().into_iter();
    candidates.retain(|_| stay.next() == Some(true));
}

fn chosen(candidates: &[Candidate], wanted: &str) -> Result<usize, Cause> {
    let by_name = candidates.iter().position(|it| names::is_same(it.column.name.as_str(), wanted));
    let by_number = || candidates.iter().position(|it| wanted.parse() == Ok(it.number));
    by_name.or_else(by_number).ok_or_else(|| {
        Cause::no_such_column(wanted, candidates.iter().map(|it| it.column.name.as_str()))
    })
}

/// The column with blanks. Among several, or where none has any, the names decide.
fn puzzles(candidates: &[Candidate]) -> Result<usize, Cause> {
    let all = || 0..candidates.len();
    let is_named = |&at: &usize| names::is_puzzle(candidates[at].column.name.as_str());
    let is_unsolved = |&at: &usize| !names::is_solution(candidates[at].column.name.as_str());
    let with = |content| all().filter(move |&at| candidates[at].content == content);
    let (open, full) = (|| with(Content::OpenGrids), || with(Content::FullGrids));
    match open().collect::<Vec<_>>()[..] {
        [] => (full().chain(all()).find(is_named).or_else(|| full().next()))
            .or_else(|| only(all()))
            .ok_or(Cause::NoPuzzle),
        [only] => Ok(only),
        [first, second, ..] => only(open().filter(is_named))
            .or_else(|| only(open().filter(is_unsolved)))
            .ok_or(Cause::TwoColumns(candidates[first].number, candidates[second].number)),
    }
}

/// The column named as a prediction, or else the only one that could hold answers.
fn answers(candidates: &[Candidate]) -> Result<usize, Cause> {
    let name = |at: usize| candidates[at].column.name.as_str();
    let mut possible = names::claimants((0..candidates.len()).map(name));
    if possible.is_empty() {
        let open =
            puzzles(candidates).ok().filter(|&at| candidates[at].content == Content::OpenGrids);
        let is_no_puzzle = |&at: &usize| {
            let may_answer =
                |open: usize| candidates[at].relates_to(&candidates[open], cells::may_answer);
            (candidates[at].content == Content::FullGrids || open.is_some_and(may_answer))
                && !names::is_puzzle(name(at))
        };
        possible.extend((0..candidates.len()).filter(is_no_puzzle));
    }
    match possible[..] {
        [] => puzzles(candidates).map(|at| solutions(candidates, Some(at)).unwrap_or(at)),
        [only] => Ok(only),
        [first, second, ..] => Err(Cause::two_answers(name(first), name(second))),
    }
}

/// Among the columns other than `puzzles`, the one named so, or else one of full grids.
fn solutions(candidates: &[Candidate], puzzles: Option<usize>) -> Option<usize> {
    let others = || (0..candidates.len()).filter(|&at| Some(at) != puzzles);
    let named = others().filter(|&at| names::is_solution(candidates[at].column.name.as_str()));
    let with = |content| named.clone().find(|&at| candidates[at].content == content);
    (with(Content::FullGrids).or_else(|| with(Content::OpenGrids)))
        .or_else(|| others().find(|&at| candidates[at].content == Content::FullGrids))
        .or_else(|| with(Content::Nothing))
}

fn only(mut indices: impl Iterator<Item = usize>) -> Option<usize> {
    indices.next().filter(|_| indices.next().is_none())
}
