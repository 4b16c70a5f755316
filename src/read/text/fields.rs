//! The fields of one row.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::read::cells::{self, Mark, Reading};
use crate::read::field::{self, Role};
use crate::read::lines::{range_in, without_bom};

#[derive(Debug)]
pub(crate) struct Field<'a> {
    /// As it stands in the row, without the quotes and spaces around it.
    pub typed: &'a str,
    pub value: Cow<'a, str>,
}

pub(crate) struct Splitter {
    separator: u8,
    /// Built for the first row with a quote, since that takes a while.
    quoted: Option<Reader>,
}

impl Splitter {
    pub fn new(separator: u8) -> Splitter {
        Splitter { separator, quoted: None }
    }

    /// Spaces in a row are one separator.
    pub fn split<'a>(&mut self, row: &'a str) -> Vec<Field<'a>> {
        let row = without_bom(row);
        let mut fields = if row.contains('"') {
            self.split_quoted(row)
        } else {
            row.split(char::from(self.separator))
                .map(|it| Field { typed: it, value: it.into() })
                .collect()
        };
        if self.separator == b' ' {
            fields.retain(|field| !field.typed.is_empty());
        }
        fields
            .iter_mut()
            .for_each(|field| field.typed = field.typed.trim().trim_matches('"').trim());
        fields
    }

    fn split_quoted<'a>(&mut self, row: &'a str) -> Vec<Field<'a>> {
        let reader = self
            .quoted
            .get_or_insert_with(|| ReaderBuilder::new().delimiter(self.separator).build());
        reader.reset();
        let (mut fields, mut value) = (Vec::new(), vec![0; row.len() + 1]);
        let (mut start, mut at, mut length) = (0, 0, 0);
        loop {
            let (result, read, written) =
                reader.read_field(&row.as_bytes()[at..], &mut value[length..]);
            (at, length) = (at + read, length + written);
            match result {
                ReadFieldResult::Field { record_end } => {
                    let value = String::from_utf8_lossy(&value[..length]).into_owned().into();
                    fields.push(Field { typed: &row[start..at - usize::from(!record_end)], value });
                    (start, length) = (at, 0);
                }
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::OutputFull | ReadFieldResult::End => return fields,
            }
        }
    }
}

/// The part of `row` from the first of `fields` to the last.
pub(super) fn span<'a>(row: &'a str, fields: &[Field<'a>]) -> &'a str {
    match fields {
        [] => &row[row.len()..],
        [only] => only.typed,
        [first, .., last] => &row[range_in(row, first.typed).start..range_in(row, last.typed).end],
    }
}

/// The grid in one field, or in one for each row or cell.
pub(super) fn grid(fields: &[Field], role: Role) -> Reading {
    match fields {
        [only] => field::grid(&only.value, role),
        _ if matches!(role, Role::Other(..)) => {
            field::grid(&Vec::from_iter(fields.iter().map(|it| it.typed)).join(","), role)
        }
        _ if fields.len() == 9 => cells::from_rows(
            &fields
                .iter()
                .map(|it| it.typed.chars().map(Mark::of_char).collect())
                .collect::<Vec<_>>(),
        ),
        _ => cells::from_marks(&fields.iter().map(|it| Mark::of(it.typed)).collect::<Vec<_>>()),
    }
}
