//! Reads and writes Arrow columns through the Arrow PyCapsule interface, without making a Python
//! object for each item.

use std::ops::Range;
use std::sync::Arc;

use arrow_array::builder::{LargeStringBuilder, StringBuilder, StringViewBuilder};
use arrow_array::cast::AsArray;
use arrow_array::ffi::to_ffi;
use arrow_array::ffi_stream::ArrayStreamReader;
use arrow_array::{
    Array, ArrayReader, ArrayRef, FixedSizeListArray, LargeStringArray, PrimitiveArray,
    StringArray, StringViewArray, downcast_integer, downcast_integer_array,
};
use arrow_schema::{ArrowError, DataType, Field};
use gridlane::PuzzleError;
use gridlane::files::Damage;
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::error::value_error;
use crate::item::{FindGrid, Reading, Unreadable, puzzle_of_numbers};
use crate::output::{DefaultText, Faults, in_chunks};

/// A column of strings, of lists of 81 integers, or of lists of nine such lists.
#[pyclass(frozen)]
pub struct Column {
    data_type: DataType,
    /// The column's arrays, each with the index of its first item.
    chunks: Vec<(usize, Chunk)>,
    len: usize,
}

/// One array of a column, downcast once so that reading an item need not do it.
enum Chunk {
    Strings(StringArray),
    LargeStrings(LargeStringArray),
    Views(StringViewArray),
    Lists(ArrayRef),
}

/// A chunk of a column, for another library to take.
#[pyclass(frozen)]
pub struct Exported(ArrayRef);

#[pymethods]
impl Column {
    /// Imports the column that `source` exports. Returns `None` if its type cannot hold grids.
    #[staticmethod]
    fn of(source: &Bound<PyAny>) -> PyResult<Option<Column>> {
        let capsule = source.call_method0("__arrow_c_stream__")?.cast_into::<PyCapsule>()?;
        let stream = capsule.pointer_checked(Some(c"arrow_array_stream"))?;
        // SAFETY: a capsule of that name holds a stream, and nobody else has this one. The call
        // moves it out and leaves a released one, as the capsule's destructor expects.
        let Ok(arrays) = (unsafe { ArrayStreamReader::from_raw(stream.as_ptr().cast()) }) else {
            return Ok(None);
        };
        let data_type = match arrays.field().data_type() {
            DataType::Dictionary(_, values) => values.as_ref().clone(),
            other => other.clone(),
        };
        let mut column = Column { data_type, chunks: Vec::new(), len: 0 };
        if !column.data_type.is_string() && column.grid_shape().is_none() {
            return Ok(None);
        }
        for array in arrays {
            column.push(array).map_err(value_error)?;
        }
        Ok(Some(column))
    }

    pub fn __len__(&self) -> usize {
        self.len
    }

    /// Returns the shape of one grid of numbers, `[81]` or `[9, 9]`; `None` for strings.
    pub fn grid_shape(&self) -> Option<Vec<usize>> {
        match item_type(&self.data_type)? {
            cell if cell.is_integer() => Some(vec![81]),
            row => item_type(row)?.is_integer().then(|| vec![9, 9]),
        }
    }

    /// Returns the rows of `grids` as chunks of this column's type. In a column of strings, the
    /// text of each of the `faults` replaces its grid.
    fn grids(&self, grids: PyReadonlyArray2<u8>, faults: Faults) -> PyResult<Vec<Exported>> {
        let rows = grids.as_slice()?.as_chunks().0;
        in_chunks(grids.py(), rows.len(), |indices| match self.grid_shape() {
            Some(shape) => self.lists(rows[indices].as_flattened(), &shape).map_err(value_error),
            None => Ok(self.strings(DefaultText::Grid(rows), indices, &faults)),
        })
    }

    /// Returns chunks of strings that hold the word `usual` for each item, or the text of its
    /// fault.
    fn words(&self, py: Python, usual: &str, faults: Faults) -> PyResult<Vec<Exported>> {
        in_chunks(py, self.len, |indices| {
            Ok(self.strings(DefaultText::Word(usual), indices, &faults))
        })
    }
}

impl Column {
    fn push(&mut self, array: Result<ArrayRef, ArrowError>) -> Result<(), ArrowError> {
        // The cast decodes a dictionary array, and leaves any other as it is.
        let array = arrow_cast::cast(&array?, &self.data_type)?;
        let chunk = match self.data_type {
            DataType::Utf8 => Chunk::Strings(array.as_string().clone()),
            DataType::LargeUtf8 => Chunk::LargeStrings(array.as_string().clone()),
            DataType::Utf8View => Chunk::Views(array.as_string_view().clone()),
            _ => Chunk::Lists(Arc::clone(&array)),
        };
        self.chunks.push((self.len, chunk));
        self.len += array.len();
        Ok(())
    }

    /// Reads the grid of the item at `index`.
    #[inline]
    pub fn read(&self, index: usize, find: FindGrid, offset: u8) -> Reading {
        let chunks_begun = self.chunks.partition_point(|&(start, _)| start <= index);
        let (start, chunk) = &self.chunks[chunks_begun - 1];
        let index = index - start;
        let text = match chunk {
            Chunk::Strings(texts) => texts.is_valid(index).then(|| texts.value(index)),
            Chunk::LargeStrings(texts) => texts.is_valid(index).then(|| texts.value(index)),
            Chunk::Views(texts) => texts.is_valid(index).then(|| texts.value(index)),
            Chunk::Lists(lists) => return list_grid(lists, index, offset),
        };
        Ok(find(text.ok_or(Unreadable::NoText)?)?)
    }

