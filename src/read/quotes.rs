//! Where a row of delimited text ends: at a line end outside quotes.

use super::lines::{RECORD_LIMIT, line_at, line_end, line_start};

/// The end of one row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct RowEnd {
    pub end: usize,
    /// The start of the next row.
    pub next: usize,
    pub quoting: Quoting,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Quoting {
    Valid,
    /// A quote opens a field, and the next one can't be its end, so the row is this line alone:
    /// `1,"5 wide` above `2,"easy"`.
    Stray,
    /// As `Stray`, but no other quote follows in the bytes so far.
    Open,
    /// As `Open`, for further than a record may go.
    Endless,
}

/// The end of the row that starts at `start`.
pub(super) fn row_end(bytes: &[u8], start: usize, separator: u8) -> RowEnd {
    if is_remark(&bytes[start..]) {
        return line_alone(bytes, start, Quoting::Valid);
    }
    rest_of_row(bytes, start, separator)
}

/// The start of the first row at or after `target`, if the bytes show it. They start with a row.
pub(super) fn next_row(bytes: &[u8], target: usize, separator: u8) -> Option<usize> {
    let mut row = match resume_at(&bytes[..target], separator) {
        Some(at) => rest_of_row(bytes, at, separator),
        None => RowEnd { end: 0, next: 0, quoting: Quoting::Valid },
    };
    while row.next < target && matches!(row.quoting, Quoting::Valid | Quoting::Stray) {
        let quote = memchr::memchr(b'"', &bytes[row.next..target]);
        let start = line_start(bytes, quote.map_or(target - 1, |at| row.next + at));
        row = row_end(bytes, start, separator);
    }
    let is_settled = matches!(row.quoting, Quoting::Valid | Quoting::Stray) && row.end < row.next;
    is_settled.then_some(row.next)
}

/// The last place that is outside quotes whatever came before, so that only the rest need be
/// looked at. It follows a lone quote inside a field, as in `easy",`: that either closes the
/// field or is a mere character.
fn resume_at(bytes: &[u8], separator: u8) -> Option<usize> {
    let mut line = bytes.len();
    let is_sure = |&at: &usize| {
        if at < line {
            line = line_start(bytes, at);
        }
        let is_inside = at > line && ![b'"', separator, 0xbf].contains(&bytes[at - 1]);
        is_inside
            && bytes.get(at + 1).is_some_and(|&next| next != b'"')
            && !is_remark(&bytes[line..])
    };
    memchr::memrchr_iter(b'"', bytes).find(is_sure).map(|at| at + 1)
}

/// A comment's quotes open nothing: `# from Ann, "the best`.
fn is_remark(rest: &[u8]) -> bool {
    matches!(rest, [b'#', b' ' | b'!', ..] | [b'/', b'/', ..])
}

fn rest_of_row(bytes: &[u8], mut at: usize, separator: u8) -> RowEnd {
    loop {
        let found = memchr::memchr3(b'\n', b'\r', b'"', &bytes[at..]).map(|found| at + found);
        let Some(quote) = found.filter(|&found| bytes[found] == b'"') else {
            return line_alone(bytes, found.unwrap_or(bytes.len()), Quoting::Valid);
        };
        let opens = match bytes[..quote].strip_suffix("\u{feff}".as_bytes()) {
            Some(before) => matches!(before.last(), None | Some(b'\n' | b'\r')),
            None => quote == 0 || [b'\n', b'\r', separator].contains(&bytes[quote - 1]),
        };
        at = match opens.then(|| after_quoted(bytes, quote, separator)) {
            None => quote + 1,
            Some(Ok(after)) => after,
            Some(Err(quoting)) => return line_alone(bytes, quote, quoting),
        };
    }
}

/// The place after the quote that closes the field opened at `quote`.
fn after_quoted(bytes: &[u8], quote: usize, separator: u8) -> Result<usize, Quoting> {
    let reach = bytes.len().min(quote + RECORD_LIMIT);
    let unclosed = if reach < bytes.len() { Quoting::Endless } else { Quoting::Open };
    let mut at = quote + 1;
    loop {
        at += memchr::memchr(b'"', bytes.get(at..reach).ok_or(unclosed)?).ok_or(unclosed)? + 1;
        if bytes.get(at) != Some(&b'"') {
            break;
        }
        at += 1;
    }
    let ends_field = at == bytes.len() || bytes[at] == separator || line_end(&bytes[at..]) > 0;
    let is_one_line = || memchr::memchr2(b'\n', b'\r', &bytes[quote..at]).is_none();
    if ends_field || is_one_line() { Ok(at) } else { Err(Quoting::Stray) }
}

fn line_alone(bytes: &[u8], at: usize, quoting: Quoting) -> RowEnd {
    let (line, next) = line_at(bytes, at);
    RowEnd { end: line.end, next, quoting }
}
