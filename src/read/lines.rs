//! Splits bytes into lines, which end in LF, CRLF or CR. This is also the one place where bytes
//! become text.

use std::ops::Range;

/// The most bytes that one record may have.
pub const RECORD_LIMIT: usize = 1 << 20;

/// The character that replaces a byte that is not UTF-8. It is one byte long, so that the text and
/// the bytes have the same offsets, and it is the one control character that JSON allows.
pub const STRAY_BYTE: char = '\x7f';

/// Returns the range of the line that starts at `start`, without its line end, and the start of the
/// next line.
#[inline]
pub fn line_at(bytes: &[u8], start: usize) -> (Range<usize>, usize) {
    let end = memchr::memchr2(b'\n', b'\r', &bytes[start..]).map_or(bytes.len(), |at| start + at);
    (start..end, end + line_end(&bytes[end..]))
}

/// The length of the line end that `rest` starts with; 0 if there is none.
#[inline(always)]
pub fn line_end(rest: &[u8]) -> usize {
    match rest {
        [b'\n', ..] => 1,
        [b'\r', b'\n', ..] => 2,
        [b'\r', ..] => 1,
        _ => 0,
    }
}

/// Each line of `text` with its range, without its end.
pub fn lines(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> + Clone {
    let mut next = 0;
    std::iter::from_fn(move || {
        let range;
        (range, next) = (next < text.len()).then(|| line_at(text.as_bytes(), next))?;
        Some((range.clone(), &text[range]))
    })
}

/// The start of the line that `at` lies in.
pub fn line_start(bytes: &[u8], at: usize) -> usize {
    memchr::memrchr2(b'\n', b'\r', &bytes[..at]).map_or(0, |end| end + 1)
}

/// Returns the range of the line above the one that starts at `start`, without its line end. The
/// range is empty if there is no line above.
pub fn line_above(bytes: &[u8], start: usize) -> Range<usize> {
    let end = start.saturating_sub(if bytes[..start].ends_with(b"\r\n") { 2 } else { 1 });
    line_start(bytes, end)..end
}

/// Returns the offset just after the first `count` lines.
pub fn after_lines(bytes: &[u8], count: u64) -> usize {
    (0..count).fold(0, |start, _| line_at(bytes, start).1)
}

/// Returns `bytes` up to and including the last line end.
pub fn whole_lines(bytes: &[u8]) -> &[u8] {
    &bytes[..line_start(bytes, bytes.len())]
}

/// How many line ends `bytes` has.
pub fn count_lines(bytes: &[u8]) -> u64 {
    let is_lone = |&at: &usize| bytes.get(at + 1) != Some(&b'\n');
    let lone_returns = memchr::memchr_iter(b'\r', bytes).filter(is_lone).count();
    (memchr::memchr_iter(b'\n', bytes).count() + lone_returns) as u64
}

/// Converts `bytes` to text, with a [`STRAY_BYTE`] for each byte that is not UTF-8. If there is any
/// such byte, the original bytes are returned too.
pub fn into_text(bytes: Vec<u8>) -> (String, Option<Vec<u8>>) {
    let bytes = match String::from_utf8(bytes) {
        Ok(text) => return (text, None),
        Err(error) => error.into_bytes(),
    };
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|_| STRAY_BYTE));
    }
    (text, Some(bytes))
}

/// Copies `bytes` and converts them as [`into_text`] does. The bytes of a mapped file may change at
/// any time, so they must never be borrowed as text.
pub fn text_of(bytes: &[u8]) -> String {
    into_text(bytes.to_vec()).0
}

/// Returns `name` as a message shows it: cut to 40 characters, with U+FFFD for each stray byte.
pub fn shown(name: &str) -> String {
    format!("{name:.40}").replace(STRAY_BYTE, "\u{fffd}")
}

/// Whether `c` is a letter, or a byte that most likely is one in some other encoding.
pub fn is_letter(c: char) -> bool {
    c.is_alphabetic() || c == STRAY_BYTE
}

/// Whether `text` has a letter or a digit.
pub fn has_words(text: &str) -> bool {
    text.contains(|c: char| is_letter(c) || c.is_numeric())
}

/// Strips a byte order mark from `line`. Files that were joined may have one on any line.
pub fn without_bom(line: &str) -> &str {
    line.strip_prefix('\u{feff}').unwrap_or(line)
}

/// Whether `line` has nothing but white space, or the Ctrl-Z that ends a file from DOS.
pub fn is_blank(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || matches!(c, '\x1a' | '\u{feff}'))
}

/// Returns the range that `part`, which must be a slice of `text`, has in `text`.
pub fn range_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}
