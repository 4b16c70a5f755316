//! Parses the bytes between two cuts, in the formats whose records are lines.

use std::ops::Range;
use std::sync::Arc;

use super::batch::{Batch, Record, Spans};
use super::error::{Cause, Refusal};
use super::fast::{FastPath, Part};
use super::json::{self, Json};
use super::layout::{Column, Layout, LayoutKind, Origin, SolutionsBelow};
use super::lines::{count_lines, into_text, line_start, lines, range_in};
use super::quoting::split;
use super::{csv, names, text};

/// Parses the records in `bytes` into `batch`. See [`text::parse`] for `follows_a_pause`.
pub fn parse(
    bytes: &[u8],
    fast: Option<&FastPath>,
    follows_a_pause: bool,
    batch: &mut Batch,
) -> Result<(), Refusal> {
    let origin = Arc::clone(&batch.origin);
    let (kind, options) = (origin.layout.kind, &origin.options);
    // Where no text is kept, regular rows need not even be copied.
    let uncopied = fast.filter(|_| !options.keep_text);
    let (start, lines) = uncopied.map_or((0, 0), |fast| fast.take_rows(bytes, (0, 0), batch));
    let mut copy = std::mem::take(&mut batch.text).into_bytes();
    copy.extend_from_slice(&bytes[start..]);
    let (text, stray_bytes) = into_text(copy);
    let parsed = match kind {
        LayoutKind::JsonLines => return parse_json(&text, stray_bytes, lines, fast, batch),
        LayoutKind::Table => csv::parse(&text, lines, fast, batch),
        _ => text::parse(&text, lines, fast, follows_a_pause, batch),
    };
    (batch.text, batch.bytes) = (text, stray_bytes);
    parsed.map(|lines| batch.notes.lines = lines)
}

/// Parses JSON Lines. If the records' fields are to be written out, they must be valid Unicode, so
/// parsing stops with an error at the first line that is not.
fn parse_json(
    text: &str,
    stray_bytes: Option<Vec<u8>>,
    lines: u64,
    fast: Option<&FastPath>,
    batch: &mut Batch,
) -> Result<(), Refusal> {
    let options = &batch.origin.options;
    let error =
        stray_bytes.filter(|_| options.keep_columns).and_then(|bytes| str::from_utf8(&bytes).err());
    let text =
        &text[..error.map_or(text.len(), |error| line_start(text.as_bytes(), error.valid_up_to()))];
    if options.keep_text {
        batch.text.push_str(text);
    }
    batch.notes.lines = json::parse_lines(text, lines, fast, batch)?;
    error.map_or(Ok(()), |_| Err(Cause::NotUnicode.at(batch.notes.lines + 1)))
}

/// Builds a fast path for records like those in `head`, which must have kept its text and
/// solutions.
pub fn fast_path(head: &Batch, origin: &Origin) -> Option<FastPath> {
    /// How many of the first readable records are tried as the pattern for the fast path.
    const MOST_TRIED: usize = 8;
    let learn = |record: Record| {
        let (puzzle, solution) = (record.view().ok()?, record.solution_view().transpose().ok()?);
        let (row, spans) = (record.text(), record.spans()?);
        let within_row = |span: &Range<usize>| {
            Some(span.start.checked_sub(spans.text.start)?..span.end - spans.text.start)
        };
        let spans = Spans {
            puzzle: within_row(&spans.puzzle)?,
            solution: solution.and(within_row(&spans.solution)).unwrap_or(0..0),
            ..Spans::default()
        };
        let (parts, top) = match origin.layout.kind {
            LayoutKind::FreeText => (board_parts(row, origin)?, spans.puzzle.start),
            LayoutKind::JsonLines => (json_parts(row, &spans, origin)?, 0),
            _ => (delimited_parts(row, &spans, origin)?, 0),
        };
        Some(FastPath::new(origin, row, &parts, (puzzle, solution))?.with_top(top))
    };
    let samples =
        head.records().filter(|record| record.view().is_ok() && !origin.options.no_fast_path);
    samples.take(MOST_TRIED).find_map(learn)
}

/// The ranges of a sample record that may differ in other records, and what each one holds.
type Parts = Vec<(Range<usize>, Part)>;

/// Returns the parts of a board, which is a single puzzle that includes its horizontal rules. A
/// board with an empty line inside gets no fast path, since the next empty line may not be its end.
fn board_parts(board: &str, Origin { layout, options, .. }: &Origin) -> Option<Parts> {
    let has_usual_rows = !layout.boards.has_spacer_rows && !layout.boards.has_dashed_rows;
    let is_plain =
        layout.solutions_below == SolutionsBelow::NotSeen && has_usual_rows && !options.answers;
    let has_no_gap =
        lines(board).count() > 1 && lines(board).all(|(_, line)| !line.trim().is_empty());
    (is_plain && has_no_gap).then(|| vec![(0..board.len(), Part::Puzzle)])
}

