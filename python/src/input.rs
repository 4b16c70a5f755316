//! Python's strings and arrays as puzzles.

use std::borrow::Cow;
use std::ops::Range;

use gridlane::files::{Damage, answer_in, puzzle_in};
use gridlane::internal::as_puzzles;
use gridlane::{Cell, Puzzle, PuzzleError};
use numpy::{Element, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyString;

/// A contiguous array with 81 columns, or a list that should hold strings.
#[derive(FromPyObject)]
pub enum Input<'py> {
    U8(PyReadonlyArray2<'py, u8>),
    I8(PyReadonlyArray2<'py, i8>),
    U16(PyReadonlyArray2<'py, u16>),
    I16(PyReadonlyArray2<'py, i16>),
    U32(PyReadonlyArray2<'py, u32>),
    I32(PyReadonlyArray2<'py, i32>),
    U64(PyReadonlyArray2<'py, u64>),
    I64(PyReadonlyArray2<'py, i64>),
    Texts(#[pyo3(from_py_with = texts)] Vec<Option<PyBackedStr>>),
}

/// An [`Input`] that any thread may read without the interpreter.
pub struct Grids<'a> {
    pub count: usize,
    /// The items, if they are laid out as puzzles are.
    bytes: Option<&'a [[u8; 81]]>,
    read: Box<dyn Fn(usize) -> Reading + Send + Sync + 'a>,
}

/// A grid, or why an item is none.
pub type Reading = Result<Puzzle, Unreadable>;

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Unreadable {
    #[error(transparent)]
    Damaged(#[from] Damage),
    #[error("{1} in {0} is not from 0 to 9")]
    Value(Cell, i128),
    #[error("the value is missing or is not text")]
    NoText,
}

/// Consecutive items of an input.
pub struct Batch<'a> {
    indices: Range<usize>,
    /// Those that are readable, in order.
    pub puzzles: Cow<'a, [Puzzle]>,
    unreadable: Vec<(usize, Unreadable)>,
}

impl Input<'_> {
    /// The items as puzzles.
    pub fn grids(&self) -> PyResult<Grids<'_>> {
        self.read_by(puzzle_in)
    }

    /// The items as answers: of a text, its last full grid.
    pub fn answers(&self) -> PyResult<Grids<'_>> {
        self.read_by(answer_in)
    }

    fn read_by(&self, find: fn(&str) -> Result<Puzzle, Damage>) -> PyResult<Grids<'_>> {
        match self {
            Input::U8(array) => Ok(Grids::of_bytes(array.as_slice()?.as_chunks().0)),
            Input::I8(array) => Grids::of_array(array),
            Input::U16(array) => Grids::of_array(array),
            Input::I16(array) => Grids::of_array(array),
            Input::U32(array) => Grids::of_array(array),
            Input::I32(array) => Grids::of_array(array),
            Input::U64(array) => Grids::of_array(array),
            Input::I64(array) => Grids::of_array(array),
            Input::Texts(texts) => Ok(Grids::of(texts, move |text| {
                Ok(find(text.as_ref().ok_or(Unreadable::NoText)?)?)
            })),
        }
    }
}

impl<'a> Grids<'a> {
    fn of_bytes(rows: &'a [[u8; 81]]) -> Grids<'a> {
        Grids { bytes: Some(rows), ..Grids::of(rows, narrow) }
    }

    fn of_array<T>(array: &'a PyReadonlyArray2<T>) -> PyResult<Grids<'a>>
    where
        T: Element + Copy + Into<i128> + TryInto<u8>,
    {
        Ok(Grids::of(array.as_slice()?.as_chunks().0, narrow))
    }

    fn of<T: Sync>(items: &'a [T], read: impl Fn(&T) -> Reading + Send + Sync + 'a) -> Grids<'a> {
        Grids { count: items.len(), bytes: None, read: Box::new(move |index| read(&items[index])) }
    }

    pub fn get(&self, index: usize) -> Reading {
        (self.read)(index)
    }

    pub fn batch(&self, indices: Range<usize>) -> Batch<'a> {
        match self.bytes.and_then(|rows| as_puzzles(&rows[indices.clone()])) {
            Some(puzzles) => Batch { indices, puzzles: puzzles.into(), unreadable: Vec::new() },
            None => self.converted(indices),
        }
    }

    fn converted(&self, indices: Range<usize>) -> Batch<'a> {
        let (mut puzzles, mut unreadable) = (Vec::with_capacity(indices.len()), Vec::new());
        for index in indices.clone() {
            match self.get(index) {
                Ok(puzzle) => puzzles.push(puzzle),
                Err(cause) => unreadable.push((index, cause)),
            }
        }
        Batch { indices, puzzles: puzzles.into(), unreadable }
    }
}

impl Batch<'_> {
    /// Each item's index and result, given the `results` of the readable ones.
    pub fn align<T>(
        &self,
        results: impl IntoIterator<Item = T>,
    ) -> impl Iterator<Item = (usize, Result<T, Unreadable>)> {
        let (mut results, mut unreadable) =
            (results.into_iter(), self.unreadable.iter().peekable());
        self.indices.clone().map_while(move |index| {
            match unreadable.next_if(|&&(at, _)| at == index) {
                Some(&(_, cause)) => Some((index, Err(cause))),
                None => Some((index, Ok(results.next()?))),
            }
        })
    }
}

fn texts(list: &Bound<PyAny>) -> PyResult<Vec<Option<PyBackedStr>>> {
    let text = |item: Bound<PyAny>| item.cast_into::<PyString>().ok()?.try_into().ok();
    list.try_iter()?.map(|item| list.py().check_signals().and(item).map(text)).collect()
}

fn narrow<T: Copy + Into<i128> + TryInto<u8>>(row: &[T; 81]) -> Reading {
    let mut values = [0; 81];
    for (value, &wide) in values.iter_mut().zip(row) {
        *value = wide.try_into().unwrap_or(u8::MAX);
    }
    Puzzle::from_values(values).map_err(|error| match error {
        PuzzleError::Value(cell, _) => Unreadable::Value(cell, row[cell.index()].into()),
        error => Damage::from(error).into(),
    })
}
