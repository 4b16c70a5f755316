//! The grids in Arrow arrays: strings, bytes, lists, or a column for each cell.

use std::borrow::Cow;
use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::downcast_integer_array;
use arrow_array::types::Float32Type;
use arrow_array::types::Float64Type;
use arrow_array::{Array, ArrayRef, BinaryViewArray, Float64Array};
use arrow_cast::cast;
use arrow_schema::{ArrowError, DataType};

use crate::read::cells::{self, Mark, Reading};
use crate::read::damage::Damage;
use crate::read::field::{self, Role};
use crate::read::names;
use crate::read::notation::{GridReading, Notation};

/// The values of a field, and how they are grouped into rows.
pub(super) struct Grids {
    /// One array, or one for each cell.
    values: Vec<Values>,
    /// For each level of lists, from the outermost, where each list starts in the next.
    levels: Vec<Vec<usize>>,
    outer: ArrayRef,
    offset: u8,
}

enum Values {
    Numbers(Float64Array),
    Texts(BinaryViewArray),
}

impl Grids {
    /// A lone number is no grid, unless it is one of 81.
    pub fn can_read(kind: &DataType, is_cell: bool) -> bool {
        use DataType::*;
        match kind {
            Utf8 | LargeUtf8 | Utf8View | Binary | LargeBinary | BinaryView
            | FixedSizeBinary(_) | Null => true,
            Dictionary(_, values) => Grids::can_read(values, is_cell),
            List(item) | LargeList(item) | FixedSizeList(item, _) => {
                Grids::can_read(item.data_type(), true)
            }
            // A list of messages.
            Struct(fields) => {
                fields.find("content").is_some_and(|(_, it)| Grids::can_read(it.data_type(), false))
            }
            _ => is_cell && kind.is_numeric(),
        }
    }

    pub fn of(arrays: &[ArrayRef], offset: u8) -> Result<Grids, ArrowError> {
        let (mut inner, mut levels) = (arrays.to_vec(), Vec::new());
        while let [array] = &inner[..]
            && let Some((starts, items)) = unnest(array)
        {
            levels.push(starts);
            inner = vec![
                items
                    .as_struct_opt()
                    .and_then(|it| it.column_by_name("content"))
                    .unwrap_or(&items)
                    .clone(),
            ];
        }
        let values = inner.iter().map(Values::of).collect::<Result<_, _>>()?;
        Ok(Grids { values, levels, outer: arrays[0].clone(), offset })
    }

    #[inline]
    pub fn get(&self, row: usize, role: Role) -> Reading {
        if let Role::Other(notation, is_answer) = role {
            return Notation::likeness_of(self.get_other(row, notation, is_answer));
        }
        match (&self.values[..], self.levels.len()) {
            ([Values::Texts(texts)], 0) if texts.is_valid(row) => {
                self.of_bytes(texts.value(row), role)
            }
            ([_], _) if self.outer.is_null(row) || self.levels.is_empty() => Err(Damage::Missing),
            ([values], _) => self.of_list(values, row, role),
            (columns, _) => self.of_cells(columns.iter().map(|values| (values, row))),
        }
    }

    /// As [`Grids::get`], for a grid in another notation.
    pub fn get_other(&self, row: usize, notation: Notation, is_answer: bool) -> GridReading {
        let lists = self.lists(row);
        let is_uneven = |it: &Vec<_>| lists.len() > 1 && it.len() != notation.side();
        match lists
            .iter()
            .flatten()
            .map(|&(values, at)| values.number(at))
            .collect::<Option<Vec<_>>>()
        {
            Some(numbers) if !lists.iter().any(is_uneven) => {
                notation.grid_of_numbers(&numbers, self.offset)
            }
            _ => notation.read(&self.as_text(row), is_answer),
        }
    }

