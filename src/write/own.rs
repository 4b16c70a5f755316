//! A record's own fields as a JSON object, and that as a row of CSV.

use std::borrow::Cow;

use super::error::WriteError;
use super::parquet::RowPrinter;
use super::value::{Value, write_csv_field};
use crate::grid::GridRef;
use crate::read::{Batch, Json, LayoutKind, OwnFields, Record};

/// Grids to write in the places of a record's puzzle and solution.
pub type Replacement<'a> = Option<(GridRef<'a>, Option<GridRef<'a>>)>;

/// Writes the records of one batch as objects.
pub(super) struct Objects {
    fields: OwnFields,
    rows: Option<RowPrinter>,
}

impl Objects {
    pub fn new(batch: &Batch) -> Result<Objects, WriteError> {
        Ok(Objects { fields: OwnFields::new(batch.layout()), rows: RowPrinter::of(batch)? })
    }

    pub fn all(&mut self, batch: &Batch) -> Vec<String> {
        let object = |record| {
            let mut out = Vec::new();
            self.write(record, None, &mut out);
            String::from_utf8_lossy(&out).into_owned()
        };
        batch.records().map(object).collect()
    }

    /// Appends the object, with no line end. JSON that is no object becomes the `puzzle` of one.
    pub fn write(&mut self, record: Record, grids: Replacement, out: &mut Vec<u8>) {
        if let Some(rows) = &self.rows {
            return out.extend_from_slice(rows.object(record.index()));
        } else if !matches!(record.layout().kind, LayoutKind::JsonLines | LayoutKind::JsonDocument)
        {
            let fields = self.fields.of(record, grids);
            return write_object(
                fields.iter().map(|(name, value)| (&**name, Value::Text(value))),
                out,
            );
        } else if record.is_broken_json() {
            return write_object([("puzzle", Value::Text(record.text()))].into_iter(), out);
        }
        let is_object = record.text().trim_start().starts_with('{');
        out.extend_from_slice(if is_object { b"" } else { b"{\"puzzle\":" });
        write_typed(record, grids, out);
        out.truncate(out.trim_ascii_end().len());
        out.extend(Some(b'}').filter(|_| !is_object));
    }
}

/// Appends the record as it was typed, but for the `grids`.
pub(super) fn write_typed(record: Record, grids: Replacement, out: &mut Vec<u8>) {
    match grids {
        Some((puzzle, solution)) => record.with_grids(puzzle, solution, out),
        None => record.write_text(out),
    }
}

pub(super) fn write_object<'a, 'b>(
    fields: impl Iterator<Item = (&'a str, Value<'b>)>,
    out: &mut Vec<u8>,
) {
    out.extend_from_slice(b"{}");
    fields.for_each(|(name, value)| add_member(name, value, out));
}

/// Adds a member to the object that `out` ends in.
#[inline]
pub(super) fn add_member(name: &str, value: Value, out: &mut Vec<u8>) {
    out.pop();
    out.extend(Some(b',').filter(|_| !out.trim_ascii_end().ends_with(b"{")));
    Value::Text(name).write_json(out);
    out.push(b':');
    value.write_json(out);
    out.push(b'}');
}

/// Appends the members of `object` in the order of `names`, as they are: they are the user's data.
/// A list or an object stays JSON. Fails with the key of a member that has no column.
pub(super) fn write_csv<'a>(
    object: &'a str,
    names: &[String],
    out: &mut Vec<u8>,
) -> Result<(), Cow<'a, str>> {
    let mut values = vec![None; names.len()];
    for (index, (key, value)) in Json(object).members().into_iter().enumerate() {
        let place = names.get(index).filter(|name| **name == key).map(|_| index);
        values[place.or_else(|| names.iter().position(|name| *name == key)).ok_or(key)?] =
            Some(value);
    }
    for (index, value) in values.into_iter().enumerate() {
        out.extend(Some(b',').filter(|_| index > 0));
        let text = value.filter(|it| it.0 != "null").map(Json::text).unwrap_or_default();
        write_csv_field(
            &text,
            index == 0 && (names.len() == 1 && text.is_empty() || text.starts_with(['#', '/'])),
            out,
        );
    }
    Ok(())
}
