//! Cuts a line into fields.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    /// Each one of this character ends a field, so fields may be empty.
    Strict(u8),
    /// Any run of spaces and punctuation ends a field.
    Loose,
}

impl Separator {
    /// The separators that `text` may have, the likeliest first.
    pub fn candidates(text: &str) -> impl Iterator<Item = Separator> {
        let present = b"\t,;|:".iter().filter(|byte| text.as_bytes().contains(byte));
        present.map(|&byte| Separator::Strict(byte)).chain([Separator::Loose])
    }

    #[inline]
    pub fn is_loose(c: char) -> bool {
        matches!(c, ' ' | '\t' | ',' | ';' | '|' | ':' | '=' | '#')
    }

    #[inline]
    pub fn matches(self, byte: u8) -> bool {
        match self {
            Separator::Strict(separator) => byte == separator,
            Separator::Loose => Separator::is_loose(char::from(byte)),
        }
    }

    fn find(self, text: &[u8]) -> Option<usize> {
        match self {
            Separator::Strict(separator) => memchr::memchr(separator, text),
            Separator::Loose => text.iter().position(|&byte| self.matches(byte)),
        }
    }
}

/// A line cut into fields.
pub(super) struct Fields<'a> {
    pub line: &'a str,
    pub separator: Separator,
    /// Each field's place in the line, with its quotes and padding.
    places: Vec<Range<usize>>,
}

impl<'a> Fields<'a> {
    pub fn new(line: &'a str, separator: Separator) -> Fields<'a> {
        let mut places = Vec::with_capacity(8);
        for_each_place(line, separator, |place| places.push(place));
        Fields { line, separator, places }
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// The content of a field; empty if the line has too few.
    pub fn get(&self, column: usize) -> &'a str {
        &self.line[self.place(column..column + 1)]
    }

    pub fn iter(&self) -> impl Iterator<Item = &'a str> + Clone {
        (0..self.len()).map(|column| self.get(column))
    }

    /// Where the content of `columns` lies in the line, as far as it has them.
    pub fn place(&self, columns: Range<usize>) -> Range<usize> {
        match &self.places[columns.start.min(self.len())..columns.end.min(self.len())] {
            [] => self.line.len()..self.line.len(),
            [only] => content(self.line, only.clone()),
            [first, .., last] => first.start..last.end,
        }
    }

    /// Whether a trailing comment has begun by `column`.
    pub fn is_commented(&self, column: usize) -> bool {
        let before = &self.line[..self.places[column].start];
        self.separator == Separator::Loose && (before.contains(" #") || before.contains(" //"))
    }
}

/// How many fields `line` has, if each `separator` outside quotes ends one.
pub(in crate::format::read) fn count_fields(line: &str, separator: char) -> usize {
    let mut count = 0;
    for_each_place(line, Separator::Strict(separator as u8), |_| count += 1);
    count
}

fn for_each_place(line: &str, separator: Separator, mut visit: impl FnMut(Range<usize>)) {
    let mut start = 0;
    while start <= line.len() {
        let unquoted = start + quoted_length(&line[start..], separator);
        let found = separator.find(&line.as_bytes()[unquoted..]);
        let end = found.map_or(line.len(), |at| unquoted + at);
        if end > start || separator != Separator::Loose {
            visit(start..end);
        }
        start = end + 1;
    }
}

/// The place of the quote that ends a quoted field whose inside starts `text`.
pub(super) fn closing_quote(text: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let at = from + text[from..].find('"')?;
        if !text[at + 1..].starts_with('"') {
            return Some(at);
        }
        from = at + 2;
    }
}

/// The length of the quoted part with which `text` starts, if it does.
fn quoted_length(text: &str, separator: Separator) -> usize {
    let unpadded = if separator == Separator::Loose { text } else { text.trim_start_matches(' ') };
    let Some(inside) = unpadded.strip_prefix('"') else { return 0 };
    closing_quote(inside).map_or(0, |at| text.len() - inside.len() + at + 1)
}

/// `place` without padding, quotes and brackets; also the `'` or `="` that keeps a spreadsheet
/// from taking digits for a number.
fn content(line: &str, place: Range<usize>) -> Range<usize> {
    let is_wrapping = |c: char| {
        c.is_whitespace()
            || matches!(c, '"' | '\'' | '`' | '[' | ']' | '(' | ')' | '“' | '”' | '\x1a')
    };
    let from_start = line[place.clone()].trim_start_matches(|c| is_wrapping(c) || c == '=');
    let start = place.end - from_start.len();
    start..start + from_start.trim_end_matches(is_wrapping).len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(line: &str, separator: Separator) -> Vec<&str> {
        Fields::new(line, separator).iter().collect()
    }

    #[test]
    fn a_strict_separator_leaves_empty_fields_and_respects_quotes() {
        let fields = cut(r#"a, "b,""c"" d" ,,="007","#, Separator::Strict(b','));
        assert_eq!(fields, ["a", r#"b,""c"" d"#, "", "007", ""]);
    }

    #[test]
    fn a_loose_separator_takes_runs_of_any_kind() {
        assert_eq!(cut(r#" 1:  "a b", c#d "#, Separator::Loose), ["1", "a b", "c", "d"]);
    }
}
