//! Tells a table, a list and free text apart.

use super::items::{Item, Items};
use super::line::is_ornament;
use crate::grid::Notation;
use crate::read::batch::Found;
use crate::read::cells::{self, is_full, is_open};
use crate::read::csv::{header, sample};
use crate::read::error::{Cause, Refusal};
use crate::read::find::{SAMPLE, board_style, grids_in_line};
use crate::read::layout::{Layout, LayoutKind, Origin, Preamble, SolutionsBelow};
use crate::read::lines::{self, count_lines, line_at, line_start, without_bom};
use crate::read::names;
use crate::read::options::{InputFormat, ReadOptions};
use crate::read::quoting::{Dialect, split};

/// The first records of a head, as it reads with no layout.
#[derive(Default)]
struct Survey {
    records: Vec<Found>,
    /// A grid is the solution or the saved state of the one before, or is labelled as if one were.
    has_additions: bool,
}

/// `head` is whole lines. Unless it `is_last`, a doubt that more of it might settle is no error.
pub fn layout_of(
    head: &str,
    is_last: bool,
    notation: Notation,
    options: &ReadOptions,
) -> Result<Layout, Refusal> {
    let mut free =
        Layout { boards: board_style(head, notation), ..Layout::of(LayoutKind::FreeText) };
    let survey = Survey::of(head, &Origin { notation, layout: free.clone(), ..Origin::default() });
    free.solutions_below = survey.solutions_below(options);
    let readable = survey.records.iter().find(|found| found.puzzle.is_ok());
    let row_start = |found: &Found| line_start(head.as_bytes(), found.spans.puzzle.start);
    let is_boards = options.format == Some(InputFormat::Boards);

    // `Puzzle` on a line of its own is a label if a `Solution` follows.
    let is_a_label =
        |table: &header::Table| table.width == 1 && survey.has_additions && !head.contains('"');
    let table = header::find(head, readable.map(row_start), notation, options);
    if let Some(table) = table.filter(|table| !is_boards && !is_a_label(table)) {
        let above = preamble(&head[..table.start]);
        let preamble = Preamble { lines: above.lines + 1, ..above };
        return match table.layout {
            Ok(layout) => Ok(Layout { preamble, ..layout }),
            Err(cause) if is_last || readable.is_some() => Err(cause.at(preamble.lines)),
            Err(_) => Ok(Layout { preamble, ..free }),
        };
    }

    let Some(first) = readable.or(survey.records.first()) else {
        let kind = if options.answers { LayoutKind::Table } else { LayoutKind::List };
        let preamble = preamble(&head[..after_count(head)]);
        return Ok(Layout { preamble, separator: Some(b','), width: 1, ..Layout::of(kind) });
    };
    let row = line_at(head.as_bytes(), row_start(first)).0;
    let is_board = first.spans.puzzle.end > row.end || first.spans.puzzle.is_empty();
    let shares_line = first.spans.text.len() < head[row.clone()].trim().len() / 2
        && head[row.clone()].contains(['[', '(', '{']);
    let has_neighbours = shares_line || free.solutions_below != SolutionsBelow::NotSeen;
    if is_boards || is_board || has_neighbours && !options.answers {
        return Ok(free);
    }
    let above =
        lines::lines(&head[..row.start]).filter(|(_, line)| is_ornament(line, notation.cells()));
    let body = above
        .last()
        .map_or_else(|| after_count(head), |(rule, _)| line_at(head.as_bytes(), rule.start).1);
    let list =
        list_layout(head, row.start, notation, options).map_err(|cause| cause.at(first.line))?;
    Ok(Layout { preamble: preamble(&head[..body]), ..list })
}

/// The layout of lines like that at `start`. Answers are a table, since every line is one.
fn list_layout(
    head: &str,
    start: usize,
    notation: Notation,
    options: &ReadOptions,
) -> Result<Layout, Cause> {
    let line = &head[line_at(head.as_bytes(), start).0];
    let separator = separator_of(line, notation);
    // Among spaces, a quote belongs to a comment, and need not be closed: `53..7... # "Easter`.
    let is_quoted = b",;\t".contains(&separator) && line.contains([separator.into(), '"']);
    let body = &head[if options.answers { after_count(head) } else { start }..];
    let mut rows = sample::first_rows(body, Dialect { separator, width: 1 }, notation);
    // A comment may hold any number of words and grids: `53..7... # from 1....9...`.
    for row in rows.iter_mut().filter(|_| separator == b' ') {
        row.truncate(
            1 + row.iter().skip(1).take_while(|field| !field.typed.starts_with('#')).count(),
        );
    }
    let (kind, width) = match options.answers {
        true => (LayoutKind::Table, split(line, separator).len()),
        false => (LayoutKind::List, rows.first().map_or(1, Vec::len)),
    };
    rows.retain(|row| row.len() == width || options.column.is_some());
    let mut layout = Layout { separator: Some(separator), width, is_quoted, ..Layout::of(kind) };
    if options.answers && options.column.is_none() {
        let has_two_grids =
            lines::lines(head).any(|(_, line)| grids_in_line(line, notation).len() > 1);
        let mut fields = rows.iter().flatten().map(|field| field.typed);
        let has_verdicts = fields.any(|typed| !typed.is_empty() && names::is_stand_in(typed));
        let is_sentence = separator == b' ' && cells::has_letters(line, notation);
        if is_sentence || width == 1 || !has_two_grids && !has_verdicts {
            // The whole line is the answer.
            return Ok(Layout { width: 1, is_quoted: line.starts_with('"'), ..layout });
        }
    }
    match sample::choose(&mut layout, &rows, notation, options) {
        Ok(_) | Err(Cause::NoPuzzle(_)) => Ok(layout),
        Err(cause) => Err(cause),
    }
}