    /// What `row` holds, as a string or as lists in brackets.
    pub fn as_text(&self, row: usize) -> Cow<'_, str> {
        let word = |&(values, at): &(&Values, usize)| match values.number(at) {
            Some(number) => (number - f64::from(self.offset)).to_string(),
            None => values.text(at).to_owned(),
        };
        let list = |items: &Vec<_>| {
            let words = Vec::from_iter(items.iter().map(word));
            if words.iter().any(|it| it.len() > 4) { words.join("\n") } else { words.join(",") }
        };
        match &self.lists(row)[..] {
            [items] if items.len() == 1 => items[0].0.text(items[0].1).into(),
            lists => Vec::from_iter(lists.iter().map(list)).join("],[").into(),
        }
    }

    /// The values of `row`, by their innermost lists.
    fn lists(&self, row: usize) -> Vec<Vec<(&Values, usize)>> {
        let ([values], Some((innermost, outer))) = (&self.values[..], self.levels.split_last())
        else {
            return vec![self.values.iter().map(|values| (values, row)).collect()];
        };
        let own = row..row + usize::from(self.outer.is_valid(row));
        let lists = outer.iter().fold(own, |range, starts| starts[range.start]..starts[range.end]);
        lists
            .map(|list| (innermost[list]..innermost[list + 1]).map(|at| (values, at)).collect())
            .collect()
    }

    /// The string in `row`, if it holds one.
    pub fn text(&self, row: usize) -> &str {
        if let ([values], []) = (&self.values[..], &self.levels[..]) {
            values.text(row).trim()
        } else {
            ""
        }
    }

    /// The cells of `row`, if it is a string of 81 digits and dots, as most are.
    #[inline(always)]
    pub fn bare(&self, row: usize) -> Option<&[u8; 81]> {
        let ([Values::Texts(texts)], []) = (&self.values[..], &self.levels[..]) else {
            return None;
        };
        let cells = texts.value(row).try_into().ok()?;
        (texts.is_valid(row) && self.outer.is_valid(row) && cells::are_cells(cells, b'.'))
            .then_some(cells)
    }

    /// Whether `row` only says that it has no grid.
    pub fn is_stand_in(&self, row: usize) -> bool {
        let is_word = matches!((&self.values[..], self.levels.len()), ([Values::Texts(texts)], 0) if texts.value(row).len() < 26);
        self.values.len() == 1 && self.outer.is_null(row)
            || is_word && names::is_stand_in(self.text(row))
    }

    /// Bytes are text, unless they are 81 small values.
    #[inline]
    fn of_bytes(&self, bytes: &[u8], role: Role) -> Reading {
        match cells::bare_grid(bytes) {
            Some(grid) => Ok(grid),
            None if bytes.iter().filter(|&&byte| byte < 9).count() * 2 > bytes.len() => {
                cells::from_numbers(
                    &bytes.iter().map(|&byte| byte.into()).collect::<Vec<_>>(),
                    self.offset,
                )
            }
            None => field::grid(&String::from_utf8_lossy(bytes), role),
        }
    }

    fn of_list(&self, values: &Values, row: usize, role: Role) -> Reading {
        let mut range = row..row + 1;
        for (level, starts) in self.levels.iter().enumerate() {
            let lengths = || starts[range.start..=range.end].windows(2).map(|it| it[1] - it[0]);
            if let Some(odd) =
                lengths().position(|length| length != 9).filter(|_| level > 0 && range.len() > 1)
            {
                return Err(if range.len() == 9 {
                    Damage::RowLength(odd + 1, lengths().nth(odd).unwrap_or(0))
                } else {
                    Damage::Rows(range.len())
                });
            }
            range = starts[range.start]..starts[range.end];
        }
        match values {
            _ if range.is_empty() => Err(Damage::Missing),
            Values::Texts(_) if range.len() < 26 => {
                field::grid(&range.map(|at| values.text(at)).collect::<Vec<_>>().join("\n"), role)
            }
            _ => self.of_range(values, range),
        }
    }

    fn of_range(&self, values: &Values, range: Range<usize>) -> Reading {
        match values {
            Values::Numbers(numbers) if numbers.null_count() == 0 => {
                cells::from_numbers(&numbers.values()[range], self.offset)
            }
            _ => self.of_cells(range.map(|at| (values, at))),
        }
    }

    fn of_cells<'a>(&self, cells: impl Iterator<Item = (&'a Values, usize)> + Clone) -> Reading {
        match cells.clone().map(|(values, at)| values.number(at)).collect::<Option<Vec<f64>>>() {
            Some(numbers) => cells::from_numbers(&numbers, self.offset),
            None => cells::from_marks(
                &cells.map(|(values, at)| Mark::of(values.text(at).trim())).collect::<Vec<_>>(),
            ),
        }
    }
}

impl Values {
    fn of(array: &ArrayRef) -> Result<Values, ArrowError> {
        Ok(match array.data_type() {
            DataType::Utf8View => Values::Texts(array.as_string_view().clone().to_binary_view()),
            DataType::Dictionary(_, values) => Values::of(&cast(array, values)?)?,
            DataType::FixedSizeBinary(_) => Values::of(&cast(array, &DataType::Binary)?)?,
            kind if kind.is_numeric() => Values::Numbers(as_floats(array)?),
            _ => Values::Texts(cast(array, &DataType::BinaryView)?.as_binary_view().clone()),
        })
    }

    /// A null is no whole number.
    fn number(&self, at: usize) -> Option<f64> {
        match self {
            Values::Numbers(numbers) => {
                Some(if numbers.is_valid(at) { numbers.value(at) } else { f64::INFINITY })
            }
            Values::Texts(_) => None,
        }
    }

    fn text(&self, at: usize) -> &str {
        match self {
            Values::Texts(texts) if texts.is_valid(at) => {
                str::from_utf8(texts.value(at)).unwrap_or("\u{fffd}")
            }
            _ => "",
        }
    }
}

/// The items of an array of lists, and where each list starts among them.
fn unnest(array: &ArrayRef) -> Option<(Vec<usize>, ArrayRef)> {
    if let Some(lists) = array.as_list_opt::<i32>() {
        Some((lists.offsets().iter().map(|&it| it as usize).collect(), lists.values().clone()))
    } else if let Some(lists) = array.as_list_opt::<i64>() {
        Some((lists.offsets().iter().map(|&it| it as usize).collect(), lists.values().clone()))
    } else {
        let lists = array.as_fixed_size_list_opt()?;
        Some((
            (0..=lists.len()).map(|at| at * lists.value_length() as usize).collect(),
            lists.values().clone(),
        ))
    }
}

/// `cast` is built without optimisation, so the usual types of cells don't go through it.
fn as_floats(array: &ArrayRef) -> Result<Float64Array, ArrowError> {
    Ok(downcast_integer_array!(
        array => array.unary(|number| number as f64),
        DataType::Float32 => array.as_primitive::<Float32Type>().unary(f64::from),
        _ => cast(array, &DataType::Float64)?.as_primitive::<Float64Type>().clone(),
    ))
}
