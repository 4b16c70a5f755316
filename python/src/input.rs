//! Reads Python's strings, arrays and columns as puzzles.

use std::borrow::Cow;
use std::ops::Range;

use gridlane::files::{Damage, answer_in, puzzle_in};
use gridlane::internal::{TextReader, as_puzzles};
use gridlane::{Puzzle, Variant};
use numpy::{Element, PyReadonlyArray2};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyList, PyString};

use crate::column::Column;
use crate::error::value_error;
use crate::item::{FindGrid, Reading, Unreadable, puzzle_of_numbers};

/// The hint that is appended to the error about a 10 in an array.
pub const PLUS_ONE_HINT: &str = "; if each value is stored plus one, pass offset=1";

/// How many items are examined to tell whether an input stores each value plus one.
const SAMPLE: usize = 64;

/// The grids that a function is given. It is extracted from the Python class `Batch`.
pub struct Input<'py> {
    items: Items<'py>,
    /// The number that stands for a blank, 0 or 1, in items that are numbers.
    offset: u8,
}

enum Items<'py> {
    Texts(Vec<Option<PyBackedStr>>),
    Column(Bound<'py, Column>),
    Array(Array<'py>),
}

/// A contiguous array with 81 columns.
#[derive(FromPyObject)]
enum Array<'py> {
    U8(PyReadonlyArray2<'py, u8>),
    I64(PyReadonlyArray2<'py, i64>),
    I32(PyReadonlyArray2<'py, i32>),
    I16(PyReadonlyArray2<'py, i16>),
    I8(PyReadonlyArray2<'py, i8>),
    U16(PyReadonlyArray2<'py, u16>),
    U32(PyReadonlyArray2<'py, u32>),
    U64(PyReadonlyArray2<'py, u64>),
}

/// A view of an [`Input`] that any thread may read without holding the GIL.
pub struct Grids<'a> {
    pub count: usize,
    /// The items, if they are bytes without an offset. Those can be used as puzzles without a copy.
    bytes: Option<&'a [[u8; 81]]>,
    read: Box<dyn Fn(usize) -> Reading + Send + Sync + 'a>,
}

/// Consecutive items of an input.
pub struct Batch<'a> {
    indices: Range<usize>,
    /// The puzzles of the readable items, in order.
    pub puzzles: Cow<'a, [Puzzle]>,
    unreadable: Vec<(usize, Unreadable)>,
}

/// This is written by hand because a derived version would turn Ctrl-C into a `TypeError`, and
/// would spend a microsecond on each variant that it tries.
impl<'py> FromPyObject<'_, 'py> for Input<'py> {
    type Error = PyErr;

    fn extract(batch: Borrowed<'_, 'py, PyAny>) -> PyResult<Input<'py>> {
        let items = batch.getattr(intern!(batch.py(), "items"))?;
        let items = if let Ok(list) = items.cast::<PyList>() {
            Items::Texts(texts(list)?)
        } else if let Ok(column) = items.cast::<Column>() {
            Items::Column(column.clone())
        } else {
            Items::Array(items.extract()?)
        };
        Ok(Input { items, offset: batch.getattr(intern!(batch.py(), "offset"))?.extract()? })
    }
}

impl Input<'_> {
    /// The items as puzzles.
    pub fn grids(&self) -> PyResult<Grids<'_>> {
        self.checked(puzzle_in)
    }

    /// As [`Input::grids`], but a text with a puzzle of another size is [`Damage::NotClassic`].
    pub fn grids_to_score(&self) -> PyResult<Grids<'_>> {
        self.checked(|text| {
            let is_other = || reader_for(text, Variant::Classic).is_some();
            puzzle_in(text).map_err(|damage| if is_other() { Damage::NotClassic } else { damage })
        })
    }

    /// The items as answers. In a text, the answer is the last full grid.
    pub fn answers(&self) -> PyResult<Grids<'_>> {
        self.checked(answer_in)
    }

    /// Reads the items, but fails if they are numbers that are evidently stored plus one while
    /// `offset` is 0. Nearly every grid would otherwise be invalid.
    fn checked(&self, find: FindGrid) -> PyResult<Grids<'_>> {
        let grids = self.read(find, self.offset)?;
        if self.offset == 0
            && self.are_numbers()
            && let Some(ten) = sign_of_plus_one(&grids, &self.read(find, 1)?)
        {
            return Err(value_error(format!("{ten}{PLUS_ONE_HINT}")));
        }
        Ok(grids)
    }

    fn are_numbers(&self) -> bool {
        match &self.items {
            Items::Texts(_) => false,
            Items::Column(column) => column.get().grid_shape().is_some(),
            Items::Array(_) => true,
        }
    }

    fn read(&self, find: FindGrid, offset: u8) -> PyResult<Grids<'_>> {
        match &self.items {
            Items::Texts(texts) => Ok(Grids::of(texts, move |text| {
                Ok(find(text.as_ref().ok_or(Unreadable::NoText)?)?)
            })),
            Items::Column(column) => {
                let column = column.get();
                let read = Box::new(move |index| column.read(index, find, offset));
                Ok(Grids { count: column.__len__(), bytes: None, read })
            }
            Items::Array(array) => array.grids(offset),
        }
    }
}