    /// Builds a chunk with the texts of the items at `indices`. It has this column's string type,
    /// or plain `Utf8` if the column holds lists.
    fn strings(&self, usual: DefaultText, indices: Range<usize>, faults: &Faults) -> Exported {
        macro_rules! built_by {
            ($builder:expr) => {{
                let mut builder = $builder;
                usual.write(indices, faults, |text| builder.append_value(text));
                Exported(Arc::new(builder.finish()))
            }};
        }
        let count = indices.len();
        let bytes = count * if let DefaultText::Word(word) = usual { word.len() } else { 81 };
        match self.data_type {
            DataType::Utf8View => built_by!(StringViewBuilder::with_capacity(count)),
            DataType::LargeUtf8 => built_by!(LargeStringBuilder::with_capacity(count, bytes)),
            _ => built_by!(StringBuilder::with_capacity(count, bytes)),
        }
    }

    /// Builds a chunk of this column's list type from the `cells` of grids of this `shape`.
    fn lists(&self, cells: &[u8], shape: &[usize]) -> Result<Exported, ArrowError> {
        // `arrow_cast` is built without optimisation. So the cells are converted here, and it
        // converts only the lists around them.
        macro_rules! cells_as {
            ($cell:ty) => {
                Arc::new(PrimitiveArray::<$cell>::from_iter_values(
                    cells.iter().map(|&value| value as _),
                ))
            };
        }
        let mut cell_type = &self.data_type;
        while let Some(item) = item_type(cell_type) {
            cell_type = item;
        }
        let mut array: ArrayRef = downcast_integer! {
            cell_type => (cells_as),
            other => unreachable!("a column of lists of {other} has no grid shape"),
        };
        for &size in shape {
            let item = Arc::new(Field::new_list_field(array.data_type().clone(), true));
            array = Arc::new(FixedSizeListArray::try_new(item, size as i32, array, None)?);
        }
        arrow_cast::cast(&array, &self.data_type).map(Exported)
    }
}

#[pymethods]
impl Exported {
    /// Ignores `requested_schema`: the interface allows a producer to keep its own type.
    #[pyo3(signature = (requested_schema = None))]
    fn __arrow_c_array__<'py>(
        &self,
        py: Python<'py>,
        #[expect(unused_variables, reason = "callers name it")] requested_schema: Option<
            Bound<'py, PyAny>,
        >,
    ) -> PyResult<(Bound<'py, PyCapsule>, Bound<'py, PyCapsule>)> {
        let (array, schema) = to_ffi(&self.0.to_data()).map_err(value_error)?;
        Ok((
            PyCapsule::new_with_value(py, schema, c"arrow_schema")?,
            PyCapsule::new_with_value(py, array, c"arrow_array")?,
        ))
    }
}

fn item_type(list: &DataType) -> Option<&DataType> {
    match list {
        DataType::List(item) | DataType::LargeList(item) | DataType::FixedSizeList(item, _) => {
            Some(item.data_type())
        }
        _ => None,
    }
}

/// Returns the array that holds the items of all `lists`, and the range in it of list `index`.
fn items_of(lists: &ArrayRef, index: usize) -> Result<(&ArrayRef, Range<usize>), Unreadable> {
    if lists.is_null(index) {
        Err(Unreadable::Null)
    } else if let Some(lists) = lists.as_list_opt::<i32>() {
        Ok((lists.values(), lists.offsets()[index] as usize..lists.offsets()[index + 1] as usize))
    } else if let Some(lists) = lists.as_list_opt::<i64>() {
        Ok((lists.values(), lists.offsets()[index] as usize..lists.offsets()[index + 1] as usize))
    } else {
        let lists = lists.as_fixed_size_list();
        let size = lists.value_length() as usize;
        Ok((lists.values(), index * size..(index + 1) * size))
    }
}

/// Checks that `rows` are nine lists of nine cells, and returns the array of cells and their range
/// in it. The rows are consecutive, so their cells are too.
fn cells_of(lists: &ArrayRef, rows: Range<usize>) -> Result<(&ArrayRef, Range<usize>), Unreadable> {
    if rows.len() != 9 {
        return Err(Damage::Rows(rows.len()).into());
    }
    for (number, row) in (1..).zip(rows.clone()) {
        match items_of(lists, row)?.1.len() {
            9 => {}
            cells => return Err(Damage::RowLength(number, cells).into()),
        }
    }
    items_of(lists, rows.start).map(|(cells, first)| (cells, first.start..first.start + 81))
}

fn list_grid(lists: &ArrayRef, index: usize, offset: u8) -> Reading {
    let (items, range) = items_of(lists, index)?;
    let (cells, range) =
        if items.data_type().is_integer() { (items, range) } else { cells_of(items, range)? };
    if cells.nulls().is_some_and(|nulls| range.clone().any(|cell| nulls.is_null(cell))) {
        return Err(Unreadable::Null);
    }
    let wrong_length = Damage::from(PuzzleError::Length(range.len()));
    downcast_integer_array!(
        cells => {
            let numbers = cells.values()[range].try_into().map_err(|_| wrong_length)?;
            puzzle_of_numbers(numbers, offset)
        },
        other => unreachable!("a column of lists of {other} has no grid shape"),
    )
}
