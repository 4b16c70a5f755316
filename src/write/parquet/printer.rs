//! Prints the rows of a Parquet input as JSON objects.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::Float64Type;
use arrow_array::{Array, Float64Array, RecordBatch};
use arrow_cast::cast;
use arrow_json::writer::{
    Encoder, EncoderFactory, EncoderOptions, LineDelimited, NullableEncoder, WriterBuilder,
    make_encoder,
};
use arrow_schema::{ArrowError, DataType, FieldRef, Fields};

use crate::read::Batch;
use crate::read::schema::{Schemas, leaves, map_leaves, retyped};
use crate::write::error::WriteError;

pub(in crate::write) struct RowPrinter {
    lines: Vec<u8>,
    /// The position of each line's end in `lines`.
    ends: Vec<usize>,
}

impl RowPrinter {
    /// Prints all rows of `batch`. Returns `None` unless it has the columns of a Parquet file.
    pub fn of(batch: &Batch) -> Result<Option<RowPrinter>, WriteError> {
        let Some((rows, schemas)) = batch.columns.as_ref().zip(batch.layout().schemas.as_ref())
        else {
            return Ok(None);
        };
        let lines = print(rows, schemas).map_err(WriteError::encoding)?;
        Ok(Some(RowPrinter { ends: memchr::memchr_iter(b'\n', &lines).collect(), lines }))
    }

    pub fn object(&self, row: usize) -> &[u8] {
        &self.lines[row.checked_sub(1).map_or(0, |above| self.ends[above] + 1)..self.ends[row]]
    }
}

fn print(rows: &RecordBatch, schemas: &Schemas) -> Result<Vec<u8>, ArrowError> {
    let fields = printed_fields(schemas);
    let columns = fields
        .iter()
        .zip(rows.columns())
        .map(|(field, array)| Ok((field.name(), cast(array, field.data_type())?)));
    let builder =
        WriterBuilder::new().with_explicit_nulls(true).with_encoder_factory(Arc::new(AnyFloats));
    let mut writer = builder.build::<_, LineDelimited>(Vec::new());
    writer.write(&RecordBatch::try_from_iter(columns.collect::<Result<Vec<_>, ArrowError>>()?)?)?;
    Ok(writer.into_inner())
}

/// Returns the types to print the columns as. Times get the types that the footer states, since
/// Parquet stores some as plain integers. Timestamps with a zone are printed in UTC, since a named
/// zone would need the time zone database.
fn printed_fields(schemas: &Schemas) -> Fields {
    let mut stated = leaves(schemas.stated.fields()).into_iter();
    map_leaves(schemas.decoded.fields(), &mut |leaf| match stated
        .next()
        .filter(DataType::is_temporal)
        .unwrap_or(leaf.data_type().clone())
    {
        DataType::Timestamp(unit, Some(_)) => {
            retyped(leaf, DataType::Timestamp(unit, Some("+00:00".into())))
        }
        kind => retyped(leaf, kind),
    })
}

/// Prints `NaN` and `Infinity` as Python does, where arrow-json would print `null`.
#[derive(Debug)]
struct AnyFloats;

struct FloatEncoder<'a> {
    values: Float64Array,
    finite: NullableEncoder<'a>,
}

impl EncoderFactory for AnyFloats {
    fn make_default_encoder<'a>(
        &self,
        field: &'a FieldRef,
        array: &'a dyn Array,
        _: &'a EncoderOptions,
    ) -> Result<Option<NullableEncoder<'a>>, ArrowError> {
        static PLAIN: std::sync::LazyLock<EncoderOptions> =
            std::sync::LazyLock::new(EncoderOptions::default);
        if !array.data_type().is_floating() {
            return Ok(None);
        }
        let values = cast(array, &DataType::Float64)?.as_primitive::<Float64Type>().clone();
        let encoder = FloatEncoder { values, finite: make_encoder(field, array, &PLAIN)? };
        Ok(Some(NullableEncoder::new(Box::new(encoder), array.nulls().cloned())))
    }
}

impl Encoder for FloatEncoder<'_> {
    fn encode(&mut self, row: usize, out: &mut Vec<u8>) {
        match self.values.value(row) {
            f64::INFINITY => out.extend(b"Infinity"),
            f64::NEG_INFINITY => out.extend(b"-Infinity"),
            value if value.is_nan() => out.extend(b"NaN"),
            _ => self.finite.encode(row, out),
        }
    }
}
