//! Writes a command's results in every format except Parquet.

use super::npy;
use super::own::write_object;
use super::plan::{Format, Plan};
use super::row::Row;
use super::value::Value;
use crate::read::Record;
use crate::write::draw::{Colour, Drawing};

#[inline(always)]
pub(super) fn write_row(format: Format, plan: &Plan, row: Row, out: &mut Vec<u8>) {
    let columns = &plan.columns;
    match (format, row.answer) {
        (Format::Pairs | Format::Golf, _) => {
            write_fields([row.typed(), row.answer].into_iter(), b',', out)
        }
        (Format::Csv, _) => {
            write_fields(row.values().take(columns.names().count()), plan.separator(), out)
        }
        (Format::Jsonl, _) => {
            write_object(
                columns
                    .names()
                    .zip(row.values())
                    .filter(|(_, value)| !matches!(value, Value::Missing)),
                out,
            );
        }
        (Format::Grid, Value::Grid(grid)) => Drawing::new(grid).write_text(Colour::Plain, out),
        (Format::Grid, answer) => {
            answer.write_plain(out);
            out.push(b'\n');
        }
        (Format::Npy, answer) => return npy::write_row(answer, plan.offset, plan.cells, out),
        (_, answer) => answer.write_plain(out),
    }
    out.push(b'\n');
}

fn write_fields<'a>(values: impl Iterator<Item = Value<'a>>, separator: u8, out: &mut Vec<u8>) {
    for value in values {
        value.write_field(separator.into(), out);
        out.push(separator);
    }
    out.pop();
}

/// Adds `values` to a row of plain text. They always land in their own columns: a row that is
/// shorter than the header is padded, and the surplus fields of a longer one move behind them.
#[inline]
pub(super) fn write_appended<'a>(
    record: Record,
    values: impl Iterator<Item = Value<'a>>,
    out: &mut Vec<u8>,
) {
    let separator = record.layout().separator.unwrap_or(b',');
    let (mut missing, surplus) =
        record.spans().map_or((0, 0), |spans| (spans.missing_fields, spans.surplus_bytes as usize));
    let row_end = out.len();
    let is_one_of_several = values.size_hint().0 > 1;
    for value in values {
        (0..=std::mem::take(&mut missing)).for_each(|_| out.push(separator));
        match value {
            // Between spaces, an empty field would vanish and shift the later ones.
            Value::Missing if separator == b' ' && is_one_of_several => out.extend(b"\"\""),
            _ => value.write_field(separator.into(), out),
        }
    }
    if surplus > 0 && out.len() > row_end {
        out[row_end - surplus..].rotate_left(surplus);
    }
}