/// Returns the parts of a row of a list or a table, or `None` if the row can't serve as a pattern.
fn delimited_parts(row: &str, spans: &Spans, origin: &Origin) -> Option<Parts> {
    let Layout { kind, width, separator, names, .. } = &origin.layout;
    if origin.layout.roles.is_none() {
        // The whole line is the answer.
        return (*kind == LayoutKind::Table && spans.puzzle == (0..row.len()))
            .then(|| vec![(0..row.len(), Part::Puzzle)]);
    }
    let fields = split(row, (*separator)?);
    let (puzzle, solution) = (origin.layout.puzzle()?, origin.layout.solution());
    let span = |places: &Range<usize>| {
        Some(
            range_in(row, fields.get(places.start)?.typed).start
                ..range_in(row, fields.get(places.end - 1)?.typed).end,
        )
    };
    let solution = solution.filter(|_| *kind == LayoutKind::List || !spans.solution.is_empty());
    let is_in_columns = span(&puzzle.fields)? == spans.puzzle
        && solution.map_or(Some(0..0), |column| span(&column.fields))? == spans.solution;
    // A line of a list may go on after its grids, unless they have a field for each cell. Then a
    // further value would be a cell too many.
    let has_tail = *kind == LayoutKind::List
        && !puzzle.is_spread()
        && solution.is_none_or(|column| !column.is_spread());
    let last = if has_tail {
        puzzle.fields.end.max(solution.map_or(0, |column| column.fields.end))
    } else {
        *width
    };
    let has_right_width = has_tail || fields.len() == *width;
    if !is_in_columns || !has_right_width || count_lines(row.as_bytes()) > 0 {
        return None;
    }
    let part = |(at, field): (usize, &super::quoting::Field)| match solution
        .filter(|column| column.fields.contains(&at))
    {
        _ if puzzle.fields.contains(&at) => {
            (at == puzzle.fields.start).then(|| (spans.puzzle.clone(), Part::Puzzle))
        }
        Some(column) => {
            (at == column.fields.start).then(|| (spans.solution.clone(), Part::Solution))
        }
        None => {
            let is_chosen =
                origin.layout.solution().is_some_and(|column| column.fields.contains(&at));
            let is_fixed =
                must_stay_fixed(names.get(at).map_or("", String::as_str), is_chosen, spans, origin);
            let is_short = may_hold_rival_answers(|column| column.fields.contains(&at), origin);
            (!is_fixed).then(|| {
                (range_in(row, field.whole), if is_short { Part::Short } else { Part::Field })
            })
        }
    };
    let mut parts = Vec::from_iter(fields[..last].iter().enumerate().filter_map(part));
    if has_tail {
        parts.push((range_in(row, fields[last - 1].whole).end..row.len(), Part::Tail));
    }
    Some(parts)
}

/// Returns the parts of a line of JSON Lines, or `None` if the line can't serve as a pattern.
fn json_parts(line: &str, spans: &Spans, origin: &Origin) -> Option<Parts> {
    let (value, layout) = (Json::parse(line)?, &origin.layout);
    let span = |field: Json| range_in(line, field.typed());
    if value.is_leaf(origin.notation) {
        return (span(value) == spans.puzzle).then(|| vec![(spans.puzzle.clone(), Part::Puzzle)]);
    }
    let is_at_its_key = span(value.get(&layout.puzzle()?.path)?) == spans.puzzle;
    let solution = layout.solution().and_then(|column| value.get(&column.path)).map(span);
    if !is_at_its_key || !spans.solution.is_empty() && solution.as_ref() != Some(&spans.solution) {
        return None;
    }
    let is_fixed = |path: &[String], span: &Range<usize>| {
        must_stay_fixed(&path.join("."), solution.as_ref() == Some(span), spans, origin)
    };
    let part = |(path, field): (Vec<String>, Json)| match span(field) {
        span if span == spans.puzzle => Some((span, Part::Puzzle)),
        span if span == spans.solution => Some((span, Part::Solution)),
        span if is_fixed(&path, &span) => None,
        _ if may_hold_rival_answers(|column| column.path == path, origin) => {
            Some((range_in(line, field.0), Part::Short))
        }
        _ => Some((range_in(line, field.0), Part::Json)),
    };
    let parts =
        Vec::from_iter(json::fields_of(value, origin.notation).into_iter().filter_map(part));
    parts.iter().any(|(_, part)| *part == Part::Puzzle).then_some(parts)
}

/// Whether the fast path must match a field exactly as it is in the sample. This holds for a field
/// that could hold a solution but has none in the sample, since any other content might be one.
fn must_stay_fixed(name: &str, is_chosen: bool, sample: &Spans, origin: &Origin) -> bool {
    origin.options.stores_solutions()
        && sample.solution.is_empty()
        && (is_chosen || names::is_solution(name))
}

/// Whether a grid in the column that passes `test` would make the answers' column ambiguous.
fn may_hold_rival_answers(test: impl Fn(&Column) -> bool, origin: &Origin) -> bool {
    origin.may_have_rival_answers()
        && !origin.layout.roles.as_ref().is_some_and(|roles| roles.covers(test))
}