/// What stands next to the first grid of `line`, or between its cells.
fn separator_of(line: &str, notation: Notation) -> u8 {
    let grids = grids_in_line(line, notation);
    let Some(grid) = grids.iter().find(|grid| grid.grid.is_ok() || grid.is_spread).or(grids.last())
    else {
        return b',';
    };
    let (before, cells, after) =
        (without_bom(&line[..grid.span.start]), &line[grid.span.clone()], &line[grid.span.end..]);
    let is_padding = |byte: &u8| matches!(byte, b' ' | b'"');
    let neighbours = [
        after.bytes().find(|byte| !is_padding(byte)),
        before.bytes().rfind(|byte| !is_padding(byte)),
    ];
    let is_quoted = before.trim_end_matches('[').ends_with('"')
        && after.trim_start_matches(']').starts_with('"')
        && !cells.contains('"');
    let inner =
        b";\t,| ".iter().copied().find(|byte| !is_quoted && cells.as_bytes().contains(byte));
    let has_spaces = before.trim_start().contains(' ') || after.trim_end().contains(' ');
    let beside = neighbours.into_iter().flatten().find(|byte| b";\t,|:".contains(byte));
    inner.or(beside).unwrap_or(if has_spaces { b' ' } else { b',' })
}

/// The start of the line after a number alone on top; or else 0.
fn after_count(head: &str) -> usize {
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
fn preamble(text: &str) -> Preamble {
    let mut preamble = Preamble { lines: count_lines(text.as_bytes()), ..Preamble::default() };
    for ((_, line), number) in lines::lines(text).zip(1..) {
        let line = without_bom(line);
        match as_count(line) {
            // pandas heads a series that has no name with a 0.
            Some(count) => {
                preamble.count = preamble.count.or((count > 0).then_some((number, count)))
            }
            None if names::is_comment(line) || !lines::has_words(line) => {}
            None => preamble.titles.push((number, line.to_owned())),
        }
    }
    preamble
}

impl Survey {
    fn of(head: &str, origin: &Origin) -> Survey {
        let (mut items, mut survey, mut readable) =
            (Items::new(head, origin), Survey::default(), 0);
        while readable < SAMPLE
            && let Ok(Some(item)) = items.next()
        {
            match item {
                Item::Record(found, _) => {
                    let has_solution_above = found.solution.is_some()
                        && head[found.spans.text.clone()].contains(['\n', '\r']);
                    survey.has_additions |= has_solution_above
                        || survey.records.is_empty() && items.awaits_solution(&found);
                    readable += usize::from(found.puzzle.is_ok());
                    survey.records.push(found);
                }
                Item::Addition(_) => survey.has_additions = true,
                Item::Skipped(_) => {}
            }
        }
        survey
    }

    /// Puzzles and solutions alternate if most of each stand in pairs that share their clues.
    fn solutions_below(&self, options: &ReadOptions) -> SolutionsBelow {
        let is_pair = |pair: &&[Found]| {
            let stand_alone =
                pair.iter().all(|found| found.solution.is_none()) && is_full(&pair[1].puzzle);
            stand_alone
                && matches!((&pair[0].puzzle, &pair[1].puzzle), (Ok(puzzle), Ok(grid)) if cells::answers(grid, puzzle))
        };
        let pairs = self.records.windows(2).filter(is_pair).count();
        let full = self.records.iter().filter(|found| is_full(&found.puzzle)).count();
        // The solution of the last one may lie beyond the head.
        let open = self.records.iter().rev().skip(1).filter(|found| is_open(&found.puzzle)).count();
        if 2 * pairs > full.max(open) && options.format != Some(InputFormat::Lines) {
            SolutionsBelow::Alternating
        } else if self.has_additions {
            SolutionsBelow::Marked
        } else {
            SolutionsBelow::NotSeen
        }
    }
}
