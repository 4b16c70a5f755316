//! The one grammar of delimited text: where a row ends, and what its fields are.
//!
//! A CSV library would parse a valid row alike. But it can neither find a row's end from the middle
//! of a file, nor tell a stray quote from one that opens a field of many lines.

use std::borrow::Cow;

use super::layout::Layout;
use super::lines::{RECORD_LIMIT, line_at, line_end, line_start, without_bom};

/// What it takes to find the end of a row whose quoted fields may hold line ends.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub separator: u8,
    /// How many fields a row has.
    pub width: usize,
}

/// The end of one row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RowEnd {
    pub end: usize,
    /// The start of the next row.
    pub next: usize,
    pub quoting: Quoting,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quoting {
    Valid,
    /// A quote opens a field, and the next one can't be its end, so the row is this line alone:
    /// `1,"5 wide` above `2,"easy"`.
    Stray,
    /// As `Stray`, but no other quote follows in the bytes so far.
    Open,
    /// As `Open`, for further than a record may go.
    Endless,
}

/// One field of a row.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    /// All that stands between its separators.
    pub whole: &'a str,
    /// As it stands in the row, without the quotes and spaces around it.
    pub typed: &'a str,
}

impl Dialect {
    /// `None` if every line of the layout is a row of its own.
    pub fn of(layout: &Layout) -> Option<Dialect> {
        Some(Dialect { separator: layout.separator?, width: layout.width })
            .filter(|_| layout.is_quoted)
    }
}

/// The end of the row that starts at `start`.
pub fn row_end(bytes: &[u8], start: usize, dialect: Option<Dialect>) -> RowEnd {
    let Some(Dialect { separator, width }) = dialect else {
        return line_alone(bytes, start, Quoting::Valid);
    };
    let row = rest_of_row(bytes, start, separator);
    if !may_be_comment(&bytes[start..]) || row.quoting == Quoting::Open {
        return row;
    }
    // Quoting comes before comments, but the quote in `# from Ann,"the best` opens nothing.
    let is_row = row.quoting == Quoting::Valid
        && field_ends(&bytes[start..row.end], separator).count() == width;
    if is_row { row } else { line_alone(bytes, start, Quoting::Valid) }
}

/// The start of the first row at or after `target`, if the bytes show it. They start with a row.
pub fn next_row(bytes: &[u8], target: usize, dialect: Dialect) -> Option<usize> {
    let mut row = match resume_at(&bytes[..target], dialect.separator) {
        Some(at) => rest_of_row(bytes, at, dialect.separator),
        None => RowEnd { end: 0, next: 0, quoting: Quoting::Valid },
    };
    while row.next < target && matches!(row.quoting, Quoting::Valid | Quoting::Stray) {
        let quote = memchr::memchr(b'"', &bytes[row.next..target]);
        let start = line_start(bytes, quote.map_or(target - 1, |at| row.next + at));
        row = row_end(bytes, start, Some(dialect));
    }
    let is_settled = matches!(row.quoting, Quoting::Valid | Quoting::Stray) && row.end < row.next;
    is_settled.then_some(row.next)
}

/// The last place that is outside quotes whatever came before, so that only the rest need be
/// looked at. It follows a lone quote inside a field, as in `easy",`: that either closes the
/// field or is a mere character.
fn resume_at(bytes: &[u8], separator: u8) -> Option<usize> {
    /// The last byte of a byte order mark, after which a quote opens a row.
    const END_OF_BOM: u8 = 0xbf;
    let mut line = bytes.len();
    let is_sure = |&at: &usize| {
        if at < line {
            line = line_start(bytes, at);
        }
        let is_inside = at > line && ![b'"', separator, END_OF_BOM].contains(&bytes[at - 1]);
        is_inside
            && bytes.get(at + 1).is_some_and(|&next| next != b'"')
            && !may_be_comment(&bytes[line..])
    };
    memchr::memrchr_iter(b'"', bytes).find(is_sure).map(|at| at + 1)
}

fn may_be_comment(rest: &[u8]) -> bool {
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

/// The place after the quoted field that opens at `quote`, or why it has no end.
fn after_quoted(bytes: &[u8], quote: usize, separator: u8) -> Result<usize, Quoting> {
    let reach = bytes.len().min(quote + RECORD_LIMIT);
    let unclosed = if reach < bytes.len() { Quoting::Endless } else { Quoting::Open };
    let after = after_closing_quote(&bytes[..reach], quote).ok_or(unclosed)?;
    let ends_field =
        bytes.get(after).is_none_or(|&next| next == separator) || line_end(&bytes[after..]) > 0;
    let is_one_line = || memchr::memchr2(b'\n', b'\r', &bytes[quote..after]).is_none();
    if ends_field || is_one_line() { Ok(after) } else { Err(Quoting::Stray) }
}

/// The place after the quote that closes the one at `quote`. Two in a row stand for one.
fn after_closing_quote(bytes: &[u8], quote: usize) -> Option<usize> {
    let mut at = quote;
    while bytes.get(at) == Some(&b'"') {
        at += memchr::memchr(b'"', &bytes[at + 1..])? + 2;
    }
    Some(at)
}

fn line_alone(bytes: &[u8], at: usize, quoting: Quoting) -> RowEnd {
    let (line, next) = line_at(bytes, at);
    RowEnd { end: line.end, next, quoting }
}

/// Where each field of `row` ends.
fn field_ends(row: &[u8], separator: u8) -> impl Iterator<Item = usize> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let unquoted = (start <= row.len()).then(|| after_closing_quote(row, start))?;
        let rest = unquoted.unwrap_or(row.len());
        let end = memchr::memchr(separator, &row[rest..]).map_or(row.len(), |at| rest + at);
        start = end + 1;
        Some(end)
    })
}

/// The fields of one row. Spaces in a row are one separator.
pub fn split(row: &str, separator: u8) -> Vec<Field<'_>> {
    let (row, mut start) = (without_bom(row), 0);
    let fields = field_ends(row.as_bytes(), separator).map(|end| {
        let whole = &row[std::mem::replace(&mut start, end + 1)..end];
        Field { whole, typed: whole.trim().trim_matches('"').trim() }
    });
    fields.filter(|field| separator != b' ' || !field.whole.is_empty()).collect()
}

/// What a field says: its bytes without its quotes, and with one quote for each two inside.
pub fn unquoted(whole: &[u8]) -> Cow<'_, [u8]> {
    if !whole.starts_with(b"\"") {
        return whole.into();
    }
    let (inner, rest) = match after_closing_quote(whole, 0) {
        Some(after) => (&whole[1..after - 1], &whole[after..]),
        None => (&whole[1..], &[][..]),
    };
    let mut is_second = true;
    let halved = inner.iter().filter(|&&byte| {
        is_second ^= byte == b'"';
        byte != b'"' || !is_second
    });
    halved.chain(rest).copied().collect()
}

impl<'a> Field<'a> {
    /// What it says, once its quoting is undone.
    pub fn value(self) -> Cow<'a, str> {
        match unquoted(self.whole.as_bytes()) {
            Cow::Borrowed(_) => self.whole.into(),
            Cow::Owned(bytes) => String::from_utf8(bytes).expect("only quotes have gone").into(),
        }
    }
}
