//! Turns the rows of one chunk into a part of the output.

use std::sync::Arc;

use super::error::{Refusal, WriteError};
use super::heading::{Headed, Heading, Target};
use super::name::FileKind;
use super::own::{self, Converter};
use super::parquet::TableBuilder;
use super::part::Part;
use super::plan::{Format, Plan, Task};
use super::rewrite::{self, Replacement};
use super::row::Row;
use super::text;
use super::value::{Kind, Value, write_csv_field};
use crate::grid::GridRef;
use crate::printable::printable;
use crate::read::{Batch, Json, LayoutKind, Record};

/// Collects rows, and gives them out as [`Part`]s.
pub struct Encoder {
    plan: Plan,
    part: Part,
    table: TableBuilder,
    /// For the records' own fields: the output's columns, the form that this batch is written in,
    /// and the converter if that form needs one.
    own: Option<(Arc<Heading>, Target, Option<Converter>)>,
    /// The error of the first row that could not be written. [`Encoder::take_part`] returns it.
    error: Option<WriteError>,
}

impl Encoder {
    /// Returns an encoder that clears `buffer` and writes to it.
    pub fn new(plan: Plan, buffer: Vec<u8>) -> Encoder {
        Encoder {
            plan,
            part: Part::new(buffer),
            table: TableBuilder::new(plan),
            own: None,
            error: None,
        }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Prepares for the records of `batch`, and writes the header if they are the output's first.
    pub fn begin(&mut self, batch: &Batch, headed: Headed) {
        self.plan.cells = batch.notation().cells();
        if batch.notation().has_pencilmarks
            && self.plan.format() == Some(Format::Npy)
            && self.plan.columns.answer.is_none()
        {
            self.error = Some(Refusal::Pencilmarks(printable(batch.file()).into_owned()).into());
        }
        let Some(heading) = headed.heading else { return };
        if headed.is_first {
            write_header(&heading, &mut self.part);
        }
        let target = heading.target_for(batch.layout());
        let is_typed = target == Target::Parquet && batch.layout().kind == LayoutKind::Parquet;
        let is_converted = !matches!(target, Target::Text | Target::Xml) && !is_typed;
        let mut converter = None;
        if is_converted {
            match Converter::new(batch) {
                Ok(made) => converter = Some(made),
                Err(error) => self.error = Some(error),
            }
        }
        if let Some(types) = &heading.types {
            self.table.begin(batch, types);
        }
        self.own = Some((heading, target, converter));
    }

    /// Returns the buffer, for a command that writes bytes of its own.
    #[inline(always)]
    pub fn bytes(&mut self) -> &mut Vec<u8> {
        &mut self.part.bytes
    }

    /// Returns roughly how many bytes have been written since the last part was taken.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.part.bytes.len() + self.table.len()
    }

    #[inline(always)]
    pub fn row(&mut self, row: Row) {
        match self.plan.format() {
            Some(format) => self.row_as(format, row),
            None => self.write_own_fields(&row, None),
        }
    }

    #[inline(always)]
    pub fn row_as(&mut self, format: Format, row: Row) {
        self.part.rows += 1;
        match format {
            Format::Parquet => self.table.push_results(row),
            _ => text::write_row(format, &self.plan, row, &mut self.part.bytes),
        }
    }

    /// Writes a record without an answer: whole, or only its puzzle if the plan has a format.
    #[inline]
    pub fn record(&mut self, record: Record) {
        match self.plan.format() {
            Some(format) => {
                let answer = record.view().map_or(Value::Text("invalid"), Value::from);
                self.row_as(format, Row { answer, ..Row::unread(record.line(), None) });
            }
            None => self.write_own_fields(&Row::of(record.file(), record), None),
        }
    }

    /// Writes a record with its own fields, but with these grids in place of its own.
    pub fn record_with(&mut self, record: Record, puzzle: GridRef, solution: Option<GridRef>) {
        self.write_own_fields(&Row::of(record.file(), record), Some((puzzle, solution)));
    }

    /// Returns what has been written so far, compressed if the output is. Later rows go to
    /// `buffer`.
    pub fn take_part(&mut self, buffer: Vec<u8>) -> Result<Part, WriteError> {
        let mut part = std::mem::replace(&mut self.part, Part::new(buffer));
        if let Some(error) = self.error.take() {
            return Err(error);
        }
        part.cells = self.plan.cells;
        self.table.finish(&mut part)?;
        if !part.bytes.is_empty() {
            if self.plan.file == Some(FileKind::Json) {
                part.bytes = as_elements(&part.bytes);
            }
            part.bytes = self.plan.compressed(part.bytes)?;
        }
        Ok(part)
    }

    /// Writes the row's record with its own fields, and then the added ones.
    #[inline]
    fn write_own_fields(&mut self, row: &Row, grids: Replacement) {
        if let Some(record) = row.record.filter(|_| self.error.is_none())
            && let Err(error) = self.try_write_own_fields(record, row, grids)
        {
            self.error = Some(error);
        }
    }

