//! Which fields of a Parquet file hold the grids. Those with telling names are tried first, so
//! that the others need not be decoded at all.

use arrow_array::cast::AsArray;
use arrow_array::{ArrayRef, RecordBatch};
use arrow_schema::{DataType, Fields};

use super::grids::Grids;
use super::table::Table;
use crate::grid::Shape;
use crate::read::cells::{Reading, is_open};
use crate::read::columns::{Candidate, choose_columns, role_of_column};
use crate::read::damage::Damage;
use crate::read::error::Cause;
use crate::read::layout::Column;
use crate::read::names;
use crate::read::notation::Notation;
use crate::read::options::ReadOptions;
use crate::read::other::census_of_fields;

/// How many rows show what a field holds; the second number if none of the first has a grid.
const ROWS: [usize; 2] = [32, 1024];

/// A field whose rows are longer on average holds no grids; or, if it is named for them, prompts.
const MOST_ROW_BYTES: u64 = 8 << 10;
const MOST_NAMED_ROW_BYTES: u64 = 1 << 20;

/// A field, or 81 with a cell each.
#[derive(Clone)]
pub(super) struct Source {
    paths: Vec<Vec<String>>,
    /// Among the table's columns, from 1.
    number: usize,
    /// What it holds, if that is never a grid.
    unreadable: Option<String>,
    pub leaves: Vec<usize>,
}

impl Source {
    fn name(&self) -> String {
        self.paths[0].join(".")
    }

    pub fn column(&self) -> Column {
        let fields = self.number - 1..self.number - 1 + self.paths.len();
        Column { title: self.candidate(Vec::new()).title(), fields, path: self.paths[0].clone() }
    }

    fn candidate(&self, sample: Vec<Reading>) -> Candidate {
        Candidate {
            name: self.name(),
            number: self.number,
            is_spread: self.paths.len() > 1,
            sample,
        }
    }

    pub fn grids(&self, rows: &RecordBatch, offset: u8) -> Result<Grids, Cause> {
        let array = |path: &Vec<String>| {
            let child = |parent: ArrayRef, name: &String| {
                parent.as_struct_opt()?.column_by_name(name).cloned()
            };
            path[1..].iter().try_fold(rows.column_by_name(&path[0])?.clone(), child)
        };
        let arrays = self.paths.iter().map(array).collect::<Option<Vec<_>>>();
        Ok(Grids::of(&arrays.ok_or_else(|| Cause::Parquet("a column is missing".into()))?, offset)?)
    }
}

/// The fields of the puzzles and their solutions.
type Chosen = (Source, Option<Source>);

/// Adds the notation to `options`.
pub(super) fn choose(table: &Table, options: &mut ReadOptions) -> Result<Chosen, Cause> {
    let mut has_grids = false;
    let chosen = choose_as_told(table, options, &mut has_grids);
    if !options.seeks_notation() || has_grids && options.grids.other_shape().is_none() {
        return chosen;
    }
    let Some(notation) = census(table, options)? else { return chosen };
    options.notation = Some(notation);
    choose_as_told(table, options, &mut has_grids)
}

/// Looks for other grids in the first rows of every field that may hold any.
fn census(table: &Table, options: &ReadOptions) -> Result<Option<Notation>, Cause> {
    let (schema, mut sources, mut texts) = (table.schema(), Vec::new(), Vec::new());
    let numbered =
        names::numbered_shape(&Vec::from_iter(schema.fields().iter().map(|it| it.name().as_str())));
    collect(table, schema.fields(), &[], None, numbered.map_or(81, Shape::cells), &mut sources);
    let group = (0..table.groups()).find(|&group| table.rows_of(group) > 0).unwrap_or(0);
    let is_short = |it: &&Source| {
        it.unreadable.is_none() && table.row_bytes(group, &it.leaves) <= MOST_NAMED_ROW_BYTES
    };
    for source in sources.iter().filter(is_short) {
        for batch in
            table.read(group, 0..table.rows_of(group).min(ROWS[0]), ROWS[0], &source.leaves)?
        {
            let batch = batch?;
            let grids = source.grids(&batch, options.offset)?;
            texts.extend((0..batch.num_rows()).map(|row| grids.as_text(row).into_owned()));
        }
    }
    Ok(census_of_fields(&Vec::from_iter(texts.iter().map(String::as_str)), &options.grids))
}

