//! Parses tables: delimited text in which every row is a record. Nothing is repaired, so a row that
//! doesn't fit the header is damaged.

pub mod header;
pub mod row;
pub mod sample;

use super::batch::{Batch, Found};
use super::cells::{is_filler, is_meant};
use super::damage::Damage;
use super::error::{Cause, Refusal};
use super::fast::FastPath;
use super::find::grids_in_line;
use super::layout::{Layout, Origin};
use super::lines::{self, count_lines, range_in, without_bom};
use super::names;
use super::quoting::{Dialect, Field, Quoting, row_end, split};

/// Parses the rows of `text` into `batch`. `lines` is the number of lines before `text`, and the
/// result is the number of lines up to its end.
pub fn parse(
    text: &str,
    lines: u64,
    fast: Option<&FastPath>,
    batch: &mut Batch,
) -> Result<u64, Refusal> {
    let (origin, mut place) = (batch.origin.clone(), (0, lines));
    let (separator, dialect) =
        (origin.layout.separator.unwrap_or(b','), Dialect::of(&origin.layout));
    loop {
        let (start, lines) =
            fast.map_or(place, |fast| fast.take_rows(text.as_bytes(), place, batch));
        if start == text.len() {
            return Ok(lines);
        }
        let (end, line) = (row_end(text.as_bytes(), start, dialect), lines + 1);
        let row = without_bom(&text[start..end.end]);
        row::ensure_whole(row, end.quoting).map_err(|cause| cause.at(line))?;
        let fields = split(row, separator);
        let found = row::record(text, row, &fields, line, &origin);
        if found.puzzle.is_err() {
            row::ensure_decoded(row).map_err(|cause| cause.at(line))?;
        }
        row::ensure_one_answer(&fields, &origin).map_err(|cause| cause.at(line))?;
        match kind_of(row, &fields, &found, &origin) {
            Row::Record if end.quoting != Quoting::Valid => {
                batch.push(Found::broken(line, range_in(text, row), Damage::Quote));
            }
            Row::Record => batch.push(found),
            Row::Skipped => batch.skip(line),
            Row::OtherHeader => return Err(Cause::OtherHeader.at(line)),
            Row::Ignored => {}
        }
        place = (end.next, line + count_lines(row.as_bytes()));
    }
}

/// What a row of a table turns out to be.
enum Row {
    Record,
    /// Text that draws a warning.
    Skipped,
    /// The header of another file, whose columns differ.
    OtherHeader,
    /// A row that is ignored silently: a comment, an empty line, a horizontal rule or a repeated
    /// header.
    Ignored,
}

/// Classifies `row`. `found` is the result of reading it as a record.
fn kind_of(row: &str, fields: &[Field], found: &Found, origin: &Origin) -> Row {
    let layout = &origin.layout;
    // `#7,53..7...` is a row whose first field starts like a comment.
    let has_field_before_puzzle =
        layout.header.is_some() && layout.puzzle().is_some_and(|column| column.fields.start > 0);
    let is_valid_row =
        has_field_before_puzzle && fields.len() == layout.width && is_meant(&found.puzzle);
    if names::is_comment(row) && !is_valid_row {
        return if grids_in_line(row, origin.notation).is_empty() {
            Row::Ignored
        } else {
            Row::Skipped
        };
    }
    let is_empty = lines::is_blank(row)
        || fields.len() > 1 && fields.iter().all(|field| field.typed.is_empty());
    let is_missing_answer = origin.options.answers && (layout.width == 1 || fields.len() > 1);
    let is_rule = row.contains("---") && row.chars().all(|c| "-=+:".contains(c) || is_filler(c));
    let is_spacer = is_rule || is_empty && !is_missing_answer;
    if is_spacer || is_same_header(fields, layout) {
        Row::Ignored
    } else if layout.preamble.titles.iter().any(|(_, title)| title == row) {
        Row::Skipped
    } else if found.puzzle == Err(Damage::Text) && is_like_a_header(row, layout) {
        Row::OtherHeader
    } else {
        Row::Record
    }
}

/// Whether `fields` repeat the table's header, as they do where files have been joined.
fn is_same_header(fields: &[Field], layout: &Layout) -> bool {
    // R writes no name in the header for its column of row numbers.
    let names = layout.names.iter().skip(layout.names.len().saturating_sub(fields.len()).min(1));
    !layout.names.is_empty()
        && names.len() == fields.len()
        && names.zip(fields).all(|(name, field)| names::is_same(name, &field.value()))
}

/// Whether `row` looks like a header: short names with any separator, one of which names grids.
fn is_like_a_header(row: &str, layout: &Layout) -> bool {
    let own_name = layout.puzzle().map_or("", |column| &column.name);
    let is_of_grids = |name: &str| {
        let is_solution = names::is_solution(name) && names::is_one_solution(name);
        let is_own_name = !name.is_empty() && names::is_same(name, own_name);
        names::is_surely_puzzle(name) || is_solution || is_own_name
    };
    let is_name = |name: &str| name.len() <= 40 && !name.starts_with(|c: char| c.is_ascii_digit());
    let mut fields = row.split([',', ';', '\t', '|']).map(|field| field.trim_matches([' ', '"']));
    layout.header.is_some() && fields.clone().all(is_name) && fields.any(is_of_grids)
}
