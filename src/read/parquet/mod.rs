//! Reads Parquet. Only the columns that are needed are decoded. Where the pages allow it, the
//! workers decode them in parallel.

mod choice;
mod intervals;
mod pages;
mod table;
mod values;

use std::fs::File;
use std::sync::Arc;

use arrow_array::RecordBatch;

use super::batch::{Batch, Found};
use super::columns::late_solution;
use super::decode::{Role, Value, decode, reply_of, stored_solution};
use super::error::{Cause, Refusal};
use super::fast::Alphabet;
use super::layout::Origin;
use super::lines::text_of;
use super::piece::{Cut, Cutter, Parse, already_parsed};
use super::schema::RangeIndex;
use crate::grid::Shape;
use choice::{Choice, Source};
use table::{Rows, Table};

/// Roughly the most memory that the decoded columns of one piece may take.
const MAX_PIECE_BYTES: u64 = 8 << 20;

/// A row group with a longer page than this is decoded in order. Otherwise many pieces would each
/// decode the same page.
const MAX_PAGE_ROWS: usize = 1 << 15;

pub(super) struct Parquet {
    plan: Arc<Plan>,
    next_group: usize,
    group: Option<Group>,
    /// How many rows have been cut into pieces.
    done: u64,
    warning: Option<String>,
}

/// Which fields are read from each row.
struct Plan {
    table: Table,
    index: Option<RangeIndex>,
    /// `None` in a table without rows.
    puzzle: Option<Source>,
    solution: Option<Source>,
    /// The fields that the head did not rule out, in which a later row may have its solution.
    late: Vec<Source>,
    /// The indices of the leaf columns to decode.
    leaves: Vec<usize>,
}

/// A row group, and how much of it has been cut into pieces.
struct Group {
    index: usize,
    rows: usize,
    done: usize,
    most_rows: usize,
    decoding: Decoding,
}

/// How the rows of a group are decoded.
enum Decoding {
    /// Each worker decodes its own rows. The numbers are the rows at which the pages of the
    /// puzzles' column end.
    ByPages(Vec<usize>),
    /// One reader decodes the group from front to back. The batch holds rows that it has decoded
    /// but that are not yet in a piece.
    InOrder(Rows, Option<RecordBatch>),
}

impl Parquet {
    /// Chooses the columns to read, and sets the notation and the layout of `origin`.
    pub fn open(file: File, origin: &mut Origin) -> Result<Parquet, Refusal> {
        let Origin { notation, layout, options, .. } = origin;
        let table = Table::open(file, options.keep_columns)?;
        let is_summary = table.is_summary();
        if options.keep_columns && !is_summary {
            intervals::ensure_no_months(&table)?;
        }
        let warning = is_summary
            .then(|| "skipped this file, which only sums up other Parquet files".to_owned());
        let mut schemas = table.schemas.clone();
        let index = options.keep_columns.then(|| schemas.add_index(table.rows())).flatten();
        layout.names = schemas.stated.fields().iter().map(|field| field.name().clone()).collect();
        layout.schemas = Some(schemas);
        *notation = options.grids.notation(options.grids.shape.unwrap_or(Shape::CLASSIC));
        let mut plan = Plan {
            table,
            index,
            puzzle: None,
            solution: None,
            late: Vec::new(),
            leaves: Vec::new(),
        };
        if plan.table.rows() > 0 && !is_summary {
            let Choice { notation: found, roles, sources } = choice::choose(&plan.table, options)?;
            // Solutions are decoded only if the command needs them. To be copied to the output they
            // need not be, since they are among the kept columns.
            let may_be_late = options.needs_solutions() && options.solution_column.is_none();
            for source in sources {
                if source.column == roles.puzzle {
                    plan.puzzle = Some(source);
                } else if options.needs_solutions()
                    && Some(&source.column) == roles.solution.as_ref()
                {
                    plan.solution = Some(source);
                } else if may_be_late && !roles.covers(|column| *column == source.column) {
                    plan.late.push(source);
                }
            }
            (*notation, layout.roles) = (found, Some(roles));
        }
        let needed = plan
            .puzzle
            .iter()
            .chain(&plan.solution)
            .chain(&plan.late)
            .flat_map(|source| source.leaves.clone());
        plan.leaves =
            if options.keep_columns { plan.table.all_leaves().collect() } else { needed.collect() };
        Ok(Parquet { plan: Arc::new(plan), next_group: 0, group: None, done: 0, warning })
    }

