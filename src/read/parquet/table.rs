//! A Parquet file's metadata, and the decoding of its rows.
//!
//! A *group* is a row group. A *leaf* is a column as it is stored, which is one primitive field at
//! any depth of nesting.

use std::fs::File;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_schema::{ArrowError, SchemaRef};
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReader,
    ParquetRecordBatchReaderBuilder,
};
use parquet::column::page::PageReader;
use parquet::errors::ParquetError;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::reader::{Length, SerializedPageReader};

use super::pages::Pages;
use crate::read::error::Cause;
use crate::read::schema::Schemas;

/// A dictionary larger than this takes too long to decode again for each piece.
const MAX_DICTIONARY_BYTES: i64 = 2 << 20;

pub(super) struct Table {
    pages: Pages,
    metadata: ArrowReaderMetadata,
    pub schemas: Schemas,
}

/// The decoded rows of a table, some at a time.
pub(super) struct Rows(ParquetRecordBatchReader);

impl Iterator for Rows {
    type Item = Result<RecordBatch, Cause>;

    fn next(&mut self) -> Option<Self::Item> {
        guarded(|| self.0.next().transpose()).transpose()
    }
}

/// Runs a call into the `parquet` crate, which panics on some corrupt files. Nothing is read after
/// that, so no broken state is seen again.
///
/// `decode` must hold nothing but that call. A panic of our own or a cancellation in it would be
/// blamed on the file.
fn guarded<T, E: Into<Cause>>(decode: impl FnOnce() -> Result<T, E>) -> Result<T, Cause> {
    match catch_unwind(AssertUnwindSafe(decode)) {
        Ok(decoded) => decoded.map_err(E::into),
        Err(_) => Err(Cause::Parquet("it is corrupt".into())),
    }
}

impl Table {
    /// Reads the file's footer. The Arrow types that a writer may have noted there are used only if
    /// it `keeps_columns`, since Arrow itself may not know them, as with Polars' 128-bit integers.
    pub fn open(file: File, keeps_columns: bool) -> Result<Table, Cause> {
        let options = ArrowReaderOptions::new().with_skip_arrow_metadata(!keeps_columns);
        let stored = guarded(|| ArrowReaderMetadata::load(&file, options))?;
        let file_metadata = stored.metadata();
        let load =
            |options| guarded(|| ArrowReaderMetadata::try_new(Arc::clone(file_metadata), options));
        let plain = load(ArrowReaderOptions::new().with_skip_arrow_metadata(true))?;
        let schemas = Schemas::new(stored.schema(), plain.schema(), file_metadata.file_metadata());
        let metadata = load(ArrowReaderOptions::new().with_schema(Arc::clone(&schemas.decoded)))?;
        Ok(Table { pages: Pages::new(file, file_metadata)?, metadata, schemas })
    }

    /// The same table, decoded as other types.
    pub fn decoded_as(&self, schema: SchemaRef) -> Result<Table, Cause> {
        let (file, options) =
            (self.metadata.metadata(), ArrowReaderOptions::new().with_schema(schema));
        let metadata = guarded(|| ArrowReaderMetadata::try_new(Arc::clone(file), options))?;
        Ok(Table { pages: self.pages.clone(), metadata, schemas: self.schemas.clone() })
    }

    pub fn size(&self) -> u64 {
        self.pages.len()
    }

    pub fn groups(&self) -> usize {
        self.metadata.metadata().num_row_groups()
    }

    pub fn rows_of(&self, group: usize) -> usize {
        self.metadata.metadata().row_group(group).num_rows().try_into().unwrap_or(0)
    }

    pub fn rows(&self) -> u64 {
        (0..self.groups()).fold(0, |rows, group| rows.saturating_add(self.rows_of(group) as u64))
    }

    /// Whether it is a `_metadata` file, whose rows lie in other files.
    pub fn is_summary(&self) -> bool {
        let mut chunks =
            self.metadata.metadata().row_groups().iter().flat_map(|group| group.columns());
        chunks.any(|chunk| chunk.file_path().is_some_and(|path| !path.is_empty()))
            && self.size() < 16 + self.footer_bytes()
    }

