//! JSON and JSON Lines. A puzzle is a string, an array of 81 values or nine rows, at any depth.

mod array;
mod keys;
mod object;
mod tree;
mod value;

use json_event_parser::{JsonSyntaxError, LowLevelJsonParser};
use tree::Tree;

use super::error::{Cause, Fault};
use super::line::{Line, LineCounter, Splitter};
use super::parser::Parser;
use super::sink::Sink;
use super::{RECORD_LIMIT, ReadOptions};

/// How deep arrays and objects may nest.
const DEPTH_LIMIT: usize = 128;

fn new_lexer() -> LowLevelJsonParser {
    LowLevelJsonParser::new().with_max_stack_size(DEPTH_LIMIT)
}

/// Whether `text` is exactly one JSON value.
pub(super) fn is_value(mut text: &[u8]) -> bool {
    let mut lexer = new_lexer();
    loop {
        let step = lexer.parse_next(text, true);
        match step.event {
            Some(Ok(_)) => text = &text[step.consumed_bytes..],
            Some(Err(_)) => return false,
            None => return true,
        }
    }
}

/// Documents of any size. After a syntax error there is no telling where the next record starts,
/// so it ends the reading.
pub(super) struct Json {
    /// `None` between documents.
    lexer: Option<LowLevelJsonParser>,
    lines: LineCounter,
    tree: Tree,
}

impl Json {
    pub fn new(options: &ReadOptions) -> Json {
        Json { lexer: None, lines: LineCounter::default(), tree: Tree::new(options) }
    }

    /// Takes one token from `rest`, if it has a whole one.
    fn step(&mut self, rest: &mut &[u8], is_all: bool, sink: &mut Sink) -> Result<bool, Fault> {
        self.advance(rest, rest.len() - rest.trim_ascii_start().len());
        if rest.is_empty() && self.lexer.is_none()
            || "\u{feff}".as_bytes().starts_with(rest) && !is_all
        {
            return Ok(false);
        }
        let step = self.lexer.get_or_insert_with(new_lexer).parse_next(rest, is_all);
        self.advance(rest, step.consumed_bytes);
        let line = self.lines.line();
        match step.event {
            _ if step.consumed_bytes > RECORD_LIMIT => {
                return Err(self.fail(Cause::LongRecord, sink));
            }
            Some(Ok(event)) => self.tree.take(event, line, sink)?,
            Some(Err(error)) => return Err(self.fail(syntax(&error), sink)),
            None if rest.len() > RECORD_LIMIT => return Err(self.fail(Cause::LongRecord, sink)),
            None => return Ok(false),
        }
        self.lexer.take_if(|_| self.tree.is_at_top());
        Ok(true)
    }

    fn advance(&mut self, rest: &mut &[u8], count: usize) {
        self.lines.count(&rest[..count]);
        *rest = &rest[count..];
    }

    fn fail(&mut self, cause: Cause, sink: &mut Sink) -> Fault {
        self.tree.flush(sink);
        cause.at(self.lines.line())
    }
}

fn syntax(error: &JsonSyntaxError) -> Cause {
    Cause::Json(error.message().chars().take(120).collect())
}

impl Parser for Json {
    fn unlike_lines(&self) -> Option<&'static str> {
        Some("a JSON document")
    }

    fn parse(&mut self, window: &[u8], sink: &mut Sink) -> Result<usize, Fault> {
        let mut rest = window;
        while self.step(&mut rest, false, sink)? && !sink.is_full() {}
        Ok(window.len() - rest.len())
    }

    fn finish(&mut self, mut rest: &[u8], sink: &mut Sink) -> Result<(), Fault> {
        while self.step(&mut rest, true, sink)? {}
        self.tree.finish(sink)
    }
}

/// A document on each line, so that a broken line is only a damaged record.
pub(super) struct JsonLines {
    splitter: Splitter,
    tree: Tree,
}

impl JsonLines {
    pub fn new(options: &ReadOptions) -> JsonLines {
        JsonLines { splitter: Splitter::default(), tree: Tree::new(options) }
    }

    fn take_line(&mut self, line: &Line, sink: &mut Sink) -> Result<(), Fault> {
        if line.is_comment() || line.is_blank() && !self.tree.is_of_answers() {
            return Ok(());
        }
        let (mut lexer, mut rest, mut events) = (new_lexer(), line.text.as_bytes(), Vec::new());
        loop {
            let step = lexer.parse_next(rest, true);
            rest = &rest[step.consumed_bytes..];
            match step.event {
                Some(Ok(event)) => events.push(event),
                Some(Err(_)) => return self.tree.take_broken(line, sink),
                None => break,
            }
        }
        events.into_iter().try_for_each(|event| self.tree.take(event, line.number, sink))
    }
}

impl Parser for JsonLines {
    fn parse(&mut self, window: &[u8], sink: &mut Sink) -> Result<usize, Fault> {
        let mut rest = window;
        while let Some(line) = self.splitter.next_line(&mut rest)? {
            self.take_line(&line, sink)?;
            if sink.is_full() {
                break;
            }
        }
        Ok(window.len() - rest.len())
    }

    fn finish(&mut self, rest: &[u8], sink: &mut Sink) -> Result<(), Fault> {
        if let Some(line) = self.splitter.last_line(rest) {
            self.take_line(&line, sink)?;
        }
        self.tree.finish(sink)
    }
}
