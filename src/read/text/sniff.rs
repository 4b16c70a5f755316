//! Decides from the head of a text whether it is a table, a list or free text.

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

/// The first records of a head, read as free text because the layout is not yet known.
#[derive(Default)]
struct Survey {
    records: Vec<Found>,
    /// Whether some grid is the solution or saved game state of a neighbouring one, or the first
    /// record is labelled as if a solution followed.
    has_additions: bool,
}

/// Returns the layout of an input whose `head`, which is whole lines, is given.
///
/// A problem that a longer head might resolve is an error only if this head `is_last`.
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

    // `Puzzle` on a line of its own is a label, not a header, if a `Solution` follows.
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
    let is_free_text = is_boards || is_board || has_neighbours && !options.answers;
    if is_free_text {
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

/// Returns the layout of a list whose lines look like the one at offset `start`. A file of answers
/// is read as a table, since each of its lines is a record.
fn list_layout(
    head: &str,
    start: usize,
    notation: Notation,
    options: &ReadOptions,
) -> Result<Layout, Cause> {
    let line = &head[line_at(head.as_bytes(), start).0];
    let separator = separator_of(line, notation);
    // In a list separated by spaces, a quote belongs to a comment and need not be closed:
    // `53..7... # "Easter`.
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
        let has_columns = has_two_grids || has_verdicts;
        if is_sentence || width == 1 || !has_columns {
            // The whole line is the answer.
            return Ok(Layout { width: 1, is_quoted: line.starts_with('"'), ..layout });
        }
    }
    match sample::choose(&mut layout, &rows, notation, options) {
        Ok(_) | Err(Cause::NoPuzzle(_)) => Ok(layout),
        Err(cause) => Err(cause),
    }
}

/// Guesses the field separator from what stands between the cells of the first grid of `line`, or
/// else next to that grid.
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

/// If `head` opens with a line that only states the number of puzzles, returns the offset of the
/// next line. Otherwise returns 0.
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

/// Collects the titles and the count of puzzles from `text`, the lines above the first record.
fn preamble(text: &str) -> Preamble {
    let mut preamble = Preamble { lines: count_lines(text.as_bytes()), ..Preamble::default() };
    for ((_, line), number) in lines::lines(text).zip(1..) {
        let line = without_bom(line);
        match as_count(line) {
            // pandas writes `0` as the header of an unnamed series, so 0 is not a count.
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

    /// Returns how solutions follow their puzzles. They alternate if most grids stand in pairs of a
    /// puzzle and a full grid that keeps its clues.
    fn solutions_below(&self, options: &ReadOptions) -> SolutionsBelow {
        let is_pair = |pair: &&[Found]| {
            let stand_alone =
                pair.iter().all(|found| found.solution.is_none()) && is_full(&pair[1].puzzle);
            let (Ok(puzzle), Ok(grid)) = (&pair[0].puzzle, &pair[1].puzzle) else { return false };
            stand_alone && cells::answers(grid, puzzle)
        };
        let pairs = self.records.windows(2).filter(is_pair).count();
        let full = self.records.iter().filter(|found| is_full(&found.puzzle)).count();
        // The last puzzle is not counted, since its solution may lie beyond the head.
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
