//! Cuts bytes into lines at LF, CRLF or CR.

use std::borrow::Cow;

use super::error::{Cause, Fault};
use super::{RECORD_LIMIT, damage, names};

#[derive(Clone, Debug)]
pub(super) struct Line<'a> {
    pub number: u64,
    pub text: Cow<'a, str>,
    /// The input ends in this line, so it may have been cut short.
    pub is_unfinished: bool,
}

impl Line<'_> {
    pub fn into_owned(self) -> Line<'static> {
        Line { text: self.text.into_owned().into(), ..self }
    }

    pub fn is_blank(&self) -> bool {
        // Ctrl-Z ends files from DOS.
        self.text.chars().all(|c| c.is_whitespace() || c == '\x1a')
    }

    /// Starts with `#` or `//`, and is neither a header's `#` column nor a spreadsheet's `#N/A`.
    pub fn is_comment(&self) -> bool {
        let text = self.text.trim_start();
        let is_field = || {
            let first = text.split([',', ';', '\t']).next().unwrap_or(text);
            names::is_null(first) || text.starts_with("#,") || text.starts_with("#;")
        };
        text.starts_with("//") || text.starts_with('#') && !is_field()
    }

    /// The number that is all of this line, as in the count on top of a file.
    pub fn as_count(&self) -> Option<u64> {
        let text = self.text.trim();
        let is_plain = text == "0" || text.len() <= 12 && !text.starts_with(['0', '+']);
        text.parse().ok().filter(|_| is_plain)
    }
}

/// Counts the lines of a format that is not read by lines.
#[derive(Default)]
pub(super) struct LineCounter {
    ends: u64,
    is_after_cr: bool,
}

impl LineCounter {
    /// The number of the line that the bytes so far end in.
    pub fn line(&self) -> u64 {
        self.ends + 1
    }

    pub fn count(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.ends += u64::from(byte == b'\r' || byte == b'\n' && !self.is_after_cr);
            self.is_after_cr = byte == b'\r';
        }
    }
}

#[derive(Default)]
pub(super) struct Splitter {
    /// How many lines have been taken.
    pub lines: u64,
    /// The last line ended in CR, so an LF that comes next belongs to it.
    is_after_cr: bool,
    /// This many bytes of the next line are known to hold no line end.
    searched: usize,
}

impl Splitter {
    /// Whether `rest` starts a line that has not been looked at. Drops the LF of a CRLF.
    pub fn is_at_line_start(&mut self, rest: &mut &[u8]) -> bool {
        if self.is_after_cr && !rest.is_empty() {
            self.is_after_cr = false;
            *rest = rest.strip_prefix(b"\n").unwrap_or(rest);
        }
        !self.is_after_cr && self.searched == 0
    }

    /// Takes a line from `rest`, if it has a whole one.
    pub fn next_line<'a>(&mut self, rest: &mut &'a [u8]) -> Result<Option<Line<'a>>, Fault> {
        self.is_at_line_start(rest);
        let end =
            memchr::memchr2(b'\n', b'\r', &rest[self.searched..]).map(|at| at + self.searched);
        if end.unwrap_or(rest.len()) > RECORD_LIMIT {
            let start = decode(&rest[..1000]);
            let is_binary = damage::is_binary(&start);
            return Err(if is_binary { Cause::binary(&start) } else { Cause::LongRecord }
                .at(self.lines + 1));
        }
        let Some(end) = end else {
            self.searched = rest.len();
            return Ok(None);
        };
        let text = decode(&rest[..end]);
        (self.lines, self.searched, self.is_after_cr) = (self.lines + 1, 0, rest[end] == b'\r');
        *rest = &rest[end + 1..];
        Ok(Some(Line { number: self.lines, text, is_unfinished: false }))
    }

    /// The line that `rest` is at the end of the input, if any.
    pub fn last_line<'a>(&self, rest: &'a [u8]) -> Option<Line<'a>> {
        let text = decode(rest);
        (!text.is_empty()).then_some(Line { number: self.lines + 1, text, is_unfinished: true })
    }
}

/// A line that is not UTF-8 is most likely from Windows. Joined files have a BOM on any line.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    match str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}