    fn footer_bytes(&self) -> u64 {
        let length = parquet::file::reader::ChunkReader::get_bytes(
            &self.pages,
            self.size().saturating_sub(8),
            4,
        );
        length.map_or(0, |bytes| bytes.iter().rfold(0, |sum, &byte| sum << 8 | u64::from(byte)))
    }

    pub fn all_leaves(&self) -> Range<usize> {
        0..self.metadata.parquet_schema().num_columns()
    }

    /// The leaves of the field with this path.
    pub fn leaves_under(&self, path: &[String]) -> impl Iterator<Item = usize> {
        self.all_leaves().filter(|&leaf| {
            self.metadata.parquet_schema().column(leaf).path().parts().starts_with(path)
        })
    }

    fn chunk(&self, group: usize, leaf: usize) -> &ColumnChunkMetaData {
        self.metadata.metadata().row_group(group).column(leaf)
    }

    /// About how much memory these leaves of one row take.
    pub fn row_bytes(&self, group: usize, leaves: &[usize]) -> u64 {
        let bytes = |chunk: &ColumnChunkMetaData| {
            chunk.uncompressed_size().max(chunk.num_values().saturating_mul(8)).unsigned_abs()
        };
        let all = leaves
            .iter()
            .fold(0_u64, |sum, &leaf| sum.saturating_add(bytes(self.chunk(group, leaf))));
        all / self.rows_of(group).max(1) as u64
    }

    /// Whether it is cheap to start decoding these leaves in the middle of a group. It is not with
    /// a large dictionary, or with a list, whose pages don't state how many rows they have.
    pub fn can_skip(&self, group: usize, leaves: &[usize]) -> bool {
        leaves.iter().map(|&leaf| self.chunk(group, leaf)).all(|chunk| {
            let dictionary = chunk
                .dictionary_page_offset()
                .map_or(0, |start| chunk.data_page_offset().saturating_sub(start));
            chunk.column_descr().max_rep_level() == 0 && dictionary <= MAX_DICTIONARY_BYTES
        })
    }

    /// Returns the row, counted within the group, at which each page of a leaf ends.
    pub fn page_ends(&self, group: usize, leaf: usize) -> Result<Vec<usize>, Cause> {
        let (bytes, chunk) = (Arc::new(self.pages.clone()), self.chunk(group, leaf));
        let rows = self.rows_of(group);
        let mut pages = guarded(|| SerializedPageReader::new(bytes, chunk, rows, None))?;
        let mut ends = Vec::new();
        while let Some(page) = guarded(|| pages.peek_next_page())? {
            ends.extend(
                page.num_levels.map(|rows| rows.saturating_add(*ends.last().unwrap_or(&0))),
            );
            guarded(|| pages.skip_next_page())?;
        }
        Ok(ends)
    }

    /// Decodes these leaves of some rows of a group, `most` at a time.
    pub fn read(
        &self,
        group: usize,
        rows: Range<usize>,
        most: usize,
        leaves: &[usize],
    ) -> Result<Rows, Cause> {
        let projection =
            ProjectionMask::leaves(self.metadata.parquet_schema(), leaves.iter().copied());
        let builder = ParquetRecordBatchReaderBuilder::new_with_metadata(
            self.pages.clone(),
            self.metadata.clone(),
        );
        let builder =
            builder.with_row_groups(vec![group]).with_projection(projection).with_batch_size(most);
        let builder = builder
            .with_row_selection_policy(parquet::arrow::arrow_reader::RowSelectionPolicy::Selectors);
        let builder = builder.with_offset(rows.start).with_limit(rows.len());
        guarded(|| builder.build()).map(Rows)
    }
}

impl From<ParquetError> for Cause {
    fn from(error: ParquetError) -> Cause {
        decoder_error(&error.to_string())
    }
}

impl From<ArrowError> for Cause {
    fn from(error: ArrowError) -> Cause {
        decoder_error(&error.to_string())
    }
}

fn decoder_error(text: &str) -> Cause {
    Cause::Parquet(match text.split_once("Disabled feature at compile time: ") {
        Some((_, codec)) => format!("it is packed with {codec}; use snappy, zstd, gzip or lz4"),
        None => text
            .rsplit("rror: ")
            .next()
            .unwrap_or(text)
            .trim_start_matches("External: ")
            .chars()
            .take(200)
            .collect(),
    })
}
