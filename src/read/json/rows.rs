//! Finds the rows in a JSON value: the values that are one record each.

use std::borrow::Cow;

use super::beside::SiblingFields;
use super::keys::{choose_keys, fields_of, is_collection, transposed};
use super::value::{Json, Members, leaves};
use crate::grid::Notation;
use crate::read::batch::{Found, Spans};
use crate::read::cells::{Reading, bare_grid, is_full, is_meant, is_open};
use crate::read::columns::{SAMPLE_ROWS, late_solution};
use crate::read::damage::Damage;
use crate::read::decode::{Role, Value, decode, prompt_in, reply_in, reply_of, stored_solution};
use crate::read::error::Cause;
use crate::read::layout::{Column, Roles};
use crate::read::lines::{range_in, shown};
use crate::read::names;
use crate::read::options::ReadOptions;

/// The deepest nesting of arrays and objects that is read.
pub const MAX_DEPTH: usize = 128;

/// An array with more elements is a list of rows rather than the fields of one.
pub const MAX_FIELDS: usize = 12;

/// One record.
pub struct Row<'a> {
    /// Its text, which its spans point into.
    pub whole: Cow<'a, str>,
    /// The record itself. The caller sets its line number.
    pub found: Found,
    /// The part of the searched text whose position gives the record its line number.
    pub place: &'a str,
    /// Whether it has no trace of a puzzle. Such a row is a record only in a list where other rows
    /// have puzzles.
    pub is_filler: bool,
}

/// Searches JSON values for records.
pub struct Walker<'o> {
    pub notation: Notation,
    pub options: &'o ReadOptions,
    /// The keys that hold the puzzles and the solutions, once they are known.
    pub roles: Option<Roles>,
    /// Whether the first row with a puzzle may set `roles`.
    pub learns_roles: bool,
    /// The warning about a list of grids that was not read.
    pub warning: Option<String>,
}

/// Some rows, and the lists that their grids were taken from.
type Listed<'a> = (Vec<Row<'a>>, Vec<Json<'a>>);

type Rows<'a> = Result<Vec<Row<'a>>, Cause>;

