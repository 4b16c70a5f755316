//! Guesses the format from the first line or two.

use super::error::Fault;
use super::json::{self, Json, JsonLines};
use super::parser::Parser;
use super::sink::Sink;
use super::text::{self, Text};
use super::xml::Xml;
use super::{InputFormat, RECORD_LIMIT, ReadOptions};

/// The parser for the format in `options`, or one that first finds out which it is.
pub(super) fn parser(options: &ReadOptions) -> Box<dyn Parser> {
    match options.format {
        Some(format) => parser_for(format, options),
        None => Box::new(Detector { options: options.clone(), chosen: None }),
    }
}

fn parser_for(format: InputFormat, options: &ReadOptions) -> Box<dyn Parser> {
    match format {
        InputFormat::Lines | InputFormat::Boards => Box::new(Text::new(options)),
        InputFormat::Json => Box::new(Json::new(options)),
        InputFormat::JsonLines => Box::new(JsonLines::new(options)),
        InputFormat::Xml => Box::new(Xml::new(options)),
    }
}

struct Detector {
    options: ReadOptions,
    chosen: Option<Box<dyn Parser>>,
}

impl Detector {
    fn chosen(&mut self, window: &[u8], is_all: bool) -> Option<&mut Box<dyn Parser>> {
        if self.chosen.is_none() {
            let head = &window[..window.len().min(RECORD_LIMIT)];
            let format = guess(head, is_all || head.len() == RECORD_LIMIT)?;
            self.chosen = Some(parser_for(format, &self.options));
        }
        self.chosen.as_mut()
    }
}

impl Parser for Detector {
    fn parse(&mut self, window: &[u8], sink: &mut Sink) -> Result<usize, Fault> {
        self.chosen(window, false).map_or(Ok(0), |parser| parser.parse(window, sink))
    }

    fn pause(&mut self, sink: &mut Sink) {
        if let Some(parser) = &mut self.chosen {
            parser.pause(sink);
        }
    }

    fn unlike_lines(&self) -> Option<&'static str> {
        self.chosen.as_ref()?.unlike_lines()
    }

    fn finish(&mut self, mut rest: &[u8], sink: &mut Sink) -> Result<(), Fault> {
        if self.chosen.is_none() {
            self.chosen(rest, true);
            while let used @ 1.. = self.parse(rest, sink)? {
                rest = &rest[used..];
            }
        }
        self.chosen.as_mut().map_or(Ok(()), |parser| parser.finish(rest, sink))
    }
}

/// The format that starts with `head`, where lines stand for any plain text. `None` if that takes
/// more bytes to tell, which it never does if `head` `is_all` there will be.
fn guess(head: &[u8], is_all: bool) -> Option<InputFormat> {
    let text = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(head).trim_ascii_start();
    let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let whole =
        text.split_inclusive(is_line_end).filter(|l| is_all || l.last().is_some_and(is_line_end));
    let mut lines = whole.map(<[u8]>::trim_ascii_end).filter(|line| !line.is_empty());
    let mut next_line = || lines.next().or(is_all.then_some(b""));
    let first = next_line()?;
    match first {
        _ if is_xml(first) => Some(InputFormat::Xml),
        [b'[', next, ..] if *next != b'[' && text::is_row(&String::from_utf8_lossy(first)) => {
            Some(InputFormat::Lines)
        }
        [b'[' | b'{', ..] if json::is_value(first) && first != b"[]" && opens_json(first) => {
            Some(InputFormat::JsonLines)
        }
        [b'[' | b'{', ..] => Some(guess_unclosed(first, next_line()?)),
        _ => Some(InputFormat::Lines),
    }
}

/// The format of a text whose first line opens a bracket and is no JSON value by itself.
fn guess_unclosed(first: &[u8], second: &[u8]) -> InputFormat {
    let goes_on = matches!(first.last(), Some(b',' | b':' | b'[' | b'{'));
    if !opens_json(&[first, second].concat()) {
        InputFormat::Lines
    } else if !goes_on && second.first() == first.first() && json::is_value(second) {
        InputFormat::JsonLines
    } else {
        InputFormat::Json
    }
}

/// Tells JSON from `[Puzzle]`, `[1] title` and an array as NumPy prints it.
fn opens_json(text: &[u8]) -> bool {
    let inside =
        text.iter().position(|byte| !b"[ \t".contains(byte)).map_or(&[][..], |at| &text[at..]);
    let after_scalar = inside.iter().skip_while(|b| b.is_ascii_alphanumeric() || b"-.".contains(b));
    match inside {
        [] | [b'"', ..] | [b']'] | [b']', b',' | b']', ..] => true,
        [b'{', rest @ ..] => matches!(rest.trim_ascii_start(), [] | [b'"' | b'}', ..]),
        [b'0'..=b'9' | b'-', ..] | [b'n', b'u', b'l', b'l', ..] => {
            after_scalar.into_iter().find(|byte| !byte.is_ascii_whitespace()) == Some(&b',')
        }
        _ => false,
    }
}

fn is_xml(first: &[u8]) -> bool {
    ["<?xml", "<!--", "<opensudoku", "<game"]
        .iter()
        .any(|start| first.starts_with(start.as_bytes()))
}
