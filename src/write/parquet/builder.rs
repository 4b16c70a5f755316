//! Gathers the rows of one part as Arrow arrays.

use std::sync::Arc;

use arrow_array::builder::{BooleanBuilder, Float64Builder, Int64Builder, StringViewBuilder};
use arrow_array::{ArrayRef, RecordBatch, UInt32Array};
use arrow_cast::cast;
use arrow_schema::{ArrowError, DataType, FieldRef, Fields, Schema};
use arrow_select::take::take_record_batch;

use super::types::{Types, results_schema};
use crate::printable::printable;
use crate::read::schema::retyped;
use crate::read::{Batch, Column, Record, without_surrogates};
use crate::write::error::{Refusal, WriteError};
use crate::write::part::Part;
use crate::write::plan::{Format, Plan};
use crate::write::rewrite::Replacement;
use crate::write::row::Row;
use crate::write::value::{Kind, Value};

/// About how many bytes a row of results or of grids takes.
const ROW_BYTES: usize = 100;

pub(in crate::write) struct TableBuilder {
    plan: Plan,
    /// The columns of the command's results, or those that are added to the records' own fields.
    columns: Vec<Builder>,
    types: Option<Types>,
    /// The records' own fields as JSON objects, if the input is not Parquet.
    objects: Vec<u8>,
    /// The batch's rows, if the input is Parquet.
    source: Option<RecordBatch>,
    /// The rows of `source` that are to be written.
    indices: Vec<u32>,
    /// The columns of `source` whose grids are replaced: the index of each, and its new values.
    replaced: Vec<(usize, Builder)>,
    rows: usize,
}

enum Builder {
    Texts(StringViewBuilder),
    Counts(Int64Builder),
    Numbers(Float64Builder),
    Flags(BooleanBuilder),
}

impl TableBuilder {
    pub fn new(plan: Plan) -> TableBuilder {
        let columns = match plan.format() {
            Some(Format::Parquet) => {
                plan.columns.all().map(|(_, kind)| Builder::new(kind)).collect()
            }
            _ => plan
                .added()
                .filter(|_| plan.is_parquet())
                .map(|(_, kind)| Builder::new(kind))
                .collect(),
        };
        TableBuilder {
            plan,
            columns,
            types: None,
            objects: Vec::new(),
            source: None,
            indices: Vec::new(),
            replaced: Vec::new(),
            rows: 0,
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.rows * ROW_BYTES + self.objects.len()
    }

    pub fn begin(&mut self, batch: &Batch, types: &Types) {
        (self.types, self.source) = (Some(types.clone()), batch.columns.clone());
    }

    pub fn push_results(&mut self, row: Row) {
        self.push_values(row.values());
    }

    /// Adds a record as a JSON object. Fails with the key of a field that does not fit its column.
    pub fn push_object<'a>(
        &mut self,
        object: &str,
        added: impl Iterator<Item = Value<'a>>,
    ) -> Result<(), String> {
        let types = self.types.as_ref().expect("it has begun");
        types.check(object)?;
        // arrow-json 60.2 decodes some pairs of surrogates wrongly, so it is given none.
        self.objects.extend(without_surrogates(object.as_bytes()));
        self.push_values(added);
        Ok(())
    }

