//! Reads OpenSudoku's XML, in which a puzzle is a tag such as `<game data="530070000..."/>`.

use std::io::{self, BufRead, Read};

use quick_xml::events::{BytesStart, Event};

use super::batch::{Found, Spans};
use super::bytes::Input;
use super::cells::{self, Mark, Reading};
use super::decode::{Role, decode_text};
use super::error::{Cause, Refusal};
use super::layout::{LayoutKind, Origin};
use super::lines::{RECORD_LIMIT, STRAY_BYTE, count_lines, into_text};
use super::names;
use super::piece::{Cut, Cutter, already_parsed};
use crate::executor::cancel::checkpoint;
use crate::grid::Notation;

/// A record, and the text that its spans point into.
type Game = (Found, String);

pub struct Xml {
    reader: quick_xml::Reader<CountedText>,
    notation: Notation,
    /// The attribute that holds the puzzle.
    attribute: String,
    /// How many elements are open.
    depth: u64,
    keeps_text: bool,
    has_records: bool,
    has_ended: bool,
}

impl Xml {
    pub fn new(input: Input, Origin { notation, options, .. }: &Origin) -> Xml {
        let counted = CountedText {
            input,
            undecoded: Vec::new(),
            buffer: Vec::new(),
            at: 0,
            line: 1,
            is_after_return: false,
            budget: 0,
        };
        let mut reader = quick_xml::Reader::from_reader(counted);
        reader.config_mut().allow_dangling_amp = true;
        let attribute = options.column.clone().unwrap_or_else(|| "data".to_owned());
        Xml {
            reader,
            notation: *notation,
            attribute,
            depth: 0,
            keeps_text: options.keep_columns,
            has_records: false,
            has_ended: false,
        }
    }

    /// Reads the next tag or text, and adds it to `rows` if it is a game. Returns false at the end
    /// of the input.
    fn step(&mut self, buffer: &mut Vec<u8>, rows: &mut Vec<Game>) -> Result<bool, Cause> {
        let line = self.reader.get_ref().line;
        self.reader.get_mut().budget = RECORD_LIMIT;
        buffer.clear();
        let event = self.reader.read_event_into(buffer).map_err(|error| match error {
            _ if self.reader.get_ref().budget == 0 => Cause::LongRecord,
            quick_xml::Error::Io(error) => io::Error::new(error.kind(), error.to_string()).into(),
            error => Cause::Xml(error.to_string()),
        })?;
        match &event {
            Event::Start(tag) | Event::Empty(tag) => rows.extend(self.game(tag, line)?),
            Event::Eof if self.depth > 0 => return Err(Cause::Xml("the file is cut short".into())),
            Event::Eof => return Ok(false),
            _ => {}
        }
        match event {
            Event::Start(_) => self.depth += 1,
            Event::End(_) => self.depth -= 1,
            _ => {}
        }
        Ok(true)
    }

    /// Returns the record in `tag`, or `None` if it is not a `<game>`.
    fn game(&self, tag: &BytesStart, line: u64) -> Result<Option<Game>, Cause> {
        // Without this check, a lost quote or bracket would hide the next game.
        if tag.contains('<') {
            return Err(Cause::Xml("a tag or a quote is not closed".into()));
        } else if !names::is_same(tag.name().0, "game") {
            return Ok(None);
        } else if self.keeps_text && tag.contains(STRAY_BYTE) {
            return Err(Cause::NotUnicode);
        }
        let mut attributes = tag.html_attributes().flatten();
        let typed = attributes.find(|found| names::is_same(found.key.0, &self.attribute));
        let typed = typed.map(|found| found.value).unwrap_or_default();
        let data = quick_xml::escape::unescape(&typed).unwrap_or(typed.clone());
        let data = data.trim();
        let grid = saved_game(data, self.notation)
            .unwrap_or_else(|| decode_text(data, self.notation, Role::Puzzle));

        // The puzzle's text is appended to the tag. Its span points there unless the tag itself has
        // the puzzle with one character a cell.
        let tag = if self.keeps_text { format!("<{}/>", tag.trim_end()) } else { String::new() };
        let start =
            tag.find(data).filter(|_| data.len() == self.notation.length()).unwrap_or(tag.len());
        let spans =
            Spans { text: 0..tag.len(), puzzle: start..start + data.len(), ..Spans::default() };
        Ok(Some((Found { spans, ..Found::new(line, grid) }, tag + data)))
    }
}