impl Walker<'_> {
    /// Returns the records in `value`. `is_row` says that it is a line of JSON Lines or an element
    /// of a list.
    pub fn walk<'a>(&mut self, value: Json<'a>, is_row: bool, depth: usize) -> Rows<'a> {
        if depth > MAX_DEPTH {
            return Err(too_deep());
        } else if value.is_leaf(self.notation) {
            let row = self.row(value, value, None);
            return Ok(vec![Row { is_filler: !is_meant(&row.found.puzzle), ..row }]);
        } else if let Some(roles) = self.roles.as_ref().filter(|_| is_row)
            && let Some(row) = self.by_keys(value, roles)?
        {
            return Ok(vec![row]);
        }
        let members = value.members();
        members.iter().try_for_each(|(key, _)| self.ensure_no_grid(key))?;
        if value.is_object()
            && let Some(rows) = self.in_lists(&members, depth)?
        {
            return Ok(rows);
        } else if let Some(row) = self.as_one_row(value, &members, is_row)? {
            let others = members.iter().filter(|(_, member)| !std::ptr::eq(member.0, row.place));
            others.for_each(|(key, member)| self.warn_of(key, *member));
            return Ok(vec![row]);
        } else if let Some(row) = self.as_one_puzzle(value).filter(|_| is_row) {
            return Ok(vec![row]);
        }
        if value.is_array() {
            self.walk_list(value, depth)
        } else {
            self.walk_members(members, depth)
        }
    }

    /// Returns the records in a line or an element of a list. If it has none, it gives one record
    /// whose puzzle is missing, so that later records keep their numbers.
    pub fn walk_row<'a>(&mut self, value: Json<'a>, depth: usize) -> Rows<'a> {
        let rows = self.walk(value, true, depth)?;
        Ok(if rows.is_empty() {
            vec![Row { is_filler: true, ..self.missing(value) }]
        } else {
            rows
        })
    }

    /// Returns at least one record for each element of `list`, or none at all if no element holds a
    /// puzzle.
    fn walk_list<'a>(&mut self, list: Json<'a>, depth: usize) -> Rows<'a> {
        let mut rows = Vec::new();
        for element in list.elements() {
            rows.extend(self.walk_row(element, depth + 1)?);
        }
        Ok(if rows.iter().all(|row| row.is_filler) { Vec::new() } else { rows })
    }

    fn walk_members<'a>(&mut self, members: Members<'a>, depth: usize) -> Rows<'a> {
        let (mut rows, mut others) = (Vec::new(), Vec::new());
        for (key, member) in members {
            let (is_leaf, before) = (member.is_leaf(self.notation), rows.len());
            if names::is_solution(&key) && !self.options.answers {
                self.pass_over(&key, member)?;
            } else if !is_leaf || self.options.column.is_none() {
                let found = self.walk(member, false, depth + 1)?;
                rows.extend(found.into_iter().filter(|row| !(row.is_filler && is_leaf)));
            }
            if rows.len() == before {
                others.push((key, member));
            }
        }
        self.with_others(rows, &others)
    }

    /// If columns are kept, copies the members that had no records, `others`, into each of the
    /// object's `rows`.
    fn with_others<'a>(&self, mut rows: Vec<Row<'a>>, others: &Members) -> Rows<'a> {
        if self.options.keep_columns && !rows.is_empty() {
            let mut beside = SiblingFields::default();
            others.iter().try_for_each(|(key, member)| beside.add(key, *member))?;
            rows.iter_mut().for_each(|row| beside.prepend_to(&mut row.whole, &mut row.found.spans));
        }
        Ok(rows)
    }

    /// Reads `value` as one record, by the keys in `roles`. Returns `None` if those don't fit it,
    /// so that the caller searches it instead.
    fn by_keys<'a>(&self, value: Json<'a>, roles: &Roles) -> Result<Option<Row<'a>>, Cause> {
        if value.is_array()
            && (value.elements().len() > MAX_FIELDS || !roles.puzzle.name.is_empty())
        {
            return Ok(None);
        }
        let is_named = self.options.column.is_some();
        let mut field = value.get(&roles.puzzle.path);
        if self.options.answers && !is_named {
            field = self.late_answer(value, field, roles)?.or(field);
        } else if !is_named && !field.is_some_and(|field| field.is_leaf(self.notation)) {
            return Ok(None);
        }
        Ok(Some(field.map_or_else(
            || self.missing(value),
            |field| self.row(value, field, self.solution_in(value, roles)),
        )))
    }

    /// Returns the row's stored solution and its field. It is under the chosen key, or else under a
    /// key that the head did not rule out.
    fn solution_in<'a>(&self, row: Json<'a>, roles: &Roles) -> Option<(Json<'a>, Reading)> {
        if !self.options.stores_solutions() || self.options.answers {
            return None;
        }
        let chosen = roles.solution.as_ref().and_then(|column| row.get(&column.path));
        let late = |(path, field): (Vec<String>, Json<'a>)| {
            let is_open = self.options.solution_column.is_none()
                && !roles.covers(|column| column.path == path);
            let value = (is_open && field.is_leaf(self.notation)).then(|| field.value())?;
            Some((field, late_solution(&path.join("."), &value, self.notation)?))
        };
        (chosen.and_then(|field| Some((field, stored_solution(&field.value(), self.notation)?))))
            .or_else(|| fields_of(row, self.notation).into_iter().find_map(late))
    }

    /// Returns an answer under a key that the head did not settle. Fails if the `chosen` field may
    /// be the answer too.
    fn late_answer<'a>(
        &self,
        row: Json<'a>,
        chosen: Option<Json>,
        roles: &Roles,
    ) -> Result<Option<Json<'a>>, Cause> {
        let own_name = &roles.puzzle.name;
        let is_rival = |(path, field): &(Vec<String>, Json)| {
            let has_grid = || is_full(&decode(&field.value(), self.notation, Role::Answer));
            !roles.covers(|column| column.path == *path)
                && (names::is_prediction(&path.join("."))
                    || !names::is_prediction(own_name) && has_grid())
        };
        let Some((path, rival)) = fields_of(row, self.notation).into_iter().find(is_rival) else {
            return Ok(None);
        };
        // If only the new key is named as a prediction, the earlier rows may have had their true
        // solutions scored as answers.
        let may_be_truth = !names::is_prediction(own_name) && names::is_prediction(&path.join("."));
        if !names::is_puzzle(own_name)
            && (may_be_truth || chosen.is_some_and(|field| field.0 != "null"))
        {
            let rival = Column { name: path.join("."), ..Column::default() };
            return Err(Cause::TwoAnswers(roles.puzzle.title(), rival.title()));
        }
        Ok(Some(rival))
    }

    /// Whether `key` names the grids to be read: the puzzles or, in a file of answers, the answers.
    pub fn is_wanted(&self, key: &str) -> bool {
        match &self.options.column {
            Some(wanted) => names::is_same(key, wanted),
            None if self.options.answers => names::is_solution(key) || names::is_prediction(key),
            None => names::is_puzzle(key),
        }
    }

    /// Whether a value beside the named list of puzzles is read too: `"bonus": [{"puzzle": ...}]`.
    pub fn may_hold_more(&self, key: &str, value: Json) -> bool {
        let is_search_restricted = self.options.answers || self.options.column.is_some();
        value.is_list_of_objects() && !names::is_solution(key) && !is_search_restricted
    }

    /// Returns the records of an object that has a list of puzzles. The list is known by its key,
    /// or by a list of solutions beside it. Returns `None` if there is no such list.
    fn in_lists<'a>(
        &mut self,
        members: &Members<'a>,
        depth: usize,
    ) -> Result<Option<Vec<Row<'a>>>, Cause> {
        let mut lists = members.iter().filter(|(_, member)| is_collection(*member, self.notation));
        let is_named = members.iter().any(|(key, _)| self.is_wanted(key));
        let Some(&(_, list)) = lists.find(|(key, _)| !is_named || self.is_wanted(key)) else {
            return Ok(None);
        };
        let (mut rows, read) = match self.by_columns(members, list, is_named)? {
            Some(table) => table,
            None if is_named => (self.walk_list(list, depth)?, vec![list]),
            None => return Ok(None),
        };
        let is_read = |member: &Json| read.iter().any(|list| std::ptr::eq(list.0, member.0));
        let mut others = Vec::new();
        for (key, member) in members.iter().filter(|(_, member)| !is_read(member)) {
            let before = rows.len();
            if self.may_hold_more(key, *member) {
                rows.extend(self.walk_list(*member, depth)?);
            } else {
                self.pass_over(key, *member)?;
            }
            if rows.len() == before {
                others.push((key.clone(), *member));
            }
        }
        self.with_others(rows, &others).map(Some)
    }

    /// Reads an object as a table that is stored by columns, as pandas' `to_json()` writes it.
    /// `list` is one of the columns. Returns the rows and the columns that were used, or `None` if
    /// it is not such a table.
    fn by_columns<'a>(
        &self,
        members: &Members<'a>,
        list: Json<'a>,
        is_named: bool,
    ) -> Result<Option<Listed<'a>>, Cause> {
        let own = list.members();
        let column = |(name, member): &'_ (Cow<str>, Json<'a>)| {
            let (keys, values): (Vec<_>, Vec<_>) = member.members().into_iter().unzip();
            let is_alike = member.is_array() == list.is_array()
                && keys.iter().eq(own.iter().map(|(key, _)| key));
            (is_alike && !self.may_hold_more(name, *member)).then_some(values)
        };
        let columns =
            Vec::from_iter(members.iter().filter_map(|member| Some((&*member.0, column(member)?))));
        if columns.len() < 2
            || own.is_empty()
            || !own.iter().all(|(_, value)| value.is_leaf(self.notation))
        {
            return Ok(None);
        }
        let objects = transposed(&columns);
        let sample = Vec::from_iter(objects.iter().take(SAMPLE_ROWS).map(|object| Json(object)));
        let roles = match choose_keys(&sample, self.notation, self.options) {
            Ok(roles) if is_named || roles.solution.is_some() => roles,
            Ok(_) | Err(Cause::NoPuzzle(_) | Cause::TwoColumns(..)) => return Ok(None),
            Err(cause) => return Err(cause),
        };
        let mut rows = Vec::new();
        for (object, (_, place)) in objects.iter().zip(&own) {
            let row =
                self.by_keys(Json(object), &roles)?.unwrap_or_else(|| self.missing(Json(object)));
            rows.push(Row {
                whole: object.clone().into(),
                found: row.found,
                place: place.0,
                is_filler: false,
            });
        }
        let is_read = |key: &str| {
            [&roles.puzzle].into_iter().chain(&roles.solution).any(|column| column.path[0] == key)
        };
        let is_kept =
            |key: &str| self.options.keep_columns && columns.iter().any(|(name, _)| *name == key);
        let read = members
            .iter()
            .filter(|(key, _)| is_read(key) || is_kept(key) || self.options.answers)
            .map(|(_, member)| *member);
        Ok(Some((rows, read.collect())))
    }

    /// Reads `value` as one record, if its own fields hold one puzzle.
    fn as_one_row<'a>(
        &mut self,
        value: Json<'a>,
        members: &Members<'a>,
        is_row: bool,
    ) -> Result<Option<Row<'a>>, Cause> {
        let (notation, options) = (self.notation, self.options);
        let own_leaves =
            members.iter().map(|(_, member)| *member).filter(|member| member.is_leaf(notation));
        let grids = own_leaves
            .clone()
            .map(|leaf| decode(&leaf.value(), notation, Role::Puzzle))
            .filter(Result::is_ok);
        let is_named = members.iter().any(|(key, _)| self.is_wanted(key));
        let may_be_row = match value.is_array() {
            true => is_row && members.len() <= MAX_FIELDS && own_leaves.count() == members.len(),
            false => is_row || is_named || is_puzzle_and_solution(&Vec::from_iter(grids.clone())),
        };
        if !may_be_row {
            return Ok(None);
        }
        // A pair such as `["#REF!", "5346..."]` is a solution whose puzzle was lost.
        if let [(_, first), (_, second)] = members[..]
            && value.is_array()
            && names::is_stand_in(first.typed())
            && !options.answers
            && let Some(solution) = grids.clone().next_back().filter(is_full)
        {
            return Ok(Some(self.row(value, first, Some((second, solution)))));
        }
        let roles = match choose_keys(&[value], notation, options) {
            Ok(roles) => roles,
            Err(cause @ (Cause::TwoAnswers(..) | Cause::TwoSolutions(..)))
                if value.is_object() || options.answers =>
            {
                return Err(cause);
            }
            Err(cause @ Cause::TwoColumns(..)) if is_row && value.is_object() => return Err(cause),
            Err(cause @ Cause::NoSuchColumn("solution", ..)) => return Err(cause),
            Err(_) => return Ok(None),
        };
        let Some(field) = value.get(&roles.puzzle.path) else { return Ok(None) };
        let row = self.row(value, field, self.solution_in(value, &roles));
        // An object such as `{"game": null, "levels": [...]}` is not a record: its list may hold
        // them.
        let has_lists = || {
            members
                .iter()
                .any(|(key, member)| is_collection(*member, notation) && !names::is_solution(key))
        };
        if !is_meant(&row.found.puzzle) && has_lists() {
            return Ok(None);
        }
        // Among rows with puzzles, `{"solution": ...}` is a record whose puzzle is missing.
        let is_solution = |known: &Roles| {
            names::is_solution(&roles.puzzle.name)
                || known.solution.as_ref().is_some_and(|column| {
                    column.path == roles.puzzle.path && !is_open(&row.found.puzzle)
                })
        };
        if self.roles.as_ref().is_some_and(is_solution)
            && !options.answers
            && options.column.is_none()
        {
            return Ok(Some(self.missing(value)));
        }
        let shows_roles = is_open(&row.found.puzzle) || is_named && row.found.puzzle.is_ok();
        if self.learns_roles && is_row && shows_roles {
            self.roles.get_or_insert(roles);
        }
        Ok(Some(row))
    }

    /// Reads `value` as one record, if it has exactly one puzzle at any depth. Prose may repeat
    /// that puzzle, and the last full grid is its solution.
    fn as_one_puzzle<'a>(&self, value: Json<'a>) -> Option<Row<'a>> {
        let read = |leaf: Json<'a>, role| (leaf, decode(&leaf.value(), self.notation, role));
        let leaves = leaves(value.0, self.notation);
        let grids = leaves.iter().map(|&leaf| read(leaf, Role::Puzzle));
        let mut puzzles = grids.filter(|(_, grid)| is_meant(grid) && !is_full(grid));
        let (first, puzzle) = puzzles.next().filter(|(_, grid)| grid.is_ok())?;
        let is_restated =
            |(leaf, grid): (Json, Reading)| grid == puzzle && leaf.0.contains(char::is_alphabetic);
        let is_search_restricted = self.options.answers || self.options.column.is_some();
        (!is_search_restricted && puzzles.all(is_restated)).then(|| {
            let mut answers = leaves
                .iter()
                .rev()
                .filter(|leaf| leaf.messages().is_none())
                .map(|&leaf| read(leaf, Role::Answer));
            self.row(value, first, answers.find(|(_, grid)| is_full(grid)))
        })
    }

    /// Makes the record `whole`, whose puzzle is in `field`.
    fn row<'a>(
        &self,
        whole: Json<'a>,
        mut field: Json<'a>,
        mut solution: Option<(Json<'a>, Reading)>,
    ) -> Row<'a> {
        let (value, place) = (field.value(), field.0);
        let puzzle = decode(&value, self.notation, Role::of(self.options.answers));
        // In a chat, the user's text is the puzzle's field, and the model's has the solution.
        if let (Value::Chat(messages), false) = (&value, self.options.answers) {
            let texts = field.messages().unwrap_or_default();
            let reply = || {
                Some(texts[reply_in(messages, self.notation)?].1)
                    .zip(reply_of(&value, self.notation))
            };
            solution = solution.or_else(|| self.options.stores_solutions().then(reply)?);
            field = prompt_in(messages, self.notation).map_or(field, |index| texts[index].1);
        }
        let (stored, solution) = solution.unzip();
        let span = |part: Json| range_in(whole.0, part.typed());
        let spans = Spans {
            text: 0..whole.0.len(),
            puzzle: span(field),
            solution: stored.map_or(0..0, span),
            ..Spans::default()
        };
        Row {
            whole: whole.0.into(),
            found: Found { line: 0, puzzle, solution, spans },
            place,
            is_filler: false,
        }
    }

    fn missing<'a>(&self, whole: Json<'a>) -> Row<'a> {
        let found = Found::broken(0, 0..whole.0.len(), Damage::Missing);
        Row { whole: whole.0.into(), found, place: whole.0, is_filler: false }
    }

    /// Fails if `key` is a grid. Keys are not read as records, so a map from puzzles to solutions
    /// would lose its puzzles.
    pub fn ensure_no_grid(&self, key: &str) -> Result<(), Cause> {
        bare_grid(key.as_bytes(), self.notation).map_or(Ok(()), |_| Err(Cause::GridAsKey))
    }

    /// Skips a member beside a list of puzzles, with a warning if it is a list of grids. Fails if
    /// it holds their solutions and those are needed.
    pub fn pass_over(&mut self, key: &str, member: Json) -> Result<(), Cause> {
        if self.options.needs_solutions() && names::is_solution(key) && self.has_grids(member, 1) {
            return Err(Cause::UnpairedSolutions(shown(key)));
        }
        self.warn_of(key, member);
        Ok(())
    }

    fn warn_of(&mut self, key: &str, member: Json) {
        if self.warning.is_none() && self.has_grids(member, 2) {
            self.warning = Some(unread_warning(key));
        }
    }

    /// Whether `member` is a list with at least `count` grids.
    fn has_grids(&self, member: Json, count: usize) -> bool {
        let is_grid = |leaf: &Json| {
            leaf.is_leaf(self.notation)
                && decode(&leaf.value(), self.notation, Role::Puzzle).is_ok()
        };
        is_collection(member, self.notation)
            && member.elements().into_iter().filter(is_grid).nth(count - 1).is_some()
    }
}

/// Whether `grids` are one grid with blanks and one without, in either order.
fn is_puzzle_and_solution(grids: &[Reading]) -> bool {
    matches!(grids, [first, second] if is_open(first) != is_open(second))
}

pub fn too_deep() -> Cause {
    Cause::Json(format!("it is nested more than {MAX_DEPTH} levels deep"))
}

pub fn unread_warning(key: &str) -> String {
    format!("the grids under {:?} are not read", shown(key))
}