    /// Adds a record that came from a Parquet file.
    #[inline]
    pub fn push_row<'a>(
        &mut self,
        record: Record,
        grids: Replacement,
        added: impl Iterator<Item = Value<'a>>,
    ) -> Result<(), WriteError> {
        if let Some((puzzle, solution)) = grids {
            let layout = record.layout();
            self.replace(layout.puzzle(), puzzle.into(), record)?;
            if solution.is_some() {
                self.replace(layout.solution(), solution.into(), record)?;
            }
        }
        self.indices.push(record.index() as u32);
        self.push_values(added);
        for at in 0..self.replaced.len() {
            self.catch_up(at, self.rows);
        }
        Ok(())
    }

    /// Puts `grid` in `column` of the next row. Fails unless that is a plain column of strings.
    fn replace(
        &mut self,
        column: Option<&Column>,
        grid: Value,
        record: Record,
    ) -> Result<(), WriteError> {
        let holds_strings = |column: &&Column| {
            column.path.len() == 1
                && column.fields.len() == 1
                && self.source.as_ref().is_some_and(|rows| {
                    *rows.column(column.fields.start).data_type() == DataType::Utf8View
                })
        };
        let index = column
            .filter(holds_strings)
            .ok_or_else(|| Refusal::NoStrings(printable(record.file()).into_owned()))?
            .fields
            .start;
        let at = self.replaced.iter().position(|&(replaced, _)| replaced == index).unwrap_or_else(
            || {
                self.replaced.push((index, Builder::new(Kind::Grid)));
                self.replaced.len() - 1
            },
        );
        self.catch_up(at, self.rows);
        self.replaced[at].1.push(grid);
        Ok(())
    }

    /// Fills the replaced column `at` up to `rows` rows, with the input's values for the rows that
    /// got no other grid.
    fn catch_up(&mut self, at: usize, rows: usize) {
        use arrow_array::Array;
        use arrow_array::builder::ArrayBuilder;
        use arrow_array::cast::AsArray;
        let (Some(source), (index, Builder::Texts(texts))) = (&self.source, &mut self.replaced[at])
        else {
            return;
        };
        let own = source.column(*index).as_string_view();
        for &row in &self.indices[texts.len()..rows] {
            texts.append_option(own.is_valid(row as usize).then(|| own.value(row as usize)));
        }
    }

    #[inline]
    fn push_values<'a>(&mut self, values: impl Iterator<Item = Value<'a>>) {
        self.columns.iter_mut().zip(values).for_each(|(column, value)| column.push(value));
        self.rows += 1;
    }

    /// Moves the rows into `part`.
    pub fn finish(&mut self, part: &mut Part) -> Result<(), WriteError> {
        let stated = match &self.types {
            Some(types) => Arc::clone(&types.stated),
            None if self.rows > 0 => Arc::new(results_schema(&self.plan)),
            None => return Ok(()),
        };
        if self.rows == 0 && self.source.is_none() && stated.fields().is_empty() {
            return Ok(());
        }
        let mut arrays = self.own_arrays().map_err(WriteError::encoding)?;
        arrays.extend(self.columns.iter_mut().map(Builder::finish));
        let own = self.types.iter().flat_map(|types| types.own.fields()).cloned();
        let added = stated.fields().iter().zip(&arrays).skip(own.clone().count());
        let fields =
            own.chain(added.map(|(field, array)| retyped(field, array.data_type().clone()).into()));
        let rows = RecordBatch::try_new(Arc::new(Schema::new(fields.collect::<Fields>())), arrays)
            .map_err(WriteError::encoding)?;
        (part.table, self.rows) = (Some((rows, stated)), 0);
        Ok(())
    }

    /// Takes the records' own fields as arrays, in the order and with the types of the output.
    fn own_arrays(&mut self) -> Result<Vec<ArrayRef>, ArrowError> {
        let Some(types) = &self.types else { return Ok(Vec::new()) };
        let (indices, objects) =
            (std::mem::take(&mut self.indices), std::mem::take(&mut self.objects));
        let rows = match (&self.source, indices.first()) {
            (Some(source), Some(&first))
                if indices.iter().copied().eq(first..first + indices.len() as u32) =>
            {
                source.slice(first as usize, indices.len())
            }
            (Some(source), _) => take_record_batch(source, &UInt32Array::from(indices))?,
            (None, _) => {
                let reader = arrow_json::ReaderBuilder::new(Arc::clone(&types.own))
                    .with_batch_size(self.rows.max(1));
                let mut decoder = reader
                    .with_coerce_primitive(true)
                    .with_allow_non_finite_floats(true)
                    .build_decoder()?;
                decoder.decode(&objects)?;
                decoder.flush()?.unwrap_or_else(|| RecordBatch::new_empty(Arc::clone(&types.own)))
            }
        };
        let mut arrays = rows.columns().to_vec();
        self.replaced.drain(..).for_each(|(index, mut grids)| arrays[index] = grids.finish());
        // A later file may have its columns in another order, and other names for a list's items.
        let mut columns = Vec::from_iter(rows.schema_ref().fields().iter().zip(arrays));
        let take = |wanted: &FieldRef| {
            let at = columns.iter().position(|(field, _)| field.name() == wanted.name());
            cast(&columns.remove(at.expect("its columns were admitted")).1, wanted.data_type())
        };
        types.own.fields().iter().map(take).collect()
    }
}

impl Builder {
    fn new(kind: Kind) -> Builder {
        match kind {
            Kind::Grid | Kind::Text => Builder::Texts(StringViewBuilder::new()),
            Kind::Count => Builder::Counts(Int64Builder::new()),
            Kind::Tenths => Builder::Numbers(Float64Builder::new()),
            Kind::Flag => Builder::Flags(BooleanBuilder::new()),
        }
    }

    #[inline]
    fn push(&mut self, value: Value) {
        match (self, value) {
            (Builder::Texts(texts), Value::Grid(grid)) => match grid.as_puzzle() {
                Some(puzzle) => texts.append_option(str::from_utf8(&puzzle.text()).ok()),
                None => texts.append_value(grid.to_string()),
            },
            (Builder::Texts(texts), Value::Text(text)) => texts.append_value(text),
            (Builder::Counts(counts), Value::Count(count)) => {
                counts.append_value(count.cast_signed())
            }
            (Builder::Numbers(numbers), Value::Tenths(tenths)) => {
                numbers.append_value(f64::from(tenths) / 10.0)
            }
            (Builder::Numbers(numbers), _) => numbers.append_null(),
            (Builder::Flags(flags), Value::Flag(flag)) => flags.append_value(flag),
            (Builder::Texts(texts), _) => texts.append_null(),
            (Builder::Counts(counts), _) => counts.append_null(),
            (Builder::Flags(flags), _) => flags.append_null(),
        }
    }

    fn finish(&mut self) -> ArrayRef {
        match self {
            Builder::Texts(texts) => Arc::new(texts.finish()),
            Builder::Counts(counts) => Arc::new(counts.finish()),
            Builder::Numbers(numbers) => Arc::new(numbers.finish()),
            Builder::Flags(flags) => Arc::new(flags.finish()),
        }
    }
}
