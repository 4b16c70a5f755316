//! Encodes Arrow record batches as the bytes of a Parquet file.

use std::collections::BTreeMap;
use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_schema::{DataType, SchemaRef};
use arrow_select::concat::concat_batches;
use parquet::arrow::arrow_writer::ArrowWriterOptions;
use parquet::arrow::{ArrowWriter, add_encoded_arrow_schema_to_metadata};
use parquet::basic::{Compression, GzipLevel, ZstdLevel};
use parquet::file::metadata::KeyValue;
use parquet::file::properties::{EnabledStatistics, WriterProperties};

use super::types::results_schema;
use crate::write::error::WriteError;
use crate::write::name::Codec;
use crate::write::part::Part;
use crate::write::plan::Plan;

/// How many rows are encoded at a time. The number is fixed so that the file does not depend on
/// where chunks ended.
const STEP_ROWS: usize = 1024;

/// A group of rows is written when it has this many bytes: about 100,000 solved puzzles.
const GROUP_BYTES: usize = 16 << 20;

pub struct ParquetEncoder {
    plan: Plan,
    /// The writer, which is created when the first rows arrive.
    file: Option<ArrowWriter<Vec<u8>>>,
    /// The rows that are not encoded yet, which are fewer than [`STEP_ROWS`].
    waiting: Vec<RecordBatch>,
}

impl ParquetEncoder {
    pub fn new(plan: Plan) -> Result<ParquetEncoder, WriteError> {
        Ok(ParquetEncoder { plan, file: None, waiting: Vec::new() })
    }

    /// Takes the rows of `part`, and returns the next bytes of the file, if any are ready.
    pub fn encode(&mut self, part: &Part) -> Result<Vec<u8>, WriteError> {
        let Some((rows, stated)) = &part.table else { return Ok(Vec::new()) };
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(start(rows, stated, self.plan.codec)?),
        };
        let mut done = 0;
        while done < rows.num_rows() {
            let room = STEP_ROWS - self.waiting.iter().map(RecordBatch::num_rows).sum::<usize>();
            let count = room.min(rows.num_rows() - done);
            self.waiting.push(rows.slice(done, count));
            done += count;
            if count == room {
                write(file, &mut self.waiting)?;
            }
        }
        Ok(std::mem::take(file.inner_mut()))
    }

    /// Returns the rest of the file, including its footer.
    pub fn finish(mut self) -> Result<Vec<u8>, WriteError> {
        let schema = Arc::new(results_schema(&self.plan));
        let mut file = self.file.map_or_else(
            || start(&RecordBatch::new_empty(schema.clone()), &schema, self.plan.codec),
            Ok,
        )?;
        write(&mut file, &mut self.waiting)?;
        file.into_inner().map_err(WriteError::encoding)
    }
}

/// Creates the writer for rows with the schema of `rows`, and puts the `stated` schema in the
/// footer. The two may differ: strings in memory are views, but Parquet stores all of Arrow's
/// string types alike.
fn start(
    rows: &RecordBatch,
    stated: &SchemaRef,
    codec: Option<Codec>,
) -> Result<ArrowWriter<Vec<u8>>, WriteError> {
    let asked = codec.map(|codec| match codec {
        Codec::None => Compression::UNCOMPRESSED,
        Codec::Snappy => Compression::SNAPPY,
        Codec::Gzip => Compression::GZIP(GzipLevel::try_new(2).expect("it is a level")),
        Codec::Zstd => Compression::ZSTD(ZstdLevel::default()),
    });
    let mut properties =
        WriterProperties::builder().set_compression(asked.unwrap_or(Compression::SNAPPY));
    // Grids hardly ever repeat, and nobody looks them up by range. Snappy would take ten times
    // as long as solving, to find few matches in them.
    for field in
        rows.schema_ref().fields().iter().filter(|field| *field.data_type() == DataType::Utf8View)
    {
        if crate::read::names::is_known(field.name()) || field.name() == "canonical" {
            let path = || vec![field.name().clone()].into();
            properties = properties
                .set_column_compression(path(), asked.unwrap_or(Compression::UNCOMPRESSED))
                .set_column_dictionary_enabled(path(), false)
                .set_column_statistics_enabled(path(), EnabledStatistics::None);
        }
    }
    let keys = BTreeMap::from_iter(stated.metadata().iter());
    let keys = keys.into_iter().map(|(key, value)| KeyValue::new(key.clone(), value.clone()));
    let mut properties = properties.set_key_value_metadata(Some(keys.collect())).build();
    add_encoded_arrow_schema_to_metadata(stated, &mut properties);
    let options =
        ArrowWriterOptions::new().with_properties(properties).with_skip_arrow_metadata(true);
    ArrowWriter::try_new_with_options(Vec::new(), rows.schema(), options)
        .map_err(WriteError::encoding)
}

fn write(
    file: &mut ArrowWriter<Vec<u8>>,
    waiting: &mut Vec<RecordBatch>,
) -> Result<(), WriteError> {
    let rows = match &std::mem::take(waiting)[..] {
        [] => return Ok(()),
        [only] => only.clone(),
        all => concat_batches(all[0].schema_ref(), all).map_err(WriteError::encoding)?,
    };
    file.write(&rows).map_err(WriteError::encoding)?;
    if file.in_progress_size() >= GROUP_BYTES {
        file.flush().map_err(WriteError::encoding)
    } else {
        Ok(())
    }
}