    fn cut_rows(&mut self, most: usize) -> Result<Option<Cut>, Cause> {
        while self.group.as_ref().is_none_or(|group| group.done == group.rows) {
            if self.next_group == self.plan.table.groups() || self.plan.puzzle.is_none() {
                return Ok(None);
            }
            self.group = Some(Group::open(&self.plan, self.next_group)?);
            self.next_group += 1;
        }
        let (group, plan, first) = (
            self.group.as_mut().expect("one has rows left"),
            Arc::clone(&self.plan),
            self.done + 1,
        );
        let (index, start, most) = (group.index, group.done, most.min(group.most_rows));
        let (count, parse): (usize, Parse) = match &mut group.decoding {
            Decoding::ByPages(ends) => {
                let near =
                    ends.iter().rfind(|&&end| end > start + most / 2 && end <= start + 2 * most);
                let count = near.map_or(most, |end| end - start).min(group.rows - start);
                let decode = move |plan: &Plan| {
                    plan.table
                        .read(index, start..start + count, count, &plan.leaves)?
                        .next()
                        .transpose()?
                        .filter(|rows| rows.num_rows() == count)
                        .ok_or_else(too_few_rows)
                };
                (count, Box::new(move |batch| Ok(plan.add(decode(&plan)?, first, batch)?)))
            }
            Decoding::InOrder(reader, rest) => {
                let rows = rest
                    .take()
                    .map_or_else(|| reader.next().transpose(), |rows| Ok(Some(rows)))?
                    .ok_or_else(too_few_rows)?;
                let count = rows.num_rows().min(most).min(group.rows - start);
                *rest = Some(rows.slice(count, rows.num_rows() - count))
                    .filter(|rows| rows.num_rows() > 0);
                (count, Box::new(move |batch| Ok(plan.add(rows.slice(0, count), first, batch)?)))
            }
        };
        group.done += count;
        self.done += count as u64;
        Ok(Some((count, parse)))
    }
}

impl Cutter for Parquet {
    fn cut(&mut self, most: usize) -> Result<Option<Cut>, Refusal> {
        if let Some(warning) = self.warning.take() {
            return already_parsed(Vec::new(), Some((1, warning)), Ok(()));
        }
        Ok(self.cut_rows(most)?)
    }

    fn position(&self) -> u64 {
        (self.plan.table.size() as f64 * (self.done as f64 / self.plan.table.rows().max(1) as f64))
            as u64
    }
}

impl Group {
    fn open(plan: &Plan, index: usize) -> Result<Group, Cause> {
        let (table, rows) = (&plan.table, plan.table.rows_of(index));
        let row_bytes = table.row_bytes(index, &plan.leaves);
        if row_bytes > 8 * MAX_PIECE_BYTES {
            return Err(Cause::Parquet("a row takes more than the limit of 64 MB".into()));
        }
        let most_rows = (MAX_PIECE_BYTES / row_bytes.max(1)).max(1) as usize;
        let first_leaf = plan.puzzle.as_ref().map_or(0, |source| source.leaves[0]);
        let ends = if table.can_skip(index, &plan.leaves) {
            table.page_ends(index, first_leaf)?
        } else {
            Vec::new()
        };
        let longest =
            ends.iter().scan(0, |start, &end| Some(end - std::mem::replace(start, end))).max();
        let decoding = match longest {
            Some(..=MAX_PAGE_ROWS) => Decoding::ByPages(ends),
            _ => Decoding::InOrder(
                table.read(index, 0..rows, most_rows.min(8192), &plan.leaves)?,
                None,
            ),
        };
        Ok(Group { index, rows, done: 0, most_rows, decoding })
    }
}

impl Plan {
    /// Adds `rows` to `batch` as records, with line numbers that count from `line`.
    fn add(&self, rows: RecordBatch, line: u64, batch: &mut Batch) -> Result<(), Cause> {
        let origin = Arc::clone(&batch.origin);
        let (notation, options) = (origin.notation, &origin.options);
        let puzzles = self.puzzle.as_ref().expect("it has rows").values(&rows)?;
        let solutions = self.solution.as_ref().map(|source| source.values(&rows)).transpose()?;
        let late = self.late.iter().map(|source| Ok((&source.column.name, source.values(&rows)?)));
        let late = late.collect::<Result<Vec<_>, Cause>>()?;
        let alphabet = Alphabet::new(notation, b'.');
        for (row, line) in (0..rows.num_rows()).zip(line..) {
            // The fast path: most rows have a character for each cell, and either a full solution
            // or no column for one.
            let bare = puzzles
                .bytes(row)
                .filter(|text| text.len() == notation.length() && !options.no_fast_path);
            let full = solutions.as_ref().and_then(|values| values.bytes(row));
            let full = full.filter(|text| text.len() == notation.cells() && alphabet.is_full(text));
            let is_regular = full.is_some() || solutions.is_none() && late.is_empty();
            if let Some(text) =
                bare.filter(|text| is_regular && alphabet.push_any_size(text, batch.puzzles_mut()))
            {
                let spans = if options.keep_text {
                    batch.keep_field(&text_of(text))
                } else {
                    Default::default()
                };
                batch.push_place(line, spans);
                if let Some(text) = full {
                    batch.store_with(|grids| alphabet.push_clues(text, grids));
                }
                continue;
            }
            let value = puzzles.get(row, options.offset);
            let spans =
                batch.keep_field(if let Value::Text(text) = &value { text.trim() } else { "" });
            let chosen = solutions
                .as_ref()
                .and_then(|values| stored_solution(&values.get(row, options.offset), notation));
            let solution = chosen.or_else(|| {
                late.iter().find_map(|(name, values)| {
                    late_solution(name, &values.get(row, options.offset), notation)
                })
            });
            let solution =
                solution.or_else(|| reply_of(&value, notation).filter(|_| !options.answers));
            batch.push(Found {
                line,
                puzzle: decode(&value, notation, Role::of(options.answers)),
                solution,
                spans,
            });
        }
        batch.columns = match self.index.zip(origin.layout.schemas.as_ref()) {
            Some((index, schemas)) => Some(index.add_to(&rows, line - 1, &schemas.decoded)?),
            None => options.keep_columns.then_some(rows),
        };
        Ok(())
    }
}

fn too_few_rows() -> Cause {
    Cause::Parquet("its rows are not as many as it says".into())
}
