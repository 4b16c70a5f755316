//! Tells a table, a list and free text apart.

use std::sync::Arc;

use super::fields::Splitter;
use super::list::{self, Item, Items};
use super::{header, other_sniff, sample};
use crate::read::batch::{Batch, Found, Origin};
use crate::read::error::{Cause, Refusal};
use crate::read::find::grids_in_line;
use crate::read::layout::{Layout, LayoutKind, Preamble};
use crate::read::lines::{self, count_lines, line_at, line_start, without_bom};
use crate::read::names;
use crate::read::options::{InputFormat, ReadOptions};

/// How many readable records of the head are looked at.
const RECORDS: usize = 32;

/// The head as it reads with no layout.
#[derive(Default)]
struct Survey {
    records: Vec<Found>,
    /// A grid is the solution or the saved state of the one before, or is labelled as if one were.
    has_additions: bool,
    /// Damaged records, clashing clues, and reasons to stop.
    faults: usize,
}

/// `head` is whole lines. Unless it `is_last`, a doubt that more of it might settle is no error.
pub(in crate::read) fn layout_of(
    head: &str,
    is_last: bool,
    options: &ReadOptions,
) -> Result<Layout, Refusal> {
    if let Some(notation) = options.notation {
        return other_sniff::layout_of(head, notation, options);
    }
    let (free, survey) = free_text(head);
    let readable = survey.records.iter().find(|it| it.puzzle.is_ok());
    let row_start = |found: &Found| line_start(head.as_bytes(), found.spans.puzzle.start);
    let is_boards = options.format == Some(InputFormat::Boards);
    let table = header::find(head, readable.map(row_start), options).filter(|_| !is_boards);
    let is_labelled =
        |table: &header::Table| table.width == 1 && survey.has_additions && !head.contains('"');
    if let Some(table) = table.filter(|it| !is_labelled(it)) {
        let end = line_at(head.as_bytes(), table.start).1;
        let preamble = Preamble {
            lines: count_lines(&head.as_bytes()[..table.start]) + 1,
            ..preamble(&head[..table.start])
        };
        match table.layout {
            Ok(layout) => return Ok(Layout { preamble, ..layout }),
            Err(cause) if is_last || readable.is_some() => {
                return Err(cause.at(preamble.lines + u64::from(end < head.len())));
            }
            Err(_) => return Ok(Layout { preamble, ..free }),
        }
    }
    let Some(first) = readable.or(survey.records.first()) else {
        return Ok(without_grids(head, options));
    };
    let (start, row) = (row_start(first), line_at(head.as_bytes(), row_start(first)).0);
    let is_board = first.spans.puzzle.end > row.end || first.spans.puzzle.is_empty();
    let shares_line = first.spans.text.len() < head[row.clone()].trim().len() / 2
        && head[row.clone()].contains(['[', '(', '{']);
    if is_boards || is_board || !options.answers && (survey.has_additions || shares_line) {
        return Ok(free);
    }
    let above = lines::lines(&head[..start]).filter(|(_, line)| list::is_ornament(line)).last();
    let body = above
        .map_or_else(|| after_count(head), |(range, _)| line_at(head.as_bytes(), range.start).1);
    let list = list_layout(head, first, options).map_err(|cause| cause.at(first.line))?;
    Ok(Layout { preamble: preamble(&head[..body]), ..list })
}

/// Two kinds of line may be a board's empty row or lie between rows: `,,,,,,,,` and `---|---|---`.
/// The reading with fewer faults is taken.
fn free_text(head: &str) -> (Layout, Survey) {
    let attempt = |has_spacer_rows, has_dashed_rows| {
        let layout =
            Layout { has_spacer_rows, has_dashed_rows, ..Layout::of(LayoutKind::FreeText) };
        let survey = Survey::of(head, &layout);
        (layout, survey)
    };
    let has = |test: fn(&str) -> bool| lines::lines(head).any(|(_, line)| test(line));
    let has_empty_fields =
        has(|it| it.len() >= 8 && it.bytes().all(|byte| b",;\t".contains(&byte)));
    let has_dashes = has(|it| {
        it.len() < 16 && it.contains('-') && it.contains('|') && it.contains(char::is_numeric)
    });
    let plain = attempt(false, false);
    let other = (has_empty_fields || has_dashes).then(|| attempt(has_empty_fields, has_dashes));
    let is_better = |other: &Survey| {
        other.faults < plain.1.faults
            || other.faults == plain.1.faults && (has_dashes || other.records.len() > 3)
    };
    other.filter(|(_, survey)| is_better(survey)).unwrap_or(plain)
}

fn without_grids(head: &str, options: &ReadOptions) -> Layout {
    let kind = if options.answers { LayoutKind::Table } else { LayoutKind::List };
    Layout {
        preamble: preamble(&head[..after_count(head)]),
        separator: Some(b','),
        width: 1,
        ..Layout::of(kind)
    }
}

