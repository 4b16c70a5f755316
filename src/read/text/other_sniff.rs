//! Tells a table, a list and free text apart, where they hold grids in another notation.

use super::fields::Splitter;
use super::sniff::{after_count, preamble};
use super::{header, sample};
use crate::read::error::{Cause, Refusal};
use crate::read::layout::{Layout, LayoutKind, Preamble};
use crate::read::lines::{count_lines, line_at, line_start};
use crate::read::notation::Notation;
use crate::read::options::{InputFormat, ReadOptions};
use crate::read::other::first_record;

/// `head` is whole lines.
pub(super) fn layout_of(
    head: &str,
    notation: Notation,
    options: &ReadOptions,
) -> Result<Layout, Refusal> {
    let first = first_record(head, notation);
    let start = first.map(|(start, _)| line_start(head.as_bytes(), start));
    let is_boards = options.format == Some(InputFormat::Boards);
    if let Some(table) = header::find(head, start, options).filter(|_| !is_boards) {
        let above = preamble(&head[..table.start]);
        let preamble = Preamble { lines: above.lines + 1, ..above };
        return Ok(Layout {
            preamble: preamble.clone(),
            ..table.layout.map_err(|it| it.at(preamble.lines))?
        });
    }
    let counted = preamble(&head[..after_count(head)]);
    let is_free =
        first.is_some_and(|(_, is_free)| is_free) && !(options.answers && head.starts_with('"'));
    if is_boards || is_free && options.format.is_none() {
        return Ok(Layout::of(LayoutKind::FreeText));
    }
    let start = start.unwrap_or(0);
    let list = list_layout(&head[start..], options);
    Ok(Layout {
        preamble: counted,
        ..list.map_err(|it| it.at(count_lines(&head.as_bytes()[..start]) + 1))?
    })
}

/// The layout of lines like the first of `rows`. Where each has its grid in a known place, or is an
/// answer, they are a table.
fn list_layout(rows: &str, options: &ReadOptions) -> Result<Layout, Cause> {
    let line = &rows[line_at(rows.as_bytes(), 0).0];
    let separator =
        b"\t;,| ".iter().copied().find(|it| line.trim().as_bytes().contains(it)).unwrap_or(b',');
    let is_table = options.answers || options.column.is_some();
    let kind = if is_table { LayoutKind::Table } else { LayoutKind::List };
    let is_quoted = is_table && line.starts_with('"');
    let mut layout = Layout { separator: Some(separator), width: 1, is_quoted, ..Layout::of(kind) };
    if options.answers && options.column.is_none() {
        return Ok(layout);
    }
    layout.width = Splitter::new(separator).split(line).len();
    match sample::choose(&mut layout, &sample::first_rows(rows, separator), options) {
        Ok(_) | Err(Cause::NoPuzzle(_)) => Ok(layout),
        Err(cause) => Err(cause),
    }
}
