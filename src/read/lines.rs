//! Lines, which end in LF, CRLF or CR, and the one place where bytes become text.

use std::ops::Range;

/// The most bytes that one record may have.
pub(super) const RECORD_LIMIT: usize = 1 << 20;

/// The line that starts at `start`, without its end, and the start of the next.
#[inline]
pub(super) fn line_at(bytes: &[u8], start: usize) -> (Range<usize>, usize) {
    let end = memchr::memchr2(b'\n', b'\r', &bytes[start..]).map_or(bytes.len(), |at| start + at);
    (start..end, end + line_end(&bytes[end..]))
}

/// The length of the line end that `rest` starts with; 0 if there is none.
#[inline(always)]
pub(super) fn line_end(rest: &[u8]) -> usize {
    match rest {
        [b'\n', ..] => 1,
        [b'\r', b'\n', ..] => 2,
        [b'\r', ..] => 1,
        _ => 0,
    }
}

/// Each line of `text` with its range, without its end.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> + Clone {
    let mut next = 0;
    std::iter::from_fn(move || {
        let range;
        (range, next) = (next < text.len()).then(|| line_at(text.as_bytes(), next))?;
        Some((range.clone(), &text[range]))
    })
}

/// The start of the line that `at` lies in.
pub(super) fn line_start(bytes: &[u8], at: usize) -> usize {
    memchr::memrchr2(b'\n', b'\r', &bytes[..at]).map_or(0, |end| end + 1)
}

/// The line above the one that starts at `start`, without its end; empty at the top.
pub(super) fn line_above(bytes: &[u8], start: usize) -> Range<usize> {
    let end = start.saturating_sub(if bytes[..start].ends_with(b"\r\n") { 2 } else { 1 });
    line_start(bytes, end)..end
}

/// The lines of `bytes` that have ended.
pub(super) fn whole_lines(bytes: &[u8]) -> &[u8] {
    &bytes[..line_start(bytes, bytes.len())]
}

/// How many line ends `bytes` has.
pub(super) fn count_lines(bytes: &[u8]) -> u64 {
    let is_lone = |&at: &usize| bytes.get(at + 1) != Some(&b'\n');
    let lone_returns = memchr::memchr_iter(b'\r', bytes).filter(is_lone).count();
    (memchr::memchr_iter(b'\n', bytes).count() + lone_returns) as u64
}

/// Replaces `text` with `bytes`. A line that is not UTF-8 is taken as Windows-1252.
///
/// It checks a copy, since the bytes may be those of a mapped file that is being changed.
pub(super) fn decode(bytes: &[u8], text: &mut String) {
    let mut copy = std::mem::take(text).into_bytes();
    copy.clear();
    copy.extend_from_slice(bytes);
    *text = String::from_utf8(copy).unwrap_or_else(|error| {
        let lines = error.as_bytes().split_inclusive(|byte| b"\n\r".contains(byte));
        let from_windows =
            |line| encoding_rs::WINDOWS_1252.decode_without_bom_handling(without_bom_bytes(line)).0;
        lines
            .map(|line| str::from_utf8(line).map_or_else(|_| from_windows(line), Into::into))
            .collect()
    });
}

/// As [`decode`], into a new string.
pub(super) fn decoded(bytes: &[u8]) -> String {
    let mut text = String::new();
    decode(bytes, &mut text);
    text
}

/// Files that were joined have a byte order mark on any line.
pub(super) fn without_bom(line: &str) -> &str {
    line.strip_prefix('\u{feff}').unwrap_or(line)
}

pub(super) fn without_bom_bytes(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// Whether `line` has nothing but white space, or the Ctrl-Z that ends a file from DOS.
pub(super) fn is_blank(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || matches!(c, '\x1a' | '\u{feff}'))
}

/// Where `part`, a slice of `text`, lies in it.
pub(super) fn range_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}
