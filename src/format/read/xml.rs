//! OpenSudoku's XML: `<game data="530070000..."/>`.

use quick_xml::events::attributes::Attributes;
use quick_xml::parser::{ElementParser, Parser as _};

use super::error::{Cause, Fault};
use super::line::LineCounter;
use super::parser::Parser;
use super::sink::{Found, Sink};
use super::{RECORD_LIMIT, ReadOptions, cells, names};

pub(super) struct Xml {
    /// The attribute that holds the puzzle.
    attribute: String,
    lines: LineCounter,
    /// How many elements are open.
    depth: u64,
    has_text: bool,
}

impl Xml {
    pub fn new(options: &ReadOptions) -> Xml {
        let attribute = options.column.clone().unwrap_or_else(|| "data".to_owned());
        Xml { attribute, lines: LineCounter::default(), depth: 0, has_text: false }
    }

    /// Takes what stands between `<` and `>`.
    fn take_tag(&mut self, tag: &str, sink: &mut Sink) -> Result<(), Cause> {
        if tag.starts_with('/') {
            self.depth = self.depth.saturating_sub(1);
            return Ok(());
        }
        // Else a lost quote or bracket would hide the next game.
        if tag.contains('<') {
            return Err(Cause::Xml("a tag or a quote is not closed"));
        }
        self.depth += u64::from(!tag.ends_with('/'));
        let tag = tag.trim_end_matches('/');
        let name = tag.split(char::is_whitespace).next().unwrap_or(tag);
        if name.eq_ignore_ascii_case("game") {
            let data = self.data(tag, name.len()).unwrap_or_default();
            sink.push(Found::bare(self.lines.line(), cells::grid(data.trim()), data.trim()));
        }
        Ok(())
    }

    fn data(&self, tag: &str, name_length: usize) -> Option<String> {
        let mut attributes = Attributes::html(tag, name_length).flatten();
        let data = attributes.find(|attribute| names::is_same(attribute.key.0, &self.attribute))?;
        Some(quick_xml::escape::unescape(&data.value).unwrap_or(data.value.clone()).into_owned())
    }
}

impl Parser for Xml {
    fn unlike_lines(&self) -> Option<&'static str> {
        Some("an XML document")
    }

    fn parse(&mut self, window: &[u8], sink: &mut Sink) -> Result<usize, Fault> {
        let mut rest = window;
        while !(sink.is_full() && rest.len() < window.len()) {
            let Some(length) = piece_length(rest) else { break };
            let (piece, after) = rest.split_at(length);
            if let [b'<', tag @ .., b'>'] = piece {
                if length > RECORD_LIMIT {
                    return Err(Cause::LongRecord.at(self.lines.line()));
                }
                if !matches!(tag, [b'!' | b'?', ..]) {
                    let taken = self.take_tag(&String::from_utf8_lossy(tag), sink);
                    taken.map_err(|cause| cause.at(self.lines.line()))?;
                }
            }
            self.has_text |= !piece.trim_ascii().is_empty();
            self.lines.count(piece);
            rest = after;
        }
        if !sink.is_full() && rest.len() > RECORD_LIMIT {
            return Err(Cause::LongRecord.at(self.lines.line()));
        }
        Ok(window.len() - rest.len())
    }

    fn finish(&mut self, rest: &[u8], sink: &mut Sink) -> Result<(), Fault> {
        if self.depth > 0 || !rest.is_empty() {
            return Err(Cause::Xml("the file is cut short").at(self.lines.line()));
        }
        if sink.count() == 0 && self.has_text { Err(Cause::NoPuzzle.into()) } else { Ok(()) }
    }
}

/// The length of the text or the markup at the start of `bytes`; `None` if that is incomplete.
fn piece_length(bytes: &[u8]) -> Option<usize> {
    let up_to = |end: &str| memchr::memmem::find(bytes, end.as_bytes()).map(|at| at + end.len());
    match bytes {
        [] => None,
        _ if bytes.starts_with(b"<!--") => up_to("-->"),
        _ if bytes.starts_with(b"<![") => up_to("]]>"),
        [b'<', b'?', ..] => up_to("?>"),
        [b'<', ..] => ElementParser::default().feed(bytes).map(|at| at + 1),
        _ => Some(memchr::memchr(b'<', bytes).unwrap_or(bytes.len())),
    }
}
