//! Reads values from Arrow arrays: strings, bytes, lists, chat messages, or a column for each cell.

use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::types::{Float32Type, Float64Type};
use arrow_array::{Array, ArrayRef, BinaryViewArray, Float64Array, downcast_integer_array};
use arrow_cast::cast;
use arrow_schema::{ArrowError, DataType};

use crate::read::decode::{Speaker, Value};

/// The rows of one field, in the few forms that matter.
pub enum Values {
    Texts(BinaryViewArray),
    Numbers(Float64Array),
    /// Lists whose elements lie end to end in `items`. `starts` has the index at which each begins,
    /// and `array` tells which lists are null.
    Lists {
        starts: Vec<usize>,
        items: Box<Values>,
        array: ArrayRef,
    },
    Messages {
        roles: Box<Values>,
        contents: Box<Values>,
    },
    /// A column for each cell.
    Spread(Vec<Values>),
}

impl Values {
    /// Whether a field of this type can hold a grid. A single number can't, but is accepted if it
    /// `is_cell`: an item of a list, or one of a grid's many columns.
    pub fn can_read(kind: &DataType, is_cell: bool) -> bool {
        use DataType::*;
        match kind {
            Utf8View | BinaryView | FixedSizeBinary(_) | Null => true,
            List(item) => Values::can_read(item.data_type(), true),
            Struct(fields) => ["role", "content"].into_iter().all(|name| {
                fields
                    .find(name)
                    .is_some_and(|(_, field)| Values::can_read(field.data_type(), false))
            }),
            _ => is_cell && kind.is_numeric(),
        }
    }

    /// Converts `array`, whose type must pass [`Values::can_read`].
    pub fn of(array: &ArrayRef) -> Result<Values, ArrowError> {
        match array.data_type() {
            DataType::Utf8View => {
                Ok(Values::Texts(array.as_string_view().clone().to_binary_view()))
            }
            DataType::BinaryView => Ok(Values::Texts(array.as_binary_view().clone())),
            DataType::FixedSizeBinary(_) => Values::of(&cast(array, &DataType::Binary)?),
            DataType::List(_) => {
                let lists = array.as_list::<i32>();
                let starts = lists.offsets().iter().map(|&start| start as usize).collect();
                Ok(Values::Lists {
                    starts,
                    items: Box::new(Values::of(lists.values())?),
                    array: array.clone(),
                })
            }
            DataType::Struct(_) => {
                let child = |name| Values::of(&array.as_struct()[name]).map(Box::new);
                Ok(Values::Messages { roles: child("role")?, contents: child("content")? })
            }
            kind if kind.is_numeric() => Ok(Values::Numbers(as_floats(array)?)),
            _ => Values::of(&cast(array, &DataType::BinaryView)?),
        }
    }

    /// Returns the value in `row`. `offset` is what was added to each number when it was stored.
    pub fn get(&self, row: usize, offset: u8) -> Value<'_> {
        let numbers = |numbers: Vec<f64>| Value::Numbers(numbers, Some(offset));
        match self {
            Values::Texts(_) => match self.bytes(row) {
                None => Value::Missing,
                Some(bytes) if are_cell_values(bytes) => {
                    numbers(bytes.iter().map(|&byte| byte.into()).collect())
                }
                Some(bytes) => Value::Text(String::from_utf8_lossy(bytes)),
            },
            Values::Lists { array, .. } if array.is_null(row) => Value::Missing,
            Values::Lists { starts, items, .. } => items.list(starts[row]..starts[row + 1], offset),
            Values::Spread(columns) => {
                match columns.iter().map(|column| column.number(row)).collect() {
                    Some(cells) => numbers(cells),
                    None => {
                        Value::List(columns.iter().map(|column| column.get(row, offset)).collect())
                    }
                }
            }
            Values::Messages { contents, .. } => contents.get(row, offset),
            Values::Numbers(_) => Value::Number(""),
        }
    }

    /// Returns the rows in the range `items` as one list.
    fn list(&self, items: Range<usize>, offset: u8) -> Value<'_> {
        let is_square = |starts: &[usize]| {
            starts[items.start..=items.end].windows(2).all(|pair| pair[1] - pair[0] == items.len())
        };
        match self {
            Values::Numbers(_) => {
                Value::Numbers(items.filter_map(|item| self.number(item)).collect(), Some(offset))
            }
            Values::Lists { starts, items: cells, .. }
                if matches!(**cells, Values::Numbers(_))
                    && (items.len() == 1 || is_square(starts)) =>
            {
                cells.list(starts[items.start]..starts[items.end], offset)
            }
            Values::Messages { roles, .. } => {
                let speaker = |item| Speaker::of(str::from_utf8(roles.bytes(item)?).ok()?);
                Value::Chat(
                    items
                        .map(|item| {
                            (speaker(item).unwrap_or(Speaker::System), self.get(item, offset))
                        })
                        .collect(),
                )
            }
            _ => Value::List(items.map(|item| self.get(item, offset)).collect()),
        }
    }

    /// The bytes of `row`, if it is a string or bytes.
    #[inline(always)]
    pub fn bytes(&self, row: usize) -> Option<&[u8]> {
        let Values::Texts(texts) = self else { return None };
        texts.is_valid(row).then(|| texts.value(row))
    }

    /// Returns the number in `row`, if these are numbers. A null becomes infinity, which is later
    /// reported as not being a whole number.
    fn number(&self, row: usize) -> Option<f64> {
        let Values::Numbers(numbers) = self else { return None };
        Some(if numbers.is_valid(row) { numbers.value(row) } else { f64::INFINITY })
    }
}

/// Whether most `bytes` are small enough to be the values of cells, rather than text.
fn are_cell_values(bytes: &[u8]) -> bool {
    2 * bytes.iter().filter(|&&byte| byte <= 26 && !byte.is_ascii_whitespace()).count()
        > bytes.len()
}

/// Converts an array of numbers to floats. `cast` is built without optimisation, so the usual types
/// of cells don't go through it.
fn as_floats(array: &ArrayRef) -> Result<Float64Array, ArrowError> {
    Ok(downcast_integer_array!(
        array => array.unary(|number| number as f64),
        DataType::Float32 => array.as_primitive::<Float32Type>().unary(f64::from),
        _ => cast(array, &DataType::Float64)?.as_primitive::<Float64Type>().clone(),
    ))
}