    #[inline]
    fn try_write_own_fields(
        &mut self,
        record: Record,
        row: &Row,
        grids: Replacement,
    ) -> Result<(), WriteError> {
        let Some((heading, target, converter)) = &self.own else { return Ok(()) };
        let is_typed = matches!(target, Target::Json | Target::Parquet);
        let (out, added) = (&mut self.part.bytes, added_values(&self.plan, row, is_typed));
        let misfit = |name: &str| {
            let place = own::place_of(record);
            WriteError::from(Refusal::OtherField { place, name: format!("{name:.40}") })
        };
        if grids.is_some()
            && record.layout().kind == LayoutKind::Parquet
            && *target != Target::Parquet
        {
            return Err(Refusal::NeedsFile(printable(record.file()).into_owned(), "Parquet").into());
        }
        let stays_json_lines = || {
            record.layout().kind == LayoutKind::JsonLines
                && self.plan.task != Task::Convert
                && self.plan.file != Some(FileKind::Json)
        };
        match (target, converter) {
            (Target::Text, _) if !record.layout().kind.is_plain_text() => {
                rewrite::write_puzzle(record, out);
            }
            (Target::Text | Target::Xml, _) => {
                rewrite::write_typed(record, grids, out);
                text::write_appended(record, added, out);
            }
            // A line of JSON Lines that gets no added field is copied, even if it is not an object.
            (Target::Json, _) if heading.added.is_empty() && stays_json_lines() => {
                rewrite::write_typed(record, grids, out);
            }
            (Target::Json, Some(converter)) => {
                converter.write_object(record, grids, out)?;
                for (name, value) in heading.added.iter().zip(added) {
                    own::add_member(&free_key(name, record), value, out);
                }
            }
            (Target::Parquet, Some(converter)) => {
                let object = converter.object(record, grids)?;
                return self.table.push_object(&object, added).map_err(|name| misfit(&name));
            }
            (_, Some(converter)) => {
                let fields = converter.fields(record, grids)?;
                own::write_row(fields, &heading.names, heading.separator, out)
                    .map_err(|name| misfit(&name))?;
                added.for_each(|value| {
                    out.push(heading.separator);
                    value.write_field(heading.separator.into(), out);
                });
            }
            (_, None) => return self.table.push_row(record, grids, added),
        }
        out.push(b'\n');
        Ok(())
    }
}

/// Turns JSON Lines into the elements of a JSON array, without its brackets.
fn as_elements(lines: &[u8]) -> Vec<u8> {
    Vec::from_iter(lines.trim_ascii_end().split(|&byte| byte == b'\n')).join(&b",\n"[..])
}

/// Returns the values for [`Plan::added`].
///
/// A numeric answer may be text, such as `1000+` for a count at its limit, or `invalid`. If the
/// output `is_typed`, the first extra value is written in its place, which is 1000 or missing.
#[inline(always)]
fn added_values<'a>(
    plan: &Plan,
    row: &'a Row<'a>,
    is_typed: bool,
) -> impl Iterator<Item = Value<'a>> + use<'a> {
    let columns = &plan.columns;
    let extra_at = |at: usize| row.extra.get(at).unwrap_or(&Value::Missing);
    let is_number = is_typed && matches!(columns.kind, Kind::Count | Kind::Tenths);
    let answer = columns.answer.map(|_| if is_number { extra_at(0) } else { &row.answer });
    let appended = columns.extra.len() - plan.appended_extras..columns.extra.len();
    answer.into_iter().chain(appended.map(extra_at)).copied()
}

/// Returns the key for an added field: `name`, or `gridlane_name` if this record already has that
/// key. The heading only avoids the keys of the first records.
#[inline]
fn free_key<'a>(name: &'a str, record: Record) -> std::borrow::Cow<'a, str> {
    let has_key = || {
        !record.is_broken_json() && Json(record.text()).members().iter().any(|(key, _)| key == name)
    };
    let is_json = !record.layout().kind.is_plain_text();
    if is_json && record.text().contains(name) && has_key() {
        format!("gridlane_{name}").into()
    } else {
        name.into()
    }
}

/// Writes what precedes the first record: a table's header row, or the start of an XML document.
fn write_header(heading: &Heading, part: &mut Part) {
    let (out, layout) = (&mut part.bytes, &heading.layout);
    match (heading.target, &layout.header) {
        (Target::Text, Some(header)) => {
            out.extend_from_slice(header);
            out.extend(
                heading
                    .added
                    .iter()
                    .flat_map(|name| layout.separator.into_iter().chain(name.bytes())),
            );
        }
        (Target::Xml, _) => {
            out.extend_from_slice(b"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<opensudoku>");
            part.closing = Some("</opensudoku>\n");
        }
        (Target::Table, _) => {
            for (index, name) in heading
                .names
                .iter()
                .map(Vec::as_slice)
                .chain(heading.added.iter().map(String::as_bytes))
                .enumerate()
            {
                if index > 0 {
                    out.push(heading.separator);
                }
                write_csv_field(name, heading.separator, false, out);
            }
        }
        _ => return,
    }
    out.push(b'\n');
}
