//! Finds the rows in a JSON value: the values that are one record each.

use std::borrow::Cow;

use super::value::Json;
use crate::read::cells::{Reading, is_full, is_open};
use crate::read::columns::{Candidate, choose_columns, role_of_column};
use crate::read::damage::Damage;
use crate::read::error::Cause;
use crate::read::field::Role;
use crate::read::layout::Column;
use crate::read::names;
use crate::read::options::ReadOptions;

pub(super) const MOST_DEPTH: usize = 128;

/// An array with more elements is a list of rows rather than the fields of one.
const MOST_FIELDS: usize = 12;

/// Where the rows of a table have their puzzle and their solution.
pub(super) type Keys = (Column, Option<Column>);

/// One record.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub whole: Json<'a>,
    /// The value in the puzzle's place, and what it reads as.
    pub field: Json<'a>,
    pub puzzle: Reading,
    pub solution: Option<Json<'a>>,
    /// It has nothing of a puzzle, and counts only in a list that has some.
    pub is_filler: bool,
}

pub(super) struct Walker<'o> {
    pub options: &'o ReadOptions,
    pub keys: Option<Keys>,
    /// Whether the first row may set the keys.
    pub learns: bool,
    /// The key of a list of grids that was not read, and where it starts.
    pub unread: Option<(String, usize)>,
}

