//! Parquet: the columns of `csv`, typed.

use std::io;
use std::mem::take;
use std::ops::Range;
use std::sync::Arc;

use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical};
use parquet::data_type::{BoolType, ByteArray, ByteArrayType, DataType, Int64Type};
use parquet::errors::Result;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::{Type, TypePtr};

use super::packed::unpack;
use super::{Columns, Kind};

/// A group of rows is written when it has this many bytes: about 100,000 solved puzzles.
const GROUP_BYTES: usize = 20 << 20;

/// Turns rows of [`Format::Parquet`](super::Format::Parquet) into the bytes of a file.
pub struct ParquetEncoder {
    file: SerializedFileWriter<Vec<u8>>,
    columns: Vec<Column>,
    group_bytes: usize,
}

/// The values that wait for their group to fill.
struct Column {
    kind: Kind,
    /// 1 for a value and 0 for a null.
    levels: Vec<i16>,
    values: Vec<Range<usize>>,
    bytes: Vec<u8>,
}

impl ParquetEncoder {
    /// Starts a file with these columns.
    pub fn new(columns: &Columns) -> io::Result<ParquetEncoder> {
        let fields = columns.all().map(field).collect::<Result<_>>()?;
        let schema = Type::group_type_builder("schema").with_fields(fields).build()?;
        let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
        let file = SerializedFileWriter::new(Vec::new(), schema.into(), properties.into())?;
        let columns = columns.all().map(|(_, kind)| Column::new(kind)).collect();
        Ok(ParquetEncoder { file, columns, group_bytes: 0 })
    }

    /// Takes whole rows, and gives the next bytes of the file, if any are ready.
    pub fn encode(&mut self, mut rows: &[u8]) -> io::Result<Vec<u8>> {
        while !rows.is_empty() {
            let before = rows.len();
            self.columns.iter_mut().for_each(|column| column.push(unpack(&mut rows)));
            self.group_bytes += before - rows.len();
            if self.group_bytes >= GROUP_BYTES {
                self.write_group()?;
            }
        }
        Ok(take(self.file.inner_mut()))
    }

    /// Gives the rest of the file.
    pub fn finish(mut self) -> io::Result<Vec<u8>> {
        if self.group_bytes > 0 {
            self.write_group()?;
        }
        Ok(self.file.into_inner()?)
    }

    fn write_group(&mut self) -> Result<()> {
        let mut group = self.file.next_row_group()?;
        for column in &mut self.columns {
            let writer = group.next_column()?.expect("the schema has every column");
            std::mem::replace(column, Column::new(column.kind)).write(writer)?;
        }
        self.group_bytes = 0;
        group.close().map(drop)
    }
}

impl Column {
    fn new(kind: Kind) -> Column {
        Column { kind, levels: Vec::new(), values: Vec::new(), bytes: Vec::new() }
    }

    fn push(&mut self, value: Option<&[u8]>) {
        self.levels.push(value.is_some().into());
        if let Some(value) = value {
            self.values.push(self.bytes.len()..self.bytes.len() + value.len());
            self.bytes.extend_from_slice(value);
        }
    }

    fn write(mut self, writer: SerializedColumnWriter) -> Result<()> {
        let bytes = ByteArray::from(take(&mut self.bytes));
        match self.kind {
            Kind::Grid | Kind::Text => {
                self.write_as::<ByteArrayType>(writer, |at| bytes.slice(at.start, at.len()))
            }
            Kind::Count => self.write_as::<Int64Type>(writer, |at| {
                i64::from_le_bytes(bytes.data()[at].try_into().expect("the column holds counts"))
            }),
            Kind::Flag => self.write_as::<BoolType>(writer, |at| bytes.data()[at] == [1]),
        }
    }

    fn write_as<T: DataType>(
        self,
        mut writer: SerializedColumnWriter,
        value: impl Fn(Range<usize>) -> T::T,
    ) -> Result<()> {
        let values: Vec<T::T> = self.values.into_iter().map(value).collect();
        writer.typed::<T>().write_batch(&values, Some(&self.levels), None)?;
        writer.close()
    }
}

fn field((name, kind): (&str, Kind)) -> Result<TypePtr> {
    let (physical, logical) = match kind {
        Kind::Grid | Kind::Text => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
        Kind::Count => (Physical::INT64, None),
        Kind::Flag => (Physical::BOOLEAN, None),
    };
    let field = Type::primitive_type_builder(name, physical).with_logical_type(logical);
    field.with_repetition(Repetition::OPTIONAL).build().map(Arc::new)
}