impl Array<'_> {
    fn grids(&self, offset: u8) -> PyResult<Grids<'_>> {
        match self {
            Array::U8(array) => {
                let bytes = (offset == 0).then_some(array.as_slice()?.as_chunks().0);
                Ok(Grids { bytes, ..Grids::of_array(array, offset)? })
            }
            Array::I8(array) => Grids::of_array(array, offset),
            Array::U16(array) => Grids::of_array(array, offset),
            Array::I16(array) => Grids::of_array(array, offset),
            Array::U32(array) => Grids::of_array(array, offset),
            Array::I32(array) => Grids::of_array(array, offset),
            Array::U64(array) => Grids::of_array(array, offset),
            Array::I64(array) => Grids::of_array(array, offset),
        }
    }
}

impl<'a> Grids<'a> {
    fn of_array<T>(array: &'a PyReadonlyArray2<T>, offset: u8) -> PyResult<Grids<'a>>
    where
        T: Element + Copy + Into<i128> + TryInto<u8>,
    {
        Ok(Grids::of(array.as_slice()?.as_chunks().0, move |row| puzzle_of_numbers(row, offset)))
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
    /// Fails if a puzzle has another size than 9x9. A right answer to it would otherwise silently
    /// score nothing.
    pub fn ensure_classic(&self) -> PyResult<()> {
        let is_other =
            |cause: &Unreadable| matches!(cause, Unreadable::Damaged(Damage::NotClassic));
        match self.unreadable.iter().find(|(_, cause)| is_other(cause)) {
            Some((index, _)) => Err(value_error(format!(
                "puzzle {index} is no classic 9x9 puzzle; gridlane.grids.score_each takes any size"
            ))),
            None => Ok(()),
        }
    }

    /// Yields each item's index and result, given the `results` of the readable items alone.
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

/// Returns a reader for the size of the puzzle in `text`, or `None` if `text` holds no puzzle.
pub fn reader_for(text: &str, variant: Variant) -> Option<TextReader> {
    TextReader::new(&[text], None, variant, None).ok().filter(|reader| reader.puzzle(text).is_ok())
}

fn texts(list: &Bound<PyList>) -> PyResult<Vec<Option<PyBackedStr>>> {
    let text = |item: Bound<PyAny>| item.cast_into::<PyString>().ok()?.try_into().ok();
    list.iter().map(|item| list.py().check_signals().map(|()| text(item))).collect()
}

/// Looks in the first items for evidence that each value is stored plus one, and returns the error
/// that its 10 causes. `plain` reads the items as they are, and `less_one` subtracts one.
///
/// The evidence is an item that is a plausible puzzle only after subtracting, while no item has a
/// 0. Rows of nothing but zeros are ignored, since they may pad a batch.
fn sign_of_plus_one(plain: &Grids, less_one: &Grids) -> Option<Unreadable> {
    // An ordinary solution with a stray 10 has no clash after subtracting either. But its ones
    // become blanks, which leaves 72 or 73 clues, so those counts are no evidence.
    let is_plausible =
        |grid: Puzzle| matches!(grid.clue_count(), 17..72 | 74..) && grid.clash().is_none();
    let mut sign = None;
    for index in 0..plain.count.min(SAMPLE) {
        match (plain.get(index), less_one.get(index)) {
            (Ok(grid), _) if grid == Puzzle::EMPTY => {}
            (_, Err(Unreadable::Value { number: 0, .. })) => return None,
            (Err(ten), Ok(grid)) if sign.is_none() && is_plausible(grid) => sign = Some(ten),
            _ => {}
        }
    }
    sign
}
