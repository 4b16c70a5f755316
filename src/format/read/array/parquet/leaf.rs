//! One leaf of a Parquet schema: a stream of values, across the row groups.

use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::errors::Result;
use parquet::file::reader::FileReader;

use super::Table;

pub(super) struct Leaf {
    pub index: usize,
    /// Of the row group that is being read.
    reader: Option<ColumnReader>,
    next_group: usize,
}

/// Decoded rows. A null is `None`.
pub(super) struct Rows<T> {
    pub values: Vec<Option<T>>,
    /// In a leaf of lists, for each value, 0 if it starts a row.
    pub repeats: Vec<i16>,
    count: usize,
}

impl Leaf {
    pub fn new(index: usize) -> Leaf {
        Leaf { index, reader: None, next_group: 0 }
    }

    /// The next `count` rows of a leaf of numbers; fewer only at the end.
    pub fn numbers(&mut self, table: &Table, count: usize) -> Result<Rows<f64>> {
        use ColumnReader::*;
        self.read(table, count, |reader, request| match reader {
            Int32ColumnReader(reader) => request.decode(reader, f64::from),
            Int64ColumnReader(reader) => request.decode(reader, |number| number as f64),
            FloatColumnReader(reader) => request.decode(reader, f64::from),
            DoubleColumnReader(reader) => request.decode(reader, f64::from),
            _ => Ok(0),
        })
    }

    /// As [`Leaf::numbers`], for a leaf of strings or binary values.
    pub fn bytes<T>(
        &mut self,
        table: &Table,
        count: usize,
        convert: impl Fn(&[u8]) -> T,
    ) -> Result<Rows<T>> {
        use ColumnReader::*;
        self.read(table, count, |reader, request| match reader {
            ByteArrayColumnReader(reader) => request.decode(reader, |it| convert(it.as_ref())),
            FixedLenByteArrayColumnReader(reader) => {
                request.decode(reader, |it| convert(it.as_ref()))
            }
            _ => Ok(0),
        })
    }

    fn read<T>(
        &mut self,
        table: &Table,
        count: usize,
        decode: impl Fn(&mut ColumnReader, Request<T>) -> Result<usize>,
    ) -> Result<Rows<T>> {
        let schema = table.metadata().file_metadata().schema_descr();
        let full_level = schema.column(self.index).max_def_level();
        let mut rows = Rows { values: Vec::new(), repeats: Vec::new(), count: 0 };
        while rows.count < count {
            let request = Request { count: count - rows.count, full_level, rows: &mut rows };
            match self.reader.as_mut().map_or(Ok(0), |reader| decode(reader, request))? {
                0 if self.next_group == table.num_row_groups() => break,
                0 => {
                    let group = table.get_row_group(self.next_group)?;
                    self.reader = Some(group.get_column_reader(self.index)?);
                    self.next_group += 1;
                }
                decoded => rows.count += decoded,
            }
        }
        Ok(rows)
    }
}

/// A request to add up to `count` rows to `rows`.
struct Request<'a, T> {
    count: usize,
    /// The definition level of a value that is not null.
    full_level: i16,
    rows: &'a mut Rows<T>,
}

impl<T> Request<'_, T> {
    /// Returns how many rows the group still had.
    fn decode<D: DataType>(
        self,
        reader: &mut ColumnReaderImpl<D>,
        convert: impl Fn(D::T) -> T,
    ) -> Result<usize> {
        let (mut levels, mut repeats, mut values) = (Vec::new(), Vec::new(), Vec::new());
        let (rows, ..) =
            reader.read_records(self.count, Some(&mut levels), Some(&mut repeats), &mut values)?;
        // A leaf that allows no nulls has no levels.
        levels.resize(levels.len().max(rows), self.full_level);
        let mut values = values.into_iter().map(convert);
        let value = |level| if level == self.full_level { values.next() } else { None };
        self.rows.values.extend(levels.into_iter().map(value));
        self.rows.repeats.append(&mut repeats);
        Ok(rows)
    }
}