impl Walker<'_> {
    fn role(&self) -> Role {
        Role::of(self.options, self.options.answers)
    }

    /// The records in `value`. A row is a line, or an element of a list.
    pub fn walk<'a>(
        &mut self,
        value: Json<'a>,
        is_row: bool,
        depth: usize,
    ) -> Result<Vec<Row<'a>>, Cause> {
        if depth > MOST_DEPTH {
            return Err(too_deep());
        } else if value.is_leaf() {
            let row = self.row(value, value, None);
            return Ok(vec![Row {
                is_filler: row.puzzle.is_err_and(|it| !it.is_of_a_grid()),
                ..row
            }]);
        } else if let Some(row) = self.by_keys(value).filter(|_| is_row) {
            return Ok(vec![row]);
        }
        let members = value.members();
        if let Some((_, list)) =
            members.iter().find(|(key, it)| self.is_wanted(key) && is_collection(*it))
        {
            let is_read = |(key, it): &(Cow<str>, Json)| {
                std::ptr::eq(it.0, list.0) || self.may_hold_more(key, *it)
            };
            let (read, others): (Members, Members) = members.iter().cloned().partition(is_read);
            self.note_unread(&others, *list);
            let lists = read.into_iter().map(|it| self.walk_list(it.1.members(), depth));
            return Ok(lists.collect::<Result<Vec<_>, _>>()?.concat());
        } else if let Some(row) = self.as_one_row(value, &members, is_row)? {
            self.note_unread(&members, row.field);
            return Ok(vec![row]);
        }
        let rows = if value.is_array() {
            self.walk_list(members, depth)?
        } else {
            self.walk_members(members, depth)?
        };
        Ok(if is_row { merged(value, rows) } else { rows })
    }

    /// The row at the known keys. A word in the puzzle's place may mean that it is elsewhere.
    fn by_keys<'a>(&self, value: Json<'a>) -> Option<Row<'a>> {
        let (puzzle, solution) = self.keys.as_ref()?;
        if value.is_array()
            && (value.members().len() > MOST_FIELDS || puzzle.path[0].parse::<usize>().is_err())
        {
            return None;
        }
        let is_fixed = self.options.answers || self.options.column.is_some();
        let solution = solution.as_ref().and_then(|it| value.get(&it.path));
        match value.get(&puzzle.path).filter(|it| is_fixed || it.is_leaf()) {
            Some(field) => Some(self.row(value, field, solution)),
            None if is_fixed || solution.is_some() && value.members().len() == 1 => {
                Some(missing(value, false))
            }
            None => None,
        }
    }

    pub fn is_wanted(&self, key: &str) -> bool {
        match &self.options.column {
            Some(wanted) => names::is_same(key, wanted),
            None if self.options.answers => {
                names::is_solution(key) || !names::claimants([key].into_iter()).is_empty()
            }
            None => names::is_puzzle(key),
        }
    }

    /// Whether a value beside the named list of puzzles is read too: `"bonus": [{"puzzle": ...}]`.
    pub fn may_hold_more(&self, key: &str, value: Json) -> bool {
        value.is_list_of_objects()
            && !names::is_solution(key)
            && !self.options.answers
            && self.options.column.is_none()
    }

    /// The record that `value` is, if its own fields hold one puzzle.
    fn as_one_row<'a>(
        &mut self,
        value: Json<'a>,
        members: &Members<'a>,
        is_row: bool,
    ) -> Result<Option<Row<'a>>, Cause> {
        let is_tuple =
            is_row && members.len() <= MOST_FIELDS && members.iter().all(|it| it.1.is_leaf());
        let is_named = members.iter().any(|(key, _)| self.is_wanted(key));
        let grids: Vec<_> = members
            .iter()
            .filter(|it| it.1.is_leaf())
            .filter_map(|it| it.1.grid(Role::of(self.options, false)).ok())
            .collect();
        let is_pair = matches!(grids[..], [a, b] if is_open(&Ok(a)) != is_open(&Ok(b)));
        if if value.is_array() { !is_tuple } else { !is_row && !is_named && !is_pair } {
            return Ok(None);
        }
        // `["#REF!", "5346..."]` has lost its puzzle.
        if let ([(_, first), (_, second)], [grid]) = (&members[..], &grids[..])
            && value.is_array()
            && names::is_stand_in(first.typed())
            && is_full(grid)
            && !self.options.answers
        {
            return Ok(Some(self.row(value, *first, Some(*second))));
        }
        let keys = match choose_keys(&[value], self.options) {
            Ok(keys) => keys,
            Err(cause @ Cause::TwoAnswers(..)) => return Err(cause),
            Err(cause @ Cause::TwoColumns(..)) if is_row && value.is_object() => return Err(cause),
            Err(_) => return Ok(None),
        };
        let solution = keys.1.as_ref().and_then(|it| value.get(&it.path));
        let row = value.get(&keys.0.path).map(|field| self.row(value, field, solution));
        // `{"game": null, "levels": [...]}` is no record.
        let has_lists = members.iter().any(|it| is_collection(it.1) && !names::is_solution(&it.0));
        let row = row.filter(|it| it.puzzle.err().is_none_or(|it| it.is_of_a_grid() || !has_lists));
        // `{"solution": ...}` among puzzles has lost its own.
        if row.is_some()
            && !self.options.answers
            && self.options.column.is_none()
            && names::is_solution(&keys.0.path.join("."))
            && self.keys.is_some()
        {
            return Ok(Some(missing(value, false)));
        } else if self.learns
            && is_row
            && self.keys.is_none()
            && row.is_some_and(|it| is_open(&it.puzzle) || is_named && it.puzzle.is_ok())
        {
            self.keys = Some(keys);
        }
        Ok(row)
    }

    /// If any element holds a puzzle, each is at least one record.
    fn walk_list<'a>(
        &mut self,
        elements: Members<'a>,
        depth: usize,
    ) -> Result<Vec<Row<'a>>, Cause> {
        let mut rows = Vec::new();
        for (_, element) in elements {
            rows.extend(self.walk_row(element, depth + 1)?);
        }
        Ok(if rows.iter().all(|row| row.is_filler) { Vec::new() } else { rows })
    }

    /// At least one record.
    pub fn walk_row<'a>(&mut self, value: Json<'a>, depth: usize) -> Result<Vec<Row<'a>>, Cause> {
        let rows = self.walk(value, true, depth)?;
        Ok(if rows.is_empty() { vec![missing(value, true)] } else { rows })
    }

    fn walk_members<'a>(
        &mut self,
        members: Members<'a>,
        depth: usize,
    ) -> Result<Vec<Row<'a>>, Cause> {
        let mut rows = Vec::new();
        for (key, member) in members {
            let is_other = member.is_leaf() && self.options.column.is_some()
                || names::is_solution(&key) && !self.options.answers;
            let found = if is_other { Vec::new() } else { self.walk(member, false, depth + 1)? };
            rows.extend(found.into_iter().filter(|row| !(row.is_filler && member.is_leaf())));
        }
        Ok(rows)
    }

    fn row<'a>(&self, whole: Json<'a>, field: Json<'a>, solution: Option<Json<'a>>) -> Row<'a> {
        let (field, solution) = if !self.options.answers && field.is_chat() {
            (
                field.prompt(self.role()).unwrap_or(field),
                solution.or_else(|| field.reply(Role::of(self.options, true))),
            )
        } else {
            (field, solution)
        };
        Row { whole, field, puzzle: field.grid(self.role()), solution, is_filler: false }
    }

    /// Notes a list of grids beside the one that is `read`.
    fn note_unread(&mut self, members: &Members, read: Json) {
        let has_grids = |it: Json| {
            it.members()
                .iter()
                .filter(|it| it.1.is_leaf() && it.1.grid(Role::Puzzle).is_ok())
                .nth(1)
                .is_some()
        };
        let others =
            members.iter().filter(|it| !std::ptr::eq(it.1.0, read.0) && self.unread.is_none());
        if let Some((key, list)) =
            others.into_iter().find(|it| is_collection(it.1) && has_grids(it.1))
        {
            self.unread = Some((key.to_string(), list.0.as_ptr().addr()));
        }
    }
}