/// Notes whether the puzzles' field `has_grids` that can be read.
fn choose_as_told(
    table: &Table,
    options: &ReadOptions,
    has_grids: &mut bool,
) -> Result<Chosen, Cause> {
    let mut sources = Vec::new();
    collect(table, table.schema().fields(), &[], None, options.cells(), &mut sources);
    let is_named = |it: &Source| is_telling(&it.name(), it.number, options);
    let group = (0..table.groups()).find(|&group| table.rows_of(group) > 0).unwrap_or(0);
    for source in sources.iter_mut().filter(|it| it.unreadable.is_none()) {
        let most = if is_named(source) || source.paths.len() > 1 {
            MOST_NAMED_ROW_BYTES
        } else {
            MOST_ROW_BYTES
        };
        let longest = (0..table.groups()).map(|group| table.row_bytes(group, &source.leaves)).max();
        source.unreadable = (longest > Some(most)).then(|| "values of more than 1 MB".to_owned());
    }
    let mut choice = Err(Cause::NoPuzzle("Parquet"));
    for (rows, only_named) in [(ROWS[0], true), (ROWS[0], false), (ROWS[1], false)] {
        let sample = |it: &Source| match it.unreadable.is_none() && (!only_named || is_named(it)) {
            true => sample(table, it, group, rows, options),
            false => Ok(vec![Err(Damage::Text)]),
        };
        let candidates = sources
            .iter()
            .map(|it| Ok(it.candidate(sample(it)?)))
            .collect::<Result<Vec<_>, Cause>>()?;
        if let Some(chosen) = sources.iter().find(|it| {
            it.unreadable.is_some()
                && is_chosen(&it.name(), it.number, options)
                && !it.name().contains('.')
        }) {
            return Err(unreadable(chosen));
        }
        choice = choose_columns(&candidates, options).map_err(|it| {
            if let Cause::NoPuzzle(_) = it { Cause::NoPuzzle("Parquet") } else { it }
        });
        let Ok(found) = &choice else { continue };
        let puzzles = &candidates[found.puzzle];
        *has_grids = puzzles.sample.iter().any(Result::is_ok);
        let is_sure = is_chosen(&puzzles.name, puzzles.number, options)
            || puzzles.sample.iter().any(|it| is_open(it) || !only_named && it.is_ok());
        if is_sure && (!only_named || !options.keep_solutions || found.solution.is_some()) {
            break;
        }
    }
    let choice = choice?;
    let solution = choice
        .solution
        .map(|at| sources[at].clone())
        .filter(|it| it.unreadable.is_none() || options.keep_solutions);
    let puzzle = sources.swap_remove(choice.puzzle);
    let refusal =
        [&puzzle].into_iter().chain(&solution).find(|it| it.unreadable.is_some()).map(unreadable);
    refusal.map_or(Ok((puzzle, solution)), Err)
}

fn unreadable(source: &Source) -> Cause {
    let (title, what) = (source.column().title, source.unreadable.as_deref().unwrap_or_default());
    Cause::Parquet(format!("column {title} holds {what}, which can't be read as grids"))
}

fn is_chosen(name: &str, number: usize, options: &ReadOptions) -> bool {
    let is_it = |wanted: &String| {
        names::is_same(name, wanted)
            || name.split('.').any(|it| names::is_same(it, wanted))
            || wanted.parse() == Ok(number)
    };
    options.column.as_ref().is_some_and(is_it)
}

fn is_telling(name: &str, number: usize, options: &ReadOptions) -> bool {
    is_chosen(name, number, options)
        || names::is_puzzle(name)
        || names::is_solution(name)
        || !names::claimants([name].into_iter()).is_empty()
}

fn sample(
    table: &Table,
    source: &Source,
    group: usize,
    rows: usize,
    options: &ReadOptions,
) -> Result<Vec<Reading>, Cause> {
    let role = role_of_column(&source.name(), options);
    let mut sample = Vec::new();
    for group in group..table.groups() {
        for batch in table.read(
            group,
            0..table.rows_of(group).min(rows - sample.len()),
            ROWS[0],
            &source.leaves,
        )? {
            let batch = batch?;
            let grids = source.grids(&batch, options.offset)?;
            sample.extend((0..batch.num_rows()).map(|row| grids.get(row, role)));
        }
        if sample.len() >= rows {
            break;
        }
    }
    Ok(sample)
}

/// Adds `fields` and those inside their structs. `number` is that of the column that they are in.
fn collect(
    table: &Table,
    fields: &Fields,
    parent: &[String],
    number: Option<usize>,
    cells: usize,
    sources: &mut Vec<Source>,
) {
    let path = |at: usize| [parent, &[fields[at].name().clone()]].concat();
    let spread = names::numbered_alike(
        &fields.iter().map(|it| it.name().as_str()).collect::<Vec<_>>(),
        cells,
    );
    for (at, field) in fields.iter().enumerate() {
        let range = spread.iter().find(|it| it.contains(&at)).cloned().unwrap_or(at..at + 1);
        let number = number.unwrap_or(at + 1);
        if let DataType::Struct(inner) = field.data_type() {
            collect(table, inner, &path(at), Some(number), cells, sources);
        } else if range.start == at {
            let is_readable =
                range.clone().all(|at| Grids::can_read(fields[at].data_type(), range.len() > 1));
            let paths: Vec<_> = range.map(path).collect();
            let leaves = paths.iter().flat_map(|path| table.leaves_under(path)).collect::<Vec<_>>();
            let unreadable = (!is_readable || leaves.is_empty())
                .then(|| format!("values of the type {}", field.data_type()));
            sources.push(Source { paths, number, unreadable, leaves });
        }
    }
}
