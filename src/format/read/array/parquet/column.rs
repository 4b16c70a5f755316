//! One column of a Parquet table, read as grids.

use parquet::basic::Type;
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::errors::Result;
use parquet::file::reader::FileReader;
use parquet::schema::types::ColumnDescPtr;

use super::Table;
use crate::format::read::Damage;
use crate::format::read::array::{Entry, grid_of};

pub(super) struct Column {
    pub index: usize,
    schema: ColumnDescPtr,
    offset: u8,
    /// Of the row group that is being read.
    reader: Option<ColumnReader>,
    next_group: usize,
}

impl Column {
    /// The column of this index among the schema's leaves, if its type can hold grids.
    pub fn new(table: &Table, index: usize, offset: u8) -> Option<Column> {
        let schema = table.metadata().file_metadata().schema_descr().column(index);
        let is_list = schema.max_rep_level() > 0;
        let fits = match schema.physical_type() {
            Type::BYTE_ARRAY | Type::FIXED_LEN_BYTE_ARRAY => !is_list,
            Type::INT32 | Type::INT64 | Type::FLOAT | Type::DOUBLE => is_list,
            Type::BOOLEAN | Type::INT96 => false,
        };
        fits.then_some(Column { index, schema, offset, reader: None, next_group: 0 })
    }

    /// A list's leaf has a name like `element`, so a list goes by the name at its top.
    pub fn name(&self) -> &str {
        let top = self.schema.path().parts().first().filter(|_| self.schema.max_rep_level() > 0);
        top.map_or(self.schema.name(), String::as_str)
    }

    pub fn rewound(self) -> Column {
        Column { reader: None, next_group: 0, ..self }
    }

    /// The next `count` rows; fewer only at the end.
    pub fn read(&mut self, table: &Table, count: usize) -> Result<Vec<Entry<'static>>> {
        let mut entries = Vec::with_capacity(count);
        while entries.len() < count {
            let rows = self.read_in_group(count - entries.len())?;
            if rows.is_empty() {
                if self.next_group == table.num_row_groups() {
                    break;
                }
                let group = table.get_row_group(self.next_group)?;
                self.reader = Some(group.get_column_reader(self.index)?);
                self.next_group += 1;
            }
            entries.extend(rows);
        }
        Ok(entries)
    }

    fn read_in_group(&mut self, count: usize) -> Result<Vec<Entry<'static>>> {
        use ColumnReader::*;
        let rows = Rows { count, full_level: self.schema.max_def_level(), offset: self.offset };
        match &mut self.reader {
            Some(ByteArrayColumnReader(reader)) => rows.of_bytes(reader),
            Some(FixedLenByteArrayColumnReader(reader)) => rows.of_bytes(reader),
            Some(Int32ColumnReader(reader)) => rows.of_lists(reader, f64::from),
            Some(Int64ColumnReader(reader)) => rows.of_lists(reader, |number| number as f64),
            Some(FloatColumnReader(reader)) => rows.of_lists(reader, f64::from),
            Some(DoubleColumnReader(reader)) => rows.of_lists(reader, f64::from),
            Some(BoolColumnReader(_) | Int96ColumnReader(_)) | None => Ok(Vec::new()),
        }
    }
}

/// A request for rows.
struct Rows {
    count: usize,
    /// The definition level of a value that is not null.
    full_level: i16,
    offset: u8,
}

impl Rows {
    fn of_bytes<T: DataType<T: AsRef<[u8]>>>(
        &self,
        reader: &mut ColumnReaderImpl<T>,
    ) -> Result<Vec<Entry<'static>>> {
        let (mut levels, mut values) = (Vec::new(), Vec::new());
        let (rows, ..) = reader.read_records(self.count, Some(&mut levels), None, &mut values)?;
        // A column that allows no nulls has no levels.
        levels.resize(rows, self.full_level);
        let entries = self.with_nulls(&levels, values).map(|value| match value {
            Some(bytes) => self.entry_of(bytes.as_ref()),
            None => Entry::untyped(Err(Damage::Missing)),
        });
        Ok(entries.collect())
    }

    /// Bytes are text, or else the values themselves.
    fn entry_of(&self, bytes: &[u8]) -> Entry<'static> {
        if !bytes.is_empty() && bytes.iter().all(u8::is_ascii_control) {
            return Entry::untyped(grid_of(bytes.iter().copied().map(f64::from), self.offset));
        }
        Entry::of_text(String::from_utf8_lossy(bytes).into_owned().into())
    }

    /// Lists of lists are flattened. A repetition level of 0 starts a row.
    fn of_lists<T: DataType>(
        &self,
        reader: &mut ColumnReaderImpl<T>,
        number: impl Fn(T::T) -> f64,
    ) -> Result<Vec<Entry<'static>>> {
        let (mut levels, mut repeats, mut values) = (Vec::new(), Vec::new(), Vec::new());
        reader.read_records(self.count, Some(&mut levels), Some(&mut repeats), &mut values)?;
        let mut numbers = self.with_nulls(&levels, values).map(|it| it.map_or(f64::NAN, &number));
        let entries = repeats.chunk_by(|_, &next| next != 0).map(|row| {
            let row: Vec<f64> = numbers.by_ref().take(row.len()).collect();
            Entry::untyped(match row[..] {
                [only] if only.is_nan() => Err(Damage::Missing),
                _ => grid_of(row.into_iter(), self.offset),
            })
        });
        Ok(entries.collect())
    }

    fn with_nulls<T>(&self, levels: &[i16], values: Vec<T>) -> impl Iterator<Item = Option<T>> {
        let mut values = values.into_iter();
        levels.iter().map(move |&level| if level == self.full_level { values.next() } else { None })
    }
}