type Members<'a> = Vec<(Cow<'a, str>, Json<'a>)>;

/// Whether `value` has several puzzles if it is read as a document: `{"easy": ..., "hard": ...}`.
pub(super) fn has_several_puzzles(value: Json) -> bool {
    let options = &ReadOptions::default();
    let rows = Walker { options, keys: None, learns: true, unread: None }.walk(value, false, 0);
    rows.is_ok_and(|rows| rows.iter().filter(|row| is_open(&row.puzzle)).count() > 1)
}

pub(super) fn too_deep() -> Cause {
    Cause::Json(format!("it is nested more than {MOST_DEPTH} levels deep"))
}

pub(super) fn unread_warning(key: &str) -> String {
    format!("the grids under {:?} are not read", format!("{key:.40}"))
}

fn missing(whole: Json, is_filler: bool) -> Row {
    Row {
        whole,
        field: Json(&whole.0[..0]),
        puzzle: Err(Damage::Missing),
        solution: None,
        is_filler,
    }
}

/// An array that is no grid, or an object that pandas would write for a column: `{"0": ...}`.
fn is_collection(value: Json) -> bool {
    let is_map = || {
        let members = value.members();
        let grids = members
            .iter()
            .filter(|it| it.1.is_object() || is_open(&it.1.grid(Role::Puzzle)))
            .count();
        members.iter().all(|it| it.0.parse::<u64>().is_ok())
            || grids > 1 && !members.iter().any(|it| names::is_puzzle(&it.0))
    };
    if value.is_object() { is_map() } else { !value.is_leaf() }
}

/// One record, if a row has one puzzle among its full grids and words.
fn merged<'a>(whole: Json<'a>, rows: Vec<Row<'a>>) -> Vec<Row<'a>> {
    let found = || rows.iter().filter(|row| !row.is_filler);
    let mut others = found().filter(|row| row.puzzle.is_err() || is_open(&row.puzzle));
    let is_in_words = |row: &Row| row.field.0.contains(char::is_alphabetic);
    match others.next().filter(|first| first.puzzle.is_ok()) {
        Some(first) if others.all(|it| it.puzzle == first.puzzle && is_in_words(it)) => {
            let texts = rows.iter().flat_map(|row| {
                if row.whole.is_leaf() { vec![row.whole] } else { row.whole.elements() }
            });
            let solution =
                texts.rev().find(|it| it.grid(Role::Answer).is_ok_and(|it| is_full(&it)));
            vec![Row { whole, solution: first.solution.or(solution), ..*first }]
        }
        _ => rows,
    }
}

/// The keys of the puzzles and the solutions in these rows.
pub(super) fn choose_keys(rows: &[Json], options: &ReadOptions) -> Result<Keys, Cause> {
    let (mut paths, mut candidates): (Vec<Vec<String>>, Vec<Candidate>) = Default::default();
    for (index, &row) in rows.iter().enumerate() {
        visit_fields(row, &mut Vec::new(), options, &mut |path, value| {
            let at = paths.iter().position(|known| known == path).unwrap_or_else(|| {
                let name = if row.is_array() { String::new() } else { path.join(".") };
                let sample = vec![Err(Damage::Missing); rows.len()];
                candidates.push(Candidate {
                    name,
                    number: paths.len() + 1,
                    is_spread: false,
                    sample,
                });
                paths.push(path.to_vec());
                paths.len() - 1
            });
            let grid = value.grid(role_of_column(&candidates[at].name, options));
            candidates[at].sample[index] = match value.0.as_bytes()[0] {
                b't' | b'f' => Json("0").grid(Role::Puzzle),
                // A short list is no number.
                b'[' => grid.map_err(|it| {
                    if it.is_of_a_grid() || it == Damage::Missing { it } else { Damage::Text }
                }),
                _ => grid,
            };
            paths.len() < 1000
        });
    }
    let choice = choose_columns(&candidates, options)?;
    let column =
        |at: usize| Column { title: candidates[at].title(), fields: 0..0, path: paths[at].clone() };
    Ok((column(choice.puzzle), choice.solution.map(column)))
}

/// Shows `visit` the leaves of a row and of the objects in it, until it returns false. A list of
/// messages is one field if it could be an answer.
fn visit_fields<'a>(
    value: Json<'a>,
    path: &mut Vec<String>,
    options: &ReadOptions,
    visit: &mut dyn FnMut(&[String], Json<'a>) -> bool,
) -> bool {
    value.members().into_iter().all(|(key, member)| {
        path.push(key.into_owned());
        let goes_on = match member.is_object() {
            true => {
                path.len() > 8
                    || is_collection(member)
                    || visit_fields(member, path, options, visit)
            }
            false => !(member.is_leaf() || options.answers) || visit(path, member),
        };
        path.pop();
        goes_on
    })
}
