//! Decides which fields of a Parquet file hold the grids, and of which size these are. Fields with
//! known names are tried first, so that the others may not need decoding at all.

use arrow_array::cast::AsArray;
use arrow_array::{ArrayRef, RecordBatch};
use arrow_schema::{DataType, Fields};

use super::table::Table;
use super::values::Values;
use crate::grid::{Notation, Shape};
use crate::read::cells::is_open;
use crate::read::columns::{Sample, choose_columns, is_wanted};
use crate::read::decode::Value;
use crate::read::error::Cause;
use crate::read::layout::{Column, Roles};
use crate::read::names;
use crate::read::options::ReadOptions;
use crate::read::vote::vote_on_values;

/// How many rows are sampled to see what a field holds.
const SAMPLE_ROWS: usize = 32;

/// How many rows are sampled if the first [`SAMPLE_ROWS`] have no grid.
const LONG_SAMPLE_ROWS: usize = 1024;

/// A field whose values are longer than this on average is not searched for grids.
const MAX_ROW_BYTES: u64 = 8 << 10;

/// The same limit for a field that is named for grids, and so may hold long prompts, or for a grid
/// with a field for each cell.
const MAX_NAMED_ROW_BYTES: u64 = 1 << 20;

/// A place where a row may have a grid: one field, or a field for each cell.
#[derive(Clone)]
pub struct Source {
    pub column: Column,
    paths: Vec<Vec<String>>,
    pub leaves: Vec<usize>,
    /// Set if it can't hold grids: a description of its contents for the error message, and a value
    /// that represents them when the columns are chosen.
    unreadable: Option<(String, Value<'static>)>,
}

/// What the head of a file shows.
pub struct Choice {
    pub notation: Notation,
    pub roles: Roles,
    /// The fields that may hold grids.
    pub sources: Vec<Source>,
}

impl Source {
    pub fn values(&self, rows: &RecordBatch) -> Result<Values, Cause> {
        let values = |path: &Vec<String>| {
            let child = |parent: ArrayRef, name: &String| {
                parent.as_struct_opt()?.column_by_name(name).cloned()
            };
            let array = rows
                .column_by_name(&path[0])
                .and_then(|top| path[1..].iter().try_fold(top.clone(), child));
            Ok(Values::of(&array.ok_or_else(|| Cause::Parquet("a column is missing".into()))?)?)
        };
        match &self.paths[..] {
            [only] => values(only),
            paths => paths.iter().map(values).collect::<Result<_, Cause>>().map(Values::Spread),
        }
    }

    fn is_known(&self, options: &ReadOptions) -> bool {
        let mut named = [&options.column, &options.solution_column].into_iter().flatten();
        named.any(|wanted| is_wanted(&self.column, wanted)) || names::is_known(&self.column.name)
    }

    /// Decodes its first `rows` rows. Returns them in batches, each with its number of rows.
    fn head(&self, table: &Table, mut rows: usize) -> Result<Vec<(Values, usize)>, Cause> {
        let mut head = Vec::new();
        for group in 0..table.groups() {
            let count = table.rows_of(group).min(rows);
            if count == 0 {
                continue;
            }
            for batch in table.read(group, 0..count, SAMPLE_ROWS, &self.leaves)? {
                let batch = batch?;
                head.push((self.values(&batch)?, batch.num_rows()));
            }
            rows -= count;
        }
        Ok(head)
    }

