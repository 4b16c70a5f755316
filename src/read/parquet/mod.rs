//! Parquet. Only the columns that are needed are decoded, and where the pages allow it, by the
//! workers.

mod choice;
mod grids;
mod pages;
mod table;

use std::fs::File;
use std::sync::Arc;

use arrow_array::RecordBatch;

use super::batch::{Batch, Found, Spans};
use super::error::{Cause, Refusal};
use super::field::Role;
use super::layout::Layout;
use super::options::ReadOptions;
use super::piece::{Cutter, Parse, infallible};
use choice::Source;
use table::{Rows, Table};

/// A piece's columns take about this much memory at most, once they are decoded.
const MOST_BYTES: u64 = 8 << 20;

/// A group with a page of more rows is decoded front to back, or each piece would decode it again.
const MOST_PAGE_ROWS: usize = 1 << 15;

pub(super) struct Parquet {
    plan: Arc<Plan>,
    next_group: usize,
    group: Option<Group>,
    /// The rows that have been cut.
    done: u64,
    warning: Option<String>,
}

/// What is read of each row.
struct Plan {
    table: Table,
    /// `None` in a table without rows.
    puzzle: Option<Source>,
    solution: Option<Source>,
    leaves: Vec<usize>,
}

/// A group of rows, as far as it has been cut.
struct Group {
    index: usize,
    rows: usize,
    done: usize,
    most_rows: usize,
    way: Way,
}

enum Way {
    /// Each worker decodes its own rows. These are the rows at which the puzzles' pages end.
    ByPages(Vec<usize>),
    /// With the rows that have been decoded but not cut.
    InOrder(Rows, Option<RecordBatch>),
}

impl Parquet {
    /// Adds the columns to `layout`, and the notation to `options`.
    pub fn open(
        file: File,
        layout: &mut Layout,
        options: &mut ReadOptions,
    ) -> Result<Parquet, Refusal> {
        let table = Table::open(file)?;
        let warning = table
            .is_summary()
            .then(|| "skipped this file, which only sums up other Parquet files".to_owned());
        let chosen =
            (table.rows() > 0 && warning.is_none()).then(|| choice::choose(&table, options));
        let (puzzle, solution) =
            chosen.transpose()?.map_or((None, None), |(puzzle, solution)| (Some(puzzle), solution));
        layout.names = table.schema().fields().iter().map(|field| field.name().clone()).collect();
        layout.schema = Some(table.schema());
        (layout.puzzle, layout.solution) =
            (puzzle.as_ref().map(Source::column), solution.as_ref().map(Source::column));
        let solution = solution.filter(|_| options.keep_solutions);
        let needed = puzzle.iter().chain(&solution).flat_map(|it| it.leaves.clone());
        let leaves =
            if options.keep_columns { table.all_leaves().collect() } else { needed.collect() };
        Ok(Parquet {
            plan: Arc::new(Plan { table, puzzle, solution, leaves }),
            next_group: 0,
            group: None,
            done: 0,
            warning,
        })
    }

    fn cut_rows(&mut self, most: usize) -> Result<Option<(usize, Parse)>, Cause> {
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
        let (count, parse): (usize, Parse) = match &mut group.way {
            Way::ByPages(ends) => {
                let near =
                    ends.iter().rfind(|&&end| end > start + most / 2 && end <= start + 2 * most);
                let count = near.map_or(most, |end| end - start).min(group.rows - start);
                let decode = move |plan: &Plan| {
                    plan.table
                        .read(index, start..start + count, count, &plan.leaves)?
                        .next()
                        .transpose()?
                        .filter(|it| it.num_rows() == count)
                        .ok_or_else(too_few_rows)
                };
                (count, Box::new(move |batch| Ok(plan.add(decode(&plan)?, first, batch)?)))
            }
            Way::InOrder(reader, rest) => {
                let rows = rest
                    .take()
                    .map_or_else(|| reader.next().transpose(), |it| Ok(Some(it)))?
                    .ok_or_else(too_few_rows)?;
                let count = rows.num_rows().min(most).min(group.rows - start);
                *rest =
                    Some(rows.slice(count, rows.num_rows() - count)).filter(|it| it.num_rows() > 0);
                (count, Box::new(move |batch| Ok(plan.add(rows.slice(0, count), first, batch)?)))
            }
        };
        group.done += count;
        self.done += count as u64;
        Ok(Some((count, parse)))
    }
}

impl Cutter for Parquet {
    fn cut(&mut self, most: usize) -> Result<Option<(usize, Parse)>, Refusal> {
        if let Some(warning) = self.warning.take() {
            return Ok(Some((1, infallible(|batch| batch.notes.warning = Some((1, warning))))));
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
        if row_bytes > 8 * MOST_BYTES {
            return Err(Cause::Parquet("a row takes more than the limit of 64 MB".into()));
        }
        let most_rows = (MOST_BYTES / row_bytes.max(1)).max(1) as usize;
        let first_leaf = plan.puzzle.as_ref().map_or(0, |it| it.leaves[0]);
        let ends = if table.can_skip(index, &plan.leaves) {
            table.page_ends(index, first_leaf)?
        } else {
            Vec::new()
        };
        let longest =
            ends.iter().scan(0, |start, &end| Some(end - std::mem::replace(start, end))).max();
        let way = match longest {
            Some(..=MOST_PAGE_ROWS) => Way::ByPages(ends),
            _ => Way::InOrder(table.read(index, 0..rows, most_rows.min(8192), &plan.leaves)?, None),
        };
        Ok(Group { index, rows, done: 0, most_rows, way })
    }
}

impl Plan {
    /// Adds `rows` as records, the first on this `line`.
    fn add(&self, rows: RecordBatch, line: u64, batch: &mut Batch) -> Result<(), Cause> {
        let (offset, role) = (batch.options().offset, batch.role());
        let puzzles = self.puzzle.as_ref().expect("it has rows").grids(&rows, offset)?;
        let solutions = self.solution.as_ref().map(|it| it.grids(&rows, offset)).transpose()?;
        for row in 0..rows.num_rows() {
            let stored = solutions.as_ref().filter(|it| !it.is_stand_in(row));
            if let Role::Other(notation, is_answer) = role {
                let (grid, spans) = (
                    puzzles.get_other(row, notation, is_answer),
                    batch.keep_field(puzzles.text(row)),
                );
                batch.push_grid(
                    line + row as u64,
                    grid,
                    stored.map(|it| it.get_other(row, notation, true)),
                    spans,
                );
                continue;
            }
            if stored.is_none()
                && let Some(cells) = puzzles.bare(row)
            {
                let is_typed = batch.options().keep_text;
                let spans =
                    if is_typed { batch.keep_field(puzzles.text(row)) } else { Spans::default() };
                batch.push_cells(line + row as u64, cells, None, spans);
                continue;
            }
            let solution = stored.map(|it| it.get(row, Role::Answer));
            let found = Found { solution, ..Found::new(line + row as u64, puzzles.get(row, role)) };
            batch.push_field(found, if batch.options().keep_text { puzzles.text(row) } else { "" });
        }
        batch.columns = batch.options().keep_columns.then_some(rows);
        Ok(())
    }
}

fn too_few_rows() -> Cause {
    Cause::Parquet("its rows are not as many as it says".into())
}
