//! The rows of a Parquet file as JSON objects.

use std::sync::Arc;

use arrow_array::{Array, ArrayRef, RecordBatch};
use arrow_json::writer::{LineDelimited, WriterBuilder};
use arrow_schema::{ArrowError, DataType};

use crate::read::Batch;
use crate::write::error::WriteError;

pub(in crate::write) struct RowPrinter {
    lines: Vec<u8>,
    ends: Vec<usize>,
}

impl RowPrinter {
    /// `None` unless the batch has the columns of a Parquet file.
    pub fn of(batch: &Batch) -> Result<Option<RowPrinter>, WriteError> {
        let Some(rows) = &batch.columns else { return Ok(None) };
        let lines = print(rows).map_err(WriteError::encoding)?;
        Ok(Some(RowPrinter { ends: memchr::memchr_iter(b'\n', &lines).collect(), lines }))
    }

    pub fn object(&self, row: usize) -> &[u8] {
        &self.lines[row.checked_sub(1).map_or(0, |above| self.ends[above] + 1)..self.ends[row]]
    }
}

fn print(rows: &RecordBatch) -> Result<Vec<u8>, ArrowError> {
    let names = rows.schema_ref().fields().iter().map(|field| field.name());
    let columns = rows.columns().iter().map(in_utc).collect::<Result<Vec<_>, _>>()?;
    let mut writer =
        WriterBuilder::new().with_explicit_nulls(true).build::<_, LineDelimited>(Vec::new());
    writer.write(&RecordBatch::try_from_iter(names.zip(columns))?)?;
    Ok(writer.into_inner())
}

/// The same instants. Printing them in a named zone would take a table of all zones.
fn in_utc(array: &ArrayRef) -> Result<ArrayRef, ArrowError> {
    let DataType::Timestamp(unit, Some(_)) = array.data_type() else {
        return Ok(Arc::clone(array));
    };
    let kind = DataType::Timestamp(*unit, Some("+00:00".into()));
    Ok(arrow_array::make_array(array.to_data().into_builder().data_type(kind).build()?))
}
