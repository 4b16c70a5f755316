//! Writes a record's own fields as a JSON object or as a row of CSV, whatever file it came from.

use super::error::{Refusal, WriteError};
use super::fields::{Fields, OwnFields};
use super::parquet::RowPrinter;
use super::rewrite::{Replacement, write_typed};
use super::value::{Value, write_csv_field};
use crate::printable::printable;
use crate::read::{Batch, Json, Layout, LayoutKind, Record};

/// Converts the records of one batch to JSON objects or to named fields.
pub struct Converter {
    fields: OwnFields,
    /// The records as JSON, if they came from a Parquet file.
    rows: Option<RowPrinter>,
}

impl Converter {
    pub fn new(batch: &Batch) -> Result<Converter, WriteError> {
        Ok(Converter { fields: OwnFields::new(batch.layout()), rows: RowPrinter::of(batch)? })
    }

    /// Returns the names of the fields that every record with this layout has, in order.
    pub fn names(layout: &Layout) -> Vec<Vec<u8>> {
        match layout.kind {
            LayoutKind::Parquet => {
                layout.names.iter().map(|name| name.as_bytes().to_vec()).collect()
            }
            _ => OwnFields::new(layout).into_names(),
        }
    }

    pub fn object(&self, record: Record, grids: Replacement) -> Result<String, WriteError> {
        let mut object = Vec::new();
        self.write_object(record, grids, &mut object)?;
        Ok(String::from_utf8(object).expect("JSON is UTF-8"))
    }

    /// Appends the record as a JSON object, with no line end. A JSON record that is not an object
    /// is wrapped in one, as `{"puzzle":...}`.
    pub fn write_object(
        &self,
        record: Record,
        grids: Replacement,
        out: &mut Vec<u8>,
    ) -> Result<(), WriteError> {
        if let Some(rows) = &self.rows {
            out.extend_from_slice(rows.object(record.index()));
        } else if !record.layout().kind.is_json() {
            let fields = self.fields.of(record, grids);
            let text =
                |bytes| str::from_utf8(bytes).map_err(|_| Refusal::NotUnicode(place_of(record)));
            let members =
                fields.iter().map(|(name, value)| Ok((text(name)?, Value::Text(text(value)?))));
            write_object(members.collect::<Result<Vec<_>, Refusal>>()?.into_iter(), out);
        } else if record.is_broken_json() {
            write_object([("puzzle", Value::Text(record.text()))].into_iter(), out);
        } else {
            let is_object = record.text().trim_start().starts_with('{');
            out.extend_from_slice(if is_object { b"" } else { b"{\"puzzle\":" });
            write_typed(record, grids, out);
            out.truncate(out.trim_ascii_end().len());
            if !is_object {
                out.push(b'}');
            }
        }
        Ok(())
    }

    /// Returns the record's fields as text. A list or an object stays JSON, and a null is empty.
    pub fn fields(&self, record: Record, grids: Replacement) -> Result<Fields<'_>, WriteError> {
        if self.rows.is_none() && !record.layout().kind.is_json() {
            return Ok(self.fields.of(record, grids));
        }
        let object = self.object(record, grids)?;
        let field = |(key, value): (std::borrow::Cow<str>, Json)| {
            let text = if value.0 == "null" { "".into() } else { value.text() };
            (key.as_bytes().to_vec().into(), text.as_bytes().to_vec())
        };
        Ok(Json(&object).members().into_iter().map(field).collect())
    }
}

/// Returns the record's location, as `FILE:LINE`.
pub fn place_of(record: Record) -> String {
    format!("{}:{}", printable(record.file()), record.line())
}

pub(super) fn write_object<'a, 'b>(
    fields: impl Iterator<Item = (&'a str, Value<'b>)>,
    out: &mut Vec<u8>,
) {
    out.extend_from_slice(b"{}");
    fields.for_each(|(name, value)| add_member(name, value, out));
}

/// Adds a member to the JSON object at the end of `out`.
#[inline]
pub(super) fn add_member(name: &str, value: Value, out: &mut Vec<u8>) {
    out.pop();
    if !out.trim_ascii_end().ends_with(b"{") {
        out.push(b',');
    }
    Value::Text(name).write_json(out);
    out.push(b':');
    value.write_json(out);
    out.push(b'}');
}

/// Appends the `fields` as a row, in the order of `names`. They are the user's data, so they are
/// only quoted, never escaped. Fails with the name of a field that has no column of its own.
pub(super) fn write_row(
    fields: Fields,
    names: &[Vec<u8>],
    separator: u8,
    out: &mut Vec<u8>,
) -> Result<(), String> {
    let mut values = vec![None; names.len()];
    for (index, (key, value)) in fields.into_iter().enumerate() {
        let is_free =
            |&at: &usize| names.get(at).is_some_and(|name| *name == *key) && values[at].is_none();
        let place = [index].into_iter().chain(0..names.len()).find(is_free);
        values[place.ok_or_else(|| String::from_utf8_lossy(&key))?] = Some(value);
    }
    for (index, value) in values.into_iter().map(Option::unwrap_or_default).enumerate() {
        if index > 0 {
            out.push(separator);
        }
        // Unquoted, the row would read back as an empty line or as a comment.
        let may_mislead =
            names.len() == 1 && value.is_empty() || matches!(value[..], [b'#' | b'/', ..]);
        write_csv_field(&value, separator, index == 0 && may_mislead, out);
    }
    Ok(())
}
