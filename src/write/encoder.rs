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

pub struct Encoder {
    plan: Plan,
    part: Part,
    table: TableBuilder,
    /// What own fields are written under, as, and with.
    own: Option<(Arc<Heading>, Target, Option<Converter>)>,
    /// The first row that could not be written.
    error: Option<WriteError>,
}

impl Encoder {
    /// It writes to `buffer`, whatever that held.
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

    /// Readies it for the records of `batch`, and writes the header if they are the first.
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
        let converter = is_converted
            .then(|| Converter::new(batch).map_err(|error| self.error = Some(error)).ok())
            .flatten();
        if let Some(types) = &heading.types {
            self.table.begin(batch, types);
        }
        self.own = Some((heading, target, converter));
    }

    /// Where to write bytes of the command's own making.
    #[inline(always)]
    pub fn bytes(&mut self) -> &mut Vec<u8> {
        &mut self.part.bytes
    }

    /// About how much has been written since the last part.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.part.bytes.len() + self.table.len()
    }

    #[inline(always)]
    pub fn row(&mut self, row: Row) {
        match self.plan.format() {
            Some(format) => self.row_as(format, row),
            _ => self.own(row.record, None, row.answer, typed_answer(&row, self.plan.columns.kind)),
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

    /// Passes a record on.
    #[inline]
    pub fn record(&mut self, record: Record) {
        match self.plan.format() {
            Some(format) => {
                let answer = record.view().map_or(Value::Text("invalid"), Value::from);
                self.row_as(format, Row { answer, ..Row::unread(record.line(), None) });
            }
            _ => self.own(Some(record), None, Value::Missing, Value::Missing),
        }
    }

    /// Passes a record on with other grids in it.
    pub fn record_with(&mut self, record: Record, puzzle: GridRef, solution: Option<GridRef>) {
        self.own(Some(record), Some((puzzle, solution)), Value::Missing, Value::Missing);
    }

    /// What has been written so far. It goes on in `buffer`.
    pub fn take_part(&mut self, buffer: Vec<u8>) -> Result<Part, WriteError> {
        let mut part = std::mem::replace(&mut self.part, Part::new(buffer));
        self.error.take().map_or(Ok(()), Err)?;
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

    fn own(&mut self, record: Option<Record>, grids: Replacement, answer: Value, typed: Value) {
        if let Some(record) = record.filter(|_| self.error.is_none()) {
            self.error = self.try_own(record, grids, answer, typed).err();
        }
    }

    /// In a typed column, the answer is `typed`.
    #[inline]
    fn try_own(
        &mut self,
        record: Record,
        grids: Replacement,
        answer: Value,
        typed: Value,
    ) -> Result<(), WriteError> {
        let Some((heading, target, converter)) = &self.own else { return Ok(()) };
        let (out, name) = (&mut self.part.bytes, heading.answer.as_deref());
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
        match (target, converter) {
            (Target::Text, _) if !record.layout().kind.is_plain_text() => {
                rewrite::write_puzzle(record, out);
            }
            (Target::Text | Target::Xml, _) => {
                rewrite::write_typed(record, grids, out);
                name.into_iter().for_each(|_| text::write_appended(record, answer, out));
            }
            // A line that is passed on stays as it is, even if it is no object.
            (Target::Json, _)
                if name.is_none()
                    && record.layout().kind == LayoutKind::JsonLines
                    && self.plan.task != Task::Convert
                    && self.plan.file != Some(FileKind::Json) =>
            {
                rewrite::write_typed(record, grids, out);
            }
            (Target::Json, Some(converter)) => {
                converter.write_object(record, grids, out)?;
                name.into_iter()
                    .for_each(|name| own::add_member(&free_key(name, record), typed, out));
            }
            (Target::Parquet, Some(converter)) => {
                let object = converter.object(record, grids)?;
                return self.table.push_object(&object, typed).map_err(|name| misfit(&name));
            }
            (_, Some(converter)) => {
                let fields = converter.fields(record, grids)?;
                own::write_row(fields, &heading.names, heading.separator, out)
                    .map_err(|name| misfit(&name))?;
                name.into_iter().for_each(|_| {
                    out.push(heading.separator);
                    answer.write_field(heading.separator.into(), out);
                });
            }
            (_, None) => return self.table.push_row(record, grids, typed),
        }
        out.push(b'\n');
        Ok(())
    }
}

/// The `lines` of JSON Lines as the elements of an array, without its brackets.
fn as_elements(lines: &[u8]) -> Vec<u8> {
    Vec::from_iter(lines.trim_ascii_end().split(|&byte| byte == b'\n')).join(&b",\n"[..])
}

/// A column of counts has a count at the limit too, and nothing for a verdict.
#[inline(always)]
fn typed_answer<'a>(row: &Row<'a>, kind: Kind) -> Value<'a> {
    if matches!(kind, Kind::Count | Kind::Tenths) {
        row.extra.first().copied().unwrap_or(Value::Missing)
    } else {
        row.answer
    }
}

/// `name`, unless this record has such a key where the first ones had not.
#[inline]
fn free_key<'a>(name: &'a str, record: Record) -> std::borrow::Cow<'a, str> {
    let has_key =
        || !record.is_broken_json() && Json(record.text()).members().iter().any(|it| it.0 == name);
    let is_json = !record.layout().kind.is_plain_text();
    if is_json && record.text().contains(name) && has_key() {
        format!("gridlane_{name}").into()
    } else {
        name.into()
    }
}

fn write_header(heading: &Heading, part: &mut Part) {
    let (out, layout) = (&mut part.bytes, &heading.layout);
    match (heading.target, &layout.header) {
        (Target::Text, Some(header)) => {
            out.extend_from_slice(header);
            out.extend(
                heading
                    .answer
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
                .chain(heading.answer.as_deref().map(str::as_bytes))
                .enumerate()
            {
                out.extend(Some(heading.separator).filter(|_| index > 0));
                write_csv_field(name, heading.separator, false, out);
            }
        }
        _ => return,
    }
    out.push(b'\n');
}
