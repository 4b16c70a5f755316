//! The one grammar of delimited text: where a row ends, and what its fields are.
//!
//! A CSV library would parse a valid row alike. But it can neither find a row's end from the middle
//! of a file, nor tell a stray quote from one that opens a field of many lines.

use std::borrow::Cow;

use super::layout::Layout;
use super::lines::{RECORD_LIMIT, line_at, line_end, line_start, without_bom};

/// What must be known to find the end of a row whose quoted fields may hold line ends.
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

/// Whether the quotes of a row are closed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quoting {
    Valid,
    /// A quote opens a field, but the next quote can't be its end, so the row is this line alone.
    /// An example is the line `1,"5 wide` above the line `2,"easy"`.
    Stray,
    /// A quote opens a field, and no closing quote follows in the bytes so far. The row is this
    /// line alone, unless more bytes close it.
    Open,
    /// A quote opens a field, and no closing quote follows within the size limit of a record.
    Endless,
}

/// One field of a row.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    /// Everything between the field's separators.
    pub whole: &'a str,
    /// The field's text without the quotes and spaces around it. Doubled quotes inside stay
    /// doubled.
    pub typed: &'a str,
}

impl Dialect {
    /// Returns the dialect of `layout`, or `None` if each of its lines is a row of its own.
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
    // A line that starts like a comment is a row if its quotes are valid and it has the right
    // number of fields. Otherwise its quotes open nothing, as in `# from Ann,"the best`.
    let is_row = row.quoting == Quoting::Valid
        && field_ends(&bytes[start..row.end], separator).count() == width;
    if is_row { row } else { line_alone(bytes, start, Quoting::Valid) }
}

/// Returns the start of the first row at or after `target`, if `bytes` reach far enough to show it.
/// They must begin at the start of a row.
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

/// Returns the last offset that is surely outside quotes, whatever came before it, so that only the
/// rest need be scanned. Such an offset follows an undoubled `"` that doesn't start its field, as
/// in `easy",`: that quote either closes the field or is an ordinary character.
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

/// Finds the end of the row that `at` lies in. `at` must be outside quotes.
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
        if !opens {
            at = quote + 1;
            continue;
        }
        match after_quoted(bytes, quote, separator) {
            Ok(after) => at = after,
            Err(quoting) => return line_alone(bytes, quote, quoting),
        }
    }
}

/// Returns the offset after the quoted field that opens at `quote`, or the reason why it has no
/// end.
fn after_quoted(bytes: &[u8], quote: usize, separator: u8) -> Result<usize, Quoting> {
    let reach = bytes.len().min(quote + RECORD_LIMIT);
    let unclosed = if reach < bytes.len() { Quoting::Endless } else { Quoting::Open };
    let after = after_closing_quote(&bytes[..reach], quote).ok_or(unclosed)?;
    let ends_field =
        bytes.get(after).is_none_or(|&next| next == separator) || line_end(&bytes[after..]) > 0;
    let is_one_line = || memchr::memchr2(b'\n', b'\r', &bytes[quote..after]).is_none();
    if ends_field || is_one_line() { Ok(after) } else { Err(Quoting::Stray) }
}

/// Returns the offset after the quote that closes the one at `quote`. A doubled quote closes
/// nothing.
fn after_closing_quote(bytes: &[u8], quote: usize) -> Option<usize> {
    let mut at = quote;
    while bytes.get(at) == Some(&b'"') {
        at += memchr::memchr(b'"', &bytes[at + 1..])? + 2;
    }
    Some(at)
}

/// Ends the row at the first line end from `at` on, whatever its quotes.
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

/// Splits one row into its fields. If the separator is a space, a run of spaces counts as one.
pub fn split(row: &str, separator: u8) -> Vec<Field<'_>> {
    let (row, mut start) = (without_bom(row), 0);
    let fields = field_ends(row.as_bytes(), separator).map(|end| {
        let whole = &row[start..end];
        start = end + 1;
        Field { whole, typed: whole.trim().trim_matches('"').trim() }
    });
    fields.filter(|field| separator != b' ' || !field.whole.is_empty()).collect()
}

/// Returns a field's content: its bytes without the enclosing quotes, and with each `""` made `"`.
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
    /// Returns the field's content, with its quoting undone.
    pub fn value(self) -> Cow<'a, str> {
        match unquoted(self.whole.as_bytes()) {
            Cow::Borrowed(_) => self.whole.into(),
            Cow::Owned(bytes) => String::from_utf8(bytes).expect("only quotes have gone").into(),
        }
    }
}