/// Reads the clues of a game that the app has exported. After a line with the version, each cell
/// has three fields: its value, its notes, and 1 if the player may change it. An example is
/// `5|0|0|3|0|0|0|0|1|...`.
fn saved_game(data: &str, notation: Notation) -> Option<Reading> {
    let (_, cells) = data.strip_prefix("version:")?.trim_start().split_once(char::is_whitespace)?;
    let fields: Vec<&str> = cells.trim().trim_end_matches('|').split('|').collect();
    let clue = |cell: &[&str]| {
        if cell.get(2) == Some(&"1") { Mark::Value(0) } else { Mark::of(cell[0], notation) }
    };
    Some(cells::from_marks(&fields.chunks(3).map(clue).collect::<Vec<_>>(), notation))
}

impl Cutter for Xml {
    fn cut(&mut self, most: usize) -> Result<Option<Cut>, Refusal> {
        let (mut buffer, mut rows, mut outcome) = (Vec::new(), Vec::new(), Ok(()));
        while !self.has_ended && rows.len() < most {
            checkpoint();
            let step = self.step(&mut buffer, &mut rows);
            self.has_ended = !matches!(step, Ok(true));
            self.has_records |= !rows.is_empty();
            outcome = match step {
                Ok(false) if !self.has_records && self.position() > 0 => {
                    Err(Cause::NoPuzzle(LayoutKind::Xml.name()).into())
                }
                step => step.map(drop).map_err(|cause| cause.at(self.reader.get_ref().line)),
            };
        }
        already_parsed(rows, None, outcome)
    }

    fn position(&self) -> u64 {
        self.reader.get_ref().input.position()
    }
}

/// The input as text for the XML parser. It counts lines, and fails if one tag or text is longer
/// than a record may be.
struct CountedText {
    input: Input,
    undecoded: Vec<u8>,
    buffer: Vec<u8>,
    at: usize,
    line: u64,
    is_after_return: bool,
    /// How many more bytes the current tag or text may have.
    budget: usize,
}

impl CountedText {
    /// Returns more text, up to the end of a tag so that no character is cut in two. The text is
    /// empty at the end of the input.
    fn next_text(&mut self) -> io::Result<String> {
        let end = loop {
            let has_ended = self.input.read_into(&mut self.undecoded, 1 << 16)? == 0;
            match memchr::memrchr(b'>', &self.undecoded) {
                Some(last) => break last + 1,
                None if has_ended || self.undecoded.len() > RECORD_LIMIT => {
                    break self.undecoded.len();
                }
                None => {}
            }
        };
        Ok(into_text(self.undecoded.drain(..end).collect()).0)
    }
}

impl BufRead for CountedText {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.at == self.buffer.len() {
            (self.buffer, self.at) = (self.next_text()?.into_bytes(), 0);
        }
        if self.budget == 0 {
            Err(io::ErrorKind::InvalidData.into())
        } else {
            Ok(&self.buffer[self.at..])
        }
    }

    fn consume(&mut self, count: usize) {
        let bytes = &self.buffer[self.at..][..count];
        self.line +=
            count_lines(bytes) - u64::from(self.is_after_return && bytes.starts_with(b"\n"));
        self.is_after_return = bytes.last().map_or(self.is_after_return, |&last| last == b'\r');
        (self.at, self.budget) = (self.at + count, self.budget.saturating_sub(count));
    }
}

impl Read for CountedText {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(out).inspect(|&count| self.consume(count))
    }
}
