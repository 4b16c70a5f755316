//! Says which column of a table holds the puzzles, and which their solutions, in any format.
//!
//! Names come first: a column with a known name has that role, unless the head shows it to hold
//! something else. Contents decide only among the other columns.

use std::cmp::Reverse;

use super::cells::{self, Reading, is_full, is_meant, is_open};
use super::damage::Damage;
use super::decode::{Role, Value, decode, stored_solution};
use super::error::Cause;
use super::layout::{Column, Origin, Roles};
use super::names;
use super::options::ReadOptions;
use crate::grid::{Grid, Notation};

/// How many rows of the head are sampled to see what its columns hold.
pub const SAMPLE_ROWS: usize = 64;

/// A whole number with this many digits or more may be meant as a grid, and is not taken for a
/// count.
const COUNT_DIGIT_LIMIT: usize = 10;

/// A column, and what its first rows hold.
pub struct Sample {
    pub column: Column,
    grids: Vec<Reading>,
    content: Content,
}

/// What a column mostly holds, in order from the least to the most like puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Content {
    Numbers,
    Words,
    Nothing,
    DamagedGrids,
    FullGrids,
    OpenGrids,
}

use Content::{DamagedGrids, FullGrids, Nothing, Numbers, OpenGrids, Words};

/// Chooses the column of the puzzles and that of the solutions, and lists those that hold neither.
pub fn choose_columns(samples: &[Sample], options: &ReadOptions) -> Result<Roles, Cause> {
    let table = Table::new(samples);
    let puzzle = match &options.column {
        Some(wanted) => table.named_by_user(wanted, "puzzle", options.answers)?,
        None if options.answers => table.answers()?,
        None => table.puzzles()?,
    };
    let solution = match &options.solution_column {
        _ if options.answers => None,
        Some(wanted) if !options.ignores_solutions() => {
            Some(table.named_by_user(wanted, "solution", true)?)
        }
        _ => table.solutions(puzzle, options.needs_solutions())?,
    };
    // A column stays undecided if a later row may yet have a grid in it. Among answers, a number
    // may be a mere placeholder, as `0` or `-1` is for a failed call to a model.
    let is_undecided = |at: usize| match table.contents[at] {
        content if options.answers => content == Numbers,
        content => names::is_solution(table.name(at)) || matches!(content, Nothing | FullGrids),
    };
    let is_settled = |&at: &usize| at != puzzle && Some(at) != solution && !is_undecided(at);
    let column = |at: usize| samples[at].column.clone();
    let settled = (0..samples.len()).filter(is_settled).map(column).collect();
    Ok(Roles { puzzle: column(puzzle), solution: solution.map(column), settled })
}

/// Reads a solution from a column that the head left undecided, for a record that has none in the
/// chosen column. If the column is named like a solution, a damaged grid counts too. Under any
/// other name, only a full grid does.
pub fn late_solution(name: &str, value: &Value, notation: Notation) -> Option<Reading> {
    if names::is_solution(name) {
        stored_solution(value, notation)
            .filter(|grid| is_meant(grid) || names::is_one_solution(name) && !is_count(value))
    } else {
        Some(decode(value, notation.of_solutions(), Role::Puzzle)).filter(is_full)
    }
}

/// Fails if `value`, from a column that the head left undecided, holds a full grid, and the
/// answers' column was chosen only for being the one column of text. Either might then hold the
/// answers.
pub fn ensure_no_rival(rival: Column, value: &Value, origin: &Origin) -> Result<(), Cause> {
    match origin.layout.puzzle().filter(|_| origin.may_have_rival_answers()) {
        Some(own) if is_full(&decode(value, origin.notation, Role::Answer)) => {
            Err(Cause::TwoAnswers(own.title(), rival.title()))
        }
        _ => Ok(()),
    }
}

/// Whether `wanted`, a name or a number from 1, means this column or one that it is nested in.
pub fn is_wanted(column: &Column, wanted: &str) -> bool {
    names::is_same(&column.name, wanted)
        || column.name.split('.').any(|part| names::is_same(part, wanted))
        || wanted.parse() == Ok(column.fields.start + 1)
}

impl Sample {
    pub fn new<'a>(
        column: Column,
        values: impl IntoIterator<Item = Value<'a>>,
        notation: Notation,
        options: &ReadOptions,
    ) -> Sample {
        // A full grid among other words counts only in a column where an answer is expected, since
        // a column of notes may quote any grid.
        let role = Role::of(options.answers || names::is_solution(&column.name));
        let (mut grids, mut numbers) = (Vec::new(), 0);
        for value in values {
            numbers += usize::from(is_count(&value));
            grids.push(decode(&value, notation, role));
        }
        let count = |test: fn(&Reading) -> bool| grids.iter().filter(|grid| test(grid)).count();
        let content = match (count(Result::is_ok), count(|grid| *grid != Err(Damage::Missing))) {
            (0, _) if count(is_meant) > 0 => DamagedGrids,
            (0, 0) => Nothing,
            (0, filled) if 2 * numbers >= filled => Numbers,
            (0, _) => Words,
            (readable, _) if 2 * count(is_open) >= readable => OpenGrids,
            _ => FullGrids,
        };
        Sample { column, grids, content }
    }

    /// Whether any of its first rows has a grid that passes `test`.
    pub fn has(&self, test: fn(&Reading) -> bool) -> bool {
        self.grids.iter().any(test)
    }

    /// Counts the sampled grids that have blanks.
    fn open_count(&self) -> usize {
        self.grids.iter().filter(|grid| is_open(grid)).count()
    }

    /// Whether some sampled row has a grid in both columns, and that pair passes `test`.
    fn relates_to(&self, other: &Sample, test: impl Fn(&Grid, &Grid) -> bool) -> bool {
        self.grids.iter().zip(&other.grids).any(|pair| matches!(pair, (Ok(a), Ok(b)) if test(a, b)))
    }
}