/// The layout of lines like that of `first`. Answers are a table, since every line is one.
fn list_layout(head: &str, first: &Found, options: &ReadOptions) -> Result<Layout, Cause> {
    let start = line_start(head.as_bytes(), first.spans.puzzle.start);
    let line = &head[line_at(head.as_bytes(), start).0];
    let separator = separator_of(line);
    // Among spaces, a quote belongs to a remark, and need not be closed: `53..7... # "Easter`.
    let is_quoted = b",;\t".contains(&separator) && line.contains([separator.into(), '"']);
    let mut rows = sample::first_rows(
        &head[if options.answers { after_count(head) } else { start }..],
        separator,
    );
    // A remark may hold any number of words and grids: `53..7... # from 1....9...`.
    for row in rows.iter_mut().filter(|_| separator == b' ') {
        row.truncate(
            row.iter()
                .skip(1)
                .position(|it| it.typed.starts_with('#'))
                .map_or(row.len(), |at| at + 1),
        );
    }
    let width = if options.answers {
        Splitter::new(separator).split(line).len()
    } else {
        rows.first().map_or(1, Vec::len)
    };
    rows.retain(|row| row.len() == width || options.column.is_some());
    let kind = if options.answers { LayoutKind::Table } else { LayoutKind::List };
    let mut layout = Layout { separator: Some(separator), width, is_quoted, ..Layout::of(kind) };
    let has_two_grids = || lines::lines(head).any(|(_, line)| grids_in_line(line).len() > 1);
    let has_verdicts =
        || rows.iter().flatten().any(|it| !it.typed.is_empty() && names::is_stand_in(it.typed));
    let is_sentence =
        separator == b' ' && line.contains(|c: char| c.is_alphabetic() && !matches!(c, 'x' | 'X'));
    if options.answers
        && options.column.is_none()
        && (is_sentence || !has_two_grids() && !has_verdicts() || width == 1)
    {
        // The whole line is the answer.
        return Ok(Layout { width: 1, is_quoted: line.starts_with('"'), ..layout });
    }
    match sample::choose(&mut layout, &rows, options) {
        Ok(_) | Err(Cause::NoPuzzle(_)) => Ok(layout),
        Err(cause) => Err(cause),
    }
}

/// What stands next to the first grid of `line`, or between its cells.
fn separator_of(line: &str) -> u8 {
    let Some(grid) = grids_in_line(line)
        .into_iter()
        .find(|it| it.grid.is_ok() || it.is_spread)
        .or(grids_in_line(line).pop())
    else {
        return b',';
    };
    let is_separator = |byte: &u8| b";\t,|:".contains(byte);
    let (before, after) = (without_bom(&line[..grid.span.start]), &line[grid.span.end..]);
    let is_padding = |byte: &u8| matches!(byte, b' ' | b'"');
    let neighbours =
        [after.bytes().find(|it| !is_padding(it)), before.bytes().rfind(|it| !is_padding(it))];
    let inner =
        b";\t,| ".iter().copied().find(|it| line[grid.span.clone()].as_bytes().contains(it));
    let is_quoted = before.trim_end_matches('[').ends_with('"')
        && after.trim_start_matches(']').starts_with('"')
        && !line[grid.span.clone()].contains('"');
    let has_spaces = before.trim_start().contains(' ') || after.trim_end().contains(' ');
    (inner.filter(|_| !is_quoted))
        .or(neighbours.into_iter().flatten().find(is_separator))
        .unwrap_or(if has_spaces { b' ' } else { b',' })
}

/// The start of the line after a number alone on top; or else 0.
pub(super) fn after_count(head: &str) -> usize {
    let mut lines = lines::lines(head)
        .filter(|(_, line)| !lines::is_blank(line) && !names::is_comment(without_bom(line)));
    let first = lines.next().filter(|(_, line)| as_count(line).is_some());
    first.map_or(0, |(range, _)| line_at(head.as_bytes(), range.start).1)
}

fn as_count(line: &str) -> Option<u64> {
    let text = without_bom(line).trim();
    let is_plain = text == "0" || text.len() <= 12 && !text.starts_with(['0', '+']);
    text.parse().ok().filter(|_| is_plain)
}

/// What the lines of `text`, which hold no record, have to say.
pub(super) fn preamble(text: &str) -> Preamble {
    let mut preamble = Preamble { lines: count_lines(text.as_bytes()), ..Preamble::default() };
    for ((_, line), number) in lines::lines(text).zip(1..) {
        let line = without_bom(line);
        match as_count(line) {
            // pandas heads a series that has no name with a 0.
            Some(count) => {
                preamble.count = preamble.count.or((count > 0).then_some((number, count)))
            }
            None if names::is_comment(line) || !line.contains(char::is_alphanumeric) => {}
            None => preamble.titles.push((number, line.to_owned())),
        }
    }
    preamble
}

impl Survey {
    fn of(head: &str, layout: &Layout) -> Survey {
        let mut model = Batch::default();
        model.reset(&Arc::new(Origin { layout: layout.clone(), ..Origin::default() }));
        let (mut items, mut survey) = (Items::new(head, &model), Survey::default());
        let mut readable = 0;
        while readable < RECORDS {
            match items.next(&model) {
                Ok(Some(Item::Record(found, _))) => {
                    survey.has_additions |= survey.records.is_empty()
                        && items.awaits_solution(&found)
                        || found.solution.is_some()
                            && head[found.spans.text.clone()].contains(['\n', '\r']);
                    survey.faults +=
                        usize::from(!found.puzzle.is_ok_and(|it| it.clash().is_none()));
                    readable += usize::from(found.puzzle.is_ok());
                    survey.records.push(found);
                }
                Ok(Some(Item::Addition(..))) => survey.has_additions = true,
                Ok(Some(Item::Skipped(_))) => {}
                Ok(None) => break,
                Err(_) => return Survey { faults: survey.faults + 2, ..survey },
            }
        }
        survey
    }
}