    fn refusal(&self) -> Option<Cause> {
        let (title, (what, _)) = (self.column.title(), self.unreadable.as_ref()?);
        Some(Cause::Parquet(format!("column {title} holds {what}, which can't be read as grids")))
    }
}

pub fn choose(table: &Table, options: &ReadOptions) -> Result<Choice, Cause> {
    let mut sources = Vec::new();
    collect(table, table.schemas.decoded.fields(), &[], None, &mut sources);
    for source in sources.iter_mut().filter(|source| source.unreadable.is_none()) {
        let most = if source.is_known(options) || source.column.is_spread() {
            MAX_NAMED_ROW_BYTES
        } else {
            MAX_ROW_BYTES
        };
        let is_long =
            (0..table.groups()).any(|group| table.row_bytes(group, &source.leaves) > most);
        source.unreadable = is_long
            .then(|| ("values of more than 1 MB".to_owned(), Value::Text("long text".into())));
    }
    let is_named = |source: &&Source| {
        !source.column.name.contains('.')
            && options.column.as_ref().is_some_and(|wanted| is_wanted(&source.column, wanted))
    };
    if let Some(cause) = sources.iter().filter(is_named).find_map(Source::refusal) {
        return Err(cause);
    }

    // Solutions and answers may be in any field, so all fields are sampled if those are wanted.
    let needs_all = options.stores_solutions() || options.answers;
    let attempts = [(SAMPLE_ROWS, needs_all), (SAMPLE_ROWS, true), (LONG_SAMPLE_ROWS, true)];
    let mut choice = Err(Cause::NoPuzzle("Parquet"));
    for (rows, takes_all) in attempts {
        let is_sure;
        (choice, is_sure) = attempt(table, &sources, rows, takes_all, options)?;
        if is_sure {
            break;
        }
    }
    let (notation, roles) = choice?;
    let is_needed = |source: &&Source| {
        source.column == roles.puzzle
            || options.needs_solutions() && Some(&source.column) == roles.solution.as_ref()
    };
    if let Some(cause) = sources.iter().filter(is_needed).find_map(Source::refusal) {
        return Err(cause);
    }
    sources.retain(|source| source.unreadable.is_none());
    Ok(Choice { notation, roles, sources })
}

/// The choice that a sample suggests, and whether it is certain.
type Attempt = (Result<(Notation, Roles), Cause>, bool);

/// Chooses the columns from the first `rows` rows. Unless it `takes_all`, only fields with known
/// names are decoded.
fn attempt(
    table: &Table,
    sources: &[Source],
    rows: usize,
    takes_all: bool,
    options: &ReadOptions,
) -> Result<Attempt, Cause> {
    let is_decoded =
        |source: &Source| source.unreadable.is_none() && (takes_all || source.is_known(options));
    let heads = sources
        .iter()
        .map(|source| is_decoded(source).then(|| source.head(table, rows)).transpose());
    let heads = heads.collect::<Result<Vec<_>, Cause>>()?;
    let values = Vec::from_iter(sources.iter().zip(&heads).map(|(source, head)| {
        match head {
            Some(head) => head
                .iter()
                .flat_map(|(values, rows)| (0..*rows).map(|row| values.get(row, options.offset)))
                .collect(),
            None => vec![
                source.unreadable.as_ref().map_or(Value::Flag, |(_, stand_in)| stand_in.clone()),
            ],
        }
    }));
    let notation = vote_on_values(options, &values.concat());
    let sample = |(source, values): (&Source, Vec<Value>)| {
        Sample::new(source.column.clone(), values, notation, options)
    };
    let samples = Vec::from_iter(sources.iter().zip(values).map(sample));
    Ok(match choose_columns(&samples, options) {
        Ok(roles) => {
            let is_convincing =
                if takes_all || options.column.is_some() { Result::is_ok } else { is_open };
            let is_sure = samples
                .iter()
                .any(|sample| sample.column == roles.puzzle && sample.has(is_convincing));
            (Ok((notation, roles)), is_sure)
        }
        Err(Cause::NoPuzzle(_)) => (Err(Cause::NoPuzzle("Parquet")), false),
        Err(cause) => (Err(cause), false),
    })
}

/// Adds `fields`, and the fields nested in their structs, to `sources`. For nested fields, `parent`
/// is the path of their struct and `place` is the index of its top-level column.
fn collect(
    table: &Table,
    fields: &Fields,
    parent: &[String],
    place: Option<usize>,
    sources: &mut Vec<Source>,
) {
    let path = |at: usize| [parent, &[fields[at].name().clone()]].concat();
    let names = Vec::from_iter(fields.iter().map(|field| field.name().as_str()));
    let spread = Vec::from_iter(
        Shape::usual().flat_map(|shape| names::numbered_alike(&names, shape.cells())),
    );
    for (at, field) in fields.iter().enumerate() {
        let range = spread.iter().find(|range| range.contains(&at)).cloned().unwrap_or(at..at + 1);
        let place = place.unwrap_or(at);
        if let DataType::Struct(inner) = field.data_type() {
            collect(table, inner, &path(at), Some(place), sources);
        } else if range.start == at {
            let is_readable =
                range.clone().all(|at| Values::can_read(fields[at].data_type(), range.len() > 1));
            let paths = Vec::from_iter(range.map(path));
            let leaves = Vec::from_iter(paths.iter().flat_map(|path| table.leaves_under(path)));
            // A number under a solution's name may be meant as a grid, since the digits of a small
            // one fit a 64-bit integer.
            let is_solution =
                field.data_type().is_numeric() && names::is_one_solution(field.name());
            let stand_in = if field.data_type().is_nested() || is_solution {
                Value::Text("no grid".into())
            } else {
                Value::Flag
            };
            let unreadable = (!is_readable || leaves.is_empty())
                .then(|| (format!("values of the type {}", field.data_type()), stand_in));
            let column = Column {
                name: paths[0].join("."),
                fields: place..place + paths.len(),
                path: paths[0].clone(),
            };
            sources.push(Source { column, paths, leaves, unreadable });
        }
    }
}
