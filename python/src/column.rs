//! Arrow columns, in and out through the Arrow PyCapsule interface, with no Python object an item.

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
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::input::{Find, Reading, Unreadable, narrow};
use crate::output::{Faults, Usual, in_chunks};

/// A column of strings, of lists of 81 integers, or of lists of nine such lists.
#[pyclass(frozen)]
pub struct Column {
    data_type: DataType,
    /// Each with the index of its first item.
    chunks: Vec<(usize, Chunk)>,
    len: usize,
}

/// Its type is settled once, and not for every item.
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
    /// The column that `source` exports, unless its type holds no grids.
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
            column.push(array).map_err(exception)?;
        }
        Ok(Some(column))
    }

    pub fn __len__(&self) -> usize {
        self.len
    }

    /// How the numbers of one grid are nested; `None` for strings.
    pub fn grid_shape(&self) -> Option<Vec<usize>> {
        match item_type(&self.data_type)? {
            cell if cell.is_integer() => Some(vec![81]),
            row => item_type(row)?.is_integer().then(|| vec![9, 9]),
        }
    }

    /// The rows of `grids` in this column's type. Among strings, `faults` take their places.
    fn grids(&self, grids: PyReadonlyArray2<u8>, faults: Faults) -> PyResult<Vec<Exported>> {
        let rows = grids.as_slice()?.as_chunks().0;
        in_chunks(grids.py(), rows.len(), |indices| match self.grid_shape() {
            Some(shape) => self.lists(rows[indices].as_flattened(), &shape).map_err(exception),
            None => Ok(self.strings(Usual::Grid(rows), indices, &faults)),
        })
    }

    /// The word `usual` for each item but the `faults`.
    fn words(&self, py: Python, usual: &str, faults: Faults) -> PyResult<Vec<Exported>> {
        in_chunks(py, self.len, |indices| Ok(self.strings(Usual::Word(usual), indices, &faults)))
    }
}

impl Column {
    fn push(&mut self, array: Result<ArrayRef, ArrowError>) -> Result<(), ArrowError> {
        // Only a dictionary is changed by this.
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

    /// The grid of one item.
    #[inline]
    pub fn read(&self, index: usize, find: Find, offset: u8) -> Reading {
        let (start, chunk) = &self.chunks[self.chunks.partition_point(|it| it.0 <= index) - 1];
        let index = index - start;
        let text = match chunk {
            Chunk::Strings(texts) => texts.is_valid(index).then(|| texts.value(index)),
            Chunk::LargeStrings(texts) => texts.is_valid(index).then(|| texts.value(index)),
            Chunk::Views(texts) => texts.is_valid(index).then(|| texts.value(index)),
            Chunk::Lists(lists) => return list_grid(lists, index, offset),
        };
        Ok(find(text.ok_or(Unreadable::NoText)?)?)
    }

    /// Texts in this column's type, if that is one of strings.
    fn strings(&self, usual: Usual, indices: Range<usize>, faults: &Faults) -> Exported {
        macro_rules! built_by {
            ($builder:expr) => {{
                let mut builder = $builder;
                usual.write(indices, faults, |text| builder.append_value(text));
                Exported(Arc::new(builder.finish()))
            }};
        }
        let count = indices.len();
        let bytes = count * if let Usual::Word(word) = usual { word.len() } else { 81 };
        match self.data_type {
            DataType::Utf8View => built_by!(StringViewBuilder::with_capacity(count)),
            DataType::LargeUtf8 => built_by!(LargeStringBuilder::with_capacity(count, bytes)),
            _ => built_by!(StringBuilder::with_capacity(count, bytes)),
        }
    }

    /// Grids of this `shape` in this column's type.
    fn lists(&self, cells: &[u8], shape: &[usize]) -> Result<Exported, ArrowError> {
        // `cast` is built without optimisation, so it is left only the lists around the cells.
        macro_rules! cells_as {
            ($cell:ty) => {
                Arc::new(PrimitiveArray::<$cell>::from_iter_values(cells.iter().map(|&it| it as _)))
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
    /// The interface lets a producer keep to its own type, whichever is asked for.
    #[pyo3(signature = (requested_schema = None))]
    fn __arrow_c_array__<'py>(
        &self,
        py: Python<'py>,
        #[expect(unused_variables, reason = "callers name it")] requested_schema: Option<
            Bound<'py, PyAny>,
        >,
    ) -> PyResult<(Bound<'py, PyCapsule>, Bound<'py, PyCapsule>)> {
        let (array, schema) = to_ffi(&self.0.to_data()).map_err(exception)?;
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

/// The items of all `lists`, and which of them belong to one.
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

/// The cells of a board. Its `rows` follow each other, and so do they.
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
        cells => narrow(cells.values()[range].try_into().map_err(|_| wrong_length)?, offset),
        other => unreachable!("a column of lists of {other} has no grid shape"),
    )
}

fn exception(error: ArrowError) -> PyErr {
    PyValueError::new_err(error.to_string())
}