/// Whether `value` is a count, a measurement or a boolean. A long string of digits is none of
/// these, since it may be meant as a grid.
fn is_count(value: &Value) -> bool {
    let is_short = |text: &str| text.len() < COUNT_DIGIT_LIMIT || text.contains('.');
    match value {
        Value::Text(text) => {
            let text = text.trim().replace(',', ".").to_lowercase();
            text.parse().is_ok_and(f64::is_finite) && is_short(&text)
                || text.parse::<bool>().is_ok()
        }
        Value::Number(text) => is_short(text),
        _ => matches!(value, Value::Flag),
    }
}

type NameTest = fn(&str) -> bool;

/// The sampled columns of a table, among which the roles are chosen.
struct Table<'a> {
    samples: &'a [Sample],
    contents: Vec<Content>,
}

impl<'a> Table<'a> {
    fn new(samples: &'a [Sample]) -> Table<'a> {
        // A run of fields with one cell each may be any numbers. If other columns hold a grid in
        // one field, the run counts as a grid only if it answers those grids or they answer it.
        let goes_with = |a: &Grid, b: &Grid| cells::answers(a, b) || cells::answers(b, a);
        let whole =
            samples.iter().filter(|other| !other.column.is_spread() && other.content >= FullGrids);
        let content = |sample: &Sample| {
            let fits = !sample.column.is_spread()
                || whole.clone().all(|other| sample.relates_to(other, goes_with));
            if fits { sample.content } else { Numbers }
        };
        Table { samples, contents: samples.iter().map(content).collect() }
    }

    fn name(&self, at: usize) -> &str {
        &self.samples[at].column.name
    }

    fn title(&self, at: usize) -> String {
        self.samples[at].column.title()
    }

    /// Returns the indexes of the columns that have this content and whose names pass `test`.
    fn matching(&self, content: Content, test: NameTest) -> impl Iterator<Item = usize> + Clone {
        (0..self.samples.len())
            .filter(move |&at| self.contents[at] == content && test(self.name(at)))
    }

    /// Finds the column that the user has named for `role`. If several are nested under that name,
    /// the one most like puzzles wins.
    fn named_by_user(
        &self,
        wanted: &str,
        role: &'static str,
        may_hold_no_grid: bool,
    ) -> Result<usize, Cause> {
        let rank = |&at: &usize| {
            let by_name = self.name(at).split('.').any(|part| names::is_same(part, wanted));
            (names::is_same(self.name(at), wanted), by_name, self.samples[at].content)
        };
        let found =
            (0..self.samples.len()).rev().filter(|&at| is_wanted(&self.samples[at].column, wanted));
        let found = found
            .max_by_key(rank)
            .filter(|&at| may_hold_no_grid || self.samples[at].content >= Nothing);
        found.ok_or_else(|| {
            let names =
                (0..self.samples.len()).map(|at| self.name(at)).filter(|name| !name.is_empty());
            Cause::NoSuchColumn(role, wanted.to_owned(), names.map(str::to_owned).collect())
        })
    }

    /// Chooses the puzzles' column. A column that is named like puzzles is taken even if none of
    /// them is readable, so that the solutions beside it are not mistaken for the puzzles.
    fn puzzles(&self) -> Result<usize, Cause> {
        use names::{is_puzzle, is_surely_puzzle};
        let is_no_solution = |name: &str| !names::is_solution(name);
        let likeliest = self.first_of(&[
            (OpenGrids, is_surely_puzzle),
            (OpenGrids, is_puzzle),
            (DamagedGrids, is_puzzle),
            (Nothing, is_surely_puzzle),
            (OpenGrids, is_no_solution),
            (FullGrids, is_puzzle),
            (Nothing, is_puzzle),
            (Words, is_surely_puzzle),
            (DamagedGrids, is_no_solution),
            (FullGrids, is_no_solution),
        ])?;
        // If no column has been chosen yet, any grids in the table are under a solution's name.
        let has_grids = self.contents.iter().any(|&content| content >= DamagedGrids);
        let last_resort = [
            (Numbers, is_surely_puzzle as NameTest),
            (Words, is_puzzle),
            (OpenGrids, |_| true),
            (FullGrids, |_| true),
            (DamagedGrids, |_| true),
        ];
        let found =
            if likeliest.is_none() && has_grids { self.first_of(&last_resort)? } else { likeliest };
        found.ok_or(Cause::NoPuzzle("a table"))
    }

    /// Tries each pair of content and name test in turn, and returns the first column that matches.
    fn first_of(&self, kinds: &[(Content, NameTest)]) -> Result<Option<usize>, Cause> {
        let find = |&(content, test): &(Content, NameTest)| match content {
            OpenGrids => self.sole_open_column(test),
            _ => Ok(self
                .matching(content, test)
                .min_by_key(|&at| Reverse(self.samples[at].open_count()))),
        };
        kinds.iter().find_map(|kind| find(kind).transpose()).transpose()
    }

    /// Finds the column of puzzles whose name passes `test`, and fails if there are two. A copy of
    /// the column, or one that holds a puzzle only now and then, doesn't count as a second.
    fn sole_open_column(&self, test: NameTest) -> Result<Option<usize>, Cause> {
        let most = self
            .matching(OpenGrids, test)
            .map(|at| self.samples[at].open_count())
            .max()
            .unwrap_or(0);
        let mut open =
            self.matching(OpenGrids, test).filter(|&at| 2 * self.samples[at].open_count() >= most);
        let Some(first) = open.next() else { return Ok(None) };
        let differ = |a: &Grid, b: &Grid| {
            a != b && !a.view().is_full() && !b.view().is_full() && !cells::answers(a, b)
        };
        match open.find(|&at| self.samples[at].relates_to(&self.samples[first], differ)) {
            Some(second) => Err(Cause::TwoColumns(self.title(first), self.title(second))),
            None => Ok(Some(first)),
        }
    }

    /// Whether the column is named like a solution, and holds neither counts nor labels like
    /// `easy`.
    fn is_named_solution(&self, at: usize) -> bool {
        match self.contents[at] {
            Numbers => false,
            Words => names::is_one_solution(self.name(at)) && names::is_solution(self.name(at)),
            _ => names::is_solution(self.name(at)),
        }
    }

    /// Chooses the solutions' column: one that is named for them, or else one of full grids. If
    /// solutions `are_needed` and no name decides, two differing columns of full grids are an
    /// error.
    fn solutions(&self, puzzles: usize, are_needed: bool) -> Result<Option<usize>, Cause> {
        let named = |content| {
            self.matching(content, |_| true).find(|&at| at != puzzles && self.is_named_solution(at))
        };
        if let Some(at) = [FullGrids, OpenGrids, DamagedGrids, Nothing].into_iter().find_map(named)
        {
            return Ok(Some(at));
        }
        let mut full = self.matching(FullGrids, |_| true).filter(|&at| at != puzzles);
        let Some(first) = full.next() else { return Ok(named(Words)) };
        let differs =
            |&at: &usize| self.samples[at].relates_to(&self.samples[first], |a, b| a != b);
        match full.find(differs).filter(|_| are_needed) {
            Some(second) => Err(Cause::TwoSolutions(self.title(first), self.title(second))),
            None => Ok(Some(first)),
        }
    }

    /// Chooses the answers' column: the one named like a prediction, whatever it holds, or else the
    /// only column of text besides the puzzles. If there is neither, the column that would be
    /// chosen for the puzzles holds the answers.
    fn answers(&self) -> Result<usize, Cause> {
        let all = 0..self.samples.len();
        let mut possible =
            Vec::from_iter(all.clone().filter(|&at| names::is_prediction(self.name(at))));
        // A prediction may have nested fields, such as its role and its text. Keep those that are
        // most like grids.
        if possible.iter().all(|&at| self.name(at).contains('.')) {
            let best = possible.iter().map(|&at| self.contents[at]).max();
            possible.retain(|&at| Some(self.contents[at]) == best);
        }
        let puzzles = self.puzzles();
        if possible.is_empty() {
            possible.extend(all.filter(|&at| self.may_answer(at, puzzles.as_ref().ok().copied())));
        }
        match possible[..] {
            [] => puzzles,
            [only] => Ok(only),
            [first, second, ..] => Err(Cause::TwoAnswers(self.title(first), self.title(second))),
        }
    }

    /// Whether a column may hold the answers: it holds text, and is neither the puzzles, nor a copy
    /// of them, nor a mask of zeros and ones.
    fn may_answer(&self, at: usize, puzzles: Option<usize>) -> bool {
        let (sample, name) = (&self.samples[at], self.name(at));
        let differs = |grid: &Grid, puzzle: &Grid| {
            grid != puzzle && grid.values().iter().any(|&value| value > 1)
        };
        let has_other_grids = || {
            (0..self.samples.len()).any(|other| other != at && self.contents[other] >= DamagedGrids)
        };
        if names::is_puzzle(name) || names::is_own_text(name) {
            return false;
        }
        match (self.contents[at], puzzles) {
            (Numbers, _) => false,
            (FullGrids, Some(puzzles)) if puzzles == at => !name.is_empty() || !has_other_grids(),
            (OpenGrids, Some(puzzles)) => sample.relates_to(&self.samples[puzzles], differs),
            _ => puzzles != Some(at),
        }
    }
}
